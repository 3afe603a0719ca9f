"""A game for testing the rules, with no log."""

from mtgo2mtgr.cards.database.lookup import Cards
from mtgo2mtgr.cards.model import NO_ABILITY, Card, Face
from mtgo2mtgr.cards.oracle.faces import with_text
from mtgo2mtgr.game.record.reasons import UNKNOWN, effect_of, rule_reasons
from mtgo2mtgr.game.record.recorder import Recorder
from mtgo2mtgr.game.rules import combat, stack, turns, zones
from mtgo2mtgr.game.rules.events import CastSpell
from mtgo2mtgr.game.rules.items import Aim, StackItem
from mtgo2mtgr.game.rules.replacement import REPLACEMENTS
from mtgo2mtgr.game.rules.state import GameState
from mtgo2mtgr.game.rules.state_based import check_state
from mtgo2mtgr.mapping.tables import built_in

CARDS = Cards()


class Willing:
    """Choices that take what is offered and the first of several, and know nothing of the future."""

    def pick(self, options, count):
        return options[:count]

    def pick_legend(self, older, newer):
        return older

    def finds(self, item, most):
        return most or 1

    def domain(self, player, seen):
        return seen

    def __getattr__(self, question):
        yes = ("accepts", "pays_life", "may_leave", "loses_life", "game_goes_on", "is_permanent_spell")
        return lambda *_: True if question in yes else None


class Game:
    """Ada's first main phase. A card is a real one's name, or a type line and rules text."""

    def __init__(self, choices=None):
        recorder = Recorder(("Ada", "Bo"), rule_reasons(built_in().causes), 0, lambda piece: None)
        self.rules = GameState(recorder, CARDS, choices or Willing(), REPLACEMENTS)
        self.ada, self.bo = recorder.seats
        for seat in recorder.seats:
            seat.life, seat.library = 20, 40
        recorder.pregame()
        turns.begin_turn(self.rules, 1, self.ada)
        turns.main_phase(self.rules)

    def card(self, player, what, text="", size=(None, None)):
        face = with_text(Face("It", what, "", *size), text)
        named = (Card("It", "normal", (face,)), face) if text or size[0] is not None else CARDS.named(what)
        return self.rules.recorder.new_card(named, 0, player, "hand")

    def put(self, player, *described):
        piece = self.card(player, *described)
        zones.enter(self.rules, piece, UNKNOWN, player)
        check_state(self.rules)
        return piece

    def announce(self, player, text, *targets, what="Instant"):
        piece = self.card(player, what, text)
        face = piece.facts
        self.rules.perform(CastSpell(piece, face))
        item = StackItem(piece, piece, player, face, NO_ABILITY, face.spell.effects, effect_of(piece), piece.moves)
        item.targets = tuple(map(Aim.at, targets))
        stack.push(self.rules, item)
        return piece

    def cast(self, *arguments, **keywords):
        piece = self.announce(*arguments, **keywords)
        stack.resolve_all(self.rules)
        return piece

    def attack(self, attacker, *blockers):
        turns.start_combat(self.rules)
        combat.declare_attackers(self.rules, [attacker], self.bo)
        for blocker in blockers:
            combat.declare_blocker(self.rules, blocker, attacker)
        turns.combat_damage(self.rules)

    def end_turn(self):
        turns.end_step(self.rules)
        turns.cleanup(self.rules)
