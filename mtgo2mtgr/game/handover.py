"""Passes a game between the estimator and a replay whose other parts come from frames or from an older replay."""

from ..cards.terms import Zone
from .inference.object_ids import ObjectIds
from .output.pieces import Piece
from .state import events
from .state.causes import NOT_STATED
from .state.game import FOR_EVER, GameState
from .state.objects import POISON, Bonus, GameObject, Kind, Size, new_object
from .state.steps import STEP_NAMED
from .table import Table

_ZONES = {zone.value: zone for zone in Zone if zone is not Zone.STACK}
_KINDS = {kind.value: kind for kind in Kind}


def take_over(table: Table, game: GameState, ids: ObjectIds) -> dict[GameObject, Piece]:
    """Lay out in a new game what the replay has so far. Return the piece that stands for each object."""
    state = table.recorder.state
    players = dict(zip(table.recorder.seats, game.players, strict=True))
    for seat, player in players.items():
        game.apply(events.SetUp(player, seat.life, seat.library))
        for name, count in {**seat.counters, POISON: seat.poison}.items():
            game.apply(events.ChangeCounters(player, name, count, NOT_STATED))
    objects: dict[int, GameObject] = {}
    for piece in state.objects.values():
        if piece.zone in _ZONES and piece.kind in _KINDS:
            named = (piece.card, piece.facts) if piece.card else None
            obj = objects[piece.id] = new_object(_KINDS[piece.kind], players[piece.owner], named)
            depth = piece.position[1] if piece.position and piece.position[0] == "top" else 0
            game.apply(events.Introduce(obj, _ZONES[piece.zone], named, depth=depth, is_hidden=piece.hidden))
            game.apply(events.GainControl(obj, players[piece.controller], NOT_STATED))
    for number, obj in objects.items():
        _copy_status(game, obj, state.objects[number], objects)
    if state.turn:
        game.apply(events.BeginTurn(state.turn, players[state.players[state.active or ""]], owes_draw=False))
        game.apply(events.BeginStep(STEP_NAMED[state.step or "untap"]))
    game.apply(events.StateChecked())
    pieces = {obj: state.objects[number] for number, obj in objects.items()}
    ids.objects.update({oid: objects[piece.id] for oid, piece in table.ids.by_oid.items() if piece.id in objects})
    ids.known.update({obj: piece.oid for obj, piece in pieces.items() if piece.oid})
    ids.likely.update({obj: piece.likely_oid for obj, piece in pieces.items()})
    ids.anchor = ids.last = max(table.ids.by_oid, default=0)
    return pieces


def _copy_status(game: GameState, obj: GameObject, piece: Piece, objects: dict[int, GameObject]) -> None:
    for name, count in piece.counters.items():
        game.apply(events.ChangeCounters(obj, name, count, NOT_STATED))
    if piece.adventure:
        game.apply(events.AllowPlay(obj, obj.owner, FOR_EVER))
    if not obj.is_permanent:
        return
    size = _size_of(piece)
    types = piece.types or "?"
    game.apply(events.Tap(obj, piece.tapped, NOT_STATED))
    game.apply(events.Reshape(obj, types, obj.traits | set(types.split()), size, NOT_STATED))
    if size and not obj.face.size and not obj.face.boosts and not piece.counters:  # such as a face-down creature
        game.apply(events.AddBonus(obj, Bonus(traits=frozenset({"creature"}), base=size), is_lasting=True))
    if piece.attached in objects:
        game.apply(events.Attach(obj, objects[piece.attached], NOT_STATED))


def _size_of(piece: Piece) -> Size | None:
    if piece.pt is None or piece.pt == "?":
        return None
    power, toughness = piece.pt.split("/")
    return int(power), int(toughness)


def hand_back(table: Table, ids: ObjectIds, pieces: dict[GameObject, Piece]) -> None:
    """Give the pieces the ids that the estimator has found, so that frames can go on from there."""
    table.ids.by_oid.update({oid: pieces[obj] for oid, obj in ids.objects.items()})
    for obj, piece in pieces.items():
        piece.oid = ids.known.get(obj, 0)
        piece.likely_oid = ids.likely.get(obj, 0)
    table.ids.go_on_from(ids.last)
