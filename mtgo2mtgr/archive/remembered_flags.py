"""The flags that an archive remembers, in a file that a person can read and edit."""

import datetime as dt
import os
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import Error
from ..files import discard, write_atomically
from ..settings.options import Options

if TYPE_CHECKING:
    from ..mapping.nodes import Node

FILE = "mtgo2mtgr-settings.yaml"
EVERY_FLAG = "all"

Flags = dict[str, Any]
"""The flags that are given, by their names without the dashes."""

_SWITCHES = ("no-estimates", "narration-only", "chat", "anonymize", "public", "only-paired", "mymtgo")
_PATHS = ("mappings", "cards", "pairings", "players", "key")
_DAYS = ("since", "until")
_TEXTS = ("name", "player", "timezone", "event", "round", "format")
REMEMBERED = (*_TEXTS, *_PATHS, "column", "swiss-rounds", *_DAYS, *_SWITCHES)
"""--date is not among them, since it is the day of one log."""

_HEADING = """\
# The flags that every run of mtgo2mtgr on this archive takes, unless it is told otherwise.
# Edit or delete any line. A path may start with ~ for your home folder, or lead from this folder.
"""


def flags_of(options: Options, name: str | None, mymtgo: bool) -> Flags:
    values = {field.name.replace("_", "-"): getattr(options, field.name) for field in fields(options)}
    values["no-estimates"] = not values.pop("estimates")
    values |= {"name": name, "mymtgo": mymtgo}
    return {flag: value for flag, value in values.items() if _is_given(value)}


def _is_given(value: Any) -> bool:
    """The number 0 is."""
    return value is not None and value is not False and value not in ((), [])


def options_of(flags: Flags) -> Options:
    values = {flag.replace("-", "_"): value for flag, value in flags.items() if flag not in ("name", "mymtgo")}
    return Options(estimates=not values.pop("no_estimates", False), **values)


def flags_named(names: Iterable[str]) -> set[str]:
    """Raises Error for a name that no remembered flag has."""
    named = {name.lstrip("-") for name in names}
    if unknown := sorted(named - {*REMEMBERED, EVERY_FLAG}):
        raise Error(f"--without takes '{EVERY_FLAG}' or one of these, not '{unknown[0]}': {', '.join(REMEMBERED)}")
    return set(REMEMBERED) if EVERY_FLAG in named else named


def spelled(flag: str, value: Any) -> str:
    """A flag with its value, as it is typed."""
    if flag == "column":
        return " ".join(f"--column {each}" for each in value)
    return f"--{flag}" if value is True else f"--{flag} {value}"


def read_flags(archive: Path) -> Flags:
    """Raises Error, naming the line, for anything wrong in the file."""
    if not (archive / FILE).is_file():
        return {}
    from ..mapping.nodes import read_yaml

    nodes = read_yaml(archive / FILE).fields(REMEMBERED)
    values = {flag: _value(flag, node, archive) for flag, node in nodes.items() if node.value != ""}
    return {flag: value for flag, value in values.items() if _is_given(value)}


def _value(flag: str, node: "Node", archive: Path) -> Any:
    if flag in _SWITCHES:
        return node.flag()
    if flag in _PATHS:
        return os.path.abspath(archive / os.path.expanduser(node.text()))
    if flag == "column":
        return tuple(item.text() for item in node.items())
    if flag == "swiss-rounds":
        return node.number()
    if flag in _DAYS:
        try:
            return dt.date.fromisoformat(node.text())
        except ValueError:
            raise node.error("expected a day, such as 2026-03-14") from None
    return node.text()


def write_flags(archive: Path, flags: Flags) -> None:
    import yaml

    values = {flag: flags[flag] for flag in REMEMBERED if flag in flags}
    if not values:
        discard(archive / FILE)
        return
    values |= {flag: _portable(Path(values[flag]), archive) for flag in _PATHS if flag in values}
    text = yaml.safe_dump(values, allow_unicode=True, sort_keys=False, width=10_000)
    write_atomically(archive / FILE, (_HEADING + text).encode("utf-8", "replace"))


def _portable(path: Path, archive: Path) -> str:
    """A path within the archive moves with it. The archive may be published, so the user's name is left out."""
    whole = Path(os.path.abspath(path))
    if whole.is_relative_to(os.path.abspath(archive)):
        return whole.relative_to(os.path.abspath(archive)).as_posix()
    if whole.is_relative_to(Path.home()):
        return "~/" + whole.relative_to(Path.home()).as_posix()
    return whole.as_posix()
