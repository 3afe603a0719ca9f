"""Compiles the patterns of messages.yaml, and matches them against a sentence's shape.

A shape is a sentence with each player's name and each card link replaced by one control
character, which no log can contain once it has been cleaned.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..errors import Error
from ..text import NUMBER, read_number
from .facts import Link, Meaning, Verb

SEATS = "\x01\x02"
LINK = "\x03"

_WORD = r"[A-ZÀ-Þ_0-9][\w'’/!-]*"
_NAME = rf"(?=[A-ZÀ-Þ_]){_WORD}(?:{{}} (?:(?:of|the|to|in|into|a|an|at|from|for|//) )*{_WORD})*"
_FACE_DOWN = r"(?:face-down|manifested|disguised|cloaked) creature #\d{1,4}"
_LINKED = rf"{LINK}(?: token\b)?"
_CARD = rf"{_LINKED}|{_FACE_DOWN}|{_NAME.replace('{}', ',?')}"
_LISTED = rf"{_LINKED}|{_FACE_DOWN}|{_NAME.replace('{}', '')}"
_ABILITY_OF = r"(?:Triggered|Activated) [Aa]bility from "
_TARGET = rf"[{SEATS}]|(?:{_ABILITY_OF})?(?:{_LISTED})"
_ZONE = (
    rf"(?:the |their |his or her |(?:its|their) owner's |their owners' |[{SEATS}]'s )?"
    r"(?:battlefield|play|hands?|graveyards?|exile|library|command zone)"
)
_NOTE = r"(?: \((?!X is )[^()]*\))"
_AND = "(?:,? and |, )"
_MODE = r'"(.*?)"(?=,? and "|, "|$)'
_NOTE_AT_THE_END = re.compile(r"\(([^()]{12,})\)$")
_COUNTER = rf"({NUMBER}) ([^{LINK}]+?)"


def _list_of(item: str) -> str:
    return f"(?:{item})(?:{_AND}(?:{item}))*"


_TARGETS = _list_of(rf"(?:{_TARGET})(?: for \d{{1,9}})?{_NOTE}??")
PARTS = {
    "player": f"[{SEATS}]",
    "other": f"[{SEATS}]",
    "anyone": "[^:]{1,40}?",
    "card": _CARD,
    "card:link": _LINKED,
    "source": rf"(?:{_ABILITY_OF})?(?:{_CARD})",
    "source:link": _LINKED,
    "cards": _list_of(_LISTED),
    "cards:link": _list_of(_LINKED),
    "targets": _TARGETS,
    "count": NUMBER,
    "x": NUMBER,
    "text": ".+?",
    "text:name": rf"(?:(?! (?:under|attached|for|with|that|tapped) )[^{SEATS}])+?",
    "zone": _ZONE,
    "origin": _ZONE,
    "how": r"(?!targeting |choosing |\(X is )[a-zA-Z(].*?",
    "modes": '".*?"',
    "counters": _list_of(rf"{NUMBER} [^{LINK}]{{1,80}}? counters? (?:on|from) {_list_of(_TARGET)}"),
    "_": ".*?",
}
_DROPPED_UP_TO = re.compile(r"\{_\}[^{}<>\[\]]*(?=\{_\})")
_SYNTAX = re.compile(rf"({_DROPPED_UP_TO.pattern})|\{{([^{{}}]*)\}}|<([^<>]*)>|(.)", re.DOTALL)
_FREE = ("_", "text", "how", "modes")
_MOST_FREE = 8
_MOST_FREE_IN_A_ROW = 4
_MOST_SEARCHED = 3
_COUNTED = {"draw", "move", "token", "scry", "attack", "mulligan", "keep"}  # their counts make objects


@dataclass(slots=True)
class Template:
    """How to make a fact from the links of any sentence of one shape. A seat in `targets` is `~seat`."""

    says: Meaning
    card: int | None = None
    source: int | None = None
    cards: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    unlinked: list[Link] = field(default_factory=list)
    """Cards named without a link. They are numbered after the links."""
    tokens: tuple[int, ...] = ()
    """Links followed by the word "token"."""
    links: int = 0
    plain_card: bool | None = field(init=False)
    """For the commonest sentences, which have no link or only `card`: which of the two."""

    def __post_init__(self) -> None:
        others = self.source is not None or self.cards or self.targets or self.unlinked or self.tokens
        special = others or self.card or self.says.verb == "mode"
        self.plain_card = None if special else self.card is not None


@dataclass
class Pattern:
    """One entry of messages.yaml."""

    text: str
    constants: Meaning
    names: str = ""
    """Whether {player} here is `surely` or `probably` one of the game's players."""
    example: str = ""
    gives: dict[str, str | list[str]] = field(default_factory=dict)

    @cached_property
    def parts(self) -> list[str]:
        return [part.partition(":")[0] for part in re.findall(r"\{([^{}]*)\}", self.text)]

    @cached_property
    def keyword(self) -> str:
        """Text that every sentence of this pattern contains, which saves compiling most patterns."""
        text = re.sub(r"\{[^{}]*\}|<[^<>]*>", "\0", self.text)
        dropped = 1
        while dropped:
            text, dropped = re.subn(r"\[[^\[\]]*\]", "\0", text)
        return max(text.rstrip(".").split("\0"), key=len)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return self._compile(PARTS)

    @cached_property
    def naming_regex(self) -> re.Pattern[str]:
        """The pattern as it matches sentences whose players are not known yet."""
        loose = dict.fromkeys(PARTS, ".+?") | {"count": NUMBER, "x": NUMBER}
        return self._compile(loose | {"player": "(?:[^:@]|:(?! )){1,40}?"})

    def could_run_for_ever(self) -> bool:
        """Each free-text part multiplies the ways to split a sentence by its length, and each option by two."""
        free = rf"\{{(?:{'|'.join(_FREE)})\}}"
        in_a_row = re.search(rf"(?:{free}\W{{0,3}}?){{{_MOST_FREE_IN_A_ROW + 1}}}", self.text)
        text = self.text.replace("{_}{_}", "{_}")
        searched = len(re.findall(free, text)) - len(_DROPPED_UP_TO.findall(text))
        options = 2 ** text.count("[") * math.prod(each.count("|") + 1 for each in re.findall("<[^<>]*>", text))
        return (
            bool(in_a_row) or len(re.findall(free, text)) > _MOST_FREE or searched > _MOST_SEARCHED or options > 2**16
        )

    def _compile(self, parts: dict[str, str]) -> re.Pattern[str]:
        source = ""
        for dropped_up_to, part, choices, character in _SYNTAX.findall(self.text.removesuffix(".")):
            if dropped_up_to:  # the first place fits if any does, so no other is ever tried
                source += f"(?>.*?{re.escape(dropped_up_to.removeprefix('{_}'))})"
            elif part == "_":
                source += parts[part]
            elif part:
                source += f"(?P<{part.partition(':')[0]}>{parts[part]})"
            elif choices:
                source += f"(?:{'|'.join(map(re.escape, choices.split('|')))})"
            else:
                source += {"[": "(?:", "]": ")?"}.get(character) or re.escape(character)
        # Text that ends a pattern keeps its full stop only where the pattern says it is a mode.
        ending = "" if self.constants.verb == "mode" else r"(?:[.,]|,? and)?"
        return re.compile(source + ending)


