"""Permanents that change where they stand."""

from ....cards.model import Face, Named
from ..causes import Cause
from ..game import GameState
from ..objects import NO_BONUS, Bonus, GameObject, Player, Size, Subject
from .base import Event
from .zones import show_face


class Tap(Event):
    """A permanent taps or untaps."""

    permanent: GameObject
    is_tapped: bool
    cause: Cause

    def happen(self, game: GameState) -> None:
        self.permanent.status.is_tapped = self.is_tapped


class ChangeCounters(Event):
    """An object or a player gets counters or, for a negative change, loses them."""

    holder: Subject
    name: str
    change: int
    cause: Cause
    is_automatic: bool = False
    """A permanent enters with them, or they cancel each other. No player puts or removes them."""

    def happen(self, game: GameState) -> None:
        holder = self.holder
        counters = dict(holder.counters)
        counters[self.name] = counters.get(self.name, 0) + self.change
        if counters[self.name] <= 0:
            del counters[self.name]
        holder.counters = counters
        game.changes += 1
        if isinstance(holder, GameObject):
            game.unchecked[holder] = None


class Reshape(Event):
    """A permanent's types, traits or size become these."""

    permanent: GameObject
    types: str
    traits: frozenset[str]
    size: Size | None
    cause: Cause

    def happen(self, game: GameState) -> None:
        permanent = self.permanent
        if permanent.traits != self.traits:
            permanent.traits = self.traits
            game.changes += 1
        permanent.status.types = self.types
        permanent.status.size = self.size
        game.unchecked[permanent] = None


class AddBonus(Event):
    """An effect changes a permanent until the end of the turn, or for as long as it stays."""

    permanent: GameObject
    bonus: Bonus
    is_lasting: bool = False

    def happen(self, game: GameState) -> None:
        status = self.permanent.status
        if self.is_lasting:
            status.lasting = status.lasting.plus(self.bonus)
        else:
            status.this_turn = status.this_turn.plus(self.bonus)
            game.affected_this_turn[self.permanent] = None


class SetStaticBonus(Event):
    """This becomes the sum of what static abilities give a permanent."""

    permanent: GameObject
    bonus: Bonus
    cause: Cause

    def happen(self, game: GameState) -> None:
        self.permanent.status.from_statics = self.bonus
        if self.bonus == NO_BONUS:
            game.boosted.pop(self.permanent, None)
        else:
            game.boosted[self.permanent] = None


class StaticsApplied(Event):
    """Static abilities are worked out for the game as it now is."""

    def happen(self, game: GameState) -> None:
        game.changes = 0
        game.other_changes = 0
        for obj in [obj for obj in game.boosted if not obj.is_permanent]:
            del game.boosted[obj]


class StateChecked(Event):
    """State-based actions look at the permanents that have changed."""

    def happen(self, game: GameState) -> None:
        game.unchecked.clear()


class MarkDamage(Event):
    """Damage stays on a creature until the end of the turn."""

    creature: GameObject
    amount: int
    has_deathtouch: bool

    def happen(self, game: GameState) -> None:
        status = self.creature.status
        status.damage += self.amount
        if self.has_deathtouch:
            status.is_deathtouched = True
        game.affected_this_turn[self.creature] = None
        game.unchecked[self.creature] = None


class ShieldFromDestruction(Event):
    """A permanent will regenerate the next time that it would be destroyed in this turn."""

    permanent: GameObject

    def happen(self, game: GameState) -> None:
        self.permanent.status.regenerations += 1
        game.affected_this_turn[self.permanent] = None


class Regenerate(Event):
    """A permanent that would have been destroyed loses its damage instead, and a regeneration shield if it has one."""

    permanent: GameObject

    def happen(self, game: GameState) -> None:
        status = self.permanent.status
        status.regenerations = max(status.regenerations - 1, 0)
        status.damage = 0
        status.is_deathtouched = False


class WearOff(Event):
    """A permanent loses its damage, and what effects gave it until the end of the turn."""

    permanent: GameObject

    def happen(self, game: GameState) -> None:
        status = self.permanent.status
        status.damage = 0
        status.is_deathtouched = False
        status.regenerations = 0
        status.this_turn = NO_BONUS


class Attach(Event):
    """An Aura or Equipment is attached to a permanent, or to none."""

    attachment: GameObject
    host: GameObject | None
    cause: Cause

    def happen(self, game: GameState) -> None:
        game.changes += 1
        if self.attachment.is_permanent:
            self.attachment.status.host = self.host
        if self.host:
            game.attachments[self.attachment] = None
        else:
            game.attachments.pop(self.attachment, None)


class GainControl(Event):
    """A player gains control of an object."""

    obj: GameObject
    player: Player
    cause: Cause
    is_for_this_turn: bool = False

    def happen(self, game: GameState) -> None:
        if self.is_for_this_turn:
            game.borrowed.setdefault(self.obj, self.obj.controller)
        self.obj.controller = self.player
        game.changes += 1


class Transform(Event):
    """A permanent turns over to this face."""

    permanent: GameObject
    face: Face
    cause: Cause

    def happen(self, game: GameState) -> None:
        show_face(game, self.permanent, self.face)


class BecomeCopy(Event):
    """A permanent becomes a copy of another object."""

    permanent: GameObject
    original: GameObject
    named: Named
    cause: Cause

    def happen(self, game: GameState) -> None:
        permanent = self.permanent
        if permanent.card and not permanent.printed:
            permanent.printed = (permanent.card, permanent.face)
        permanent.card, face = self.named
        show_face(game, permanent, face)


class SetLevel(Event):
    """A Class goes up to a level."""

    permanent: GameObject
    level: int

    def happen(self, game: GameState) -> None:
        self.permanent.status.level = self.level
        game.changes += 1


class ChooseQuality(Event):
    """A creature type or a colour is chosen for a permanent."""

    permanent: GameObject
    word: str

    def happen(self, game: GameState) -> None:
        self.permanent.status.chosen = self.word
        game.changes += 1
