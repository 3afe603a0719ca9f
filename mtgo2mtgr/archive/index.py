"""The archive's index: what each file was made from, so that a rerun can skip it.

It is only a cache. One that is missing, damaged or of another version is started afresh. SQLite's
lock on it, which the system releases if a run is killed, also makes a second run wait its turn.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..files import discard

NAME = ".mtgo2mtgr-index"
_TABLE = "matches_2"  # a file that this one vouches for needs no mending
_EARLIER_TABLES = ("matches_1",)
_COMMIT_EVERY = 200


@dataclass(slots=True)
class Notes:
    """What the summary needs of a match, which the index keeps for the runs that skip it."""

    evidence: list[str]
    warnings: list[str]
    unmapped: list[str]
    contradictions: dict[str, int]
    unnamed: list[int]
    owner_known: bool
    fingerprint: str


class _Row(NamedTuple):
    stamp: str
    token: str
    signature: str
    notes: str


def _notes_in(text: Any) -> Notes | None:
    """Read a row's notes. None for a damaged row."""
    try:
        notes = Notes(*json.loads(text))
        words = [*notes.evidence, *notes.warnings, *notes.unmapped, notes.fingerprint]
        numbers = [*notes.contradictions.values(), *notes.unnamed, int(notes.fingerprint, 16)]
    except (TypeError, ValueError, AttributeError, RecursionError):
        return None
    return notes if all(isinstance(w, str) for w in words) and all(isinstance(n, int) for n in numbers) else None


class Index:
    """A row for each file of ours: its path, its size and time, its match, and what it was made from."""

    def __init__(self, folder: Path, read_only: bool, waiting: Callable[[], None]) -> None:
        path = folder / NAME
        self._changes = 0
        for _ in range(2):
            try:
                self._db = _copy(path) if read_only else _locked(path, waiting)
                self._db.execute(f"SELECT count(signature), count(notes) FROM {_create(self._db)}").fetchone()
                return
            except sqlite3.Error:
                with contextlib.suppress(AttributeError):
                    self._db.close()
                if not read_only:
                    discard(path)
        self._db = sqlite3.connect(":memory:")
        _create(self._db)

    @cached_property
    def _rows(self) -> dict[str, _Row]:
        """The rows of the index, by path. They are read at once, since a run asks for nearly all."""
        try:
            rows = self._db.execute(f"SELECT path, stamp, token, signature, notes FROM {_TABLE}").fetchall()
        except sqlite3.Error:
            return {}
        return {row[0]: _Row(*row[1:]) for row in rows if isinstance(row[2], str) and row[2]}

    def token_at(self, path: str, stamp: str) -> str | None:
        """The match in a file, if the file is as it was left."""
        row = self._rows.get(path)
        return row.token if row and row.stamp == stamp else None

    def last_token_at(self, path: str) -> str | None:
        """The match that was in a file when it was left."""
        row = self._rows.get(path)
        return row.token if row else None

    def notes(self, path: str, signature: str) -> Notes | None:
        """What was noted when the file was made, if it was made from the same things."""
        row = self._rows.get(path)
        return _notes_in(row.notes) if row and row.signature == signature else None

    def put(self, path: str, stamp: str, token: str, signature: str = "", notes: Notes | None = None) -> None:
        noted = json.dumps(notes and [getattr(notes, name) for name in Notes.__slots__])
        self._rows.pop(path, None)
        self._change(f"REPLACE INTO {_TABLE} VALUES (?, ?, ?, ?, ?)", path, stamp, token, signature, noted)
        self._changes += 1
        if not self._changes % _COMMIT_EVERY:
            self._change("COMMIT")

    def forget(self, path: str) -> None:
        self._rows.pop(path, None)
        self._change(f"DELETE FROM {_TABLE} WHERE path = ?", path)

    def keep_only(self, present: Container[str]) -> None:
        """`present` has paths in lowercase. A row names its players, so it goes when its file does."""
        with contextlib.suppress(sqlite3.Error):
            rows = self._db.execute(f"SELECT rowid, CAST(path AS BLOB) FROM {_TABLE}")
            gone = [(n,) for n, path in rows if (path or b"").decode("utf-8", "replace").casefold() not in present]
            self._db.executemany(f"DELETE FROM {_TABLE} WHERE rowid = ?", gone)

    def _change(self, query: str, *values: str) -> None:
        with contextlib.suppress(sqlite3.Error, UnicodeError):  # a full disk, say: the archive does not depend on this
            self._db.execute(query, values)

    def close(self) -> None:
        self._change("COMMIT")
        self._db.close()


def _create(db: sqlite3.Connection) -> str:
    for table in _EARLIER_TABLES:
        db.execute(f"DROP TABLE IF EXISTS {table}")
    db.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (path TEXT PRIMARY KEY, stamp, token, signature, notes)")
    return _TABLE


def _locked(path: Path, waiting: Callable[[], None]) -> sqlite3.Connection:
    has_said_so = False
    while True:
        db = sqlite3.connect(path, timeout=0.25)
        try:
            db.execute("PRAGMA journal_mode = MEMORY")  # first, or a kill would leave a journal beside the index
            db.execute("BEGIN EXCLUSIVE")
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.commit()
            for setting in ("synchronous = OFF", "secure_delete = ON", "cache_size = -500"):
                db.execute(f"PRAGMA {setting}")
            discard(f"{path}-journal")  # release 0.1.0 could leave one
            return db
        except sqlite3.Error as error:
            db.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if not has_said_so:
            has_said_so = True
            waiting()


def _copy(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    with contextlib.suppress(OSError):
        db.deserialize(path.read_bytes())
    return db
