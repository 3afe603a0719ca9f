"""Parses text with the grammar. Making the parser takes a while, so only text that has to be compiled pays for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import lark

from .grammar import RULES
from .grammar.rules import NotUnderstood, Rule
from .lexer import CLASSES, Token, base_form, tokens_of

_LONGEST = 90  # tokens, beyond which a sentence would take seconds
_IN_A_PATTERN = re.compile(r"<(\w+)>|([A-Z]+)|([^\s()\[\]|<]+)")

_RulesBySymbol = dict[str, list[tuple[lark.grammar.Rule, frozenset[str]]]]
"""Each of lark's rules, with the terminals that it needs."""


class _Given(lark.lexer.Lexer):
    """Hands lark tokens that have been made already. Each has its place in the sentence for a value."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, terminals: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        for place, terminal in enumerate(terminals):
            yield lark.Token(terminal, place)


class _Predictions(dict[Any, list[lark.grammar.Rule]]):
    """For each symbol, the rules that may come into play where it is expected.

    Lark's own table has every rule. This one has only those whose words are all in the sentence, which makes parsing
    several times as fast.
    """

    def __init__(self, rules: _RulesBySymbol, terminals: frozenset[str]) -> None:
        self._rules = rules
        self._terminals = terminals

    def __missing__(self, expected: Any) -> list[lark.grammar.Rule]:
        found = self[expected] = []
        symbols = [expected.name]
        for symbol in symbols:
            for rule, needed in self._rules[symbol]:
                if needed <= self._terminals:
                    found.append(rule)
                    first = rule.expansion[0]
                    if not first.is_term and first.name not in symbols:
                        symbols.append(first.name)
        return found


@dataclass(slots=True, frozen=True)
class _Parser:
    """The rules in lark's terms."""

    earley: lark.Lark
    terminals: dict[str, str]
    """By word or class. Those of words begin with an underscore, so that lark leaves them out of its trees."""
    rules: _RulesBySymbol


@cache
def _parser() -> _Parser:
    terminals = {name: name for name in CLASSES}

    def translate(found: re.Match[str]) -> str:
        symbol, name, word = found.groups()
        if word:
            return terminals.setdefault(base_form(word), f"_W{len(terminals)}")
        return str(symbol or name)

    alternatives: dict[str, list[str]] = {}
    for number, rule in enumerate(RULES):
        alternatives.setdefault(rule.symbol, []).append(f"{_IN_A_PATTERN.sub(translate, rule.pattern)} -> r{number}")
    lines = [f"{symbol}: {' | '.join(patterns)}" for symbol, patterns in alternatives.items()]
    lines.append(f"%declare {' '.join(terminals.values())}")
    earley = lark.Lark("\n".join(lines), start=list(alternatives), parser="earley", lexer=_Given)
    by_symbol: _RulesBySymbol = {}
    for expanded in earley.rules:
        needed = frozenset(part.name for part in expanded.expansion if part.is_term)
        by_symbol.setdefault(expanded.origin.name, []).append((expanded, needed))
    return _Parser(earley, terminals, by_symbol)


@lru_cache(maxsize=50_000)
def _tree(symbol: str, terminals: tuple[str, ...]) -> lark.Tree[lark.Token] | None:
    """Sentences that differ only in their numbers, subtypes and keywords share one tree."""
    parser = _parser()
    parser.earley.parser.parser.predictions = _Predictions(parser.rules, frozenset(terminals))
    try:
        return parser.earley.parse(terminals, start=symbol)
    except lark.UnexpectedInput:
        return None


def _rule_of(tree: lark.Tree[lark.Token]) -> Rule:
    return RULES[int(tree.data[1:])]


def _build(part: lark.Tree[lark.Token] | lark.Token | None, tokens: list[Token]) -> Any:
    if part is None:
        return None
    if isinstance(part, lark.Token):
        return tokens[part.value].value
    return _rule_of(part).build(*(_build(child, tokens) for child in part.children))


def _parse(symbol: str, text: str) -> tuple[lark.Tree[lark.Token], list[Token]]:
    terminals = _parser().terminals
    tokens = tokens_of(text, terminals)
    if not tokens or len(tokens) > _LONGEST:
        raise NotUnderstood
    tree = _tree(symbol, tuple(terminals[token.kind] for token in tokens))
    if tree is None:
        raise NotUnderstood
    return tree, tokens


def parse(symbol: str, text: str) -> Any:
    """What the whole of some text means as a symbol of the grammar. Raises NotUnderstood if it is no such thing."""
    return _build(*_parse(symbol, text))


def rule_that_takes(symbol: str, text: str) -> Rule:
    tree, _ = _parse(symbol, text)
    return _rule_of(tree)
