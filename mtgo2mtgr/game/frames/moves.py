"""Writes the zone changes between two views."""

from ...cards import effects as fx
from ...cards.model import FACE_DOWN, NO_FACE
from ...mapping.facts import Fact
from ...mapping.views import Thing
from ...mtgr.values import SIDEBOARD
from ..output.piece_ids import hidden_in
from ..output.pieces import Piece, Seat
from ..output.reasons import UNKNOWN, Reason, by_effect, by_player
from ..output.unseen import card_from_library, draw, hidden_from_library, top_card
from ..state.causes import Agent
from .scene import Item, Scene

NO_LIMIT = 1 << 62
_LETHAL = (fx.Damage, fx.Bite, fx.Fight, fx.Pump, fx.AddCounters)


def arrive(scene: Scene, piece: Piece, thing: Thing, by: Reason | None) -> None:
    """Onto the battlefield; with no cause, as a land that is played."""
    recorder = scene.recorder
    named = scene.named(thing) if piece.card else None
    face = named[1] if named and named[0] is piece.card else piece.facts
    if piece.card and (thing.transformed or (by is None and "land" not in face.types)):
        face = piece.card.faces[-1]
    elif not piece.card:
        face = FACE_DOWN if piece.hidden else NO_FACE
    recorder.enter(piece, by, face, thing.tapped or (not scene.view.exact and face.always_enters_tapped))
    recorder.control(piece, recorder.seats[thing.controller], by or by_player(recorder.seats[thing.controller]))
    scene.track(piece, thing)
    if scene.view.exact and (price := face.static(fx.EntersTappedUnlessPaid)):
        _shock(scene, piece, price.life, played=by is None)
    if not scene.view.exact and face.loyalty:
        recorder.counters(piece, "defense" if "battle" in face.types else "loyalty", face.loyalty, by_effect(piece))


def _shock(scene: Scene, land: Piece, life: int, played: bool) -> None:
    """A land that an effect puts onto the battlefield may be tapped with no choice made."""
    recorder, player = scene.recorder, land.controller
    if player.life - scene.view.life[scene.seat(player)] >= life and not land.tapped:
        recorder.choose(land, "option", f"pay {life} life")
        recorder.life(player, player.life - life, by_effect(land))
    elif land.tapped and played and player.life == scene.view.life[scene.seat(player)]:
        recorder.choose(land, "option", f"do not pay {life} life")


def _create_token(scene: Scene, thing: Thing, by: Reason, item: Item | None) -> None:
    recorder = scene.recorder
    told = next((fact for fact in scene.told if fact.verb == "token" and fact.player == thing.owner), None)
    name = scene.name_of(thing.catalog) or (told and scene.table.cards.singular(told.says.text))
    described = (
        next((e.token for e in item.plan.effects if isinstance(e, fx.CreateToken)), None)
        if item and item.plan
        else None
    )
    named = scene.table.cards.token(name, described) if name else None
    piece = recorder.new_token(named, thing.catalog, recorder.seats[thing.owner], "battlefield", by, thing.tapped)
    scene.track(piece, thing)


def _told_action(scene: Scene, piece: Piece) -> str:
    for fact in scene.told:
        named = any(link.oid == piece.oid or link.name == piece.facts.name for link in fact.cards)
        if (
            fact.verb == "move"
            and fact.says.action in ("discard", "sacrifice", "mill")
            and named
            and fact.says.origin == piece.zone
        ):
            return fact.says.action
    return ""


