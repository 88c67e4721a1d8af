import textwrap
from pathlib import Path

import pytest

import derive


@pytest.fixture
def write(tmp_path):
    """Write a bank. Text that starts with a dash is its list of questions, from line 2."""

    def written(text, name="bank.yaml"):
        text = textwrap.dedent(text).lstrip("\n")
        path = tmp_path / name
        path.write_text("questions:\n" * text.startswith("- ") + text, encoding="utf-8")
        return path

    return written


@pytest.fixture
def load(write):
    return lambda text: derive.load_bank(write(text))


@pytest.fixture
def ask(load):
    """Variant 1 of a question with these keys."""

    def variant(keys):
        body = textwrap.indent(textwrap.dedent(keys).strip("\n"), "  ")
        prompt = "" if "prompt:" in keys else "  prompt: Well?\n"
        return load(f"- id: q\n{prompt}{body}\n").parts[0].variant(1)

    return variant


@pytest.fixture(scope="session")
def example_path():
    return Path(__file__).parent.parent / "cases" / "example-bank.yaml"


@pytest.fixture(scope="session")
def example(example_path):
    return derive.load_bank(example_path)
