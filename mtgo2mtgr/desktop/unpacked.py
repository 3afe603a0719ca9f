"""The files that mtgo2mtgr.exe unpacks as it starts. Windows' cleaner may delete them while it still runs."""

import os
import subprocess
import sys

from ..files import walk


class UnpackedFiles:
    """The unpacked files that are there now. A program that is no such .exe has none."""

    def __init__(self) -> None:
        folder = getattr(sys, "_MEIPASS", None)
        self._paths = [entry.path for entry in walk(folder)] if folder else []

    @property
    def are_whole(self) -> bool:
        return all(map(os.path.exists, self._paths))


def fresh_environment() -> dict[str, str]:
    """For an .exe that is to unpack files of its own, and not share this run's."""
    return os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}


def run_afresh() -> int:
    """Runs the same command with newly unpacked files, and returns its exit status."""
    return subprocess.call([sys.executable, *sys.argv[1:]], env=fresh_environment())
