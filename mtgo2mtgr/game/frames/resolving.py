"""Resolutions and combat damage, which a view shows only by what they leave behind."""

from ...cards import effects as fx
from ...cards.terms import Who
from ..output.pieces import Piece
from ..output.reasons import Reason
from .attributes import write_damage, write_life, write_taps, write_traits
from .delayed import write_new_effects
from .moves import (
    NO_LIMIT,
    arrive,
    note_search,
    vanish,
    write_departures,
    write_hidden_moves,
    write_looks,
    write_moves,
    write_told,
)
from .printed import has_keyword
from .scene import Item, Scene


def has_left(scene: Scene, item: Item) -> bool:
    thing = scene.view.things.get(item.piece.oid)
    return thing is None or thing.zone != "stack"


def begin(scene: Scene, item: Item) -> None:
    if not item.begun:
        item.begun = True
        scene.pass_priority()
        scene.cease_tokens()
        scene.recorder.leave_top(item.piece)


def resolve_departed(scene: Scene, limit: int) -> None:
    """Everything that has left the top of the stack."""
    while scene.stack and has_left(scene, scene.stack[-1]):
        item = scene.stack.pop()
        if _fizzled(scene, item):
            by = scene.recorder.causes["no-legal-target"]
            scene.recorder.leave_top(item.piece, fizzles=True)
            leave_stack(scene, item, by)
            continue
        begin(scene, item)
        for target in item.targets if item.plan and item.plan.aims_at_spells else ():
            victim = next((other for other in scene.stack if other.piece is target or other.source is target), None)
            if victim and victim.piece.oid not in scene.view.things and not item.does(fx.Storm):
                scene.stack.remove(victim)
                if item.does(fx.Counter):
                    scene.recorder.countered(victim.piece, item.by)
                leave_stack(scene, victim, item.by)
        _resolve(scene, item, limit)


def _fizzled(scene: Scene, item: Item) -> bool:
    card = item.fact.card if item.fact else None
    for fact in scene.told:
        if (
            fact.verb == "fizzle"
            and fact.card
            and card
            and (fact.card.oid == card.oid or (not fact.card.oid and fact.card.name == card.name))
        ):
            scene.told.remove(fact)
            return True
    return False


def _successor(scene: Scene, piece: Piece) -> int | None:
    return next(
        (oid for oid, thing in scene.fresh.items() if thing.zone != "stack" and scene.predecessor(thing) == piece.oid),
        None,
    )


def _resolve(scene: Scene, item: Item, limit: int) -> None:
    recorder, piece = scene.recorder, item.piece
    by = recorder.causes["resolution"]
    if (thing := scene.view.things.get(piece.oid)) and (piece.kind == "ability" or thing.zone != "battlefield"):
        del scene.things[piece.oid]  # it was taken for an ability, and is a card after all
        scene.fresh[piece.oid] = thing
    elif thing:
        arrive(scene, piece, thing, by)
        if "aura" in piece.facts.traits and item.targets and isinstance(item.targets[0], Piece):
            recorder.attach(piece, item.targets[0], by)
        if not (scene.stack and has_left(scene, scene.stack[-1])):
            write_traits(scene, item.by)
            write_told(scene, item.by, item)
            write_moves(scene, item.by, item, limit)
        write_new_effects(scene, item)
        return
    own = _successor(scene, piece) if piece.kind == "card" else None
    if own and piece.facts.types and piece.facts.types != "?" and scene.fresh[own].previous_zone == "battlefield":
        recorder.enter(piece, by)  # it came and went between two views
        return
    # When several have resolved between two views, one that does nothing leaves the changes to the next.
    last = not (scene.stack and has_left(scene, scene.stack[-1]))
    if last or own or (item.plan and item.plan.effects):
        write_effects(scene, item, min(own or limit, limit) if not last else limit, last)
    for player in item.searchers:
        recorder.shuffle(player, item.by)
    write_new_effects(scene, item)
    leave_stack(scene, item, by)
    if last:
        write_moves(scene, item.by, item, limit)
        write_departures(scene, item.by, item)


