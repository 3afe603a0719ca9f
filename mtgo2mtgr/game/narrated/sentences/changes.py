"""Sentences about tokens, counters, life, and permanents that change."""

from ....cards import effects as fx
from ...record.pieces import Piece
from ...record.reasons import UNKNOWN, act_of, effect_of
from ...rules import damage
from ...rules.characteristics import become, reprint, resize, types_with
from ...rules.effects.permanents import set_level
from ...rules.events import (
    BecomeDayOrNight,
    ChangeCounters,
    ChangeLife,
    CreateEmblem,
    CreateToken,
    Damage,
    GainControl,
    Tap,
    Transform,
)
from ...rules.measures import Scope
from ...rules.state import GameState
from ...rules.zones import add_counters, attach, remove, settle_in
from ..finding import find, known, lookalike
from .context import FIELD, Told

_UNDESCRIBED = fx.CreateToken()


def token(told: Told) -> None:
    log, game, says, player = told.log, told.log.game, told.fact.says, told.player
    player = log.recorder.seats[says.other] if says.other >= 0 else player
    effect = told.effect if isinstance(told.effect, fx.CreateToken) else _UNDESCRIBED
    named = game.cards.token(game.cards.singular(says.text) if says.count != 1 else says.text, effect.token)
    attacking = log.recorder.other(player) if effect.attacking and game.combat else None
    made, size = [], None
    if effect.size is not None and told.item and game.estimates:
        told.item.it = told.item.it or tuple(game.holding.get(told.item.source, ())[-1:])
        size = Scope.of(game, told.item).amount(effect.size)
    for _ in range(says.count):
        piece = game.perform(CreateToken(named, player, told.reason, tapped=effect.tapped, attacking=attacking)).piece
        log.orphans.claim(piece, log.now)
        settle_in(game, piece)
        made.append(piece)
        if size is not None:
            game.perform_all(become(piece, types_with(piece, "creature"), (size, size), told.reason.as_estimate()))
            game.perform_all(resize(piece, told.reason.as_estimate()))
        for host in told.holders() if told.fact.targets else ():
            if isinstance(host, Piece):
                attach(game, piece, host, told.reason)
    if attacking and game.combat:
        game.combat.attackers |= dict.fromkeys(made, attacking)
    if told.item:
        told.item.it, game.holding[told.item.source] = tuple(made), made
        if isinstance(effect, fx.Amass) and made and game.estimates and not game.choices.counts_counters("+1/+1"):
            amount = effect.amount if isinstance(effect.amount, int) else 1
            add_counters(game, made[0], "+1/+1", amount, told.reason.as_estimate())


def counters(told: Told) -> None:
    game, item, name, count = told.log.game, told.item, told.fact.says.counter, told.fact.says.count
    for holder in told.holders():
        reason = effect_of(holder) if isinstance(holder, Piece) and told.reason is UNKNOWN else told.reason
        if told.fact.verb == "add-counters":
            add_counters(
                game, holder, name, count, game.recorder.causes["lore"] if name == "lore" and not item else reason
            )
            continue
        if holder.counters.get(name, 0) < count and name != "poison":  # it entered with more than was known
            add_counters(game, holder, name, count - holder.counters.get(name, 0), game.unexplained)
        add_counters(game, holder, name, -count, reason)
        if item:
            item.that_much = count
        elif isinstance(holder, Piece) and game.estimates:
            _tap_for_mana(game, holder, name)


def _tap_for_mana(game: GameState, piece: Piece, counter: str) -> None:
    """A counter that is removed with nothing on the stack behind it pays for a mana ability."""
    reason, scope = game.by_text_of(piece), Scope(game, piece.controller, piece)
    for ability in piece.facts.mana:
        if any(isinstance(cost, fx.RemoveCounters) and cost.counter == counter for cost in ability.costs):
            if any(isinstance(cost, fx.Tap) for cost in ability.costs):
                game.perform(Tap(piece, True, reason))
            if any(isinstance(effect, fx.Sacrifice) and scope.holds(effect.when) for effect in ability.effects):
                remove(game, piece, "graveyard", reason, "sacrifice")


def proliferate(told: Told) -> None:
    for holder in told.holders():
        poisoned = not isinstance(holder, Piece) and holder.poison > 0
        for name in [*holder.counters, "poison"] if poisoned else list(holder.counters):
            add_counters(told.log.game, holder, name, 1, told.reason)


