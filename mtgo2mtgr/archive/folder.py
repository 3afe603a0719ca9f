"""The archive's folder: which match each file holds, and putting new files in place."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import Error, explain
from ..files import TEMPORARY, discard, replace, walk
from . import naming
from .index import Index
from .replays import read_tags
from .tasks import Prepared


class Folder:
    """Holds the archive's lock until it is closed."""

    def __init__(self, path: Path, template: str | None, dry_run: bool, waiting: Callable[[], None]) -> None:
        self.path = os.fspath(path)
        self.template = template
        self.dry_run = dry_run
        if not dry_run:
            try:
                path.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise Error(f"{path}: cannot make this folder: {explain(error)}") from error
        self.index = Index(path, dry_run, waiting)
        self._room = len(os.path.abspath(path))
        self._files: dict[str, str] = {}  # by token; only those that are not under their default name
        self._names: dict[str, bool] = {}  # in lowercase, as Windows sees them: whether the index vouches for it
        self._survey()

    def _survey(self) -> None:
        for entry in walk(self.path):
            if entry.name.endswith(TEMPORARY) and not self.dry_run:
                discard(entry.path)  # left by a run that was killed
            elif entry.name.lower().endswith(".mtgr"):
                relative = entry.path[len(self.path) :].lstrip("\\/").replace(os.sep, "/")
                with contextlib.suppress(OSError):
                    self._names[relative.casefold()] = False
                    token = self.index.token_at(relative, _stamp(entry.stat()))
                    self._names[relative.casefold()] = token is not None
                    token = token or _token_in(entry.path)
                    if token and relative != _default(token):
                        self._files.setdefault(token, relative)

    def file_of(self, token: str) -> str | None:
        default = _default(token)
        if default.casefold() in self._names and os.path.exists(os.path.join(self.path, default)):
            return default
        return self._files.get(token)

    def notes(self, relative: str, signature: str) -> dict[str, Any] | None:
        return self.index.notes(relative, signature) if self._names.get(relative.casefold()) else None

    def _destination(self, tags: dict[str, str], stored: str | None) -> str:
        """Without --name, a file stays where it is."""
        token = tags["Match"]
        if self.template is None:
            return stored or _default(token)
        for suffix in ("", f" {token[:8]}", *(f" {token}" + "+" * count for count in range(9))):
            relative = naming.relative_path(self.template, tags, self._room, suffix)
            if relative.casefold() not in self._names or relative.casefold() == (stored or "").casefold():
                return stored if stored and relative.casefold() == stored.casefold() else relative
        raise Error("--name gives no free name for the match")

    def put(self, prepared: Prepared, stored: str | None, signature: str) -> tuple[str, bool]:
        """Returns the file's path, and whether anything changed."""
        token = prepared.tags["Match"]
        relative = self._destination(prepared.tags, stored)
        target = os.path.join(self.path, relative)
        if not self.dry_run:
            try:
                if "/" in relative:
                    os.makedirs(os.path.dirname(target), exist_ok=True)
                if stored and stored != relative:  # moved first, so that a kill never leaves two
                    os.rename(os.path.join(self.path, stored), target)
                    self.index.forget(stored)
                    self._remove_empty_folders(stored)
                if prepared.temporary:
                    replace(prepared.temporary, target)
                self.index.put(relative, _stamp(os.stat(target)), token, signature, prepared.notes)
            except OSError as error:
                discard(prepared.temporary or "")
                raise Error(f"cannot write {relative}: {explain(error)}") from error
        if self.template:
            self._names.pop((stored or "").casefold(), None)
            self._names[relative.casefold()] = False
        return target, prepared.changed or stored != relative

    def _remove_empty_folders(self, relative: str) -> None:
        with contextlib.suppress(OSError):
            for parent in Path(relative).parents[:-1]:
                (self.path / parent).rmdir()

    def close(self) -> None:
        if not self.dry_run:
            with contextlib.suppress(OSError), os.scandir(self.path) as entries:
                for leftover in [entry.path for entry in entries if entry.name.endswith(TEMPORARY)]:
                    discard(leftover)
        self.index.close()


def _default(token: str) -> str:
    return naming.DEFAULT.format(token=token) + ".mtgr"


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"


def _token_in(path: str) -> str | None:
    with open(path, "rb") as stream:
        return read_tags(stream.read(8192).decode("utf-8", "replace")).get("Match", "").lower() or None
