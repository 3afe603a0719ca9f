"""Attacks, blocks and combat damage."""

from ...cards.effects import Animate, DamageByToughness, Stake
from ...cards.model import Face
from ...cards.terms import Who
from ..record.pieces import Piece, Seat
from .characteristics import become, has, is_protected, resize, size_of, types_with
from .damage import change_life, deal_damage
from .events import Attack, BeginCombatDamage, Block, Damage, Tap
from .measures import host_of
from .replacement import in_force
from .state import Combat, GameState
from .state_based import check_state
from .zones import add_counters

_Hit = tuple[Piece, Piece | Seat, int]
"""Source, recipient and amount."""


def combat_of(game: GameState) -> Combat:
    game.combat = game.combat or Combat()
    return game.combat


def animate(game: GameState, piece: Piece) -> None:
    """Makes it a creature for the turn, if it is none."""
    types = piece.types or "?"
    if "creature" not in types and types != "?" and piece.permanent:
        game.perform_all(become(piece, types_with(piece, "creature"), None, game.unexplained))
        game.this_turn.changed[piece] = None
        if game.estimates:
            piece.permanent.base = _size_as_a_creature(piece.facts)
            game.perform_all(resize(piece, game.unexplained))


def _size_as_a_creature(face: Face) -> tuple[int, int] | None:
    if face.power is not None and face.toughness is not None:
        return face.power, face.toughness
    for effect in (*face.statics, *(effect for ability in face.abilities for effect in ability.effects)):
        if isinstance(effect, Animate) and effect.who is Who.SELF and isinstance(effect.power, int):
            return effect.power, effect.toughness if isinstance(effect.toughness, int) else effect.power
    return None


def declare_attackers(game: GameState, attackers: list[Piece], target: Piece | Seat, estimated: bool = False) -> None:
    combat, reason = combat_of(game), game.recorder.causes["attack"].as_estimate(estimated)
    for piece in attackers:
        combat.attackers[piece] = target
        game.perform(Attack(piece, target, estimated))
    for piece in attackers:
        if not has(piece, "vigilance"):
            game.perform(Tap(piece, True, reason))


def declare_blocker(game: GameState, blocker: Piece, attacker: Piece) -> None:
    combat = combat_of(game)
    combat.attackers.setdefault(attacker, game.recorder.other(game.active))
    combat.blockers.setdefault(attacker, []).append(blocker)
    game.perform(Block(blocker, attacker))


def deal_combat_damage(game: GameState) -> None:
    combat = game.combat
    if combat and combat.attackers:
        fighters = [*combat.attackers, *(blocker for blockers in combat.blockers.values() for blocker in blockers)]
        early = {piece for piece in fighters if has(piece, "first strike") or has(piece, "double strike")}
        if early and game.estimates:
            _damage_step(game, combat, early)
        if not early or all(seat.life > 0 for seat in game.recorder.seats) or game.choices.game_goes_on():
            _damage_step(
                game, combat, {piece for piece in fighters if piece not in early or has(piece, "double strike")}
            )
    game.combat = None


def _damage_step(game: GameState, combat: Combat, striking: set[Piece]) -> None:
    game.perform(BeginCombatDamage())
    if not game.estimates or game.this_turn.fog:
        return
    reason, life, dealt_by = game.by_rule("combat-damage"), dict[Seat, int](), game.this_turn.combat_damage
    for source, target, amount in _hits(game, combat, striking - combat.stated):
        if (source, target if isinstance(target, Piece) else None) in combat.prevented:
            game.perform(Damage(source, target, amount, reason, prevented=True))
            continue
        dealt = deal_damage(game, source, target, amount, reason, life)
        dealt_by[source] = dealt_by.get(source, 0) + dealt
        if (
            dealt
            and source.facts.keywords
            and not isinstance(target, Piece)
            and not game.choices.counts_counters("poison")
        ):
            add_counters(game, target, "poison", _toxic(source), reason)
    change_life(game, life, reason)
    check_state(game)


def _toxic(piece: Piece) -> int:
    return sum(int(word[6:]) for word in piece.facts.keywords if word[:6] == "toxic " and word[6:].isdigit())


def _strength(game: GameState, piece: Piece) -> int:
    size = size_of(piece)
    if size is None:
        game.choices.doubt((Stake.LIFE, Stake.BATTLEFIELD))
        return 0
    for scope, effect in in_force(game, DamageByToughness) if game.statics.watchers else ():
        meant = {Who.SELF: scope.source, Who.ATTACHED: host_of(game, scope.source)}.get(effect.who, piece)
        if meant is piece and scope.fits(piece, effect.what):
            return size[1]
    return size[0]


def _hits(game: GameState, combat: Combat, striking: set[Piece]) -> list[_Hit]:
    hits: list[_Hit] = []
    assigned: dict[Piece, int] = {}
    struck_back: set[Piece] = set()
    # Tramplers go last: what others assign to a blocker counts towards lethal damage.
    attackers = (
        sorted(combat.attackers, key=lambda piece: has(piece, "trample")) if combat.blockers else combat.attackers
    )
    for attacker in attackers:
        blockers = [blocker for blocker in combat.blockers.get(attacker, ()) if blocker.permanent]
        if attacker in striking and attacker.permanent:
            defender, power = combat.attackers[attacker], _strength(game, attacker)
            if attacker in combat.blockers:
                hits += _assign(game, attacker, power, defender, blockers, assigned)
            elif size_of(attacker) is None and not isinstance(defender, Piece):
                hits.append((attacker, defender, game.choices.fatal(defender, attacker)))
            else:
                hits.append((attacker, defender, power))
        for blocker in blockers:
            if blocker in striking and blocker.permanent and blocker not in struck_back:
                struck_back.add(blocker)
                hits.append((blocker, attacker, _strength(game, blocker)))
    return hits


def _assign(
    game: GameState,
    attacker: Piece,
    power: int,
    defender: Piece | Seat,
    blockers: list[Piece],
    assigned: dict[Piece, int],
) -> list[_Hit]:
    """Divides a blocked attacker's damage. Without an order, blockers that may have died get it first."""
    stays, tramples = game.choices.stays, has(attacker, "trample")

    def lethal(blocker: Piece) -> int:
        state = blocker.permanent
        left = state.toughness - state.damage - assigned.get(blocker, 0) if state and state.base else power
        return max(min(left, 1) if has(attacker, "deathtouch") else left, 0)

    shares: dict[Piece, int] = {}
    if not (game.combat and attacker in game.combat.ordered):
        blockers = sorted(blockers, key=lambda b: (stays(b), is_protected(b, attacker), lethal(b)))
    for blocker in blockers:
        spared = shares and not tramples and stays(blocker)
        shares[blocker] = 0 if spared else min(lethal(blocker), max(power, 0))
        power -= shares[blocker]
    if shares and not tramples:
        shares[next(iter(shares))] += max(power, 0)
    for blocker, share in shares.items():
        assigned[blocker] = assigned.get(blocker, 0) + share
    hits: list[_Hit] = [(attacker, blocker, share) for blocker, share in shares.items()]
    return [*hits, (attacker, defender, power)] if tramples else hits
