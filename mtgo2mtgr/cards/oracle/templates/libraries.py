"""Cards that go into and out of libraries and hands."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import Circumstance, Destination, Duration, InLibrary, Quantity, Value, Who, Zone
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
    rf"{WHO}search(?:es)? {LIBRARY}(?: and/or graveyard)? for (?:up to )?(?:{N} |any number of )?"
    r"(?P<what>.+?)(?:, | and )(?=put|reveal|exile|then|shuffle)(?P<how>.*)",
)
def search(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    how, what, count = clause["how"], read_filter(clause["what"]), amount_in(clause)
    place = next((zone for words, zone in _FOUND_GOES.items() if words in how), Zone.HAND)
    if place is Zone.BATTLEFIELD and "the other into your hand" in how:
        yield fx.Search(1, Zone.HAND, who=player, what=what)
        count = 1
    yield fx.Search(count, place, "tapped" in how, who=player, what=what)


@template("the top", rf"(?:look at|reveal) the top (?:{N} )?cards? of your library(?P<how>.*)")
def dig(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    how, count = clause["how"], amount_in(clause)
    rest = next((zone for words, zone in _REST_GOES.items() if words in how), InLibrary.TOP)
    keep, place = _kept(how, rest)
    yield fx.Dig(count, keep, place, rest, who=Who.YOU)
    if more := re.search(rf"was kicked, put ({COUNT}) of", how):
        yield fx.Dig(count, read_count(more[1]), place, rest, who=Who.YOU, when=Circumstance.KICKED, instead=True)
    if "and exile one of them" in how:
        yield fx.ExileTop(1, Duration.THIS_TURN, who=Who.YOU)
    if re.search("(?:lose|loses) life equal to", how):
        yield fx.LoseLife(Value.ITS_MANA_VALUE, who=Who.YOU)


def _kept(how: str, rest: Destination) -> tuple[Quantity, Destination]:
    taken = re.search(
        rf"(?:put|reveal) (?:up to )?({COUNT}|all|any number|that card|it)\b[^.]*?"
        r"(into your hand|onto the battlefield)",
        how,
    )
    if not taken:
        return (1, InLibrary.TOP) if "back on top" in how and rest is not InLibrary.TOP else (0, Zone.HAND)
    place = Zone.BATTLEFIELD if "onto" in taken[2] else Zone.HAND
    if taken[1] in ("all", "any number", "x"):
        return Value.UNREAD, place
    return 1 if taken[1] in ("it", "that card") else read_count(taken[1]), place


@template("exile", rf"{WHO}exiles? the top (?:{N} )?cards? of (?P<whose>{LIBRARY})")
def exile_top(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.ExileTop(amount_in(clause), who=Who.OPPONENT if "player's" in clause["whose"] else player)


@template("from your hand", rf"put {N} cards? from your hand on (?P<end>top|the bottom)")
def put_back(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.PutBack(amount_in(clause), InLibrary.TOP if clause["end"] == "top" else InLibrary.BOTTOM, who=player)


exile_from_hand = for_player(
    "hand", rf"{WHO}exiles? (?:{N} |~ )(?P<what>[^.]*?)from (?:your|their) hand", fx.ExileFromHand()
)
exile_revealed = for_player(
    "exile", r"choose an? (?P<what>[^.]*?) from it[^.]*?(?:and|\.) exile that card", fx.ExileFromHand(revealed=True)
)
put_from_hand = for_player(
    "hand",
    rf"{WHO}puts? (?:up to )?{N} (?P<what>[^.]*?) from (?:your|their) hand onto the battlefield",
    fx.PutFromHand(),
)
wheel = for_player("graveyard into", rf"{WHO}shuffles? (?:their|your) hand and graveyard into", fx.Wheel())
wish = for_player("outside the game", r"from outside the game", fx.Wish())
draw = for_player("draw", rf"{WHO}draws? (?:{N} |half x )?(?:additional )?cards?", fx.Draw())
discard = for_player(
    "discard",
    rf"{WHO}discards? (?:{N} |(?P<what>~)|that card|your hand|their hand|all|up to|any number|it\b)",
    fx.Discard(),
)
mill = for_player("mill", rf"{WHO}mills? {N} card", fx.Mill())
scry = for_player("", rf"{WHO}(?:scry|scries|surveils?) {N}", fx.Scry())
reveal_hand = for_player("hand", rf"{WHO}reveals? (?:their|his or her) hand", fx.RevealHand())
explore = for_player("explores", "explores", fx.Explore())
shuffle = for_player("shuffle", rf"{WHO}shuffles?\b", fx.Shuffle())
