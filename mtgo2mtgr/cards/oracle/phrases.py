"""Reads the small phrases of rules text: which objects, and plain numbers.

Text arrives in lowercase, with `~` for the card itself.
"""

import re
from typing import NamedTuple

from ...text import NUMBER, read_number, stem
from ..model import CARD_TYPES, KEYWORDS
from ..terms import (
    ANY_TARGET,
    ANYTHING,
    ITSELF,
    AnyOf,
    Bound,
    CardType,
    Comparison,
    Filter,
    HasCounter,
    HasName,
    Measure,
    Not,
    Quantity,
    Relation,
    Term,
    Trait,
    Value,
    Who,
)

COUNT = rf"(?:{NUMBER}|x|that much|that many)"

_QUALIFIER = re.compile(
    r" (?=you control|you don't|you own|your opponents|an opponent"
    r"|target \w+ (?:controls|owns)|they control|that\b|with |without "
    r"|from |in |of their|defending player|named |other than|except|on the battlefield|exiled "
    r"|of the chosen|they own|each player)"
)
_FILLER = {"card", "spell", "a", "an", "the", "all", "any", "target", "more", "one", "of", "number"}
# Words that show a phrase to be more than a list of kinds.
_NO_KIND = frozenset(
    "dealt damage this turn by to on may have it its you your their among each into than as if for at is are was were "
    "cast put revealed discarded milled sacrificed destroyed chosen top bottom owner owns controller random".split()
)
_EXTENT = re.compile(rf"(?:up to {COUNT}|any number of|each of up to {COUNT}|one or more|one or two|{COUNT}) ")
_BOUND = re.compile(r"with (?:converted )?(mana value|mana cost|power|toughness) (\d+|x)(?: or (less|greater))?")
_PLAYERS = {
    "you": Who.YOU,
    "each player": Who.PLAYERS,
    **dict.fromkeys(
        ("each opponent", "each other player", "defending player", "an opponent", "enchanted player"), Who.OPPONENT
    ),
    **dict.fromkeys(("that player", "that opponent", "the player", "they", "them"), Who.THAT_PLAYER),
}
_RELATIONS: dict[str, Term] = {
    "another": Relation.OTHER, "other": Relation.OTHER, "token": Relation.TOKEN, "permanent": Relation.PERMANENT,
    "attacking": Relation.ATTACKING, "blocking": Relation.BLOCKING, "tapped": Relation.TAPPED,
    "untapped": Not(Relation.TAPPED), "enchanted": Relation.ENCHANTED, "equipped": Relation.ENCHANTED,
}  # fmt: skip
_QUALITIES = {
    "named ~": Relation.NAMESAKE,
    "other than ~": Relation.OTHER,
    "of the chosen": Relation.CHOSEN,
    "that are enchanted": Relation.ENCHANTED,
    "that are equipped": Relation.ENCHANTED,
    "that entered this turn": Relation.NEW,
}
PLAYER = (
    r"(?:you|they|(?:each|target|that|defending|the) (?:other )?(?:player|opponent)(?: or planeswalker)?"
    r"|(?:its|that \w+'s|the exiled card's|enchanted \w+'s) (?:controller|owner)|enchanted player)"
)


class Subject(NamedTuple):
    """Who or what a phrase names."""

    who: Who
    what: Filter = ANYTHING
    how_many: Quantity = 1


def read_count(text: str | None) -> Quantity:
    if not text:
        return 1
    if text.startswith("that"):
        return Value.THAT_MUCH
    return Value.X if text == "x" else min(read_number(text), 10**6)


def read_filter(phrase: str) -> Filter:
    """A noun phrase as a filter."""
    if phrase == "~":
        return ITSELF
    phrase = re.sub(r"(\w+) you control and (other )?(?=\w+ you control)", r"\2\1 or ", phrase)
    phrase = re.sub(
        r"^(.*?)creatures? you control that(?:'s| are) an? ([a-z ]+)$", r"\1\2 creature you control", phrase
    )
    head, *qualifiers = _QUALIFIER.split(phrase.strip(" .,").removesuffix(" each turn"))
    head = re.sub(r"\b(non\S+), ", r"\1 ", head)
    terms: list[Term] = []
    for group in re.sub(r"(?: cards?| spells?)?(?:,? (?:and/or|or|and) |, )(?:an? )?", "|", head).split():
        options = tuple(_term(word) for word in group.split("|") if word and stem(word) not in _FILLER)
        if options:
            terms.append(AnyOf(options) if len(options) > 1 else options[0])
    return Filter((*terms, *filter(None, map(_qualifier, qualifiers))))


