"""Hands each sentence that states a change to the function that makes it."""

from collections.abc import Callable

from ....mapping.facts import Fact, Verb
from ...state.causes import Cause
from ...state.stack import StackItem
from ..run import Run
from . import counters, damage, moves, permanents, reveals
from .change import Change

_HANDLERS: dict[Verb, Callable[[Run, Change], None]] = {
    Verb.DRAW: moves.on_draw,
    Verb.DREDGE: moves.on_dredge,
    Verb.MOVE: moves.on_move,
    Verb.SUSPEND: moves.on_suspend,
    Verb.MANIFEST: moves.on_manifest,
    Verb.COUNTER: moves.on_counter,
    Verb.SCRY: reveals.on_scry,
    Verb.SHUFFLE: reveals.on_shuffle,
    Verb.REVEAL: reveals.on_reveal,
    Verb.SHOW_HAND: reveals.on_show_hand,
    Verb.CHOOSE: reveals.on_choose,
    Verb.TOKEN: permanents.on_token,
    Verb.EMBLEM: permanents.on_emblem,
    Verb.TEMPT: permanents.on_tempt,
    Verb.CONTROL: permanents.on_control,
    Verb.TRANSFORM: permanents.on_transform,
    Verb.FACE_UP: permanents.on_face_up,
    Verb.UNMASK: permanents.on_unmask,
    Verb.LEVEL: permanents.on_level,
    Verb.PREPARE: permanents.on_prepare,
    Verb.DAY_NIGHT: permanents.on_day_or_night,
    Verb.ADD_COUNTERS: counters.on_add_counters,
    Verb.REMOVE_COUNTERS: counters.on_remove_counters,
    Verb.PROLIFERATE: counters.on_proliferate,
    Verb.POISON: counters.on_poison,
    Verb.GAIN: damage.on_gain_life,
    Verb.LOSE_LIFE: damage.on_lose_life,
    Verb.FIGHT: damage.on_fight,
    Verb.PREVENT: damage.on_prevent,
    Verb.REDIRECT: damage.on_redirect,
    Verb.DAMAGE: damage.on_damage,
    Verb.NO_TRIGGER: lambda run, change: run.ids.skip(1),  # it got as far as waiting
}


def make_change(run: Run, fact: Fact, cause: Cause, item: StackItem | None) -> None:
    """Make the change that a sentence states. Some, such as the answer to a "may", only inform the observations."""
    if fact.verb not in _HANDLERS:
        return
    player = run.game.players[fact.player] if fact.player >= 0 else run.game.active
    part = run.seen.parts.get(fact)
    _HANDLERS[fact.verb](run, Change(fact, cause, player, item, part.effect if part else None))
