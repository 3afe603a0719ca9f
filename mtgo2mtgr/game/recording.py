"""One game's replay as it is being written. It passes between the frames and the estimator."""

from collections.abc import Mapping

from ..cards.database.lookup import Cards
from ..mapping.facts import Fact, Verb
from .output.mtgo_ids import MtgoIds
from .output.objects import RecordedObject
from .output.reasons import Reason
from .output.recorder import Recorder
from .remarks import announced_choices, aside, named_choice


class Recording:
    """A game's recorder, with MTGO's ids for its objects."""

    def __init__(
        self, players: tuple[str, str], causes: Mapping[str, Reason], start: int, cards: Cards, chat: bool
    ) -> None:
        self.ids = MtgoIds()
        self.recorder = Recorder(players, causes, start, self.ids.count)
        self.cards = cards
        self._chat = chat

    def announce_choices(self, obj: RecordedObject, fact: Fact) -> None:
        for kind, value in announced_choices(fact):
            self.recorder.choose(obj, kind, value)

    def named_choice(self, obj: RecordedObject, fact: Fact) -> None:
        if choice := named_choice(fact):
            self.recorder.choose(obj, *choice)

    def aside(self, fact: Fact) -> None:
        if statement := aside(fact, self._chat):
            self.recorder.note(statement)

    def opening(self, fact: Fact) -> None:
        """Write a roll, or the choice of who plays first."""
        player = self.recorder.seats[fact.player]
        if fact.verb is Verb.ROLL:
            self.recorder.note(f"{player.quoted} roll {fact.says.count}")
        else:
            first = player if fact.verb is Verb.PLAY_FIRST else self.recorder.other(player)
            self.recorder.note(f"{player.quoted} choose first {first.quoted}")
