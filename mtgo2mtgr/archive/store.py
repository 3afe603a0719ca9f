"""The database that holds an archive's evidence. Users cannot get it back, so later versions must go on reading it.

Contents are compressed, and kept once however many copies have them. All else is JSON, whose fields may only be added.
"""

import contextlib
import json
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from ..errors import Error, WriteError, explain

FILE = "evidence.sqlite"
_FORMAT = 1
_PATIENCE = 60.0  # seconds to wait for another run's commit
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

Fields = dict[str, Any]


class Shelf(StrEnum):
    """A table of records. A record has a key and fields, and may refer to some content by its digest."""

    COPIES = "copies"
    MATCHES = "matches"
    HISTORY = "history"
    DRAFTS = "drafts"
    ADOPTED = "adopted"


class DamagedError(WriteError):
    """The database cannot be read, and trying again will not help."""


class Store:
    """Changes last once they are committed. What cannot be done raises WriteError."""

    def __init__(self, folder: Path, read_only: bool) -> None:
        self.path = folder / FILE
        if read_only and not self.path.is_file():
            raise WriteError(f"{self.path}: {explain(FileNotFoundError())}")
        with self._explained():
            self._db = sqlite3.connect(self.path, timeout=_PATIENCE)
        try:
            self._check_format(read_only)
        except WriteError:
            self.close()
            raise

    def _check_format(self, read_only: bool) -> None:
        with self._explained():
            [(version,)] = self._db.execute("PRAGMA user_version")
            if version > _FORMAT:
                raise WriteError(f"{self.path}: a later version of mtgo2mtgr wrote this; use that version")
            self._db.execute("PRAGMA secure_delete = ON")
            if not version and not read_only:
                self._create()

    def _create(self) -> None:
        tables = ["contents (digest TEXT PRIMARY KEY, data BLOB)"]
        tables += [f"{shelf} (key TEXT PRIMARY KEY, digest TEXT, fields TEXT) WITHOUT ROWID" for shelf in Shelf]
        creation = "".join(f"CREATE TABLE IF NOT EXISTS {table};" for table in tables)
        self._db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN; {creation} PRAGMA user_version = {_FORMAT}; COMMIT;")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
            if code in _DAMAGE:
                raise DamagedError(f"{self.path}: the file is damaged") from error
            raise WriteError(f"{self.path}: {error}") from error

    def records(self, shelf: Shelf) -> dict[str, Fields]:
        """All the records on one shelf, by key."""
        with self._explained():
            rows = self._db.execute(f"SELECT key, fields FROM {shelf}").fetchall()
            all_fields = json.loads("[" + ",".join([fields for _, fields in rows]) + "]")
            return dict(zip([key for key, _ in rows], all_fields, strict=True))

    def count(self, shelf: Shelf) -> int:
        with self._explained():
            [(count,)] = self._db.execute(f"SELECT count(*) FROM {shelf}")
            return int(count)

    def put(self, shelf: Shelf, key: str, fields: Fields, digest: str = "") -> None:
        text = json.dumps(fields, separators=(",", ":"))
        with self._explained():
            self._db.execute(f"REPLACE INTO {shelf} VALUES (?, ?, ?)", (key, digest, text))

    def remove(self, shelf: Shelf, keys: Iterable[str]) -> None:
        with self._explained():
            self._db.executemany(f"DELETE FROM {shelf} WHERE key = ?", [(key,) for key in keys])

    def content(self, digest: str) -> bytes:
        """Raises Error."""
        with self._explained():
            row = self._db.execute("SELECT data FROM contents WHERE digest = ?", (digest,)).fetchone()
        try:
            return zlib.decompress(row[0])
        except (zlib.error, TypeError):
            raise Error("what the archive has kept of it is damaged") from None

    def put_content(self, digest: str, data: bytes) -> None:
        with self._explained():
            self._db.execute("REPLACE INTO contents VALUES (?, ?)", (digest, zlib.compress(data, 3)))

    def remove_unused_contents(self) -> None:
        used = " UNION ".join(f"SELECT digest FROM {shelf}" for shelf in Shelf)
        with self._explained():
            self._db.execute(f"DELETE FROM contents WHERE digest NOT IN ({used})")

    @property
    def edition(self) -> int:
        """Changes when another run commits."""
        with self._explained():
            [(edition,)] = self._db.execute("PRAGMA data_version")
            return int(edition)

    def commit(self) -> None:
        with self._explained():
            self._db.commit()

    def close(self) -> None:
        """Undoes what has not been committed."""
        self._db.close()


def set_aside(folder: Path) -> Path:
    """Makes room for a new database, and deletes nothing. Returns the damaged one's new path."""
    target = folder / f"damaged-{time.time_ns()}.sqlite"
    try:
        return (folder / FILE).rename(target)
    except OSError as error:
        raise WriteError(f"{folder / FILE}: {explain(error)}") from error
