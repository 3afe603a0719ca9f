"""Numbers, whether they are written out or have to be worked out."""

from dataclasses import dataclass

from ...model import COLORS
from ...terms import (
    ANYTHING,
    AnyOf,
    CardType,
    CardTypes,
    Count,
    Deed,
    Devotion,
    Filter,
    Fraction,
    Greatest,
    Measure,
    PlayerCounters,
    Quantity,
    Relation,
    Sum,
    Tally,
    Total,
    Value,
    Who,
    Zone,
    times,
)
from ..steps import Origin, Pile, Subject
from .descriptions import WHOSE, Description, Terms
from .rules import alike, phrases, rule, same

_SPELLS = (AnyOf((CardType("instant"), CardType("sorcery"))),)
_SYMBOLS = {name: letter for letter, name in COLORS.items()}
_OWN: dict[Measure, Quantity] = {Measure.POWER: Value.POWER, Measure.TOUGHNESS: Value.TOUGHNESS}
_ITS = {
    Measure.POWER: Value.ITS_POWER,
    Measure.TOUGHNESS: Value.ITS_TOUGHNESS,
    Measure.MANA_VALUE: Value.ITS_MANA_VALUE,
}
_LIFE = {Who.YOU: Value.LIFE, Who.OPPONENT: Value.OPPONENTS_LIFE, Who.PLAYERS: Value.THAT_PLAYERS_LIFE}


@dataclass(frozen=True)
class Scale:
    """The "for each ..." or "equal to ..." after an amount."""

    quantity: Quantity


def scaled(written: Quantity | None, scale: Scale | None) -> Quantity:
    """An amount as a whole, from the number before its noun and the words after it."""
    if written is None:
        written = 1
    return times(written, scale.quantity) if scale else written


def life_of(player: Who) -> Quantity:
    return _LIFE.get(player, Value.THAT_PLAYERS_LIFE)


def count_of(description: Description) -> Quantity:
    """How many objects fit a description."""
    origin = description.origin
    if origin.place is Pile.LINKED and description.terms == _SPELLS:
        return Value.SPELLS_DELVED
    if origin.place is Pile.LINKED:
        return Count(Zone.EXILE, description.what.plus(Relation.LINKED))
    if origin.place is Pile.SEEN or Relation.IT in description.terms:
        return Count(Zone.NOWHERE, description.what.plus(Relation.OTHER)) if description.terms else Value.THIS_WAY
    if origin == Origin(Zone.LIBRARY, Who.YOU) and not description.terms:
        return Value.LIBRARY_SIZE
    is_hidden = origin.place is Zone.HAND and bool(description.terms)
    if is_hidden or origin.place not in (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.HAND, Zone.EXILE):
        return Value.UNREAD
    return Count(Zone(origin.place), description.what.plus(*WHOSE[origin.owner]))


# Counts, which stand before a noun

same("count", "NUMBER")
phrases("count", {"(a|one)": 1, "two": 2, "x": Value.X, "that (much|many)": Value.THAT_MUCH})
phrases("rounded", {"[,] rounded up [,]": True, "[,] rounded down [,]": False})


@rule("count", "twice <count>")
def _twice(quantity: Quantity) -> Quantity:
    return times(2, quantity)


@rule("count", "NUMBER times x")
def _multiple_of_x(factor: int) -> Quantity:
    return times(factor, Value.X)


@rule("count", "half (x|that many|that much) [<rounded>]")
def _half_x(rounds_up: bool | None) -> Quantity:
    return Fraction(Value.X, rounds_up=bool(rounds_up))


@rule("count", "x plus <count>")
def _more_than_x(more: Quantity) -> Quantity:
    return Sum((Value.X, more))


@rule("scale", "for each <counted>", "equal to <quantity>")
def _scale(quantity: Quantity) -> Scale:
    return Scale(quantity)


