"""Joins the client log's games with the game log's narration of the same match."""

from itertools import pairwise
from typing import NamedTuple

from ..game.boundaries import split_games
from ..inputs.sources import Source
from ..mapping.facts import ENDINGS, NOBODY, Fact, Meaning, Verb
from ..mapping.sentences import SentenceReader
from ..readers.frames import ClientGame, ClientMatch
from ..readers.records import HOUR, Record
from ..settings.context import Context
from .client_placement import JoinedGame, place_by_sentences, place_by_time, start_of, whole_days, within_a_day
from .client_record import client_record
from .evidence import Evidence
from .restarts import joined_parts

_NO_PLAY = frozenset({Verb.JOIN, Verb.IGNORED, Verb.UNMAPPED, *ENDINGS})


class _ClientCopy(NamedTuple):
    """One client log's copy of one game."""

    game: ClientGame
    match: ClientMatch
    source: Source


def join_client_logs(evidence: Evidence, clients: list[tuple[ClientMatch, Source]], context: Context) -> None:
    """Put the client logs' narration in place of the game log's, and add their views to the evidence."""
    clients = joined_parts(clients, states=not context.options.narration_only)
    copies = _best_copies(clients, context.options.player)
    matches = [copy.match for copy in copies.values()]
    evidence.client = max(matches, key=lambda match: len(match.games), default=clients[0][0])
    evidence.warnings += dict.fromkeys(evidence.client.warnings)
    reader = SentenceReader(context.mappings, evidence.players)
    games = _logged_games(evidence.records, reader)
    has_a_game_log = bool(games)
    days = 0
    for _, (game, match, source) in sorted(copies.items()):
        joined = _place(game, source, games, has_a_game_log, reader)
        if joined is None:
            continue
        joined.game = game
        joined.match = match
        if match.occasion.utc_offset is not None:
            evidence.utc_offset = match.occasion.utc_offset + _clocks_apart(joined.shift)
        if not has_a_game_log:
            evidence.date_estimated |= not source.dated and source.start > 0
        elif source.dated and context.options.date:
            days = whole_days(source.start - joined.shift)
    evidence.records = []
    for joined in games:
        _lay_out(evidence, joined, days, context)


def _best_copies(clients: list[tuple[ClientMatch, Source]], player: str | None) -> dict[int, _ClientCopy]:
    """The best copy of each game, by its id."""

    def worth(copy: _ClientCopy) -> tuple[int, ...]:
        is_the_users = (copy.match.owner or "").casefold() == (player or "").casefold()
        return len(copy.game.records), is_the_users, len(copy.game.moments), copy.source.dated

    best: dict[int, _ClientCopy] = {}
    for match, source in clients:
        for game in match.games.values():
            if game.records or game.moments:
                copy = _ClientCopy(game, match, source)
                best[game.id] = max(best.get(game.id, copy), copy, key=worth)
    return best


def _logged_games(records: list[Record], reader: SentenceReader) -> list[JoinedGame]:
    games = split_games(reader.read(records))
    if not games:
        return []
    starts = [0, *(game.first_record for game in games[1:]), len(records)]
    return [JoinedGame(records[start:stop]) for start, stop in pairwise(starts)]


def _place(
    game: ClientGame, source: Source, games: list[JoinedGame], has_a_game_log: bool, reader: SentenceReader
) -> JoinedGame | None:
    """The game log's game that this one is, or a new one among them. None if it has no sentence to place it by."""
    if not has_a_game_log:
        games.append(JoinedGame([], shift=source.start))
        return games[-1]
    if not game.records:
        return None
    return place_by_sentences(game, games) or place_by_time(game, games, reader)


def _clocks_apart(shift: int) -> int:
    """How many minutes the two logs' clocks are apart. The game log may be the opponent's, from another zone."""
    return 15 * round(within_a_day(shift) / (HOUR // 4))


def _lay_out(evidence: Evidence, joined: JoinedGame, days: int, context: Context) -> None:
    """Add a game to the evidence. `days` moves every time, where --date overrules the game log."""
    game = joined.game
    logged = _shifted(joined.records, days)
    if game is None or joined.match is None:
        evidence.records += logged
        return
    _fill_gaps(game, joined, SentenceReader(context.mappings, evidence.players))
    shift = joined.shift + days
    records = logged[: joined.before] + _shifted(game.records, shift) + logged[joined.after :]
    first = len(evidence.records)
    offset = first + len(logged[: joined.before])
    evidence.records += records
    start = records[0][0] if records else start_of(game) + shift
    evidence.inserted.append(Fact(Verb.GAME, Meaning(Verb.GAME, x=game.id), start, NOBODY, first))
    if context.options.chat and not context.options.anonymize:
        for position, time, speaker, text in game.chat:
            says = Meaning(Verb.CHAT, how=joined.match.logins.get(speaker, "?"), text=text)
            evidence.inserted.append(Fact(Verb.CHAT, says, time + shift, NOBODY, offset + position))
    if context.options.narration_only:
        return
    client = client_record(game, joined.match, evidence, context)
    for view in client.views:
        view.position += offset
        view.time += shift
    client.gaps = [position + offset for position in sorted(game.gaps)]
    evidence.client_records[game.id] = client


def _shifted(records: list[Record], shift: int) -> list[Record]:
    return [(time + shift, text) for time, text in records]


def _fill_gaps(game: ClientGame, joined: JoinedGame, reader: SentenceReader) -> None:
    """Put in what was played while the client was not running."""
    for position, records in sorted(joined.missed.items(), reverse=True):
        seam = min(game.seams, key=lambda at: abs(game.moments[at].position - position))
        game.gaps = [later + len(records) for later in game.gaps]
        game.records[position:position] = _shifted(records, -joined.shift)
        for at, moment in enumerate(game.moments):
            if moment.position > position or (moment.position == position and at >= seam):
                moment.position += len(records)
        game.chat = [(line[0] + len(records), *line[1:]) if line[0] > position else line for line in game.chat]
        if any(fact.verb not in _NO_PLAY for fact in reader.read(records)):
            game.gaps.append(position + len(records))
    joined.missed = {}
