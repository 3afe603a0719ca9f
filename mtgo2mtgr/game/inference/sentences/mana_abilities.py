"""Mana abilities. They are never announced, but the counters that they cost and the cards that they draw are stated."""

from ....cards import effects as fx
from ...rules.costs import use_source
from ...rules.leaving import sacrifice
from ...rules.mana import Way, added_mana, usual_ways
from ...rules.scope import Scope
from ...state import events
from ...state.causes import cost_of, effect_of
from ...state.objects import GameObject, Subject
from ..links import known
from ..observations.payments import mana_abilities_paid_by
from ..run import Run
from .change import Change


def make_mana_with_counters(run: Run, change: Change, source: Subject) -> None:
    """Counters that no effect changes pay for a mana ability, if there is such a one."""
    is_its_own_ability = change.item is not None and change.item.source is source
    if not isinstance(source, GameObject) or change.fact in run.seen.parts or is_its_own_ability:
        return
    game = run.game
    player = source.controller
    scope = Scope(game, player, source)
    abilities = mana_abilities_paid_by(change.fact, source.face)
    if not abilities:
        return
    taps = any(isinstance(cost, fx.Tap) for cost in abilities[0].costs)
    use_source(game, source, Way((), taps=taps), effect_of(source))
    for effect in abilities[0].effects:
        if isinstance(effect, fx.AddMana):
            game.apply(events.SetPool(player, player.pool + added_mana(effect, scope)))
        elif isinstance(effect, fx.Sacrifice) and scope.holds(effect.when):
            sacrifice(game, source, effect_of(source), is_conditional=True)


def make_mana_that_draws(run: Run, change: Change) -> None:
    """Use the source of a draw, if the draw is part of its mana ability."""
    source = known(run, change.fact.source) if change.fact.source else None
    if source is None or not source.is_permanent or change.effect or not run.background.estimates:
        return
    if not any(isinstance(effect, fx.Draw) for ability in source.face.mana for effect in ability.effects):
        return
    player = source.controller
    way = usual_ways(source.face).all[-1]
    run.mark_happened()
    use_source(run.game, source, way, cost_of(source))
    run.game.apply(events.SetPool(player, player.pool + way.mana[way.mana_needed :]))
