"""Finds the piece that a card link means, and brings it to where the log says it is."""

import re
from collections.abc import Collection

from ...mapping.facts import Link
from ...mtgr.values import SIDEBOARD
from ..pieces import Piece, Seat
from .board import Board
from .guesses import DEAD_ACTS, EMPTY_HAND
from .permanents import enter, put, settle_in

FACE_DOWN = re.compile(r"\w[\w-]+ creature #\d+")
_MARKERS = {"dungeon", "state", "emblem", "card"}
_COMES_FROM = {
    "battlefield": ("graveyard", "exile", "hand", "command"),
    "graveyard": ("battlefield", "exile", "hand"),
    "exile": ("graveyard", "battlefield", "hand"),
    "hand": ("exile", "battlefield", "graveyard"),
}


def known(board: Board, link: Link) -> Piece | None:
    """The piece that has or had the link's id."""
    return board.table.by_oid.get(link.oid) if link.oid else None


def lookalike(
    board: Board,
    link: Link,
    zones: Collection[str],
    player: Seat | None,
    taken: Collection[Piece] = (),
    moving: bool = False,
) -> Piece | None:
    """The likeliest piece of the link's name. Unless it is `moving` to that id, it has no other."""
    name = board.named(link.name)[0].name
    for zone in zones:
        best, best_rank = None, (0, 0, 0)
        if zone == "stack":
            pieces: Collection[Piece] = board.state.stack
        elif zone == "battlefield":
            pieces = board.state.battlefield.values()
        else:
            pieces = [piece for seat in board.table.seats for piece in seat.zones[zone].values()]
        for piece in pieces:
            if piece.name != name or piece in taken:
                continue
            if link.oid and piece.oid and (not moving or board.stays(piece)):
                continue
            mine = player is None or (piece.controller if piece.sheet else piece.owner) is player
            if not mine and zone in ("hand", "library", "command"):
                continue
            rank = (not mine, piece.tapped and not link.oid, abs(piece.born - link.oid) if link.oid else 0)
            if best is None or rank < best_rank:
                best, best_rank = piece, rank
                if rank == (0, 0, 0):
                    break
        if best:
            return best
    return None


def find(
    board: Board,
    link: Link,
    zones: tuple[str, ...],
    player: Seat,
    taken: Collection[Piece] = (),
    insist: bool = True,
) -> Piece:
    """The live piece that a link means. It is in one of `zones`, or else is brought to the first.

    `player` is whose it probably is. Without `insist`, a piece known by its id is left where it is.
    """
    table = board.table
    piece = table.by_oid.get(link.oid)
    if piece and piece.live:
        if insist and piece.zone not in zones:
            board.guesses.contradictions[DEAD_ACTS] += zones[0] == "battlefield"
            _bring(board, piece, link, zones[0], piece.owner)
        elif piece.sheet and piece.facts.name != link.name and piece.oid == link.oid:
            _reconcile(board, piece, link)
        return piece
    if not link.oid and FACE_DOWN.fullmatch(link.name):
        return _face_down(board, link.name, player)
    piece = lookalike(board, link, zones, player, taken)
    if piece is None:
        return _produce(board, link, zones[0], player, taken)
    board.bind(piece, link.oid)
    if piece.sheet and piece.facts.name != link.name:
        _reconcile(board, piece, link)
    return piece


def _face_down(board: Board, label: str, player: Seat) -> Piece:
    piece = board.face_down.get(label)
    if not piece or not piece.sheet:
        unlabelled = [p for p in board.state.battlefield.values() if p.hidden and p not in board.face_down.values()]
        piece = unlabelled[0] if unlabelled else board.table.hidden_from_library(player, board.mark)
        if not piece.sheet:
            enter_face_down(board, piece, board.unexplained, player)
        board.face_down[label] = piece
    return piece


def enter_face_down(board: Board, piece: Piece, by: str, player: Seat) -> None:
    enter(board, piece, by, player, board.table.cards.face_down)


def _reconcile(board: Board, piece: Piece, link: Link) -> None:
    """The link has another name than the permanent: it has turned over, or become a copy."""
    table = board.table
    card, face = board.named(link.name)
    if piece.hidden:
        table.identify(piece, (card, face), link.catalog)
    elif card is piece.card and face is not piece.facts and card.layout in ("transform", "modal_dfc", "flip"):
        table.transform(piece, board.unexplained)
    elif (
        piece.card
        and card.name != piece.name
        and (original := lookalike(board, Link(link.name), ("battlefield", "graveyard"), None, (piece,)))
    ):
        table.become_copy(piece, original, board.unexplained)
    else:
        return
    table.reshape(piece, board.unexplained)
    settle_in(board, piece)


def _bring(board: Board, piece: Piece, link: Link, zone: str, player: Seat) -> None:
    if zone == "battlefield":
        enter(
            board,
            piece,
            board.unexplained,
            player,
            board.named(link.name)[1] if piece.card else None,
            oid=link.oid,
        )
    else:
        put(board, piece, "exile" if zone == "stack" else zone, board.unexplained)
        board.bind(piece, link.oid)


