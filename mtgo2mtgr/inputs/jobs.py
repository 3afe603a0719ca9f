"""Works out, for each match, what only the inputs as a whole can tell: its owner, history and round."""

import datetime as dt
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..cards.database.sources import find_install
from ..errors import Error
from ..readers.drafts import Draft
from ..readers.history import PastMatch
from ..readers.records import moment_of
from ..settings.context import Context
from ..settings.results import Outcome
from .catalog import Catalog
from .discovery import install_roots
from .event.roster import Entrant
from .event.senders import sender_of
from .file_access import reading
from .history import Past, pair_history
from .known_drafts import KnownDrafts
from .saved_decks import Grouping, accounts_in, read_groupings
from .sources import Source

if TYPE_CHECKING:
    from .event.pairings import Pairing
    from .event.rounds import Decision
    from .event.scores import Score
    from .event.sheet import Reading, Sheet
    from .event.sheets import Sheets

_NO_PAST = Past()


@dataclass(slots=True)
class Job:
    """Everything that one match is converted from."""

    token: str
    sources: tuple[Source, ...]
    owner: str | None = None
    past: PastMatch | None = None
    round: str | None = None
    usual_player: str | None = None
    """The one who is in most of the folder's matches, and so probably the owner."""
    groupings: tuple[Grouping, ...] = ()
    linked_names: dict[int, str] = field(default_factory=dict)
    senders: dict[str, str] = field(default_factory=dict)
    """By label, where a copy's path tells."""
    entrants: dict[str, Entrant] = field(default_factory=dict)
    """By name in lowercase."""
    own_options: dict[str, Any] | None = None
    """In an archive, the options that speak of this match. They stand in for the run's."""
    is_imported: bool = False
    """The archive has logs from MTGO's folders on this computer, and none of these is one."""
    drafts: tuple[Draft, ...] = ()
    """Those that it may have been played with."""
    corrected_life: dict[tuple[str, int, str], int] = field(default_factory=dict)
    """By game, turn and the player's name in the replay."""

    @property
    def accounts(self) -> set[str]:
        return {account for source in self.sources for account in accounts_in(source.label)}

    @property
    def has_client_log(self) -> bool:
        return any(source.kind == "client log" for source in self.sources)

    @property
    def inputs(self) -> tuple[str, ...]:
        """The labels of its copies among the inputs, or if there are none, of the kept ones."""
        labels = [source.label for source in self.sources if not source.kept]
        return tuple(dict.fromkeys(labels or [source.label for source in self.sources]))

    def earlier_tokens(self) -> list[str]:
        """Those that it may have had before its text grew."""
        return _earlier_tokens(self.sources)


ScoreOfJob = Callable[[Job, Context, tuple[str, str]], "Score | None"]
Matches = dict[str, tuple[Source, ...]]
"""The copies of each match, by token."""


@dataclass(slots=True)
class Earlier:
    """What an archive has kept from earlier runs."""

    copies: dict[str, list[Source]] = field(default_factory=dict)
    """By token, those that are not among the inputs."""
    invited: set[str] = field(default_factory=set)
    """The tokens that count as inputs all the same."""
    history: dict[int, PastMatch] = field(default_factory=dict)
    drafts: list[Draft] = field(default_factory=list)


