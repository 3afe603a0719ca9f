"""Which objects a player chooses."""

from itertools import combinations

from ....cards import effects as fx
from ....cards.model import CARD_TYPES, Occasion
from ....cards.terms import Value, Who, Zone
from ...rules.questions import WhichAreKept, WhichBlockersDie, WhichFromHand, WhichObjects
from ...state.objects import GameObject, Kind
from ..choice_points import IDS, Option, presence_of
from ..played_turn import OpenChoice
from ..run import LIKELY, UNLIKELY, Run
from ..signs import has_computed_life
from ..vetoes import is_silent_death
from .effects import USING_IDS

_MOST_OPTIONS = 8
_MOST_WEIGHED = 3  # objects that are chosen one by one; more are taken in order of likelihood
_MOST_BLOCKERS = 5  # among which every division of damage is weighed
_TRIGGER_SENTENCES = 4  # after a death, for its trigger
_OWN_SOURCE = 0.2
_DOOMED_ITEMS = 5  # down the stack, for a permanent that is about to be lost anyway


def which_objects(run: Run, question: WhichObjects) -> tuple[GameObject, ...]:
    effect = question.effect
    if not isinstance(effect, USING_IDS):
        return tuple(_for_a_change_in_place(run, question))
    candidates = [obj for obj in question.candidates if not run.stays(obj)]
    count = question.count
    if count is None:
        count = _how_many(run, question, len(candidates))
    if count >= len(candidates):
        return tuple(candidates)
    weights = weights_for_leaving(run, candidates, effect)
    if question.item and question.item.source in weights:  # few give up the permanent whose ability it is
        weights[question.item.source] *= _OWN_SOURCE
    candidates.sort(key=lambda obj: -weights[obj])
    if question.item and has_computed_life(question.item.effects) and len(_unlike(candidates)) > 1:
        run.note_sign(OpenChoice.LIFE_FROM_A_GUESS, fx.Stake.LIFE)
    if count > _MOST_WEIGHED:
        return tuple(candidates[:count])
    chosen = []
    for _ in range(count):
        options = [Option(obj.number, weights[obj], {presence_of(obj): -1}) for obj in _unlike(candidates)]
        chosen.append(run.game.objects[_choose_number(run, "which object", question, options)])
        candidates.remove(chosen[-1])
    return tuple(chosen)


def _unlike(candidates: list[GameObject]) -> list[GameObject]:
    """The first of each name, since nothing tells the others from it."""
    firsts: dict[str, GameObject] = {}
    for obj in candidates:
        firsts.setdefault(obj.face.name, obj)
    return list(firsts.values())[:_MOST_OPTIONS]


def _choose_number(run: Run, what: str, question: WhichObjects, options: list[Option]) -> int:
    label = run.choose(run.key(what, question.item), options)
    assert isinstance(label, int)
    return label


def weights_for_leaving(run: Run, candidates: list[GameObject], effect: fx.Effect) -> dict[GameObject, float]:
    """How likely each object is to be the one that a player gives up, or takes."""
    named_soon = {orphan.name for orphan in run.orphans.due(run.now) if orphan.place is not Zone.BATTLEFIELD}
    doomed = {target.subject for item in run.game.stack[-_DOOMED_ITEMS:] for target in item.targets}
    weights = {}
    for obj in candidates:
        weight = 1 / (1 + obj.face.mana_value)
        if _triggers_as_it_leaves(run, obj):
            weight *= LIKELY**2
        elif isinstance(effect, fx.Sacrifice | fx.Destroy) and is_silent_death(run, obj):
            weight *= UNLIKELY
        if obj.face.name in named_soon:
            weight *= LIKELY
        if obj in doomed:
            weight *= 10
        if obj.kind is Kind.TOKEN:
            weight *= 2
        if "land" in obj.traits and obj.is_permanent:
            weight *= 0.2 if obj.status.is_tapped else 0.1
        weights[obj] = weight
    return weights


def _triggers_as_it_leaves(run: Run, obj: GameObject) -> bool:
    """A trigger that follows at once suggests so, unless it is the reward for exploiting another creature."""
    trigger = run.next_trigger(obj)
    if trigger is None or trigger > run.now + _TRIGGER_SENTENCES:
        return False
    return Occasion.EXPLOITS not in run.seen.announcements[run.seen.facts[trigger]].plan.ability.occasions


