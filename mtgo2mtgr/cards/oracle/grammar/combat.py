"""Damage that is prevented or changed, and what else bends combat."""

from dataclasses import replace
from typing import NamedTuple

from ... import effects as fx
from ...terms import ANYTHING, ITSELF, TARGETED, Duration, Filter, Quantity, Relation, Value, Who
from ..steps import Steps, Subject, Unfollowed
from .rules import NotUnderstood, alike, phrases, rule, same, series

_PREVENTED = fx.ChangeDamage(factor=0)
_NAMED = {Who.SELF: ITSELF, Who.ATTACHED: Filter((Relation.HOST,)), Who.IT: Filter((Relation.IT,))}
_SIDES = {Who.YOU: Filter((Relation.YOURS,)), Who.OPPONENT: Filter((Relation.THEIRS,)), Who.PLAYERS: ANYTHING}


class _Route(NamedTuple):
    """Whose damage is meant, and to whom. None is for any."""

    source: Subject | None = None
    recipients: list[Subject] | None = None
    duration: Duration = Duration.ALWAYS


def _objects(subject: Subject | None) -> Filter:
    if subject is None:
        return ANYTHING
    if subject.who in TARGETED:
        return _NAMED[Who.IT]
    return _NAMED.get(subject.who, subject.what)


def _along(change: fx.ChangeDamage, is_combat: bool | None, route: _Route) -> Steps:
    """A change to the damage that takes some route. A target is chosen first, and is then "it"."""
    named = [route.source, *(route.recipients or ())]
    steps: Steps = [each.given(fx.Choose()) for each in named if each and each.who in TARGETED]
    change = replace(change, what=_objects(route.source), combat=is_combat, duration=route.duration)
    if route.recipients is None:
        return [*steps, change]
    for recipient in route.recipients:
        if recipient.who in _SIDES:
            steps.append(replace(change, to=_SIDES[recipient.who], to_permanents=False))
        else:
            steps.append(replace(change, to=_objects(recipient), to_players=False))
    return steps


phrases("damage", {"damage": None, "combat damage": True})
rule("damage", "NON damage")(lambda word: False)
same("victim", "<recipient>")
series("victims", "<victim>", "(and|or|, or|,)")


@rule("route", "to <victims>")
def _to(recipients: list[Subject]) -> list[_Route]:
    return [_Route(recipients=recipients)]


@rule("route", "by <thing>")
def _by(source: Subject) -> list[_Route]:
    return [_Route(source)]


@rule("route", "to and dealt by <thing>")
def _to_and_by(thing: Subject) -> list[_Route]:
    return [_Route(recipients=[thing]), _Route(Subject(Who.IT) if thing.who in TARGETED else thing)]


@rule("route", "<duration>")
def _for_a_while(duration: Duration) -> list[_Route]:
    return [_Route(duration=duration)]


@rule("routes", "[<routes>] <route>")
def _joined(earlier: list[_Route] | None, later: list[_Route]) -> list[_Route]:
    joined = []
    for first in earlier or [_Route()]:
        for second in later:
            duration = first.duration if second.duration is Duration.ALWAYS else second.duration
            joined.append(_Route(first.source or second.source, first.recipients or second.recipients, duration))
    return joined


@rule("action", "prevent all <damage> that would be dealt <routes>")
def _prevent_all(is_combat: bool | None, routes: list[_Route]) -> Steps:
    route = routes[0]
    if route.recipients and not route.source and route.recipients[0].what.allows_players:
        return [route.recipients[0].given(fx.Prevent())]
    return [step for route in routes for step in _along(_PREVENTED, is_combat, route)]


@rule("action", "prevent all <damage> [that] <thing> would deal [<routes>]")
def _prevent_all_from(is_combat: bool | None, source: Subject, routes: list[_Route] | None) -> Steps:
    if source.who is Who.CHOICE:
        raise NotUnderstood
    return _prevent_all(is_combat, _joined(routes, [_Route(source)]))


@rule("action", "prevent the next <count> <damage> that would be dealt <routes>")
def _prevent_some(amount: Quantity, is_combat: bool | None, routes: list[_Route]) -> Steps:
    [route, *_] = routes
    if route.source or not route.recipients:
        raise NotUnderstood
    return [recipient.given(fx.Prevent(amount)) for recipient in route.recipients]


