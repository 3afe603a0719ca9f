"""Reads an MTGO install's CardDataSource folder into the rows of a card table."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ...text import clean
from .scryfall import Record, table_rows

_NAMES = ("CARDNAME_STRING", "CARDNAME_TOKEN")
_KIND = "DIGITAL_OBJECT_TYPE_CODE_STRING"
_STRINGS = (*_NAMES, _KIND, "POWERTOUGHNESS_STRING", "LOYALTY_STRING", "REAL_ORACLETEXT_STRING")
_TYPES = ("LEGENDARY", "ARTIFACT", "BATTLE", "CREATURE", "ENCHANTMENT", "LAND", "PLANESWALKER", "INSTANT", "SORCERY")
_WANTED = {*_STRINGS, *_TYPES, "CLONE_ID", "POWER", "TOUGHNESS", "TOKEN"}


def _elements(path: Path) -> Iterator[ElementTree.Element]:
    """The root's children. A damaged file gives those before the damage."""
    try:
        for _, element in ElementTree.iterparse(path):
            if element.tag == "DigitalObject" or element.tag.endswith("_ITEM"):
                yield element
                element.clear()
    except (ElementTree.ParseError, OSError, LookupError, ValueError):
        return


def install_rows(folder: Path) -> dict[str, Any]:
    strings = {
        name: {item.get("id"): item.text or "" for item in _elements(folder / f"{name}.xml")} for name in _STRINGS
    }
    objects: dict[str, dict[str, str]] = {}
    for path in sorted(folder.glob("client_*.xml")):
        if path.stem.endswith("_DO"):
            continue
        for element in _elements(path):
            fields = objects[element.get("DigitalObjectCatalogID", "").removeprefix("DOC_")] = {}
            for child in element:
                if (tag := child.tag.removeprefix("IS_")) in _WANTED:
                    key = child.get("id")
                    fields[tag] = strings.get(tag, {}).get(key, "") if key else child.get("value", "1")
    return table_rows(_records(objects))


def _records(objects: dict[str, dict[str, str]]) -> Iterator[Record]:
    for catalog, own in objects.items():
        fields = base = own
        for _ in range(4):  # a foil of a promo of a card
            base = objects.get(base.get("CLONE_ID", "").removeprefix("DOC_"), {})
            fields = base | fields
        name = next((fields[key] for key in _NAMES if fields.get(key)), None)
        kind = fields.get(_KIND) or "CARD"
        if not name or not catalog.isdecimal() or kind not in ("CARD", "TOKN", "SUBC"):
            continue
        token = kind == "TOKN" or fields.get("TOKEN", "0") != "0"
        power, _, toughness = fields.get("POWERTOUGHNESS_STRING", "").partition("/")
        yield {
            "name": clean(name).removesuffix(" Token"),
            "layout": "token" if token else "normal",
            "mtgo_id": int(catalog),
            "type_line": " ".join(word.title() for word in _TYPES if fields.get(word, "0") != "0"),
            "power": fields.get("POWER", power),
            "toughness": fields.get("TOUGHNESS", toughness),
            "loyalty": fields.get("LOYALTY_STRING"),
            "oracle_text": re.sub("@[ib]", "", fields.get("REAL_ORACLETEXT_STRING", "")).replace("\\n", "\n"),
        }
