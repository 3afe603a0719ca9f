"""Changes to a permanent's size, types and abilities."""

from dataclasses import replace

from ... import effects as fx
from ...model import LAND_COLORS, LAND_TYPES
from ...terms import AnyOf, Both, CardType, Duration, Filter, ItIs, Quantity, Relation, Sum, Term, Trait, Value, Who
from ..keywords import keywords_meant
from ..steps import Grant, Steps, Subject, Unfollowed
from .amounts import Scale, scaled
from .descriptions import Kind, Terms
from .rules import NotUnderstood, alike, phrases, rule, same, series

Size = tuple[Quantity, Quantity]

_NONBASIC_TYPES = ("cave", "desert", "gate", "lair", "locu", "mine", "power-plant", "sphere", "tower", "town", "urza'")
_YOUR_LAND = Filter((CardType("land"), Relation.YOURS))


def words_of(terms: Terms) -> tuple[str, ...]:
    """The colours and types among some terms."""
    words: list[str] = []
    for term in terms:
        if isinstance(term, AnyOf | Both):
            words += words_of(term.terms)
        elif isinstance(term, Trait | CardType):
            words.append(term.word)
    return tuple(words)


def _gains(*keywords: str) -> Steps:
    return [fx.Pump(keywords=keywords)]


# Size


@rule("predicate", "get [an additional] BONUS [<duration>] [<scale>]")
def _gets(bonus: Size, duration: Duration | None, scale: Scale | None) -> Steps:
    power, toughness = (scaled(each, scale) for each in bonus)
    return [fx.Pump(power, toughness, duration=duration or Duration.ALWAYS)]


@rule("predicate", "get BONUS <scale> and BONUS <scale>")
def _gets_two(first: Size, first_scale: Scale, second: Size, second_scale: Scale) -> Steps:
    return [*_gets(first, None, first_scale), *_gets(second, None, second_scale)]


@rule("predicate", "get [your choice of] BONUS or BONUS")
def _gets_either(first: Size, second: Size) -> Steps:
    return [fx.Pump(*first, optional=True), fx.Pump(*second, when=fx.DID_NOT)]


@rule("predicate", "have base power and toughness SIZE")
def _has_base_size(size: Size) -> Steps:
    return [fx.Pump(*size, sets_base=True)]


@rule("predicate", "have base power and toughness each equal to <quantity>")
def _has_computed_base_size(quantity: Quantity) -> Steps:
    return _has_base_size((quantity, quantity))


@rule("predicate", "have base power <count>")
def _has_base_power(power: Quantity) -> Steps:
    return _has_base_size((power, Value.PRINTED))


@rule("predicate", "have base toughness <count>")
def _has_base_toughness(toughness: Quantity) -> Steps:
    return _has_base_size((Value.PRINTED, toughness))


phrases("sizes", {"power": (True, False), "toughness": (False, True), "power and toughness": (True, True)})


@rule("fact", "~ 's <sizes> is [each] equal to <quantity>")
def _defined_size(which: tuple[bool, bool], quantity: Quantity) -> Steps:
    power, toughness = (quantity if is_meant else 0 for is_meant in which)
    return [fx.Pump(power, toughness, who=Who.SELF)]


@rule("fact", "~ 's power is equal to <quantity> and its toughness is equal to that number plus NUMBER")
def _defined_sizes(quantity: Quantity, more: int) -> Steps:
    return [fx.Pump(quantity, Sum((quantity, more)), who=Who.SELF)]


@rule("fact", "~ 's power is equal to <quantity> and its toughness is equal to <quantity>")
def _two_defined_sizes(power: Quantity, toughness: Quantity) -> Steps:
    return [fx.Pump(power, toughness, who=Who.SELF)]


@rule("action", "change <owner_of_size> base power and toughness to <size_source>")
def _takes_a_size(thing: Subject, size: Size) -> Steps:
    return [thing.given(fx.Pump(*size, sets_base=True))]


@rule("fact", "<owner_of_size> base power and toughness become <size_source>")
def _gets_a_size(thing: Subject, size: Size) -> Steps:
    return _takes_a_size(thing, size)


same("size_source", "SIZE")
alike("size_source", (Value.ITS_POWER, Value.ITS_TOUGHNESS), "[equal to] <earlier> 's power and toughness")


