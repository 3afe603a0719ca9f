"""Where a card that is played or cast comes from. The log gives its new id, and seldom the zone that it leaves."""

from ....cards import effects as fx
from ....cards.model import Face
from ....cards.terms import Zone
from ....mapping.facts import Fact, Link, Verb
from ...plans import zone_named
from ...rules.leaving import put
from ...rules.library import new_card, seen_top_card
from ...rules.scope import in_force
from ...state import events
from ...state.causes import Cause, act_of, effect_of
from ...state.game import FOR_EVER, Modifier
from ...state.objects import GameObject, Kind, Player, new_object
from ...state.stack import StackItem
from ..choice_points import hand_of, library_of, presence_of
from ..hands import from_hand
from ..links import find
from ..lookalikes import lookalike
from ..priors import Situation
from ..run import LIKELY, Run

_WAIT_IN_EXILE = frozenset({"warp", "foretell", "plot"})
_CAST_FREE = frozenset({"suspend", "rebound"})
_EXILE = Zone.EXILE
_COMMAND = Zone.COMMAND


def card_played(run: Run, fact: Fact, player: Player, link: Link | None) -> GameObject:
    if link is None:
        return from_hand(run, None, player)
    if fact.says.origin:
        zones = (zone_named(fact.says.origin),)
        there = lookalike(run, link, zones, player, is_moving=True)
        if there is None and zones == (_EXILE,) and "foretell" in run.named(link.name)[1].keywords:
            return _foretold(run, link, player)
        return there or find(run, Link(link.name, link.catalog), zones, player)
    card = None
    if run.game.playable or player.zones[_EXILE] or player.zones[_COMMAND]:
        card = _waiting_card(run, fact, player, link) or _hidden_in_exile(run, fact, player, link)
    if card is None and run.game.with_statics:
        card = _by_permission(run, player, link)
    return card or from_hand(run, link, player)


def _foretold(run: Run, link: Link, player: Player) -> GameObject:
    """A card that its owner has exiled from their hand, face down, at some time that the log does not give."""
    card = run.hidden_card(player, _EXILE)
    if card:
        run.game.apply(events.Identify(card, run.named(link.name), link.catalog))
        return card
    card = from_hand(run, link, player)
    put(run.game, card, _EXILE, act_of(player, is_certain=False))
    return card


def _waiting_card(run: Run, fact: Fact, player: Player, link: Link) -> GameObject | None:
    """Such a card in exile or the command zone, if the player may play it from there."""
    meant, face = run.named(link.name)
    if "adventure" in face.traits:  # it is the creature that waits in exile
        return None
    for card in (*player.zones[_COMMAND], *run.game.playable, *player.zones[_EXILE]):
        if card.card is meant and card.kind is Kind.CARD and _may_play(run, card, player, fact):
            return card
    return None


def _may_play(run: Run, card: GameObject, player: Player, fact: Fact) -> bool:
    game = run.game
    if run.stays_by_id(card):
        return False
    if card.zone is _COMMAND or (card in game.playable and game.playable[card][0] is player):
        return True
    is_held = any(card in game.linked.get(jailer, ()) for jailer in game.jailers)
    if is_held or "warp" in fact.says.costs:
        return False
    keywords = card.face.keywords
    return not _WAIT_IN_EXILE.isdisjoint(keywords) or (
        "without paying" in fact.says.how and not _CAST_FREE.isdisjoint(keywords)
    )


def _hidden_in_exile(run: Run, fact: Fact, player: Player, link: Link) -> GameObject | None:
    """A card that was exiled unseen for the player to play, if it is this one."""
    named = run.named(link.name)
    playable = run.game.playable
    exiled = [card for card, (who, _) in playable.items() if who is player and card.is_hidden]
    if not exiled or any(held.card is named[0] for held in player.zones[Zone.HAND]):
        return None
    card = exiled[0]
    is_fleeting = card.owner is player and playable[card][1] < FOR_EVER
    situation = Situation.PLAYS_FLEETING_EXILED_CARD if is_fleeting else Situation.PLAYS_LASTING_EXILED_CARD
    if not run.whether(situation, {hand_of(player): 1}, hint=_hint_for_exile(run, fact, player, exiled)):
        return None
    run.game.apply(events.Identify(card, named, link.catalog))
    return card