def _how_many(run: Run, question: WhichObjects, most: int) -> int:
    """Choose "any number" of objects. Each uses an id, or two if as many again come of it."""
    effects = question.item.effects if question.item else ()
    each = 2 if any(getattr(effect, "amount", 0) is Value.THAT_MUCH for effect in effects) else 1
    spare = run.spare_ids()
    if spare is None:
        run.note_sign("unknown number", fx.Stake.BATTLEFIELD, fx.Stake.GRAVEYARD)
        return 0
    likeliest = min(max((spare + each - 1) // each, 0), most)
    counts = range(max(likeliest - 2, 0), min(likeliest + 2, most) + 1)
    options = [Option(count, 1, {IDS: each * count}, LIKELY if count == likeliest else 1) for count in counts]
    return _choose_number(run, "how many", question, options)


def _for_a_change_in_place(run: Run, question: WhichObjects) -> list[GameObject]:
    effect = question.effect
    candidates = question.candidates
    if isinstance(effect, fx.Tap | fx.Crew):
        reserved = run.needed_untapped(run.seen.next_turn_of(run.game.active.seat, run.now))
        candidates = [obj for obj in candidates if not obj.status.is_tapped and obj not in reserved]
        candidates.sort(key=lambda obj: obj.status.turn != run.game.turn)
    elif isinstance(effect, fx.Untap):
        candidates = [obj for obj in candidates if obj.status.is_tapped]
    elif question.count is None or question.count < len(candidates):
        run.note_sign(OpenChoice.UNSEEN, fx.Stake.LIFE, fx.Stake.BATTLEFIELD)
    if question.count is None and not (effect.who is Who.EACH and isinstance(effect, fx.Pump | fx.Untap)):
        return []
    return candidates[: question.count]


def which_from_hand(run: Run, question: WhichFromHand) -> GameObject:
    """A player gives up a card that the log will not show again, and a known one before a hidden one."""

    def rank(card: GameObject) -> tuple[bool, bool, int]:
        if card.is_hidden:
            return run.ids.likely.get(card) in run.seen.sightings.last_seen, True, 0
        return run.stays_by_id(card) or _is_played_later(run, card), False, -card.face.mana_value

    return min(question.candidates, key=rank)


def _is_played_later(run: Run, card: GameObject) -> bool:
    for index in run.seen.sightings.arrivals.get(card.face.name, ()):
        if index >= run.now:
            return not run.seen.facts[index].says.origin
    return False


def which_are_kept(run: Run, question: WhichAreKept) -> tuple[GameObject, ...]:
    """Those of a type that was named or, failing that, those that the player goes on to play."""
    named_type = question.item.chosen or question.item.source.status.chosen
    if named_type and question.most is None:
        return tuple(card for card in question.cards if named_type in card.traits)
    likeliest = sorted(question.cards, key=lambda card: not _is_played_later(run, card))
    if question.one_of_each_type:
        return _one_of_each_type(likeliest)
    if question.most is not None:
        return tuple(likeliest[: question.most])
    played = sum(_is_played_later(run, card) for card in likeliest)
    return tuple(likeliest[: max(played, len(likeliest) // 2)])


def _one_of_each_type(cards: list[GameObject]) -> tuple[GameObject, ...]:
    kept = []
    types = set(CARD_TYPES)
    for card in cards:
        if open_types := types & card.traits:
            types.remove(min(open_types))
            kept.append(card)
    return tuple(kept)


def which_blockers_die(run: Run, question: WhichBlockersDie) -> tuple[GameObject, ...]:
    """A player kills as much as they can, by mana value."""
    lethal = question.lethal
    mortal = [blocker for blocker in lethal if not run.stays(blocker) and lethal[blocker] <= question.power]
    weights = weights_for_leaving(run, mortal[:_MOST_BLOCKERS], fx.Destroy())
    groups = [group for size in range(len(weights) + 1) for group in combinations(weights, size)]
    groups = [group for group in groups if sum(lethal[blocker] for blocker in group) <= question.power]
    spare = run.spare_ids()
    options = []
    for number, group in enumerate(groups):
        weight = 1.0
        for blocker in group:
            weight *= 4 * weights[blocker] * (1 + blocker.face.mana_value) ** 2
        effects = {IDS: len(group)} | {presence_of(blocker): -1 for blocker in group}
        options.append(Option(number, weight, effects, UNLIKELY if spare is not None and len(group) > spare else 1))
    label = run.choose(run.key("which blockers"), options)
    assert isinstance(label, int)
    return groups[label]
