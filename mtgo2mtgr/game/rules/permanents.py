"""Small things that are done to permanents where they stand."""

from ...cards import effects as fx
from ...cards.model import Face
from ...cards.terms import Who
from ..state import events
from ..state.causes import Cause
from ..state.game import GameState
from ..state.objects import Bonus, GameObject, Size, Subject
from .characteristics import add_bonus, refresh

CREATURE = frozenset({"creature"})


def tap(game: GameState, permanent: GameObject, cause: Cause) -> None:
    if permanent.is_permanent and not permanent.status.is_tapped:
        game.apply(events.Tap(permanent, True, cause))


def untap(game: GameState, permanent: GameObject, cause: Cause) -> None:
    if permanent.is_permanent and permanent.status.is_tapped:
        game.apply(events.Tap(permanent, False, cause))


def add_counters(
    game: GameState, holder: Subject, name: str, change: int, cause: Cause, is_automatic: bool = False
) -> bool:
    """Put counters on an object or a player or, for a negative change, remove them."""
    if not change or not game.apply(events.ChangeCounters(holder, name, change, cause, is_automatic)):
        return False
    if isinstance(holder, GameObject):
        refresh(game, holder, cause)
    return True


def animate(game: GameState, permanent: GameObject, cause: Cause) -> None:
    """Make a permanent a creature for this turn, of the size that its own text would give it."""
    if "creature" not in permanent.traits and permanent.status.types != "?":
        add_bonus(game, permanent, Bonus(traits=CREATURE, base=_size_as_a_creature(permanent.face)), cause)


def _size_as_a_creature(face: Face) -> Size | None:
    for effect in (*face.statics, *(effect for ability in face.abilities for effect in ability.effects)):
        match effect:
            case fx.Animate(int(power), int(toughness), who=Who.SELF):
                return power, toughness
            case fx.Boost(int(power), int(toughness), sets_base=True, who=Who.SELF):
                return power, toughness
    return None
