"""Lands, spells and abilities: each narrated one is matched with its thing in the next view."""

from itertools import chain, repeat

from ...cards.model import AbilityKind, Named
from ...mapping.facts import Fact, Link, Verb
from ...mapping.views import SEATS, Thing
from ..output.mtgo_ids import hidden_in
from ..output.objects import RecordedObject, Seat
from ..output.reasons import UNKNOWN, Reason, by_effect, by_player
from ..plans import plan_of
from .delayed import effect_behind, end_delayed_effect
from .entering import enter
from .life import write_life_of
from .origins import card_behind, predecessor
from .scene import Scene, StackEntry


def card_thing(scene: Scene, fact: Fact) -> Thing | None:
    """The land or spell that a sentence plays, or a stand-in for a card that has already moved on."""
    link = fact.card
    if link is None:
        return next((thing for thing in _unclaimed_on_the_stack(scene) if not thing.ability), None)
    zone = "battlefield" if fact.verb is Verb.PLAY else "stack"
    found = scene.unwritten.get(link.oid)
    if found and found.zone == zone:
        return found
    if not link.oid or link.oid in scene.written:
        return None
    return Thing(link.oid, link.catalog, zone, found.owner if found else fact.player, fact.player)


def ability_thing(scene: Scene, fact: Fact) -> Thing | None:
    """The ability that a sentence announces, if it is still on the stack. A snapshot does not say what is one."""
    abilities = [thing for thing in _unclaimed_on_the_stack(scene) if thing.ability or not scene.view.exact]
    if source := fact.card:
        for thing in abilities:
            if thing.previous == source.oid or thing.catalog == source.catalog:
                return thing
    return next((thing for thing in abilities if thing.controller == fact.player and not thing.ability), None)


def _unclaimed_on_the_stack(scene: Scene) -> list[Thing]:
    return [thing for thing in scene.unwritten.values() if thing.zone == "stack" and thing.oid not in scene.cast_ids]


def _track(scene: Scene, card: RecordedObject, thing: Thing) -> None:
    """The thing may be a stand-in, and then the card is gone at once."""
    scene.track(card, thing)
    if thing.oid not in scene.view.things:
        scene.gone[thing.oid] = card


def _card_played(scene: Scene, thing: Thing) -> RecordedObject | None:
    if predecessor(scene, thing) is not None:
        return card_behind(scene, thing)
    return card_behind(scene, thing, "library" if thing.previous_zone == "library" else "hand")


def play_land(scene: Scene, thing: Thing) -> None:
    land = _card_played(scene, thing)
    if land is None:
        return
    enter(scene, land, thing, None)
    _track(scene, land, thing)
    may_cost_life = scene.stack or scene.attackers or scene.payment_follows
    if scene.life_lost(land.controller) > 0 and not may_cost_life:
        write_life_of(scene, land.controller, by_effect(land))


def cast_spell(scene: Scene, fact: Fact | None, thing: Thing) -> StackEntry | None:
    spell = _card_played(scene, thing)
    if spell is None or spell.zone == "stack":
        return None
    named = scene.cards.named(fact.card.name) if fact and fact.card else scene.named(thing)
    face = named[1] if named and named[0] is spell.card else spell.printed
    player = scene.recorder.seats[thing.controller]
    scene.recorder.cast(spell, face)
    scene.recorder.control(spell, player, by_player(player))
    _track(scene, spell, thing)
    return _push(scene, StackEntry(spell, spell), fact, thing)


def put_ability(scene: Scene, fact: Fact | None, thing: Thing | None) -> StackEntry:
    """Write an ability that has a sentence, a thing or both."""
    link = Link("")
    seat = 0
    text = ""
    if thing:
        link = Link("", thing.catalog, thing.previous)
        seat = thing.controller
        text = thing.text
    if fact:
        link = fact.card or link
        seat = fact.player
        text = text or fact.says.text
    player = scene.recorder.seats[seat]
    source = _source(scene, link, player)
    effect = effect_behind(scene, thing, source)
    ability = scene.recorder.new_ability(_kind_of_ability(scene, fact, thing), source, text, player, effect)
    if effect:
        end_delayed_effect(scene, effect)
    if thing:
        scene.track(ability, thing)
    return _push(scene, StackEntry(ability, source), fact, thing)


