"""Permanents entering and leaving, and what is put on them."""

from ...cards.model import Face
from ..pieces import Piece, Seat
from ..recorder import mark_of
from .board import Board
from .casts import Cast
from .guesses import FORCED
from .mana import how_it_enters, is_costly
from .measures import amount, holds

_WATCHED = ("saga", "exile-instead", "stays-tapped")


def enter(
    board: Board, piece: Piece, by: str | None, player: Seat, face: Face | None = None,
    tapped: bool = False, cast: Cast | None = None, oid: int = 0,
) -> None:  # fmt: skip
    """Puts a piece onto the battlefield under a player's control; with no cause, it is played."""
    table, face = board.table, face or piece.facts
    if piece.sheet:
        _forget(board, piece)
    life = 0
    if face.statics and not tapped:
        tapped, life = how_it_enters(board, piece, face, player)
    certain = tapped and (not face.statics or any(e.op == "enters-tapped" and not e.when for e in face.statics))
    table.enter(piece, by, face, certain)
    if not piece.sheet:
        return
    if piece.controller is not player:
        table.control(piece, player, by or player.quoted)
    if tapped:
        table.tap(piece, True, f"#{piece.id}{board.mark}")
        board.purses[player].unusable.add(piece)
    if life:
        table.life(player, player.life - life, f"#{piece.id}{board.mark}")
    if oid:
        board.bind(piece, oid)
    elif not piece.oid:
        board.claim(piece)
    settle_in(board, piece, cast)


def settle_in(board: Board, piece: Piece, cast: Cast | None = None) -> None:
    """The counters and static effects of a permanent that has just arrived."""
    table, face, sheet = board.table, piece.facts, piece.sheet
    if not sheet:
        return
    if cast:
        sheet.paid, sheet.x = cast.plan.names, cast.x
    if face.loyalty:
        table.counters(piece, "defense" if "battle" in face.types else "loyalty", face.loyalty, f"#{piece.id}")
    if not board.estimates:
        return
    for effect in face.statics:
        if effect.op == "enters-with" and holds(board, effect.when, piece.controller, piece):
            count = _entering_count(board, piece, effect.amount, cast)
            add_counters(board, piece, effect.detail, count or 0, f"#{piece.id}{board.mark}")
        elif effect.op == "boost":
            board.boosters[piece] = None
            if effect.who == "self" and sheet.base is None and "creature" in face.types:
                sheet.base = face.power or 0, face.toughness or 0
        elif effect.op in _WATCHED:
            board.watchers[piece] = None
            if effect.op == "saga":
                add_lore(board, piece)
    if face.mana and is_costly(face):
        board.purses[piece.controller].costly.append(piece)
    if sheet.base and sheet.toughness <= 0:
        if face.statics or piece.kind == "token":
            board.to_check.append(piece)
        else:  # it lives by some means that was not compiled, such as being a copy
            sheet.base = None
            table.shape(piece, face.types, "?", board.unexplained)
    if "legendary" in face.traits:
        _legend_rule(board, piece)


def adopt(board: Board, piece: Piece) -> None:
    """Starts to follow a permanent that views have followed until now."""
    if piece.attached:
        board.attachments[piece] = None
    if piece.facts.static("boost"):
        board.boosters[piece] = None
    if any(effect.op in _WATCHED for effect in piece.facts.statics):
        board.watchers[piece] = None
    if is_costly(piece.facts):
        board.purses[piece.controller].costly.append(piece)


def _entering_count(board: Board, piece: Piece, written: int | str, cast: Cast | None) -> int | None:
    if written == "colors":
        words = cast.action.fact.says.how.strip("()").split() if cast else []
        return next((int(word) for word in words if word.isdecimal() and len(word) < 3), 0)
    if written == "delved":
        links = [link for fact in cast.action.payments for link in fact.cards] if cast else []
        return sum(not board.table.cards.named(link.name)[1].types for link in links)
    return amount(board, written, piece.controller, piece)


