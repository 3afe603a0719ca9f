"""Brings rules text into one spelling, whether it comes from a card file or from a log."""

import re
import zlib
from typing import NamedTuple

ABILITY_WORD = re.compile(r"^(?![Cc]hoose|[IVX, ]+ —)[\w' !?.,&-]{3,40} — (?=\S)")
"""A word in italics before an ability. It has no meaning of its own."""

_SELF = re.compile(
    r"\bthis (?:creature|land|artifact|enchantment|permanent|spell|card|token|aura|equipment|vehicle|saga"
    r"|planeswalker|class|battle|room|case|spacecraft|siege|planet|mount)\b",
    re.IGNORECASE,
)
_REMINDER = re.compile(r" ?\([^)\n]*\)?")
_QUOTED = re.compile(r""""([^"\n]*)"?|(?<=with )'([^\n]*)""")
_RESPELLED = {
    "enters the battlefield": "enters",
    "enter the battlefield": "enter",
    "his or her": "their",
    "he or she": "they",
    "him or her": "them",
    "converted mana cost": "mana value",
    "huffle your library": "huffle",
    "huffles their library": "huffles",
    "all the cards from": "all cards from",
    "huffle the cards from": "huffle all cards from",
    "huffles the cards from": "huffles all cards from",
    "puts the cards in": "puts all cards in",
    "all the cards in": "all cards in",
    " to your mana pool": "",
    "target creature or player": "any target",
    "life you gained.": "life you gained this way.",
    "life you lost.": "life you lost this way.",
    " cmc": " mana value",
}
"""Old wordings, and a few that could be parsed in two ways."""
_ENTERS_UNDER_YOUR_CONTROL = re.compile(r"(Whenever [^,]*?\w)( with [^,]+?)? (enters?) under your control")
_TYPOGRAPHY = str.maketrans("’−“”", '\'-""')
_VERBS_OF_OTHERS = r"(?! (?:target|all|each|up to|it\b|that|the|an?\b|another|two|three|X|\d))"
_KEY_LENGTHS = (4, 10, 14)


class Text(NamedTuple):
    """Rules text with no reminder text, and with `~` for the card itself."""

    words: str
    """Each ability that it gives in quotes stands there as its number, such as `"0"`."""
    quotes: list[str]


def normalise(text: str, name: str) -> Text:
    text = _REMINDER.sub("", text.translate(_TYPOGRAPHY))
    text = text.replace(",\n", ", ")  # some cards' data breaks a line inside a sentence
    quotes: list[str] = []

    def set_aside(quoted: re.Match[str]) -> str:
        inner = quoted[1] or quoted[2] or ""
        quotes.append(inner.rstrip(",'"))
        number = f'"{len(quotes) - 1}"'
        if inner.rstrip("'").endswith("."):
            return number + "."
        return number + "," if inner.endswith(",") else number

    text = _QUOTED.sub(set_aside, _with_tilde(text, name))
    for old, new in _RESPELLED.items():
        text = text.replace(old, new)
    text = _ENTERS_UNDER_YOUR_CONTROL.sub(r"\1 you control\2 \3", text)
    return Text(text.strip(), quotes)


def _with_tilde(text: str, name: str) -> str:
    """A name may also be a verb, as in "Exile target creature", or a legend's may be cut short."""
    for own in (name, re.split(", | the | of ", name)[0], name.split(" ")[0] if ", " in name else ""):
        if own in text and (own == name or len(own) > 2) and own:
            guard = "" if " " in own else _VERBS_OF_OTHERS
            text = re.sub(rf"(?<![\w-]){re.escape(own)}(?![\w-]){guard}", "~", text)
    return _SELF.sub("~", text)


def key_of(text: str) -> tuple[int, ...]:
    """Hashes of an ability's first few words and of more, by which it is found again when a log quotes it."""
    words = re.findall(r"[\w~/+-]+", re.sub(r'"\d+"', "", text.lower()))
    return tuple(zlib.crc32(" ".join(words[:count]).encode()) & 0xFFF for count in _KEY_LENGTHS)
