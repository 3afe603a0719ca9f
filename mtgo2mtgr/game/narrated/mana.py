"""What mana cost in life. The log never shows a land being tapped, but it shows what was cast."""

from ...cards.model import Ability, Face
from ..pieces import Piece, Seat
from .board import Board
from .measures import holds

SHOCK = 2


def _life_cost(ability: Ability) -> int:
    parts = [effect.amount for effect in (*ability.costs, *ability.effects) if effect.op in ("pay", "damage")]
    return sum(part for part in parts if isinstance(part, int))


def _is_used_up(ability: Ability) -> bool:
    return any(cost.op == "sacrifice" and cost.who == "self" for cost in ability.costs)


def is_costly(face: Face) -> bool:
    return any(_life_cost(ability) or _is_used_up(ability) for ability in face.mana)


def _yield(ability: Ability) -> int:
    made = ability.effects[0].amount
    return (made if isinstance(made, int) else 1) - ability.mana


def _free_sources(board: Board, player: Seat, but: Piece | None = None) -> tuple[int, set[str]]:
    """How much mana the player can make at no cost until their next untap step, and its colours."""
    purse = board.purses[player]
    total, colors = 0, set[str]()
    for piece in board.state.battlefield.values():
        if piece.controller is not player or piece is but or piece in purse.unusable:
            continue
        free = [
            ability for ability in piece.facts.mana if not _life_cost(ability) and not _is_used_up(ability)
        ]
        if free and not (piece.pt and piece.sheet and piece.sheet.turn == board.state.turn):
            total += max(map(_yield, free))
            colors.update(*(ability.effects[0].detail for ability in free))
        elif piece in board.nameless:
            total += 1
            colors.update("WUBRG")
    return total, colors


def is_needed(board: Board, land: Piece | None, player: Seat) -> bool:
    """Whether the player spends more before their next untap step than their other sources give."""
    purse, key = board.purses[player], (board.table.seats.index(player), board.purses[player].turns)
    spending = board.sight.spending.get(key, 0)
    if spending <= purse.spent:
        return False
    to_come = board.sight.land_plays.get(key, 0) - purse.lands_played
    painful = sum(
        piece.sheet is not None and not any(not _life_cost(a) for a in piece.facts.mana)
        for piece in purse.costly
    )
    return spending > _free_sources(board, player, land)[0] + to_come + painful


def how_it_enters(board: Board, piece: Piece, face: Face, player: Seat) -> tuple[bool, int]:
    """Whether a permanent enters tapped, and the life that is paid so that it does not."""
    for effect in face.statics:
        if effect.op == "enters-tapped" and (not effect.when or board.estimates):
            return bool(holds(board, effect.when, player, piece)), 0
        if effect.op == "shock" and board.estimates and isinstance(effect.amount, int):
            likely = is_needed(board, piece, player)
            paid = board.guesses.decide(board.now, "shock", likely, ("life", player.name), -effect.amount)
            return not paid, effect.amount * paid
    return False, 0


def pay_mana(
    board: Board, player: Seat, mana: int, cost: str, paying_for: Piece, spare: int | None
) -> list[Piece]:
    """Writes the life that the mana cost, and returns the sources that were sacrificed for it.

    `spare` is how many ids are unaccounted for: each sacrifice takes one.
    """
    table, purse = board.table, board.purses[player]
    by = f"cost:#{paying_for.id}{board.mark}"
    if not purse.costly and "/P" not in cost:
        purse.spent += mana
        return []
    free, colors = _free_sources(board, player)
    spending = board.sight.spending.get((table.seats.index(player), purse.turns), 0)
    for symbol in (s for s in cost.strip("{}").split("}{") if s.endswith("/P")):
        likely = colors.isdisjoint(symbol[:-2]) or spending > free or cost == f"{{{symbol}}}"
        if board.guesses.decide(board.now, "phyrexian", likely, ("life", player.name), -2):
            table.choose(paying_for, "symbol", f"{{{symbol}}} life", board.mark)
            table.life(player, player.life - 2, by)
            mana -= 1
    purse.spent += mana
    short = purse.spent - free
    missing = {
        symbol for symbol in cost.strip("{}").split("}{") if symbol in ("W", "U", "B", "R", "G")
    } - colors
    purse.costly[:] = [piece for piece in purse.costly if piece.sheet]
    used_up = []
    for piece in sorted(purse.costly[:40], key=lambda piece: any(map(_is_used_up, piece.facts.mana))):
        ability = next((a for a in piece.facts.mana if _life_cost(a) or _is_used_up(a)), None)
        if not ability or piece in purse.unusable or mana <= 0:
            continue
        gives = missing.intersection(ability.effects[0].detail)
        likely = bool(gives) or (short > 0 and len(piece.facts.mana) == 1)
        if _is_used_up(ability):
            happens = not board.stays(piece) and (likely if spare is None else spare > len(used_up))
            used_up += [piece] * happens
        else:
            life = _life_cost(ability)
            happens = board.guesses.decide(board.now, "pain", likely, ("life", player.name), -life)
            if happens:
                table.tap(piece, True, by)
                table.life(player, player.life - life, f"#{piece.id}{board.mark}")
                purse.unusable.add(piece)
        if happens:
            made = _yield(ability) if len(piece.facts.mana) == 1 else 1
            purse.spent, short, missing = (
                purse.spent - made,
                short - made * (len(piece.facts.mana) == 1),
                missing - gives,
            )
    return used_up
