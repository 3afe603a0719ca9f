"""Sentences in which cards change zones."""

from ....cards import effects as fx
from ....mapping.facts import Link
from ...record.pieces import Piece, Seat
from ...record.reasons import act_of, effect_of
from ...record.unseen import card_from_library, hidden_from_library
from ...rules.combat import combat_of
from ...rules.effects.spells import stop
from ...rules.effects.subjects import is_about_a_graveyard
from ...rules.events import ChangeCounters, CreateToken, Draw, Shuffle, SpecialAction, Tap
from ...rules.zones import add_counters, enter, enter_face_down, put, settle_in
from ..finding import find, from_hand, known, lookalike
from ..ids import hidden_in
from .context import Told

# Where a card may be coming from when the sentence says only where it goes.
_ORIGINS = {
    "hand": ("battlefield", "graveyard", "exile", "stack"),
    "exile": ("battlefield", "graveyard", "hand", "stack"),
    "battlefield": ("hand", "exile", "graveyard"),
    "library": ("battlefield", "stack", "graveyard", "hand"),
    "graveyard": ("battlefield", "hand"),
    "command": ("graveyard", "exile", "battlefield"),
}
_ACTIONS = ("discard", "sacrifice", "mill", "destroy")


def draw(told: Told) -> None:
    # MTGO announces a draw even when dredge then replaces it.
    log, player = told.log, told.log.recorder.seats[told.fact.player]
    for _ in range(told.fact.says.count - (log.next_verb() == "dredge")):
        log.game.perform(Draw(player, told.reason))


def dredge(told: Told) -> None:
    for link in told.fact.cards:
        put(told.log.game, find(told.log, link, ("graveyard",), told.player), "hand", told.reason)


def _origins(told: Told) -> tuple[str, ...]:
    says, effect = told.fact.says, told.effect
    if says.origin:
        return (says.origin,)
    usual = _ORIGINS[says.zone]
    if says.cost and says.zone == "exile":
        action = told.item and told.log.action_of[told.item]
        pitched = action and ("hand" in action.fact.says.how or action.plan.face.is_pitched())
        return "hand" if pitched else "graveyard", *usual
    if effect and is_about_a_graveyard(effect):
        return "graveyard", *usual
    if isinstance(effect, fx.ExileTop | fx.ExileFromHand):
        return "library" if isinstance(effect, fx.ExileTop) else "hand", *usual
    return usual


def move(told: Told) -> None:
    game, says, item = told.log.game, told.fact.says, told.item
    player = item.controller if item and says.cost else told.player  # the sentence's subject may be anyone
    action, origins = says.action if says.action in _ACTIONS else "", _origins(told)
    for _ in range(says.count if says.origin == "library" and not told.fact.cards else 0):
        put(game, hidden_from_library(game.recorder, player), says.zone, told.reason, action)
    for _ in range(says.count if says.origin == "hand" and not told.fact.cards else 0):
        put(game, from_hand(told.log, None, player, 0), says.zone, told.reason, action)
    for link in told.fact.cards:
        if says.zone == "battlefield" and (piece := _already_there(told, link, player)):
            _join_the_attack(told, piece)
            continue
        piece = _mover(told, link, origins, player)
        zone = says.zone if says.zone != "battlefield" else "exile"
        if not (piece.zone == "stack" and stop(game, piece, told.reason, zone, countered=False)):
            _move_one(told, piece, link, action, player)
    if says.counter:
        add_counters(game, player, says.counter, says.x or 1, told.reason)


def _move_one(told: Told, piece: Piece, link: Link, action: str, player: Seat) -> None:
    game, says, item, effect = told.log.game, told.fact.says, told.item, told.effect
    if says.zone == "battlefield":
        _arrive(told, piece, player)
    elif item and piece is item.piece:
        item.send_to(says.zone)
    else:
        zone = "exile" if action == "discard" and "madness" in piece.facts.keywords else says.zone
        place = says.action if says.action in ("top", "bottom") and says.zone == "library" else ""
        place = f"top {says.count + 1}" if place == "top" and 0 < says.count < piece.owner.library else place
        put(game, piece, zone, told.reason, action, place, item.source if item and not action else None)
    if says.new_ids or says.zone == "battlefield":
        told.log.orphans.bind(piece, link.oid)
    if says.action == "shuffle":
        game.perform(Shuffle(piece.owner, told.reason))
    if item:
        item.it = (piece,)
        if action and not says.cost:
            item.how_many = item.that_much = item.how_many + 1
        if isinstance(effect, fx.Dig | fx.Search):
            item.shown += (piece,)
        elif says.zone == "exile" and not says.cost and piece is not item.source:
            game.holding.setdefault(item.source, []).append(piece)
            if isinstance(effect, fx.Exile | fx.ExileFromHand) and effect.until_source_leaves:
                game.exiled_until_leaves[item.source] = (
                    "hand" if isinstance(effect, fx.ExileFromHand) else "battlefield"
                )


