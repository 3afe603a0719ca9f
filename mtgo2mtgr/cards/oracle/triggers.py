"""Reads the part of a triggered ability that says when it goes off.

The log announces each trigger, so this part cannot change whether one happens. It only tells when that was, and what
"it" means afterwards.
"""

import re

from ..model import Occasion
from ..terms import ANYTHING, CardType, Filter, Who
from .grammar.rules import NotUnderstood
from .parser import parse

_OCCASIONS = {
    Occasion.ENTERS: r"~(?: or another \w+)? enters?\b",
    Occasion.DIES: r"~(?:[\w ]* or)? (?:dies|is put into a graveyard from the battlefield)",
    Occasion.LEAVES: r"~(?:[\w ]* or)? leaves the battlefield|you sacrifice ~",
    Occasion.ANOTHER_ENTERS: r"(?:\ban?|another|more) [\w +/,-]+ enters?|landfall",
    Occasion.ANOTHER_DIES: r"^when (?:it|that \w+) dies|(?:\ban?|another|more|equipped|enchanted) [\w +/,-]+ "
    r"(?:dies|die|(?:is|are) put into (?:a|your|an opponent's) graveyard from the battlefield)\b",
    Occasion.ATTACK: r"attack",
    Occasion.BLOCK: r"block",
    Occasion.CAST: r"\bcasts?\b|becomes the target",
    Occasion.TARGETED: r"becomes? the target",
    Occasion.COMBAT_DAMAGE: r"deals? combat damage",
    Occasion.DAMAGE: r"deals? damage",
    Occasion.DEALT_DAMAGE: r"is dealt (?:combat )?damage",
    Occasion.EXPLOITS: r"~ exploits",
    Occasion.GAINS_LIFE: r"gains? life",
    Occasion.DISCARD: r"discard|cycle",
    Occasion.SACRIFICE: r"sacrifices? (?!~)",
    Occasion.UPKEEP: r"beginning of [\w' ]*upkeep",
    Occasion.DRAW_STEP: r"beginning of [\w' ]*draw step",
    Occasion.MAIN_PHASE: r"beginning of [\w' ]*(?:first|precombat) main",
    Occasion.COMBAT: r"beginning of (?:each )?combat",
    Occasion.END_OF_COMBAT: r"^at (?:the )?end of combat",
    Occasion.END_STEP: r"beginning of [\w' ]*end step",
}
_WATCHED = re.compile(
    r"when\w* (?:(?:~ or )?(?:an?|one or more|(?=another)) ?(.+?) "
    r"(?:enters?|dies?|attacks?|blocks?|leaves?|is put into|deals?|becomes?)\b"
    r"|[\w ]+? (?:casts?|discards?|sacrifices?) (?:an?|your \w+|their \w+|(?=another)) ?(.+))",
    re.IGNORECASE,
)
_ABOUT_ANOTHER = re.compile(r" or another |(?:blocks|blocked by|damage to) (?:an?|one or more) (?!player|opponent)")


def occasions_of(head: str) -> tuple[Occasion, ...]:
    found = tuple(name for name, pattern in _OCCASIONS.items() if re.search(pattern, head.lower()))
    return found or (Occasion.OTHER,)


def watched_by(head: str) -> Filter | None:
    """Which other objects set a trigger off, if any do."""
    if head.lower().startswith("when it dies or is exiled"):  # the land of an earthbend
        return Filter((CardType("land"),))
    watched = _WATCHED.match(head)
    if watched is None:
        return None
    description = re.sub("^(?:an)?other ", "" if "~ or another" in head else "other ", watched[1] or watched[2])
    try:
        what: Filter = parse("description", description).what
    except NotUnderstood:
        return ANYTHING
    return what


def meaning_of_it(head: str, condition: str, body: str) -> Who:
    """What "it" is in a trigger's body, if the words before that settle it. `condition` follows an "if"."""
    head = head.lower()
    names_another = re.search(r"\bthat (?!many|much|player)", body)  # "that card" is never the source itself
    if condition.startswith("~ ") and not names_another:
        return Who.SELF
    if head.startswith("at "):
        return _in_a_step(f"{head} {condition}", body)
    if head == "when you do":
        return Who.IT if names_another else Who.SELF
    if re.match(r"when\w* (?:an opponent|a player) ", head) and re.search(r"damage to them\b", body):
        return Who.THAT_PLAYER
    if _ABOUT_ANOTHER.search(head):
        return Who.IT
    if re.search(r"(?:there are .* counters|counters? (?:is|are) put) on ~$", head):
        return Who.SELF
    if re.match(r"when\w* (?:~|you (?:cast|cycle|discard|sacrifice) ~)", head):
        return Who.SELF
    if re.match(r"when\w* (?:enchanted|equipped) (?!.*(?:dies|leaves|is put))", head):
        return Who.ATTACHED
    return Who.IT


def _in_a_step(opening: str, body: str) -> Who:
    """A trigger for the beginning of a step is about whatever its opening words name."""
    if "~" in opening or body.startswith("~'s"):
        return Who.SELF
    if re.search(r"\b(?:enchanted|equipped) (?!player)", opening):
        return Who.ATTACHED
    return Who.THAT_PLAYER if "each" in opening else Who.IT
