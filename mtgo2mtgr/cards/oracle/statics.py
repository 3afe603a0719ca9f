"""Compiles what a permanent does by being there."""

import re
from collections.abc import Iterator

from .. import effects as fx
from ..terms import Value, Who
from .phrases import COUNT, negated, read_condition, read_count, read_filter, read_quantity, times
from .sentences import Reading, read_sentences
from .unread import has_unread_part, unread


def read_statics(line: str) -> Reading:
    if effects := [*_on_entering(line), *_standing(line)]:
        return Reading(effects, [unread(line)] if has_unread_part(effects) else [])
    reading = read_sentences(line)
    boosts: list[fx.Effect] = [
        fx.Boost(pump.power, pump.toughness, pump.keywords, who=pump.who, what=pump.what, when=pump.when)
        for pump in reading.effects
        if isinstance(pump, fx.Pump) and pump.who is not Who.CHOICE
    ]
    return Reading(boosts, reading.unread if len(boosts) == len(reading.effects) else [unread(line)])


def _on_entering(line: str) -> Iterator[fx.Effect]:
    if shock := re.match(r"as ~ enters, (?:[^.]*\. then )?you may pay (\d+) life", line):
        yield fx.EntersTappedUnlessPaid(int(shock[1]))
    if tapped := re.match(r"(?:if (.+), )?(?:~|it) enters tapped(?: unless ([^.]+))?", line):
        when = read_condition(tapped[1]) if tapped[1] else negated(read_condition(tapped[2])) if tapped[2] else None
        yield fx.EntersTapped(when=when)
    if counters := re.match(
        rf"(?:if (.+), )?(?:~|it) enters (?:tapped )?with ({COUNT}) (\S+) counters? on \w+(?: for each (.*))?", line
    ):
        amount = times(read_count(counters[2]), read_quantity(counters[4])) if counters[4] else read_count(counters[2])
        amount = Value.SPELLS_DELVED if "exiled with it" in line else amount
        yield fx.EntersWithCounters(amount, counters[3], when=read_condition(counters[1]) if counters[1] else None)


def _standing(line: str) -> Iterator[fx.Effect]:
    if sized := re.match(
        r"~'s (power and toughness|power|toughness) (?:are each|is) equal to ([^.]+?)(?:$|\.| and its)", line
    ):
        size = read_quantity(sized[2])
        yield fx.Boost(size if "power" in sized[1] else 0, size if "tough" in sized[1] else 0, who=Who.SELF)
    elif enchant := re.match(r"enchant ([\w ,]+)$", line):
        yield fx.Enchant(what=read_filter(enchant[1]))
    elif replaced := re.match(
        r"if a card (?:or token )?would be put into (a|an opponent's) graveyard from anywhere, (?:instead )?exile", line
    ):
        yield fx.ExileInstead(who=Who.PLAYERS if replaced[1] == "a" else Who.OPPONENT)
    elif stuck := re.match(r"(~|enchanted \w+) doesn't untap during", line):
        yield fx.StaysTapped(who=Who.SELF if stuck[1] == "~" else Who.ATTACHED)
    elif body := re.search(r"(?:~ is|(?:it|he|she)'s) an? (\d{1,2})/(\d{1,2}) [\w ]*creature", line):
        yield fx.Animate(int(body[1]), int(body[2]), who=Who.SELF)
    elif line.startswith("you control enchanted"):
        yield fx.GainControl(who=Who.ATTACHED)
