"""Writes the changes between two views that move nothing: life, taps, counters, sizes and mana."""

from ...mapping.views import Thing
from ...mtgr.values import TYPES
from ..pieces import Piece, Seat
from .scene import Item, Scene


def _permanents(scene: Scene) -> list[tuple[Piece, Thing]]:
    things = scene.view.things
    return [(piece, things[piece.oid]) for piece in scene.table.state.battlefield.values() if piece.oid in things]


def write_life(scene: Scene, by: str, item: Item | None = None, but: Seat | None = None) -> None:
    for player, life in zip(scene.table.seats, scene.view.life, strict=True):
        if life != player.life and player is not but:
            if (
                item
                and life < player.life
                and item.does("damage")
                and (player in item.targets or not item.does("lose"))
            ):
                scene.table.act(item.source, "damage", player, f" {player.life - life} by {by}")
            scene.table.life(player, life, by)


def write_damage(scene: Scene, item: Item) -> None:
    """To creatures. One that has died shows no damage, so the card has to say how much it was."""
    table, things = scene.table, scene.view.things
    amounts = [effect.amount for effect in item.plan.effects if effect.op == "damage"] if item.plan else []
    for piece in list(table.state.battlefield.values()):
        sheet, thing = piece.sheet, things.get(piece.oid)
        if sheet and thing and thing.damage > sheet.damage:
            table.act(item.source, "damage", piece, f" {thing.damage - sheet.damage} by {item.by}")
            sheet.damage = thing.damage
        elif (
            sheet
            and not thing
            and piece in item.targets
            and len(amounts) == len(item.targets) == 1
            and isinstance(amounts[0], int)
        ):
            table.act(item.source, "damage", piece, f" {amounts[0]} by {item.by}")
            sheet.damage += amounts[0]


def write_untaps(scene: Scene, player: Seat, by: str) -> None:
    things = scene.view.things
    for piece in scene.table.state.battlefield.values():
        if (
            piece.tapped
            and piece.controller is player
            and not (scene.view.exact and piece.oid in things and things[piece.oid].tapped)
        ):
            scene.table.tap(piece, False, by)


def write_taps(scene: Scene, by: str, payer: Seat | None = None) -> None:
    """With a `payer`, only what that player taps. Otherwise a mana source is tapped by its controller."""
    if not scene.view.exact:
        return
    for piece, thing in _permanents(scene):
        if piece.tapped != thing.tapped and (payer is None or (thing.tapped and piece.controller is payer)):
            for_mana = (
                payer is None
                and (by == "?" or piece.facts.mana or "land" in (piece.types or ""))
                and (thing.tapped or by == "?")
            )
            scene.table.tap(piece, thing.tapped, piece.controller.quoted if for_mana else by)


def write_mana(scene: Scene, spent_on: str | None) -> None:
    """Mana that is spent as it is made never shows in a pool, and is not written."""
    table, pool = scene.table, scene.view.mana
    if not scene.view.exact or pool.keys() == scene.mana.keys():
        return
    for serial, (seat, color, _) in scene.mana.items():
        if serial not in pool:
            words = (
                f"pay {{{color}}} by {spent_on}"
                if spent_on
                else f"lose-mana {{{color}}} by {table.causes['mana-empties']}"
            )
            table.note(f"{table.seats[seat].quoted} {words}")
    for serial, (seat, color, oid) in pool.items():
        if serial not in scene.mana:
            source = table.by_oid.get(oid)
            table.note(f"{table.seats[seat].quoted} add {{{color}}} by {f'#{source.id}' if source else '?'}")
    scene.mana = pool


def write_traits(scene: Scene, by: str) -> None:
    """Counters, control, attachments, faces, types and sizes."""
    table, view = scene.table, scene.view
    if not view.exact:
        _write_told_counters(scene, by)
    for seat, counters in view.player_counters.items():
        if seat in (0, 1) and (counters or table.seats[seat].counters or table.seats[seat].poison):
            _write_counters(scene, table.seats[seat], counters, by)
    for oid, thing in view.things.items():
        if scene.written.get(oid) is thing or oid not in scene.things:
            continue
        piece = table.by_oid[oid]
        scene.written[oid] = thing if thing.zone == piece.zone else None
        if piece.zone == thing.zone == "battlefield":
            _write_permanent(scene, piece, thing, by)
        elif view.exact and piece.zone == thing.zone == "exile":
            _write_counters(scene, piece, thing.counters, by)


