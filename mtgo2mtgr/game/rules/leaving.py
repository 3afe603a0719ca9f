"""Objects that go to any zone but the battlefield and the stack."""

from ...cards.terms import Zone
from ..state import events
from ..state.causes import STATE_BASED, Cause
from ..state.events import MoveKind
from ..state.game import GameState
from ..state.objects import GameObject, Kind
from .permanents import tap
from .replacement import replace_burial

_UMBRA = frozenset({"umbra armor", "totem armor"})
_GRAVEYARD = Zone.GRAVEYARD
_CARD = Kind.CARD


def put(game: GameState, obj: GameObject, zone: Zone, cause: Cause, kind: MoveKind | None = None) -> bool:
    """Move an object in the plain way. Return whether it has moved."""
    return move(game, events.Move(obj, zone, cause, kind))


def move(game: GameState, event: events.Move) -> bool:
    """Make a move, with what replaces it and what follows from it. Return whether the object has moved."""
    obj = event.obj
    if not obj.exists:
        return False
    if event.zone is _GRAVEYARD:
        replace_burial(game, event)
    if not game.apply(event):
        return False
    if obj.kind is not _CARD:
        game.apply(events.Cease(obj, STATE_BASED.certain(event.cause.is_certain)))
    return True


def link(game: GameState, source: GameObject, card: GameObject, returns_to: Zone | None = None) -> None:
    """Add a card to those that a source's later abilities refer to."""
    game.apply(events.Link(source, (*game.linked.get(source, ()), card), returns_to))


def sacrifice(game: GameState, permanent: GameObject, cause: Cause, is_conditional: bool = False) -> bool:
    if not permanent.is_permanent:
        return False
    return move(game, events.Move(permanent, _GRAVEYARD, cause, MoveKind.SACRIFICE, is_conditional=is_conditional))


def destroy(
    game: GameState, permanent: GameObject, cause: Cause, is_conditional: bool = False, may_regenerate: bool = True
) -> bool:
    """Return whether the permanent is gone."""
    if not permanent.is_permanent or "indestructible" in permanent.traits:
        return False
    umbras = [each for each in game.attachments if each.status.host is permanent and not _UMBRA.isdisjoint(each.traits)]
    if umbras and umbras[0].is_permanent:
        destroy(game, umbras[0], cause)
    elif may_regenerate and permanent.status.regenerations:
        tap(game, permanent, cause)
        if game.combat:
            game.apply(events.LeaveCombat(permanent))
    elif move(game, events.Move(permanent, _GRAVEYARD, cause, MoveKind.DESTROY, is_conditional=is_conditional)):
        return True
    game.apply(events.Regenerate(permanent))
    return False
