"""Mana, and what spells cost."""

import re
from dataclasses import replace

from ... import effects as fx
from ...mana_costs import read_mana_cost
from ...terms import Circumstance, Quantity, Relation, Unless, Value, Who, times
from ..steps import Rider, Steps, Subject
from .amounts import Scale, scaled
from .descriptions import Description
from .rules import alike, phrases, rule, series

_ANY_COLOR = "WUBRG"

series("mana_options", "MANA", "(,|or|, or)")
alike(
    "any_color",
    _ANY_COLOR,
    "(of|in) (any [one] color|any combination of colors|the chosen color|that color|different colors)",
    "of any (color|type) (that <description> (could produce|produced)|in your commander 's color identity)",
    "of any (color|type) among <description>",
    "of any color (they|you) choose",
    "of (any of the exiled card 's colors|that type|any type [that <noun> produced])",
)


def _colors_in(options: list[str]) -> str:
    return "".join(sorted(set(re.findall("[WUBRGC]", "".join(options))))) or "C"


rule("any_color", "in any combination of <mana_options>")(_colors_in)


@rule("mana", "[<count>] <mana_options> [<scale>]", "[<count>] an amount of <mana_options> [<scale>]")
def _symbols(count: Quantity | None, options: list[str], scale: Scale | None) -> fx.AddMana:
    amount = count or max(read_mana_cost(options[0]).total, 1)
    return fx.AddMana(scaled(amount, scale), _colors_in(options), who=Who.YOU)


@rule("mana", "(<count>|an amount of) mana <any_color> [<scale>]")
def _any_mana(*parts: object) -> fx.AddMana:
    *count, colors, scale = parts
    return fx.AddMana(scaled(count[0] if count else 1, scale), colors, who=Who.YOU)  # type: ignore[arg-type]


alike("mana", fx.AddMana(who=Who.YOU), "MANA or one mana <any_color>")


@rule("action", "add [an additional] <mana>")
def _add(mana: fx.AddMana) -> Steps:
    return [mana]


@rule("action", "(pay|waterbend) MANA [<scale>]")
def _pay(cost: str, scale: Scale | None) -> Steps:
    return [fx.PayMana(cost, who=Who.YOU)]


alike("action", [fx.PayMana(who=Who.YOU)], "pay MANA (any number of|up to <count>|one or more) times")


@rule("statement", "if a land is tapped for two or more mana , it produce MANA instead of any other type and amount")
def _one_mana_a_land(mana: str) -> Steps:
    return [fx.OneManaALand()]


@rule("action", "pay MANA and <life_amount>")
def _pay_with_life(cost: str, life: Quantity) -> Steps:
    return [fx.PayMana(cost, who=Who.YOU), fx.PayLife(life, who=Who.YOU, when=Circumstance.DID)]


@rule("action", "MANA")
def _mana_cost(cost: str) -> Steps:
    return [fx.PayMana(cost, who=Who.YOU)]


alike("action", [fx.PayMana(who=Who.YOU)], "pay (any amount of mana|(its|that card 's) mana cost)")

# Reductions and taxes

phrases("direction", {"less": -1, "more": 1})


@rule("change_of_cost", "cost [an additional] MANA <direction> to cast [<scale>]")
def _change_of_cost(cost: str, sign: int, scale: Scale | None) -> fx.ChangeCost:
    mana = read_mana_cost(cost)
    amount = scaled(Value.X if mana.x else mana.total, scale)
    return fx.ChangeCost(times(sign, amount))


@rule("fact", "(~|it) <change_of_cost>")
def _own_cost(change: fx.ChangeCost) -> Steps:
    return [replace(change, who=Who.SELF)]


@rule("fact", "[each] <description> [<player> cast [<qualifier>]] [this turn] <change_of_cost>")
def _cost_of_spells(spells: Description, caster: Subject | None, more: object, change: fx.ChangeCost) -> Steps:
    what = spells.what
    if more is not None:
        what = what.plus(*more if isinstance(more, tuple) else (Relation.UNREAD,))
    return [replace(change, who=caster.who if caster else Who.PLAYERS, what=what)]


@rule(
    "fact", "the (<nth>|next) <description> you cast [<qualifier>] [(each turn|this turn|<your_turn>)] <change_of_cost>"
)
def _cost_of_one_spell(*parts: object) -> Steps:
    """Which spell it is, is not followed. A cost that is not known only keeps the mana from being checked."""
    return [fx.ChangeCost(Value.UNREAD, who=Who.YOU)]


@rule("fact", "each spell <change_of_cost> except during its controller 's turn")
def _cost_in_the_others_turn(change: fx.ChangeCost) -> Steps:
    yours = replace(change, who=Who.YOU, when=Unless(Circumstance.YOUR_TURN))
    return [yours, replace(change, who=Who.OPPONENT, when=Circumstance.YOUR_TURN)]


@rule("fact", "each spell that would cost less than <count> mana to cast cost <count> mana to cast")
def _least_cost(limit: Quantity, least: Quantity) -> Steps:
    return [fx.LeastCost(least, who=Who.PLAYERS)]


# Mana that is only for some things. Where no rule here fits, permissions.py passes the restriction over.


@rule("sentence", "spend this mana only to cast [a] <description> [<and_abilities>]")
def _only_to_cast(spells: Description, abilities: None) -> Steps:
    return [Rider((fx.AddMana,), {"only_for": spells.what})]


@rule("sentence", "spend this mana only to activate (abilities|an ability) of [a] <description>")
def _only_to_activate(sources: Description) -> Steps:
    return [Rider((fx.AddMana,), {"only_for": sources.what})]


alike("and_abilities", None, "(or|and) [to] activate (abilities|an ability) of [a] <description>")
