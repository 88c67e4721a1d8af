"""The learner's record, in SQLite. Each write is one transaction, on disk when it returns."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from derive.errors import InputError
from derive.study.schedule import Memory, Rating, review

FILE_NAME = "progress.sqlite3"
VERSION = 1
APPLICATION_ID = int.from_bytes(b"drve")
WAIT_SECONDS = 10

_TABLES = {
    "attempts": """
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, bank TEXT NOT NULL, question TEXT NOT NULL,
        variant INTEGER NOT NULL, answer TEXT NOT NULL, status TEXT NOT NULL,
        score REAL NOT NULL, points REAL NOT NULL, hints INTEGER NOT NULL, mistake TEXT NOT NULL,
        mode TEXT NOT NULL""",
    # The log from which any later scheduler can rebuild `memories`.
    "reviews": """
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, bank TEXT NOT NULL, question TEXT NOT NULL,
        rating INTEGER NOT NULL""",
    "memories": """
        bank TEXT NOT NULL, question TEXT NOT NULL, tags TEXT NOT NULL, variant INTEGER NOT NULL,
        stability REAL NOT NULL, difficulty REAL NOT NULL, rating INTEGER NOT NULL,
        reviewed TEXT NOT NULL, due TEXT NOT NULL, PRIMARY KEY (bank, question)""",
}


class Topic(NamedTuple):
    """What progress follows: ids, so that a bank can be reworded, reordered or moved.

    Each part of a question is followed on its own, as `question.part`.
    """

    bank: str
    question: str


class Attempt(NamedTuple):
    time: str
    bank: str
    question: str
    variant: int
    answer: str
    status: str
    score: float
    points: float
    hints: int
    mistake: str
    mode: str


class Review(NamedTuple):
    """How a question went, over all its tries."""

    topic: Topic
    tags: Sequence[str]
    variant: int
    rating: Rating
    time: datetime


class Record(NamedTuple):
    """A question as it was last met. The tags let progress be shown without its bank."""

    tags: Sequence[str]
    variant: int
    memory: Memory


class Mistake(NamedTuple):
    bank: str
    question: str
    mistake: str
    times: int


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def progress_file() -> Path:
    if home := os.environ.get("DERIVE_HOME"):
        return Path(home).expanduser() / FILE_NAME
    from platformdirs import user_data_path

    return user_data_path("perceptron-derive", appauthor=False) / FILE_NAME


class Store:
    """With no path, the record lasts as long as the object. Reading alone changes no file."""

    def __init__(self, path: Path | None, writing: bool = True) -> None:
        self.path = path
        with self._explained():
            if path and writing:
                path.parent.mkdir(parents=True, exist_ok=True)
            size = path.stat().st_size if path and path.exists() else 0
            if size == 1:  # SQLite would take it for an empty file, and write over it.
                raise self._damaged("file is not a database")
            on_disk = path and (writing or size)
            self._db = sqlite3.connect(
                str(path) if on_disk else ":memory:", timeout=WAIT_SECONDS, isolation_level=None
            )
        try:
            self._prepare(writing)
        except InputError:
            self._db.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def _prepare(self, writing: bool) -> None:
        with self._explained():
            # A commit ends by deleting the journal, and only EXTRA waits for the disk to do so.
            self._db.execute("PRAGMA synchronous = EXTRA")
        with self._transaction(writing) as db:
            if self._is_empty():
                for table, columns in _TABLES.items():
                    db.execute(f"CREATE {'TABLE' if writing else 'TEMP TABLE'} {table} ({columns})")
            # Damage is found before anything is written, and a read-only disk before any answer.
            self._records()
            if writing:
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {VERSION}")

    def _is_empty(self) -> bool:
        """Whether the file is yet to be set up. One that must not be written to is refused."""
        application, version = self._db.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        tables = {name for (name,) in self._db.execute("SELECT name FROM sqlite_master")}
        if tables and application != APPLICATION_ID:
            raise self._damaged("it is another program's database")
        if version > VERSION:
            raise InputError(
                f"{self.path}: this progress was saved by a newer version of derive, and is left "
                "as it is. Upgrade derive, or set DERIVE_HOME to another folder."
            )
        if tables and not tables.issuperset(_TABLES):
            raise self._damaged("a table is missing")
        if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._damaged("it fails SQLite's check")
        return not tables

    def _damaged(self, cause: object) -> InputError:
        return InputError(
            f"{self.path}: this progress file is damaged ({cause}), and is kept as it is. "
            "Restore it from a backup, or rename it to start afresh."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            mend = "Close the program that has it open" if busy else "Make room or allow writing"
            raise InputError(
                f"{self.path}: progress cannot be kept here: {getattr(error, 'strerror', error)}. "
                f"What was saved before is safe. {mend}, set DERIVE_HOME to another folder, "
                "or practise with `derive quiz --no-save`."
            ) from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:  # Its subclasses report our own bugs.
                raise
            raise self._damaged(error) from None

    @contextmanager
    def _transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield self._db
                self._db.commit()
            finally:
                self._db.rollback()

    def save(
        self, attempt: Attempt | None, ending: Review | None = None, row: int | None = None
    ) -> int | None:
        """An attempt, the review that it completes, or both at once.

        Returns the attempt's row. Passing that back as `row` amends the attempt.
        """
        with self._transaction(writing=True) as db:
            if attempt:
                insert = f"REPLACE INTO attempts VALUES (?{', ?' * len(attempt)})"
                row = db.execute(insert, (row, *attempt)).lastrowid
            if ending:
                self._review(ending)
        return row

    def _review(self, ending: Review) -> None:
        topic, tags, variant, rating, time = ending
        # Read under the write lock, so that a review by a second quiz is built on.
        before = self._records("WHERE bank = ? AND question = ?", topic).get(topic)
        memory = review(before.memory if before else None, rating, time)
        self._db.execute(
            "INSERT INTO reviews VALUES (NULL, ?, ?, ?, ?)", (stamp(time), *topic, rating)
        )
        held = (memory.stability, memory.difficulty, rating, stamp(time), stamp(memory.due))
        self._db.execute(
            "REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*topic, json.dumps(list(tags)), variant, *held),
        )

    def _records(self, where: str = "", values: Sequence[str] = ()) -> dict[Topic, Record]:
        rows = self._db.execute(f"SELECT * FROM memories {where}", values)
        try:
            return {Topic(bank, question): _record(*rest) for bank, question, *rest in rows}
        except (ValueError, TypeError) as error:  # SQLite lets any column hold any type.
            raise self._damaged(error) from None

    def records(self) -> dict[Topic, Record]:
        with self._transaction():
            return self._records()

    def counts(self) -> dict[str, tuple[int, int]]:
        """For each bank, its attempts and how many of them were correct."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT bank, count(*), sum(status = 'correct') FROM attempts GROUP BY bank"
            )
            return {bank: (attempts, correct) for bank, attempts, correct in rows}

    def recurring_mistakes(self) -> list[Mistake]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT bank, question, mistake, count(*) FROM attempts WHERE mistake != ''"
                " GROUP BY 1, 2, 3 HAVING count(*) > 1 ORDER BY count(*) DESC, max(id) DESC"
            )
            return list(map(Mistake._make, rows))

    def history(self) -> list[Attempt]:
        """Every attempt, in the order made, whatever the clock said."""
        with self._transaction() as db:
            rows = db.execute(f"SELECT {', '.join(Attempt._fields)} FROM attempts ORDER BY id")
            return list(map(Attempt._make, rows))


def _record(
    tags: str, variant: int, stability: float, difficulty: float, rating: int, *times: str
) -> Record:
    reviewed, due = (datetime.fromisoformat(time).astimezone(UTC) for time in times)
    memory = Memory(float(stability), float(difficulty), Rating(rating), reviewed, due)
    return Record(json.loads(tags), int(variant), memory)
