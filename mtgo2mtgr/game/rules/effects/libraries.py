"""Cards that come out of libraries."""

from ....cards import effects as fx
from ....cards.terms import Destination, Filter, InLibrary, Value, Zone
from ...state import events
from ...state.events import MoveKind
from ...state.objects import GameObject, Player
from ..entering import enter
from ..leaving import link, move, put
from ..library import new_card, new_hidden_card, top_card
from ..questions import ExploresALand, HowManyFound, WhichAreKept, WhichHiddenCard
from .ongoing import last_turn_of
from .resolution import Resolution, on_players


def _take(resolution: Resolution, card: GameObject, to: Destination, player: Player, is_tapped: bool = False) -> None:
    """Put a card that has been found where the text says. One that stays on top does not move."""
    if card.zone is not Zone.LIBRARY:
        return
    if to is Zone.BATTLEFIELD:
        enter(resolution.game, card, resolution.cause, player, is_tapped=is_tapped)
    elif isinstance(to, Zone):
        put(resolution.game, card, to, resolution.cause)
    elif to is InLibrary.BOTTOM:
        move(resolution.game, events.Move(card, Zone.LIBRARY, resolution.cause, place=to, depth=0))


def _enter_unseen(
    resolution: Resolution, player: Player, what: Filter, is_tapped: bool, is_search: bool
) -> list[GameObject]:
    """Put a card that nobody has named onto the battlefield from a library. Return it, if there is one."""
    game = resolution.game
    found = game.choose(WhichHiddenCard(resolution.item, player, what, Zone.LIBRARY, is_tapped, is_search))
    if found is None:
        return []
    card = new_card(game, player, Zone.LIBRARY, found.named, found.catalog)
    enter(game, card, resolution.cause, player, found.face, is_tapped, pays_life=found.pays_life)
    return [card]


