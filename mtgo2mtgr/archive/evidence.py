"""Reads every copy of a match, and lays the best of them out as one narration with views beside it."""

import datetime as dt
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..errors import Error, SkippedError
from ..game.games import Sighting
from ..mapping.bare import linker
from ..mapping.facts import NOBODY, Fact, Meaning
from ..mapping.sentences import SentenceReader, find_players, plain
from ..readers.gamelog import read_game_log
from ..readers.records import DAY, Record, Transcript, ticks_of
from .context import Context
from .jobs import Job
from .sources import Source, reading

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch


@dataclass(slots=True)
class Evidence:
    players: tuple[str, str]
    records: list[Record]
    facts: list[Fact] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    utc: bool = False
    date_estimated: bool = False
    timed: bool = True
    client: "ClientMatch | None" = None
    sightings: dict[int, Sighting] = field(default_factory=dict)
    """By game id."""
    inserted: list[Fact] = field(default_factory=list)
    """Game boundaries and chat: facts that stand before the record that they name."""


def client_players(matches: "list[ClientMatch]", context: Context) -> tuple[str, ...]:
    """In seat order, where the log gives it."""
    from ..mapping.views import seats_of

    games = [game for match in matches for game in match.games.values()]
    listed = (tuple(game.seats) if context.options.narration_only else seats_of(game) for game in games)
    seated = next(filter(None, listed), None)
    return seated or tuple(find_players([record for game in games for record in game.records], context.mappings))


def gather(job: Job, context: Context) -> Evidence:
    """Raises Error if no copy can be read."""
    warnings: list[str] = []
    transcripts: list[tuple[Transcript, Source]] = []
    clients: list[tuple[ClientMatch, Source]] = []
    failures: list[tuple[Source, Error]] = []
    seen: set[bytes] = set()
    for source in job.sources:
        try:
            with reading():
                _read(source, context, seen, transcripts, clients)
        except Error as error:
            failures.append((source, error))
    if not transcripts and not clients:
        raise failures[0][1]
    warnings += [f"the copy {shown(source, context)} was not used: {error}" for source, error in failures]
    transcript = _fullest(transcripts, warnings, context) if transcripts else Transcript(job.token, [])
    players = client_players([match for match, _ in clients], context) if clients else ()
    if len(players) < 2:
        players = tuple(find_players(transcript.records, context.mappings))
    if len(players) < 2 or players[0] == players[1]:
        raise SkippedError("the log stops before it names both players")
    evidence = Evidence(
        (players[0], players[1]), transcript.records, [], warnings + transcript.warnings, transcript.utc
    )
    pasted = bool(transcripts) and transcripts[0][1].kind == "text"
    if clients:
        from .joining import join_client_logs

        join_client_logs(evidence, clients, context)
    elif pasted and not transcript.utc and context.options.date:
        midnight = ticks_of(dt.datetime.combine(context.options.date, dt.time()))
        evidence.timed = any(time % DAY for time, _ in evidence.records)
        evidence.records = [(midnight + time, text) for time, text in evidence.records]
    _read_facts(evidence, context, pasted, transcript.bare)
    if len(players) > 2 or _has_third_player(evidence, context):
        raise SkippedError("the game has three or more players, and .mtgr holds games of two")
    return evidence


def shown(source: Source, context: Context) -> str:
    return context.pseudonyms.label(source.label) if context.pseudonyms else source.label


def _read(
    source: Source, context: Context, seen: set[bytes],
    transcripts: list[tuple[Transcript, Source]], clients: "list[tuple[ClientMatch, Source]]",
) -> None:  # fmt: skip
    data = source.read()
    if data in seen:
        return
    seen.add(data)
    if source.kind == "game log":
        transcripts.append((read_game_log(data), source))
    elif source.kind == "text":
        from .texts import read_text

        transcripts.append((read_text(source, context), source))
    else:
        from ..readers.frames import read_excerpt

        clients.append((read_excerpt(data, states=not context.options.narration_only), source))


def _fullest(copies: list[tuple[Transcript, Source]], warnings: list[str], context: Context) -> Transcript:
    best, its_source = max(copies, key=lambda copy: (len(copy[0].records), not copy[0].warnings, -copy[1].start))
    for other, source in copies if len(copies) > 1 else ():
        differing = (
            at
            for at, (one, two) in enumerate(zip(best.records, other.records, strict=False), 1)
            if one[1] != two[1] and plain(one[1]) != plain(two[1])
        )
        if source.kind != "text" and (at := next(differing, None)):
            warnings.append(
                f"copies disagree from sentence {at} on: {shown(its_source, context)}"
                f" was used, not {shown(source, context)}"
            )
    return best


def _read_facts(evidence: Evidence, context: Context, pasted: bool, bare: bool) -> None:
    pseudonyms = context.pseudonyms
    names = [pseudonyms.name(player) for player in evidence.players] if pseudonyms else None
    link = linker(context.cards.longest_name, context.mappings) if bare else None
    facts = SentenceReader(context.mappings, evidence.players, names, link, pasted).read(evidence.records)
    evidence.facts = sorted([*evidence.inserted, *facts], key=lambda fact: fact.record) if evidence.inserted else facts


def _has_third_player(evidence: Evidence, context: Context) -> bool:
    strays = [(0, fact.says.how) for fact in evidence.facts if fact.verb == "unmapped"]
    names = find_players(strays, context.mappings, most=20, certainties=("surely",)) if strays else []
    return any(not any(player in name for player in evidence.players) for name in names)


def boundary(game_id: int, record: int, time: int) -> Fact:
    return Fact("game", Meaning("game", x=game_id), time, NOBODY, record)
