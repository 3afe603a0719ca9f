"""Reads the conditions of rules text."""

import re

from ...text import NUMBER, read_number
from ..terms import (
    AllOf,
    AtLeast,
    CastWith,
    Circumstance,
    Condition,
    Count,
    Deed,
    Filter,
    ItIs,
    NthTime,
    Quantity,
    Relation,
    SourceIs,
    Sum,
    Tally,
    Times,
    Unless,
    Value,
    Zone,
)
from .phrases import read_filter
from .quantities import read_quantity

_FROM_A_GRAVEYARD = ("flashback", "escape", "harmonize", "jump-start", "retrace", "disturb", "mayhem")
_DID = (
    r"(?:you|they|that player|the player) do(?:es)?$|you search your library this way|an? \w+ (?:was|is) \w+ this way$"
)
_NAMED: dict[str, Condition] = {
    _DID: Circumstance.DID,
    r"(?:you|they|that player|the player) (?:don't|doesn't|can't)$": Unless(Circumstance.DID),
    r"(?:a player|an opponent) does$": Circumstance.DID,
    r"no one does$": Unless(Circumstance.DID),
    r"(?:~|this \w+) isn't a creature$": Unless(SourceIs(read_filter("creature"))),
    r".*(?:was (?:kicked|bargained)|gift was promised)$": Circumstance.KICKED,
    r".*gift wasn't promised$": Unless(Circumstance.KICKED),
    r".*escaped$": CastWith(("escape",)),
    r"(?:~|it) was cast from a graveyard$": CastWith(_FROM_A_GRAVEYARD),
    r"you cast (?:it|~)(?: from your hand)?$": Circumstance.CAST,
    r"you had a land enter|a land entered": AtLeast(Value.LANDS_PLAYED, 1),
    r"it's your first or second or third turn": Unless(AtLeast(Value.TURNS, 4)),
    r"it's your turn$": Circumstance.YOUR_TURN,
    r"it's not your turn$": Unless(Circumstance.YOUR_TURN),
    r"you attacked(?: with a creature)? this turn$": AtLeast(Tally(Deed.ATTACKED), 1),
    r"you have the city's blessing$": AtLeast(Count(Zone.BATTLEFIELD, Filter((Relation.YOURS,))), 10),
    r"~ entered this turn$": SourceIs(Filter((Relation.NEW,))),
    r"you controlled that \w+$": ItIs(Filter((Relation.YOURS,))),
    r"an opponent has more life than you$": AtLeast(Sum((Value.OPPONENTS_LIFE, Times(-1, Value.LIFE))), 1),
    r".*additional cost was paid$|evidence was collected$": CastWith(("additional",)),
    r"a player is dealt damage this way$": Circumstance.DID,
    r"you win the flip$": Circumstance.WON_FLIP,
    r"you lose the flip$": Unless(Circumstance.WON_FLIP),
    r".*(?:mana|\}) was spent|you pay \{": Circumstance.UNSEEN,
}
_IT = r"it|he|she|that \w+|the \w+ card|the \w+ creature"


def read_condition(phrase: str) -> Condition:
    for words, condition in _NAMED.items():
        if re.match(words, phrase):
            return condition
    if len(parts := re.split(r" and (?=you |it|~|there )", phrase)) > 1:
        return AllOf(tuple(map(read_condition, parts)))
    if cost := re.fullmatch(r"(?:~'s|its|her|his|the|\w+'s) (\w+) cost was paid(?: this turn)?", phrase):
        return CastWith((cost[1],))
    if low := re.fullmatch(r"a player has (\d+) or less life", phrase):
        return Unless(AllOf(tuple(AtLeast(life, int(low[1]) + 1) for life in (Value.LIFE, Value.OPPONENTS_LIFE))))
    if more := re.fullmatch(r"you have at least (\d+) life more than your starting life total", phrase):
        return AtLeast(Sum((Value.LIFE, Times(-1, Value.STARTING_LIFE))), int(more[1]))
    if nth := re.match("(?:this is|it's) the (first|second|third) time", phrase):
        return NthTime(("first", "second", "third").index(nth[1]) + 1)
    if more := re.fullmatch(r"an opponent (?:controls more (\w+)|has more (cards in hand)) than you", phrase):
        zone = Zone.BATTLEFIELD if more[1] else Zone.HAND
        what = read_filter(more[1] or "")
        theirs = Count(zone, what.plus(Relation.THEIRS))
        return AtLeast(Sum((theirs, Times(-1, Count(zone, what.plus(Relation.YOURS))))), 1)
    if put := re.fullmatch(
        r"you (?:put|returned|exiled) (an? [\w ]+?)(?: onto the battlefield| into your hand)? this way", phrase
    ):
        return AllOf((Circumstance.DID, ItIs(read_filter(put[1]))))
    if exiled := re.match(
        r"(an? [\w ]+ (?:card|permanent)) (?:was|is) (?:exiled|revealed|dealt damage) this way", phrase
    ):
        return ItIs(read_filter(exiled[1]))
    return _of_an_object(phrase) or _this_turn(phrase) or _threshold(phrase)


