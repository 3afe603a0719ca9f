"""Which program this is."""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

VERSION = "0.3.0"
RECORDER = f"mtgo2mtgr {VERSION}"

PACKAGE = Path(__file__).resolve().parent
DIGEST_FILE = "program.sha256"
"""Stands in for the sources in mtgo2mtgr.exe, which holds none."""


@cache
def program_digest() -> bytes:
    """Of the code and its data, which may change while the version number does not."""
    if (PACKAGE / DIGEST_FILE).exists():
        return (PACKAGE / DIGEST_FILE).read_bytes()
    digest = hashlib.sha256()
    for path in sorted([*_files_in(PACKAGE), *map(str, PACKAGE.parent.glob("mappings/*.yaml"))]):
        with open(path, "rb", buffering=0) as stream:
            digest.update(stream.read())
    return digest.digest()


def _files_in(package: Path) -> Iterator[str]:
    for folder, inner_folders, names in os.walk(package):
        inner_folders[:] = [name for name in inner_folders if name != "__pycache__"]
        yield from (os.path.join(folder, name) for name in names if not name.startswith("."))
