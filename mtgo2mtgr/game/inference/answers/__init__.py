"""Answers the rules' questions. Each answer that the log does not settle is a choice point."""

from collections.abc import Callable
from typing import Any

from ...rules import questions
from ...state.game import Question
from ..mana import which_payment
from ..run import Run
from . import amounts, effects, hidden_cards, lands, objects

ANSWERS: dict[type[Question[Any]], Callable[[Run, Any], Any]] = {
    questions.Happens: effects.happens,
    questions.IsPermanentSpell: effects.is_permanent_spell,
    questions.PaysToUntap: lands.pays_to_untap,
    questions.WhichPayment: which_payment,
    questions.WhichObjects: objects.which_objects,
    questions.WhichFromHand: objects.which_from_hand,
    questions.WhichAreKept: objects.which_are_kept,
    questions.WhichBlockersDie: objects.which_blockers_die,
    questions.HowManyFound: hidden_cards.how_many_found,
    questions.WhichHiddenCard: hidden_cards.which_hidden_card,
    questions.ExploresALand: hidden_cards.explores_a_land,
    questions.HowMuchLife: amounts.how_much_life,
    questions.IsLethal: amounts.is_lethal,
}