@rule("scale", "for each <counted> and [for] each <counted>")
def _two_scales(first: Quantity, second: Quantity) -> Scale:
    return Scale(Sum((first, second)))


# What can be counted, after "for each" or "the number of"


@rule("counted", "<description>")
def _objects(description: Description) -> Quantity:
    return count_of(description)


@rule("counted", "<kinds> you own in exile and in your graveyard")
def _exiled_or_buried(kinds: Terms) -> Quantity:
    zones = (Zone.EXILE, Zone.GRAVEYARD)
    return Sum(tuple(count_of(Description(kinds, Origin(zone, Who.YOU))) for zone in zones))


@rule("counted", "<description> beyond the first")
def _all_but_one(description: Description) -> Quantity:
    return Sum((count_of(description), -1))


phrases("counted", {
    "?": Value.UNREAD,
    "basic land type among lands you control": Value.DOMAIN,
    "color among permanents you control": Value.COLORS_AMONG,
    "(of (its|that <noun> 's) colors|colors (it|that <noun>) is)": Value.ITS_COLORS,
    "color of mana spent [to cast (~|it)]": Value.COLORS_SPENT,
    "[NUMBER] life you have": Value.LIFE,
    "<counter> on ~": Value.COUNTERS,
    "<counter> on (it|her|<earlier>|<host>)": Value.ITS_COUNTERS,
    "<counter> removed [from ~] this way": Value.THAT_MUCH,
    "<kinds> [<player>] (destroyed|sacrificed|tapped|returned|chosen|drawn) this way": Value.THIS_WAY,
        "<kinds> [<player>] (that died|dealt damage) this way": Value.THIS_WAY,
    "<kinds> returned to (your|its owner 's) hand this way": Value.THIS_WAY,
    "NUMBER (damage (dealt|prevented)|life lost) this way": Value.THAT_MUCH,
    "time (~|it) was kicked": Value.TIMES_PAID,
    "creature in your party": Value.PARTY,
    "(opponent [you have]|opponent you attacked this (turn|combat))": 1,
    "player": 2,
    "card type among cards in your graveyard": CardTypes(Zone.GRAVEYARD, Filter((Relation.YOURS,))),
    "card type among cards in all graveyards": CardTypes(Zone.GRAVEYARD),
    "card type among cards exiled with ~": CardTypes(Zone.EXILE, Filter((Relation.LINKED,))),
})  # fmt: skip


@rule("counted", "COUNTER you have")
def _your_counters(name: str) -> Quantity:
    return PlayerCounters(name)


@rule("counted", "COUNTER (your opponents|an opponent) have")
def _their_counters(name: str) -> Quantity:
    return Value.OPPONENTS_POISON if name == "poison" else Value.UNREAD


phrases("deed", {
    "cast": Deed.CAST,
    "(drawn|drew)": Deed.DREW,
    "[cycled or] discarded": Deed.DISCARDED,
    "sacrificed": Deed.SACRIFICED,
    "attacked with": Deed.ATTACKED,
})  # fmt: skip
phrases("fate", {
    "(died|was put into (a|your) graveyard from the battlefield)": Deed.DIED,
    "left the battlefield": Deed.LEFT,
    "(entered|enter) [the battlefield]": Deed.ENTERED,
    "attacked": Deed.ATTACKED,
})  # fmt: skip
phrases("life_deed", {"gained": Deed.GAINED_LIFE, "lost": Deed.LOST_LIFE})
phrases("control", {"under your control": Who.YOU, "under (an opponent 's|your opponents 's) control": Who.OPPONENT})


@rule("counted", "<kinds> <player> [have] <deed> this turn")
def _deeds(kinds: Terms, player: Subject, deed: Deed) -> Quantity:
    return Tally(deed, player.who, ANYTHING.plus(*kinds))


@rule("counted", "<description> that <fate> [<control>] this turn")
def fates(description: Description, deed: Deed, controller: Who | None) -> Quantity:
    return Tally(deed, controller or Who.PLAYERS, description.what)


