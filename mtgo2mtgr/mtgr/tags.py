"""Parses and checks a game's tag section."""

import re

from .grammar import STRING
from .model import Blemish, Problem
from .values import FAMILIES, FIRST_TAGS, RESULTS, VERSION, unquote

_TAG = re.compile(rf"\[([A-Z][A-Za-z0-9_]*) ({STRING})\]")


def parse_tags(lines: list[str], first: int, problems: list[Problem]) -> dict[str, str]:
    """`first` is the number of the first line."""
    tags: dict[str, str] = {}
    at: dict[str, int] = {}

    def fail(number: int, message: str) -> None:
        problems.append(Problem(number, 1, message))

    previous = ""
    in_order = True
    for index, text in enumerate(lines):
        number = first + index
        match = _TAG.fullmatch(text)
        if not match:
            fail(number, 'expected a tag, such as [Name "value"]')
            continue
        name = match[1]
        if name in tags:
            fail(number, f"the tag {name} is given twice")
            continue
        if index < len(FIRST_TAGS):
            if name != FIRST_TAGS[index] and in_order:
                fail(number, f"expected the tag {FIRST_TAGS[index]}, found {name}")
                in_order = False
        else:
            if name < previous:
                problems.append(Blemish(number, 1, f"the tag {name} belongs before {previous}"))
            previous = name
        if "\u2028" in text:
            problems.append(Blemish(number, 1, "a tag cannot hold the line separator U+2028"))
        tags[name] = unquote(match[2])
        at[name] = number
    if in_order and len(lines) < len(FIRST_TAGS):
        fail(first + len(lines), f"the tag {FIRST_TAGS[len(lines)]} is missing")
    for name, message in _wrong_values(tags):
        kind = Blemish if name in ("Omits", "Partial") else Problem
        problems.append(kind(at[name], 1, message))
    return tags


def _wrong_values(tags: dict[str, str]) -> list[tuple[str, str]]:
    wrong = []
    if tags.get("Mtgr", VERSION) != VERSION:
        wrong.append(("Mtgr", f"only version {VERSION} of the format is supported"))
    if tags.get("Result", "*") not in RESULTS:
        wrong.append(("Result", f"Result must be one of {', '.join(RESULTS)}"))
    if "Player1" in tags and "Player2" in tags:
        players = tags["Player1"], tags["Player2"]
        if players[0] == players[1]:
            wrong.append(("Player2", "the two players have the same name"))
        if tags.get("Perspective", players[0]) not in players:
            wrong.append(("Perspective", "Perspective must name one of the two players"))
    listed: set[str] = set()
    for name in ("Partial", "Omits"):
        if name in tags:
            words = tags[name].split(" ")
            if words != [family for family in FAMILIES if family in words]:
                wrong.append((name, f"{name} takes words from '{' '.join(FAMILIES)}', in that order"))
            elif listed.intersection(words):
                wrong.append((name, "a family stands in both Omits and Partial"))
            listed.update(words)
    return wrong
