"""What Windows needs: long paths, reading that does not stand in a file's owner's way, and the usual DLLs."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

_LONG = 180  # characters of a folder's path, which leaves room for the longest of MTGO's file names
_PREFIX = "\\\\?\\"
_NETWORK = _PREFIX + "UNC\\"


def long_path(path: str | os.PathLike[str]) -> str:
    """A spelling that works however long the path is."""
    text = os.fspath(path)
    whole = os.path.abspath(text) if os.name == "nt" else ""
    if len(whole) < _LONG or text.startswith(_PREFIX):
        return text
    return _NETWORK + whole[2:] if whole.startswith("\\\\") else _PREFIX + whole


def usual_path(path: str) -> str:
    """Undoes `long_path`, for people to read."""
    return "\\\\" + path.removeprefix(_NETWORK) if path.startswith(_NETWORK) else path.removeprefix(_PREFIX)


@contextlib.contextmanager
def usual_dlls() -> Iterator[None]:
    """A program that mtgo2mtgr.exe starts would load its DLLs from our unpacked files, which soon go."""
    unpacked = getattr(sys, "_MEIPASS", None)
    if unpacked:
        _set_dll_folder(None)
    try:
        yield
    finally:
        if unpacked:
            _set_dll_folder(unpacked)


def _set_dll_folder(folder: str | None) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.WinDLL("kernel32").SetDllDirectoryW(folder)


def open_shared(path: str) -> BinaryIO:
    """Open a file for reading. Unlike `open`, it lets MTGO rename or delete the file meanwhile."""
    if sys.platform != "win32":
        return open(path, "rb")
    import ctypes
    import msvcrt
    from ctypes import wintypes

    create = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    create.restype = wintypes.HANDLE
    generic_read = wintypes.DWORD(0x80000000)
    share_all = 7
    open_existing = 3
    handle = create(long_path(path), generic_read, share_all, None, open_existing, 0, None)
    if handle == wintypes.HANDLE(-1).value:
        raise ctypes.WinError(ctypes.get_last_error())
    return open(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")
