"""A run: one attempt at playing the game that a log is about."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from msgspec import Struct, field

from ...cards.database.lookup import Cards
from ...cards.effects import Stake
from ...cards.model import Ability
from ...cards.terms import Filter, Zone
from ...mapping.facts import Fact, Link
from ..state.causes import Cause
from ..state.events import Event, TimePasses
from ..state.game import GameState
from ..state.objects import GameObject, Kind, Player, Subject
from ..state.snapshots import Snapshot
from ..state.stack import StackItem
from ..state.steps import Step
from .checks import Check, Failure, Need, Remedy
from .choice_points import NO_EFFECTS, ORDER, Choices, Effects, Key, Option
from .decks import DeckLands
from .dialect import LogDialect
from .object_ids import ObjectIds
from .observations import Announcement, Observations
from .observations.id_counts import ids_to_resolve
from .orphans import Orphans
from .played_turn import Sign
from .priors import Priors, Situation

_DEEPEST = 20  # how far down the stack to look for ids that are still to be used

LIKELY = 30.0
UNLIKELY = 1 / LIKELY
"""Hints, for an option that a look ahead speaks for or against."""


class Background(Struct, frozen=True):
    """What is known apart from the game's own sentences."""

    cards: Cards
    dialect: LogDialect
    lands: DeckLands
    priors: Priors
    estimates: bool = True
    """False if the user wants only what the log states."""
    keeps_chat: bool = False


class Unnamed(Struct):
    """A card that was put onto the battlefield, or turned face up, without the log naming it."""

    key: Key
    what: Filter


class Memory(Struct, eq=False):
    """What a run knows, beside the state of the game, that lasts from turn to turn."""

    round: int = 0
    """MTGO's number for the turn, which counts both players' turns as one."""
    is_dealt: bool = False
    has_unknown_lands: bool = False
    companions: tuple[GameObject, ...] = ()
    own_turn_starts: tuple[int, int] = (0, 0)
    """The sentence at which each player's latest turn began."""
    unnamed: dict[GameObject, Unnamed] = field(default_factory=dict)
    declined: tuple[tuple[Player, Unnamed], ...] = ()
    """The chances to put a card onto the battlefield unnamed that players are thought to have let pass."""
    face_down: dict[str, GameObject] = field(default_factory=dict)
    """By the labels that a text log gives them."""
    renamed: list[GameObject] = field(default_factory=list)
    lingering: list[GameObject] = field(default_factory=list)
    """Tokens that have left the battlefield, and are kept until the log has announced their triggers."""
    obscured: dict[GameObject, int] = field(default_factory=dict)
    """The sources and targets of text that is not understood, each with the last turn in which it was."""
    ring_bearers: dict[GameObject, GameObject | None] = field(default_factory=dict)
    """By the emblem of the Ring."""
    kept_alive: list[Player] = field(default_factory=list)
    recent: tuple[StackItem, ...] = ()
    """The spells and abilities that were announced last."""


class TurnNotes(Struct, eq=False):
    """What a run notes during one turn."""

    choices: Choices
    start: int = 0
    """The turn's first sentence."""
    failures: list[Failure] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    items: dict[Announcement, StackItem] = field(default_factory=dict)
    announcements: dict[StackItem, Announcement] = field(default_factory=dict)
    contested: set[GameObject] = field(default_factory=set)
    """The spells that a counterspell was aimed at."""
    entering: int | Unnamed = 0
    """What is known of the card that is about to enter the battlefield: its id there, or that it has no name."""
    placed_tokens: set[GameObject] = field(default_factory=set)
    """Those that a sentence has put onto the battlefield, after another one has made them."""
    taken_back: set[Fact] = field(default_factory=set)
    """The sentences in which a creature stops a block that was never final."""
    last_revealed: tuple[int, GameObject] | None = None
    """The last card that was shown from a hand, with its sentence."""
    floatable: dict[GameObject, Step] = field(default_factory=dict)
    """The lands that have left the battlefield untapped, and so may have been tapped for mana first."""
    time: int = 0
    awaited_counters: dict[tuple[Subject, str], Cause] = field(default_factory=dict)
    """The counters that the rules would have changed, and that are left for the log to state."""
    have_triggered: set[GameObject] = field(default_factory=set)
    """The permanents that have had their trigger for entering."""
    explained: set[tuple[GameObject, Ability, Event]] = field(default_factory=set)
    """The events that a source's ability has already triggered for."""
    last_departure: int = -1
    """The last sentence at which a permanent left."""
    gap: int = 0
    """How many ids before the spell that is being paid for are not explained."""


