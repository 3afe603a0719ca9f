"""What the rules cannot know: the players' decisions, the hidden cards, and what their own picture lacks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from ...cards.effects import Effect, Stake
from ...cards.model import Face
from ...cards.terms import Filter, Value
from ..record.pieces import Piece, Seat
from .items import StackItem


@dataclass(slots=True)
class Found:
    """A hidden card that an effect puts onto the battlefield."""

    piece: Piece
    face: Face | None = None
    """All that is known of one that has no name."""
    life_paid: int = 0
    certain: bool = True


class Choices(Protocol):
    """Whoever runs a game answers these."""

    # Decisions

    def pick(self, options: list[Piece], count: int) -> list[Piece]:
        """The objects that a player gives up."""

    def pick_from_hand(self, options: list[Piece]) -> Piece | None: ...

    def pick_legend(self, older: Piece, newer: Piece) -> Piece | None:
        """The one that the legend rule takes."""

    def keeps(self, item: StackItem, card: Piece) -> bool:
        """Whether a card that has been dug up is taken."""

    def accepts(self, item: StackItem, effect: Effect, condition_holds: bool | None) -> bool:
        """Whether an effect happens that is optional, or whose condition is out of sight."""

    def pays_life(self, player: Seat, life: int, land: Piece) -> bool:
        """For a land to enter untapped."""

    def amount(self, item: StackItem | None, value: Value) -> int | None:
        """How the spell was paid for or, for UNREAD, how many objects an effect reached."""

    def domain(self, player: Seat, seen: int) -> int:
        """How many basic land types a player has, of which `seen` are on named lands."""

    def fatal(self, player: Seat, source: Piece) -> int:
        """How much life a player loses to damage of an unknown amount."""

    # Hidden cards

    def finds(self, item: StackItem, most: int | None) -> int:
        """How many cards a search finds. `most` is None where the text leaves that open."""

    def fetch(self, item: StackItem, what: Filter, player: Seat, tapped: bool) -> Found:
        """The card that a search puts onto the battlefield."""

    def dig_up(self, item: StackItem, player: Seat) -> Piece | None:
        """The card from the top of a library that is put onto the battlefield."""

    def put_from_hand(self, item: StackItem, what: Filter, player: Seat) -> Found | None: ...

    def unnamed_permanents(self, player: Seat) -> list[Piece]: ...

    # Where the rules' picture may be wrong

    def doubt(self, stakes: Iterable[Stake]) -> None:
        """Hears that from now on these rest on something that is not known."""

    def stays(self, piece: Piece) -> bool:
        """Whether it is known to remain where it is."""

    def may_leave(self, piece: Piece, sure: bool) -> bool:
        """As `not stays`, for a piece that the rules are about to move. `sure`: they see no way round it."""

    def loses_life(self, player: Seat, life: int, source: Piece) -> bool:
        """False only to keep alive a player who plays on."""

    def dies_of_damage(self, piece: Piece) -> bool:
        """For a damaged creature of unknown size."""

    def is_still_needed(self, item: StackItem) -> bool:
        """Whether it is known to be on the stack for a while yet."""

    def is_told_of(self, item: StackItem) -> bool:
        """Whether the caller has shown any of what it does."""

    def is_lost(self, item: StackItem) -> bool:
        """Whether nothing tells if it resolves."""

    def is_permanent_spell(self, item: StackItem) -> bool:
        """For a card whose types are not known."""

    def triggers_later(self, piece: Piece) -> bool:
        """Whether an ability of it is still to go onto the stack."""

    def counts_counters(self, name: str) -> bool:
        """Whether the caller sees to counters of this kind."""

    def game_goes_on(self) -> bool: ...
