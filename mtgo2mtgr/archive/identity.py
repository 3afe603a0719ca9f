"""Which archive a folder is, and where its evidence lies.

An archive has a random id in a hidden file, so it stays the same archive when it is moved. Its evidence lies in the
user's data folder under that id, and never in the archive, which may be published.
"""

import contextlib
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import WriteError, explain
from ..files import data_folder, write_atomically
from ..inputs.discovery import default_folder

ID_FILE = ".mtgo2mtgr-id"
_ID = re.compile(rb"[0-9a-f]{32}")
_RECORD_FILE = "archive.json"


@dataclass
class Home:
    """The folder that holds one archive's evidence, with what is on record of that archive."""

    folder: Path
    archive: str = ""
    """Where the archive was last seen."""
    claimed: bool = False
    """Its id has been written into the archive."""
    flags: dict[str, str] = field(default_factory=dict)
    """Those of the last run, each with its value."""

    @classmethod
    def at(cls, folder: Path) -> "Home":
        try:
            record = json.loads((folder / _RECORD_FILE).read_bytes())
            return cls(folder, str(record["archive"]), bool(record["claimed"]), dict(record["flags"]))
        except (OSError, ValueError, LookupError, TypeError):
            return cls(folder)

    def save(self) -> None:
        """Raises WriteError."""
        if self != Home.at(self.folder):
            record = {"archive": self.archive, "claimed": self.claimed, "flags": self.flags}
            write_atomically(self.folder / _RECORD_FILE, json.dumps(record, indent=1).encode())

    @property
    def has_its_archive(self) -> bool:
        """Whether the archive is still where it was last seen."""
        return bool(self.archive) and id_of(Path(self.archive)) == self.folder.name


def evidence_folder() -> Path:
    return data_folder() / "evidence"


def all_homes() -> list[Home]:
    """The one that was changed last comes first."""
    folders = [record.parent for record in evidence_folder().glob(f"*/{_RECORD_FILE}")]
    return [Home.at(folder) for folder in sorted(folders, key=os.path.getmtime, reverse=True)]


def id_of(archive: Path) -> str | None:
    try:
        found = _ID.search((archive / ID_FILE).read_bytes())
    except OSError:
        return None
    return found[0].decode() if found else None


def is_default(archive: Path) -> bool:
    return _is_same_place(archive, default_folder())


def _is_same_place(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.abspath(one)) == os.path.normcase(os.path.abspath(other))


def find_home(archive: Path) -> Home | None:
    """Changes nothing. An archive that has lost its id is known by its place."""
    if known_id := id_of(archive):
        return Home.at(evidence_folder() / known_id)
    home = next((home for home in all_homes() if _is_same_place(Path(home.archive), archive)), None)
    if home is None or not home.claimed or is_default(archive):
        return home
    is_out_of_reach = not archive.exists() and not archive.parent.is_dir()
    if is_out_of_reach or any(archive.rglob("*.mtgr")):
        return home
    return None  # the archive was deleted, and this is a new one in its place


def claim_home(archive: Path) -> Home:
    """Gives the archive an id if it has none, and notes where it is now. Raises WriteError."""
    home = find_home(archive) or _new_home()
    if home.has_its_archive and not _is_same_place(Path(home.archive), archive):
        home = _copy_of(home)  # the archive has been copied, and each goes its own way
    home.archive = os.path.abspath(archive)
    home.save()
    if archive.is_dir() and id_of(archive) != home.folder.name:
        with contextlib.suppress(WriteError):  # until it can be written, the place stands for it
            write_atomically(archive / ID_FILE, f"{home.folder.name}\n".encode())
    home.claimed |= home.has_its_archive
    home.save()
    return home


def _new_home() -> Home:
    return Home(evidence_folder() / os.urandom(16).hex())


def _copy_of(home: Home) -> Home:
    import shutil

    copy = _new_home()
    copy.flags = home.flags
    try:
        shutil.copytree(home.folder, copy.folder, ignore=shutil.ignore_patterns(_RECORD_FILE))
    except OSError as error:
        raise WriteError(f"{copy.folder}: {explain(error)}") from error
    return copy
