"""What a sentence says, with the wording taken away."""

from collections.abc import Sequence
from dataclasses import dataclass

NOBODY = -1
ENDINGS = frozenset({"concede", "win", "lose", "tie", "score"})

# Each fact, with the parts that its sentence must have. "a|b" is one or the other.
VERBS = {
    "roll": "player count", "join": "player", "play-first": "player", "play-last": "player",
    "mulligan": "player count", "keep": "player", "commander": "player cards", "companion": "player cards",
    "game": "count", "turn": "player count", "skip-draw": "player", "skip-untap": "player",
    "take-companion": "player card", "plot": "card", "prepare": "card", "level": "card count", "not-found": "player",
    "order-blockers": "card cards", "stop-blocking": "card", "damage": "card count targets", "leave": "",
    "win-flip": "player", "lose-flip": "player",
    "draw": "player count",
    "day-night": "text", "play": "player card", "cast": "player", "mode": "text", "activate": "player card",
    "trigger": "player card", "no-trigger": "", "target": "card targets", "counter": "card", "fizzle": "card",
    "face-up": "player card", "unmask": "player card text", "manifest": "player",
    "attack": "player cards|count|targets", "block": "card|player cards", "fight": "cards",
    "prevent": "card count targets",
    "redirect": "card count targets", "move": "player zone cards|count", "suspend": "player card count",
    "dredge": "player cards", "scry": "player", "shuffle": "player", "show-hand": "player",
    "reveal": "player", "emblem": "player text", "token": "player count text",
    "add-counters": "player counters|counter", "remove-counters": "player counters|counter",
    "poison": "player count", "proliferate": "targets", "gain": "player count", "lose-life": "player count",
    "control": "player card", "transform": "card", "accept": "", "decline": "", "choose": "player",
    "concede": "player", "win": "player", "lose": "player", "tie": "", "score": "", "more": "cards",
    "ignored": "",
}  # fmt: skip


@dataclass(slots=True)
class Link:
    """A card as the log names it. `catalog` and `oid` (MTGO's object id) are 0 where it gives none."""

    name: str
    catalog: int = 0
    oid: int = 0


Target = Link | int  # a player is a seat: 0 or 1


@dataclass(slots=True)
class Meaning:
    """All that a sentence says apart from its card links. Sentences of one shape share it."""

    verb: str
    player: int = NOBODY
    other: int = NOBODY
    count: int = 0
    x: int | None = None
    text: str = ""
    how: str = ""
    costs: tuple[str, ...] = ()
    modes: tuple[str, ...] = ()
    amounts: tuple[int | None, ...] = ()
    """For each target, its share of what is divided."""
    counter: str = ""
    origin: str = ""
    zone: str = ""
    action: str = ""
    cause: str = ""
    ability: bool = False
    """The sentence is about an ability of the card."""
    cost: bool = False
    """The sentence tells how the spell or ability that follows was paid for."""
    new_ids: bool = False
    """The links give the ids that the cards have after the move."""
    match: bool = False
    """It decides the match."""
    hearsay: bool = False
    """A bot says so, and MTGO's own word outranks it."""


@dataclass(slots=True, eq=False)
class Fact:
    """One sentence. `verb` is a key of VERBS, or `unmapped` or `chat`."""

    verb: str
    says: Meaning
    time: int
    player: int
    record: int
    """Which record of the narration it comes from."""
    card: Link | None = None
    source: Link | None = None
    cards: Sequence[Link] = ()
    targets: Sequence[Target] = ()
