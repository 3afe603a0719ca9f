"""One copy of a match's narration, parted into games, and how two copies of one game compare."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from ..game.boundaries import split_games
from ..game.logged_game import LoggedGame
from ..game.winners import match_winner
from ..mapping.facts import ASIDES, PLAYING, Verb, has_any, with_verb
from ..mapping.sentences import SentenceReader, plain
from ..mapping.tables import Mappings
from ..readers.records import Record

GAME_START = frozenset({Verb.ROLL, Verb.PLAY_FIRST, Verb.PLAY_LAST})
"""The verbs that only the start of a game has."""
SAME_GAME = 0.6
"""The share of the shorter copy's sentences that two copies of one game have in common."""

_OF_NO_WEIGHT = frozenset({*ASIDES, Verb.JOIN, Verb.LEAVE, Verb.IGNORED})


@dataclass(eq=False)
class GameCopy:
    """One copy's records of one game."""

    records: list[Record]
    of_play: list[int]
    """The places of the records that are about play."""
    number: int | None
    """None if nothing in the copy settles it."""
    winner: int | None
    has_ending: bool
    """False if it has no winner, or if only the next game's start shows who won."""
    late: bool
    """The copy starts after the game did."""
    turns: list[int]
    """The numbers of the turns that start in it."""
    plays: dict[int, int]
    """By the place of its record, the object id of each land and spell. MTGO numbers a game's objects upwards."""

    @cached_property
    def texts(self) -> list[str]:
        return [plain(self.records[at][1]) for at in self.of_play]

    @property
    def start(self) -> int:
        return self.records[0][0]

    def time_at(self, place: int) -> int:
        """The time of one of its sentences about play."""
        return self.records[self.of_play[place]][0]


@dataclass(slots=True, eq=False)
class Copy:
    """One log of a match, parted into games."""

    label: str
    is_rough: bool
    """It is damaged, or is a client log, so that only its results can be held against another."""
    games: list[GameCopy]
    winner: int | None

    def result(self, players: tuple[str, str]) -> str:
        wins = [sum(game.winner == seat for game in self.games) for seat in (0, 1)]
        if self.winner is None:
            return f"it stands {players[0]} {wins[0]}-{wins[1]} {players[1]}"
        return f"{players[self.winner]} wins {wins[self.winner]}-{wins[1 - self.winner]}"


def read_copy(label: str, records: list[Record], is_rough: bool, players: tuple[str, str], mappings: Mappings) -> Copy:
    facts = SentenceReader(mappings, players).read(records)
    games = split_games(facts)
    if not games:
        return Copy(label, is_rough, [], None)
    of_play = {fact.record for fact in facts if fact.verb not in _OF_NO_WEIGHT}
    is_numbered = has_any(facts, Verb.ROLL, Verb.SCORE)
    starts = [game.first_record for game in games]
    if games[0].number == 1:
        starts[0] = 0  # before any later game, there may be the score of the one before
    copies = []
    for game, (start, stop) in zip(games, pairwise([*starts, len(records)]), strict=True):
        places = [at - start for at in range(start, stop) if at in of_play]
        copies.append(_game_copy(game, records[start:stop], start, places, is_numbered))
    return Copy(label, is_rough, copies, _seat_or_none(match_winner(games)))


def _game_copy(game: LoggedGame, records: list[Record], start: int, of_play: list[int], is_numbered: bool) -> GameCopy:
    """`start` is the place of its first record in the match."""
    return GameCopy(
        records=records,
        of_play=of_play,
        number=game.number if is_numbered else None,
        winner=_seat_or_none(game.winner),
        has_ending=bool(game.endings),
        late=game.late or not has_any(game.facts, *GAME_START),
        turns=[fact.says.count for fact in with_verb(game.facts, Verb.TURN)],
        plays={fact.record - start: fact.card.oid for fact in game.facts if fact.verb in PLAYING and fact.card},
    )


def _seat_or_none(winner: int) -> int | None:
    return winner if winner in (0, 1) else None


def matcher(one: GameCopy, other: GameCopy) -> SequenceMatcher[str]:
    return SequenceMatcher(None, one.texts, other.texts, autojunk=len(other.of_play) > 2000)


def common_stretch(one: GameCopy, other: GameCopy) -> tuple[int, int] | None:
    """Where their longest common stretch starts, if they are one game: much alike, or one going on from the other."""
    blocks = matcher(one, other).get_matching_blocks()
    longest = max(blocks, key=lambda block: block.size)
    goes_on = longest.b == 0 and longest.a + longest.size == len(one.of_play) and longest.size > 2
    alike = sum(block.size for block in blocks) >= SAME_GAME * min(len(one.of_play), len(other.of_play))
    return (longest.a, longest.b) if longest.size and (alike or goes_on) else None


def overlap_and_agree(one: GameCopy, other: GameCopy) -> bool:
    overlap = common_stretch(one, other) or common_stretch(other, one)
    return overlap is not None and _first_difference(one, other) is None


def parting(one: GameCopy, other: GameCopy) -> tuple[int, int] | None:
    """The first places at which they tell one moment differently."""
    if one.late or other.late:
        # Most sentences recur in a game, so only a land or a spell shows that both are at the same moment.
        have_a_play_in_common = not set(one.plays.values()).isdisjoint(other.plays.values())
        if not common_stretch(one, other) or not have_a_play_in_common:
            return None
    return _first_difference(one, other)


def _first_difference(one: GameCopy, other: GameCopy) -> tuple[int, int] | None:
    """Starting later or stopping sooner is no difference."""
    changes = matcher(one, other).get_opcodes()
    for number, (kind, start, _, other_start, _) in enumerate(changes):
        if kind == "replace" or (kind != "equal" and 0 < number < len(changes) - 1):
            return start, other_start
    return None
