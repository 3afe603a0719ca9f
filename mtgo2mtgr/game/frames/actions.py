"""The sentences that move a turn on. Each function takes one, and those that follow it before the view."""

from collections.abc import Callable

from ...cards.model import AbilityKind
from ...mapping.facts import Fact, Verb
from ...mapping.views import Thing
from ...mtgr.values import STEPS
from ..output.reasons import UNKNOWN
from ..plans import plan_of
from ..state.steps import STEP_NAMED, Step
from .announcements import ability_thing, card_thing, cast_spell, play_land, put_ability
from .combat import end_combat, write_attack, write_block
from .costs import make_mana_for, pay
from .delayed import end_delayed_effects
from .estimated_turns import ESTIMATED_TURN
from .mana.lines import write_pool
from .moves import write_moves
from .scene import NO_LIMIT, Scene
from .steps import catch_up, draw_for_the_turn, go_to, go_to_the_step_of_an_action, next_main_phase, turn_number
from .taps import write_untaps
from .traits import write_traits


def _on_turn(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    recorder = scene.recorder
    player = recorder.seats[fact.player]
    catch_up(scene)
    _forget_the_stack(scene)
    if recorder.state.turn:
        _clean_up(scene, is_last_sentence=not later)
    number = turn_number(scene, fact.says.count, fact.player)
    if scene.round and fact.says.count > scene.round + 1:
        recorder.note('incomplete "turns are missing from the log"')
    elif recorder.state.turn or not scene.starts_late:
        number = recorder.state.turn + 1
    recorder.set_time(fact.time)
    recorder.turn(number, player, scene.clocks, estimated=fact.says.text == ESTIMATED_TURN)
    scene.round = fact.says.count
    scene.has_drawn = recorder.state.turn == 1
    scene.has_priority = None
    end_combat(scene)
    write_untaps(scene, player, recorder.causes["untap-step"])


def _forget_the_stack(scene: Scene) -> None:
    """Something is left on it only if the log has a gap."""
    for entry in reversed(scene.stack):
        scene.written.pop(entry.obj.oid, None)
        scene.gone.pop(entry.obj.oid, None)
        scene.recorder.untrack(entry.obj)
    scene.stack.clear()


def _clean_up(scene: Scene, is_last_sentence: bool) -> None:
    go_to(scene, Step.CLEANUP)
    by = scene.recorder.causes["cleanup"]
    discarded = [thing.oid for thing in scene.unwritten.values() if thing.zone == "graveyard"]
    if discarded and any(fact.says.action == "discard" for fact in scene.stated):
        write_moves(scene, by, limit=discarded[0] + len(discarded))
    if is_last_sentence:
        write_traits(scene, by)
    write_pool(scene)
    end_delayed_effects(scene)


def _on_draw(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    catch_up(scene)
    go_to(scene, Step.DRAW)
    scene.recorder.set_time(fact.time)
    if not (later and later[0].verb is Verb.DREDGE):
        draw_for_the_turn(scene, scene.recorder.seats[fact.player])
    scene.has_drawn = True


def _on_play(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    thing = card_thing(scene, fact)
    catch_up(scene, _moment_of(thing))
    go_to_the_step_of_an_action(scene, later, next_main_phase(scene))
    scene.recorder.set_time(fact.time)
    if thing:
        play_land(scene, thing)


def _on_cast(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    thing = card_thing(scene, fact)
    _lead_up_to(scene, fact, thing, later)
    if thing is None:
        return
    make_mana_for(scene, fact, thing)
    if entry := cast_spell(scene, fact, thing):
        pay(scene, entry, _next_card_played(later))


def _on_activate(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    thing = ability_thing(scene, fact)
    _lead_up_to(scene, fact, thing, later)
    make_mana_for(scene, fact, thing)
    pay(scene, put_ability(scene, fact, thing), _next_card_played(later))


def _on_trigger(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    thing = ability_thing(scene, fact)
    _lead_up_to(scene, fact, thing, later)
    if thing:
        _write_what_set_it_off(scene, thing.oid)
    put_ability(scene, fact, thing)


def _moment_of(thing: Thing | None) -> int:
    return thing.oid if thing else NO_LIMIT


def _next_card_played(later: list[Fact]) -> int:
    for fact in later:
        if fact.verb in (Verb.CAST, Verb.PLAY) and fact.card and fact.card.oid:
            return fact.card.oid
    return NO_LIMIT


def _lead_up_to(scene: Scene, fact: Fact, thing: Thing | None, later: list[Fact]) -> None:
    """Write what came before a spell or ability, apart from the sentences that state its costs."""
    costs = [stated for stated in scene.stated if _is_a_cost_of(stated, fact)]
    scene.stated = [stated for stated in scene.stated if stated not in costs]
    catch_up(scene, _moment_of(thing))
    scene.stated += costs
    go_to_the_step_of_an_action(scene, later, _likeliest_step(scene, fact))
    scene.recorder.set_time(fact.time)


def _is_a_cost_of(stated: Fact, announcement: Fact) -> bool:
    return stated.says.cost or (announcement.verb is not Verb.TRIGGER and stated.time == announcement.time)


def _likeliest_step(scene: Scene, fact: Fact) -> Step:
    plan = plan_of(fact, scene.cards)
    for occasion in plan.ability.occasions:
        if occasion in STEP_NAMED:
            return STEP_NAMED[occasion]
    if plan.ability.kind is AbilityKind.LOYALTY or (fact.verb is Verb.CAST and not plan.face.instant_speed):
        return next_main_phase(scene)
    if scene.has_drawn and scene.step >= Step.DRAW:
        return Step.PRECOMBAT_MAIN
    return Step.UPKEEP


def _write_what_set_it_off(scene: Scene, trigger_id: int) -> None:
    """Write the earlier moves that no resolution has taken. The top of the stack may be part of the way through."""
    if not any(thing.oid < trigger_id and thing.zone != "stack" for thing in scene.unwritten.values()):
        return
    if scene.top and scene.top.is_resolving:
        write_moves(scene, scene.top.by, scene.top, trigger_id)
    else:
        write_moves(scene, UNKNOWN, limit=trigger_id)


def _on_attack(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    if scene.step is not Step.DECLARE_ATTACKERS:
        scene.is_combat_damage_due = bool(scene.attackers)
        catch_up(scene)
        if scene.step > Step.DECLARE_ATTACKERS:  # a further combat
            scene.recorder.state.step = STEPS[Step.PRECOMBAT_MAIN]
        go_to(scene, Step.BEGINNING_OF_COMBAT)
        go_to(scene, Step.DECLARE_ATTACKERS)
    scene.recorder.set_time(fact.time)
    write_attack(scene, fact)


def _on_block(scene: Scene, fact: Fact, later: list[Fact]) -> None:
    catch_up(scene)
    go_to(scene, Step.DECLARE_BLOCKERS)
    scene.recorder.set_time(fact.time)
    write_block(scene, fact)


ACTIONS: dict[Verb, Callable[[Scene, Fact, list[Fact]], None]] = {
    Verb.TURN: _on_turn,
    Verb.DRAW: _on_draw,
    Verb.PLAY: _on_play,
    Verb.CAST: _on_cast,
    Verb.ACTIVATE: _on_activate,
    Verb.TRIGGER: _on_trigger,
    Verb.ATTACK: _on_attack,
    Verb.BLOCK: _on_block,
}