def _mover(told: Told, link: Link, origins: tuple[str, ...], player: Seat) -> Piece:
    log, says, item, piece = told.log, told.fact.says, told.item, known(told.log, link)
    if origins[0] == "library":
        candidates = [piece, *(each for each in (item.shown if item else ()) if each.facts.name == link.name)]
        seen = next((each for each in candidates if each and each.zone == "library" and each.live), None)
        on_top = says.zone != "hand" or not item
        return seen or card_from_library(log.recorder, player, log.named(link.name), link.catalog, depth=int(on_top))
    if not says.new_ids or (piece and piece.oid == link.oid):
        piece = find(log, link, origins, player, insist=bool(says.origin))
        if (says.cost or says.origin == "hand") and piece.owner is not player and not piece.permanent:
            # Players pay with their own cards, so the id was given to the wrong copy.
            own = lookalike(log, Link(link.name), origins[:1], player)
            return own if own and own.owner is player else piece
        return piece
    name = log.named(link.name)[0].name
    for aim in item.targets if item else ():
        if isinstance(aim.target, Piece) and aim.target.name == name and aim.is_there() and aim.target.live:
            return aim.target
    return lookalike(log, link, origins, player, moving=True) or find(
        log, Link(link.name, link.catalog), origins, player
    )


def _already_there(told: Told, link: Link, player: Seat) -> Piece | None:
    """A token that the sentence makes, or a permanent that has been estimated to arrive."""
    log, piece = told.log, known(told.log, link)
    if piece and piece.permanent:
        return piece
    if log.named(link.name)[0].layout != "token":
        return None
    if piece := lookalike(log, link, ("battlefield",), player) if link.oid else None:
        return piece
    described = told.effect.token if isinstance(told.effect, fx.CreateToken) else None
    piece = log.game.perform(CreateToken(log.game.cards.token(link.name, described), player, told.reason)).piece
    log.orphans.bind(piece, link.oid)
    settle_in(log.game, piece)
    return piece


def _join_the_attack(told: Told, piece: Piece) -> None:
    game = told.log.game
    for defender in told.holders() if told.fact.targets and game.combat else ():
        game.perform(Tap(piece, True, told.reason.as_estimate(game.estimates)))
        combat_of(game).attackers[piece] = defender


def _arrive(told: Told, piece: Piece, player: Seat) -> None:
    game, opening = told.log.game, not told.log.game.state.turn
    enter(game, piece, effect_of(piece) if opening else told.reason, player)
    _join_the_attack(told, piece)
    starts_with_a_land = opening and piece.permanent and game.estimates and piece.facts.types == "land"
    if starts_with_a_land and (price := hidden_in(player, "hand", 0, told.log.look.last_seen)):
        put(game, price, "exile", game.by_text_of(piece))


def suspend(told: Told) -> None:
    game, player = told.log.game, told.player
    if told.fact.card:
        piece = find(told.log, told.fact.card, ("hand",), player)
        game.perform(SpecialAction(piece, "suspend"))
        put(game, piece, "exile", act_of(player))
        game.perform(ChangeCounters(piece, "time", told.fact.says.count, act_of(player)))


def manifest(told: Told) -> None:
    enter_face_down(told.log.game, hidden_from_library(told.log.recorder, told.player), told.reason, told.player)


def counter(told: Told) -> None:
    log, link = told.log, told.fact.card
    for other in reversed(log.game.stack):
        card = log.action_of[other].fact.card
        same = card and link and (card.oid == link.oid if link.oid else card.name == link.name)
        if same and other is not told.item and (other.piece.kind == "ability" or not told.fact.says.ability):
            effect = told.effect
            stop(log.game, other.piece, told.reason, effect.to.value if isinstance(effect, fx.Counter) else "graveyard")
            return
