"""Whole sentences, and how their clauses go together.

A clause is an action of a player's, such as "draw a card", or an object with some predicates, such as "it gets +1/+1".
"""

from dataclasses import dataclass, fields, replace
from typing import Any

from ... import effects as fx
from ...terms import (
    AllOf,
    Circumstance,
    Condition,
    Duration,
    NotPaid,
    Quantity,
    Relation,
    Unless,
    Who,
    Zone,
    negated,
    times,
)
from ..steps import DefineX, Grant, Move, Otherwise, Steps, Subject, Unfollowed
from .amounts import Scale
from .rules import NotUnderstood, alike, phrases, rule, same, series
from .subjects import IT

_PICKED = (Who.TARGET, Who.TARGETS, Who.CHOICE)
_SHAPING = (fx.Pump, fx.Animate, fx.GainControl, Grant)
_SCALED = ("amount", "power", "toughness")


@dataclass(frozen=True)
class _Clause:
    """The steps of a clause. Unless it names who acts, the player of the clause before it does."""

    steps: Steps
    actor: Subject | None = None
    is_optional: bool = False
    is_alternative: bool = False
    """It follows an "or"."""


def only_if(steps: Steps, condition: Condition) -> Steps:
    """Steps under one more condition."""
    return [replace(step, when=AllOf((condition, step.when)) if step.when else condition) for step in steps]


def lasting(steps: Steps, duration: Duration | None) -> Steps:
    if duration is None:
        return steps
    return [replace(step, duration=duration) if step.duration is Duration.ALWAYS else step for step in steps]


phrases("duration", {
    "(until end of (turn|combat)|this (turn|combat)|until the end of (the turn|this turn))": Duration.THIS_TURN,
    "until (your next (turn|upkeep)|the beginning of your next upkeep)": Duration.UNTIL_YOUR_TURN,
    "until (the end of (your|their|that player 's) next turn|your next end step)": Duration.NEXT_TURN,
    "until (~|it) leave the battlefield": Duration.WHILE_SOURCE_STAYS,
    "for as long as (you control ~|~ remain on the battlefield)": Duration.WHILE_SOURCE_STAYS,
    "for as long as (it|that card|they|those cards) remain exiled": Duration.ALWAYS,
    "for as long as ~ remain tapped": Duration.WHILE_SOURCE_IS_TAPPED,
    "during your next turn": Duration.NEXT_TURN,
    "for the rest of the game": Duration.ALWAYS,
})  # fmt: skip
phrases("your_turn", {
    "during (your turn|each of your turns)": Circumstance.YOUR_TURN,
    "during (turns other than yours|each opponent 's turn|your opponents 's turns)": Unless(Circumstance.YOUR_TURN),
})  # fmt: skip

# Sentences

same("sentence", "<statement>")


@rule("sentence", "<statement> , where x is <quantity>")
def _defining_x(steps: Steps, quantity: Quantity) -> Steps:
    return [*steps, DefineX(quantity)]


@rule("sentence", "x is <quantity>")
def _only_defining_x(quantity: Quantity) -> Steps:
    return [DefineX(quantity)]


@rule("statement", "(if|as long as) <condition> , <statement>", "<your_turn> , <statement>")
def _under_a_condition(condition: Condition, steps: Steps) -> Steps:
    return only_if(steps, condition)


@rule("statement", "otherwise , <statement>")
def _otherwise(steps: Steps) -> Steps:
    return [Otherwise(), *steps]


@rule("statement", "<duration> , <statement>")
def _for_a_while(duration: Duration, steps: Steps) -> Steps:
    return lasting(steps, duration)


@rule("statement", "instead <statement>")
def _instead(steps: Steps) -> Steps:
    return [replace(step, instead=True) for step in steps]


