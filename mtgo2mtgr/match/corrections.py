"""Gives the search a game's corrected life totals, and says where they contradict the log."""

from collections.abc import Iterator

from ..game.inference.checks import Check
from ..mtgr.own_tags import CORRECTED_LIFE, PLACEHOLDERS
from ..mtgr.quick import GameText

Corrections = dict[tuple[str, int, str], int]
"""By game, turn and player, the life total at that turn's start."""

FORCED = Check.CORRECTED.value
"""The contradiction of a corrected total that nothing in the log explains."""


def of_game(corrections: Corrections, number: int, players: tuple[str, str]) -> dict[tuple[int, int], int]:
    """One game's corrected totals, by turn and seat."""
    return {
        (turn, players.index(player)): life
        for (game, turn, player), life in sorted(corrections.items())
        if game == str(number) and player in players
    }


def note_corrections(game: GameText, corrected: dict[tuple[int, int], int], is_forced: bool) -> Iterator[str]:
    """Tags those that hold, and gives a warning for each other one."""
    players = game.tags["Player1"], game.tags["Player2"]
    holding = []
    for (turn, seat), life in corrected.items():
        if reason := _why_not(game, turn, players[seat], life):
            where = f"in game {game.tags['Game']}, turn {turn}"
            yield f"the correction of {players[seat]}'s life to {life} {where}, {reason}"
        else:
            holding.append(f"{turn}:{seat + 1}:{life}")
    if holding:
        game.tags[CORRECTED_LIFE] = " ".join(holding)
    if holding and is_forced:
        yield (
            f"in game {game.tags['Game']} a corrected life total contradicts the log, in which nothing explains it;"
            " the difference is written with no cause"
        )


def _why_not(game: GameText, turn: int, player: str, life: int) -> str:
    if "life" in game.tags.get(PLACEHOLDERS, "").split():
        return "is not used without estimates"
    total = game.life_at(turn, player)
    if total is None:
        return "is not used: the game has no such turn"
    if total != life:
        return f"contradicts the log, by which it is {total}, and is not used"
    return ""


def unknown_games(corrections: Corrections, games: list[GameText]) -> Iterator[str]:
    for number in sorted({game for game, _, _ in corrections} - {game.tags["Game"] for game in games}):
        yield f"a correction of game {number} is not used: the match has no such game"
