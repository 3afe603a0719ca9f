"""Notes the signs of trouble in a run: moments at which a value may go wrong with no check to show it.

How much each sign means is not set here. scripts/fit_priors.py fits that to games whose true states are known.
"""

from collections.abc import Iterator
from functools import lru_cache

from ...cards import effects as fx
from ...cards.effects import Stake
from ...cards.model import Face
from ...cards.terms import TARGETED
from ..rules.characteristics import DEFINED_SIZE
from ..state import events
from ..state.game import Combat
from ..state.objects import NO_BONUS, GameObject
from .played_turn import Sign
from .run import Run

_CHANGING_LIFE = (fx.GainLife, fx.LoseLife, fx.PayLife, fx.Damage, fx.Bite)
_USELESS_WITHOUT_A_TARGET = (fx.Prevent, fx.Damage, fx.Pump)


def note_unfollowed(run: Run, event: events.Unfollowed) -> None:
    """Note text that is not understood, and the permanents that it may have changed for good."""
    run.note_sign(event.what, *event.stakes)
    item = run.game.resolving
    if item is None or Stake.LIFE not in event.stakes:
        return
    for subject in (item.source, *(target.subject for target in item.targets)):
        if isinstance(subject, GameObject):
            run.memory.obscured[subject] = run.game.turn


def note_resolution(run: Run, event: events.Resolve) -> None:
    if has_computed_life(event.item.effects):
        run.note_sign("a computed change of life", Stake.LIFE)
    if not event.item.targets and any(_needs_a_target(effect) for effect in event.item.effects):
        run.note_sign("an effect with no target", Stake.LIFE, Stake.BATTLEFIELD)


def _needs_a_target(effect: fx.Effect) -> bool:
    return effect.who in TARGETED and isinstance(effect, _USELESS_WITHOUT_A_TARGET)


def has_computed_life(effects: tuple[fx.Effect, ...]) -> bool:
    for effect in effects:
        if isinstance(effect, _CHANGING_LIFE) and not isinstance(getattr(effect, "amount", None), int):
            return True
    return False


def note_combat(run: Run, combat: Combat) -> None:
    """Note what makes the damage to the defending player less than sure."""
    reaching = [each for each in combat.attackers if each not in combat.blockers or "trample" in each.traits]
    reaching += [each for each in combat.fighters() if "lifelink" in each.traits]
    for creature in reaching:
        for name in _signs_on(run, creature, combat):
            run.note_sign(name, Stake.LIFE)
    if reaching and any(_has_unread_statics(permanent.face) for permanent in run.game.battlefield):
        run.note_sign("combat beside an unread static ability", Stake.LIFE)
    if reaching and Sign(events.Unknown.TEXT, Stake.LIFE) in run.turn.signs:
        run.note_sign("combat after unread text", Stake.LIFE)


def _signs_on(run: Run, creature: GameObject, combat: Combat) -> Iterator[str]:
    status = creature.status
    attachments = [each for each in run.game.attachments if each.status.host is creature]
    if any(_has_unread_statics(each.face) for each in (creature, *attachments)):
        yield "a fighter with an unread static ability"
    elif run.memory.obscured.get(creature) == run.game.turn:
        yield "a fighter that unread text has just touched"
    elif creature in run.memory.obscured:
        yield "a fighter that unread text once touched"
    if DEFINED_SIZE in creature.traits:
        yield "a fighter of a computed size"
    elif status.from_statics is not NO_BONUS:
        yield "a fighter under a static ability"
    if status.this_turn is not NO_BONUS:
        yield "a fighter changed for the turn"
    if creature.counters:
        yield "a fighter with counters"
    if creature in combat.blockers:
        yield "a blocked fighter"


@lru_cache(maxsize=4096)
def _has_unread_statics(face: Face) -> bool:
    return any(Stake.LIFE in unread.stakes for unread in face.unread)
