"""Passes a game between the estimator and a replay whose other parts come from frames or from an older replay."""

from ..cards.terms import Zone
from .inference.object_ids import ObjectIds
from .output.objects import RecordedObject, Seat
from .recording import Recording
from .state import events
from .state.causes import NOT_STATED
from .state.game import FOR_EVER, GameState
from .state.objects import POISON, Bonus, GameObject, Kind, Player, Size, new_object
from .state.steps import STEP_NAMED

_ZONES = {zone.value: zone for zone in Zone if zone is not Zone.STACK}
_KINDS = {kind.value: kind for kind in Kind}


def take_over(recording: Recording, game: GameState, ids: ObjectIds) -> dict[GameObject, RecordedObject]:
    """Lay out in a new game what the replay has so far. Return the recorded object behind each new one."""
    state = recording.recorder.state
    players = dict(zip(recording.recorder.seats, game.players, strict=True))
    for seat, player in players.items():
        game.apply(events.SetUp(player, seat.life, seat.library))
        for name, count in {**seat.counters, POISON: seat.poison}.items():
            game.apply(events.ChangeCounters(player, name, count, NOT_STATED))
    objects = {
        number: _introduce(game, recorded, players)
        for number, recorded in state.objects.items()
        if recorded.zone in _ZONES and recorded.kind in _KINDS
    }
    for number, obj in objects.items():
        _copy_status(game, obj, state.objects[number], objects)
    if state.turn:
        game.apply(events.BeginTurn(state.turn, players[state.players[state.active or ""]], owes_draw=False))
        game.apply(events.BeginStep(STEP_NAMED[state.step or "untap"]))
    game.apply(events.StateChecked())
    _copy_ids(recording, objects, ids)
    return {obj: state.objects[number] for number, obj in objects.items()}


def _introduce(game: GameState, recorded: RecordedObject, players: dict[Seat, Player]) -> GameObject:
    named = (recorded.card, recorded.printed) if recorded.card else None
    obj = new_object(_KINDS[recorded.kind], players[recorded.owner], named)
    end, depth = recorded.position or ("", 0)
    zone = _ZONES[recorded.zone or ""]
    game.apply(events.Introduce(obj, zone, named, depth=depth if end == "top" else 0, is_hidden=recorded.hidden))
    game.apply(events.GainControl(obj, players[recorded.controller], NOT_STATED))
    return obj


def _copy_ids(recording: Recording, objects: dict[int, GameObject], ids: ObjectIds) -> None:
    """`objects` are by their ids in the replay."""
    for oid, recorded in recording.ids.by_oid.items():
        if recorded.id in objects:
            ids.objects[oid] = objects[recorded.id]
    for number, obj in objects.items():
        recorded = recording.recorder.state.objects[number]
        ids.likely[obj] = recorded.likely_oid
        if recorded.oid:
            ids.known[obj] = recorded.oid
    ids.anchor = ids.last = max(recording.ids.by_oid, default=0)


def _copy_status(game: GameState, obj: GameObject, recorded: RecordedObject, objects: dict[int, GameObject]) -> None:
    for name, count in recorded.counters.items():
        game.apply(events.ChangeCounters(obj, name, count, NOT_STATED))
    if recorded.adventure:
        game.apply(events.AllowPlay(obj, obj.owner, FOR_EVER))
    if not obj.is_permanent:
        return
    size = _size_of(recorded)
    types = recorded.types or "?"
    game.apply(events.Tap(obj, recorded.tapped, NOT_STATED))
    game.apply(events.Reshape(obj, types, obj.traits | set(types.split()), size, NOT_STATED))
    if size and not obj.face.size and not obj.face.boosts and not recorded.counters:  # such as a face-down creature
        game.apply(events.AddBonus(obj, Bonus(traits=frozenset({"creature"}), base=size), is_lasting=True))
    if recorded.attached in objects:
        game.apply(events.Attach(obj, objects[recorded.attached], NOT_STATED))


def _size_of(recorded: RecordedObject) -> Size | None:
    if recorded.pt is None or recorded.pt == "?":
        return None
    power, toughness = recorded.pt.split("/")
    return int(power), int(toughness)


def hand_back(recording: Recording, ids: ObjectIds, recorded_as: dict[GameObject, RecordedObject]) -> None:
    """Give the recorded objects the ids that the estimator has found, so that frames can go on from there."""
    recording.ids.by_oid.update({oid: recorded_as[obj] for oid, obj in ids.objects.items()})
    for obj, recorded in recorded_as.items():
        recorded.oid = ids.known.get(obj, 0)
        recorded.likely_oid = ids.likely.get(obj, 0)
    recording.ids.go_on_from(ids.last)
