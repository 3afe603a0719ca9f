"""The archive's index: what each file was made from, so that a rerun can skip it.

It is only a cache. One that is missing, damaged or of another version is started afresh. SQLite's
lock on it, which the system releases if a run is killed, also makes a second run wait its turn.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..files import discard

NAME = ".mtgo2mtgr-index"
_TABLE = "matches_1"
_COMMIT_EVERY = 200


class Index:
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
        return row[0] if row else None

    def notes(self, path: str, signature: str) -> dict[str, Any] | None:
        """What was noted when the file was made, if it was made from the same things."""
        row = self._one(f"SELECT notes FROM {_TABLE} WHERE path = ? AND signature = ?", path, signature)
        return json.loads(row[0]) if row else None

    def put(self, path: str, stamp: str, token: str, signature: str, notes: dict[str, Any]) -> None:
        self._one(f"REPLACE INTO {_TABLE} VALUES (?, ?, ?, ?, ?)", path, stamp, token, signature, json.dumps(notes))
        self._changes += 1
        if not self._changes % _COMMIT_EVERY:
            self._one("COMMIT")

    def forget(self, path: str) -> None:
        self._one(f"DELETE FROM {_TABLE} WHERE path = ?", path)

    def _one(self, query: str, *values: str) -> Any:
        try:
            return self._db.execute(query, values).fetchone()
        except (sqlite3.Error, UnicodeError):  # a full disk, say: the archive does not depend on this
            return None

    def close(self) -> None:
        self._one("COMMIT")
        self._db.close()


def _create(db: sqlite3.Connection) -> str:
    db.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (path TEXT PRIMARY KEY, stamp, token, signature, notes)")
    return _TABLE


def _locked(path: Path, waiting: Callable[[], None]) -> sqlite3.Connection:
    told = False
    while True:
        db = sqlite3.connect(path, timeout=0.25)
        try:
            db.execute("BEGIN EXCLUSIVE")
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.commit()
            for setting in (
                "journal_mode = MEMORY",
                "synchronous = OFF",
                "secure_delete = ON",
                "cache_size = -500",
            ):
                db.execute(f"PRAGMA {setting}")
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
