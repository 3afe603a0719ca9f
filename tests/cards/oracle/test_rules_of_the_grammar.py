"""Each rule of the grammar is tried with examples that are made from its own pattern."""

import re
from itertools import islice, product

import pytest

from mtgo2mtgr.cards.oracle.grammar import RULES
from mtgo2mtgr.cards.oracle.grammar.rules import NotUnderstood
from mtgo2mtgr.cards.oracle.parser import parse, rule_that_takes

EXAMPLES = {
    "NUMBER": "3",
    "MANA": "{G}",
    "ENERGY": "{E}",
    "BONUS": "+1/+2",
    "SIZE": "2/3",
    "KEYWORD": "reach",
    "NON": "nonland",
    "COUNTER": "oil counter",
    "QUOTE": '"0"',
    "NAME": "Gray Ogre",
    "SUBTYPE": "Elf",
    "<thing>": "target creature",
    "<things>": "target creature",
    "<player>": "each opponent",
    "<count>": "two",
    "<description>": "red creature",
    "<kinds>": "creature",
    "<noun>": "creature",
    "<quantity>": "your life total",
    "<statement>": "you gain 2 life",
    "<clause>": "you gain 2 life",
    "<bare_clause>": "you gain 2 life",
    "<action>": "gain 2 life",
    "<fact>": "~ gets +1/+1",
    "<predicate>": "gets +1/+1",
    "<condition>": "it's your turn",
    "<counted>": "color among permanents you control",
    "<qualifier>": "you control",
    "<victims>": "you",
    "<routes>": "to you",
    "<limit>": "3 or more",
    "<whose>": "your",
    "<zone>": "your graveyard",
    "<place>": "into your hand",
}
"""For the classes of words, and for the symbols whose first rule would make an odd example."""


def readings(parts):
    """Each way of reading a pattern, as far as its closing bracket."""
    found = []
    current = [[]]
    for part in parts:
        if part in (")", "]"):
            break
        if part == "|":
            found += current
            current = [[]]
            continue
        options = [[part]]
        if part == "(":
            options = readings(parts)
        elif part == "[":
            options = [*readings(parts), []]
        current = [start + option for start, option in islice(product(current, options), 40)]
    return found + current


def examples_of(pattern):
    for reading in readings(iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", pattern))):
        yield " ".join(map(spelled, reading)).replace(" 's", "'s")


def spelled(part):
    if part in EXAMPLES or not part.startswith("<"):
        return EXAMPLES.get(part, part)
    own = [rule.pattern for rule in RULES if f"<{rule.symbol}>" == part]
    return next(examples_of(own[0].replace(f"[{part}]", "")))


def is_taken_by(rule, example):
    try:
        return rule_that_takes(rule.symbol, example) is rule
    except NotUnderstood:
        return False


@pytest.mark.parametrize("symbol", sorted({rule.symbol for rule in RULES}))
def test_each_rule_takes_an_example_that_no_other_rule_takes_first(symbol):
    rules = [rule for rule in RULES if rule.symbol == symbol]
    idle = [rule.pattern for rule in rules if not any(is_taken_by(rule, each) for each in examples_of(rule.pattern))]
    assert idle == []


@pytest.mark.parametrize("symbol", sorted({rule.symbol for rule in RULES}))
def test_each_rule_gives_its_example_a_meaning_or_refuses_it_cleanly(symbol):
    meanings = []
    for rule in (rule for rule in RULES if rule.symbol == symbol):
        examples = list(examples_of(rule.pattern))
        for example in (examples[0], examples[-1]):
            try:
                meanings.append(parse(symbol, example))
            except NotUnderstood:
                continue
    assert meanings
