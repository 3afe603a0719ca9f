"""Whether effects happen that are optional, or whose conditions cannot be checked."""

from collections import Counter

from ....cards import effects as fx
from ....cards.mana_costs import ManaCost, read_mana_cost
from ....cards.model import Face, Occasion
from ....cards.stakes import stakes_of
from ....cards.terms import Circumstance, NotPaid, Who
from ...rules.questions import Happens, IsPermanentSpell
from ...state.objects import GameObject, Player, Subject
from ...state.stack import StackItem
from ..choice_points import IDS, ORDER, Affects, Topic, face_of, hand_of, life_of, mana_of, presence_of
from ..mana import can_pay
from ..played_turn import OpenChoice
from ..priors import Situation
from ..run import UNLIKELY, Run

REMOVING = (fx.Exile, fx.Sacrifice, fx.Destroy, fx.Bounce, fx.Tuck, fx.Bury, fx.Counter)
USING_IDS = (*REMOVING, fx.ExileFromHand, fx.Search, fx.Reanimate, fx.Regrow, fx.Blink, fx.ReturnExiled)
_PRICES = (fx.PayMana, fx.Sacrifice, fx.GetEnergy, fx.Transform)
_ALWAYS_STATED = (fx.Draw, fx.Discard, fx.CreateToken, fx.Mill, fx.Bounce)
_TRIGGER_SENTENCES = 4  # after a sacrifice, for the trigger that it sets off
_DID = Circumstance.DID
_AFFECTED = {fx.Stake.LIFE: Affects.LIFE, fx.Stake.HAND: Affects.HAND, fx.Stake.LIBRARY: Affects.LIBRARY}


def happens(run: Run, question: Happens) -> bool:
    settled = _as_the_log_shows(run, question)
    if settled is not None:
        return settled
    item = question.item
    effect = question.effect
    if_so = _effects_of(run, item, effect, question.subjects)
    if_not: Counter[Topic] = Counter()
    for penalty in item.effects[item.done : item.done + 1]:
        if penalty.when == fx.DID_NOT:
            if_not = _effects_of(run, item, penalty, _meant(run, item, penalty))
    for reward in _rewards(item):
        if_so.update(_effects_of(run, item, reward, _meant(run, item, reward)))
    if isinstance(effect.when, NotPaid):
        return not _pays_to_avoid(run, question, read_mana_cost(effect.when.cost), if_so)
    if isinstance(effect, fx.PayMana):
        cost = read_mana_cost(effect.cost)
        payer = next(subject for subject in question.subjects if isinstance(subject, Player))
        if not can_pay(run, payer, cost, item):
            return False
        if_so[mana_of(payer)] = -cost.total
    situation = _situation(question)
    if situation is Situation.PICKS_THE_FIRST:
        run.note_sign(OpenChoice.ONE_OF_TWO_KEYWORDS, fx.Stake.LIFE)
        if_so[ORDER] = 1
    hint = 1.0
    if if_so[IDS] > if_not[IDS]:
        hint = run.hint_from_ids()
    elif if_so[IDS] < if_not[IDS]:
        hint = 1 / run.hint_from_ids()
    return run.whether(situation, dict(if_so), dict(if_not), hint, item)


def _pays_to_avoid(run: Run, question: Happens, cost: ManaCost, otherwise: Counter[Topic]) -> bool:
    subject = question.subjects[0]
    payer = subject.controller if isinstance(subject, GameObject) else subject
    hint = 1.0 if can_pay(run, payer, cost, question.item) else UNLIKELY
    if otherwise[IDS]:
        hint /= run.hint_from_ids() ** 2
    return run.whether(Situation.PAYS_MANA_IT_HAS, {mana_of(payer): -cost.total}, dict(otherwise), hint, question.item)


def _as_the_log_shows(run: Run, question: Happens) -> bool | None:
    item = question.item
    effect = question.effect
    announcement = run.announcement_of(item)
    if effect.optional and announcement.is_accepted is not None:
        return announcement.is_accepted
    if item.ability.name == "ward":  # it was paid, unless it has a sentence that counters the spell
        return announcement.needed_until < 0
    if item.ability.name == "exploit" and _rewards_exploiting(item.source.face):
        return run.next_trigger(item.source) in range(run.now, run.now + _TRIGGER_SENTENCES)
    if isinstance(effect, fx.Dig | fx.Search) and item.shown:
        return True
    if isinstance(effect, REMOVING) and _all_stay(run, question.subjects):
        return False
    for number, following in enumerate(item.effects[item.done :], item.done):
        if following.when not in (_DID, fx.DID_NOT):
            break
        followed = _is_seen_to_happen(run, item, number)
        if followed is not None:
            return followed == (following.when is _DID)
    if effect.optional and isinstance(effect, fx.Bounce):  # it would have had a sentence
        return False
    return None


