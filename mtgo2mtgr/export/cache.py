"""Remembers what was made of each replay, so that only those that change are read again."""

import contextlib
import hashlib
import os
import pickle
import sqlite3
import time
from collections.abc import Iterable
from typing import Any

from ..files import cache_folder, discard
from ..version import program_digest

_UNUSED_SECONDS = 90 * 86400
_COMMIT_EVERY = 500


def short_digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


class Cache:
    """For one `purpose`, such as one site; with none, it lasts only for the run.

    If it is damaged, locked or cannot be written, work is only slower.
    """

    def __init__(self, purpose: object, settings: object = None) -> None:
        self._path = cache_folder() / "derived" / f"{short_digest(purpose)}.db"
        self._version = short_digest(program_digest(), settings)
        self._changes = 0
        self._db = sqlite3.connect(":memory:")
        if purpose is not None:
            with contextlib.suppress(OSError, sqlite3.Error):
                self._open()
        self._ask("PRAGMA synchronous = OFF")
        self._ask("CREATE TABLE IF NOT EXISTS made (name BLOB PRIMARY KEY, stamp, value)")
        self._ask("BEGIN")  # or every read would take the lock anew
        self._stamps = dict(self._ask("SELECT name, stamp FROM made"))

    def _open(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        for other in self._path.parent.iterdir():
            if time.time() - os.path.getmtime(other) > _UNUSED_SECONDS:
                discard(other)
        self._db.close()
        self._db = sqlite3.connect(self._path, timeout=0)

    def _ask(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._db.close()
            self._db = sqlite3.connect(":memory:")
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                discard(self._path)
            return []

    def has(self, name: str, stamp: str | None) -> bool:
        return stamp is not None and self._stamps.get(os.fsencode(name)) == stamp + self._version

    def get(self, name: str, stamp: str | None) -> Any:
        """None if it has nothing that is up to date."""
        rows = self._ask("SELECT value FROM made WHERE name = ?", os.fsencode(name)) if self.has(name, stamp) else []
        with contextlib.suppress(Exception):  # pickle reports damage with any exception
            return pickle.loads(rows[0][0])
        return None

    def put(self, name: str, stamp: str | None, value: object) -> None:
        if stamp is not None:
            self._ask(
                "REPLACE INTO made VALUES (?, ?, ?)", os.fsencode(name), stamp + self._version, pickle.dumps(value)
            )
            self._changes += 1
            if not self._changes % _COMMIT_EVERY:
                self._commit()

    def keep_only(self, names: Iterable[str]) -> None:
        for gone in self._stamps.keys() - map(os.fsencode, names):
            self._ask("DELETE FROM made WHERE name = ?", gone)

    def _commit(self) -> None:
        if self._db.in_transaction:
            self._ask("COMMIT")

    def close(self) -> None:
        self._commit()
        self._db.close()
