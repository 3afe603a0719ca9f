"""Lands played, spells cast, and abilities put on the stack."""

from ...cards.model import Effect
from ...mapping.facts import Fact, Link
from ..actions import Action
from ..pieces import NO_FACE, Piece, Seat
from .board import Board
from .casts import Cast
from .effects import pay_costs
from .events import tell
from .finding import find, from_hand, known, lookalike
from .foresight import kind_of
from .guesses import ID_GAP
from .mana import pay_mana
from .permanents import enter, put
from .settling import check_state
from .stack import finish_begun, note_contest
from .timing import before_trigger, respond
from .turns import cease_tokens, main_phase

_ANYWHERE = ("battlefield", "stack", "graveyard", "exile", "command", "hand")
_TRIGGERS_FROM: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("madness", "suspend", "rebound"), ("exile", "graveyard")),
    "miracle": ("hand",),
}
_EXILED_AFTER = {"flashback", "harmonize", "jump-start"}
_TOLD_AS = {
    "discard": ("discard",), "sacrifice": ("sacrifice",), "exile": ("exile", "exile-hand"), "hand": ("bounce",),
    "add-counters": ("counters",), "remove-counters": ("counters", "uncounter", "energy"),
}  # fmt: skip


def _anchor(board: Board, piece: Piece, link: Link | None) -> int | None:
    """Returns how many ids before this one are unexplained, if the log has ids."""
    if not link or not link.oid:
        return None
    board.bind(piece, link.oid)
    piece.born = link.oid
    gap = board.sync(link.oid)
    if gap:
        board.guesses.contradictions[ID_GAP] += 1
    return gap


def _source_of_play(board: Board, fact: Fact, player: Seat, link: Link | None) -> Piece:
    """The card that is played or cast. The log gives its new id, and seldom the zone that it leaves."""
    table, origin = board.table, fact.says.origin
    if link is None:
        return from_hand(board, None, player, 0)
    named = board.named(link.name)
    if origin:
        bare = Link(link.name, link.catalog)
        return lookalike(board, link, (origin,), player, moving=True) or find(board, bare, (origin,), player)
    zones = player.zones
    if board.playable or zones["command"] or (zones["exile"] and (named[1].keywords or named[0].halves > 1)):
        for piece in (*zones["command"].values(), *board.playable, *zones["exile"].values()):
            if (
                piece.card is named[0]
                and piece.kind == "card"
                and piece.zone in ("exile", "command")
                and _may_play(board, piece, player, fact)
            ):
                return piece
        if not any(piece.card is named[0] for piece in zones["hand"].values()):
            for piece, (who, _) in board.playable.items():
                if who is player and piece.hidden and piece.zone == "exile":
                    likely = piece.owner is player
                    if board.guesses.decide(board.now, "from exile", likely, ("hand", player.name), 1):
                        table.identify(piece, named, link.catalog)
                        return piece
                    break
    return from_hand(board, link, player, 0)


def _may_play(board: Board, piece: Piece, player: Seat, fact: Fact) -> bool:
    if piece.oid and board.stays(piece):
        return False
    if piece.zone == "command" or board.playable.get(piece, (None,))[0] is player:
        return True
    keywords = piece.facts.keywords
    waiting = piece.adventure or any(word in keywords for word in ("warp", "foretell", "plot", "suspend", "rebound"))
    return bool(waiting) and "warp" not in fact.says.costs and not piece.exiled_with


def play(board: Board, fact: Fact) -> None:
    player, link = board.table.seats[fact.player], fact.card
    main_phase(board)
    board.table.set_time(fact.time)
    if link:
        piece = _source_of_play(board, fact, player, link)
        board.purses[player].lands_played += 1
        board.now += 1  # the next anchor is no longer this one
        enter(board, piece, None, player, board.named(link.name)[1] if piece.card else None, oid=link.oid)
        board.now -= 1
        _anchor(board, piece, link)
        check_state(board)


