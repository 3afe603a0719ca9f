"""Keeps other people's names and ids out of unmapped sentences, the only text of a log that is copied."""

import re
from collections.abc import Container
from dataclasses import replace

from ..mapping.facts import NOBODY
from ..mapping.sentences import CARD_LINK
from ..settings.context import Context
from .evidence import Evidence

_WORD = re.compile(r"\w+(?:[-.@/]\w+)*")
_SMALL_NUMBER = re.compile(r"\d{1,3}(?:[-/]\d{1,3})?")
_MASK = "..."


def mask_unmapped(evidence: Evidence, context: Context) -> None:
    """Leaves of each its players, its cards, and the words that known sentences have."""
    unmapped = [fact for fact in evidence.facts if fact.verb == "unmapped"]
    if not unmapped:
        return
    shown = {
        name.casefold(): context.pseudonyms.name(name) if context.pseudonyms else name for name in evidence.players
    }
    names = "|".join(map(re.escape, sorted(evidence.players, key=len, reverse=True)))
    players = re.compile(rf"(?<![\w-])({names})(?![\w-]|\.\w)", re.IGNORECASE)
    words = context.mappings.vocabulary - {word for name in _strangers(evidence) for word in _WORD.findall(name)}
    for fact in unmapped:
        parts = CARD_LINK.split(fact.says.how)
        text = ""
        for prose, card, texture in zip(parts[::4], [*parts[1::4], ""], [*parts[2::4], "0"], strict=True):
            for at, part in enumerate(players.split(prose)):
                text += shown.get(part.casefold(), _MASK) if at % 2 else _known_words(part, words)
            # In a text log, anything may stand in brackets.
            is_card = int(texture) or context.cards.named(card)[0].layout != "unknown"
            text += card if is_card else _known_words(card, words)
        fact.says = replace(fact.says, text=text)


def _strangers(evidence: Evidence) -> set[str]:
    """Spectators and speakers, whose names may be plain words."""
    names = set(evidence.client.logins.values() if evidence.client else ())
    for fact in evidence.facts:
        if fact.verb == "chat":
            names.add(fact.says.how)
        elif fact.verb == "ignored" and fact.player == NOBODY and not fact.card:
            names.add(fact.says.text)
    return names


def _known_words(text: str, words: Container[str]) -> str:
    return _WORD.sub(lambda word: word[0] if word[0] in words or _SMALL_NUMBER.fullmatch(word[0]) else _MASK, text)
