"""Reads every copy of a match, and takes the best of them as its evidence."""

import datetime as dt
import re
import zlib
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import Error, SkippedError
from ..game.splitting import match_winner, split_games
from ..inputs.event.roster import Entrant
from ..inputs.event.scores import Score
from ..inputs.jobs import Job
from ..inputs.places import reading
from ..inputs.sources import Source
from ..mapping.bare import linker
from ..mapping.facts import NOBODY
from ..mapping.players import client_players, find_players, has_strangers, sort_out_names
from ..mapping.sentences import SentenceReader, plain
from ..readers.gamelog import read_game_log
from ..readers.records import DAY, Record, Transcript, ticks_of
from ..settings.context import Context
from ..settings.results import Finding
from .combining import Dispute, combine
from .copies import Copy, read_copy
from .evidence import Evidence
from .stitching import fullest_first, stitched

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch

_CROWDED = "the game has three or more players, and .mtgr holds games of two"


class _Copies:
    """The different copies of one match."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.narrations: list[tuple[Transcript, Source]] = []
        self.clients: list[tuple[ClientMatch, Source]] = []
        self.warnings: list[str] = []
        self._seen: set[tuple[int, int]] = set()

    def read(self, source: Source) -> None:
        data = source.place.read()
        if (key := (len(data), zlib.crc32(data))) in self._seen:
            return
        self._seen.add(key)
        if source.kind == "game log":
            self.narrations.append((read_game_log(data), source))
        elif source.kind == "text":
            from ..inputs.texts import read_text

            self.narrations.append((read_text(source, self.context.mappings), source))
        else:
            from ..readers.frames import read_excerpt

            self.clients.append((read_excerpt(data, states=not self.context.options.narration_only), source))

    def settle(self, job: Job, players: tuple[str, str]) -> tuple[Transcript, Source, Dispute]:
        """One narration from them all, with the copy that it starts from."""
        mappings = self.context.mappings

        def ends_the_match(records: list[Record]) -> bool:
            return read_copy("", records, False, players, mappings).winner is not None

        self.narrations = stitched(self.narrations, ends_the_match)
        fullest, source = self.narrations[0]
        texts = [text for _, text in fullest.records]
        rivals = [(t, s) for t, s in self.narrations[1:] if [text for _, text in t.records] != texts]
        has_two_senders = len(set(job.senders.values())) > 1
        clients = [(match, s) for match, s in self.clients if has_two_senders and s.folder != source.folder]
        if source.kind == "text" or not (rivals or clients):
            return fullest, source, Dispute()
        logs = {
            read_copy(s.label, t.records, bool(t.warnings), players, mappings): (t, s)
            for t, s in [(fullest, source), *rivals]
        }
        if not any(copy.games for copy in logs):
            return fullest, source, Dispute()
        witnesses = [
            read_copy(
                s.label, [record for game in match.games.values() for record in game.records], True, players, mappings
            )
            for match, s in clients
        ]
        records, first, dispute = combine(list(logs), witnesses, players)
        return replace(logs[first][0], records=records), logs[first][1], dispute

    def describe(self, dispute: Dispute, job: Job, players: tuple[str, str]) -> Finding:
        pseudonyms = self.context.pseudonyms
        name = pseudonyms.name if pseudonyms else str
        shown = name(players[0]), name(players[1])

        def version(copy: Copy, sentence: str) -> str:
            sender = job.senders.get(copy.label)
            words = "" if pseudonyms else f': "{sentence[:150]}"' if sentence else ": nothing more"
            sent = f"{name(sender)} sent " if sender else ""
            return f"{sent}{self.context.shown_label(copy.label)}, in which {copy.result(shown)}{words}"

        heading = (f"Round {job.round}, " if job.round not in (None, "?") else "") + " vs ".join(shown)
        versions = "\n".join(version(*side) for side in dispute.sides)
        return Finding(
            kind="dispute",
            message=f"{heading}: the copies disagree from {dispute.where} on; remove the wrong one.\n{versions}",
            ask=tuple(
                (player, f"which log of the match against {other} is true") for player, other in (shown, shown[::-1])
            ),
        )


def gather(job: Job, context: Context) -> Evidence:
    """Raises Error if no copy can be read."""
    copies, failures = _Copies(context), []
    for source in sorted(job.sources, key=lambda source: _precedence(source, job)):
        try:
            with reading():
                copies.read(source)
        except Error as error:
            failures.append(error)
            copies.warnings.append(f"the copy {context.shown_label(source.label)} was not used: {error}")
    if not copies.narrations and not copies.clients:
        raise failures[0]
    copies.narrations.sort(key=fullest_first)
    transcript = copies.narrations[0][0] if copies.narrations else Transcript(job.token, [])
    players, pasted = _players(copies, transcript), job.sources[0].kind == "text"
    source, dispute = job.sources[0], Dispute()
    if copies.narrations:
        transcript, source, dispute = copies.settle(job, players)
    evidence = _lay_out(copies, transcript, players, pasted)
    if has_strangers((f.says.how for f in evidence.facts if f.verb == "unmapped"), evidence.players, context.mappings):
        seating = sort_out_names(evidence.records, context.mappings)
        if seating.crowded:
            raise SkippedError(_CROWDED)
        if not copies.clients and len(seating.players) == 2:
            _mend_names(transcript, seating.garbled)
            evidence = _lay_out(copies, transcript, (seating.players[0], seating.players[1]), pasted)
    evidence.has_every_copy = not failures
    evidence.event = transcript.event
    evidence.round = transcript.round
    sender = job.senders.get(source.label) or job.usual_player or ""
    evidence.zone = job.entrants.get(sender.casefold(), Entrant()).zone
    if dispute.games:
        evidence.disputed, evidence.dispute = dispute.games, copies.describe(dispute, job, players)
        files = " and ".join(context.shown_label(copy.label) for copy, _ in dispute.sides)
        evidence.warnings.append(f"copies disagree from {dispute.where} on: {files}")
    return evidence


def _precedence(source: Source, job: Job) -> tuple[bool, bool, bool, int, int]:
    """Of equal copies the first is used, so it is the one that knows most, whatever the order of the inputs."""
    return not source.dated, source.label not in job.senders, not source.start, source.start, source.stamp


def _players(copies: _Copies, transcript: Transcript) -> tuple[str, str]:
    context, matches = copies.context, [match for match, _ in copies.clients]
    players = client_players(matches, context.mappings, not context.options.narration_only) if matches else ()
    if len(players) < 2:
        players = tuple(find_players(transcript.records, context.mappings))
    if len(players) < 2 or players[0] == players[1]:
        raise SkippedError("the log stops before it names both players")
    if len(players) > 2:
        raise SkippedError(_CROWDED)
    return players[0], players[1]


def _mend_names(transcript: Transcript, garbled: dict[str, str]) -> None:
    for wrong, right in garbled.items():
        place = re.compile(rf"(?:(?<=@P)|(?<![\w-])){re.escape(wrong)}(?![\w-])")
        transcript.records = [
            (time, right.join(place.split(text if place.search(text) else plain(text))))
            for time, text in transcript.records
        ]
        transcript.warnings.append("a player's name is garbled in places, and was read as the nearest one")


def _lay_out(copies: _Copies, transcript: Transcript, players: tuple[str, str], pasted: bool) -> Evidence:
    context = copies.context
    evidence = Evidence(players, transcript.records, [], copies.warnings + transcript.warnings, transcript.utc)
    if copies.clients:
        from .joining import join_client_logs

        join_client_logs(evidence, copies.clients, context)
    elif pasted and not transcript.utc and context.options.date:
        midnight = ticks_of(dt.datetime.combine(context.options.date, dt.time()))
        evidence.timed = any(time % DAY for time, _ in evidence.records)
        evidence.records = [(midnight + time, text) for time, text in evidence.records]
    names = [context.pseudonyms.name(player) for player in players] if context.pseudonyms else None
    link = linker(context.cards.longest_name, context.mappings) if transcript.bare else None
    facts = SentenceReader(context.mappings, players, names, link, pasted).read(evidence.records)
    evidence.facts = sorted([*evidence.inserted, *facts], key=lambda fact: fact.record) if evidence.inserted else facts
    return evidence


def score_of(job: Job, context: Context, players: tuple[str, str]) -> Score | None:
    """What a log's narration gives as the result, from the side of the first of these players."""
    try:
        evidence = gather(job, context)
        scripts = split_games(evidence.facts)
    except Error:
        return None
    if not scripts:
        return None
    winners, winner = [script.winner for script in scripts], match_winner(scripts)
    whole = scripts[-1].number == len(scripts) and NOBODY not in winners
    score = Score((winners.count(0), winners.count(1)), 0, winner if winner in (0, 1) else None, whole)
    return score if evidence.players[0].casefold() == players[0].casefold() else score.flipped()