def poison(told: Told) -> None:
    told.log.game.perform(ChangeCounters(told.player, "poison", told.fact.says.count - told.player.poison, told.reason))


def life(told: Told) -> None:
    game, count = told.log.game, told.fact.says.count
    for event in game.this_turn.history[-1:] if told.fact.says.cost and not told.item else ():
        if (
            isinstance(event, ChangeLife)
            and event.reason.estimated
            and (event.player, event.change) == (told.player, -count)
        ):
            return  # it has just been estimated, as the cost of what the last sentence told
    game.perform(ChangeLife(told.player, count if told.fact.verb == "gain" else -count, told.reason))


def control(told: Told) -> None:
    if link := told.fact.card:
        piece = find(told.log, link, FIELD, told.log.recorder.other(told.player))
        told.log.game.perform(GainControl(piece, told.player, told.reason))


def transform(told: Told) -> None:
    log, game = told.log, told.log.game
    if link := told.fact.card:
        piece = known(log, link) or lookalike(log, link, FIELD, None) or find(log, link, FIELD, told.player)
        if piece.facts.name != link.name and piece.permanent:
            game.perform(Transform(piece, told.reason))
        game.perform_all(reprint(piece, told.reason))
        settle_in(game, piece)


def turn_face_up(told: Told) -> None:
    """Or, for `unmask`, only show what it is."""
    log, link, turns = told.log, told.fact.card, told.fact.verb == "face-up"
    if link:
        piece = (not turns and log.face_down.get(link.name)) or find(log, link, FIELD, told.player)
        key = log.guesses.key(log.at, "face up")
        learnt = log.guesses.revisions.names.get(key)
        name = told.fact.says.text or (learnt.name if learnt else "")
        if not name:
            log.turned_up[piece] = key
            log.game.perform_all(become(piece, "creature", None, act_of(told.player)))
            return
        log.recorder.identify(piece, log.named(name), 0)
        log.orphans.bind(piece, learnt.oid if learnt else 0)
        if turns:
            log.game.perform_all(reprint(piece, act_of(told.player)))
            settle_in(log.game, piece)


def fight(told: Told) -> None:
    log, links = told.log, told.fact.cards
    if len(links) == 2 and log.game.estimates:
        player = told.item.controller if told.item else log.game.active
        one = find(log, links[0], FIELD, player)
        damage.fight(
            log.game, one, find(log, links[1], FIELD, log.recorder.other(player), (one,)), told.reason.as_estimate()
        )


def prevent(told: Told) -> None:
    """Or redirect."""
    game, fact, redirects = told.log.game, told.fact, told.fact.verb == "redirect"
    if fact.card is None:
        return
    source = find(told.log, fact.card, ("battlefield", "stack", "graveyard"), game.active, insist=False)
    for target in told.holders():
        if redirects:
            game.perform(Damage(source, target, fact.says.count, UNKNOWN))
        if game.combat and game.estimates and source.permanent:
            game.combat.prevented.add((source, target if isinstance(target, Piece) and not redirects else None))
        elif not redirects:
            game.perform(Damage(source, target, fact.says.count, UNKNOWN, prevented=True))
            for item in game.stack:
                item.targets = tuple(
                    aim for aim in item.targets if item.source is not source or aim.target is not target
                )


def stated_damage(told: Told) -> None:
    game, fact = told.log.game, told.fact
    if fact.card is None:
        return
    source = find(told.log, fact.card, ("battlefield", "stack", "graveyard"), game.active, insist=False)
    if told.reason.cause == "rule:combat-damage" and game.combat:
        game.combat.stated.add(source)
    for target in told.holders():
        damage.deal_damage(game, source, target, fact.says.count, told.reason)


def level(told: Told) -> None:
    if told.fact.card:
        set_level(told.log.game, find(told.log, told.fact.card, FIELD, told.player), told.fact.says.count)


def prepare(told: Told) -> None:
    if told.fact.card:
        told.log.prepared.add(find(told.log, told.fact.card, FIELD, told.player))


def emblem(told: Told) -> None:
    told.log.game.perform(CreateEmblem(told.fact.says.text.strip('"'), told.player, told.reason))


def day_night(told: Told) -> None:
    game = told.log.game
    game.perform(BecomeDayOrNight(told.fact.says.text, told.reason if game.step else game.recorder.causes["day-night"]))


def no_trigger(told: Told) -> None:
    told.log.ids.skip(1)  # it got as far as waiting
