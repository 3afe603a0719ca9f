"""Attacks, blocks, and the combat damage that the log leaves out."""

from ...cards.model import Face
from ...mapping.facts import Fact
from ...mtgr.values import TYPES
from ..pieces import Piece, Seat
from .board import Board, Combat
from .damage import deal_damage, is_protected, write_life
from .finding import find
from .permanents import add_counters
from .settling import check_state

_FIELD = ("battlefield",)


def _ready(board: Board, piece: Piece, player: Seat) -> None:
    """What fights is an untapped creature of that player's, whatever was thought before."""
    table = board.table
    if piece.controller is not player:
        table.control(piece, player, board.unexplained)
    if piece.tapped:
        table.tap(piece, False, board.unexplained)
    animate(board, piece)


def animate(board: Board, piece: Piece) -> None:
    """Makes it a creature for the turn, if it is none."""
    table, types = board.table, piece.types or "?"
    if "creature" not in types and types != "?" and piece.sheet:
        table.shape(piece, " ".join(t for t in TYPES if t in types or t == "creature"), "?", board.unexplained)
        board.until_cleanup[piece] = None
        if board.estimates:
            piece.sheet.base = _size_as_a_creature(piece.facts)
            table.resize(piece, board.unexplained)


def _size_as_a_creature(face: Face) -> tuple[int, int] | None:
    if face.power is not None and face.toughness is not None:
        return face.power, face.toughness
    for effect in (*face.statics, *(effect for ability in face.abilities for effect in ability.effects)):
        if (effect.op, effect.who) == ("animate", "self") and isinstance(effect.amount, int):
            return effect.amount, effect.second if isinstance(effect.second, int) else effect.amount
    return None


def declare_attackers(board: Board, fact: Fact) -> None:
    table, defender = board.table, board.table.seats[fact.player]
    player, combat = table.other(defender), board.combat or Combat()
    board.combat = combat
    target: Piece | Seat = find(board, fact.card, _FIELD, defender) if fact.card else defender
    declared: list[Piece] = []
    for link in fact.cards:
        piece = find(board, link, _FIELD, player, combat.attackers)
        _ready(board, piece, player)
        combat.attackers[piece] = target
        declared.append(piece)
    mark = "" if fact.cards else board.mark
    if not fact.cards and board.estimates:  # too many to list
        able = [
            p
            for p in board.state.battlefield.values()
            if p.pt and p.controller is player and not p.tapped and p not in combat.attackers
        ]
        declared = sorted(
            able,
            key=lambda p: p.sheet is not None and p.sheet.turn == board.state.turn and not p.has("haste"),
        )[: fact.says.count]
        combat.attackers |= dict.fromkeys(declared, target)
    for piece in declared:
        table.act(piece, "attack", target, mark)
    for piece in declared:
        if not piece.has("vigilance"):
            table.tap(piece, True, table.causes["attack"] + mark)


def declare_blocker(board: Board, fact: Fact) -> None:
    table, combat = board.table, board.combat or Combat()
    board.combat, defender = combat, table.other(board.active)
    if fact.card is None:
        return
    blocking = [blocker for blockers in combat.blockers.values() for blocker in blockers] if not fact.card.oid else []
    blocker = find(board, fact.card, _FIELD, defender, blocking)
    _ready(board, blocker, defender)
    for link in fact.cards:
        # Of copies that the text cannot tell apart, it is an attacker, and one not yet blocked.
        alike = [p for p in combat.attackers if not link.oid and p.facts.name == link.name.removesuffix(" Token")]
        attacker = min(alike, key=lambda p: p in combat.blockers) if alike else find(board, link, _FIELD, board.active)
        combat.attackers.setdefault(attacker, defender)
        combat.blockers.setdefault(attacker, []).append(blocker)
        table.act(blocker, "block", attacker)


def deal_combat_damage(board: Board) -> None:
    combat, table = board.combat, board.table
    if combat is None:
        return
    fighters = [
        *combat.attackers,
        *(blocker for blockers in combat.blockers.values() for blocker in blockers),
    ]
    if combat.attackers:
        early = {piece for piece in fighters if piece.has("first strike") or piece.has("double strike")}
        if early and board.estimates:
            _damage_step(board, combat, early)
        if all(seat.life > 0 for seat in table.seats) or not early or board.now < len(board.sight.facts):
            _damage_step(
                board,
                combat,
                {piece for piece in fighters if piece not in early or piece.has("double strike")},
            )
    board.combat = None


def _damage_step(board: Board, combat: Combat, striking: set[Piece]) -> None:
    table = board.table
    table.step("combat-damage")
    table.clock += 1
    if not board.estimates or board.fog:
        return
    hits: list[tuple[Piece, Piece | Seat, int]] = []
    assigned: dict[Piece, int] = {}
    struck_back: set[Piece] = set()
    # Tramplers go last: what others assign to a blocker counts towards lethal damage.
    for attacker in (
        sorted(combat.attackers, key=lambda piece: piece.has("trample")) if combat.blockers else combat.attackers
    ):
        blockers = [blocker for blocker in combat.blockers.get(attacker, ()) if blocker.sheet]
        if attacker in striking and attacker.sheet:
            hits += _assign(board, combat, attacker, attacker.sheet.power, blockers, assigned)
        for blocker in blockers:
            if blocker in striking and blocker.sheet and blocker not in struck_back:
                struck_back.add(blocker)
                hits.append((blocker, attacker, blocker.sheet.power))
    by = table.causes["combat-damage"] + board.mark
    life: dict[Seat, int] = {}
    for source, target, count in hits:
        if (source, target if isinstance(target, Piece) else None) in combat.prevented:
            table.act(source, "damage", target, f" {count} prevented by {by}")
            continue
        dealt = deal_damage(board, source, target, count, by, life)
        board.dealt[source] = board.dealt.get(source, 0) + dealt
        if (
            dealt
            and not isinstance(target, Piece)
            and source.facts.keywords
            and "poison" not in board.habits.tells_counters
        ):
            toxic = sum(int(word[6:]) for word in source.facts.keywords if word[:6] == "toxic " and word[6:].isdigit())
            add_counters(board, target, "poison", toxic, by)
    write_life(board, life, by)
    check_state(board)


def _assign(
    board: Board,
    combat: Combat,
    attacker: Piece,
    power: int,
    blockers: list[Piece],
    assigned: dict[Piece, int],
) -> list[tuple[Piece, Piece | Seat, int]]:
    defender = combat.attackers[attacker]
    if attacker not in combat.blockers:
        return [(attacker, defender, power)]

    def lethal(blocker: Piece) -> int:
        sheet = blocker.sheet
        left = sheet.toughness - sheet.damage - assigned.get(blocker, 0) if sheet and sheet.base else power
        return max(min(left, 1) if attacker.has("deathtouch") else left, 0)

    shares: dict[Piece, int] = {}
    # Those that the log shows no more of were the ones killed.
    for blocker in sorted(blockers, key=lambda b: (board.stays(b), is_protected(b, attacker), lethal(b))):
        spared = len(blockers) > 1 and board.stays(blocker) and shares and not attacker.has("trample")
        shares[blocker] = 0 if spared else min(lethal(blocker), max(power, 0))
        power -= shares[blocker]
    if not attacker.has("trample") and shares:
        shares[next(iter(shares))] += max(power, 0)
    for blocker, share in shares.items():
        assigned[blocker] = assigned.get(blocker, 0) + share
    hits: list[tuple[Piece, Piece | Seat, int]] = [(attacker, blocker, share) for blocker, share in shares.items()]
    return [*hits, (attacker, defender, power)] if attacker.has("trample") else hits
