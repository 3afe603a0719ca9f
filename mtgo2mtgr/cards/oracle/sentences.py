"""Compiles the sentences of a spell or ability. Each one is taken whole, or not at all."""

import re
from dataclasses import dataclass, field

from .. import effects as fx
from ..terms import Who
from .grammar.rules import NotUnderstood
from .linking import Links
from .masking import masked
from .parser import parse
from .steps import Steps
from .unread import shortfall, unread

MOMENT = r"at (?:the beginning of [^.,]+?|(?:the )?end of combat|this turn's next end of combat)"
"""When a delayed trigger goes off."""

_SENTENCE_END = re.compile(r"\.(?: +|$)")
_STARTS_A_TRIGGER = re.compile(rf"(?:if you do, |until [^,]+, )?(?:when|whenever|{MOMENT},)", re.IGNORECASE)
_ENDS_IN_A_MOMENT = re.compile(rf"(?:(?P<now>.+), then )?(?P<later>.+ {MOMENT}(?: (?:if|unless) .+)?)", re.IGNORECASE)
_LIST_OF_MODES = re.compile(r"choose (?:one|two|three|up to|any number|x\b)[^—]* —$", re.IGNORECASE)


@dataclass(slots=True)
class Reading:
    """What some sentences do, and what of them is not understood."""

    effects: Steps = field(default_factory=list)
    unread: list[fx.Unread] = field(default_factory=list)
    later: list[str] = field(default_factory=list)
    """The text of the triggers that they set up. The log announces those on their own."""
    lets_play_linked: bool = False
    is_done_on_entering: bool = False
    """It is a permanent's text, but happens once, as the permanent spell resolves."""


def read_sentences(text: str, symbol: str = "sentence") -> Reading:
    reading = Reading()
    links = Links()
    sentences = [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]
    for place, sentence in enumerate(sentences):
        if _STARTS_A_TRIGGER.match(sentence):
            reading.later.append(". ".join(sentences[place:]))
            if not sentence.lower().startswith("when you do"):
                links = links.with_sentence([fx.Delay(who=Who.YOU)])
            break
        if delayed := _ENDS_IN_A_MOMENT.fullmatch(sentence):
            reading.later.append(delayed["later"])
            links = _read(delayed["now"] or "", symbol, links, reading).with_sentence([fx.Delay(who=Who.YOU)])
        elif not _LIST_OF_MODES.search(sentence):
            links = _read(sentence, symbol, links, reading)
    reading.effects = links.finished()
    reading.unread += shortfall(text, reading.effects)
    if links.stakes:
        reading.unread.append(fx.Unread(tuple(dict.fromkeys(links.stakes)), text))
    reading.lets_play_linked = links.lets_play_linked
    return reading


def _read(sentence: str, symbol: str, links: Links, reading: Reading) -> Links:
    if not sentence:
        return links
    try:
        return links.with_sentence(_steps_of(sentence, symbol))
    except NotUnderstood:
        reading.unread.append(unread(sentence))
        return links.with_sentence([])


def _steps_of(sentence: str, symbol: str) -> Steps:
    try:
        return list(parse(symbol, sentence))
    except NotUnderstood:
        return list(parse(symbol, masked(sentence)))
