"""Cards that leave a hand, or come into it from outside the game."""

from ....cards import effects as fx
from ....cards.terms import ANYTHING, ITSELF, Duration, Filter, InLibrary, Value, Zone
from ...state import events
from ...state.objects import GameObject, Player
from ..entering import enter
from ..leaving import link, move, put
from ..library import new_hidden_card
from ..permanents import animate
from ..questions import HiddenCard, WhichFromHand, WhichHiddenCard
from .ongoing import last_turn_of
from .resolution import Resolution, on_players


def _choose_from_hand(
    resolution: Resolution, player: Player, what: Filter, is_revealed: bool = False
) -> GameObject | None:
    scope = resolution.scope.for_player(player)
    hand = player.zones[Zone.HAND]
    candidates = [card for card in hand if not card.is_hidden and scope.fits(card, what)]
    if not is_revealed or all(card.is_hidden for card in hand):
        candidates += [card for card in hand if card.is_hidden]
    if not candidates:
        return None
    return resolution.game.choose(WhichFromHand(candidates))


@on_players(fx.ExileFromHand)
def _exile_from_hand(resolution: Resolution, effect: fx.ExileFromHand, player: Player) -> bool:
    game = resolution.game
    item = resolution.item
    if effect.revealed:
        player = item.that_player or game.opponent(player)
    exiled = []
    for _ in range(_how_many(resolution, effect, player)):
        card = _choose_from_hand(resolution, player, effect.what, effect.revealed)
        if card is None or not move(game, events.Move(card, Zone.EXILE, resolution.cause, holder=item.source)):
            break
        exiled.append(card)
        link(game, item.source, card, Zone.HAND if effect.duration is Duration.WHILE_SOURCE_STAYS else None)
        if effect.playable:
            game.apply(events.AllowPlay(card, player, last_turn_of(game, effect.playable, player)))
    item.it = tuple(exiled) or item.it
    item.how_many = item.that_much = len(exiled)
    return bool(exiled)


def _how_many(resolution: Resolution, effect: fx.Measured, player: Player) -> int:
    """How many cards an effect takes from a hand. Where the player may choose, one is as good a guess as any."""
    if effect.amount is Value.ALL:
        return len(player.zones[Zone.HAND])
    count = resolution.card_count(effect, effect.amount)
    return 1 if count is None else count


@on_players(fx.PutBack)
def _put_back(resolution: Resolution, effect: fx.PutBack, player: Player) -> None:
    count = _how_many(resolution, effect, player)
    for _ in range(count):
        if card := _choose_from_hand(resolution, player, ANYTHING):
            move(resolution.game, events.Move(card, Zone.LIBRARY, resolution.cause, place=effect.place))
    resolution.item.that_much = count
    if effect.place is InLibrary.SHUFFLED:
        resolution.game.apply(events.Shuffle(player, resolution.cause))


@on_players(fx.PutFromHand)
def _put_from_hand(resolution: Resolution, effect: fx.PutFromHand, player: Player) -> bool:
    game = resolution.game
    item = resolution.item
    if effect.what == ITSELF:
        _put_itself_from_hand(resolution, player)
        return True
    found = game.choose(WhichHiddenCard(item, player, effect.what, Zone.HAND, effect.tapped))
    card = found and _take_from_hand(resolution, player, found)
    if not found or not card:
        return False
    enter(game, card, resolution.cause, player, found.face, effect.tapped, pays_life=found.pays_life)
    if effect.attacking and game.combat and card.is_creature:
        game.apply(events.JoinAttack(card, game.opponent(player)))
    item.it = (card,)
    link(game, item.source, card)
    return True


def _take_from_hand(resolution: Resolution, player: Player, found: HiddenCard) -> GameObject | None:
    hand = player.zones[Zone.HAND]
    for card in hand:
        if found.named and card.card is found.named[0]:
            return card
    hidden = [card for card in hand if card.is_hidden]
    if not hidden:
        return None
    card = resolution.game.choose(WhichFromHand(hidden))
    resolution.game.apply(events.Identify(card, found.named, found.catalog))
    return card


def _put_itself_from_hand(resolution: Resolution, player: Player) -> None:
    game = resolution.game
    card = resolution.item.source
    is_ninja = resolution.item.ability.name == "ninjutsu"
    enter(game, card, resolution.cause, player, is_tapped=is_ninja)
    if is_ninja and game.combat and card.is_permanent:
        animate(game, card, resolution.cause)
        game.apply(events.JoinAttack(card, game.opponent(player)))


@on_players(fx.Wish)
def _wish(resolution: Resolution, effect: fx.Wish, player: Player) -> None:
    game = resolution.game
    shown = resolution.item.shown
    card = shown[-1] if shown else new_hidden_card(game, player, Zone.SIDEBOARD)
    put(game, card, Zone.HAND, resolution.cause)


@on_players(fx.Wheel)
def _wheel(resolution: Resolution, effect: fx.Wheel, player: Player) -> None:
    for card in [*player.zones[Zone.HAND], *player.zones[Zone.GRAVEYARD]]:
        put(resolution.game, card, Zone.LIBRARY, resolution.cause)
    resolution.game.apply(events.Shuffle(player, resolution.cause))
