import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from derive.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def derive_home(tmp_path, monkeypatch):
    """No test touches the progress of the person who runs it."""
    monkeypatch.setenv("DERIVE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def run():
    """Run `derive` in this process; a bug raises rather than passing as exit status 1."""

    def invoke(*args, input=None):
        return CliRunner().invoke(main, [str(arg) for arg in args], input, catch_exceptions=False)

    return invoke


def pytest_sessionfinish(session):
    """CI has every tool, so a skip there hides a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
