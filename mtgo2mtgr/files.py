"""Walking folders, writing atomically, and the user's own folders."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from .errors import Error, WriteError, explain
from .windows import long_path, usual_path

TEMPORARY = ".mtgo2mtgr-tmp"


def walk(
    folder: str | os.PathLike[str], failed: Callable[[str, OSError], None] | None = None
) -> Iterator[os.DirEntry[str]]:
    """The files in and below a folder, in order of name. Links to folders are not followed."""
    pending = [os.fspath(folder)]
    while pending:
        current = pending.pop()
        try:
            with os.scandir(long_path(current)) as scan:
                entries = sorted(scan, key=lambda entry: entry.name, reverse=True)
        except OSError as error:
            if failed:
                failed(current, error)
            continue
        pending += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        while entries:  # popped, so that a large folder's entries are freed as they are used
            entry = entries.pop()
            with contextlib.suppress(OSError):
                if entry.is_file():
                    yield entry


def relative_to(path: str, folder: str) -> str:
    """A path that `walk` gave, relative to its folder and with forward slashes."""
    inner = path[len(folder) :] if path.startswith(folder) else os.path.relpath(usual_path(path), usual_path(folder))
    return inner.lstrip("\\/").replace(os.sep, "/")


def write_temporary(folder: str | Path, data: bytes, durable: bool) -> str:
    """`durable` waits for the disk, which matters when the file is to replace another."""
    path = os.path.join(folder, os.urandom(8).hex() + TEMPORARY)
    try:
        with open(path, "xb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
    except BaseException:
        discard(path)
        raise
    return path


def replace(temporary: str, target: str | Path, patience: int = 0) -> None:
    """Windows refuses while a viewer or a virus scanner has the target open, often only briefly.

    `patience` is for how many more seconds to try.
    """
    for pause in (0.05, 0.2, 0.5, *[1] * patience, None):
        try:
            os.replace(temporary, target)
            return
        except OSError as error:
            if pause is None or not isinstance(error, PermissionError):
                discard(temporary)
                raise
            time.sleep(pause)


def replace_together(temporaries: dict[Path, str]) -> None:
    """Puts each temporary file in its target's place, or if one target is held open, none."""
    aside: dict[Path, str] = {}
    try:
        for target in temporaries:
            if target.is_file():
                os.rename(target, old := str(target.with_name(os.urandom(8).hex() + TEMPORARY)))
                aside[target] = old
        for target, temporary in temporaries.items():
            os.replace(temporary, target)
    except OSError as error:
        for moved, old in aside.items():
            os.replace(old, moved)
        raise WriteError(f"{target}: {explain(error)}; the earlier files were all kept") from error
    for old in aside.values():
        discard(old)


def discard(path: str | Path) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)


def write_atomically(target: Path, data: bytes, patience: int = 0, durable: bool = True) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        replace(write_temporary(target.parent, data, durable), target, patience)
    except OSError as error:
        raise WriteError(f"{target}: {explain(error)}") from error


def head_of(path: Path, size: int = 1024) -> bytes:
    """The first bytes of a file. Empty if there is no such file."""
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise Error(f"{path}: {explain(error)}") from error


def not_ours(target: Path, instead: str = "name") -> Error:
    return Error(f"{target}: mtgo2mtgr did not write this file, so it will not replace it; choose another {instead}")


def refuse_foreign(target: Path, ours: re.Pattern[bytes]) -> None:
    """Raises Error if a file is there that does not start as those that we write there do."""
    head = head_of(target)
    if head and not ours.match(head):
        raise not_ours(target)


def sweep(folder: Path, before: float) -> None:
    """Removes the temporary files of a run that was killed. A later one may belong to a run that is still going."""
    with contextlib.suppress(OSError):
        for path in list(folder.glob("*" + TEMPORARY)):
            if path.stat().st_mtime < before:
                discard(path)


def cache_folder() -> Path:
    """The user's folder for what can be fetched or built again."""
    import platformdirs

    return Path(os.environ.get("MTGO2MTGR_CACHE") or platformdirs.user_cache_dir("mtgo2mtgr", False))


def data_folder() -> Path:
    """The user's folder for what cannot be made again, such as the evidence and the key."""
    import platformdirs

    return Path(os.environ.get("MTGO2MTGR_DATA") or platformdirs.user_data_dir("mtgo2mtgr", False))
