"""The likeliest cause of a change that the log shows, and that no text as it was understood brings about."""

from ...cards import effects as fx
from ..state.causes import UNEXPLAINED, Cause, effect_of
from ..state.objects import GameObject
from ..state.stack import StackItem
from .run import Run


def likely_cause(run: Run, obj: GameObject | None, stake: fx.Stake, *kinds: type[fx.Effect]) -> Cause:
    """Blame a recent spell or ability that is about the object or, failing that, one that could do such a thing."""
    if not run.background.estimates:
        return UNEXPLAINED
    recent = [item for item in reversed(run.memory.recent) if item not in run.game.stack]
    for item in recent:
        is_about_it = (item.source is obj and not item.is_spell) or any(each.subject is obj for each in item.targets)
        if is_about_it and (item.source is obj or _could_do(item, stake, kinds)):
            return effect_of(item.obj)
    culprit = next((item for item in recent if _could_do(item, stake, kinds)), None)
    return effect_of(culprit.obj) if culprit else UNEXPLAINED


def _could_do(item: StackItem, stake: fx.Stake, kinds: tuple[type[fx.Effect], ...]) -> bool:
    unread = item.face.all_unread() if item.is_spell and not item.face.types else item.ability.unread
    if any(stake in text.stakes for text in unread):
        return True
    return any(isinstance(effect, kinds) for effect in item.effects)
