"""Nothing is lost: the record through `derive quiz` and `derive progress`, as things go wrong."""

import json
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from derive.study.schedule import Rating
from derive.study.store import Store, Topic

BANK = """\
id: sums
questions:
  - id: one
    prompt: One and one?
    answer: 2
  - id: two
    prompt: Two and two?
    answer: 4
"""


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "sums.yaml").write_text(BANK)
    return tmp_path / "sums.yaml"


@pytest.fixture
def database(run, bank, derive_home):
    """Progress with one attempt in it."""
    assert "Correct" in run("quiz", bank, "--only", "one", input="2\n").output
    return derive_home / "progress.sqlite3"


def attempts(run):
    return json.loads(run("progress", "--json").stdout)["attempts"]


def start(bank, count, **options):
    """A quiz in a process of its own, with `count` right answers waiting in its pipe."""
    arguments = [sys.executable, "-m", "derive", "quiz", bank, *["--only", "one"] * count]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    quiz = subprocess.Popen(arguments, text=True, **pipes, **options)
    quiz.stdin.write("2\n" * count)
    quiz.stdin.flush()
    return quiz


def rows(path, table):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_a_kill_at_any_moment_keeps_every_verdict_that_was_shown(run, bank, derive_home):
    moments, total = random.Random(1), 0
    for _ in range(5):
        with start(bank, 500) as quiz:
            while "Correct" not in (line := quiz.stdout.readline()):
                assert line
            time.sleep(moments.uniform(0, 0.03))
            quiz.kill()
            shown = 1 + quiz.stdout.read().count("Correct")
        saved = attempts(run) - total
        assert saved in (shown, shown + 1)
        total += saved
        assert rows(derive_home / "progress.sqlite3", "reviews") == total


def test_a_kill_while_the_file_is_first_set_up_leaves_it_usable(run, bank, derive_home):
    derive_home.mkdir()
    half_made = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None);"
        "db.executescript('PRAGMA cache_size = 1; BEGIN; CREATE TABLE attempts (a);"
        " INSERT INTO attempts VALUES (zeroblob(99999))'); os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", half_made, derive_home / "progress.sqlite3"], check=False)
    assert (derive_home / "progress.sqlite3-journal").exists()
    assert "Correct" in run("quiz", bank, input="2\n").output
    assert attempts(run) == 1


def test_two_quizzes_at_once_are_both_recorded(run, bank, derive_home):
    quizzes = [start(bank, 25), start(bank, 25)]
    for quiz in quizzes:
        out, errors = quiz.communicate()
        assert (quiz.returncode, errors, out.count("Correct.")) == (0, "", 25)
    assert attempts(run) == rows(derive_home / "progress.sqlite3", "reviews") == 50


def test_a_full_disk_stops_the_quiz_before_an_unsaved_verdict(run, bank, database):
    size = database.stat().st_size

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size + 4096, size + 4096))

    quiz = start(bank, 400, preexec_fn=fill_the_disk)
    out, errors = quiz.communicate()
    assert quiz.returncode == 2
    assert "progress cannot be kept here" in errors and "Traceback" not in errors
    assert 1 < attempts(run) == 1 + out.count("Correct.") < 400


