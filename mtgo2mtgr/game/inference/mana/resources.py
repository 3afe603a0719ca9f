"""What a player has to pay with: sources that cost nothing, and resorts, which are the ways that cost something."""

from collections.abc import Collection
from enum import IntEnum, auto
from functools import partial
from operator import attrgetter

from msgspec import Struct

from ....cards import effects as fx
from ....cards.mana_costs import PHYREXIAN
from ....cards.model import COLORS, Face
from ....cards.terms import Measure, Zone
from ...rules.costs import payable_with
from ...rules.filters import measure
from ...rules.mana import ANY_COLOR, Way, sources_of, usual_ways, ways_to_pay_for
from ...rules.questions import WhichPayment
from ...state.objects import GameObject, Kind, Player
from ...state.stack import StackItem
from ..run import Run
from .assignment import Use

_MOST_SOURCES = 60
_ANY_MANA = Way((ANY_COLOR + "C",))
_BY_PRICE = attrgetter("price")
_HELPED_BY = {"convoke": "creature", "improvise": "artifact"}
_HELPED = frozenset({*_HELPED_BY, "delve", "harmonize"})


class Price(IntEnum):
    """What a resort costs. A player turns to them in this order."""

    FILTERING = auto()
    HELPER = auto()
    """A permanent is tapped for convoke or improvise."""
    DELVE = auto()
    OTHER_COST = auto()
    FLOATING = auto()
    """A source that has left the battlefield in this step was tapped first."""
    PAIN = auto()
    SACRIFICE = auto()
    PHYREXIAN_LIFE = auto()


class Resort(Struct, frozen=True):
    """One way of paying that costs more than a tap."""

    price: Price
    obj: GameObject | None = None
    """The permanent that is used, or the card that is delved."""
    way: Way | None = None
    symbol: str = ""
    """The Phyrexian symbol that is paid with life."""

    @property
    def uses_an_id(self) -> bool:
        return self.price is Price.DELVE or self.price is Price.SACRIFICE


class Resources(Struct):
    """All that a player could put towards one cost."""

    free: list[Use]
    """In the order in which the player would tap them."""
    resorts: list[Resort]


def resources_for(run: Run, question: WhichPayment, until: int) -> Resources:
    """`until` is the player's next untap step. Whatever the log shows untapped before then is left out."""
    player = question.player
    item = question.item
    reserved = run.needed_untapped(until)
    resources = _on_the_battlefield(run, player, item, reserved)
    if run.turn.floatable:
        resources.resorts += _floated(run, player)
    if run.memory.has_unknown_lands:
        resources.free += [(land, _ANY_MANA) for land in run.game.permanents_of(player) if _is_unknown_land(land)]
    if question.is_casting and not _HELPED.isdisjoint(item.face.keywords):
        resources.resorts += [each for each in _help_for(run, player, item) if each.obj not in reserved]
    for symbol in question.cost.symbols:
        if PHYREXIAN in symbol:
            resources.resorts.append(Resort(Price.PHYREXIAN_LIFE, symbol=symbol))
    versatile = {resort.obj for resort in resources.resorts}
    resources.free.sort(key=partial(_usefulness, versatile))
    resources.resorts.sort(key=_BY_PRICE)
    return resources


def _on_the_battlefield(run: Run, player: Player, item: StackItem, reserved: Collection[GameObject]) -> Resources:
    """The mana abilities of a player's permanents that could pay for an item."""
    resources = Resources([], [])
    for permanent, ways in sources_of(run.game, player)[:_MOST_SOURCES]:
        if permanent in reserved:
            continue
        if ways.is_restricted and item.source.card:
            ways = ways_to_pay_for(run.game, permanent, ways, item.source)
        if ways.free:
            resources.free.append((permanent, ways.free))
        for way in ways.costly:
            if _is_usable(run, permanent, way):
                resources.resorts.append(Resort(price_of_way(way), permanent, way))
    return resources