def _manner(scene: Scene, piece: Piece, zone: str, by: Reason, item: Item | None) -> tuple[str, Reason]:
    """The keyword action behind a move, and its cause."""
    sba = scene.recorder.causes["state-based-action"]
    if (piece.zone, zone) == ("library", "hand") and scene.draws[piece.owner] > 0:
        scene.draws[piece.owner] -= 1
        return "draw", by
    if action := _told_action(scene, piece):
        return action, by
    if (piece.zone, zone) != ("battlefield", "graveyard"):
        return "", by
    if by.agent is Agent.COST or (item and item.does(fx.Sacrifice) and not item.does(fx.Destroy)):
        return "sacrifice", by
    if item and item.does(fx.Destroy):
        return "destroy", by
    if "aura" in piece.facts.traits or "planeswalker" in (piece.types or "") or piece.facts.static(fx.Saga):
        return "", sba
    if by == scene.recorder.causes["combat-damage"] or (item and item.does(*_LETHAL) and piece.pt):
        return "destroy" if not item or item.does(fx.Damage, fx.Bite, fx.Fight) else "", sba
    if item is None and piece.facts.mana and by is UNKNOWN:
        return "sacrifice", by_player(piece.controller)
    legend = (
        "legendary" in piece.facts.traits
        and sum(p.name == piece.name for p in scene.recorder.state.battlefield.values()) > 1
    )
    return "", sba if legend else by


def write_moves(scene: Scene, by: Reason, item: Item | None = None, limit: int = NO_LIMIT, deaths: bool = True) -> None:
    """The things that came about before the id `limit`. Without `deaths`, state-based ones wait."""
    recorder = scene.recorder
    for thing in list(scene.fresh.values()):
        if thing.oid >= limit:
            break
        if thing.zone == "stack" or thing.oid not in scene.fresh:
            continue
        before = scene.predecessor(thing)
        if before is not None:
            old = scene.gone[before]
            waits = (
                not deaths and _manner(scene, old, thing.zone, by, item)[1] == recorder.causes["state-based-action"]
                if old.zone == "battlefield"
                else False
            )
            if old.zone == "stack" or waits:
                continue
        piece = scene.take(thing)
        if piece is None:
            _create_token(scene, thing, by, item)
            continue
        if (
            piece.zone == "library"
            and item
            and item.does(fx.Search)
            and not (thing.zone == "hand" and scene.draws[piece.owner])
        ):
            note_search(scene, item, piece.owner)
        if thing.zone == "battlefield":
            if piece.zone == "battlefield":  # it left and came back between two views
                recorder.move(piece, "exile", by)
            arrive(scene, piece, thing, by)
            continue
        if piece.zone != thing.zone:
            action, cause = _manner(scene, piece, thing.zone, by, item)
            recorder.move(piece, thing.zone, cause, action, holder=item.source if item else None)
        scene.track(piece, thing)


def note_search(scene: Scene, item: Item, player: Seat) -> None:
    if player not in item.searchers:
        item.searchers.append(player)
        scene.recorder.search(player, item.by)


def write_departures(scene: Scene, by: Reason, item: Item | None = None, deaths: bool = True) -> None:
    """The pieces that have gone out of sight."""
    recorder = scene.recorder
    successors = {scene.predecessor(thing) for thing in scene.fresh.values()}
    for oid, piece in list(scene.gone.items()):
        if oid in successors or piece.zone == "stack":
            continue
        if piece.kind == "card":
            vanish(scene, scene.release(oid), by)
            continue
        zone = "exile" if item and item.does(fx.Exile) else "hand" if item and item.does(fx.Bounce) else "graveyard"
        action, cause = _manner(scene, piece, zone, by, item)
        if deaths or cause != recorder.causes["state-based-action"]:
            recorder.move(scene.release(oid), zone, cause, action)
            scene.ceasing.append(piece)


def vanish(scene: Scene, piece: Piece, by: Reason) -> None:
    """A card has gone to a hidden zone, and the counts tell which."""
    recorder, player = scene.recorder, piece.owner
    if piece.zone == "hand" and scene.hand_surplus(player) <= 0 and scene.library_surplus(player) >= 0:
        piece.oid = 0  # it is only out of sight
    elif piece.zone != "hand" and scene.hand_surplus(player) < 0:
        recorder.move(piece, "hand", by)
    elif scene.library_surplus(player) < 0:
        recorder.move(piece, "library", by)
    elif piece.zone != "exile":
        recorder.move(piece, "exile", by)
    else:
        recorder.untrack(piece)


