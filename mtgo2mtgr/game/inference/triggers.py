"""What set a trigger off. The log announces the trigger, and seldom the event."""

from ...cards import effects as fx
from ...cards.model import DELAYED_TRIGGER, Ability, Occasion
from ...cards.terms import Deed, Zone
from ...mapping.facts import Link, Verb
from ..rules.characteristics import is_silenced
from ..rules.history import Done, deed_in
from ..rules.leaving import put, sacrifice
from ..rules.mana import sources_of
from ..rules.scope import Scope
from ..rules.stack import resolve_through
from ..rules.turns import advance, combat_damage, leave_untap_step
from ..state import events
from ..state.causes import Rule, act_of
from ..state.objects import GameObject, Player
from ..state.stack import StackItem
from ..state.steps import STEP_NAMED, Step
from .blame import likely_cause
from .checks import Check, Need
from .choice_points import presence_of
from .links import known
from .lookalikes import lookalike
from .observations import Announcement
from .responses import blocks_follow, resolve_unless_needed
from .ring import blockers_of_the_bearer
from .run import Run

_RECENT_EVENTS = 150  # before a trigger, for the event that set it off
_STEPS: dict[Occasion, Step] = {
    occasion: STEP_NAMED[occasion]
    for occasion in Occasion
    if occasion in STEP_NAMED and occasion is not Occasion.COMBAT_DAMAGE
}
_ON_DAMAGE = frozenset({Occasion.COMBAT_DAMAGE, Occasion.DAMAGE})
_ON_LEAVING = frozenset({Occasion.DIES, Occasion.LEAVES})
_AFTER_DAMAGE = frozenset({Occasion.ANOTHER_DIES, Occasion.DEALT_DAMAGE, Occasion.GAINS_LIFE})
_ABOUT_AN_AMOUNT = frozenset({Occasion.DEALT_DAMAGE, Occasion.GAINS_LIFE})
_DEEDS = {
    Occasion.ANOTHER_ENTERS: Deed.ENTERED,
    Occasion.ANOTHER_DIES: Deed.DIED,
    Occasion.ATTACK: Deed.ATTACKED,
    Occasion.BLOCK: Deed.BLOCKED,
    Occasion.CAST: Deed.CAST,
    Occasion.DISCARD: Deed.DISCARDED,
    Occasion.SACRIFICE: Deed.LEFT,
    Occasion.GAINS_LIFE: Deed.GAINED_LIFE,
}


def before_trigger(run: Run, announcement: Announcement, link: Link, player: Player) -> None:
    """Bring about the event that set a trigger off, if the log has not stated it."""
    source = known(run, link)
    if not link.oid:
        source = lookalike(run, link, (Zone.STACK, Zone.BATTLEFIELD), player)
    if source and source.zone is Zone.STACK and Occasion.CAST not in announcement.plan.ability.occasions:
        resolve_through(run.game, source)
    elif not (source and _has_just_entered(run, source, announcement.plan.ability)):
        _bring_about(run, announcement.plan.ability, link, source, player)
    leave_untap_step(run.game)


def _has_just_entered(run: Run, source: GameObject, ability: Ability) -> bool:
    is_new = source.is_permanent and source.status.turn == run.game.turn and source not in run.turn.have_triggered
    return is_new and Occasion.ENTERS in ability.occasions


def _bring_about(run: Run, ability: Ability, link: Link, source: GameObject | None, player: Player) -> None:
    game = run.game
    occasions = ability.occasions
    is_there = source is not None and source.is_permanent
    if step := _step_of(run, ability, source):
        if game.step is not step:
            advance(game, step)
    elif Occasion.ENTERS in occasions and not (source and (is_there or len(occasions) > 1)):
        _make_it_enter(run, link)
    elif source and is_there and not _ON_LEAVING.isdisjoint(occasions):
        _make_it_leave(run, source, Occasion.ANOTHER_DIES in occasions)
    elif Occasion.EXPLOITS in occasions:
        _resolve_exploit(run, source)
    elif game.combat and not _ON_DAMAGE.isdisjoint(occasions):
        combat_damage(game)
    elif source and run.background.estimates and not _AFTER_DAMAGE.isdisjoint(occasions):
        _go_on_to_the_event(run, ability, source, player)
    else:
        _bring_about_another(run, ability, source is None and link.oid > run.ids.last, player)


