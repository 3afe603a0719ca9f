"""Finds the piece that a card link means, and brings it to where the log says it is."""

import re
from collections.abc import Collection

from ...cards.effects import EntersAsCopy, Stake
from ...mapping.facts import Link
from ...mtgr.values import SIDEBOARD
from ..record.pieces import Piece, Seat
from ..record.reasons import UNKNOWN, act_of
from ..record.unseen import card_from_library, hidden_from_library, top_card
from ..rules.characteristics import reprint
from ..rules.effects.permanents import copy_permanent
from ..rules.events import BecomeCopy, CreateToken, Move, SpecialAction, Transform
from ..rules.zones import enter_face_down, put, settle_in
from .guesses import DEAD_ACTS, EMPTY_HAND
from .heuristics import ID_SLACK
from .ids import hidden_in
from .narration import Narration

FACE_DOWN = re.compile(r"\w[\w-]+ creature #\d+")
_PLAYSET = 4
_MARKERS = {"dungeon", "state", "emblem", "card"}
_COMES_FROM = {
    "battlefield": ("graveyard", "exile", "hand", "command"),
    "graveyard": ("battlefield", "exile", "hand"),
    "exile": ("graveyard", "battlefield", "hand"),
    "hand": ("exile", "battlefield", "graveyard"),
}


def known(log: Narration, link: Link) -> Piece | None:
    """The piece that has or had the link's id."""
    return log.ids.by_oid.get(link.oid) if link.oid else None


def lookalike(
    log: Narration,
    link: Link,
    zones: Collection[str],
    player: Seat | None,
    taken: Collection[Piece] = (),
    moving: bool = False,
) -> Piece | None:
    """The likeliest piece of the link's name. Unless it is `moving` to that id, it has no other."""
    name = log.named(link.name)[0].name
    for zone in zones:
        best, best_rank = None, (0, 0, 0)
        if zone == "stack":
            pieces: Collection[Piece] = log.game.state.stack
        elif zone == "battlefield":
            pieces = log.game.state.battlefield.values()
        else:
            pieces = [piece for seat in log.recorder.seats for piece in seat.zones[zone].values()]
        for piece in pieces:
            if piece.name != name or piece in taken:
                continue
            if link.oid and piece.oid and (not moving or log.stays(piece)):
                continue
            mine = player is None or (piece.controller if piece.permanent else piece.owner) is player
            if not mine and zone in ("hand", "library", "command"):
                continue
            rank = (not mine, piece.tapped and not link.oid, abs(piece.likely_oid - link.oid) if link.oid else 0)
            if best is None or rank < best_rank:
                best, best_rank = piece, rank
                if rank == (0, 0, 0):
                    break
        if best:
            return best
    return None


def find(
    log: Narration, link: Link, zones: tuple[str, ...], player: Seat, taken: Collection[Piece] = (), insist: bool = True
) -> Piece:
    """The live piece that a link means. It is in one of `zones`, or else is brought to the first.

    `player` is whose it probably is. Without `insist`, a piece known by its id is left where it is.
    """
    piece = log.ids.by_oid.get(link.oid)
    if piece and piece.live:
        if insist and piece.zone not in zones:
            if zones[0] == "battlefield":
                log.contradict(DEAD_ACTS, Stake.LIFE, Stake.BATTLEFIELD, Stake.GRAVEYARD)
            _bring(log, piece, link, zones[0], piece.owner)
        elif piece.permanent and piece.facts.name != link.name and piece.oid == link.oid:
            _reconcile(log, piece, link)
        return piece
    if not link.oid and FACE_DOWN.fullmatch(link.name):
        return _face_down(log, link.name, player)
    piece = lookalike(log, link, zones, player, taken)
    if piece is None and log.renamed and log.named(link.name)[0].layout == "unknown":
        piece = next((each for each in reversed(log.renamed) if each.permanent and each not in taken), None)
    if piece is None:
        is_spell = zones[0] == "battlefield" and not log.named(link.name)[1].types
        return _produce(log, link, "graveyard" if is_spell else zones[0], player, taken)
    log.orphans.bind(piece, link.oid)
    if piece.permanent and piece.facts.name != link.name:
        _reconcile(log, piece, link)
    return piece


def _face_down(log: Narration, label: str, player: Seat) -> Piece:
    piece = log.face_down.get(label)
    if not piece or not piece.permanent:
        unlabelled = [p for p in log.game.state.battlefield.values() if p.hidden and p not in log.face_down.values()]
        piece = unlabelled[0] if unlabelled else hidden_from_library(log.recorder, player, log.game.estimates)
        if not piece.permanent:
            enter_face_down(log.game, piece, log.game.unexplained, player)
        log.face_down[label] = piece
    return piece


