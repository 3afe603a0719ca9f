"""Lands, spells and abilities: each narrated one is matched with its thing in the next view."""

from ...cards.model import NO_FACE, AbilityKind
from ...mapping.facts import Fact, Link
from ...mapping.views import Thing
from ..output.piece_ids import hidden_in
from ..output.pieces import Piece, Seat
from ..output.reasons import UNKNOWN, Reason, by_cost, by_effect, by_player
from ..plans import plan_of
from .attributes import write_life, write_mana, write_taps, write_traits
from .delayed import effect_behind, end_effects
from .moves import arrive, write_departures, write_hidden_moves, write_moves
from .paying import write_price, write_spent_mana
from .scene import Item, Scene


def thing_of(scene: Scene, fact: Fact, cast_ids: set[int]) -> Thing | None:
    """The thing that a fact made, or a stand-in for a card that has already moved on."""
    link = fact.card
    if fact.verb in ("play", "cast"):
        if link is None:
            return next(
                (t for t in scene.fresh.values() if t.zone == "stack" and not t.ability and t.oid not in cast_ids), None
            )
        zone = "battlefield" if fact.verb == "play" else "stack"
        found = scene.fresh.get(link.oid)
        if found and found.zone == zone:
            return found
        stand_in = Thing(link.oid, link.catalog, zone, found.owner if found else fact.player, fact.player)
        return stand_in if link.oid and link.oid not in scene.things else None
    abilities = [
        t
        for t in scene.fresh.values()
        if t.zone == "stack" and t.oid not in cast_ids and (t.ability or not scene.view.exact)
    ]
    fitting = [t for t in abilities if link and (t.previous == link.oid or t.catalog == link.catalog)]
    return next(iter(fitting or [t for t in abilities if t.controller == fact.player and not t.ability]), None)


def _track(scene: Scene, piece: Piece, thing: Thing) -> None:
    scene.track(piece, thing)
    if thing.oid not in scene.view.things:
        scene.gone[thing.oid] = piece


def play(scene: Scene, thing: Thing) -> None:
    origin = "" if scene.predecessor(thing) is not None else thing.previous_zone.replace("entering", "") or "hand"
    if piece := scene.take(thing, origin if origin in ("", "hand", "library") else "hand"):
        arrive(scene, piece, thing, None)
        _track(scene, piece, thing)
        if (
            not scene.stack
            and scene.view.life[thing.controller] < piece.controller.life
            and not scene.attackers
            and not scene.paying_later
        ):
            write_life(scene, by_effect(piece), but=scene.recorder.other(piece.controller))


def cast(scene: Scene, fact: Fact | None, thing: Thing) -> Item | None:
    recorder, player = scene.recorder, scene.recorder.seats[thing.controller]
    origin = "" if scene.predecessor(thing) is not None else "library" if thing.previous_zone == "library" else "hand"
    piece = scene.take(thing, origin)
    if piece is None or piece.zone == "stack":
        return None
    named = scene.table.cards.named(fact.card.name) if fact and fact.card else scene.named(thing)
    recorder.cast(piece, named[1] if named and named[0] is piece.card else piece.facts if piece.card else NO_FACE)
    recorder.control(piece, player, by_player(player))
    _track(scene, piece, thing)
    return _push(scene, Item(piece, piece), fact, thing)


def put_ability(scene: Scene, fact: Fact | None, thing: Thing | None) -> Item:
    recorder = scene.recorder
    link = fact.card if fact and fact.card else Link("", thing.catalog, thing.previous) if thing else Link("")
    player = recorder.seats[fact.player if fact else thing.controller if thing else 0]
    kind = "triggered" if (fact.verb == "trigger" if fact else thing and thing.ability == "triggered") else "activated"
    if fact and kind == "activated" and plan_of(fact, scene.table.cards).ability.kind is AbilityKind.LOYALTY:
        kind = "loyalty"
    source = _source(scene, link, player)
    text, effect = (thing and thing.text) or (fact.says.text if fact else ""), effect_behind(scene, thing, source)
    piece = recorder.new_ability(kind, source, text, player, effect)
    if effect:
        end_effects(scene, effect)
    if thing:
        scene.track(piece, thing)
    return _push(scene, Item(piece, source), fact, thing)


def _source(scene: Scene, link: Link, player: Seat) -> Piece:
    recorder = scene.recorder
    if piece := scene.live(link.oid):
        return piece
    name = link.name or scene.name_of(link.catalog)
    named = scene.table.cards.named(name) if name else None
    heirs = (t for t in scene.fresh.values() if t.oid == link.oid or (t.previous == link.oid != 0 and not t.ability))
    heir = next(heirs, None)
    if heir and heir.previous_zone in ("hand", "") and (piece := hidden_in(player, "hand", link.oid)):
        recorder.identify(piece, named, link.catalog)  # cycled, or the like
        scene.ids.bind(piece, link.oid)
        return piece
    alike = [piece for piece in recorder.state.objects.values() if named and piece.card is named[0]]
    alike = alike or [
        p
        for t in scene.things.values()
        if t.catalog == link.catalog and (p := scene.live(t.oid)) and p.kind != "ability"
    ]
    if alike:
        return min(alike, key=lambda piece: piece.zone != "battlefield")
    if named and named[0].layout not in ("token", "unknown") and (piece := hidden_in(player, "hand", link.oid)):
        recorder.identify(piece, named, link.catalog)
    else:
        piece = recorder.new_token(named, link.catalog, player, 'outside "unknown"', UNKNOWN)
    scene.ids.bind(piece, link.oid)
    return piece


def put_copy(scene: Scene, thing: Thing, by: Reason) -> bool:
    """A spell that was never cast is a copy of one on the stack."""
    original = scene.original_of(thing)
    if original is None or thing.previous_zone in ("hand", "graveyard", "exile", "library"):
        return False
    piece = scene.recorder.new_copy(original.piece, scene.recorder.seats[thing.controller], by)
    scene.track(piece, thing)
    scene.stack.append(Item(piece, piece, None, original.plan, original.targets))
    return True


def _push(scene: Scene, item: Item, fact: Fact | None, thing: Thing | None) -> Item:
    recorder = scene.recorder
    aims: list[tuple[int, int | None]] = [(oid, None) for oid in thing.targets] if thing else []
    if fact:
        item.fact, item.plan = fact, plan_of(fact, scene.table.cards)
        scene.table.announce_choices(item.piece, fact)
        shares = (*fact.says.amounts, *[None] * len(fact.targets))
        aims = [
            (t if isinstance(t, int) else t.oid, share)
            for t, share in zip(fact.targets, shares, strict=False)
            if isinstance(t, int) or t.oid
        ] or aims
    elif thing and thing.x is not None and thing.x >= 0:
        recorder.choose(item.piece, "x", thing.x)
    for oid, share in aims:
        if target := recorder.seats[oid] if oid in (0, 1) else scene.live(oid):
            recorder.target(item.piece, target, share)
            item.targets.append(target)
    scene.stack.append(item)
    return item


def pay(scene: Scene, item: Item, limit: int) -> None:
    """Whatever changed along with a spell or ability that is still on the stack paid for it."""
    by, player = by_cost(item.piece), item.piece.controller
    price = write_price(scene, item)
    write_spent_mana(scene, item, price, write_taps(scene, by, player))
    write_mana(scene, by)
    write_moves(scene, by, None, limit)
    write_departures(scene, by)
    if scene.view.life[scene.seat(player)] < player.life:
        write_life(scene, by, but=scene.recorder.other(player))
    write_traits(scene, by)
    if not scene.draws:
        write_hidden_moves(scene, by)
