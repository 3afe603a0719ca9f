"""Works out the amounts of rules text, such as "the number of artifacts you control". None means unknown."""

from typing import TYPE_CHECKING

from ... import limits
from ...cards.model import CARD_TYPES, COLORS, LAND_TYPES
from ...cards.terms import (
    CardTypes,
    Count,
    Devotion,
    Fraction,
    Greatest,
    PlayerCounters,
    Quantity,
    Sum,
    Tally,
    Times,
    Total,
    Value,
    Who,
    Zone,
)
from ..state.objects import POISON, GameObject, Kind, Player
from ..state.stack import StackItem
from .characteristics import size_of
from .filters import measure
from .history import deed_in

if TYPE_CHECKING:
    from .scope import Scope

_PARTY = frozenset({"cleric", "rogue", "warrior", "wizard"})
_REMEMBERED_EVENTS = 1500  # so that a combo turn takes linear time
_CARD = Kind.CARD


def amount(scope: "Scope", quantity: Quantity) -> int | None:
    match quantity:
        case int():
            return quantity
        case Count():
            return scope.count(quantity.zone, quantity.what)
        case Times():
            return _multiple(scope, quantity)
        case Fraction():
            return _fraction(scope, quantity)
        case Total():
            return sum(measure(obj, quantity.measure) for obj in scope.fitting(Zone.BATTLEFIELD, quantity.what))
        case PlayerCounters():
            return scope.you.counters.get(quantity.name, 0)
        case Value():
            return _of_a_player(scope, quantity)
        case CardTypes():
            return _card_types(scope, quantity)
        case Sum():
            parts = [amount(scope, part) for part in quantity.parts]
            return None if None in parts else sum(filter(None, parts))
        case Greatest():
            objects = scope.fitting(quantity.zone, quantity.what)
            return max((measure(obj, quantity.measure) for obj in objects), default=0)
        case Tally():
            return _tally(scope, quantity)
        case Devotion():
            symbols = [each for obj in scope.game.permanents_of(scope.you) for each in obj.face.mana_cost.symbols]
            return sum(not set(symbol).isdisjoint(quantity.letters) for symbol in symbols)


def _fraction(scope: "Scope", fraction: Fraction) -> int | None:
    whole = amount(scope, fraction.quantity)
    if whole is None:
        return None
    if fraction.rounds_up:
        whole += fraction.divisor - 1
    return whole // fraction.divisor


def _multiple(scope: "Scope", times: Times) -> int | None:
    value = amount(scope, times.quantity)
    if value is None:
        return None
    return max(min(value * times.factor, limits.NUMBER), -limits.NUMBER)


def _traits_among(objects: list[GameObject]) -> frozenset[str]:
    return frozenset().union(*[obj.traits for obj in objects])


def _card_types(scope: "Scope", quantity: CardTypes) -> int:
    cards = scope.fitting(quantity.zone, quantity.what)
    return len(CARD_TYPES & _traits_among([card for card in cards if card.kind is _CARD]))


def _tally(scope: "Scope", tally: Tally) -> int:
    doer = _doer(scope, tally.who)
    total = 0
    for event in scope.game.events[-_REMEMBERED_EVENTS:]:
        done = deed_in(event, tally.deed)
        if done and doer in (None, done.player) and (done.obj is None or scope.fits(done.obj, tally.what)):
            total += done.amount
    return total


def _doer(scope: "Scope", who: Who) -> Player | None:
    """The player whose deeds count, or None for both."""
    game = scope.game
    if who is Who.YOU:
        return scope.you
    if who is Who.OPPONENT:
        return game.opponent(scope.you)
    return None if who is Who.PLAYERS else scope.that_player()


