"""What a sentence says, with the wording taken away."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

NOBODY = -1


class Verb(StrEnum):
    """What kind of thing a sentence says, spelled as the mapping files do."""

    ROLL = "roll"
    JOIN = "join"
    PLAY_FIRST = "play-first"
    PLAY_LAST = "play-last"
    MULLIGAN = "mulligan"
    KEEP = "keep"
    COMMANDER = "commander"
    COMPANION = "companion"
    GAME = "game"
    TURN = "turn"
    SKIP_DRAW = "skip-draw"
    SKIP_UNTAP = "skip-untap"
    TAKE_COMPANION = "take-companion"
    PLOT = "plot"
    PREPARE = "prepare"
    LEVEL = "level"
    UNLOCK = "unlock"
    NOT_FOUND = "not-found"
    ORDER_BLOCKERS = "order-blockers"
    STOP_BLOCKING = "stop-blocking"
    DAMAGE = "damage"
    LEAVE = "leave"
    WIN_FLIP = "win-flip"
    LOSE_FLIP = "lose-flip"
    DRAW = "draw"
    DAY_NIGHT = "day-night"
    PLAY = "play"
    CAST = "cast"
    MODE = "mode"
    ACTIVATE = "activate"
    TRIGGER = "trigger"
    NO_TRIGGER = "no-trigger"
    TARGET = "target"
    COUNTER = "counter"
    FIZZLE = "fizzle"
    FACE_UP = "face-up"
    UNMASK = "unmask"
    MANIFEST = "manifest"
    ATTACK = "attack"
    BLOCK = "block"
    FIGHT = "fight"
    PREVENT = "prevent"
    REDIRECT = "redirect"
    MOVE = "move"
    SUSPEND = "suspend"
    DREDGE = "dredge"
    SCRY = "scry"
    SHUFFLE = "shuffle"
    SHOW_HAND = "show-hand"
    REVEAL = "reveal"
    EMBLEM = "emblem"
    TEMPT = "tempt"
    TOKEN = "token"
    ADD_COUNTERS = "add-counters"
    REMOVE_COUNTERS = "remove-counters"
    POISON = "poison"
    PROLIFERATE = "proliferate"
    GAIN = "gain"
    LOSE_LIFE = "lose-life"
    CONTROL = "control"
    TRANSFORM = "transform"
    ACCEPT = "accept"
    DECLINE = "decline"
    CHOOSE = "choose"
    CONCEDE = "concede"
    WIN = "win"
    LOSE = "lose"
    TIE = "tie"
    SCORE = "score"
    MORE = "more"
    IGNORED = "ignored"
    UNMAPPED = "unmapped"
    CHAT = "chat"


ENDINGS = frozenset({Verb.CONCEDE, Verb.WIN, Verb.LOSE, Verb.TIE, Verb.SCORE})
PLAYING = frozenset({Verb.PLAY, Verb.CAST})
"""Sentences in which a card is played, as a land or as a spell."""
ASIDES = frozenset({Verb.UNMAPPED, Verb.CHAT})
"""Sentences that are written down as they stand, and change nothing."""

# The parts that a sentence of each verb must have. "a|b" is one or the other.
VERBS = {
    Verb.ROLL: "player count",
    Verb.JOIN: "player",
    Verb.PLAY_FIRST: "player",
    Verb.PLAY_LAST: "player",
    Verb.MULLIGAN: "player count",
    Verb.KEEP: "player",
    Verb.COMMANDER: "player cards",
    Verb.COMPANION: "player cards",
    Verb.GAME: "count",
    Verb.TURN: "player count",
    Verb.SKIP_DRAW: "player",
    Verb.SKIP_UNTAP: "player",
    Verb.TAKE_COMPANION: "player card",
    Verb.PLOT: "card",
    Verb.PREPARE: "card",
    Verb.UNLOCK: "card",
    Verb.LEVEL: "card count",
    Verb.NOT_FOUND: "player",
    Verb.ORDER_BLOCKERS: "card cards",
    Verb.STOP_BLOCKING: "card",
    Verb.DAMAGE: "card count targets",
    Verb.LEAVE: "",
    Verb.WIN_FLIP: "player",
    Verb.LOSE_FLIP: "player",
    Verb.DRAW: "player count",
    Verb.DAY_NIGHT: "text",
    Verb.PLAY: "player card",
    Verb.CAST: "player",
    Verb.MODE: "text",
    Verb.ACTIVATE: "player card",
    Verb.TRIGGER: "player card",
    Verb.NO_TRIGGER: "",
    Verb.TARGET: "card targets",
    Verb.COUNTER: "card",
    Verb.FIZZLE: "card",
    Verb.FACE_UP: "player card",
    Verb.UNMASK: "player card text",
    Verb.MANIFEST: "player",
    Verb.ATTACK: "player cards|count|targets",
    Verb.BLOCK: "card|player cards",
    Verb.FIGHT: "cards",
    Verb.PREVENT: "card count targets",
    Verb.REDIRECT: "card count targets",
    Verb.MOVE: "player zone cards|count",
    Verb.SUSPEND: "player card count",
    Verb.DREDGE: "player cards",
    Verb.SCRY: "player",
    Verb.SHUFFLE: "player",
    Verb.SHOW_HAND: "player",
    Verb.REVEAL: "player",
    Verb.EMBLEM: "player text",
    Verb.TEMPT: "player",
    Verb.TOKEN: "player count text",
    Verb.ADD_COUNTERS: "player counters|counter",
    Verb.REMOVE_COUNTERS: "player counters|counter",
    Verb.POISON: "player count",
    Verb.PROLIFERATE: "targets",
    Verb.GAIN: "player count",
    Verb.LOSE_LIFE: "player count",
    Verb.CONTROL: "player card",
    Verb.TRANSFORM: "card",
    Verb.ACCEPT: "",
    Verb.DECLINE: "",
    Verb.CHOOSE: "player",
    Verb.CONCEDE: "player",
    Verb.WIN: "player",
    Verb.LOSE: "player",
    Verb.TIE: "",
    Verb.SCORE: "",
    Verb.MORE: "cards",
    Verb.IGNORED: "",
}


class Link(Struct):
    """A card as the log names it. `catalog` and `oid` (MTGO's object id) are 0 where it gives none."""

    name: str
    catalog: int = 0
    oid: int = 0


Target = Link | int  # a player is a seat: 0 or 1


class Meaning(Struct):
    """All that a sentence says apart from its card links. Sentences of one shape share it."""

    verb: Verb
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


class Fact(Struct, eq=False):
    """One sentence of a log."""

    verb: Verb
    says: Meaning
    time: int
    player: int
    record: int
    """Which record of the narration it comes from."""
    card: Link | None = None
    source: Link | None = None
    cards: Sequence[Link] = ()
    targets: Sequence[Target] = ()


def has_play(facts: Iterable[Fact]) -> bool:
    """Whether any of these sentences changes the game."""
    return any(fact.verb not in ASIDES for fact in facts)


def has_any(facts: Iterable[Fact], *verbs: Verb) -> bool:
    return any(fact.verb in verbs for fact in facts)


def with_verb(facts: Iterable[Fact], verb: Verb) -> list[Fact]:
    return [fact for fact in facts if fact.verb is verb]


def count_turns(facts: Iterable[Fact]) -> int:
    return len(with_verb(facts, Verb.TURN))