def _produce(board: Board, link: Link, zone: str, player: Seat, taken: Collection[Piece]) -> Piece:
    """A piece for a link that nothing in its zone fits."""
    table, named = board.table, board.named(link.name)
    card, face = named
    if link.name.endswith("Emblem") or (card.layout == "token" and not _MARKERS.isdisjoint(face.traits)):
        return _marker(board, link, player)
    if card.layout == "token" or link.name.endswith(" Token"):
        piece = table.new_token(
            named, link.catalog, player, zone if zone == "battlefield" else "exile", board.unexplained
        )
        board.bind(piece, link.oid)
        settle_in(board, piece)
        board.ceasing += [piece] * (zone != "battlefield")
        return piece
    if zone == "hand":
        piece = from_hand(board, link, player, link.oid)
    elif zone == "library":
        piece = table.card_from_library(player, named, link.catalog)
    elif zone != "battlefield" and (hidden := table.hidden_in(player, zone, link.oid)):
        piece = hidden
        table.identify(piece, named, link.catalog)
    else:
        piece = _elsewhere(board, link, zone, player, taken)
    board.bind(piece, link.oid)
    return piece


def _elsewhere(board: Board, link: Link, zone: str, player: Seat, taken: Collection[Piece]) -> Piece:
    table, named = board.table, board.named(link.name)
    piece = _name_a_fetched_land(board, link, zone, player)
    if piece is None and not (zone == "battlefield" and not link.oid and board.late):
        piece = lookalike(board, link, _COMES_FROM.get(zone, ()), player, taken, moving=True)
    if piece is None and board.late:  # it was there before the log began
        piece = table.new_card(named, link.catalog, player, "exile" if zone == "stack" else zone)
        settle_in(board, piece)
        return piece
    piece = piece or table.card_from_library(player, named, link.catalog, board.mark)
    if piece.zone != zone:
        _bring(board, piece, link, zone, piece.owner)
    return piece


def _name_a_fetched_land(board: Board, link: Link, zone: str, player: Seat) -> Piece | None:
    """A card that was written as `?` turns out to have a name. The next telling will use it."""
    face = board.named(link.name)[1]
    options = [
        piece for piece in board.nameless
        if piece.live and piece.facts.types == face.types and not piece.oid
        and (not link.oid or piece.born <= link.oid + 4)
        and (zone != "battlefield" or (piece.zone == zone and link.oid <= piece.born + 4))
        and all(not face.traits.isdisjoint(term.split("|")) for term in piece.facts.keywords)
    ]  # fmt: skip
    if not options:
        return None
    piece = min(options, key=lambda p: (p.zone != zone, p.owner is not player, abs(p.born - link.oid)))
    board.guesses.revisions.names[board.nameless.pop(piece)] = Link(link.name, link.catalog)
    board.guesses.learned = True
    return piece


def _marker(board: Board, link: Link, player: Seat) -> Piece:
    """An emblem, a dungeon or the initiative: a source of abilities that lies in the command zone."""
    named = board.named(link.name)
    for piece in reversed(player.zones["command"].values()):
        if piece.name == named[0].name or (piece.kind == "emblem" and link.name.endswith("Emblem")):
            break
    else:
        piece = board.table.new_token(named, link.catalog, player, "command", "?")
    board.bind(piece, link.oid)
    return piece


def from_hand(board: Board, link: Link | None, player: Seat, oid: int) -> Piece:
    """A card that leaves or is shown in a hand. `oid` is its id there, if the log gives that."""
    table = board.table
    named = board.named(link.name) if link else None
    if named:
        for piece in player.zones["hand"].values():
            if piece.card is named[0] and not (piece.oid and (oid or board.stays(piece))):
                return piece
        for piece in player.zones[SIDEBOARD].values():
            if piece.card is named[0] and piece.companion:
                table.act(piece, "special companion")
                table.move(piece, "hand", player.quoted)
                return piece
    hidden = table.hidden_in(player, "hand", oid, board.sight.last_seen)
    if hidden is None:
        hidden = _from_nowhere(board, player)
    if link and named:
        table.identify(hidden, named, link.catalog)
    return hidden


def _from_nowhere(board: Board, player: Seat) -> Piece:
    table = board.table
    if board.late:
        return table.new_hidden(player, "hand")
    hand = player.zones["hand"]
    # A card that was known to be in the hand may have been put back or exiled unseen.
    stale = min((p for p in hand.values() if not board.stays(p)), key=lambda p: p.card is not None, default=None)
    if stale:
        table.untrack(stale)
        return table.new_hidden(player, "hand", mark=board.mark)
    board.guesses.contradictions[EMPTY_HAND] += 1
    board.guesses.demand(("hand", player.name), board.guesses.contradictions[EMPTY_HAND])
    if (top := table.top_card(player)) and not top.hidden:
        table.untrack(top)
    piece = table.hidden_from_library(player, board.mark)
    table.move(piece, "hand", board.unexplained)
    return piece
