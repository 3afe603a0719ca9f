"""Replays a text that is known to parse, several times faster than `parse` and `replay` do.

Most of a file is lines that have been seen before, and entries that only repeat the state. So each different
line is parsed once, and the entries of a game that is known to be valid are passed over.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from . import statements as s
from .grammar import form_of
from .model import Game, Line
from .parser import ANYWHERE, CHILDREN, KEYWORD, with_tail
from .replay import Replayer
from .tags import parse_tags
from .values import RESULTS

_KEYWORD = re.compile(KEYWORD)
_PLAYED = CHILDREN[None] | CHILDREN[s.Deck] | CHILDREN[s.Turn] | CHILDREN[s.Step] | {"untap": (s.Step, s.Act)}


@dataclass(slots=True, eq=False)
class Skimmed:
    """A line with no time or place. It is shared, so it must not be changed."""

    line: Line
    spelled: str
    """The statement, without its cause and comments."""


@lru_cache(maxsize=32_768)
def _read(text: str, in_keyframe: bool = False) -> Skimmed:
    text = text.lstrip(" ")
    keyword = _KEYWORD.match(text)
    for kind in (CHILDREN[s.Keyframe] if in_keyframe else _PLAYED).get(keyword[1] if keyword else "", ANYWHERE):
        form = form_of(kind)
        if match := form.regex.fullmatch(text):
            end = match.start("_cause") - len(" by ") if match["_cause"] else match.start("_glyphs")
            return Skimmed(with_tail(Line("", 0, form.build(match)), match), text[:end])
    raise ValueError(text)


def _is_below(line: str, indent: str) -> bool:
    return line.partition(" ")[2].startswith(indent) or line[:1] in "%"


class SkimmedGame:
    """One game. `replayer` keeps up with `lines`."""

    def __init__(self, tags: dict[str, str], body: list[str], first: int, valid: bool) -> None:
        self.tags = tags
        self.replayer = Replayer(Game(tags, [], tags["Result"]))
        self._body = body
        self._first = first
        self._needs_entries = not valid or " incomplete " in "".join(body[:-1])

    def lines(self) -> Iterator[tuple[int, str, Skimmed]]:
        """Those that `replay` gives, each with its number in the file and its time."""
        body = self._body
        apply = self.replayer.apply
        at = 0
        end = len(self._body)
        while at < end:
            time, _, text = body[at].partition(" ")
            at = start = at + 1
            if not "0" <= time < ":":  # it does not start with a digit
                continue
            skimmed = _read(text)
            kind = type(skimmed.line.statement)
            if kind is s.Keyframe or kind is s.Priority:
                deeper = " " * (len(text) - len(text.lstrip(" ")) + 1)
                usual = f"{time} {deeper}"
                while at < end and (body[at].startswith(usual) or _is_below(body[at], deeper)):
                    at += 1
                if kind is s.Keyframe:
                    self._keyframe(skimmed.line, body[start:at])
            else:
                apply(skimmed.line, [])
            yield self._first + start - 1, time, skimmed

    def _keyframe(self, keyframe: Line, children: list[str]) -> None:
        if self._needs_entries or not self.replayer.state.turn:
            texts = (child.partition(" ")[2] for child in children if child[:1].isdigit())
            self.replayer.apply(keyframe, [_read(text, True).line for text in texts])


def skim(text: str, valid: bool) -> Iterator[SkimmedGame]:
    """`text` has LF line ends."""
    lines = text.split("\n")
    at = 0
    while at < len(lines):
        if not lines[at].startswith("["):
            at += 1
            continue
        start = lines.index("", at) + 1
        tags = parse_tags(lines[at : start - 1], at + 1, [])
        at = next(number for number in range(start, len(lines)) if lines[number] in RESULTS)
        yield SkimmedGame(tags, lines[start:at], start + 1, valid)
