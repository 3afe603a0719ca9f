"""A card table on disk: gzipped lines of `key TAB value`, sorted, and searched without being parsed.

Keys start with N (a card's or a face's name), T (a token's name), I (a catalog id), S (a card's sets)
or P (the address of a face's picture).
"""

import gzip
import json
import re
import zlib
from pathlib import Path
from typing import Any

HEADER = b"\0mtgo2mtgr cards 2\n"  # sorts before every key


def encode_table(rows: dict[str, Any]) -> bytes:
    lines = (f"{key}\t{json.dumps(value, ensure_ascii=False, separators=(',', ':'))}\n" for key, value in rows.items())
    return gzip.compress(HEADER + b"".join(sorted(line.encode() for line in lines)), mtime=0)


class Table:
    """The lines of a table, in memory."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    @classmethod
    def open(cls, path: Path) -> "Table | None":
        """None if the file is missing, damaged or of another version: it is only an index."""
        try:
            data = zlib.decompress(path.read_bytes(), wbits=31)
        except (OSError, zlib.error):
            return None
        return cls(data) if data.startswith(HEADER) and data.endswith(b"\n") else None

    def _seek(self, prefix: bytes) -> int:
        """Where the first line that is not before `prefix` starts."""
        data = self._data
        low = 0
        high = len(self._data)
        while low < high:
            start = data.rfind(b"\n", low, (low + high) // 2) + 1 or low
            if data[start : start + len(prefix)] < prefix:
                low = data.index(b"\n", start) + 1
            else:
                high = start
        return low

    def has_prefix(self, text: str) -> bool:
        prefix = text.encode()
        return self._data.startswith(prefix, self._seek(prefix))

    def keys(self, prefix: str) -> list[str]:
        """What follows the prefix, in each key that has it."""
        keys = re.findall(rb"\n" + re.escape(prefix.encode()) + rb"([^\t\n]*)\t", self._data)
        return [key.decode() for key in keys]

    def get(self, key: str) -> Any:
        prefix = key.encode() + b"\t"
        at = self._seek(prefix)
        if not self._data.startswith(prefix, at):
            return None
        return json.loads(self._data[at + len(prefix) : self._data.index(b"\n", at)])
