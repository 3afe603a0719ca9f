"""Compiles what a permanent does by being there."""

from dataclasses import fields, replace

from .. import effects as fx
from ..stakes import stakes_of
from ..terms import AllOf, Condition, Duration, ItIs, SourceIs, Unless, Who
from .sentences import Reading, read_sentences
from .steps import Grant, Steps

_LASTING = (Who.SELF, Who.ATTACHED, Who.EACH)


def read_statics(line: str) -> Reading:
    reading = read_sentences(line)
    effects = _with_price_of_entering(reading.effects)
    is_done_on_entering = line.lower().startswith("as ~ enters") and _does_something_once(effects)
    if is_done_on_entering:
        reading.effects = [replace(each, who=Who.SELF) if _is_shaping_it(each) else each for each in effects]
        reading.is_done_on_entering = True
        return reading
    reading.effects = []
    holder = Who.SELF
    for effect in effects:
        holder = _holder_in(effect.when) or holder
        if effect.who is Who.IT:
            effect = replace(effect, who=holder)
        elif effect.who in (Who.SELF, Who.ATTACHED):
            holder = effect.who
        if static := _as_a_static(effect):
            reading.effects.append(static)
        elif stakes := stakes_of(effect):
            reading.unread.append(fx.Unread(stakes, line))
    return reading


def _does_something_once(effects: Steps) -> bool:
    return any(stakes_of(effect) and not isinstance(effect, fx.Static) for effect in effects)


def _is_shaping_it(effect: fx.Effect) -> bool:
    return effect.who is Who.IT and isinstance(effect, fx.Pump | fx.Animate | fx.EntersWithCounters)


def _with_price_of_entering(effects: Steps) -> Steps:
    """Make one effect of "you may pay 2 life. If you don't, it enters tapped"."""
    match effects:
        case [*others, fx.PayLife(amount=int(life), optional=True), fx.EntersTapped(when=fx.DID_NOT)]:
            return [*others, fx.EntersTappedUnlessPaid(life, who=Who.SELF)]
    return effects


def _holder_in(condition: Condition | None) -> Who | None:
    """What "it" means after a condition such as "as long as enchanted creature is red"."""
    if isinstance(condition, Unless):
        return _holder_in(condition.condition)
    if isinstance(condition, SourceIs):
        return Who.ATTACHED if condition.attached else Who.SELF
    return None


def _as_a_static(effect: fx.Effect) -> fx.Effect | None:
    if isinstance(effect.when, ItIs) and effect.who is Who.EACH:
        effect = replace(effect, what=effect.what.plus(*effect.when.what.terms), when=None)
    elif effect.when:
        effect = replace(effect, when=_about_the_holder(effect.when, effect.who is Who.ATTACHED))
    if isinstance(effect, fx.Animate | fx.Pump):
        return _as_a_boost(effect)
    is_an_aura_of_control = isinstance(effect, fx.GainControl) and effect.who is Who.ATTACHED
    return effect if isinstance(effect, fx.Static | Grant) or is_an_aura_of_control else None


def _about_the_holder(condition: Condition, is_attached: bool) -> Condition:
    match condition:
        case ItIs():
            return SourceIs(condition.what, is_attached)
        case Unless():
            return Unless(_about_the_holder(condition.condition, is_attached))
        case AllOf():
            return AllOf(tuple(_about_the_holder(part, is_attached) for part in condition.conditions))
    return condition


def _as_a_boost(effect: fx.Animate | fx.Pump) -> fx.Boost | None:
    if effect.who not in _LASTING or effect.optional or effect.duration is not Duration.ALWAYS:
        return None
    values = {each.name: getattr(effect, each.name) for each in fields(effect)}
    if isinstance(effect, fx.Animate):
        values |= {"keywords": ("creature", *effect.keywords), "sets_base": True}
    return fx.Boost(**values)
