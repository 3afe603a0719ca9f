"""Compiles the text that changes what spells cost, and what mana permanents give."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .. import effects as fx
from ..mana_costs import read_mana_cost
from ..model import Ability, AbilityKind
from ..terms import Circumstance, Condition, Count, ItIs, Quantity, Relation, Times, Value, Who, Zone
from .conditions import read_condition
from .phrases import read_filter, read_subject
from .quantities import read_quantity, times
from .sentences import read_sentences

_COST_CHANGE = re.compile(
    r"(?:(?:if|as long as) (?P<before>[^,]+), |(?P<your_turn>during your turn, ))?"
    r"(?P<spells>~|[^.:]*\bspells?\b[^.:]*?) costs? (?P<mana>(?:\{\w+\})+) (?P<way>less|more) to cast"
    r"(?:,? (?:for each|where x is) (?P<each>[^.]+)| (?:if|as long as) (?P<after>[^.]+)|(?P<other>[^.]+))?"
)
_GRANTED = re.compile(r'^(?:[IVX, ]+ — )?([^."\n]+?) (?:has|have|gains) (?:\w+ and )?"\{t\}: (add [^"]+)"', re.I | re.M)
_EXTRA = re.compile(
    r"whenever (?:(enchanted \w+) is tapped|you tap an? ([\w ]+)) for mana, "
    r"(?:its controller )?adds? (?:an additional )?([^.]+)"
)


def read_cost_changes(line: str) -> list[fx.Effect]:
    """Read affinity, and sentences such as "artifact spells you cast cost {1} less to cast"."""
    if affinity := re.search(r"(?:^|, )affinity for ([\w ]+)$", line):
        count = Count(Zone.BATTLEFIELD, read_filter(affinity[1]).plus(Relation.YOURS))
        return [fx.ChangeCost(Times(-1, count), who=Who.SELF)]
    found = _COST_CHANGE.match(line)
    if found is None or line.startswith(("when", "at ", "until ")) or "this turn cost" in line:
        return []
    change = fx.ChangeCost(_amount(found), who=Who.SELF, when=_condition(found))
    if found["spells"] == "~":
        return [change]
    spells, casters = _whose(found["spells"])
    return [replace(change, who=casters, what=read_filter(spells))]


def _amount(found: re.Match[str]) -> Quantity:
    cost = read_mana_cost(found["mana"])
    amount: Quantity = Value.X if cost.x else cost.total
    if found["each"]:
        amount = times(amount, read_quantity(found["each"]))
    if found["way"] == "more":
        return amount
    return -amount if isinstance(amount, int) else Times(-1, amount)


def _condition(found: re.Match[str]) -> Condition | None:
    if found["your_turn"] or found["other"] == " during your turn":
        return Circumstance.YOUR_TURN
    if found["other"]:
        return Circumstance.UNREAD
    phrase = found["before"] or found["after"]
    if not phrase:
        return None
    if phrase.startswith("it targets "):
        return ItIs(read_filter(phrase.removeprefix("it targets ")))
    return read_condition(phrase)


def _whose(spells: str) -> tuple[str, Who]:
    """Part "red spells you cast" into the spells and who casts them."""
    spells = spells.replace(" spells and ", " or ")
    if " you cast" in spells:
        return spells.replace(" you cast", ""), Who.YOU
    if " your opponents cast" in spells:
        return spells.replace(" your opponents cast", ""), Who.OPPONENT
    return spells, Who.PLAYERS


def with_mana_condition(ability: Ability, text: str) -> Ability:
    """Add the "activate only if" of a mana ability. The log shows when any other ability could be activated."""
    only_if = re.search(r"activate only if ([^.]+)", text)
    if only_if is None or ability.kind is not AbilityKind.MANA:
        return ability
    adding = replace(ability.effects[0], when=read_condition(only_if[1]))
    return replace(ability, effects=(adding, *ability.effects[1:]))


def read_mana_statics(text: str, name: str) -> Iterator[fx.Effect]:
    """Read the mana abilities that a card gives in quotes, and the mana that it adds to what others give."""
    if "This land is the chosen type" in text:
        yield fx.GrantMana(who=Who.SELF)
    for holders, adding in _GRANTED.findall(text):
        is_itself = holders == name or holders.startswith("This ")
        who, what, _ = read_subject("~" if is_itself else holders.lower())
        if who in (Who.SELF, Who.ATTACHED, Who.EACH) and (mana := _added(adding.lower())):
            yield fx.GrantMana(mana.amount, mana.colors, who=who, what=what)
    for host, tapped, adding in _EXTRA.findall(text.lower()):
        mana = _added(f"add {adding}")
        if mana and host:
            yield fx.ExtraMana(mana.amount, mana.colors, who=Who.ATTACHED)
        elif mana:
            yield fx.ExtraMana(mana.amount, mana.colors, who=Who.EACH, what=read_filter(tapped).plus(Relation.YOURS))


def _added(text: str) -> fx.AddMana | None:
    effects = read_sentences(text).effects
    return effects[0] if effects and isinstance(effects[0], fx.AddMana) else None
