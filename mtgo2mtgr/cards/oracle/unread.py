"""Accounts for the text that the compiler does not understand, and for the text that it need not."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..effects import Effect, Stake, Unread
from ..stakes import stakes_of
from ..terms import ANYTHING, TARGETED, Circumstance, Relation, Value

_SUGGESTS = {
    Stake.LIFE: r"life|damage|[+-][\dx]+/|\d/\d|power|double|strike|trample|poison|\bcopy|abilities",
    Stake.HAND: r"\bhands?\b|seek|conjure|chosen creature",
    Stake.LIBRARY: r"librar|search",
    Stake.BATTLEFIELD: r"battlefield|destroy|sacrific|exile|\bcopy|control of|become|toughness|damage|[a-z]bend|return",
    Stake.GRAVEYARD: r"graveyard|destroy|sacrific|\bdie",
}
_UNKNOWNS = (Relation.UNREAD, Value.UNREAD, Circumstance.UNREAD)
# What is left of a sentence when its clauses have been read.
_GLUE = re.compile(
    r"\b(?:until end of turn|until your next turn|until ~ leaves the battlefield|(?:where x is|equal to"
    r"|for each) [^,;]*"
    r"|in (?:any|a random) order|at random|face (?:down|up)|rounded (?:up|down)|of (?:your|their) library|this turn"
    r"|under (?:your|its owner's|their owners?'s?) control|in addition to (?:its|their) other \w+(?: types)?"
    r"|(?:up to one|any number of)(?: target players?)?|waterbend|he|she|its owner|each"
    r"|instead|then|and|or|you|may|have|also|it|cards?)\b|~|\{[^}]*\}|\W"
)
# The log shows what players did, so what they may or may not do changes no replay. Nor does what it tells anyway.
_PERMISSION = (
    r"\bcosts? .*\b(?:less|more) to \w+|can't (?:attack|block|be blocked|cast|be cast|be activated"
    r"|activate|be countered"
    r"|search|draw|be the target|enter|play|cause|win|lose the game|be prevented|be regenerated|untap"
    r"|have|get|be enchanted)"
    r"|\bcan (?:block|attack|be)\b|must be blocked|(?:attacks?|blocks?) [\w ]*if able|as though|maximum hand size"
    r"|^activate |^cast ~ only|^spend |only (?:once|twice)|additional (?:lands?|combat|time)|extra turn"
    r"|(?:wins?|loses?) the game|(?:gains?|ha[sv]e?) (?:flashback|escape|harmonize|convoke|improvise|affinity)"
    r"|(?:flashback|escape|harmonize) cost is|becomes? (?:prepared|plotted|the monarch|saddled|suspected|day|night)"
    r"|(?:don't|doesn't) (?:cause|trigger)|any time you could|you (?:and [\w ]+ )?(?:have|gain) hexproof"
    r"|ha[sv]e? (?:retrace|unearth)"
    r"|phases? out|choose (?:a )?new targets?|\bany player may activate|mana of any (?:type|color) can be spent"
)
_TOLD_ANYWAY = (
    r"library any time|would (?:draw|mill|be created|create|explore|scry|proliferate)"
    r"|counters would be put|would put [\w +/]*counters"
    r"|may begin the game with|could mulligan|from your opening hand"
)
_HARMLESS = re.compile(
    rf"{_PERMISSION}|^\W*(?:you may |as ~ enters, |then |and )*(?:look at (?:target|an opponent's|that player's|a card"
    r"|the top card|the top \w+ cards of target)|reveals? (?:your|their) hand|choose [\w ]+$|(?:play"
    r"|cast) (?:it|that|them|those|the exiled|one))"
    r"|^put (?:the chosen cards|that card) into your \w+ and the rest|it's still an? \w+$|"
    r"(?:would die this turn|countered this way), (?:exile|put) "
)
_INERT = re.compile(rf"{_TOLD_ANYWAY}|^[^,.]*(?:{_PERMISSION})(?!.*\b(?:and|then) (?:gets?|ha[sv]|gains?|you|deals?))")
_DOES_SOMETHING = re.compile(
    r"\b(?:gets?|gains?|has|have|deals?|destroy|exile|sacrifice|return|puts?|create|becomes?) (?!flash"
    r"|esc|cost|hexproof|retrace|unearth)"
)


def unread(text: str) -> Unread:
    return Unread(_suggested(text), text)


def _suggested(text: str) -> tuple[Stake, ...]:
    return tuple(stake for stake, words in _SUGGESTS.items() if re.search(words, text))


def is_inert(sentence: str) -> bool:
    """Whether a whole sentence is one that no replay needs."""
    found = _INERT.search(sentence)
    if found is None:
        return False
    permission = re.search(_PERMISSION, sentence)
    return permission is None or not _DOES_SOMETHING.search(sentence, 0, permission.start())


def shortfall(sentence: str, left_over: list[str], effects: Sequence[Effect]) -> list[Unread]:
    """What is at stake in a sentence, given the words between its clauses and the effects that were read."""
    missed = " ".join(words for words in left_over if _GLUE.sub("", words) and not _HARMLESS.search(words))
    doubtful = [effect for effect in effects if missed or _is_partly_unread(effect)]
    if not missed and not doubtful:
        return []
    stakes = {*_suggested(missed), *(stake for effect in doubtful for stake in stakes_of(effect))}
    return [Unread(tuple(stake for stake in Stake if stake in stakes), sentence)]


def _is_partly_unread(effect: Effect) -> bool:
    """The log names a target, so it does not matter what else might have been one."""
    return _has_unread_part([replace(effect, what=ANYTHING) if effect.who in TARGETED else effect])


def _has_unread_part(parts: Iterable[Any]) -> bool:
    for part in parts:
        inner = [getattr(part, field.name) for field in fields(part) if field.init] if is_dataclass(part) else part
        if any(part is unknown for unknown in _UNKNOWNS) or (
            isinstance(inner, list | tuple) and _has_unread_part(inner)
        ):
            return True
    return False
