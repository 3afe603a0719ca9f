"""The targets that an announcement names."""

from ....cards import effects as fx
from ....cards.terms import Relation, Times, Zone
from ....mapping.facts import Fact, Link
from ...plans import Plan
from ...state import events
from ...state.objects import GameObject, Player, Subject
from ...state.stack import StackItem, Target
from ..links import find
from ..observations import Announcement
from ..run import Run

_USUAL_ZONES = (Zone.BATTLEFIELD, Zone.STACK, Zone.GRAVEYARD)


def find_targets(run: Run, announcement: Announcement, player: Player) -> list[Subject]:
    if not announcement.fact.targets:
        return []
    game = run.game
    plan = announcement.plan
    whose = player if _is_friendly(plan) else game.opponent(player)
    found: list[Subject] = []
    taken: list[GameObject] = []
    for target in announcement.fact.targets:
        if not isinstance(target, Link):
            found.append(game.players[target])
            continue
        obj = _given_up(run, announcement, target, player) or find(run, target, _zones(plan), whose, taken, False)
        if plan.aims_at_spells and obj.zone is not Zone.STACK:  # an ability goes by its source's name
            obj = next((item.obj for item in reversed(game.stack) if item.source is obj), obj)
        found.append(obj)
        taken.append(obj)
    return found


def _given_up(run: Run, announcement: Announcement, target: Link, player: Player) -> GameObject | None:
    """A target that is then sacrificed to pay the cost may be called by the id that it has after that."""
    is_in_the_future = 0 < run.ids.last < target.oid and target.oid not in run.ids.objects
    if not is_in_the_future or not any(isinstance(cost, fx.Sacrifice) for cost in announcement.plan.costs):
        return None
    last_seen = run.seen.sightings.last_seen
    namesakes = [obj for obj in run.game.permanents_of(player) if obj.face.name == target.name.removesuffix(" Token")]
    namesakes = [obj for obj in namesakes if last_seen.get(run.ids.known.get(obj, 0), -1) <= run.at]
    return max(namesakes, key=run.stays, default=None)


def _zones(plan: Plan) -> tuple[Zone, ...]:
    if plan.aims_at_graveyard:
        return Zone.GRAVEYARD, Zone.BATTLEFIELD
    if plan.aims_at_spells:
        return Zone.STACK, Zone.BATTLEFIELD
    return _USUAL_ZONES


def _is_friendly(plan: Plan) -> bool:
    """Whether its target is likely to be its controller's own."""
    aim = plan.aim
    if aim is None or Relation.YOURS in aim.what.terms or (plan.aims_at_graveyard and not isinstance(aim, fx.Exile)):
        return True
    if isinstance(aim, fx.Pump):
        change = aim.toughness.factor if isinstance(aim.toughness, Times) else aim.toughness
        return not isinstance(change, int) or change >= 0
    return isinstance(aim, fx.Attach | fx.AddCounters | fx.Untap | fx.Regenerate)


def aim(run: Run, item: StackItem, subjects: list[Subject], shares: tuple[int | None, ...] = ()) -> None:
    padded = (*shares, *[None] * len(subjects))
    run.game.apply(events.ChooseTargets(item, tuple(map(Target.at, subjects, padded))))


def on_new_targets(run: Run, fact: Fact, item: StackItem) -> None:
    subjects: list[Subject] = []
    for target in fact.targets:
        if isinstance(target, Link):
            subjects.append(find(run, target, _USUAL_ZONES, item.controller, insist=False))
        else:
            subjects.append(run.game.players[target])
    aim(run, item, subjects)