def _of_a_player(scope: "Scope", value: Value) -> int | None:
    game = scope.game
    you = scope.you
    match value:
        case Value.LANDS_PLAYED if game.active is you:
            return you.lands_played
        case Value.TURNS:
            return you.turns
        case Value.STARTING_LIFE:
            return you.starting_life
        case Value.THAT_PLAYERS_LIFE:
            return max(scope.that_player().life, 0)
        case Value.THAT_PLAYERS_LIBRARY_SIZE:
            return scope.that_player().library_size
        case Value.OPPONENTS_POISON:
            return game.opponent(you).counters.get(POISON, 0)
        case Value.PARTY:
            creatures = [obj for obj in game.permanents_of(you) if obj.is_creature and obj.traits & _PARTY]
            return min(len(_PARTY & _traits_among(creatures)), len(creatures))
        case Value.LIFE:
            return max(you.life, 0)
        case Value.OPPONENTS_LIFE:
            return game.opponent(you).life
        case Value.LIBRARY_SIZE:
            return you.library_size
        case Value.DOMAIN:
            return len(LAND_TYPES & _traits_among(game.permanents_of(you)))
        case Value.COLORS_AMONG:
            return len(_traits_among(game.permanents_of(you)).intersection(COLORS.values()))
    return _of_the_source(scope, value)


def _of_the_source(scope: "Scope", value: Value) -> int | None:
    source = scope.source
    size = size_of(source)
    match value:
        case Value.LEVEL if "class" in source.traits:
            return source.status.level
        case Value.LEVEL:
            return source.counters.get("level", 0)
        case Value.TIMES_PAID:
            repeats = source.status.repeats or (scope.item.repeats if scope.item else 0)
            return repeats or int("kicker" in source.status.named_costs)  # "with kicker" is once at least
        case Value.ITS_COUNTERS if not (scope.item and scope.item.it):
            holder = source.status.host or source
            return sum(holder.counters.values()) if holder.is_permanent else holder.status.last_counters
        case Value.ITS_MANA_VALUE if scope.item is None:
            return (source.status.host or source).face.mana_value
        case Value.MANA_SPENT:
            return source.face.mana_cost.with_x(amount(scope, Value.X) or 0).total
        case Value.X if scope.item and scope.item.x is not None:
            return scope.item.x
        case Value.X if source.is_permanent:
            return source.status.x
        case Value.COUNTERS if source.is_permanent:
            return sum(source.counters.values())
        case Value.COUNTERS:
            return source.status.last_counters
        case Value.POWER if size:
            return size[0]
        case Value.TOUGHNESS if size:
            return size[1]
    if scope.item is None:
        return None
    return _of_the_item(scope.item, value)


def _of_the_item(item: StackItem, value: Value) -> int | None:
    match value:
        case Value.THAT_MUCH | Value.ENERGY_PAID:
            return item.that_much
        case Value.THIS_WAY:
            return item.how_many
        case Value.CARDS_SHOWN:
            return len(item.shown) or None
        case Value.COLORS_SPENT:
            return item.colors_spent
        case Value.SPELLS_DELVED:
            return sum(not card.face.types for card in item.delved if card.card)
    return _of_it(item, value)


def _of_it(item: StackItem, value: Value) -> int | None:
    """Work out a number of the object that was last mentioned."""
    aimed_at = [target.subject for target in item.targets if isinstance(target.subject, GameObject)]
    it = next(iter(item.it or aimed_at), item.source.status.host or item.source)
    size = size_of(it)
    match value:
        case Value.ITS_MANA_VALUE if (item.it or aimed_at) and it.card:
            return it.face.mana_value
        case Value.ITS_COUNTERS:
            return sum(it.counters.values()) if it.is_permanent else it.status.last_counters
        case Value.ITS_COLORS if item.it and it.card:
            return len(it.traits.intersection(COLORS.values()))
        case Value.ITS_POWER if size:
            return size[0]
        case Value.ITS_TOUGHNESS if size:
            return size[1]
        case Value.ITS_SIZE_GAP if size:
            return abs(size[0] - size[1])
    return None
