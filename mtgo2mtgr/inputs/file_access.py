"""Where a file's bytes lie. They are read when they are wanted, so that a zip is never in memory whole."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, TYPE_CHECKING

from .. import limits
from ..errors import Error, explain
from ..windows import open_shared

if TYPE_CHECKING:
    import zipfile


@dataclass(slots=True, frozen=True)
class Place:
    """A path, some bytes, a function that gives them, or a part of what lies in another place."""

    within: "str | bytes | Callable[[], bytes] | Place"
    member: int | None = None
    """Which member of a zip file. None, within another place, is what a gzip file holds."""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if isinstance(self.within, bytes):
            yield io.BytesIO(self.within)
        elif isinstance(self.within, str):
            with open_shared(self.within) as stream:
                yield stream
        elif not isinstance(self.within, Place):
            yield io.BytesIO(self.within())
        elif self.member is None:
            import gzip

            with self.within.open() as packed:
                yield io.BufferedReader(gzip.GzipFile(fileobj=packed))
        else:
            archive = open_zip(self.within)
            with archive.open(archive.filelist[self.member]) as stream:
                yield stream

    def read(self) -> bytes:
        if isinstance(self.within, bytes):
            return self.within
        if callable(self.within):
            return self.within()
        with reading(), self.open() as stream:
            return read_whole(stream)


@lru_cache(maxsize=3)
def open_zip(place: Place) -> "zipfile.ZipFile":
    """Opening one reads its whole directory, so it is kept open for the run."""
    import zipfile

    return zipfile.ZipFile(place.within if isinstance(place.within, str) else io.BytesIO(place.read()))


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
            error, EOFError | NotImplementedError | RuntimeError | LookupError
        ):
            raise
        raise Error("the compressed data is damaged, cut short or protected by a password") from error


def read_whole(stream: IO[bytes], head: bytes = b"") -> bytes:
    chunks = [head]
    size = len(head)
    while chunk := stream.read(limits.MB // 16 if size < limits.MB else 4 * limits.MB):
        chunks.append(chunk)
        size += len(chunk)
        if size > limits.GAME_LOG_BYTES:
            raise Error(limits.too_large("the file", limits.GAME_LOG_BYTES))
    return b"".join(chunks)
