"""Games to text."""

from collections.abc import Iterable

from .grammar import form_of
from .model import Game, Line
from .statements import Escape, Statement
from .values import spell_id, spell_tags


def write_statement(statement: Statement) -> str:
    return form_of(type(statement)).write(statement)


def write_line(line: Line) -> str:
    text = write_statement(line.statement)
    if isinstance(line.statement, Escape):
        return text
    if line.cause:
        text += f" by {line.cause}" + "".join(f" replacement {spell_id(n)}" for n in line.replacements)
    text += "".join(f" ${glyph}" for glyph in line.glyphs)
    if line.comment is not None:
        text += f" {{{line.comment}}}"
    if line.remark is not None:
        text += f" ;{line.remark}"
    return f"{line.time} {'  ' * line.depth}{text}"


def dumps(games: Iterable[Game]) -> str:
    """The text of a .mtgr file that holds these games."""
    return "\n".join(
        "\n".join([spell_tags(game.tags), *map(write_line, game.lines), game.result, ""]) for game in games
    )
