"""Sentences about counters."""

from ....mapping.facts import Verb
from ...rules.permanents import add_counters
from ...state.causes import NOT_STATED, SURELY_BY_RULE, Cause, Rule, effect_of
from ...state.objects import POISON, GameObject, Subject
from ..run import Run
from .change import Change, subjects_in
from .mana_abilities import make_mana_with_counters


def _cause(run: Run, change: Change, holder: Subject, name: str) -> Cause:
    """A sentence with no known cause may be one that the rules have been waiting for."""
    awaited = run.turn.awaited_counters.pop((holder, name), None)
    if change.cause is not NOT_STATED:
        return change.cause
    if awaited:
        return awaited.certain()
    if name == "lore":
        return SURELY_BY_RULE[Rule.LORE]
    return effect_of(holder, is_certain=True) if isinstance(holder, GameObject) else NOT_STATED


def on_add_counters(run: Run, change: Change) -> None:
    says = change.fact.says
    for holder in subjects_in(run, change):
        if says.counter == "lore" and _is_first_chapter(run, holder):
            continue
        if says.counter == "time" and run.seen.verb_at(run.at - 1) is Verb.SUSPEND:  # that sentence has told of them
            continue
        add_counters(run.game, holder, says.counter, says.count, _cause(run, change, holder, says.counter))
        make_mana_with_counters(run, change, holder)


def _is_first_chapter(run: Run, saga: Subject) -> bool:
    """Whether a lore counter is the one that a Saga has just entered with."""
    if not isinstance(saga, GameObject) or saga.status.turn != run.game.turn or saga.counters.get("lore") != 1:
        return False
    return not any(item.source is saga and not item.is_spell for item in run.turn.announcements)


def on_remove_counters(run: Run, change: Change) -> None:
    says = change.fact.says
    for holder in subjects_in(run, change):
        cause = _cause(run, change, holder, says.counter)
        lacking = says.count - holder.counters.get(says.counter, 0)
        if lacking > 0 and says.counter != POISON:  # it entered with more than was known
            source = effect_of(holder) if isinstance(holder, GameObject) else cause.certain(False)
            with run.insisting():
                add_counters(run.game, holder, says.counter, lacking, source)
        add_counters(run.game, holder, says.counter, -says.count, cause)
        if change.item:
            change.item.that_much = says.count
        make_mana_with_counters(run, change, holder)


def on_proliferate(run: Run, change: Change) -> None:
    for holder in subjects_in(run, change):
        for name in holder.counters:
            add_counters(run.game, holder, name, 1, change.cause)


def on_poison(run: Run, change: Change) -> None:
    """Handle "Ada has three poison counters", which gives the total."""
    player = change.player
    more = change.fact.says.count - player.counters.get(POISON, 0)
    add_counters(run.game, player, POISON, more, _cause(run, change, player, POISON))