def _make_it_enter(run: Run, link: Link) -> None:
    """Resolve the stack until an object has the link's id. For a link with no id, resolve the top item alone."""
    while link.oid not in run.ids.objects:
        has_resolved = resolve_unless_needed(run)
        if not has_resolved or not link.oid:
            return


def _go_on_to_the_event(run: Run, ability: Ability, source: GameObject, player: Player) -> None:
    """Play on until something has happened that the ability triggers on, or nothing more can."""
    while not _event_behind(run, ability, source, player):
        if not _go_on(run):
            return


def _resolve_exploit(run: Run, source: GameObject | None) -> None:
    for item in run.game.stack[::-1]:
        if item.source is source and item.ability.name == "exploit":
            resolve_through(run.game, item.obj)


def _step_of(run: Run, ability: Ability, source: GameObject | None) -> Step | None:
    if source and source.is_permanent and run.game.step < Step.PRECOMBAT_MAIN and source.face.static(fx.Saga):
        return Step.PRECOMBAT_MAIN
    return _STEPS.get(ability.occasions[-1]) if ability.occasions else None


def _bring_about_another(run: Run, ability: Ability, is_source_to_come: bool, player: Player) -> None:
    """Bring about what a permanent watches others for."""
    occasions = ability.occasions
    previous = run.seen.facts[max(run.at - 1, 0)]
    follows_a_trigger = previous.verb is Verb.TRIGGER
    has_something_left = run.turn.last_departure >= run.at - 1
    if Occasion.SACRIFICE in occasions and (follows_a_trigger or not has_something_left):
        _sacrifice_for_mana(run, player)
    elif is_source_to_come and Occasion.ANOTHER_ENTERS in occasions:  # it watches itself enter too
        resolve_unless_needed(run)
    elif follows_a_trigger or has_something_left or previous in run.seen.parts:
        return
    elif Occasion.ANOTHER_DIES in occasions:
        _go_on(run)
    elif Occasion.ANOTHER_ENTERS in occasions or is_source_to_come:
        resolve_unless_needed(run)


def _go_on(run: Run) -> bool:
    """Resolve something, or else deal combat damage. Return whether either could be done."""
    game = run.game
    if resolve_unless_needed(run):
        return True
    if game.stack or not game.combat or blocks_follow(run):
        return False
    combat_damage(game)
    return True


def _make_it_leave(run: Run, source: GameObject, sees_others: bool) -> None:
    """The source of a trigger for dying or leaving is still on the battlefield."""
    if sees_others and (run.stays(source) or run.turn.last_departure >= run.at - 1):
        return
    while source.is_permanent and _go_on(run):
        if sees_others and run.turn.last_departure >= run.at:
            return
    if source.is_permanent and not sees_others and not run.stays(source):
        run.fail(Check.UNEXPLAINED_MOVE, Need(presence_of(source), -1, run.turn.start), run.another_order())
        cause = likely_cause(run, source, fx.Stake.BATTLEFIELD, fx.Sacrifice, fx.Damage)
        with run.insisting():
            put(run.game, source, Zone.GRAVEYARD, cause)


def _sacrifice_for_mana(run: Run, player: Player) -> None:
    """A sacrifice that nothing else explains was of something that makes mana."""
    if not run.background.estimates:
        return
    for permanent, ways in sources_of(run.game, player):
        way = next((way for way in ways.all if way.is_sacrificed), None)
        if way and not run.stays(permanent):
            sacrifice(run.game, permanent, act_of(player, is_certain=False))
            run.game.apply(events.SetPool(player, player.pool + way.mana))
            return


def _event_behind(run: Run, ability: Ability, source: GameObject, player: Player) -> tuple[events.Event, Done] | None:
    """The latest event that fits a trigger, and that it has not triggered for yet."""
    scope = Scope(run.game, player, source)
    deeds = [_DEEDS[occasion] for occasion in ability.occasions if occasion in _DEEDS]
    watches_damage = Occasion.DEALT_DAMAGE in ability.occasions
    for event in run.game.events[:-_RECENT_EVENTS:-1]:
        if (source, ability, event) in run.turn.explained:
            continue
        if watches_damage and isinstance(event, events.Damage) and event.recipient in (source, source.status.host):
            return event, Done(None, amount=event.amount)
        for deed in deeds:
            done = deed_in(event, deed)
            if done and (done.obj is None or ability.about is None or scope.fits(done.obj, ability.about)):
                return event, done
    return None