def _push(board: Board, action: Action, piece: Piece, source: Piece, player: Seat, targets: list[Piece | Seat]) -> Cast:
    table, says = board.table, action.fact.says
    cast = Cast(action, action.plan, piece, source, player, f"#{piece.id}", says.x or 0, source.born)
    board.casts[action] = cast
    if says.modes or says.costs or says.x is not None:
        table.announce_choices(piece, action.fact)
    if targets:
        for at, target in enumerate(targets):
            share = says.amounts[at] if at < len(says.amounts) else None
            table.target(piece, target, share)
            cast.targets += ((target, target.born if isinstance(target, Piece) else 0, share),)
        if not board.estimates:
            note_contest(board, cast)
    board.stack.append(cast)
    return cast


def _targets(board: Board, action: Action, player: Seat) -> list[Piece | Seat]:
    if not action.fact.targets:
        return []
    table, aim, buried = board.table, action.plan.aim, action.plan.aims_at_graveyard
    friendly = (
        aim is None
        or (buried and aim.op != "exile")
        or "yours" in aim.what
        or aim.op in ("attach", "counters", "untap", "regenerate")
        or (aim.op == "pump" and not str(aim.second).startswith("-"))
    )
    zones = (
        ("graveyard", "battlefield")
        if buried
        else ("stack", "battlefield")
        if action.plan.aims_at_spells
        else ("battlefield", "stack", "graveyard")
    )
    found: list[Piece | Seat] = []
    for target in action.fact.targets:
        if isinstance(target, int):
            found.append(table.seats[target])
            continue
        taken = [piece for piece in found if isinstance(piece, Piece)]
        piece = find(board, target, zones, player if friendly else table.other(player), taken, insist=False)
        if action.plan.aims_at_spells and piece.zone != "stack":  # an ability goes by its source's name
            piece = next((cast.piece for cast in reversed(board.stack) if cast.source is piece), piece)
        found.append(piece)
    return found


def _pay(board: Board, cast: Cast, gap: int | None) -> None:
    action, player = cast.action, cast.player
    unpaid: tuple[Effect, ...] | list[Effect] = action.plan.costs
    for payment in action.payments:
        told = _TOLD_AS.get(kind_of(payment), ())
        unpaid = [cost for cost in unpaid if cost.op not in told]
        cast.did = True
        tell(board, payment, f"cost:#{cast.piece.id}", cast)
    if board.estimates:
        if action.mana:
            # Mana is made before a spell gets its id.
            spare = gap if gap is not None else board.spare_ids() if board.purses[player].costly else None
            cost = action.plan.face.cost if action.fact.verb == "cast" and not action.plan.names else ""
            for source in pay_mana(board, player, action.mana, cost, cast.piece, spare):
                put(board, source, "graveyard", f"cost:#{cast.piece.id}{board.mark}", "sacrifice")
                if gap:
                    gap, board.table.clock = gap - 1, board.table.clock - 1
                    board.guesses.contradictions[ID_GAP] -= not gap
        if unpaid:
            pay_costs(board, cast, list(unpaid))
    if action.payments or unpaid:
        check_state(board)