def write_hidden_moves(scene: Scene, by: Reason) -> None:
    """What only the sizes of hands and libraries show."""
    recorder = scene.recorder
    for seat, player in enumerate(recorder.seats):
        # Things that are still to be written will take their own cards.
        coming = [t for t in scene.fresh.values() if t.owner == seat and not t.ability and scene.predecessor(t) is None]
        if coming:
            continue
        for _ in range(min(scene.draws.pop(player, 0), player.library)):
            draw(recorder, player, by)
        for _ in range(min(abs(scene.hand_surplus(player)) + abs(scene.library_surplus(player)), 500)):
            _hidden_move(scene, player, by)


def _hidden_move(scene: Scene, player: Seat, by: Reason) -> None:
    recorder = scene.recorder
    hand, library = scene.hand_surplus(player), scene.library_surplus(player)
    if library > 0 and player.library > 0:
        recorder.move(hidden_from_library(recorder, player), "hand" if hand < 0 else "exile", by)
    elif hand > 0:
        unseen = [piece for piece in player.zones["hand"].values() if piece.oid not in scene.things]
        if unseen:
            recorder.move(min(unseen, key=lambda piece: not piece.hidden), "library" if library < 0 else "exile", by)
    elif hand < 0 or library < 0:
        piece = hidden_in(player, "exile", 0)
        if piece is None or piece.oid in scene.things:
            piece = recorder.new_hidden(player, SIDEBOARD)
        recorder.move(piece, "hand" if hand < 0 else "library", by)


def write_looks(scene: Scene, item: Item) -> None:
    """Library cards are in a view only while the log's owner looks at them."""
    recorder = scene.recorder
    seen = [thing for thing in scene.view.things.values() if thing.zone == "library"]
    if seen and (item.does(fx.Search) or len(seen) > 10):
        note_search(scene, item, recorder.seats[seen[0].owner])
        return
    for thing in seen:
        if not scene.live(thing.oid) and thing.catalog:
            player = recorder.seats[thing.owner]
            piece = card_from_library(recorder, player, scene.named(thing), thing.catalog, depth=int(len(seen) == 1))
            scene.ids.bind(piece, thing.oid)
            recorder.look(piece, item.piece.controller, item.by)


def write_told(scene: Scene, by: Reason, item: Item | None) -> None:
    """The narrated effects that no view shows."""
    told, scene.told = scene.told, []
    for fact in told:
        _tell(scene, fact, by, item)


def _tell(scene: Scene, fact: Fact, by: Reason, item: Item | None) -> None:
    recorder, verb = scene.recorder, fact.verb
    player = recorder.seats[max(fact.player, 0)]
    if verb in ("reveal", "show-hand"):
        for link in fact.cards:
            piece = scene.live(link.oid)
            if (
                piece is None
                and (verb == "show-hand" or (item and item.does(fx.Reveal) and len(fact.cards) > 1))
                and (piece := hidden_in(player, "hand", link.oid))
            ):
                recorder.identify(piece, scene.table.cards.named(link.name), link.catalog)
                scene.ids.bind(piece, link.oid)
            if piece:
                recorder.reveal(piece, by)
    elif verb == "choose":
        if piece := item.piece if item else scene.live(fact.source.oid) if fact.source else None:
            scene.table.named_choice(piece, fact)
    elif verb == "shuffle":
        recorder.shuffle(player, by)
    elif verb == "scry" and fact.says.x and (top := top_card(player)):
        if fact.says.count:
            recorder.untrack(top)
        else:
            recorder.move(top, "library", by, place="bottom")
    elif verb == "emblem":
        recorder.new_emblem(fact.says.text.strip('"'), player, by)
    elif verb == "day-night":
        recorder.daytime(fact.says.text, by if item else recorder.causes["day-night"])
