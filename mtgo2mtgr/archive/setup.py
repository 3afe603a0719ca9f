"""What a run on an archive works with: the flags that it is given and those that are remembered, checked."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import Error
from ..settings.context import Context
from ..settings.options import Options, StrPath
from ..settings.pseudonyms import check_key_outside
from . import file_names, remembered_flags
from .remembered_flags import Flags

if TYPE_CHECKING:
    from ..inputs.event.sheets import Sheets

_NEVER_MISSED = ("date", "mymtgo")  # a run without them undoes nothing


class Setup:
    """Raises Error for settings that cannot be used. `without` names remembered flags to pass over."""

    def __init__(self, archive: Path, given: Flags, without: Iterable[str]) -> None:
        self.archive = archive
        self.given = given
        self.without = remembered_flags.flags_named(without)
        remembered = {} if self.without == set(remembered_flags.REMEMBERED) else remembered_flags.read_flags(archive)
        self.flags = {flag: value for flag, value in remembered.items() if flag not in self.without} | given
        self.options = remembered_flags.options_of(self.flags)
        self.template: str | None = self.flags.get("name")
        self.mymtgo = "mymtgo" in self.flags
        self.stamps = self.file_stamps()
        try:
            self._check()
        except Error as error:
            if self.flags == given:
                raise
            raise Error(f"{error} (this archive remembers flags in {archive / remembered_flags.FILE})") from error

    def _check(self) -> None:
        options = self.options
        if self.template is not None:
            file_names.check_template(self.template)
        if options.anonymize:
            check_key_outside(options.key, self.archive, "archive")
        if self.mymtgo and options.anonymize:
            raise Error("MyMTGO finds a match by its token, which --anonymize changes; give only one of the two")
        self.context = Context(options)
        self.context.check()
        self.sheets = _open_sheets(self.context) if options.pairings or options.players else None

    def file_stamps(self) -> list[tuple[int, int] | None]:
        """They change when one of the files does that a user may edit while a watcher runs."""
        paths = (self.archive / remembered_flags.FILE, self.options.players, self.options.pairings)
        return [_stamp(path) for path in paths if path]

    def spelled_flags(self) -> dict[str, str]:
        """Those that a later run would miss, each as it is typed."""
        flags = self.flags.items()
        return {flag: remembered_flags.spelled(flag, value) for flag, value in flags if flag not in _NEVER_MISSED}

    def dropped(self, last: dict[str, str]) -> list[str]:
        """Of the last run's flags, those that this one lacks without having been told to."""
        return [typed for flag, typed in last.items() if flag not in self.flags and flag not in self.without]


def _open_sheets(context: Context) -> "Sheets":
    from ..inputs.event.sheets import open_sheets  # which most runs need not load

    return open_sheets(context)


def _stamp(path: StrPath) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def remember_settings(
    folder: StrPath,
    options: Options | None = None,
    *,
    name: str | None = None,
    mymtgo: bool = False,
    without: Iterable[str] = (),
    dry_run: bool = False,
) -> Path:
    """Adds these settings to those that every run on the archive takes, and removes the flags that `without` names.

    Returns the file that holds them. Raises Error for settings that cannot be used, also with `dry_run`, which
    saves nothing.
    """
    archive = Path(folder)
    setup = Setup(archive, remembered_flags.flags_of(options or Options(), name, mymtgo), without)
    if not dry_run:
        if setup.options.anonymize and setup.options.player:
            raise Error("--remember would write the name of --player into an anonymized archive; leave one of them out")
        remembered_flags.write_flags(archive, setup.flags)
    return archive / remembered_flags.FILE
