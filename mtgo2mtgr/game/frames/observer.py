"""Goes from view to view, writing what happened between each two in the order in which it was narrated."""

from ...mapping.facts import ASIDES, Fact, Meaning, Verb
from ...mapping.views import View
from .actions import ACTIONS
from .combat import is_damage_due
from .late_start import write_late_start
from .pregame import write_pregame
from .priority import write_pass_before, write_priority
from .scene import Scene
from .unnarrated import write_unnarrated

_TRIGGERS_AHEAD = 8  # sentences after a view, in which a trigger's source may be a token that the view lacks
_AHEAD = 50  # sentences that are looked at for what is still to come


def write_views(scene: Scene, views: list[View], facts: list[Fact]) -> None:
    """Write the part of a game that has views. `facts` are those up to the last view."""
    scene.counter_facts = [fact for fact in facts if fact.says.counter or fact.verb is Verb.POISON]
    if scene.starts_late:
        write_late_start(scene, facts)
    else:
        facts, views = write_pregame(scene, facts, views)
    at = 0
    for view in views:
        start = at
        while at < len(facts) and facts[at].record < view.position:
            at += 1
        _advance(scene, view, facts[start:at], _ids_of(Verb.TRIGGER, facts[at : at + _TRIGGERS_AHEAD]))


def _ids_of(verb: Verb, facts: list[Fact]) -> set[int]:
    return {fact.card.oid for fact in facts if fact.verb is verb and fact.card}


def _advance(scene: Scene, view: View, facts: list[Fact], triggering_next: set[int]) -> None:
    """Write the sentences that lead to a view, and then whatever else it shows."""
    scene.look_at(view)
    scene.triggering = triggering_next | _ids_of(Verb.TRIGGER, facts)
    scene.cast_ids = _ids_of(Verb.CAST, facts)
    facts = _with_missing_turn(scene, facts)
    write_pass_before(scene, facts)
    for at, fact in enumerate(facts):
        if fact.verb in ASIDES:
            scene.recording.aside(fact)
        elif _is_an_action(scene, fact):
            _foresee(scene, facts[at : at + _AHEAD])
            ACTIONS[fact.verb](scene, fact, facts[at + 1 : at + 1 + _AHEAD])
        else:
            _keep_for_a_resolution(scene, fact)
    _foresee(scene, [])
    scene.recorder.set_time(view.time)
    write_unnarrated(scene)
    scene.triggering = triggering_next
    scene.cease_tokens()
    write_priority(scene)


def _with_missing_turn(scene: Scene, facts: list[Fact]) -> list[Fact]:
    """A state shows a new turn even if its header was lost."""
    view = scene.view
    if not view.exact or view.step in ("pregame", "") or any(fact.verb is Verb.TURN for fact in facts):
        return facts
    is_same_turn = view.round <= scene.round and view.active == scene.seat(scene.active)
    if is_same_turn and scene.recorder.state.turn:
        return facts
    header = Fact(Verb.TURN, Meaning(Verb.TURN, count=view.round), view.time, view.active, view.position)
    return [header, *facts]


def _is_an_action(scene: Scene, fact: Fact) -> bool:
    """Whether a sentence moves the turn on. Any other is part of the resolution of a spell or ability."""
    if fact.verb is Verb.DRAW:
        return not fact.source and not scene.has_drawn and fact.player == scene.seat(scene.active)
    return fact.verb in ACTIONS


def _keep_for_a_resolution(scene: Scene, fact: Fact) -> None:
    player = scene.recorder.seats[fact.player]
    if fact.verb is Verb.DRAW:
        scene.draws[player] += fact.says.count
        return
    if fact.verb is Verb.DREDGE and scene.draws[player] > 0:
        scene.draws[player] -= 1
    scene.stated.append(fact)


def _foresee(scene: Scene, facts: list[Fact]) -> None:
    """Note what is still to come before the view."""
    verbs = {fact.verb for fact in facts}
    scene.payment_follows = Verb.CAST in verbs or Verb.ACTIVATE in verbs
    scene.turn_or_attack_follows = Verb.TURN in verbs or Verb.ATTACK in verbs
    scene.is_combat_damage_due = is_damage_due(scene, verbs)
