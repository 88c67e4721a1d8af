"""Print the table of every command and Python entry point, at a usual size and at ten times it."""

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Job, Measure, fastest

HEADINGS = ["job", "seconds", "MB", "over peer", "peer", "target", "×10 seconds", "×10 MB"]


def cells(measure: Measure | None) -> list[str]:
    if measure is None:
        return ["", ""]
    return [f"{measure.seconds:.3g}", f"{measure.megabytes:.0f}" if measure.megabytes else ""]


def row(job: Job) -> list[str]:
    usual, peer = fastest([job.usual, job.peer], job.repeats)
    tenfold = fastest([job.tenfold], (job.repeats + 2) // 3)[0] if job.tenfold else None
    ratio = usual.seconds / peer.seconds
    target = f"≤ {job.at_most:g}{' MISSED' * (ratio > job.at_most)}" if job.at_most else ""
    return [job.name, *cells(usual), f"{ratio:.2g}", job.peer_name, target, *cells(tenfold)]


def main() -> None:
    # An installed wheel has its bytecode, as the peers have.
    compileall.compile_dir(Path(__file__).parent.parent / "derive", quiet=1)
    modules = sorted(Path(__file__).parent.glob("*_jobs.py"))
    groups = sys.argv[1:] or [path.stem.removesuffix("_jobs") for path in modules]
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    for group in groups:
        with tempfile.TemporaryDirectory() as folder:
            for job in import_module(f"benchmarks.{group}_jobs").jobs(Path(folder)):
                print("|", " | ".join(row(job)), "|", flush=True)


main()
