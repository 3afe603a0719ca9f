"""Evaluates the filters, amounts and conditions of compiled rules text against the board."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from ... import limits
from ...cards.model import COLORS, Amount
from ...cards.templates import KEYWORDS
from ...mtgr.values import TYPES
from ..pieces import Piece, Seat
from .board import Board
from .casts import Cast

_BOUND = re.compile(r"(mv|power|toughness)([<>=])=(\w+)")
_CARD_TYPES = {*TYPES, "instant", "sorcery"}
_SYMBOLS = {name: letter for letter, name in COLORS.items()}


@lru_cache(maxsize=4096)
def _terms(what: str) -> tuple[tuple[tuple[str, bool], ...], ...]:
    """Each term's options, as a word and whether it must hold."""
    terms = [term for term in what.split() if term not in ("any", "?")]
    return tuple(tuple((option.lstrip("!"), option[:1] != "!") for option in term.split("|")) for term in terms)


def fits(board: Board, piece: Piece, what: str, player: Seat, source: Piece, cast: Cast | None = None) -> bool:
    """`player` and `source` are the "you" and the "~" of the filter."""
    for options in _terms(what):
        for word, wanted in options:
            if _is(board, piece, word, player, source, cast) == wanted:
                break
        else:
            return False
    return True


def _is(board: Board, piece: Piece, word: str, player: Seat, source: Piece, cast: Cast | None) -> bool:
    if word in _CARD_TYPES:
        return word in piece.types if piece.types and piece.types != "?" else word in piece.facts.traits
    if word in ("yours", "theirs"):
        return ((piece.controller if piece.sheet else piece.owner) is player) == (word == "yours")
    if word == "other":
        return piece is not source
    if word == "token":
        return piece.kind == "token"
    if word == "permanent":
        return piece.sheet is not None or word in piece.facts.traits
    if word == "attacking":
        return board.combat is not None and piece in board.combat.attackers
    if "=" in word and (bound := _BOUND.fullmatch(word)):
        limit = int(bound[3]) if bound[3].isdigit() else amount(board, bound[3], player, source, cast) or 0
        value = piece.facts.mana_value if bound[1] == "mv" else getattr(piece.sheet or piece.facts, bound[1]) or 0
        return {"<": value <= limit, ">": value >= limit, "=": value == limit}[bound[2]]
    return word in piece.facts.traits or (word in KEYWORDS and piece.has(word))


def fitting(board: Board, zone: str, what: str, player: Seat, source: Piece, cast: Cast | None = None) -> list[Piece]:
    """The pieces in a zone that pass a filter."""
    pieces = _pieces_in(board, zone)
    if what.endswith("yours"):  # most filters, and most of the pieces fail it
        what = what.removesuffix("yours")
        pieces = [p for p in pieces if p.controller is player] if zone == "battlefield" else player.zones[zone].values()
    if (word := what.strip()) in _CARD_TYPES:  # as `fits` would, without two calls a piece
        return [p for p in pieces if word in (p.types if p.types and p.types != "?" else p.facts.traits)]
    return [piece for piece in pieces if fits(board, piece, what, player, source, cast)]


def _pieces_in(board: Board, zone: str) -> Iterable[Piece]:
    if zone == "battlefield":
        return board.state.battlefield.values()
    return [piece for seat in board.table.seats for piece in seat.zones[zone].values()]


def amount(board: Board, written: Amount, player: Seat, source: Piece, cast: Cast | None = None) -> int | None:
    """None where it cannot be known."""
    if isinstance(written, int):
        return written
    factor, _, name = written.rpartition("*")
    value = _quantity(board, name, player, source, cast)
    if value is None or (factor and not factor.removeprefix("-").isdecimal()):
        return None
    return max(min(value * int(factor or 1), limits.NUMBER), -limits.NUMBER)


def _quantity(board: Board, name: str, player: Seat, source: Piece, cast: Cast | None) -> int | None:
    kind, _, rest = name.partition(":")
    if kind == "count":
        zone, _, what = rest.partition(":")
        return len(fitting(board, zone, what, player, source, cast))
    if kind == "held":
        return len(fitting(board, "battlefield", rest, player, source, cast))
    if kind == "types":
        cards = _pieces_in(board, "graveyard") if rest == "all" else player.zones["graveyard"].values()
        return len(_CARD_TYPES & frozenset().union(*[p.facts.traits for p in cards if p.kind == "card"]))
    if kind == "devotion":
        mine = (piece for piece in board.state.battlefield.values() if piece.controller is player)
        return sum(piece.facts.cost.count(_SYMBOLS.get(rest, "?")) for piece in mine)
    if kind == "lands-played":
        return board.purses[player].lands_played if board.active is player else None
    if kind == "life":
        return max(player.life, 0)
    if kind == "x":
        return cast.x if cast and cast.action.fact.says.x is not None else source.sheet.x if source.sheet else None
    if kind == "counters":
        return sum(source.counters.values()) if source.sheet or not cast else cast.that
    if kind == "power" or (kind == "its-power" and not (cast and cast.it)):
        return source.sheet.power if source.sheet else source.facts.power
    if cast is None:
        return None
    if kind in ("that", "energy"):
        return cast.that or None
    if kind == "its-mv":
        return cast.it[0].facts.mana_value if cast.it and cast.it[0].card else None
    return {"its-power": cast.sizes[0], "its-toughness": cast.sizes[1]}.get(kind)


def holds(board: Board, condition: str, player: Seat, source: Piece, cast: Cast | None = None) -> bool | None:
    """None where it cannot be known."""
    if condition in ("", "likely"):
        return True
    name = condition.lstrip("!")
    paid = (cast.plan.names if cast else ()) + (source.sheet.paid if source.sheet else ())
    if name == "did":
        result = bool(cast and cast.did)
    elif name == "kicked":
        result = not {"kicker", "bargain", "gift"}.isdisjoint(paid)
    elif name == "escaped":
        result = "escape" in paid
    elif name.startswith("time:") and cast:
        same = islice(
            (c for c in board.casts.values() if c.source is source and c.plan is cast.plan and c.done >= 0), 4
        )
        result = len(list(same)) == int(name[5:])
    elif name.startswith("it:") and cast and cast.it:
        result = fits(board, cast.it[0], name[3:], player, source, cast)
    elif name == "your-turn":
        result = board.active is player
    else:
        quantity, _, least = name.rpartition(">=")
        value = amount(board, quantity, player, source, cast) if least.isdigit() else None
        if value is None:
            return None
        result = value >= int(least)
    return result == (name == condition)
