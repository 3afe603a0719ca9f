"""Cards that go into and out of libraries and hands."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import (
    ANYTHING,
    Circumstance,
    Destination,
    Duration,
    Filter,
    InLibrary,
    Quantity,
    Relation,
    Value,
    Who,
    Zone,
)
from ..conditions import read_condition
from ..phrases import COUNT, read_count, read_filter
from .grammar import LIBRARY, WHO, Clause, N, amount_in, for_player, template

_FOUND_GOES: dict[str, Destination] = {
    "battlefield": Zone.BATTLEFIELD,
    "graveyard": Zone.GRAVEYARD,
    "on top": InLibrary.TOP,
    "exile": Zone.EXILE,
}
_REST_GOES: dict[str, Destination] = {
    "exile the rest": Zone.EXILE,
    "graveyard": Zone.GRAVEYARD,
    "bottom": InLibrary.BOTTOM,
}


@template(
    "search",
    rf"{WHO}search(?:es)? {LIBRARY}(?: and/or graveyard)? for (?:up to )?(?:{N} |(?P<any>any number of ))?"
    r"(?P<what>.+?)(?:, | and )(?=put|reveal|exile|then|shuffle)(?P<how>.*)",
)
def search(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    how, what, count = clause["how"], read_filter(clause["what"]), amount_in(clause)
    count = Value.ANY_NUMBER if clause["any"] else count
    what = Filter(tuple(term for term in what.terms if term is not Relation.UNREAD))  # the card is hidden either way
    place = next((zone for words, zone in _FOUND_GOES.items() if words in how), Zone.HAND)
    if place is Zone.BATTLEFIELD and "the other into your hand" in how:
        yield fx.Search(1, Zone.HAND, who=player, what=what)
        count = 1
    yield fx.Search(count, place, "tapped" in how, who=player, what=what)
    if gained := re.search(r"you gain (\d+) life", how):
        yield fx.GainLife(int(gained[1]), who=Who.YOU)
    if lost := re.search(r"you lose (\d+) life", how):
        yield fx.LoseLife(int(lost[1]), who=Who.YOU)


@template("the top", rf"(?:look at|reveal) the top (?:{N} )?cards? of your library(?P<how>.*)")
def dig(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    how, count = clause["how"], amount_in(clause)
    rest = _rest(how)
    keep, place = _kept(how, rest)
    # A single card that is taken only if it fits is revealed, and so is told of.
    is_a_gamble = count == 1 and keep == 1 and "if it's" in how
    every = re.search(r"put all ([\w ]+) cards revealed|reveal any number of ([\w ]+) cards", how)
    what = read_filter(every[1] or every[2]) if every else ANYTHING
    yield fx.Dig(count, keep, place, rest, who=Who.YOU, what=what, when=Circumstance.UNSEEN if is_a_gamble else None)
    if more := re.search(rf"if ([^,]*), (?:instead )?put ({COUNT}) of", how):
        yield fx.Dig(count, read_count(more[2]), place, rest, who=Who.YOU, when=read_condition(more[1]), instead=True)
    elif every := re.search(r"put (?:each|all) of (?:those cards|them) into your hand instead if ([^;]*)", how):
        yield fx.Dig(count, count, place, rest, who=Who.YOU, when=read_condition(every[1]), instead=True)
    if "and exile one of them" in how:
        yield fx.ExileTop(1, Duration.THIS_TURN, who=Who.YOU)
    if re.search("(?:lose|loses) life equal to", how):
        yield fx.LoseLife(Value.ITS_MANA_VALUE, who=Who.YOU)


@template(
    "until",
    rf"{WHO}(?P<verb>reveal|exile)s? cards from the top of {LIBRARY} until (?:you|they) \w+ an? "
    rf"(?P<what>[^.,;]+)(?P<how>.*)",
)
def dig_until(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    how, what = clause["how"], read_filter(clause["what"])
    rest = Zone.EXILE if clause["verb"] == "exile" and "bottom" not in how else _rest(how)
    keep, place = (1, Zone.EXILE) if clause["verb"] == "exile" else _kept(how, rest)
    yield fx.Dig(Value.CARDS_SHOWN, keep, place, rest, who=player, what=what)


def _rest(how: str) -> Destination:
    """Where the cards go that are not kept: the last place that the text names."""
    how = re.sub(r"\bif [^,;]*|\b(?:in|from) your graveyard", "", how)
    places = [(how.rfind(words), place) for words, place in _REST_GOES.items() if words in how]
    return max(places, key=lambda each: each[0])[1] if places else InLibrary.TOP


def _kept(how: str, rest: Destination) -> tuple[Quantity, Destination]:
    taken = re.search(
        rf"(?:puts?|reveal) (?:up to )?({COUNT}|all|any number|that card|it)\b[^.]*?"
        r"(into your hand|onto the battlefield)",
        how,
    )
    if not taken:
        return (1, InLibrary.TOP) if "back on top" in how and rest is not InLibrary.TOP else (0, Zone.HAND)
    place = Zone.BATTLEFIELD if "onto" in taken[2] else Zone.HAND
    if taken[1] in ("all", "any number", "x") or "for each card type" in how:
        return Value.ANY_NUMBER, place
    return 1 if taken[1] in ("it", "that card") else read_count(taken[1]), place


@template("exile", rf"{WHO}exiles? the top (?:{N} )?cards? of (?P<whose>{LIBRARY})")
def exile_top(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    whose = Who.PLAYERS if "each player" in clause["whose"] else Who.OPPONENT if "'s" in clause["whose"] else player
    yield fx.ExileTop(amount_in(clause), who=whose)


@template("from your hand", rf"{WHO}puts? {N} cards? from (?:your|their) hand on (?P<end>top|the bottom)")
def put_back(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.PutBack(amount_in(clause), InLibrary.TOP if clause["end"] == "top" else InLibrary.BOTTOM, who=player)


@template(
    "hand",
    rf"{WHO}puts? (?:up to )?(?:{N} |(?=~))(?P<what>[^.]*?) from (?:your|their) hand onto the battlefield"
    rf"(?P<how> tapped)?",
)
def put_from_hand(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.PutFromHand(amount_in(clause), bool(clause["how"]), who=player, what=read_filter(clause["what"]))


exile_from_hand = for_player(
    "hand", rf"{WHO}exiles? (?:{N} |~ |any number of )(?P<what>[^.]*?)from (?:your|their) hand", fx.ExileFromHand()
)
exile_revealed = for_player(
    "exile",
    r"(?:choose|(?=exile [^.]* from it\b)exile) an? (?P<what>[^.]*?) from it\b(?:[^.]*?(?:and"
    r"|\.) exile that card|(?= until))",
    fx.ExileFromHand(revealed=True),
)
extract = for_player(
    "hand, and library",
    r"search [\w' ]+ graveyard, hand, and library for [^.]* name[^.]* exile them.*",
    fx.ExileNamesakes(),
)
wheel = for_player("graveyard into", rf"{WHO}shuffles? (?:their|your) hand and graveyard into \w+ library", fx.Wheel())
wish = for_player("outside the game", r"(?:reveal|put|choose) [^.]* from outside the game.*", fx.Wish())
draw = for_player("draw", rf"{WHO}draws? (?:{N} |half x )?(?:additional )?cards?", fx.Draw())
discard = for_player(
    "discard",
    rf"{WHO}discards? (?:{N} |(?P<what>~)|that card|your hand|their hand|all|up to|any number|it\b)"
    r"(?:(?: ?[\w-]+){0,3}? ?cards?\b)?",
    fx.Discard(),
)
mill = for_player("mill", rf"{WHO}mills? {N} cards?", fx.Mill())
scry = for_player("", rf"{WHO}(?:scry|scries|surveils?) {N}", fx.Scry())
reveal_hand = for_player("hand", rf"{WHO}reveals? (?:their|his or her) hand", fx.RevealHand())
explore = for_player("explores", "explores", fx.Explore())
shuffle = for_player("shuffle", rf"{WHO}shuffles?\b", fx.Shuffle())
