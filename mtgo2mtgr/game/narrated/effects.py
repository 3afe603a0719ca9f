"""Estimates what a spell or ability does, and what it costs, from its compiled effects."""

from collections.abc import Callable
from dataclasses import replace

from ...cards.model import Effect
from ...mtgr.values import TYPES
from ..pieces import Piece, Seat
from . import libraries
from .board import Board
from .casts import Cast
from .damage import deal_damage, lose_life
from .measures import amount, fitting, holds
from .permanents import add_counters, attach, destroy, enter, put, remove, settle_in
from .subjects import Subject, subjects_of, victims

_Do = Callable[[Board, Cast, Effect, Subject, str], object]

_USES_AN_ID = frozenset({"exile", "exile-hand", "sacrifice", "search", "destroy", "bounce", "reanimate", "blink"})
_MOST_COPIES = 200


def run_effects(board: Board, cast: Cast, stop: int) -> None:
    """Carries out the effects before number `stop`, less those that the log tells of."""
    effects, told, by = cast.plan.effects, cast.action.told, cast.by + board.mark
    while cast.done < stop:
        number, effect = cast.done, effects[cast.done]
        cast.done += 1
        if effect.instead:
            continue
        if number + 1 < len(effects):
            for better in effects[number + 1 :]:
                if (
                    better.instead
                    and better.op == effect.op
                    and holds(board, better.when, cast.player, cast.source, cast)
                ):
                    effect = replace(effect, amount=better.amount, second=better.second)
        if number in told:
            subjects_of(board, cast, effect)
            cast.did = True
        else:
            _run(board, cast, effect, by)


def pay_costs(board: Board, cast: Cast, costs: list[Effect]) -> None:
    for cost in costs:
        if cost.op == "discard" and cost.what == "~" and cast.source.zone == "hand":
            put(board, cast.source, "graveyard", f"cost:#{cast.piece.id}{board.mark}", "discard")
        else:
            _run(board, cast, cost, f"cost:#{cast.piece.id}{board.mark}")
    if costs and cast.it == (cast.source,):
        cast.it = ()


def _run(board: Board, cast: Cast, effect: Effect, by: str) -> None:
    subjects = [cast.player] if effect.who == "you" else subjects_of(board, cast, effect)
    do = _OPS.get(effect.op)
    if do is None:
        cast.did = cast.did and effect.op != "discard"
        return
    if not subjects or ((effect.when or effect.optional) and not _happens(board, cast, effect)):
        cast.did = False
        return
    did = False
    for subject in subjects:
        did |= do(board, cast, effect, subject, by) is not False
    cast.did = did


def _happens(board: Board, cast: Cast, effect: Effect) -> bool:
    condition = holds(board, effect.when, cast.player, cast.source, cast) if effect.when else True
    if condition is False or (effect.optional and cast.action.answer is not None):
        return bool(condition is not False and cast.action.answer)
    if condition and not effect.optional:
        return True
    spare = board.spare_ids() if effect.op in _USES_AN_ID else None
    if spare is not None:
        return spare > 0
    # A player takes what is offered and declines what costs; a condition out of sight mostly holds.
    return effect.op not in ("pay", "sacrifice", "energy", "transform") and (
        condition is not None or effect.op != "damage"
    )


def _size(board: Board, cast: Cast, written: int | str) -> int | None:
    return written if isinstance(written, int) else amount(board, written, cast.player, cast.source, cast)


def _is_sure(effect: Effect) -> bool:
    return not effect.when and not effect.optional and "?" not in effect.what


