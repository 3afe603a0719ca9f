"""Lines up the games of a new conversion with those of a stored replay, by their ids or by what happens in them.

A game's number alone proves nothing: a log that starts in mid-match may take any game for the first.
"""

import datetime as dt
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from ..mtgr.own_tags import GAME_ID
from ..mtgr.quick import GameText

ENOUGH_PLAYS = 4
"""To tell one game from another of the same decks."""

_SAME_GAME = 0.6  # of the shorter one's plays


@dataclass(slots=True)
class Row:
    """One game of the match, as either side has it."""

    number: int
    new: GameText | None = None
    stored: GameText | None = None

    @property
    def game_id(self) -> int | None:
        ids = (game.tags[GAME_ID] for game in (self.new, self.stored) if game and GAME_ID in game.tags)
        return next(map(int, ids), None)


class _Likeness(NamedTuple):
    """Why two games may be one, the strongest sign first."""

    many_plays: bool
    same_time: bool
    few_plays: bool


def line_up(new: list[GameText], stored: list[GameText]) -> list[Row]:
    """A row for each game, in order."""
    shift = _shift(new, stored)
    rows = [Row(_number(game), stored=game) for game in stored]
    for game in new:
        number = _number(game) + shift
        if row := _row_for(game, number, rows):
            row.new = game
        else:
            rows.append(Row(number, new=game))
    if all(row.game_id for row in rows):
        rows.sort(key=lambda row: row.game_id or 0)
    else:
        rows.sort(key=lambda row: row.number)
    _renumber(rows, -shift if _is_numbered(new) else 0)
    return rows


def _renumber(rows: list[Row], shift: int) -> None:
    earlier = 0
    for row in rows:
        row.number = earlier = max(earlier + 1, row.number + shift)


def _number(game: GameText) -> int:
    return int(game.tags["Game"])


def _have_one_id(one: GameText, other: GameText) -> bool:
    return GAME_ID in one.tags and one.tags[GAME_ID] == other.tags.get(GAME_ID)


def _is_numbered(games: list[GameText]) -> bool:
    """Whether the log bore out the numbers: a match opens with a roll, and only a score gives a later start."""
    return _number(games[0]) > 1 or games[0].has_a_roll()


def _row_for(game: GameText, number: int, rows: list[Row]) -> Row | None:
    """The free row that has the same id, or else the same number and no other id."""
    free = [row for row in rows if not row.new]
    by_id = (row for row in free if row.stored and _have_one_id(game, row.stored))
    by_number = (row for row in free if row.number == number and not (row.game_id and GAME_ID in game.tags))
    return next(by_id, None) or next(by_number, None)


def _shift(new: list[GameText], stored: list[GameText]) -> int:
    """What to add to the new games' numbers to get the stored ones'."""
    pairs = [(game, other) for game in new for other in stored]
    for game, other in pairs:
        if _have_one_id(game, other):
            return _number(other) - _number(game)
    if _is_numbered(new) and _is_numbered(stored):
        return 0
    game, other = max(pairs, key=lambda pair: _likeness(*pair))
    if any(_likeness(game, other)):
        return _number(other) - _number(game)
    if _comes_first(new, stored):
        return _number(stored[0]) - _step(new[-1], stored[0]) - _number(new[-1])
    return _number(stored[-1]) + _step(stored[-1], new[0]) - _number(new[0])


def _likeness(one: GameText, other: GameText) -> _Likeness:
    plays = one.plays()
    other_plays = other.plays()
    shorter = min(len(plays), len(other_plays))
    common = SequenceMatcher(None, plays, other_plays, autojunk=False).find_longest_match().size
    if common < _SAME_GAME * shorter:
        return _Likeness(False, False, False)
    same_time = _at_same_time(one, other)
    winners_differ = one.finished and other.finished and one.winner != other.winner
    return _Likeness(common >= ENOUGH_PLAYS, bool(same_time), same_time is None and not winners_differ)


def _start(game: GameText) -> dt.datetime | None:
    try:
        return dt.datetime.strptime(f"{game.tags['UTCDate']} {game.tags['UTCTime']}", "%Y.%m.%d %H:%M:%S")
    except (KeyError, ValueError):
        return None


def _at_same_time(one: GameText, other: GameText) -> bool | None:
    """Whether two games start at the same time. None if one of them has no time."""
    start = _start(one)
    other_start = _start(other)
    if start is None or other_start is None:
        return None
    later_by = (other_start - start).total_seconds()
    return not later_by or -other.seconds < later_by < one.seconds


def _comes_first(new: list[GameText], stored: list[GameText]) -> bool:
    """For two stretches of a match that have no game in common."""
    for games in (new, stored):
        if games[0].has_a_roll():
            return games is new
    start = _start(new[0])
    stored_start = _start(stored[0])
    return bool(start and stored_start and start < stored_start)


def _step(earlier: GameText, later: GameText) -> int:
    """0 if the later one is the rest of the earlier one's game, and 1 if it is the next game."""
    return 0 if not earlier.finished and later.starts_late() else 1