def test_a_read_only_file_is_found_before_the_first_question(run, bank, database):
    # Permissions do not bind root. This header byte makes SQLite itself refuse to write.
    data = bytearray(database.read_bytes())
    data[18] = 3
    database.write_bytes(data)
    result = run("quiz", bank, input="4\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "readonly" in result.stderr and "--no-save" in result.stderr
    assert "Correct" in run("quiz", bank, "--no-save", input="2\n").output
    assert attempts(run) == 1


def test_a_file_that_another_program_holds_is_named(run, bank, database, monkeypatch):
    monkeypatch.setattr("derive.study.store.WAIT_SECONDS", 0)
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        result = run("quiz", bank)
    assert result.exit_code == 2 and "Close the program" in result.stderr


def test_a_home_that_cannot_be_made_is_named(run, bank, monkeypatch):
    monkeypatch.setenv("DERIVE_HOME", str(bank / "home"))
    result = run("quiz", bank)
    assert result.exit_code == 2 and str(bank / "home") in result.stderr


def changed(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(statement)

    return change


def overwritten(start, stop, data):
    def change(path):
        content = bytearray(path.read_bytes())
        content[start:stop] = data
        path.write_bytes(content)

    return change


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (overwritten(0, None, b"my own notes, not a database" * 9), "damaged"),
        (overwritten(0, None, b"x"), "damaged"),
        (overwritten(5000, None, b""), "damaged"),
        (overwritten(4096, 8192, b"\xff" * 4096), "damaged"),
        (changed("UPDATE memories SET due = 'soon'"), "damaged"),
        (changed("UPDATE memories SET stability = 'firm'"), "damaged"),
        (changed("UPDATE memories SET due = x'00'"), "damaged"),
        (changed("DROP TABLE reviews"), "damaged"),
        (changed("PRAGMA application_id = 7"), "another program"),
        (changed("PRAGMA user_version = 2"), "newer version"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_as_it_is(run, bank, database, harm, said):
    harm(database)
    before = database.read_bytes()
    for command in ("quiz", "progress"):
        result = run(command, bank, input="4\n")
        assert result.exit_code == 2
        assert said in result.stderr and str(database) in result.stderr
    assert database.read_bytes() == before


def test_progress_follows_a_bank_that_is_reworded_reordered_and_moved(run, bank, database):
    head, one, two = BANK.replace("One and one?", "Twice one?").split("  - ")
    moved = bank.parent / "elsewhere" / "renamed.yaml"
    moved.parent.mkdir()
    moved.write_text("  - ".join([head, "id: new\n    prompt: Nine?\n    answer: 9\n", two, one]))
    bank.unlink()
    asked = run("quiz", moved, input="9\n4\n").output
    assert "2 of 2 correct" in asked and "Twice one" not in asked


def test_a_bank_named_in_bytes_that_are_not_text_is_remembered(run, tmp_path):
    (bank := tmp_path / "b\udcff.yaml").write_text(BANK.removeprefix("id: sums\n"))
    assert "2 of 2 correct" in run("quiz", bank, input="2\n4\n").output
    assert "Nothing is due" in run("quiz", bank).output


def test_a_removed_question_keeps_its_history(run, bank, database):
    bank.write_text(BANK.replace("id: one", "id: three"))
    report = json.loads(run("progress", bank, "--json").stdout)
    assert report["attempts"] == 1
    assert [question["question"] for question in report["questions"]] == ["three", "two"]


def test_a_clock_set_back_brings_the_question_round_and_keeps_the_order(run, bank, database):
    changed("UPDATE memories SET reviewed = '2199-01-01T00:00:00+00:00', due = '2199-01-03'")(
        database
    )
    changed("UPDATE attempts SET time = '2199-01-01T00:00:00+00:00'")(database)
    assert "1 for review" in run("quiz", bank, input="2\n").output
    with Store(database) as store:
        assert [attempt.time < "2199" for attempt in store.history()] == [False, True]
        assert store.records()[Topic("sums", "one")].memory.due.year < 2199


def test_looking_at_progress_makes_no_file(run, derive_home):
    assert attempts(run) == 0
    assert not derive_home.exists()


def test_looking_at_progress_leaves_a_blank_database_blank(run, derive_home):
    derive_home.mkdir()
    changed("VACUUM")(path := derive_home / "progress.sqlite3")
    before = path.read_bytes()
    assert before and attempts(run) == 0
    assert path.read_bytes() == before


def test_a_file_of_version_1_always_opens(run, derive_home):
    derive_home.mkdir()
    path = shutil.copy(
        Path(__file__).with_name("version-1.sqlite3"), derive_home / "progress.sqlite3"
    )
    with Store(path) as store:
        assert [(a.question, a.answer, a.status) for a in store.history()] == [
            ("boundary.line", "x2 = -1", "incorrect"),
            ("boundary.line", "x2 = 1", "correct"),
            ("on-the-boundary.score", "0", "correct"),
        ]
        memory = store.records()[Topic("active-recall", "boundary.line")].memory
    assert (memory.rating, memory.due) == (Rating.HARD, datetime(2025, 3, 4, tzinfo=UTC))
    assert "Correct" in run("quiz", "--only", "boundary.line", input="x2 = 1\n").output
    assert attempts(run) == 4