# Quantities, after "equal to" or "where X is"

same("quantity", "<count>", "the [total] number of <counted>")
rule("quantity", "twice <quantity>")(_twice)
phrases("quantity", {
    "?": Value.UNREAD,
    "the amassed SUBTYPE 's power": Value.ITS_POWER,
    "your starting life total": Value.STARTING_LIFE,
    "the amount of mana spent to cast (~|it)": Value.MANA_SPENT,
    "the amount of mana spent to cast that spell": Value.ITS_MANA_VALUE,
    "the [amount of] (life|damage) [<player>] (dealt|prevented|paid) [this way]": Value.THAT_MUCH,
    "the [amount of] life (<player> (lost|gained) this way|(lost|gained) [this way])": Value.THAT_MUCH,
    "that (number|amount|damage)": Value.THAT_MUCH,
    "the amount of ENERGY paid this way": Value.ENERGY_PAID,
    "the difference between (its|that <noun> 's) power and [its] toughness": Value.ITS_SIZE_GAP,
})  # fmt: skip


@rule("quantity", "<whose> life total")
def _life_total(player: Who) -> Quantity:
    return life_of(player)


@rule("quantity", "[the [(amount of|total)]] life <player> [have] <life_deed> this turn")
def _life_this_turn(player: Subject, deed: Deed) -> Quantity:
    return Tally(deed, player.who)


rule("counted", "NUMBER life <player> [have] <life_deed> this turn")(lambda one, *parts: _life_this_turn(*parts))
alike("measured", Who.IT, "(its|her|their)", "<earlier> 's", "<host> 's", "target <description> 's")
alike("measured", Who.SELF, "~ 's")


@rule("quantity", "<measured> <measure>")
def _measure(whose: Who, measure: Measure) -> Quantity:
    return _OWN.get(measure, Value.ITS_MANA_VALUE) if whose is Who.SELF else _ITS[measure]


@rule("quantity", "the <measure> of <thing>")
def _measure_of(measure: Measure, thing: Subject) -> Quantity:
    if thing.who in (Who.EACH, Who.CHOICE) and thing.origin.place is not Pile.SEEN:
        return Value.UNREAD
    return _measure(thing.who, measure)


@rule("quantity", "the (greatest|highest) <measure> among <description>")
def _greatest(measure: Measure, description: Description) -> Quantity:
    if description.origin.place is Pile.SEEN:
        return Greatest(measure, description.what, Zone.NOWHERE)
    count = count_of(description)
    return Greatest(measure, count.what, count.zone) if isinstance(count, Count) else Value.UNREAD


@rule("quantity", "the total <measure> of <description>")
def _total(measure: Measure, description: Description) -> Quantity:
    return Total(measure, description.what) if description.origin.place is Zone.BATTLEFIELD else Value.UNREAD


alike("quantity", Value.UNREAD, "your devotion to that color", "your speed")


@rule("quantity", "your devotion to <color> [and <color>]")
def _devotion(color: str, other: str | None) -> Quantity:
    return Devotion(_SYMBOLS[color] + _SYMBOLS.get(other or "", ""))


@rule("quantity", "<quantity> plus <quantity>")
def _plus(first: Quantity, second: Quantity) -> Quantity:
    return Sum((first, second))


@rule("quantity", "<quantity> minus <quantity>")
def _minus(first: Quantity, second: Quantity) -> Quantity:
    return Sum((first, times(-1, second)))


@rule("quantity", "NUMBER times <quantity>")
def _multiple(factor: int, quantity: Quantity) -> Quantity:
    return times(factor, quantity)


@rule("quantity", "half <quantity> [<rounded>]")
def _half(quantity: Quantity, rounds_up: bool | None) -> Quantity:
    return Fraction(quantity, rounds_up=bool(rounds_up))
