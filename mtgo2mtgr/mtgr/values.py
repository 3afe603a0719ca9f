"""The values that statements are made of, and how each is spelled."""

import re
from dataclasses import dataclass

VERSION = "0.3.0"
FIRST_TAGS = (
    "Mtgr", "Event", "Site", "Date", "Round", "Player1", "Player2",
    "Result", "Format", "Match", "Game", "Perspective",
)  # fmt: skip
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
FAMILIES = ("mana", "costs", "priority", "damage", "library", "effects")
TYPES = ("artifact", "battle", "creature", "enchantment", "kindred", "land", "planeswalker")
ZONES = ("library", "hand", "graveyard", "battlefield", "stack", "exile", "command", "ante")
SIDEBOARD = 'outside "sideboard"'
STEPS = (
    "untap", "upkeep", "draw", "precombat-main", "beginning-of-combat", "declare-attackers",
    "declare-blockers", "combat-damage", "end-of-combat", "postcombat-main", "end", "cleanup",
)  # fmt: skip
RULES = (
    "opening-hand", "mulligan", "untap", "draw", "combat-damage", "cleanup", "sba", "empty-pool",
    "resolve", "fizzle", "no-choice", "intervening-if", "declare-attackers", "lore",
    "replacement-order", "duration", "delayed-trigger", "day-night",
)  # fmt: skip
SOURCES = ("clock", "disconnect")
COLORS = ("white", "blue", "black", "red", "green")
MANA_SYMBOL = re.compile(r"(?:\d+|[WUBRGCSXYZP])(?:/[WUBRGP]){0,2}")
"""What stands between the braces of a mana symbol, and so cannot be a comment."""

_ESCAPE = re.compile(r"\\(.)")


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def unquote(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    return _ESCAPE.sub(lambda m: "\n" if m[1] == "n" else m[1], token[1:-1])


def spell_id(number: int) -> str:
    """Hypothetical ids (`#h1`) are held as negative numbers."""
    return f"#{number}" if number > 0 else f"#h{-number}"


def spell_time(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def seconds_of(time: str) -> float:
    minutes, _, seconds = time.partition(":")
    return float(minutes) * 60 + float(seconds)


def spell_tags(tags: dict[str, str]) -> str:
    """The tag section, in the order that the format demands."""
    names = [name for name in FIRST_TAGS if name in tags] + sorted(tags.keys() - FIRST_TAGS)
    return "".join([f"[{name} {quote(tags[name])}]\n" for name in names])


@dataclass(slots=True)
class Ref:
    """An object's id, with its current name if it has one."""

    id: int
    name: str | None = None

    def __str__(self) -> str:
        return spell_id(self.id) if self.name is None else f"{spell_id(self.id)} {quote(self.name)}"


@dataclass(slots=True)
class Choice:
    """Something chosen for a spell or ability. `kind` is the format's keyword, or `target`."""

    kind: str
    value: str | int | Ref | None = None
    amount: int | None = None

    def __str__(self) -> str:
        if self.value is None:
            return self.kind
        quoted = isinstance(self.value, str) and self.kind not in ("color", "symbol")
        text = f"{self.kind} {quote(str(self.value)) if quoted else self.value}"
        return text if self.amount is None else f"{text} amount {self.amount}"


@dataclass(slots=True)
class Cause:
    """What follows `by`. `kind` is `object`, `cost`, `player`, `rule`, `source` or `unknown`."""

    kind: str
    value: str | int | None = None

    def __str__(self) -> str:
        if isinstance(self.value, int):
            return ("cost:" if self.kind == "cost" else "") + spell_id(self.value)
        if self.value is None:
            return "?"
        return quote(self.value) if self.kind == "player" else f"{self.kind}:{self.value}"
