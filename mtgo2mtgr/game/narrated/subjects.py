"""Works out whom or what an effect is done to."""

from ...cards.model import Effect
from ..pieces import Piece, Seat
from .board import Board
from .casts import Cast
from .measures import amount, fitting

Subject = Piece | Seat
_ALWAYS_TOLD = frozenset({"draw", "token", "discard", "scry", "reveal", "shuffle", "proliferate", "cast", "mana"})
_FOR_PLAYERS = frozenset({
    "gain", "lose", "pay", "poison", "search", "dig", "mill", "exile-top", "exile-graveyard", "exile-hand", "put-back",
    "put-from-hand", "wish", "wheel", "energy", "fog", "copy", *_ALWAYS_TOLD,
})  # fmt: skip
_ZONES = {"reanimate": "graveyard", "regrow": "graveyard"}


def subjects_of(board: Board, cast: Cast, effect: Effect) -> list[Subject]:
    """Whom or what the effect is done to. Uses up targets, and notes what a later "it" will mean."""
    who, player = effect.who, cast.player
    if who == "you":
        return [player]
    found: list[Subject]
    if who in ("target", "targets"):
        found = _take_targets(cast, effect)
    elif who in ("opponent", "players"):
        found = [board.table.other(player)] if who == "opponent" else [board.active, board.table.other(board.active)]
    elif who == "player":
        casting = "cast" in cast.plan.ability.events and board.last_caster
        found = [cast.whom or casting or board.table.other(player)]
    elif who == "controller":
        return [cast.whom or (board.last_caster if "cast" in cast.plan.ability.events else None) or player]
    else:
        found = list(_pieces(board, cast, effect))
    if found:
        first = found[0]
        if isinstance(first, Piece):
            cast.it, cast.whom = tuple(s for s in found if isinstance(s, Piece)), first.controller
            cast.sizes = (first.sheet.power, first.sheet.toughness) if first.sheet else cast.sizes
        else:
            cast.whom = first
    return found


def _take_targets(cast: Cast, effect: Effect) -> list[Subject]:
    what = effect.what
    wants_player = (
        effect.op in _FOR_PLAYERS or (effect.op == "sacrifice" and bool(what)) or what in ("player", "opponent")
    )
    either = not wants_player and (what == "any" or "player" in what or "opponent" in what)
    aims = [aim for aim in cast.targets if either or isinstance(aim[0], Piece) != wants_player]
    cast.used = tuple(aims[:1] if effect.who == "target" else aims)
    cast.targets = (
        tuple([aim for aim in cast.targets if not any(aim is used for used in cast.used)])
        if len(cast.targets) > len(cast.used)
        else ()
    )
    return [target for target, born, _ in cast.used if not isinstance(target, Piece) or target.born == born]


def _pieces(board: Board, cast: Cast, effect: Effect) -> list[Piece]:
    who, source = effect.who, cast.source
    if who == "self":
        return (
            [source]
            if source.born == cast.source_born or effect.op in ("return-exiled", "tuck", "bounce", "reanimate")
            else []
        )
    if who == "attached":
        return [host] if (host := board.state.objects.get(source.attached or 0)) else []
    if who in ("it", ""):
        if effect.op == "counter" and not cast.it:
            return [c.piece for c in board.stack if c.piece.kind != "ability"][-1:]
        return list(
            cast.it
            if who and cast.it
            else board.holding.pop(source, ())
            if effect.op in ("return-exiled", "sacrifice", "exile")
            else ()
        )
    zone = "graveyard" if effect.detail == "graveyard" else _ZONES.get(effect.op, "battlefield")
    what = effect.what + " yours" * (who == "choice" and "theirs" not in effect.what)
    pieces = fitting(board, zone, what, cast.player, source, cast)
    if who == "choice":
        return victims(board, pieces, amount(board, effect.amount, cast.player, source, cast) or 0)
    if "?" in effect.what.split():  # only the ids can tell how many it reached
        return victims(board, pieces, board.spare_ids() or 0)
    return pieces


def victims(board: Board, pieces: list[Piece], count: int) -> list[Piece]:
    """The pieces likeliest to have been given up, going by what the log shows next."""
    sight = board.sight
    pieces = [piece for piece in pieces if not board.stays(piece)]
    if len(pieces) <= count:
        return pieces
    named_soon = {orphan.link.name for orphan in board.orphans_due() if orphan.zone != "battlefield"}
    doomed = {target for cast in board.stack[-5:] for target, _, _ in cast.targets}

    def rank(piece: Piece) -> tuple[bool | int, ...]:
        triggers_next = piece.oid > 0 and board.now <= sight.last_trigger.get(piece.oid, -1) <= board.now + 4
        # One that would trigger on leaving, and does not, is not the one.
        silent = not triggers_next and any("dies" in a.events or "leaves" in a.events for a in piece.facts.abilities)
        return (
            not triggers_next,
            piece.facts.name not in named_soon,
            piece not in doomed,
            silent,
            piece.kind != "token",
            piece.facts.mana_value,
        )

    return sorted(pieces, key=rank)[: max(count, 0)]
