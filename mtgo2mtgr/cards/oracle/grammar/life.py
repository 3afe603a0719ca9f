"""Life, damage, poison and energy."""

from dataclasses import replace

from ... import effects as fx
from ...terms import ANY_TARGET, Fraction, Quantity, Relation, Sum, Value, Who, times
from ..steps import Steps, Subject
from .amounts import Scale, life_of, scaled
from .rules import alike, phrases, rule, same, series

_YOU = Who.YOU

# Life

same("life_amount", "<count> life")
phrases("fraction", {"half": 2, "a third of": 3})


@rule("life_amount", "[<count>] life <scale>")
def _scaled_life(written: Quantity | None, scale: Scale) -> Quantity:
    return scaled(written, scale)


@rule("life_amount", "<fraction> <whose> life [total] [<rounded>]")
def _part_of_life(divisor: int, player: Who, rounds_up: bool | None) -> Quantity:
    return Fraction(life_of(player), divisor, rounds_up is not False)


@rule("life_amount", "half x life [<rounded>]")
def _half_x_life(rounds_up: bool | None) -> Quantity:
    return Fraction(Value.X, 2, bool(rounds_up))


@rule("life_amount", "<count> life plus <life_amount>", "<count> life plus <count>")
def _more_life(first: Quantity, second: Quantity) -> Quantity:
    return Sum((first, second))


@rule("action", "gain <life_amount>")
def _gain(amount: Quantity) -> Steps:
    return [fx.GainLife(amount, who=_YOU)]


@rule("action", "lose <life_amount>")
def _lose(amount: Quantity) -> Steps:
    return [fx.LoseLife(amount, who=_YOU)]


@rule("action", "pay <life_amount>")
def _pay(amount: Quantity) -> Steps:
    return [fx.PayLife(amount, who=_YOU)]


@rule("fact", "<whose> life total become <quantity>", "<whose> life total become equal to <quantity>")
def _set_life(player: Who, total: Quantity) -> Steps:
    return [fx.SetLife(total, who=player)]


@rule("action", "double <whose> life total")
def _double_life(player: Who) -> Steps:
    return [fx.SetLife(times(2, life_of(player)), who=player)]


phrases("action", {
    "pay any amount of life": [fx.PayAnyLife(who=_YOU)],
    "exchange life totals [with <player>]": [fx.ExchangeLife(who=Who.OPPONENT)],
    "can't gain life": [fx.ChangeLifeGain(factor=0, who=_YOU)],
    "can't lose the game": [fx.CannotLose(who=_YOU)],
    "don't lose the game for having NUMBER or less life": [fx.CannotLose(who=_YOU)],
})  # fmt: skip
phrases("changed_gain", {
    "gain no life": fx.ChangeLifeGain(factor=0),
    "lose that much life": fx.ChangeLifeGain(factor=-1),
    "gain twice that much life": fx.ChangeLifeGain(factor=2),
})  # fmt: skip


@rule("changed_gain", "gain that much life plus NUMBER")
def _gain_more(more: int) -> fx.ChangeLifeGain:
    return fx.ChangeLifeGain(plus=more)


@rule("statement", "if <player> would gain life , <player> <changed_gain> instead")
def _instead_of_gaining(player: Subject, again: Subject, change: fx.ChangeLifeGain) -> Steps:
    return [replace(change, who=player.who)]


# Damage

series("blows", "<blow>", "(,|and|, and)")


def _dealt(amount: Quantity, recipients: list[Subject]) -> Steps:
    return [recipient.given(fx.Damage(amount)) for recipient in _as_meant(recipients)]


def _as_meant(recipients: list[Subject]) -> list[Subject]:
    """In "each opponent and each creature they control", they are the opponent."""
    if recipients[0].who is not Who.OPPONENT:
        return recipients
    return [
        replace(each, what=each.what.with_owner(Relation.THEIRS)) if _is_theirs(each) else each for each in recipients
    ]


def _is_theirs(recipient: Subject) -> bool:
    return Relation.THAT_PLAYERS in recipient.what.terms


@rule("predicate", "deal <blows>")
def _deals(blows: list[Steps]) -> Steps:
    return [fx.Choose(), *(step for blow in blows for step in blow)]


@rule(
    "blow", "damage equal to (its|her|their) power to <recipients>", "damage to <recipients> equal to (its|her) power"
)
def _bite(recipients: list[Subject]) -> Steps:
    return [recipient.given(fx.Bite()) for recipient in recipients]


@rule("blow", "[(an additional|an amount of)] [<count>] damage [<rounded>] to <recipients> [<scale>]")
def _blow(written: Quantity | None, rounds_up: bool | None, recipients: list[Subject], scale: Scale | None) -> Steps:
    if isinstance(written, Fraction):
        written = replace(written, rounds_up=bool(rounds_up))
    return _dealt(scaled(written, scale), recipients)


@rule("blow", "[an amount of] damage <scale> to <recipients>")
def _computed_blow(scale: Scale, recipients: list[Subject]) -> Steps:
    return _dealt(scale.quantity, recipients)


@rule("blow", "<count> damage")
def _blow_instead(amount: Quantity) -> Steps:
    return [fx.Damage(amount, who=Who.IT)]


@rule("blow", "[<count>] damage [<scale>] divided (as you choose|evenly , rounded down ,) among <recipient>")
def _divided(written: Quantity | None, scale: Scale | None, recipient: Subject) -> Steps:
    return [fx.Damage(scaled(written, scale), divided=True, who=Who.TARGETS, what=ANY_TARGET)]


@rule("predicate", "fight <thing>")
def _fights(other: Subject) -> Steps:
    return [fx.Choose(), other.given(fx.Fight())]


alike("fact", [fx.Fight(who=Who.IT)], "(those|the chosen) creatures fight each other")
alike(
    "statement",
    [fx.ExileIfItDies(who=Who.IT)],
    "if (<earlier>|it|a <kinds> dealt damage (this way|by ~)) would die this turn , exile it instead",
)

# Poison and energy


@rule("action", "get <count> COUNTER [<scale>]")
def _get_counters(written: Quantity, name: str, scale: Scale | None) -> Steps:
    if name == "poison":
        return [fx.GetPoison(scaled(written, scale), who=_YOU)]
    return [fx.AddCounters(scaled(written, scale), name, who=_YOU)]


@rule("action", "get [<count>] ENERGY [<scale>]", "get [<count>] an amount of ENERGY [<scale>]")
def _get_energy(written: Quantity | None, symbols: int, scale: Scale | None) -> Steps:
    return [fx.GetEnergy(scaled(written or symbols, scale), who=_YOU)]


@rule("action", "pay [<count>] ENERGY", "pay [<count>] (any amount of|one or more) ENERGY")
def _pay_energy(written: Quantity | None, symbols: int) -> Steps:
    return [fx.GetEnergy(times(-1, written or symbols), who=_YOU)]
