"""The archive's folder: which match each file holds, and putting new files in place."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from pathlib import Path

from .. import limits
from ..errors import Error, WriteError, explain
from ..files import TEMPORARY, discard, head_of, relative_to, replace, walk, write_temporary
from ..mtgr.own_tags import SEAL
from ..mtgr.quick import read_tags
from ..mtgr.seal import is_sealed
from . import file_names
from .index import Index, Notes
from .tasks import Prepared


class Folder:
    """An archive, surveyed and mended. Holds its lock until it is closed."""

    def __init__(self, path: Path, dry_run: bool, waiting: Callable[[], None]) -> None:
        self.path = os.fspath(path)
        self.dry_run = dry_run
        self.mended = 0
        self.has_emptied_files = False
        """Some file is empty, and nothing tells which match it held."""
        self.unmended: dict[str, str] = {}
        """By path, why a file that needs it could not be mended."""
        if not dry_run:
            try:
                path.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise WriteError(f"{path}: cannot make this folder: {explain(error)}") from error
        self.index = Index(path, dry_run, waiting)
        self._room = len(os.path.abspath(path))
        self._files: dict[str, str] = {}  # by token; only those that are not under their default name
        self._names: dict[str, bool] = {}  # in lowercase, as Windows sees them: whether the index vouches for it
        self._renamed: set[str] = set()  # the names that do not tell their match
        self._ours: dict[str, str] = {}  # by path, the match of each file that we have sealed
        self._outgrown: set[str] = set()  # the names that tell a token which is about to change
        self._by_players: defaultdict[frozenset[str], list[str]] | None = None
        self._survey()

    def _survey(self) -> None:
        for entry in walk(self.path):
            if entry.name.endswith(TEMPORARY) and not self.dry_run:
                discard(entry.path)  # left by a run that was killed
            elif entry.name.lower().endswith(".mtgr"):
                relative = relative_to(entry.path, self.path)
                with contextlib.suppress(OSError):
                    self._names[relative.casefold()] = False
                    token = self.index.token_at(relative, _stamp(entry.stat()))
                    if token is None or relative != _default(token):  # the file has the last word
                        token = self._look_into(entry.path, relative, token)
                    else:
                        self._names[relative.casefold()] = True
                        self._ours[relative] = token
                    if token and relative.casefold() != _default(token).casefold():
                        self._files.setdefault(token, relative)
                        self._renamed.add(relative.casefold())
        self.index.keep_only(self._names)

    def _look_into(self, path: str, relative: str, indexed: str | None) -> str | None:
        """The match in a file. One that the index does not know is mended, if it needs that."""
        with open(path, "rb") as stream:
            head = stream.read(2048 if indexed else 8192)
        if not head.strip(b"\0"):
            return self._emptied(relative)
        tags = read_tags(head.decode("utf-8", "replace"))
        token = tags.get("Match", "").lower() or None
        if token and SEAL in tags:
            self._ours[relative] = token
        if indexed and token == indexed:
            self._names[relative.casefold()] = True
            return token
        self.index.forget(relative)
        if token and SEAL in tags and not self.dry_run:
            try:
                self._mend(path)
            except OSError as error:
                self.unmended[path] = f"cannot make it valid: {explain(error)}"
            else:
                self.index.put(relative, _stamp(os.stat(path)), token)
        return token

    def _emptied(self, relative: str) -> str | None:
        """The match that a file held before a power cut emptied it. If that is not known, its name is free."""
        token = self.index.last_token_at(relative)
        if token is None:
            self.has_emptied_files = True
            del self._names[relative.casefold()]
        return token

    def _mend(self, path: str) -> None:
        from ..mtgr.repair import mended

        with open(path, "rb") as stream:
            data = stream.read(limits.MTGR_BYTES)
        if (better := mended(data)) != data:
            replace(write_temporary(self.path, better, durable=True), path)
            self.mended += 1

    def path_of(self, relative: str) -> str:
        return os.path.join(self.path, relative)

    def file_of(self, token: str) -> str | None:
        default = _default(token)
        name = default.casefold()
        if self._ours.get(default) == token and name in self._names and name not in self._renamed:
            return default
        if name in self._names and name not in self._renamed and os.path.exists(os.path.join(self.path, default)):
            return default
        return self._files.get(token)

    def take_over(self, tokens: Iterable[str]) -> str | None:
        """The file of the first of these matches that has one, which is that match's no longer."""
        if self._names:
            for token in tokens:
                if relative := self.file_of(token):
                    self._release(relative, token)
                    return relative
        return None

    def _release(self, relative: str, token: str) -> None:
        self._files.pop(token, None)
        self._renamed.add(relative.casefold())
        if relative == _default(token):
            self._outgrown.add(relative)

    def others(self, tokens: Container[str]) -> dict[str, str]:
        """Our files that hold none of these matches, each with the match that it does hold."""
        return {relative: token for relative, token in self._ours.items() if token not in tokens}

    def files_of_players(self, players: frozenset[str], except_tokens: Container[str]) -> list[str]:
        """Our files of a match between these two. `except_tokens` must be the same in every call."""
        if self._by_players is None:
            self._by_players = defaultdict(list)
            for relative in self.others(except_tokens):
                with contextlib.suppress(Error):
                    tags = read_tags(head_of(Path(self.path, relative), 8192).decode("utf-8", "replace"))
                    self._by_players[frozenset((tags.get("Player1", ""), tags.get("Player2", "")))].append(relative)
        return self._by_players[players]

    def remove(self, relative: str, force: bool) -> bool:
        """A file that has been edited stays, without `force`."""
        path = Path(self.path, relative)
        try:
            if self.dry_run or not (force or is_sealed(path.read_bytes())):
                return False
            path.unlink()
        except OSError:
            return False
        self.index.forget(relative)
        self._names.pop(relative.casefold(), None)
        self._remove_empty_folders(relative)
        return True

    def notes(self, relative: str, signature: str) -> Notes | None:
        return self.index.notes(relative, signature) if self._names.get(relative.casefold()) else None

    def _destination(self, tags: dict[str, str], stored: str | None, template: str | None) -> str:
        """The path that a replay should have. With no template, a file stays where it is."""
        token = tags["Match"]
        if template is None and stored and stored not in self._outgrown:
            return stored
        if template is None and _default(token).casefold() not in self._names:
            return _default(token)
        for suffix in ("", f" {token[:8]}", *(f" {token}" + "+" * count for count in range(9))):
            relative = file_names.relative_path(template or file_names.DEFAULT, tags, self._room, suffix)
            if relative.casefold() not in self._names or relative.casefold() == (stored or "").casefold():
                return stored if stored and relative.casefold() == stored.casefold() else relative
        raise Error("--name gives no free name for the match")

    def put(self, prepared: Prepared, template: str | None, signature: str | None) -> tuple[str, bool]:
        """Returns the file's path, and whether anything changed. With no signature, the notes are not kept."""
        token = prepared.tags["Match"]
        stored = prepared.stored
        for twin in prepared.twins:
            self._release(twin, self._ours[twin])
        relative = self._destination(prepared.tags, stored, template)
        target = os.path.join(self.path, relative)
        if not self.dry_run:
            try:
                self._move_into_place(prepared, relative)
                notes = prepared.notes if signature else None
                self.index.put(relative, _stamp(os.stat(target)), token, signature or "", notes)
            except OSError as error:
                discard(prepared.temporary or "")
                raise WriteError(f"cannot write {relative}: {explain(error)}") from error
        for twin in prepared.twins:
            if twin != stored:
                self.remove(twin, force=False)
        if template:
            self._names.pop((stored or "").casefold(), None)
            self._names[relative.casefold()] = False
        return target, prepared.changed or stored != relative

    def _move_into_place(self, prepared: Prepared, relative: str) -> None:
        target = os.path.join(self.path, relative)
        stored = prepared.stored
        if "/" in relative:
            os.makedirs(os.path.dirname(target), exist_ok=True)
        if stored and stored != relative:  # moved first, so that a kill never leaves two
            os.rename(os.path.join(self.path, stored), target)
            self.index.forget(stored)
            self._remove_empty_folders(stored)
        if prepared.temporary:
            replace(prepared.temporary, target)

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
    return file_names.DEFAULT.format(token=token) + ".mtgr"


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"
