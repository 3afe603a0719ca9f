"""Writes the changes between two views that move nothing: life, taps, counters, sizes and mana."""

from ...cards import effects as fx
from ...cards.terms import Value
from ...mapping.views import Thing
from ...mtgr.values import TYPES
from ..output.pieces import Piece, Seat
from ..output.reasons import UNKNOWN, Reason, by_effect, by_player
from .printed import reprint, resize
from .scene import Item, Scene


def _permanents(scene: Scene) -> list[tuple[Piece, Thing]]:
    things = scene.view.things
    return [(piece, things[piece.oid]) for piece in scene.recorder.state.battlefield.values() if piece.oid in things]


def write_life(scene: Scene, by: Reason, item: Item | None = None, but: Seat | None = None) -> None:
    for player, life in zip(scene.recorder.seats, scene.view.life, strict=True):
        if life != player.life and player is not but:
            if (
                item
                and life < player.life
                and item.does(fx.Damage)
                and (player in item.targets or not item.does(fx.LoseLife))
            ):
                scene.recorder.damage(item.source, player, player.life - life, by)
            scene.recorder.life(player, life, by)


def write_damage(scene: Scene, item: Item) -> None:
    """To creatures. One that has died shows no damage, so the card has to say how much it was."""
    recorder, things = scene.recorder, scene.view.things
    amounts = [effect.amount for effect in item.plan.effects if isinstance(effect, fx.Damage)] if item.plan else []
    if amounts == [Value.ENERGY_PAID] and (paid := _energy_paid(scene, item)):
        amounts = [paid]
    for piece in list(recorder.state.battlefield.values()):
        permanent, thing = piece.permanent, things.get(piece.oid)
        if permanent and thing and thing.damage > permanent.damage:
            recorder.damage(item.source, piece, thing.damage - permanent.damage, item.by)
            permanent.damage = thing.damage
        elif (
            permanent
            and not thing
            and piece in item.targets
            and len(amounts) == len(item.targets) == 1
            and isinstance(amounts[0], int)
        ):
            recorder.damage(item.source, piece, amounts[0], item.by)
            permanent.damage += amounts[0]


def _energy_paid(scene: Scene, item: Item) -> int:
    """Writes the narrated gain and payment, which come before the damage."""
    player, paid = item.piece.controller, 0
    for fact in [fact for fact in scene.told if fact.says.counter == "energy"]:
        scene.told.remove(fact)
        pays = fact.verb == "remove-counters"
        scene.recorder.add_counters(player, "energy", -fact.says.count if pays else fact.says.count, item.by)
        paid += fact.says.count if pays else 0
    return paid


def write_untaps(scene: Scene, player: Seat, by: Reason) -> None:
    things = scene.view.things
    for piece in scene.recorder.state.battlefield.values():
        if (
            piece.tapped
            and piece.controller is player
            and not (scene.view.exact and piece.oid in things and things[piece.oid].tapped)
        ):
            scene.recorder.tap(piece, False, by)


def write_taps(scene: Scene, by: Reason, payer: Seat | None = None) -> list[Piece]:
    """With a `payer`, only what that player taps. Otherwise a mana source is tapped by its controller.

    Returns what has been tapped or untapped.
    """
    changed = []
    for piece, thing in _permanents(scene) if scene.view.exact else ():
        if piece.tapped != thing.tapped and (payer is None or (thing.tapped and piece.controller is payer)):
            for_mana = (
                payer is None
                and (by is UNKNOWN or piece.facts.mana or "land" in (piece.types or ""))
                and (thing.tapped or by is UNKNOWN)
            )
            scene.recorder.tap(piece, thing.tapped, by_player(piece.controller) if for_mana else by)
            changed.append(piece)
    return changed


def write_mana(scene: Scene, spent_on: Reason | None) -> None:
    """Mana that is spent as it is made never shows in a pool, and is not written."""
    recorder, pool = scene.recorder, scene.view.mana
    if not scene.view.exact or pool.keys() == scene.mana.keys():
        return
    for serial, (seat, color, _) in scene.mana.items():
        if serial not in pool:
            words = (
                f"pay {{{color}}} by {spent_on.text}"
                if spent_on
                else f"lose-mana {{{color}}} by {recorder.causes['mana-empties'].text}"
            )
            recorder.note(f"{recorder.seats[seat].quoted} {words}")
    for serial, (seat, color, oid) in pool.items():
        if serial not in scene.mana:
            source = scene.ids.by_oid.get(oid)
            recorder.note(f"{recorder.seats[seat].quoted} add {{{color}}} by {f'#{source.id}' if source else '?'}")
    scene.mana = pool


