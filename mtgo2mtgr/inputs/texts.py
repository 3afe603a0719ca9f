"""Finds the matches in a text log, and gives each a token from its content."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from typing import Any

from ..errors import Error, SkippedError
from ..mapping.lines import whole_sentences
from ..mapping.players import find_players
from ..mapping.sentences import SentenceReader, plain
from ..mapping.tables import Mappings
from ..readers.records import Record, Transcript, moment_of
from ..readers.textlog import BOT_EVENT, TextLog, read_text_log
from ..settings.pseudonyms import as_token
from .file_access import Place
from .sources import Source, digest_of, token_of


def looks_like_narration(head: bytes, mappings: Mappings) -> bool:
    try:
        log = read_text_log(head)
    except Error:
        return False
    players = _players(log, 0, len(log.lines), mappings)
    if len(players) < 2:
        if any(text.startswith("== Game ") for _, text in log.lines):
            raise SkippedError("the log stops before a game begins")
        return False
    facts = SentenceReader(mappings, players, pasted=True).read([(t, text[:1000]) for t, text in log.lines[:200]])
    return sum(fact.verb not in ("unmapped", "chat") for fact in facts) >= max(2, len(facts) // 5)


def _players(log: TextLog, start: int, stop: int, mappings: Mappings) -> list[str]:
    """A line without a time, among lines that have one, may be chat."""
    players = find_players([log.lines[at] for at in range(start, stop) if at in log.clocked], mappings)
    return players if len(players) == 2 else find_players(log.lines[start:stop], mappings)


def _matches(lines: list[Record], mappings: Mappings) -> Iterator[tuple[int, int]]:
    """Where each match starts and stops, of those pasted one after another: each opens with the roll of the dice."""
    rolls, turns = ([p for p in mappings.patterns if p.constants.verb == verb] for verb in ("roll", "turn"))
    start = 0
    played = False
    for at, (_, text) in enumerate(lines):
        is_roll, is_turn = (
            any(p.keyword in text and p.naming_regex.fullmatch(plain(text)) for p in kind) for kind in (rolls, turns)
        )
        if is_roll and played and at + 1 < len(lines) and any(p.keyword in lines[at + 1][1] for p in rolls):
            yield start, at
            start = at
            played = False
        played = played or is_turn
    yield start, len(lines)


def text_sources(data: bytes, label: str, mappings: Mappings) -> Iterator[Source]:
    """Each holds its own match's lines, packed, so that a text of many is read only once."""
    whole = read_text_log(data)
    notes: dict[str, str] = {}
    for start, stop in _matches(whole.lines, mappings):
        players = _players(whole, start, stop, mappings)
        log = whole.part(start, stop)
        log.notes, notes = _bots_notes(log, notes)
        if len(players) != 2:
            continue
        reader = SentenceReader(mappings, players, pasted=True)
        records = _records(log, reader)
        story = [plain(text) for _, text in records if not reader.chat(text)]
        lines = {
            "lines": log.lines,
            "clocked": sorted(log.clocked),
            "utc": log.utc,
            "bare": log.bare,
            "notes": log.notes,
        }
        digest = digest_of(json.dumps(lines).encode())
        content = json.dumps({"log": lines, "players": players, "story": story}).encode()
        began = records[0][0] if records and moment_of(records[0][0]) else 0
        token = token_of("\n".join(story).encode())
        place = Place(zlib.compress(content, 1))
        yield Source(
            "text", label, token, zlib.crc32(content), place, len(content), tuple(players), began, digest=digest
        )


def _bots_notes(log: TextLog, earlier: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """A bot's notes for this match, and for the next: a bot may announce a match before its first sentence."""
    own = dict(earlier)
    following: dict[str, str] = {}
    last_turn = max((at for at, (_, text) in enumerate(log.lines) if text.startswith("Turn ")), default=len(log.lines))
    for at, (_, text) in enumerate(log.lines):
        if note := BOT_EVENT.fullmatch(text):
            (own if at < last_turn else following).setdefault(note[1], note[2])
    return own, following


def _records(log: TextLog, reader: SentenceReader) -> list[Record]:
    records = whole_sentences(log, reader)
    first = next((time for time, _ in records if time), 0)  # a bot's own lines have no time
    return [(time or first, text) for time, text in records]


def _content(source: Source) -> dict[str, Any]:
    """An archive keeps it as evidence, so later versions must go on reading it."""
    content: dict[str, Any] = json.loads(zlib.decompress(source.place.read()))
    return content


def read_text(source: Source, mappings: Mappings) -> Transcript:
    content = _content(source)
    kept = content["log"]
    log = TextLog(list(map(tuple, kept["lines"])), set(kept["clocked"]), kept["utc"], kept["bare"], kept["notes"])
    records = _records(log, SentenceReader(mappings, content["players"], pasted=True))
    event = log.notes.get("Event", "")
    return Transcript(source.token, records, utc=log.utc, bare=log.bare, event=event, round=log.notes.get("Round", ""))


def earlier_tokens(source: Source) -> list[str]:
    """The token that a text had at each length before it grew to this one, the latest first."""
    try:
        story = _content(source)["story"]
    except Error:
        return []  # converting it will say why
    digest = hashlib.sha256()
    tokens = list[str]()
    for sentence in story[:-1]:
        digest.update((f"\n{sentence}" if tokens else sentence).encode())
        tokens.append(as_token(digest.digest()))
    return tokens[::-1]
