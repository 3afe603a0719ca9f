"""What an archive holds beside its replays: the results from MTGO's history, and the drafts.

Users keep these files, so their fields may only be added to.
"""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from ..errors import Error, explain
from ..mtgr.io import File
from ..settings.pseudonyms import Pseudonyms, is_pseudonym
from ..text import clean, decode

RESULTS = "mtgo2mtgr-results.json"
DRAFTS = "Drafts"
OUR_RESULTS = re.compile(rb'(?:\xef\xbb\xbf)?\{\s*"mtgo2mtgr results": 1')
OUR_DRAFT = re.compile(rb'(?:\xef\xbb\xbf)?\{\s*"mtgo2mtgr draft": 1')

T = TypeVar("T")


@dataclass(slots=True, frozen=True, kw_only=True)
class Result:
    """One record of MTGO's history. A text that is not known is empty."""

    id: str
    """MTGO's number for the match, or what stands for it in an anonymized archive."""
    player: str
    opponents: tuple[str, ...]
    date: str = ""
    time: str = ""
    """This and the date are in UTC."""
    outcome: str = ""
    """`won` or `lost`."""
    games_won: int = 0
    games_lost: int = 0
    event: str = ""
    round: str = ""
    format: str = ""
    set: str = ""
    format_code: str = ""
    imported: bool = False
    """The history came from elsewhere than this computer's MTGO."""

    def hidden(self, pseudonyms: Pseudonyms) -> "Result":
        if is_pseudonym(self.player):
            return self
        opponents = tuple(map(pseudonyms.name, self.opponents))
        return replace(self, id=pseudonyms.token(self.id), player=pseudonyms.name(self.player), opponents=opponents)


@dataclass(slots=True, frozen=True, kw_only=True)
class StoredPick:
    """One look at a pack. A card with no name is `mtgo:` and its catalog id."""

    pack: int
    number: int
    cards: tuple[str, ...]
    picked: tuple[int, ...]
    """Places in `cards`."""


@dataclass(slots=True, frozen=True, kw_only=True)
class StoredDraft:
    """One player's draft. Its replays name it in their `LOG_Draft`."""

    id: str
    player: str
    pod: tuple[str, ...] = ()
    date: str = ""
    time: str = ""
    """This and the date are in UTC."""
    set: str = ""
    picks: tuple[StoredPick, ...] = ()

    @property
    def seats(self) -> int:
        """A pack comes round after this many picks. mtgo.log does not name the pod."""
        return len(self.pod) or 8

    def hidden(self, pseudonyms: Pseudonyms) -> "StoredDraft":
        if is_pseudonym(self.player):
            return self
        pod = tuple(map(pseudonyms.name, self.pod))
        return replace(self, id=pseudonyms.token(self.id), player=pseudonyms.name(self.player), pod=pod)


def spell_results(results: Iterable[Result]) -> bytes:
    """A line for each, so that a person can read the file."""
    ordered = sorted(results, key=lambda result: (result.date, result.time, result.id))
    lines = [json.dumps(asdict(result)) for result in ordered]
    return ('{"mtgo2mtgr results": 1, "results": [\n' + ",\n".join(lines) + "\n]}\n").encode()


def spell_draft(draft: StoredDraft) -> bytes:
    return json.dumps({"mtgo2mtgr draft": 1} | asdict(draft), indent=1).encode() + b"\n"


def draft_path(archive: Path, draft_id: str) -> Path:
    return archive / DRAFTS / f"Draft_{draft_id}.json"


def read_results(path: Path) -> list[Result]:
    """Raises Error."""
    try:
        return [_made(Result, _RESULT_TYPES, row) for row in _json(path)["results"]]
    except _DAMAGE as error:
        raise Error(f"{path}: the file is damaged; remove it, and convert the history again") from error


def read_draft(path: Path) -> StoredDraft:
    """Raises Error."""
    try:
        row = _json(path)
        picks = tuple(_made(StoredPick, _PICK_TYPES, pick) for pick in row.pop("picks"))
        if any(not 0 <= place < len(pick.cards) for pick in picks for place in pick.picked):
            raise ValueError("a pick is not in its pack")
        return replace(_made(StoredDraft, _DRAFT_TYPES, row), picks=picks)
    except _DAMAGE as error:
        raise Error(f"{path}: the file is damaged; remove it, and convert the draft again") from error


def results_files(paths: Iterable[File]) -> list[Path]:
    """Those of the archives among these paths, or just below them."""
    return [archive / RESULTS for archive in _archives(paths) if (archive / RESULTS).is_file()]


def draft_files(paths: Iterable[File]) -> list[Path]:
    return [file for archive in _archives(paths) for file in sorted((archive / DRAFTS).glob("Draft_*.json"))]


def _archives(paths: Iterable[File]) -> list[Path]:
    archives = []
    for path in paths:
        if isinstance(path, str | os.PathLike) and os.path.isdir(path):
            _, below, _ = next(os.walk(path), ("", [], []))
            archives += [Path(path), *(Path(path, name) for name in sorted(below))]
    return archives


def _json(path: Path) -> Any:
    try:
        return json.loads(decode(path.read_bytes()))
    except OSError as error:
        raise Error(f"{path}: {explain(error)}") from error


def _made(kind: type[T], types: dict[str, Any], row: dict[str, Any]) -> T:
    """Fields that a later version has added are passed over."""
    return kind(**{name: _checked(row[name], wanted) for name, wanted in types.items() if name in row})


def _checked(value: Any, wanted: Any) -> Any:
    if wanted not in (str, int, bool):
        return tuple(_checked(item, wanted.__args__[0]) for item in _checked_list(value))
    if type(value) is not wanted or (wanted is int and not 0 <= value < _LARGEST_NUMBER):
        raise TypeError(f"expected {wanted}")
    return clean(value) if wanted is str else value


def _checked_list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError("expected a list")
    return value


_LARGEST_NUMBER = 1000
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_RESULT_TYPES, _PICK_TYPES, _DRAFT_TYPES = (
    {each.name: each.type for each in fields(kind)} for kind in (Result, StoredPick, StoredDraft)
)
