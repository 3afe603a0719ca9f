"""Which program this is."""

import hashlib
import os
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
    files = [*PACKAGE.glob("**/*.py"), *PACKAGE.glob("*/**/*.gz"), *PACKAGE.glob("game/**/*.json")]
    files += PACKAGE.glob("site/page/*")
    files += [*PACKAGE.glob("mappings/*.yaml"), *PACKAGE.parent.glob("mappings/*.yaml")]
    digest = hashlib.sha256()
    for path in sorted(files, key=os.fspath):
        digest.update(path.read_bytes())
    return digest.digest()
