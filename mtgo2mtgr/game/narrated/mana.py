"""What mana cost in life. The log never shows a land being tapped, but it shows what was cast."""

from functools import lru_cache
from typing import NamedTuple

from ...cards.model import Ability, Face
from ..pieces import Piece, Seat
from .board import Board
from .measures import holds

SHOCK = 2


class _Source(NamedTuple):
    """What a permanent's mana abilities give and take."""

    free: int  # mana at no cost
    colors: frozenset[str]
    costly: Ability | None  # one that costs life, or the permanent itself
    life: int
    used_up: bool


@lru_cache(maxsize=4096)
def _source(face: Face) -> _Source:
    def life(ability: Ability) -> int:
        parts = [effect.amount for effect in (*ability.costs, *ability.effects) if effect.op in ("pay", "damage")]
        return sum(part for part in parts if isinstance(part, int))

    def uses_up(ability: Ability) -> bool:
        return any(cost.op == "sacrifice" and cost.who == "self" for cost in ability.costs)

    costly = [ability for ability in face.mana if life(ability) or uses_up(ability)]
    free = [ability for ability in face.mana if ability not in costly]
    colors = frozenset("".join(ability.effects[0].detail for ability in free))
    first = costly[0] if costly else None
    return _Source(
        max(map(_yield, free), default=0),
        colors,
        first,
        life(first) if first else 0,
        bool(first and uses_up(first)),
    )


def is_costly(face: Face) -> bool:
    return _source(face).costly is not None


def _yield(ability: Ability) -> int:
    made = ability.effects[0].amount
    return (made if isinstance(made, int) else 1) - ability.mana


def _free_sources(board: Board, player: Seat, but: Piece | None = None) -> tuple[int, set[str]]:
    """How much mana the player can make at no cost until their next untap step, and its colours."""
    unusable, turn = board.purses[player].unusable, board.state.turn
    total, colors = 0, set[str]()
    for piece in board.state.battlefield.values():
        if piece.controller is not player or piece is but or piece in unusable:
            continue
        if piece.facts.mana and not (piece.pt and piece.sheet and piece.sheet.turn == turn):
            source = _source(piece.facts)
            total += source.free
            colors |= source.colors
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
        piece.sheet is not None and len(piece.facts.mana) == 1 and _source(piece.facts).life > 0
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


def pay_mana(board: Board, player: Seat, mana: int, cost: str, paying_for: Piece, spare: int | None) -> list[Piece]:
    """Writes the life that the mana cost, and returns the sources that were sacrificed for it.

    `spare` is how many ids are unaccounted for: each sacrifice takes one.
    """
    table, purse = board.table, board.purses[player]
    purse.costly = purse.costly and [piece for piece in purse.costly if piece.sheet]
    # Where there are ids, they have the last word on what was sacrificed.
    if "/P" not in cost and not (
        purse.costly and (spare is None or spare > 0 or any(_source(p.facts).life for p in purse.costly[:40]))
    ):
        purse.spent += mana
        return []
    free, colors = _free_sources(board, player)
    by = f"cost:#{paying_for.id}{board.mark}"
    spending = board.sight.spending.get((table.seats.index(player), purse.turns), 0)
    for symbol in (s for s in cost.strip("{}").split("}{") if s.endswith("/P")):
        likely = colors.isdisjoint(symbol[:-2]) or spending > free or cost == f"{{{symbol}}}"
        if board.guesses.decide(board.now, "phyrexian", likely, ("life", player.name), -2):
            table.choose(paying_for, "symbol", f"{{{symbol}}} life", board.mark)
            table.life(player, player.life - 2, by)
            mana -= 1
    purse.spent += mana
    short = purse.spent - free
    missing = {symbol for symbol in cost.strip("{}").split("}{") if symbol in ("W", "U", "B", "R", "G")} - colors
    used_up: list[Piece] = []
    for piece in sorted(purse.costly[:40], key=lambda piece: _source(piece.facts).used_up):
        _, _, ability, life, is_used_up = _source(piece.facts)
        if not ability or piece in purse.unusable or mana <= 0:
            continue
        gives = missing.intersection(ability.effects[0].detail)
        likely = bool(gives) or (short > 0 and len(piece.facts.mana) == 1)
        if is_used_up:
            happens = not board.stays(piece) and (likely if spare is None else spare > len(used_up))
            used_up += [piece] * happens
        else:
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
