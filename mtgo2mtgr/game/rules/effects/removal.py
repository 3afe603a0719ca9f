"""Objects that leave the battlefield or a graveyard, or come back."""

from ....cards import effects as fx
from ....cards.stakes import stakes_of
from ....cards.terms import CardType, InLibrary, Relation, Value, Who, Zone
from ...record.pieces import Piece, Seat
from ...record.reasons import Agent
from ..characteristics import UNEARTHED
from ..events import Shuffle
from ..state import FOR_EVER
from ..zones import destroy, enter, put, remove
from .doing import Doing, does
from .spells import stop
from .subjects import how_many


def _is_sure(effect: fx.Effect) -> bool:
    return not effect.when and not effect.optional and Relation.UNREAD not in effect.what.terms


@does(fx.Destroy, to=Piece)
def _destroy(doing: Doing, effect: fx.Destroy, piece: Piece) -> bool:
    if piece.permanent and not effect.regenerable:
        piece.permanent.regenerations = 0
    return destroy(doing.game, piece, doing.reason, _is_sure(effect))


@does(fx.Exile, fx.Bounce, fx.Regrow, fx.Tuck, to=Piece)
def _send_away(doing: Doing, effect: fx.Effect, piece: Piece) -> bool:
    game, item, reason = doing.game, doing.item, doing.reason
    zone = "exile" if isinstance(effect, fx.Exile) else "library" if isinstance(effect, fx.Tuck) else "hand"
    if piece is item.piece:
        item.send_to(zone)
        return True
    if piece.zone == zone or piece.zone == "library":
        return False
    if piece.zone == "stack":
        return stop(game, piece, reason, zone, countered=False)
    if isinstance(effect, fx.Tuck) and not game.choices.stays(piece):
        put(game, piece, zone, reason, place="" if effect.place is InLibrary.SHUFFLED else effect.place.value)
        if effect.place is InLibrary.SHUFFLED:
            game.perform(Shuffle(piece.owner, reason))
        return True
    for_a_while = isinstance(effect, fx.Exile) and effect.until_source_leaves
    if for_a_while and not item.source.permanent:
        return False
    moved = remove(game, piece, zone, reason, sure=_is_sure(effect) and effect.who is not Who.SELF, holder=item.source)
    if moved and zone == "exile":
        game.holding.setdefault(item.source, []).append(piece)
        if for_a_while:
            game.exiled_until_leaves[item.source] = "battlefield"
        elif isinstance(effect, fx.Exile) and effect.playable:
            game.playable[piece] = piece.owner, FOR_EVER
    return moved


@does(fx.Sacrifice, to=Piece)
def _sacrifice(doing: Doing, effect: fx.Sacrifice, piece: Piece) -> bool:
    if piece is doing.item.source:
        doing.item.that_much = sum(piece.counters.values())
        if doing.reason.agent is Agent.COST and piece.permanent:
            put(doing.game, piece, "graveyard", doing.reason, "sacrifice")
            return True
    return piece.permanent is not None and remove(doing.game, piece, "graveyard", doing.reason, "sacrifice", sure=False)


@does(fx.Sacrifice, to=Seat)
def _sacrifice_some(doing: Doing, effect: fx.Sacrifice, player: Seat) -> bool:
    game, item = doing.game, doing.item
    pieces = doing.scope.for_player(player).fitting("battlefield", effect.what, only_yours=True)
    may_be_lands = not any(isinstance(term, CardType) and term.word != "land" for term in effect.what.leaves())
    if not pieces and may_be_lands:
        pieces = game.choices.unnamed_permanents(player)
    chosen = game.choices.pick(
        pieces, len(pieces) if effect.count is Value.ALL else how_many(doing.scope, item, effect)
    )
    if 0 < len(chosen) < len({piece.name for piece in pieces}):
        game.choices.doubt(stakes_of(effect))
    item.how_many = item.that_much = len(chosen)
    for piece in chosen:
        item.it = (piece,)
        put(game, piece, "graveyard", doing.reason, "sacrifice")
    return bool(chosen)


@does(fx.Blink, fx.Reanimate, fx.ReturnExiled, to=Piece)
def _come_back(doing: Doing, effect: fx.Return, piece: Piece) -> bool:
    game, item, reanimates = doing.game, doing.item, isinstance(effect, fx.Reanimate)
    if (
        isinstance(effect, fx.Blink)
        and piece.permanent
        and not remove(game, piece, "exile", doing.reason, sure=_is_sure(effect))
    ):
        return False
    if (
        piece.zone not in ("exile", "graveyard")
        or not piece.live
        or (game.choices.stays(piece) and piece is not item.source)
    ):
        return False
    face = piece.card.faces[-1] if piece.card and effect.transformed else None
    player = item.controller if reanimates and not effect.to_owner else piece.owner
    enter(game, piece, doing.reason, player, face, effect.tapped)
    if effect.attacking and game.combat:
        game.combat.attackers[piece] = game.recorder.other(player)
    if item.ability.name == "unearth" and piece.permanent:
        piece.permanent.lasting |= {UNEARTHED, "haste"}
    if piece is item.source:
        item.source_moves = piece.moves
    elif reanimates:
        game.holding.setdefault(item.source, []).append(piece)
    return True


@does(fx.Blink, fx.Reanimate, fx.ReturnExiled, to=Seat)
def _give_back(doing: Doing, effect: fx.Return, player: Seat) -> bool:
    held = [piece for piece in doing.game.holding.pop(doing.item.source, ()) if piece.zone == "exile"]
    for piece in held:
        put(doing.game, piece, "hand", doing.reason)
    return bool(held)


@does(fx.ExileNamesakes, to=Seat)
def _exile_namesakes(doing: Doing, effect: fx.ExileNamesakes, player: Seat) -> None:
    game, item = doing.game, doing.item
    for first in item.it[:1]:
        cards = (piece for zone in ("graveyard", "hand", "library") for piece in first.owner.zones[zone].values())
        for piece in [piece for piece in cards if piece.card is first.card and piece.card]:
            remove(game, piece, "exile", doing.reason, sure=False)
    game.choices.doubt((fx.Stake.LIBRARY,))


@does(fx.EmptyGraveyard, to=Seat)
def _empty_graveyard(doing: Doing, effect: fx.EmptyGraveyard, player: Seat) -> None:
    game, zone = doing.game, "exile" if effect.to is Zone.EXILE else "library"
    for piece in list(player.zones["graveyard"].values()):
        if not game.choices.stays(piece):
            put(game, piece, zone, doing.reason, place="bottom ?" if effect.to is InLibrary.BOTTOM else "")
    if effect.to is InLibrary.SHUFFLED:
        game.perform(Shuffle(player, doing.reason))
