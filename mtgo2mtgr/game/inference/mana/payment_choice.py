"""The choice of how a cost is paid, and the check that the mana was there."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ....cards.effects import Stake
from ....cards.mana_costs import ManaCost
from ...rules.mana import Payment
from ...rules.questions import WhichPayment
from ...state.objects import Player
from ...state.stack import StackItem
from ..checks import Check, Need
from ..choice_points import IDS, Option, Topic, color_of, life_of, mana_of, presence_of
from ..played_turn import OpenChoice
from ..priors import Situation
from ..run import LIKELY, UNLIKELY, Run
from .assignment import Match
from .bill import Attempt, Bill, life_for
from .resources import Price, Resort, resources_for

_MOST_USED_UP = 12
_USE_IDS = (Price.DELVE, Price.SACRIFICE)
_COST_LIFE = (Price.PAIN, Price.PHYREXIAN_LIFE)


class _Way(Struct, frozen=True):
    """One option for paying a bill."""

    label: str
    attempt: Attempt
    weight: float = 1.0
    hint: float = 1.0


def _bill(run: Run, question: WhichPayment) -> Bill:
    player = question.player
    until = run.seen.next_turn_of(player.seat, run.now)
    later = [symbol for ahead in run.seen.costs_ahead(player.seat, run.now, until) for symbol in ahead.symbols]
    return Bill(question.cost, player.pool, resources_for(run, question, until), later)


def can_pay(run: Run, player: Player, cost: ManaCost, item: StackItem) -> bool:
    """Whether a player has the mana that a spell or ability asks for as it resolves."""
    return not _bill(run, WhichPayment(player, cost, item, is_casting=False)).cheapest().match.missing


def which_payment(run: Run, question: WhichPayment) -> Payment:
    bill = _bill(run, question)
    attempt = bill.cheapest()
    if bill.resources.resorts:
        attempt = _choose(run, question, list(_ways_to_pay(run, bill, attempt)))
        _note_resorts(run, bill.resources.resorts, attempt)
    if attempt.match.missing and question.is_cost_known and not run.is_late:
        _fail(run, question.player, attempt.match)
    return attempt.payment()


def _note_resorts(run: Run, resorts: list[Resort], attempt: Attempt) -> None:
    """Use up the floating mana that was spent, and note where the player may have paid otherwise."""
    for resort in attempt.resorts:
        if resort.obj and resort.price is Price.FLOATING:
            del run.turn.floatable[resort.obj]
    if any(resort.price is Price.PAIN and resort not in attempt.resorts for resort in resorts):
        run.note_sign(OpenChoice.PAIN_UNUSED, Stake.LIFE)
    if attempt.life:
        run.note_sign(OpenChoice.LIFE_FOR_MANA, Stake.LIFE)
    if 0 < _delved(attempt.resorts) < _delved(resorts):
        run.note_sign(OpenChoice.UNSEEN, Stake.GRAVEYARD)


def _delved(resorts: Iterable[Resort]) -> int:
    return sum(resort.price is Price.DELVE for resort in resorts)


def _choose(run: Run, question: WhichPayment, ways: list[_Way]) -> Attempt:
    if len(ways) == 1:
        return ways[0].attempt
    spare = None
    if any(way.attempt.ids for way in ways):
        spare = run.spare_ids()
        if run.turn.gap > 0:  # mana that is made beforehand uses its ids before the spell gets one
            spare = max(spare or 0, 0) + run.turn.gap
    options = []
    for way in ways:
        hint = way.hint
        if spare is not None:
            hint *= _hint_from_ids(way.attempt.ids, spare)
        options.append(Option(way.label, way.weight, _effects(question.player, way.attempt), hint))
    label = run.choose(run.key("payment", question.item), options)
    return next(way.attempt for way in ways if way.label == label)


def _hint_from_ids(used: int, spare: int) -> float:
    if used > max(spare, 0):
        return UNLIKELY**2
    return LIKELY if used == spare else 1.0


def _effects(player: Player, attempt: Attempt) -> dict[Topic, int]:
    effects = {life_of(player): -attempt.life, IDS: attempt.ids}
    effects[mana_of(player)] = -len(attempt.match.uses) - attempt.match.missing
    for resort in attempt.resorts:
        if resort.obj and resort.price is Price.SACRIFICE:
            effects[presence_of(resort.obj)] = -1
    return effects


def _ways_to_pay(run: Run, bill: Bill, cheapest: Attempt) -> Iterator[_Way]:
    yield _Way("cheapest", cheapest)
    if cheapest.ids:
        yield _Way("nothing used up", bill.cheapest(barred=_USE_IDS), hint=UNLIKELY)
    if cheapest.life:
        yield _Way("no life", bill.cheapest(barred=_COST_LIFE), hint=UNLIKELY)
    if not cheapest.match.uses:
        return
    others = [
        resort
        for resort in bill.distinct([*cheapest.resorts, *bill.resources.resorts])
        if resort not in cheapest.resorts
    ]
    yield from _ways_that_use_up_more(run, bill, cheapest, others)
    yield from _ways_that_cost_more_life(run, bill, cheapest, others)
    if helpers := [resort for resort in others if resort.price is Price.HELPER]:
        helped = bill.cheapest((*cheapest.resorts, *helpers[: len(cheapest.match.uses)]))
        yield _Way("most help", helped, _odds(run, Situation.TAPS_HELPERS_FIRST))


def _ways_that_use_up_more(run: Run, bill: Bill, cheapest: Attempt, others: list[Resort]) -> Iterator[_Way]:
    spent = [resort for resort in others if resort.uses_an_id]
    for count in range(1, min(len(spent), len(cheapest.match.uses), _MOST_USED_UP) + 1):
        is_delved = spent[count - 1].price is Price.DELVE
        weight = _odds(run, Situation.DELVES_MORE if is_delved else Situation.SACRIFICES_NEEDLESSLY)
        yield _Way(f"{count} more used up", bill.cheapest((*cheapest.resorts, *spent[:count])), weight / count)


def _ways_that_cost_more_life(run: Run, bill: Bill, cheapest: Attempt, others: list[Resort]) -> Iterator[_Way]:
    free = {permanent for permanent, _ in bill.resources.free}
    colors = set("".join(bill.cost.symbols))
    for resort in others:
        if resort.price is Price.PAIN and resort.way and (resort.obj not in free or colors & set(resort.way.mana[0])):
            yield _Way(
                "more pain", bill.cheapest((*cheapest.resorts, resort)), _odds(run, Situation.TAKES_NEEDLESS_PAIN)
            )
            break
    symbols = [resort for resort in others if resort.symbol and life_for(resort)]
    situation = Situation.PAYS_LIFE_FOR_ONLY_SYMBOL if bill.cost.total == 1 else Situation.PAYS_LIFE_FOR_SYMBOL
    for count in range(1, len(symbols) + 1):
        yield _Way(
            f"{count} more with life", bill.cheapest((*cheapest.resorts, *symbols[:count])), _odds(run, situation)
        )


def _odds(run: Run, situation: Situation) -> float:
    chance = run.background.priors.chances[situation]
    return chance / (1 - chance)


def _fail(run: Run, player: Player, short: Match) -> None:
    since = run.memory.own_turn_starts[player.seat]
    more_mana = Need(mana_of(player), 1, since)
    if short.missing_generic or not short.missing_symbols:
        run.fail(Check.SHORT_OF_MANA, more_mana, run.another_order(), size=short.missing)
        return
    colors = [Need(color_of(player, letter), 1) for letter in short.missing_symbols[0]]
    run.fail(Check.SHORT_OF_COLOR, more_mana, *colors, run.another_order(), size=short.missing)
