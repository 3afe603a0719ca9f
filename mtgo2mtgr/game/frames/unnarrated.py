"""Writes whatever a view shows that the narration has not led to."""

from ...mapping.views import Thing
from ..output.reasons import UNKNOWN, Reason, by_effect
from ..state.steps import STEP_NAMED, Step
from .announcements import cast_spell, put_ability, put_copy
from .costs import pay
from .delayed import end_delayed_effects, write_delayed_effects
from .hidden_moves import write_hidden_moves
from .life import write_life
from .mana.lines import write_floated_mana, write_pool
from .moves import write_departures, write_moves
from .origins import predecessor
from .resolution import leave_stack, resolve_in_part
from .scene import NO_LIMIT, Scene
from .stated import write_stated
from .steps import catch_up, go_to
from .taps import newly_tapped, write_taps
from .traits import write_traits


def write_unnarrated(scene: Scene) -> None:
    """After this, the replay's state is that of the view."""
    view = scene.view
    by_the_top = _by_the_top(scene)
    catch_up(scene)
    _remove_from_under_the_top(scene)
    if view.exact and not scene.stack:
        if not view.mana:
            write_pool(scene)
        go_to(scene, STEP_NAMED.get(view.step))
    for thing in [thing for thing in scene.unwritten.values() if thing.zone == "stack"]:
        _put_on_the_stack(scene, thing, by_the_top)
    tapped = newly_tapped(scene)
    if scene.top and _has_begun_to_resolve(scene, is_tapping=bool(tapped)):
        resolve_in_part(scene, scene.top)
    write_floated_mana(scene)
    write_taps(scene, UNKNOWN)
    write_pool(scene)
    if _shows_an_unnarrated_draw(scene):
        go_to(scene, Step.PRECOMBAT_MAIN)
    write_moves(scene, UNKNOWN)
    write_departures(scene, UNKNOWN)
    write_hidden_moves(scene, UNKNOWN)
    write_life(scene, by_effect(tapped[0]) if len(tapped) == 1 else UNKNOWN)
    write_traits(scene, UNKNOWN)
    write_stated(scene, UNKNOWN, None)
    write_delayed_effects(scene, None)
    end_delayed_effects(scene)
    scene.draws.clear()


def _by_the_top(scene: Scene) -> Reason:
    return scene.top.by if scene.top else UNKNOWN


def _remove_from_under_the_top(scene: Scene) -> None:
    for entry in list(filter(scene.has_left, scene.stack)):
        scene.stack.remove(entry)
        leave_stack(scene, entry, _by_the_top(scene))


def _put_on_the_stack(scene: Scene, thing: Thing, by: Reason) -> None:
    if _is_an_ability(scene, thing):
        put_ability(scene, None, thing)
    elif not put_copy(scene, thing, by) and (entry := cast_spell(scene, None, thing)):
        pay(scene, entry, NO_LIMIT)


def _is_an_ability(scene: Scene, thing: Thing) -> bool:
    """A snapshot shows an ability as its source's card, so there it is one unless a card is missing elsewhere."""
    if thing.ability or scene.view.exact:
        return bool(thing.ability)
    if predecessor(scene, thing) is not None or scene.hand_surplus(scene.recorder.seats[thing.owner]) > 0:
        return False
    return scene.original_of(thing) is None


def _has_begun_to_resolve(scene: Scene, is_tapping: bool) -> bool:
    """Whether the view shows a change that only the top of the stack can have made. Making mana needs no stack."""
    if scene.stated or scene.draws or scene.view.things_in("library"):
        return True
    for player in scene.recorder.seats:
        if scene.hand_surplus(player) or scene.library_surplus(player):
            return True
        if scene.life_lost(player) and not is_tapping:
            return True
    is_making_mana = is_tapping or bool(scene.view.mana.keys() - scene.pool.keys())
    return bool(scene.unwritten or scene.gone) and not is_making_mana


def _shows_an_unnarrated_draw(scene: Scene) -> bool:
    if scene.view.exact or scene.stack or scene.has_drawn:
        return False
    return scene.library_surplus(scene.active) > 0 > scene.hand_surplus(scene.active)
