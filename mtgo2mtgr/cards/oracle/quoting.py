"""Finds the ability that a log quotes. A quotation leaves out the costs, and stops after 100 letters.

Nearly every quotation is found among its card's abilities by its first words. Only the others are compiled, so the
compiler is imported late.
"""

import re
from dataclasses import replace

from ..effects import Effect
from ..mana_costs import read_mana_cost
from ..model import Ability, AbilityKind, Face
from .keywords import keyword_named_by
from .steps import Grant
from .text import ABILITY_WORD, key_of, normalise

_TRIGGERED = (AbilityKind.TRIGGERED, AbilityKind.MODE)
_ACTIVATED = (AbilityKind.ACTIVATED, AbilityKind.LOYALTY)
_CUT = "..."
_BEFORE_WHEN_YOU_DO = re.compile(r"^You may [^.]+\. (?=When you do)")
"""A static ability that sets off a trigger, as exerting does, may be quoted with it."""
_IMPERATIVES = {
    "paying": "pay", "sacrificing": "sacrifice", "exiling": "exile", "discarding": "discard", "returning": "return",
    "tapping": "tap", "revealing": "reveal",
}  # fmt: skip
_GERUND = re.compile("|".join(_IMPERATIVES))
_ONLY_MANA = re.compile(r"by paying (?:\{[^}]*\})+(?!\S|,| and )|(?!by )")


def quoted_ability(face: Face, text: str, triggered: bool) -> Ability:
    words = ABILITY_WORD.sub("", normalise(text, face.name).words)
    if triggered:
        words = _BEFORE_WHEN_YOU_DO.sub("", words)
    is_cut = text.rstrip().endswith(_CUT)
    if words.endswith(_CUT):
        words = words.rpartition(" ")[0]
    kinds = _TRIGGERED if triggered else _ACTIVATED
    candidates = [ability for ability in (*face.abilities, *face.granted) if ability.kind in kinds]
    if not text:
        printed = [ability for ability in candidates if not ability.name] or candidates
        return printed[0] if len(printed) == 1 else Ability(kinds[0])
    own = _by_its_words(words, candidates) or _by_its_meaning(words, candidates, triggered, is_cut)
    return replace(own, kind=kinds[0]) if own.kind is AbilityKind.MODE else own


def _by_its_words(words: str, candidates: list[Ability]) -> Ability | None:
    """The one ability that begins with the same ten words or more, or that is the keyword."""
    if keyword := keyword_named_by(words):
        return next((ability for ability in candidates if ability.name == keyword), None)
    key = key_of(words)
    for length in (3, 2):
        alike = [ability for ability in candidates if ability.key[:length] == key[:length]]
        if len(alike) == 1 or (alike and length == len(key)):
            return alike[0]
    return None


def _by_its_meaning(words: str, candidates: list[Ability], triggered: bool, is_cut: bool) -> Ability:
    """The card's wording may have changed since. A whole quotation then says what the ability did at the time."""
    quoted = _compile(words, triggered)
    own = max(candidates, key=lambda ability: _likeness(quoted, ability, is_cut), default=None)
    if own is None or not _likeness(quoted, own, is_cut):
        return quoted
    fuller = own if is_cut or (quoted.unread and not own.unread) else quoted
    occasions = quoted.occasions or own.occasions
    return replace(
        own, effects=fuller.effects, unread=fuller.unread, occasions=occasions, about=own.about or quoted.about
    )


def _compile(words: str, triggered: bool) -> Ability:
    from .abilities import read_ability, read_as

    compiled = read_ability(words)
    if compiled is None or (compiled.ability.kind is AbilityKind.TRIGGERED) != triggered:
        compiled = read_as(AbilityKind.TRIGGERED if triggered else AbilityKind.ACTIVATED, words)
    ability = compiled.ability
    return replace(ability, effects=tuple(effect for effect in ability.effects if not isinstance(effect, Grant)))


def _likeness(quoted: Ability, own: Ability, is_cut: bool) -> int:
    if quoted.name:
        return int(own.name == quoted.name)
    if quoted.occasions and set(quoted.occasions).isdisjoint(own.occasions):
        return 0
    pairs = list(zip(quoted.effects, own.effects, strict=False))
    same_kinds = sum(type(ours) is type(theirs) for ours, theirs in pairs)
    same_numbers = sum(_number(ours) == _number(theirs) != 1 for ours, theirs in pairs)
    same_words = sum(ours == theirs for ours, theirs in zip(own.key, quoted.key, strict=False))
    is_the_likeliest = (is_cut or bool(quoted.unread)) and own.occasions == quoted.occasions
    return 2 * same_words + same_kinds + same_numbers + is_the_likeliest


def _number(effect: Effect) -> object:
    """The first number in its text."""
    names = ("amount", "power", "look_at")
    return next((getattr(effect, name) for name in names if hasattr(effect, name)), effect.count)


def quoted_modes(face: Face, modes: tuple[str, ...]) -> tuple[Ability, ...]:
    own = [ability for ability in face.abilities if ability.kind is AbilityKind.MODE]
    found: list[Ability] = []
    for mode in modes:
        words = ABILITY_WORD.sub("", normalise(mode, face.name).words)
        whole = _by_its_words(words, own)
        by_sentence = [_by_its_words(sentence, own) for sentence in words.split(". ")]  # older logs run modes together
        if all(by_sentence) and len(by_sentence) > 1:
            found += filter(None, by_sentence)
        else:
            found.append(whole or _by_its_meaning(words, own, False, mode.endswith(_CUT)))
    return tuple(found)


def quoted_cost(how: str) -> Ability:
    """Read a cost that a log puts in words, such as "by sacrificing two Mountains"."""
    if _ONLY_MANA.match(how):
        return Ability(AbilityKind.COST, mana=read_mana_cost(how))
    from .abilities import read_costs

    words = _GERUND.sub(lambda verb: _IMPERATIVES[verb[0]], how.removeprefix("by "))
    return read_costs(words)