def write_effects(scene: Scene, item: Item, limit: int, last: bool = True) -> None:
    if (
        item.does(fx.Search)
        and item.plan
        and any(isinstance(e, fx.Search) and e.who is Who.YOU and not e.optional for e in item.plan.effects)
    ):
        note_search(scene, item, item.piece.controller)
    write_looks(scene, item)
    write_damage(scene, item)
    reveals = [fact for fact in scene.told if fact.verb in ("reveal", "show-hand", "scry")]
    if reveals:
        scene.told, rest = reveals, [fact for fact in scene.told if fact not in reveals]
        write_told(scene, item.by, item)
        scene.told = rest
    write_moves(scene, item.by, item, limit, deaths=False)
    if last:
        write_departures(scene, item.by, item, deaths=False)
    if last or item.does(fx.Draw, fx.Dig, fx.Search):
        write_hidden_moves(scene, item.by)
    if item.does(fx.Damage, fx.GainLife, fx.LoseLife, fx.PayLife) or (
        last and not scene.paying_later and not scene.combat_over
    ):
        write_life(scene, item.by, item)
    if last:
        if not scene.paying_later and not scene.turn_later:
            write_taps(scene, item.by)
        write_traits(scene, item.by)
        write_told(scene, item.by, item)


def leave_stack(scene: Scene, item: Item, by: Reason) -> None:
    recorder, piece = scene.recorder, item.piece
    successor = _successor(scene, piece) if piece.kind == "card" else None
    if piece.oid in scene.gone:
        scene.release(piece.oid)
    if piece.kind != "card":
        recorder.cease(piece, by)
    elif successor is None:
        vanish(scene, piece, by)
    else:
        thing = scene.fresh[successor]
        scene.reveal(piece, thing)
        if thing.zone == "battlefield":
            arrive(scene, piece, thing, by)
        else:
            second_half = thing.zone == "exile" and piece.face and "adventure" not in piece.facts.traits
            recorder.move(piece, thing.zone, item.by if second_half else by)
            scene.track(piece, thing)


def combat_damage(scene: Scene, limit: int = NO_LIMIT) -> None:
    """The view gives the totals. Who dealt what is written only where the sizes account for them."""
    recorder, exact = scene.recorder, scene.view.exact
    by = recorder.causes["combat-damage"]
    attackers = {piece: target for piece, target in scene.attackers.items() if piece.permanent}
    if attackers:
        recorder.step("combat-damage")
    blocked = {attacker for _, attacker in scene.blocks}
    for blocker, attacker in scene.blocks if exact else ():
        alone = sum(other is attacker for _, other in scene.blocks) == 1 and not has_keyword(attacker, "trample")
        early = [
            piece
            for piece in (attacker, blocker)
            if has_keyword(piece, "first strike") or has_keyword(piece, "double strike")
        ]
        for source, target in ((attacker, blocker), (blocker, attacker)):
            if (
                source.permanent
                and target.permanent
                and source.permanent.power > 0
                and (alone or source is blocker)
                and not early
            ):
                recorder.damage(source, target, source.permanent.power, by)
                target.permanent.damage += source.permanent.power
    for seat, player in enumerate(recorder.seats):
        lost = player.life - scene.view.life[seat]
        hits = {
            p: p.permanent.power
            for p, target in attackers.items()
            if target is player and p not in blocked and p.permanent
        }
        if len(hits) == 1 and lost > 0 and not scene.blocks:
            hits = dict.fromkeys(hits, lost)
        for piece, power in hits.items() if sum(hits.values()) == lost else ():
            if power > 0:
                recorder.damage(piece, player, power, by)
    if attackers:
        write_life(scene, by)
        write_traits(scene, by)
        write_moves(scene, by, limit=limit)
        write_departures(scene, by)
    scene.attackers, scene.blocks = {}, []
