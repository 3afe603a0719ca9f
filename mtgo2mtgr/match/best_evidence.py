"""Reads every copy of a match, and takes the best of them as its evidence."""

import datetime as dt
import re
import zlib
from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING

from ..errors import Error, SkippedError
from ..game.boundaries import split_games
from ..game.winners import match_winner
from ..inputs.event.roster import Entrant
from ..inputs.event.scores import Score
from ..inputs.file_access import reading
from ..inputs.jobs import Job
from ..inputs.sources import Source
from ..mapping.bare_names import linker
from ..mapping.facts import NOBODY, Verb, with_verb
from ..mapping.players import client_players, find_players, has_strangers, sort_out_names
from ..mapping.sentences import SentenceReader, plain
from ..readers.gamelog import read_game_log
from ..readers.records import DAY, Record, Transcript, ticks_of
from ..settings.context import Context
from .copies import Copy, read_copy
from .cut_copies import fullest_first, stitched
from .disputes import Dispute, describe_dispute
from .evidence import Evidence
from .joint_narration import combine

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

    def read_all(self, job: Job) -> list[Error]:
        """Return what was wrong with each copy that could not be read."""
        failures = []
        for source in sorted(job.sources, key=lambda source: _precedence(source, job)):
            try:
                with reading():
                    self.read(source)
            except Error as error:
                failures.append(error)
                self.warnings.append(f"the copy {self.context.shown_label(source.label)} was not used: {error}")
        self.narrations.sort(key=fullest_first)
        return failures

    def settle(self, job: Job, players: tuple[str, str]) -> tuple[Transcript, Source, Dispute]:
        """One narration from them all, with the copy that it starts from."""
        mappings = self.context.mappings

        def ends_the_match(records: list[Record]) -> bool:
            return read_copy("", records, False, players, mappings).winner is not None

        self.narrations = stitched(self.narrations, ends_the_match)
        fullest, source = self.narrations[0]
        rivals = [narration for narration in self.narrations[1:] if _texts(narration[0]) != _texts(fullest)]
        witnesses = self._witnesses(job, source, players)
        if source.kind == "text" or not (rivals or witnesses):
            return fullest, source, Dispute()
        logs = {}
        for transcript, its_source in [(fullest, source), *rivals]:
            copy = read_copy(its_source.label, transcript.records, bool(transcript.warnings), players, mappings)
            logs[copy] = transcript, its_source
        if not any(copy.games for copy in logs):
            return fullest, source, Dispute()
        records, first, dispute = combine(list(logs), witnesses, players)
        transcript, source = logs[first]
        return replace(transcript, records=records), source, dispute

    def _witnesses(self, job: Job, game_log: Source, players: tuple[str, str]) -> list[Copy]:
        """The narration of the client logs that the other player has sent."""
        if len(set(job.senders.values())) < 2:
            return []
        witnesses = []
        for match, source in self.clients:
            if source.folder != game_log.folder:
                records = [record for game in match.games.values() for record in game.records]
                witnesses.append(read_copy(source.label, records, True, players, self.context.mappings))
        return witnesses


def _texts(transcript: Transcript) -> list[str]:
    return [text for _, text in transcript.records]


def gather(job: Job, context: Context) -> Evidence:
    """Raises Error if no copy can be read."""
    copies = _Copies(context)
    failures = copies.read_all(job)
    if not copies.narrations and not copies.clients:
        raise failures[0]
    transcript = copies.narrations[0][0] if copies.narrations else Transcript(job.token, [])
    players = _players(copies, transcript)
    source = job.sources[0]
    is_pasted = source.kind == "text"
    dispute = Dispute()
    if copies.narrations:
        transcript, source, dispute = copies.settle(job, players)
    evidence = _lay_out(copies, transcript, players, is_pasted)
    if true_players := _players_on_a_second_look(evidence, copies, transcript):
        evidence = _lay_out(copies, transcript, true_players, is_pasted)
    evidence.has_every_copy = not failures
    evidence.event = transcript.event
    evidence.round = transcript.round
    sender = job.senders.get(source.label) or job.usual_player or ""
    evidence.zone = job.entrants.get(sender.casefold(), Entrant()).zone
    if dispute.games:
        evidence.disputed = dispute.games
        evidence.dispute = describe_dispute(dispute, job, players, context)
        files = " and ".join(context.shown_label(copy.label) for copy, _ in dispute.sides)
        evidence.warnings.append(f"copies disagree from {dispute.where} on: {files}")
    return evidence


def _players_on_a_second_look(evidence: Evidence, copies: _Copies, transcript: Transcript) -> tuple[str, str] | None:
    """Sentences about other people mean a third player or a garbled name. The latter is mended in the transcript."""
    mappings = copies.context.mappings
    unmapped = (fact.says.how for fact in with_verb(evidence.facts, Verb.UNMAPPED))
    if not has_strangers(unmapped, evidence.players, mappings):
        return None
    seating = sort_out_names(evidence.records, mappings)
    if seating.crowded:
        raise SkippedError(_CROWDED)
    if copies.clients or len(seating.players) != 2:
        return None
    _mend_names(transcript, seating.garbled)
    return seating.players[0], seating.players[1]


def _precedence(source: Source, job: Job) -> tuple[bool, bool, bool, int, int]:
    """Of equal copies the first is used, so it is the one that knows most, whatever the order of the inputs."""
    return not source.dated, source.label not in job.senders, not source.start, source.start, source.stamp


def _players(copies: _Copies, transcript: Transcript) -> tuple[str, str]:
    context = copies.context
    matches = [match for match, _ in copies.clients]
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
        from .client_logs import join_client_logs

        join_client_logs(evidence, copies.clients, context)
    elif pasted and not transcript.utc and context.options.date:
        midnight = ticks_of(dt.datetime.combine(context.options.date, dt.time()))
        evidence.timed = any(time % DAY for time, _ in evidence.records)
        evidence.records = [(midnight + time, text) for time, text in evidence.records]
    names = [context.pseudonyms.name(player) for player in players] if context.pseudonyms else None
    link = linker(context.cards.longest_name, context.mappings) if transcript.bare else None
    facts = SentenceReader(context.mappings, players, names, link, pasted).read(evidence.records)
    if evidence.inserted:
        facts = sorted([*evidence.inserted, *facts], key=attrgetter("record"))
    evidence.facts = facts
    return evidence


def score_of(job: Job, context: Context, players: tuple[str, str]) -> Score | None:
    """What a log's narration gives as the result, from the side of the first of these players."""
    try:
        evidence = gather(job, context)
        games = split_games(evidence.facts)
    except Error:
        return None
    if not games:
        return None
    winners = [game.winner for game in games]
    winner = match_winner(games)
    whole = games[-1].number == len(games) and NOBODY not in winners
    score = Score((winners.count(0), winners.count(1)), 0, winner if winner in (0, 1) else None, whole)
    return score if evidence.players[0].casefold() == players[0].casefold() else score.flipped()
