"""Sharing a job among the machine's cores, the more of them the longer it lasts.

The standard pools will not do: one finishes its work before it answers Ctrl-C, and the other
waits for ever on a process that has died.
"""

import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Event, Thread, current_thread, main_thread
from typing import Any, Generic, TypeVar

from derive.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

# About what it takes a process to start and to load a bank.
SECONDS_TO_START = 0.3
JOBS_AHEAD_PER_CORE = 8


class _Turn(Generic[Job, Result]):
    """A job that is over with no result was lost with its process."""

    def __init__(self, job: Job) -> None:
        self.job, self.over = job, Event()
        self.results: list[Result] = []

    def take(self, work: Callable[[Job], Result]) -> None:
        try:
            self.results.append(work(self.job))
        finally:
            self.over.set()


def shared(
    here: Callable[[Job], Result],
    elsewhere: Callable[[Job], Result],
    jobs: Iterable[Job],
    cores: int,
) -> Generator[Result]:
    """Each job's result, in order. `elsewhere` does as `here` does, and can be pickled."""
    began, busy = time.perf_counter(), 1
    coming = map(_Turn[Job, Result], jobs)
    turns: deque[_Turn[Job, Result]] = deque()
    untaken: SimpleQueue[Any] = SimpleQueue()
    with ExitStack() as stack:
        while True:
            for turn in islice(coming, JOBS_AHEAD_PER_CORE * cores - untaken.qsize()):
                turns.append(turn)
                untaken.put(turn)
            if not turns:
                return
            if busy < min(cores, untaken.qsize(), (time.perf_counter() - began) / SECONDS_TO_START):
                stack.enter_context(_helper(elsewhere, untaken))
                busy += 1
            try:
                untaken.get_nowait().take(here)
            except Empty:
                turns[0].over.wait()
            while turns and turns[0].over.is_set():
                turn = turns.popleft()
                yield turn.results[0] if turn.results else here(turn.job)


@contextmanager
def _helper(work: Callable[[Any], object], untaken: SimpleQueue[Any]) -> Iterator[None]:
    """Another process, and a thread that keeps it supplied."""
    from multiprocessing import get_context

    context = get_context("spawn")
    pipe, its_end = context.Pipe()
    process = context.Process(target=_serve, args=(work, its_end), daemon=True)

    def ask(job: object) -> object:
        pipe.send(job)
        return pipe.recv()

    def supply() -> None:
        with pipe, suppress(EOFError, OSError):
            pipe.recv()  # It has started.
            for turn in iter(untaken.get, None):
                turn.take(ask)

    with its_end, _deaf():
        process.start()
    Thread(target=supply, daemon=True).start()
    try:
        yield
    finally:
        untaken.put(None)
        process.terminate()
        process.join()


def _serve(work: Callable[[Any], object], pipe: Any) -> None:
    # Either the main process has gone, or it will redo the job and report the fault itself.
    with _deaf(), suppress(EOFError, OSError, InputError):
        pipe.send(None)
        while True:
            pipe.send(work(pipe.recv()))


@contextmanager
def _deaf() -> Iterator[None]:
    """Ctrl-C is for the main process to answer. One started meanwhile inherits the deafness."""
    with ExitStack() as stack:
        if current_thread() is main_thread():
            answer = signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, answer)
        yield
