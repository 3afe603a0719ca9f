"""The turn's steps, and what happens in them unannounced."""

from ..pieces import NO_BONUS, Seat
from ..table import ORDER
from .board import Board
from .combat import deal_combat_damage
from .finding import lookalike
from .permanents import add_lore, put
from .settling import catch_up, check_state, end_saga
from .stack import resolve_all

_UPKEEP, _DRAW, _MAIN = ORDER["upkeep"], ORDER["draw"], ORDER["precombat-main"]
_COMBAT_OVER = ORDER["end-of-combat"]


def begin_turn(board: Board, number: int, player: Seat, mark: str = "") -> None:
    table = board.table
    first = number == 1
    table.turn(number, player, {}, mark)
    board.active, board.step, board.owes_draw = player, 0, not first and not board.habits.tells_draws
    purse = board.purses[player]
    purse.turns, purse.spent, purse.lands_played = purse.turns + 1, 0, 0
    purse.unusable.clear()
    by = table.causes["untap-step"]
    for piece in board.state.battlefield.values():
        if piece.tapped and piece.controller is player and not (board.watchers and _stays_tapped(board, piece.id)):
            table.tap(piece, False, by)


def _stays_tapped(board: Board, number: int) -> bool:
    effects = ((watcher, watcher.facts.static("stays-tapped")) for watcher in board.watchers)
    return any(effect and number == (w.id if effect.who == "self" else w.attached) for w, effect in effects)


def advance(board: Board, name: str) -> None:
    """Empties the stack and goes on to a step, through those that must come before it."""
    table, goal = board.table, ORDER[name]
    if board.stack:
        resolve_all(board)
    if board.step >= goal or not board.state.turn:
        return
    step = board.step
    if step < _UPKEEP < goal:
        table.step("upkeep")
    if step < _DRAW < goal and board.state.turn > 1:
        table.step("draw")
    if step < _MAIN <= goal and board.owes_draw:
        board.owes_draw = False
        table.draw(board.active, table.causes["draw-step"])
    if step < _MAIN <= goal:
        table.step("precombat-main")
        for piece in board.watchers:
            if piece.facts.static("saga") and piece.controller is board.active:
                add_lore(board, piece)
    if _MAIN < step < _COMBAT_OVER <= goal:
        deal_combat_damage(board)
        table.step("end-of-combat")
    if goal not in (_MAIN, _COMBAT_OVER):
        table.step(name)
    board.step = goal


def main_phase(board: Board) -> None:
    """For what can only be done with an empty stack in a main phase."""
    if board.step != _MAIN or board.stack:
        advance(board, "precombat-main" if board.step <= _MAIN else "postcombat-main")


def combat_damage(board: Board) -> None:
    resolve_all(board)
    if board.combat:
        deal_combat_damage(board)
        board.step = ORDER["combat-damage"]


def start_combat(board: Board) -> None:
    if board.step >= ORDER["declare-attackers"]:  # a further combat
        advance(board, "end-of-combat")
        deal_combat_damage(board)
        board.step = _MAIN
    advance(board, "beginning-of-combat")
    catch_up(board)
    advance(board, "declare-attackers")


def end_turn(board: Board) -> None:
    table = board.table
    advance(board, "end")
    catch_up(board)
    if board.combat:
        deal_combat_damage(board)
    if board.estimates:
        for saga in list(board.watchers):
            end_saga(board, saga)
        if board.orphans and board.anchor:
            _bury_missed(board)
    advance(board, "cleanup")
    by = table.causes["cleanup"] + board.mark
    for piece in board.until_cleanup:
        if sheet := piece.sheet:
            sheet.damage, sheet.regenerations, sheet.pump = 0, 0, NO_BONUS
            sheet.deathtouched = sheet.banished = False
            if piece.types not in (piece.facts.types, "?", "enchantment"):
                table.reshape(piece, by)
            else:
                table.resize(piece, by)
    for piece, controller in board.borrowed:
        if piece.sheet:
            table.control(piece, controller, by)
    if board.until_cleanup or board.borrowed:
        check_state(board)
        board.until_cleanup, board.borrowed = {}, []
    if board.ceasing:
        cease_tokens(board)
    board.fog = False
    board.spells, board.spells_before, board.dealt = 0, {}, {}
    board.casts.clear()
    if board.playable:
        board.playable = {piece: until for piece, until in board.playable.items() if until[1] > board.state.turn}


def cease_tokens(board: Board) -> None:
    while board.ceasing:
        board.table.cease(board.ceasing.pop(), board.table.causes["state-based-action"])


def _bury_missed(board: Board) -> None:
    """A card that will turn up in a graveyard under one of this turn's ids died this turn."""
    for orphan in board.orphans_due(until=board.table.clock):
        link = orphan.link
        if orphan.zone == "graveyard" and not lookalike(board, link, ("graveyard",), None):
            piece = lookalike(board, link, ("battlefield",), None, moving=True)
            if piece and piece.born < link.oid:
                put(board, piece, "graveyard", board.unexplained)
                board.bind(piece, link.oid)
