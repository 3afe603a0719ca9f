"""One copy of one match, wherever it lies."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Literal

from .. import limits
from ..errors import Error, explain
from .pseudonyms import as_token

if TYPE_CHECKING:
    import zipfile

_TOKEN = re.compile(r"(?![x-]+$)[a-z0-9][a-z0-9_-]{0,63}")


@dataclass(slots=True)
class Source:
    """`label` names it to the user; with no `member` and no `data`, it is also its path."""

    kind: Literal["game log", "client log", "text"]
    label: str
    token: str
    stamp: int
    """Changes when its content does."""
    players: tuple[str, ...] = ()
    start: int = 0
    """In ticks. For a client log, the midnight before its first line, or 0 if that is unknown."""
    data: bytes | None = None
    member: tuple[str, str] | None = None
    """A zip file, and the name within it."""
    match_id: int = 0
    dated: bool = False
    """The client log's date was given, not taken from its file."""

    def read(self) -> bytes:
        if self.data is not None:
            return self.data
        with (
            reading(),
            open_zip(self.member[0]).open(self.member[1]) if self.member else open(self.label, "rb") as stream,
        ):
            return read_whole(stream)


@lru_cache(maxsize=4)
def open_zip(path: str) -> "zipfile.ZipFile":
    """Opening one reads its whole directory, so it is kept open for the run."""
    import zipfile

    return zipfile.ZipFile(path)


@contextmanager
def reading() -> Iterator[None]:
    """Turns whatever a damaged file or archive raises into an Error."""
    try:
        yield
    except Error:
        raise
    except OSError as error:
        raise Error(explain(error) if error.errno else "the compressed data is damaged") from error
    except Exception as error:
        if type(error).__module__ not in ("zipfile", "zlib", "_lzma", "lzma") and not isinstance(
            error, EOFError | NotImplementedError | RuntimeError | KeyError
        ):
            raise
        raise Error("the compressed data is damaged, cut short or protected by a password") from error


def read_whole(stream: IO[bytes], head: bytes = b"") -> bytes:
    chunks, size = [head], len(head)
    while chunk := stream.read(limits.MB // 16 if size < limits.MB else 4 * limits.MB):
        chunks.append(chunk)
        size += len(chunk)
        if size > limits.GAME_LOG_BYTES:
            raise Error(limits.too_large("the file", limits.GAME_LOG_BYTES))
    return b"".join(chunks)


def safe_token(token: str) -> str | None:
    """A token becomes a file name, so one that is not plain (or was blanked out with Xs) is not used."""
    return token.lower() if _TOKEN.fullmatch(token.lower()) else None


def token_of(content: bytes) -> str:
    return as_token(hashlib.sha256(content).digest())
