"""Reads a Scryfall bulk file into the rows of a card table."""

import gzip
import io
import json
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ... import limits
from ...errors import Error, explain
from ...text import clean

Record = dict[str, Any]

_FIELDS = ("name", "type_line", "mana_cost", "power", "toughness", "loyalty", "defense", "oracle_text")
_NOT_PLAYED = {"art_series", "planar", "scheme", "vanguard", "emblem", "front_card"}
_TOKENS = {"token", "double_faced_token"}
_BETWEEN = re.compile(r"[\s,\[\]]*")


def read_bulk_file(path: Path) -> Iterator[Record]:
    """JSON Lines or one JSON array, gzipped or not, a record at a time."""
    try:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            yield from _records(io.TextIOWrapper(stream, encoding="utf-8-sig"))
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile, RecursionError) as error:
        raise Error(f"{path}: not a Scryfall bulk file, or cut short; download it again") from error
    except OSError as error:
        raise Error(f"{path}: {explain(error)}") from error


def _records(stream: io.TextIOBase) -> Iterator[Record]:
    decoder = json.JSONDecoder()
    text = ""
    at = 0
    count = 0
    while True:
        if len(text) - at < limits.MB:
            text = text[at:] + stream.read(4 * limits.MB)
            at = 0
        gap = _BETWEEN.match(text, at)
        at = gap.end() if gap else at
        if at == len(text):
            break
        record, at = decoder.raw_decode(text, at)
        if isinstance(record, dict) and isinstance(record.get("name"), str):
            count += 1
            yield record
    if not count:
        raise ValueError("no cards")


def plain_letters(name: str) -> str:
    """MTGO has spelled accented names both ways."""
    return unicodedata.normalize("NFKD", name.replace("Æ", "Ae")).encode("ascii", "ignore").decode()


def _slim(record: Record) -> Record:
    slim: Record = {key: record[key] for key in _FIELDS if isinstance(record.get(key), str)}
    slim["name"] = clean(slim.get("name", ""))
    if isinstance(colors := record.get("colors"), list):
        slim["colors"] = "".join(map(str, colors))
    return slim


def _picture(record: Record) -> str | None:
    sizes = record.get("image_uris")
    address = (sizes.get("normal") or sizes.get("small")) if isinstance(sizes, dict) else None
    return address if isinstance(address, str) else None


def _sides(token: Record) -> list[Record]:
    """Some files give a card of two tokens as one record."""
    names = token["name"].split(" // ")
    types = token.get("type_line", "").split(" // ")
    texts = token.get("oracle_text", "").split("\n\n---\n\n")
    if not len(names) == len(types) == len(texts) == 2:
        return [token]
    return [
        dict(zip(("name", "type_line", "oracle_text"), side, strict=True))
        for side in zip(names, types, texts, strict=True)
    ]


def table_rows(records: Iterable[Record]) -> dict[str, Any]:
    """A card's row is its slimmed record; a face's or another spelling's is the card's name."""
    table = _Rows()
    for record in records:
        table.add(record)
    return table.aliases | table.rows


class _Rows:
    """The rows so far. The first printing of a card is the one that counts."""

    def __init__(self) -> None:
        self.rows: dict[str, Any] = {}
        self.aliases: dict[str, str] = {}

    def add(self, record: Record) -> None:
        layout = str(record.get("layout", "normal"))
        if layout in _NOT_PLAYED:
            return
        faces = list(map(_slim, _parts(record)))
        name = clean(record["name"])
        if layout in _TOKENS:
            self._add_ids(record, f"{name} Token")
            self._add_tokens(_sides(faces[0]) if len(faces) == 1 else faces)
        elif layout == "reversible_card":  # another printing of the card on its front
            self._add_ids(record, faces[0]["name"])
        else:
            self._add_ids(record, name)
            self.rows.setdefault("N" + name, {"name": name, "layout": layout, "faces": faces})
            self._add_printing(record, name, faces)
            self._add_aliases(name, [*(face["name"] for face in faces), *_printed_names(record)])

    def _add_ids(self, record: Record, name: str) -> None:
        for key in ("mtgo_id", "mtgo_foil_id"):
            if isinstance(record.get(key), int):
                self.rows.setdefault(f"I{record[key]}", name)

    def _add_tokens(self, faces: list[Record]) -> None:
        for face in faces:
            variants = self.rows.setdefault("T" + face["name"], [])
            token = {"name": face["name"], "layout": "token", "faces": [face]}
            if token not in variants:
                variants.append(token)

    def _add_printing(self, record: Record, name: str, faces: list[Record]) -> None:
        code = record.get("set")
        sets = self.rows.get("S" + name, "")
        if isinstance(code, str) and code not in sets.split():
            self.rows["S" + name] = f"{sets} {code}".strip()
        for face, part in zip(faces, _parts(record), strict=True):
            if address := _picture(part) or _picture(record):
                self.rows.setdefault("P" + face["name"], address)

    def _add_aliases(self, name: str, others: list[str]) -> None:
        for other in (name, *others):
            self.aliases.setdefault("N" + other, name)
            self.aliases.setdefault("N" + plain_letters(other), name)


def _parts(record: Record) -> list[Record]:
    """The records of its faces. A card of one face is its own."""
    parts = record.get("card_faces")
    if not isinstance(parts, list):
        return [record]
    return [part for part in parts if isinstance(part, dict)] or [record]


def _printed_names(record: Record) -> list[str]:
    """The other English names that a printing has."""
    if record.get("lang", "en") != "en":
        return []
    printed = (part.get(key) for part in (record, *_parts(record)) for key in ("printed_name", "flavor_name"))
    return [clean(text) for text in printed if isinstance(text, str)]
