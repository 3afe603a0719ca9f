"""The changes that the log does narrate: draws, moves, tokens, counters, reveals and the rest."""

from collections.abc import Callable

from ...cards.model import Effect
from ...mapping.facts import Fact, Link
from ..pieces import Piece, Seat
from .board import Board
from .casts import Cast
from .effects import fight, stop
from .finding import enter_face_down, find, known, lookalike
from .guesses import HAND_SIZE
from .measures import holds
from .permanents import add_counters, enter, put, remove, settle_in

_FIELD = ("battlefield",)
_ANYWHERE = ("battlefield", "exile", "stack", "graveyard", "command")
# Where a card may be coming from when the sentence says only where it goes.
_ORIGINS = {
    "hand": ("battlefield", "graveyard", "exile", "stack"),
    "exile": ("battlefield", "graveyard", "hand", "stack"),
    "battlefield": ("hand", "exile", "graveyard"),
    "library": ("battlefield", "stack", "graveyard", "hand"),
    "graveyard": ("battlefield", "hand"),
    "command": ("graveyard", "exile", "battlefield"),
}


def tell(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    """`cast` is the spell or ability that the fact is part of."""
    _TELLERS[fact.verb](board, fact, by, cast)


def _player(board: Board, fact: Fact) -> Seat:
    return board.table.seats[fact.player] if fact.player >= 0 else board.active


def _effect(board: Board, fact: Fact) -> Effect | None:
    action, number = board.sight.parents.get(fact, (None, -1))
    return action.plan.effects[number] if action and number >= 0 else None


def _draw(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    # MTGO announces a draw even when dredge then replaces it.
    for _ in range(fact.says.count - (board.next_verb() == "dredge")):
        board.table.draw(board.table.seats[fact.player], by)


def _dredge(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    for link in fact.cards:
        piece = find(board, link, ("graveyard",), _player(board, fact))
        put(board, piece, "hand", by)


def _origins(board: Board, fact: Fact, cast: Cast | None) -> tuple[str, ...]:
    says, effect = fact.says, _effect(board, fact)
    if says.origin:
        return (says.origin,)
    usual = _ORIGINS[says.zone]
    if says.cost and says.zone == "exile":
        pitched = cast and ("hand" in cast.action.fact.says.how or any(c.op == "exile-hand" for c in cast.plan.costs))
        return ("hand" if pitched else "graveyard", *usual)
    if effect and (effect.op in ("regrow", "reanimate") or effect.detail == "graveyard"):
        return ("graveyard", *usual)
    return (
        ("library", *usual)
        if effect and effect.op == "exile-top"
        else ("hand", *usual)
        if effect and effect.op == "exile-hand"
        else usual
    )


def _move(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    table, says, player = board.table, fact.says, _player(board, fact)
    player = cast.player if cast and says.cost else player  # the sentence's subject may be anyone
    action = says.action if says.action in ("discard", "sacrifice", "mill", "destroy") else ""
    place = says.action if says.action in ("top", "bottom") and says.zone == "library" else ""
    origins, effect = _origins(board, fact, cast), _effect(board, fact)
    for _ in range(0 if fact.cards else says.count):
        if says.origin == "library":
            put(board, table.hidden_from_library(player), says.zone, by, action)
    for link in fact.cards:
        piece = _mover(board, fact, link, origins, player, cast)
        if piece.zone == "stack" and stop(
            board, piece, by, says.zone if says.zone != "battlefield" else "exile", countered=False
        ):
            continue
        if says.zone == "battlefield":
            _arrive(board, piece, by, player)
        elif cast and piece is cast.piece:
            cast.destination = says.zone
        else:
            zone = "exile" if action == "discard" and "madness" in piece.facts.keywords else says.zone
            holder = cast.source if cast and not action else None
            put(board, piece, zone, by, action, place, holder)
        if says.new_ids:
            board.bind(piece, link.oid)
        if says.action == "shuffle":
            table.shuffle(piece.owner, by)
        if cast:
            cast.it = (piece,)
            if effect and effect.op in ("dig", "search"):
                cast.shown += (piece,)
            elif says.zone == "exile" and not says.cost and piece is not cast.source:
                board.holding.setdefault(cast.source, []).append(piece)
                board.jailers |= {cast.source} if effect and effect.detail == "until it leaves" else set()
    if says.counter:
        add_counters(board, player, says.counter, says.x or 1, by)


def _mover(board: Board, fact: Fact, link: Link, origins: tuple[str, ...], player: Seat, cast: Cast | None) -> Piece:
    table = board.table
    if origins[0] == "library":
        piece = known(board, link)
        if piece and piece.zone == "library" and piece.live:
            return piece
        shown = [p for p in cast.shown if p.zone == "library" and p.facts.name == link.name and p.live] if cast else []
        top = fact.says.zone != "hand" or not cast
        return (
            shown[0] if shown else table.card_from_library(player, board.named(link.name), link.catalog, depth=int(top))
        )
    if not fact.says.new_ids or ((piece := known(board, link)) and piece.oid == link.oid):
        piece = find(board, link, origins, player, insist=bool(fact.says.origin))
        if (fact.says.cost or fact.says.origin == "hand") and piece.owner is not player and not piece.sheet:
            # Players pay with their own cards, so the id was given to the wrong copy.
            own = lookalike(board, Link(link.name), origins[:1], player)
            return own if own and own.owner is player else piece
        return piece
    name = board.named(link.name)[0].name
    for target, born, _ in cast.targets if cast else ():
        if isinstance(target, Piece) and target.name == name and target.born == born and target.live:
            return target
    return lookalike(board, link, origins, player, moving=True) or find(
        board, Link(link.name, link.catalog), origins, player
    )


def _arrive(board: Board, piece: Piece, by: str, player: Seat) -> None:
    opening = not board.state.turn
    enter(board, piece, f"#{piece.id}" if opening else by, player)
    if (
        opening
        and piece.sheet
        and board.estimates
        and piece.facts.types == "land"
        and (price := board.table.hidden_in(player, "hand", 0, board.sight.last_seen))
    ):
        put(board, price, "exile", f"#{piece.id}{board.mark}")  # the price of starting with a land


def _suspend(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    player = _player(board, fact)
    if fact.card:
        piece = find(board, fact.card, ("hand",), player)
        board.table.act(piece, "special suspend")
        put(board, piece, "exile", player.quoted)
        board.table.counters(piece, "time", fact.says.count, player.quoted)


def _token(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    table, player, effect = board.table, _player(board, fact), _effect(board, fact)
    name = table.cards.singular(fact.says.text) if fact.says.count != 1 else fact.says.text
    named = table.cards.token(name, effect)
    words = effect.what.split() if effect else []
    attacking = table.other(player) if "attacking" in words and board.combat else None
    made = []
    for _ in range(fact.says.count):
        piece = table.new_token(named, 0, player, "battlefield", by, "tapped" in words, attacking)
        board.claim(piece)
        settle_in(board, piece)
        made.append(piece)
    if attacking and board.combat:
        board.combat.attackers |= dict.fromkeys(made, attacking)
    if cast:
        cast.it, board.holding[cast.source] = tuple(made), made
        if (
            "+1/+1" not in board.habits.tells_counters
            and effect
            and (effect.what, effect.detail) == ("", "0/0")
            and made
            and board.estimates
        ):
            add_counters(
                board,
                made[0],
                "+1/+1",
                effect.amount if isinstance(effect.amount, int) else 1,
                by + board.mark,
            )


def _holders(board: Board, fact: Fact) -> list[Piece | Seat]:
    player = _player(board, fact)
    targets = fact.targets or [fact.card or fact.player]
    zones = ("exile", *_ANYWHERE) if fact.says.counter == "time" else _ANYWHERE
    return [
        board.table.seats[t] if isinstance(t, int) else find(board, t, zones, player, insist=False) for t in targets
    ]


def _counters(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    name, count = fact.says.counter, fact.says.count
    for holder in _holders(board, fact):
        own = f"#{holder.id}" if isinstance(holder, Piece) and by == "?" else by
        if fact.verb == "add-counters":
            add_counters(board, holder, name, count, board.table.causes["lore"] if name == "lore" and not cast else own)
            continue
        if holder.counters.get(name, 0) < count and name != "poison":  # it entered with more than was known
            add_counters(board, holder, name, count - holder.counters.get(name, 0), board.unexplained)
        add_counters(board, holder, name, -count, own)
        if cast:
            cast.that = count
        elif isinstance(holder, Piece) and board.estimates:
            _tap_for_mana(board, holder, name)


def _tap_for_mana(board: Board, piece: Piece, counter: str) -> None:
    """A counter that is removed with nothing on the stack behind it pays for a mana ability."""
    by = f"#{piece.id}{board.mark}"
    for ability in piece.facts.mana:
        if any(cost.op == "uncounter" and cost.detail == counter for cost in ability.costs):
            if any(cost.op == "tap" for cost in ability.costs):
                board.table.tap(piece, True, by)
            if any(e.op == "sacrifice" and holds(board, e.when, piece.controller, piece) for e in ability.effects):
                remove(board, piece, "graveyard", by, "sacrifice")


def _proliferate(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    for holder in _holders(board, fact):
        poisoned = not isinstance(holder, Piece) and holder.poison > 0
        for name in [*holder.counters, *["poison"] * poisoned]:
            add_counters(board, holder, name, 1, by)


def _total(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    player, count = _player(board, fact), fact.says.count
    if fact.verb == "poison":
        board.table.counters(player, "poison", count, by)
    else:
        board.table.life(player, player.life + (count if fact.verb == "gain" else -count), by)


def _scry(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    table, player, bottom = board.table, _player(board, fact), fact.says.x or 0
    count = min(fact.says.count + bottom, player.library, 20)
    pieces = [table.hidden_from_library(player, depth=depth) for depth in range(1, count + 1)]
    for piece in pieces:
        table.act(piece, "look", player, f" by {by}")
    for piece in pieces[:bottom]:
        table.move(piece, "library", by, place="bottom")
        table.clock -= 1  # it keeps its id


def _shuffle(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    board.table.shuffle(_player(board, fact), by)


def _reveal(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    table, player, effect = board.table, _player(board, fact), _effect(board, fact)
    if fact.verb == "show-hand" or (effect and (effect.op, effect.detail) == ("reveal", "hand")):
        _show_hand(board, fact, by, player)
        return
    if effect and effect.op == "search" and cast and not cast.shown:
        table.note(f"{player.quoted} search library by {by}")
    for depth, link in enumerate(fact.cards, 1):
        piece = known(board, link)
        if piece is None or not piece.live or piece.oid != link.oid:
            if fact.says.origin == "hand" or not (effect or 0 < link.oid <= board.first_id):
                piece = find(board, link, ("hand",), player)
            else:
                on_top = effect is not None and (
                    effect.op == "reveal" or (effect.op == "dig" and effect.amount == len(fact.cards))
                )
                piece = table.card_from_library(player, board.named(link.name), link.catalog, depth=depth * on_top)
                board.bind(piece, link.oid)
        table.act(piece, "reveal", rest=f" by {by if by != '?' or board.state.turn else f'#{piece.id}'}")
        if effect and effect.detail == "explore" and "land" in piece.facts.types and piece.zone == "library":
            put(board, piece, "hand", by)
        elif cast and piece.zone == "library":
            cast.shown += (piece,)


def _show_hand(board: Board, fact: Fact, by: str, player: Seat) -> None:
    """A whole hand is the best evidence of its size that a log ever gives."""
    table, hand = board.table, player.zones["hand"]
    surplus = len(hand) - len(fact.cards)
    if surplus and not board.late:
        board.guesses.contradictions[HAND_SIZE] += 1
        board.guesses.demand(("hand", player.name), -surplus)
    shown: list[Piece] = []
    for link in fact.cards:
        piece = known(board, link)
        if not piece or piece.zone != "hand" or not piece.live:
            piece = lookalike(board, link, ("hand",), player, shown) or table.hidden_in(player, "hand", link.oid)
            piece = piece or table.new_hidden(player, "hand")
            table.identify(piece, board.named(link.name), link.catalog)
            board.bind(piece, link.oid)
        shown.append(piece)
        table.act(piece, "reveal", rest=f" by {by}")
    for piece in [piece for piece in hand.values() if piece not in shown]:
        table.untrack(piece)


def _counter(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    for other in reversed(board.stack):
        card = other.action.fact.card
        same = (
            card is not None
            and fact.card is not None
            and (card.oid == fact.card.oid if fact.card.oid else card.name == fact.card.name)
        )
        if same and other is not cast and (other.piece.kind == "ability") >= fact.says.ability:
            effect = _effect(board, fact)
            stop(board, other.piece, by, effect.detail if effect and effect.detail else "graveyard")
            return


def _choose(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    table, player = board.table, _player(board, fact)
    piece = cast.piece if cast else find(board, fact.source, _ANYWHERE, player, insist=False) if fact.source else None
    if piece is None:
        return
    table.named_choice(piece, fact)
    for link in [fact.card] if fact.card else fact.cards:
        if chosen := known(board, link) or lookalike(board, link, (*_ANYWHERE, "hand"), None):
            table.choose(piece, "object", chosen)
        else:
            table.choose(piece, "name", link.name)


def _on_card(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    """Control, transforming and turning face up."""
    table, player, link = board.table, _player(board, fact), fact.card
    if link is None:
        return
    if fact.verb == "control":
        table.control(find(board, link, _FIELD, table.other(player)), player, by)
        return
    if fact.verb == "transform":
        piece = known(board, link) or lookalike(board, link, _FIELD, None) or find(board, link, _FIELD, player)
        if piece.facts.name != link.name and piece.sheet:
            table.transform(piece, by)
    else:
        masked = board.face_down.get(link.name) if fact.verb == "unmask" else None
        piece = masked or find(board, link, _FIELD, player)
        table.identify(piece, table.cards.named(fact.says.text), 0)
        by = player.quoted
    if fact.verb != "unmask":
        table.reshape(piece, by)
        settle_in(board, piece)


def _manifest(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    player = _player(board, fact)
    enter_face_down(board, board.table.hidden_from_library(player), by, player)


def _fight(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    if len(fact.cards) == 2 and board.estimates:
        player = cast.player if cast else board.active
        one = find(board, fact.cards[0], _FIELD, player)
        fight(board, one, find(board, fact.cards[1], _FIELD, board.table.other(player), (one,)), by + board.mark)


def _prevent(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    if fact.card is None:
        return
    source = find(board, fact.card, ("battlefield", "stack", "graveyard"), board.active, insist=False)
    for target in _holders(board, fact):
        recipient = target if isinstance(target, Piece) else None
        if fact.verb == "redirect":
            board.table.act(source, "damage", target, f" {fact.says.count} by ?")
            recipient = None
        if board.combat and board.estimates and source.sheet:
            board.combat.prevented.add((source, recipient))
        elif fact.verb == "prevent":
            board.table.act(source, "damage", target, f" {fact.says.count} prevented by ?")
            for pending in board.stack:
                pending.targets = tuple(
                    t for t in pending.targets if pending.source is not source or t[0] is not target
                )


def _emblem(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    board.table.new_emblem(fact.says.text.strip('"'), _player(board, fact), by)


def _day_night(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    board.table.daytime(fact.says.text, board.table.causes["day-night"] if board.step == 0 else by)


def _no_trigger(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    board.table.clock += 1  # it got as far as waiting


def _nothing(board: Board, fact: Fact, by: str, cast: Cast | None) -> None:
    """The look-ahead pass has used it."""


_TELLERS: dict[str, Callable[[Board, Fact, str, Cast | None], None]] = {
    "draw": _draw, "dredge": _dredge, "move": _move, "suspend": _suspend, "token": _token, "emblem": _emblem,
    "add-counters": _counters, "remove-counters": _counters, "proliferate": _proliferate, "poison": _total,
    "gain": _total, "lose-life": _total, "scry": _scry, "shuffle": _shuffle, "reveal": _reveal,
    "show-hand": _reveal, "counter": _counter, "choose": _choose, "control": _on_card, "transform": _on_card,
    "face-up": _on_card, "unmask": _on_card, "manifest": _manifest, "fight": _fight, "prevent": _prevent,
    "redirect": _prevent, "day-night": _day_night, "accept": _nothing, "decline": _nothing,
    "no-trigger": _no_trigger, "mode": _nothing, "more": _nothing,
}  # fmt: skip
