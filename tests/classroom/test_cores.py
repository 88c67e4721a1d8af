"""Marking on several cores. A helper leaves a file, for which the main process waits."""

import multiprocessing
import time
from functools import partial
from pathlib import Path

import pytest

from derive.bank import cores


def once_helped(sign, job):
    deadline = time.monotonic() + 60
    while not sign.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return job


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(cores, "SECONDS_TO_START", 1e-9)


def test_results_keep_their_order(tmp_path):
    jobs = [tmp_path / str(number) for number in range(40)]
    results = list(cores.shared(partial(once_helped, jobs[1]), Path.touch, jobs, 2))
    assert jobs[1].exists()
    assert results == [None if job.exists() else job for job in jobs]


@pytest.mark.parametrize("stop", ["helper", "main"])
def test_a_stuck_helper_loses_nothing_and_holds_nothing_up(tmp_path, stop):
    sign = tmp_path / "sign"
    stuck = f"open({str(sign)!r}, 'w').close(); import time; time.sleep(600)"
    others = set(multiprocessing.active_children())

    def here(job):
        once_helped(sign, job)
        if stop == "main":
            raise KeyboardInterrupt
        for helper in set(multiprocessing.active_children()) - others:
            helper.kill()
        return "done"

    results = cores.shared(here, exec, [stuck] * 4, 2)
    if stop == "main":
        with pytest.raises(KeyboardInterrupt):
            list(results)
    else:
        assert list(results) == ["done"] * 4
    assert set(multiprocessing.active_children()) <= others
