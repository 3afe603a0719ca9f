"""Works out which effect a move of cards is, from where they are and where they go."""

from dataclasses import replace

from .. import effects as fx
from ..terms import ANYTHING, ITSELF, TARGETED, InLibrary, Quantity, Relation, Value, Who, Zone
from .grammar.rules import NotUnderstood
from .steps import Move, Pile, Place, Steps, Subject

_FOR_BOTH = (Relation.YOURS, Relation.THEIRS)


def effects_of(move: Move) -> Steps:
    """The effects of a move of cards that no earlier effect has turned up."""
    cards = move.cards
    source = cards.origin.place
    if source is Pile.TOP:
        return [_from_the_top(move)]
    if source is Pile.LINKED:
        return [_from_among_the_linked(move.place, cards)]
    if source is Zone.SIDEBOARD and move.place.to is Zone.HAND:
        return [fx.Wish(who=Who.YOU)]
    if source is Zone.HAND and cards.who is not Who.IT:
        return [_from_a_hand(move)]
    if source is Zone.LIBRARY and _is_a_whole_zone(cards) and move.place.to is Zone.EXILE:
        owner = _owner(move)
        return [fx.ExileTop(Value.LIBRARY_SIZE if owner is Who.YOU else Value.THAT_PLAYERS_LIBRARY_SIZE, who=owner)]
    if source is Zone.GRAVEYARD and _is_a_whole_zone(cards) and move.place.to not in (Zone.HAND, Zone.BATTLEFIELD):
        return [fx.EmptyGraveyard(move.place.to, who=_owner(move))]
    if source is Zone.GRAVEYARD:
        return _as_chosen(_from_a_graveyard(move.place), move)
    is_in_view = cards.who in (Who.SELF, Who.IT, *TARGETED)
    if source is Zone.BATTLEFIELD or (is_in_view and isinstance(source, Zone)):
        return _as_chosen(_from_anywhere(move.place), move)
    raise NotUnderstood


def _is_a_whole_zone(cards: Subject) -> bool:
    owners = (Relation.YOURS, Relation.THEIRS, Relation.TARGET_PLAYERS, Relation.THAT_PLAYERS)
    return cards.who is Who.EACH and all(term in owners for term in cards.what.terms)


def _owner(move: Move) -> Who:
    """Whose zone the cards come from. "Their" means the player who moves them."""
    owner = move.cards.origin.owner
    return move.actor if owner is Who.THAT_PLAYER and move.actor is not Who.YOU else owner


def _as_chosen(effect: fx.Effect, move: Move) -> Steps:
    """An effect on a move's cards, with regard to who chooses them."""
    cards = move.cards
    if move.actor is Who.YOU or cards.who not in (Who.CHOICE, Who.EACH):
        return [cards.given(effect)]
    what = cards.what
    if move.actor is Who.PLAYERS:
        return [replace(cards, what=what.with_owner(side)).given(effect) for side in _FOR_BOTH]
    if move.actor is Who.OPPONENT:
        return [replace(cards, what=what.with_owner(Relation.THEIRS)).given(effect)]
    naming = [fx.Choose(who=move.actor, what=fx.A_PLAYER)] if move.actor in TARGETED else []
    return [*naming, replace(cards, what=what.with_owner(Relation.THAT_PLAYERS)).given(effect)]


def _amount(cards: Subject) -> Quantity:
    return Value.ALL if cards.who is Who.EACH else cards.count


def _from_the_top(move: Move) -> fx.Effect:
    count = move.cards.count
    owner = _owner(move)
    place = move.place
    if place.to is Zone.EXILE:
        return fx.ExileTop(count, who=owner)
    if place.to is Zone.GRAVEYARD:
        return fx.Mill(count, who=owner)
    return fx.Dig(count, count, place.to, InLibrary.TOP, tapped=place.tapped, who=owner)


def _from_a_hand(move: Move) -> fx.Effect:
    cards = move.cards
    what = ITSELF if cards.who is Who.SELF else cards.what
    owner = _owner(move)
    to = move.place.to
    if to is Zone.EXILE:
        return fx.ExileFromHand(_amount(cards), who=owner, what=ANYTHING if what == ITSELF else what)
    if to is Zone.BATTLEFIELD:
        return fx.PutFromHand(_amount(cards), move.place.tapped, move.place.attacking, who=owner, what=what)
    if isinstance(to, InLibrary):
        return fx.PutBack(_amount(cards), to, who=owner)
    return fx.Discard(_amount(cards), who=owner)


def _returning(kind: type[fx.Return], place: Place) -> fx.Return:
    return kind(place.tapped, place.transformed, place.attacking, place.to_you)


def _from_among_the_linked(place: Place, cards: Subject) -> fx.Effect:
    if place.to is Zone.BATTLEFIELD and cards.who is Who.CHOICE:
        return replace(_returning(fx.ReturnExiled, place), what=cards.what, count=cards.count)
    if place.to is Zone.BATTLEFIELD:
        return _returning(fx.ReturnExiled, place)
    if place.to is Zone.HAND:
        return fx.ReturnExiled(who=Who.YOU)
    return _from_anywhere(place)


def _from_a_graveyard(place: Place) -> fx.Effect:
    if place.to is Zone.BATTLEFIELD:
        return _returning(fx.Reanimate, place)
    if place.to is Zone.HAND:
        return fx.Regrow()
    if isinstance(place.to, InLibrary):
        return fx.Tuck(place.to, from_graveyard=True)
    return fx.Exile(from_graveyard=True)


def _from_anywhere(place: Place) -> fx.Effect:
    if place.to is Zone.BATTLEFIELD:
        return _returning(fx.ReturnExiled, place)
    if place.to is Zone.HAND:
        return fx.Bounce()
    if isinstance(place.to, InLibrary):
        return fx.Tuck(place.to)
    return fx.Exile() if place.to is Zone.EXILE else fx.Bury()
