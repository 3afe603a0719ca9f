"""Ties notes to a game's events, and finds those events again in another replay of it."""

from collections import Counter
from typing import NamedTuple

from ..mtgr import statements as s
from ..mtgr.model import Game, Line
from ..mtgr.replay import ENTRIES, STACK_ENTRIES
from ..mtgr.values import Ref, seconds_of
from .model import Anchor

_DETAILS = (s.DeckEntry, s.Stack, *STACK_ENTRIES, *ENTRIES)
_ESTIMATED = " (estimated)"


class Event(NamedTuple):
    """A line that can have a note, with the lines of the variations that follow it."""

    anchor: Anchor
    line: Line
    details: list[Line]
    """Those below it, such as a keyframe's entries."""
    variation: list[Line]


def events_of(game: Game) -> list[Event]:
    """A game's events. Estimated lines are counted apart, since there may be more or fewer of them next time."""
    events: list[Event] = []
    counts: Counter[str] = Counter()
    turn = 0
    for line in game.lines:
        statement = line.statement
        if isinstance(statement, s.Escape):
            continue
        if events and line.time == "-":
            events[-1].variation.append(line)
        elif events and isinstance(statement, _DETAILS):
            events[-1].details.append(line)
        elif line.time != "-":
            if isinstance(statement, s.Turn):
                turn = statement.number
                counts.clear()
            name = _name_of(line)
            counts[name] += 1
            anchor = Anchor(game=game.tags["Game"], turn=turn, event=name, occurrence=counts[name], time=line.time)
            events.append(Event(anchor, line, [], []))
    return events


def _name_of(line: Line) -> str:
    """Such as "Opt cast". It has no ids, since those depend on how many objects were estimated before."""
    statement = line.statement
    subject = getattr(statement, "object", None) or getattr(statement, "source", None)
    name = subject.name if isinstance(subject, Ref) else getattr(statement, "player", None)
    verb = getattr(statement, "verb", None) or getattr(statement, "name", None) or type(statement).__name__.lower()
    words = " ".join(filter(None, (name, verb)))
    return words + _ESTIMATED if line.estimated else words


def find(anchor: Anchor, events: list[Event]) -> Event:
    """The same event; or else the nearest of its kind in that turn; or else the log's last one before it."""
    in_turn = [event for event in events if event.anchor.turn == anchor.turn] or events
    for event in in_turn:
        if event.anchor == anchor:
            return event
    then = seconds_of(anchor.time)
    kind = anchor.event.removesuffix(_ESTIMATED)
    if alike := [event for event in in_turn if event.anchor.event.removesuffix(_ESTIMATED) == kind]:
        return min(alike, key=lambda event: abs(seconds_of(event.line.time) - then))
    earlier = [event for event in in_turn if seconds_of(event.line.time) <= then and not event.line.estimated]
    return earlier[-1] if earlier else in_turn[0]
