"""The small phrases of rules text: which objects, how many, and on what condition.

Text arrives in lowercase, with `~` for the card itself.
"""

import re

from ..text import NUMBER, read_number, stem
from .model import Amount, Who

COUNT = rf"(?:{NUMBER}|x|that much|that many)"

_QUALIFIER = re.compile(
    r" (?=you control|you don't|you own|your opponents|an opponent"
    r"|target \w+ controls|they control|that\b|with |without "
    r"|from |in |of their|defending player|named |other than|except|on the battlefield|exiled )"
)
_FILLER = {"card", "spell", "a", "an", "the", "all", "any", "target", "more", "one", "of", "number"}
_EXTENT = re.compile(rf"(?:up to {COUNT}|any number of|each of up to {COUNT}|one or more|one or two|{COUNT}) ")
_BOUND = re.compile(r"with (?:converted )?(mana value|mana cost|power|toughness) (\d+|x) or (less|greater)")
_PLAYERS: dict[str, Who] = {
    "you": "you",
    "each player": "players",
    "each opponent": "opponent",
    "each other player": "opponent",
    "defending player": "opponent",
    "an opponent": "opponent",
    "that player": "player",
    "that opponent": "player",
    "the player": "player",
    "they": "player",
    "them": "player",
}
PLAYER = (
    r"(?:you|they|(?:each|target|that|defending|the) (?:other )?(?:player|opponent)(?: or planeswalker)?"
    r"|(?:its|that \w+'s|the exiled card's) (?:controller|owner))"
)


def read_count(text: str | None) -> Amount:
    if not text:
        return 1
    if text.startswith("that"):
        return "that"
    return "x" if text == "x" else min(read_number(text), 10**6)


def read_filter(phrase: str) -> str:
    """A noun phrase as a filter. `?` stands for a qualifier that is not understood."""
    head, *qualifiers = _QUALIFIER.split(phrase.strip(" .,"))
    head = re.sub(r"\b(non\S+), ", r"\1 ", head)
    words = []
    for group in re.sub(r"(?: cards?| spells?)?(?:,? (?:and/or|or|and) |, )(?:an? )?", "|", head).split():
        options = [_trait(word) for word in group.split("|") if stem(word) not in _FILLER]
        words += ["|".join(options)] * bool(options)
    for text in qualifiers:
        if text.startswith(("you control", "you own", "from your", "in your")):
            words.append("yours")
        elif re.match(r"you don't|your opponents|an opponent|target \w+ controls|defending", text):
            words.append("theirs")
        elif bound := _BOUND.match(text):
            measure = "mv" if "mana" in bound[1] else bound[1]
            words.append(f"{measure}{'<' if bound[3] == 'less' else '>'}={bound[2]}")
        elif re.match(r"with (?:converted )?mana \w+ equal to the number of \w+ counters", text):
            words.append("mv==counters")
        elif re.match(r"with mana value less than or equal to the amount of \{e\}", text):
            words.append("mv<=energy")
        elif keyword := re.fullmatch(r"with(out)? (flying|defender|reach|shadow)", text):
            words.append("!" * bool(keyword[1]) + keyword[2])
        elif re.match(r"that(?:'s| are) one or more colors", text):
            words.append("!colorless")
        elif not text.startswith(("of their", "they control", "from ", "in ", "on the", "that player controls")):
            words.append("?")
    return " ".join(words)


def _trait(word: str) -> str:
    if word in ("another", "other"):
        return "other"
    return "!" + stem(word[3:].lstrip("-")) if word.startswith("non") else stem(word)