phrases("changed_damage", {
    "(it|that <noun>|~) deal (double that|twice that much) damage [to <victims>] instead": fx.ChangeDamage(factor=2),
    "(it|that <noun>|~) deal triple that damage [to <victims>] instead": fx.ChangeDamage(factor=3),
    "prevent that damage": _PREVENTED,
    "prevent half that damage , rounded up": fx.ChangeDamage(halved=True),
    "put that many COUNTER on that creature instead": fx.ChangeDamage(as_counters=True),
})  # fmt: skip


@rule("changed_damage", "[instead] (it|that source) deal that much damage plus <count> [to <victims>] [instead]")
def _more_damage(more: Quantity, victims: object) -> fx.ChangeDamage:
    return fx.ChangeDamage(plus=more)


@rule("changed_damage", "prevent NUMBER of that damage", "it deal that much damage minus NUMBER to <victim> instead")
def _less_damage(less: int, *victim: Subject) -> fx.ChangeDamage:
    return fx.ChangeDamage(plus=-less)


@rule("statement", "if <thing> would deal <damage> [<routes>] , <changed_damage>")
def _instead_of_dealing(
    source: Subject, is_combat: bool | None, routes: list[_Route] | None, change: fx.ChangeDamage
) -> Steps:
    return _along(change, is_combat, _joined(routes, [_Route(source)])[0])


@rule("statement", "if <thing> would deal <damage> [<routes>] , prevent that damage (and|, then) <stated_price>")
def _prevented_for_a_price(source: Subject, is_combat: bool | None, routes: list[_Route] | None, stated: None) -> Steps:
    return _instead_of_dealing(source, is_combat, routes, _PREVENTED)


@rule("statement", "if <damage> would be dealt <routes> , prevent that damage (and|, then) <stated_price>")
def _prevented_to_for_a_price(is_combat: bool | None, routes: list[_Route], stated: None) -> Steps:
    return _instead_of_being_dealt(is_combat, routes, _PREVENTED)


alike("stated_price", None, "(put <putting>|remove <counters> from <thing>|[<player>] mill <some_cards>)")


@rule(
    "statement",
    "if <thing> would deal an amount of <damage> less than ~ 's power <routes> , "
    "that source deal damage equal to ~ 's power instead",
)
def _at_least_its_power(source: Subject, is_combat: bool | None, routes: list[_Route]) -> Steps:
    return _instead_of_dealing(source, is_combat, routes, fx.ChangeDamage(at_least=Value.POWER))


@rule("statement", "the next time <thing> would deal <damage> <routes> , prevent that damage")
def _prevent_once(source: Subject, is_combat: bool | None, routes: list[_Route]) -> Steps:
    """A source "of your choice" is taken to be the first that fits."""
    return _instead_of_dealing(source, is_combat, routes, replace(_PREVENTED, only_once=True))


@rule("statement", "if <damage> would be dealt <routes> , <changed_damage>")
def _instead_of_being_dealt(is_combat: bool | None, routes: list[_Route], change: fx.ChangeDamage) -> Steps:
    return _along(change, is_combat, routes[0])


@rule("fact", "all <damage> that would be dealt <routes> is dealt to <thing> instead")
def _redirected(is_combat: bool | None, routes: list[_Route], bearer: Subject) -> Steps:
    return [*_along(_PREVENTED, is_combat, routes[0]), Unfollowed((fx.Stake.BATTLEFIELD,))]


alike("fact", [fx.Unpreventable()], "[combat] damage can't be prevented")
alike("fact", [], "(the|that|this) damage can't be prevented")
alike(
    "predicate",
    [fx.DamageByToughness()],
    "assign combat damage equal to (its|their) toughness rather than (its|their) power",
)


@rule("fact", "<thing> assign no combat damage")
def _assigns_none(source: Subject) -> Steps:
    return _along(_PREVENTED, True, _Route(source))


@rule("action", "remove <thing> from combat")
def _remove_from_combat(thing: Subject) -> Steps:
    return [thing.given(fx.LeaveCombat())]
