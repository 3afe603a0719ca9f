"""Attacks and blocks."""

from collections.abc import Collection

from ....cards.effects import Stake
from ....mapping.facts import Fact, Link, Target
from ...record.pieces import Piece, Seat
from ...rules.characteristics import has
from ...rules.combat import animate, combat_of, declare_attackers, declare_blocker
from ...rules.events import GainControl, Tap
from ...rules.state import GameState
from ...rules.turns import advance, start_combat
from ..finding import as_a_copy, find
from ..narration import Narration
from .context import FIELD


def _ready(game: GameState, piece: Piece, player: Seat) -> None:
    """What fights is an untapped creature of that player's, whatever was thought before."""
    if piece.controller is not player:
        game.perform(GainControl(piece, player, game.unexplained))
    if piece.tapped:
        game.perform(Tap(piece, False, game.unexplained))
    animate(game, piece)


def _others(game: GameState, player: Seat, taken: Collection[Piece]) -> list[Piece]:
    return [piece for piece in game.state.battlefield.values() if piece.controller is player and piece not in taken]


def _fighter(log: Narration, link: Target | None, player: Seat, taken: Collection[Piece]) -> Piece | None:
    """The client sometimes puts a player's name in place of a creature's."""
    game = log.game
    if not isinstance(link, Link):
        able = [piece for piece in _others(game, player, taken) if not piece.card or (piece.pt and not piece.tapped)]
        if len(able) != 1:
            log.doubt(Stake.LIFE)
        piece = min(able, key=lambda each: each.card is not None, default=None)
    else:
        piece = find(log, link, FIELD, player, taken)
        if piece.controller is not player and not link.oid:
            piece = as_a_copy(log, link, player, taken) or piece
    if piece:
        _ready(game, piece, player)
    return piece if piece and piece.permanent else None


def attack(log: Narration, fact: Fact) -> None:
    game, defender = log.game, log.recorder.seats[fact.player]
    if not (game.combat and log.look.facts[log.at - 1].verb == "attack"):
        start_combat(game)
    log.recorder.set_time(fact.time)
    player, combat = log.recorder.other(defender), combat_of(game)
    target: Piece | Seat = find(log, fact.card, FIELD, defender) if fact.card else defender
    attackers: list[Piece] = []
    named: list[Target] = [*fact.cards, *fact.targets]
    for link in sorted(named, key=lambda each: isinstance(each, int)):
        if piece := _fighter(log, link, player, combat.attackers):
            combat.attackers[piece] = target
            attackers.append(piece)
    if fact.says.count and game.estimates:  # too many to list
        able = [piece for piece in _others(game, player, combat.attackers) if piece.pt and not piece.tapped]
        attackers = sorted(able, key=lambda piece: _is_summoning_sick(game, piece))[: fact.says.count]
    declare_attackers(game, attackers, target, estimated=not named)


def _is_summoning_sick(game: GameState, piece: Piece) -> bool:
    return piece.permanent is not None and piece.permanent.turn == game.state.turn and not has(piece, "haste")


def block(log: Narration, fact: Fact) -> None:
    game = log.game
    advance(game, "declare-blockers")
    log.recorder.set_time(fact.time)
    combat, defender = combat_of(game), log.recorder.other(game.active)
    blocking = [blocker for blockers in combat.blockers.values() for blocker in blockers]
    blocker = _fighter(log, fact.card, defender, () if fact.card and fact.card.oid else blocking)
    if blocker is None:
        return
    for link in fact.cards:
        # Of copies that the text cannot tell apart, it is an attacker, and one not yet blocked.
        alike = [p for p in combat.attackers if not link.oid and p.facts.name == link.name.removesuffix(" Token")]
        attacker = min(alike, key=lambda p: p in combat.blockers) if alike else find(log, link, FIELD, game.active)
        declare_blocker(game, blocker, attacker)


def order_blockers(log: Narration, fact: Fact) -> None:
    combat, names = log.game.combat, [link.oid or link.name.removesuffix(" Token") for link in fact.cards]
    for attacker, blockers in combat.blockers.items() if combat else ():
        places = {
            piece: at for at, name in enumerate(names) for piece in blockers if name in (piece.oid, piece.facts.name)
        }
        if combat and attacker not in combat.ordered and len(places) == len(blockers) == len(names):
            blockers.sort(key=places.__getitem__)
            combat.ordered.add(attacker)
            return


def stop_blocking(log: Narration, fact: Fact) -> None:
    game = log.game
    if game.combat and fact.card:
        game.combat.remove(find(log, fact.card, FIELD, log.recorder.other(game.active), insist=False))
