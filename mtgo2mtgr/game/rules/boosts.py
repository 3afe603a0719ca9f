"""Static abilities that change permanents' sizes, types and keywords."""

from msgspec import Struct, field

from ...cards import effects as fx
from ...cards.terms import Filter, Relation, Value, Who, Zone
from ..state import events
from ..state.causes import BY_RULE, Rule, effect_of
from ..state.game import GameState
from ..state.objects import NO_BONUS, Bonus, GameObject, Objects, Player
from .characteristics import DEFINED_SIZE, is_silenced, refresh, traits_given
from .scope import Census, Scope


class _Anthem(Struct):
    """The same bonus for the same permanents, from one source or from many."""

    scope: Scope
    sources: Objects = field(default_factory=dict)
    count: int = 0
    """One source may have made several emblems."""


class _Totals:
    """Adds up what each permanent gets. Equal anthems are added at once, so that many lords take linear time."""

    def __init__(self, game: GameState) -> None:
        self.bonuses = dict.fromkeys(game.boosted, NO_BONUS)
        self.sources: dict[GameObject, GameObject] = {}
        self._anthems: dict[tuple[Filter, bool, Bonus, Player], _Anthem] = {}

    def add(self, scope: Scope, effect: fx.Boost) -> None:
        bonus = _bonus(scope, effect)
        source = scope.source
        if effect.who is Who.SELF:
            self._give(source, bonus, source)
        elif effect.who is Who.ATTACHED:
            if source.status.host:
                self._give(source.status.host, bonus, source)
        elif effect.who is Who.IT and scope.item:
            for permanent in scope.item.it:
                self._give(permanent, bonus, source)
        elif effect.what.for_any_source is None:
            for permanent in scope.fitting(Zone.BATTLEFIELD, effect.what):
                self._give(permanent, bonus, source)
        else:
            key = (effect.what.for_any_source, Relation.OTHER in effect.what.terms, bonus, scope.you)
            anthem = self._anthems.setdefault(key, _Anthem(scope))
            anthem.sources[source] = None
            anthem.count += 1

    def add_anthems(self) -> None:
        for (what, spares_source, bonus, _), anthem in self._anthems.items():
            latest = next(reversed(anthem.sources))
            for permanent in anthem.scope.fitting(Zone.BATTLEFIELD, what):
                times = anthem.count
                if spares_source and permanent in anthem.sources:
                    times -= 1
                if times:
                    self._give(
                        permanent, Bonus(times * bonus.power, times * bonus.toughness, bonus.traits, bonus.base), latest
                    )

    def _give(self, permanent: GameObject, bonus: Bonus, source: GameObject) -> None:
        before = self.bonuses.get(permanent, NO_BONUS)
        self.bonuses[permanent] = bonus if before is NO_BONUS else before.plus(bonus)
        self.sources[permanent] = source


def apply_boosts(game: GameState) -> None:
    """Work out what static abilities give each permanent now, and apply what has changed."""
    game.apply(events.StaticsApplied())
    totals = _Totals(game)
    census: Census = {}
    for source in game.with_statics:
        if is_silenced(source) and not source.status.host:
            continue
        scope = Scope(game, source.controller, source, None, census)
        for effect in source.face.boosts:
            if effect.when is None or scope.holds(effect.when):
                totals.add(scope, effect)
    for ongoing in game.ongoing:
        scope = Scope.of(game, ongoing.item)
        if isinstance(ongoing.effect, fx.Boost) and scope.holds(ongoing.effect.when):
            totals.add(scope, ongoing.effect)
    totals.add_anthems()
    for permanent, bonus in totals.bonuses.items():
        if permanent.is_permanent and permanent.status.from_statics != bonus:
            cause = BY_RULE[Rule.EFFECT_ENDS]
            if permanent in totals.sources:
                cause = effect_of(totals.sources[permanent])
            game.apply(events.SetStaticBonus(permanent, bonus, cause))
            refresh(game, permanent, cause)


def _bonus(scope: Scope, effect: fx.Boost) -> Bonus:
    power = scope.amount(effect.power)
    toughness = power if effect.toughness == effect.power else scope.amount(effect.toughness)
    traits = traits_given(effect.keywords, scope.source.status.chosen)
    if effect.sets_base and Value.PRINTED in (effect.power, effect.toughness):
        return Bonus(0, 0, traits)
    if effect.sets_base:
        return Bonus(0, 0, traits, (power or 0, toughness or 0))
    is_known = power is not None and toughness is not None
    is_computed = not isinstance(effect.power, int) or not isinstance(effect.toughness, int)
    if is_known and is_computed and effect.who is Who.SELF and "creature" in scope.source.face.types:
        traits |= {DEFINED_SIZE}
    return Bonus(power or 0, toughness or 0, traits)
