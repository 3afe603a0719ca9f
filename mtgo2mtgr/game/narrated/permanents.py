"""What happens to permanents: entering, leaving, damage, static effects and state-based actions."""

from ...cards.model import Face
from ..pieces import NO_BONUS, NO_KEYWORDS, Bonus, Piece, Seat
from .board import Board
from .casts import Cast
from .guesses import FORCED
from .mana import how_it_enters, is_costly
from .measures import amount, fits, holds

_CROWDED = 60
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
    table = board.table
    if not isinstance(holder, Piece):
        table.counters(holder, name, change + (holder.poison if name == "poison" else holder.counters.get(name, 0)), by)
        return
    table.counters(holder, name, holder.counters.get(name, 0) + change, by)
    if "/" in name:
        table.resize(holder, by)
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
            table.cease(piece, table.causes["state-based-action"] + (board.mark if by.endswith(board.mark) else ""))
    elif board.orphans:
        board.claim(piece)
    if was_permanent and piece in board.jailers:
        board.jailers.remove(piece)
        for prisoner in board.holding.pop(piece, ()):
            if prisoner.zone == "exile" and table.is_live(prisoner):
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
    if not board.table.is_live(piece):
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


def is_protected(piece: Piece, source: Piece) -> bool:
    sheet = piece.sheet
    keywords = (*piece.facts.keywords, *sheet.pump[2], *sheet.boost[2]) if sheet else ()
    for keyword in keywords:
        if keyword.startswith("protection from "):
            quality = keyword[16:].removesuffix("s")
            if quality in source.facts.traits or quality in ("everything", "the color of your choice"):
                return True
    return False


def lose_life(board: Board, player: Seat, count: int, label: str) -> bool:
    """Whether an estimated loss stands. It is dropped only to keep alive a player who plays on."""
    return count > 0 and board.guesses.decide(board.now, label, True, ("life", player.name), -count, False)


def deal_damage(
    board: Board,
    source: Piece,
    target: Piece | Seat,
    count: int,
    by: str,
    batch: dict[Seat, int] | None = None,
) -> int:
    """Returns how much was dealt. Changes of life go into `batch`, if given, to be written together."""
    table, life = board.table, {} if batch is None else batch
    if count <= 0:
        return 0
    if not isinstance(target, Piece):
        if not source.has("infect") and not lose_life(board, target, count, source.name or ""):
            return 0
        table.act(source, "damage", target, f" {count} by {by}")
        if not source.has("infect"):
            life[target] = life.get(target, 0) - count
        elif "poison" not in board.habits.tells_counters:
            add_counters(board, target, "poison", count, by)
    elif target.sheet is None:
        return 0
    elif is_protected(target, source):
        table.act(source, "damage", target, f" {count} prevented by {by}")
        return 0
    else:
        table.act(source, "damage", target, f" {count} by {by}")
        _wound(board, source, target, count, by)
    if source.has("lifelink"):
        life[source.controller] = life.get(source.controller, 0) + count
    if batch is None:
        write_life(board, life, by)
    return count


def write_life(board: Board, changes: dict[Seat, int], by: str) -> None:
    for player, change in changes.items():
        board.table.life(player, player.life + change, by)


def _wound(board: Board, source: Piece, target: Piece, count: int, by: str) -> None:
    types, sheet, told = target.types or "", target.sheet, board.habits.tells_counters
    for kind, counter in (("planeswalker", "loyalty"), ("battle", "defense")):
        if kind in types and counter not in told:
            add_counters(board, target, counter, -count, by)
    if sheet and "creature" in types:
        if not (source.has("infect") or source.has("wither")):
            sheet.damage += count
        elif "-1/-1" not in told:
            add_counters(board, target, "-1/-1", count, by)
        sheet.deathtouched |= source.has("deathtouch")
        board.until_cleanup[target] = None
        board.to_check.append(target)


def check_state(board: Board) -> None:
    """Static effects, then state-based actions, until nothing more changes."""
    if not (board.to_check or board.boosters or board.boosted or board.attachments):
        return
    if not board.estimates:
        board.to_check.clear()
        return
    for _ in range(8):
        if board.attachments:
            _check_attachments(board)
        behind = board.table.changes - board.boosted_at
        if (board.boosters or board.boosted) and behind * _CROWDED > len(board.state.battlefield):
            board.boosted_at = board.table.changes
            _apply_boosts(board)
        if not board.to_check:
            return
        pieces, board.to_check = board.to_check, []
        for piece in dict.fromkeys(pieces):
            _check(board, piece)


