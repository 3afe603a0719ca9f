"""Keeps other people's names and ids out of unmapped sentences, the only text of a log that is copied."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ..mapping.facts import NOBODY, Verb, with_verb
from ..mapping.sentences import CARD_LINK
from ..settings.context import Context
from .evidence import Evidence

_WORD = re.compile(r"\w+(?:[-.@/]\w+)*")
_SMALL_NUMBER = re.compile(r"\d{1,3}(?:[-/]\d{1,3})?")
_MASK = "..."


def mask_unmapped(evidence: Evidence, context: Context) -> None:
    """Leaves of each its players, its cards, and the words that known sentences have."""
    unmapped = with_verb(evidence.facts, Verb.UNMAPPED)
    if not unmapped:
        return
    mask = _Mask(evidence, context)
    for fact in unmapped:
        fact.says = replace(fact.says, text=mask.sentence(fact.says.how))


class _Mask:
    """What may be shown of one match's sentences."""

    def __init__(self, evidence: Evidence, context: Context) -> None:
        self._cards = context.cards
        self._shown_names = {
            name.casefold(): context.pseudonyms.name(name) if context.pseudonyms else name for name in evidence.players
        }
        longest_first = sorted(evidence.players, key=len, reverse=True)
        names = "|".join(map(re.escape, longest_first))
        self._player = re.compile(rf"(?<![\w-])(?:{names})(?![\w-]|\.\w)", re.IGNORECASE)
        words_of_strangers = {word for name in _strangers(evidence) for word in _WORD.findall(name)}
        self._known_words = context.mappings.vocabulary - words_of_strangers

    def sentence(self, text: str) -> str:
        return _rewrite(text, CARD_LINK, each_match=self._link, the_rest=self._prose)

    def _link(self, link: re.Match[str]) -> str:
        """A text log's links have no texture (MTGO's number for a card's picture), so anything may stand in one."""
        name, texture, _ = link.groups()
        if int(texture) or self._cards.named(name)[0].layout != "unknown":
            return name
        return self._words(name)

    def _prose(self, text: str) -> str:
        return _rewrite(text, self._player, each_match=self._shown_name, the_rest=self._words)

    def _shown_name(self, player: re.Match[str]) -> str:
        return self._shown_names.get(player[0].casefold(), _MASK)

    def _words(self, text: str) -> str:
        return _WORD.sub(self._word, text)

    def _word(self, found: re.Match[str]) -> str:
        word = found[0]
        if word in self._known_words or _SMALL_NUMBER.fullmatch(word):
            return word
        return _MASK


def _rewrite(
    text: str, pattern: re.Pattern[str], each_match: Callable[[re.Match[str]], str], the_rest: Callable[[str], str]
) -> str:
    """Like `pattern.sub`, but the text between the matches is rewritten too."""
    rewritten = ""
    position = 0
    for found in pattern.finditer(text):
        rewritten += the_rest(text[position : found.start()])
        rewritten += each_match(found)
        position = found.end()
    return rewritten + the_rest(text[position:])


def _strangers(evidence: Evidence) -> set[str]:
    """Spectators and speakers, whose names may be plain words."""
    names = set(evidence.client.logins.values() if evidence.client else ())
    for fact in evidence.facts:
        if fact.verb == "chat":
            names.add(fact.says.how)
        elif fact.verb == "ignored" and fact.player == NOBODY and not fact.card:
            names.add(fact.says.text)
    return names
