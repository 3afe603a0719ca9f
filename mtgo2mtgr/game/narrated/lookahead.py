"""The look-ahead pass: reads a whole game before any of it is written.

It pairs each narrated effect with the spell or ability behind it, notes how long each of MTGO's
ids stays in use, and counts the ids that the narrated events account for.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from ...cards import effects as fx
from ...cards.database.lookup import Cards
from ...cards.model import Face, Occasion
from ...cards.terms import Who
from ...mapping.facts import Fact, Link
from ..plans import MOVING, Plan, granted_plan, plan_of
from .heuristics import IDS_SHORT, MOST_ESCALATIONS, OPEN_ANNOUNCEMENTS, PAYMENT_SENTENCES

ANNOUNCEMENTS = frozenset({"cast", "activate", "trigger"})

_Kinds = tuple[type[fx.Effect], ...]
# The effects that each sentence may be telling of.
_TELLS_OF: dict[str, _Kinds] = {
    "draw": (fx.Draw,), "dredge": (fx.Draw,), "token": (fx.CreateToken,), "emblem": (), "manifest": (),
    "add-counters": (fx.AddCounters, fx.GetEnergy, fx.GetPoison, fx.CreateToken, fx.Explore),
    "remove-counters": (fx.RemoveCounters, fx.GetEnergy, fx.Damage), "proliferate": (fx.Proliferate,),
    "scry": (fx.Scry, fx.Dig), "shuffle": (fx.Shuffle,), "show-hand": (fx.Reveal,),
    "reveal": (fx.Reveal, fx.Search, fx.Dig, fx.CastFree), "counter": (fx.Counter,), "fight": (fx.Fight,),
    "transform": (fx.Transform,), "control": (fx.GainControl,), "gain": (fx.GainLife,),
    "lose-life": (fx.LoseLife, fx.PayLife, fx.Damage), "damage": (fx.Damage, fx.Bite), "not-found": (fx.Search,),
    "win-flip": (), "lose-flip": (), "level": (fx.GainLevel,),
    "choose": (fx.Wish,), "accept": (), "decline": (),
    "discard": (fx.Discard,), "sacrifice": (fx.Sacrifice,), "mill": (fx.Mill,), "command": (),
    "exile": (fx.Exile, fx.Blink, fx.ExileFromHand, fx.ExileTop, fx.EmptyGraveyard),
    "hand": (fx.Bounce, fx.Regrow, fx.ReturnExiled, fx.Dig, fx.Search),
    "graveyard": (fx.Scry, fx.Dig, fx.Mill, fx.Destroy),
    "battlefield": (fx.Reanimate, fx.PutFromHand, fx.ReturnExiled, fx.CreateToken),
    "library": (fx.Tuck, fx.PutBack, fx.EmptyGraveyard),
}  # fmt: skip
# Of these, the sentence only informs the estimate, which still has to be made.
_INFORMS: dict[str, _Kinds] = {
    "reveal": (fx.Search, fx.Dig, fx.CastFree), "not-found": (fx.Search,),
    "hand": (fx.Dig, fx.Search), "choose": (fx.Wish,), "exile": (fx.Blink,),
    "remove-counters": (fx.Damage,),
}  # fmt: skip
PAYS: dict[str, _Kinds] = {
    "discard": (fx.Discard,), "sacrifice": (fx.Sacrifice,), "exile": (fx.Exile, fx.ExileFromHand), "hand": (fx.Bounce,),
    "lose-life": (fx.PayLife,),
    "add-counters": (fx.AddCounters,), "remove-counters": (fx.RemoveCounters, fx.AddCounters, fx.GetEnergy),
}  # fmt: skip
"""The costs that a sentence may be telling of, the usual one first."""
# Only a trigger on one of these occasions shows that its source is still where it was.
_PRESENT = frozenset({
    Occasion.ANOTHER_ENTERS, Occasion.ATTACK, Occasion.BLOCK, Occasion.CAST, Occasion.CHAPTER, Occasion.UPKEEP,
    Occasion.MAIN_PHASE, Occasion.COMBAT, Occasion.END_STEP,
})  # fmt: skip
_ENTERS, _ENTERS_OR_ATTACKS = (Occasion.ENTERS,), (Occasion.ENTERS, Occasion.ATTACK)
_EMPTY_STACK = frozenset({"turn", "play", "attack", "block", "skip-draw"})


@dataclass(slots=True, eq=False)
class Action:
    """One announcement, with what the rest of the log says about it."""

    fact: Fact
    index: int
    plan: Plan
    mana: int
    payments: tuple[Fact, ...] = ()
    """The sentences that tell of its costs."""
    told: tuple[int, ...] = ()
    """The effects that the log narrates, which are therefore not estimated."""
    hold: int = -1
    """The last fact for which it must still be on the stack."""
    answer: bool | None = None
    """What the log says of its "may"."""
    finds_nothing: bool = False
    won_flip: bool | None = None
    stopped: bool = False
    """The log tells of it being countered or fizzling."""


@dataclass(slots=True)
class Orphan:
    """An id that the log uses without having told how the object came by it."""

    link: Link
    zone: str
    """Where its first mention puts it, if anywhere."""
    player: int
    name: str
    """As its card has it."""
    index: int
    """Of the fact that first mentions it."""

    def may_be_in(self, zone: str | None) -> bool:
        return self.zone in ("", zone) or (self.zone == "elsewhere" and zone != "battlefield")


def kind_of(fact: Fact) -> str:
    if fact.verb != "move":
        return fact.verb
    return fact.says.action if fact.says.action in ("discard", "sacrifice", "mill") else fact.says.zone


class Lookahead:
    """What the whole of a game's log says about each moment of it."""

    def __init__(self, facts: list[Fact], cards: Cards) -> None:
        self.facts = facts
        self.actions: dict[Fact, Action] = {}
        self.parents: dict[Fact, tuple[Action, int]] = {}
        """The action that a fact is part of, and which of its effects; -1 for none in particular."""
        self.payments: set[Fact] = set()
        self.last_seen: dict[int, int] = {}
        """By id: the last fact that shows it has not moved."""
        self.last_trigger: dict[int, int] = {}
        self.arrivals: defaultdict[str, list[int]] = defaultdict(list)
        """By name: the facts in which one is cast or played."""
        self.mentions: defaultdict[str, list[int]] = defaultdict(list)
        self.orphans: dict[int, Orphan] = {}
        self.anchors: list[int] = []
        """The facts that give a new id: casts and plays."""
        self._ids_used = [0]
        """Running count of the ids that facts must have used."""
        self.spending: defaultdict[tuple[int, int], int] = defaultdict(int)
        """By seat and count of that player's turns: the mana spent from one untap step to the next."""
        self.costs: defaultdict[tuple[int, int], str] = defaultdict(str)
        """Likewise, the mana costs end to end."""
        self.land_plays: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._open: list[Action] = []
        self._previous: Action | None = None
        self._announce(cards)
        self._scan()
        self.ids_add_up = self._ids_add_up()
        self.last_turn = max((at for at, fact in enumerate(facts) if fact.verb == "turn"), default=0)

    def _ids_add_up(self) -> bool:
        """False for a log that gives out fewer ids than are counted here, and so numbers things in another way."""
        oids = [(at, card.oid) for at in self.anchors if (card := self.facts[at].card)]
        used = self._ids_used
        short = sum(b - a < used[end] - used[start] for (start, a), (end, b) in pairwise(oids))
        return short <= max(len(oids) * IDS_SHORT, 1)

    def _announce(self, cards: Cards) -> None:
        turns, givers = [0, 0], dict[str, Face]()
        for index, fact in enumerate(self.facts):
            verb = fact.verb
            if verb in ANNOUNCEMENTS:
                plan = plan_of(fact, cards)
                if verb == "trigger" and not fact.says.text and fact.card and fact.card.name in givers:
                    plan = granted_plan(plan, givers.pop(fact.card.name))
                elif plan.face.granted:
                    givers.update((target.name, plan.face) for target in fact.targets if isinstance(target, Link))
                action = self.actions[fact] = Action(fact, index, plan, plan.mana)
                if verb != "trigger":
                    self.spending[fact.player, turns[fact.player]] += action.mana
                    self.costs[fact.player, turns[fact.player]] += plan.mana_cost
                    if index and self.facts[index - 1].verb in ("move", "add-counters", "remove-counters", "lose-life"):
                        self._find_payments(action)
            elif verb == "turn":
                turns[fact.player] += 1
                givers.clear()
            elif verb == "play":
                self.land_plays[fact.player, turns[fact.player]] += 1

    def _find_payments(self, action: Action) -> None:
        """Costs are narrated just before what they pay for."""
        escalations = [cost for a in action.plan.face.abilities if a.name == "escalate" for cost in a.costs]
        owed = Counter[type[fx.Effect]]()
        for cost in (*action.plan.costs, *escalations * MOST_ESCALATIONS):
            kind = fx.RemoveCounters if isinstance(cost, fx.GetEnergy) else type(cost)
            owed[kind] += cost.amount if isinstance(cost, fx.Discard) and isinstance(cost.amount, int) else 1
        for fact in reversed(self.facts[max(action.index - PAYMENT_SENTENCES, 0) : action.index]):
            kinds = PAYS.get(kind_of(fact))
            if not kinds or fact in self.payments or not _pays(fact, action, owed[kinds[0]] > 0):
                break
            owed[kinds[0]] -= 1
            action.payments = (fact, *action.payments)
            self.payments.add(fact)
            if fact.says.cost and fact.cards and "delve" in action.plan.face.keywords:
                action.mana = max(action.mana - len(fact.cards), 1)
            elif fact.says.cost and action.fact.verb == "cast" and action.plan.face.is_pitched():
                action.mana = 0

    def _scan(self) -> None:
        known, ticks, total = set[int](), self._ids_used, 0
        for index, fact in enumerate(self.facts):
            verb, card = fact.verb, fact.card
            if verb == "turn":
                self._open.clear()
                ticks.append(total)
                continue
            if card and (verb == "play" or verb == "cast"):
                self.arrivals[card.name].append(index)
                if card.oid:
                    known.add(card.oid)
                    self.anchors.append(index)
            elif card:
                self._mention(card, index, fact, known, self._card_zone(fact, card, index))
            for link in fact.cards:
                if fact.says.new_ids or verb == "dredge":
                    known.add(link.oid)
                else:
                    zone = (
                        "battlefield"
                        if verb in ("attack", "block", "fight", "order-blockers")
                        else fact.says.origin or "elsewhere"
                    )
                    self._mention(
                        link, index, fact, known, "graveyard" if fact.says.cost and zone == "elsewhere" else zone
                    )
            if verb == "choose" and fact.source:
                self._mention(fact.source, index, fact, known, "")
            for target in fact.targets:
                if not isinstance(target, int):
                    buried = fact in self.actions and self.actions[fact].plan.aims_at_graveyard
                    self._mention(target, index, fact, known, "graveyard" * (buried and len(fact.targets) == 1))
            total += self._relate(fact, index)
            ticks.append(total)

    def _card_zone(self, fact: Fact, card: Link, index: int) -> str | None:
        """None if the mention does not show that the card is still there."""
        action = self.actions.get(fact)
        if action is None:
            return (
                None
                if fact.verb in ("fizzle", "counter", "no-trigger", "target", "damage", "take-companion")
                else "battlefield"
                if fact.verb in ("block", "attack")
                else ""
            )
        if fact.verb == "activate":
            return action.plan.zone
        self.last_trigger[card.oid] = index
        ability = action.plan.ability
        occasions = ability.occasions or ((Occasion.CHAPTER,) if action.plan.face.static(fx.Saga) else ())
        if occasions == _ENTERS or (occasions == _ENTERS_OR_ATTACKS and card.oid not in self.last_seen):
            return "battlefield"
        lasting = not _PRESENT.isdisjoint(occasions) and " next " not in fact.says.text and not ability.name
        return "" if lasting or ability.name == "prowess" else None

    def _mention(self, link: Link, index: int, fact: Fact, known: set[int], zone: str | None) -> None:
        if link.oid and link.oid not in known:
            known.add(link.oid)
            mine = fact.verb in ("activate", "trigger") and link is fact.card
            self.orphans[link.oid] = Orphan(
                link, zone or "", fact.player if mine else -1, link.name.removesuffix(" Token"), index
            )
        if zone is None:
            return
        if link.oid:
            self.last_seen[link.oid] = index
        elif zone in ("", "battlefield"):
            self.mentions[link.name].append(index)

    def _relate(self, fact: Fact, index: int) -> int:
        """Finds the fact's parent, and returns how many ids it uses up."""
        verb, action, opened = fact.verb, self.actions.get(fact), self._open
        previous, self._previous = self._previous, None
        if action:
            if (
                verb == "cast"
                and opened
                and not self._cast_by_effect(fact, index)
                and not (action.plan.face.instant_speed or fact.says.how)
            ):
                opened.clear()
            for target in fact.targets:
                if opened and not isinstance(target, int):
                    self._hold_target(action, target, index)
            if opened and fact.card and Occasion.ENTERS in action.plan.ability.occasions:
                entering = self._on_stack(fact.card, False)
                if entering and entering.plan.face.types:  # it triggers the moment that it resolves
                    entering.hold = max(entering.hold, index - 1)
                    del opened[opened.index(entering) :]
                elif fact.card.oid in self.orphans:
                    self._hold_search(fact, index)
            opened.append(action)
            unpaid = 0 if action.payments else action.plan.ids_paid
            return unpaid + action.plan.ids_used + (2 if verb == "trigger" else 1)
        if verb in _EMPTY_STACK or (verb == "draw" and not fact.source and not opened):
            opened.clear()
            return int(verb in ("play", "draw") or (verb == "attack" and self.facts[index - 1].verb != "attack"))
        if fact in self.payments:
            return len(fact.cards)
        kind = kind_of(fact)
        if verb in ("counter", "fizzle", "target") and fact.card:
            stopped = self._on_stack(fact.card, fact.says.ability or None)
            if stopped:
                stopped.hold, stopped.stopped = index, stopped.stopped or verb != "target"
                if verb != "counter":
                    self.parents[fact] = (stopped, -1)
        if kind in _TELLS_OF and opened:
            self._claim(fact, kind, index, previous)
        if verb in ("draw", "token"):
            return fact.says.count
        if verb != "move":
            return {"mulligan": 14, "keep": fact.says.x or 0, "no-trigger": 1}.get(verb, 0)
        parent = self.parents.get(fact)
        counted = parent is not None and parent[1] >= 0 and isinstance(parent[0].plan.effects[parent[1]], MOVING)
        return max((len(fact.cards) or fact.says.count) - counted, 0)

    def _on_stack(self, link: Link, ability: bool | None) -> Action | None:
        for action in self._open[:-OPEN_ANNOUNCEMENTS:-1]:
            wanted = ability is None or ability == (action.fact.verb != "cast")
            if (
                wanted
                and not action.stopped
                and _same(action.fact.card, link)
                and (ability or not link.oid or action.fact.verb == "cast")
            ):
                return action
        return None

    def _hold_target(self, action: Action, link: Link, index: int) -> None:
        aimed = self._on_stack(link, False)
        if aimed and (not aimed.plan.face.types or action.plan.aims_at_spells):
            aimed.hold = index

    def _hold_search(self, arrival: Fact, index: int) -> None:
        """A permanent that triggers on entering, unannounced, has just been searched for."""
        for action in self._open[:-OPEN_ANNOUNCEMENTS:-1]:
            if action.fact.player == arrival.player and any(
                isinstance(e, fx.Search) and e.who is Who.YOU for e in action.plan.effects
            ):
                if action.hold < 0:
                    action.hold = index - 1
                return

    def _cast_by_effect(self, fact: Fact, index: int) -> bool:
        for depth, action in enumerate(self._open[:-OPEN_ANNOUNCEMENTS:-1]):
            casts = [
                at
                for at, effect in enumerate(action.plan.effects)
                if isinstance(effect, fx.CastFree) and at not in action.told
            ]
            own = fact.card is not None and action.fact.card is not None and fact.card.name == action.fact.card.name
            named = action.plan.ability.name in ("madness", "miracle", "suspend", "rebound")
            free = not named and (action.plan.does(fx.Cascade) or "without paying" in fact.says.how)
            if (fact.source and _same(action.fact.card, fact.source)) or (
                casts and action.fact.player == fact.player and ((named and own) or free)
            ):
                self._adopt(fact, len(self._open) - 1 - depth, casts[0] if casts else -1, "cast", index)
                self._previous = None
                return True
        return False

    def _claim(self, fact: Fact, kind: str, index: int, previous: Action | None) -> None:
        opened, kinds = self._open, _TELLS_OF[kind]
        if fact.verb == "draw" and not fact.source and not opened[-1].plan.does(fx.Draw):
            opened.clear()  # the draw step's
            return
        fallback: tuple[int, int] | None = None
        for at in range(len(opened) - 1, max(len(opened) - OPEN_ANNOUNCEMENTS, -1), -1):
            action = opened[at]
            if fact.source and not _same(action.fact.card, fact.source):
                continue
            for number, effect in enumerate(action.plan.effects):
                if isinstance(effect, kinds) and _plausible(fact, action, effect):
                    if number not in action.told and (fact.source or fact.verb != "draw" or action is not previous):
                        self._adopt(fact, at, number, kind, index)
                        return
                    if action is previous and not fallback and not (fact.verb == "draw" and not fact.source):
                        fallback = at, number
            if fallback and fallback[1] >= 0 and not fact.source:
                break  # it goes on with the effect that the last sentence told of
            follows = action is previous and kind in ("add-counters", "mill", "choose", "shuffle", "scry", "graveyard")
            if not fallback and (
                fact.source
                or follows
                or kind.endswith("-flip")
                or (fact.says.ability and any(_same(action.fact.card, c) for c in fact.cards))
            ):
                fallback = at, -1
        if fallback:
            self._adopt(fact, *fallback, kind, index)

    def _adopt(self, fact: Fact, at: int, number: int, kind: str, index: int) -> None:
        action = self._previous = self._open[at]
        del self._open[at + 1 :]  # they have resolved by now
        action.hold = index
        self.parents[fact] = (action, number)
        if number >= 0 and not isinstance(action.plan.effects[number], _INFORMS.get(kind, ())):
            action.told += (number,)
        if kind in ("accept", "decline"):
            action.answer = kind == "accept"
        elif kind.endswith("-flip"):
            action.won_flip = kind == "win-flip"
        action.finds_nothing |= kind == "not-found"

    def is_named_later(self, name: str, now: int) -> bool:
        """For logs without ids: whether one is shown on the battlefield before another arrives."""
        mentions, arrivals = self.mentions.get(name, ()), self.arrivals.get(name, ())
        mention, arrival = bisect_left(mentions, now), bisect_left(arrivals, now)
        return mention < len(mentions) and (arrival == len(arrivals) or mentions[mention] <= arrivals[arrival])

    def next_anchor(self, now: int) -> tuple[int, int] | None:
        """The next new id that the log gives, and how many ids the facts until then must use."""
        at = bisect_left(self.anchors, now)
        if at == len(self.anchors):
            return None
        index = self.anchors[at]
        card = self.facts[index].card
        paid = self.actions[self.facts[index]].payments if self.facts[index].verb == "cast" else ()
        return card.oid if card else 0, self._ids_used[max(index - len(paid), now)] - self._ids_used[now]


