"""The built-in mappings with a user's laid over them, checked as they are loaded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ..errors import Error
from ..mtgr.values import RULES, SOURCES, STEPS, TYPES, ZONES
from ..text import NUMBER, clean
from .facts import VERBS, Meaning, Verb
from .headings import Headings, read_headings
from .nodes import Node, read_yaml
from .patterns import PARTS, Pattern, Template

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries the folder inside the package; a checkout has it beside the package.
BUILT_IN = _PACKAGE / "mappings" if (_PACKAGE / "mappings").is_dir() else _PACKAGE.parent / "mappings"

_CAUSES = [f"rule:{name}" for name in RULES] + [f"source:{name}" for name in SOURCES] + ["?"]
_CARD_ZONES = ("library", "hand", "graveyard", "battlefield", "exile", "command")
_ACTIONS = ("discard", "sacrifice", "destroy", "mill", "top", "bottom", "shuffle", "name")
_FLAGS = ("ability", "cost", "new-ids", "match", "hearsay")
_MESSAGE_KEYS = (
    "pattern", "fact", "example", "gives", "names", "origin", "zone", "action", "cause", "counter", "count",
    "text", *_FLAGS,
)  # fmt: skip
_PT_COUNTER = re.compile(r"([+-]?)(\d+)/([+-]?)(\d+)")


@dataclass(slots=True, frozen=True)
class Format:
    """What a format sets of the rules."""

    name: str
    life: int = 20
    deck: int = 60
    shocks: bool = True


@dataclass(slots=True, frozen=True)
class OwnArchetype:
    """A user's name for the decks that show enough of some cards, or that had another name."""

    name: str
    format: str | None
    was: tuple[str, ...]
    cards: tuple[str, ...]
    least: int


class Mappings:
    """Raises Error, naming the file, line and key, for anything wrong in a file."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folders = [BUILT_IN, folder] if folder else [BUILT_IN]
        if folder:
            _check_folder(folder)
        self.causes: dict[str, str] = {}
        for file in self._files("causes"):
            self.causes |= {key: node.text(_CAUSES) for key, node in file.fields(self.causes or None).items()}
        self._counters = {_counter_key(key): _counter(node) for key, node in self._flat("counters")}
        self._casting = {key.lower(): _casting(node) for key, node in self._flat("casting")}
        self._formats = {key.lower(): _format(node) for key, node in self._flat("formats")}
        self.card_texts = {key: _rules_text(node) for key, node in self._flat("cards")}
        self.archetypes = [_archetype(key, node) for key, node in self._flat("archetypes")]
        zones = (*ZONES, "sideboard", "entering", "waiting", "player")
        self.zones = {_code(key): node.text(zones) for key, node in self._flat("zones")}
        self.steps = {_code(key): node.text((*STEPS, "pregame")) for key, node in self._flat("steps")}
        self.properties = self._properties()
        self.patterns: list[Pattern] = []
        self.naming: dict[str, list[Pattern]] = {"surely": [], "probably": []}
        """The patterns by which a log's players are found."""
        self.own_examples: list[tuple[Node, Pattern]] = []
        self._read_patterns()
        self.templates: dict[str, list[Template]] = {}
        """What each shape of sentence that has been met means."""

    def _read_patterns(self) -> None:
        for file in reversed(list(self._files("messages"))):  # the user's patterns are tried first
            for entry in file.items():
                pattern = self._pattern(entry)
                self.patterns.append(pattern)
                if pattern.names in self.naming:
                    self.naming[pattern.names].append(pattern)
                if pattern.example and entry.file.parent != BUILT_IN:
                    self.own_examples.append((entry, pattern))

    def counter(self, name: str) -> str:
        """The .mtgr name of one of MTGO's counters."""
        if known := self._counters.get(_counter_key(name)):
            return known
        if pt := _PT_COUNTER.fullmatch(name):
            return f"{pt[1] or pt[3] or '+'}{pt[2]}/{pt[3] or pt[1] or '+'}{pt[4]}"
        return name.lower()

    def casting(self, how: str) -> dict[str, Any]:
        """The fields of a Meaning that the manner of a cast gives."""
        found = [entry for phrase, entry in self._casting.items() if phrase in how.lower()]
        if not found:
            return {"how": how, "costs": (how.removeprefix("by "),), "origin": ""}
        costs = tuple(cost for cost, _ in found if cost)
        origin = next((zone for _, zone in found if zone), "")
        return {"how": how, "costs": costs, "origin": origin}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words that the known sentences are made of."""
        texts = [re.sub(r"\{[^{}]*\}", " ", pattern.text) for pattern in self.patterns]
        spellings = [*texts, *(re.sub(r"[\[\]]", "", text) for text in texts), *self._casting, NUMBER]
        return frozenset(re.findall(r"[^\W\d_]+", " ".join([*spellings, *self._counters.values(), *TYPES, *ZONES])))

    def headings(self, sheet: str) -> Headings:
        """The known headings of one kind of an organizer's sheets."""
        return read_headings(sheet, self._files("sheets"))

    def is_cost(self, word: str) -> bool:
        return word.lower() in self._casting

    def format(self, *names: str | None) -> Format | None:
        """The format with one of these codes or names, or else one that ends a name ("Vintage Cube")."""
        by_name = {entry.name.lower(): entry for entry in self._formats.values()} | self._formats
        keys = [name.lower() for name in names if name]
        words = [word for key in keys for word in reversed(key.split())]
        return next((by_name[key] for key in keys + words if key in by_name), None)

    def _files(self, name: str) -> Iterator[Node]:
        paths = (folder / f"{name}.yaml" for folder in self._folders)
        return (read_yaml(path) for path in paths if path.exists())

    def _flat(self, name: str) -> Iterator[tuple[str, Node]]:
        return (item for file in self._files(name) for item in file.fields().items())

    def _properties(self) -> dict[str, dict[str, int]]:
        sections: dict[str, dict[str, int]] = {"objects": {}, "types": {}, "counters": {}, "mana": {}}
        for file in self._files("properties"):
            keys = {"objects": list(sections["objects"]) or None, "types": list(TYPES), "mana": list("WUBRGC")}
            for name, section in file.fields(sections).items():
                sections[name] |= {key: node.number() for key, node in section.fields(keys.get(name)).items()}
        return sections

    def _pattern(self, entry: Node) -> Pattern:
        fields = entry.fields(_MESSAGE_KEYS, needs=("pattern", "fact"))
        says = Meaning(Verb(fields["fact"].text(VERBS)))
        texts = {"origin": _CARD_ZONES, "zone": _CARD_ZONES, "action": _ACTIONS, "cause": tuple(self.causes)}
        pattern = Pattern(fields["pattern"].text(), says)
        for key, node in fields.items():
            if key in texts:
                setattr(says, key, node.text(texts[key]))
            elif key in _FLAGS:
                setattr(says, key.replace("-", "_"), node.flag())
            elif key == "text":
                says.text = node.text(("day", "night") if says.verb == "day-night" else None)
            elif key == "counter":
                says.counter = self.counter(node.text())
            elif key == "count":
                says.count = min(node.number(), 1000)
            elif key == "names":
                pattern.names = node.text(("surely", "probably"))
            elif key == "example":
                pattern.example = node.text()
            elif key == "gives":
                pattern.gives = {name: _given(value) for name, value in node.fields().items()}
        _check_pattern(pattern, fields)
        return pattern


