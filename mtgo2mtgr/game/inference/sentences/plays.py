"""Lands that are played, spells that are cast, and abilities that are put on the stack."""

import re

from ....cards.effects import Stake
from ....cards.model import NO_FACE, AbilityKind, Occasion
from ....cards.terms import Zone
from ....mapping.facts import Fact, Link, Verb
from ....text import NUMBER, read_number
from ...plans import Plan
from ...remarks import announced_choices
from ...rules.entering import enter
from ...rules.leaving import put
from ...rules.library import new_card
from ...rules.stack import finish_resolving
from ...rules.state_based import check_state
from ...rules.turns import main_phase
from ...state import events
from ...state.causes import STATE_BASED, act_of, effect_of
from ...state.game import FOR_EVER
from ...state.objects import GameObject, Kind, Player, Subject
from ...state.stack import StackItem
from ..forced_moves import as_a_copy
from ..gaps import Gap, move_the_missed, sync_ids
from ..hands import from_hand, take_companion
from ..links import BATTLEFIELD, find, known
from ..lookalikes import lookalike
from ..observations import Announcement
from ..responses import before_instant
from ..run import Run
from ..triggers import before_trigger, note_event
from .costs import pay, way_of_casting
from .origins import card_played, cast_by, prepared_copy
from .targets import aim, find_targets

_ANYWHERE = (Zone.BATTLEFIELD, Zone.STACK, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND, Zone.HAND)
_TRIGGERS_FROM: dict[str, tuple[Zone, ...]] = {
    "madness": (Zone.EXILE, Zone.GRAVEYARD),
    "suspend": (Zone.EXILE, Zone.GRAVEYARD),
    "rebound": (Zone.EXILE, Zone.GRAVEYARD),
    "miracle": (Zone.HAND,),
}
_EXILED_AFTER = frozenset({"flashback", "harmonize", "jump-start"})
_EXILE_THEMSELVES = frozenset({"rebound", "paradigm", "cipher"})
_AS_A_SORCERY = (
    "equip",
    "embalm",
    "unearth",
    "transmute",
    "level up",
    "outlast",
    "eternalize",
    "reconfigure",
    "scavenge",
)
_REPEATED = re.compile(rf"\b({NUMBER}) times?")
_COLORS_SPENT = re.compile(r"(?<![\d{])\d{1,2}(?![\d}])")
_MOST_RECENT = 6


def on_play(run: Run, fact: Fact) -> None:
    game = run.game
    player = game.players[fact.player]
    link = fact.card
    main_phase(game)
    run.pass_time(fact)
    if link is None:
        return
    move_the_missed(run, link.oid)
    land = card_played(run, fact, player, link)
    run.mark_happened()
    face = run.named(link.name)[1] if land.card else None
    if face and not face.type_line:
        run.memory.has_unknown_lands = True
    run.turn.entering = link.oid
    enter(game, land, None, player, face)
    sync_ids(run, land, link).check(run)
    check_state(game)


def on_plot(run: Run, fact: Fact) -> None:
    game = run.game
    if fact.card is None:
        return
    card = known(run, fact.card)
    if card is None or card.zone is Zone.HAND:
        main_phase(game)
        run.pass_time(fact)
        card = find(run, fact.card, (Zone.HAND, Zone.EXILE), game.active)
    if card.zone is Zone.HAND:
        game.apply(events.SpecialAction(card, "plot"))
        put(game, card, Zone.EXILE, act_of(game.active))
    if card.zone is Zone.EXILE:
        game.apply(events.AllowPlay(card, card.owner, FOR_EVER))


def on_take_companion(run: Run, fact: Fact) -> None:
    player = run.game.players[fact.player]
    main_phase(run.game)
    run.pass_time(fact)
    if fact.card is None:
        return
    named = run.named(fact.card.name)
    card = next((card for card in player.zones[Zone.SIDEBOARD] if card.card is named[0]), None)
    take_companion(run, card or new_card(run.game, player, Zone.SIDEBOARD, named, fact.card.catalog, is_certain=True))


