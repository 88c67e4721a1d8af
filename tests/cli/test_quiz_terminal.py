"""`derive quiz` through a pseudo-terminal."""

import json
import os
import re
import sys

import pexpect
import pytest

UP, LEFT, CTRL_A, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x01", "\x03", "\x04"
PAUSE = "Press Enter to go on"


@pytest.fixture
def terminal():
    opened = []

    def start(*args, rows=200, columns=80, **settings):
        env = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
        env |= {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | settings
        command = ["-m", "derive", "quiz", *args]
        child = pexpect.spawn(
            sys.executable,
            command,
            env=env,
            dimensions=(rows, columns),
            encoding="utf-8",
            timeout=60,
        )
        child.delaybeforesend = None
        opened.append(child)
        return child

    yield start
    for child in opened:
        child.close(force=True)


def rest(child):
    """All that is still to be printed, by a quiz that ends well."""
    shown = child.read()
    assert child.wait() == 0 and "Traceback" not in shown
    return shown


def test_the_line_is_read_as_it_is_typed_and_can_be_edited_and_recalled(terminal, run):
    quiz = terminal("--only", "boundary.line", NO_COLOR="1")
    quiz.expect("decision boundary")
    quiz.expect(":hint.*:skip.*:solution.*:help.*:quit")
    quiz.send("x2 = (1")
    quiz.expect(r"\^")
    quiz.send(f"1){LEFT * 3}-")
    quiz.expect("₂")
    quiz.send("\r")
    quiz.expect("Read as: x₂ = .*11.*Incorrect")
    quiz.expect(":quit")
    quiz.send(UP)
    quiz.expect(r"\(-11\)")
    quiz.send(f"{CTRL_A}-11\r")
    assert re.search("(?s)Correct.*your earlier try.*1 right with help", rest(quiz))
    assert json.loads(run("progress", "--json").stdout)["attempts"] == 2


@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_ctrl_c_and_ctrl_d_end_with_a_summary(terminal, key, term):
    quiz = terminal(TERM=term)
    quiz.expect("What is the score")
    quiz.send("-9\r")
    quiz.expect("Which class")
    quiz.send(key)
    assert "1 of 1 correct" in rest(quiz)
    assert quiz.getecho()


def test_a_narrow_terminal_with_no_colour_and_no_unicode(terminal):
    names = ("--only", "point-distance", "--only", "hard-vs-soft.outputs")
    quiz = terminal(*names, columns=60, NO_COLOR="1", PYTHONIOENCODING="ascii")
    quiz.expect("How far")
    quiz.send(":help\r:solution\r:solution\r")
    shown = rest(quiz)
    assert shown.isascii() and "norm(w)" in shown
    assert set(re.findall(r"\x1b\[([\d;]*)m", shown)) <= {"0"}
    # The editor places its own rows with the cursor. The rest is printed line by line.
    assert max(len(line) for line in shown.splitlines() if "\x1b" not in line) <= 60


def test_verdicts_are_coloured(terminal):
    quiz = terminal("--only", "worked-example.score")
    quiz.expect("What is the score")
    quiz.send("-9\r")
    assert "\x1b[32m  Correct." in rest(quiz)


def test_pasted_lines_are_one_answer_each(terminal):
    quiz = terminal("--only", "worked-example")
    quiz.expect("What is the score.*:quit")
    quiz.send("\x1b[200~-9\n-1\n1\n\x1b[201~")
    assert "3 of 3 correct" in rest(quiz)


@pytest.fixture
def paused(terminal):
    """A quiz on 24 rows that has just drawn a plot, with the verdict still in sight."""
    quiz = terminal("--only", "build-and", "--only", "worked-example.score", rows=24)
    quiz.expect("AND gate.*:quit")
    quiz.send("w = (1, 1), b = -1\r")
    quiz.expect("Read as")
    quiz.expect(PAUSE)
    assert re.search("(?s)Correct.*your right boundary", quiz.before)
    assert quiz.before.count("\n") < 24 and "What is the score" not in quiz.before
    return quiz


@pytest.mark.parametrize("keys", ["\r-9\r", " -9\r", "-9\r"])
def test_a_pause_ends_at_any_key_and_loses_none_of_an_answer(paused, keys):
    paused.send(keys)
    assert "2 right first time" in rest(paused)


def test_a_quiz_ends_without_a_pause(terminal):
    quiz = terminal("--only", "build-and", rows=24)
    quiz.expect("AND gate.*:quit")
    quiz.send("w = (1, 1), b = -1\r")
    assert "1 of 1 correct" in rest(quiz)


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_a_pause_can_be_the_end(paused, key):
    paused.send(key)
    assert "1 of 1 correct" in rest(paused)
