"""Turns the client log's state frames and snapshots into views."""

from dataclasses import dataclass, field

from ..readers.frames import ClientGame, Moment, Snapshot, read_snapshot
from ..readers.states import RawObject, RawState
from .payments import Payment, after_prompt
from .sentences import plain
from .tables import Mappings
from .views import SEATS, PoolMana, Thing, View

_CARD_ZONES = frozenset({"library", "hand", "graveyard", "battlefield", "stack", "exile", "command"})
_KEPT_ZONES = _CARD_ZONES | {"player", "entering"}
_LONGEST_ARRAY = 256


@dataclass(slots=True)
class Views:
    """A game's views, and what they show of the game as a whole."""

    views: list[View] = field(default_factory=list)
    seats: tuple[str, ...] = ()
    viewer: int | None = None


def seats_of(game: ClientGame) -> tuple[str, ...]:
    for moment in game.moments:
        if snapshot := _snapshot_of(moment):
            return snapshot.names
    return tuple(game.seats)


def _snapshot_of(moment: Moment) -> Snapshot | None:
    return read_snapshot(moment.snapshot) if moment.snapshot else None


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
        """The views of the moments at which nothing is half done."""
        result = Views(seats=seats_of(game))
        has_snapshots = any(moment.snapshot for moment in game.moments)
        payment: Payment | None = None
        for moment in game.moments:
            state = moment.state
            view = self._view_of(moment)
            if state and state.viewer in SEATS:
                result.viewer = state.viewer
            if view is None:
                if not has_snapshots and result.views:
                    break
                continue
            if view.exact and state:
                if state.prompt:
                    tapped = frozenset(oid for oid, thing in view.things.items() if thing.tapped)
                    payment = after_prompt(payment, state.prompt, tapped, view.position)
                if _is_half_done(view, state, payment):
                    continue
            view.payment = payment
            payment = None
            result.views.append(view)
        return result

    def _view_of(self, moment: Moment) -> View | None:
        """From the moment's state frame if that can be trusted, and else from its snapshot."""
        exact = self._from_state(moment, moment.state) if moment.state else None
        if exact and not moment.doubtful:
            return exact
        snapshot = _snapshot_of(moment)
        if snapshot is None or len(snapshot.names) != len(SEATS):
            return exact
        rough = self._from_snapshot(moment, snapshot)
        if exact and _agree(exact, rough):
            return exact
        return rough

    def _from_snapshot(self, moment: Moment, snapshot: Snapshot) -> View:
        things = {
            oid: Thing(oid, catalog, self.zones[zone], owner, controller)
            for oid, catalog, zone, owner, controller in snapshot.cards
            if self.zones.get(zone) in _CARD_ZONES and owner in SEATS and controller in SEATS
        }
        return View(moment.position, moment.ticks, snapshot.life, snapshot.hand, snapshot.library, things)

    def _from_state(self, moment: Moment, state: RawState) -> View:
        view = View(moment.position, moment.ticks, state.life, state.hand, state.library, {}, exact=True)
        view.active = state.active & 1
        view.round = state.round
        view.step = self.mappings.steps.get(state.step, "")
        view.clocks = state.clocks
        if state.priority in SEATS and not state.choosing:
            view.priority = state.priority
        known = self._things
        for raw in state.objects:
            if raw not in known:
                known[raw] = self._thing(raw, moment)
            thing = known[raw]
            if thing is None:
                continue
            if thing.zone == "player":
                view.player_counters[thing.oid] = thing.counters
            elif thing.zone == "waiting":
                view.delayed[thing.oid] = thing
            else:
                view.things[thing.oid] = thing
        for seat, serial, color, properties in state.mana:
            source = properties.get(self.ids["mana-source"])
            view.mana[serial] = PoolMana(
                seat & 1, self.colors.get(color, "C"), source if isinstance(source, int) else 0
            )
        return view

    def _zone(self, code: int, oid: int, moment: Moment) -> str:
        """A code that no mapping has is learned from the snapshot, which names every card's zone."""
        if code not in self.zones and (snapshot := _snapshot_of(moment)):
            names = (zone for its_oid, _, zone, _, _ in snapshot.cards if its_oid == oid)
            self.zones[code] = self.zones.get(next(names, ""), "")
        return self.zones.get(code, "")

    def _thing(self, raw: RawObject, moment: Moment) -> Thing | None:
        """None for an object that a replay has no use for, such as one half of a split card."""
        numbers = {key: value for key, value in raw.properties.items() if isinstance(value, int)}
        values = {name: numbers[key] for name, key in self.ids.items() if key in numbers}
        oid = values.get("id", 0)
        zone = self._zone(values.get("zone", 0), oid, moment)
        is_delayed = zone == "waiting" and bool(values.get("delayed"))
        if not (is_delayed or zone in _KEPT_ZONES) or values.get("half-of", 0) > 0:
            return None
        thing = _plain_thing(oid, zone, values)
        thing.previous_zone = self.zones.get(raw.previous_zone, "")
        thing.blocks = _array(numbers, self.ids["first-blocked"])
        thing.targets = _array(numbers, self.ids["first-target"])
        types = self.mappings.properties["types"]
        thing.types = {name: bool(numbers[key]) for name, key in types.items() if key in numbers}
        thing.counters = self._counters_on(raw)
        if is_delayed or values.get("triggered"):
            self._make_ability(thing, "triggered", raw, values)
        elif values.get("activated"):
            self._make_ability(thing, "activated", raw, values)
        return thing

    def _counters_on(self, raw: RawObject) -> dict[str | int, int]:
        counters = raw.properties.get(self.ids["counters"])
        if not isinstance(counters, dict):
            return {}
        return {
            self.counters.get(number) or int(number): count
            for number, count in counters.items()
            if isinstance(count, int) and count > 0
        }

    def _make_ability(self, thing: Thing, kind: str, raw: RawObject, values: dict[str, int]) -> None:
        thing.ability = kind
        thing.catalog = values.get("source-texture", 0) >> 1
        thing.previous = values.get("trigger-source", thing.previous)
        text = raw.properties.get(self.ids["ability-text"])
        if isinstance(text, str):
            thing.text = plain(text)


