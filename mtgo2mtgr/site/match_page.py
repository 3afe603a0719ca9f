"""A match's page: its replay, what its cards look like, and the viewer, all packed."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..cards.database.lookup import Cards
from ..cards.description import understood_of
from ..cards.effects import AddMana
from ..cards.model import COLORS, Face
from ..mtgr.quick import names_in
from .frame import as_json, asset, built, packed, page

_ORIGIN = re.compile(r"https?://[\w.-]+(?::\d+)?(?=/)", re.ASCII)


@cache
def _viewer() -> str:
    return packed({"style": built("match.css"), "body": asset("match.html"), "script": built("match.js")})


@lru_cache(maxsize=2)
def _cards(sources: tuple[Path, ...], stamps: tuple[str, ...]) -> Cards:
    return Cards(sources)


def colors_of(face: Face) -> str:
    """The colours of a card's frame: a land has those of its mana."""
    return "".join(letter for letter, color in COLORS.items() if color in face.traits) or _land_colors(face)


def _land_colors(face: Face) -> str:
    made = "".join(e.colors for ability in face.mana for e in ability.effects if isinstance(e, AddMana))
    return "".join(letter for letter in COLORS if letter in made) if "land" in face.types else ""


@lru_cache(maxsize=16_384)
def _faces(cards: Cards, name: str, token: bool, pictures: bool) -> dict[str, dict[str, Any]]:
    """What the viewer shows of each face of a card or token, by the name that it looks them up by."""
    card, _ = cards.token(name) if token else cards.named(name)
    prefix = "token " if token else ""
    found = {}
    for face in card.faces:
        text = cards.text_of(card, face)
        picture = cards.picture_of(face) if pictures and card.layout != "token" else None
        facts = {
            "cost": face.cost,
            "types": face.type_line,
            "colors": colors_of(face),
            "pt": None if face.power is None else f"{face.power}/{face.toughness}",
            "text": text,
            "understood": None if text else understood_of(face),
            "others": [other.name for other in card.faces if other is not face],
            "picture": picture if picture and _ORIGIN.match(picture) else None,
        }
        found[prefix + face.name] = {key: value for key, value in facts.items() if value}
    return found


def match_page(title: str, text: str, sources: dict[Path, str], pictures: bool) -> bytes:
    """`sources` are the user's card data, each with its stamp."""
    cards = _cards(tuple(sources), tuple(sources.values()))
    faces: dict[str, dict[str, Any]] = {}
    for name, is_token in names_in(text):
        faces |= _faces(cards, name, is_token, pictures)
    origins = {found[0] for face in faces.values() if (found := _ORIGIN.match(face.get("picture", "")))}
    data = as_json([_viewer(), packed({"text": text, "faces": faces})])
    body = "<noscript>This replay needs JavaScript.</noscript>"
    return page(title, body, data=data, code=built("unpack.js"), origins=origins)
