"""Running the user's own TeX."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from derive.errors import InputError

ENGINES = ("pdflatex", "lualatex", "xelatex")
TIME_LIMIT_SECONDS = 300


class Compiled(NamedTuple):
    pdf: bytes
    log: str


def compiled(latex: str) -> Compiled:
    engine = next(filter(None, map(shutil.which, ENGINES)), None)
    if engine is None:
        raise InputError(
            "A PDF needs TeX, and pdflatex was not found. Install TeX Live or MiKTeX; "
            "or write a .html file, which any browser prints, or a .tex file to compile elsewhere."
        )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "document.tex").write_text(latex, encoding="utf-8")
        log = _run(engine, folder)
        if "Rerun" in log:  # A long table learns its column widths on the first run.
            log = _run(engine, folder)
        return Compiled((folder / "document.pdf").read_bytes(), log)


def _run(engine: str, folder: Path) -> str:
    options = ["-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
    instead = "Write a .tex file to see the source, or a .html file, which needs no TeX."
    try:
        run = subprocess.run(
            [engine, *options, "document.tex"],
            cwd=folder,
            env=os.environ | {"openin_any": "p", "openout_any": "p"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIME_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"TeX did not finish in {TIME_LIMIT_SECONDS} s. {instead}") from None
    except OSError as error:
        raise InputError(f"{engine} cannot be run: {error.strerror}. {instead}") from None
    if missing := re.search(r"File `(\S+)' not found", run.stdout):
        raise InputError(f"Your TeX lacks {missing[1]}. Install the package that has it. {instead}")
    if run.returncode or not (folder / "document.pdf").exists():
        complaint = re.search(r"^! (.*)", run.stdout, re.MULTILINE)
        raise InputError(
            f"TeX stopped: {complaint[1] if complaint else run.stderr[:200]} {instead}"
        )
    return run.stdout
