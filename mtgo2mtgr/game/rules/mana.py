"""The mana that a player's permanents can make."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...cards import effects as fx
from ...cards.model import LAND_COLORS, Ability, Face
from ...cards.terms import Filter, Who
from ..state.game import GameState
from ..state.objects import GameObject, Player
from .characteristics import is_silenced, is_summoning_sick
from .scope import Scope, in_force, reaches

ANY_COLOR = "WUBRG"
_MOST_MANA = 50  # from one effect


class Way(Struct, frozen=True):
    """One way of getting mana from a permanent."""

    mana: tuple[str, ...]
    """Each holds the letters of the colours that it may be."""
    life: int = 0
    """What it costs its controller, as a payment or as damage."""
    taps: bool = True
    is_sacrificed: bool = False
    mana_needed: int = 0
    other_costs: tuple[fx.Effect, ...] = ()
    only_for: Filter | None = None


def _costs_only_a_tap(way: Way) -> bool:
    is_a_gain = all(isinstance(cost, fx.GainLife) and cost.who is Who.YOU for cost in way.other_costs)
    return is_a_gain and way == Way(way.mana, other_costs=way.other_costs, only_for=way.only_for)


class Ways:
    """All the ways of one permanent."""

    __slots__ = ("all", "costly", "free", "is_restricted", "without_tapping")

    def __init__(self, ways: tuple[Way, ...]) -> None:
        self.all = ways
        self.is_restricted = any(way.only_for for way in ways)
        free = [way for way in ways if _costs_only_a_tap(way)]
        self.costly = [way for way in ways if way not in free]
        self.free = max(free, key=lambda way: len(way.mana), default=None)
        """The most that a tap alone gives."""
        if self.free and len(self.free.mana) == 1:
            colors = "".join(dict.fromkeys("".join(way.mana[0] for way in free)))
            self.free = replace(self.free, mana=(colors,))
        untapping = tuple(way for way in ways if not way.taps)
        self.without_tapping = None
        if untapping:
            self.without_tapping = self if untapping == ways else Ways(untapping)


Source = tuple[GameObject, Ways]
"""A permanent that can make mana now."""


class Payment(Struct):
    """How a mana cost is paid."""

    uses: tuple[tuple[GameObject, Way], ...] = ()
    pool: tuple[str, ...] = ()
    """The mana that is left over."""
    paid_with_life: tuple[str, ...] = ()
    """Phyrexian symbols."""
    delved: tuple[GameObject, ...] = ()


def sources_of(game: GameState, player: Player) -> list[Source]:
    """A player's permanents that can make mana now, each with the ways in which it can."""
    granted = []
    extra = []
    is_damped = False
    if any(map(_changes_mana, game.with_statics)):
        granted = list(in_force(game, fx.GrantMana))
        extra = list(in_force(game, fx.ExtraMana))
        is_damped = any(in_force(game, fx.OneManaALand))
    sources = []
    for permanent in game.battlefield:
        if permanent.controller is not player or not (permanent.face.mana or granted or permanent in game.boosted):
            continue
        face = permanent.face
        ways = usual_ways(face)
        cannot_tap = permanent.status.is_tapped or (
            "creature" in permanent.traits and is_summoning_sick(game, permanent)
        )
        if cannot_tap and not ways.without_tapping:
            continue
        if granted or extra or permanent.traits is not face.traits or _depends_on_the_game(face):
            ways = _ways_of(_with_statics(permanent, _own_ways(game, permanent), granted, extra))
        if is_damped and "land" in permanent.traits:
            ways = _ways_of(tuple(replace(way, mana=("C",)) if len(way.mana) > 1 else way for way in ways.all))
        usable = ways.without_tapping if cannot_tap else ways
        if usable and usable.all:
            sources.append((permanent, usable))
    return sources


def ways_to_pay_for(game: GameState, permanent: GameObject, ways: Ways, obj: GameObject) -> Ways:
    """Those of a permanent's ways whose mana may be spent on a spell, or on an ability of some source."""
    scope = Scope(game, permanent.controller, permanent)
    return _ways_of(tuple(way for way in ways.all if way.only_for is None or scope.fits(obj, way.only_for)))


