"""The search for the likeliest run.

It plays the most promising options first, so an easy game costs one pass. When a turn fails a check, it goes back to
the cheapest earlier choice that could matter, changes it, plays on from there, and keeps the cheaper of the two runs.
"""

from collections.abc import Hashable
from typing import Protocol

from msgspec import Struct, field

from ..state.snapshots import Snapshot
from .choice_points import Key, Revisions
from .played_turn import PlayedTurn
from .revisions import Revision, revisions_for

_TRIES_PER_FAILURE = 3
_TRIES_PER_TURN = 8
_FAILURES_PER_TURN = 10


class Playable(Protocol):
    """A game that can be played one turn at a time."""

    turn_lengths: list[int]
    """How many sentences each turn has."""

    def snapshot(self) -> Snapshot: ...

    def play(self, place: int, revisions: Revisions) -> PlayedTurn: ...


class Rival(Struct, frozen=True):
    """Turns that were played another way and lost."""

    first_turn: int
    turns: list[PlayedTurn]
    margin: int
    """How much more they cost than the turns that were kept."""


class Search(Struct):
    """The best run of a game so far."""

    game: Playable
    budget: int
    """How many more sentences may be played again. It is a count and not a time, so every machine stops alike."""
    revisions: dict[Key, Hashable] = field(default_factory=dict)
    turns: list[PlayedTurn] = field(default_factory=list)
    rivals: list[Rival] = field(default_factory=list)
    refuted: set[tuple[Key, Hashable]] = field(default_factory=set)
    """The options that are known to fail a check."""

    def run(self) -> None:
        start = self.game.snapshot()
        for place in range(len(self.game.turn_lengths)):
            self.turns.append(self.game.play(place, self.revisions))
            if self.turns[-1].failures and self.budget > 0:
                self._mend_last_turn(start)

    def _mend_last_turn(self, start: Snapshot) -> None:
        tried: set[Hashable] = set()
        while len(tried) < _TRIES_PER_TURN and (revision := self._next_revision(tried)):
            tried.add(revision.labels)
            self._try(revision, start)

    def _next_revision(self, tried: set[Hashable]) -> Revision | None:
        for failure in self.turns[-1].failures[:_FAILURES_PER_TURN]:
            revisions = [each for each in revisions_for(failure, self.turns) if self.refuted.isdisjoint(each.labels)]
            for revision in revisions[:_TRIES_PER_FAILURE]:
                if revision.labels not in tried and self._length_from(revision.first_turn) <= self.budget:
                    return revision
        return None

    def _length_from(self, first_turn: int) -> int:
        return sum(self.game.turn_lengths[first_turn : len(self.turns)])

    def _try(self, revision: Revision, start: Snapshot) -> None:
        """Play again from the turn of a revision, and keep whichever run is cheaper."""
        first = revision.first_turn
        self.budget -= self._length_from(first)
        revisions = self.revisions | dict(revision.labels)
        (self.turns[first - 1].end if first else start).restore()
        old = self.turns[first:]
        new = [self.game.play(place, revisions) for place in range(first, len(self.turns))]
        saving = sum(turn.cost() for turn in old) - sum(turn.cost() for turn in new)
        if saving > 0:
            self.revisions = revisions
            self.refuted.update(revision.refuted)
            self.turns[first:] = new
            self.rivals.append(Rival(first, old, saving))
        else:
            self.rivals.append(Rival(first, new, -saving))
            self.turns[-1].end.restore()
