"""The quiz through a pseudo-terminal, and `derive progress`."""

import os
import random
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pexpect

from benchmarks.harness import DERIVE, Job, Measure, Timer, derive
from derive.bank import load_bank
from derive.study.plan import topic
from derive.study.schedule import Rating
from derive.study.store import Attempt, Review, Store, stamp

READING_SECONDS = 2
# Every question ends by saying how to answer it.
ASKED = r"(?s)1 of .*(Give|Choose|Work a line) .*\n"
VERDICT = "Correct|Incorrect|Partly"
FIRST_ANSWERS = {
    "a number": ("worked-example.score", "-9"),
    "a formula": ("distance-formula", "|b + x.w|/sqrt(w.w)"),
    "a wrong formula": ("hard-vs-soft.soft", "e^-z/(1 + e^-z)"),
    "a wrong inequality": ("boundary.region", "x1 + x2 > 1"),
    "a network": ("xor.network", "u = (1, -1), a = -1, v = (1, -1), c = 1, w = (-1, 1), b = -1"),
}


def history(home: Path, attempts: int) -> Path:
    """A home with that many attempts, and every shipped question due."""
    chance, parts = random.Random(attempts), load_bank().parts
    long_ago = datetime.now(UTC) - timedelta(days=400)
    path = home / "progress.sqlite3"
    with Store(path) as store:
        for part in parts:
            store.save(None, Review(topic(part), part.question.tags, 5, Rating.GOOD, long_ago))

    def attempt(number: int) -> Attempt:
        right, time = chance.random() < 0.7, stamp(long_ago + timedelta(seconds=30 * number))
        status, slip = ("correct", "") if right else ("incorrect", f"Slip {chance.randrange(3)}.")
        about = topic(chance.choice(parts))
        return Attempt(time, *about, number, f"{number}x + 1", status, right, 1, 0, slip, "quiz")

    with closing(sqlite3.connect(path)) as db, db:
        insert = f"INSERT INTO attempts VALUES (NULL{', ?' * len(Attempt._fields)})"
        db.executemany(insert, map(attempt, range(attempts)))
        db.execute("INSERT INTO reviews SELECT NULL, time, bank, question, 3 FROM attempts")
    return home


@contextmanager
def quiz(home: Path | None, *args: str) -> Iterator[tuple[pexpect.spawn, float]]:
    """A quiz with its first question on screen, and how long that took."""
    with tempfile.TemporaryDirectory() as scratch:
        if home:
            shutil.copytree(home, scratch, dirs_exist_ok=True)
            os.sync()
        env = os.environ | {"DERIVE_HOME": scratch, "TERM": "xterm"}
        start = time.perf_counter()
        with pexpect.spawn(str(DERIVE), ["quiz", *args], env=env, encoding="utf-8") as child:
            child.delaybeforesend = None
            child.expect(ASKED)
            yield child, time.perf_counter() - start


def first_question(home: Path | None = None) -> Timer:
    def run() -> Measure:
        with quiz(home) as (_, seconds):
            return Measure(seconds)

    return run


def first_verdict(name: str, answer: str, home: Path | None = None) -> Timer:
    def run() -> Measure:
        with quiz(home, "--only", name) as (child, _):
            time.sleep(READING_SECONDS)
            start = time.perf_counter()
            child.send(answer + "\r")
            child.expect(VERDICT)
            return Measure(time.perf_counter() - start)

    return run


def jobs(folder: Path) -> Iterator[Job]:
    usual, large = (history(folder / str(size), size) for size in (10_000, 100_000))
    yield Job("quiz: first question", first_question(), at_most=1.5)
    yield Job("quiz: first question, 100,000 attempts", first_question(large), at_most=1.5)
    for kind, (name, answer) in FIRST_ANSWERS.items():
        timers = (first_verdict(name, answer), first_verdict(name, answer, large))
        yield Job(f"quiz: Enter to first verdict, {kind}", *timers, at_most=0.2, repeats=3)
    yield Job("progress, 10,000 attempts", *(derive("progress", home=h) for h in (usual, large)))
    exports = (derive("progress", "--export", folder / "out.csv", home=h) for h in (usual, large))
    yield Job("progress --export, 10,000 attempts", *exports)