def catch_up(board: Board) -> None:
    """On a crowded battlefield, static effects lag a little, or a combo turn would take quadratic time."""
    if len(board.state.battlefield) >= _CROWDED:
        board.boosted_at = -len(board.state.battlefield)
        check_state(board)


def _check(board: Board, piece: Piece) -> None:
    sheet, types = piece.sheet, piece.types or ""
    if not sheet:
        return
    if "+1/+1" in piece.counters and "-1/-1" in piece.counters:
        pairs = min(piece.counters["+1/+1"], piece.counters["-1/-1"])
        for name in ("+1/+1", "-1/-1"):
            board.table.counters(piece, name, piece.counters[name] - pairs, board.sba)
    if sheet.base and sheet.toughness <= 0:
        if not remove(board, piece, "graveyard", board.sba):
            sheet.base = None
            board.table.shape(piece, types, "?", board.unexplained)
    elif sheet.deathtouched or (sheet.base and sheet.damage >= sheet.toughness):
        destroy(board, piece, board.sba)
    elif "planeswalker" in types and "loyalty" not in piece.counters and piece.facts.loyalty:
        remove(board, piece, "graveyard", board.sba)
    elif "creature" in types and sheet.damage and not sheet.base and piece.oid and (board.spare_ids() or 0) > 0:
        destroy(board, piece, board.sba, sure=False)  # its size is unknown, but an id says that something died


def end_saga(board: Board, saga: Piece) -> None:
    last = saga.facts.static("saga")
    if last and saga.sheet and saga.counters.get("lore", 0) >= int(last.amount):
        remove(board, saga, "graveyard", board.sba, "sacrifice", sure=False)


def attach(board: Board, piece: Piece, host: Piece, by: str) -> None:
    if piece.sheet and host.sheet and piece is not host:
        board.table.attach(piece, host, by)
        board.attachments[piece] = None
        if piece.facts.static("control"):
            board.table.control(host, piece.controller, f"#{piece.id}{board.mark}")


def _check_attachments(board: Board) -> None:
    for piece in list(board.attachments):
        host = board.state.objects.get(piece.attached or 0)
        if piece.sheet and host and host.sheet and _may_hold(board, host, piece):
            continue
        del board.attachments[piece]
        if not piece.sheet:
            if host and host.sheet and piece.facts.static("control"):
                board.table.control(host, host.owner, board.table.causes["effect-ends"] + board.mark)
        elif "aura" not in piece.facts.traits or not remove(board, piece, "graveyard", board.sba):
            board.table.attach(piece, None, board.sba)
            board.table.reshape(piece, board.sba)  # a bestowed Aura is a creature again


def _may_hold(board: Board, host: Piece, piece: Piece) -> bool:
    enchant = piece.facts.static("enchant")
    what = enchant.what if enchant else "" if "aura" in piece.facts.traits else "creature"
    allowed = host.types == "?" or not host.card or fits(board, host, what, piece.controller, piece)
    return allowed and not is_protected(host, piece)


def _apply_boosts(board: Board) -> None:
    totals: dict[Piece, Bonus] = dict.fromkeys(board.boosted, NO_BONUS)
    causes: dict[Piece, Piece] = {}
    for source in board.boosters:
        player = source.controller
        for effect in source.facts.statics:
            if effect.op != "boost" or (effect.when and not holds(board, effect.when, player, source)):
                continue
            if effect.who == "each":
                pieces = [
                    p for p in board.state.battlefield.values() if p.pt and fits(board, p, effect.what, player, source)
                ]
            else:
                host = board.state.objects.get(source.attached or 0) if effect.who == "attached" else source
                pieces = [host] if host else []
            power = amount(board, effect.amount, player, source)
            toughness = power if effect.second == effect.amount else amount(board, effect.second, player, source)
            keywords = frozenset(effect.detail.split(",")) if effect.detail else NO_KEYWORDS
            for piece in pieces:
                if (
                    piece.sheet
                    and (power is None or toughness is None)
                    and None in (piece.facts.power, piece.facts.toughness)
                ):
                    piece.sheet.base = None
                before = totals.get(piece, NO_BONUS)
                totals[piece] = before[0] + (power or 0), before[1] + (toughness or 0), before[2] | keywords
                causes[piece] = source
    board.boosted = dict.fromkeys(causes)
    for piece, total in totals.items():
        if piece.sheet and (piece.sheet.boost != total or (piece.pt == "?" and piece.sheet.base)):
            piece.sheet.boost = total
            by = f"#{causes[piece].id}" if piece in causes else board.table.causes["effect-ends"]
            board.table.resize(piece, by + board.mark)
            board.to_check.append(piece)
