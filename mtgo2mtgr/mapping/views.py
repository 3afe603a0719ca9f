"""Turns the client log's states and snapshots into views: what was on the table at one moment."""

from dataclasses import dataclass, field, replace

from ..readers.frames import ClientGame, Moment, Snapshot, read_snapshot
from ..readers.states import RawObject, RawState
from .payments import Payment, after_prompt
from .sentences import plain
from .tables import Mappings

_CARD_ZONES = {"library", "hand", "graveyard", "battlefield", "stack", "exile", "command"}
_SEATS = (0, 1)


@dataclass(slots=True, eq=False)
class Thing:
    """One of MTGO's objects. A snapshot gives only the first five fields."""

    oid: int
    catalog: int
    zone: str
    owner: int
    controller: int
    previous: int = 0
    """Its id before it changed zones; for an ability, its source's."""
    previous_zone: str = ""
    tapped: bool = False
    power: int | None = None
    toughness: int | None = None
    damage: int = 0
    counters: dict[str | int, int] = field(default_factory=dict)
    """By name, or by MTGO's number where no mapping names it."""
    attacks: int | None = None
    blocks: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    x: int | None = None
    ability: str = ""
    text: str = ""
    attached: int = 0
    face_down: bool = False
    transformed: bool = False
    token: bool = False
    types: dict[str, bool] = field(default_factory=dict)


@dataclass(slots=True)
class View:
    """The table after `position` records of narration. Only an `exact` one has the fields after `things`."""

    position: int
    time: int
    life: tuple[int, ...]
    hand: tuple[int, ...]
    library: tuple[int, ...]
    things: dict[int, Thing]
    exact: bool = False
    active: int = 0
    round: int = 0
    step: str = ""
    priority: int | None = None
    clocks: tuple[int, ...] = ()
    player_counters: dict[int, dict[str | int, int]] = field(default_factory=dict)
    mana: dict[int, tuple[int, str, int]] = field(default_factory=dict)
    """By serial number: the seat, the colour and the id of the source."""
    delayed: dict[int, Thing] = field(default_factory=dict)
    """The delayed triggers that are waiting."""
    payment: Payment | None = None
    """What the log's owner has paid since the view before."""


@dataclass(slots=True)
class Views:
    """A game's views, and what they tell of the game as a whole."""

    views: list[View] = field(default_factory=list)
    seats: tuple[str, ...] = ()
    viewer: int | None = None


def with_seats_swapped(view: View) -> View:
    """For a game in which the players sit the other way round than in the match's first."""

    def swap(number: int) -> int:
        return 1 - number if number in _SEATS else number

    things = {
        oid: replace(t, owner=swap(t.owner), controller=swap(t.controller), targets=tuple(map(swap, t.targets)))
        for oid, t in view.things.items()
    }
    return replace(
        view, life=view.life[::-1], hand=view.hand[::-1], library=view.library[::-1], clocks=view.clocks[::-1],
        things=things, active=swap(view.active), priority=None if view.priority is None else swap(view.priority),
        player_counters={swap(seat): counters for seat, counters in view.player_counters.items()},
        delayed={oid: replace(t, controller=swap(t.controller)) for oid, t in view.delayed.items()},
        mana={serial: (swap(seat), color, source) for serial, (seat, color, source) in view.mana.items()},
    )  # fmt: skip


def seats_of(game: ClientGame) -> tuple[str, ...]:
    snapshots = (read_snapshot(moment.snapshot) for moment in game.moments if moment.snapshot)
    return next((snapshot.names for snapshot in snapshots if snapshot), tuple(game.seats))


