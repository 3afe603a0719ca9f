"""Views: what was on the table at one moment, as a state frame or a snapshot of the client log shows it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .payments import Payment

SEATS = (0, 1)


@dataclass(slots=True, eq=False)
class Thing:
    """One of MTGO's objects, by MTGO's own word for them. A snapshot gives only the first five fields."""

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
    """For an ability, its kind."""
    text: str = ""
    attached: int = 0
    face_down: bool = False
    transformed: bool = False
    token: bool = False
    types: dict[str, bool] = field(default_factory=dict)
    """The card types that effects have added or taken away."""


class PoolMana(NamedTuple):
    """One mana in a player's pool."""

    seat: int
    color: str
    source: int
    """The id of the permanent that made it."""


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
    mana: dict[int, PoolMana] = field(default_factory=dict)
    """By serial number."""
    delayed: dict[int, Thing] = field(default_factory=dict)
    """The delayed triggers that are waiting."""
    payment: Payment | None = None
    """What the log's owner has paid since the view before."""

    def things_in(self, zone: str) -> list[Thing]:
        return [thing for thing in self.things.values() if thing.zone == zone]

    def attackers(self) -> list[Thing]:
        return [thing for thing in self.things.values() if thing.attacks is not None]


def with_seats_swapped(view: View) -> View:
    """For a game in which the players sit the other way round than in the match's first."""
    return replace(
        view,
        life=view.life[::-1],
        hand=view.hand[::-1],
        library=view.library[::-1],
        clocks=view.clocks[::-1],
        things={oid: _swapped_thing(thing) for oid, thing in view.things.items()},
        active=_swapped(view.active),
        priority=None if view.priority is None else _swapped(view.priority),
        player_counters={_swapped(seat): counters for seat, counters in view.player_counters.items()},
        delayed={oid: _swapped_thing(thing) for oid, thing in view.delayed.items()},
        mana={serial: mana._replace(seat=_swapped(mana.seat)) for serial, mana in view.mana.items()},
    )


def _swapped(oid: int) -> int:
    """The players have the ids 0 and 1. Any other id stays as it is."""
    return 1 - oid if oid in SEATS else oid


def _swapped_thing(thing: Thing) -> Thing:
    targets = tuple(map(_swapped, thing.targets))
    return replace(thing, owner=_swapped(thing.owner), controller=_swapped(thing.controller), targets=targets)
