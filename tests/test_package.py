"""The package as it is installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for folder in ("derive", "quizzes"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)
    return copy


def wheel_of(source):
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", source / "dist", source], check=True)
    return next((source / "dist").glob("perceptron_derive-*.whl"))


def git_url_of(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Source"]):
        subprocess.run(["git", *command], cwd=source, check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("published", [wheel_of, git_url_of])
def test_an_installed_copy_runs_the_quiz_with_its_own_banks(published, source, tmp_path):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, published(source)], check=True)
    shutil.rmtree(source / "quizzes")

    def python(*args, typed=""):
        environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
        return subprocess.run(
            [sys.executable, *args],
            input=typed,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    assert str(site) in python("-c", "import derive; print(derive.__file__)")
    assert "Correct" in python("-m", "derive", "quiz", "--only", "boundary.line", typed="x2 = 1\n")
    assert "<math" in python("-m", "derive", "show", "sigmoid", "--format", "html")


def test_help_lists_every_command_without_loading_any(tmp_path):
    script = (
        "import sys; from derive.cli.main import main\n"
        "main(['--help'], standalone_mode=False)\n"
        "print(sorted({'sympy', 'numpy', 'flint', 'yaml'} & set(sys.modules)))"
    )
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert shown.endswith("[]\n")
    assert all(f"  {name} " in shown for name in ("quiz", "show", "train", "import", "grade"))
