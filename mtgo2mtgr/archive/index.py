"""The archive's index: what each file was made from, so that a rerun can skip it.

It is only a cache. One that is missing, damaged or of another version is started afresh. SQLite's
lock on it, which the system releases if a run is killed, also makes a second run wait its turn.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Container
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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


def _notes_in(text: Any) -> Notes | None:
    """None for a damaged row."""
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

    def token_at(self, path: str, stamp: str) -> str | None:
        """The match in a file, if the file is as it was left."""
        row = self._one(f"SELECT token FROM {_TABLE} WHERE path = ? AND stamp = ?", path, stamp)
        return row[0] if row and isinstance(row[0], str) and row[0] else None

    def notes(self, path: str, signature: str) -> Notes | None:
        """What was noted when the file was made, if it was made from the same things."""
        row = self._one(f"SELECT notes FROM {_TABLE} WHERE path = ? AND signature = ?", path, signature)
        return _notes_in(row[0]) if row else None

    def put(self, path: str, stamp: str, token: str, signature: str = "", notes: Notes | None = None) -> None:
        noted = json.dumps(notes and [getattr(notes, name) for name in Notes.__slots__])
        self._one(f"REPLACE INTO {_TABLE} VALUES (?, ?, ?, ?, ?)", path, stamp, token, signature, noted)
        self._changes += 1
        if not self._changes % _COMMIT_EVERY:
            self._one("COMMIT")

    def forget(self, path: str) -> None:
        self._one(f"DELETE FROM {_TABLE} WHERE path = ?", path)

    def keep_only(self, present: Container[str]) -> None:
        """`present` has paths in lowercase. A row names its players, so it goes when its file does."""
        with contextlib.suppress(sqlite3.Error):
            rows = self._db.execute(f"SELECT rowid, CAST(path AS BLOB) FROM {_TABLE}")
            gone = [(n,) for n, path in rows if (path or b"").decode("utf-8", "replace").casefold() not in present]
            self._db.executemany(f"DELETE FROM {_TABLE} WHERE rowid = ?", gone)

    def _one(self, query: str, *values: str) -> Any:
        try:
            return self._db.execute(query, values).fetchone()
        except (sqlite3.Error, UnicodeError):  # a full disk, say: the archive does not depend on this
            return None

    def close(self) -> None:
        self._one("COMMIT")
        self._db.close()


def _create(db: sqlite3.Connection) -> str:
    for table in _EARLIER_TABLES:
        db.execute(f"DROP TABLE IF EXISTS {table}")
    db.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (path TEXT PRIMARY KEY, stamp, token, signature, notes)")
    return _TABLE


def _locked(path: Path, waiting: Callable[[], None]) -> sqlite3.Connection:
    told = False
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
        if not told:
            told = True
            waiting()


def _copy(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    with contextlib.suppress(OSError):
        db.deserialize(path.read_bytes())
    return db
