"""Sentences in which cards are seen or chosen."""

from ....cards import effects as fx
from ....cards.terms import InLibrary, Zone
from ....mapping.facts import Link
from ...remarks import named_choice
from ...rules.leaving import move, put
from ...rules.library import new_card, new_hidden_card, seen_top_card, top_card
from ...state import events
from ...state.causes import NOT_STATED, effect_of
from ...state.objects import GameObject, Player
from ..checks import Check, Need
from ..choice_points import hand_of
from ..links import find, known
from ..lookalikes import lookalike
from ..run import Run
from .change import IN_VIEW, Change

_MOST_SCRIED = 20


def on_scry(run: Run, change: Change) -> None:
    game = run.game
    says = change.fact.says
    owner = game.players[says.other] if says.other >= 0 else change.player
    to_bottom = says.x or 0
    count = min(says.count + to_bottom, owner.library_size, _MOST_SCRIED)
    cards = [top_card(game, owner, is_certain=True, depth=depth) for depth in range(1, count + 1)]
    for card in cards:
        game.apply(events.Look(card, change.player, change.cause))
    for card in cards[:to_bottom]:
        move(game, events.Move(card, Zone.LIBRARY, change.cause, place=InLibrary.BOTTOM))


def on_shuffle(run: Run, change: Change) -> None:
    run.game.apply(events.Shuffle(change.player, change.cause))


def on_reveal(run: Run, change: Change) -> None:
    game = run.game
    item = change.item
    if isinstance(change.effect, fx.RevealHand):
        on_show_hand(run, change)
        return
    if isinstance(change.effect, fx.Search) and item and not item.shown:
        game.apply(events.SearchLibrary(change.player, change.cause))
    for depth, link in enumerate(change.fact.cards, 1):
        card = _revealed(run, change, link, depth)
        cause = effect_of(card, is_certain=True) if change.cause is NOT_STATED else change.cause
        game.apply(events.Reveal(card, cause))
        if card.zone is not Zone.LIBRARY:
            run.turn.last_revealed = (run.at, card)
            continue
        if isinstance(change.effect, fx.Explore) and "land" in card.traits:
            put(game, card, Zone.HAND, change.cause)
        elif isinstance(change.effect, fx.Explore):
            game.apply(events.PickUp(1))  # it may go to the graveyard without a sentence
        elif item:
            item.shown += (card,)
            item.it = (card,)


def _revealed(run: Run, change: Change, link: Link, depth: int) -> GameObject:
    effect = change.effect
    card = known(run, link)
    if card and card.exists and run.ids.known.get(card) == link.oid:
        return card
    is_from_library = effect is not None or 0 < link.oid <= run.ids.last_in_libraries
    if change.fact.says.origin == "hand" or isinstance(effect, fx.RevealFromHand) or not is_from_library:
        return find(run, link, (Zone.HAND,), change.player)
    named = run.named(link.name)
    if isinstance(effect, fx.Reveal) or (isinstance(effect, fx.Dig) and effect.look_at == len(change.fact.cards)):
        card = seen_top_card(run.game, change.player, named, link.catalog, depth=depth)
    else:
        card = new_card(run.game, change.player, Zone.LIBRARY, named, link.catalog, is_certain=True)
    run.ids.bind(card, link.oid)
    return card


def on_show_hand(run: Run, change: Change) -> None:
    """A whole hand is the best evidence of its size that a log ever gives."""
    player = change.player
    hand = player.zones[Zone.HAND]
    lacking = len(change.fact.cards) - len(hand)
    if lacking and not run.is_late:
        run.fail(Check.HAND_SIZE, Need(hand_of(player), lacking, is_exact=True))
    shown: list[GameObject] = []
    for link in change.fact.cards:
        shown.append(_in_shown_hand(run, link, player, shown))
        run.game.apply(events.Reveal(shown[-1], change.cause))
    for card in [card for card in hand if card not in shown]:
        run.game.apply(events.Untrack(card))


def _in_shown_hand(run: Run, link: Link, player: Player, shown: list[GameObject]) -> GameObject:
    card = known(run, link)
    if card and card.zone is Zone.HAND:
        return card
    card = lookalike(run, link, (Zone.HAND,), player, shown)
    if card is None:
        card = run.hidden_card(player, Zone.HAND, link.oid) or new_hidden_card(
            run.game, player, Zone.HAND, is_certain=True
        )
        run.game.apply(events.Identify(card, run.named(link.name), link.catalog))
    run.ids.bind(card, link.oid)
    return card


def on_choose(run: Run, change: Change) -> None:
    game = run.game
    fact = change.fact
    item = change.item
    if item:
        chooser = item.obj
    elif fact.source:
        chooser = find(run, fact.source, IN_VIEW, change.player, insist=False)
    else:
        return
    if choice := named_choice(fact):
        game.apply(events.RecordChoice(chooser, *choice))
        source = item.source if item else chooser
        if source.is_permanent:
            game.apply(events.ChooseQuality(source, fact.says.text.lower()))
        elif item:
            item.chosen = fact.says.text.lower()
    for link in [fact.card] if fact.card else fact.cards:
        _choose_card(run, change, chooser, link)


def _choose_card(run: Run, change: Change, chooser: GameObject, link: Link) -> None:
    game = run.game
    if change.item and isinstance(change.effect, fx.Wish):
        card = new_card(game, change.player, Zone.SIDEBOARD, run.named(link.name), link.catalog, is_certain=True)
        change.item.shown += (card,)
        game.apply(events.RecordChoice(chooser, "object", card))
    elif chosen := known(run, link) or lookalike(run, link, (*IN_VIEW, Zone.HAND), None):
        game.apply(events.RecordChoice(chooser, "object", chosen))
    else:
        game.apply(events.RecordChoice(chooser, "name", link.name))
