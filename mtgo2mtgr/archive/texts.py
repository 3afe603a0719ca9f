"""Finds the matches in a text log, and gives each a token from its content."""

import zlib
from collections.abc import Iterator

from ..errors import Error, SkippedError
from ..mapping.facts import Fact
from ..mapping.sentences import SentenceReader, find_players, plain
from ..mapping.tables import Mappings
from ..readers.records import Record, Transcript
from ..readers.textlog import read_text_log
from .context import Context
from .sources import Source, token_of

_NOT_NARRATION = ("unmapped", "ignored", "more", "chat")


def looks_like_narration(head: bytes, mappings: Mappings) -> bool:
    try:
        records = read_text_log(head).records
    except Error:
        return False
    players = find_players(records, mappings)
    if len(players) < 2:
        if any(text.startswith("== Game ") for _, text in records):
            raise SkippedError("the log stops before a game begins")
        return False
    facts = SentenceReader(mappings, players, pasted=True).read([(t, text[:1000]) for t, text in records[:200]])
    return sum(fact.verb not in ("unmapped", "chat") for fact in facts) >= max(2, len(facts) // 5)


def _matches(records: list[Record], mappings: Mappings) -> Iterator[list[Record]]:
    """Matches that were pasted one after another: each opens with the roll of the dice."""
    rolls, turns = ([p for p in mappings.patterns if p.constants.verb == verb] for verb in ("roll", "turn"))
    start, played = 0, False
    for at, (_, text) in enumerate(records):
        is_roll, is_turn = (
            any(p.keyword in text and p.naming_regex.fullmatch(plain(text)) for p in kind) for kind in (rolls, turns)
        )
        if is_roll and played and at + 1 < len(records) and any(p.keyword in records[at + 1][1] for p in rolls):
            yield records[start:at]
            start, played = at, False
        played = played or is_turn
    yield records[start:]


def text_sources(data: bytes, label: str, context: Context) -> Iterator[Source]:
    for part, records in enumerate(_matches(read_text_log(data).records, context.mappings)):
        players = find_players(records, context.mappings)
        if len(players) == 2:
            reader = SentenceReader(context.mappings, players, pasted=True)
            sentences = [plain(text) for _, text in untitled(records, reader) if not reader.chat(text)]
            token = token_of("\n".join(sentences).encode())
            yield Source("text", label, token, zlib.crc32(data), tuple(players), data=data, match_id=part)


def untitled(records: list[Record], reader: SentenceReader) -> list[Record]:
    """From the first sentence of narration on."""

    def narrates(facts: list[Fact]) -> bool:
        return any(fact.verb not in _NOT_NARRATION for fact in facts)

    return next((records[at:] for at, record in enumerate(records) if narrates(reader.read([record]))), [])


def read_text(source: Source, context: Context) -> Transcript:
    transcript = read_text_log(source.read())
    records = list(_matches(transcript.records, context.mappings))[source.match_id]
    records = untitled(records, SentenceReader(context.mappings, source.players, pasted=True))
    first = next((time for time, _ in records if time), 0)  # a bot's own lines have no time
    transcript.records = [(time or first, text) for time, text in records]
    return transcript
