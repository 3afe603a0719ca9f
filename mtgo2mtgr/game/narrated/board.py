"""Everything that is tracked while a game is told from narration."""

from bisect import bisect_right
from dataclasses import dataclass, field

from ..actions import Action
from ..pieces import Piece, Seat
from ..recorder import ESTIMATED
from ..table import Table
from .casts import Cast
from .foresight import Foresight, Orphan
from .guesses import Guesses, Key


@dataclass(slots=True, frozen=True)
class Habits:
    """What this match's log does and does not say, which depends on its age, and how it is played."""

    estimates: bool
    tells_draws: bool
    tells_counters: frozenset[str]
    shocks: tuple[bool, ...]
    """By seat: whether a fetched land that is never named is likely to be a shock land."""


@dataclass(slots=True)
class Purse:
    """One player's mana from one of their untap steps to the next."""

    turns: int = 0
    spent: int = 0
    lands_played: int = 0
    unusable: set[Piece] = field(default_factory=set)
    """Sources that entered tapped, or have hurt already."""
    costly: list[Piece] = field(default_factory=list)
    """Sources that cost life or are sacrificed."""


@dataclass(slots=True)
class Combat:
    attackers: dict[Piece, Piece | Seat] = field(default_factory=dict)
    blockers: dict[Piece, list[Piece]] = field(default_factory=dict)
    """By attacker."""
    prevented: set[tuple[Piece, Piece | None]] = field(default_factory=set)
    """Source and recipient (None for a player) of damage that the log says was prevented."""


