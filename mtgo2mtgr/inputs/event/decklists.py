"""Reads a decklist: MTGO's .dek, or text as deck sites export it and as people type it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from itertools import accumulate
from xml.etree import ElementTree

from ...text import as_typed, decode

_PRINTING = r"(?: ?(?:\[[^\]]*\]|<[^>]*>|\*\w+\*|\^[^^]*\^|\(\w{1,6}\)(?: [\w★-]{1,12})?))*"
_NAME = rf"(?:\[[\w:#]*\] )?(?P<name>.{{2,150}}?){_PRINTING}(?: +#.*)?"
_ENTRIES = (
    re.compile(rf"(?P<side>sb: *)?(?P<count>\d{{1,3}})(?: ?x)?[ ,;]+{_NAME}", re.IGNORECASE),
    re.compile(rf"(?P<side>sb: *)?{_NAME} +x ?(?P<count>\d{{1,3}})", re.IGNORECASE),
)
_GROUP = (
    r"(?:(?:other|non.?creature|basic|nonbasic) )?"
    r"(?:cards?|creatures?|lands?|spells?|instants?|sorcer(?:y|ies)|artifacts?|enchantments?|planeswalkers?|battles?"
    r"|other|total)"
)
_GROUP_HEADING = re.compile(rf"[\W\d]*{_GROUP}(?:(?: and | ?[&/,] ?){_GROUP})*[\W\d]*(?:cards)?\W*", re.IGNORECASE)
_BASIC_LAND = re.compile(r"(?:snow-covered )?(?:plains|island|swamp|mountain|forest)", re.IGNORECASE)
_FEWEST_CARDS = 20
_LIMITED_SIZES = range(40, 45)
_CONSTRUCTED_DECK = 60
_LARGEST_SIDEBOARD = 15

Cards = Counter[str]


class _Section(Enum):
    """A part of a text list, by the words that head it."""

    MAIN = r"main ?(?:deck|board)?|deck(?: ?list)?|commanders?"
    SIDE = r"side ?(?:board|deck)?|sb"
    COMPANION = r"companion"
    UNUSED = r"maybe ?board|considering|tokens?|about"


_HEADINGS = {
    section: re.compile(rf"[\W\d]*(?:{section.value})\b[\W\d]*(?:cards?)?\W*", re.IGNORECASE) for section in _Section
}


@dataclass(slots=True)
class Decklist:
    """Counts by name, as they are spelled in the file."""

    main: Cards = field(default_factory=Counter)
    side: Cards = field(default_factory=Counter)

    @property
    def has_a_usual_size(self) -> bool:
        return self.main.total() >= _CONSTRUCTED_DECK or self.main.total() in _LIMITED_SIZES


def read_decklist(data: bytes) -> Decklist | None:
    text = decode(data).strip()
    deck = _from_xml(text) if text.startswith("<") else _from_lines(text)
    return deck if deck and deck.main.total() >= _FEWEST_CARDS else None


def _from_xml(text: str) -> Decklist | None:
    deck = Decklist()
    try:
        for entry in ElementTree.fromstring(text).iter("Cards"):
            board = deck.side if entry.get("Sideboard", "").lower() == "true" else deck.main
            board[as_typed(entry.attrib["Name"])] += min(int(entry.attrib["Quantity"]), 999)
    except (ElementTree.ParseError, LookupError, ValueError):
        return None
    return deck


class _TextList:
    """A decklist in text, read a line at a time."""

    def __init__(self) -> None:
        self.groups: list[Cards] = [Counter()]
        """Of the main deck, as empty lines part them."""
        self.sections: dict[_Section, Cards] = {section: Counter() for section in _Section}
        self.section = _Section.MAIN
        self.other_lines = 0

    def read(self, line: str) -> None:
        if heading := next((each for each, pattern in _HEADINGS.items() if pattern.fullmatch(line)), None):
            self.section = heading
        elif not line:
            self.groups.append(Counter())
            if self.section is _Section.COMPANION and self.sections[self.section]:
                self.section = _Section.MAIN
        elif not _GROUP_HEADING.fullmatch(line) and not line.startswith(("//", "#")):
            self._read_entry(line)

    def _read_entry(self, line: str) -> None:
        entry = next(filter(None, (pattern.fullmatch(line) for pattern in _ENTRIES)), None)
        if entry is None:
            self.other_lines += 1
            return
        section = _Section.SIDE if entry["side"] else self.section
        cards = self.groups[-1] if section is _Section.MAIN else self.sections[section]
        cards[entry["name"]] += int(entry["count"])

    def deck(self) -> Decklist:
        groups = list(filter(None, self.groups))
        in_main = len(groups) if self.sections[_Section.SIDE] else _groups_in_main(groups)
        side = sum(groups[in_main:], self.sections[_Section.SIDE])
        # Arena lists a companion in the sideboard as well.
        return Decklist(sum(groups[:in_main], Counter()), side | self.sections[_Section.COMPANION])


def _from_lines(text: str) -> Decklist | None:
    reader = _TextList()
    for line in text.split("\n"):
        reader.read(as_typed(line))
    deck = reader.deck()
    return deck if reader.other_lines <= len(deck.main) + len(deck.side) else None


def _groups_in_main(groups: list[Cards]) -> int:
    """Of a list with no heading for its sideboard, where an empty line may start that or only another type of card."""
    sizes = [0, *accumulate(group.total() for group in groups)]
    total = sizes[-1]
    for count, size in enumerate(sizes[:-1]):
        if size >= _CONSTRUCTED_DECK and total - size <= _LARGEST_SIDEBOARD:
            return count
    for count, size in enumerate(sizes):
        if size in _LIMITED_SIZES and (total < _CONSTRUCTED_DECK or _is_deck_and_pool(groups[:count], groups[count:])):
            return count
    lacks_some_cards = total > _CONSTRUCTED_DECK and groups[-1].total() == _LARGEST_SIDEBOARD
    return len(groups) - 1 if lacks_some_cards else len(groups)


def _is_deck_and_pool(deck: list[Cards], rest: list[Cards]) -> bool:
    has_its_lands = any(_BASIC_LAND.fullmatch(name) for group in deck for name in group)
    return has_its_lands and _is_a_pool(rest)


def _is_a_pool(groups: list[Cards]) -> bool:
    """Whether they are what is left of a draft or of sealed packs, which has mostly single cards."""
    rest = sum(groups, Counter[str]())
    return 2 * len(rest) > rest.total()
