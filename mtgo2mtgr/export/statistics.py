"""Win rates, whole and in parts."""

import contextlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..errors import Error
from ..mtgr.io import File, OnWarning, find_replays, name_of
from ..workers import rare_collections
from . import reports
from .archive_files import draft_files, results_files
from .batch import Batch, OnProgress, place_of
from .cache import Cache
from .records import Record, add
from .replay_files import OnError, Replay, find_all, listed
from .reports import Report
from .results import stored_results, with_results
from .runs import Run, runs_of
from .selection import NEED_A_REPLAY, OF_GAMES, OF_MATCHES, Chosen, Selection, select
from .sides import Side, last_replays, sides_of, suggestion, without_copies
from .summaries import MatchSummary
from .summary_reader import summaries_of

_LATEST = 10
_IN_ORDER_OF_NAME = ("month", "mulligans")


@dataclass(slots=True)
class Group:
    """The results of one format, deck, opponent or the like. `cards` are the key cards of decks with no name."""

    name: str
    matches: Record = field(default_factory=Record)
    games: Record = field(default_factory=Record)
    cards: tuple[str, ...] = ()


@dataclass(kw_only=True)
class Statistics:
    """One player's results. `by` has the groups of each way of dividing them, and `latest` the newest matches."""

    player: str
    other_accounts: list[str]
    owner_guessed: int
    """In how many of the matches."""
    matches: Record
    games: Record
    unfinished: int
    by: dict[str, list[Group]]
    latest: list[dict[str, str | None]]
    of_others: int = 0
    """The matches that do not count, since the owner did not play in them."""
    with_replay: int = 0
    """The matches that the groups by deck, play or draw, mulligans and sideboarding rest on."""
    without_replay: int = 0
    """Those that only MTGO's history tells of."""
    trophies: int = 0
    trophies_estimated: int = 0
    """Those of `trophies` whose runs' bounds are estimates."""
    reports: dict[str, Report] = field(default_factory=dict)
    last_seen: dict[str, int] = field(default_factory=dict)
    """For a selection of one opponent: their cards in the latest replay against them, with the copies seen."""


def _group(name: str, members: list[Chosen], kind: str = "") -> Group:
    """A match counts as on the play or the draw by its first game, and not at all by mulligans or sideboarding."""
    group = Group(name)
    for side, games in members:
        if kind not in OF_GAMES or (kind == "on" and games[0].number == 1):
            add(group.matches, side.seat, side.match)
        for game in games:
            add(group.games, side.seat, game)
    if kind in ("deck", "against"):
        decks = (side.own_deck if kind == "deck" else side.their_deck for side, _ in members)
        key_cards = Counter(card for deck in decks if not deck.archetype and not deck.name for card in deck.key_cards)
        group.cards = tuple(card for card, _ in key_cards.most_common(3))
    return group


def _divided(chosen: list[Chosen], kind: str) -> list[Group]:
    members: defaultdict[str, list[Chosen]] = defaultdict(list)
    for side, games in chosen:
        if kind in OF_MATCHES:
            members[OF_MATCHES[kind](side)].append(Chosen(side, games))
        else:
            for game in games:
                members[OF_GAMES[kind](side, game)].append(Chosen(side, [game]))
    groups = [_group(name, members[name], kind) for name in sorted(members)]
    return groups if kind in _IN_ORDER_OF_NAME else sorted(groups, key=lambda group: -group.games.played)


def _has_no_replay(path: File) -> bool:
    return os.path.isdir(name_of(path)) and not any(find_replays([path]))


def find_in_archives(given: list[File], on_error: OnError) -> list[Replay]:
    """An archive that has only results or drafts is no empty folder."""
    bare = [path for path in given if (results_files([path]) or draft_files([path])) and _has_no_replay(path)]
    return find_all([path for path in given if path not in bare], on_error)