class ViewReader:
    """Reads one game's moments with the mappings' names for MTGO's numbers."""

    def __init__(self, mappings: Mappings) -> None:
        self.mappings = mappings
        self.ids = mappings.properties["objects"]
        self.zones = dict(mappings.zones)
        self.counters = {number: mappings.counter(name) for name, number in mappings.properties["counters"].items()}
        self.colors = {number: color for color, number in mappings.properties["mana"].items()}
        self._things: dict[RawObject, Thing | None] = {}

    def read(self, game: ClientGame) -> Views:
        """Each moment from its state frame if that can be trusted, and else from its snapshot."""
        result = Views(seats=seats_of(game))
        has_snapshots = any(moment.snapshot for moment in game.moments)
        payment: Payment | None = None
        for moment in game.moments:
            view = self._from_state(moment, moment.state) if moment.state else None
            snapshot = read_snapshot(moment.snapshot) if moment.snapshot and (not view or moment.doubtful) else None
            if snapshot and len(snapshot.names) == len(_SEATS):
                seen = self._from_snapshot(moment, snapshot)
                view = view if view and _agree(view, seen) else seen
            if moment.state and moment.state.viewer in _SEATS:
                result.viewer = moment.state.viewer
            if view is None:
                if not has_snapshots and result.views:
                    break
                continue
            if view.exact and (state := moment.state):
                tapped = frozenset(oid for oid, thing in view.things.items() if thing.tapped) if state.prompt else None
                payment = payment if tapped is None else after_prompt(payment, state.prompt, tapped, view.position)
                other_costs = payment and state.choosing and payment.position == view.position
                if state.half_done or other_costs or _is_entering(view):
                    continue
            view.payment, payment = payment, None
            result.views.append(view)
        return result

    def _from_snapshot(self, moment: Moment, snapshot: Snapshot) -> View:
        things = {
            oid: Thing(oid, catalog, self.zones[zone], owner, controller)
            for oid, catalog, zone, owner, controller in snapshot.cards
            if self.zones.get(zone) in _CARD_ZONES and owner in _SEATS and controller in _SEATS
        }
        return View(moment.position, moment.ticks, snapshot.life, snapshot.hand, snapshot.library, things)

    def _from_state(self, moment: Moment, state: RawState) -> View:
        view = View(moment.position, moment.ticks, state.life, state.hand, state.library, {}, exact=True)
        view.active, view.round, view.step = (state.active & 1, state.round, self.mappings.steps.get(state.step, ""))
        view.clocks = state.clocks
        view.priority = state.priority if state.priority in _SEATS and not state.choosing else None
        known = self._things
        for raw in state.objects:
            thing = known[raw] if raw in known else known.setdefault(raw, self._thing(raw, moment))
            if thing and thing.zone == "player":
                view.player_counters[thing.oid] = thing.counters
            elif thing and thing.zone == "waiting":
                view.delayed[thing.oid] = thing
            elif thing:
                view.things[thing.oid] = thing
        for seat, serial, color, properties in state.mana:
            source = properties.get(self.ids["mana-source"])
            view.mana[serial] = (seat & 1, self.colors.get(color, "C"), source if isinstance(source, int) else 0)
        return view

    def _zone(self, code: int, oid: int, moment: Moment) -> str:
        """A code that no mapping has is learned from the snapshot, which names every card's zone."""
        if code not in self.zones and moment.snapshot and (snapshot := read_snapshot(moment.snapshot)):
            names = [card[2] for card in snapshot.cards if card[0] == oid]
            self.zones[code] = self.zones.get(names[0], "") if names else ""
        return self.zones.get(code, "")

    def _thing(self, raw: RawObject, moment: Moment) -> Thing | None:
        numbers = {key: value for key, value in raw.properties.items() if isinstance(value, int)}
        found = {name: numbers[key] for name, key in self.ids.items() if key in numbers}
        oid, owner = found.get("id", 0), found.get("owner", 0) & 1
        zone = self._zone(found.get("zone", 0), oid, moment)
        is_delayed = zone == "waiting" and bool(found.get("delayed"))
        if not (is_delayed or zone in (*_CARD_ZONES, "player", "entering")) or found.get("half-of", 0) > 0:
            return None
        thing = Thing(oid, found.get("texture", 0) >> 1, zone, owner, found.get("controller", owner) & 1)
        thing.previous, thing.previous_zone = (
            max(found.get("previous-id", 0), 0),
            self.zones.get(raw.previous_zone, ""),
        )
        thing.tapped, thing.token = bool(found.get("tapped")), bool(found.get("token"))
        thing.face_down, thing.transformed = bool(found.get("face-down")), bool(found.get("transformed"))
        thing.power, thing.toughness, thing.x = found.get("power"), found.get("toughness"), found.get("x")
        thing.damage, thing.attached = found.get("damage", 0), max(found.get("attached-to", 0), 0)
        thing.attacks = found.get("attack-target", 1 - thing.controller) if found.get("attacking") else None
        thing.blocks, thing.targets = (_array(numbers, self.ids[name]) for name in ("first-blocked", "first-target"))
        thing.types = {
            name: bool(numbers[key]) for name, key in self.mappings.properties["types"].items() if key in numbers
        }
        if isinstance(counters := raw.properties.get(self.ids["counters"]), dict):
            thing.counters = {
                self.counters.get(k) or int(k): n for k, n in counters.items() if isinstance(n, int) and n > 0
            }
        if found.get("activated") or found.get("triggered") or is_delayed:
            thing.ability = "triggered" if found.get("triggered") or is_delayed else "activated"
            thing.catalog, thing.previous = (
                found.get("source-texture", 0) >> 1,
                found.get("trigger-source", thing.previous),
            )
            text = raw.properties.get(self.ids["ability-text"])
            thing.text = plain(text) if isinstance(text, str) else ""
        return thing


def _array(numbers: dict[int, int], first: int) -> tuple[int, ...]:
    return tuple(numbers[key] for key in sorted(numbers) if first <= key < first + 256 and numbers[key] >= 0)


def _is_entering(view: View) -> bool:
    return any(thing.zone == "entering" for thing in view.things.values())


def _agree(state: View, snapshot: View) -> bool:
    places = {(thing.oid, thing.zone) for thing in state.things.values()}
    counts = [(view.life, view.hand, view.library) for view in (state, snapshot)]
    return counts[0] == counts[1] and all((thing.oid, thing.zone) in places for thing in snapshot.things.values())
