"""What both ways of telling a game work on, and the sentences that both write down as they stand."""

from collections.abc import Mapping

from ..cards.database.lookup import Cards
from ..mapping.facts import Fact
from ..mtgr.values import COLORS, quote
from .narrated.ids import IdCounter
from .record.pieces import Piece
from .record.reasons import Reason
from .record.recorder import Recorder


class Table:
    """One game's recorder, with MTGO's ids for its pieces. It passes from one teller to the next."""

    def __init__(
        self, players: tuple[str, str], causes: Mapping[str, Reason], start: int, cards: Cards, chat: bool
    ) -> None:
        self.ids = IdCounter()
        self.recorder = Recorder(players, causes, start, self.ids.count)
        self.cards = cards
        self._chat = chat

    def announce_choices(self, piece: Piece, fact: Fact) -> None:
        says = fact.says
        for mode in says.modes:
            self.recorder.choose(piece, "mode", mode)
        for cost in says.costs:
            self.recorder.choose(piece, "cost", cost)
        if says.x is not None:
            self.recorder.choose(piece, "x", says.x)

    def named_choice(self, piece: Piece, fact: Fact) -> None:
        """A choice that the log gives in words."""
        text = fact.says.text
        if text.lower() in COLORS:
            self.recorder.choose(piece, "color", text.lower())
        elif text:
            self.recorder.choose(piece, "name" if fact.says.action == "name" else "option", text)

    def aside(self, fact: Fact) -> None:
        """Chat, or a sentence that no mapping knows."""
        if fact.verb == "unmapped":
            self.recorder.note(f"LOG_unmapped {quote(fact.says.text)}")
        elif self._chat:
            self.recorder.note(f"MTGO_chat {quote(fact.says.how)} {quote(fact.says.text)}")

    def opening(self, fact: Fact) -> None:
        """A roll, or the choice of who plays first."""
        player = self.recorder.seats[fact.player]
        if fact.verb == "roll":
            self.recorder.note(f"{player.quoted} roll {fact.says.count}")
        else:
            first = player if fact.verb == "play-first" else self.recorder.other(player)
            self.recorder.note(f"{player.quoted} choose first {first.quoted}")
