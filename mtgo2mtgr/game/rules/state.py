"""A game in progress."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...cards.database.lookup import Cards
from ...mtgr.values import STEPS
from ..record.pieces import Piece, Seat
from ..record.reasons import UNKNOWN, Reason, effect_of
from ..record.recorder import Recorder
from .choices import Choices
from .events import Event
from .items import StackItem
from .mana import ManaState

E = TypeVar("E", bound=Event)

FOR_EVER = 10**6  # turns
ORDER = {name: index for index, name in enumerate(STEPS)}


@dataclass(slots=True)
class Combat:
    """Who attacks what, and who blocks whom."""

    attackers: dict[Piece, Piece | Seat] = field(default_factory=dict)
    blockers: dict[Piece, list[Piece]] = field(default_factory=dict)
    """By attacker."""
    prevented: set[tuple[Piece, Piece | None]] = field(default_factory=set)
    """Source and recipient (None for a player) of damage that is known to be prevented."""
    stated: set[Piece] = field(default_factory=set)
    """Those whose damage has been dealt already."""
    ordered: set[Piece] = field(default_factory=set)
    """The attackers whose blockers are in the order in which they take damage."""

    def remove(self, piece: Piece) -> None:
        self.attackers.pop(piece, None)
        for blockers in self.blockers.values():
            blockers[:] = [blocker for blocker in blockers if blocker is not piece]


@dataclass(slots=True)
class ThisTurn:
    """What is forgotten in the cleanup step."""

    items: list[StackItem] = field(default_factory=list)
    """All that has been announced."""
    spells: int = 0
    spells_before: dict[Piece, int] = field(default_factory=dict)
    combat_damage: dict[Piece, int] = field(default_factory=dict)
    """By the creature that dealt it."""
    history: list[Event] = field(default_factory=list)
    fog: bool = False
    gain_no_life: set[Seat] = field(default_factory=set)
    shields: dict[Piece | Seat, int] = field(default_factory=dict)
    """How much more damage to each will be prevented."""
    disarmed: set[Piece] = field(default_factory=set)
    """Those whose damage is prevented."""
    changed: dict[Piece, None] = field(default_factory=dict)
    """The permanents that have damage or an effect to lose."""
    borrowed: list[tuple[Piece, Seat]] = field(default_factory=list)
    """Each with the player whom it goes back to."""


@dataclass(slots=True)
class Statics:
    """The permanents whose static abilities need following. The dicts are sets that keep their order."""

    boosters: dict[Piece, None] = field(default_factory=dict)
    boosted: dict[Piece, None] = field(default_factory=dict)
    boosted_at: int = -1
    """The recorder's count of changes when the boosts were last worked out."""
    attachments: dict[Piece, None] = field(default_factory=dict)
    watchers: dict[Piece, None] = field(default_factory=dict)
    """Sagas, and permanents whose static abilities change events or rules."""
    gain_no_life: set[Seat] = field(default_factory=set)
    protected: set[Seat] = field(default_factory=set)
    """From everything, until their next turn."""


Replacements = Mapping[type[Event], Callable[["GameState", Any], None]]
"""For each kind of event, what may change it before it happens."""


class GameState:
    """The recorded state, and what the rules track beyond it. Without `estimates`, cards' text does nothing."""

    # Python reads attributes fastest from slots, once an object has this many.
    __slots__ = (
        "active", "cards", "ceasing", "choices", "chosen", "combat", "estimates", "exiled_until_leaves", "holding",
        "last_caster", "listeners", "mana", "owes_draw", "playable", "recorder", "replacements", "sba", "stack",
        "state",
        "statics", "step", "this_turn", "to_check", "unexplained",
    )  # fmt: skip

    def __init__(
        self, recorder: Recorder, cards: Cards, choices: Choices, replacements: "Replacements", estimates: bool = True
    ) -> None:
        self.recorder = recorder
        self.state = recorder.state
        self.cards = cards
        self.choices = choices
        self.replacements = replacements
        self.listeners: dict[type[Event], Callable[[Any], None]] = {}
        self.estimates = estimates
        self.unexplained = UNKNOWN.as_estimate(estimates)
        """For a change that must have happened, though not when or why."""
        self.sba = self.by_rule("state-based-action")
        self.active = recorder.seats[0]
        self.step = 0
        self.owes_draw = False
        self.stack: list[StackItem] = []
        self.combat: Combat | None = None
        self.mana = {seat: ManaState() for seat in recorder.seats}
        self.this_turn = ThisTurn()
        self.statics = Statics()
        self.last_caster: Seat | None = None
        self.to_check: list[Piece] = []
        """The permanents that state-based actions have to look at."""
        self.ceasing: list[Piece] = []
        """Tokens that have left the battlefield, and last while their triggers are announced."""
        self.holding: dict[Piece, list[Piece]] = {}
        """What a source has exiled or made, for its later abilities."""
        self.exiled_until_leaves: dict[Piece, str] = {}
        """The sources that give back what they hold, and to which zone."""
        self.chosen: dict[Piece, str] = {}
        """The type or colour that was chosen for a source."""
        self.playable: dict[Piece, tuple[Seat, int]] = {}
        """Exiled cards that a player may play, and until which turn."""

    def perform(self, event: E) -> E:
        """The one way in which a game changes. Returns the event, as replacement effects have left it."""
        kind = type(event)
        if kind in self.replacements:
            self.replacements[kind](self, event)
        event.record(self.recorder)
        if event.is_remembered:
            self.this_turn.history.append(event)
        if kind in self.listeners:
            self.listeners[kind](event)
        return event

    def perform_all(self, events: Iterable[Event]) -> None:
        for event in events:
            self.perform(event)

    def by_rule(self, cause: str) -> Reason:
        """For what a rule does to an estimated state."""
        return self.recorder.causes[cause].as_estimate(self.estimates)

    def by_text_of(self, piece: Piece) -> Reason:
        return effect_of(piece, self.estimates)
