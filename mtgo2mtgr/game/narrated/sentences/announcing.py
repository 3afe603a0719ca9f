"""Lands played, spells cast, and abilities put on the stack."""

import re

from ....cards import effects as fx
from ....cards.model import AbilityKind, Occasion
from ....cards.terms import Relation, Times
from ....mapping.facts import Fact, Link
from ....mtgr.values import SIDEBOARD
from ....text import NUMBER, read_number
from ...plans import Plan
from ...record.pieces import NO_FACE, Piece, Seat
from ...record.reasons import act_of, cost_of, effect_of
from ...rules.effects import pay_costs
from ...rules.events import CastSpell, GainControl, PutAbility, SpecialAction, Tap
from ...rules.items import Aim, StackItem
from ...rules.stack import push
from ...rules.state import FOR_EVER
from ...rules.state_based import check_state
from ...rules.turns import main_phase
from ...rules.zones import cease_tokens, put
from ..finding import find, from_hand, known, lookalike
from ..guesses import ID_GAP
from ..lookahead import PAYS, Action, kind_of
from ..mana import convoke, delve, pay_mana
from ..narration import Narration
from ..timing import before_trigger, deals_damage, finish_begun, respond
from ..triggers import note_cause
from .origins import cast_by, prepared_copy, source_of_play
from .told import tell

_ANYWHERE = ("battlefield", "stack", "graveyard", "exile", "command", "hand")
_TRIGGERS_FROM: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("madness", "suspend", "rebound"), ("exile", "graveyard")),
    "miracle": ("hand",),
}
_EXILED_AFTER = {"flashback", "harmonize", "jump-start"}
_REPEATED = re.compile(rf"\b({NUMBER}) times?")
_TAPS_OTHERS = frozenset({"convoke", "improvise"})
_AS_A_SORCERY = ("equip", "embalm", "unearth", "transmute")


def _anchor(log: Narration, piece: Piece, link: Link | None) -> int | None:
    """Returns how many ids before this one are unexplained, if the log has ids."""
    if not link or not link.oid:
        return None
    log.orphans.bind(piece, link.oid)
    piece.likely_oid = link.oid
    gap = log.ids.sync(link.oid)
    if not log.look.ids_add_up:
        return None
    if gap:
        log.guesses.contradictions[ID_GAP] += 1
    return gap


def plot(log: Narration, fact: Fact) -> None:
    game = log.game
    if fact.card is None:
        return
    piece = known(log, fact.card)
    if not piece or piece.zone == "hand":
        main_phase(game)
        log.recorder.set_time(fact.time)
        piece = find(log, fact.card, ("hand", "exile"), game.active)
        if piece.zone == "hand":
            game.perform(SpecialAction(piece, "plot"))
            put(game, piece, "exile", act_of(game.active))
    game.playable[piece] = piece.owner, FOR_EVER


def take_companion(log: Narration, fact: Fact) -> None:
    player, link = log.recorder.seats[fact.player], fact.card
    main_phase(log.game)
    log.recorder.set_time(fact.time)
    if link:
        named = log.named(link.name)
        piece = next((each for each in player.zones[SIDEBOARD].values() if each.card is named[0]), None)
        piece = piece or log.recorder.new_card(named, link.catalog, player, SIDEBOARD)
        if piece.companion:
            log.game.perform(SpecialAction(piece, "companion"))
        put(log.game, piece, "hand", act_of(player))


def play(log: Narration, fact: Fact) -> None:
    player, link = log.recorder.seats[fact.player], fact.card
    main_phase(log.game)
    log.recorder.set_time(fact.time)
    if link:
        piece = source_of_play(log, fact, player, link)
        log.game.mana[player].lands_played += 1
        log.told()
        log.enter(piece, None, player, log.named(link.name)[1] if piece.card else None, link.oid)
        _anchor(log, piece, link)
        check_state(log.game)