@cache
def built_in() -> Mappings:
    return Mappings()


def _check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise Error(f"{folder}: no such folder of mappings")
    known = sorted(path.name for path in BUILT_IN.glob("*.yaml"))
    for path in sorted(folder.glob("*.y*ml")):
        if path.name not in known:
            raise Error(f"{path}: a mapping file is named one of: {', '.join(known)}")


def _check_pattern(pattern: Pattern, fields: dict[str, Node]) -> None:
    node = fields["pattern"]
    parts = pattern.parts
    for part in re.findall(r"\{([^{}]*)\}", pattern.text):
        if part not in PARTS:
            raise node.error(f"{{{part}}} is not one of: {', '.join(PARTS)}")
        if part != "_" and parts.count(part.partition(":")[0]) > 1:
            raise node.error(f"{{{part}}} stands twice")
    required = pattern.text
    dropped = 1
    while dropped:
        required, dropped = re.subn(r"\[[^\[\]]*\]", "", required)
    if "[" in required or "]" in required:
        raise node.error("the square brackets do not pair up")
    if pattern.could_run_for_ever():
        raise node.error("the pattern could take for ever to try; use fewer free-text parts and optional words")
    given = {*re.findall(r"\{(\w+)", required), *fields}
    needs = VERBS[pattern.constants.verb].split()
    if pattern.names:
        needs.append("player")
    for needed in needs:
        if given.isdisjoint(needed.split("|")):
            raise node.error(f"the fact '{pattern.constants.verb}' needs {needed.replace('|', ' or ')}")


def _given(node: Node) -> str | list[str]:
    return [item.text() for item in node.value] if isinstance(node.value, list) else node.text()


def _rules_text(node: Node) -> str:
    """A card's text is one paragraph, or a list of them."""
    return "\n".join(_texts(node))


def _code(key: str) -> int | str:
    return int(key, 0) if re.fullmatch("0x[0-9a-fA-F]+|0|[1-9][0-9]{0,20}", key) else key


def _counter_key(name: str) -> str:
    return name.lower().replace(" ", "")


def _counter(node: Node) -> str:
    if node.text() != node.text().lower():
        raise node.error("a counter's name in .mtgr is written in lowercase")
    return node.text()


def _casting(node: Node) -> tuple[str, str]:
    fields = node.fields(("cost", "from"))
    cost = fields["cost"].text() if "cost" in fields else ""
    origin = fields["from"].text(_CARD_ZONES) if "from" in fields else ""
    return cost, origin


def _format(node: Node) -> Format:
    fields = node.fields(("name", "life", "deck", "shocks"), needs=("name",))
    rules = Format(fields["name"].text())
    if "life" in fields:
        rules = replace(rules, life=fields["life"].number())
    if "deck" in fields:
        rules = replace(rules, deck=fields["deck"].number())
    if "shocks" in fields:
        rules = replace(rules, shocks=fields["shocks"].flag())
    return rules


def _archetype(name: str, node: Node) -> OwnArchetype:
    fields = node.fields(("format", "was", "cards", "least"))
    was = _texts(fields.get("was"))
    cards = _texts(fields.get("cards"))
    if not was and not cards:
        raise node.error("give 'cards' to add an archetype, or 'was' to rename one")
    least = fields["least"].number() if "least" in fields else min(len(cards), 3)
    format_name = fields["format"].text() if "format" in fields else None
    return OwnArchetype(clean(name), format_name, was, cards, max(least, 1))


def _texts(node: Node | None) -> tuple[str, ...]:
    """A value that may be one text, a list of them, or left out."""
    if node is None:
        return ()
    if isinstance(node.value, list):
        return tuple(item.text() for item in node.value)
    return (node.text(),)
