"""The names that the narration of other matches gives to catalog ids."""

import re
from collections.abc import Iterable

from ..errors import Error
from ..readers.clientlog import narration_in
from ..text import clean, decode, ungarbled
from .file_access import reading
from .sources import Source

_LINK = re.compile(rb"@\[([^@\0]{1,150})@:(\d{1,9}),")


class LinkedNames:
    """Reads each copy once, however often it is asked."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._read: set[tuple[str, int]] = set()

    def among(self, matches: Iterable[tuple[Source, ...]]) -> dict[int, str]:
        for copies in matches:
            source = min(copies, key=lambda source: (source.kind != "game log", -source.size))
            if source.kind != "text" and (source.token, source.stamp) not in self._read:
                self._read.add((source.token, source.stamp))
                for name, texture in sorted(set(_LINK.findall(_narration(source)))):
                    if int(texture) >> 1 not in self._names:
                        self._names[int(texture) >> 1] = clean(ungarbled(decode(name)))
        return self._names


def _narration(source: Source) -> bytes:
    try:
        with reading():
            data = source.place.read()
            return data if source.kind == "game log" else narration_in(data)
    except Error:
        return b""  # converting it will say why
