"""Estimates of the effects that move cards in and out of libraries and hands."""

from functools import lru_cache

from ...cards.model import LAND_TYPES, Effect, Face
from ...mapping.facts import Link
from ...mtgr.values import SIDEBOARD
from ..pieces import Piece, Seat
from .board import Board
from .casts import Cast
from .combat import animate
from .finding import from_hand
from .mana import SHOCK, is_needed
from .measures import amount, fits
from .permanents import enter, put

_MOST = 100  # cards that one estimated effect moves


def _count(board: Board, cast: Cast, written: int | str) -> int | None:
    count = amount(board, written, cast.player, cast.source, cast)
    return None if count is None else min(count, _MOST)


@lru_cache(maxsize=256)
def _unseen(what: str) -> Face:
    """All that is known of a card that was found by this filter. The keywords hold its land types."""
    terms = [term for term in what.split() if term == "basic" or LAND_TYPES.issuperset(term.split("|"))]
    types = "land" if terms else " ".join(word for word in what.split() if word.isalpha())
    return Face("", types, keywords=tuple(terms))


def _named_soon(board: Board, cast: Cast, effect: Effect, player: Seat, zone: str) -> Link | None:
    """A card that the log names under an id that must have been given out about now."""
    best = None
    for orphan in board.orphans_due():
        card, face = board.named(orphan.link.name)
        whose = orphan.player < 0 or board.table.seats[orphan.player] is player
        if whose and orphan.zone in ("", zone) and card.layout != "token" and face.types:
            model = Piece(0, "card", card.name, player, player, "library", card=card, facts=face)
            distance = abs(orphan.link.oid - board.table.clock - 1)
            if (
                distance < 12
                and fits(board, model, effect.what, player, cast.source, cast)
                and not (best and best[0] <= distance)
            ):
                best = distance, orphan.link
    return best[1] if best else None