def cast_spell(board: Board, fact: Fact) -> None:
    table, action, link = board.table, board.sight.actions[fact], fact.card
    player, parent = table.seats[fact.player], board.resolving
    if parent is None:
        if (
            action.plan.face.instant_speed
            or player is not board.active
            or (fact.says.how and board.stack and board.stack[-1].action.hold >= board.now)
            or "sneak" in action.plan.names
        ):
            respond(board, action, link.oid - 1 - table.clock if link and link.oid and board.anchor else None)
        else:
            main_phase(board)
    table.set_time(fact.time)
    targets = _targets(board, action, player)
    piece = _cast_by(board, parent, link, player) if parent and link else _source_of_play(board, fact, player, link)
    was_in_hand = piece.zone == "hand"
    if piece.zone == "stack" or not piece.live:
        piece = from_hand(board, link, player, 0)
    face = action.plan.face if piece.card else NO_FACE
    table.cast(
        piece,
        face,
        parent.piece if parent else None,
        fused=link is not None and "/" in link.name and "fuse" in face.keywords,
    )
    if piece.controller is not player:
        table.control(piece, player, player.quoted)
    gap = _anchor(board, piece, link)
    board.playable.pop(piece, None)
    board.spells_before[piece], board.last_caster = board.spells, player
    board.spells += 1
    board.now += 1  # what follows is measured against the next anchor
    cast = _push(board, action, piece, piece, player, targets)
    if (action.plan.names and not _EXILED_AFTER.isdisjoint(action.plan.names)) or (
        fact.says.origin == "graveyard" and not action.plan.names and not face.types
    ):
        cast.destination = "flashback"
    elif was_in_hand and "rebound" in face.keywords:
        cast.destination = "rebound"
    _pay(board, cast, gap)
    board.now -= 1
    finish_begun(board)


def _cast_by(board: Board, parent: Cast, link: Link, player: Seat) -> Piece:
    """The card that a resolving ability lets a player cast."""
    table, source, named = board.table, parent.source, board.named(link.name)
    if source.card is named[0] and source.zone != "stack" and parent.plan.ability.name != "cascade":
        return source
    if parent.plan.ability.name == "cascade":
        table.clock = max(table.clock, link.oid - 2)  # the cards that it passed over
        piece = table.card_from_library(player, named, link.catalog)
        put(board, piece, "exile", parent.by)
        return piece
    return lookalike(board, link, ("exile", "graveyard"), player, moving=True) or _source_of_play(
        board, parent.action.fact, player, link
    )


def activate(board: Board, fact: Fact) -> None:
    table, action, link = board.table, board.sight.actions[fact], fact.card
    player, ability = table.seats[fact.player], action.plan.ability
    if link is None:
        return
    loyalty = ability.kind == "loyalty" or bool(action.payments and action.payments[-1].says.counter == "loyalty")
    if (loyalty or ability.name in ("equip", "embalm", "unearth", "transmute")) and player is board.active:
        main_phase(board)
    else:
        respond(board, action, None)
    table.set_time(fact.time)
    zone = action.plan.zone
    source = known(board, link)
    if not source or source.oid != link.oid or not source.live:
        zones = (zone,) if link.oid and ability.costs else (zone, *_ANYWHERE)
        source = find(board, link, zones, player, insist=bool(ability.costs))
    if source.sheet and source.controller is not player and not link.oid:
        source = lookalike(board, link, ("battlefield",), player) or source
    targets = _targets(board, action, player)
    if not source.live:
        return
    board.now += 1
    piece = table.new_ability("loyalty" if loyalty else "activated", source, fact.says.text, player)
    _pay(board, _push(board, action, piece, source, player, targets), None)
    board.now -= 1


def trigger(board: Board, fact: Fact) -> None:
    table, action, link = board.table, board.sight.actions[fact], fact.card
    player = table.seats[fact.player]
    if link is None:
        return
    events = action.plan.events
    before_trigger(board, action, link, events, player)
    table.set_time(fact.time)
    name = action.plan.ability.name
    zones = _TRIGGERS_FROM.get(name, _ANYWHERE)
    if "dies" in events and "enters" not in events and not link.oid:
        zones = ("graveyard", *zones)
    source = find(board, link, zones, player, insist=False)
    if name == "madness" and source.zone == "graveyard":
        put(board, source, "exile", f"#{source.id}")
    if source.sheet and "enters" in events:
        source.sheet.greeted = True
    targets = _targets(board, action, player)
    if source.live:
        piece = table.new_ability("triggered", source, fact.says.text, player)
        cast = _push(board, action, piece, source, player, targets)
        if "damage" in events or "combat-damage" in events:
            cast.that = board.dealt.get(board.state.objects.get(source.attached or 0, source), 0)
    if board.ceasing and board.next_verb() != "trigger":
        cease_tokens(board)
