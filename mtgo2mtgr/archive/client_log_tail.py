"""Follows a client log while MTGO writes, renames and overwrites it."""

import contextlib
import os
from typing import BinaryIO

from .. import limits
from ..readers.clientlog import Splitter
from ..readers.sniff import HEAD_BYTES, sniff
from ..text import wide_encoding
from ..windows import long_path, open_shared

_LANDMARK = 256
_NEW_SESSION = b"SESSION|Start Session"


class Tail:
    """The file is open only for the moment it takes to read what is new."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.splitter = Splitter()
        self.modified = 0.0
        self.handed_over: dict[int, tuple[int, int]] = {}  # by match: its size, and its games ended
        self.draft_changes = 0  # when its drafts were last handed over
        self._offset = 0
        self._landmarks = (b"", b"")

    def read(self) -> bool:
        """False if MTGO has started again, so that what was read is all there is of that session."""
        if self._read_on(self.path):
            return True
        with open_shared(self.path) as stream:
            head = stream.read(HEAD_BYTES)
        if not self._finish_rotated() or _NEW_SESSION in head:
            return False
        self._offset = 0
        self._landmarks = (b"", b"")
        return self._read_on(self.path)

    def _finish_rotated(self) -> bool:
        """Reads the last lines of the file under its new name, if it has one."""
        with os.scandir(long_path(os.path.dirname(self.path) or ".")) as entries:
            others = [entry.path for entry in entries if ".log" in entry.name.lower()]
        for other in others:
            with contextlib.suppress(OSError):
                if self._read_on(other):
                    return True
        return False

    def _read_on(self, path: str) -> bool:
        """False if the file is not the one that was being read."""
        with open_shared(path) as stream:
            if self._landmarks_in(stream) != self._landmarks:
                return False
            stream.seek(self._offset)
            while (line := stream.readline(limits.LINE_BYTES)).endswith(b"\n") or len(line) == limits.LINE_BYTES:
                self.splitter.feed(line)
                self._offset += len(line)
            self._landmarks = self._landmarks_in(stream)
            self.modified = os.fstat(stream.fileno()).st_mtime
        return True

    def _landmarks_in(self, stream: BinaryIO) -> tuple[bytes, bytes]:
        size = min(self._offset, _LANDMARK)
        stream.seek(0)
        first = stream.read(size)
        stream.seek(self._offset - size)
        return first, stream.read(size)


def is_client_log(path: str) -> bool:
    try:
        with open_shared(path) as stream:
            head = stream.read(HEAD_BYTES)
        return sniff(head) == "client log" and not wide_encoding(head)  # one in UTF-16 is a saved copy
    except OSError:
        return path.lower().endswith(".log")
