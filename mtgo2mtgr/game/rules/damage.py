"""Damage, and what it does."""

from ..state import events
from ..state.causes import Cause
from ..state.game import GameState
from ..state.objects import POISON, GameObject, Player, Subject
from .characteristics import has_or_had
from .permanents import add_counters
from .replacement import life_gained, replace_damage


class LifeChanges:
    """The life that damage takes and that lifelink gives. What is dealt at one moment changes life at one moment."""

    def __init__(self, game: GameState) -> None:
        self._game = game
        self._changes: dict[Player, int] = {}

    def lose(self, player: Player, amount: int) -> None:
        self._changes[player] = self._changes.get(player, 0) - amount

    def gain(self, player: Player, amount: int) -> None:
        self._changes[player] = self._changes.get(player, 0) + life_gained(self._game, player, amount)

    def apply(self, cause: Cause) -> None:
        for player, change in self._changes.items():
            if change:
                self._game.apply(events.ChangeLife(player, change, cause))


def deal_damage(game: GameState, source: GameObject, recipient: Subject, amount: int, cause: Cause) -> int:
    """Deal damage on its own. Return how much was dealt."""
    life = LifeChanges(game)
    dealt = deal_together(game, events.Damage(source, recipient, amount, cause), life)
    life.apply(cause)
    return dealt


def deal_together(game: GameState, damage: events.Damage, life: LifeChanges) -> int:
    """Deal damage at the same moment as other damage. Return how much was dealt."""
    recipient = damage.recipient
    if damage.amount <= 0 or (isinstance(recipient, GameObject) and not recipient.is_permanent):
        return 0
    as_counters = replace_damage(game, damage)
    return deal_as_it_stands(game, damage, life, as_counters)


def deal_as_it_stands(game: GameState, damage: events.Damage, life: LifeChanges, as_counters: bool = False) -> int:
    """Deal damage that no effect changes any further. Return how much was dealt."""
    source = damage.source
    recipient = damage.recipient
    if not game.apply(damage) or damage.is_prevented:
        return 0
    if isinstance(recipient, GameObject):
        _wound(game, damage, recipient, as_counters)
    elif "infect" in source.traits:
        add_counters(game, recipient, POISON, damage.amount, damage.cause)
    else:
        life.lose(recipient, damage.amount)
    if has_or_had(source, "lifelink"):
        life.gain(source.controller, damage.amount)
    return damage.amount


def _wound(game: GameState, damage: events.Damage, permanent: GameObject, as_counters: bool) -> None:
    source = damage.source
    if "planeswalker" in permanent.traits:
        add_counters(game, permanent, "loyalty", -damage.amount, damage.cause)
    if "battle" in permanent.traits:
        add_counters(game, permanent, "defense", -damage.amount, damage.cause)
    if not permanent.is_creature:
        return
    marked = damage.amount
    if as_counters or "infect" in source.traits or "wither" in source.traits:
        add_counters(game, permanent, "-1/-1", damage.amount, damage.cause)
        marked = 0
    game.apply(events.MarkDamage(permanent, marked, has_or_had(source, "deathtouch")))


def gain_life(game: GameState, player: Player, amount: int, cause: Cause) -> None:
    if gained := life_gained(game, player, amount):
        game.apply(events.ChangeLife(player, gained, cause))


def fight(game: GameState, one: GameObject, other: GameObject, cause: Cause) -> None:
    if not one.is_permanent or not other.is_permanent:
        return
    blows = [(one, other, one.status.size), (other, one, other.status.size)]
    for source, recipient, size in blows:
        if size:
            deal_damage(game, source, recipient, size[0], cause)