def _kind_of_ability(scene: Scene, fact: Fact | None, thing: Thing | None) -> str:
    if fact is None:
        return (thing and thing.ability) or "activated"
    if fact.verb is Verb.TRIGGER:
        return "triggered"
    if plan_of(fact, scene.cards).ability.kind is AbilityKind.LOYALTY:
        return "loyalty"
    return "activated"


def _source(scene: Scene, link: Link, player: Seat) -> RecordedObject:
    """The source of an ability. One that the replay lacks is a card in hand, or else comes from nowhere."""
    if source := scene.live(link.oid):
        return source
    name = link.name or scene.name_of(link.catalog)
    named = scene.cards.named(name) if name else None
    source = hidden_in(player, "hand", link.oid)
    if not (source and _has_just_left_a_hand(scene, link.oid)):
        if alike := _objects_like(scene, link, named):
            return min(alike, key=lambda obj: obj.zone != "battlefield")
        is_a_card = named is not None and named[0].layout not in ("token", "unknown")
        if not (source and is_a_card):
            source = scene.recorder.new_token(named, link.catalog, player, 'outside "unknown"', UNKNOWN)
    scene.recorder.identify(source, named, link.catalog)
    scene.ids.bind(source, link.oid)
    return source


def _has_just_left_a_hand(scene: Scene, oid: int) -> bool:
    """Whether the view shows a card coming from a hand, as one does that is cycled."""
    for thing in scene.unwritten.values():
        if thing.oid == oid or (oid and thing.previous == oid and not thing.ability):
            return thing.previous_zone in ("hand", "")
    return False


def _objects_like(scene: Scene, link: Link, named: Named | None) -> list[RecordedObject]:
    if named and (namesakes := [obj for obj in scene.recorder.state.objects.values() if obj.card is named[0]]):
        return namesakes
    printings = (scene.live(thing.oid) for thing in scene.written.values() if thing.catalog == link.catalog)
    return [obj for obj in printings if obj and obj.kind != "ability"]


def put_copy(scene: Scene, thing: Thing, by: Reason) -> bool:
    """Write a spell that was never cast as a copy of one on the stack. Return whether it is one."""
    original = scene.original_of(thing)
    if original is None or thing.previous_zone in ("hand", "graveyard", "exile", "library"):
        return False
    copy = scene.recorder.new_copy(original.obj, scene.recorder.seats[thing.controller], by)
    scene.track(copy, thing)
    scene.stack.append(StackEntry(copy, copy, None, original.plan, original.targets))
    return True


def _push(scene: Scene, entry: StackEntry, fact: Fact | None, thing: Thing | None) -> StackEntry:
    """Write the choices and targets of a spell or ability, which then waits on the stack."""
    recorder = scene.recorder
    if fact:
        entry.fact = fact
        entry.plan = plan_of(fact, scene.cards)
        scene.recording.announce_choices(entry.obj, fact)
    elif thing and thing.x is not None and thing.x >= 0:
        recorder.choose(entry.obj, "x", thing.x)
    for oid, share in _targets(fact, thing):
        target = recorder.seats[oid] if oid in SEATS else scene.live(oid)
        if target:
            recorder.target(entry.obj, target, share)
            entry.targets.append(target)
    scene.stack.append(entry)
    return entry


def _targets(fact: Fact | None, thing: Thing | None) -> list[tuple[int, int | None]]:
    """Each target's id, with its share of what is divided. A player's id is their seat."""
    targets: list[tuple[int, int | None]] = []
    if fact:
        for target, share in zip(fact.targets, chain(fact.says.amounts, repeat(None)), strict=False):
            if isinstance(target, int):
                targets.append((target, share))
            elif target.oid:
                targets.append((target.oid, share))
    if thing and not targets:
        return [(oid, None) for oid in thing.targets]
    return targets
