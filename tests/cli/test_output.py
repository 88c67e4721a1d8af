import os
import subprocess
import sys

import pexpect
import pytest

from derive.cli.output import Output
from derive.errors import InputError
from derive.markup import Document, Paragraph

JOB = """
import derive.cli.output as output
output.PATIENCE_SECONDS = %s
with output.progress("Marking", 4) as advance:
    advance(2)
print("done")
"""
SHOW = """
from derive.cli.output import Output
from derive.markup import Document, Paragraph
Output().write(Document("", [Paragraph(r"**So** $\\sigma \\le 1$")]))
"""


def in_a_terminal(script, **variables):
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env |= {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | variables
    return pexpect.spawn(sys.executable, ["-c", script], env=env, encoding="utf-8").read()


def test_a_progress_bar_shows_only_for_a_long_job_on_a_terminal():
    assert "50%" in in_a_terminal(JOB % 0)
    assert in_a_terminal(JOB % 60) == "done\r\n"
    piped = subprocess.run([sys.executable, "-c", JOB % 0], capture_output=True, text=True)
    assert (piped.stdout, piped.stderr) == ("done\n", "")


def test_the_terminal_is_taken_at_its_word():
    assert in_a_terminal(SHOW) == "\x1b[1mSo\x1b[0m σ ≤ 1\r\n"
    assert in_a_terminal(SHOW, NO_COLOR="1", LC_ALL="C") == "So sigma <= 1\r\n"


def test_an_input_file_is_never_overwritten(tmp_path):
    source = tmp_path / "working.txt"
    source.write_text("mine")
    with pytest.raises(InputError, match="input files"):
        Output(source).write(Document("", [Paragraph("ours")]), sources=[source])
    assert source.read_text() == "mine"
