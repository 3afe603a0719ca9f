"""Finds the user's card data, and indexes it once into the cache folder."""

import contextlib
import hashlib
import os
from functools import lru_cache
from pathlib import Path

from ...errors import Error, explain
from ...files import cache_folder, discard, write_atomically
from .table import Table, encode_table

_MARKER = "CARDNAME_STRING.xml"


def downloaded_file() -> Path:
    """Where `cards update` keeps Scryfall's file. It is kept as it came, so any version can index it."""
    return cache_folder() / "default-cards.jsonl.gz"


def find_install(logs: Path) -> Path | None:
    """The newest CardDataSource folder of the MTGO install that a folder of logs lies in."""
    found: list[Path] = []
    for depth, folder in enumerate((logs / "log").absolute().parents):
        with contextlib.suppress(OSError):
            if (folder.parent.name.lower(), folder.name) == ("apps", "2.0"):
                found += _markers_below(folder)
            elif depth < 4:
                near = (folder / "CardDataSource" / _MARKER, folder / "Data" / "CardDataSource" / _MARKER)
                found += [path for path in near if path.is_file()]
    return max(found, key=os.path.getmtime).parent if found else None


@lru_cache(maxsize=8)
def _markers_below(apps: Path) -> list[Path]:
    return [path for depth in range(6) for path in apps.glob("*/" * depth + f"CardDataSource/{_MARKER}")]


def stamp(source: Path) -> str:
    """Changes whenever a bulk file or a CardDataSource folder does."""
    try:
        status = (source / _MARKER if source.is_dir() else source).stat()
    except OSError as error:
        raise Error(f"{source}: {explain(error)}") from error
    return f"{status.st_size}-{status.st_mtime_ns}"


def indexed(source: Path) -> Table:
    name = hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:16]
    path = cache_folder() / f"index-{name}-{stamp(source)}.gz"
    if table := Table.open(path):
        return table
    import gzip

    from .install import install_rows
    from .scryfall import read_bulk_file, table_rows

    data = encode_table(install_rows(source) if source.is_dir() else table_rows(read_bulk_file(source)))
    with contextlib.suppress(Error, OSError):  # without a cache it is only slower
        for outdated in path.parent.glob(f"index-{name}-*.gz"):
            discard(outdated)
        write_atomically(path, data)
    return Table(gzip.decompress(data))
