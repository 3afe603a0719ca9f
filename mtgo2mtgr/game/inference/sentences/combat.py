"""Attacks and blocks."""

from collections.abc import Collection

from ....cards import effects as fx
from ....mapping.facts import Fact, Link, Target, Verb
from ...rules.characteristics import is_summoning_sick
from ...rules.combat import declare_attackers
from ...rules.permanents import animate, untap
from ...rules.turns import advance, start_combat
from ...state import events
from ...state.causes import effect_of
from ...state.objects import GameObject, Player, Subject
from ...state.steps import Step
from ..blame import likely_cause
from ..forced_moves import as_a_copy
from ..links import BATTLEFIELD, find
from ..run import Run

_DECLARING = frozenset({Verb.BLOCK, Verb.STOP_BLOCKING})
_MOST_DECLARATIONS = 200


def _make_ready(run: Run, creature: GameObject, player: Player) -> None:
    """What fights is an untapped creature of that player's, whatever was thought before."""
    if creature.controller is player and not creature.status.is_tapped and "creature" in creature.traits:
        return
    game = run.game
    with run.insisting():
        if creature.controller is not player:
            game.apply(
                events.GainControl(creature, player, likely_cause(run, creature, fx.Stake.BATTLEFIELD, fx.GainControl))
            )
        untap(game, creature, likely_cause(run, creature, fx.Stake.BATTLEFIELD, fx.Untap))
        animate(game, creature, effect_of(creature))


def _fighter(run: Run, link: Target | None, player: Player, taken: Collection[GameObject]) -> GameObject | None:
    creature: GameObject | None
    if isinstance(link, Link):
        creature = find(run, link, BATTLEFIELD, player, taken)
        if creature.controller is not player and not link.oid:
            creature = as_a_copy(run, link, player, taken) or creature
    else:
        creature = _unnamed_fighter(run, player, taken)
    if creature is None or not creature.is_permanent:
        return None
    _make_ready(run, creature, player)
    return creature


def _unnamed_fighter(run: Run, player: Player, taken: Collection[GameObject]) -> GameObject | None:
    """The client sometimes puts a player's name in place of a creature's."""
    others = [obj for obj in run.game.permanents_of(player) if obj not in taken and "land" not in obj.traits]
    able = [obj for obj in others if not obj.card or (obj.is_creature and not obj.status.is_tapped)]
    if len(able) != 1:
        run.note_sign("unnamed fighter", fx.Stake.LIFE)
    return min(able, key=lambda obj: obj.card is not None, default=None)


def on_attack(run: Run, fact: Fact) -> None:
    game = run.game
    defender = game.players[fact.player]
    player = game.opponent(defender)
    if not (game.combat and run.seen.verb_at(run.at - 1) is Verb.ATTACK):
        start_combat(game)
    run.pass_time(fact)
    attacked: Subject = find(run, fact.card, BATTLEFIELD, defender) if fact.card else defender
    taken = dict.fromkeys(game.combat.attackers if game.combat else ())
    attackers = []
    for link in (*fact.cards, *sorted(fact.targets, key=lambda target: isinstance(target, int))):
        if creature := _fighter(run, link, player, taken):
            taken[creature] = None
            attackers.append(creature)
    if fact.says.count and run.background.estimates:  # they are too many to be listed
        able = [obj for obj in game.permanents_of(player) if obj.is_creature and not obj.status.is_tapped]
        attackers = sorted(able, key=lambda creature: is_summoning_sick(game, creature))[: fact.says.count]
    declare_attackers(game, attackers, attacked, is_certain=not fact.says.count)


def on_block(run: Run, fact: Fact) -> None:
    game = run.game
    advance(game, Step.DECLARE_BLOCKERS)
    run.pass_time(fact)
    if _is_taken_back(run, fact):
        return
    taken = []
    if game.combat and not (fact.card and fact.card.oid):
        taken = [blocker for blockers in game.combat.blockers.values() for blocker in blockers]
    blocker = _fighter(run, fact.card, game.opponent(game.active), taken)
    if blocker is None:
        return
    for link in fact.cards:
        game.apply(events.Block(blocker, _blocked_attacker(run, link)))


def _is_taken_back(run: Run, block: Fact) -> bool:
    """Whether the creature stops blocking while blockers are still being declared."""
    for fact in run.seen.facts[run.at + 1 : run.at + _MOST_DECLARATIONS]:
        if fact.verb not in _DECLARING:
            return False
        is_same = fact.card and block.card and (fact.card.name, fact.card.oid) == (block.card.name, block.card.oid)
        if fact.verb is Verb.STOP_BLOCKING and is_same and fact not in run.turn.taken_back:
            run.turn.taken_back.add(fact)
            return True
    return False


def _blocked_attacker(run: Run, link: Link) -> GameObject:
    """Of attackers that a text log cannot tell apart, it is one that is not blocked yet."""
    combat = run.game.combat
    if combat and not link.oid:
        namesakes = [obj for obj in combat.attackers if obj.face.name == link.name.removesuffix(" Token")]
        if namesakes:
            return min(namesakes, key=lambda attacker: attacker in combat.blockers)
    return find(run, link, BATTLEFIELD, run.game.active)


def on_order_blockers(run: Run, fact: Fact) -> None:
    combat = run.game.combat
    if combat is None:
        return
    for attacker, blockers in combat.blockers.items():
        ordered = _in_order(run, blockers, fact)
        if attacker not in combat.ordered and len(ordered) == len(blockers) == len(fact.cards):
            run.game.apply(events.OrderBlockers(attacker, tuple(ordered)))
            return


def _in_order(run: Run, blockers: list[GameObject], fact: Fact) -> list[GameObject]:
    ordered: list[GameObject] = []
    for link in fact.cards:
        for blocker in blockers:
            if link.oid:
                is_meant = run.ids.known.get(blocker) == link.oid
            else:
                is_meant = blocker.face.name == link.name.removesuffix(" Token")
            if is_meant and blocker not in ordered:
                ordered.append(blocker)
                break
    return ordered


def on_stop_blocking(run: Run, fact: Fact) -> None:
    game = run.game
    if game.combat and fact.card and fact not in run.turn.taken_back:
        game.apply(events.LeaveCombat(find(run, fact.card, BATTLEFIELD, game.opponent(game.active), insist=False)))