def search(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    table, by = board.table, cast.by + board.mark
    zone = effect.detail.split()[0]
    if not cast.shown:
        table.note(f"{player.quoted} search library by {by}")
    found = list(cast.shown)
    for _ in range(0 if found else _count(board, cast, effect.amount) or 1):
        if player.library <= 0:
            break
        if zone == "battlefield":
            _fetch(board, cast, effect, player)
        else:
            found.append(
                table.new_hidden(player, "library", mark=board.mark)
                if player.library > len(player.zones["library"])
                else table.hidden_from_library(player, by)
            )
    for piece in found:
        if piece.zone != "library" or zone == "top":
            continue
        if zone == "battlefield":
            enter(board, piece, by, player, tapped="tapped" in effect.detail)
        else:
            put(board, piece, zone, by)
    cast.shown = ()
    table.shuffle(player, by)


def _fetch(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    table, by, tapped = board.table, cast.by + board.mark, "tapped" in effect.detail
    key = board.guesses.key(cast.action.index, "fetch")
    if link := _named_soon(board, cast, effect, player, "battlefield") or board.guesses.revisions.names.get(key):
        piece = table.card_from_library(player, board.named(link.name), link.catalog, by)
        enter(board, piece, by, player, tapped=tapped, oid=link.oid)
        cast.it = (piece,)
        return
    piece = table.card_from_library(player, None, 0, by)
    face = _unseen(effect.what)
    may_shock = not tapped and "|" in effect.what and face.keywords and "basic" not in face.keywords
    needed = may_shock and is_needed(board, None, player)
    enter(board, piece, by, player, face, tapped)
    board.nameless[piece] = key
    if may_shock and needed:
        # Early on a deck needs both of a shock land's colours; later, and when hurt, it takes a basic.
        lands = sum(p.controller is player and "land" in (p.types or "") for p in board.state.battlefield.values())
        likely = board.habits.shocks[table.seats.index(player)] and lands <= 2 and player.life > 10
        if board.guesses.decide(board.now, "shock", likely, ("life", player.name), -SHOCK):
            table.life(player, player.life - SHOCK, f"#{piece.id}{board.mark}")


def dig(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    """Looks at the top cards, keeps some and puts the rest away."""
    table, by = board.table, cast.by + board.mark
    place, rest = effect.detail.split()
    count = min(_count(board, cast, effect.amount) or 0, player.library + sum(p.zone != "library" for p in cast.shown))
    kept = _count(board, cast, effect.second)
    shown, cast.shown = [piece for piece in cast.shown if piece.live], ()
    if not kept and not shown and rest == "top":
        return
    board.leeway += count  # for some cards MTGO first moves them all to a pile
    if len(shown) >= count > 1 or (shown and kept == 0):  # all were revealed, so each is judged by its name
        wanted = [piece for piece in shown if _is_wanted(board, cast, piece)]
        keep = wanted[:kept] if kept is not None else wanted
    else:
        keep = shown
    hidden = 0 if shown else 1 if kept is None else kept
    if place == "battlefield" and hidden:
        for _ in range(hidden):
            if link := _named_soon(board, cast, Effect("dig"), player, place):
                keep.append(table.card_from_library(player, board.named(link.name), link.catalog, by))
        hidden = 0
    cast.it = tuple(keep)
    for piece in keep:
        if piece.zone == "library" and place == "battlefield":
            enter(board, piece, by, player)
        elif piece.zone == "library" and place == "hand":
            put(board, piece, "hand", by)
    for _ in range(min(hidden, player.library) * (place == "hand")):
        put(board, table.hidden_from_library(player, by), "hand", by)
    others = [piece for piece in shown if piece not in keep]
    unseen = count - len(keep) - len(others) - hidden - any(e.op == "exile-top" for e in cast.plan.effects)
    if rest == "bottom" and not others:
        table.clock += max(unseen, 0)  # their order and names are unknown, so there is nothing to write
        for piece in [p for p in player.zones["library"].values() if p.position and p.position[0] == "top"]:
            table.untrack(piece)
    elif rest != "top":
        zone, place = ("library", "bottom ?") if rest == "bottom" else (rest, "")
        for piece in others:
            put(board, piece, zone, by, place=place)
        for _ in range(min(unseen, player.library)):
            put(board, table.hidden_from_library(player, by), zone, by, place=place)


def _is_wanted(board: Board, cast: Cast, piece: Piece) -> bool:
    chosen = [str(choice.value).lower() for choice in cast.piece.choices if choice.kind == "option"]
    if chosen:
        return chosen[0] in piece.facts.traits
    later = board.sight.arrivals.get(piece.facts.name)
    return bool(later and later[-1] >= board.now)


def exile_top(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    by, turn = cast.by + board.mark, board.state.turn
    until = {"this turn": turn, "next turn": turn + 1 + (board.active is cast.player), "always": 10**6}.get(
        effect.detail
    )
    for _ in range(min(_count(board, cast, effect.amount) or 0, player.library)):
        piece = board.table.hidden_from_library(player, by)
        put(board, piece, "exile", by)
        if until:
            board.playable[piece] = cast.player, until


def mill(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    by = cast.by + board.mark
    for _ in range(min(_count(board, cast, effect.amount) or 0, player.library)):
        put(board, board.table.hidden_from_library(player, by), "graveyard", by, "mill")


def least_wanted(board: Board, player: Seat, what: str, cast: Cast, revealed: bool = False) -> Piece | None:
    """The card in a hand that is likeliest to have left it unseen."""

    def rank(piece: Piece) -> tuple[bool, bool, int]:
        later = board.sight.arrivals.get(piece.facts.name)
        kept = piece.born in board.sight.last_seen if piece.hidden else bool(later and later[-1] >= board.now)
        return kept, piece.hidden, -piece.facts.mana_value

    options = [
        piece for piece in player.zones["hand"].values()
        if (not revealed if piece.hidden else
            not (piece.oid and board.stays(piece)) and fits(board, piece, what, player, cast.source, cast))
    ]  # fmt: skip
    return min(options, key=rank, default=None)


def exile_from_hand(board: Board, cast: Cast, effect: Effect, player: Seat, by: str) -> bool:
    revealed = effect.detail == "revealed"
    player = cast.whom or board.table.other(player) if revealed else player
    piece = least_wanted(board, player, effect.what, cast, revealed)
    if piece:
        put(board, piece, "exile", by, holder=cast.source)
        board.holding.setdefault(cast.source, []).append(piece)
    return piece is not None


def put_back(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    for _ in range(_count(board, cast, effect.amount) or 0):
        if piece := least_wanted(board, player, "", cast):
            put(
                board,
                piece,
                "library",
                cast.by + board.mark,
                place="top" if effect.what == "top" else "bottom",
            )


def put_from_hand(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    table, by = board.table, cast.by + board.mark
    if effect.what == "~":
        enter(board, cast.source, by, player, tapped=True)
        if board.combat:
            animate(board, cast.source)
            board.combat.attackers[cast.source] = table.other(player)
    elif link := _named_soon(board, cast, effect, player, "battlefield"):
        cast.it = (from_hand(board, Link(link.name, link.catalog), player, 0),)
        enter(board, cast.it[0], by, player, oid=link.oid)
        board.holding.setdefault(cast.source, []).extend(cast.it)
    elif (board.spare_ids() or 0) > 0 and (piece := table.hidden_in(player, "hand", 0, board.sight.last_seen)):
        key = board.guesses.key(cast.action.index, "from hand")
        link = board.guesses.revisions.names.get(key)
        table.identify(piece, board.named(link.name) if link else None, link.catalog if link else 0)
        enter(board, piece, by, player, None if link else _unseen(effect.what))
        board.nameless |= {} if link else {piece: key}


def wish(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    table, by = board.table, cast.by + board.mark
    names = [choice.value for choice in cast.piece.choices if isinstance(choice.value, str) and choice.kind == "option"]
    if names:
        piece = table.new_card(table.cards.named(names[-1]), 0, player, SIDEBOARD, mark=board.mark)
    else:
        piece = table.new_hidden(player, SIDEBOARD, mark=board.mark)
    put(board, piece, "hand", by)


def wheel(board: Board, cast: Cast, effect: Effect, player: Seat) -> None:
    for piece in [*player.zones["hand"].values(), *player.zones["graveyard"].values()]:
        put(board, piece, "library", cast.by + board.mark)
    board.table.shuffle(player, cast.by + board.mark)
