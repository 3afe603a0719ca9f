"""Cards that go into and out of libraries and hands."""

from ....cards import effects as fx
from ....cards.terms import ANYTHING, ITSELF, Duration, Filter, InLibrary, Quantity, Value, Zone
from ....mtgr.values import SIDEBOARD
from ...record.pieces import Piece, Seat
from ...record.unseen import hidden_from_library
from ..choices import Found
from ..combat import animate
from ..events import BottomUnseen, ChangeLife, PickUpTop, SearchLibrary, Shuffle
from ..state import FOR_EVER
from ..zones import enter, put
from .doing import Doing, does

_TAKEN = (Zone.HAND, Zone.EXILE)
_MOST = 100  # cards that one estimated effect moves


def _count(doing: Doing, quantity: Quantity) -> int | None:
    count = doing.amount(quantity)
    return None if count is None else min(count, _MOST)


def _top(doing: Doing, player: Seat) -> Piece:
    return hidden_from_library(doing.game.recorder, player, doing.reason.estimated)


def _put_onto_battlefield(doing: Doing, found: Found, player: Seat, tapped: bool = False) -> None:
    game = doing.game
    enter(game, found.piece, doing.reason, player, found.face, tapped)
    if found.life_paid:
        game.perform(ChangeLife(player, -found.life_paid, game.by_text_of(found.piece)))
    if found.certain:
        doing.item.it = (found.piece,)


