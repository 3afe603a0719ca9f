"""Makes the game agree with a link that fits no object: by moving one, turning it over, or making one."""

from collections.abc import Collection

from ...cards import effects as fx
from ...cards.model import FACE_DOWN
from ...cards.terms import Zone
from ...mapping.facts import Link
from ..rules import entering
from ..rules.characteristics import refresh
from ..rules.leaving import put
from ..rules.library import new_card, top_card
from ..rules.scope import Scope
from ..state import events
from ..state.causes import NOT_STATED, UNEXPLAINED, Cause, effect_of
from ..state.objects import GameObject, Kind, Player, new_object
from .blame import likely_cause
from .checks import Check, Need, Remedy
from .choice_points import face_of, presence_of
from .hands import from_hand
from .lookalikes import lookalike
from .orphans import SLACK
from .ring import THE_RING, ring_of
from .run import Run

_PLAYSET = 4
_MARKERS = frozenset({"dungeon", "state", "emblem", "card"})
_TWO_FACED = ("transform", "modal_dfc", "flip")
_COMES_FROM = {
    Zone.BATTLEFIELD: (Zone.GRAVEYARD, Zone.EXILE, Zone.HAND, Zone.COMMAND),
    Zone.GRAVEYARD: (Zone.BATTLEFIELD, Zone.EXILE, Zone.HAND),
    Zone.EXILE: (Zone.GRAVEYARD, Zone.BATTLEFIELD, Zone.HAND),
    Zone.HAND: (Zone.EXILE, Zone.BATTLEFIELD, Zone.GRAVEYARD),
}
# The effects that may have taken a card from a zone.
_TAKEN_BY: dict[Zone, tuple[type[fx.Effect], ...]] = {
    Zone.BATTLEFIELD: (fx.Sacrifice, fx.Destroy, fx.Exile),
    Zone.GRAVEYARD: (fx.Return, fx.Regrow),
    Zone.EXILE: (fx.Return,),
    Zone.HAND: (fx.PutFromHand, fx.ExileFromHand),
    Zone.LIBRARY: (fx.Search, fx.Dig, fx.Mill, fx.ExileTop),
}


def face_down_permanent(run: Run, label: str, player: Player) -> GameObject:
    """The permanent that a text log calls, say, "Face-down creature #2"."""
    labelled = run.memory.face_down
    if label not in labelled or not labelled[label].is_permanent:
        obj = next((obj for obj in run.game.battlefield if obj.is_hidden and obj not in labelled.values()), None)
        if obj is None:
            obj = top_card(run.game, player)
            entering.enter(run.game, obj, UNEXPLAINED, player, FACE_DOWN)
        labelled[label] = obj
    return labelled[label]


def reconcile(run: Run, permanent: GameObject, link: Link) -> None:
    """Explain a link that has another name than its permanent: it has turned over, or has become a copy."""
    game = run.game
    card, face = run.named(link.name)
    if permanent.is_hidden:
        game.apply(events.Identify(permanent, (card, face), link.catalog))
        refresh(game, permanent, UNEXPLAINED)
        entering.settle_in(game, permanent)
    elif card is permanent.card and face is not permanent.face and card.layout in _TWO_FACED:
        run.fail(Check.WRONG_FACE, Need(face_of(permanent)))
        with run.insisting():
            entering.transform(game, permanent, effect_of(permanent))
    elif permanent.card and card.name != permanent.card.name and fx.RENAMED not in permanent.traits:
        original = lookalike(run, Link(link.name), (Zone.BATTLEFIELD, Zone.GRAVEYARD), None, (permanent,))
        if original:
            _become_copy(run, permanent, original)


def _become_copy(run: Run, permanent: GameObject, original: GameObject) -> None:
    cause = effect_of(permanent)
    if not permanent.face.static(fx.EntersAsCopy):
        cause = likely_cause(run, permanent, fx.Stake.BATTLEFIELD, fx.BecomeCopy)
    with run.insisting():
        entering.become_copy(run.game, permanent, original, cause)


