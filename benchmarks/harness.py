"""Timing whole commands, each beside its peer."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float | None = None


Timer = Callable[[], Measure]


def process(*args: str | Path, stdin: str = "", home: Path | None = None) -> Timer:
    """Wall time of a whole process, and the peak memory of it or its largest child."""

    def run() -> Measure:
        env = os.environ | ({"DERIVE_HOME": str(home)} if home else {})
        with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as errors:
            typed.write(stdin.encode())
            typed.seek(0)
            start = time.perf_counter()
            child = subprocess.Popen(
                args, stdin=typed, stdout=subprocess.DEVNULL, stderr=errors, env=env
            )
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            complaint = errors.read().decode()
        if child.returncode not in (0, 1) or "Traceback" in complaint:
            raise RuntimeError(f"{args} failed: {complaint}")
        return Measure(seconds, usage.ru_maxrss / 1024)

    return run


DERIVE = Path(sys.executable).with_name("derive")


def derive(*args: str | Path, stdin: str = "", home: Path | None = None) -> Timer:
    return process(DERIVE, *args, stdin=stdin, home=home)


def python(code: str) -> Timer:
    return process(sys.executable, "-c", code)


IMPORT_SYMPY = python("import sympy")


@dataclass(frozen=True)
class Job:
    """One row of the table. `at_most` is the target for its time over its peer's."""

    name: str
    usual: Timer
    tenfold: Timer | None = None
    at_most: float | None = None
    peer: Timer = IMPORT_SYMPY
    peer_name: str = "import sympy"
    repeats: int = 5


def fastest(timers: Sequence[Timer], repeats: int) -> list[Measure]:
    """The best run of each, taken in turns so that a busy moment hits all alike."""
    rounds = [[timer() for timer in timers] for _ in range(repeats)]
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]
