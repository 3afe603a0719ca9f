"""Reads the amounts that rules text computes."""

import re

from ...text import NUMBER
from ..model import COLORS
from ..terms import (
    CardTypes,
    Count,
    Deed,
    Devotion,
    Greatest,
    Measure,
    Quantity,
    Relation,
    Sum,
    Tally,
    Times,
    Value,
    Who,
    Zone,
)
from .phrases import read_count, read_filter

_SYMBOLS = {name: letter for letter, name in COLORS.items()}
_NAMED = {
    r"basic land types? among lands you control": Value.DOMAIN,
    r"colors? among permanents you control": Value.COLORS_AMONG,
    r"(?:of )?(?:that spell's|its) colors": Value.ITS_COLORS,
    r"colors? of mana spent": Value.COLORS_SPENT,
    r"the difference between (?:its|that \w+'s) power and (?:its )?toughness": Value.ITS_SIZE_GAP,
    r"your starting life total$": Value.STARTING_LIFE,
    r"auras? attached to (?:~|it)$": Value.AURAS_ON_IT,
    r"life you have|your life total$": Value.LIFE,
    r"cards? in your library$": Value.LIBRARY_SIZE,
    r"the (?:amount of )?(?:life lost|damage dealt|damage prevented|life you gained$)": Value.THAT_MUCH,
    r"(?:\S+ )?counters? on (?:~|it)$": Value.COUNTERS,
    r"cards? exiled with (?:~|it)$": Value.CARDS_EXILED,
    r"(?:creature card|card|creature|permanent|land|artifact)s? \w+(?: to your hand)? this way$": Value.THIS_WAY,
}
_WHOSE = {"you": Who.YOU, "your": Who.YOU, "they": Who.THAT_PLAYER, "that player": Who.THAT_PLAYER}
_DOER = r"(?P<who>you|they|that player|an opponent|your opponents)(?:'ve| have| has)?"
_DEEDS = {
    rf"(?P<what>.*?)spells? {_DOER} cast": Deed.CAST,
    rf"cards? {_DOER} dr[ae]wn?": Deed.DREW,
    rf"cards? {_DOER} (?:cycled or )?discarded": Deed.DISCARDED,
    rf"(?:the amount of )?life {_DOER} gained": Deed.GAINED_LIFE,
    rf"(?:the (?:amount of|total) )?life {_DOER} lost": Deed.LOST_LIFE,
    r"(?P<what>.+?) (?:that )?died(?: under (?P<who>your) control)?": Deed.DIED,
    r"(?P<what>.+?) (?:that )?left the battlefield(?: under (?P<who>your) control)?": Deed.LEFT,
    r"(?P<what>.+?) (?:that )?enter(?:ed)?(?: the battlefield)? under (?P<who>your) control": Deed.ENTERED,
}


def read_quantity(phrase: str) -> Quantity:
    """The amount in "equal to ...", "where X is ..." or "for each ..."."""
    phrase = phrase.strip(" .,").replace("the total number of ", "the number of ").removeprefix("the number of ")
    phrase = re.sub(r"(?:the chosen|defending) player('s| controls)", r"an opponent\1", phrase)
    phrase = phrase.replace("all players' hands", "all hands").replace("its controller's hand", "your hand")
    if difference := re.fullmatch(r"(.+) minus (.+)", phrase):
        return Sum((read_quantity(difference[1]), Times(-1, read_quantity(difference[2]))))
    if re.fullmatch(NUMBER, phrase):
        return read_count(phrase)
    if " plus " in phrase:
        return Sum(tuple(map(read_quantity, phrase.split(" plus "))))
    if phrase.startswith("twice "):
        return times(2, read_quantity(phrase.removeprefix("twice ")))
    for words, value in _NAMED.items():
        if re.match(words, phrase):
            return value
    if phrase.endswith(" this turn"):
        return _tally(phrase.removesuffix(" this turn"))
    if devotion := re.match(r"your devotion to (\w+)$", phrase):
        return Devotion(_SYMBOLS.get(devotion[1], "?"))
    if phrase.startswith("card type"):
        return CardTypes(everyones="all graveyards" in phrase) if "graveyard" in phrase else Value.UNREAD
    return _of_an_object(phrase) or _count(phrase)


def _tally(phrase: str) -> Quantity:
    for words, deed in _DEEDS.items():
        if found := re.fullmatch(words, phrase):
            who = _WHOSE.get(found["who"], Who.OPPONENT) if found["who"] else Who.PLAYERS
            return Tally(deed, who, read_filter(found.groupdict().get("what") or ""))
    return Value.UNREAD


def _of_an_object(phrase: str) -> Quantity | None:
    if greatest := re.match(r"the (?:greatest|highest) (power|toughness|mana value) among (.*) you control$", phrase):
        return Greatest(Measure(greatest[1].replace(" ", "_")), read_filter(greatest[2]).plus(Relation.YOURS))
    if buried := re.match(
        r"the (?:greatest|highest) (power|toughness|mana value) among (.*) in your graveyard$", phrase
    ):
        return Greatest(
            Measure(buried[1].replace(" ", "_")), read_filter(buried[2]).plus(Relation.YOURS), Zone.GRAVEYARD
        )
    phrase = re.sub(r"^the (power|toughness|mana value) of target [\w ]+", r"its \1", phrase)
    phrase = re.sub(r"^the (power|toughness|mana value) of (th[\w ]+)", r"\2's \1", phrase)
    stat = re.match(r"(~'s|its|his|her|th[\w ]+'s) (power|toughness|mana value|converted mana cost)", phrase)
    if not stat:
        return None
    if stat[2] == "power":
        return Value.POWER if stat[1] == "~'s" else Value.ITS_POWER
    if stat[2] == "toughness":
        return Value.TOUGHNESS if stat[1] == "~'s" else Value.ITS_TOUGHNESS
    return Value.ITS_MANA_VALUE


def _count(phrase: str) -> Quantity:
    place = re.match(
        r"(.*?) in (your |all |each |their |that player's |(?:your |an )?opponent\S* |)(graveyard|hand)s?$", phrase
    )
    if place:
        what, whose = read_filter(place[1]), place[2].strip()
        if whose not in ("all", "each"):
            what = what.plus(Relation.THEIRS if "opponent" in whose else Relation.YOURS)
        return Count(Zone(place[3]), what, of_that_player=whose.startswith("th"))
    if phrase.endswith((" that player controls", " they control")):
        return Count(Zone.BATTLEFIELD, read_filter(phrase).plus(Relation.YOURS), of_that_player=True)
    if re.search(r"(?:you|opponents?) controls?\b|on the battlefield\b|^(?:other )?attacking \w+$", phrase):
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
    return Times(factor, quantity) if isinstance(factor, int) else Value.UNREAD