def _reconcile(log: Narration, piece: Piece, link: Link) -> None:
    """The link has another name than the permanent: it has turned over, or become a copy."""
    recorder = log.recorder
    card, face = log.named(link.name)
    if piece.hidden:
        recorder.identify(piece, (card, face), link.catalog)
    elif card is piece.card and face is not piece.facts and card.layout in ("transform", "modal_dfc", "flip"):
        log.game.perform(Transform(piece, log.game.unexplained))
    elif (
        piece.card
        and card.name != piece.name
        and (original := lookalike(log, Link(link.name), ("battlefield", "graveyard"), None, (piece,)))
    ):
        by_design = piece.facts.static(EntersAsCopy)
        log.game.perform(BecomeCopy(piece, original, log.game.by_text_of(piece) if by_design else log.game.unexplained))
    else:
        return
    log.game.perform_all(reprint(piece, log.game.unexplained))
    settle_in(log.game, piece)


def _bring(log: Narration, piece: Piece, link: Link, zone: str, player: Seat) -> None:
    if zone == "battlefield" and not log.named(link.name)[1].types:
        zone = "graveyard"
    log.doubt(Stake.BATTLEFIELD if zone == "battlefield" else Stake.GRAVEYARD)
    if zone == "battlefield":
        log.enter(piece, log.game.unexplained, player, log.named(link.name)[1] if piece.card else None, link.oid)
    else:
        put(log.game, piece, "exile" if zone == "stack" else zone, log.game.unexplained)
        log.orphans.bind(piece, link.oid)


def _produce(log: Narration, link: Link, zone: str, player: Seat, taken: Collection[Piece]) -> Piece:
    """A piece for a link that nothing in its zone fits."""
    recorder, named = log.recorder, log.named(link.name)
    card, face = named
    if link.name.endswith("Emblem") or (card.layout == "token" and not _MARKERS.isdisjoint(face.traits)):
        return _marker(log, link, player)
    is_melded = card.layout == "meld" and not face.cost and "land" not in face.types and zone == "battlefield"
    if card.layout == "token" or link.name.endswith(" Token") or is_melded:
        where = zone if zone == "battlefield" else "exile"
        piece = log.game.perform(CreateToken(named, player, log.game.unexplained, where, catalog=link.catalog)).piece
        log.orphans.bind(piece, link.oid)
        settle_in(log.game, piece)
        if zone != "battlefield":
            log.game.ceasing.append(piece)
        return piece
    if zone == "hand":
        piece = from_hand(log, link, player, link.oid)
    elif zone == "library":
        piece = card_from_library(recorder, player, named, link.catalog)
    elif zone != "battlefield" and (hidden := hidden_in(player, zone, link.oid)):
        piece = hidden
        recorder.identify(piece, named, link.catalog)
    else:
        piece = _elsewhere(log, link, zone, player, taken)
    log.orphans.bind(piece, link.oid)
    return piece


def _elsewhere(log: Narration, link: Link, zone: str, player: Seat, taken: Collection[Piece]) -> Piece:
    recorder, named = log.recorder, log.named(link.name)
    piece = _name_a_fetched_land(log, link, zone, player) or _name_a_turned_up_card(log, link, zone)
    piece = piece or _misnumbered(log, link, zone)
    if piece is None and zone == "battlefield" and not link.oid:
        piece = as_a_copy(log, link, player, taken)
    if piece is None and not (zone == "battlefield" and not link.oid and log.late):
        piece = lookalike(log, link, _COMES_FROM.get(zone, ()), player, taken, moving=True)
    if piece is None and log.late:  # it was there before the log began
        piece = recorder.new_card(named, link.catalog, player, "exile" if zone == "stack" else zone)
        settle_in(log.game, piece)
        return piece
    piece = piece or _one_of_four(log, link, player, taken)
    piece = piece or card_from_library(recorder, player, named, link.catalog, log.game.estimates)
    if piece.zone != zone:
        _bring(log, piece, link, zone, piece.owner)
    return piece


def as_a_copy(log: Narration, link: Link, player: Seat, taken: Collection[Piece]) -> Piece | None:
    """In a log without ids, a permanent that entered as a copy is first known by its new name."""
    game, original = log.game, lookalike(log, link, ("battlefield", "graveyard"), None)
    for piece in game.state.battlefield.values() if original else ():
        if original and piece.controller is player and piece not in taken and piece.facts.static(EntersAsCopy):
            copy_permanent(game, piece, original, game.by_text_of(piece))
            return piece
    return None


def _misnumbered(log: Narration, link: Link, zone: str) -> Piece | None:
    """A piece that was given an id from further on in the log than this one."""
    for oid, orphan in log.look.orphans.items():
        piece = log.ids.by_oid.get(oid) if orphan.link.name == link.name and orphan.index > log.now else None
        if piece and piece.oid == oid > link.oid > 0 and piece.zone == zone:
            log.orphans.release(oid)
            return piece
    return None


