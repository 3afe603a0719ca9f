"""The point of view from which rules text is read."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct

from ...cards.effects import Effect
from ...cards.model import Occasion
from ...cards.terms import Filter, Relation, Who, Zone
from ..state.game import GameState
from ..state.objects import GameObject, Objects, Player
from ..state.stack import StackItem
from . import conditions, filters, quantities
from .characteristics import is_silenced

E = TypeVar("E", bound=Effect)

_STEPS = frozenset({Occasion.UPKEEP, Occasion.DRAW_STEP, Occasion.END_STEP})

Census = dict[tuple[Zone, Filter, Player], Objects]
"""The objects that pass each filter, remembered for as long as nothing changes."""


class Scope(Struct):
    """The "you" and the "this" of some text, and the spell or ability that it is part of."""

    game: GameState
    you: Player
    source: GameObject
    item: StackItem | None = None
    census: Census | None = None

    fits = filters.fits
    amount = quantities.amount
    holds = conditions.holds

    @staticmethod
    def of(game: GameState, item: StackItem) -> "Scope":
        return Scope(game, item.controller, item.source, item)

    def for_player(self, player: Player) -> "Scope":
        return Scope(self.game, player, self.source, self.item)

    def includes(self, who: Who, player: Player) -> bool:
        """Whether a player is among those that some text names."""
        if who is Who.PLAYERS:
            return True
        if who in (Who.YOU, Who.OPPONENT):
            return who is (Who.YOU if player is self.you else Who.OPPONENT)
        return who is not Who.SELF and player is self.that_player()

    def that_player(self) -> Player:
        """The player who was last mentioned or, if none was, a target, or whom the trigger or the Aura is about."""
        game = self.game
        item = self.item
        if item and item.that_player:
            return item.that_player
        if item:
            for target in item.targets:
                if isinstance(target.subject, Player):
                    return target.subject
        occasions = item.ability.occasions if item else ()
        if Occasion.CAST in occasions and game.spells:
            return game.spells[-1].controller
        if not _STEPS.isdisjoint(occasions):
            return game.active
        if host := self.source.status.host:
            return host.controller
        return game.opponent(self.you)

    def fitting(self, zone: Zone, what: Filter) -> list[GameObject]:
        """The objects in a zone, of either player, that pass a filter."""
        if zone is Zone.NOWHERE:
            return filters.fitting(self, self.item.it if self.item else (), what)
        return filters.fitting(self, self.game.objects_in(zone), what)

    def count(self, zone: Zone, what: Filter) -> int:
        """How many objects pass a filter. With a census, a filter is tested once for all the sources that have it."""
        if self.census is None or what.for_any_source is None:
            return len(self.fitting(zone, what))
        key = (zone, what.for_any_source, self.you)
        if key not in self.census:
            self.census[key] = dict.fromkeys(self.fitting(zone, what.for_any_source))
        found = self.census[key]
        if Relation.OTHER in what.terms and self.source in found:
            return len(found) - 1
        return len(found)


def in_force(game: GameState, kind: type[E]) -> Iterator[tuple[Scope, E]]:
    """The static effects of one kind that apply now, each with its source's point of view."""
    for source in game.with_statics:
        for effect in source.face.statics:
            if type(effect) is kind and Relation.UNREAD not in effect.what.terms and not is_silenced(source):
                scope = Scope(game, source.controller, source)
                if scope.holds(effect.when):
                    yield scope, effect
    for ongoing in game.ongoing:
        if type(ongoing.effect) is kind and Relation.UNREAD not in ongoing.effect.what.terms:
            scope = Scope.of(game, ongoing.item)
            if scope.holds(ongoing.effect.when):
                yield scope, ongoing.effect


def reaches(scope: Scope, static: Effect, permanent: GameObject) -> bool:
    """Whether a permanent is one of those that a static effect is about."""
    if static.who is Who.SELF:
        return permanent is scope.source
    if static.who is Who.ATTACHED:
        return permanent is scope.source.status.host
    if static.who is not Who.EACH and scope.item:
        return permanent in scope.item.it
    return scope.fits(permanent, static.what)