def note_event(run: Run, item: StackItem) -> None:
    """Tell a trigger what its text calls "it", "that player" and "that much"."""
    ability = item.ability
    if item.source in run.memory.ring_bearers:
        item.it = blockers_of_the_bearer(run, item.source)
        return
    if Occasion.ANOTHER_DIES in ability.occasions and ability.about is None and ability.name != DELAYED_TRIGGER:
        _note_death_of_host(run, item)
    if not _ON_DAMAGE.isdisjoint(ability.occasions):
        _note_damage(run, item)
    if Occasion.TARGETED in ability.occasions:
        _note_targeting(run, item)
        return
    if Occasion.BLOCK in ability.occasions and run.game.combat and ability.about is None:
        item.it = tuple(run.game.combat.opposing(item.source.status.host or item.source))
    if ability.about is None and _ABOUT_AN_AMOUNT.isdisjoint(ability.occasions):
        return
    found = _event_behind(run, ability, item.source, item.controller)
    if found is None:
        return
    event, done = found
    run.turn.explained.add((item.source, ability, event))
    if done.obj:
        item.it = (done.obj,)
        item.that_player = done.player
    else:
        item.that_much = done.amount


def _note_death_of_host(run: Run, item: StackItem) -> None:
    """An Aura remembers what it was attached to. Equipment has fallen off, so for that it is the last to die."""
    if host := item.source.status.host:
        item.it = (host,)
    elif (found := _event_behind(run, item.ability, item.source, item.controller)) and found[1].obj:
        item.it = (found[1].obj,)
    if item.it:
        item.that_player = item.it[0].controller


def _note_targeting(run: Run, item: StackItem) -> None:
    """Find the permanent that has become a target, and whose spell or ability is aimed at it."""
    scope = Scope.of(run.game, item)
    about = item.ability.about
    for aiming in reversed(run.game.stack[:-1]):
        for subject in (target.subject for target in aiming.targets):
            if isinstance(subject, GameObject) and (about is None or scope.fits(subject, about)):
                item.that_player = aiming.controller
                item.it = (subject,) if about else (aiming.obj,)
                return


def _note_damage(run: Run, item: StackItem) -> None:
    """Find the damage that a trigger is about: its source's, or that of a creature which it watches."""
    ability = item.ability
    dealt = _unexplained_damage(run, item)
    dealer = item.source.status.host or item.source
    if ability.about:
        scope = Scope.of(run.game, item)
        dealer = next((each.source for each in dealt if scope.fits(each.source, ability.about)), dealer)
    own = [each for each in dealt if each.source is dealer]
    run.turn.explained.update((item.source, ability, each) for each in own)
    item.that_much = sum(each.amount for each in own)
    item.that_player = next((each.recipient for each in own if isinstance(each.recipient, Player)), None)
    if ability.about:
        item.it = (dealer,)
        return
    item.it = tuple(each.recipient for each in own if isinstance(each.recipient, GameObject))
    if item.it and not item.that_player:
        item.that_player = item.it[0].controller


def _unexplained_damage(run: Run, item: StackItem) -> list[events.Damage]:
    """The recent damage that this ability of this source could trigger on, and has not yet."""
    needs_combat = Occasion.COMBAT_DAMAGE in item.ability.occasions
    dealt = []
    for event in run.game.events[-_RECENT_EVENTS:]:
        if not isinstance(event, events.Damage) or event.is_prevented:
            continue
        if needs_combat and event.cause.source is not Rule.COMBAT_DAMAGE:
            continue
        if (item.source, item.ability, event) not in run.turn.explained:
            dealt.append(event)
    return dealt


def check_upkeep_triggers(run: Run) -> None:
    """A permanent that should have triggered in this turn's upkeep, and has not, had left by then."""
    game = run.game
    for permanent in game.battlefield:
        if not permanent.face.triggers_every_upkeep or permanent.controller is not game.active:
            continue
        has_triggered = any(item.source is permanent for item in run.turn.announcements)
        if permanent.status.turn < game.turn and not (has_triggered or is_silenced(permanent) or run.stays(permanent)):
            run.fail(Check.MISSED_UPKEEP, Need(presence_of(permanent), -1))
