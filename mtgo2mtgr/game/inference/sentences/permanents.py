"""Sentences about tokens, and about permanents that change."""

from ....cards import effects as fx
from ....cards.model import Named
from ....cards.terms import CardType, Duration, Filter
from ....mapping.facts import Link
from ...rules.attachments import attach
from ...rules.characteristics import UNKNOWN_SIZE, add_bonus, refresh
from ...rules.entering import settle_in, transform
from ...rules.permanents import CREATURE, add_counters
from ...rules.scope import Scope
from ...state import events
from ...state.causes import NOT_STATED, SURELY_BY_RULE, Rule, act_of, effect_of
from ...state.game import FOR_EVER, Modifier
from ...state.objects import Bonus, GameObject, Kind, new_object
from ...state.steps import Step
from ..links import BATTLEFIELD, find, known
from ..lookalikes import lookalike
from ..ring import ring_of
from ..run import Run, Unnamed
from .change import Change, subjects_in

_UNDESCRIBED = fx.CreateToken()
_A_CREATURE = Filter((CardType("creature"),))


def on_token(run: Run, change: Change) -> None:
    game = run.game
    says = change.fact.says
    cards = run.background.cards
    player = game.players[says.other] if says.other >= 0 else change.player
    effect = change.effect if isinstance(change.effect, fx.CreateToken) else _UNDESCRIBED
    named = cards.token(says.text if says.count == 1 else cards.singular(says.text), effect.token)
    if named[1].size is None:
        named = _as_an_earlier_token(run, named)
    attacking = game.opponent(player) if effect.attacking and game.combat else None
    size = _size_of_tokens(run, change, effect)
    tokens = [new_object(Kind.TOKEN, player, named) for _ in range(says.count)]
    for token in tokens:
        game.apply(events.CreateToken(token, named, change.cause, is_tapped=effect.tapped, attacking=attacking))
        run.orphans.claim(token, run.now)
        settle_in(game, token)
        if size is not None:
            add_bonus(
                game, token, Bonus(traits=CREATURE, base=(size, size)), change.cause.certain(False), is_lasting=True
            )
        if change.fact.targets:
            _attach_token(run, change, token)
    if change.item and tokens:
        change.item.it = tuple(tokens)
        game.apply(events.Link(change.item.source, change.item.it))
        if isinstance(effect, fx.Amass) and isinstance(effect.amount, int):
            add_counters(game, tokens[0], "+1/+1", effect.amount, change.cause.certain(False))


def _as_an_earlier_token(run: Run, named: Named) -> Named:
    """A token that the text does not describe is likely a copy of one that has its name."""
    for obj in reversed(run.game.battlefield):
        if obj.card and obj.face.name == named[1].name and obj.face.size:
            return obj.card, obj.face
    return named


def _size_of_tokens(run: Run, change: Change, effect: fx.CreateToken) -> int | None:
    """The X of an X/X token."""
    item = change.item
    if effect.size is None or item is None or not run.background.estimates:
        return None
    item.it = item.it or run.game.linked.get(item.source, ())[-1:]
    return Scope.of(run.game, item).amount(effect.size)


def _attach_token(run: Run, change: Change, token: GameObject) -> None:
    for host in subjects_in(run, change):
        if isinstance(host, GameObject):
            attach(run.game, token, host, change.cause)


def on_emblem(run: Run, change: Change) -> None:
    emblem = new_object(Kind.EMBLEM, change.player)
    run.game.apply(events.CreateEmblem(emblem, change.fact.says.text.strip('"'), change.cause))


def on_tempt(run: Run, change: Change) -> None:
    ring = ring_of(run, change.player, change.cause)
    if change.fact.card:
        run.memory.ring_bearers[ring] = find(run, change.fact.card, BATTLEFIELD, change.player)


def on_control(run: Run, change: Change) -> None:
    if change.fact.card:
        permanent = find(run, change.fact.card, BATTLEFIELD, run.game.opponent(change.player))
        is_for_this_turn = isinstance(change.effect, fx.GainControl) and change.effect.duration is Duration.THIS_TURN
        run.game.apply(events.GainControl(permanent, change.player, change.cause, is_for_this_turn))


def on_transform(run: Run, change: Change) -> None:
    """Handle "Delver of Secrets transforms into Insectile Aberration". The link names the new face."""
    link = change.fact.card
    if link is None:
        return
    permanent = (
        known(run, link) or lookalike(run, link, BATTLEFIELD, None) or find(run, link, BATTLEFIELD, change.player)
    )
    if permanent.face.name == link.name:
        return
    cause = change.cause
    if cause is NOT_STATED and not permanent.traits.isdisjoint(("daybound", "nightbound")):
        cause = SURELY_BY_RULE[Rule.DAY_NIGHT]
    elif cause is NOT_STATED:
        cause = effect_of(permanent, is_certain=True)
    transform(run.game, permanent, cause)


def on_face_up(run: Run, change: Change) -> None:
    """The sentence may not say what the card is. Then a later mention does, and the search comes back with that."""
    if change.fact.card is None:
        return
    permanent = find(run, change.fact.card, BATTLEFIELD, change.player)
    key = run.key("which face")
    link = Link(change.fact.says.text) if change.fact.says.text else run.name_learnt(key)
    cause = act_of(change.player)
    if link is None:
        run.memory.unnamed[permanent] = Unnamed(key, _A_CREATURE)
        add_bonus(run.game, permanent, Bonus(traits=frozenset({UNKNOWN_SIZE})), cause, is_lasting=True)
        return
    if permanent.is_hidden:
        run.game.apply(events.Identify(permanent, run.named(link.name)))
    run.ids.bind(permanent, link.oid)
    refresh(run.game, permanent, cause)


def on_unmask(run: Run, change: Change) -> None:
    """Handle a sentence that shows what a face-down card is, as it leaves or as the game ends."""
    link = change.fact.card
    if link is None:
        return
    card = run.memory.face_down.get(link.name) or find(run, link, BATTLEFIELD, change.player)
    if card.is_hidden and card.exists:
        run.game.apply(events.Identify(card, run.named(change.fact.says.text)))


def on_level(run: Run, change: Change) -> None:
    if change.fact.card:
        permanent = find(run, change.fact.card, BATTLEFIELD, change.player)
        if permanent.is_permanent:
            run.game.apply(events.SetLevel(permanent, change.fact.says.count))


def on_prepare(run: Run, change: Change) -> None:
    if change.fact.card:
        permanent = find(run, change.fact.card, BATTLEFIELD, change.player)
        run.game.apply(events.Modify(Modifier.PREPARED, permanent, FOR_EVER))


def on_day_or_night(run: Run, change: Change) -> None:
    cause = change.cause
    if run.game.step is Step.UNTAP or cause is NOT_STATED:
        cause = SURELY_BY_RULE[Rule.DAY_NIGHT]
    run.game.apply(events.BecomeDayOrNight(change.fact.says.text, cause))
