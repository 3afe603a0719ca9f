"""Puts a `?` in place of each subordinate phrase that is not understood, so that the rest of a sentence can be read.

Nothing is lost sight of by this. A condition, amount or description with a `?` in it is UNREAD in its effect, which
makes the card unread if the effect could change a replay. Elsewhere the grammar takes a `?` only in permissions.py.
"""

import re

from .grammar.rules import NotUnderstood
from .lexer import UNKNOWN
from .parser import parse

_MAIN_VERBS = (
    r"gets?|gains?|ha(?:s|ve) |deals?|can't|can |loses?|becomes?|enters?|costs? |fights?|phases?|doesn't|don't "
)
_NEXT_CLAUSE = r", | then | and (?:you|it|they|put|draw|gain|return|exile|has|gets|is|can't)\b"
_PHRASE = rf"(?P<phrase>(?:(?!{_NEXT_CLAUSE}).)+?)"
_REST_OF_A_LIST = r"(?:(?:, [\w-]+)+,? (?:or|and|and/or) [^,]+)?"

# "If you control a Swamp, draw a card."
_OPENING_CONDITION = rf"(?:^|^then |, )(?:if|as long as) (?P<phrase>(?![^,]* would )[^,]+{_REST_OF_A_LIST})(?=, )"
# "Draw a card if you control a Swamp." An "unless" that asks for a price is an effect, and is left alone.
_CLOSING_CONDITION = (
    r"(?<!,)(?<!then) (?:if|unless(?!.* (?:deal|life|sacrific|exile|return))|(?<!for )as long as) (?!able)"
    rf"{_PHRASE}(?=$|, | instead$)"
)
_WHERE_X_IS = rf", where x is (?P<phrase>[^,]+{_REST_OF_A_LIST}(?:, rounded \w+)?)$"
_EQUAL_TO = (
    rf"(?<!than or) equal to {_PHRASE}(?:(?=$|, | instead$| until | and (?:you|its) )"
    r"|(?= to (?:any|target|each|that|you|it\b|up|another|its)))"
)
_FOR_EACH = rf"\bfor each {_PHRASE}(?=$|, | instead$| until | and (?:you|has|gains) )"

# "Destroy target creature that was dealt damage this turn."
_DESCRIBED = (
    r"\b(?:target|each|all|an?|other) (?:[\w/-]+,? ){0,3}?(?:creature|card|permanent|spell|land|artifact)s? "
    r"(?:you control |an opponent controls |(?:in|from) (?:your|a) graveyard )?"
)
_BEGINS_A_QUALIFIER = (
    r"that|with|without|whose|you've|it's|which|blocking|attached|attacking|dealt|put|cast|other than|of the|not|"
    r"you (?:cycled|discarded|drew)"
)
_FOLLOWS_A_QUALIFIER = (
    rf"$|, | then | and | instead$| until | (?:{_MAIN_VERBS})| if | unless "
    r"| (?:to|into|onto|on top|on the bottom|from) (?:its|your|their|the|a|of)\b"
)
_QUALIFIER = rf"{_DESCRIBED}(?=(?:{_BEGINS_A_QUALIFIER})\b){_PHRASE}(?={_FOLLOWS_A_QUALIFIER})"

_PHRASES = {
    "condition": (_OPENING_CONDITION, _CLOSING_CONDITION),
    "quantity": (_WHERE_X_IS, _EQUAL_TO),
    "counted": (_FOR_EACH,),
    "qualifier": (_QUALIFIER,),
}
"""Where a sentence may have a phrase of each symbol."""

