"""Looks cards up in the embedded table and the user's own data."""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ...errors import Error
from ...text import folded
from ..effects import Token
from ..model import Card, Face, Named
from ..oracle.faces import compile_card, with_text
from .card_codec import unpack
from .sources import indexed
from .table import Table

EMBEDDED = Path(__file__).with_name("cards.gz")

_WORD_END = re.compile(r"(?<=[^\s,])(?=$|[\s,:]|\.(?:$|[ (])|'s\b)")
_LONGEST_NAME = 150


@cache
def _embedded() -> Table:
    if table := Table.open(EMBEDDED):
        return table
    raise Error(f"{EMBEDDED}: the card table is damaged; install mtgo2mtgr again")


def checksum_of(text: str) -> int:
    """Marks each card that the embedded table has from mappings/cards.yaml, which need not be compiled again."""
    return zlib.crc32(text.encode("utf-8", "replace"))


def unknown(name: str) -> Named:
    face = Face(name)
    return Card(name, "unknown", (face,)), face


class Cards:
    """`sources` are bulk files and CardDataSource folders, best first. `texts` replace cards' rules text."""

    def __init__(self, sources: Sequence[Path] = (), texts: Mapping[str, str] | None = None) -> None:
        self._sources = sources
        self._texts = texts or {}
        self.named: Callable[[str], Named] = cache(self._look_up)
        """The card and the face with this name. An unknown one has `?` for its types."""
        self.sets_of: Callable[[str], frozenset[str]] = cache(self._look_up_sets)
        """The codes of the sets in which the card with this name was printed."""
        self._cards: dict[str, Card] = {}
        self._tokens: dict[tuple[str, Token | None], Named] = {}

    @cached_property
    def own_tables(self) -> list[Table]:
        return [indexed(source) for source in self._sources]

    def _row(self, key: str) -> Any:
        # The install knows faces as separate cards, so it is asked last for facts.
        return _embedded().get(key) or next(filter(None, (t.get(key) for t in self.own_tables[::-1])), None)

    def name_of(self, catalog: int) -> str | None:
        rows = (table.get(f"I{catalog}") for table in (*self.own_tables, _embedded()))
        return next(filter(None, rows), None)

    def _look_up_sets(self, name: str) -> frozenset[str]:
        rows = (table.get("S" + name) for table in (_embedded(), *self.own_tables))
        return frozenset(code for row in rows if row for code in row.split())

    def text_of(self, card: Card, face: Face) -> str | None:
        """A face's rules text, which only the user's own card data has."""
        rows = (table.get("N" + name) for table in self.own_tables[::-1] for name in (card.name, face.name))
        faces = (each for row in rows if isinstance(row, dict) for each in row["faces"] if each["name"] == face.name)
        return next(filter(None, (each.get("oracle_text") for each in faces)), None)

    def picture_of(self, face: Face) -> str | None:
        return next(filter(None, (table.get("P" + face.name) for table in self.own_tables[::-1])), None)

    def _look_up(self, name: str) -> Named:
        spelled = re.sub(r"\s*//?\s*", " // ", name).replace("’", "'").replace("Æ", "Ae")
        if name.endswith(" Token"):
            return self.token(name)
        row = self._row("N" + name) or self._row("N" + spelled)
        if not row and (short := re.sub(r", [^']+(?='s )", "", name)) != name and self._row("N" + short):
            return self.named(short)  # MTGO spells a legend's name out, even inside another name
        row = self._row("N" + row) if isinstance(row, str) else row
        if not row or isinstance(row, str):
            return self.token(name) if self._row("T" + name) else unknown(name)
        card = _card(row)
        text = self._texts.get(card.name)
        if text and _embedded().get("X" + card.name) != checksum_of(text):
            card.faces = (with_text(card.faces[0], text), *card.faces[1:])
        card = self._cards.setdefault(card.name, card)
        return card, next((face for face in card.faces if face.name == name), card.faces[0])

    @cached_property
    def names_by_folded(self) -> dict[str, str]:
        return {folded(name): name for table in (*self.own_tables, _embedded()) for name in table.keys("N")}

    def find(self, typed: str) -> Card | None:
        """By a name as a person types it, or as Arena does."""
        name = re.sub(r"\s*/+\s*", " // ", " ".join(typed.split()))
        card = self.named(name)[0]
        if card.layout in ("unknown", "token"):
            spellings = (folded(name), folded(name.partition(" // ")[0]))
            card = self.named(next(filter(None, map(self.names_by_folded.get, spellings)), name))[0]
        if card.layout == "unknown":
            card = self.named(name.title())[0]  # a token
        return card if card.faces[0].type_line else None

    def token(self, name: str, described: Token | None = None) -> Named:
        """Several tokens share a name, and the description of one tells which it is."""
        found = self._tokens.get((name, described))
        if found is None:
            found = self._tokens[name, described] = self._choose_token(name.removesuffix(" Token"), described)
        return found

    def _choose_token(self, name: str, described: Token | None) -> Named:
        if not self._row("T" + name):
            name = name.removesuffix(" Role")
        rows = self._row("T" + name)
        if not rows and self._row("N" + name):  # a copy of a card
            return self.named(name)
        faces = [_card(row).faces[0] for row in rows or ()]
        face = _described_face(name, described, faces) if described and described.size else _usual_face(name, faces)
        return Card(name, "token", (face,)), face

    def singular(self, name: str) -> str:
        """The name of each of several tokens."""
        options = (name, name[:-1], name[:-2], name[:-3] + "f", name[:-3] + "y")
        known = (option for key in "TN" for option in options if self._row(key + option))
        return next(known, name.removesuffix("s")) if name.endswith("s") else name

    def longest_name(self, text: str) -> int:
        """The length of the longest card or token name that the text starts with."""
        tables = (_embedded(), *self.own_tables)
        best = 0
        for end in _WORD_END.finditer(text, 0, _LONGEST_NAME):
            name = text[: end.start()].replace("/", " // ") if " // " not in text else text[: end.start()]
            keys = ("N" + name, "T" + name.removesuffix(" Token"))
            if not any(table.has_prefix(key) for table in tables for key in keys):
                break
            if any(table.has_prefix(key + "\t") for table in tables for key in keys):
                best = end.start()
        return best


def _card(row: Any) -> Card:
    card: Card = unpack(row) if isinstance(row, list) else compile_card(row)
    return card


def _described_face(name: str, described: Token, faces: list[Face]) -> Face:
    """Of the tokens of one name, the one that an effect describes, with the types and keywords that it gives it."""
    assert described.size
    power, toughness = described.size
    words = " ".join(described.words)
    type_line = words if "creature" in words else f"creature {name}"

    def misfit(face: Face) -> tuple[bool, bool]:
        return set(face.keywords) != set(described.keywords), not face.statics or power > 0

    same_size = [face for face in faces if (face.power, face.toughness) == described.size]
    face = min(same_size, key=misfit, default=None) or Face(name, type_line, "", power, toughness)
    return replace(face, keywords=described.keywords, type_line=f"{type_line} {name}" if words else face.type_line)


def _usual_face(name: str, faces: list[Face]) -> Face:
    """What all the tokens of one name have in common."""
    if len({(face.types, face.power, face.toughness) for face in faces}) == 1:
        return min(faces, key=lambda face: len(face.keywords))
    are_creatures = bool(faces) and all("creature" in face.types for face in faces)
    return Face(name, "creature" if are_creatures else "")