def _hint_for_exile(run: Run, fact: Fact, player: Player, exiled: list[GameObject]) -> float:
    """A full hand speaks against exile, but a player who has kept their land drop for it has likely found a land."""
    in_hand = sum(card.is_hidden for card in player.zones[Zone.HAND])
    is_just_exiled = any(isinstance(event, events.AllowPlay) and event.card in exiled for event in run.game.events)
    if not in_hand or "without paying" in fact.says.how or (is_just_exiled and fact.verb is Verb.PLAY):
        return LIKELY
    return len(exiled) / in_hand


def _by_permission(run: Run, player: Player, link: Link) -> GameObject | None:
    """A card from the graveyard or the top of the library, if a permanent lets the player play from there."""
    named = run.named(link.name)
    for scope, effect in in_force(run.game, fx.MayPlay):
        if scope.you is not player or not scope.fits(new_object(Kind.CARD, player, named), effect.what):
            continue
        if effect.zone is Zone.LIBRARY:
            if run.whether(Situation.PLAYS_FROM_LIBRARY, {hand_of(player): 1, library_of(player): -1}):
                return seen_top_card(run.game, player, named, link.catalog, is_certain=False)
            continue
        card = lookalike(run, link, (Zone.GRAVEYARD,), player, is_moving=True)
        if card is None or card.owner is not player:
            continue
        if run.whether(Situation.PLAYS_FROM_GRAVEYARD, {hand_of(player): 1, presence_of(card): -1}):
            return card
    return None


def _copy_to_cast(run: Run, original: GameObject, face: Face, player: Player, cause: Cause) -> GameObject:
    copy = new_object(Kind.COPY, player, (original.card, face) if original.card else None)
    run.game.apply(events.CopyCard(copy, original, face, cause))
    return copy


def prepared_copy(run: Run, link: Link | None, player: Player) -> GameObject | None:
    """The spell of a prepared creature, which is a copy."""
    game = run.game
    if link is None or run.named(link.name)[1].types:
        return None
    for permanent in game.permanents_of(player):
        card = permanent.card
        if card is None or card.layout != "prepare" or card.faces[-1].name != link.name:
            continue
        is_ever_stated = any(modifier is Modifier.PREPARED for modifier, _ in game.modifiers)
        if game.is_under(Modifier.PREPARED, permanent) or run.named(link.name)[0] is card or not is_ever_stated:
            return _copy_to_cast(run, permanent, card.faces[-1], player, effect_of(permanent, is_certain=True))
    return None


def cast_by(run: Run, parent: StackItem, link: Link, player: Player) -> GameObject:
    """The card that a resolving spell or ability lets a player cast."""
    announcement = run.announcement_of(parent)
    source = parent.source
    named = run.named(link.name)
    cause = effect_of(parent.obj, is_certain=True)
    if announcement.plan.does(fx.Cascade):
        run.ids.last = max(run.ids.last, link.oid - 2)  # the cards that it passed over have used the rest
        shown = (card for card in parent.shown if card.card is named[0] and card.exists)
        card = next(shown, None) or new_card(run.game, player, Zone.LIBRARY, named, link.catalog, is_certain=True)
        put(run.game, card, Zone.EXILE, cause)
        return card
    if source.card is named[0] and source.zone is not Zone.STACK:
        return source
    if exiled := lookalike(run, link, (Zone.EXILE, Zone.GRAVEYARD), player, is_moving=True):
        is_copied = announcement.plan.does(fx.CopySpell) and not named[1].types
        return _copy_to_cast(run, exiled, named[1], player, cause) if is_copied else exiled
    for card in (*parent.it, *run.game.linked.get(source, ())):
        if card.is_hidden and card.zone is Zone.EXILE:
            run.game.apply(events.Identify(card, named, link.catalog))
            return card
    return card_played(run, announcement.fact, player, link)
