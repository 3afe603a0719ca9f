"""Damage and loss of life."""

from ..pieces import Piece, Seat
from .board import Board
from .permanents import add_counters


def is_protected(piece: Piece, source: Piece) -> bool:
    sheet = piece.sheet
    keywords = (*piece.facts.keywords, *sheet.pump[2], *sheet.boost[2]) if sheet else ()
    for keyword in keywords:
        if keyword.startswith("protection from "):
            quality = keyword[16:].removesuffix("s")
            if quality in source.facts.traits or quality in ("everything", "the color of your choice"):
                return True
    return False


def lose_life(board: Board, player: Seat, count: int, label: str) -> bool:
    """Whether an estimated loss stands. It is dropped only to keep alive a player who plays on."""
    return count > 0 and board.guesses.decide(board.now, label, True, ("life", player.name), -count, False)


def deal_damage(
    board: Board,
    source: Piece,
    target: Piece | Seat,
    count: int,
    by: str,
    batch: dict[Seat, int] | None = None,
) -> int:
    """Returns how much was dealt. Changes of life go into `batch`, if given, to be written together."""
    table, life = board.table, {} if batch is None else batch
    if count <= 0:
        return 0
    if not isinstance(target, Piece):
        if not source.has("infect") and not lose_life(board, target, count, source.name or ""):
            return 0
        table.act(source, "damage", target, f" {count} by {by}")
        if not source.has("infect"):
            life[target] = life.get(target, 0) - count
        elif "poison" not in board.habits.tells_counters:
            add_counters(board, target, "poison", count, by)
    elif target.sheet is None:
        return 0
    elif is_protected(target, source):
        table.act(source, "damage", target, f" {count} prevented by {by}")
        return 0
    else:
        table.act(source, "damage", target, f" {count} by {by}")
        _wound(board, source, target, count, by)
    if source.has("lifelink"):
        life[source.controller] = life.get(source.controller, 0) + count
    if batch is None:
        write_life(board, life, by)
    return count


def write_life(board: Board, changes: dict[Seat, int], by: str) -> None:
    for player, change in changes.items():
        board.table.life(player, player.life + change, by)


def _wound(board: Board, source: Piece, target: Piece, count: int, by: str) -> None:
    types, sheet, told = target.types or "", target.sheet, board.habits.tells_counters
    for kind, counter in (("planeswalker", "loyalty"), ("battle", "defense")):
        if kind in types and counter not in told:
            add_counters(board, target, counter, -count, by)
    if sheet and "creature" in types:
        if not (source.has("infect") or source.has("wither")):
            sheet.damage += count
        elif "-1/-1" not in told:
            add_counters(board, target, "-1/-1", count, by)
        sheet.deathtouched |= source.has("deathtouch")
        board.until_cleanup[target] = None
        board.to_check.append(target)