@on_players(fx.Search)
def _search(resolution: Resolution, effect: fx.Search, player: Player) -> None:
    game = resolution.game
    item = resolution.item
    found = list(item.shown) or _search_unseen(resolution, effect, player)
    item.shown = ()
    item.it = tuple(found)
    if effect.rest_to:
        game.apply(events.PickUp(len(found)))
        kept = game.choose(WhichAreKept(item, found, max(len(found) // 2, 1)))
        for card in found:
            if card not in kept:
                put(game, card, effect.rest_to, resolution.cause)
    for card in found:
        _take(resolution, card, effect.to, player, effect.tapped)
        if effect.to_you and card.is_permanent:
            game.apply(events.GainControl(card, item.controller, resolution.cause))
    game.apply(events.Shuffle(player, resolution.cause))


def _search_unseen(resolution: Resolution, effect: fx.Search, player: Player) -> list[GameObject]:
    game = resolution.game
    game.apply(events.SearchLibrary(player, resolution.cause))
    to = effect.to if isinstance(effect.to, Zone) else None
    most = resolution.card_count(effect, effect.amount)
    count = game.choose(HowManyFound(resolution.item, player, most, to, effect.reveals))
    found = []
    for _ in range(min(count, player.library_size)):
        if to is Zone.BATTLEFIELD:
            found += _enter_unseen(resolution, player, effect.what, effect.tapped, is_search=True)
        else:
            found.append(new_hidden_card(game, player, Zone.LIBRARY))
    return found


@on_players(fx.Dig)
def _dig(resolution: Resolution, effect: fx.Dig, player: Player) -> None:
    """Look at the top cards, keep some, and put the rest elsewhere."""
    game = resolution.game
    item = resolution.item
    shown = [card for card in item.shown if card.exists]
    available = player.library_size + sum(card.zone is not Zone.LIBRARY for card in shown)
    count = min(resolution.card_count(effect, effect.look_at) or 1, available)
    is_open = shown and effect.keep in (Value.ANY_NUMBER, Value.ONE_OF_EACH_TYPE)
    most = None if is_open else resolution.card_count(effect, effect.keep)
    item.shown = ()
    if not most and not shown and effect.rest_to is InLibrary.TOP:
        return
    game.apply(events.PickUp(count))
    if shown:
        kept = _keep_shown(resolution, effect, player, shown, count, most)
    else:
        kept = _keep_unseen(resolution, effect, player, _how_many_kept(resolution, effect, player, most))
    item.it = tuple(kept or shown)
    _settle_the_kept(resolution, effect, player, kept)
    others = [card for card in shown if card not in kept]
    exiled_next = sum(isinstance(other, fx.ExileTop) for other in item.effects[item.done :])
    _put_the_rest(resolution, effect, player, others, max(count - len(kept) - len(others) - exiled_next, 0))


def _settle_the_kept(resolution: Resolution, effect: fx.Dig, player: Player, kept: list[GameObject]) -> None:
    """Put the kept cards into the attack, or link them to the source that has exiled them."""
    game = resolution.game
    for card in kept:
        if effect.attacking and game.combat and card.is_creature:
            game.apply(events.JoinAttack(card, game.opponent(player)))
        if effect.keep_in is Zone.EXILE:
            link(game, resolution.item.source, card)


def _keep_shown(
    resolution: Resolution, effect: fx.Dig, player: Player, shown: list[GameObject], count: int, most: int | None
) -> list[GameObject]:
    kept = shown
    if effect.look_at is Value.CARDS_SHOWN:  # cards were shown until one fitted
        kept = [card for card in shown[-1:] if most and resolution.scope.fits(card, effect.what)]
    elif len(shown) >= count or most == 0:  # all were shown, and not only those that are kept
        kept = [card for card in shown if resolution.scope.fits(card, effect.what)]
        if (most is None and not effect.what.terms) or (most is not None and most < len(kept)):
            question = WhichAreKept(resolution.item, kept, most, effect.keep is Value.ONE_OF_EACH_TYPE)
            kept = list(resolution.game.choose(question))
    for card in kept:
        _take(resolution, card, effect.keep_in, player, effect.tapped)
    return kept


def _how_many_kept(resolution: Resolution, effect: fx.Dig, player: Player, most: int | None) -> int:
    """A look for cards of some kind may find none."""
    if most is None:
        most = 1
    if most and effect.what.terms and effect.keep_in is Zone.HAND and effect.look_at is not Value.CARDS_SHOWN:
        return resolution.game.choose(
            HowManyFound(resolution.item, player, most, Zone.HAND, effect.reveals_kept, is_a_look=True)
        )
    return most


def _keep_unseen(resolution: Resolution, effect: fx.Dig, player: Player, count: int) -> list[GameObject]:
    kept = []
    for _ in range(min(count, player.library_size)):
        if effect.keep_in is Zone.BATTLEFIELD:
            kept += _enter_unseen(resolution, player, effect.what, effect.tapped, is_search=False)
        else:
            depth = len(kept) + 1 if effect.keep_in is InLibrary.TOP else 1
            kept.append(top_card(resolution.game, player, depth=depth))
            _take(resolution, kept[-1], effect.keep_in, player)
    return kept


def _put_the_rest(resolution: Resolution, effect: fx.Dig, player: Player, seen: list[GameObject], unseen: int) -> None:
    game = resolution.game
    if effect.rest_to is InLibrary.TOP:
        return
    if effect.rest_to is InLibrary.BOTTOM and not seen:
        game.apply(events.BottomUnseen(player, unseen))
        return
    for card in seen:
        _take(resolution, card, effect.rest_to, player)
    for _ in range(min(unseen, player.library_size)):
        _take(resolution, top_card(game, player), effect.rest_to, player)


@on_players(fx.ExileTop)
def _exile_top(resolution: Resolution, effect: fx.ExileTop, player: Player) -> None:
    game = resolution.game
    item = resolution.item
    item.it = ()
    for _ in range(min(resolution.card_count(effect, effect.amount) or 0, player.library_size)):
        card = top_card(game, player)
        put(game, card, Zone.EXILE, resolution.cause)
        item.it += (card,)
        link(game, item.source, card)
        if effect.playable:
            game.apply(events.AllowPlay(card, item.controller, last_turn_of(game, effect.playable, item.controller)))


@on_players(fx.KeepOnly)
def _keep_only(resolution: Resolution, effect: fx.KeepOnly, player: Player) -> None:
    """Which cards are kept is not seen. They are taken to come from the library."""
    game = resolution.game
    for card in list(player.zones[Zone.GRAVEYARD]):
        move(game, events.Move(card, Zone.EXILE, resolution.cause, is_conditional=True))
    for _ in range(player.library_size - (resolution.amount(effect, effect.amount) or 0)):
        put(game, top_card(game, player), Zone.EXILE, resolution.cause)


@on_players(fx.Explore)
def _explore(resolution: Resolution, effect: fx.Explore, player: Player) -> None:
    game = resolution.game
    if player.library_size > 0 and game.choose(ExploresALand(resolution.item)):
        put(game, top_card(game, player), Zone.HAND, resolution.cause)


@on_players(fx.Mill)
def _mill(resolution: Resolution, effect: fx.Mill, player: Player) -> None:
    for _ in range(min(resolution.card_count(effect, effect.amount) or 0, player.library_size)):
        put(resolution.game, top_card(resolution.game, player), Zone.GRAVEYARD, resolution.cause, MoveKind.MILL)
