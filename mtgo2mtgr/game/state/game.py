"""The whole state of a game."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct, field

from ...cards.effects import Effect
from ...cards.terms import Zone
from .objects import GameObject, Objects, Player, Subject
from .snapshots import Snapshot
from .stack import StackItem
from .steps import Step

if TYPE_CHECKING:
    from .events.base import Event

Answer = TypeVar("Answer")

FOR_EVER = 10**6
"""A turn that never comes."""
_OWN_ZONES = (Zone.LIBRARY, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND, Zone.SIDEBOARD)


class Question(Struct, Generic[Answer]):
    """Something that the rules cannot know: a player's decision, or a hidden card. See rules/questions.py."""


class Chooser(Protocol):
    """Whoever runs a game, and answers the rules' questions."""

    def __call__(self, question: Question[Answer], /) -> Answer: ...


class Modifier(Enum):
    """A change to the rules that lasts until some turn. Each is about one object or player, or about nothing."""

    EXILED_IF_IT_DIES = auto()
    STAYS_TAPPED = auto()
    PREPARED = auto()


class Ongoing(NamedTuple):
    """An effect that a spell or ability has left behind, and that works like a static ability."""

    effect: Effect
    item: StackItem
    last_turn: int


class Combat(Struct, eq=False):
    """Who attacks what, and who blocks whom. It ends within its turn."""

    attackers: dict[GameObject, Subject] = field(default_factory=dict)
    blockers: dict[GameObject, list[GameObject]] = field(default_factory=dict)
    """By attacker. An attacker stays blocked when its blockers have left."""
    ordered: set[GameObject] = field(default_factory=set)
    """The attackers whose blockers are known to be in the order in which they take damage."""
    prevented: set[tuple[GameObject, GameObject | None]] = field(default_factory=set)
    """The source and the recipient, or None for a player, of damage that is known to be prevented."""
    have_struck: set[GameObject] = field(default_factory=set)
    """Those whose damage has been dealt already."""

    def opposing(self, creature: GameObject) -> list[GameObject]:
        """The creatures that block one, or that it blocks."""
        blocked = [attacker for attacker, blockers in self.blockers.items() if creature in blockers]
        return [*self.blockers.get(creature, ()), *blocked]

    def fighters(self) -> list[GameObject]:
        return [*self.attackers, *(blocker for blockers in self.blockers.values() for blocker in blockers)]


class GameState(Struct, eq=False):
    """A game in progress. Only `apply` changes it, and `snapshot` copies it between turns."""

    choose: Chooser
    players: tuple[Player, Player]
    active: Player
    battlefield: Objects
    turn: int = 0
    step: Step = Step.UNTAP
    owes_draw: bool = False
    objects: list[GameObject] = field(default_factory=list)
    """All that have ever been in the game, apart from abilities."""
    stack: list[StackItem] = field(default_factory=list)
    """What waits to resolve, with the top last."""
    resolving: StackItem | None = None
    combat: Combat | None = None
    events: "list[Event]" = field(default_factory=list)
    """What has happened in this turn."""
    spells: tuple[StackItem, ...] = ()
    """Those that have been cast in this turn."""

    # Effects that last.
    modifiers: dict[tuple[Modifier, Subject | None], int] = field(default_factory=dict)
    """Each with the last turn in which it applies."""
    ongoing: tuple[Ongoing, ...] = ()
    shields: dict[Subject, int] = field(default_factory=dict)
    """How much more damage to each will be prevented in this turn."""
    borrowed: dict[GameObject, Player] = field(default_factory=dict)
    """Permanents that go back to a player at the end of the turn."""
    linked: dict[GameObject, tuple[GameObject, ...]] = field(default_factory=dict)
    """What each source has exiled or made, for its later abilities."""
    jailers: dict[GameObject, tuple[Zone, int]] = field(default_factory=dict)
    """The sources that give back their linked cards when they leave: to which zone, and their count of moves."""
    playable: dict[GameObject, tuple[Player, int]] = field(default_factory=dict)
    """The exiled cards that a player may play, and until which turn."""

    # What the rules have to look at, kept so that they need not look at everything.
    with_statics: Objects = field(default_factory=dict)
    """The permanents whose static abilities go on working."""
    attachments: Objects = field(default_factory=dict)
    boosted: Objects = field(default_factory=dict)
    affected_this_turn: Objects = field(default_factory=dict)
    unchecked: Objects = field(default_factory=dict)
    """The permanents that may have become subject to a state-based action."""
    changes: int = 0
    """How many things have changed on the battlefield since static abilities were last worked out."""
    other_changes: int = 0
    """Likewise for life totals, other zones and the turn, which fewer static abilities depend on."""

    vetoes: "dict[type[Event], Callable[[Any], bool]]" = field(default_factory=dict)
    """By these, whoever runs the game may stop an event of some kind from happening."""
    listeners: "dict[type[Event], Callable[[Any], None]]" = field(default_factory=dict)
    """By these, whoever runs the game hears of each event of some kind."""

    def apply(self, event: "Event") -> bool:
        """Make an event happen, unless it is vetoed. Return whether it has happened."""
        kind = type(event)
        if kind in self.vetoes and self.vetoes[kind](event):
            return False
        event.happen(self)
        self.events.append(event)
        if kind in self.listeners:
            self.listeners[kind](event)
        return True

    def opponent(self, player: Player) -> Player:
        return self.players[1 - player.seat]

    def is_under(self, modifier: Modifier, subject: Subject | None = None) -> bool:
        return bool(self.modifiers) and (modifier, subject) in self.modifiers

    def permanents_of(self, player: Player) -> list[GameObject]:
        return [obj for obj in self.battlefield if obj.controller is player]

    def objects_in(self, zone: Zone) -> list[GameObject]:
        """Both players' objects in a zone."""
        first, second = self.players
        if first.zones[zone] is second.zones[zone]:
            return list(first.zones[zone])
        return [*first.zones[zone], *second.zones[zone]]

    def close(self) -> None:
        """End the use of this state. What refers back to it is cut off, so that all of it is freed at once."""
        del self.choose, self.vetoes, self.listeners
        for player in self.players:
            player.zones = {}
            player.top_cards = ()

    def forget_events(self) -> None:
        """Begin a new list of events, and leave the old one to whoever holds it."""
        self.events = []

    def snapshot(self, more_records: Sequence[Struct] = (), more_containers: Sequence[Any] = ()) -> Snapshot:
        """Copy the state as it is between two turns, together with whatever else the caller keeps."""
        statuses = [obj.status for obj in self.battlefield]
        own_zones = [player.zones[zone] for player in self.players for zone in _OWN_ZONES]
        on_the_stack = self.players[0].zones[Zone.STACK]  # a game may end with spells there
        containers = [
            *own_zones, self.battlefield, on_the_stack, self.objects, self.stack, self.modifiers, self.shields,
            self.borrowed, self.linked, self.jailers, self.playable, self.with_statics, self.attachments, self.boosted,
            self.affected_this_turn, self.unchecked,
        ]  # fmt: skip
        return Snapshot([self, *self.players, *self.objects, *statuses, *more_records], [*containers, *more_containers])


def new_game(choose: Chooser) -> GameState:
    battlefield: Objects = {}
    stack: Objects = {}
    players = []
    for seat in (0, 1):
        zones: dict[Zone, Objects] = {zone: {} for zone in _OWN_ZONES}
        zones[Zone.BATTLEFIELD] = battlefield
        zones[Zone.STACK] = stack
        players.append(Player(seat, zones))
    return GameState(choose, (players[0], players[1]), players[0], battlefield)