def _floated(run: Run, player: Player) -> list[Resort]:
    """The sources that left the battlefield in this step, and may have been tapped for mana first."""
    resorts = []
    for source, step in run.turn.floatable.items():
        free = usual_ways(source.face).free
        if free and step is run.game.step and source.controller is player and not source.is_permanent:
            resorts.append(Resort(Price.FLOATING, source, free))
    return resorts


def _usefulness(versatile: Collection[GameObject | None], use: Use) -> tuple[bool, int, bool, int]:
    """A player keeps creatures untapped, and then the sources that can give the most colours.

    The `versatile` sources can give more at a price.
    """
    permanent, way = use
    return "creature" in permanent.traits, -len(way.mana), permanent in versatile, len(way.mana[0])


def price_of_way(way: Way) -> Price:
    if way.is_sacrificed or any(isinstance(cost, fx.Sacrifice) for cost in way.other_costs):
        return Price.SACRIFICE
    if way.life:
        return Price.PAIN
    return Price.OTHER_COST if way.other_costs else Price.FILTERING


def _is_usable(run: Run, permanent: GameObject, way: Way) -> bool:
    if way.is_sacrificed and run.stays(permanent):
        return False
    return all(_could_go_unstated(run, permanent, cost) for cost in way.other_costs)


def _could_go_unstated(run: Run, permanent: GameObject, cost: fx.Effect) -> bool:
    """Whether a mana ability's cost can be paid, and without a sentence. One that has a sentence is paid there."""
    if isinstance(cost, fx.Tap):
        return any(
            not other.status.is_tapped for other in payable_with(run.game, permanent, cost) if other is not permanent
        )
    if isinstance(cost, fx.Sacrifice):
        return not all(map(run.stays, payable_with(run.game, permanent, cost)))
    if isinstance(cost, fx.RemoveCounters):
        return cost.counter in permanent.counters and cost.counter not in run.background.dialect.stated_counters
    return not isinstance(cost, fx.Discard | fx.AddCounters | fx.GetEnergy)


def _is_unknown_land(permanent: GameObject) -> bool:
    is_played = permanent.kind is Kind.CARD and not permanent.status.was_cast
    return is_played and not permanent.face.type_line and not permanent.status.is_tapped


def _help_for(run: Run, player: Player, item: StackItem) -> list[Resort]:
    """The cards that could be delved for a spell, and the permanents that could be tapped for it."""
    spell = item.face
    untapped = [obj for obj in run.game.permanents_of(player) if not obj.status.is_tapped]
    resorts = []
    if "harmonize" in item.named_costs:
        resorts += [_harmonizing(obj) for obj in untapped if obj.status.size]
    if "delve" in spell.keywords and not item.delved:  # a log that names one delved card names them all
        resorts += _delving(run, player, spell)
    for keyword, card_type in _HELPED_BY.items():
        if keyword in spell.keywords:
            resorts += [_helping(obj, keyword) for obj in untapped if card_type in obj.traits]
    return resorts[:_MOST_SOURCES]


def _harmonizing(creature: GameObject) -> Resort:
    """A creature pays as much generic mana as its power."""
    power = min(measure(creature, Measure.POWER), _MOST_SOURCES)
    return Resort(Price.HELPER, creature, Way(("",) * max(power, 1)))


def _delving(run: Run, player: Player, spell: Face) -> list[Resort]:
    """A spell that enters with counters is taken to want instants and sorceries exiled. Any other spares them."""
    wants_spells = spell.static(fx.EntersWithCounters) is not None
    cards = [card for card in player.zones[Zone.GRAVEYARD] if not run.stays(card)]
    cards.sort(key=lambda card: bool(card.face.types) == wants_spells)
    return [Resort(Price.DELVE, card) for card in cards]


def _helping(permanent: GameObject, keyword: str) -> Resort:
    """A permanent pays one generic mana, or with convoke one of its own colours."""
    colors = ""
    if keyword == "convoke":
        colors = "".join(letter for letter, color in COLORS.items() if color in permanent.traits)
    return Resort(Price.HELPER, permanent, Way((colors,)))