class Planner:
    """Makes a job of each match in a catalog, and of each other one that was kept."""

    def __init__(
        self, catalog: Catalog, sheets: "Sheets | None", score_of: ScoreOfJob, earlier: Earlier | None = None
    ) -> None:
        earlier = earlier or Earlier()
        self._catalog = catalog
        self._context = catalog.context
        self._all = _with_grown_texts(_without_replayed(_together(catalog.sources, earlier.copies)))
        self.matches: Matches = {}
        """Those among the inputs."""
        self.others: Matches = {}
        for token, sources in self._all.items():
            is_input = token in earlier.invited or not all(source.kept for source in sources)
            (self.matches if is_input else self.others)[token] = sources
        self.has_local_logs = any(source.local for sources in self._all.values() for source in sources)
        self.sheets = sheets
        self.roster = sheets.roster.entrants if sheets else {}
        sheet = sheets.pairings if sheets else None
        self.players_of = cache(lambda token: _players(self._all[token], self._context))
        self._groupings = cache(read_groupings)
        self._owners = self._folder_owners()
        history = earlier.history | catalog.history
        self._pasts = pair_history(history, self._all) if history else {}
        self.drafts = KnownDrafts([*earlier.drafts, *catalog.drafts.values()])
        self.out_of_dates: list[str] = []
        """The tokens that --since and --until leave out."""
        self._has_sheet = sheet is not None
        self.left_out: list[Outcome] = []
        self.reading: Reading | None = None
        self.pairings: list[Pairing] = []
        """Those of `reading` that have two players."""
        self.pairing_of: dict[str, Pairing] = {}
        """By token."""
        self.decisions: list[Decision] = []
        self.unpaired: dict[str, tuple[str, ...]] = {}
        """By token, the players of each log that has no pairing."""
        self._keep_to_dates()
        if sheet:
            self._pair(sheet, score_of)

    def all_tokens(self) -> Iterator[str]:
        """The tokens that the matches have, and may have had."""
        for token, sources in self.matches.items():
            yield from (token, *_earlier_tokens(sources))

    @property
    def unplayed(self) -> "list[Pairing]":
        """The pairings that have no log."""
        played = set(self.pairing_of.values())
        return [pairing for pairing in self.pairings if pairing.needs_a_log and pairing not in played]

    def _start(self, token: str) -> int:
        return min(self.matches[token], key=_surest_start).start

    def _leave_out(self, reasons: dict[str, str]) -> None:
        for token, reason in reasons.items():
            self.left_out.append(
                Outcome(inputs=Job(token, self.matches[token]).inputs, status="skipped", message=reason)
            )
        self.matches = {token: sources for token, sources in self.matches.items() if token not in reasons}

    def _keep_to_dates(self) -> None:
        options = self._context.options
        if not options.since and not options.until:
            return
        first = options.since or dt.date.min
        last = options.until or dt.date.max
        reasons = {}
        for token in self.matches:
            start = moment_of(self._start(token))
            if start and start.date() < first:
                reasons[token] = f"played on {start:%Y-%m-%d}, before --since"
            elif start and start.date() > last:
                reasons[token] = f"played on {start:%Y-%m-%d}, after --until"
        self.out_of_dates = list(reasons)
        self._leave_out(reasons)

    def _pair(self, sheet: "Sheet", score_of: ScoreOfJob) -> None:
        from .event.rounds import Log, assign

        logs = [Log(token, self.players_of(token), self._start(token)) for token in self.matches]
        self.reading = sheet.read(log.players for log in logs)
        self.pairings = [pairing for pairing in self.reading.pairings if all(pairing.players)]
        rounds = assign(
            self.pairings,
            logs,
            lambda token, players: score_of(Job(token, self.matches[token]), self._context, players),
        )
        self.pairing_of = rounds.by_token
        self.decisions = rounds.decisions
        spare = [log for log in logs if log.token not in self.pairing_of and len(log.players) == 2]
        if self._context.options.only_paired:
            self._leave_out({log.token: "it is no pairing's match (--only-paired)" for log in spare})
        else:
            self.unpaired = {log.token: log.players for log in sorted(spare, key=lambda log: (log.start, log.token))}

    def jobs(self, tokens: Iterable[str] | None = None, newest_first: bool = False) -> Iterator[Job]:
        """The jobs of the matches among the inputs, or of those with these tokens."""
        in_order = sorted(self.matches if tokens is None else self.matches.keys() & tokens)
        if newest_first:
            in_order.sort(key=self._start, reverse=True)
        for token in in_order:
            job = self._job(token)
            given = [source for source in job.sources if not source.kept]
            folders = [os.path.dirname(source.label) for source in given if source.kind == "game log"]
            job.groupings = next(filter(None, map(self._groupings, reversed(folders))), ())
            job.round = self._round(token)
            if self.roster:
                job.senders = self.senders_of(token)
                players = map(str.casefold, self.players_of(token))
                job.entrants = {name: self.roster[name] for name in players if name in self.roster}
            yield job

    def other_jobs(self, tokens: Iterable[str] | None = None) -> Iterator[Job]:
        """The jobs of the matches that only the kept evidence has."""
        return map(self._job, sorted(self.others if tokens is None else self.others.keys() & tokens))

    def _job(self, token: str) -> Job:
        sources = self._all[token]
        past = self._pasts.get(token, _NO_PAST)
        job = Job(token, sources, past.owner, past.record)
        job.is_imported = self.has_local_logs and not any(source.local for source in sources)
        first = min(sources, key=_surest_start)
        job.drafts = self.drafts.before(first.start, first.players)
        owners = ((self._owners.get(source.folder, ""), source) for source in sources)
        job.usual_player = min((name for name, source in owners if name in source.players), default=None)
        if len(sources) > 1:
            job.senders = _senders(sources, max((source.players for source in sources), key=len))
        return job

    def senders_of(self, token: str) -> dict[str, str]:
        return _senders(self._all[token], self.players_of(token))

    def _round(self, token: str) -> str | None:
        if pairing := self.pairing_of.get(token):
            return pairing.round
        if self._has_sheet:
            return self._context.options.round or "?"
        return None

    @cached_property
    def linked_names(self) -> dict[int, str]:
        """With MTGO's own card data at hand, they could add nothing."""
        if self._context.installs or len(self._all) < 2:
            return {}
        return self._catalog.links.among(self._all.values())

    def installs(self) -> list[Path]:
        """The newest card data of the MTGO installs that the logs lie in."""
        folders = dict.fromkeys(os.path.dirname(source.label) for each in self._all.values() for source in each)
        there = [Path(folder) for folder in list(folders)[:200] if os.path.isdir(folder or ".")]
        install = find_install([*there, *install_roots()] if self.has_local_logs else there)
        return [install] if install else []

    def _folder_owners(self) -> dict[str, str]:
        """For each folder, the one player who is in most of its matches."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        matches: Counter[str] = Counter()
        for sources in self._all.values():
            named = {source.folder: source.players for source in sources if len(source.players) > 1}
            for folder, players in named.items():
                matches[folder] += 1
                count = counts[folder]
                for player in players:
                    count[player] += 1
                if len(count) > 500:  # only one who keeps turning up can be in most
                    counts[folder] = Counter(dict(count.most_common(100)))
        owners = {}
        for folder, count in counts.items():
            (name, most), (_, second) = [*count.most_common(2), ("", 0), ("", 0)][:2]
            if most > second and most * 2 > matches[folder]:
                owners[folder] = name
        return owners


def _surest_start(source: Source) -> tuple[bool, bool, int]:
    """A client log knows only its day, perhaps by a guess."""
    return not source.start, source.kind != "game log", source.start


def _senders(sources: tuple[Source, ...], players: tuple[str, ...]) -> dict[str, str]:
    senders = {source.label: sender_of(source.inner_path, players) for source in sources}
    return {label: name for label, name in senders.items() if name}


def _together(given: Matches, kept: dict[str, list[Source]]) -> Matches:
    return given | {token: (*given.get(token, ()), *sources) for token, sources in kept.items()}


def _without_replayed(matches: Matches) -> Matches:
    """MTGO logs a match's snapshots again when its replay is opened, but not its frames."""
    clients = [source for sources in matches.values() for source in sources if source.kind == "client log"]
    played = {source.match_id for source in clients if not source.frameless}
    remaining = dict(matches)
    for replayed in [source for source in clients if source.frameless and source.match_id in played]:
        remaining[replayed.token] = tuple(source for source in remaining[replayed.token] if source is not replayed)
    return {token: sources for token, sources in remaining.items() if sources}


def _earlier_tokens(sources: tuple[Source, ...]) -> list[str]:
    if sources[0].kind != "text":
        return []
    from .texts import earlier_tokens

    return earlier_tokens(sources[0])


def _with_grown_texts(matches: Matches) -> Matches:
    """A text that another one goes on from is a shorter copy of that match."""
    texts = [token for token, sources in matches.items() if sources[0].kind == "text"]
    if len(texts) < 2:
        return matches
    joined = dict(matches)
    for token in sorted(texts, key=lambda token: -matches[token][0].size):
        if token in joined:
            for earlier in _earlier_tokens(matches[token]):
                joined[token] += joined.pop(earlier, ())
    return joined


def _players(sources: tuple[Source, ...], context: Context) -> tuple[str, ...]:
    from ..mapping.players import client_players
    from ..readers.frames import read_excerpt

    for source in sorted(sources, key=lambda source: -len(source.players)):
        if source.kind != "client log":
            return source.players
        try:
            with reading():
                return client_players([read_excerpt(source.place.read(), states=False)], context.mappings)
        except Error:
            continue  # converting it will say why
    return ()