def read_summaries(given: list[File], batch: Batch, may_be_empty: bool = False) -> list[MatchSummary]:
    """One summary of each match that has a replay."""
    replays = find_in_archives([path for path in given if not (may_be_empty and _has_no_replay(path))], batch.report)
    with contextlib.closing(Cache(("summaries", place_of(given)))) as cache:
        matches = [match for _, found in batch.run(replays, summaries_of, cache) for match in found]
        cache.keep_only(replay.name for replay in replays)
    return without_copies(matches)


def _reports_named(show: Iterable[str] | None) -> list[str]:
    if show is None:
        return list(reports.NAMES)
    names = [show] if isinstance(show, str) else list(show)
    for name in names:
        if name not in reports.NAMES:
            raise Error(f"there is no report '{name}'; choose one of: {', '.join(reports.NAMES)}")
    return names


def _last_seen(sides: list[Side], opponent: str | None) -> dict[str, int]:
    if not opponent:
        return {}
    against = [each.side for each in select(sides, Selection(opponent=opponent))]
    if not against:
        raise Error(f"no match was against {opponent}{suggestion(opponent, {side.opponent for side in sides})}")
    last = next(iter(last_replays(against).values()), None)
    return last.their_cards() if last else {}


@rare_collections()
def statistics(
    paths: Iterable[File],
    only: Selection | None = None,
    *,
    player: str | None = None,
    jobs: int = 1,
    on_error: OnError | None = None,
    on_warning: OnWarning | None = None,
    on_progress: OnProgress | None = None,
    show: Iterable[str] | None = None,
) -> Statistics:
    """The results of `player`, or of the replays' owner. A match counts if one of its games is selected.

    An archive's results from MTGO's history count too. `show` names the reports to make, and the default is all.
    Raises Error for a player who played no match. The other arguments are as for `export_tables`.
    """
    wanted = _reports_named(show)
    only = only or Selection()
    batch = Batch(jobs, on_error, on_warning, on_progress)
    given = listed(paths)
    matches = with_results(read_summaries(given, batch), stored_results(given, batch.report))
    if not matches:
        batch.finish()
        raise Error("there is no replay to count")
    every_side = sides_of(matches, player)
    sides = [side for side in every_side if side.in_record]
    last_seen = _last_seen(sides, only.opponent)
    batch.finish()

    counted = _count(sides, only, wanted)
    counted.of_others = len(every_side) - len(sides)
    counted.last_seen = last_seen
    return counted


def _count(sides: list[Side], only: Selection, wanted_reports: list[str]) -> Statistics:
    chosen = select(sides, only)
    replayed = [each for each in chosen if each.side.match.has_replay]
    runs = _runs_with(chosen, sides)
    trophies = [run for run in runs if run.is_a_trophy]
    whole = _group("", chosen)
    accounts = [name for name, _ in Counter(side.player for side in sides).most_common()]
    newest = sorted((each.side for each in chosen), key=lambda side: side.match.moment, reverse=True)
    return Statistics(
        player=accounts[0],
        other_accounts=accounts[1:],
        owner_guessed=sum(side.guessed for side in newest),
        matches=whole.matches,
        games=whole.games,
        unfinished=len(chosen) - whole.matches.played,
        by={kind: _divided(replayed if kind in NEED_A_REPLAY else chosen, kind) for kind in (*OF_MATCHES, *OF_GAMES)},
        latest=list(map(reports.listing, newest[:_LATEST])),
        with_replay=len(replayed),
        without_replay=len(chosen) - len(replayed),
        trophies=len(trophies),
        trophies_estimated=sum(run.estimated for run in trophies),
        reports={name: _report(name, runs, replayed) for name in wanted_reports},
    )


def _runs_with(chosen: list[Chosen], sides: list[Side]) -> list[Run]:
    """The runs are found among all the matches, and those count that have a chosen one."""
    chosen_ids = {id(each.side) for each in chosen}
    return [run for run in runs_of(sides) if any(id(side) in chosen_ids for side in run.sides)]


def _report(name: str, runs: list[Run], replayed: list[Chosen]) -> Report:
    return reports.runs_report(runs) if name == "runs" else reports.OF_REPLAYS[name](replayed)
