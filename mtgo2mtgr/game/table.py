"""One game's replay as it is being written. It passes between the frames and the estimator."""

from collections.abc import Mapping

from ..cards.database.lookup import Cards
from ..mapping.facts import Fact, Verb
from .output.piece_ids import PieceIds
from .output.pieces import Piece
from .output.reasons import Reason
from .output.recorder import Recorder
from .remarks import announced_choices, aside, named_choice


class Table:
    """A game's recorder, with MTGO's ids for its pieces."""

    def __init__(
        self, players: tuple[str, str], causes: Mapping[str, Reason], start: int, cards: Cards, chat: bool
    ) -> None:
        self.ids = PieceIds()
        self.recorder = Recorder(players, causes, start, self.ids.count)
        self.cards = cards
        self._chat = chat

    def announce_choices(self, piece: Piece, fact: Fact) -> None:
        for kind, value in announced_choices(fact):
            self.recorder.choose(piece, kind, value)

    def named_choice(self, piece: Piece, fact: Fact) -> None:
        if choice := named_choice(fact):
            self.recorder.choose(piece, *choice)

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