@rule("statement", "for each (player|color) , <statement>")
def _for_each_player(steps: Steps) -> Steps:
    """The log names a target for each."""
    if not any(step.who is Who.TARGET or (isinstance(step, Move) and step.cards.who is Who.TARGET) for step in steps):
        raise NotUnderstood
    return [_with_any_targets(step) for step in steps]


def _with_any_targets(step: fx.Effect) -> fx.Effect:
    if isinstance(step, Move) and step.cards.who is Who.TARGET:
        return replace(step, cards=replace(step.cards, who=Who.TARGETS))
    return replace(step, who=Who.TARGETS) if step.who is Who.TARGET else step


@rule("statement", "for each <counted> , <statement>")
def _for_each(quantity: Quantity, steps: Steps) -> Steps:
    return [repeated(step, Scale(quantity)) for step in steps]


def repeated(step: fx.Effect, scale: Scale) -> fx.Effect:
    """A step that is done once for each of something."""
    if scale.quantity == 1:
        return step
    names = [field.name for field in fields(step) if field.name in _SCALED]
    if not names or step.who in _PICKED:
        raise NotUnderstood
    changes: dict[str, Any] = {name: times(getattr(step, name), scale.quantity) for name in names}
    return replace(step, **changes)


same("statement", "(then|also|once during each of your turns ,|once each turn ,) <statement>")


@rule("statement", "<clauses>")
def _in_order(clauses: list[_Clause]) -> Steps:
    steps: Steps = []
    actor = Who.YOU
    is_offered = False
    for place, clause in enumerate(clauses):
        if clause.actor:
            actor = clause.actor.who
            is_offered = False
        own = _all_done_by(clause.steps, actor)
        is_a_choice = any(later.is_alternative for later in clauses[place + 1 : place + 2])
        if clause.is_alternative:
            own = only_if(own, Unless(Circumstance.DID))
        elif is_offered and steps:
            own = only_if(own, Circumstance.DID)
        if own and (clause.is_optional or is_a_choice):
            own[0] = replace(own[0], optional=True)
        is_offered = is_offered or (clause.is_optional and bool(own))
        actor = _again(actor) if own else actor
        steps += own
    return _with_last_duration(steps)


def _again(actor: Who) -> Who:
    """A target is named once. After that it is "that player"."""
    return Who.THAT_PLAYER if actor in (Who.TARGET, Who.TARGETS) else actor


def _all_done_by(steps: Steps, actor: Who) -> Steps:
    if not steps:
        return []
    first, *rest = steps
    return [_done_by(first, actor), *(_done_by(step, _again(actor)) for step in rest)]


def _done_by(step: fx.Effect, actor: Who) -> fx.Effect:
    if actor is Who.YOU:
        return step
    if isinstance(step, Move):
        return replace(step, actor=actor)
    if step.who is Who.YOU and isinstance(step, fx.PlayerEffect | fx.Sacrifice | fx.Static):
        return replace(step, who=actor)
    if isinstance(step, fx.GainControl) and actor is Who.PLAYERS:
        raise NotUnderstood
    if isinstance(step, fx.GainControl):
        return replace(step, by_opponent=True)
    if step.who is Who.CHOICE and actor is not Who.PLAYERS:
        return replace(step, what=step.what.plus(Relation.THEIRS))
    return step


def _with_last_duration(steps: Steps) -> Steps:
    """In "A gets +1/+1 and B gets -1/-1 until end of turn", the duration holds for both."""
    shaping = [step for step in steps if isinstance(step, _SHAPING)]
    if not shaping or shaping[-1].duration is Duration.ALWAYS:
        return steps
    return [lasting([step], shaping[-1].duration)[0] if isinstance(step, _SHAPING) else step for step in steps]


# Clauses

series("clauses", "<clause>", "(,|and|, and|, then|then|and then|, and then|, but|;)")


@rule("clauses", "<clauses> [,] or <clause>")
def _or(earlier: list[_Clause], clause: _Clause) -> list[_Clause]:
    return [*earlier, replace(clause, is_alternative=True)]


