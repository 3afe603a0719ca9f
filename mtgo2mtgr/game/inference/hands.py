"""Cards that leave a hand or are shown there, and the checks of a hand's size."""

from ...cards import effects as fx
from ...cards.terms import Zone
from ...mapping.facts import Link
from ..rules.leaving import put
from ..rules.library import known_top_card, new_hidden_card, top_card
from ..state import events
from ..state.causes import act_of
from ..state.objects import GameObject, Player
from .blame import likely_cause
from .checks import Check, Need
from .choice_points import hand_of
from .run import Run

FULL_HAND = 7
_HAND = Zone.HAND


def from_hand(run: Run, link: Link | None, player: Player, oid: int = 0) -> GameObject:
    """The card in a hand that a link means, or any card for no link. `oid` is its id there, if the log gives that."""
    named = run.named(link.name) if link else None
    if named:
        for card in player.zones[_HAND]:
            if card.card is named[0] and not (card in run.ids.known and (oid or run.stays(card))):
                return card
        for card in player.zones[Zone.SIDEBOARD]:
            if card.card is named[0] and card in run.memory.companions:
                take_companion(run, card)
                return card
    card = run.hidden_card(player, _HAND, oid) or _from_nowhere(run, player)
    if link:
        run.game.apply(events.Identify(card, named, link.catalog))
    return card


def take_companion(run: Run, card: GameObject) -> None:
    if card in run.memory.companions:
        run.game.apply(events.SpecialAction(card, "companion"))
    put(run.game, card, _HAND, act_of(card.owner))


def _from_nowhere(run: Run, player: Player) -> GameObject:
    """Find a card for a hand in which none is hidden."""
    game = run.game
    if run.is_late:
        return new_hidden_card(game, player, _HAND, is_certain=True)
    stale = [card for card in player.zones[_HAND] if not run.stays(card)]
    if stale:  # a card that was known to be there has been put back or exiled unseen, in place of a hidden one
        game.apply(events.Untrack(min(stale, key=lambda card: card.card is not None)))
        return new_hidden_card(game, player, _HAND)
    run.fail(Check.EMPTY_HAND, Need(hand_of(player), 1))
    top = known_top_card(player)
    if top and not top.is_hidden:
        game.apply(events.Untrack(top))
    card = top_card(game, player)
    with run.insisting():
        put(game, card, _HAND, likely_cause(run, card, fx.Stake.HAND))
    return card


def check_hand_limit(run: Run, has_discarded: bool) -> None:
    """At the end of their turn a player has seven cards if they have discarded, and no more if they have not."""
    player = run.game.active
    surplus = len(player.zones[_HAND]) - FULL_HAND
    if not run.is_late and (surplus > 0 or (surplus < 0 and has_discarded)):
        run.fail(Check.HAND_LIMIT, Need(hand_of(player), -surplus))
