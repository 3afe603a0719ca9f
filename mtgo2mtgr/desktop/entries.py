"""The entry by which each system starts a program at login, for this user alone."""

import contextlib
import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path

from ..errors import Error
from ..files import discard, head_of, write_atomically

RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
APPROVED_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
"""Where Task Manager notes which of those entries it has turned off."""
_NAME = "mtgo2mtgr"
_LONGEST_RUN_VALUE = 260  # Windows passes over a longer one without a word
_TURNED_OFF = re.compile(rb"^(?:Hidden=true|X-GNOME-Autostart-enabled=false)\s*$", re.MULTILINE)


def _file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/LaunchAgents" / f"{_NAME}.watch.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "autostart", f"{_NAME}.desktop")


def launch_agent(command: list[str]) -> bytes:
    return plistlib.dumps({"Label": f"{_NAME}.watch", "ProgramArguments": command, "RunAtLoad": True})


def desktop_entry(command: list[str]) -> bytes:
    def quoted(word: str) -> str:
        if not re.fullmatch(r"[\w./=-]+", word):
            word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
        return word.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")

    lines = ["[Desktop Entry]", "Type=Application", f"Name={_NAME}", f"Exec={' '.join(map(quoted, command))}"]
    return os.fsencode("\n".join([*lines, "Terminal=false", ""]))


def add(command: list[str]) -> None:
    if sys.platform == "win32":
        import winreg

        line = subprocess.list2cmdline(command)
        if len(line) > _LONGEST_RUN_VALUE:
            raise Error(f"Windows starts no command of more than {_LONGEST_RUN_VALUE} characters; use shorter paths")
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
        _delete_value(APPROVED_KEY)
    else:
        write_atomically(_file(), (launch_agent if sys.platform == "darwin" else desktop_entry)(command))


def remove() -> None:
    if sys.platform == "win32":
        _delete_value(RUN_KEY)
        _delete_value(APPROVED_KEY)
    else:
        discard(_file())


def exists() -> bool:
    if sys.platform == "win32":
        return bool(_value(RUN_KEY))
    return _file().exists()


def is_turned_off() -> bool:
    """Whether the system's own list of programs that start at login has the entry switched off."""
    if sys.platform == "win32":
        state = _value(APPROVED_KEY)
        return isinstance(state, bytes) and bool(state) and state[0] % 2 == 1
    return bool(_TURNED_OFF.search(head_of(_file(), 8192)))


def _value(path: str) -> object:
    """Ours under a key of the registry, or None."""
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
            return winreg.QueryValueEx(key, _NAME)[0]
    return None


def _delete_value(path: str) -> None:
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, path) as key:
            winreg.DeleteValue(key, _NAME)