same("owner_of_size", "<thing> 's")
alike("owner_of_size", Subject(Who.IT), "(its|their)")


@rule("action", "double <owner_of_size> <sizes>")
def _double(thing: Subject, which: tuple[bool, bool]) -> Steps:
    power = Value.ITS_POWER if which[0] else 0
    toughness = Value.ITS_TOUGHNESS if which[1] else 0
    return [thing.given(fx.Pump(power, toughness))]


@rule("action", "double the <sizes> of <thing>")
def _double_of(which: tuple[bool, bool], thing: Subject) -> Steps:
    return _double(thing, which)


@rule("action", "switch <owner_of_size> power and toughness", "switch the power and toughness of <thing>")
def _switch(thing: Subject) -> Steps:
    return [thing.given(fx.Pump(keywords=(fx.SWITCHED,)))]


# Abilities

series("ability_list", "<ability>")
phrases("ability", {
    "all creature types": fx.Pump(keywords=("changeling",)),
    "all basic land types": fx.Pump(keywords=tuple(LAND_COLORS)),
    "this ability": fx.Pump(),
    "all activated abilities of <thing>": fx.Pump(),
})  # fmt: skip


@rule("ability", "KEYWORD [(MANA|<count>)]")
def _keyword(keyword: str, number: object) -> fx.Effect:
    return fx.Pump(keywords=keywords_meant(keyword, number))


@rule("ability", "QUOTE")
def _quoted(quote: int) -> fx.Effect:
    return Grant(quote)


@rule("abilities", "<ability_list>")
def _abilities(abilities: Steps) -> Steps:
    keywords = tuple(word for each in abilities if isinstance(each, fx.Pump) for word in each.keywords)
    return [*(_gains(*keywords) if keywords else ()), *(each for each in abilities if isinstance(each, Grant))]


same("predicate", "(gain|have) <abilities>")


@rule("predicate", "gain [your choice of] <ability_list> [,] or <ability>")
def _gains_either(others: Steps, last: fx.Effect) -> Steps:
    first, *rest = (*others, last)
    return [
        replace(first, optional=True),
        *(replace(each, when=fx.DID_NOT, optional=each is not last) for each in rest),
    ]


@rule("conditional_abilities", "<abilities> if it 's <adjective>")
def _if_it_is(abilities: Steps, adjective: Term) -> Steps:
    return [replace(each, when=ItIs(Filter((adjective,)))) for each in abilities]


@rule("conditional_abilities", "<conditional_abilities> , [and] <conditional_abilities>")
def _each_if_it_is(first: Steps, second: Steps) -> Steps:
    return [*first, *second]


@rule("predicate", "have <conditional_abilities> , and <conditional_abilities>")
def _has_by_color(first: Steps, second: Steps) -> Steps:
    return [*first, *second]


@rule("predicate", "(lose|can't have or gain) <abilities>")
def _loses(abilities: Steps) -> Steps:
    return _gains(*(fx.LOST + word for each in abilities if isinstance(each, fx.Pump) for word in each.keywords))


alike("predicate", _gains(fx.NO_ABILITIES), "lose all [other] [(card types and|land types and)] abilities")


@rule("action", "(gain|have) <abilities>")
def _player_gains(abilities: Steps) -> Steps:
    """Of what a player can gain, only protection stops damage."""
    words = [word for each in abilities if isinstance(each, fx.Pump) for word in each.keywords]
    if "protection from everything" in words:
        return [fx.ChangeDamage(to=Filter((Relation.YOURS,)), to_permanents=False, factor=0)]
    if any(word.startswith("protection") for word in words):
        return [Unfollowed((fx.Stake.LIFE,))]
    return []


# Types

alike("besides", True, "in addition to (its|their|her) other [(creature|land|colors and)] (types|colors)")
alike("besides", True, "that ('s still a|is still) <noun>")
alike("shape_detail", [], "named (NAME|~)")
same("shape_detail", "with <abilities>")
rule("shape_detail", "with base power and toughness SIZE")(_has_base_size)
rule("shape_detail", "with [base] power and toughness each equal to <quantity>")(_has_computed_base_size)


@rule("shape_details", "[<shape_details>] [(,|and|, and)] <shape_detail>")
def _details(earlier: Steps | None, detail: Steps) -> Steps:
    return [*(earlier or ()), *(detail or _gains(fx.RENAMED))]


