"""Puts the lines of a text log back together: a sentence or a chat message may run over several."""

from ..readers.records import Record
from ..readers.textlog import BOT_CHAT, BOT_LINE, TextLog
from .facts import ENDINGS
from .sentences import SentenceReader

_MOST_LINES = 12  # of one sentence
_UNREAD = "unmapped"
_PLAY_GOES_ON = frozenset({"play", "cast", "activate", "attack", "block", "turn"})
_NEXT_GAME = frozenset({"roll", "join", "play-first", "play-last", "mulligan", "keep", "game"})


def whole_sentences(log: TextLog, reader: SentenceReader) -> list[Record]:
    """One record for each sentence or message in one match's lines, from the first sentence of narration on."""
    lines = log.lines
    clocked = log.clocked
    verbs = [_verb(text, reader) for _, text in lines]
    at = next((at for at, verb in enumerate(verbs) if verb not in (_UNREAD, "ignored", "more", "chat")), len(lines))
    records: list[Record] = []
    while at < len(lines):
        end = (
            _end_of_chat(lines, verbs, clocked, at)
            if verbs[at] == "chat"
            else _end_of_sentence(lines, verbs, at, reader)
        )
        records.append((lines[at][0], " ".join(text for _, text in lines[at:end])))
        at = end
    return records


def _verb(text: str, reader: SentenceReader) -> str:
    facts = reader.read([(0, text)])
    return facts[0].verb if facts else "ignored"


def _end_of_sentence(lines: list[Record], verbs: list[str], start: int, reader: SentenceReader) -> int:
    """Lines are joined only if one of them means nothing alone, and together they mean something."""
    text = lines[start][1]
    end = start + 1
    if verbs[start] != _UNREAD and (
        text.endswith((".", ")")) or verbs[start + 1 : start + 2] not in ([_UNREAD], ["more"])
    ):
        return end
    for at in range(start + 1, min(start + _MOST_LINES, len(lines))):
        is_open = text.count("(") > text.count(")")
        if verbs[at] not in (_UNREAD, "more", "ignored") and not (is_open and verbs[at] == "chat"):
            break
        text = f"{text} {lines[at][1]}"
        if _verb(text, reader) not in (_UNREAD, "chat"):
            end = at + 1
            if text.endswith((".", ")")):
                break
    return end


def _end_of_chat(lines: list[Record], verbs: list[str], clocked: set[int], start: int) -> int:
    """Where lines have times, a message runs to the next one. Elsewhere only the sense can tell."""
    by_bot = lines[start][1].startswith(BOT_CHAT)
    end = start + 1
    while end < len(lines) and end not in clocked:
        is_bots = by_bot and BOT_LINE.match(lines[end][1])
        is_belied = verbs[end] in ENDINGS and _is_belied(lines, verbs, end)
        if not ((start in clocked and not is_bots) or verbs[end] == _UNREAD or is_belied):
            break
        end += 1
    return end


def _is_belied(lines: list[Record], verbs: list[str], ending: int) -> bool:
    """Whether the game goes on after this ending, or has another of the same kind."""
    for at in range(ending + 1, len(lines)):
        if verbs[at] in _NEXT_GAME:
            break
        if verbs[at] in _PLAY_GOES_ON or (verbs[at] == verbs[ending] != "score" and lines[at][1] != lines[ending][1]):
            return True
    return False
