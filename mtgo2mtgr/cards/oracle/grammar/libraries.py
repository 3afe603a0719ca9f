"""Cards that are drawn, discarded, searched for and looked at."""

from dataclasses import replace

from ... import effects as fx
from ...terms import ANYTHING, ITSELF, Filter, InLibrary, Quantity, Relation, Sum, Value, Who, Zone, times
from ..steps import Move, Origin, Pick, Pile, Place, Steps, Subject
from .amounts import Scale, scaled
from .descriptions import Terms
from .rules import alike, rule

_YOU = Who.YOU
_SEEN = Origin(Pile.SEEN)

# The log states draws, discards, mills and scries, so their amounts only help to match its sentences.


@rule("some_cards", "[up to] [<count>] [(additional|more)] cards [<scale>]")
def _some_cards(written: Quantity | None, scale: Scale | None) -> Quantity:
    return scaled(written, scale)


alike(
    "some_cards",
    Value.ANY_NUMBER,
    "(a number of|as many|any number of) cards [<scale>]",
    "that many cards (plus|minus) <count>",
    "(another card|half (x cards|<whose> library) [<rounded>])",
)


@rule("action", "draw <some_cards>")
def _draw(amount: Quantity) -> Steps:
    return [fx.Draw(amount, who=_YOU)]


@rule("action", "mill <some_cards>")
def _mill(amount: Quantity) -> Steps:
    return [fx.Mill(amount, who=_YOU)]


@rule("action", "(scry|surveil) <count>")
def _scry(amount: Quantity) -> Steps:
    return [fx.Scry(amount, who=_YOU)]


@rule("action", "discard <things> [<scale>]")
def _discard(things: list[Subject], scale: Scale | None) -> Steps:
    cards = things[0]
    if cards.who is Who.SELF:
        return [fx.Discard(who=_YOU, what=ITSELF)]
    amount = Value.ALL if cards.who is Who.EACH and not scale else scaled(cards.count, scale)
    return [fx.Discard(amount, who=_YOU)]


alike("predicate", [fx.Draw(who=_YOU), fx.Discard(who=_YOU)], "connive [<count>]")
alike("predicate", [fx.Explore(who=_YOU)], "explore [again]")
alike("action", [fx.Shuffle(who=_YOU)], "shuffle")
alike("action", [fx.Wheel(who=_YOU)], "shuffle <whose> hand and graveyard into <whose> library")
alike("action", [fx.Discard(who=_YOU), fx.Draw(who=_YOU), fx.Wish(who=_YOU, when=fx.DID_NOT, optional=True)], "learn")
alike("action", [fx.Wish(who=_YOU)], "conjure a (card named NAME|duplicate of <thing>) into your hand")
alike("action", [], "look at a card at random in <whose> hand")
alike("action", [fx.Wish(who=_YOU)], "draft a card from ~ 's spellbook")
alike("action", [fx.Wish(who=_YOU)], "choose a face-up <kinds> you own in exile")
alike("action", [], "clash with (an opponent|defending player)", "fateseal NUMBER")

# Searches


@rule("action", "search <whose> library for <things>")
def _search(owner: Who, things: list[Subject]) -> Steps:
    """What else the card must be does not matter, since it is hidden or else the log names it."""
    first = things[0]
    count = Value.ANY_NUMBER if first.who is Who.EACH else first.count
    what = Filter(tuple(term for term in first.what.terms if term is not Relation.UNREAD))
    if len(things) > 1:
        count = len(things)
        what = ANYTHING
    who = _YOU if owner in (_YOU, Who.THAT_PLAYER) else owner
    return [fx.Search(count, InLibrary.TOP, who=who, what=what)]


@rule("action", "search your <zones> for <things>")
def _search_widely(zones: None, things: list[Subject]) -> Steps:
    return _search(_YOU, things)


alike("zones", None, "<zone_name> (or|and) <zone_name>", "<zone_name> , <zone_name> , (or|and) <zone_name>")


@rule("action", "seek <thing>")
def _seek(cards: Subject) -> Steps:
    return [fx.Search(cards.count, who=_YOU)]


alike(
    "action", [fx.ExileNamesakes(who=_YOU)], "search <whose> graveyard , hand , and library for <thing> and exile them"
)


@rule("action", "search your library and graveyard for <count> cards and exile the rest")
def _keep_only(count: Quantity) -> Steps:
    return [fx.KeepOnly(count, who=_YOU)]


# Looks


def _look(cards: Subject, is_revealed: bool) -> Steps:
    """A look moves nothing by itself. The steps that follow it say where the cards go."""
    origin = cards.origin
    if origin.place is Pile.TOP:
        who = _YOU if origin.owner is Who.THAT_PLAYER and is_revealed else origin.owner
        return [fx.Dig(cards.count, 0, Zone.HAND, InLibrary.TOP, is_revealed, who=who)]
    if origin.place is Zone.HAND and cards.who is Who.EACH and not cards.what.terms:
        return [fx.RevealHand(who=_YOU if origin.owner is Who.THAT_PLAYER and is_revealed else origin.owner)]
    return [Pick(cards, is_revealed)]


@rule("action", "look at <thing>")
def _look_at(cards: Subject) -> Steps:
    return _look(cards, is_revealed=False)


@rule("action", "reveal <things>")
def _reveal(things: list[Subject]) -> Steps:
    cards = things[0] if len(things) == 1 else replace(things[-1], count=len(things), what=ANYTHING)
    return _look(cards, is_revealed=True)


@rule("until_found", "cards from the top of <whose> library until <player> (reveal|exile) <thing>")
def _until_found(owner: Who, player: Subject, card: Subject) -> fx.Dig:
    return fx.Dig(Value.CARDS_SHOWN, 0, Zone.HAND, InLibrary.TOP, reveals_kept=True, who=_YOU, what=card.what)


@rule("action", "reveal <until_found>")
def _reveal_until(dig: fx.Dig) -> Steps:
    return [dig]


@rule("action", "exile <until_found>")
def _exile_until(dig: fx.Dig) -> Steps:
    return [replace(dig, keep=1, keep_in=Zone.EXILE, rest_to=Zone.EXILE)]


alike("action", [], "put (them|it|the rest|those cards) back [on top] [in any order]")
alike("sentence", [], "[then] each player who searched their library this way shuffle")
alike("action", [], "separate (them|those cards) into (two piles|a face-down pile and a face-up pile)")
alike("action", [], "choose (one of (those|the) piles|a pile)")
alike("thing", Subject(Who.CHOICE, count=Value.ANY_NUMBER, origin=_SEEN), "(one|that|the chosen) pile")


@rule("statement", "for each card type , you may put a card of that type from among the revealed cards <place>")
def _one_of_each_type(place: Place) -> Steps:
    return [Move(Subject(Who.CHOICE, count=Value.ONE_OF_EACH_TYPE, origin=_SEEN), place)]


@rule("thing", "all but the bottom <count> cards of <whose> library")
def _all_but_the_bottom(count: Quantity, owner: Who) -> Subject:
    size = Value.LIBRARY_SIZE if owner is _YOU else Value.THAT_PLAYERS_LIBRARY_SIZE
    return Subject(Who.CHOICE, count=Sum((size, times(-1, count))), origin=Origin(Pile.TOP, owner))


@rule("thing", "the top <kinds> of your graveyard")
def _top_of_the_graveyard(kinds: Terms) -> Subject:
    return Subject(Who.CHOICE, Filter((*kinds, Relation.YOURS)), origin=Origin(Zone.GRAVEYARD, _YOU))
