"""What an account's folder tells: whose it is, and the decks that are saved in it."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from .. import limits
from ..text import clean
from ..windows import long_path

_ACCOUNT = re.compile(r"(?<![^\\/])[0-9A-Fa-f]{32}(?=[\\/])")


@dataclass(slots=True, frozen=True)
class Grouping:
    """A deck as it is saved now. Nothing ties it to a match."""

    name: str
    format_code: str
    cards: tuple[int, ...]
    """Catalog ids, of main deck and sideboard."""


def accounts_in(path: str) -> set[str]:
    """MTGO names a folder after a hash of the user's name."""
    return {name.lower() for name in _ACCOUNT.findall(path)}


def account_of(player: str) -> str:
    return hashlib.md5(player.lower().encode("utf-8", "replace"), usedforsecurity=False).hexdigest()


def read_groupings(folder: str) -> tuple[Grouping, ...]:
    return tuple(filter(None, map(_read, sorted(Path(long_path(folder or ".")).glob("grouping *.xml")))))


def _read(path: Path) -> Grouping | None:
    try:
        if os.path.getsize(path) > limits.MB:  # a whole collection
            return None
        root = ElementTree.parse(path).getroot()
        if root.get("GroupingType") != "Deck" or not root.get("Name"):
            return None
        items = [(int(item.attrib["CatId"]), min(int(item.attrib["Quantity"]), 250)) for item in root.iter("Item")]
    except (ElementTree.ParseError, OSError, LookupError, ValueError):
        return None
    cards = tuple(catalog for catalog, count in items[:1000] for _ in range(count))
    return Grouping(clean(root.attrib["Name"])[:200], root.get("FormatCode", ""), cards)