class Reading:
    """Turns one match of a pattern into templates."""

    def __init__(self, match: re.Match[str], restore: Callable[[str, int], str]) -> None:
        self.match = match
        self.found = {name: text for name, text in match.groupdict().items() if text is not None}
        self.restore = restore
        self.unlinked: list[Link] = []
        self.tokens: list[int] = []

    def templates(
        self, constants: Meaning, casting: Callable[[str], dict[str, Any]], counter_name: Callable[[str], str]
    ) -> list[Template]:
        """One for each kind of counter that the sentence names, and one if it names none."""
        values = self._plain_values(constants.verb)
        if "how" in self.found:
            values |= casting(self._text("how"))
        card = self._slot_of("card")
        source = self._slot_of("source")
        cards = tuple(slot for slot, _ in self._list("cards"))
        targets = list(self._list("targets"))
        if targets:
            values["amounts"] = tuple(amount for _, amount in targets)
            note = _NOTE_AT_THE_END.search(self.found["targets"])
            if note and "text" not in self.found:
                values["text"] = self.restore(note[1], 0)
        says = replace(constants, **values)
        groups = [(says, tuple(slot for slot, _ in targets))]
        if "counters" in self.found:
            counters = self._counters()
            groups = [(replace(says, count=count, counter=counter_name(name)), on) for count, name, on in counters]
        links = self.match.string.count(LINK)
        tokens = tuple(self.tokens)
        return [
            Template(meaning, card, source, cards, slots, self.unlinked, tokens, links) for meaning, slots in groups
        ]

    def _plain_values(self, verb: Verb) -> dict[str, Any]:
        """The fields of a Meaning that are players, numbers, texts and zones."""
        found = self.found
        values: dict[str, Any] = {}
        if found.get("anyone") in tuple(SEATS):
            values["player"] = SEATS.index(found.pop("anyone"))
        for part, text in found.items():
            if part in ("player", "other"):
                values.setdefault(part, SEATS.index(text))
            elif part in ("count", "x"):
                values[part] = _number(text, verb)
            elif part in ("zone", "origin"):
                word = text.removesuffix(" zone").split()[-1].removesuffix("s")
                values[part] = "battlefield" if word == "play" else word
            elif part == "modes":
                values["modes"] = tuple(re.findall(_MODE, self._text(part)))
        for part in ("text", "anyone"):
            if part in found:
                values["text"] = self._text(part).strip()
        return values

    def _slot_of(self, part: str) -> int | None:
        return self._slot(self.found[part], self.match.start(part)) if part in self.found else None

    def _links_before(self, at: int) -> int:
        return self.match.string.count(LINK, 0, at)

    def _text(self, part: str) -> str:
        return self.restore(self.found[part], self._links_before(self.match.start(part)))

    def _slot(self, text: str, at: int) -> int:
        if text in SEATS:
            return ~SEATS.index(text)
        if ability := re.match(_ABILITY_OF, text):  # it goes by its source's name
            text = text[ability.end() :]
            at = at + ability.end()
        if text[0] == LINK:
            if len(text) > 1:
                self.tokens.append(self._links_before(at))
            return self._links_before(at)
        self.unlinked.append(Link(text))
        return self._links_before(len(self.match.string)) + len(self.unlinked) - 1

    def _list(self, part: str) -> Iterator[tuple[int, int | None]]:
        return self._items(*self.match.span(part)) if part in self.found else iter(())

    def _items(self, start: int, end: int) -> Iterator[tuple[int, int | None]]:
        item = re.compile(rf"({_TARGET})(?: for (\d+))?{_NOTE}?")
        for found in item.finditer(self.match.string, start, end):
            if found[1] != "Nothing":  # a target that was left empty
                yield self._slot(found[1], found.start()), int(found[2]) if found[2] else None

    def _counters(self) -> Iterator[tuple[int, str, tuple[int, ...]]]:
        group = re.compile(rf"\b({NUMBER} [^{LINK}]+?) counters? (?:on|from) ({_list_of(_TARGET)})")
        for found in group.finditer(self.match.string, *self.match.span("counters")):
            slots = tuple(slot for slot, _ in self._items(*found.span(2)))
            for kind in re.split(rf"(?: counters?)?{_AND}(?={NUMBER} )", found[1]):
                if counted := re.fullmatch(_COUNTER, kind):
                    yield _number(counted[1], ""), self.restore(counted[2], 0), slots


def _number(text: str, verb: str) -> int:
    number = read_number(text)
    limit = limits.COUNT if verb in _COUNTED else limits.NUMBER
    if number > limit and verb != "game":
        raise Error(f"a sentence has the number {number}, beyond the limit of {limit:,}")
    return number
