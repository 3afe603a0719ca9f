"""Attacks, blocks and damage."""

from ..causes import Cause
from ..game import Combat, GameState
from ..objects import GameObject, Subject
from .base import Event


def _combat(game: GameState) -> Combat:
    if game.combat is None:
        game.combat = Combat()
    return game.combat


class Attack(Event):
    """A creature is declared as an attacker."""

    creature: GameObject
    defender: Subject
    is_certain: bool = True

    def happen(self, game: GameState) -> None:
        _combat(game).attackers[self.creature] = self.defender
        game.other_changes += 1


class JoinAttack(Event):
    """A creature is attacking without having been declared."""

    creature: GameObject
    defender: Subject

    def happen(self, game: GameState) -> None:
        _combat(game).attackers[self.creature] = self.defender
        game.other_changes += 1


class Block(Event):
    """A creature is declared as a blocker."""

    blocker: GameObject
    attacker: GameObject

    def happen(self, game: GameState) -> None:
        combat = _combat(game)
        if self.attacker not in combat.attackers:
            combat.attackers[self.attacker] = game.opponent(game.active)
        combat.blockers.setdefault(self.attacker, []).append(self.blocker)
        game.other_changes += 1


class OrderBlockers(Event):
    """An attacker's blockers are put in the order in which they take its damage."""

    attacker: GameObject
    blockers: tuple[GameObject, ...]

    def happen(self, game: GameState) -> None:
        combat = _combat(game)
        combat.blockers[self.attacker] = list(self.blockers)
        combat.ordered.add(self.attacker)


class LeaveCombat(Event):
    """A creature is removed from combat."""

    creature: GameObject

    def happen(self, game: GameState) -> None:
        combat = _combat(game)
        combat.attackers.pop(self.creature, None)
        for blockers in combat.blockers.values():
            if self.creature in blockers:
                blockers.remove(self.creature)


class PreventCombatDamage(Event):
    """What a creature deals in this combat to another, or for None to a player, will be prevented."""

    source: GameObject
    recipient: GameObject | None

    def happen(self, game: GameState) -> None:
        _combat(game).prevented.add((self.source, self.recipient))


class Strike(Event):
    """A creature deals its combat damage ahead of the others."""

    creature: GameObject

    def happen(self, game: GameState) -> None:
        _combat(game).have_struck.add(self.creature)


class DealCombatDamage(Event):
    """The creatures in combat are about to deal their damage. Each hit is an event of its own."""

    is_second: bool
    """Those with first strike have dealt theirs."""


class EndCombat(Event):
    """Combat damage has been dealt."""

    def happen(self, game: GameState) -> None:
        game.combat = None
        game.other_changes += 1


class Damage(Event):
    """Damage is dealt, or prevented. What it does to life and to creatures follows in other events."""

    source: GameObject
    recipient: Subject
    amount: int
    cause: Cause
    is_prevented: bool = False


class Shield(Event):
    """This much more damage to an object or a player will be prevented in this turn; or less, if it is negative."""

    subject: Subject
    amount: int

    def happen(self, game: GameState) -> None:
        game.shields[self.subject] = game.shields.get(self.subject, 0) + self.amount
