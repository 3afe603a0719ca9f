"""The file in which an archive keeps a match's notes and corrections. A person can read and edit it."""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from .. import limits
from ..errors import Error
from ..files import discard, write_atomically
from ..mapping.nodes import Node, read_yaml
from .model import FOLDER, Anchor, Annotations, Note

_HEADING = """\
# The notes and corrections of one match. mtgo2mtgr puts them into its replay each time that it makes it.
# Edit or delete any entry, and convert again. A turn is counted as the replay does, over both players.
"""
_NOTE_KEYS = ("game", "turn", "event", "occurrence", "time", "text", "glyphs", "variation", "author")
_LIFE_KEYS = ("game", "turn", "player", "life")
_LARGEST_GLYPH = 255


def file_name(token: str) -> str:
    return re.sub(r"[^\w-]", "_", token, flags=re.ASCII)[:100] + ".yaml"


def files_in(archive: Path) -> set[str]:
    """Their names."""
    try:
        return set(os.listdir(archive / FOLDER))
    except OSError:
        return set()


def read_annotations(archive: Path, token: str) -> Annotations:
    """Raises Error, naming the line, for anything wrong in the file."""
    path = archive / FOLDER / file_name(token)
    annotations = Annotations()
    if not path.is_file():
        return annotations
    sections = read_yaml(path).fields(("archetypes", "life", "notes"))
    if "archetypes" in sections:
        annotations.archetypes = {player: node.text() for player, node in sections["archetypes"].fields().items()}
    if "life" in sections:
        for entry in sections["life"].items():
            fields = entry.fields(_LIFE_KEYS, needs=_LIFE_KEYS)
            key = fields["game"].text(), fields["turn"].number(), fields["player"].text()
            annotations.life[key] = _life(fields["life"])
    if "notes" in sections:
        for entry in sections["notes"].items():
            fields = entry.fields(_NOTE_KEYS, needs=("game", "turn", "event"))
            annotations.notes[_anchor(fields)] = _note(fields)
    return annotations


def _life(node: Node) -> int:
    if not re.fullmatch(r"-?\d{1,6}", node.text()):
        raise node.error("expected a life total")
    return int(node.text())


def _anchor(fields: dict[str, Node]) -> Anchor:
    time = fields["time"].text() if "time" in fields else "0:00"
    if not re.fullmatch(r"\d{1,6}:[0-5]\d(?:\.\d{1,3})?", time):
        raise fields["time"].error("expected a time, such as 3:05")
    return Anchor(
        game=fields["game"].text(),
        turn=fields["turn"].number(),
        event=fields["event"].text(),
        occurrence=fields["occurrence"].number() if "occurrence" in fields else 1,
        time=time,
    )


def _note(fields: dict[str, Node]) -> Note:
    glyphs = tuple(node.number() for node in fields["glyphs"].items()) if "glyphs" in fields else ()
    if any(glyph > _LARGEST_GLYPH for glyph in glyphs):
        raise fields["glyphs"].error(f"a glyph is a number up to {_LARGEST_GLYPH}")
    text, author = (fields[key].text() if key in fields and fields[key].value else "" for key in ("text", "author"))
    variation = tuple(node.text() for node in fields["variation"].items()) if "variation" in fields else ()
    return Note(text=text, glyphs=glyphs, variation=variation, author=author)


def write_annotations(archive: Path, token: str, annotations: Annotations) -> Path:
    """Raises Error rather than write a file that is too large to be read again."""
    path = archive / FOLDER / file_name(token)
    sections = {
        "archetypes": annotations.archetypes,
        "life": [dict(zip(_LIFE_KEYS, (*key, life), strict=True)) for key, life in sorted(annotations.life.items())],
        "notes": [_entry(anchor, note) for anchor, note in annotations.notes.items()],
    }
    if annotations:
        filled = {name: section for name, section in sections.items() if section}
        text = yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=10_000)
        data = (_HEADING + text).encode("utf-8", "replace")
        if len(data) > limits.MAPPING_BYTES:
            raise Error(limits.too_large("the text of this match's notes", limits.MAPPING_BYTES))
        write_atomically(path, data)
    else:
        discard(path)
    return path


def _entry(anchor: Anchor, note: Note) -> dict[str, Any]:
    where = {"game": anchor.game, "turn": anchor.turn, "event": anchor.event, "occurrence": anchor.occurrence}
    said = {"text": note.text, "glyphs": list(note.glyphs), "variation": list(note.variation), "author": note.author}
    return where | {"time": anchor.time} | {key: value for key, value in said.items() if value}
