"""Finds the ability that a log quotes. A quotation leaves out the costs, and stops after 100 letters."""

from dataclasses import replace

from ..effects import Effect
from ..model import Ability, AbilityKind, Face
from .abilities import ABILITY_WORD, normalise, read_ability, read_as

_TRIGGERED = (AbilityKind.TRIGGERED, AbilityKind.MODE)
_ACTIVATED = (AbilityKind.ACTIVATED, AbilityKind.LOYALTY)


def quoted_ability(face: Face, text: str, triggered: bool) -> Ability:
    normal = ABILITY_WORD.sub("", normalise(text, face.name))
    cut = normal.endswith("...")
    normal = normal.rpartition(" ")[0] if cut else normal
    kinds = _TRIGGERED if triggered else _ACTIVATED
    quoted = read_ability(normal)
    if quoted is None or (quoted.kind is AbilityKind.TRIGGERED) != triggered:
        quoted = read_as(kinds[0], normal)
    candidates = [ability for ability in (*face.abilities, *face.granted) if ability.kind in kinds]
    own = max(candidates, key=lambda ability: _likeness(quoted, ability, cut), default=None)
    if own is None or not (_likeness(quoted, own, cut) or (len(candidates) == 1 and not text)):
        return quoted
    fuller = own if cut or own.name or not text or own.key == quoted.key else quoted
    kind = AbilityKind.TRIGGERED if triggered else own.kind
    return replace(
        own,
        kind=kind,
        effects=fuller.effects,
        unread=fuller.unread,
        occasions=quoted.occasions or own.occasions,
        about=own.about or quoted.about,
    )


def _likeness(quoted: Ability, own: Ability, cut: bool) -> int:
    if quoted.name:
        return int(own.name == quoted.name)
    if quoted.occasions and set(quoted.occasions).isdisjoint(own.occasions):
        return 0
    pairs = list(zip(quoted.effects, own.effects, strict=False))
    same = sum(type(a) is type(b) for a, b in pairs) + sum(_number(a) == _number(b) != 1 for a, b in pairs)
    same_words = sum(a == b for a, b in zip(own.key, quoted.key, strict=False))
    return 2 * same_words + same + (cut and own.occasions == quoted.occasions)


def _number(effect: Effect) -> object:
    """The first number in its text."""
    return next(
        (getattr(effect, name) for name in ("amount", "power", "look_at") if hasattr(effect, name)), effect.count
    )


def quoted_modes(face: Face, modes: tuple[str, ...]) -> tuple[Effect, ...]:
    return tuple(effect for mode in modes for effect in read_as(AbilityKind.MODE, normalise(mode, face.name)).effects)
