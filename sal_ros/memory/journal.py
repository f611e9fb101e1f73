"""The record of the robot's life, in SQLite."""

import json
import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sal_ros.errors import SalError
from sal_ros.innerese import read, write
from sal_ros.memory.event import Event
from sal_ros.memory.lock import claim

FILE_NAME = "journal.sqlite"
VERSION = 1

_APPLICATION_ID = int.from_bytes(b"SALj")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    CREATE TABLE events (
        number INTEGER PRIMARY KEY, stamp REAL NOT NULL, goal TEXT NOT NULL, kind TEXT NOT NULL,
        what TEXT, person TEXT NOT NULL, feeling REAL NOT NULL, detail TEXT NOT NULL
    );
    PRAGMA journal_mode = WAL;
"""
_MARKS = "CREATE TABLE IF NOT EXISTS marks (sender TEXT PRIMARY KEY, mark INTEGER NOT NULL)"
_WRITE = "REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"

Outline = tuple[int, float, str, str, str | None, str, float]
"""An event's number, stamp, goal, kind, what (as text), person and feeling."""


class JournalError(SalError):
    """The journal is damaged, is of a newer format, or cannot be written."""


class Journal:
    """Events wait in RAM from `append` until `flush` has put them on disk. Raises JournalError."""

    def __init__(self, home: Path | None) -> None:
        """Take the home for this process alone. With no home the journal lives in RAM."""
        self.home = home
        self._name = home / FILE_NAME if home else "in memory"
        self._unwritten: dict[int, Event] = {}
        with ExitStack() as resources, _reporting(self._name):
            if home:
                resources.enter_context(claim(home))
                if not (home / FILE_NAME).exists():
                    _create(home / FILE_NAME)
                with closing(_reader(home / FILE_NAME)) as reader:
                    if reader.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise sqlite3.DatabaseError("it fails SQLite's check")
            self._db = sqlite3.connect(home / FILE_NAME if home else ":memory:")
            resources.callback(self._db.close)
            self._db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            if not home:
                self._db.executescript(_SCHEMA)
            self._last = self._db.execute("SELECT max(number) FROM events").fetchone()[0] or 0
            marked = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'marks'").fetchone()
            self.marks: dict[str, int] = dict(
                self._db.execute("SELECT * FROM marks") if marked else ()
            )
            """Of the last message taken from each node. They are written with the events."""
            self._resources = resources.pop_all()

    def append(self, event: Event) -> Event:
        """The event with its number."""
        self._last += 1
        self._unwritten[self._last] = numbered = replace(event, number=self._last)
        return numbered

    def flush(self) -> None:
        """Once this returns, all events survive a crash. If it raises, they wait for the next."""
        if self._unwritten:
            with _reporting(self._name), self._db:
                self._db.executemany(_WRITE, map(_row, self._unwritten.values()))
                self._db.execute(_MARKS)
                self._db.executemany("REPLACE INTO marks VALUES (?, ?)", self.marks.items())
            self._unwritten.clear()

    def event(self, number: int) -> Event:
        """An event that has been erased comes back as an `erased` with nothing in it."""
        if number in self._unwritten:
            return self._unwritten[number]
        with _reporting(self._name):
            row = self._db.execute("SELECT * FROM events WHERE number = ?", (number,)).fetchone()
            return _event(row) if row else Event(0.0, "erased", number=number)

    def outlines(self) -> Iterator[Outline]:
        """What an index needs of every event, oldest first."""
        with _reporting(self._name):
            yield from self._db.execute(
                "SELECT number, stamp, goal, kind, what, person, feeling FROM events ORDER BY 1"
            )
        yield from map(outline_of, self._unwritten.values())

    def of_kind(self, kind: str, before: int = sys.maxsize) -> Iterator[Event]:
        """The written events of a kind that the index may leave out, the latest first."""
        query = "SELECT * FROM events WHERE kind = ? AND number < ? ORDER BY number DESC"
        with _reporting(self._name):
            yield from map(_event, self._db.execute(query, (kind, before)))

    def mentioning(self, word: str) -> Iterator[Event]:
        """The written events that may hold this lower-case word, in any case, with any accents."""
        text = "person || coalesce(what, '') || detail"
        query = (
            f"SELECT * FROM events WHERE instr(lower({text}), ?) OR instr(detail, '\\u') "
            "OR length(person) < length(CAST(person AS BLOB))"
        )
        with _reporting(self._name):
            yield from map(_event, self._db.execute(query, (word,)))

    def rewrite(self, changed: Iterable[Event], deleted: Iterable[Event], added: Event) -> None:
        """Make all these changes or none. Call `purge` to clear the old rows from the disk."""
        with _reporting(self._name), self._db:
            self._db.executemany(
                "DELETE FROM events WHERE number = ?", [(event.number,) for event in deleted]
            )
            rows = map(_row, [*changed, replace(added, number=self._last + 1)])
            self._db.executemany(_WRITE, rows)
        self._last += 1

    def purge(self) -> None:
        """Leave no trace of old rows in the file's slack or in its write-ahead log."""
        with _reporting(self._name):
            self._db.execute("VACUUM")
            if self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise sqlite3.OperationalError("another program is reading it")

    def close(self) -> None:
        self._resources.close()


def events_in(home: Path) -> Iterator[Event]:
    """Every event, oldest first, even while the robot runs. Raises JournalError."""
    with _reporting(home / FILE_NAME), closing(_reader(home / FILE_NAME)) as reader:
        yield from map(_event, reader.execute("SELECT * FROM events ORDER BY number"))


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file is known to be a damaged one."""
    draft = path.with_suffix(".new")
    for stale in (*path.parent.glob(f"{draft.name}*"), *path.parent.glob(f"{path.name}-*")):
        stale.unlink()
    os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(_SCHEMA)
    draft.rename(path)


def _reader(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, which is known to be a journal of this format."""
    if not path.stat().st_size:
        raise sqlite3.DatabaseError("it is empty")
    with ExitStack() as cleanup:
        db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
        cleanup.callback(db.close)
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is some other database")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise JournalError(
                f"The journal {path} is in format {version}, which is newer than this sal_ros "
                f"reads ({VERSION}); upgrade sal_ros, or choose another --home."
            )
        cleanup.pop_all()
    return db


@contextmanager
def _reporting(name: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise JournalError(f"Cannot use the journal {name}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        raise JournalError(f"Cannot use the journal {name}: {error}.") from error
    except (sqlite3.DatabaseError, ValueError) as error:
        raise JournalError(
            f"The journal {name} is damaged ({error}) and was left as it is; restore it from a "
            "backup, or move it away to start afresh."
        ) from error


def outline_of(event: Event) -> Outline:
    what = None if event.what is None else write(event.what)
    return (event.number, event.stamp, event.goal, event.kind, what, event.person, event.feeling)


def _row(event: Event) -> tuple[Any, ...]:
    # SQLite refuses a lone surrogate, which JSON can carry, and would then write nothing more.
    cells = (
        cell.encode(errors="replace").decode() if isinstance(cell, str) else cell
        for cell in outline_of(event)
    )
    return (*cells, json.dumps(event.detail, separators=(",", ":")))


def _event(row: tuple[Any, ...]) -> Event:
    number, stamp, goal, kind, what, person, feeling, detail = row
    return Event(
        stamp, kind, what and read(what), person, goal, feeling, json.loads(detail), number
    )