def _push(
    log: Narration, action: Action, piece: Piece, source: Piece, player: Seat, targets: list[Piece | Seat]
) -> StackItem:
    says, plan = action.fact.says, action.plan
    item = StackItem(
        piece, source, player, plan.face, plan.ability, plan.effects, effect_of(piece), source.moves, plan.paid, says.x,
        action.told,
    )  # fmt: skip
    log.item_of[action], log.action_of[item], item.won_flip = item, action, action.won_flip
    if says.how and (repeated := _REPEATED.search(says.how)):
        item.repeats = read_number(repeated[1])
    if plan.has_additional_cost and _follows_a_payment(log, action):
        item.paid += ("additional",)
    if plan.renames:
        log.renamed += [target for target in targets if isinstance(target, Piece)]
    if says.modes or says.costs or says.x is not None:
        log.table.announce_choices(piece, action.fact)
    for at, target in enumerate(targets):
        share = says.amounts[at] if at < len(says.amounts) else None
        log.recorder.target(piece, target, share)
        item.targets += (Aim.at(target, share),)
    if not log.game.estimates and plan.aims_at_spells and not action.stopped:
        log.contested.update(other for other in log.game.stack if other.piece in targets)
    push(log.game, item)
    return item


def _follows_a_payment(log: Narration, action: Action) -> bool:
    previous = log.look.facts[action.index - 1]
    is_loose = previous not in log.look.parents and previous.verb in ("move", "add-counters", "choose", "reveal")
    return bool(action.payments) or (is_loose and previous.player == action.fact.player)


def _is_friendly(plan: Plan) -> bool:
    """Whether its target is likely to be its controller's own."""
    aim = plan.aim
    if aim is None or Relation.YOURS in aim.what.terms or (plan.aims_at_graveyard and not isinstance(aim, fx.Exile)):
        return True
    if isinstance(aim, fx.Pump):
        change = aim.toughness.factor if isinstance(aim.toughness, Times) else aim.toughness
        return not isinstance(change, int) or change >= 0
    return isinstance(aim, fx.Attach | fx.AddCounters | fx.Untap | fx.Regenerate)


def _targets(log: Narration, action: Action, player: Seat) -> list[Piece | Seat]:
    if not action.fact.targets:
        return []
    plan, recorder = action.plan, log.recorder
    zones = ("stack", "battlefield") if plan.aims_at_spells else ("battlefield", "stack", "graveyard")
    zones = ("graveyard", "battlefield") if plan.aims_at_graveyard else zones
    found: list[Piece | Seat] = []
    for target in action.fact.targets:
        if isinstance(target, int):
            found.append(recorder.seats[target])
            continue
        taken = [piece for piece in found if isinstance(piece, Piece)]
        piece = find(log, target, zones, player if _is_friendly(plan) else recorder.other(player), taken, insist=False)
        if plan.aims_at_spells and piece.zone != "stack":  # an ability goes by its source's name
            piece = next((item.piece for item in reversed(log.game.stack) if item.source is piece), piece)
        found.append(piece)
    return found


def _pay(log: Narration, item: StackItem, action: Action, gap: int | None) -> None:
    game = log.game
    unpaid: tuple[fx.Effect, ...] | list[fx.Effect] = action.plan.costs
    for payment in action.payments:
        unpaid = [cost for cost in unpaid if not isinstance(cost, PAYS[kind_of(payment)])]
        item.did = True
        tell(log, payment, cost_of(item.piece), item)
    if game.estimates and action.mana:
        _pay_mana(log, item, action, gap)
    if game.estimates and unpaid:
        pay_costs(game, item, list(unpaid))
    if action.payments or unpaid:
        check_state(game)


def _pay_mana(log: Narration, item: StackItem, action: Action, gap: int | None) -> None:
    """Mana is made before a spell gets its id, so what it used up shows as a gap."""
    game, player, reason = log.game, item.controller, cost_of(item.piece, estimated=True)
    if "delve" in item.face.keywords and item.piece is item.source and not action.payments:
        item.delved = tuple(delve(log, item, action.mana, gap))
    for piece in item.delved:
        put(game, piece, "exile", reason)
    used, mana = len(item.delved), action.mana - len(item.delved)
    if item.face.keywords and item.piece is item.source and not _TAPS_OTHERS.isdisjoint(item.face.keywords):
        for piece in convoke(log, item, mana):
            game.perform(Tap(piece, True, reason))
            mana -= 1
    spare = gap - used if gap is not None else log.spare_ids() if game.mana[player].costly else None
    cost = "" if any(fact.verb == "lose-life" for fact in action.payments) else action.plan.mana_cost
    for source in pay_mana(log, player, mana, cost, item.piece, spare):
        put(game, source, "graveyard", reason, "sacrifice")
        used += 1
    if gap and used:
        log.ids.skip(-min(used, max(gap, 0)))
        log.guesses.contradictions[ID_GAP] -= gap == used


