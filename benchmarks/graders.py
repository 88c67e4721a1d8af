"""Time one grader on cases read from standard input. It imports nothing of ours but `derive`.

Each case is seen once, with caches cleared and both sides parsed from text.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

Case = dict[str, Any]
OPTIONS = ("symbols", "sign_at_zero", "tolerance", "form", "up_to", "assume")


def ours() -> tuple[Callable[[Case], bool], Callable[[], None]]:
    from derive import compare
    from derive.checking.sampling import choices
    from derive.notation.scope import read_domain

    def accepts(case: Case) -> bool:
        options = {name: case[name] for name in OPTIONS if name in case}
        return compare(case["expected"], case["given"], **options).status == "correct"

    def clear() -> None:
        choices.cache_clear()
        read_domain.cache_clear()

    return accepts, clear


def simplify() -> tuple[Callable[[Case], bool], Callable[[], None]]:
    import sympy
    from sympy.parsing import sympy_parser as parser

    rules = (*parser.standard_transformations, parser.convert_xor, parser.rationalize)

    def accepts(case: Case) -> bool:
        names = {name: sympy.Symbol(name, real=True) for name in case["symbols"]}
        a, b = (parser.parse_expr(case[side], names, rules) for side in ("expected", "given"))
        return bool(sympy.simplify(a - b) == 0)

    return accepts, sympy.core.cache.clear_cache


def math_verify() -> tuple[Callable[[Case], bool], Callable[[], None]]:
    import sympy
    from math_verify import parse, verify

    def accepts(case: Case) -> bool:
        return bool(verify(*(parse(f"${case['latex'][side]}$") for side in (0, 1))))

    return accepts, sympy.core.cache.clear_cache


def main() -> None:
    accepts, clear = {"derive": ours, "simplify": simplify, "math-verify": math_verify}[
        sys.argv[1]
    ]()
    warm_up, *cases = json.load(sys.stdin)
    accepts(warm_up)
    results = []
    for case in cases:
        clear()
        start = time.perf_counter()
        accepted = accepts(case)
        results.append([accepted, time.perf_counter() - start])
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
