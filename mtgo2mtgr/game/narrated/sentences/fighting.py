"""Attacks and blocks."""

from ....mapping.facts import Fact
from ...record.pieces import Piece, Seat
from ...rules.characteristics import has
from ...rules.combat import animate, combat_of, declare_attackers, declare_blocker
from ...rules.events import GainControl, Tap
from ...rules.state import GameState
from ...rules.turns import advance, start_combat
from ..finding import find
from ..narration import Narration

_FIELD = ("battlefield",)


def _ready(game: GameState, piece: Piece, player: Seat) -> None:
    """What fights is an untapped creature of that player's, whatever was thought before."""
    if piece.controller is not player:
        game.perform(GainControl(piece, player, game.unexplained))
    if piece.tapped:
        game.perform(Tap(piece, False, game.unexplained))
    animate(game, piece)


def attack(log: Narration, fact: Fact) -> None:
    game, defender = log.game, log.recorder.seats[fact.player]
    if not (game.combat and log.look.facts[log.at - 1].verb == "attack"):
        start_combat(game)
    log.recorder.set_time(fact.time)
    player, combat = log.recorder.other(defender), combat_of(game)
    target: Piece | Seat = find(log, fact.card, _FIELD, defender) if fact.card else defender
    attackers: list[Piece] = []
    for link in fact.cards:
        piece = find(log, link, _FIELD, player, combat.attackers)
        _ready(game, piece, player)
        combat.attackers[piece] = target
        attackers.append(piece)
    if not fact.cards and game.estimates:  # too many to list
        creatures = (piece for piece in game.state.battlefield.values() if piece.pt and piece.controller is player)
        able = [piece for piece in creatures if not piece.tapped and piece not in combat.attackers]
        attackers = sorted(able, key=lambda piece: _is_summoning_sick(game, piece))[: fact.says.count]
    declare_attackers(game, attackers, target, estimated=not fact.cards)


def _is_summoning_sick(game: GameState, piece: Piece) -> bool:
    return piece.permanent is not None and piece.permanent.turn == game.state.turn and not has(piece, "haste")


def block(log: Narration, fact: Fact) -> None:
    game = log.game
    advance(game, "declare-blockers")
    log.recorder.set_time(fact.time)
    combat, defender = combat_of(game), log.recorder.other(game.active)
    if fact.card is None:
        return
    blocking = [blocker for blockers in combat.blockers.values() for blocker in blockers] if not fact.card.oid else []
    blocker = find(log, fact.card, _FIELD, defender, blocking)
    _ready(game, blocker, defender)
    for link in fact.cards:
        # Of copies that the text cannot tell apart, it is an attacker, and one not yet blocked.
        alike = [p for p in combat.attackers if not link.oid and p.facts.name == link.name.removesuffix(" Token")]
        attacker = min(alike, key=lambda p: p in combat.blockers) if alike else find(log, link, _FIELD, game.active)
        declare_blocker(game, blocker, attacker)
