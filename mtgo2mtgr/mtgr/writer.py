"""Games to text."""

import re
from collections.abc import Iterable

from ..errors import Error
from .grammar import form_of
from .model import Game, Line
from .statements import AbilityEntry, Escape, SpellEntry, Statement
from .values import MANA_SYMBOL, spell_id, spell_tags

_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_WIDE_BRACES = str.maketrans("{}", "\uff5b\uff5d")


def write_statement(statement: Statement) -> str:
    return form_of(type(statement)).write(statement)


def write_line(line: Line) -> str:
    text = write_statement(line.statement)
    if isinstance(line.statement, Escape):
        return text
    if line.cause:
        text += f" by {line.cause}" + "".join(f" replacement {spell_id(n)}" for n in line.replacements)
    if line.glyphs or line.comment is not None or line.remark is not None:
        text += _annotation(line)
    return f"{line.time} {'  ' * line.depth}{text}"


def _annotation(line: Line) -> str:
    """Raises Error for one that the format has no way to write."""
    if isinstance(line.statement, SpellEntry | AbilityEntry) and (line.comment, line.remark) != (None, None):
        raise Error("an entry of the stack cannot have a comment; put it on the priority line")
    if any(not 0 <= glyph <= 255 for glyph in line.glyphs):
        raise Error("a glyph is a number from 0 to 255")
    text = "".join(f" ${glyph}" for glyph in line.glyphs)
    if line.comment is not None:
        text += f" {{{_as_a_comment(line.comment)}}}"
    if line.remark is not None:
        text += f" ;{_UNWRITABLE.sub(' ', line.remark)}"
    return text


def _as_a_comment(text: str) -> str:
    """A comment ends at the first closing brace and has no escapes, so braces that look the same stand in."""
    text = _UNWRITABLE.sub(" ", text)
    if "}" in text:
        text = text.translate(_WIDE_BRACES)
    return text + " " if MANA_SYMBOL.fullmatch(text) else text


def dumps(games: Iterable[Game]) -> str:
    """The text of a .mtgr file that holds these games.

    A comment is changed as far as it must be to parse: braces become full-width ones, and a line break a space.
    """
    return "\n".join(
        "\n".join([spell_tags(game.tags), *map(write_line, game.lines), game.result, ""]) for game in games
    )
