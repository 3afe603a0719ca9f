"""Takes the notes and corrections out of a replay, or out of a page that a reader has sent back."""

import base64
import json
import re
import zlib
from typing import NamedTuple

from .. import limits
from ..errors import Error
from ..mtgr.io import as_saved, games_in
from ..mtgr.model import Game
from ..mtgr.own_tags import ANNOTATOR, CORRECTED_ARCHETYPE, CORRECTED_LIFE
from ..mtgr.writer import write_line
from ..text import clean, decode
from .anchors import Event, events_of
from .model import Annotations, Note

_PAGE_DATA = re.compile(r'<script id="data" type="application/json">([^<]*)</script>')
_LIFE = re.compile(r"(\d{1,4}):([12]):(-?\d{1,6})")


class Annotated(NamedTuple):
    """One match of a file, with its notes and corrections."""

    token: str
    annotations: Annotations


def read_annotated(data: bytes, name: str) -> list[Annotated]:
    """The notes and corrections of each match in the file that has any. Raises Error."""
    if data.lstrip()[:9].lower() == b"<!doctype":
        data = _replay_in_page(data, name)
    by_token: dict[str, Annotations] = {}
    for game in games_in(as_saved(data), name, lambda warning: None):
        _add(game, by_token.setdefault(game.tags["Match"], Annotations()))
    return [Annotated(token, annotations) for token, annotations in by_token.items() if annotations]


def _replay_in_page(data: bytes, name: str) -> bytes:
    """Undoes what site/match_page.py and page/saving.js pack."""
    found = _PAGE_DATA.search(decode(data))
    try:
        packed = base64.b64decode(json.loads(found[1] if found else "")[1])
        text: str = json.loads(zlib.decompressobj().decompress(packed, limits.MTGR_BYTES))["text"]
        return text.encode("utf-8", "replace")
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error, RecursionError) as error:
        raise Error(f"{name}: this is no page of a match, or it is damaged; save it again from the page") from error


def _add(game: Game, annotations: Annotations) -> None:
    tags = game.tags
    author = clean(tags.get(ANNOTATOR, "")).strip("?")
    for event in events_of(game):
        note = _note_on(event, author)
        if note is not None:
            annotations.notes[event.anchor] = note
    for seat, player in enumerate(game.players, 1):
        if archetype := tags.get(CORRECTED_ARCHETYPE.format(seat=seat)):
            annotations.archetypes[player] = clean(archetype)
    for turn, place, life in _LIFE.findall(tags.get(CORRECTED_LIFE, "")):
        annotations.life[tags["Game"], int(turn), game.players[int(place) - 1]] = int(life)


def _note_on(event: Event, author: str) -> Note | None:
    lines = [event.line, *event.details]
    comments = [line.comment for line in lines if line.comment is not None]
    glyphs = tuple(dict.fromkeys(glyph for line in lines for glyph in line.glyphs))
    if not comments and not glyphs and not event.variation:
        return None
    indent = len("- ") + 2 * min((line.depth for line in event.variation), default=0)
    variation = tuple(write_line(line)[indent:] for line in event.variation)
    return Note(text=clean(" ".join(comments)).strip(), glyphs=glyphs, variation=variation, author=author)
