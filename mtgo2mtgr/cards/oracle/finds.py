"""Moves of the cards that an earlier effect has turned up: a search, a look, a mill or a revealed hand."""

from dataclasses import replace

from .. import effects as fx
from ..terms import ANYTHING, AllOf, Circumstance, Condition, InLibrary, ItIs, Value, Who, Zone
from .grammar.rules import NotUnderstood
from .moves import effects_of
from .steps import ON_THE_BATTLEFIELD, Move, Origin, Pile, Steps

FINDERS = (fx.Search, fx.Dig, fx.Mill, fx.RevealHand, fx.ExileTop)


def with_move(finder: fx.Effect, move: Move, is_first: bool) -> Steps:
    """What takes the place of an effect, once it is known where some of the cards go that it turns up."""
    if isinstance(finder, fx.Search):
        return [_searched(finder, move, is_first)]
    if isinstance(finder, fx.Dig):
        return _dug(finder, move, is_first)
    if isinstance(finder, fx.RevealHand):
        return [finder, _taken_from_hand(move)]
    if isinstance(finder, fx.Mill) and move.cards.who in (Who.CHOICE, Who.EACH) and not _is_the_rest(move):
        move = replace(move, cards=replace(move.cards, origin=Origin(Zone.GRAVEYARD)))
    elif move.cards.who is Who.IT:
        move = replace(move, cards=replace(move.cards, origin=ON_THE_BATTLEFIELD))
    return [finder, *(replace(each, when=move.when, optional=move.optional) for each in effects_of(move))]


def _is_the_rest(move: Move) -> bool:
    return move.cards.origin.place is Pile.REST


def _searched(search: fx.Search, move: Move, is_first: bool) -> fx.Search:
    place = move.place
    if is_first:
        when = Circumstance.UNREAD if move.when not in (None, search.when, Circumstance.DID) else search.when
        to_you = place.to_you and search.who is not Who.YOU
        return replace(search, to=place.to, tapped=place.tapped, reveals=move.is_revealed, to_you=to_you, when=when)
    if not isinstance(place.to, Zone) or search.amount == 1:
        raise NotUnderstood
    if search.to is Zone.GRAVEYARD:  # it is the kept half that a player is seen to play
        return replace(search, to=place.to, rest_to=Zone.GRAVEYARD)
    return replace(search, rest_to=place.to)


def _dug(dig: fx.Dig, move: Move, is_first: bool) -> Steps:
    to = move.place.to
    if move.instead and dig.instead:
        move = replace(move, instead=False)
    if move.instead and _is_the_rest(move):
        return [dig]
    if move.instead:
        return [dig, replace(_keeping(dig, replace(move, when=None)), when=move.when, instead=True)]
    is_about_all = dig.look_at is Value.CARDS_SHOWN and to not in (Zone.HAND, Zone.BATTLEFIELD, Zone.EXILE)
    if _is_the_rest(move) or is_about_all or (not is_first and move.cards.who is not Who.CHOICE):
        return [dig if move.optional else replace(dig, rest_to=to)]  # the log states a move that is optional
    if is_first and dig.look_at is Value.CARDS_SHOWN and move.cards.who is Who.EACH and not move.cards.what.terms:
        return [replace(_keeping(dig, move), rest_to=to)]
    if is_first:
        return [_keeping(dig, move)]
    if to is Zone.EXILE:
        return [dig, fx.ExileTop(move.cards.count, who=dig.who)]
    if to in (Zone.HAND, Zone.BATTLEFIELD):
        raise NotUnderstood
    return [replace(dig, rest_to=to)]


def _keeping(dig: fx.Dig, move: Move) -> fx.Dig:
    cards = move.cards
    place = move.place
    what = dig.what.plus(*cards.what.terms)
    when = dig.when
    keep = {Who.IT: dig.look_at, Who.EACH: Value.ANY_NUMBER}.get(cards.who, cards.count)
    if dig.look_at is Value.CARDS_SHOWN:
        keep = 1
    if fitting := _what_it_must_be(move.when):
        what = fitting.what
    elif move.when not in (None, dig.when, Circumstance.DID):
        when = move.when if dig.look_at == 1 else Circumstance.UNREAD
    is_shown = dig.reveals_kept or move.is_revealed
    is_a_gamble = dig.look_at == 1 and not is_shown and (move.optional or what != ANYTHING)
    if is_a_gamble:
        when = Circumstance.UNSEEN
    return replace(
        dig,
        keep=keep,
        keep_in=place.to,
        tapped=place.tapped,
        attacking=place.attacking,
        reveals_kept=is_shown,
        what=what,
        when=when,
    )


def _what_it_must_be(condition: Condition | None) -> ItIs | None:
    parts = condition.conditions if isinstance(condition, AllOf) else (condition,)
    return next((part for part in parts if isinstance(part, ItIs)), None)


def _taken_from_hand(move: Move) -> fx.Effect:
    to = move.place.to
    if to is Zone.EXILE:
        amount = Value.ALL if move.cards.who is Who.EACH else move.cards.count
        return fx.ExileFromHand(
            amount, revealed=True, who=Who.YOU, what=move.cards.what, optional=move.optional, duration=move.duration
        )
    if isinstance(to, InLibrary):
        return fx.PutBack(1, to, who=Who.THAT_PLAYER)
    raise NotUnderstood
