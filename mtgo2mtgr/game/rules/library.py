"""Cards in libraries. Each becomes an object only when it is first needed."""

from ...cards.model import Named
from ...cards.terms import Zone
from ..state import events
from ..state.causes import Cause
from ..state.game import GameState
from ..state.objects import GameObject, Kind, Player, new_object

_CARD = Kind.CARD


def known_top_card(player: Player, depth: int = 1) -> GameObject | None:
    if depth <= len(player.top_cards):
        return player.top_cards[depth - 1]
    return None


def new_hidden_card(game: GameState, owner: Player, zone: Zone, is_certain: bool = False, depth: int = 0) -> GameObject:
    card = new_object(_CARD, owner)
    game.apply(events.Introduce(card, zone, depth=depth, is_hidden=True, is_certain=is_certain))
    return card


def new_card(
    game: GameState,
    owner: Player,
    zone: Zone,
    named: Named | None,
    catalog: int = 0,
    is_certain: bool = False,
    depth: int = 0,
) -> GameObject:
    card = new_object(_CARD, owner, named)
    game.apply(events.Introduce(card, zone, named, catalog, depth, is_certain=is_certain))
    return card


def top_card(game: GameState, player: Player, is_certain: bool = False, depth: int = 1) -> GameObject:
    """The card at this depth in a library."""
    return known_top_card(player, depth) or new_hidden_card(game, player, Zone.LIBRARY, is_certain, depth)


def seen_top_card(
    game: GameState, player: Player, named: Named, catalog: int, is_certain: bool = True, depth: int = 1
) -> GameObject:
    """The card at this depth in a library, which turns out to have this name."""
    card = known_top_card(player, depth)
    if card and card.is_hidden:
        game.apply(events.Identify(card, named, catalog))
    if card and card.card is named[0]:
        return card
    if card:
        game.apply(events.Untrack(card))  # the library was reordered unseen
    return new_card(game, player, Zone.LIBRARY, named, catalog, is_certain, depth)


def draw(game: GameState, player: Player, cause: Cause) -> None:
    card = known_top_card(player) or GameObject(_CARD, player, player)
    game.apply(events.Draw(card, cause))