def on_cast(run: Run, fact: Fact) -> None:
    game = run.game
    announcement = run.seen.announcements[fact]
    player = game.players[fact.player]
    link = fact.card
    parent = game.resolving
    if parent is None:
        _before_cast(run, announcement, player)
    run.pass_time(fact)
    targets = find_targets(run, announcement, player)
    card = _card_cast(run, fact, player, parent)
    plan = way_of_casting(run, announcement, player)
    item = _new_item(run, announcement, plan, card, card, player)
    _set_destination(item, fact, card)
    is_fused = link is not None and "/" in link.name and "fuse" in plan.face.keywords
    game.apply(events.Cast(item, plan.face if card.card else NO_FACE, parent.obj if parent else None, is_fused))
    if card.controller is not player:
        game.apply(events.GainControl(card, player, act_of(player)))
    gap = sync_ids(run, card, link)
    run.mark_happened()
    _make_choices(run, item, announcement, targets)
    _pay_within_gap(run, item, announcement, plan, gap)
    finish_resolving(game)


def _before_cast(run: Run, announcement: Announcement, player: Player) -> None:
    game = run.game
    plan = announcement.plan
    link = announcement.fact.card
    is_instant = plan.face.instant_speed or player is not game.active or "sneak" in plan.named_costs
    if is_instant or (announcement.fact.says.how and game.stack and run.is_needed(game.stack[-1])):
        before_instant(run, announcement, link.oid - 1 if link and link.oid and run.counts_ids else None)
    else:
        main_phase(game)
    if link and not game.stack and not game.combat:
        move_the_missed(run, link.oid)


def _card_cast(run: Run, fact: Fact, player: Player, parent: StackItem | None) -> GameObject:
    link = fact.card
    if parent and link:
        card = cast_by(run, parent, link, player)
    else:
        card = prepared_copy(run, link, player) or card_played(run, fact, player, link)
    if card.zone is Zone.STACK or not card.exists:
        card = from_hand(run, link, player)
    if fact.says.other >= 0 and card.is_hidden:  # the client has put a player's name in place of the card's
        run.game.apply(events.Identify(card, None))
    return card


def _set_destination(spell: StackItem, fact: Fact, card: GameObject) -> None:
    is_replayed = fact.says.origin == "graveyard" and not spell.named_costs and not spell.face.types
    if is_replayed or not _EXILED_AFTER.isdisjoint(spell.named_costs):
        spell.is_flashed_back = True
    elif not _EXILE_THEMSELVES.isdisjoint(spell.face.keywords) and card.zone is Zone.HAND:
        spell.destination = Zone.EXILE


def _pay_within_gap(run: Run, spell: StackItem, announcement: Announcement, plan: Plan, gap: Gap) -> None:
    """Pay for a spell. A player who pays first uses ids before the spell's own, and so does what that triggers."""
    before = run.ids.last + sum(len(payment.cards) for payment in announcement.payments)
    run.turn.gap = gap.size
    pay(run, spell, announcement, plan)
    run.turn.gap = 0
    if gap.size > 0:
        triggers = 0
        while run.seen.verb_at(run.at + 1 + triggers) is Verb.TRIGGER:
            triggers += 1
        gap.explain(run, run.ids.last - before + triggers)
    gap.check(run)


def _new_item(
    run: Run, announcement: Announcement, plan: Plan, obj: GameObject, source: GameObject, player: Player
) -> StackItem:
    says = announcement.fact.says
    effects = plan.effects if run.background.estimates else ()
    item = StackItem(obj, source, player, plan.face, plan.ability, effects, plan.named_costs, says.x)
    item.left_to_caller = announcement.stated_effects
    item.won_flip = announcement.won_flip
    if says.how and (repeated := _REPEATED.search(says.how)):
        item.repeats = read_number(repeated[1])
    if says.how and (colors := _COLORS_SPENT.search(says.how)):
        item.colors_spent = int(colors[0])
    if plan.has_additional_cost and _follows_a_payment(run, announcement):
        item.named_costs += ("additional",)
        if run.turn.last_revealed and run.turn.last_revealed[0] == announcement.index - 1:
            item.it = (run.turn.last_revealed[1],)
    run.turn.items[announcement] = item
    run.turn.announcements[item] = announcement
    run.memory.recent = (*run.memory.recent[-_MOST_RECENT:], item)
    return item


def _follows_a_payment(run: Run, announcement: Announcement) -> bool:
    if announcement.payments:
        return True
    previous = run.seen.facts[announcement.index - 1]
    may_pay = previous.verb in (Verb.MOVE, Verb.ADD_COUNTERS, Verb.CHOOSE, Verb.REVEAL)
    card = announcement.fact.card
    if previous in run.seen.parts or (previous.source and card and previous.source.name != card.name):
        return False
    return may_pay and previous.player == announcement.fact.player


