"""Marking speed beside other graders: `python -m benchmarks.marking [MATH_VERIFY_PYTHON]`.

Math-Verify pins its own SymPy, so it runs in an environment of its own, and is given LaTeX.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean, median

from benchmarks.graders import Case
from derive.notation import Scope, parse, to_latex

CASES = Path(__file__).parent.parent / "tests" / "cases"
WARM_UP = {
    "expected": "sin(q)^2 + exp(q)",
    "given": "1 - cos(q)^2 + exp(q)",
    "symbols": {"q": "real"},
}


def with_latex(case: Case) -> Case:
    scope = Scope.of(case["symbols"])
    return case | {"latex": [to_latex(parse(case[side], scope)) for side in ("expected", "given")]}


def timed(grader: str, cases: list[Case], python: str = sys.executable) -> list[tuple[bool, float]]:
    script = Path(__file__).with_name("graders.py")
    typed = json.dumps([with_latex(WARM_UP), *cases])
    done = subprocess.run(
        [python, script, grader], input=typed, capture_output=True, text=True, check=True
    )
    return [(accepted, 1000 * seconds) for accepted, seconds in json.loads(done.stdout)]


def beside_peers(cases: list[Case]) -> None:
    graders = {"simplify": sys.executable, "derive": sys.executable}
    if len(sys.argv) > 1:
        graders["math-verify"] = sys.argv[1]
    print(
        f"| grader, on {len(cases)} portable cases | right | wrong accepted | median ms | mean ms "
        "| median ratio | mean ratio |\n" + "|---" * 7 + "|"
    )
    base = None
    for grader, python in graders.items():
        accepted, times = zip(*timed(grader, cases, python), strict=True)
        marks = [(a, case["verdict"] == "correct") for a, case in zip(accepted, cases, strict=True)]
        base = base or (median(times), mean(times))
        print(
            f"| {grader} | {sum(a == b for a, b in marks)} | {marks.count((True, False))} "
            f"| {median(times):.3g} | {mean(times):.3g} "
            f"| {base[0] / median(times):.3g} | {base[1] / mean(times):.3g} |"
        )


def by_topic(cases: list[Case]) -> None:
    topics: dict[str, list[float]] = {}
    for case, (_, milliseconds) in zip(cases, timed("derive", cases), strict=True):
        topics.setdefault(case["topic"], []).append(milliseconds)
    print("\n| topic | cases | median ms | slowest ms |\n|---|---|---|---|")
    for topic, times in topics.items():
        print(f"| {topic} | {len(times)} | {median(times):.2g} | {max(times):.0f} |")


def main() -> None:
    files = sorted(CASES.glob("*answers.jsonl"))
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in map(json.loads, lines) if "topic" in case]
    beside_peers([with_latex(case) for case in cases if case.get("portable")])
    by_topic([case for case in cases if not case.get("portable")])


main()
