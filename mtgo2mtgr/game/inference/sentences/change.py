"""A sentence that states a change, with what it is read with."""

from msgspec import Struct

from ....cards.effects import Effect
from ....cards.terms import Zone
from ....mapping.facts import Fact, Link
from ...state.causes import Cause
from ...state.objects import Player, Subject
from ...state.stack import StackItem
from ..links import find
from ..run import Run

IN_VIEW = (Zone.BATTLEFIELD, Zone.EXILE, Zone.STACK, Zone.GRAVEYARD, Zone.COMMAND)


class Change(Struct):
    """A sentence, why it happens, and the spell or ability that it is part of."""

    fact: Fact
    cause: Cause
    player: Player
    """The sentence's subject or, if it has none, the active player."""
    item: StackItem | None = None
    effect: Effect | None = None
    """The effect that the sentence states."""


def subjects_in(run: Run, change: Change) -> list[Subject]:
    """The objects and players that a sentence is about."""
    fact = change.fact
    zones = (Zone.EXILE, *IN_VIEW) if fact.says.counter == "time" else IN_VIEW
    subjects: list[Subject] = []
    for target in fact.targets or [fact.card or fact.player]:
        if isinstance(target, Link):
            subjects.append(find(run, target, zones, change.player, insist=False))
        else:
            subjects.append(run.game.players[target])
    return subjects
