"""An event's playoff: its stages, how far each player got, and the champion."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from ..inputs.event.pairings import BYE
from ..inputs.event.playoffs import bracket_size
from ..inputs.event.round_names import THIRD_PLACE, players_left, stage_name
from .meetings import Meeting

CHAMPION = "Champion"


@dataclass
class Stage:
    """One round of the playoff, such as the semifinals."""

    name: str
    meetings: list[Meeting] = field(default_factory=list)


class Bracket:
    """It has no stages if the event has no playoff."""

    def __init__(self, meetings: list[Meeting]) -> None:
        playoff = [meeting for meeting in meetings if meeting.pairing.playoff]
        self.stages: list[Stage] = []
        self.consolations: list[Meeting] = []
        """The matches between players who were out, such as that for third place."""
        self._reached: Counter[str] = Counter()  # how many stages each player has been in
        self._losers: set[str] = set()
        self._size = bracket_size([meeting.pairing for meeting in playoff]) if playoff else 0
        for meeting in playoff:
            self._add(meeting)
        self._order_as_a_tree()

    def _add(self, meeting: Meeting) -> None:
        players = set(meeting.pairing.players) - {BYE}
        if players <= self._losers or players_left(meeting.pairing.round) == players_left(THIRD_PLACE):
            self.consolations.append(meeting)
            return
        depth = max(self._reached[player] for player in players)
        if depth == len(self.stages):
            self.stages.append(Stage(self._name(meeting, depth)))
        self.stages[depth].meetings.append(meeting)
        for player in players:
            self._reached[player] = depth + 1
        if meeting.winner:
            self._losers |= players - {meeting.winner}

    def _name(self, meeting: Meeting, depth: int) -> str:
        """Some sheets call every round of the playoff "Top 8"."""
        left = max(self._size >> depth, 2)
        named = players_left(meeting.pairing.round)
        if named and all(stage.meetings[0].pairing.round != meeting.pairing.round for stage in self.stages):
            left = named
        return stage_name(left)

    def _order_as_a_tree(self) -> None:
        """So that each match stands beside those that its players come from."""
        for earlier, later in reversed(list(pairwise(self.stages))):
            seats = [player for meeting in later.meetings for player in meeting.pairing.players if player]
            feeders = [each for player in seats for each in earlier.meetings if player in each.pairing.players]
            earlier.meetings = feeders + [each for each in earlier.meetings if each not in feeders]

    @property
    def champion(self) -> str | None:
        if not self.stages or self.stages[-1].name != stage_name(2) or len(self.stages[-1].meetings) > 1:
            return None
        return self.stages[-1].meetings[0].winner

    def progress(self, player: str) -> tuple[int, int, int]:
        """The greater, the better the place: the last stage reached, then how it went, then any match for a place."""
        reached = self._reached[player]
        if not reached:
            return 0, 0, 0
        last = next(each for each in self.stages[reached - 1].meetings if player in each.pairing.players)
        outcome = 0
        if last.winner is not None:
            outcome = 1 if last.winner == player else -1
        return reached, outcome, sum(meeting.winner == player for meeting in self.consolations)

    def finish(self, player: str) -> str:
        """How far a player got, in words. It is empty for one who was not in the playoff."""
        if player == self.champion:
            return CHAMPION
        reached = self._reached[player]
        return self.stages[reached - 1].name if reached else ""
