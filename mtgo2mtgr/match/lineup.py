"""Finds which game of the match each copy's games are: by their numbers, their plays, or else their turns and times."""

from ..mapping.sentences import plain
from ..readers.records import HOUR
from .copies import SAME_GAME, Copy, GameCopy, overlap_and_agree

Row = dict[Copy, GameCopy]
"""What the copies have of one game."""

_QUARTER_HOUR = HOUR // 4  # by which time zones differ


def line_up(copies: list[Copy]) -> dict[int, Row]:
    """The rows by game number, in order. A game that no copy has is left out."""
    rows: dict[int, Row] = {}
    for copy in sorted(copies, key=lambda copy: (copy.games[0].number is None, copy.games[0].start)):
        first = copy.games[0].number or _likeliest_number(copy, rows)
        for number, game in enumerate(copy.games, first):
            rows.setdefault(number, {})[copy] = game
    return dict(sorted(rows.items()))


def _likeliest_number(copy: Copy, rows: dict[int, Row]) -> int:
    """Of the first game of a copy that has neither the dice nor a score."""
    numbers = range(1, max(rows, default=0) + 2)
    number = max(numbers, key=lambda number: _overlap(copy, number, rows))
    share, _ = _overlap(copy, number, rows)
    may_be_chance = sum(len(game.plays) for game in copy.games) < 2 and _clashes(copy, number, rows) > 0
    if share >= SAME_GAME and not may_be_chance:
        return number
    return min(numbers, key=lambda number: (_clashes(copy, number, rows), _out_of_time(copy, number, rows)))


def _overlap(copy: Copy, first: int, rows: dict[int, Row]) -> tuple[float, int]:
    """How well a copy lies on the rows from this one on: the share of plays in common, and how alike the clocks are."""
    common = 0
    most = 0
    apart: list[int] = []
    for number, game in enumerate(copy.games, first):
        if number not in rows:
            continue
        ours = _times_of_plays(game)
        theirs = _times_of_plays(max(rows[number].values(), key=lambda other: len(other.of_play)))
        both = ours.keys() & theirs.keys()
        common += len(both)
        most += min(len(ours), len(theirs))
        apart += [_apart_but_for_the_zone(ours[text], theirs[text]) for text in both]
    return common / (most or 1), -min(apart, default=0)


def _times_of_plays(game: GameCopy) -> dict[str, int]:
    """Only lands and spells count, since the other sentences recur, also in other games."""
    return {plain(game.records[at][1]): game.records[at][0] for at in game.plays}


def _apart_but_for_the_zone(one: int, other: int) -> int:
    rest = (one - other) % _QUARTER_HOUR
    return min(rest, _QUARTER_HOUR - rest)


def _clashes(copy: Copy, first: int, rows: dict[int, Row]) -> int:
    """How many of the others' games and results rule out that the copy starts in this game."""
    clashes = 0
    for number, game in enumerate(copy.games, first):
        clashes += sum(not _may_be_one_game(game, other) for other in rows.get(number, {}).values())
    last = first + len(copy.games) - 1
    for number, row in rows.items():
        clashes += sum(_ends_the_match(other, game) and number < last for other, game in row.items())
    if copy.winner is not None and last < max(rows, default=0):
        clashes += 1
    return clashes


def _ends_the_match(copy: Copy, game: GameCopy) -> bool:
    return copy.winner is not None and game is copy.games[-1]


def _may_be_one_game(one: GameCopy, other: GameCopy) -> bool:
    if not one.of_play or not other.of_play:
        return True
    if {one.winner, other.winner} == {0, 1}:
        return False
    return overlap_and_agree(one, other) or _may_follow(one, other) or _may_follow(other, one)


def _may_follow(earlier: GameCopy, later: GameCopy) -> bool:
    """Whether two parts with nothing in common can be of one game, in this order."""
    if not later.late:
        return False
    if earlier.winner is not None:
        return not later.turns and not later.plays  # the rest of its ending
    if earlier.turns and later.turns and later.turns[0] < earlier.turns[-1]:
        return False
    if earlier.plays and later.plays:
        return max(earlier.plays.values()) <= min(later.plays.values())
    return True


def _out_of_time(copy: Copy, first: int, rows: dict[int, Row]) -> int:
    """How many of the others' games would stand in another order than their times have.

    This only breaks ties, since the copies of two players are on two clocks.
    """
    count = 0
    for number, game in enumerate(copy.games, first):
        for other_number, row in rows.items():
            for other in row.values():
                if other_number == number:
                    in_order = _may_be_in_this_order(*sorted((game, other), key=lambda each: each.start))
                else:
                    in_order = (other_number < number) == (other.start <= game.start)
                count += not in_order
    return count


def _may_be_in_this_order(earlier: GameCopy, later: GameCopy) -> bool:
    return earlier.records[-1][0] >= later.start or _may_follow(earlier, later)
