"""Writes the zone changes between two views."""

from ...mapping.facts import Fact
from ...mapping.views import Thing
from ...mtgr.values import SIDEBOARD
from ..pieces import NO_FACE, Piece, Seat
from .scene import Item, Scene

NO_LIMIT = 1 << 62
_LETHAL = ("damage", "bite", "fight", "pump", "counters")


def arrive(scene: Scene, piece: Piece, thing: Thing, by: str | None) -> None:
    """Onto the battlefield; with no cause, as a land that is played."""
    table = scene.table
    named = scene.named(thing) if piece.card else None
    face = named[1] if named and named[0] is piece.card else piece.facts
    if piece.card and (thing.transformed or (by is None and "land" not in face.types)):
        face = piece.card.faces[-1]
    elif not piece.card:
        face = table.cards.face_down if piece.hidden else NO_FACE
    always_tapped = any(effect.op == "enters-tapped" and not effect.when for effect in face.statics)
    table.enter(piece, by, face, thing.tapped or (not scene.view.exact and always_tapped))
    table.control(piece, table.seats[thing.controller], by or table.seats[thing.controller].quoted)
    scene.track(piece, thing)
    if not scene.view.exact and face.loyalty:
        table.counters(piece, "defense" if "battle" in face.types else "loyalty", face.loyalty, f"#{piece.id}")


def _create_token(scene: Scene, thing: Thing, by: str, item: Item | None) -> None:
    table = scene.table
    told = next((fact for fact in scene.told if fact.verb == "token" and fact.player == thing.owner), None)
    name = scene.name_of(thing.catalog) or (told and table.cards.singular(told.says.text))
    effect = next((e for e in item.plan.effects if e.op == "token"), None) if item and item.plan else None
    named = table.cards.token(name, effect) if name else None
    piece = table.new_token(named, thing.catalog, table.seats[thing.owner], "battlefield", by, thing.tapped)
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


def _manner(scene: Scene, piece: Piece, zone: str, by: str, item: Item | None) -> tuple[str, str]:
    """The keyword action behind a move, and its cause."""
    sba = scene.table.causes["state-based-action"]
    if (piece.zone, zone) == ("library", "hand") and scene.draws[piece.owner] > 0:
        scene.draws[piece.owner] -= 1
        return "draw", by
    if action := _told_action(scene, piece):
        return action, by
    if (piece.zone, zone) != ("battlefield", "graveyard"):
        return "", by
    if by.startswith("cost:") or (item and item.does("sacrifice") and not item.does("destroy")):
        return "sacrifice", by
    if item and item.does("destroy"):
        return "destroy", by
    if "aura" in piece.facts.traits or "planeswalker" in (piece.types or "") or piece.facts.static("saga"):
        return "", sba
    if by == scene.table.causes["combat-damage"] or (item and item.does(*_LETHAL) and piece.pt):
        return "destroy" * (not item or item.does("damage", "bite", "fight")), sba
    if item is None and piece.facts.mana and by == "?":
        return "sacrifice", piece.controller.quoted
    legend = (
        "legendary" in piece.facts.traits
        and sum(p.name == piece.name for p in scene.table.state.battlefield.values()) > 1
    )
    return "", sba if legend else by


def write_moves(scene: Scene, by: str, item: Item | None = None, limit: int = NO_LIMIT, deaths: bool = True) -> None:
    """The things that came about before the id `limit`. Without `deaths`, state-based ones wait."""
    table = scene.table
    for thing in list(scene.fresh.values()):
        if thing.oid >= limit:
            break
        if thing.zone == "stack" or thing.oid not in scene.fresh:
            continue
        before = scene.predecessor(thing)
        if before is not None:
            old = scene.gone[before]
            waits = (
                not deaths and _manner(scene, old, thing.zone, by, item)[1] == table.causes["state-based-action"]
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
            and item.does("search")
            and not (thing.zone == "hand" and scene.draws[piece.owner])
        ):
            note_search(scene, item, piece.owner)
        if thing.zone == "battlefield":
            if piece.zone == "battlefield":  # it left and came back between two views
                table.move(piece, "exile", by)
            arrive(scene, piece, thing, by)
            continue
        if piece.zone != thing.zone:
            action, cause = _manner(scene, piece, thing.zone, by, item)
            table.move(piece, thing.zone, cause, action, holder=item.source if item else None)
        scene.track(piece, thing)


def note_search(scene: Scene, item: Item, player: Seat) -> None:
    if player not in item.searchers:
        item.searchers.append(player)
        scene.table.note(f"{player.quoted} search library by {item.by}")


