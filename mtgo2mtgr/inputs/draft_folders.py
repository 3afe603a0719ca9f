"""Finds the text logs of drafts, which MTGO writes to a folder that the player has chosen."""

import contextlib
import os
import re
from pathlib import Path, PureWindowsPath

from ..files import head_of, walk
from ..readers.draftlog import FILE_NAME
from ..readers.gamelog import read_length
from ..windows import long_path, usual_path
from .discovery import install_roots

SETTINGS = "user_settings"

_LARGEST_SETTINGS = 4_000_000
_KEY = b"DraftLogPath"
# .NET writes a string after its length, so that is all that shows where it ends.
_LENGTH_OF_A_PATH = re.compile(rb"(?:[\x03-\x7f]|[\x80-\xff][\x01-\x02])(?=[A-Za-z]:\\|\\\\)")
_REACH = 600  # bytes from the key, within which its value starts


def draft_folder_in(settings: str) -> Path | None:
    """The folder that one of MTGO's `user_settings` files names, as this computer reaches it."""
    data = head_of(Path(settings), _LARGEST_SETTINGS)
    key = data.find(_KEY)
    if key < 0:
        return None
    found = _LENGTH_OF_A_PATH.search(data, key, key + _REACH)
    if found is None:
        return None
    length, start = read_length(data, found.start())
    named = PureWindowsPath(data[start : start + length].decode("utf-8", "replace"))
    return Path(named) if os.name == "nt" else _outside_windows(named, Path(usual_path(settings)))


def _outside_windows(named: PureWindowsPath, settings: Path) -> Path | None:
    """Where a Windows path lies when MTGO runs under Wine, or we run under WSL."""
    drive = named.drive.lower()
    for folder in settings.parents:
        if folder.name == "drive_c":
            root = folder if drive == "c:" else folder.parent / "dosdevices" / drive
            return root.joinpath(*named.parts[1:])
        if folder.name == "c" and folder.parent.name == "mnt":
            return folder.parent.joinpath(drive[:1], *named.parts[1:])
    return None


def draft_logs_in(folder: Path) -> list[Path]:
    """By their names alone, and not below it, since it may be the whole of someone's Documents."""
    with contextlib.suppress(OSError, ValueError):
        return [folder / name for name in sorted(os.listdir(long_path(folder))) if FILE_NAME.search(name)]
    return []


def find_draft_logs() -> list[Path]:
    """Those in the folders that the MTGO accounts on this machine save them to."""
    settings = [entry.path for root in install_roots() for entry in walk(root) if entry.name == SETTINGS]
    folders = dict.fromkeys(filter(None, map(draft_folder_in, settings)))
    return [log for folder in folders for log in draft_logs_in(folder)]
