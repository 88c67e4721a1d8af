"""The examples in the pages on training and on marking a class, run in order."""

import re
import shlex
from pathlib import Path

import pytest

# A file is named in the last code span before its block.
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("page", ["training.md", "class.md"])
def test_the_examples_run_as_shown(run, tmp_path, monkeypatch, page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    commands = 0
    for name, language, body in BLOCK.findall(text):
        if language != "console":
            Path(name).write_text(body, encoding="utf-8")
            continue
        for session in body.split("$ derive ")[1:]:
            command, shown = session.split("\n", 1)
            result = run(*shlex.split(command))
            assert result.exit_code == 0
            for excerpt in shown.split("...\n"):
                assert excerpt.rstrip() in result.output.replace("\\", "/")
            commands += 1
    assert commands > 1
