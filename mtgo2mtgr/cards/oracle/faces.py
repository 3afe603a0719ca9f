"""Compiles a card's record, as Scryfall has it."""

import re
from dataclasses import replace
from typing import Any

from ..effects import Stake, Unread
from ..model import DISCOUNT, Card, Face

NO_TEXT = Unread(tuple(Stake), "the card data has no text for it")
_DISCOUNT = re.compile(r"his spell costs [^.]* less to cast|^Affinity for", re.MULTILINE)
_BASIC_MANA = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}


def compile_card(row: dict[str, Any]) -> Card:
    return Card(row["name"], row["layout"], tuple(map(_compile_face, row["faces"])))


def with_text(face: Face, text: str) -> Face:
    """The face with this rules text in place of its own."""
    from .paragraphs import compile_text  # late, since a card of the embedded table needs no compiler

    compiled = compile_text(text, face.name, is_spell=not face.types)
    return replace(
        face,
        keywords=(*compiled.keywords, DISCOUNT) if _DISCOUNT.search(text) else tuple(compiled.keywords),
        abilities=tuple(compiled.abilities),
        statics=tuple(compiled.statics),
        unread=tuple(compiled.unread) if text or face.types else (NO_TEXT,),
        granted=tuple(compiled.granted),
    )


def _compile_face(record: dict[str, Any]) -> Face:
    type_line = record.get("type_line", "")
    text = record.get("oracle_text", "")
    for land, color in _BASIC_MANA.items():
        if "Land" in type_line and land in type_line:
            text += f"\n{{T}}: Add {{{color}}}."
    power, toughness, loyalty = (
        _number(record.get(key)) for key in ("power", "toughness", "defense" if "defense" in record else "loyalty")
    )
    type_line = type_line.replace(" — ", " ").removeprefix("Token ")
    cost = record.get("mana_cost", "")
    colors = record.get("colors", "")
    return with_text(Face(record["name"], type_line, cost, power, toughness, loyalty, colors=colors), text)


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,6}", text) else None