def _one_of_four(log: Narration, link: Link, player: Seat, taken: Collection[Piece]) -> Piece | None:
    """A deck has no fifth copy, so the link means one of the four that have been seen."""
    card, face = log.named(link.name)
    copies = [p for p in log.game.state.objects.values() if p.card is card and p.owner is player and p.kind == "card"]
    if len(copies) < _PLAYSET or "basic" in face.traits:
        return None
    return min((p for p in copies if p not in taken and p.zone != "stack"), key=log.stays, default=None)


def _name_a_fetched_land(log: Narration, link: Link, zone: str, player: Seat) -> Piece | None:
    """A card that was written as `?` turns out to have a name. The next telling will use it."""
    face = log.named(link.name)[1]
    options = [
        piece for piece, unnamed in log.unnamed.items()
        if piece.live and piece.facts.types == face.types and not piece.oid
        and (not link.oid or piece.likely_oid <= link.oid + ID_SLACK)
        and (zone != "battlefield" or (piece.zone == zone and link.oid <= piece.likely_oid + ID_SLACK))
        and not any(map(face.traits.isdisjoint, unnamed.needs))
    ]  # fmt: skip
    if not options:
        return None
    piece = min(options, key=lambda p: (p.zone != zone, p.owner is not player, abs(p.likely_oid - link.oid)))
    log.guesses.revisions.names[log.unnamed.pop(piece).key] = Link(link.name, link.catalog)
    log.guesses.learned = True
    return piece


def _name_a_turned_up_card(log: Narration, link: Link, zone: str) -> Piece | None:
    """As for a fetched land."""
    piece = next((each for each in log.turned_up if each.hidden and each.zone == zone), None)
    if piece is None or "creature" not in log.named(link.name)[1].types:
        return None
    log.guesses.revisions.names[log.turned_up.pop(piece)], log.guesses.learned = link, True
    return piece


def _marker(log: Narration, link: Link, player: Seat) -> Piece:
    """An emblem, a dungeon or the initiative: a source of abilities that lies in the command zone."""
    named = log.named(link.name)
    for piece in reversed(player.zones["command"].values()):
        if piece.name == named[0].name or (piece.kind == "emblem" and link.name.endswith("Emblem")):
            break
    else:
        piece = log.game.perform(CreateToken(named, player, UNKNOWN, "command", catalog=link.catalog)).piece
    log.orphans.bind(piece, link.oid)
    return piece


def from_hand(log: Narration, link: Link | None, player: Seat, oid: int) -> Piece:
    """A card that leaves or is shown in a hand. `oid` is its id there, if the log gives that."""
    recorder = log.recorder
    named = log.named(link.name) if link else None
    if named:
        for piece in player.zones["hand"].values():
            if piece.card is named[0] and not (piece.oid and (oid or log.stays(piece))):
                return piece
        for piece in player.zones[SIDEBOARD].values():
            if piece.card is named[0] and piece.companion:
                log.game.perform(SpecialAction(piece, "companion"))
                log.game.perform(Move(piece, "hand", act_of(player)))
                return piece
    hidden = hidden_in(player, "hand", oid, log.look.last_seen)
    if hidden is None:
        hidden = _from_nowhere(log, player)
    if link and named:
        recorder.identify(hidden, named, link.catalog)
    return hidden


def _from_nowhere(log: Narration, player: Seat) -> Piece:
    recorder = log.recorder
    if log.late:
        return recorder.new_hidden(player, "hand")
    hand = player.zones["hand"]
    # A card that was known to be in the hand may have been put back or exiled unseen.
    stale = min((p for p in hand.values() if not log.stays(p)), key=lambda p: p.card is not None, default=None)
    if stale:
        recorder.untrack(stale)
        return recorder.new_hidden(player, "hand", estimated=log.game.estimates)
    log.contradict(EMPTY_HAND, Stake.HAND, Stake.LIBRARY)
    log.guesses.demand(("hand", player.name), log.guesses.contradictions[EMPTY_HAND])
    if (top := top_card(player)) and not top.hidden:
        recorder.untrack(top)
    piece = hidden_from_library(recorder, player, log.game.estimates)
    log.game.perform(Move(piece, "hand", log.game.unexplained))
    return piece


def bury_missed(log: Narration) -> None:
    """A card that will turn up in a graveyard under one of this turn's ids died this turn."""
    for orphan in log.orphans.overdue():
        link = orphan.link
        if orphan.zone == "graveyard" and not lookalike(log, link, ("graveyard",), None):
            piece = lookalike(log, link, ("battlefield",), None, moving=True)
            if piece and piece.likely_oid < link.oid:
                put(log.game, piece, "graveyard", log.game.unexplained)
                log.orphans.bind(piece, link.oid)
