"""What the grammar is made of.

A rule is a pattern, with a function that says what text of that pattern means. In a pattern:

- a word in lowercase stands for itself, in the singular or the plural;
- `<symbol>` stands for any text that a rule of that symbol takes, and a word in capitals for a class of lexer.py;
- `[...]` may be left out, and `(a|b)` is a choice.

The function gets the meaning of each symbol and class, in order, with None for one that is left out. Where two rules
of a symbol take the same text, the earlier one wins.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

Build = TypeVar("Build", bound=Callable[..., Any])


class NotUnderstood(Exception):
    """Some text does not parse, or means something that no effect can express."""


class Rule(NamedTuple):
    """One way of writing a symbol."""

    symbol: str
    pattern: str
    build: Callable[..., Any]


RULES: list[Rule] = []


def rule(symbol: str, *patterns: str) -> Callable[[Build], Build]:
    """Make a function the meaning of some patterns."""

    def register(build: Build) -> Build:
        RULES.extend(Rule(symbol, pattern, build) for pattern in patterns)
        return build

    return register


def phrases(symbol: str, meanings: Mapping[str, object]) -> None:
    """Add patterns whose meanings do not depend on their parts."""
    for pattern, meaning in meanings.items():
        rule(symbol, pattern)(_always(meaning))


def alike(symbol: str, meaning: object, *patterns: str) -> None:
    """Add patterns that all have one meaning, whatever their parts."""
    rule(symbol, *patterns)(_always(meaning))


def _always(meaning: object) -> Callable[..., object]:
    return lambda *parts: meaning


def same(symbol: str, *patterns: str) -> None:
    """Add patterns that mean just what their first part does."""
    rule(symbol, *patterns)(lambda first, *others: first)


def series(symbol: str, item: str, joins: str = "(,|and|, and)") -> None:
    """Make a symbol of one or more items. It means the list of them."""
    rule(symbol, item)(lambda first: [first])
    rule(symbol, f"<{symbol}> {joins} {item}")(lambda earlier, last: [*earlier, last])
