"""Attacks, blocks and combat damage."""

from ...mapping.facts import Fact, Verb
from ...mtgr.values import STEPS
from ..output.objects import RecordedObject, Seat
from ..output.reasons import Reason
from ..state.steps import STEP_NAMED, Step
from .life import write_life
from .moves import write_departures, write_moves
from .printed import has_keyword
from .scene import Scene
from .traits import write_traits


def write_attack(scene: Scene, fact: Fact) -> None:
    recorder = scene.recorder
    planeswalker = scene.live(fact.card.oid) if fact.card else None
    defender = planeswalker or recorder.seats[fact.player]
    oids = [link.oid for link in fact.cards] or [thing.oid for thing in scene.view.attackers()]
    attackers = list(filter(None, map(scene.live, oids)))
    for attacker in attackers:
        scene.attackers[attacker] = defender
        recorder.attack(attacker, defender)
    for attacker in attackers:
        if _taps_to_attack(scene, attacker):
            recorder.tap(attacker, True, recorder.causes["attack"])


def _taps_to_attack(scene: Scene, attacker: RecordedObject) -> bool:
    thing = scene.view.things.get(attacker.oid)
    if thing and scene.view.exact:
        return thing.tapped
    return not has_keyword(attacker, "vigilance")


def write_block(scene: Scene, fact: Fact) -> None:
    blocker = scene.live(fact.card.oid) if fact.card else None
    for link in fact.cards:
        if blocker and (attacker := scene.live(link.oid)):
            scene.blocks.append((blocker, attacker))
            scene.recorder.block(blocker, attacker)


def is_damage_due(scene: Scene, verbs_to_come: set[Verb]) -> bool:
    """Whether combat damage is dealt before the view."""
    view = scene.view
    if not scene.attackers or Verb.BLOCK in verbs_to_come:
        return False
    if Verb.TURN in verbs_to_come:
        return True
    if view.exact:
        return STEP_NAMED.get(view.step, Step.UNTAP) > Step.DECLARE_BLOCKERS or not view.attackers()
    if Verb.PLAY in verbs_to_come:
        return True
    return not scene.stack and not scene.payment_follows and _shows_casualties(scene)


def _shows_casualties(scene: Scene) -> bool:
    fighters = [*scene.attackers, *(blocker for blocker, _ in scene.blocks)]
    defender = scene.recorder.other(scene.active)
    return scene.life_lost(defender) > 0 or any(fighter.oid in scene.gone for fighter in fighters)


def write_combat_damage(scene: Scene, limit: int) -> None:
    """The view gives the totals. Who dealt what is written only where the sizes account for them."""
    recorder = scene.recorder
    by = recorder.causes["combat-damage"]
    if any(attacker.permanent for attacker in scene.attackers):
        recorder.step(STEPS[Step.COMBAT_DAMAGE])
        if scene.view.exact:
            _write_damage_between_creatures(scene, by)
        for player in recorder.seats:
            _write_damage_to(scene, player, by)
        write_life(scene, by)
        write_traits(scene, by)
        write_moves(scene, by, limit=limit)
        write_departures(scene, by)
    end_combat(scene)


def end_combat(scene: Scene) -> None:
    scene.attackers = {}
    scene.blocks = []


def _write_damage_between_creatures(scene: Scene, by: Reason) -> None:
    for blocker, attacker in scene.blocks:
        if _strikes_first(attacker) or _strikes_first(blocker):
            continue
        has_one_blocker = sum(other is attacker for _, other in scene.blocks) == 1
        if has_one_blocker and not has_keyword(attacker, "trample"):
            _strike(scene, attacker, blocker, by)
        _strike(scene, blocker, attacker, by)


def _strikes_first(creature: RecordedObject) -> bool:
    return has_keyword(creature, "first strike") or has_keyword(creature, "double strike")


def _strike(scene: Scene, source: RecordedObject, target: RecordedObject, by: Reason) -> None:
    if source.permanent and target.permanent and source.permanent.power > 0:
        scene.recorder.damage(source, target, source.permanent.power, by)
        target.permanent.damage += source.permanent.power


def _write_damage_to(scene: Scene, player: Seat, by: Reason) -> None:
    lost = scene.life_lost(player)
    blocked = {attacker for _, attacker in scene.blocks}
    hits = {
        attacker: attacker.permanent.power
        for attacker, defender in scene.attackers.items()
        if defender is player and attacker not in blocked and attacker.permanent
    }
    if len(hits) == 1 and lost > 0 and not scene.blocks:
        hits = dict.fromkeys(hits, lost)
    if sum(hits.values()) != lost:
        return
    for attacker, amount in hits.items():
        if amount > 0:
            scene.recorder.damage(attacker, player, amount, by)