def write_departures(scene: Scene, by: str, item: Item | None = None, deaths: bool = True) -> None:
    """The pieces that have gone out of sight."""
    table = scene.table
    successors = {scene.predecessor(thing) for thing in scene.fresh.values()}
    for oid, piece in list(scene.gone.items()):
        if oid in successors or piece.zone == "stack":
            continue
        if piece.kind == "card":
            vanish(scene, scene.release(oid), by)
            continue
        zone = "exile" if item and item.does("exile") else "hand" if item and item.does("bounce") else "graveyard"
        action, cause = _manner(scene, piece, zone, by, item)
        if deaths or cause != table.causes["state-based-action"]:
            table.move(scene.release(oid), zone, cause, action)
            scene.ceasing.append(piece)


def vanish(scene: Scene, piece: Piece, by: str) -> None:
    """A card has gone to a hidden zone, and the counts tell which."""
    table, player = scene.table, piece.owner
    if piece.zone == "hand" and scene.hand_surplus(player) <= 0 and scene.library_surplus(player) >= 0:
        piece.oid = 0  # it is only out of sight
    elif piece.zone != "hand" and scene.hand_surplus(player) < 0:
        table.move(piece, "hand", by)
    elif scene.library_surplus(player) < 0:
        table.move(piece, "library", by)
    elif piece.zone != "exile":
        table.move(piece, "exile", by)
    else:
        table.untrack(piece)


def write_hidden_moves(scene: Scene, by: str) -> None:
    """What only the sizes of hands and libraries show."""
    table = scene.table
    for seat, player in enumerate(table.seats):
        # Things that are still to be written will take their own cards.
        coming = [t for t in scene.fresh.values() if t.owner == seat and not t.ability and scene.predecessor(t) is None]
        if coming:
            continue
        for _ in range(min(scene.draws.pop(player, 0), player.library)):
            table.draw(player, by)
        for _ in range(min(abs(scene.hand_surplus(player)) + abs(scene.library_surplus(player)), 500)):
            _hidden_move(scene, player, by)


def _hidden_move(scene: Scene, player: Seat, by: str) -> None:
    table = scene.table
    hand, library = scene.hand_surplus(player), scene.library_surplus(player)
    if library > 0 and player.library > 0:
        table.move(table.hidden_from_library(player), "hand" if hand < 0 else "exile", by)
    elif hand > 0:
        unseen = [piece for piece in player.zones["hand"].values() if piece.oid not in scene.things]
        if unseen:
            table.move(min(unseen, key=lambda piece: not piece.hidden), "library" if library < 0 else "exile", by)
    elif hand < 0 or library < 0:
        piece = table.hidden_in(player, "exile", 0)
        if piece is None or piece.oid in scene.things:
            piece = table.new_hidden(player, SIDEBOARD)
        table.move(piece, "hand" if hand < 0 else "library", by)


def write_looks(scene: Scene, item: Item) -> None:
    """Library cards are in a view only while the log's owner looks at them."""
    table = scene.table
    seen = [thing for thing in scene.view.things.values() if thing.zone == "library"]
    if seen and (item.does("search") or len(seen) > 10):
        note_search(scene, item, table.seats[seen[0].owner])
        return
    for thing in seen:
        if not scene.live(thing.oid) and thing.catalog:
            player = table.seats[thing.owner]
            piece = table.card_from_library(player, scene.named(thing), thing.catalog, depth=int(len(seen) == 1))
            table.bind(piece, thing.oid)
            table.act(piece, "look", item.piece.controller, f" by {item.by}")


def write_told(scene: Scene, by: str, item: Item | None) -> None:
    """The narrated effects that no view shows."""
    told, scene.told = scene.told, []
    for fact in told:
        _tell(scene, fact, by, item)


def _tell(scene: Scene, fact: Fact, by: str, item: Item | None) -> None:
    table, verb = scene.table, fact.verb
    player = table.seats[max(fact.player, 0)]
    if verb in ("reveal", "show-hand"):
        for link in fact.cards:
            piece = scene.live(link.oid)
            if (
                piece is None
                and (verb == "show-hand" or (item and item.does("reveal") and len(fact.cards) > 1))
                and (piece := table.hidden_in(player, "hand", link.oid))
            ):
                table.identify(piece, table.cards.named(link.name), link.catalog)
                table.bind(piece, link.oid)
            if piece:
                table.act(piece, "reveal", rest=f" by {by}")
    elif verb == "choose":
        if piece := item.piece if item else scene.live(fact.source.oid) if fact.source else None:
            table.named_choice(piece, fact)
    elif verb == "shuffle":
        table.shuffle(player, by)
    elif verb == "scry" and fact.says.x and (top := table.top_card(player)):
        if fact.says.count:
            table.untrack(top)
        else:
            table.move(top, "library", by, place="bottom")
    elif verb == "emblem":
        table.new_emblem(fact.says.text.strip('"'), player, by)
    elif verb == "day-night":
        table.daytime(fact.says.text, by if item else table.causes["day-night"])
