"""Makes one narration of a match's copies, game by game."""

from dataclasses import replace

from ..readers.records import Record
from .copies import Copy, GameCopy, common_stretch, matcher
from .disputes import Difference, Dispute, worst_difference
from .lineup import Row, line_up

_FEWEST_AGREED = 6  # sentences: those of the pregame


def combine(logs: list[Copy], witnesses: list[Copy], players: tuple[str, str]) -> tuple[list[Record], Copy, Dispute]:
    """The match's records, and the copy whose clock they are on. `witnesses` only have a say in disputes."""
    copies = [copy for copy in (*logs, *witnesses) if copy.games]
    rows_by_number = line_up(copies)
    rows = list(rows_by_number.values())
    needs_headings = _needs_headings(rows_by_number)
    dispute = Dispute()
    chosen: list[tuple[Copy, list[Record]]] = []
    for place, (number, row) in enumerate(rows_by_number.items()):
        difference = worst_difference(rows[place:], copies)
        if difference:
            dispute.add(place, row, difference)
        logged = {copy: game for copy, game in row.items() if copy in logs}
        if not logged:
            continue
        copy, game = _soundest(logged) if difference else _joined(logged)
        if not game.of_play and row is not rows[-1]:
            continue
        records = _as_far_as_agreed(game, row, difference) if difference else _with_its_winner(game, players)
        if needs_headings:
            records = [(game.start, f"== Game {number} (0) =="), *records]
        chosen.append((copy, records))
    return _on_one_clock(chosen, rows), chosen[0][0], dispute


def _needs_headings(rows: dict[int, Row]) -> bool:
    """Only a heading can part a game from the one before if its pregame is missing, or number it if a game is."""
    a_game_is_missing = len(rows) < max(rows)
    return a_game_is_missing or any(game.late for row in rows.values() for game in row.values())


def _soundest(row: Row) -> tuple[Copy, GameCopy]:
    """The copy to go by in a dispute, where length counts for nothing."""
    copy = min(row, key=lambda copy: (row[copy].late, copy.is_rough))
    return copy, row[copy]


def _joined(row: Row) -> tuple[Copy, GameCopy]:
    """The fullest of some copies that agree, with its ending from another if it has none."""
    copy, *others = sorted(row, key=lambda copy: (row[copy].late, -len(row[copy].of_play), copy.is_rough))
    game = row[copy]
    for other in others:
        if game.winner is not None or row[other].winner is None:
            continue
        if continued := _continued(game, row[other]):
            game = continued
        else:
            copy = other
            game = row[other]
    return copy, game


def _continued(game: GameCopy, other: GameCopy) -> GameCopy | None:
    """One copy with the rest of another, if that goes on from where it stops."""
    last = max(matcher(game, other).get_matching_blocks(), key=lambda block: (block.size > 0, block.a))
    if not last.size or last.a + last.size != len(game.of_play) or not (last.b == 0 or common_stretch(game, other)):
        return None
    end = game.of_play[-1]
    other_end = other.of_play[last.b + last.size - 1]
    shift = game.records[end][0] - other.records[other_end][0]
    rest = [(time + shift, text) for time, text in other.records[other_end + 1 :]]
    return replace(game, records=game.records[: end + 1] + rest, winner=other.winner, has_ending=other.has_ending)


def _as_far_as_agreed(game: GameCopy, row: Row, difference: Difference) -> list[Record]:
    """A game with two winners is cut where its copies part."""
    agreed = difference.places[0]
    if difference.kind == "winner" and difference.other in row and _FEWEST_AGREED <= agreed < len(game.of_play):
        return game.records[: game.of_play[agreed]]
    return game.records


def _with_its_winner(game: GameCopy, players: tuple[str, str]) -> list[Record]:
    """A winner may follow only from the next game's start, which another copy may replace."""
    if game.winner is None or game.has_ending:
        return game.records
    return [*game.records, (game.records[-1][0], f"@P{players[game.winner]} wins the game.")]


def _on_one_clock(chosen: list[tuple[Copy, list[Record]]], rows: list[Row]) -> list[Record]:
    """Move each copy's times to the first's clock, where a sentence of both shows by how much."""
    first = chosen[0][0]
    shifts = {first: 0}
    for row in rows:
        for copy, game in row.items():
            if copy not in shifts and first in row and (both := common_stretch(row[first], game)):
                shifts[copy] = row[first].time_at(both[0]) - game.time_at(both[1])
    return [(time + shifts.get(copy, 0), text) for copy, records in chosen for time, text in records]
