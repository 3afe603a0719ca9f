"""Auras and Equipment."""

from ...cards import effects as fx
from ...cards.terms import ANYTHING, CardType, Filter, Zone
from ..state import events
from ..state.causes import BY_RULE, STATE_BASED, Cause, Rule, effect_of
from ..state.game import GameState
from ..state.objects import GameObject
from .characteristics import is_protected, refresh
from .leaving import put
from .scope import Scope

_A_CREATURE = Filter((CardType("creature"),))


def attach(game: GameState, attachment: GameObject, host: GameObject, cause: Cause) -> None:
    if not attachment.is_permanent or not host.is_permanent or attachment is host:
        return
    if "role" in attachment.traits:
        _end_older_roles(game, attachment, host)
    game.apply(events.Attach(attachment, host, cause))
    refresh(game, attachment, cause)
    if attachment.face.static(fx.GainControl):
        game.apply(events.GainControl(host, attachment.controller, effect_of(attachment)))


def _end_older_roles(game: GameState, role: GameObject, host: GameObject) -> None:
    for other in list(game.attachments):
        if other.status.host is host and other.controller is role.controller and "role" in other.traits:
            put(game, other, Zone.GRAVEYARD, STATE_BASED)


def check_attachments(game: GameState) -> None:
    """Bury each Aura, and unattach each Equipment, whose host is gone or may no longer hold it."""
    for attachment in list(game.attachments):
        host = attachment.status.host
        if attachment.is_permanent and host and host.is_permanent and _may_hold(game, host, attachment):
            continue
        if attachment.is_permanent and "aura" in attachment.traits:
            put(game, attachment, Zone.GRAVEYARD, STATE_BASED)
        game.apply(events.Attach(attachment, None, STATE_BASED))
        refresh(game, attachment, STATE_BASED)  # a bestowed Aura is a creature again
        if host and host.is_permanent and attachment.face.static(fx.GainControl):
            game.apply(events.GainControl(host, host.owner, BY_RULE[Rule.EFFECT_ENDS]))


def _may_hold(game: GameState, host: GameObject, attachment: GameObject) -> bool:
    if is_protected(host, attachment):
        return False
    if host.status.types == "?" or not host.card:
        return True
    what = _A_CREATURE
    if enchant := attachment.face.static(fx.Enchant):
        what = enchant.what
    elif "aura" in attachment.traits:
        what = ANYTHING
    return Scope(game, attachment.controller, attachment).fits(host, what)