class Board:
    # Python reads attributes fastest from slots, once an object has this many.
    __slots__ = (
        "_loosely_bound", "_orphan_ids", "_orphan_names", "active", "anchor", "attachments", "boosted",
        "boosted_at", "boosters", "borrowed", "casts", "ceasing", "combat", "dealt", "estimates",
        "face_down", "first_id", "fog", "guesses", "habits", "holding", "jailers", "last_caster",
        "last_departure", "late", "leeway", "mark", "named", "nameless", "now", "orphans", "owes_draw",
        "playable", "purses", "resolving", "sba", "sight", "spells", "spells_before", "stack", "state",
        "step", "table", "to_check", "unexplained", "until_cleanup", "watchers",
    )  # fmt: skip

    def __init__(self, table: Table, sight: Foresight, habits: Habits, guesses: Guesses) -> None:
        self.table = table
        self.state = table.state
        self.sight = sight
        self.named = table.cards.named
        self.habits = habits
        self.estimates = habits.estimates
        self.guesses = guesses
        self.mark = ESTIMATED if habits.estimates else ""
        self.unexplained = "?" + self.mark
        """The cause of a change that the log forces but neither dates nor explains."""
        self.sba = table.causes["state-based-action"] + self.mark
        self.now = 0
        self.anchor = 0
        """The last new id that the log gave; 0 before the first."""
        self.leeway = 0
        """How many more ids than were counted the events since then may have used."""
        self.first_id = 0
        """Ids up to this one were given to the libraries."""
        self.late = False
        self.active = table.seats[0]
        self.step = 0
        self.owes_draw = False
        self.stack: list[Cast] = []
        self.casts: dict[Action, Cast] = {}
        self.resolving: Cast | None = None
        self.dealt: dict[Piece, int] = {}
        self.combat: Combat | None = None
        self.purses = {seat: Purse() for seat in table.seats}
        self.spells_before: dict[Piece, int] = {}
        """This turn's spells, each with the number cast before it."""
        self.spells = 0
        self.last_caster: Seat | None = None
        self.last_departure = -1
        self.fog = False
        self.to_check: list[Piece] = []
        self.ceasing: list[Piece] = []
        self.until_cleanup: dict[Piece, None] = {}
        self.borrowed: list[tuple[Piece, Seat]] = []
        self.boosters: dict[Piece, None] = {}
        self.boosted: dict[Piece, None] = {}
        self.boosted_at = -1
        self.attachments: dict[Piece, None] = {}
        self.watchers: dict[Piece, None] = {}
        """Sagas, and permanents that keep cards out of graveyards or untap steps."""
        self.holding: dict[Piece, list[Piece]] = {}
        """What a source has exiled or made, for its later abilities."""
        self.jailers: set[Piece] = set()
        self.playable: dict[Piece, tuple[Seat, int]] = {}
        """Exiled cards that a player may play, and until which turn."""
        self.nameless: dict[Piece, Key] = {}
        self.face_down: dict[str, Piece] = {}
        self.orphans = dict(sight.orphans)
        self._loosely_bound: dict[int, Piece] = {}
        self._orphan_ids = sorted(self.orphans)
        self._orphan_names = {orphan.link.name.removesuffix(" Token") for orphan in self.orphans.values()}

    def next_verb(self) -> str:
        facts = self.sight.facts
        return facts[self.now + 1].verb if self.now + 1 < len(facts) else ""

    def stays(self, piece: Piece) -> bool:
        """Whether the log will still show the piece where it is."""
        if piece.oid or self.sight.anchors:
            return self.sight.last_seen.get(piece.oid, -1) >= self.now
        name = piece.facts.name
        later = any(self.sight.is_named_later(spelled, self.now) for spelled in (name, name + " Token"))
        return later and not any(p is not piece and p.facts.name == name for p in self.state.battlefield.values())

    def spare_ids(self) -> int | None:
        """How many ids before the next anchor nothing known accounts for. None if there is no telling."""
        ahead = self.sight.next_anchor(self.now)
        if ahead is None or not self.anchor:
            return None
        spare = ahead[0] - 1 - self.table.clock - ahead[1] - bool(self.combat) - self.leeway
        for cast in self.stack[-20:]:
            spare -= cast.plan.ticks if cast.done < 0 else cast.piece.kind == "card" and cast.piece.zone == "stack"
        return spare

    def orphans_due(self, until: int | None = None) -> list[Orphan]:
        """The unclaimed ids from the last anchor to the next; or all of them up to `until`."""
        ids = self._orphan_ids
        if until is not None:
            if not ids or ids[0] > until:
                return []
            due = ids[: bisect_right(ids, until)]
            del ids[: len(due)]
        else:
            ahead = self.sight.next_anchor(self.now)
            start = bisect_right(ids, max(self.anchor, self.table.clock - 40))
            due = ids[start : min(bisect_right(ids, ahead[0]) if ahead else len(ids), start + 80)]
        return [self.orphans[oid] for oid in due if oid in self.orphans]

    def claim(self, piece: Piece) -> None:
        """Gives a piece that has just moved the id by which the log will call it, if there is one."""
        name = piece.facts.name
        if name not in self._orphan_names:
            return
        exact = self.sight.orphans.get(piece.born)
        if (
            exact
            and exact.link.name.removesuffix(" Token") == name
            and (rival := self._loosely_bound.pop(piece.born, None))
        ):
            rival.oid = 0 if rival.oid == piece.born else rival.oid
            self.bind(piece, piece.born)
            self.claim(rival)
            return
        best = None
        for orphan in self.orphans_due():
            fits = orphan.zone in ("", piece.zone) or (orphan.zone == "elsewhere" and piece.zone != "battlefield")
            if fits and orphan.link.name.removesuffix(" Token") == name and orphan.link.oid >= piece.born - 4:
                best = best or orphan.link.oid
                if orphan.link.oid == piece.born:
                    best = piece.born
        if best:
            self.bind(piece, best)
            if best != piece.born:
                self._loosely_bound[best] = piece

    def bind(self, piece: Piece, oid: int) -> None:
        if oid:
            piece.oid = oid
            self.table.by_oid[oid] = piece
            self.orphans.pop(oid, None)

    def sync(self, oid: int) -> int:
        """Sets the clock by an id that was just given out. Returns by how much it was out."""
        error = oid - self.table.clock if self.anchor else 0
        error, self.leeway = 0 if 0 <= error <= self.leeway else error, 0
        self.anchor = self.table.clock = oid
        return error