def _of_an_object(phrase: str) -> Condition | None:
    found = re.fullmatch(rf"(~|(?:enchanted|equipped) \w+|{_IT})(?:'s| is| was|( has| had))(n't| not)? (.*)", phrase)
    if not found:
        return None
    subject, has, is_negated, quality = found.groups()
    if has and subject == "~" and (counters := re.fullmatch(rf"({NUMBER}) or more \S+ counters on it", quality)):
        return AtLeast(Value.COUNTERS, read_number(counters[1]))
    if not has and not re.fullmatch(r"(?:an? )?[a-z-]+(?:(?: or| and/or|,)? [a-z-]+){0,3}", quality):
        return Circumstance.UNREAD
    if not has and re.search(r"\b(?:cast|dealt|put|this|the|on|in|to|paired|monstrous|renowned)\b", quality):
        return Circumstance.UNREAD
    what = read_filter(f"card with {quality}" if has else quality)
    condition = ItIs(what) if re.fullmatch(_IT, subject) else SourceIs(what, attached=subject != "~")
    return Unless(condition) if is_negated else condition


def _this_turn(phrase: str) -> Condition | None:
    """Turns "you've drawn two or more cards this turn" round, into "cards you've drawn this turn"."""
    if not phrase.endswith(" this turn"):
        return None
    doer = r"(?:you|an opponent|that player)(?:'ve| have| has)? (?:cast|drawn|gained|lost|discarded)"
    if done := re.fullmatch(rf"({doer}) (?:({NUMBER}|another)(?: or more)? )?(.*) this turn", phrase):
        least = 2 if done[2] == "another" else read_number(done[2] or "a")
        return AtLeast(read_quantity(f"{done[3]} {done[1]} this turn"), least)
    if happened := re.fullmatch(rf"({NUMBER}|another)(?: or more)? (.*)", phrase):
        return AtLeast(read_quantity(happened[2]), 1 if happened[1] == "another" else read_number(happened[1]))
    return Circumstance.UNREAD


def _threshold(phrase: str) -> Condition:
    if both := re.fullmatch(r"(there is|you control) (an? .+?) and (an? .+?)((?: in your graveyard)?)", phrase):
        return AllOf(tuple(_threshold(f"{both[1]} {each}{both[4]}") for each in (both[2], both[3])))
    phrase = re.sub(r"^(.+) (?:are|is) (in your graveyard)$", r"there are \1 \2", phrase.replace("there's", "there is"))
    counted = re.match(
        rf"(there are|there is|you control|you have|an opponent controls|an opponent has) "
        rf"(?:(?:at least )?({NUMBER})(?: or (more|fewer|less))?|another) (.*)",
        phrase,
    )
    if not counted:
        return Circumstance.UNREAD
    who, least = counted[1], read_number(counted[2] or "a")
    things = counted[4] if counted[2] else f"other {counted[4]}"
    quantity: Quantity
    if things == "life":
        quantity = Value.LIFE if who == "you have" else Value.OPPONENTS_LIFE
    elif things in ("cards in hand", "card in hand"):
        quantity = Count(Zone.HAND, Filter((Relation.YOURS if who == "you have" else Relation.THEIRS,)))
    elif who == "an opponent has":
        quantity = read_quantity(things.replace("their", "an opponent's"))
    else:
        quantity = read_quantity(f"{things} {who}" if "control" in who else things)
    at_most = counted[3] in ("fewer", "less") or not least
    return Unless(AtLeast(quantity, least + 1)) if at_most else AtLeast(quantity, least)


def negated(condition: Condition) -> Condition:
    if condition is Circumstance.TAKEN_AS_MET:
        return Circumstance.UNSEEN
    if condition is Circumstance.UNREAD:
        return condition
    return condition.condition if isinstance(condition, Unless) else Unless(condition)
