"""Works out, for each match, what only the inputs as a whole can tell: its owner, history and round."""

import datetime as dt
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ..cards.database.sources import find_install
from ..errors import Error
from ..readers.history import PastMatch
from ..readers.records import moment_of
from ..settings.context import Context
from ..settings.results import Outcome
from .catalog import Catalog
from .event.pairings import Pairing, Sheet
from .event.roster import Entrant, read_roster, sender_of
from .event.rounds import Log, Rounds, assign
from .event.scores import Score
from .groupings import Grouping, accounts_in, read_groupings
from .pasts import Past, pair_history
from .places import reading
from .sources import Source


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

    @property
    def accounts(self) -> set[str]:
        return {account for source in self.sources for account in accounts_in(source.label)}

    @property
    def has_client_log(self) -> bool:
        return any(source.kind == "client log" for source in self.sources)

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([source.label for source in self.sources]))

    def earlier_tokens(self) -> list[str]:
        """Those that it may have had before its text grew."""
        return _earlier_tokens(self.sources)


ScoreOfJob = Callable[[Job, Context, tuple[str, str]], Score | None]


class Planner:
    """Makes a job of each match in a catalog."""

    def __init__(self, catalog: Catalog, sheet: Sheet | None, score_of: ScoreOfJob) -> None:
        self._catalog, self._context = catalog, catalog.context
        self.matches = _with_grown_texts(catalog.sources)
        self.roster = read_roster(self._context.options.players)
        self.players_of = cache(lambda token: _players(self.matches[token], self._context))
        self._groupings = cache(read_groupings)
        self._owners = self._folder_owners()
        self._pasts = pair_history(catalog.history, self.matches) if catalog.history else {}
        self._has_sheet = sheet is not None
        self.left_out: list[Outcome] = []
        self.pairings: list[Pairing] = []
        self.rounds = Rounds()
        self.unpaired: dict[str, tuple[str, ...]] = {}
        """By token, the players of each log that has no pairing."""
        self._keep_to_dates()
        if sheet:
            self._pair(sheet, score_of)

    def all_tokens(self) -> Iterator[str]:
        """Those that the matches have, and may have had."""
        for token, sources in self.matches.items():
            yield from (token, *_earlier_tokens(sources))

    @property
    def unplayed(self) -> list[Pairing]:
        """The pairings that have no log."""
        played = set(self.rounds.by_token.values())
        return [pairing for pairing in self.pairings if pairing not in played]

    def _start(self, token: str) -> int:
        """A client log knows only its day, perhaps by a guess."""
        sources = self.matches[token]
        return min(sources, key=lambda source: (not source.start, source.kind != "game log", source.start)).start

    def _leave_out(self, reasons: dict[str, str]) -> None:
        for token, reason in reasons.items():
            self.left_out.append(
                Outcome(inputs=Job(token, self.matches[token]).inputs, status="skipped", message=reason)
            )
        self.matches = {token: sources for token, sources in self.matches.items() if token not in reasons}

    def _keep_to_dates(self) -> None:
        options = self._context.options
        first, last = options.since or dt.date.min, options.until or dt.date.max
        starts = (
            {token: moment_of(self._start(token)) for token in self.matches} if options.since or options.until else {}
        )
        self._leave_out({
            token: f"played on {start:%Y-%m-%d}, " + ("before --since" if start.date() < first else "after --until")
            for token, start in starts.items() if start and not first <= start.date() <= last
        })  # fmt: skip

    def _pair(self, sheet: Sheet, score_of: ScoreOfJob) -> None:
        logs = [Log(token, self.players_of(token), self._start(token)) for token in self.matches]
        self.pairings = sheet.pairings(log.players for log in logs)
        self.rounds = assign(
            self.pairings,
            logs,
            lambda token, players: score_of(Job(token, self.matches[token]), self._context, players),
        )
        spare = [log for log in logs if log.token not in self.rounds.by_token and len(log.players) == 2]
        if self._context.options.only_paired:
            self._leave_out({log.token: "it is no pairing's match (--only-paired)" for log in spare})
        else:
            self.unpaired = {log.token: log.players for log in sorted(spare, key=lambda log: (log.start, log.token))}

    def jobs(self, tokens: Iterable[str] | None = None) -> Iterator[Job]:
        for token in sorted(self.matches if tokens is None else self.matches.keys() & tokens):
            sources, past = self.matches[token], self._pasts.get(token, Past())
            common = (self._owners.get(os.path.dirname(source.label)) for source in sources)
            by_folder = (name for name, source in zip(common, sources, strict=True) if name in source.players)
            logs = [source for source in sources if source.kind == "game log"]
            saved = next(filter(None, (self._groupings(os.path.dirname(log.label)) for log in reversed(logs))), ())
            job = Job(token, sources, past.owner, past.record, self._round(token), next(by_folder, None), saved)
            if self.roster or len(sources) > 1:
                players = self.players_of(token) if self.roster else max((s.players for s in sources), key=len)
                senders = {label: sender_of(self._catalog.inner_path(label), players) for label in job.inputs}
                job.senders = {label: name for label, name in senders.items() if name}
                job.entrants = {name: self.roster[name] for name in map(str.casefold, players) if name in self.roster}
            yield job

    def _round(self, token: str) -> str | None:
        if pairing := self.rounds.by_token.get(token):
            return pairing.round
        return self._context.options.round or "?" if self._has_sheet else None

    @cached_property
    def linked_names(self) -> dict[int, str]:
        """With MTGO's own card data at hand, they could add nothing."""
        return (
            {} if self._context.installs or len(self.matches) < 2 else self._catalog.links.among(self.matches.values())
        )

    def installs(self) -> list[Path]:
        """The newest card data of the MTGO installs that the logs lie in."""
        folders = dict.fromkeys(os.path.dirname(source.label) for each in self.matches.values() for source in each)
        install = find_install(Path(folder) for folder in list(folders)[:200] if os.path.isdir(folder or "."))
        return [install] if install else []

    def _folder_owners(self) -> dict[str, str]:
        """By folder: the one player who is in most of its matches."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        matches: Counter[str] = Counter()
        for sources in self.matches.values():
            for folder, players in {os.path.dirname(source.label): source.players for source in sources}.items():
                matches[folder] += bool(players)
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


def _earlier_tokens(sources: tuple[Source, ...]) -> list[str]:
    if sources[0].kind != "text":
        return []
    from .texts import earlier_tokens

    return earlier_tokens(sources[0])


def _with_grown_texts(matches: dict[str, tuple[Source, ...]]) -> dict[str, tuple[Source, ...]]:
    """A text that another one goes on from is a shorter copy of that match."""
    texts = [token for token, sources in matches.items() if sources[0].kind == "text"]
    if len(texts) < 2:
        return matches
    joined = dict(matches)
    for token in sorted(texts, key=lambda token: -matches[token][0].size):
        for earlier in _earlier_tokens(matches[token]) if token in joined else ():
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