def as_a_copy(run: Run, link: Link, player: Player, taken: Collection[GameObject]) -> GameObject | None:
    """In a log without ids, a permanent that entered as a copy is first known by its new name."""
    original = lookalike(run, link, (Zone.BATTLEFIELD, Zone.GRAVEYARD), None)
    copiers = (obj for obj in run.game.permanents_of(player) if obj not in taken and obj.face.static(fx.EntersAsCopy))
    copier = next(copiers, None)
    if original is None or copier is None:
        return None
    _become_copy(run, copier, original)
    return copier


def bring(run: Run, obj: GameObject, link: Link, zone: Zone) -> None:
    """Move an object to where the log shows it."""
    face = run.named(link.name)[1]
    if zone is Zone.BATTLEFIELD and not face.types:
        zone = Zone.GRAVEYARD
    stake = fx.Stake.BATTLEFIELD if Zone.BATTLEFIELD in (zone, obj.zone) else fx.Stake.GRAVEYARD
    cause = likely_cause(run, obj, stake, *_TAKEN_BY.get(obj.zone, ()))
    with run.insisting():
        if zone is Zone.BATTLEFIELD:
            run.turn.entering = link.oid
            entering.enter(run.game, obj, cause, obj.owner, face if obj.card else None)
        else:
            put(run.game, obj, Zone.EXILE if zone is Zone.STACK else zone, cause)
    run.ids.bind(obj, link.oid)


def produce(run: Run, link: Link, zone: Zone, player: Player, taken: Collection[GameObject]) -> GameObject:
    """Find or make an object for a link that nothing in its zone fits."""
    named = run.named(link.name)
    card, face = named
    is_melded = card.layout == "meld" and not face.cost and "land" not in face.types and zone is Zone.BATTLEFIELD
    if link.name == THE_RING:
        obj = ring_of(run, player, NOT_STATED)
    elif link.name.endswith("Emblem") or (card.layout == "token" and not _MARKERS.isdisjoint(face.traits)):
        obj = _marker(run, link, player)
    elif card.layout == "token" or link.name.endswith(" Token") or is_melded:
        obj = _unannounced_token(run, link, zone, player)
    elif zone is Zone.HAND:
        obj = from_hand(run, link, player, link.oid)
    elif zone is Zone.LIBRARY:
        obj = new_card(run.game, player, zone, named, link.catalog, is_certain=True)
    elif zone is not Zone.BATTLEFIELD and (hidden := run.hidden_card(player, zone, link.oid)):
        obj = hidden
        run.game.apply(events.Identify(obj, named, link.catalog))
    else:
        obj = _from_elsewhere(run, link, zone, player, taken)
    run.ids.bind(obj, link.oid)
    return obj


def _new_token(run: Run, link: Link, zone: Zone, player: Player, cause: Cause) -> GameObject:
    named = run.named(link.name)
    token = new_object(Kind.TOKEN, player, named)
    run.game.apply(events.CreateToken(token, named, cause, zone, catalog=link.catalog))
    entering.settle_in(run.game, token)
    return token


def _unannounced_token(run: Run, link: Link, zone: Zone, player: Player) -> GameObject:
    cause = likely_cause(run, None, fx.Stake.BATTLEFIELD, fx.CreateToken, fx.Meld, fx.CopySpell)
    if zone is Zone.BATTLEFIELD:
        return _new_token(run, link, zone, player, cause)
    token = _new_token(run, link, Zone.EXILE, player, cause)
    run.memory.lingering.append(token)
    return token


def _marker(run: Run, link: Link, player: Player) -> GameObject:
    """An emblem, a dungeon or the initiative: a source of abilities that lies in the command zone."""
    name = run.named(link.name)[0].name
    for obj in reversed(player.zones[Zone.COMMAND]):
        if (obj.card and obj.card.name == name) or (obj.kind is Kind.EMBLEM and link.name.endswith("Emblem")):
            return obj
    bringer = next((item for item in reversed(run.memory.recent) if item.controller is player), None)
    return _new_token(run, link, Zone.COMMAND, player, effect_of(bringer.obj) if bringer else NOT_STATED)