_FREE = (
    r"(?!.*(?:\bpay|\blife\b|sacrific|exil(?:e|ing) (?:it|a|that)|discard|\binstead\b|, then|\band (?:you|it)\b"
    r"|from the top of))"
)
_UP_TO_A_VERB = rf"(?P<phrase>(?:(?!,? and (?:{_MAIN_VERBS}|is |its )|, (?:{_MAIN_VERBS}|then )).)+)"
_IN_COMBAT = "attack or block|block or be blocked|be blocked|attack|block(?! or)"
_FORBIDDEN = "be the targets? of|cast|play|activate|search|draw|win|untap|sacrifice|get|spend|cause"
_PASSED_OVER = (
    r"^(?:activate|cast ~|spend this mana|do this) (?:only|no more than) (?P<phrase>.+)",
    r"may activate this ability (?P<phrase>.+)",
    rf"(?:(?:can|may) (?:attack|block|be blocked)(?: this turn)?|^mana of any type can be spent) {_UP_TO_A_VERB}",
    rf"can't (?:{_IN_COMBAT})(?: this turn)? (?!or ){_UP_TO_A_VERB}",
    rf"(?:can be the targets of|can cast spells only|can't (?:{_FORBIDDEN})) {_UP_TO_A_VERB}",
    rf"\bmay (?:cast|activate|spend|play|look at and play) {_FREE}(?P<phrase>.+)",
    r"(?:there is an additional|maximum hand size is|a deck can have|don't apply|\w+ cost is) (?P<phrase>[^,]+)$",
    r"^(?:x|this effect|this mana) (?:can't|doesn't) (?P<phrase>.+)",
    r"may begin the game with (?P<phrase>.+)",
    r"^(?:any time you could mulligan|remove ~ from your deck before playing) (?P<phrase>.+)",
    r"^(?:spend only|while an opponent is choosing targets|this effect reduces only) (?P<phrase>.+)",
    r"^the same is true for(?=.* aren't on the battlefield$) (?P<phrase>.+)",
    r"^the next [\w ]+ you cast this turn can't (?P<phrase>.+)",
    r"\b(?:crews|saddles) \w+ (?:and crews \w+ )?(?P<phrase>(?:as though|using) .+)",
    r"\beach (?:player|opponent) who (?!can't |doesn't )(?P<phrase>.+?)"
    r"(?= (?:creates|draws|loses|gains|discards|may) )",
    r"\bchoose an? (?:color|number|creature type|card name|card type) "
    r"(?P<phrase>(?:other than|between|greater|from) [^,]+)",
)
"""The details of what a player may or may not do. MTGO enforces them, and its log shows what was done."""

_TRIGGERS_AGAIN = re.compile(r"^if [^,]+ triggers?, (?:it|that ability) triggers an additional time$", re.IGNORECASE)
_ABOUT_WHAT_IS_STATED = re.compile(
    r"^(?:as long as [^,]+, )?(if) [^,]+? (would (?:draw|mill|create|be created|explore|scry|proliferate|roll|flip)) "
    r"(?!.*(?:life|damage|exile|hand|graveyard|library|sacrific)).*",
    re.IGNORECASE,
)


def masked(sentence: str) -> str:
    if stated := _ABOUT_WHAT_IS_STATED.match(sentence):
        return f"{stated[1]} {UNKNOWN} {stated[2]} {UNKNOWN}"
    if _TRIGGERS_AGAIN.match(sentence):
        return f"if {UNKNOWN} triggers an additional time"
    for pattern in _PASSED_OVER:
        sentence = _mask(sentence, pattern, None)
    for symbol, patterns in _PHRASES.items():
        for pattern in patterns:
            sentence = _mask(sentence, pattern, symbol)
    return sentence


def _mask(sentence: str, pattern: str, symbol: str | None) -> str:
    """Mask the phrases that a pattern finds, apart from those that parse as a symbol."""
    for found in reversed(list(re.finditer(pattern, sentence, re.IGNORECASE))):
        if symbol is None or not _parses(symbol, found["phrase"]):
            sentence = sentence[: found.start("phrase")] + UNKNOWN + sentence[found.end("phrase") :]
    return sentence


def _parses(symbol: str, phrase: str) -> bool:
    try:
        parse(symbol, phrase)
    except NotUnderstood:
        return False
    return True
