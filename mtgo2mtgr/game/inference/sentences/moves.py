"""Sentences in which cards change zones."""

from collections.abc import Iterable

from ....cards import effects as fx
from ....cards.model import FACE_DOWN
from ....cards.terms import Duration, InLibrary, Zone
from ....mapping.facts import Link, Verb
from ...plans import zone_named
from ...rules.effects.spells import counter, take_off_stack
from ...rules.effects.subjects import is_about_a_graveyard
from ...rules.entering import enter, settle_in
from ...rules.leaving import link as link_to
from ...rules.leaving import move, put
from ...rules.library import draw, new_card, seen_top_card, top_card
from ...rules.permanents import add_counters, tap
from ...state import events
from ...state.causes import act_of, effect_of
from ...state.events import MoveKind
from ...state.objects import GameObject, Kind, Player, new_object
from ..hands import from_hand
from ..links import find, known
from ..lookalikes import lookalike
from ..run import Run
from .change import Change, subjects_in
from .mana_abilities import make_mana_that_draws

# Where a card may be coming from when the sentence says only where it goes.
_ORIGINS = {
    Zone.HAND: (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.STACK),
    Zone.EXILE: (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.HAND, Zone.STACK),
    Zone.BATTLEFIELD: (Zone.HAND, Zone.EXILE, Zone.GRAVEYARD),
    Zone.LIBRARY: (Zone.BATTLEFIELD, Zone.STACK, Zone.GRAVEYARD, Zone.HAND),
    Zone.GRAVEYARD: (Zone.BATTLEFIELD, Zone.HAND),
    Zone.COMMAND: (Zone.GRAVEYARD, Zone.EXILE, Zone.BATTLEFIELD),
}
_KINDS = {kind.value: kind for kind in MoveKind}
_PLACES = {"top": InLibrary.TOP, "bottom": InLibrary.BOTTOM}


def on_draw(run: Run, change: Change) -> None:
    count = change.fact.says.count
    if run.seen.verb_at(run.at + 1) is Verb.DREDGE:  # MTGO announces a draw even when dredge then replaces it
        count -= 1
    if change.item and run.announcement_of(change.item).plan.does(fx.PayAnyLife):  # a life for each card
        run.game.apply(events.ChangeLife(change.player, -count, change.cause.certain(False)))
    make_mana_that_draws(run, change)
    for _ in range(count):
        draw(run.game, change.player, change.cause)


def on_dredge(run: Run, change: Change) -> None:
    for link in change.fact.cards:
        put(run.game, find(run, link, (Zone.GRAVEYARD,), change.player), Zone.HAND, change.cause)


def on_move(run: Run, change: Change) -> None:
    says = change.fact.says
    if change.item and says.cost:  # the sentence's subject may be anyone
        change.player = change.item.controller
    zone = zone_named(says.zone)
    if not change.fact.cards:
        _move_unseen(run, change, zone)
    for link in change.fact.cards:
        if zone is Zone.BATTLEFIELD and (permanent := _already_there(run, change, link)):
            _join_the_attack(run, change, permanent)
        else:
            _move_card(run, change, link, zone)
    if says.counter:
        add_counters(run.game, change.player, says.counter, says.x or 1, change.cause)


def _move_unseen(run: Run, change: Change, zone: Zone) -> None:
    says = change.fact.says
    for _ in range(says.count):
        if says.origin == "library":
            card = top_card(run.game, change.player, is_certain=True)
        elif says.origin == "hand":
            card = from_hand(run, None, change.player)
        else:
            return
        if zone is Zone.BATTLEFIELD:
            enter(run.game, card, change.cause, change.player, FACE_DOWN)
        else:
            put(run.game, card, zone, change.cause, _KINDS.get(says.action))


def _move_card(run: Run, change: Change, link: Link, zone: Zone) -> None:
    game = run.game
    says = change.fact.says
    item = change.item
    has_new_id = _has_new_id(run, change, link)
    card = _moving_card(run, change, link, zone)
    off_the_stack = Zone.EXILE if zone is Zone.BATTLEFIELD else zone
    if card.zone is Zone.STACK and take_off_stack(game, card, off_the_stack, change.cause):
        return
    if zone is Zone.BATTLEFIELD:
        _arrive(run, change, card, link)
    elif item and card is item.obj:
        item.send_to(zone)
    else:
        move(game, _stated_move(change, card, zone))
        if has_new_id:
            run.ids.bind(card, link.oid)
    if says.action == "shuffle":
        game.apply(events.Shuffle(card.owner, change.cause))
    _note_moved(run, change, card)


