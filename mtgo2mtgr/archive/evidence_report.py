"""How much evidence is kept, and for which archive."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from ..errors import WriteError
from ..files import walk
from ..inputs.saved_lines import saved_files, saved_lines_folder, token_in_name
from .identity import Home, all_homes
from .store import Shelf, Store


@dataclass(frozen=True, kw_only=True)
class KeptEvidence:
    """The logs that are kept for one archive. Deleting `folder` removes them."""

    folder: Path
    archive: Path | None
    """Where the archive was last seen. None stands for the lines that releases up to 0.2.0 saved for all archives."""
    gone: bool
    """The archive is no longer there."""
    matches: int
    size: int
    """In bytes."""


def kept_evidence() -> list[KeptEvidence]:
    """For each archive, the one that was changed last first."""
    found = [
        KeptEvidence(
            folder=home.folder,
            archive=Path(home.archive),
            gone=not home.has_its_archive,
            matches=_matches_in(home),
            size=_size_of(home.folder),
        )
        for home in all_homes()
    ]
    if tokens := set(map(token_in_name, saved_files())):
        folder = saved_lines_folder()
        found.append(KeptEvidence(folder=folder, archive=None, gone=False, matches=len(tokens), size=_size_of(folder)))
    return found


def _matches_in(home: Home) -> int:
    try:
        with contextlib.closing(Store(home.folder, read_only=True)) as store:
            return store.count(Shelf.MATCHES)
    except WriteError:
        return 0


def _size_of(folder: Path) -> int:
    return sum(entry.stat().st_size for entry in walk(folder))
