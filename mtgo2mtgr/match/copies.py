"""Lays the copies of a match's narration side by side, game by game: joining those that agree, and finding disputes."""

from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations, pairwise

from .. import limits
from ..game.splitting import match_winner, split_games
from ..mapping.facts import ASIDES
from ..mapping.sentences import CARD_LINK, SentenceReader, plain
from ..mapping.tables import Mappings
from ..readers.records import HOUR, Record

OPENING = frozenset({"roll", "play-first", "play-last"})
"""The verbs that only the start of a game has."""

_OF_NO_WEIGHT = frozenset({*ASIDES, "join", "leave", "ignored"})
_FEWEST_AGREED = 6  # sentences: those of the pregame
_SAME_GAME = 0.6  # of the shorter one's sentences
_QUARTER_HOUR = HOUR // 4  # by which time zones differ


@dataclass(eq=False)
class GameCopy:
    """One copy's records of one game."""

    records: list[Record]
    told: list[int]
    """The places of the records that tell of play."""
    number: int | None
    """None if nothing in the copy settles it."""
    winner: int | None
    late: bool

    @cached_property
    def texts(self) -> list[str]:
        return [plain(self.records[at][1]) for at in self.told]


@dataclass(slots=True, eq=False)
class Copy:
    """`is_rough`: it is damaged, or is a client log, so that only its results can be held against another."""

    label: str
    is_rough: bool
    games: list[GameCopy]
    winner: int | None

    def result(self, players: tuple[str, str]) -> str:
        wins = [sum(game.winner == seat for game in self.games) for seat in (0, 1)]
        if self.winner is None:
            return f"it stands {players[0]} {wins[0]}-{wins[1]} {players[1]}"
        return f"{players[self.winner]} wins {wins[self.winner]}-{wins[1 - self.winner]}"


@dataclass(slots=True)
class Dispute:
    """Where copies part. `games` has, by place in the match, `winner` or `plays`."""

    games: dict[int, str] = field(default_factory=dict)
    where: str = ""
    sides: list[tuple[Copy, str]] = field(default_factory=list)
    """Two copies, each with its sentence there."""


def read_copy(label: str, records: list[Record], is_rough: bool, players: tuple[str, str], mappings: Mappings) -> Copy:
    facts = SentenceReader(mappings, players).read(records)
    scripts, weighty = split_games(facts), {fact.record for fact in facts if fact.verb not in _OF_NO_WEIGHT}
    numbered = any(fact.verb in ("roll", "score") for fact in facts)
    bounds = pairwise([0, *(script.first_record for script in scripts[1:]), len(records)])
    games = [
        GameCopy(
            records[start:stop], [at - start for at in range(start, stop) if at in weighty],
            script.number if numbered else None, script.winner if script.winner in (0, 1) else None,
            script.late or not any(fact.verb in OPENING for fact in script.facts),
        )
        for script, (start, stop) in zip(scripts, bounds, strict=False)
    ]  # fmt: skip
    winner = match_winner(scripts) if scripts else None
    return Copy(label, is_rough, games, winner if winner in (0, 1) else None)


def _matcher(one: GameCopy, other: GameCopy) -> SequenceMatcher[str]:
    return SequenceMatcher(None, one.texts, other.texts, autojunk=len(other.told) > 2000)


def _fullest(row: dict[Copy, GameCopy]) -> GameCopy:
    return max(row.values(), key=lambda game: len(game.told))