def _write_permanent(scene: Scene, piece: Piece, thing: Thing, by: str) -> None:
    table, sheet = scene.table, piece.sheet
    own = by if by != "?" else f"#{piece.id}" if sheet and sheet.turn == table.state.turn else by
    table.control(piece, table.seats[thing.controller], by)
    was_hidden = piece.hidden
    scene.reveal(piece, thing)
    named = scene.named(thing) if piece.card and thing.catalog else None
    if (
        named
        and named[0] is piece.card
        and len(named[0].faces) > 1
        and named[0].layout in ("transform", "modal_dfc", "flip")
    ):
        back = thing.transformed or named[1] is named[0].faces[1]
        if back != bool(piece.face) and (
            back or scene.things[thing.oid].catalog != thing.catalog or scene.things[thing.oid].transformed
        ):
            table.transform(piece, by)
            table.reshape(piece, by)
    elif was_hidden and not piece.hidden:
        table.reshape(piece, piece.controller.quoted)
    scene.things[thing.oid] = thing
    if not scene.view.exact or not sheet:
        return
    _write_counters(scene, piece, thing.counters, own)
    host = scene.live(thing.attached) if thing.attached > 1 else None
    if thing.attached or scene.shows_attachments:
        scene.shows_attachments = True
        table.attach(piece, host, by if host else table.causes["state-based-action"])
    sheet.damage = min(sheet.damage, thing.damage)
    printed = piece.facts.power, piece.facts.toughness
    power, toughness = (
        shown if shown is not None else usual
        for shown, usual in zip((thing.power, thing.toughness), printed, strict=True)
    )
    sheet.power, sheet.toughness = power or 0, toughness or 0
    types = _types(piece, thing)
    table.shape(piece, types, None if power is None or toughness is None else f"{power}/{toughness}", own)


def _write_counters(scene: Scene, holder: Piece | Seat, shown: dict[str | int, int], by: str) -> None:
    counters = {name if isinstance(name, str) else _counter_name(scene, name, holder): n for name, n in shown.items()}
    held = {*holder.counters, *(["poison"] if not isinstance(holder, Piece) and holder.poison else [])}
    for name in sorted(counters.keys() | held):
        scene.table.counters(holder, name, counters.get(name, 0), by)


def _counter_name(scene: Scene, number: int, holder: Piece | Seat) -> str:
    """The narration or the card names a counter whose number no mapping has."""
    if number not in scene.counter_names:
        oid = holder.oid if isinstance(holder, Piece) else scene.seat(holder)
        names = [
            fact.says.counter or "poison"
            for fact in scene.counter_facts
            if any(getattr(t, "oid", t) == oid for t in fact.targets or [fact.player])
        ]
        if isinstance(holder, Piece):
            names += [e.detail or "lore" for e in holder.facts.statics if e.op in ("enters-with", "saga")]
        free = [
            name for name in names if name not in (*scene.counter_names.values(), "+1/+1", "-1/-1", "loyalty", "energy")
        ]
        scene.counter_names[number] = free[0] if free else f"unknown {number:x}"
    return scene.counter_names[number]


def _write_told_counters(scene: Scene, by: str) -> None:
    """A snapshot shows no counters, so the narration's are used."""
    table = scene.table
    for fact in scene.told:
        if fact.verb == "poison":
            table.counters(table.seats[fact.player], "poison", fact.says.count, by)
        elif fact.verb in ("add-counters", "remove-counters"):
            name, change = fact.says.counter, fact.says.count * (1 if fact.verb == "add-counters" else -1)
            for target in fact.targets or [fact.card or fact.player]:
                holder = table.seats[target] if isinstance(target, int) else scene.live(target.oid)
                if holder:
                    table.add_counters(holder, name, change, by)
                if isinstance(holder, Piece):
                    table.resize(holder, by)
    scene.told = [fact for fact in scene.told if not fact.says.counter and fact.verb != "poison"]


def _types(piece: Piece, thing: Thing) -> str:
    """The printed types, with the view's changes to them."""
    printed = piece.facts.types if piece.facts.types != "?" else ""
    changes = {"creature": True, **thing.types} if thing.power is not None else thing.types
    if not printed:
        return "?"
    return " ".join(name for name in TYPES if changes.get(name, name in printed)) or "?"
