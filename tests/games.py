"""A game for testing the rules, with no log."""

from mtgo2mtgr.cards.database.lookup import Cards
from mtgo2mtgr.cards.model import NO_ABILITY, Card, Face
from mtgo2mtgr.cards.oracle.faces import with_text
from mtgo2mtgr.cards.terms import Zone
from mtgo2mtgr.game.rules import combat, questions, stack, turns
from mtgo2mtgr.game.rules.entering import enter
from mtgo2mtgr.game.rules.library import new_card
from mtgo2mtgr.game.rules.state_based import check_state
from mtgo2mtgr.game.state import events
from mtgo2mtgr.game.state.causes import NOT_STATED
from mtgo2mtgr.game.state.game import new_game
from mtgo2mtgr.game.state.stack import StackItem, Target

CARDS = Cards()

WILLING = {
    questions.Happens: lambda question: True,
    questions.PaysToUntap: lambda question: True,
    questions.WhichObjects: lambda question: tuple(question.candidates[: question.count]),
}
"""Answers that take what is offered, and the first of several."""


class Game:
    """Ada's first main phase. A card is a real one's name, or a type line and rules text."""

    def __init__(self, answers=None):
        answers = WILLING | (answers or {})
        self.state = new_game(lambda question: answers[type(question)](question))
        self.ada, self.bo = self.state.players
        for player in self.state.players:
            self.state.apply(events.SetUp(player, life=20, library_size=40))
        turns.begin_turn(self.state, 1, self.ada)
        turns.main_phase(self.state)

    def card(self, player, what, text="", size=(None, None)):
        face = with_text(Face("It", what, "", *size), text)
        named = (Card("It", "normal", (face,)), face) if text or size[0] is not None else CARDS.named(what)
        return new_card(self.state, player, Zone.HAND, named)

    def put(self, player, *described):
        card = self.card(player, *described)
        enter(self.state, card, NOT_STATED, player)
        check_state(self.state, is_thorough=True)
        return card

    def announce(self, player, text, *targets, what="Instant"):
        card = self.card(player, what, text)
        item = StackItem(card, card, player, card.face, NO_ABILITY, card.face.spell.effects)
        self.state.apply(events.Cast(item, card.face))
        self.state.apply(events.ChooseTargets(item, tuple(map(Target.at, targets))))
        return card

    def cast(self, *arguments, **keywords):
        card = self.announce(*arguments, **keywords)
        stack.resolve_all(self.state)
        return card

    def attack(self, attacker, *blockers):
        turns.start_combat(self.state)
        combat.declare_attackers(self.state, [attacker], self.bo)
        for blocker in blockers:
            self.state.apply(events.Block(blocker, attacker))
        turns.combat_damage(self.state)

    def end_turn(self):
        """End the turn, and go on to the other player's main phase."""
        turns.end_step(self.state)
        turns.cleanup(self.state)
        turns.begin_turn(self.state, self.state.turn + 1, self.state.opponent(self.state.active))
        turns.main_phase(self.state)