def _overlap(rows: list[dict[Copy, GameCopy]], copy: Copy) -> tuple[float, int]:
    """How well a copy's games lie on these rows: the share of their plays in common, and how alike the clocks are.

    Only sentences with cards count, since the others are the same in every game.
    """
    common = most = 0
    apart: list[int] = []
    for row, game in zip(rows, copy.games, strict=False):
        one, other = (
            {text: g.records[at][0] for at, text in zip(g.told, g.texts, strict=True) if "@[" in text}
            for g in (_fullest(row), game)
        )
        both = one.keys() & other.keys()
        common, most = common + len(both), most + min(len(one), len(other))
        apart += (
            abs((one[text] - other[text] + _QUARTER_HOUR // 2) % _QUARTER_HOUR - _QUARTER_HOUR // 2) for text in both
        )
    return common / (most or 1), -min(apart, default=0)


def _first_row(rows: list[dict[Copy, GameCopy]], copy: Copy) -> int:
    """Where a copy that may start in mid-match belongs."""
    if not rows:
        return 0
    first, last = copy.games[0], _fullest(rows[-1])
    if first.number and (start := _fullest(rows[0]).number):
        return min(first.number - start, len(rows))
    fit, at = max((_overlap(rows[at:], copy), at) for at in range(len(rows)))
    if fit[0] >= _SAME_GAME:
        return at
    if (
        first.late
        and len(rows) > 1
        and last.winner is None
        and _fullest(rows[-2]).texts[-len(first.told) :] == first.texts
    ):
        return len(rows) - 2  # they have only an ending and the next pregame in common
    is_its_end = first.late and last.winner in (None, first.winner)
    return len(rows) - 1 if is_its_end or (last.winner is None and not _parting(last, first)) else len(rows)


def _shared(one: GameCopy, other: GameCopy) -> tuple[int, int] | None:
    """Where their longest common stretch starts, if they are one game: much alike, or one going on from the other."""
    blocks = _matcher(one, other).get_matching_blocks()
    longest = max(blocks, key=lambda block: block.size)
    goes_on = longest.b == 0 and longest.a + longest.size == len(one.told) and longest.size > 2
    alike = sum(block.size for block in blocks) >= _SAME_GAME * min(len(one.told), len(other.told))
    return (longest.a, longest.b) if longest.size and (alike or goes_on) else None


def _rows(copies: list[Copy]) -> list[dict[Copy, GameCopy]]:
    """A row for each game of the match."""
    rows: list[dict[Copy, GameCopy]] = []
    for copy in sorted(copies, key=lambda copy: (copy.games[0].number or limits.GAMES, copy.games[0].records[0][0])):
        for at, game in enumerate(copy.games, _first_row(rows, copy)):
            if at == len(rows):
                rows.append({})
            rows[at][copy] = game
    return rows


def _parting(one: GameCopy, other: GameCopy) -> tuple[int, int] | None:
    """The first places at which they differ, other than by one starting later or stopping sooner."""
    changes = _matcher(one, other).get_opcodes()
    if (one.late or other.late) and not _shared(one, other):
        return None
    for number, (kind, start, _, other_start, _) in enumerate(changes):
        if kind == "replace" or (kind != "equal" and 0 < number < len(changes) - 1):
            return start, other_start
    return None


def _sentence(game: GameCopy | None, at: int) -> str:
    return CARD_LINK.sub(r"\1", game.texts[at]) if game and at < len(game.told) else ""


def _judge(place: int, rows: list[dict[Copy, GameCopy]], copies: list[Copy], dispute: Dispute) -> int | None:
    """Notes a dispute over one game. If it has two winners, returns how many sentences are agreed."""
    row, found = rows[place], list[tuple[str, Copy, Copy, tuple[int, int]]]()
    for one, other in combinations(row, 2):
        winners = {row[one].winner, row[other].winner}
        parting = _parting(row[one], row[other])
        if winners == {0, 1}:
            found.append(("winner", one, other, parting or (len(row[one].told) - 1, len(row[other].told) - 1)))
        elif parting and not one.is_rough and not other.is_rough:
            found.append(("winner" if len(winners) > 1 else "plays", one, other, parting))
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


def _joined(row: dict[Copy, GameCopy], disputed: bool) -> tuple[Copy, GameCopy]:
    """Of copies that agree, all that they tell. In a dispute, length counts for nothing."""
    (copy, game), *others = sorted(
        row.items(),
        key=lambda item: (item[1].late, item[0].is_rough if disputed else -len(item[1].told), item[0].is_rough),
    )
    for other_copy, other in () if disputed else others:
        last = max(_matcher(game, other).get_matching_blocks(), key=lambda block: (block.size > 0, block.a))
        if game.winner is not None or other.winner is None:
            continue
        if last.size and last.a + last.size == len(game.told):
            end, other_end = game.told[-1], other.told[last.b + last.size - 1]
            shift = game.records[end][0] - other.records[other_end][0]
            rest = [(time + shift, text) for time, text in other.records[other_end + 1 :]]
            game = replace(game, records=game.records[: end + 1] + rest, winner=other.winner)
        else:
            copy, game = other_copy, other
    return copy, game


def _clock_shifts(rows: list[dict[Copy, GameCopy]], first: Copy) -> dict[Copy, int]:
    """From each copy's clock to the first's, where a sentence of both shows it."""
    shifts = {first: 0}
    for row in rows:
        for copy, game in row.items():
            if copy not in shifts and first in row and (both := _shared(row[first], game)):
                shifts[copy] = row[first].records[row[first].told[both[0]]][0] - game.records[game.told[both[1]]][0]
    return shifts


def combine(logs: list[Copy], witnesses: list[Copy]) -> tuple[list[Record], Copy, Dispute]:
    """The match's records, and the copy whose clock they are on. `witnesses` only have a say in disputes."""
    copies = [copy for copy in (*logs, *witnesses) if copy.games]
    rows, dispute = _rows(copies), Dispute()
    chosen: list[tuple[Copy, list[Record]]] = []
    for place, row in enumerate(rows):
        agreed = _judge(place, rows, copies, dispute)
        if own := {copy: game for copy, game in row.items() if copy in logs}:
            copy, game = _joined(own, place in dispute.games)
            # A game that has two winners is told as far as they agree, if that is into its play.
            cut = game.told[agreed] if agreed is not None and _FEWEST_AGREED <= agreed < len(game.told) else None
            # Without its pregame, only a heading can part a game from the one before.
            heading = (
                [(game.records[0][0], f"== Game {game.number or place + 1} (0) ==")] if game.late and chosen else []
            )
            chosen.append((copy, heading + game.records[:cut]))
    first = chosen[0][0]
    shifts = _clock_shifts(rows, first)
    return [(time + shifts.get(copy, 0), text) for copy, records in chosen for time, text in records], first, dispute