same("clause", "<bare_clause>")


@rule("clause", "<clause> instead")
def _clause_instead(clause: _Clause) -> _Clause:
    return replace(clause, steps=_instead(clause.steps))


@rule("clause", "<clause> (if|as long as|only if) <condition>", "<clause> <your_turn>")
def _clause_if(clause: _Clause, condition: Condition) -> _Clause:
    return replace(clause, steps=only_if(clause.steps, condition))


@rule("clause", "<clause> unless <player> pay MANA [<scale>]")
def _unless_mana_is_paid(clause: _Clause, payer: Subject, cost: str, scale: Scale | None) -> _Clause:
    """The log shows a spell that is countered, so the rules need not work out whether that happens."""
    if payer.who is Who.YOU and not any(isinstance(step, fx.Counter) for step in clause.steps):
        return _unless_done(clause, payer, [fx.PayMana(cost, who=Who.YOU)])
    return _clause_if(clause, Circumstance.UNSEEN if scale or "X" in cost else NotPaid(cost))


@rule("clause", "<clause> unless <player> <action>")
def _unless_done(clause: _Clause, payer: Subject, price: Steps) -> _Clause:
    """It is an offer to do something, on which the rest then depends."""
    if not price or any(isinstance(step, fx.Counter) for step in clause.steps):
        return _clause_if(clause, Circumstance.UNSEEN)
    own = [_done_by(step, clause.actor.who if clause.actor else Who.YOU) for step in clause.steps]
    who = clause.actor.who if clause.actor and payer.who is Who.THAT_PLAYER else payer.who
    if who in _PICKED:
        own = [_done_by(step, Who.THAT_PLAYER) for step in clause.steps]
    elif own and own[0].who in (Who.TARGET, Who.TARGETS):  # the payer is known only once the target is
        price = [fx.Choose(who=own[0].who, what=own[0].what), *price]
        own[0] = replace(own[0], who=Who.THAT_PLAYER if own[0].what.allows_players else Who.IT)
    *first, last = _all_done_by(price, who)
    return _Clause([*first, replace(last, optional=True), *only_if(own, Unless(Circumstance.DID))], Subject(Who.YOU))


@rule("clause", "<clause> unless <player> <action> or <action>")
def _unless_either_is_done(clause: _Clause, payer: Subject, first: Steps, second: Steps) -> _Clause:
    """A discard has a sentence of its own, so it is settled before the other price is weighed."""
    if not first or not second:
        raise NotUnderstood
    if isinstance(second[0], fx.Discard):
        first, second = second, first
    return _unless_done(clause, payer, [*first, *only_if(second, Unless(Circumstance.DID))])


@rule("clause", "<clause> unless <condition>")
def _clause_unless(clause: _Clause, condition: Condition) -> _Clause:
    return _clause_if(clause, negated(condition))


@rule("clause", "<bare_clause> <duration>")
def _clause_for_a_while(clause: _Clause, duration: Duration) -> _Clause:
    return replace(clause, steps=lasting(clause.steps, duration))


@rule("bare_clause", "[<actor>] [also] <action>")
def _action(actor: Subject | None, steps: Steps) -> _Clause:
    return _Clause(steps, actor)


@rule("bare_clause", "[<actor>] may <action>")
def _offer(actor: Subject | None, steps: Steps) -> _Clause:
    return _Clause(steps, actor, is_optional=True)


@rule("bare_clause", "<player> may have <bare_clause>")
def _offer_to_have(chooser: Subject, clause: _Clause) -> _Clause:
    """In "any opponent may have it deal 4 damage to them", the last word means the player who chooses."""
    steps = [
        replace(step, who=chooser.who) if isinstance(step, fx.Damage) and _means(step, chooser) else step
        for step in clause.steps
    ]
    return replace(clause, steps=steps, is_optional=True)


