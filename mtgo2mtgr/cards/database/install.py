"""Reads an MTGO install's CardDataSource folder into the rows of a card table."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ...text import clean
from ..model import COLORS
from .scryfall import Record, table_rows

_NAMES = ("CARDNAME_STRING", "CARDNAME_TOKEN")
_KIND = "DIGITAL_OBJECT_TYPE_CODE_STRING"
_STRINGS = (
    *_NAMES, _KIND, "POWERTOUGHNESS_STRING", "LOYALTY_STRING", "DEFENSE_STRING", "REAL_ORACLETEXT_STRING",
    "MANA_COST_STRING", "COLOR",
)  # fmt: skip
_TYPES = (
    "BASIC", "LEGENDARY", "SNOW", "KINDRED", "ARTIFACT", "BATTLE", "ENCHANTMENT", "LAND", "CREATURE", "PLANESWALKER",
    "INSTANT", "SORCERY",
)  # fmt: skip
_WANTED = {*_STRINGS, *_TYPES, "CLONE_ID", "POWER", "TOUGHNESS", "TOKEN"}
_SUBTYPE = re.compile(r"(?:(?:CREATURE|LAND|ARTIFACT|ENCHANTMENT|PLANESWALKER)_TYPE|SUBTYPE)_STRING\d*(?:_\d+)?")
_SYMBOL = re.compile(r"#([a-z0-9])([a-z])([-p])|(\d+)|([a-k])|(p)|([A-Z])")
_MOST_CLONES = 4  # such as a foil of a promo of a card

Fields = dict[str, str]
"""One object's values, by tag."""
Strings = dict[str | None, str]
"""One table's texts, by id."""


def mana_symbols(notation: str) -> str:
    """Turn MTGO's `1#gw-R` into `{1}{G/W}{R}`."""
    return _SYMBOL.sub(lambda symbol: f"{{{_symbol(symbol)}}}", re.sub("[{}]", "", notation))


def _symbol(found: re.Match[str]) -> str:
    one, other, last, digits, large, snow, letter = found.groups()
    if one:
        hybrid = f"{one}/{other}".upper()
        return f"{hybrid}/P" if last == "p" else hybrid
    if large:
        return str(10 + ord(large) - ord("a"))
    return "S" if snow else digits or letter


def rules_text(notation: str) -> str:
    """Turn MTGO's markup into Oracle's spelling."""
    text = re.sub(r"@[ib]|\[/?[ib]\]", "", notation).replace("\\n", "\n").replace("@-", "—")
    text = re.sub(r"\{+([^{}/]*)\}+", lambda braces: mana_symbols(braces[1]), text)
    return re.sub(r"(?m)^\*\* ?", "• ", text)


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
    tables = {*(folder / f"{name}.xml" for name in _STRINGS), *folder.glob("*TYPE*STRING*.xml")}
    strings = {path.stem: {item.get("id"): item.text or "" for item in _elements(path)} for path in sorted(tables)}
    subtypes = {key: text for name, table in strings.items() if name not in _STRINGS for key, text in table.items()}
    objects: dict[str, Fields] = {}
    for path in sorted(folder.glob("client_*.xml")):
        if not path.stem.endswith("_DO"):
            for element in _elements(path):
                catalog = element.get("DigitalObjectCatalogID", "").removeprefix("DOC_")
                objects[catalog] = _fields(element, strings, subtypes)
    return table_rows(_records(objects))


def _fields(element: ElementTree.Element, strings: dict[str, Strings], subtypes: Strings) -> Fields:
    """Most values are ids into a table of strings that has the tag's name."""
    fields = {}
    for child in element:
        tag = child.tag.removeprefix("IS_")
        key = child.get("id")
        if tag in _WANTED:
            fields[tag] = strings.get(tag, {}).get(key, "") if key else child.get("value", "1")
        elif _SUBTYPE.fullmatch(tag):
            fields[tag] = subtypes.get(key) or child.get("value", "")
    return fields


def _records(objects: dict[str, Fields]) -> Iterator[Record]:
    for catalog, own in objects.items():
        fields = _with_inherited(own, objects)
        name = next(filter(None, map(fields.get, _NAMES)), None)
        kind = fields.get(_KIND) or "CARD"
        if name and catalog.isdecimal() and kind in ("CARD", "TOKN", "SUBC"):
            is_token = kind == "TOKN" or fields.get("TOKEN", "0") != "0"
            yield _record(name, int(catalog), is_token, fields)


def _with_inherited(own: Fields, objects: dict[str, Fields]) -> Fields:
    """A printing gives only what differs from the one that it is a clone of."""
    fields = base = own
    for _ in range(_MOST_CLONES):
        base = objects.get(base.get("CLONE_ID", "").removeprefix("DOC_"), {})
        fields = base | fields
    return fields


def _record(name: str, catalog: int, is_token: bool, fields: Fields) -> Record:
    """One printing's record, as Scryfall would have it."""
    power, _, toughness = fields.get("POWERTOUGHNESS_STRING", "").partition("/")
    types = " ".join(word.title() for word in _TYPES if fields.get(word, "0") != "0")
    subtypes = " ".join(dict.fromkeys(text for tag, text in fields.items() if text and _SUBTYPE.fullmatch(tag)))
    return {
        "name": clean(name).removesuffix(" Token"),
        "layout": "token" if is_token else "normal",
        "mtgo_id": catalog,
        "type_line": f"{types} — {subtypes}" if subtypes else types,
        "mana_cost": mana_symbols(fields.get("MANA_COST_STRING", "")),
        "colors": [letter for letter, color in COLORS.items() if color in fields.get("COLOR", "").lower()],
        "defense": fields.get("DEFENSE_STRING"),
        "power": fields.get("POWER", power),
        "toughness": fields.get("TOUGHNESS", toughness),
        "loyalty": fields.get("LOYALTY_STRING"),
        "oracle_text": rules_text(fields.get("REAL_ORACLETEXT_STRING", "")),
    }
