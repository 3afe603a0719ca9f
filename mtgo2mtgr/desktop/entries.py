"""The entry by which each system starts a program at login, for this user alone."""

import contextlib
import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path

from ..errors import Error
from ..files import discard, write_atomically

RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "mtgo2mtgr"
_LONGEST_RUN_VALUE = 260  # Windows passes over a longer one without a word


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
    else:
        write_atomically(_file(), (launch_agent if sys.platform == "darwin" else desktop_entry)(command))


def remove() -> None:
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
            winreg.DeleteValue(key, _NAME)
    else:
        discard(_file())


def exists() -> bool:
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
            return bool(winreg.QueryValueEx(key, _NAME)[0])
        return False
    return _file().exists()
