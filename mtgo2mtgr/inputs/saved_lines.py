"""The lines of mtgo.log that releases 0.1.0 and 0.2.0 saved, in one folder for all archives.

Each file is a gzipped client log of one match, with one header line of ours.
"""

import re
import zlib
from pathlib import Path

from ..files import data_folder
from .file_access import Place
from .sources import Source

_HEADER = re.compile(
    rb"00:00:00 \[INF\] \(mtgo2mtgr\|Kept 1\) token=([a-z0-9_-]{1,64}) match=(\d{1,18})"
    rb" midnight=(\d{1,19}) dated=([01]) size=(\d{1,18})\n"
)


def saved_lines_folder() -> Path:
    return data_folder() / "client-logs"


def saved_files() -> list[Path]:
    return sorted(saved_lines_folder().glob("*.log.gz"))


def token_in_name(path: Path) -> str:
    return path.name.rpartition("-")[0]


def inflated(data: bytes, size: int = 2048) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data, size)
    except zlib.error:
        return b""


def saved_source(head: bytes, label: str, stamp: int, place: Place) -> Source | None:
    """The source for a file of client lines that an earlier release saved. None for any other file."""
    header = _HEADER.match(inflated(head))
    if not header:
        return None
    token, match_id, midnight, dated, size = header.groups()
    return Source(
        "client log", label, token.decode(), stamp, place, int(size), (), int(midnight), int(match_id), dated == b"1"
    )
