"""Spells out a pattern's forms: the plain sequences that are left once each of its choices has been made.

Lark can do this too, but takes half a second for the whole grammar, in every process that meets new text.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from .lexer import base_form

_PIECE = re.compile(r"<\w+>|[A-Z]+|[()\[\]|]|[^\s()\[\]|<]+")


class Role(Enum):
    """What a part of a form stands for."""

    WORD = auto()
    CLASS = auto()
    SYMBOL = auto()
    LEFT_OUT = auto()
    """The place of a class or symbol that is in square brackets, and not in this form."""


class Part(NamedTuple):
    """One place in a form."""

    role: Role
    name: str = ""


Form = tuple[Part, ...]


def forms_of(pattern: str) -> list[Form]:
    """Every plain form that a pattern stands for, in the order of its choices.

    A form that has an optional part comes before one that lacks it.
    """
    return _read_choice(iter(_PIECE.findall(pattern)))


def _read_choice(pieces: Iterator[str]) -> list[Form]:
    """Read up to the next closing bracket, or to the end."""
    alternatives: list[list[list[Form]]] = [[]]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            alternatives.append([])
        else:
            alternatives[-1].append(_read_item(piece, pieces))
    return [sum(chosen, ()) for items in alternatives for chosen in product(*items)]


def _read_item(piece: str, pieces: Iterator[str]) -> list[Form]:
    if piece == "(":
        return _read_choice(pieces)
    if piece == "[":
        present = _read_choice(pieces)
        meanings = max(sum(part.role is not Role.WORD for part in form) for form in present)
        return [*present, (Part(Role.LEFT_OUT),) * meanings]
    if piece.startswith("<"):
        return [(Part(Role.SYMBOL, piece.strip("<>")),)]
    if piece.isupper():
        return [(Part(Role.CLASS, piece),)]
    return [(Part(Role.WORD, base_form(piece)),)]
