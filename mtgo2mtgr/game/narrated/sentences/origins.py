"""Where a card that is played or cast comes from."""

from ....cards import effects as fx
from ....cards.terms import Zone
from ....mapping.facts import Fact, Link
from ...record.pieces import Piece, Seat
from ...record.reasons import effect_of
from ...record.unseen import card_from_library
from ...rules.events import CopyCard
from ...rules.items import StackItem
from ...rules.replacement import in_force
from ...rules.state import FOR_EVER
from ...rules.zones import put
from ..finding import find, from_hand, lookalike
from ..narration import Narration

_WAITS_IN_EXILE = ("warp", "foretell", "plot", "suspend", "rebound")


def source_of_play(log: Narration, fact: Fact, player: Seat, link: Link | None) -> Piece:
    """The card that is played or cast. The log gives its new id, and seldom the zone that it leaves."""
    if link is None:
        return from_hand(log, None, player, 0)
    if origin := fact.says.origin:
        bare = Link(link.name, link.catalog)
        return lookalike(log, link, (origin,), player, moving=True) or find(log, bare, (origin,), player)
    (card, face), zones = log.named(link.name), player.zones
    may_be_elsewhere = log.game.playable or zones["command"] or (zones["exile"] and (face.keywords or card.halves > 1))
    piece = _from_elsewhere(log, fact, player, link) if may_be_elsewhere else None
    if piece is None and log.game.statics.watchers:
        piece = _by_permission(log, player, link)
    return piece or from_hand(log, link, player, 0)


def _by_permission(log: Narration, player: Seat, link: Link) -> Piece | None:
    """A player who may play a card from the graveyard or the library does so before using one from the hand."""
    for scope, effect in in_force(log.game, fx.MayPlay):
        if scope.you is not player:
            continue
        if effect.zone is Zone.LIBRARY:
            log.doubt(fx.Stake.HAND, fx.Stake.LIBRARY)
            if log.guesses.decide(log.now, "from the top", False, ("hand", player.name), 1):
                return card_from_library(log.recorder, player, log.named(link.name), link.catalog, True, depth=1)
            continue
        piece = lookalike(log, link, ("graveyard",), player, moving=True)
        fits = piece is not None and piece.owner is player and scope.fits(piece, effect.what)
        if fits and log.guesses.decide(log.now, "again", True, ("hand", player.name), 1):
            return piece
    return None


def prepared_copy(log: Narration, link: Link | None, player: Seat) -> Piece | None:
    """The spell of a prepared creature is a copy."""
    if link is None or log.named(link.name)[1].types:
        return None
    for piece in log.game.state.battlefield.values():
        card = piece.card
        if not card or card.layout != "prepare" or piece.controller is not player or card.faces[-1].name != link.name:
            continue
        if piece in log.prepared or log.named(link.name)[0] is card or not log.prepared:
            return log.game.perform(CopyCard(piece, card.faces[-1], player, effect_of(piece))).piece
    return None


def _from_elsewhere(log: Narration, fact: Fact, player: Seat, link: Link) -> Piece | None:
    named, zones, playable = log.named(link.name), player.zones, log.game.playable
    for piece in (*zones["command"].values(), *playable, *zones["exile"].values()):
        is_such_a_card = piece.card is named[0] and piece.kind == "card" and piece.zone in ("exile", "command")
        if is_such_a_card and _may_play(log, piece, player, fact):
            return piece
    if any(piece.card is named[0] for piece in zones["hand"].values()):
        return None
    hidden = next((p for p, (who, _) in playable.items() if who is player and p.hidden and p.zone == "exile"), None)
    if hidden is None:
        return None
    log.doubt(fx.Stake.HAND)
    is_fleeting = hidden.owner is player and playable[hidden][1] < FOR_EVER  # so it is used first
    is_free = "without paying" in fact.says.how
    if log.guesses.decide(log.now, "from exile", is_fleeting or is_free, ("hand", player.name), 1):
        log.recorder.identify(hidden, named, link.catalog)
        return hidden
    return None


def _may_play(log: Narration, piece: Piece, player: Seat, fact: Fact) -> bool:
    if log.stays_by_id(piece):
        return False
    if piece.zone == "command" or log.game.playable.get(piece, (None,))[0] is player:
        return True
    waiting = piece.adventure or any(word in piece.facts.keywords for word in _WAITS_IN_EXILE)
    return bool(waiting) and "warp" not in fact.says.costs and not piece.exiled_with


def cast_by(log: Narration, parent: StackItem, link: Link, player: Seat) -> Piece:
    """The card that a resolving ability lets a player cast."""
    source, named = parent.source, log.named(link.name)
    if any(isinstance(effect, fx.Cascade) for effect in parent.effects):
        log.ids.go_on_from(max(log.ids.last_oid, link.oid - 2))  # the cards that it passed over
        shown = (piece for piece in parent.shown if piece.card is named[0] and piece.live)
        piece = next(shown, None) or card_from_library(log.recorder, player, named, link.catalog)
        put(log.game, piece, "exile", parent.reason)
        return piece
    if source.card is named[0] and source.zone != "stack":
        return source
    exiled = lookalike(log, link, ("exile", "graveyard"), player, moving=True)
    if exiled and any(isinstance(effect, fx.CopySpell) for effect in parent.effects) and not named[1].types:
        return log.game.perform(CopyCard(exiled, named[1], player, parent.reason)).piece
    unseen = (each for each in (*parent.it, *log.game.holding.get(source, ())) if each.hidden and each.zone == "exile")
    if not exiled and (exiled := next(unseen, None)):
        log.recorder.identify(exiled, named, link.catalog)
    return exiled or source_of_play(log, log.action_of[parent].fact, player, link)
