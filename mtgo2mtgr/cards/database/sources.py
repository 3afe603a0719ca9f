"""Finds the user's card data, and indexes it once into the cache folder."""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from ...errors import Error, explain
from ...files import cache_folder, discard, write_atomically
from ...windows import long_path
from .table import Table, encode_table

_MARKER = "CARDNAME_STRING.xml"
_EDITION = 3  # goes up when an index is to hold more


def downloaded_file() -> Path:
    """Where `cards update` keeps Scryfall's file. It is kept as it came, so any version can index it."""
    return cache_folder() / "default-cards.jsonl.gz"


def find_install(log_folders: Iterable[Path]) -> Path | None:
    """The newest CardDataSource folder of the MTGO installs that these folders lie in."""
    patterns: set[tuple[Path, str]] = set()
    for logs in log_folders:
        for depth, folder in enumerate((logs / "log").absolute().parents):
            if (folder.parent.name.lower(), folder.name) == ("apps", "2.0"):
                patterns.update((folder, "*/" * levels) for levels in range(6))
            elif depth < 4:
                patterns.update([(folder, ""), (folder, "Data/")])
    found: dict[Path, float] = {}
    for folder, pattern in sorted(patterns):
        with contextlib.suppress(OSError):
            for source in folder.glob(f"{pattern}CardDataSource"):
                with contextlib.suppress(OSError):
                    found[Path(long_path(source))] = os.path.getmtime(long_path(source / _MARKER))
    return max(found, key=found.__getitem__, default=None)


def _is_install(source: Path) -> bool:
    """It counts as one even when an upgrade has just removed it, and then has no cards."""
    return source.name == "CardDataSource" or source.is_dir()


def stamp(source: Path) -> str:
    """Changes whenever a bulk file or a CardDataSource folder does."""
    try:
        status = (source / _MARKER if _is_install(source) else source).stat()
    except OSError as error:
        if _is_install(source):
            return "gone"
        raise Error(f"{source}: {explain(error)}") from error
    return f"{status.st_size}-{status.st_mtime_ns}"


def indexed(source: Path) -> Table:
    name = hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:16]
    path = cache_folder() / f"index-{name}-{stamp(source)}-{_EDITION}.gz"
    if table := Table.open(path):
        return table
    import gzip

    from .install import install_rows
    from .scryfall import read_bulk_file, table_rows

    data = encode_table(install_rows(source) if _is_install(source) else table_rows(read_bulk_file(source)))
    with contextlib.suppress(Error, OSError):  # without a cache it is only slower
        for outdated in path.parent.glob(f"index-{name}-*.gz"):
            discard(outdated)
        write_atomically(path, data)
    return Table(gzip.decompress(data))
