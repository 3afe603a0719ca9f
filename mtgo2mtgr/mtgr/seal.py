"""The seal: a checksum among the first game's tags.

It shows, with no index, whether a file is still as this program wrote it.
"""

import re
import zlib

from .own_tags import SEAL
from .quick import GameText, split_file

FIRST_RELEASE = '[Recorder "mtgo2mtgr 0.1.0"]'
"""That release sealed files which are not valid."""

_NO_CHECKSUM = "00000000"
_BLANK = f'[{SEAL} "{_NO_CHECKSUM}"]\n'.encode()
_SEALED = re.compile(rf'\[{SEAL} "([0-9a-f]{{8}})"\]\n'.encode())


def seal(games: list[GameText]) -> bytes:
    """The games as a file. The first one's tags get the checksum."""
    for game in games:
        game.tags.pop(SEAL, None)
    games[0].tags[SEAL] = _NO_CHECKSUM
    data = "\n".join(game.text() for game in games).encode()
    checksum = f"{zlib.crc32(data):08x}"
    games[0].tags[SEAL] = checksum
    return data.replace(_BLANK, f'[{SEAL} "{checksum}"]\n'.encode(), 1)


def is_sealed(data: bytes) -> bool:
    """False if the file is another program's, or has been changed."""
    found = _SEALED.search(data)
    if found is None:
        return False
    return int(found[1], 16) == zlib.crc32(data[: found.start()] + _BLANK + data[found.end() :])


def unseal(data: bytes) -> list[GameText] | None:
    """The games of a file that is sealed."""
    return split_file(data.decode("utf-8", "replace")) if is_sealed(data) else None