def _rewards_exploiting(face: Face) -> bool:
    return any(Occasion.EXPLOITS in ability.occasions for ability in face.abilities)


def _all_stay(run: Run, subjects: list[Subject]) -> bool:
    return all(isinstance(subject, GameObject) and run.stays(subject) for subject in subjects)


def _is_seen_to_happen(run: Run, item: StackItem, number: int) -> bool | None:
    effect = item.effects[number]
    if number in item.left_to_caller:
        return True
    if isinstance(effect, _ALWAYS_STATED) and not effect.optional:
        return False
    if isinstance(effect, REMOVING) and effect.who is Who.SELF and run.stays(item.source):
        return False
    return None


def _rewards(item: StackItem) -> list[fx.Effect]:
    """The effects that follow with an "if you do"."""
    rewards = []
    for effect in item.effects[item.done :]:
        if effect.when is not Circumstance.DID:
            break
        rewards.append(effect)
    return rewards


def _meant(run: Run, item: StackItem, effect: fx.Effect) -> list[Subject]:
    """The subjects of an effect that is still to come, where they are plain to see."""
    if effect.who is Who.SELF:
        return [item.source]
    if effect.who is Who.YOU:
        return [item.controller]
    if effect.who in (Who.OPPONENT, Who.THAT_PLAYER):
        return [run.game.opponent(item.controller)]
    return []


def _situation(question: Happens) -> Situation:
    effect = question.effect
    if isinstance(effect, fx.PayMana) and effect.who is Who.YOU:
        return Situation.PAYS_MANA_IT_HAS
    if isinstance(effect, fx.PayLife):
        return Situation.PAYS_LIFE_FOR_EFFECT
    if isinstance(effect, _PRICES):
        return Situation.ACCEPTS_PRICE
    following = question.item.effects[question.item.done :]
    if isinstance(effect, fx.Pump) and following and following[0].when == fx.DID_NOT:
        return Situation.PICKS_THE_FIRST
    if question.is_condition_known:
        return Situation.ACCEPTS_GIFT
    if isinstance(effect, fx.Damage | fx.Dig):
        return Situation.MEETS_UNSEEN_CONDITION_FOR_DAMAGE
    return Situation.MEETS_UNSEEN_CONDITION


def _effects_of(run: Run, item: StackItem, effect: fx.Effect, subjects: list[Subject]) -> Counter[Topic]:
    """What an effect would change, as far as checks and doubt are concerned."""
    effects = Counter({(_AFFECTED[stake], None): 1 for stake in stakes_of(effect) if stake in _AFFECTED})
    changes: Counter[Topic] = Counter(effects if not isinstance(effect, fx.Damage) else ())
    for subject in subjects:
        if isinstance(effect, USING_IDS):
            changes[IDS] += 2 if isinstance(effect, fx.Blink) else 1
        if isinstance(subject, Player):
            changes.update(_effects_on_player(run, effect, subject))
        elif isinstance(effect, (*REMOVING, fx.Damage)):
            changes[presence_of(subject)] = -1
        elif isinstance(effect, fx.Transform):
            changes[face_of(subject)] = 1
    return changes


def _effects_on_player(run: Run, effect: fx.Effect, player: Player) -> dict[Topic, int]:
    if isinstance(effect, fx.GainLife | fx.LoseLife | fx.PayLife | fx.Damage):
        amount = effect.amount if isinstance(effect.amount, int) else 1
        return {life_of(player): amount if isinstance(effect, fx.GainLife) else -amount}
    if isinstance(effect, fx.ExileFromHand) and effect.revealed:
        return {hand_of(run.game.opponent(player)): -1}
    if isinstance(effect, fx.ExileFromHand | fx.PutFromHand):
        return {hand_of(player): -1}
    if isinstance(effect, fx.Search | fx.Dig | fx.Wish):
        return {hand_of(player): 1}
    return {}


def is_permanent_spell(run: Run, question: IsPermanentSpell) -> bool:
    """A spell that has neither targets nor sentences of its own is taken for a permanent."""
    announcement = run.announcement_of(question.item)
    does_something = announcement.fact.targets or announcement.needed_until >= 0
    return not does_something or run.stays(question.item.obj)
