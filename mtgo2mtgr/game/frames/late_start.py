"""The table as a client log finds it that starts in mid-game."""

from ...mapping.facts import Fact, Verb
from ...mapping.views import Thing
from ...mtgr.values import STEPS
from ..output.reasons import UNKNOWN
from ..state.steps import STEP_NAMED, Step
from .hidden_moves import MOST_HIDDEN_CARDS
from .life import write_life_of
from .scene import Scene
from .steps import go_to, turn_number
from .taps import write_taps
from .traits import write_traits


def write_late_start(scene: Scene, facts: list[Fact]) -> None:
    """Make the replay match the first view, whatever the narration had made of it so far."""
    scene.recorder.set_time(scene.view.time)
    _lay_out_the_table(scene)
    _join_the_turn(scene, facts)
    scene.round = scene.view.round
    scene.has_drawn = True


def _lay_out_the_table(scene: Scene) -> None:
    recorder = scene.recorder
    view = scene.view
    if not recorder.lines:
        for seat, player in enumerate(recorder.seats):
            player.life = view.life[seat]
            player.library = max(view.library[seat], 0)
        recorder.pregame()
    recorder.note('incomplete "the client log starts in mid-game"')
    for obj in list(recorder.state.objects.values()):
        thing = view.things.get(obj.oid)
        if thing and thing.zone == obj.zone != "stack":
            scene.track(obj, thing)
        else:
            recorder.untrack(obj)
    for oid in sorted(view.things.keys() - scene.written.keys()):
        _introduce(scene, view.things[oid])
    for seat, player in enumerate(recorder.seats):
        write_life_of(scene, player, UNKNOWN)
        player.library = max(view.library[seat], 0)
        for _ in range(min(view.hand[seat], MOST_HIDDEN_CARDS) - len(player.zones["hand"])):
            recorder.new_hidden(player, "hand")
    write_taps(scene, UNKNOWN)
    write_traits(scene, UNKNOWN)


def _introduce(scene: Scene, thing: Thing) -> None:
    """The stack is left out: what is on it is announced when the first turn has begun."""
    if thing.zone in ("library", "stack"):
        return
    recorder = scene.recorder
    named = scene.named(thing)
    owner = recorder.seats[thing.owner]
    if thing.zone == "battlefield" and (thing.token or (named and named[0].layout == "token")):
        obj = recorder.new_token(named, thing.catalog, owner, thing.zone, UNKNOWN)
    else:
        obj = recorder.new_card(named, thing.catalog, owner, thing.zone)
    scene.track(obj, thing)


def _join_the_turn(scene: Scene, facts: list[Fact]) -> None:
    """Begin the turn that the first view is in. For a snapshot, that is the one before the next header."""
    recorder = scene.recorder
    view = scene.view
    header = next((fact for fact in facts if fact.verb is Verb.TURN), None)
    if view.exact:
        number = turn_number(scene, view.round, view.active)
    elif header and not recorder.state.turn:
        number = turn_number(scene, header.says.count, header.player) - 1
    else:
        return
    if number <= recorder.state.turn or view.step == "pregame":
        return
    first = scene.starting_player
    recorder.turn(number, first if number % 2 else recorder.other(first), {})
    recorder.state.step = STEPS[Step.DRAW]  # the earlier steps of this turn are not in the log
    go_to(scene, max(STEP_NAMED.get(view.step, Step.UNTAP), Step.PRECOMBAT_MAIN))