class Run:
    """The state of the game, how far its log has been read, and what has been made of it."""

    __slots__ = (
        "at", "background", "game", "ids", "is_insisting", "is_late", "memory", "named", "now", "orphans", "seen",
        "turn",
    )  # fmt: skip
    game: GameState

    def __init__(self, seen: Observations, background: Background, is_late: bool) -> None:
        self.seen = seen
        self.background = background
        self.named = background.cards.named
        self.is_late = is_late
        """The log starts in mid-game."""
        self.ids = ObjectIds()
        self.orphans = Orphans(seen, self.ids)
        self.memory = Memory()
        self.turn = TurnNotes(Choices({}))
        self.at = 0
        """The sentence that is being read."""
        self.now = 0
        """The first sentence that is still evidence of the future. That is this one, until it has happened."""
        self.is_insisting = False

    def snapshot(self) -> Snapshot:
        ids = self.ids
        memory = self.memory
        containers: list[Any] = [ids.objects, ids.known, ids.likely, self.orphans.loosely_bound]
        containers += [memory.unnamed, memory.face_down, memory.obscured, memory.ring_bearers]
        containers += [memory.renamed, memory.lingering, memory.kept_alive]
        return self.game.snapshot([ids, memory], containers)

    def pass_time(self, fact: Fact) -> None:
        """Move the clock on to a sentence, once all that came before it has happened."""
        if fact.time != self.turn.time:
            self.turn.time = fact.time
            self.game.apply(TimePasses(fact.time))

    def mark_happened(self) -> None:
        """Stop taking the sentence that is being read as evidence that its objects stay where they are."""
        self.now = self.at + 1

    @contextmanager
    def insisting(self) -> Iterator[None]:
        """Make changes that the log demands, whatever else it seems to show."""
        self.is_insisting = True
        yield
        self.is_insisting = False

    # Choice points

    def key(self, question: str, item: StackItem | None = None) -> Key:
        """Name a choice point. One that belongs to a spell or ability keeps its name whenever that resolves."""
        moment = self.announcement_of(item).index if item else self.at
        return self.turn.choices.key(moment, question)

    def choose(self, key: Key, options: Sequence[Option]) -> Hashable:
        return self.turn.choices.choose(key, self.at, options).label

    def whether(
        self,
        situation: Situation,
        if_so: Effects = NO_EFFECTS,
        if_not: Effects = NO_EFFECTS,
        hint: float = 1.0,
        item: StackItem | None = None,
    ) -> bool:
        """Make a choice of yes or no. A `hint` above 1 speaks for yes."""
        chance = self.background.priors.chances[situation]
        options = (Option(True, chance, if_so, hint), Option(False, 1 - chance, if_not))
        return self.choose(self.key(situation, item), options) is True

    def name_learnt(self, key: Key) -> Link | None:
        """The name that a hidden card has turned out to have, in an earlier run."""
        label = self.choose(key, [Option(self.turn.choices.revisions.get(key), 1, NO_EFFECTS)])
        return Link(*label) if isinstance(label, tuple) else None

    # Checks

    def fail(self, check: Check, *needs: Need, remedy: Remedy | None = None, size: int = 1) -> None:
        self.turn.failures.append(Failure(check, self.at, needs, remedy, size))

    def another_order(self) -> Need:
        """The need for things to have happened in another order in this turn."""
        return Need(ORDER, since=self.turn.start)

    def note_sign(self, name: str, *stakes: Stake) -> None:
        self.turn.signs += [Sign(name, stake) for stake in stakes]

    # Looking ahead

    def announcement_of(self, item: StackItem) -> Announcement:
        """The sentence that announced a spell or ability, or what it is a copy of."""
        while item.original:
            item = item.original
        return self.turn.announcements[item]

    def is_needed(self, item: StackItem) -> bool:
        """Whether the log needs a spell or ability to be on the stack later."""
        return not item.original and self.turn.announcements[item].needed_until >= self.now

    def stays(self, obj: GameObject) -> bool:
        """Whether the log will show an object where it is now."""
        if self.seen.id_counts.anchors or obj in self.ids.known:
            return self.stays_by_id(obj)
        if not obj.card or obj.zone not in (Zone.BATTLEFIELD, Zone.STACK) or not obj.face.types:
            return False
        name = obj.face.name
        sightings = self.seen.sightings
        if not sightings.is_named_later(name, self.now) and not sightings.is_named_later(f"{name} Token", self.now):
            return False
        return not any(other is not obj and other.face.name == name for other in self.game.battlefield)

    def stays_by_id(self, obj: GameObject) -> bool:
        return self.seen.sightings.last_seen.get(self.ids.known.get(obj, 0), -1) >= self.now

    def next_trigger(self, obj: GameObject) -> int | None:
        """The next sentence in which an object triggers under the id that it has now."""
        return self.seen.sightings.next_trigger(self.ids.known.get(obj, 0), self.now)

    def needed_untapped(self, until: int) -> set[GameObject]:
        """The permanents that the log shows attacking, blocking or being tapped for a cost, from now until then."""
        needed = set()
        for link in self.seen.sightings.shown_untapped(self.at, until):
            if link.oid in self.ids.objects:
                needed.add(self.ids.objects[link.oid])
            elif not link.oid or self.orphans.is_unclaimed(link.oid):
                name = link.name.removesuffix(" Token")
                namesakes = (obj for obj in self.game.battlefield if obj.face.name == name and obj not in needed)
                needed.update(
                    islice((obj for obj in namesakes if obj not in self.ids.known and not obj.status.is_tapped), 1)
                )
        return needed

    def hidden_card(self, player: Player, zone: Zone, oid: int = 0) -> GameObject | None:
        return self.ids.hidden_card(player, zone, oid, self.seen.sightings.last_seen)

    @property
    def counts_ids(self) -> bool:
        """Whether the count of ids is evidence yet."""
        return self.ids.anchor > 0 and self.seen.id_counts.add_up

    def spare_ids(self) -> int | None:
        """How many ids before the next anchor nothing known accounts for. None if there is no telling."""
        ahead = self.seen.id_counts.next_anchor(self.now)
        if ahead is None or not self.counts_ids:
            return None
        game = self.game
        spare = self.ids.unused_before(ahead.oid) - ahead.ids_before
        if game.combat:
            spare -= 1
        for item in game.stack[-_DEEPEST:]:
            spare -= ids_to_resolve(self.announcement_of(item).plan)
        if game.resolving and game.resolving.obj.kind is Kind.CARD and game.resolving.obj.zone is Zone.STACK:
            spare -= 1
        return self.ids.beyond_tolerance(spare)

    def hint_from_ids(self, used: int = 1) -> float:
        """A hint for an option that would use this many ids."""
        spare = self.spare_ids()
        if spare is None:
            return 1.0
        return LIKELY if spare >= used else UNLIKELY
