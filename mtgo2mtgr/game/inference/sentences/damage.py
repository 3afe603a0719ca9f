"""Sentences about damage and life."""

from ....cards.terms import Zone
from ....mapping.facts import Link
from ...rules import damage
from ...state import events
from ...state.causes import NOT_STATED, Rule
from ...state.objects import GameObject
from ..links import BATTLEFIELD, find
from ..run import Run
from .change import Change, subjects_in

_RECENT_EVENTS = 4  # before a stated cost, for its estimate


def on_gain_life(run: Run, change: Change) -> None:
    run.game.apply(events.ChangeLife(change.player, change.fact.says.count, change.cause))


def on_lose_life(run: Run, change: Change) -> None:
    if change.fact.says.cost and not change.item and _was_just_estimated(run, change):
        return
    run.game.apply(events.ChangeLife(change.player, -change.fact.says.count, change.cause))


def _was_just_estimated(run: Run, change: Change) -> bool:
    """Whether this life has been paid already, as the cost of what the last sentence stated."""
    for event in run.game.events[-_RECENT_EVENTS:]:
        if isinstance(event, events.ChangeLife) and event.player is change.player and not event.cause.is_certain:
            return event.change == -change.fact.says.count
    return False


def on_fight(run: Run, change: Change) -> None:
    game = run.game
    links = change.fact.cards
    if len(links) != 2:
        return
    player = change.item.controller if change.item else game.active
    one = find(run, links[0], BATTLEFIELD, player)
    other = find(run, links[1], BATTLEFIELD, game.opponent(player), (one,))
    damage.fight(game, one, other, change.cause.certain(False))


def _source(run: Run, link: Link) -> GameObject:
    return find(run, link, (Zone.BATTLEFIELD, Zone.STACK, Zone.GRAVEYARD), run.game.active, insist=False)


def on_prevent(run: Run, change: Change) -> None:
    game = run.game
    if change.fact.card is None:
        return
    source = _source(run, change.fact.card)
    for recipient in subjects_in(run, change):
        if game.combat and source.is_permanent and run.background.estimates:
            game.apply(events.PreventCombatDamage(source, recipient if isinstance(recipient, GameObject) else None))
        elif any(item.source is source for item in game.stack) and run.background.estimates:
            game.apply(events.Shield(recipient, change.fact.says.count))
        else:
            game.apply(events.Damage(source, recipient, change.fact.says.count, NOT_STATED, is_prevented=True))


def on_redirect(run: Run, change: Change) -> None:
    """Handle damage that is dealt to something else in place of a player."""
    game = run.game
    if change.fact.card is None:
        return
    source = _source(run, change.fact.card)
    for recipient in subjects_in(run, change):
        game.apply(events.Damage(source, recipient, change.fact.says.count, NOT_STATED))
    if game.combat and source.is_permanent:
        game.apply(events.PreventCombatDamage(source, None))


def on_damage(run: Run, change: Change) -> None:
    game = run.game
    if change.fact.card is None:
        return
    source = _source(run, change.fact.card)
    if change.cause.source is Rule.COMBAT_DAMAGE and game.combat:
        game.apply(events.Strike(source))
    life = damage.LifeChanges(game)
    for recipient in subjects_in(run, change):
        damage.deal_as_it_stands(game, events.Damage(source, recipient, change.fact.says.count, change.cause), life)
    life.apply(change.cause)
