"""Sentences that are part of no spell or ability that the log has announced."""

from ....cards import effects as fx
from ....cards.terms import Zone
from ....mapping.facts import Fact, Link, Verb
from ...rules.stack import begin_resolving
from ...rules.state_based import check_state
from ...rules.turns import advance, combat_damage
from ...state import events
from ...state.causes import NOT_STATED, SURELY_BY_RULE, Cause, Rule, cost_of, effect_of
from ...state.objects import POISON
from ...state.steps import Step
from ..hands import FULL_HAND
from ..links import known
from ..responses import resolve_unless_needed
from ..run import Run
from .dispatch import make_change
from .pregame import PREGAME

_PASSED_OVER = PREGAME | {Verb.FIZZLE, Verb.TARGET, Verb.SKIP_UNTAP}
_DRAWING = frozenset({Verb.DRAW, Verb.DREDGE})
_LIKE_AN_EFFECT = frozenset({Verb.MOVE, Verb.TOKEN, Verb.SCRY, Verb.REVEAL, Verb.TRANSFORM, Verb.POISON})
_FROM_DAMAGE = frozenset({"loyalty", "defense", POISON, "-1/-1"})
_AFTER_CLEANUP = (Verb.TURN, Verb.TRIGGER, Verb.NO_TRIGGER, None)
_BY_COMBAT = SURELY_BY_RULE[Rule.COMBAT_DAMAGE]
_BY_DRAW_STEP = SURELY_BY_RULE[Rule.DRAW_STEP]


def on_loose_sentence(run: Run, fact: Fact) -> None:
    game = run.game
    if fact.verb in _PASSED_OVER:
        return
    while game.stack and _waits_for_its_subject(run, fact) and resolve_unless_needed(run):
        continue
    cause = _lead_up_to(run, fact)
    run.pass_time(fact)
    make_change(run, fact, cause, game.resolving)
    if game.resolving is None and fact.verb is not Verb.DRAW:
        run.mark_happened()
        check_state(game)


def _waits_for_its_subject(run: Run, fact: Fact) -> bool:
    if fact.verb is Verb.FACE_UP:
        return any(item.obj.is_hidden for item in run.game.stack)
    return fact.source is not None and run.orphans.is_unclaimed(fact.source.oid)


def _lead_up_to(run: Run, fact: Fact) -> Cause:
    """Go on to the moment at which a change fits, and return its likely cause."""
    game = run.game
    if fact.source and (source := known(run, fact.source)):
        return effect_of(source, is_certain=True)
    if fact.verb in _DRAWING and fact.player == game.active.seat and game.step <= Step.DRAW:
        advance(game, Step.DRAW)
        if game.owes_draw:
            game.apply(events.SettleDraw())
        return _BY_DRAW_STEP
    cause = _by_dredge(run) or _by_combat(run, fact) or _by_cleanup(run, fact) or _by_the_stack(run, fact)
    if cause is None and game.step is Step.UNTAP and fact.verb not in (Verb.DAY_NIGHT, Verb.TRANSFORM):
        advance(game, Step.UPKEEP)
    return cause or _by_mana_ability(run, fact) or _by_mulligan(run, fact) or NOT_STATED


def _by_dredge(run: Run) -> Cause | None:
    if run.seen.verb_at(run.at - 1) is not Verb.DREDGE:
        return None
    link = run.seen.facts[run.at - 1].cards[0]
    hand = run.game.players[run.seen.facts[run.at - 1].player].zones[Zone.HAND]
    dredger = known(run, link) or next(reversed(hand), None)
    return effect_of(dredger, is_certain=True) if dredger else None


def _by_combat(run: Run, fact: Fact) -> Cause | None:
    game = run.game
    counter = POISON if fact.verb is Verb.POISON else fact.says.counter
    if fact.verb is Verb.DAMAGE and game.combat and not game.stack:
        return _BY_COMBAT
    if game.combat and counter in _FROM_DAMAGE:
        combat_damage(game)
        return _BY_COMBAT
    if counter not in ("", "+1/+1") and game.step is Step.COMBAT_DAMAGE and not game.stack:
        return _BY_COMBAT
    return None


def _by_cleanup(run: Run, fact: Fact) -> Cause | None:
    """A discard that ends its player's turn is for the size of their hand, unless something asks for it."""
    game = run.game
    if fact.says.action != "discard" or fact.player != game.active.seat or not game.turn:
        return None
    following = run.at + 1
    while following < len(run.seen.facts) and run.seen.facts[following].says.action == "discard":
        following += 1
    is_asked_for = any(isinstance(effect, fx.Discard) for item in game.stack for effect in item.effects)
    is_full = len(game.active.zones[Zone.HAND]) + game.owes_draw > FULL_HAND
    if is_asked_for or run.seen.verb_at(following) not in _AFTER_CLEANUP:
        return None
    if not is_full and (game.stack or run.seen.verb_at(following) is not Verb.TURN):
        return None
    advance(game, Step.END)
    advance(game, Step.CLEANUP)
    return SURELY_BY_RULE[Rule.CLEANUP]


def _by_the_stack(run: Run, fact: Fact) -> Cause | None:
    """The top of the stack may have an effect that its text was not understood to have."""
    game = run.game
    if not game.stack or run.is_needed(game.stack[-1]):
        return None
    if fact.verb not in _LIKE_AN_EFFECT and not _is_about_a_spell(run, fact):
        return None
    item = game.stack[-1]
    begin_resolving(game)
    return effect_of(item.obj, is_certain=True)


def _is_about_a_spell(run: Run, fact: Fact) -> bool:
    objects = (known(run, target) for target in fact.targets if isinstance(target, Link))
    return any(obj and obj.zone is Zone.STACK for obj in objects)


def _by_mana_ability(run: Run, fact: Fact) -> Cause | None:
    """A mana ability is never announced, though a discard that it costs is."""
    if fact.says.action != "discard":
        return None
    for permanent in run.game.permanents_of(run.game.players[fact.player]):
        if any(isinstance(cost, fx.Discard) for ability in permanent.face.mana for cost in ability.costs):
            return cost_of(permanent, is_certain=True)
    return None


def _by_mulligan(run: Run, fact: Fact) -> Cause | None:
    """Before the London mulligan, a player who had taken one scried. Some logs tell it after "Turn 1"."""
    if fact.verb is Verb.SCRY and run.game.turn <= 1 and not run.game.battlefield:
        return SURELY_BY_RULE[Rule.MULLIGAN]
    return None
