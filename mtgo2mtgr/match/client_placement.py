"""Finds which of the game log's games each game of a client log is, and where in it the client log lies."""

from dataclasses import dataclass, field
from difflib import Match, SequenceMatcher
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ..mapping.facts import ENDINGS, Verb, has_any
from ..mapping.sentences import SentenceReader, plain
from ..readers.frames import ClientGame, ClientMatch
from ..readers.records import DAY, SECOND, Record
from .copies import GAME_START

_SAME_MOMENT = 2 * SECOND  # by which one computer's two logs may differ
_NEAR_A_SEAM = 3  # sentences, which may come before the first state after a restart
_SAME_GAME = 0.8  # of the shorter copy's sentences, for logs that are on different clocks
_LONG_GAME = 2000  # sentences, from which difflib may pass over the commonest


@dataclass(slots=True)
class JoinedGame:
    """One game: the game log's records of it, and the client log's copy."""

    records: list[Record]
    game: ClientGame | None = None
    match: ClientMatch | None = None
    shift: int = 0
    """From the client log's times to the match's."""
    before: int = 0
    after: int = 0
    """The client log's narration stands for `records[before:after]`."""
    missed: dict[int, list[Record]] = field(default_factory=dict)
    """What only the game log has, by the client log's record that it stands before."""


class _Fit(NamedTuple):
    """How well a client log's game lies on one of the game log's. The better compares higher."""

    is_on_one_clock: bool
    sentences_in_common: int
    nearness: int


class _Extent(NamedTuple):
    """How much of a game some records reach."""

    has_roll: bool
    has_opening: bool
    has_ending: bool

    @classmethod
    def of(cls, records: list[Record], reader: SentenceReader) -> "_Extent":
        facts = reader.read(records)
        return cls(has_any(facts, Verb.ROLL), has_any(facts, *GAME_START), has_any(facts, *ENDINGS))


def within_a_day(shift: int) -> int:
    """Without its whole days, which a client log does not know."""
    return (shift + DAY // 2) % DAY - DAY // 2


def whole_days(shift: int) -> int:
    return shift - within_a_day(shift)


def start_of(game: ClientGame) -> int:
    return game.records[0][0] if game.records else game.moments[0].ticks


def first_free(games: list[JoinedGame]) -> int:
    """The place after the last game that has a client log's already."""
    return max((place + 1 for place, joined in enumerate(games) if joined.game), default=0)


def place_by_sentences(game: ClientGame, games: list[JoinedGame]) -> JoinedGame | None:
    """Lay a client log's game over the one of these that has the same sentences, if any has."""
    texts = [plain(text) for _, text in game.records]
    if not texts:
        return None
    best: tuple[_Fit, int, JoinedGame] | None = None
    for place in range(first_free(games), len(games)):
        records = games[place].records
        logged = [plain(text) for _, text in records]
        blocks = SequenceMatcher(None, logged, texts, autojunk=len(texts) > _LONG_GAME).get_matching_blocks()[:-1]
        if not blocks:
            continue
        longest = max(blocks, key=attrgetter("size"))
        shift = records[longest.a][0] // SECOND * SECOND - game.records[longest.b][0]
        apart = abs(within_a_day(shift))
        fit = _Fit(apart <= _SAME_MOMENT, sum(block.size for block in blocks), -apart)
        is_alike = fit.sentences_in_common >= _SAME_GAME * min(len(texts), len(records))
        if (is_alike or fit.is_on_one_clock) and (best is None or fit > best[0]):
            best = fit, place, _laid_over(records, game, blocks, shift)
    if best is None:
        return None
    _, place, games[place] = best
    return games[place]


def _laid_over(records: list[Record], game: ClientGame, blocks: list[Match], shift: int) -> JoinedGame:
    """`blocks` are the runs of sentences that the game log's records and the client's game have in common."""
    first = blocks[0]
    last = blocks[-1]
    longest = max(blocks, key=attrgetter("size"))
    joined = JoinedGame(records, shift=shift, before=max(longest.a - longest.b, 0), after=last.a + last.size)
    if not game.seams:
        return joined
    for block, later in pairwise(blocks):
        if later.a - block.a > later.b - block.b:
            joined.missed[later.b] = records[block.a + block.size : later.a]
    if joined.missed:
        joined.before = max(first.a - first.b, 0)
    # The game log may itself start or stop while the client was not running.
    seams = {game.moments[at].position for at in game.seams}
    if first.a and first.b and min(abs(seam - first.b) for seam in seams) <= _NEAR_A_SEAM:
        joined.missed[first.b] = records[: first.a]
        joined.before = 0
    if last.b + last.size < len(game.records) and joined.after < len(records):
        joined.missed[last.b + last.size] = records[joined.after :]
        joined.after = len(records)
    return joined


def place_by_time(game: ClientGame, games: list[JoinedGame], reader: SentenceReader) -> JoinedGame:
    """For a game of which the game log has no sentence: a part of a game that it has, or a game of its own."""
    free = first_free(games)
    last_time = next(joined.records[-1][0] for joined in reversed(games) if joined.records)
    shift = whole_days(last_time - start_of(game))
    own = _Extent.of(game.records, reader)
    extents = [_Extent.of(joined.records, reader) for joined in games]
    if extents[0].has_roll:  # the game log has the start of the match, and was cut short
        place = len(games)
    elif own.has_roll:
        place = free
    else:
        later = (at for at in range(free, len(games)) if games[at].records[0][0] > start_of(game) + shift)
        place = next(later, len(games))
    if place > free and not extents[place - 1].has_ending and not own.has_opening:
        joined = games[place - 1]
        joined.before = joined.after = len(joined.records)
    elif place < len(games) and not own.has_ending and not extents[place].has_opening:
        joined = games[place]
    else:
        joined = JoinedGame([])
        games.insert(place, joined)
    joined.shift = shift
    return joined