def _term(word: str) -> Term:
    if word.startswith("non"):
        return Not(_term(word[3:].lstrip("-")))
    if word in _NO_KIND or not word.replace("-", "").isalpha():
        return Relation.UNREAD
    word = stem(word)
    return _RELATIONS.get(word) or (CardType(word) if word in CARD_TYPES else Trait(word))


def _qualifier(text: str) -> Term | None:
    """None for one that says nothing new."""
    if text.startswith(("you control", "you own", "from your", "in your")):
        return Relation.YOURS
    if text.startswith("target player"):
        return Relation.TARGET_PLAYERS
    if re.match(r"you don't|your opponents|an opponent|target \w+ controls|defending", text):
        return Relation.THEIRS
    if bound := _BOUND.match(text):
        measure = Measure.MANA_VALUE if "mana" in bound[1] else Measure(bound[1])
        comparison = {"less": Comparison.AT_MOST, "greater": Comparison.AT_LEAST}.get(bound[3], Comparison.EXACTLY)
        return Bound(measure, comparison, read_count(bound[2]))
    if counter := re.match(r"with(out)? (?:an? |one or more )?(?:(\S+) )?counters? on", text):
        return Not(HasCounter(counter[2] or "")) if counter[1] else HasCounter(counter[2] or "")
    for words, relation in _QUALITIES.items():
        if text.startswith(words):
            return relation
    if re.match(r"with (?:converted )?mana \w+ equal to the number of \w+ counters", text):
        return Bound(Measure.MANA_VALUE, Comparison.EXACTLY, Value.COUNTERS)
    if re.match(r"with mana value less than or equal to the amount of \{e\}", text):
        return Bound(Measure.MANA_VALUE, Comparison.AT_MOST, Value.ENERGY_PAID)
    if named := re.fullmatch(r"named ([a-z' -]+)", text):
        return HasName(named[1])
    if keyword := re.fullmatch(rf"with(out)? ({'|'.join(KEYWORDS)})", text):
        return Not(Trait(keyword[2])) if keyword[1] else Trait(keyword[2])
    if re.match(r"that(?:'s| are) one or more colors", text):
        return Not(Trait("colorless"))
    if text.startswith(
        (
            "of their",
            "they control",
            "they own",
            "each player",
            "with a basic land type",
            "from ",
            "in ",
            "on the",
            "that player controls",
        )
    ):
        return None
    return Relation.UNREAD


def read_subject(phrase: str) -> Subject:
    phrase = re.sub(r"^(?:you may )?have ", "", phrase.strip(" .,"))
    if phrase in _PLAYERS:
        return Subject(_PLAYERS[phrase])
    if re.fullmatch(r"(?:its|(?:that|the|enchanted) \w+'s|the exiled card's) (?:controller|owner)", phrase):
        return Subject(Who.CONTROLLER)
    if phrase.startswith("~"):
        return Subject(Who.SELF)
    if re.match(r"(?:enchanted|equipped) \w+$", phrase):
        return Subject(Who.ATTACHED)
    if phrase.startswith(("that player", "the player")):
        return Subject(Who.THAT_PLAYER)
    if re.match(r"(?:it|him|her|he|she|each of them|(?:each of )?(?:that|those|the) [\w ]+)$", phrase):
        return Subject(Who.IT)
    if target := re.match(r"(?!each \w+ target|all |\w+s target)(.*?)\btarget(s?)\b ?(.*)", phrase):
        several = target[2] or re.search("two|three|four|five|x |any number|each of", target[1])
        what = read_filter(target[3])
        return Subject(Who.TARGETS if several else Who.TARGET, what if what.terms else ANY_TARGET)
    if every := re.match(r"(?:each|all) (.*)", phrase):
        return Subject(Who.EACH, read_filter(every[1]))
    if extent := _EXTENT.match(phrase):
        number = re.search(rf"\b{COUNT} $", extent[0])
        count = read_count(number[0].strip()) if number else Value.ANY_NUMBER
        return Subject(Who.CHOICE, read_filter(phrase[extent.end() :]), count)
    return Subject(Who.CHOICE if phrase.startswith("another") else Who.EACH, read_filter(phrase))
