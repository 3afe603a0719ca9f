"""Attacks and combat damage."""

from typing import NamedTuple

from ...cards.effects import DamageByToughness, Stake
from ..state import events
from ..state.causes import BY_RULE, Rule
from ..state.game import Combat, GameState
from ..state.objects import POISON, GameObject, Player, Subject
from ..state.steps import Step
from .damage import LifeChanges, deal_together
from .permanents import add_counters, tap
from .questions import HowMuchLife, WhichBlockersDie
from .scope import in_force, reaches
from .state_based import check_state

_STRIKES_FIRST = frozenset({"first strike", "double strike"})
_BY_COMBAT = BY_RULE[Rule.COMBAT_DAMAGE]


class _Hit(NamedTuple):
    """Combat damage as it is assigned."""

    source: GameObject
    recipient: Subject
    amount: int


def declare_attackers(game: GameState, attackers: list[GameObject], defender: Subject, is_certain: bool = True) -> None:
    for creature in attackers:
        game.apply(events.Attack(creature, defender, is_certain))
    cause = BY_RULE[Rule.ATTACK].certain(is_certain)
    for creature in attackers:
        if "vigilance" not in creature.traits:
            tap(game, creature, cause)


def deal_combat_damage(game: GameState) -> None:
    """Play the combat damage step, or both if there is first strike."""
    combat = game.combat
    if combat is None:
        return
    check_state(game, is_thorough=True)
    fighters = combat.fighters()
    early = [creature for creature in fighters if not _STRIKES_FIRST.isdisjoint(creature.traits)]
    has_first_strike = bool(early and combat.attackers)
    if has_first_strike:
        _damage_step(game, combat, set(early), is_second=False)
    is_over = has_first_strike and any(player.has_lost for player in game.players)
    if not is_over:
        late = {creature for creature in fighters if creature not in early or "double strike" in creature.traits}
        _damage_step(game, combat, late, is_second=has_first_strike)
    game.apply(events.EndCombat())


def _damage_step(game: GameState, combat: Combat, striking: set[GameObject], is_second: bool) -> None:
    game.apply(events.BeginStep(Step.COMBAT_DAMAGE))
    game.apply(events.DealCombatDamage(is_second))
    life = LifeChanges(game)
    for source, recipient, amount in _assign_all(game, combat, striking - combat.have_struck):
        damage = events.Damage(source, recipient, amount, _BY_COMBAT)
        is_player = isinstance(recipient, Player)
        damage.is_prevented = (source, None if is_player else recipient) in combat.prevented
        if deal_together(game, damage, life) and is_player and source.face.toxic:
            add_counters(game, recipient, POISON, source.face.toxic, _BY_COMBAT)
    life.apply(_BY_COMBAT)
    check_state(game)


def _strength(game: GameState, creature: GameObject) -> int:
    """How much combat damage a creature assigns."""
    if creature.status.size is None:
        game.apply(events.Unfollowed((Stake.LIFE, Stake.BATTLEFIELD), events.Unknown.SIZE))
        return 0
    power, toughness = creature.status.size
    for scope, effect in in_force(game, DamageByToughness):
        if reaches(scope, effect, creature):
            return toughness
    return max(power, 0)


def _assign_all(game: GameState, combat: Combat, striking: set[GameObject]) -> list[_Hit]:
    hits: list[_Hit] = []
    struck_back: set[GameObject] = set()
    attackers = list(combat.attackers)
    if combat.blockers:  # tramplers go last, since what others assign to a blocker counts towards lethal damage
        attackers.sort(key=lambda attacker: "trample" in attacker.traits)
    for attacker in attackers:
        blockers = [blocker for blocker in combat.blockers.get(attacker, ()) if blocker.is_permanent]
        if attacker in striking and attacker in combat.blockers:
            hits += _assign_blocked(game, combat, attacker, blockers, hits)
        elif attacker in striking:
            hits.append(_assign_unblocked(game, attacker, combat.attackers[attacker]))
        for blocker in blockers:
            if blocker in striking and blocker not in struck_back:
                struck_back.add(blocker)
                hits.append(_Hit(blocker, attacker, _strength(game, blocker)))
    return hits


def _assign_unblocked(game: GameState, attacker: GameObject, defender: Subject) -> _Hit:
    amount = _strength(game, attacker)
    if attacker.status.size is None and isinstance(defender, Player):
        amount = game.choose(HowMuchLife(defender, attacker))
    return _Hit(attacker, defender, amount)


def _assign_blocked(
    game: GameState, combat: Combat, attacker: GameObject, blockers: list[GameObject], earlier: list[_Hit]
) -> list[_Hit]:
    """Divide a blocked attacker's damage among its blockers and, with trample, the defender."""
    left = _strength(game, attacker)
    lethal = {blocker: _lethal_damage(attacker, blocker, left, earlier) for blocker in blockers}
    order = blockers
    if len(blockers) > 1 and sum(lethal.values()) > left and attacker not in combat.ordered:
        order = list(game.choose(WhichBlockersDie(left, lethal)))
        order = order or [max(blockers, key=lethal.__getitem__)]
    shares = {}
    for blocker in order:
        shares[blocker] = min(lethal[blocker], left)
        left -= shares[blocker]
    tramples_over = "trample" in attacker.traits and len(order) == len(blockers)
    if order and not tramples_over:
        shares[order[0]] += left
    hits = [_Hit(attacker, blocker, share) for blocker, share in shares.items()]
    if tramples_over:
        hits.append(_Hit(attacker, combat.attackers[attacker], left))
    return hits


def _lethal_damage(attacker: GameObject, blocker: GameObject, power: int, earlier: list[_Hit]) -> int:
    status = blocker.status
    needed = power
    if status.size:
        needed = status.size[1] - status.damage - sum(hit.amount for hit in earlier if hit.recipient is blocker)
    if "deathtouch" in attacker.traits:
        needed = min(needed, 1)
    return max(needed, 0)
