"""Makes one narration of a match's copies, game by game: joining those that agree, and finding disputes."""

from dataclasses import dataclass, field, replace
from itertools import combinations

from ..mapping.sentences import CARD_LINK
from ..readers.records import Record
from .copies import Copy, GameCopy, common_stretch, matcher, parting
from .lineup import Row, line_up

_FEWEST_AGREED = 6  # sentences: those of the pregame


@dataclass(slots=True)
class Dispute:
    """Where copies part. `games` has, by place in the match, `winner` or `plays`."""

    games: dict[int, str] = field(default_factory=dict)
    where: str = ""
    sides: list[tuple[Copy, str]] = field(default_factory=list)
    """Two copies, each with its sentence there."""


def _sentence(game: GameCopy | None, at: int) -> str:
    return CARD_LINK.sub(r"\1", game.texts[at]) if game and at < len(game.told) else ""


def _judge(place: int, rows: list[Row], copies: list[Copy], dispute: Dispute) -> int | None:
    """Notes a dispute over one game. If it has two winners, returns how many sentences are agreed."""
    row, found = rows[place], list[tuple[str, Copy, Copy, tuple[int, int]]]()
    for one, other in combinations(row, 2):
        winners = {row[one].winner, row[other].winner}
        apart = parting(row[one], row[other])
        if winners == {0, 1}:
            found.append(("winner", one, other, apart or (len(row[one].told) - 1, len(row[other].told) - 1)))
        elif apart and not one.is_rough and not other.is_rough:
            found.append(("winner" if len(winners) > 1 else "plays", one, other, apart))
    for ended in copies:
        if ended.winner is not None and all(ended not in later for later in rows[place:]):
            found.append(("winner", next(iter(row)), ended, (0, 0)))  # by that copy, the match was over
    if not found:
        return None
    kind, one, other, (at, other_at) = max(found, key=lambda each: each[0] == "winner")
    dispute.games[place] = kind
    if not dispute.sides:
        dispute.where = f"game {place + 1}, sentence {at + 1}"
        dispute.sides = [(one, _sentence(row[one], at)), (other, _sentence(row.get(other), other_at))]
    return at if kind == "winner" and other in row else None


def _joined(row: Row, disputed: bool) -> tuple[Copy, GameCopy]:
    """Of copies that agree, all that they tell. In a dispute, length counts for nothing."""
    (copy, game), *others = sorted(
        row.items(),
        key=lambda item: (item[1].late, item[0].is_rough if disputed else -len(item[1].told), item[0].is_rough),
    )
    for other_copy, other in () if disputed else others:
        last = max(matcher(game, other).get_matching_blocks(), key=lambda block: (block.size > 0, block.a))
        if game.winner is not None or other.winner is None:
            continue
        if last.size and last.a + last.size == len(game.told) and (last.b == 0 or common_stretch(game, other)):
            end, other_end = game.told[-1], other.told[last.b + last.size - 1]
            shift = game.records[end][0] - other.records[other_end][0]
            rest = [(time + shift, text) for time, text in other.records[other_end + 1 :]]
            game = replace(
                game, records=game.records[: end + 1] + rest, winner=other.winner, has_ending=other.has_ending
            )
        else:
            copy, game = other_copy, other
    return copy, game


def _clock_shifts(rows: list[Row], first: Copy) -> dict[Copy, int]:
    """From each copy's clock to the first's, where a sentence of both shows it."""
    shifts = {first: 0}
    for row in rows:
        for copy, game in row.items():
            if copy not in shifts and first in row and (both := common_stretch(row[first], game)):
                shifts[copy] = row[first].records[row[first].told[both[0]]][0] - game.records[game.told[both[1]]][0]
    return shifts


def combine(logs: list[Copy], witnesses: list[Copy], players: tuple[str, str]) -> tuple[list[Record], Copy, Dispute]:
    """The match's records, and the copy whose clock they are on. `witnesses` only have a say in disputes."""
    copies = [copy for copy in (*logs, *witnesses) if copy.games]
    rows_by_number = line_up(copies)
    rows = list(rows_by_number.values())
    dispute = Dispute()
    chosen: list[tuple[Copy, list[Record]]] = []
    # Only a heading can part a game from the one before if its pregame is missing, or number it if a game is.
    a_game_is_missing = len(rows) < max(rows_by_number)
    needs_headings = a_game_is_missing or any(game.late for row in rows for game in row.values())
    for place, (number, row) in enumerate(rows_by_number.items()):
        agreed = _judge(place, rows, copies, dispute)
        own = {copy: game for copy, game in row.items() if copy in logs}
        if not own:
            continue
        copy, game = _joined(own, place in dispute.games)
        if not game.told and row is not rows[-1]:
            continue
        records = game.records
        if agreed is not None and _FEWEST_AGREED <= agreed < len(game.told):
            records = records[: game.told[agreed]]  # a game with two winners is told as far as they agree
        elif game.winner is not None and not game.has_ending and place not in dispute.games:
            # Its winner follows from the next game's start, which another copy may replace.
            records = [*records, (records[-1][0], f"@P{players[game.winner]} wins the game.")]
        if needs_headings:
            records = [(game.start, f"== Game {number} (0) =="), *records]
        chosen.append((copy, records))
    first = chosen[0][0]
    shifts = _clock_shifts(rows, first)
    return [(time + shifts.get(copy, 0), text) for copy, records in chosen for time, text in records], first, dispute
