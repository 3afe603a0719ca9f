"""Damage whose amount, or whose victim's toughness, is not known."""

from ...rules.questions import HowMuchLife, IsLethal
from ..choice_points import IDS, Option, life_of, presence_of
from ..priors import Situation
from ..run import Run

_LEAST_USUAL = 2
_MOST_USUAL = 4


def how_much_life(run: Run, question: HowMuchLife) -> int:
    """It is likeliest to be what is usual for a source of that cost. Only the end of the game can show more."""
    player = question.player
    usual = min(max(question.source.face.mana_value * 2 // 3, _LEAST_USUAL), _MOST_USUAL)
    amounts = dict.fromkeys([*range(2 * usual + 1), max(player.life, 0)])
    options = [
        Option(amount, 1 / (1 + min(abs(amount - usual), _MOST_USUAL)), {life_of(player): -amount})
        for amount in amounts
    ]
    label = run.choose(run.key("how much life"), options)
    assert isinstance(label, int)
    return label


def is_lethal(run: Run, question: IsLethal) -> bool:
    creature = question.creature
    if run.stays(creature):
        return False
    situation = Situation.KILLS_WITH_AIMED_DAMAGE if question.is_aimed else Situation.KILLS_WITH_OTHER_DAMAGE
    return run.whether(situation, {IDS: 1, presence_of(creature): -1}, hint=run.hint_from_ids())
