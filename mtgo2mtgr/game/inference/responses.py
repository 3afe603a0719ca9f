"""What had resolved before a spell or an ability was announced. The log never says so."""

from ...cards import effects as fx
from ...cards.terms import Who, Zone
from ...mapping.facts import Fact, Link, Verb
from ..rules.stack import resolve_through, resolve_top
from ..rules.turns import advance, main_phase
from ..state.game import Combat
from ..state.objects import GameObject, Kind
from ..state.stack import StackItem
from ..state.steps import Step
from .choice_points import IDS, ORDER
from .links import known
from .lookalikes import lookalike
from .observations import Announcement
from .observations.id_counts import ids_to_resolve
from .priors import Situation
from .run import LIKELY, UNLIKELY, Run

_BLOCK_SENTENCES = 30  # after a response, for blocks
_MOST_WEIGHED = 6  # of the items that resolve before one announcement; any more just resolve
_SURE = LIKELY**2
_MAIN = Step.PRECOMBAT_MAIN


def resolve_unless_needed(run: Run) -> bool:
    """Resolve the top of the stack, unless the log needs it there later. Return whether it has resolved."""
    stack = run.game.stack
    if not stack or run.is_needed(stack[-1]):
        return False
    resolve_top(run.game)
    return True


def resolve_above(run: Run, announcement: Announcement) -> StackItem | None:
    """Bring a spell or ability to the top of the stack. None if it is no longer there."""
    item = run.turn.items.get(announcement)
    stack = run.game.stack
    while item and item.obj.zone is Zone.STACK and stack:
        if stack[-1] is item:
            return item
        resolve_top(run.game)
    return None


def blocks_follow(run: Run) -> bool:
    for fact in run.seen.facts[run.at : run.at + _BLOCK_SENTENCES]:
        if fact.verb in (Verb.BLOCK, Verb.TURN, Verb.ATTACK):
            return fact.verb is Verb.BLOCK
    return False


def before_instant(run: Run, announcement: Announcement, last_id: int | None) -> None:
    """Go on to the moment of something that can be announced at any time. `last_id` was the last id before it."""
    game = run.game
    if not game.stack and not game.combat and game.step >= _MAIN:
        return
    links = _links_of(announcement.fact)
    involved = [_meant(run, link) for link in links]
    newest = max((link.oid for link in links), default=0)
    for link, obj in zip(links, involved, strict=True):
        if obj and _must_have_resolved(announcement, link, obj):
            resolve_through(game, obj)
    _resolve_what_it_follows(run, announcement, involved, last_id, newest)
    if game.stack:
        return
    if game.step < _MAIN:
        advance(game, _MAIN if _has_drawn(run, last_id) else Step.UPKEEP)
    elif game.combat and not blocks_follow(run) and _waits_for_damage(run, announcement, involved, last_id, newest):
        main_phase(game)


def _links_of(fact: Fact) -> list[Link]:
    """The cards that an announcement needs: its targets, and an activated ability's source."""
    links = [target for target in fact.targets if isinstance(target, Link)]
    if fact.verb is Verb.ACTIVATE and fact.card:
        links.append(fact.card)
    return links


def _must_have_resolved(announcement: Announcement, link: Link, obj: GameObject) -> bool:
    """Whether an object is still a spell, and the announcement needs it as a permanent."""
    if obj.zone is not Zone.STACK or not obj.face.types:
        return False
    return link is announcement.fact.card or not announcement.plan.aims_at_spells


def _resolve_what_it_follows(
    run: Run, announcement: Announcement, involved: list[GameObject | None], last_id: int | None, newest: int
) -> None:
    """Resolve the stack down to the item that an announcement responds to, if there is one."""
    game = run.game
    weighed = 0
    while game.stack:
        top = game.stack[-1]
        if run.is_needed(top):
            return
        weighed += 1
        if newest <= run.ids.last and weighed <= _MOST_WEIGHED and _responds(run, announcement, top, involved, last_id):
            return
        resolve_top(game)


def _meant(run: Run, link: Link) -> GameObject | None:
    if link.oid:
        return known(run, link)
    return lookalike(run, link, (Zone.STACK, Zone.BATTLEFIELD), None)


def _responds(
    run: Run, announcement: Announcement, top: StackItem, involved: list[GameObject | None], last_id: int | None
) -> bool:
    """Whether something is announced while the top of the stack still waits."""
    ids = ids_to_resolve(run.announcement_of(top).plan)
    hint = 1.0
    if last_id is not None and run.ids.last + ids - run.ids.doubtful > last_id:
        hint = _SURE
    elif last_id is not None and run.ids.last < last_id:
        hint = 1 / _SURE if ids else UNLIKELY
    elif _would_remove_what_stays(run, top):
        hint = _SURE
    if_not = {IDS: ids} if announcement.fact.verb is Verb.CAST else {}
    return run.whether(_situation(run, announcement, top, involved), {ORDER: 1}, if_not, hint)


def _situation(run: Run, announcement: Announcement, top: StackItem, involved: list[GameObject | None]) -> Situation:
    if top.controller.seat == announcement.fact.player:
        return Situation.RESPONDS_TO_OWN
    if any(target.subject in involved for target in top.targets):
        return Situation.RESPONDS_TO_THREAT
    return Situation.RESPONDS_TO_ABILITY if top.obj.kind is Kind.ABILITY else Situation.RESPONDS_TO_SPELL


def _would_remove_what_stays(run: Run, item: StackItem) -> bool:
    if not run.announcement_of(item).plan.does(fx.Destroy, fx.Exile, fx.Bounce):
        return False
    subjects = [target.subject for target in item.targets]
    return any(isinstance(each, GameObject) and each.is_permanent and run.stays(each) for each in subjects)


def _has_drawn(run: Run, last_id: int | None) -> bool:
    if run.game.turn == 1:
        return True
    if run.background.dialect.states_draws:
        return run.game.step is Step.DRAW
    return last_id is None or last_id > run.ids.last


def _waits_for_damage(
    run: Run, announcement: Announcement, involved: list[GameObject | None], last_id: int | None, newest: int
) -> bool:
    """Whether combat damage, whose step uses an id, has been dealt."""
    if newest > run.ids.last:
        return True
    hint = 1.0
    if last_id is not None:
        hint = _SURE if last_id > run.ids.last - run.ids.doubtful else 1 / _SURE
    situation = _situation_in_combat(run, announcement, involved)
    return run.whether(situation, {ORDER: 1, IDS: int(last_id is not None)}, hint=hint)


def _situation_in_combat(run: Run, announcement: Announcement, involved: list[GameObject | None]) -> Situation:
    plan = announcement.plan
    combat = run.game.combat or Combat()
    is_attacking = announcement.fact.player == run.game.active.seat
    is_unblocked = any(obj in combat.attackers and obj not in combat.blockers for obj in involved)
    gives_itself_up = any(isinstance(cost, fx.Sacrifice) and cost.who is Who.SELF for cost in plan.costs)
    removes = gives_itself_up or plan.does(fx.Bounce, fx.Exile, fx.Destroy, fx.Blink, fx.Tuck)
    if is_attacking and (plan.does(fx.ChangeDamage) or (is_unblocked and removes and not plan.does(fx.Pump))):
        return Situation.WAITS_UNTIL_AFTER_COMBAT_TO_LOSE_ATTACKER
    if plan.does(fx.ChangeDamage, fx.Prevent, fx.Pump) or not set(involved).isdisjoint(combat.fighters()):
        return Situation.WAITS_UNTIL_AFTER_COMBAT_WITH_TRICK
    return Situation.WAITS_UNTIL_AFTER_COMBAT
