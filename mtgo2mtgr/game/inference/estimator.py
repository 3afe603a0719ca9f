"""Estimates a game from its sentences."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec import Struct, field

from ...cards.effects import Stake
from ...mapping.facts import Fact, Verb
from ..state.events import Event
from ..state.game import GameState, Question, new_game
from .answers import ANSWERS
from .checks import CONTRADICTIONS
from .doubt import doubts_of
from .object_ids import ObjectIds
from .observations import Observations
from .reader import Outline, Reader
from .run import Background, Run
from .search import Search
from .vetoes import Watcher

REPLAYS = 2
"""How many times over the search may play a game's sentences again."""
_SHORTEST = 100  # a shorter game is allowed as much as one of this many sentences


class Estimate(Struct):
    """The likeliest run of a game."""

    events: list[Event]
    ids: ObjectIds
    survivors: list[int]
    """The seats of the players who have not lost by the end of it."""
    contradictions: Counter[str] = field(default_factory=Counter)
    doubts: dict[Stake, int] = field(default_factory=dict)
    """For each value that comes into doubt, the first turn that starts with it so."""


def estimate(
    facts: list[Fact],
    background: Background,
    outline: Outline,
    take_over: Callable[[GameState, ObjectIds], None] | None = None,
) -> Estimate:
    """`take_over` lays out a game whose first part is known from other evidence."""
    run, search = search_game(facts, background, outline, take_over)
    events = [event for turn in search.turns for event in turn.events]
    survivors = [player.seat for player in run.game.players if not player.has_lost]
    found = Estimate(events, run.ids, survivors)
    if background.estimates:
        failed = (failure.check for turn in search.turns for failure in turn.failures)
        found.contradictions.update(check.value for check in failed if check in CONTRADICTIONS)
        found.doubts = doubts_of(search, background.priors)
    run.game.close()
    return found


def search_game(
    facts: list[Fact],
    background: Background,
    outline: Outline,
    take_over: Callable[[GameState, ObjectIds], None] | None = None,
) -> tuple[Run, Search]:
    run = Run(Observations(facts, background.cards), background, outline.is_late)

    def answer(question: Question[Any], /) -> Any:
        return ANSWERS[type(question)](run, question)

    run.game = game = new_game(answer)
    if take_over:
        take_over(game, run.ids)
    run.memory.is_dealt = outline.is_late or game.turn > 0 or bool(game.objects)
    watcher = Watcher(run)
    game.vetoes = watcher.vetoes()
    game.listeners = watcher.listeners()
    search = Search(Reader(run, outline), budget_for(facts) if background.estimates else 0)
    search.run()
    return run, search


def budget_for(facts: list[Fact]) -> int:
    return REPLAYS * max(len(facts), _SHORTEST)


def first_seat(facts: list[Fact]) -> int:
    """Who took the first turn. In a log that starts late, it is whoever opens a round."""
    headers: list[Fact] = []
    for fact in facts:
        if fact.verb is Verb.PLAY_LAST:
            return 1 - fact.player
        if fact.verb is Verb.PLAY_FIRST or fact.verb is Verb.SKIP_DRAW:
            return fact.player
        if fact.verb is Verb.TURN:
            headers.append(fact)
        if len(headers) == 2:
            earlier, later = headers
            return earlier.player if earlier.says.count == later.says.count else later.player
    if headers:
        return headers[0].player
    return next((fact.player for fact in facts if fact.player >= 0), 0)
