"""What has happened in a turn, as the cards that ask about it see it."""

from msgspec import Struct

from ...cards.terms import Deed, Zone
from ..state import events
from ..state.objects import GameObject, Player
from ..state.stack import StackItem


class Done(Struct, frozen=True):
    """Who did something, to or with which object, and by how much."""

    player: Player | None
    obj: GameObject | None = None
    amount: int = 1


KINDS_OF_EVENT: dict[Deed, tuple[type[events.Event], ...]] = {
    Deed.CAST: (events.Cast,),
    Deed.DREW: (events.Draw,),
    Deed.DISCARDED: (events.Move,),
    Deed.GAINED_LIFE: (events.ChangeLife,),
    Deed.LOST_LIFE: (events.ChangeLife,),
    Deed.ATTACKED: (events.Attack,),
    Deed.BLOCKED: (events.Block,),
    Deed.ENTERED: (events.Enter, events.CreateToken),
    Deed.LEFT: (events.Move,),
    Deed.DIED: (events.Move,),
    Deed.SACRIFICED: (events.Move,),
    Deed.COMMITTED_CRIME: (events.Cast, events.PutAbility),
}


def deed_in(event: events.Event, deed: Deed) -> Done | None:
    """See an event as a deed of some kind. None if it is no such deed."""
    if type(event) not in KINDS_OF_EVENT[deed]:
        return None
    match event:
        case events.Move() if _is_deed(event, deed):
            return Done(event.controller, event.obj)
        case events.Cast() | events.PutAbility() if deed is Deed.COMMITTED_CRIME:
            return Done(event.item.controller) if _is_a_crime(event.item) else None
        case events.Cast():
            return Done(event.item.controller, event.item.obj)
        case events.Draw():
            return Done(event.card.owner)
        case events.ChangeLife() if (event.change > 0) == (deed is Deed.GAINED_LIFE):
            return Done(event.player, amount=abs(event.change))
        case events.Attack():
            return Done(event.creature.controller, event.creature)
        case events.Block():
            return Done(event.blocker.controller, event.blocker)
        case events.Enter() | events.CreateToken():
            return Done(event.obj.controller, event.obj)
    return None


def _is_a_crime(item: StackItem) -> bool:
    """Whether it targets an opponent, or anything of theirs."""
    subjects = [target.subject for target in item.targets]
    return any((each if isinstance(each, Player) else each.controller) is not item.controller for each in subjects)


def _is_deed(move: events.Move, deed: Deed) -> bool:
    if deed is Deed.DISCARDED:
        return move.kind is events.MoveKind.DISCARD
    if deed is Deed.SACRIFICED:
        return move.kind is events.MoveKind.SACRIFICE
    if move.origin is not Zone.BATTLEFIELD:
        return False
    return deed is Deed.LEFT or move.zone is Zone.GRAVEYARD
