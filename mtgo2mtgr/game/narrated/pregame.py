"""Rolls, companions, commanders, opening hands and mulligans."""

from ...mapping.facts import Fact
from ..pieces import Seat
from .board import Board

OPENING_HAND = 7
PREGAME = frozenset({"roll", "play-first", "play-last", "mulligan", "keep", "commander", "companion"})


def is_companion(board: Board, fact: Fact) -> bool:
    if fact.verb == "reveal" and not board.state.turn and not fact.says.origin:
        return any("companion" in board.named(link.name)[1].keywords for link in fact.cards)
    return fact.verb == "companion"


def size_libraries(board: Board, life: int, deck: int) -> None:
    """Sets the totals for the first keyframe."""
    table = board.table
    for seat in table.seats:
        seat.life, seat.library = life, deck + board.guesses.revisions.extra_cards[seat.name]
    for fact in board.sight.facts[:40]:
        if fact.verb == "turn":
            break
        if fact.verb == "commander":
            table.seats[fact.player].library = max(table.seats[fact.player].library - len(fact.cards), 0)
        elif is_companion(board, fact):
            larger = (board.named(link.name)[1].static("larger-deck") for link in fact.cards)
            table.seats[fact.player].library += sum(int(effect.amount) for effect in larger if effect)


def deal(board: Board, first: Seat) -> None:
    table = board.table
    board.first_id = table.clock
    for player in (first, table.other(first)):
        for _ in range(OPENING_HAND):
            table.draw(player, table.causes["opening-hand"])


def set_aside(board: Board, fact: Fact) -> None:
    table, player = board.table, board.table.seats[fact.player]
    for link in fact.cards:
        if fact.verb == "commander":
            piece = table.new_card(board.named(link.name), link.catalog, player, "command")
        else:
            piece = table.companion(board.named(link.name), link.catalog, player)
        board.bind(piece, link.oid)


def mulligan(board: Board, fact: Fact) -> None:
    table, player, by = board.table, board.table.seats[fact.player], board.table.causes["mulligan"]
    table.note(f"{player.quoted} mulligan")
    for piece in list(player.zones["hand"].values()):
        table.move(piece, "library", by)
    table.shuffle(player, by)
    # Before the London mulligan, when a player "keeps this hand", each new hand was a card smaller.
    keeps = [f for f in board.sight.facts[:60] if f.verb == "keep" and f.player == fact.player]
    london = not keeps or keeps[0].says.count > 0 or keeps[0].says.x is not None
    for _ in range(OPENING_HAND if london else min(fact.says.count, OPENING_HAND)):
        table.draw(player, by)


def keep(board: Board, fact: Fact) -> None:
    table, player = board.table, board.table.seats[fact.player]
    hand = list(player.zones["hand"].values())
    if fact.says.count or fact.says.x:
        hand.sort(key=lambda piece: piece.born in board.sight.last_seen)
        for piece in hand[: max(len(hand) - fact.says.count, 0)]:
            table.move(piece, "library", table.causes["mulligan"], place="bottom")
    table.note(f"{player.quoted} keep")