def read_subject(phrase: str) -> tuple[Who, str, Amount]:
    """Who or what a phrase names, its filter, and how many."""
    phrase = phrase.strip(" .,")
    if phrase in _PLAYERS:
        return _PLAYERS[phrase], "", 1
    if re.fullmatch(r"(?:its|th(?:at|e) \w+'s|the exiled card's) (?:controller|owner)", phrase):
        return "controller", "", 1
    if phrase.startswith("~"):
        return "self", "", 1
    if re.match(r"(?:enchanted|equipped) \w+$", phrase):
        return "attached", "", 1
    if phrase.startswith(("that player", "the player")):
        return "player", "", 1
    if re.match(r"(?:it|him|her|he|she|(?:that|those|the) [\w ]+)$", phrase):
        return "it", "", 1
    if target := re.match(r"(?!each \w+ target|all |\w+s target)(.*?)\btarget(s?)\b ?(.*)", phrase):
        several = target[2] or re.search("two|three|four|five|x |any number|each of", target[1])
        return "targets" if several else "target", read_filter(target[3]) or "any", 1
    if every := re.match(r"(?:each|all) (.*)", phrase):
        return "each", read_filter(every[1]), 1
    if extent := _EXTENT.match(phrase):
        number = re.search(rf"\b{COUNT} $", extent[0])
        return "choice", read_filter(phrase[extent.end() :]), read_count(number[0].strip()) if number else "?"
    return "choice" if phrase.startswith("another") else "each", read_filter(phrase), 1


def read_quantity(phrase: str) -> str:
    """The amount in "equal to ...", "where X is ..." or "for each ..."."""
    phrase = phrase.strip(" .,").removeprefix("the number of ")
    if phrase.startswith("twice "):
        return "2*" + read_quantity(phrase.removeprefix("twice "))
    if devotion := re.match(r"your devotion to (\w+)$", phrase):
        return f"devotion:{devotion[1]}"
    if stat := re.match(r"(~'s|its|his|her|th[\w ]+'s) (power|toughness|mana value|converted mana cost)", phrase):
        measure = stat[2] if "mana" not in stat[2] else "mv"
        return "power" if (stat[1], measure) == ("~'s", "power") else f"its-{measure}"
    if phrase.startswith("card type"):
        return "types:all" if "all graveyards" in phrase else "types:yours"
    if phrase.startswith("life you have"):
        return "life"
    if re.match(r"the (?:life lost|damage dealt)", phrase):
        return "that"
    if re.match(r"\S+ counters? on ~", phrase):
        return "counters"
    if place := re.match(r"(.*?) in (?:your|all) (graveyard|hand)", phrase):
        return f"count:{place[2]}:{read_filter(place[1])} yours".replace(": ", ":")
    if phrase.endswith(" that player controls"):
        return f"held:{read_filter(phrase)} yours"
    if re.search("(?:you|opponents) control$|on the battlefield$", phrase):
        return f"count:battlefield:{read_filter(phrase)}"
    return "?"


def times(factor: Amount, quantity: str) -> Amount:
    return quantity if factor in (1, "x") else 0 if factor == 0 else f"{factor}*{quantity}".replace("-x*", "-1*")


def read_condition(phrase: str) -> str:
    """`kicked`, `escaped`, `did`, `your-turn`, `time:N`, `it:FILTER` or `AMOUNT>=N`, perhaps after `!`; or `?`."""
    if re.match(r"(?:you|they|that player|the player) do(?:es)?$", phrase):
        return "did"
    if re.search(r"was (?:kicked|bargained)|gift was promised", phrase):
        return "kicked"
    if "escaped" in phrase:
        return "escaped"
    if re.match("you had a land enter|a land entered", phrase):
        return "lands-played>=1"
    if nth := re.match("(?:this is|it's) the (first|second|third) time", phrase):
        return f"time:{('first', 'second', 'third').index(nth[1]) + 1}"
    if was := re.match(r"(?:it|that \w+|the \w+ card) was(n't)? ((?:an? )?[a-z]+(?: card)?)$", phrase):
        return "!" * bool(was[1]) + "it:" + read_filter(was[2]) if "card" in phrase or "non" in was[2] else "?"
    if exiled := re.match(r"(an? \w+ card) (?:was|is) exiled this way", phrase):
        return "it:" + read_filter(exiled[1])
    if phrase == "it's your turn":
        return "your-turn"
    if counted := re.match(
        rf"(?:there are|you control|you have) (?:({NUMBER})(?: or (more|fewer))?|another) (.*)", phrase
    ):
        least = read_number(counted[1] or "a")
        other = "" if counted[1] else "other "
        quantity = read_quantity(other + counted[3] + " you control" * phrase.startswith("you control"))
        if quantity not in ("?", "life"):
            return f"!{quantity}>={least + 1}" if counted[2] == "fewer" or not least else f"{quantity}>={least}"
    return "?"


def negated(condition: str) -> str:
    return condition if condition == "?" else condition[1:] if condition[0] == "!" else "!" + condition
