"""Paths on the command line. Windows' shells expand nothing, so it is done here, and for paths alone."""

import glob
import os
import sys
from collections.abc import Callable
from typing import Any

import click


def _expanded(text: str) -> str:
    return text if sys.platform != "win32" or os.path.exists(text) else os.path.expandvars(os.path.expanduser(text))


class PathName(click.ParamType):  # type: ignore[type-arg]
    """The type of every flag that takes a path."""

    name = "path"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return _expanded(value)


PATH = PathName()


def _with_wildcards(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> tuple[str, ...]:
    def matching(path: str) -> list[str]:
        return sorted(glob.glob(path, recursive=True)) if sys.platform == "win32" and not os.path.exists(path) else []

    return tuple(found for path in paths for found in matching(path) or [path])


def arguments(required: bool = True, metavar: str = "PATH...") -> Callable[[Any], Any]:
    return click.argument("paths", nargs=-1, required=required, metavar=metavar, type=PATH, callback=_with_wildcards)
