"""Works out, for each match, what only the inputs as a whole can tell: its owner, history and round."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..cards.sources import find_install
from ..errors import Error
from ..readers.history import PastMatch
from ..readers.records import SECOND
from .catalog import Catalog
from .options import Summary
from .pairings import Pairing, pair_key
from .sources import Source, reading

# A history record starts when the table opens, a little before the first line of the log.
_BEFORE, _AFTER = 300 * SECOND, 5 * SECOND


@dataclass(slots=True)
class Job:
    """Everything that one match is converted from."""

    token: str
    sources: tuple[Source, ...]
    owner: str | None = None
    past: PastMatch | None = None
    round: str | None = None

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([source.label for source in self.sources]))


class Planner:
    def __init__(self, catalog: Catalog, pairings: list[Pairing] | None, summary: Summary) -> None:
        self.catalog = catalog
        self._owners = self._folder_owners()
        self._past = self._pair_history() if catalog.history else {}
        self._rounds = self._pair_rounds(pairings, summary) if pairings else {}

    def jobs(self, tokens: Iterable[str] | None = None) -> Iterator[Job]:
        for token in sorted(self.catalog.sources if tokens is None else tokens):
            sources = self.catalog.sources[token]
            owner, past = self._past.get(token, (None, None))
            if owner is None:
                common = (self._owners.get(os.path.dirname(source.label)) for source in sources)
                owner = next(
                    (name for name, source in zip(common, sources, strict=True) if name in source.players),
                    None,
                )
            yield Job(token, sources, owner, past, self._rounds.get(token))

    def _folder_owners(self) -> dict[str, str]:
        """By folder: the one player who is in most of its matches."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        matches: Counter[str] = Counter()
        for sources in self.catalog.sources.values():
            for folder, players in {os.path.dirname(source.label): source.players for source in sources}.items():
                matches[folder] += bool(players)
                count = counts[folder]
                for player in players:
                    count[player] += 1
                if len(count) > 500:  # only one who keeps turning up can be in most
                    counts[folder] = Counter(dict(count.most_common(100)))
        installs = (find_install(Path(folder)) for folder in list(counts)[:200] if os.path.isdir(folder or "."))
        self.catalog.context.add_installs(sorted(set(filter(None, installs)), key=os.path.getmtime)[-1:])
        owners = {}
        for folder, count in counts.items():
            (name, most), (_, second) = [*count.most_common(2), ("", 0), ("", 0)][:2]
            if most > second and most * 2 > matches[folder]:
                owners[folder] = name
        return owners

    def _pair_history(self) -> dict[str, tuple[str | None, PastMatch | None]]:
        """By token: the log's owner, and its record if that is beyond doubt."""
        by_opponent: defaultdict[str, list[PastMatch]] = defaultdict(list)
        for match in self.catalog.history.values():
            if len(match.opponents) == 1:
                by_opponent[match.opponents[0]].append(match)
        found: dict[str, tuple[str | None, PastMatch | None]] = {}
        for token, sources in self.catalog.sources.items():
            by_id = [self.catalog.history.get(s.match_id) for s in sources if s.kind == "client log"]
            logs = [source for source in sources if source.kind == "game log" and len(source.players) == 2]
            near = {
                match.id: (log.players[1 - seat], match)
                for log in logs
                for seat, name in enumerate(log.players)
                for match in by_opponent.get(name, ())
                if -_AFTER <= log.start - match.start <= _BEFORE
            }
            owners = {owner for owner, _ in near.values()}
            past = next(filter(None, by_id), None) or (next(iter(near.values()))[1] if len(near) == 1 else None)
            found[token] = owners.pop() if len(owners) == 1 else None, past
        claims = Counter(past.id for _, past in found.values() if past)
        return {
            token: (owner, past if past and claims[past.id] == 1 else None) for token, (owner, past) in found.items()
        }

    def _pair_rounds(self, pairings: list[Pairing], summary: Summary) -> dict[str, str]:
        """Two players who meet twice get their rounds in the order in which they played."""
        pseudonyms = self.catalog.context.pseudonyms
        name, token_of = (pseudonyms.name, pseudonyms.token) if pseudonyms else (str, str)
        waiting: defaultdict[frozenset[str], list[Pairing]] = defaultdict(list)
        for pairing in dict.fromkeys(Pairing(p.round, (min(p.players), max(p.players))) for p in pairings):
            waiting[pair_key(pairing.players)].append(pairing)
        rounds = {}
        starts = {token: max(source.start for source in sources) for token, sources in self.catalog.sources.items()}
        for token in sorted(starts, key=lambda token: (starts[token], token)):
            players = self._players(self.catalog.sources[token])
            if waiting.get(pair_key(players)):
                rounds[token] = waiting[pair_key(players)].pop(0).round
            elif len(players) == 2:
                summary.logs_without_pairing.append((token_of(token), name(players[0]), name(players[1])))
        left = sorted((p for rest in waiting.values() for p in rest), key=lambda p: (len(p.round), p.round))
        summary.pairings_without_log += [(p.round, name(p.players[0]), name(p.players[1])) for p in left]
        return rounds

    def _players(self, sources: tuple[Source, ...]) -> tuple[str, ...]:
        from ..readers.frames import read_excerpt
        from .evidence import client_players

        for source in sorted(sources, key=lambda source: -len(source.players)):
            if source.kind != "client log":
                return source.players
            try:
                with reading():
                    return client_players([read_excerpt(source.read(), states=False)], self.catalog.context)
            except Error:
                continue  # converting it will say why
        return ()