def _make_choices(run: Run, item: StackItem, announcement: Announcement, targets: list[Subject]) -> None:
    for kind, value in announced_choices(announcement.fact):
        run.game.apply(events.RecordChoice(item.obj, kind, value))
    if not targets:
        return
    aim(run, item, targets, announcement.fact.says.amounts)
    objects = [target for target in targets if isinstance(target, GameObject)]
    if announcement.plan.renames:
        run.memory.renamed += objects
    if announcement.plan.aims_at_spells and not announcement.is_stopped:
        run.turn.contested.update(objects)


def _put_ability(
    run: Run, announcement: Announcement, kind: str, source: GameObject, player: Player
) -> StackItem | None:
    targets = find_targets(run, announcement, player)
    if not source.exists:
        return None
    item = _new_item(run, announcement, announcement.plan, GameObject(Kind.ABILITY, player, player), source, player)
    run.game.apply(events.PutAbility(item, kind, announcement.fact.says.text))
    _make_choices(run, item, announcement, targets)
    return item


def on_activate(run: Run, fact: Fact) -> None:
    game = run.game
    announcement = run.seen.announcements[fact]
    player = game.players[fact.player]
    ability = announcement.plan.ability
    if fact.card is None:
        return
    is_loyalty = ability.kind is AbilityKind.LOYALTY or any(
        each.says.counter == "loyalty" for each in announcement.payments
    )
    is_slow = is_loyalty or ability.name in _AS_A_SORCERY or "only as a sorcery" in fact.says.text
    if is_slow and player is game.active:
        main_phase(game)
    else:
        before_instant(run, announcement, None)
    run.pass_time(fact)
    source = _activated_source(run, announcement, fact.card, player)
    item = _put_ability(run, announcement, "loyalty" if is_loyalty else "activated", source, player)
    run.mark_happened()
    if item:
        pay(run, item, announcement, announcement.plan)


def _activated_source(run: Run, announcement: Announcement, link: Link, player: Player) -> GameObject:
    source = known(run, link)
    if source is None or not source.exists or run.ids.known.get(source) != link.oid:
        has_costs = bool(announcement.plan.ability.costs)
        zones = (announcement.plan.zone,) if link.oid and has_costs else (announcement.plan.zone, *_ANYWHERE)
        source = find(run, link, zones, player, insist=has_costs)
    if source.is_permanent and source.controller is not player and not link.oid:
        return lookalike(run, link, BATTLEFIELD, player) or source
    return source


def on_trigger(run: Run, fact: Fact) -> None:
    announcement = run.seen.announcements[fact]
    player = run.game.players[fact.player]
    if fact.card is None:
        return
    before_trigger(run, announcement, fact.card, player)
    run.pass_time(fact)
    source = _triggering_source(run, announcement, fact.card, player)
    if item := _put_ability(run, announcement, "triggered", source, player):
        note_event(run, item)
    if not fact.says.text and not announcement.plan.effects and announcement.needed_until < 0:
        run.note_sign("unquoted trigger", Stake.LIFE)
    if run.memory.lingering and run.seen.verb_at(run.at + 1) is not Verb.TRIGGER:
        end_lingering_tokens(run)


def _triggering_source(run: Run, announcement: Announcement, link: Link, player: Player) -> GameObject:
    ability = announcement.plan.ability
    zones = _TRIGGERS_FROM.get(ability.name, _ANYWHERE)
    if not link.oid and Occasion.DIES in ability.occasions and Occasion.ENTERS not in ability.occasions:
        zones = (Zone.GRAVEYARD, *zones)
    source = find(run, link, zones, player, insist=False)
    has_entered_before = source in run.turn.have_triggered or source.status.turn < run.game.turn
    if not link.oid and ability.occasions == (Occasion.ENTERS,) and has_entered_before:
        source = as_a_copy(run, link, player, run.turn.have_triggered) or source
    if ability.name == "madness" and source.zone is Zone.GRAVEYARD:
        put(run.game, source, Zone.EXILE, effect_of(source, is_certain=True))
    if Occasion.ENTERS in ability.occasions:
        run.turn.have_triggered.add(source)
    return source


def end_lingering_tokens(run: Run) -> None:
    with run.insisting():
        while run.memory.lingering:
            token = run.memory.lingering.pop()
            if token.exists and not token.is_permanent:
                run.game.apply(events.Cease(token, STATE_BASED.certain()))
