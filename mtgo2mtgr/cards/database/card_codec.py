"""Compiled cards as nested lists, for the embedded table. A list starts with the number of its type."""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from .. import effects, mana_costs, model, terms

# The numbers follow from the order of the classes, so the table must be built again when that changes.
_TYPES: list[Any] = [tuple] + [
    kind
    for module in (terms, effects, mana_costs, model)
    for kind in vars(module).values()
    if isinstance(kind, type) and kind.__module__ == module.__name__
]
_NUMBERS = {kind: number for number, kind in enumerate(_TYPES)}


@cache
def _fields(kind: Any) -> list[tuple[str, Any]]:
    """Names and defaults. Those that are seldom given come last, where defaults are left out."""
    kept = [field for field in fields(kind) if field.init and field.compare]
    order = sorted(kept, key=lambda field: field.name in ("when", "optional", "instead", "count"))
    return [(field.name, field.default) for field in order]


@cache
def _members(kind: type[Enum]) -> list[Enum]:
    return list(kind)


def pack(value: Any) -> Any:
    if isinstance(value, tuple):
        return [0, *map(pack, value)]
    if isinstance(value, Enum):
        return [_NUMBERS[type(value)], _members(type(value)).index(value)]
    if not is_dataclass(value):
        return value
    kind: Any = type(value)
    values = [(getattr(value, name), default) for name, default in _fields(kind)]
    while values and values[-1][1] is not MISSING and values[-1][0] == values[-1][1]:
        values.pop()
    return [_NUMBERS[kind], *(pack(item) for item, _ in values)]


def unpack(row: Any) -> Any:
    if not isinstance(row, list):
        return row
    kind = _TYPES[row[0]]
    values = row[1:]
    if kind is tuple:
        return tuple(map(unpack, values))
    if issubclass(kind, Enum):
        return _members(kind)[values[0]]
    return kind(**{name: unpack(value) for (name, _), value in zip(_fields(kind), values, strict=False)})