@rule("shape_detail", "with base power and toughness SIZE (,|and) <abilities>")
def _size_and_abilities(size: Size, abilities: Steps) -> Steps:
    return [*_has_base_size(size), *abilities]


alike("becomes", None, "(become|is|'s) [also]")
same("new_size", "[legendary] SIZE")


@rule("predicate", "<becomes> [a] [<new_size>] <kind> [<shape_details>] [<besides>]")
def _becomes(verb: None, size: Size | None, kind: Kind, details: Steps | None, besides: bool | None) -> Steps:
    details = details or []
    pumps = [each for each in details if isinstance(each, fx.Pump)]
    grants = [each for each in details if isinstance(each, Grant)]
    size = next(((each.power, each.toughness) for each in pumps if each.sets_base), size)
    types = words_of((*kind.adjectives, *kind.nouns))
    keywords = (*types, *(word for each in pumps for word in each.keywords))
    if size or "creature" in types:
        power, toughness = size or (Value.PRINTED, Value.PRINTED)
        return [fx.Animate(power, toughness, tuple(word for word in keywords if word != "creature")), *grants]
    if not besides and not LAND_TYPES.isdisjoint(types):  # a land whose type is set loses its own abilities
        keywords += (fx.NO_ABILITIES,)
    if not besides and {"enchantment", "land", "artifact"}.intersection(types):
        keywords += (fx.NOT_A_CREATURE,)
    return [*_gains(*keywords), *grants]


@rule("predicate", "become your choice of <bodies> [<besides>]")
def _becomes_one_of(sizes: list[Size], besides: bool | None) -> Steps:
    return [fx.Animate(*sizes[0]), Unfollowed((fx.Stake.LIFE, fx.Stake.BATTLEFIELD))]


same("body", "a SIZE <kind> [with <abilities>]")
series("bodies", "<body>", "(,|or|, or)")


@rule("predicate", "<becomes> [a] SIZE [<shape_details>]")
def _becomes_a_size(verb: None, size: Size, details: Steps | None) -> Steps:
    return [*_has_base_size(size), *(details or ())]


@rule("predicate", "<becomes> <adjectives> [<besides>]")
def _becomes_a_color(verb: None, terms: Terms, besides: bool | None) -> Steps:
    words = words_of(terms)
    if not words:
        raise NotUnderstood
    return _gains(*words)


phrases("predicate", {
    "(is|'s) (every creature type|all creature types) [<besides>]": _gains("changeling"),
    "(is|'s) every basic land type [<besides>]": _gains(*LAND_COLORS),
    "(is|'s) every NON land type": _gains(*_NONBASIC_TYPES),
    "(is|'s|become) (the chosen (type|color)|that (type|color)) [<besides>]": _gains(fx.CHOSEN_TYPE),
    "become the (color|colors|color or colors) of your choice [<besides>]": _gains(fx.CHOSEN_TYPE),
        "become the (creature|basic land) type of your choice [<besides>]": _gains(fx.CHOSEN_TYPE),
    "(is|'s|become) all colors": _gains("white", "blue", "black", "red", "green"),
    "(isn't|'s not|is no longer) a creature": _gains(fx.NOT_A_CREATURE),
    "(is|'s) still [a] <nouns>": [],
    "lose all [other] (creature|card) types": [],
})  # fmt: skip


@rule("fact", "you (and|,) <things> (gain|have) <abilities>")
def _you_and_yours(things: list[Subject], abilities: Steps) -> Steps:
    return [*_player_gains(abilities), *(thing.given(each) for thing in things for each in abilities)]


@rule("action", "earthbend <count>")
def _earthbend(amount: Quantity) -> Steps:
    animate = fx.Animate(0, 0, ("haste",), who=Who.TARGET, what=_YOUR_LAND)
    return [animate, fx.AddCounters(amount, "+1/+1", who=Who.IT), fx.Delay(who=Who.YOU)]


@rule("fact", "(~|it) become a copy of <thing> [<duration>] [, except <exceptions>]")
def _becomes_a_copy(original: Subject, duration: Duration | None, exceptions: object) -> Steps:
    return [original.given(fx.BecomeCopy(duration=duration or Duration.ALWAYS))]
