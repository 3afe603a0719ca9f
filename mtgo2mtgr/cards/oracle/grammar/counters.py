"""Counters. The log states nearly every change to them."""

from dataclasses import replace

from ... import effects as fx
from ...terms import CardType, Filter, Quantity, Relation, Value, Who
from ..steps import Steps, Subject
from .amounts import Scale, scaled
from .rules import alike, rule, same, series

_PLUS = "+1/+1"
_YOUR_CREATURE = Filter((CardType("creature"), Relation.YOURS))

same("counter", "COUNTER")
alike("counter", "", "counter")
series("counters", "<some_counters>", "(,|and|, and|or|, or)")


@rule("some_counters", "[up to] <count> [(additional|more)] <counter> [<scale>]")
def _some_counters(written: Quantity, name: str, scale: Scale | None) -> fx.AddCounters:
    return fx.AddCounters(scaled(written, scale), name)


@rule(
    "some_counters",
    "(a number of|any number of|one or more|another|all|its|those|~ 's) [additional] <counter> [<scale>]",
)
def _any_counters(name: str, scale: Scale | None) -> fx.AddCounters:
    return fx.AddCounters(scale.quantity if scale else Value.ANY_NUMBER, name)


def with_scale(counters: fx.AddCounters, scale: Scale | None) -> fx.AddCounters:
    written = 1 if counters.amount is Value.ANY_NUMBER and scale else counters.amount
    return replace(counters, amount=scaled(written, scale))


@rule("putting", "[your choice of] <counters> on <things> [<scale>]")
def _putting(counters: list[fx.AddCounters], things: list[Subject], scale: Scale | None) -> Steps:
    steps: Steps = []
    for thing in things:
        steps.append(thing.given(with_scale(counters[0], scale)))
        again = Subject(Who.IT) if thing.who in (Who.TARGET, Who.TARGETS, Who.CHOICE) else thing
        steps += [again.given(each) for each in counters[1:]]
    return steps


@rule("putting", "<putting> (,|and|, and) <putting>")
def _more_putting(first: Steps, second: Steps) -> Steps:
    return [*first, *second]


same("action", "put <putting>")


@rule("action", "distribute <some_counters> among <thing>")
def _distribute(counters: fx.AddCounters, things: Subject) -> Steps:
    return [things.given(replace(counters, amount=Value.ANY_NUMBER))]


@rule("action", "double the number of (<counter>|each kind of <counter>) on <thing>")
def _double(name: str, thing: Subject) -> Steps:
    return [thing.given(fx.AddCounters(Value.ANY_NUMBER, name))]


@rule("action", "remove <counters> from [(among|each of)] <thing> [<scale>]")
def _remove(counters: list[fx.AddCounters], thing: Subject, scale: Scale | None = None) -> Steps:
    return [thing.given(fx.RemoveCounters(with_scale(counters[0], scale).amount, counters[0].counter))]


@rule("action", "move <some_counters> from [among] <thing> onto <thing>")
def _move(counters: fx.AddCounters, source: Subject, holder: Subject) -> Steps:
    return [*_remove([counters], source), holder.given(counters)]


@rule("action", "(adapt|monstrosity) <count>")
def _grow(amount: Quantity) -> Steps:
    return [fx.AddCounters(amount, _PLUS, who=Who.SELF, optional=True)]


@rule("action", "bolster <count>")
def _bolster(amount: Quantity) -> Steps:
    return [fx.AddCounters(amount, _PLUS, who=Who.CHOICE, what=_YOUR_CREATURE)]


@rule("action", "blight <count>")
def _blight(amount: Quantity) -> Steps:
    return [fx.AddCounters(amount, "-1/-1", who=Who.CHOICE, what=_YOUR_CREATURE)]


@rule("predicate", "endure <count>")
def _endure(amount: Quantity) -> Steps:
    return [fx.AddCounters(amount, _PLUS, optional=True), fx.CreateToken(who=Who.YOU, size=amount, optional=True)]


alike("action", [fx.AddCounters(1, _PLUS, who=Who.TARGETS, what=Filter((CardType("creature"),)))], "support <count>")
alike("action", [fx.Proliferate(who=Who.YOU)], "proliferate [(twice|<count> times)]")
alike("action", [], "time travel")
alike("predicate", [], "can't have <counter> put on (it|them)")


@rule(
    "statement",
    "if one or more <counter> would be put on <thing> , <more_counters> is put on (it|<earlier>) instead",
    "if (you|an effect) would put one or more <counter> on <thing> , "
    "[it] put <more_counters> on (it|<earlier>) instead",
)
def _more_counters(name: str, holders: Subject, more: fx.MoreCounters, *holder_again: Subject) -> Steps:
    what = holders.what.plus(Relation.ITSELF) if holders.who is Who.SELF else holders.what
    return [replace(more, counter=name, who=Who.EACH, what=what)]


alike("more_counters", fx.MoreCounters("", plus=1), "that many plus one [of each of those kinds of] <counter>")
alike("more_counters", fx.MoreCounters("", factor=2), "twice that many [of (those|each of those kinds of)] <counter>")