@does(fx.Search, to=Seat)
def _search(doing: Doing, effect: fx.Search, player: Seat) -> None:
    game, item, reason = doing.game, doing.item, doing.reason
    if not item.shown:
        game.perform(SearchLibrary(player, reason))
    found = list(item.shown)
    for _ in range(0 if found else game.choices.finds(item, _count(doing, effect.amount))):
        if player.library <= 0:
            break
        if effect.to is Zone.BATTLEFIELD:
            _put_onto_battlefield(
                doing, game.choices.fetch(item, effect.what, player, effect.tapped), player, effect.tapped
            )
        elif player.library > len(player.zones["library"]):
            found.append(game.recorder.new_hidden(player, "library", estimated=game.estimates))
        else:
            found.append(_top(doing, player))
    if effect.rest_to:
        found.sort(key=lambda piece: not game.choices.keeps(item, piece))
        for piece in found[max(len(found) // 2, 1) :]:
            put(game, piece, effect.rest_to.value, reason.as_estimate())
    for piece in found:
        if piece.zone == "library" and effect.to is Zone.BATTLEFIELD:
            enter(game, piece, reason, player, tapped=effect.tapped)
        elif piece.zone == "library" and effect.to is not InLibrary.TOP:
            put(game, piece, effect.to.value, reason)
    item.shown = ()
    game.perform(Shuffle(player, reason))


@does(fx.Dig, to=Seat)
def _dig(doing: Doing, effect: fx.Dig, player: Seat) -> None:
    game, item, reason = doing.game, doing.item, doing.reason
    count = min(_count(doing, effect.look_at) or 1, player.library + sum(p.zone != "library" for p in item.shown))
    kept = None if item.shown and effect.keep is Value.ANY_NUMBER else _count(doing, effect.keep)
    shown, item.shown = [piece for piece in item.shown if piece.live], ()
    if not kept and not shown and effect.rest_to is InLibrary.TOP:
        return
    game.perform(PickUpTop(count))
    keep, hidden = shown, 0 if shown else 1 if kept is None else kept
    if effect.look_at is Value.CARDS_SHOWN:  # until one fitted
        keep = [piece for piece in shown[-1:] if kept and doing.scope.fits(piece, effect.what)]
    elif effect.what.terms:
        keep = [piece for piece in shown if doing.scope.fits(piece, effect.what)]
    elif len(shown) >= count > 1 or (shown and kept == 0):  # all were revealed, so each is judged by its name
        keep = [piece for piece in shown if game.choices.keeps(item, piece)][:kept]
    if effect.keep_in is Zone.BATTLEFIELD and hidden:
        keep += filter(None, [game.choices.dig_up(item, player) for _ in range(hidden)])
        hidden = 0
    item.it, taken = tuple(keep), len(keep) + hidden
    for piece in keep:
        if piece.zone == "library" and effect.keep_in is Zone.BATTLEFIELD:
            enter(game, piece, reason, player)
        elif piece.zone == "library" and effect.keep_in in _TAKEN:
            put(game, piece, effect.keep_in.value, reason)
    for _ in range(min(hidden, player.library) if effect.keep_in in _TAKEN else 0):
        keep.append(_top(doing, player))
        put(game, keep[-1], effect.keep_in.value, reason)
    if effect.keep_in is Zone.EXILE:
        game.holding.setdefault(item.source, []).extend(keep)
    others = [piece for piece in shown if piece not in keep]
    exiled = any(isinstance(each, fx.ExileTop) for each in item.effects)
    _put_the_rest(doing, effect, player, others, count - taken - len(others) - exiled)


def _put_the_rest(doing: Doing, effect: fx.Dig, player: Seat, seen: list[Piece], unseen: int) -> None:
    game = doing.game
    if effect.rest_to is InLibrary.BOTTOM and not seen:
        game.perform(BottomUnseen(player, max(unseen, 0)))
    elif effect.rest_to is not InLibrary.TOP:
        zone, place = ("library", "bottom ?") if effect.rest_to is InLibrary.BOTTOM else (effect.rest_to.value, "")
        for piece in seen:
            put(game, piece, zone, doing.reason, place=place)
        for _ in range(min(unseen, player.library)):
            put(game, _top(doing, player), zone, doing.reason, place=place)


@does(fx.ExileTop, to=Seat)
def _exile_top(doing: Doing, effect: fx.ExileTop, player: Seat) -> None:
    game, you = doing.game, doing.item.controller
    turns = {Duration.THIS_TURN: 0, Duration.NEXT_TURN: 2 if game.active is you else 1, Duration.ALWAYS: FOR_EVER}
    for _ in range(min(_count(doing, effect.amount) or 0, player.library)):
        piece = _top(doing, player)
        put(game, piece, "exile", doing.reason)
        doing.item.it = (piece,)
        game.holding.setdefault(doing.item.source, []).append(piece)
        if effect.playable:
            game.playable[piece] = you, game.state.turn + turns[effect.playable]


@does(fx.Explore, to=Seat)
def _explore(doing: Doing, effect: fx.Explore, player: Seat) -> None:
    """With no counter to show for it, the card was a land."""
    choices = doing.game.choices
    if choices.counts_counters("+1/+1") and not choices.is_told_of(doing.item) and player.library:
        put(doing.game, _top(doing, player), "hand", doing.reason)


@does(fx.Mill, to=Seat)
def _mill(doing: Doing, effect: fx.Mill, player: Seat) -> None:
    for _ in range(min(_count(doing, effect.amount) or 0, player.library)):
        put(doing.game, _top(doing, player), "graveyard", doing.reason, "mill")


def _from_hand(doing: Doing, player: Seat, what: Filter, revealed: bool = False) -> Piece | None:
    scope, hand = doing.scope.for_player(player), player.zones["hand"].values()
    is_known = revealed and not all(piece.hidden for piece in hand)
    return doing.game.choices.pick_from_hand([p for p in hand if (not is_known if p.hidden else scope.fits(p, what))])


@does(fx.ExileFromHand, to=Seat)
def _exile_from_hand(doing: Doing, effect: fx.ExileFromHand, player: Seat) -> bool:
    game, item = doing.game, doing.item
    if effect.revealed:
        player = item.that_player or game.recorder.other(player)
    if piece := _from_hand(doing, player, effect.what, effect.revealed):
        put(game, piece, "exile", doing.reason, holder=item.source)
        game.holding.setdefault(item.source, []).append(piece)
        item.it = (piece,)
        if effect.until_source_leaves:
            game.exiled_until_leaves[item.source] = "hand"
        if effect.playable:
            game.playable[piece] = player, FOR_EVER
    return piece is not None


@does(fx.PutBack, to=Seat)
def _put_back(doing: Doing, effect: fx.PutBack, player: Seat) -> None:
    for _ in range(_count(doing, effect.amount) or 0):
        if piece := _from_hand(doing, player, ANYTHING):
            put(doing.game, piece, "library", doing.reason, place=effect.place.value)


@does(fx.PutFromHand, to=Seat)
def _put_from_hand(doing: Doing, effect: fx.PutFromHand, player: Seat) -> None:
    game, item = doing.game, doing.item
    if effect.what == ITSELF:
        is_ninja = item.ability.name == "ninjutsu"
        enter(game, item.source, doing.reason, player, tapped=is_ninja)
        if game.combat and is_ninja:
            animate(game, item.source)
            game.combat.attackers[item.source] = game.recorder.other(player)
    elif found := game.choices.put_from_hand(item, effect.what, player):
        _put_onto_battlefield(doing, found, player, effect.tapped)
        if found.certain:
            game.holding.setdefault(item.source, []).append(found.piece)


@does(fx.Wish, to=Seat)
def _wish(doing: Doing, effect: fx.Wish, player: Seat) -> None:
    game = doing.game
    names = [c.value for c in doing.item.piece.choices if isinstance(c.value, str) and c.kind == "option"]
    if names:
        piece = game.recorder.new_card(game.cards.named(names[-1]), 0, player, SIDEBOARD, estimated=game.estimates)
    else:
        piece = game.recorder.new_hidden(player, SIDEBOARD, estimated=game.estimates)
    put(game, piece, "hand", doing.reason)


@does(fx.Wheel, to=Seat)
def _wheel(doing: Doing, effect: fx.Wheel, player: Seat) -> None:
    for piece in [*player.zones["hand"].values(), *player.zones["graveyard"].values()]:
        put(doing.game, piece, "library", doing.reason)
    doing.game.perform(Shuffle(player, doing.reason))
