"""Static effects and state-based actions."""

from ..pieces import NO_BONUS, NO_KEYWORDS, Bonus, Piece
from .board import Board
from .damage import is_protected
from .measures import amount, fits, holds
from .permanents import destroy, remove

_CROWDED = 60


def check_state(board: Board) -> None:
    """Static effects, then state-based actions, until nothing more changes."""
    if not (board.to_check or board.boosters or board.boosted or board.attachments):
        return
    if not board.estimates:
        board.to_check.clear()
        return
    for _ in range(8):
        if board.attachments:
            _check_attachments(board)
        behind = board.table.changes - board.boosted_at
        if (board.boosters or board.boosted) and behind * _CROWDED > len(board.state.battlefield):
            board.boosted_at = board.table.changes
            _apply_boosts(board)
        if not board.to_check:
            return
        pieces, board.to_check = board.to_check, []
        for piece in dict.fromkeys(pieces):
            _check(board, piece)


def catch_up(board: Board) -> None:
    """On a crowded battlefield, static effects lag a little, or a combo turn would take quadratic time."""
    if len(board.state.battlefield) >= _CROWDED:
        board.boosted_at = -len(board.state.battlefield)
        check_state(board)


def _check(board: Board, piece: Piece) -> None:
    sheet, types = piece.sheet, piece.types or ""
    if not sheet:
        return
    if "+1/+1" in piece.counters and "-1/-1" in piece.counters:
        pairs = min(piece.counters["+1/+1"], piece.counters["-1/-1"])
        for name in ("+1/+1", "-1/-1"):
            board.table.counters(piece, name, piece.counters[name] - pairs, board.sba)
    if sheet.base and sheet.toughness <= 0:
        if not remove(board, piece, "graveyard", board.sba):
            sheet.base = None
            board.table.shape(piece, types, "?", board.unexplained)
    elif sheet.deathtouched or (sheet.base and sheet.damage >= sheet.toughness):
        destroy(board, piece, board.sba)
    elif "planeswalker" in types and "loyalty" not in piece.counters and piece.facts.loyalty:
        remove(board, piece, "graveyard", board.sba)
    elif "creature" in types and sheet.damage and not sheet.base and piece.oid and (board.spare_ids() or 0) > 0:
        destroy(board, piece, board.sba, sure=False)  # its size is unknown, but an id says that something died


def end_saga(board: Board, saga: Piece) -> None:
    last = saga.facts.static("saga")
    if last and saga.sheet and saga.counters.get("lore", 0) >= int(last.amount):
        remove(board, saga, "graveyard", board.sba, "sacrifice", sure=False)


def _check_attachments(board: Board) -> None:
    for piece in list(board.attachments):
        host = board.state.objects.get(piece.attached or 0)
        if piece.sheet and host and host.sheet and _may_hold(board, host, piece):
            continue
        del board.attachments[piece]
        if not piece.sheet:
            if host and host.sheet and piece.facts.static("control"):
                board.table.control(host, host.owner, board.table.causes["effect-ends"] + board.mark)
        elif "aura" not in piece.facts.traits or not remove(board, piece, "graveyard", board.sba):
            board.table.attach(piece, None, board.sba)
            board.table.reshape(piece, board.sba)  # a bestowed Aura is a creature again


def _may_hold(board: Board, host: Piece, piece: Piece) -> bool:
    enchant = piece.facts.static("enchant")
    what = enchant.what if enchant else "" if "aura" in piece.facts.traits else "creature"
    allowed = host.types == "?" or not host.card or fits(board, host, what, piece.controller, piece)
    return allowed and not is_protected(host, piece)


def _apply_boosts(board: Board) -> None:
    totals: dict[Piece, Bonus] = dict.fromkeys(board.boosted, NO_BONUS)
    causes: dict[Piece, Piece] = {}
    for source in board.boosters:
        player = source.controller
        for effect in source.facts.statics:
            if effect.op != "boost" or (effect.when and not holds(board, effect.when, player, source)):
                continue
            if effect.who == "each":
                pieces = [
                    p for p in board.state.battlefield.values() if p.pt and fits(board, p, effect.what, player, source)
                ]
            else:
                host = board.state.objects.get(source.attached or 0) if effect.who == "attached" else source
                pieces = [host] if host else []
            power = amount(board, effect.amount, player, source)
            toughness = power if effect.second == effect.amount else amount(board, effect.second, player, source)
            keywords = frozenset(effect.detail.split(",")) if effect.detail else NO_KEYWORDS
            for piece in pieces:
                if (
                    piece.sheet
                    and (power is None or toughness is None)
                    and None in (piece.facts.power, piece.facts.toughness)
                ):
                    piece.sheet.base = None
                before = totals.get(piece, NO_BONUS)
                totals[piece] = before[0] + (power or 0), before[1] + (toughness or 0), before[2] | keywords
                causes[piece] = source
    board.boosted = dict.fromkeys(causes)
    for piece, total in totals.items():
        if piece.sheet and (piece.sheet.boost != total or (piece.pt == "?" and piece.sheet.base)):
            piece.sheet.boost = total
            by = f"#{causes[piece].id}" if piece in causes else board.table.causes["effect-ends"]
            board.table.resize(piece, by + board.mark)
            board.to_check.append(piece)