def _is_a_response(log: Narration, action: Action, player: Seat) -> bool:
    """Whether the spell may have been cast at any time."""
    stack = log.game.stack
    if action.plan.face.instant_speed or player is not log.game.active or "sneak" in action.plan.paid:
        return True
    return bool(action.fact.says.how and stack) and log.is_held(stack[-1])


def cast_spell(log: Narration, fact: Fact) -> None:
    game, action, link = log.game, log.look.actions[fact], fact.card
    player, parent, plan = log.recorder.seats[fact.player], log.resolving, action.plan
    if parent is None and _is_a_response(log, action, player):
        respond(log, action, link.oid - 1 if link and link.oid and log.counts_ids else None)
    elif parent is None:
        main_phase(game)
    log.recorder.set_time(fact.time)
    targets = _targets(log, action, player)
    if parent and link:
        piece = cast_by(log, parent, link, player)
    else:
        piece = prepared_copy(log, link, player) or source_of_play(log, fact, player, link)
    if fact.says.other >= 0:  # the client has put a player's name in place of the card's
        log.recorder.identify(piece, None, 0)
    was_in_hand = piece.zone == "hand"
    if piece.zone == "stack" or not piece.live:
        piece = from_hand(log, link, player, 0)
    face = plan.face if piece.card else NO_FACE
    fused = link is not None and "/" in link.name and "fuse" in face.keywords
    game.perform(CastSpell(piece, face, parent.piece if parent else None, fused))
    if piece.controller is not player:
        game.perform(GainControl(piece, player, act_of(player)))
    gap = _anchor(log, piece, link)
    game.playable.pop(piece, None)
    log.told()
    item = _push(log, action, piece, piece, player, targets)
    if not _EXILED_AFTER.isdisjoint(plan.paid) or (
        fact.says.origin == "graveyard" and not plan.paid and not face.types
    ):
        item.flashback = True
    elif was_in_hand and "rebound" in face.keywords:
        item.destination = "exile"
    _pay(log, item, action, gap)
    finish_begun(log)


def activate(log: Narration, fact: Fact) -> None:
    game, action, link = log.game, log.look.actions[fact], fact.card
    player, ability = log.recorder.seats[fact.player], action.plan.ability
    if link is None:
        return
    loyalty = ability.kind is AbilityKind.LOYALTY or bool(
        action.payments and action.payments[-1].says.counter == "loyalty"
    )
    if (loyalty or ability.name in _AS_A_SORCERY) and player is game.active:
        main_phase(game)
    else:
        respond(log, action, None)
    log.recorder.set_time(fact.time)
    zone, source = action.plan.zone, known(log, link)
    if not source or source.oid != link.oid or not source.live:
        zones = (zone,) if link.oid and ability.costs else (zone, *_ANYWHERE)
        source = find(log, link, zones, player, insist=bool(ability.costs))
    if source.permanent and source.controller is not player and not link.oid:
        source = lookalike(log, link, ("battlefield",), player) or source
    targets = _targets(log, action, player)
    if source.live:
        log.told()
        piece = game.perform(PutAbility("loyalty" if loyalty else "activated", source, fact.says.text, player)).piece
        _pay(log, _push(log, action, piece, source, player, targets), action, None)


def trigger(log: Narration, fact: Fact) -> None:
    game, action, link = log.game, log.look.actions[fact], fact.card
    player, ability = log.recorder.seats[fact.player], action.plan.ability
    if link is None:
        return
    before_trigger(log, action, link, player)
    log.recorder.set_time(fact.time)
    zones, on_entering = _TRIGGERS_FROM.get(ability.name, _ANYWHERE), Occasion.ENTERS in ability.occasions
    if not link.oid and not on_entering and Occasion.DIES in ability.occasions:
        zones = ("graveyard", *zones)
    source = find(log, link, zones, player, insist=False)
    if ability.name == "madness" and source.zone == "graveyard":
        put(game, source, "exile", effect_of(source))
    if source.permanent and on_entering:
        source.permanent.entry_triggered = True
    targets = _targets(log, action, player)
    if source.live:
        piece = game.perform(PutAbility("triggered", source, fact.says.text, player)).piece
        item = _push(log, action, piece, source, player, targets)
        note_cause(log, item)
        if not fact.says.text and not item.effects and action.hold < 0:
            log.doubt(fx.Stake.LIFE)
        if deals_damage(ability.occasions):
            item.that_much = game.this_turn.combat_damage.get(game.state.objects.get(source.attached or 0, source), 0)
    if game.ceasing and log.next_verb() != "trigger":
        cease_tokens(game)