def _means(step: fx.Effect, chooser: Subject) -> bool:
    return step.who is Who.IT and chooser.who is not Who.YOU


@rule("bare_clause", "<fact>")
def _fact(steps: Steps) -> _Clause:
    return _Clause(steps, Subject(Who.YOU))


same("actor", "<player> [each]")


@rule("bare_clause", "<player> who ? <action>")
def _some_players(players: Subject, steps: Steps) -> _Clause:
    return _Clause(only_if(steps, Circumstance.UNREAD), players)


@rule("bare_clause", "<player> who (can't|don't) <action>")
def _players_who_did_not(players: Subject, steps: Steps) -> _Clause:
    return _Clause(only_if(steps, Unless(Circumstance.DID)), players)


alike("actor", Subject(Who.PLAYERS), "you and (target opponent|that player|each opponent|defending player) each")


@rule("fact", "<thing> perpetually <predicates>")
def _perpetually(thing: Subject, predicates: list[Steps]) -> Steps:
    if thing.origin.place is not Zone.BATTLEFIELD or thing.who is Who.IT:
        raise NotUnderstood
    return _things_and_predicates([thing], predicates)


@rule("fact", "<things> [(each|both)] [also] <predicates>")
def _things_and_predicates(things: list[Subject], predicates: list[Steps]) -> Steps:
    """A predicate's steps are about NOBODY until they meet their subject here."""
    steps: Steps = []
    merged = _merged([step for predicate in predicates for step in predicate])
    for thing in things:
        if thing.origin.place is not Zone.BATTLEFIELD and thing.who is Who.EACH and merged:
            return [step for step in merged if isinstance(step, Unfollowed)]
        subject = thing
        for step in merged:
            if step.who is not Who.NOBODY:
                steps.append(step)
            elif not _is_needless(step, thing, merged):
                steps.append(subject.given(step))
                subject = IT if thing.who in _PICKED else thing
    return steps


def _is_needless(step: fx.Effect, thing: Subject, steps: Steps) -> bool:
    """Whether it only names the source of damage that comes from the source anyway."""
    if not isinstance(step, fx.Choose):
        return False
    if any(isinstance(other, fx.Bite | fx.Fight) for other in steps):
        if thing.who in (Who.EACH, Who.TARGETS):
            raise NotUnderstood
        return False
    if thing.who is Who.EACH:
        raise NotUnderstood
    return thing.who not in _PICKED


def _merged(steps: Steps) -> Steps:
    """Make one step of "gets +1/+1 and gains flying", and of "becomes a 2/2 creature and gains flying"."""
    merged: Steps = []
    for step in steps:
        last = merged[-1] if merged else None
        if not isinstance(step, fx.Pump) or not isinstance(last, fx.Pump | fx.Animate) or _are_apart(last, step):
            merged.append(step)
            continue
        keywords = (*last.keywords, *step.keywords)
        duration = step.duration if last.duration is Duration.ALWAYS else last.duration
        if not _changes_size(step):
            merged[-1] = replace(last, keywords=keywords, duration=duration)
        elif isinstance(last, fx.Pump) and not _changes_size(last):
            merged[-1] = replace(step, keywords=keywords, duration=duration)
        else:
            merged.append(step)
    return merged


def _are_apart(first: fx.Effect, second: fx.Effect) -> bool:
    """Whether one may happen without the other."""
    return first.when != second.when or first.optional or second.optional


def _changes_size(pump: fx.Pump) -> bool:
    return bool(pump.power or pump.toughness or pump.sets_base)


series("predicates", "<timed_predicate>")


@rule("timed_predicate", "<predicate> [<duration>]")
def _timed(steps: Steps, duration: Duration | None) -> Steps:
    return lasting(steps, duration)


# Costs

same("cost", "<statement>")
alike("action", [fx.Tap(who=Who.SELF)], "{t}")
alike("action", [fx.Untap(who=Who.SELF)], "{q}")
