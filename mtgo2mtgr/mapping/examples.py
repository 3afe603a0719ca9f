"""Runs a pattern's example, and writes a stub for a sentence that has no pattern."""

import json
import re
from collections.abc import Sequence

from .facts import Fact, Link
from .patterns import Pattern
from .sentences import CARD_LINK, SentenceReader
from .tables import Mappings

_PLAYERS = ("Ada", "Bo")


def example_problem(pattern: Pattern, mappings: Mappings) -> str | None:
    """Why the example does not give the fact that it should."""
    text = re.sub(r"\[([^\[\]]+)\]", r"@[\1@:0,0:@]", pattern.example)
    facts = SentenceReader(mappings, _PLAYERS).read([(0, text)])
    if not facts or facts[0].verb != pattern.constants.verb:
        return f"the example is read as '{facts[0].verb if facts else ''}', not '{pattern.constants.verb}'"
    for name, expected in pattern.gives.items():
        if (found := _part(facts[0], name)) != expected:
            return f"the example gives {name}: {found}, not {expected}"
    return None


def check_own_examples(mappings: Mappings) -> None:
    for node, pattern in mappings.own_examples:
        if problem := example_problem(pattern, mappings):
            raise node.fields()["example"].error(problem)


def _part(fact: Fact, name: str) -> str | list[str]:
    def spell(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int) and name in ("player", "other", "targets") and value >= 0:
            return _PLAYERS[value]
        return value.name if isinstance(value, Link) else str(value)

    value = getattr(fact if hasattr(fact, name) else fact.says, name.replace("-", "_"), None)
    return list(map(spell, value)) if isinstance(value, list | tuple) else spell(value)


def shape_of(sentence: str, players: Sequence[str]) -> tuple[str, str]:
    """A pattern that fits an unmapped sentence, and the sentence as an example for it."""
    names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
    link = CARD_LINK.pattern
    tokens = rf"(?P<cards>{link}(?:(?:,? and |, ){link})+)|(?P<card>{link})|(?P<player>(?<![\w-])(?:{names})(?![\w-]))"
    tokens += r"|(?P<count>(?<![\w/+-])\d{1,3}(?![\w/]))|(?P<odd>[\[\]{}<>])"
    free = {"cards": ["cards"], "card": ["card", "source"], "player": ["player", "other"], "count": ["count", "x"]}
    cast: dict[str, str] = {}

    def part(match: re.Match[str]) -> str:
        unused = free.get(match.lastgroup or "")
        return "{" + (unused.pop(0) if unused else "_") + "}"

    def example(match: re.Match[str]) -> str:
        if match.lastgroup == "player":
            return cast.setdefault(match[0], _PLAYERS[len(cast) % 2])
        return "" if match.lastgroup == "odd" else CARD_LINK.sub(r"[\1]", match[0])

    pattern = re.sub(r"\{_\}(?:\w?\{_\})+", "{_}", re.sub(tokens, part, sentence))  # a mana cost is one part
    return pattern.removesuffix("."), re.sub(tokens, example, sentence)


def stub(pattern: str, example: str) -> str:
    quoted = (json.dumps(text, ensure_ascii=False) for text in (pattern, example))
    return "- pattern: {}\n  fact: ignored\n  example: {}\n".format(*quoted)