def _legend_rule(board: Board, piece: Piece) -> None:
    for other in board.state.battlefield.values():
        if (
            other.name == piece.name
            and other is not piece
            and other.controller is piece.controller
            and other.facts is piece.facts
        ):
            loser = other if not (other.oid and board.stays(other)) else piece
            if not (loser.oid and board.stays(loser)):
                put(board, loser, "graveyard", board.sba)
            return


def add_lore(board: Board, saga: Piece) -> None:
    if "lore" not in board.habits.tells_counters:
        add_counters(board, saga, "lore", 1, board.table.causes["lore"] + board.mark)


def add_counters(board: Board, holder: Piece | Seat, name: str, change: int, by: str) -> None:
    board.table.add_counters(holder, name, change, by)
    if isinstance(holder, Piece):
        if "/" in name:
            board.table.resize(holder, by)
        board.to_check.append(holder)


def _forget(board: Board, piece: Piece) -> None:
    board.last_departure = board.now
    if piece.facts.statics:
        board.boosters.pop(piece, None)
        board.watchers.pop(piece, None)
    if board.combat:
        board.combat.attackers.pop(piece, None)


def put(
    board: Board,
    piece: Piece,
    zone: str,
    by: str,
    action: str = "",
    place: str = "",
    holder: Piece | None = None,
) -> None:
    """Moves a piece to any zone but the battlefield and the stack."""
    table = board.table
    if zone == "graveyard" and board.watchers:
        for watcher in board.watchers:
            effect = watcher.facts.static("exile-instead")
            if effect and (effect.who == "players" or watcher.controller is not piece.owner):
                zone, by = "exile", f"{by.removesuffix(board.mark)} replacement #{watcher.id}{board.mark}"
                break
    was_permanent = piece.sheet is not None
    if piece.sheet:
        zone = "exile" if zone == "graveyard" and piece.sheet.banished else zone
        _forget(board, piece)
    oid = piece.oid
    table.move(piece, zone, by, action, place, holder)
    if piece.kind != "card":
        # A trigger cannot name a source whose id has ended.
        if oid and board.sight.last_trigger.get(oid, -1) >= board.now:
            board.ceasing.append(piece)
        else:
            table.cease(piece, table.causes["state-based-action"] + mark_of(by))
    elif board.orphans:
        board.claim(piece)
    if was_permanent and piece in board.jailers:
        board.jailers.remove(piece)
        for prisoner in board.holding.pop(piece, ()):
            if prisoner.zone == "exile" and prisoner.live:
                enter(board, prisoner, f"#{piece.id}{board.mark}", prisoner.owner)


def remove(
    board: Board,
    piece: Piece,
    zone: str,
    by: str,
    action: str = "",
    sure: bool = True,
    holder: Piece | None = None,
) -> bool:
    """An estimated move, made unless the log shows that the piece stayed."""
    if not piece.live:
        return False
    if board.stays(piece):
        board.guesses.contradictions[FORCED] += sure
        return False
    put(board, piece, zone, by, action, "", holder)
    return True


def destroy(board: Board, piece: Piece, by: str, sure: bool = True) -> bool:
    sheet = piece.sheet
    if not sheet or piece.has("indestructible"):
        return False
    if sheet.regenerations:
        sheet.regenerations -= 1
        board.table.tap(piece, True, by)
        if board.combat:
            board.combat.attackers.pop(piece, None)
            for blockers in board.combat.blockers.values():
                blockers[:] = [blocker for blocker in blockers if blocker is not piece]
    elif remove(board, piece, "graveyard", by, "destroy", sure):
        return True
    sheet.damage, sheet.deathtouched = 0, False
    return False


def attach(board: Board, piece: Piece, host: Piece, by: str) -> None:
    if piece.sheet and host.sheet and piece is not host:
        board.table.attach(piece, host, by)
        board.attachments[piece] = None
        if piece.facts.static("control"):
            board.table.control(host, piece.controller, f"#{piece.id}{board.mark}")