def _has_new_id(run: Run, change: Change, link: Link) -> bool:
    """Whether a link gives the id that its card has after the move. A recent one that nothing has must be that."""
    says = change.fact.says
    is_recent = run.counts_ids and link.oid > run.ids.anchor and link.oid not in run.ids.objects
    return says.new_ids or (says.cost and says.zone == "hand" and is_recent)


def _stated_move(change: Change, card: GameObject, zone: Zone) -> events.Move:
    says = change.fact.says
    going = events.Move(card, zone, change.cause, _KINDS.get(says.action))
    if going.kind is MoveKind.DISCARD and "madness" in card.face.keywords:
        going.zone = Zone.EXILE
    if zone is Zone.LIBRARY:
        going.place = _PLACES.get(says.action)
        if going.place is InLibrary.TOP and says.count < card.owner.library_size:
            going.depth = says.count + 1
    if change.item and not going.kind:
        going.holder = change.item.source
    return going


def _note_moved(run: Run, change: Change, card: GameObject) -> None:
    """Tell the spell or ability what its later effects call "it" and "that many"."""
    item = change.item
    effect = change.effect
    says = change.fact.says
    if item is None:
        return
    item.it = (card,)
    if says.action in _KINDS and not says.cost:
        item.how_many += 1
        item.that_much = item.how_many
    if isinstance(effect, fx.Dig | fx.Search):
        item.shown += (card,)
    elif says.zone == "exile" and says.cost and "delve" in item.face.keywords:
        item.delved += (card,)
    elif says.zone == "exile" and card is not item.source:
        returns_to = None
        if isinstance(effect, fx.Exile | fx.ExileFromHand) and effect.duration is Duration.WHILE_SOURCE_STAYS:
            returns_to = Zone.HAND if isinstance(effect, fx.ExileFromHand) else Zone.BATTLEFIELD
        link_to(run.game, item.source, card, returns_to)


def _origins(run: Run, change: Change, zone: Zone) -> tuple[Zone, ...]:
    says = change.fact.says
    effect = change.effect
    if says.origin:
        return (zone_named(says.origin),)
    usual = _ORIGINS[zone]
    if says.cost and zone is Zone.EXILE:
        return (Zone.HAND,) if _is_pitched(run, change) else (Zone.GRAVEYARD, *usual)
    if effect and is_about_a_graveyard(effect):
        return (Zone.GRAVEYARD, *usual)
    if isinstance(effect, fx.ExileTop):
        return (Zone.LIBRARY, *usual)
    if isinstance(effect, fx.ExileFromHand):
        return (Zone.HAND, *usual)
    return usual


def _is_pitched(run: Run, change: Change) -> bool:
    """Whether a card that is exiled as a cost comes from a hand."""
    if change.item is None:
        source = change.fact.source
        return source is not None and run.named(source.name)[1].is_pitched()
    announcement = run.announcement_of(change.item)
    return "hand" in announcement.fact.says.how or announcement.plan.face.is_pitched()


def _moving_card(run: Run, change: Change, link: Link, zone: Zone) -> GameObject:
    says = change.fact.says
    player = change.player
    origins = _origins(run, change, zone)
    if origins[0] is Zone.LIBRARY:
        return _from_library(run, change, link, zone)
    card = known(run, link)
    if _has_new_id(run, change, link) and not (card and run.ids.known.get(card) == link.oid):
        return _by_name(run, change, link, origins)
    card = find(run, link, origins, player, insist=bool(says.origin))
    if (says.cost or says.origin == "hand") and card.owner is not player and not card.is_permanent:
        own = lookalike(run, Link(link.name), origins[:1], player)
        if own and own.owner is player:  # players pay with their own cards, so the id was given to the wrong copy
            return own
    return card


def _from_library(run: Run, change: Change, link: Link, zone: Zone) -> GameObject:
    shown = [card for card in change.item.shown if card.face.name == link.name] if change.item else []
    for card in (known(run, link), *shown):
        if card and card.zone is Zone.LIBRARY:
            return card
    named = run.named(link.name)
    if zone is Zone.HAND and change.item:
        return new_card(run.game, change.player, Zone.LIBRARY, named, link.catalog, is_certain=True)
    return seen_top_card(run.game, change.player, named, link.catalog)


