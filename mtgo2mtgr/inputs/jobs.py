"""Works out, for each match, what only the inputs as a whole can tell: its owner, history and round."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ..cards.database.sources import find_install
from ..errors import Error
from ..readers.history import PastMatch
from ..settings.context import Context
from .catalog import Catalog
from .groupings import Grouping, accounts_in, read_groupings
from .pairings import Pairing, Sheet, pair_key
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


class Planner:
    """Makes a job of each match in a catalog."""

    def __init__(self, catalog: Catalog, sheet: Sheet | None) -> None:
        self._context = catalog.context
        self.matches = _with_grown_texts(catalog.sources)
        self.unplayed: list[Pairing] = []
        """The pairings that have no log."""
        self.unpaired: dict[str, tuple[str, ...]] = {}
        """By token, the players of each log that has no pairing."""
        self._links = catalog.links
        self._groupings = cache(read_groupings)
        self._owners = self._folder_owners()
        self._pasts = pair_history(catalog.history, self.matches) if catalog.history else {}
        self._rounds = self._pair_rounds(sheet) if sheet else {}

    def jobs(self, tokens: Iterable[str] | None = None) -> Iterator[Job]:
        for token in sorted(self.matches if tokens is None else self.matches.keys() & tokens):
            sources, past = self.matches[token], self._pasts.get(token, Past())
            common = (self._owners.get(os.path.dirname(source.label)) for source in sources)
            by_folder = (name for name, source in zip(common, sources, strict=True) if name in source.players)
            logs = [source for source in sources if source.kind == "game log"]
            saved = next(filter(None, (self._groupings(os.path.dirname(log.label)) for log in reversed(logs))), ())
            yield Job(token, sources, past.owner, past.record, self._rounds.get(token), next(by_folder, None), saved)

    @cached_property
    def linked_names(self) -> dict[int, str]:
        """With MTGO's own card data at hand, they could add nothing."""
        return {} if self._context.installs or len(self.matches) < 2 else self._links.among(self.matches.values())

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

    def _pair_rounds(self, sheet: Sheet) -> dict[str, str]:
        """Two players who meet twice get their rounds in the order in which they played."""
        players = {token: _players(sources, self._context) for token, sources in self.matches.items()}
        listed = (Pairing(p.round, (min(p.players), max(p.players))) for p in sheet.pairings(players.values()))
        pairings = list(dict.fromkeys(listed))
        waiting: defaultdict[frozenset[str], list[Pairing]] = defaultdict(list)
        for pairing in pairings:
            waiting[pair_key(pairing.players)].append(pairing)
        rounds = {}
        starts = {token: max(source.start for source in sources) for token, sources in self.matches.items()}
        for token in sorted(starts, key=lambda token: (starts[token], token)):
            if met := waiting.get(pair_key(players[token])):
                rounds[token] = met.pop(0).round
            elif len(players[token]) == 2:
                self.unpaired[token] = players[token]
        self.unplayed = [pairing for pairing in pairings if pairing in waiting[pair_key(pairing.players)]]
        return rounds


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
