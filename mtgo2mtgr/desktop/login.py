"""Has the watcher start at login, with no window."""

import json
import os
import secrets
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import Error, explain
from ..files import data_folder, discard, write_atomically
from ..settings.options import StrPath
from ..version import program_digest
from . import entries
from .unpacked import fresh_environment
from .watcher_status import Post

_SUBSYSTEM_AT = 92  # in a Windows program, from the start of its PE header
_WINDOWED = b"\x02\0"


@dataclass(frozen=True, kw_only=True)
class LoginSetting:
    """What the user has chosen. `arguments` are those of `watch`, which writes to `folder`."""

    on: bool
    folder: str = ""
    arguments: tuple[str, ...] = ()
    outdated: bool = False
    """Another version of the program set it up."""
    turned_off: bool = False
    """The entry is there, and has been switched off in the system's own list, such as Task Manager's."""


def _record() -> Path:
    return data_folder() / "at-login.json"


def _windowless_copy() -> Path:
    return data_folder() / "mtgo2mtgr-watch.exe"


def login_setting() -> LoginSetting | None:
    """Whether and how the watcher starts at login. None if the user has never chosen."""
    exists = entries.exists()
    turned_off = exists and entries.is_turned_off()
    on = exists and not turned_off
    try:
        said = json.loads(_record().read_bytes())
        return LoginSetting(
            on=on,
            folder=str(said["folder"]),
            arguments=tuple(map(str, said["arguments"])),
            outdated=said["program"] != program_digest().hex(),
            turned_off=turned_off,
        )
    except (OSError, ValueError, LookupError, TypeError):
        return LoginSetting(on=on, turned_off=turned_off) if exists else None


def is_withdrawn(ticket: str) -> bool:
    """Whether the user has chosen again since the watcher with this ticket was set up.

    A ticket is the random word that one choice puts in its watcher's command. A watcher that is still starting
    cannot be asked to stop, so it finds out by its ticket.
    """
    try:
        return bool(json.loads(_record().read_bytes()).get("ticket") != ticket)
    except (OSError, ValueError, AttributeError):
        return False


def _stop_watcher_of(setting: LoginSetting | None) -> None:
    if setting and setting.folder:
        Post.of(Path(setting.folder)).stop()


def _program() -> list[str]:
    """One that opens no console."""
    if not getattr(sys, "frozen", False):
        windowless = Path(sys.executable).with_name("pythonw.exe")
        return [str(windowless) if windowless.exists() else sys.executable, "-m", "mtgo2mtgr"]
    # A copy outlasts a tidying of Downloads. As with pythonw.exe, one field of its header says that it has no console.
    data = bytearray(Path(sys.executable).read_bytes())
    at = int.from_bytes(data[0x3C:0x40], "little") + _SUBSYSTEM_AT
    data[at : at + 2] = _WINDOWED
    write_atomically(_windowless_copy(), bytes(data), patience=10)  # the last one may still be tidying up
    return [str(_windowless_copy())]


def _start(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    environment = fresh_environment()
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    subprocess.Popen(
        command,
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        cwd=Path.home(),
        env=environment,
        creationflags=flags,
        start_new_session=True,
    )


def set_at_login(folder: StrPath | None, arguments: Sequence[str] = ()) -> None:
    """Has `mtgo2mtgr watch -o FOLDER ARGUMENTS` run from now on and at each login, in place of any set up before.

    With no folder, stops it and has it start no more. Paths among the arguments must be absolute.
    """
    before = login_setting()
    folder = folder and os.path.abspath(folder)
    ticket = secrets.token_hex(3)
    try:
        _stop_watcher_of(before)
        if folder:
            command = [*_program(), "watch", f"--ticket={ticket}", "-o", os.fspath(folder), *arguments]
            entries.add(command)
        else:
            entries.remove()
            discard(_windowless_copy())
        record = {
            "folder": folder or "",
            "arguments": list(arguments),
            "program": program_digest().hex(),
            "ticket": ticket,
        }
        write_atomically(_record(), json.dumps(record).encode())
        _stop_watcher_of(before)  # it may have finished starting meanwhile
        if folder:
            _start(command)
    except OSError as error:
        raise Error(f"cannot change what starts at login: {explain(error)}") from error
