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
    decoder, text, at, count = json.JSONDecoder(), "", 0, 0
    while True:
        if len(text) - at < limits.MB:
            text, at = text[at:] + stream.read(4 * limits.MB), 0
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
    names, types = token["name"].split(" // "), token.get("type_line", "").split(" // ")
    texts = token.get("oracle_text", "").split("\n\n---\n\n")
    if not len(names) == len(types) == len(texts) == 2:
        return [token]
    return [
        dict(zip(("name", "type_line", "oracle_text"), side, strict=True))
        for side in zip(names, types, texts, strict=True)
    ]


def table_rows(records: Iterable[Record]) -> dict[str, Any]:
    """A card's row is its slimmed record; a face's or another spelling's is the card's name."""
    rows: dict[str, Any] = {}
    aliases: dict[str, str] = {}
    for record in records:
        layout = str(record.get("layout", "normal"))
        parts = record.get("card_faces")
        parts = [part for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []
        faces = [_slim(face) for face in parts or [record]]
        faces = _sides(faces[0]) if layout in _TOKENS and len(faces) == 1 else faces
        name = faces[0]["name"] if layout == "reversible_card" else clean(record["name"])
        if layout in _NOT_PLAYED:
            continue
        for key in ("mtgo_id", "mtgo_foil_id"):
            if isinstance(record.get(key), int):
                rows.setdefault(f"I{record[key]}", name + " Token" * (layout in _TOKENS))
        if layout in _TOKENS:
            for face in faces:
                variants = rows.setdefault("T" + face["name"], [])
                token = {"name": face["name"], "layout": "token", "faces": [face]}
                variants += [token] * (token not in variants)
        elif layout != "reversible_card":
            rows.setdefault("N" + name, {"name": name, "layout": layout, "faces": faces})
            if isinstance(code := record.get("set"), str) and code not in rows.setdefault("S" + name, "").split():
                rows["S" + name] = f"{rows['S' + name]} {code}".strip()
            for face, part in zip(faces, parts or [record], strict=True):
                if address := _picture(part) or _picture(record):
                    rows.setdefault("P" + face["name"], address)
            printed = [p.get(key) for p in (record, *parts) for key in ("printed_name", "flavor_name")]
            others = [clean(text) for text in printed if isinstance(text, str) and record.get("lang", "en") == "en"]
            for other in (name, *(face["name"] for face in faces), *others):
                aliases.setdefault("N" + other, name)
                aliases.setdefault("N" + plain_letters(other), name)
    return aliases | rows
