"""Reads a decklist: MTGO's .dek, or text as deck sites export it and as people type it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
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


def _from_lines(text: str) -> Decklist | None:
    groups: list[Cards] = [Counter()]  # of the main deck, as empty lines part them
    sections: dict[_Section, Cards] = {section: Counter() for section in _Section}
    section = _Section.MAIN
    other_lines = 0
    for line in text.split("\n"):
        line = as_typed(line)
        heading = next((each for each, pattern in _HEADINGS.items() if pattern.fullmatch(line)), None)
        if heading:
            section = heading
        elif not line:
            groups.append(Counter())
            if section == _Section.COMPANION and sections[section]:
                section = _Section.MAIN
        elif _GROUP_HEADING.fullmatch(line) or line.startswith(("//", "#")):
            continue
        elif entry := next(filter(None, (pattern.fullmatch(line) for pattern in _ENTRIES)), None):
            own = _Section.SIDE if entry["side"] else section
            cards = groups[-1] if own == _Section.MAIN else sections[own]
            cards[entry["name"]] += int(entry["count"])
        else:
            other_lines += 1
    groups = list(filter(None, groups))
    in_main = len(groups) if sections[_Section.SIDE] else _groups_in_main(groups)
    side = sum(groups[in_main:], sections[_Section.SIDE])
    # Arena lists a companion in the sideboard as well.
    deck = Decklist(sum(groups[:in_main], Counter()), side | sections[_Section.COMPANION])
    return deck if other_lines <= len(deck.main) + len(deck.side) else None


def _groups_in_main(groups: list[Cards]) -> int:
    """Of a list with no heading for its sideboard, where an empty line may start that or only another type of card."""
    total = sum(group.total() for group in groups)
    sizes = [sum(group.total() for group in groups[:count]) for count in range(len(groups) + 1)]
    for count, size in enumerate(sizes):
        if size >= _CONSTRUCTED_DECK and total - size <= _LARGEST_SIDEBOARD and count < len(groups):
            return count
    for count, size in enumerate(sizes):
        has_its_lands = any(_BASIC_LAND.fullmatch(name) for group in groups[:count] for name in group)
        is_limited = total < _CONSTRUCTED_DECK or (has_its_lands and _is_a_pool(groups[count:]))
        if size in _LIMITED_SIZES and is_limited:
            return count
    lacks_some_cards = total > _CONSTRUCTED_DECK and groups[-1].total() == _LARGEST_SIDEBOARD
    return len(groups) - 1 if lacks_some_cards else len(groups)


def _is_a_pool(groups: list[Cards]) -> bool:
    """Whether they are what is left of a draft or of sealed packs, which has mostly single cards."""
    rest = sum(groups, Counter[str]())
    return 2 * len(rest) > rest.total()
