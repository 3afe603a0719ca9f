"""Finds the event that set a trigger off, which its text calls "it", "that player" and "that much"."""

from ...cards.model import Ability, Occasion
from ...cards.terms import Deed
from ..record.pieces import Piece, Seat
from ..rules.events import Damage, Done, Event, deed_in
from ..rules.items import StackItem
from ..rules.measures import Scope, host_of
from .heuristics import TRIGGER_EVENTS
from .narration import Narration

_DEEDS = {
    Occasion.ANOTHER_ENTERS: Deed.ENTERED, Occasion.ANOTHER_DIES: Deed.DIED, Occasion.ATTACK: Deed.ATTACKED,
    Occasion.BLOCK: Deed.BLOCKED, Occasion.CAST: Deed.CAST, Occasion.DISCARD: Deed.DISCARDED,
    Occasion.SACRIFICE: Deed.LEFT, Occasion.GAINS_LIFE: Deed.GAINED_LIFE,
}  # fmt: skip


def cause_of(log: Narration, ability: Ability, source: Piece, player: Seat) -> tuple[Event, Done] | None:
    """The latest event that fits, and that this ability has not triggered for yet."""
    scope, deeds = Scope(log.game, player, source), [_DEEDS[each] for each in ability.occasions if each in _DEEDS]
    for event in log.game.this_turn.history[:-TRIGGER_EVENTS:-1]:
        if (source, ability, event) in log.explained:
            continue
        if isinstance(event, Damage) and Occasion.DEALT_DAMAGE in ability.occasions:
            if event.target is source or event.target is host_of(log.game, source):
                return event, Done(None, amount=event.amount)
            continue
        for deed in deeds:
            done = deed_in(event, deed)
            if done and (done.piece is None or ability.about is None or scope.fits(done.piece, ability.about)):
                return event, done
    return None


def note_cause(log: Narration, item: StackItem) -> None:
    ability = item.ability
    is_about_an_amount = Occasion.GAINS_LIFE in ability.occasions or Occasion.DEALT_DAMAGE in ability.occasions
    if ability.about is None and not is_about_an_amount:
        return
    if cause := cause_of(log, ability, item.source, item.controller):
        event, done = cause
        log.explained.add((item.source, ability, event))
        if done.piece:
            item.it, item.that_player = (done.piece,), done.player
        else:
            item.that_much = done.amount
