"""Reads a decklist: MTGO's .dek, or text as deck sites export it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from xml.etree import ElementTree

from ...text import clean, decode, ungarbled

_ENTRY = re.compile(
    r"(sb: *)?(\d{1,3}) ?x?\s+(?:\[\w*\] )?(.{2,150}?)(?: \(\w{2,6}\)(?: \S+)?)?(?: \*\w+\*)?", re.IGNORECASE
)
_SIDE = re.compile(r"\W*(?:sideboard|side|companion)\b.*", re.IGNORECASE)
_MAIN = re.compile(r"\W*(?:main ?(?:deck|board)?|deck|commander)\b.*", re.IGNORECASE)
_FEWEST_CARDS = 20
_SMALLEST_DECK = 40


@dataclass(slots=True)
class Decklist:
    """Counts by name, as they are spelled in the file."""

    main: Counter[str] = field(default_factory=Counter)
    side: Counter[str] = field(default_factory=Counter)


def read_decklist(data: bytes) -> Decklist | None:
    text = decode(data).strip()
    deck = _from_xml(text) if text.startswith("<") else _from_lines(text)
    return deck if deck and deck.main.total() >= _FEWEST_CARDS else None


def _from_xml(text: str) -> Decklist | None:
    deck = Decklist()
    try:
        for entry in ElementTree.fromstring(text).iter("Cards"):
            board = deck.side if entry.get("Sideboard", "").lower() == "true" else deck.main
            board[clean(entry.attrib["Name"])] += min(int(entry.attrib["Quantity"]), 999)
    except (ElementTree.ParseError, LookupError, ValueError):
        return None
    return deck


def _from_lines(text: str) -> Decklist | None:
    deck, lines = Decklist(), [clean(ungarbled(line)).strip() for line in text.split("\n")]
    board, others = deck.main, 0
    has_heading = any(_SIDE.fullmatch(line) and "companion" not in line.lower() for line in lines)
    for line in lines:
        if entry := _ENTRY.fullmatch(line):
            (deck.side if entry[1] else board)[entry[3]] += int(entry[2])
        elif _SIDE.fullmatch(line) or (not line and not has_heading and deck.main.total() >= _SMALLEST_DECK):
            board = deck.side
        elif _MAIN.fullmatch(line):
            board = deck.main
        elif line and not line.startswith(("//", "#")):
            others += 1
    return deck if others <= len(deck.main) + len(deck.side) else None