def _same(card: Link | None, link: Link) -> bool:
    return card is not None and (card.oid == link.oid if card.oid and link.oid else card.name == link.name)


def _pays(fact: Fact, action: Action, is_owed: bool) -> bool:
    card, is_activation = action.fact.card, action.fact.verb == "activate"
    own = card is not None and any(
        isinstance(link, Link) and link.name == card.name for link in (fact.source, *fact.targets)
    )
    if fact.verb != "move":
        if fact.verb == "lose-life":
            return fact.says.cost and fact.player == action.fact.player and (is_owed or "/P" in action.plan.mana_cost)
        is_loyalty = fact.says.counter == "loyalty" and is_activation and not action.payments
        return (own and is_loyalty) or (is_owed and (own or fact.says.counter == "energy"))
    exiles_itself = own and is_activation and kind_of(fact) == "exile"
    return fact.says.cost or exiles_itself or (is_owed and not fact.source and fact.player == action.fact.player)


def _plausible(fact: Fact, action: Action, effect: fx.Effect) -> bool:
    holder, card, counter = fact.targets[0] if fact.targets else None, action.fact.card, fact.says.counter
    if effect.who is Who.SELF and isinstance(holder, Link) and card and holder.name != card.name:
        return False
    if isinstance(effect, fx.Damage) and fact.verb == "remove-counters":
        return counter in ("loyalty", "defense") and (not action.fact.targets or holder in action.fact.targets)
    if isinstance(effect, fx.GetEnergy | fx.GetPoison):
        return counter == ("energy" if isinstance(effect, fx.GetEnergy) else "poison")
    if fact.verb == "add-counters":
        return counter not in ("energy", "poison") and (not isinstance(effect, fx.CreateToken) or len(action.told) > 0)
    return not isinstance(effect, fx.Dig | fx.Search) or fact.verb != "move" or fact.says.origin == "library"