def _changes_mana(permanent: GameObject) -> bool:
    return permanent.face.changes_mana


_ways_of = lru_cache(maxsize=1024)(Ways)


def _own_ways(game: GameState, permanent: GameObject) -> tuple[Way, ...]:
    face = permanent.face
    ways = usual_ways(face).all
    if _depends_on_the_game(face):
        scope = Scope(game, permanent.controller, permanent)
        ways = tuple(filter(None, (_way(ability, scope) for ability in face.mana)))
    if permanent.traits is face.traits:
        return ways
    if is_silenced(permanent):
        ways = ()
    colors = "".join(color for land_type, color in LAND_COLORS.items() if land_type in permanent.traits)
    if fx.CHOSEN_TYPE in permanent.traits and "land" in permanent.traits:  # the log has not said which type it is
        colors = ANY_COLOR
    return (*ways, Way((colors,))) if colors else ways


@lru_cache(maxsize=4096)
def _depends_on_the_game(face: Face) -> bool:
    added = [effect for ability in face.mana for effect in ability.effects if isinstance(effect, fx.AddMana)]
    return any(effect.when or not isinstance(effect.amount, int) for effect in added)


@lru_cache(maxsize=4096)
def usual_ways(face: Face) -> Ways:
    """A face's ways when their conditions hold."""
    return Ways(tuple(filter(None, (_way(ability, None) for ability in face.mana))))


def _way(ability: Ability, scope: Scope | None) -> Way | None:
    mana: tuple[str, ...] = ()
    life = 0
    only_for = None
    gifts: tuple[fx.Effect, ...] = ()
    for effect in ability.effects:
        if scope and scope.holds(effect.when) is False:  # a condition that cannot be checked is taken to hold
            continue
        if isinstance(effect, fx.AddMana):
            only_for = effect.only_for
            added = added_mana(effect, scope)
            mana = added if effect.instead else mana + added
        elif isinstance(effect, fx.Damage | fx.LoseLife) and effect.who is Who.YOU and isinstance(effect.amount, int):
            life += effect.amount
        elif isinstance(effect, fx.GainLife):
            gifts += (effect,)
    if not mana:
        return None
    costs = _costs_of(ability)
    return replace(costs, mana=mana, life=life + costs.life, other_costs=costs.other_costs + gifts, only_for=only_for)


@lru_cache(maxsize=4096)
def _costs_of(ability: Ability) -> Way:
    """A way with a mana ability's costs, and no mana yet."""
    way = Way((), taps=False, mana_needed=ability.mana.total)
    for cost in ability.costs:
        if isinstance(cost, fx.Tap) and cost.who is Who.SELF:
            way = replace(way, taps=True)
        elif isinstance(cost, fx.Sacrifice) and cost.who is Who.SELF:
            way = replace(way, is_sacrificed=True)
        elif isinstance(cost, fx.PayLife) and isinstance(cost.amount, int):
            way = replace(way, life=way.life + cost.amount)
        else:
            way = replace(way, other_costs=(*way.other_costs, cost))
    return way


def added_mana(effect: fx.AddMana, scope: Scope | None) -> tuple[str, ...]:
    """The mana that an effect adds. An amount that is not known counts as one."""
    amount = scope.amount(effect.amount) if scope else effect.amount
    return (effect.colors,) * min(amount if isinstance(amount, int) else 1, _MOST_MANA)


def _with_statics(
    permanent: GameObject,
    ways: tuple[Way, ...],
    granted: list[tuple[Scope, fx.GrantMana]],
    extra: list[tuple[Scope, fx.ExtraMana]],
) -> tuple[Way, ...]:
    for scope, grant in granted:
        if reaches(scope, grant, permanent):
            ways += (Way(added_mana(grant, scope)),)
    for scope, effect in extra:
        if reaches(scope, effect, permanent):
            more = added_mana(effect, scope)
            ways = tuple(replace(way, mana=way.mana + more) if way.taps else way for way in ways)
    return ways
