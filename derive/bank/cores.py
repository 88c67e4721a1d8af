"""Sharing a long job among the machine's cores, once it is seen to repay starting them."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# About what it takes a process to start and to load a bank.
SECONDS_TO_START = 0.5


def shared(
    here: Callable[[Job], Result],
    elsewhere: Callable[[Job], Result],
    jobs: Sequence[Job],
    cores: int,
) -> Iterator[Result]:
    """Each job's result, in order. `elsewhere` does as `here` does, and can be pickled."""
    began = time.perf_counter()
    for done, job in enumerate(jobs, 1):
        yield here(job)
        spent = time.perf_counter() - began
        helpers = min(cores - 1, int(spent / done * (len(jobs) - done) / SECONDS_TO_START) - 1)
        if helpers > 0 and spent > SECONDS_TO_START:
            yield from _from_both_ends(here, elsewhere, jobs[done:], helpers)
            return


def _from_both_ends(
    here: Callable[[Job], Result],
    elsewhere: Callable[[Job], Result],
    jobs: Sequence[Job],
    helpers: int,
) -> Iterator[Result]:
    """This process works on from the first job, and the others back from the last."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl-C is for this process to answer.
    deaf = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(helpers, get_context("spawn"), signal.signal, deaf)
    try:
        futures = [pool.submit(elsewhere, job) for job in reversed(jobs)]
        for job in jobs:
            future = futures.pop()
            yield here(job) if future.cancel() else future.result()
    finally:
        pool.shutdown(cancel_futures=True)
