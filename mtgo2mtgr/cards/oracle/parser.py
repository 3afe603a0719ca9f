"""Parses text with the grammar, by lark's Earley parser.

Lark's usual front door analyses the whole grammar first, which takes a second and is of no use here. So its parser is
made with no rules, and is given those that fit each sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import lark
from lark.common import LexerConf, ParserConf
from lark.grammar import NonTerminal, Symbol, Terminal
from lark.parsers import earley

from .forms import Form, Role, forms_of
from .grammar import RULES
from .grammar.rules import NotUnderstood, Rule
from .lexer import Token, tokens_of

_LONGEST = 90  # tokens, beyond which a sentence would take seconds


class _Tree(NamedTuple):
    """Some text as a rule has taken it."""

    rule: Rule
    parts: "list[_Tree | int | None]"
    """One for each symbol and class of the rule: its own tree, its token's place, or None if it is left out."""


class _Production(NamedTuple):
    """One form of a rule, in lark's terms."""

    rule: lark.grammar.Rule
    terminals: frozenset[str]
    """The words and classes that a sentence must have for it to apply."""


@dataclass(slots=True, frozen=True)
class _Grammar:
    """All the rules, and a parser for them."""

    parser: earley.Parser
    productions: dict[str, list[_Production]]
    """By symbol."""
    vocabulary: frozenset[str]


class _Sentence(NamedTuple):
    """Stands in for a lexer of lark's. Each token has its place in the sentence for a value."""

    terminals: tuple[str, ...]

    def lex(self, expected: object) -> Iterator[lark.Token]:
        for place, terminal in enumerate(self.terminals):
            yield lark.Token(terminal, place)


class _Predictions(dict[NonTerminal, list[lark.grammar.Rule]]):
    """For each symbol, the rules that may come into play where it is expected.

    Only those whose words are all in the sentence are among them, which makes parsing several times as fast.
    """

    def __init__(self, grammar: _Grammar, terminals: frozenset[str]) -> None:
        self._productions = grammar.productions
        self._terminals = terminals

    def __missing__(self, expected: NonTerminal) -> list[lark.grammar.Rule]:
        found = self[expected] = []
        symbols = [expected.name]
        for symbol in symbols:
            for rule, needed in self._productions[symbol]:
                if needed <= self._terminals:
                    found.append(rule)
                    first = rule.expansion[0]
                    if not first.is_term and first.name not in symbols:
                        symbols.append(first.name)
        return found


@cache
def _grammar() -> _Grammar:
    productions: dict[str, list[_Production]] = {}
    tree_makers: dict[Any, Any] = {}
    for rule in RULES:
        earlier = productions.setdefault(rule.symbol, [])
        for form in forms_of(rule.pattern):
            production = _production(rule.symbol, form, order=len(earlier))
            if production.rule not in tree_makers:
                earlier.append(production)
                tree_makers[production.rule] = partial(_make_tree, rule, form)
    vocabulary = frozenset(name for each in productions.values() for _, names in each for name in names)
    parser = earley.Parser(LexerConf([], re), ParserConf([], tree_makers, []), _is_terminal)
    parser.TERMINALS = set(map(Terminal, vocabulary))
    parser.NON_TERMINALS = set(map(NonTerminal, productions))
    return _Grammar(parser, productions, vocabulary)


def _production(symbol: str, form: Form, order: int) -> _Production:
    expansion: list[Symbol] = []
    for role, name in form:
        if role is Role.SYMBOL:
            expansion.append(NonTerminal(name))
        elif role is not Role.LEFT_OUT:
            expansion.append(Terminal(name))
    terminals = frozenset(part.name for part in expansion if part.is_term)
    return _Production(lark.grammar.Rule(NonTerminal(symbol), expansion, order), terminals)


def _is_terminal(terminal: Terminal, token: lark.Token) -> bool:
    return terminal.name == token.type


def _make_tree(rule: Rule, form: Form, children: list[Any]) -> _Tree:
    remaining = iter(children)
    parts: list[_Tree | int | None] = []
    for role, _ in form:
        if role is Role.LEFT_OUT:
            parts.append(None)
            continue
        child = next(remaining)
        if role is Role.SYMBOL:
            parts.append(child)
        elif role is Role.CLASS:
            parts.append(child.value)
    return _Tree(rule, parts)


@lru_cache(maxsize=50_000)
def _tree(symbol: str, terminals: tuple[str, ...]) -> _Tree | None:
    """Sentences that differ only in their numbers, subtypes and keywords share one tree."""
    grammar = _grammar()
    grammar.parser.predictions = _Predictions(grammar, frozenset(terminals))
    try:
        tree: _Tree = grammar.parser.parse(_Sentence(terminals), symbol)  # type: ignore[no-untyped-call]
    except lark.UnexpectedInput:
        return None
    return tree


def _build(part: _Tree | int | None, tokens: list[Token]) -> Any:
    if part is None:
        return None
    if isinstance(part, int):
        return tokens[part].value
    return part.rule.build(*(_build(inner, tokens) for inner in part.parts))


def _parse(symbol: str, text: str) -> tuple[_Tree, list[Token]]:
    tokens = tokens_of(text, _grammar().vocabulary)
    if not tokens or len(tokens) > _LONGEST:
        raise NotUnderstood
    tree = _tree(symbol, tuple(token.kind for token in tokens))
    if tree is None:
        raise NotUnderstood
    return tree, tokens


def parse(symbol: str, text: str) -> Any:
    """What the whole of some text means as a symbol of the grammar. Raises NotUnderstood if it is no such thing."""
    return _build(*_parse(symbol, text))


def rule_that_takes(symbol: str, text: str) -> Rule:
    tree, _ = _parse(symbol, text)
    return tree.rule
