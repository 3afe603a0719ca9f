"""Divides a game into the stretches that have views, and those that have only narration."""

from itertools import pairwise

from msgspec import Struct, field

from ..mapping.facts import Fact, Verb, count_turns, has_play
from ..mapping.views import View
from .frames.estimated_turns import turns_from_snapshots
from .frames.scene import NO_LIMIT
from .logged_game import LoggedGame

_MOST_GAPS = 2  # in one game; views after any more are not used


class Stretch(Struct):
    """Part of a game. It is written from its views if it has any, and else estimated."""

    facts: list[Fact]
    views: list[View] = field(default_factory=list)
    starts_late: bool = False
    """The views start in mid-game."""


def stretches_of(
    game: LoggedGame, facts: list[Fact], views: list[View], gaps: list[int], has_begun: bool
) -> list[Stretch]:
    """The stretches of these facts, in order. The last has no views, and perhaps no facts.

    `has_begun` says that the start of the game is written already.
    """
    if views and not game.facts:
        headers = turns_from_snapshots(views)
        return [Stretch(headers, views, has_begun or _is_late(views[0], game)), Stretch([])]
    stretches: list[Stretch] = []
    for start, stop in pairwise([0, *gaps[:_MOST_GAPS], NO_LIMIT]):
        unbroken = [view for view in views if start <= view.position < stop]
        if unbroken and _narration_goes_on(facts, unbroken[-1].position, stop):
            unbroken = _up_to_a_quiet_moment(unbroken, facts, has_begun)
        if not unbroken:
            continue
        starts_late = has_begun or _is_late(unbroken[0], game)
        first = unbroken[0].position if starts_late else 0
        last = unbroken[-1].position
        before = _between(facts, 0, first)
        if count_turns(before) or (has_begun and has_play(before)):
            stretches.append(Stretch(before))
        stretches.append(Stretch(_between(facts, first, last), unbroken, starts_late))
        facts = _between(facts, last, NO_LIMIT)
        has_begun = True
    return [*stretches, Stretch(facts)]


def _between(facts: list[Fact], start: int, stop: int) -> list[Fact]:
    return [fact for fact in facts if start <= fact.record < stop]


def _narration_goes_on(facts: list[Fact], start: int, stop: int) -> bool:
    return has_play(_between(facts, start, stop))


def _up_to_a_quiet_moment(views: list[View], facts: list[Fact], has_begun: bool) -> list[View]:
    """The estimator can take over only in a turn, and where nothing is on the stack or attacking."""
    while views and (views[-1].things_in("stack") or views[-1].attackers()):
        views.pop()
    if views and not has_begun and not count_turns(_between(facts, 0, views[-1].position)):
        return []
    return views


def _is_late(view: View, game: LoggedGame) -> bool:
    if view.exact:
        return view.step != "pregame"
    if any(fact.verb in (Verb.KEEP, Verb.TURN) for fact in _between(game.facts, 0, view.position)):
        return True
    return any(thing.zone not in ("hand", "command") for thing in view.things.values())
