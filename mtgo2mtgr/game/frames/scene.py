"""The difference between the table as written and the next view, and which piece each thing is."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from ...cards import effects as fx
from ...cards.model import Named
from ...mapping.facts import Fact
from ...mapping.views import Thing, View
from ...mtgr.values import SIDEBOARD
from ..output.piece_ids import hidden_in
from ..output.pieces import Piece, Seat
from ..output.reasons import Reason, by_effect
from ..output.unseen import card_from_library, hidden_from_library, top_card
from ..plans import Plan
from ..table import Table


@dataclass(slots=True, eq=False)
class Item:
    """A spell or ability on the stack."""

    piece: Piece
    source: Piece
    fact: Fact | None = None
    plan: Plan | None = None
    targets: list[Piece | Seat] = field(default_factory=list)
    begun: bool = False
    searchers: list[Seat] = field(default_factory=list)

    @property
    def by(self) -> Reason:
        return by_effect(self.piece)

    def does(self, *kinds: type[fx.Effect]) -> bool:
        return self.plan is not None and self.plan.does(*kinds)


class Scene:
    """The table as written, beside the next view."""

    def __init__(self, table: Table, name_of: Callable[[int], str | None], view: View) -> None:
        self.table, self.recorder, self.ids = table, table.recorder, table.ids
        self.name_of = name_of
        self.view = view
        self.things: dict[int, Thing] = {}
        """What has been written, by id. Library cards are left out: they come and go with each look."""
        self.fresh: dict[int, Thing] = {}
        """Things of the view that are not written yet, in the order in which they came about."""
        self.gone: dict[int, Piece] = {}
        """Pieces that the view no longer has under their id."""
        self.told: list[Fact] = []
        """Narrated effects that belong to the next resolution."""
        self.draws: Counter[Seat] = Counter()
        self.stack: list[Item] = []
        self.attackers: dict[Piece, Piece | Seat] = {}
        self.blocks: list[tuple[Piece, Piece]] = []
        self.ceasing: list[Piece] = []
        self.triggering: set[int] = set()
        """The ids of the sources whose triggers are about to be announced. A token among them must not cease yet."""
        self.effects: dict[int, Piece] = {}
        self.holder: Seat | None = None
        """Who has priority, as far as has been written."""
        self.mana: dict[int, tuple[int, str, int]] = {}
        self.counter_names: dict[int, str] = {}
        self.counter_facts: list[Fact] = []
        self.written: dict[int, Thing | None] = {}
        """The things whose traits have been written; an unchanged one is the same object in the next view."""
        self.shows_attachments = False
        self.paying_later = False
        """A spell or activation is still to come before this view, and has a claim on its taps and life."""
        self.turn_later = False
        """So is a new turn or an attack, which has a claim on its taps."""
        self.combat_over = False
        """Combat damage was dealt before this view, and has a claim on its life."""
        self.unnamed: set[int] = set()

    def look_at(self, view: View) -> None:
        self.view, things, by_oid = view, view.things, self.ids.by_oid
        self.gone = {oid: by_oid[oid] for oid in self.things if oid not in things}
        self.fresh = {
            oid: things[oid] for oid in sorted(things.keys() - self.things.keys()) if things[oid].zone != "library"
        }

    def pass_priority(self) -> None:
        if self.holder:
            self.recorder.note(f"{self.holder.quoted} pass")
        self.holder = None

    def cease_tokens(self) -> None:
        needed = [self.ids.by_oid.get(oid) for oid in self.triggering]
        for piece in [piece for piece in self.ceasing if piece not in needed]:
            self.ceasing.remove(piece)
            self.recorder.cease(piece, self.recorder.causes["state-based-action"])

    def seat(self, player: Seat) -> int:
        return self.recorder.seats.index(player)

    def named(self, thing: Thing) -> Named | None:
        name = self.name_of(thing.catalog)
        if name is None:
            self.unnamed.add(thing.catalog)
            return None
        return self.table.cards.named(name)

    def track(self, piece: Piece, thing: Thing) -> None:
        self.ids.bind(piece, thing.oid)
        piece.likely_oid = thing.oid
        self.ids.go_on_from(thing.oid)
        self.things[thing.oid] = thing
        self.fresh.pop(thing.oid, None)

    def release(self, oid: int) -> Piece:
        del self.things[oid]
        return self.gone.pop(oid)

    def live(self, oid: int) -> Piece | None:
        piece = self.ids.by_oid.get(oid)
        return piece if piece and piece.live else None

    def original_of(self, thing: Thing) -> Item | None:
        """The spell on the stack that the thing could be a copy of."""
        spells = (item for item in self.stack if item.piece.kind == "card")
        return next((item for item in spells if self.things.get(item.piece.oid, thing).catalog == thing.catalog), None)

    def hand_surplus(self, player: Seat) -> int:
        """How many more cards the written hand has, once the draws are made, than the view's."""
        return len(player.zones["hand"]) + self.draws[player] - self.view.hand[self.seat(player)]

    def library_surplus(self, player: Seat) -> int:
        return player.library - self.draws[player] - self.view.library[self.seat(player)]

    def predecessor(self, thing: Thing, origin: str = "") -> int | None:
        """The id under which the thing was written before, if it was in sight."""
        if thing.previous in self.gone and thing.previous != thing.oid:
            return thing.previous
        origin = origin or thing.previous_zone.replace("entering", "")
        named = self.named(thing) if thing.catalog and self.name_of(thing.catalog) else None
        options = [
            oid for oid, piece in self.gone.items()
            if piece.kind != "ability" and self.things[oid].owner == thing.owner and oid < thing.oid
            and (self.things[oid].catalog == thing.catalog or (named and piece.card is named[0]))
            and (not origin or piece.zone == origin or thing.previous_zone == "stack")
            and (piece.zone != thing.zone or thing.zone == "battlefield") and piece.kind == "card"
        ]  # fmt: skip
        return min(options, key=lambda oid: self.gone[oid].zone not in ("stack", "hand"), default=None)

    def take(self, thing: Thing, origin: str = "") -> Piece | None:
        """The card that has become this thing, brought out of hiding if need be. None for a token."""
        piece: Piece | None
        if (oid := self.predecessor(thing, origin)) is not None:
            piece = self.release(oid)
            self.reveal(piece, thing)
            return piece
        recorder, player = self.recorder, self.recorder.seats[thing.owner]
        origin = origin or self._hidden_origin(thing, player)
        if origin == "token":
            return None
        named, piece = self._identity(thing), self.live(thing.previous) or self.live(thing.oid)
        if piece is None or piece.zone not in ("hand", "library") or piece.oid in self.things:
            alike = [
                p for p in player.zones[origin].values() if named and p.card is named[0] and p.oid not in self.things
            ]
            piece = alike[0] if alike and origin != "library" else None
        if piece is None and origin == "library":
            drawn = thing.zone == "hand" and self.draws[player] > 0
            if not thing.catalog or thing.face_down:
                return hidden_from_library(recorder, player)
            return card_from_library(
                recorder, player, named, thing.catalog, depth=int(drawn and bool(top_card(player)))
            )
        piece = piece or hidden_in(player, origin, thing.previous) or recorder.new_hidden(player, origin)
        self.reveal(piece, thing)
        return piece

    def _identity(self, thing: Thing) -> Named | None:
        return self.named(thing) if thing.catalog and not thing.face_down else None

    def reveal(self, piece: Piece, thing: Thing) -> None:
        if piece.hidden and thing.catalog and not thing.face_down:
            self.recorder.identify(piece, self.named(thing), thing.catalog)

    def _hidden_origin(self, thing: Thing, player: Seat) -> str:
        if thing.previous_zone in ("hand", "library"):
            return thing.previous_zone
        if thing.zone == "battlefield":
            created = any(fact.verb == "token" and fact.player == thing.owner for fact in self.told)
            is_token = thing.token or (self.name_of(thing.catalog) or "").endswith(" Token")
            if is_token or (created and self.library_surplus(player) <= 0 and self.hand_surplus(player) <= 0):
                return "token"
            if created and not self.name_of(thing.catalog):
                return "token"
        if thing.zone == "hand":
            if self.hand_surplus(player) >= 0 and not self.draws[player] and hidden_in(player, "hand", 0):
                return "hand"  # it was there already, and has come into sight
            return "library" if player.library > self.view.library[thing.owner] else SIDEBOARD
        from_hand = any(f.says.origin == "hand" and any(c.catalog == thing.catalog for c in f.cards) for f in self.told)
        if hidden_in(player, "hand", 0) and (
            from_hand or (self.hand_surplus(player) > 0 >= self.library_surplus(player))
        ):
            return "hand"
        if self.library_surplus(player) > 0:
            return "library"
        if self.hand_surplus(player) > 0:
            return "hand"
        return "token" if thing.zone == "battlefield" else SIDEBOARD
