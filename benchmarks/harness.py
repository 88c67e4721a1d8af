"""Timing whole commands, each beside its peer."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float | None = None


Timer = Callable[[], Measure]

# A child's peak memory starts from its parent's, so a small process starts each one.
_LAUNCHER = """
import os, sys, time
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""


def process(*args: str | Path, stdin: str = "", home: Path | None = None) -> Timer:
    """Wall time of a whole process, and the peak memory of it or its largest child."""

    def run() -> Measure:
        env = os.environ | ({"DERIVE_HOME": str(home)} if home else {})
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, *args],
            input=stdin,
            env=env,
            capture_output=True,
            text=True,
            check=True,
        )
        status, seconds, kilobytes = map(float, done.stdout.split())
        if status not in (0, 1) or "Traceback" in done.stderr:
            raise RuntimeError(f"{args} failed: {done.stderr}")
        return Measure(seconds, kilobytes / 1024)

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