def _damage(board: Board, cast: Cast, effect: Effect, target: Subject, by: str) -> None:
    source, count = cast.source, _size(board, cast, effect.amount)
    if effect.op == "bite":
        source, count = (
            cast.fighter or source,
            (cast.fighter.sheet.power if cast.fighter and cast.fighter.sheet else 0),
        )
    if isinstance(target, Piece) and target.sheet:
        target.sheet.banished |= effect.detail == "exiles"
    elif not isinstance(target, Piece) and "held:" in str(effect.amount):
        count = amount(board, effect.amount, target, source, cast)
    if effect.detail == "divided":
        count = next(share for aimed, _, share in cast.used if aimed is target) or (count and count // len(cast.used))
    if count is None and isinstance(target, Piece) and target.sheet and effect.who != "each":
        destroy(board, target, board.sba, sure=False)  # an unknown amount, aimed to kill
    cast.that = deal_damage(board, source, target, count or 0, by) or cast.that


def fight(board: Board, one: Piece, other: Piece, by: str) -> None:
    if one.sheet and other.sheet:
        for source, target, power in ((one, other, one.sheet.power), (other, one, other.sheet.power)):
            deal_damage(board, source, target, power, by)


def _life(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> bool:
    count = _size(board, cast, effect.amount)
    if isinstance(player, Piece) or not count or count < 0:
        return False
    if effect.detail == "half":
        count = max((player.life + 1) // 2, 0)
    if effect.op == "gain":
        board.table.life(player, player.life + count, by)
    elif lose_life(board, player, count, cast.source.name or ""):
        board.table.life(player, player.life - count, by)
        cast.that = count
    return True


def _leave(board: Board, cast: Cast, effect: Effect, piece: Subject, by: str) -> bool:
    """Destroy, exile, bounce, regrow and tuck."""
    if not isinstance(piece, Piece):
        return False
    if piece is cast.piece:
        cast.destination = {"exile": "exile", "tuck": "library"}.get(effect.op, "hand")
        return True
    if effect.op == "destroy":
        if piece.sheet and effect.detail == "for good":
            piece.sheet.regenerations = 0
        return destroy(board, piece, by, _is_sure(effect))
    zone = {"exile": "exile", "tuck": "library"}.get(effect.op, "hand")
    if piece.zone == zone or piece.zone == "library":
        return False
    if piece.zone == "stack":
        return stop(board, piece, by, zone, countered=False)
    if zone == "library" and not board.stays(piece):
        put(board, piece, zone, by, place="" if effect.detail == "shuffle" else effect.detail)
        if effect.detail == "shuffle":
            board.table.shuffle(piece.owner, by)
        return True
    if effect.detail == "until it leaves" and not cast.source.sheet:
        return False
    moved = remove(board, piece, zone, by, sure=_is_sure(effect) and effect.who != "self", holder=cast.source)
    if moved and zone == "exile":
        board.holding.setdefault(cast.source, []).append(piece)
        board.jailers |= {cast.source} if effect.detail == "until it leaves" else set()
    return moved


def stop(board: Board, piece: Piece, by: str, zone: str = "graveyard", countered: bool = True) -> bool:
    """Takes a spell or ability off the stack before it resolves."""
    cast = next((cast for cast in reversed(board.stack) if cast.piece is piece), None)
    if cast is None or cast.done >= 0:
        return False
    board.stack.remove(cast)
    if countered:
        board.table.act(piece, "countered", rest=f" by {by}")
    if piece.kind == "card":
        put(board, piece, "exile" if cast.destination == "flashback" else zone, by)
    else:
        board.table.cease(piece, by)
    return True


def _counter(board: Board, cast: Cast, effect: Effect, piece: Subject, by: str) -> bool:
    victim = next((c for c in board.stack if c.piece is piece), None)
    if victim is None or victim.action.hold >= board.now or board.stays(victim.piece):
        return False
    return stop(board, victim.piece, by, effect.detail or "graveyard")


def _sacrifice(board: Board, cast: Cast, effect: Effect, subject: Subject, by: str) -> bool:
    if isinstance(subject, Piece):
        if subject is cast.source:
            cast.that = sum(subject.counters.values())
            if by.startswith("cost:") and subject.sheet:
                put(board, subject, "graveyard", by, "sacrifice")
                return True
        return subject.sheet is not None and remove(board, subject, "graveyard", by, "sacrifice", sure=False)
    what = effect.what + " yours"
    pieces = fitting(board, "battlefield", what, subject, cast.source, cast)
    if not pieces and not _TYPE_WORDS.intersection(what.replace("|", " ").split()):
        pieces = [piece for piece in board.nameless if piece.sheet and piece.controller is subject]
    chosen = victims(board, pieces, len(pieces) if effect.amount == "all" else _size(board, cast, effect.amount) or 0)
    for piece in chosen:
        cast.it, cast.sizes = (piece,), (piece.sheet.power, piece.sheet.toughness) if piece.sheet else (0, 0)
        put(board, piece, "graveyard", by, "sacrifice")
    return bool(chosen)


_TYPE_WORDS = frozenset(TYPES) - {"land"}


def _come_back(board: Board, cast: Cast, effect: Effect, subject: Subject, by: str) -> bool:
    """Blink, reanimate and return-exiled."""
    if not isinstance(subject, Piece):
        held = [piece for piece in board.holding.pop(cast.source, ()) if piece.zone == "exile"]
        for piece in held:
            put(board, piece, "hand", by)
        return bool(held)
    if effect.op == "blink" and subject.sheet and not remove(board, subject, "exile", by, sure=_is_sure(effect)):
        return False
    if (
        subject.zone not in ("exile", "graveyard")
        or not subject.live
        or (board.stays(subject) and subject is not cast.source)
    ):
        return False
    faces = subject.card.faces if subject.card else ()
    face = faces[-1] if faces and "transformed" in effect.detail else None
    player = cast.player if effect.op == "reanimate" else subject.owner
    enter(board, subject, by, player, face, "tapped" in effect.detail)
    if "attacking" in effect.detail and board.combat:
        board.combat.attackers[subject] = board.table.other(player)
    if subject is cast.source:
        cast.source_born = subject.born
    elif effect.op == "reanimate":
        board.holding.setdefault(cast.source, []).append(subject)
    return True


def _empty_graveyard(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> None:
    if isinstance(player, Piece):
        return
    for piece in list(player.zones["graveyard"].values()):
        if not board.stays(piece):
            put(
                board,
                piece,
                "library" if effect.detail else "exile",
                by,
                place="bottom ?" * (effect.detail == "bottom"),
            )
    if effect.detail == "shuffle":
        board.table.shuffle(player, by)


def _counters(board: Board, cast: Cast, effect: Effect, holder: Subject, by: str) -> bool:
    name = effect.detail or effect.op
    count = _size(board, cast, effect.amount)
    if name in board.habits.tells_counters or not count or (isinstance(holder, Piece) and not holder.sheet):
        return False
    add_counters(board, holder, name, -count if effect.op == "uncounter" else count, by)
    return True


def _pump(board: Board, cast: Cast, effect: Effect, piece: Subject, by: str) -> None:
    if not isinstance(piece, Piece) or not (sheet := piece.sheet):
        return
    power, toughness = (_size(board, cast, size) or 0 for size in (effect.amount, effect.second))
    keywords = frozenset(effect.detail.split(","))
    if effect.op == "animate":
        printed = piece.facts.power, piece.facts.toughness
        known = effect.amount != "?" or None not in printed
        sheet.base = (
            None if not known else (printed[0] or 0, printed[1] or 0) if effect.amount == "?" else (power, toughness)
        )
        types = {*(piece.types or "").split(), "creature", *keywords}
        pt = f"{sheet.base[0]}/{sheet.base[1]}" if sheet.base else None
        board.table.shape(piece, " ".join(name for name in TYPES if name in types), pt, by)
        power = toughness = 0
    sheet.pump = sheet.pump[0] + power, sheet.pump[1] + toughness, sheet.pump[2] | keywords
    if "lasting" not in keywords:
        board.until_cleanup[piece] = None
    board.table.resize(piece, by)
    board.to_check.append(piece)


def _on_permanent(board: Board, cast: Cast, effect: Effect, piece: Subject, by: str) -> bool:
    if not isinstance(piece, Piece) or not piece.sheet:
        return False
    table = board.table
    match effect.op:
        case "tap" | "untap":
            table.tap(piece, effect.op == "tap", by)
        case "attach":
            attach(board, cast.source, piece, by)
        case "regenerate":
            piece.sheet.regenerations += 1
            board.until_cleanup[piece] = None
        case "transform":
            table.transform(piece, by)
            table.reshape(piece, by)
            settle_in(board, piece)
        case "control":
            board.borrowed += [(piece, piece.controller)] * (effect.detail == "this turn")
            table.control(piece, cast.player, by)
        case "choose":
            cast.fighter = piece
        case "fight" if cast.fighter:
            fight(board, cast.fighter, piece, by)
    return True


def _later(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> None:
    board.table.clock += 1  # a delayed trigger is an object from the start


def _fog(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> None:
    board.fog = True


def _storm(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> None:
    original = next((c for c in reversed(board.stack) if c.piece is cast.source), None)
    if original is None:
        return
    for _ in range(min(board.spells_before.get(cast.source, 0), _MOST_COPIES)):
        copy = board.table.new_copy(original.piece, cast.player, by)
        action = replace(original.action, hold=-1, stopped=False)
        board.stack.append(
            Cast(action, action.plan, copy, copy, cast.player, f"#{copy.id}", original.x, copy.born, original.targets)
        )


def _for_player(estimate: Callable[[Board, Cast, Effect, Seat], None]) -> _Do:
    def do(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> None:
        if not isinstance(player, Piece):
            estimate(board, cast, effect, player)

    return do


def _exile_hand(board: Board, cast: Cast, effect: Effect, player: Subject, by: str) -> bool:
    return not isinstance(player, Piece) and libraries.exile_from_hand(board, cast, effect, player, by)


_OPS: dict[str, _Do] = {
    **dict.fromkeys(("damage", "bite"), _damage),
    **dict.fromkeys(("gain", "lose", "pay"), _life),
    **dict.fromkeys(("destroy", "exile", "bounce", "regrow", "tuck"), _leave),
    **dict.fromkeys(("blink", "reanimate", "return-exiled"), _come_back),
    **dict.fromkeys(("counters", "uncounter", "energy", "poison"), _counters),
    **dict.fromkeys(("pump", "animate"), _pump),
    **dict.fromkeys(("tap", "untap", "attach", "regenerate", "transform", "control", "choose", "fight"), _on_permanent),
    "counter": _counter,
    "sacrifice": _sacrifice,
    "exile-graveyard": _empty_graveyard,
    "exile-hand": _exile_hand,
    "fog": _fog,
    "later": _later,
    "copy": _storm,
    "search": _for_player(libraries.search),
    "dig": _for_player(libraries.dig),
    "mill": _for_player(libraries.mill),
    "exile-top": _for_player(libraries.exile_top),
    "put-back": _for_player(libraries.put_back),
    "put-from-hand": _for_player(libraries.put_from_hand),
    "wish": _for_player(libraries.wish),
    "wheel": _for_player(libraries.wheel),
}