def write_traits(scene: Scene, by: Reason) -> None:
    """Counters, control, attachments, faces, types and sizes."""
    recorder, view = scene.recorder, scene.view
    if not view.exact:
        _write_told_counters(scene, by)
    for seat, counters in view.player_counters.items():
        if seat in (0, 1) and (counters or recorder.seats[seat].counters or recorder.seats[seat].poison):
            _write_counters(scene, recorder.seats[seat], counters, by)
    for oid, thing in view.things.items():
        if scene.written.get(oid) is thing or oid not in scene.things:
            continue
        piece = scene.ids.by_oid[oid]
        scene.written[oid] = thing if thing.zone == piece.zone else None
        if piece.zone == thing.zone == "battlefield":
            _write_permanent(scene, piece, thing, by)
        elif view.exact and piece.zone == thing.zone == "exile":
            _write_counters(scene, piece, thing.counters, by)


def _write_permanent(scene: Scene, piece: Piece, thing: Thing, by: Reason) -> None:
    recorder, permanent = scene.recorder, piece.permanent
    own = by if by is not UNKNOWN else by_effect(piece) if permanent and permanent.turn == recorder.state.turn else by
    recorder.control(piece, recorder.seats[thing.controller], by)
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
            recorder.transform(piece, by)
            reprint(recorder, piece, by)
    elif was_hidden and not piece.hidden:
        reprint(recorder, piece, by_player(piece.controller))
    scene.things[thing.oid] = thing
    if not scene.view.exact or not permanent:
        return
    _write_counters(scene, piece, thing.counters, own)
    host = scene.live(thing.attached) if thing.attached > 1 else None
    if thing.attached or scene.shows_attachments:
        scene.shows_attachments = True
        recorder.attach(piece, host, by if host else recorder.causes["state-based-action"])
    permanent.damage = min(permanent.damage, thing.damage)
    printed = piece.facts.power, piece.facts.toughness
    power, toughness = (
        shown if shown is not None else usual
        for shown, usual in zip((thing.power, thing.toughness), printed, strict=True)
    )
    permanent.power = power or 0
    types = _types(piece, thing)
    recorder.shape(piece, types, None if power is None or toughness is None else f"{power}/{toughness}", own)


def _write_counters(scene: Scene, holder: Piece | Seat, shown: dict[str | int, int], by: Reason) -> None:
    counters = {name if isinstance(name, str) else _counter_name(scene, name, holder): n for name, n in shown.items()}
    held = {*holder.counters, *(["poison"] if not isinstance(holder, Piece) and holder.poison else [])}
    for name in sorted(counters.keys() | held):
        scene.recorder.counters(holder, name, counters.get(name, 0), by)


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
            names += [e.counter for e in holder.facts.statics if isinstance(e, fx.EntersWithCounters)]
            names += ["lore"] if holder.facts.static(fx.Saga) else []
        free = [
            name for name in names if name not in (*scene.counter_names.values(), "+1/+1", "-1/-1", "loyalty", "energy")
        ]
        scene.counter_names[number] = free[0] if free else f"unknown {number:x}"
    return scene.counter_names[number]


def _write_told_counters(scene: Scene, by: Reason) -> None:
    """A snapshot shows no counters, so the narration's are used."""
    recorder = scene.recorder
    for fact in scene.told:
        if fact.verb == "poison":
            recorder.counters(recorder.seats[fact.player], "poison", fact.says.count, by)
        elif fact.verb in ("add-counters", "remove-counters"):
            name, change = fact.says.counter, fact.says.count * (1 if fact.verb == "add-counters" else -1)
            for target in fact.targets or [fact.card or fact.player]:
                holder = recorder.seats[target] if isinstance(target, int) else scene.live(target.oid)
                if holder:
                    recorder.add_counters(holder, name, change, by)
                if isinstance(holder, Piece):
                    resize(recorder, holder, by)
    scene.told = [fact for fact in scene.told if not fact.says.counter and fact.verb != "poison"]


def _types(piece: Piece, thing: Thing) -> str:
    """The printed types, with the view's changes to them."""
    printed = piece.facts.types if piece.facts.types != "?" else ""
    changes = {"creature": True, **thing.types} if thing.power is not None else thing.types
    if not printed:
        return "?"
    return " ".join(name for name in TYPES if changes.get(name, name in printed)) or "?"
