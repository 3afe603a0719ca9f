"""One telling of a game's log: how far it has been read, and what has been made of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from ...cards.effects import Stake
from ...cards.model import Ability, Face
from ..record.pieces import Piece, Seat
from ..record.reasons import Reason
from ..rules import zones
from ..rules.choices import Choices
from ..rules.events import Enter, Event, Move
from ..rules.items import StackItem
from ..rules.replacement import REPLACEMENTS
from ..rules.state import GameState
from ..table import Table
from .dialect import LogDialect
from .guesses import Guesses, Key
from .heuristics import PENDING_ITEMS
from .lookahead import Action, Lookahead
from .orphans import Orphans


@dataclass(slots=True)
class Unnamed:
    """A card that was put onto the battlefield unseen."""

    key: Key
    needs: tuple[frozenset[str], ...]
    """It has one trait from each of these."""


class _Actions(dict[StackItem, Action]):
    """The announcement behind each item. A copy gets its original's."""

    def __missing__(self, item: StackItem) -> Action:
        assert item.original
        action = self[item] = replace(self[item.original], hold=-1, stopped=False)
        return action


class Narration:
    """The log's side of a game, beside the rules' own."""

    __slots__ = (
        "_expected",
        "action_of",
        "at",
        "contested",
        "dialect",
        "explained",
        "face_down",
        "game",
        "guesses",
        "ids",
        "item_of",
        "last_departure",
        "late",
        "look",
        "named",
        "now",
        "orphans",
        "prepared",
        "recorder",
        "renamed",
        "resolving",
        "table",
        "turned_up",
        "unnamed",
    )  # fmt: skip

    def __init__(
        self,
        table: Table,
        look: Lookahead,
        dialect: LogDialect,
        guesses: Guesses,
        choices: "Callable[[Narration], Choices]",
    ) -> None:
        self.table, self.recorder, self.ids, self.named = table, table.recorder, table.ids, table.cards.named
        self.look, self.dialect, self.guesses = look, dialect, guesses
        self.at = 0
        """The fact that is being told."""
        self.now = 0
        """The first fact that is still evidence of the future: that one, until it has been `told`."""
        self.late = False
        self.resolving: StackItem | None = None
        self.item_of: dict[Action, StackItem] = {}
        self.action_of = _Actions()
        self.contested: set[StackItem] = set()
        """Those that a counterspell was aimed at."""
        self.last_departure = -1
        self.unnamed: dict[Piece, Unnamed] = {}
        self.turned_up: dict[Piece, Key] = {}
        """Face-down permanents that have been turned up without being named."""
        self.renamed: list[Piece] = []
        self.prepared: set[Piece] = set()
        self.explained: set[tuple[Piece, Ability, Event]] = set()
        """This turn's events, each with a source that has triggered for it."""
        self.face_down: dict[str, Piece] = {}
        self.orphans = Orphans(look, table.ids)
        self._expected: dict[Piece, int] = {}
        self.game = GameState(table.recorder, table.cards, choices(self), REPLACEMENTS, dialect.estimates)
        self.game.listeners = {Move: self._moved, Enter: self._entered, **table.ids.listeners()}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        del self.game  # it leads back here, so neither would be freed at once

    def told(self) -> None:
        self.now = self.at + 1

    def next_verb(self) -> str:
        facts = self.look.facts
        return facts[self.at + 1].verb if self.at + 1 < len(facts) else ""

    def doubt(self, *stakes: Stake) -> None:
        for stake in stakes:
            self.guesses.doubts.setdefault(stake, self.game.state.turn + 1)

    def contradict(self, kind: str, *stakes: Stake) -> None:
        self.guesses.contradictions[kind] += 1
        self.doubt(*stakes)

    @property
    def counts_ids(self) -> bool:
        """Whether the count of ids is evidence yet."""
        return self.ids.anchor > 0 and self.look.ids_add_up

    def stays(self, piece: Piece) -> bool:
        """Whether the log will still show the piece where it is."""
        if piece.oid or self.look.anchors:
            return self.look.last_seen.get(piece.oid, -1) >= self.now
        name = piece.facts.name
        later = any(self.look.is_named_later(spelled, self.now) for spelled in (name, name + " Token"))
        return later and not any(p is not piece and p.facts.name == name for p in self.game.state.battlefield.values())

    def stays_by_id(self, piece: Piece) -> bool:
        return piece.oid > 0 and self.stays(piece)

    def is_held(self, item: StackItem) -> bool:
        """Whether the log needs it on the stack later."""
        return self.action_of[item].hold >= self.now

    def spare_ids(self) -> int | None:
        """How many ids before the next anchor nothing known accounts for. None if there is no telling."""
        ahead = self.look.next_anchor(self.now)
        if ahead is None or not self.counts_ids:
            return None
        spare = self.ids.unused_before(ahead[0]) - ahead[1] - bool(self.game.combat)
        for item in self.game.stack[-PENDING_ITEMS:]:
            if item.done < 0:
                spare -= self.action_of[item].plan.ids_used
            elif item.piece.kind == "card" and item.piece.zone == "stack":
                spare -= 1
        return spare

    def expect(self, piece: Piece, oid: int) -> None:
        """Says which id a piece is to have when it enters the battlefield."""
        if oid:
            self._expected[piece] = oid

    def enter(self, piece: Piece, reason: Reason | None, player: Seat, face: Face | None, oid: int) -> None:
        self.expect(piece, oid)
        zones.enter(self.game, piece, reason, player, face)

    def _moved(self, event: Move) -> None:
        if event.was_permanent:
            self.last_departure = self.now
        if event.piece.kind == "card" and self.orphans.unclaimed:
            self.orphans.claim(event.piece, self.now)

    def _entered(self, event: Enter) -> None:
        piece = event.piece
        if event.was_permanent:
            self.last_departure = self.now
        if oid := self._expected.pop(piece, 0):
            self.orphans.bind(piece, oid)
        elif piece.permanent and not piece.oid:
            self.orphans.claim(piece, self.now)
