"""The replay as far as it is written, beside the next view of the table."""

from collections import Counter, defaultdict

from msgspec import Struct, field

from ...cards import effects as fx
from ...cards.model import CatalogNames, Named
from ...mapping.facts import Fact
from ...mapping.views import PoolMana, Thing, View
from ..output.objects import RecordedObject, Seat
from ..output.reasons import Reason, by_effect
from ..plans import Plan
from ..recording import Recording
from ..state.steps import STEP_NAMED, Step
from .mana.colors import Mana

NO_LIMIT = 1 << 62
"""MTGO numbers objects in the order in which they come about, so an id also marks a moment. This one is after all."""


class StackEntry(Struct, eq=False):
    """A spell or ability on the stack."""

    obj: RecordedObject
    source: RecordedObject
    """For a spell, the spell itself."""
    fact: Fact | None = None
    """The sentence that announced it."""
    plan: Plan | None = None
    targets: list[RecordedObject | Seat] = field(default_factory=list)
    is_resolving: bool = False
    searchers: list[Seat] = field(default_factory=list)
    """The players who have searched their library for it."""
    has_looked: bool = False
    """Its controller has looked at the top of a library."""

    @property
    def by(self) -> Reason:
        return by_effect(self.obj)

    @property
    def effects(self) -> tuple[fx.Effect, ...]:
        return self.plan.effects if self.plan else ()

    def does(self, *kinds: type[fx.Effect]) -> bool:
        return any(isinstance(effect, kinds) for effect in self.effects)


class Scene:
    """What has been written of a game, and what the next view has beyond that."""

    def __init__(
        self, recording: Recording, name_of: CatalogNames, view: View, first_seat: int, estimates: bool
    ) -> None:
        self.recording = recording
        self.recorder = recording.recorder
        self.ids = recording.ids
        self.cards = recording.cards
        self.name_of = name_of
        self.estimates = estimates
        self.unnamed: set[int] = set()
        """The catalog ids that nothing could name."""

        # The difference that is to be explained.
        self.view = view
        self.written: dict[int, Thing] = {}
        """The things that the replay has, by id. Library cards are left out: they come and go with each look."""
        self.unwritten: dict[int, Thing] = {}
        """The view's other things, in the order in which they came about."""
        self.gone: dict[int, RecordedObject] = {}
        """The objects that the view no longer has under their id."""
        self.compared: dict[int, Thing | None] = {}
        """The things whose traits have been written. One that has not changed is the same object in the next view."""
        self.stated: list[Fact] = []
        """Narrated effects that belong to the next resolution."""
        self.draws: Counter[Seat] = Counter()
        """Narrated draws that are not written yet."""

        # What is still to come before the view, and so has a claim on some of that difference.
        self.cast_ids: set[int] = set()
        self.triggering: set[int] = set()
        """The ids of the sources whose triggers are about to be announced. A token among them must not cease yet."""
        self.payment_follows = False
        """A spell or activation, which has a claim on taps and life."""
        self.turn_or_attack_follows = False
        """Either has a claim on taps."""
        self.is_combat_damage_due = False
        """It has a claim on life."""

        # The turn.
        self.starting_player = self.recorder.seats[first_seat]
        self.starts_late = False
        """The views start in mid-game."""
        self.round = 0
        """MTGO's number for the turn, which is the same for both players' turns."""
        self.has_drawn = False
        self.has_priority: Seat | None = None
        self.lines_at_priority = 0
        self.clocks: dict[str, str] = {}
        self.stack: list[StackEntry] = []
        self.attackers: dict[RecordedObject, RecordedObject | Seat] = {}
        self.blocks: list[tuple[RecordedObject, RecordedObject]] = []
        """Each is a blocker with its attacker."""
        self.ceasing: list[RecordedObject] = []
        """The tokens that have left the battlefield."""
        self.pool: dict[int, PoolMana] = {}
        """The mana that the replay has in the pools, by MTGO's serial number."""
        self.unspent: defaultdict[Seat, list[Mana]] = defaultdict(list)
        """The mana that has been made for the cost that is being paid."""

        # The game.
        self.delayed: dict[int, RecordedObject] = {}
        """The effects that wait to trigger, by MTGO's id."""
        self.counter_names: dict[int, str] = {}
        self.counter_facts: list[Fact] = []
        self.shows_attachments = False

    def look_at(self, view: View) -> None:
        things = view.things
        self.view = view
        self.gone = {oid: self.ids.by_oid[oid] for oid in self.written if oid not in things}
        new = sorted(things.keys() - self.written.keys())
        self.unwritten = {oid: things[oid] for oid in new if things[oid].zone != "library"}

    # Players and the turn

    def seat(self, player: Seat) -> int:
        return self.recorder.seats.index(player)

    @property
    def active(self) -> Seat:
        state = self.recorder.state
        return state.players.get(state.active or "", self.starting_player)

    @property
    def step(self) -> Step:
        return STEP_NAMED[self.recorder.state.step or "untap"]

    def life_lost(self, player: Seat) -> int:
        """How much less life the view gives a player than the replay does."""
        return player.life - self.view.life[self.seat(player)]

    def hand_surplus(self, player: Seat) -> int:
        """How many more cards the written hand has, once the draws are made, than the view's."""
        return len(player.zones["hand"]) + self.draws[player] - self.view.hand[self.seat(player)]

    def library_surplus(self, player: Seat) -> int:
        return player.library - self.draws[player] - self.view.library[self.seat(player)]

    def leaving_the_pool(self) -> list[PoolMana]:
        return [mana for serial, mana in self.pool.items() if serial not in self.view.mana]

    # Objects

    def named(self, thing: Thing) -> Named | None:
        name = self.name_of(thing.catalog)
        if name is None:
            self.unnamed.add(thing.catalog)
            return None
        return self.cards.named(name)

    def live(self, oid: int) -> RecordedObject | None:
        """The object that has or had an id, if it is still in the game."""
        obj = self.ids.by_oid.get(oid)
        return obj if obj and obj.live else None

    def track(self, obj: RecordedObject, thing: Thing) -> None:
        """Note that an object of the replay now stands for a thing."""
        self.ids.bind(obj, thing.oid)
        obj.likely_oid = thing.oid
        self.ids.go_on_from(thing.oid)
        self.written[thing.oid] = thing
        self.unwritten.pop(thing.oid, None)

    def release(self, oid: int) -> RecordedObject:
        """Take an object that is gone, in order to write where it went."""
        del self.written[oid]
        return self.gone.pop(oid)

    def cease_tokens(self) -> None:
        needed = [self.ids.by_oid.get(oid) for oid in self.triggering]
        for token in list(self.ceasing):
            if token not in needed:
                self.ceasing.remove(token)
                self.recorder.cease(token, self.recorder.causes["state-based-action"])

    # The stack

    @property
    def top(self) -> StackEntry | None:
        return self.stack[-1] if self.stack else None

    def has_left(self, entry: StackEntry) -> bool:
        thing = self.view.things.get(entry.obj.oid)
        return thing is None or thing.zone != "stack"

    @property
    def top_has_left(self) -> bool:
        return bool(self.stack) and self.has_left(self.stack[-1])

    def original_of(self, thing: Thing) -> StackEntry | None:
        """The spell on the stack that a thing could be a copy of."""
        for entry in self.stack:
            if entry.obj.kind == "card" and self.written.get(entry.obj.oid, thing).catalog == thing.catalog:
                return entry
        return None
