"""Reads the small phrases of rules text: which objects, how many, and on what condition.

Text arrives in lowercase, with `~` for the card itself.
"""

import re
from typing import NamedTuple

from ...text import NUMBER, read_number, stem
from ..model import CARD_TYPES, COLORS
from ..terms import (
    ANY_TARGET,
    ANYTHING,
    ITSELF,
    AnyOf,
    AtLeast,
    Bound,
    CardType,
    CardTypes,
    Circumstance,
    Comparison,
    Condition,
    Count,
    Devotion,
    Filter,
    ItIs,
    Measure,
    Not,
    NthTime,
    Quantity,
    Relation,
    Term,
    Times,
    Trait,
    Unless,
    Value,
    Who,
    Zone,
)

COUNT = rf"(?:{NUMBER}|x|that much|that many)"

_QUALIFIER = re.compile(
    r" (?=you control|you don't|you own|your opponents|an opponent"
    r"|target \w+ controls|they control|that\b|with |without "
    r"|from |in |of their|defending player|named |other than|except|on the battlefield|exiled )"
)
_FILLER = {"card", "spell", "a", "an", "the", "all", "any", "target", "more", "one", "of", "number"}
_EXTENT = re.compile(rf"(?:up to {COUNT}|any number of|each of up to {COUNT}|one or more|one or two|{COUNT}) ")
_BOUND = re.compile(r"with (?:converted )?(mana value|mana cost|power|toughness) (\d+|x) or (less|greater)")
_PLAYERS = {
    "you": Who.YOU,
    "each player": Who.PLAYERS,
    **dict.fromkeys(("each opponent", "each other player", "defending player", "an opponent"), Who.OPPONENT),
    **dict.fromkeys(("that player", "that opponent", "the player", "they", "them"), Who.THAT_PLAYER),
}
_RELATIONS = {
    "another": Relation.OTHER, "other": Relation.OTHER, "token": Relation.TOKEN, "permanent": Relation.PERMANENT,
    "attacking": Relation.ATTACKING,
}  # fmt: skip
_SYMBOLS = {name: letter for letter, name in COLORS.items()}
PLAYER = (
    r"(?:you|they|(?:each|target|that|defending|the) (?:other )?(?:player|opponent)(?: or planeswalker)?"
    r"|(?:its|that \w+'s|the exiled card's) (?:controller|owner))"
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
    head, *qualifiers = _QUALIFIER.split(phrase.strip(" .,"))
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
    word = stem(word)
    return _RELATIONS.get(word) or (CardType(word) if word in CARD_TYPES else Trait(word))


def _qualifier(text: str) -> Term | None:
    """None for one that says nothing new."""
    if text.startswith(("you control", "you own", "from your", "in your")):
        return Relation.YOURS
    if re.match(r"you don't|your opponents|an opponent|target \w+ controls|defending", text):
        return Relation.THEIRS
    if bound := _BOUND.match(text):
        measure = Measure.MANA_VALUE if "mana" in bound[1] else Measure(bound[1])
        return Bound(measure, Comparison.AT_MOST if bound[3] == "less" else Comparison.AT_LEAST, read_count(bound[2]))
    if re.match(r"with (?:converted )?mana \w+ equal to the number of \w+ counters", text):
        return Bound(Measure.MANA_VALUE, Comparison.EXACTLY, Value.COUNTERS)
    if re.match(r"with mana value less than or equal to the amount of \{e\}", text):
        return Bound(Measure.MANA_VALUE, Comparison.AT_MOST, Value.ENERGY_PAID)
    if keyword := re.fullmatch(r"with(out)? (flying|defender|reach|shadow)", text):
        return Not(Trait(keyword[2])) if keyword[1] else Trait(keyword[2])
    if re.match(r"that(?:'s| are) one or more colors", text):
        return Not(Trait("colorless"))
    if text.startswith(("of their", "they control", "from ", "in ", "on the", "that player controls")):
        return None
    return Relation.UNREAD


def read_subject(phrase: str) -> Subject:
    phrase = phrase.strip(" .,")
    if phrase in _PLAYERS:
        return Subject(_PLAYERS[phrase])
    if re.fullmatch(r"(?:its|th(?:at|e) \w+'s|the exiled card's) (?:controller|owner)", phrase):
        return Subject(Who.CONTROLLER)
    if phrase.startswith("~"):
        return Subject(Who.SELF)
    if re.match(r"(?:enchanted|equipped) \w+$", phrase):
        return Subject(Who.ATTACHED)
    if phrase.startswith(("that player", "the player")):
        return Subject(Who.THAT_PLAYER)
    if re.match(r"(?:it|him|her|he|she|(?:that|those|the) [\w ]+)$", phrase):
        return Subject(Who.IT)
    if target := re.match(r"(?!each \w+ target|all |\w+s target)(.*?)\btarget(s?)\b ?(.*)", phrase):
        several = target[2] or re.search("two|three|four|five|x |any number|each of", target[1])
        what = read_filter(target[3])
        return Subject(Who.TARGETS if several else Who.TARGET, what if what.terms else ANY_TARGET)
    if every := re.match(r"(?:each|all) (.*)", phrase):
        return Subject(Who.EACH, read_filter(every[1]))
    if extent := _EXTENT.match(phrase):
        number = re.search(rf"\b{COUNT} $", extent[0])
        count = read_count(number[0].strip()) if number else Value.UNREAD
        return Subject(Who.CHOICE, read_filter(phrase[extent.end() :]), count)
    return Subject(Who.CHOICE if phrase.startswith("another") else Who.EACH, read_filter(phrase))


def read_quantity(phrase: str) -> Quantity:
    """The amount in "equal to ...", "where X is ..." or "for each ..."."""
    phrase = phrase.strip(" .,").removeprefix("the number of ")
    if phrase.startswith("twice "):
        return times(2, read_quantity(phrase.removeprefix("twice ")))
    if devotion := re.match(r"your devotion to (\w+)$", phrase):
        return Devotion(_SYMBOLS.get(devotion[1], "?"))
    if stat := re.match(r"(~'s|its|his|her|th[\w ]+'s) (power|toughness|mana value|converted mana cost)", phrase):
        if stat[2] == "power":
            return Value.POWER if stat[1] == "~'s" else Value.ITS_POWER
        return Value.ITS_TOUGHNESS if stat[2] == "toughness" else Value.ITS_MANA_VALUE
    if phrase.startswith("card type"):
        return CardTypes(everyones="all graveyards" in phrase)
    if phrase.startswith("life you have"):
        return Value.LIFE
    if re.match(r"the (?:life lost|damage dealt)", phrase):
        return Value.THAT_MUCH
    if re.match(r"\S+ counters? on ~", phrase):
        return Value.COUNTERS
    if place := re.match(r"(.*?) in (?:your|all) (graveyard|hand)", phrase):
        return Count(Zone(place[2]), read_filter(place[1]).plus(Relation.YOURS))
    if phrase.endswith(" that player controls"):
        return Count(Zone.BATTLEFIELD, read_filter(phrase).plus(Relation.YOURS), of_that_player=True)
    if re.search("(?:you|opponents) control$|on the battlefield$", phrase):
        return Count(Zone.BATTLEFIELD, read_filter(phrase))
    return Value.UNREAD


def times(factor: Quantity, quantity: Quantity) -> Quantity:
    """A factor of X stands for the quantity itself."""
    if factor == Times(-1, Value.X):
        factor = -1
    if factor in (1, Value.X):
        return quantity
    if factor == 0:
        return 0
    return Times(factor, quantity) if isinstance(factor, int) and not isinstance(quantity, Times) else Value.UNREAD


def read_condition(phrase: str) -> Condition:
    if re.match(r"(?:you|they|that player|the player) do(?:es)?$", phrase):
        return Circumstance.DID
    if re.search(r"was (?:kicked|bargained)|gift was promised", phrase):
        return Circumstance.KICKED
    if "escaped" in phrase:
        return Circumstance.ESCAPED
    if re.match("you had a land enter|a land entered", phrase):
        return AtLeast(Value.LANDS_PLAYED, 1)
    if nth := re.match("(?:this is|it's) the (first|second|third) time", phrase):
        return NthTime(("first", "second", "third").index(nth[1]) + 1)
    if was := re.match(r"(?:it|that \w+|the \w+ card) was(n't)? ((?:an? )?[a-z]+(?: card)?)$", phrase):
        if "card" not in phrase and "non" not in was[2]:
            return Circumstance.UNREAD
        return Unless(ItIs(read_filter(was[2]))) if was[1] else ItIs(read_filter(was[2]))
    if exiled := re.match(r"(an? \w+ card) (?:was|is) exiled this way", phrase):
        return ItIs(read_filter(exiled[1]))
    if phrase == "it's your turn":
        return Circumstance.YOUR_TURN
    return _read_threshold(phrase)


def _read_threshold(phrase: str) -> Condition:
    counted = re.match(rf"(?:there are|you control|you have) (?:({NUMBER})(?: or (more|fewer))?|another) (.*)", phrase)
    if not counted:
        return Circumstance.UNREAD
    least, things = read_number(counted[1] or "a"), counted[3] if counted[1] else f"other {counted[3]}"
    quantity = read_quantity(f"{things} you control" if phrase.startswith("you control") else things)
    if quantity in (Value.UNREAD, Value.LIFE):
        return Circumstance.UNREAD
    return Unless(AtLeast(quantity, least + 1)) if counted[2] == "fewer" or not least else AtLeast(quantity, least)


def negated(condition: Condition) -> Condition:
    if condition in (Circumstance.UNREAD, Circumstance.TAKEN_AS_MET):
        return Circumstance.UNREAD
    return condition.condition if isinstance(condition, Unless) else Unless(condition)