def _by_name(run: Run, change: Change, link: Link, origins: tuple[Zone, ...]) -> GameObject:
    """Find a card whose link gives the id that it has after the move."""
    name = run.named(link.name)[0].name
    if change.item:
        for target in change.item.targets:
            card = target.subject
            if (
                isinstance(card, GameObject)
                and card.card
                and card.card.name == name
                and target.is_there()
                and card.exists
            ):
                return card
    moving = lookalike(run, link, origins, change.player, is_moving=True)
    return moving or find(run, Link(link.name, link.catalog), origins, change.player)


def _already_there(run: Run, change: Change, link: Link) -> GameObject | None:
    """A permanent that has been estimated to arrive, or a token that this sentence or the one before it makes."""
    permanent = known(run, link)
    if permanent and permanent.is_permanent:
        return permanent
    if run.named(link.name)[0].layout != "token":
        return None
    token = _just_made(run, change, link) or _new_token(run, change, link)
    run.ids.bind(token, link.oid)
    run.turn.placed_tokens.add(token)
    return token


def _just_made(run: Run, change: Change, link: Link) -> GameObject | None:
    if link.oid:
        return lookalike(run, link, (Zone.BATTLEFIELD,), change.player)
    made: Iterable[GameObject] = run.game.linked.get(change.item.source, ()) if change.item else ()
    if not made and run.seen.verb_at(run.at - 1) is Verb.TOKEN:
        made = run.game.permanents_of(change.player)
    for token in made:
        is_new = token.is_permanent and token.status.turn == run.game.turn and token not in run.turn.placed_tokens
        if is_new and token.face.name == link.name.removesuffix(" Token"):
            return token
    return None


def _new_token(run: Run, change: Change, link: Link) -> GameObject:
    described = change.effect.token if isinstance(change.effect, fx.CreateToken) else None
    named = run.background.cards.token(link.name, described)
    token = new_object(Kind.TOKEN, change.player, named)
    run.game.apply(events.CreateToken(token, named, change.cause))
    settle_in(run.game, token)
    return token


def _join_the_attack(run: Run, change: Change, creature: GameObject) -> None:
    if not change.fact.targets or not run.game.combat or not creature.is_permanent:
        return
    for defender in subjects_in(run, change):
        tap(run.game, creature, change.cause.certain(False))
        run.game.apply(events.JoinAttack(creature, defender))


def _arrive(run: Run, change: Change, card: GameObject, link: Link) -> None:
    game = run.game
    run.turn.entering = link.oid
    enter(game, card, change.cause if game.turn else effect_of(card, is_certain=True), change.player)
    _join_the_attack(run, change, card)
    if not game.turn:
        _pay_for_an_early_start(run, card, change.player)


def _pay_for_an_early_start(run: Run, permanent: GameObject, player: Player) -> None:
    """A land that begins the game on the battlefield costs a card from the hand."""
    if permanent.face.types == "land" and (price := run.hidden_card(player, Zone.HAND)):
        put(run.game, price, Zone.EXILE, effect_of(permanent))


def on_suspend(run: Run, change: Change) -> None:
    if change.fact.card is None:
        return
    cause = act_of(change.player)
    card = find(run, change.fact.card, (Zone.HAND,), change.player)
    run.game.apply(events.SpecialAction(card, "suspend"))
    put(run.game, card, Zone.EXILE, cause)
    add_counters(run.game, card, "time", change.fact.says.count, cause)


def on_manifest(run: Run, change: Change) -> None:
    card = top_card(run.game, change.player, is_certain=True)
    enter(run.game, card, change.cause, change.player, FACE_DOWN)


def on_counter(run: Run, change: Change) -> None:
    link = change.fact.card
    zone = change.effect.to if isinstance(change.effect, fx.Counter) else Zone.GRAVEYARD
    for item in reversed(run.game.stack):
        is_of_its_kind = item.obj.kind is Kind.ABILITY or not change.fact.says.ability
        if link and is_of_its_kind and run.announcement_of(item).is_of(link):
            counter(run.game, item.obj, zone, change.cause)
            return