def _plain_thing(oid: int, zone: str, values: dict[str, int]) -> Thing:
    """A thing with those of its properties that are one number each."""
    owner = values.get("owner", 0) & 1
    controller = values.get("controller", owner) & 1
    return Thing(
        oid=oid,
        catalog=values.get("texture", 0) >> 1,
        zone=zone,
        owner=owner,
        controller=controller,
        previous=max(values.get("previous-id", 0), 0),
        tapped=bool(values.get("tapped")),
        power=values.get("power"),
        toughness=values.get("toughness"),
        damage=values.get("damage", 0),
        attacks=values.get("attack-target", 1 - controller) if values.get("attacking") else None,
        x=values.get("x"),
        attached=max(values.get("attached-to", 0), 0),
        face_down=bool(values.get("face-down")),
        transformed=bool(values.get("transformed")),
        token=bool(values.get("token")),
    )


def _array(numbers: dict[int, int], first: int) -> tuple[int, ...]:
    """MTGO sends a list as properties with ids that follow each other."""
    keys = (key for key in sorted(numbers) if first <= key < first + _LONGEST_ARRAY)
    return tuple(numbers[key] for key in keys if numbers[key] >= 0)


def _is_half_done(view: View, state: RawState, payment: Payment | None) -> bool:
    is_paying_other_costs = payment is not None and state.choosing and payment.position == view.position
    return state.half_done or is_paying_other_costs or bool(view.things_in("entering"))


def _agree(exact: View, rough: View) -> bool:
    if (exact.life, exact.hand, exact.library) != (rough.life, rough.hand, rough.library):
        return False
    places = {(thing.oid, thing.zone) for thing in exact.things.values()}
    return all((thing.oid, thing.zone) in places for thing in rough.things.values())