def _from_elsewhere(run: Run, link: Link, zone: Zone, player: Player, taken: Collection[GameObject]) -> GameObject:
    named = run.named(link.name)
    obj = _named_late(run, link, zone, player) or _misnumbered(run, link, zone)
    has_no_id = zone is Zone.BATTLEFIELD and not link.oid
    if obj is None and has_no_id:
        obj = as_a_copy(run, link, player, taken)
    if obj is None and not (has_no_id and run.is_late):
        obj = lookalike(run, link, _COMES_FROM.get(zone, ()), player, taken, is_moving=True)
    if obj is None and run.is_late:  # it was there before the log began
        obj = new_card(
            run.game, player, Zone.EXILE if zone is Zone.STACK else zone, named, link.catalog, is_certain=True
        )
        entering.settle_in(run.game, obj)
        return obj
    obj = obj or _one_of_four(run, link, player, taken) or new_card(run.game, player, Zone.LIBRARY, named, link.catalog)
    if obj.zone is not zone:
        remedy = _put_after_all(run, link, player) if obj.zone is Zone.LIBRARY else None
        run.fail(Check.UNEXPLAINED_MOVE, Need(presence_of(obj)), remedy=remedy)
        bring(run, obj, link, zone)
    return obj


def _put_after_all(run: Run, link: Link, player: Player) -> Remedy | None:
    """A card that turns up from nowhere may have come from an effect that seemed to do nothing."""
    traits = run.named(link.name)[1].traits
    for owner, chance in reversed(run.memory.declined):
        if owner is player and "permanent" in traits and chance.what.card_types <= traits:
            return Remedy(chance.key, (link.name, link.catalog, link.oid))
    return None


def _misnumbered(run: Run, link: Link, zone: Zone) -> GameObject | None:
    """An object that was given an id from further on in the log than this one, or the one that it entered from."""
    for obj in run.game.objects_in(zone):
        oid = run.ids.known.get(obj, 0)
        orphan = run.seen.sightings.orphans.get(oid)
        if orphan and orphan.link.name == link.name and orphan.index > run.now and oid > link.oid > 0:
            run.orphans.release(oid)
            return obj
        if orphan and orphan.link.name == link.name and oid == link.oid - 1 and _is_only_seen_entering(run, obj):
            return obj
    return None


def _is_only_seen_entering(run: Run, obj: GameObject) -> bool:
    """The counters that a permanent enters with may be put on it under the id that it had before."""
    return obj.is_permanent and obj.status.turn == run.game.turn and bool(obj.counters) and not run.stays(obj)


def _one_of_four(run: Run, link: Link, player: Player, taken: Collection[GameObject]) -> GameObject | None:
    """A deck has no fifth copy, so the link means one of the four that have been seen."""
    card, face = run.named(link.name)
    copies = [obj for obj in run.game.objects if obj.card is card and obj.owner is player and obj.exists]
    copies = [obj for obj in copies if obj.kind is Kind.CARD]
    if len(copies) < _PLAYSET or "basic" in face.traits:
        return None
    return min((obj for obj in copies if obj not in taken and obj.zone is not Zone.STACK), key=run.stays, default=None)


def _named_late(run: Run, link: Link, zone: Zone, player: Player) -> GameObject | None:
    """A card that was left without a name turns out to have this one. The search will go back and give it."""
    candidates = [obj for obj in run.memory.unnamed if _may_be(run, obj, link, zone)]
    if not candidates:
        return None
    obj = min(
        candidates, key=lambda obj: (obj.zone is not zone, obj.owner is not player, run.ids.distance(obj, link.oid))
    )
    id_on_entering = link.oid if obj.is_permanent else 0
    remedy = Remedy(run.memory.unnamed.pop(obj).key, (link.name, link.catalog, id_on_entering))
    run.fail(Check.NAMED_LATE, remedy=remedy)
    return obj


def _may_be(run: Run, obj: GameObject, link: Link, zone: Zone) -> bool:
    named = run.named(link.name)
    model = new_object(Kind.CARD, obj.owner, named)
    if not obj.exists or obj.card or not Scope(run.game, obj.owner, obj).fits(model, run.memory.unnamed[obj].what):
        return False
    if obj.is_hidden:  # it has been turned face up
        return obj.zone is zone
    if obj in run.ids.known or (zone is Zone.BATTLEFIELD and not obj.is_permanent):
        return False
    likely = run.ids.likely.get(obj, 0)
    if not link.oid:
        return True
    return likely <= link.oid + SLACK and (zone is not Zone.BATTLEFIELD or link.oid <= likely + SLACK)
