"""Finds MTGO's folders: on Windows, under Wine and its relatives, and from WSL."""

import contextlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..files import walk
from ..windows import long_path, usual_path

_APPS = "AppData/Local/Apps/2.0"
_PREFIXES = (
    ".wine",
    "Library/Application Support/CrossOver/Bottles/*",
    "Library/Containers/com.isaacmarovitz.Whisky/Bottles/*",
    "Library/Application Support/MTGO-OSX/Prefixes/*",
    "Applications/*/*.app/Contents/SharedSupport/prefix",  # Sikarugir and Kegworks
    ".cxoffice/*",
)
_CLIENT_LOG = re.compile(r"mtgo.*\.log(?:[._-][\d._-]+|\.old|\.bak)?")  # with those that a rotation has renamed
WSL_DRIVE = Path("/mnt/c")


@dataclass(frozen=True, kw_only=True)
class LogFolder:
    """A folder in which MTGO has left files, and how many of each kind."""

    path: Path
    game_logs: int = 0
    client_logs: int = 0
    histories: int = 0


def _glob(folder: Path, pattern: str) -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(folder.glob(pattern))
    return []


def _real(path: Path) -> str:
    """Windows cannot resolve every path that it can open."""
    with contextlib.suppress(OSError):
        return os.path.realpath(path)
    return os.path.abspath(path)


def install_roots() -> list[Path]:
    """The Apps/2.0 folders, under which every version and account of MTGO lies."""

    def candidates() -> Iterator[Path]:
        if local := os.environ.get("LOCALAPPDATA"):
            yield Path(local, "Apps", "2.0")
        prefixes = [path for pattern in _PREFIXES for path in _glob(Path.home(), pattern)]
        for prefix in [*map(Path, filter(None, [os.environ.get("WINEPREFIX")])), *prefixes]:
            yield from _glob(prefix, f"drive_c/users/*/{_APPS}")
            yield from _glob(prefix, "drive_c/users/*/Local Settings/Application Data/Apps/2.0")
        yield from _glob(WSL_DRIVE, f"Users/*/{_APPS}")

    return list({_real(root): root for root in candidates() if os.path.isdir(long_path(root))}.values())


def places_searched() -> list[str]:
    """Where `find_logs` looks for MTGO, for telling someone whose MTGO it has not found."""
    if local := os.environ.get("LOCALAPPDATA"):
        return [str(Path(local, "Apps", "2.0"))]
    prefixes = [*filter(None, [os.environ.get("WINEPREFIX")]), *(Path.home() / pattern for pattern in _PREFIXES)]
    return [*(f"{prefix}/drive_c/users/*/{_APPS}" for prefix in prefixes), f"{WSL_DRIVE}/Users/*/{_APPS}"]


def find_logs() -> list[LogFolder]:
    """Every folder of MTGO's on this machine that holds logs."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for root in install_roots():
        for entry in walk(root):
            name = entry.name.lower()
            if name.startswith("match_gamelog_") and name.endswith(".dat"):
                counts[os.path.dirname(entry.path)]["game_logs"] += 1
            elif name == "mtgo_game_history":
                counts[os.path.dirname(entry.path)]["histories"] += 1
            elif _CLIENT_LOG.fullmatch(name):
                counts[os.path.dirname(entry.path)]["client_logs"] += 1
    return [LogFolder(path=Path(usual_path(folder)), **count) for folder, count in sorted(counts.items())]


def default_folder() -> Path:
    """Where `convert --auto` and `watch` put replays when no folder is given."""
    import platformdirs

    return platformdirs.user_documents_path() / "MTGO Replays"
