"""The recorder, with what both ways of telling a game need: hidden cards, MTGO's ids, and sizes."""

import re
from collections import Counter
from collections.abc import Container, Mapping

from ..cards.lookup import Cards, Named
from ..mapping.facts import Fact
from ..mtgr.values import COLORS, STEPS, quote
from .pieces import Piece, Seat
from .recorder import Recorder, mark_of

ORDER = {name: index for index, name in enumerate(STEPS)}

_PT_COUNTER = re.compile(r"([+-]\d{1,4})/([+-]\d{1,4})")


class Table(Recorder):
    def __init__(self, players: tuple[str, str], causes: Mapping[str, str], start: int, cards: Cards) -> None:
        super().__init__(players, causes, start)
        self.cards = cards
        self.by_oid: dict[int, Piece] = {}
        """Past ids too: a trigger names its source by the id that it had."""
        self.overdrawn: Counter[Seat] = Counter()
        self.chat = False

    def other(self, player: Seat) -> Seat:
        return self.seats[player is self.seats[0]]

    def bind(self, piece: Piece, oid: int) -> None:
        if oid:
            piece.oid = oid
            self.by_oid[oid] = piece

    def top_card(self, player: Seat, depth: int = 1) -> Piece | None:
        for piece in player.zones["library"].values():
            if piece.position == ("top", depth):
                return piece
        return None

    def _spare_zone(self, player: Seat) -> str:
        """Where a card that has no id yet can come from: the library, unless every card there has one."""
        if player.library > len(player.zones["library"]):
            return "library"
        if known := player.zones["library"]:
            self.untrack(next(iter(known.values())))
            return self._spare_zone(player)
        self.overdrawn[player] += 1
        return 'outside "unknown"'

    def hidden_from_library(self, player: Seat, by: str = "", depth: int = 1) -> Piece:
        """The card at this depth, introduced if need be."""
        if piece := self.top_card(player, depth):
            return piece
        zone = self._spare_zone(player)
        return self.new_hidden(player, zone, depth if zone == "library" else 0, mark_of(by))

    def card_from_library(self, player: Seat, named: Named | None, catalog: int, by: str = "", depth: int = 0) -> Piece:
        """A card that is seen; from anywhere in the library unless `depth` is given."""
        if depth and (piece := self.top_card(player, depth)):
            if piece.hidden or (named and piece.card is named[0]):
                self.identify(piece, named, catalog)
                return piece
            self.untrack(piece)  # the library was reordered unseen
        zone = self._spare_zone(player)
        return self.new_card(named, catalog, player, zone, depth if zone == "library" else 0, mark_of(by))

    def draw(self, player: Seat, by: str) -> Piece:
        known = player.zones["library"]
        if player.library > len(known) and not (
            known and any(p.position and p.position[0] == "top" for p in known.values())
        ):
            return self.draw_hidden(player, by)
        piece = self.hidden_from_library(player, by)
        self.move(piece, "hand", by, "draw")
        return piece

    def hidden_in(self, player: Seat, zone: str, oid: int, kept: Container[int] = ()) -> Piece | None:
        """The hidden card likeliest to have this id; for 0, the oldest whose id is not in `kept`."""
        best, least = None, 0
        for piece in player.zones[zone].values():
            if piece.hidden:
                distance = abs(piece.born - oid) if oid else piece.born in kept
                if not distance:
                    return piece
                if best is None or distance < least:
                    best, least = piece, distance
        return best

    def add_counters(self, holder: Piece | Seat, name: str, change: int, by: str) -> None:
        held = holder.poison if name == "poison" and not isinstance(holder, Piece) else holder.counters.get(name, 0)
        self.counters(holder, name, held + change, by)

    def resize(self, piece: Piece, by: str) -> None:
        """Writes a creature's pt afresh from its base, counters and effects."""
        sheet = piece.sheet
        if sheet is None or sheet.base is None:
            return
        power = sheet.base[0] + sheet.pump[0] + sheet.boost[0]
        toughness = sheet.base[1] + sheet.pump[1] + sheet.boost[1]
        for name, count in piece.counters.items():
            if step := _PT_COUNTER.fullmatch(name):
                power, toughness = power + count * int(step[1]), toughness + count * int(step[2])
        sheet.power, sheet.toughness = power, toughness
        self.shape(piece, piece.types or "?", f"{power}/{toughness}", by)

    def reshape(self, piece: Piece, by: str) -> None:
        """Gives a permanent the types and size that are printed on its face."""
        facts, sheet = piece.facts, piece.sheet
        if sheet:
            known = "creature" in facts.types and facts.power is not None and facts.toughness is not None
            sheet.base = (facts.power or 0, facts.toughness or 0) if known else None
            self.shape(piece, facts.types, piece.pt if known and piece.pt else None, by)
            self.resize(piece, by)

    def announce_choices(self, piece: Piece, fact: Fact) -> None:
        says = fact.says
        for mode in says.modes:
            self.choose(piece, "mode", mode)
        for cost in says.costs:
            self.choose(piece, "cost", cost)
        if says.x is not None:
            self.choose(piece, "x", says.x)

    def named_choice(self, piece: Piece, fact: Fact) -> None:
        """A choice that the log gives in words."""
        text = fact.says.text
        if text.lower() in COLORS:
            self.choose(piece, "color", text.lower())
        elif text:
            self.choose(piece, "name" if fact.says.action == "name" else "option", text)

    def aside(self, fact: Fact) -> None:
        """Chat, or a sentence that no mapping knows."""
        if fact.verb == "unmapped":
            self.note(f"LOG_unmapped {quote(fact.says.text)}")
        elif self.chat:
            self.note(f"MTGO_chat {quote(fact.says.how)} {quote(fact.says.text)}")

    def opening(self, fact: Fact) -> None:
        """A roll, or the choice of who plays first."""
        player = self.seats[fact.player]
        if fact.verb == "roll":
            self.note(f"{player.quoted} roll {fact.says.count}")
        else:
            first = player if fact.verb == "play-first" else self.other(player)
            self.note(f"{player.quoted} choose first {first.quoted}")
