"""Each match's lines of mtgo.log, kept in the user's data folder after MTGO has overwritten them.

A kept file is a gzipped client log with one header line of ours. Later versions must go on reading it.
"""

import re
import zlib
from pathlib import Path

from ..files import data_folder, write_atomically
from ..readers.clientlog import gzipped
from .places import Place
from .sources import Source

_HEADER = re.compile(
    rb"00:00:00 \[INF\] \(mtgo2mtgr\|Kept 1\) token=([a-z0-9_-]{1,64}) match=(\d{1,18})"
    rb" midnight=(\d{1,19}) dated=([01]) size=(\d{1,18})\n"
)


def kept_folder() -> Path:
    return data_folder() / "client-logs"


def inflated(data: bytes, size: int = 2048) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data, size)
    except zlib.error:
        return b""


def is_kept(head: bytes) -> bool:
    return bool(_HEADER.match(inflated(head)))


def kept_source(head: bytes, label: str, stamp: int, place: Place) -> Source:
    header = _HEADER.match(inflated(head))
    assert header
    token, match_id, midnight, dated, size = header.groups()
    return Source(
        "client log", label, token.decode(), stamp, place, int(size), (), int(midnight), int(match_id), dated == b"1"
    )


def keep(source: Source) -> None:
    """A match that spans a restart of MTGO is kept in several files."""
    data, size = source.place.read(), source.size
    path = kept_folder() / f"{source.token}-{zlib.crc32(inflated(data, 600)):08x}.log.gz"
    try:
        with path.open("rb") as stream:
            earlier = _HEADER.match(inflated(stream.read(2048)))
    except OSError:
        earlier = None
    if not earlier or int(earlier[5]) < size or (int(earlier[5]) == size and source.dated and earlier[4] == b"0"):
        header = b"00:00:00 [INF] (mtgo2mtgr|Kept 1) token=%s match=%d midnight=%d dated=%d size=%d\n"
        write_atomically(
            path, gzipped(header % (source.token.encode(), source.match_id, source.start, source.dated, size)) + data
        )
