"""Reads every copy of a match, and takes the best of them as its evidence."""

import datetime as dt
import re
import zlib
from typing import TYPE_CHECKING

from ..errors import Error, SkippedError
from ..inputs.jobs import Job
from ..inputs.places import reading
from ..inputs.sources import Source
from ..mapping.bare import linker
from ..mapping.players import client_players, find_players, has_strangers, sort_out_names
from ..mapping.sentences import SentenceReader, plain
from ..readers.gamelog import read_game_log
from ..readers.records import DAY, Transcript, ticks_of
from ..settings.context import Context
from .evidence import Evidence

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch

_CROWDED = "the game has three or more players, and .mtgr holds games of two"


class _Copies:
    """The copies read so far. Of the narrations, only the fullest is held."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.fullest: tuple[Transcript, Source] | None = None
        self.clients: list[tuple[ClientMatch, Source]] = []
        self.warnings: list[str] = []
        self._seen: set[tuple[int, int]] = set()

    def shown(self, source: Source) -> str:
        return self.context.pseudonyms.label(source.label) if self.context.pseudonyms else source.label

    def read(self, source: Source) -> None:
        data = source.place.read()
        if (key := (len(data), zlib.crc32(data))) in self._seen:
            return
        self._seen.add(key)
        if source.kind == "game log":
            self._compare(read_game_log(data), source)
        elif source.kind == "text":
            from ..inputs.texts import read_text

            self._compare(read_text(source), source)
        else:
            from ..readers.frames import read_excerpt

            self.clients.append((read_excerpt(data, states=not self.context.options.narration_only), source))

    def _compare(self, transcript: Transcript, source: Source) -> None:
        if self.fullest is None:
            self.fullest = transcript, source
            return
        copies = [self.fullest, (transcript, source)]
        copies.sort(key=lambda copy: (-len(copy[0].records), bool(copy[0].warnings), copy[1].start))
        (best, used), (other, unused) = copies
        self.fullest = best, used
        differing = (
            at
            for at, (one, two) in enumerate(zip(best.records, other.records, strict=False), 1)
            if one[1] != two[1] and plain(one[1]) != plain(two[1])
        )
        if source.kind != "text" and (at := next(differing, None)):
            self.warnings.append(
                f"copies disagree from sentence {at} on: {self.shown(used)} was used, not {self.shown(unused)}"
            )


def gather(job: Job, context: Context) -> Evidence:
    """Raises Error if no copy can be read."""
    copies, failures = _Copies(context), []
    for source in job.sources:
        try:
            with reading():
                copies.read(source)
        except Error as error:
            failures.append(error)
            copies.warnings.append(f"the copy {copies.shown(source)} was not used: {error}")
    if not copies.fullest and not copies.clients:
        raise failures[0]
    transcript = copies.fullest[0] if copies.fullest else Transcript(job.token, [])
    pasted = job.sources[0].kind == "text"
    evidence = _lay_out(copies, transcript, _players(copies, transcript), pasted)
    if has_strangers((f.says.how for f in evidence.facts if f.verb == "unmapped"), evidence.players, context.mappings):
        seating = sort_out_names(evidence.records, context.mappings)
        if seating.crowded:
            raise SkippedError(_CROWDED)
        if not copies.clients and len(seating.players) == 2:
            _mend_names(transcript, seating.garbled)
            evidence = _lay_out(copies, transcript, (seating.players[0], seating.players[1]), pasted)
    return evidence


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
