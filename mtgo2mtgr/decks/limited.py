"""Tells from MTGO's format code that a match is Limited, and of which set."""

import re

LIMITED = "Limited"

_CODE = re.compile(r"(D|S\d?)([A-Z0-9_]{2,})")
_PACKS = re.compile(r" ?x\d+$")
_THREE_OF_ONE_SET = re.compile(r"(.{3})\1\1")
_LIMITED_WORDS = frozenset({"limited", "draft", "sealed", "cube"})


def is_limited_code(code: str | None) -> bool:
    """A draft's code starts with D, a sealed event's with S, and a Constructed format's with C."""
    return bool(code and _CODE.fullmatch(code))


def is_limited_name(name: str) -> bool:
    return not _LIMITED_WORDS.isdisjoint(name.casefold().split())


def kind_of(code: str) -> str:
    return "Draft" if code.startswith("D") else "Sealed"


def set_of(code: str, name: str | None) -> str:
    """From MTGO's name for the format, such as `HOBx3` or `Vintage Cube x3`, or else from the code."""
    if name and name != code:
        return _PACKS.sub("", name.strip())
    found = _CODE.fullmatch(code)
    packs = found[2] if found else code
    repeated = _THREE_OF_ONE_SET.fullmatch(packs)
    return repeated[1] if repeated else packs
