"""Damage, life, poison and energy."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import ANY_TARGET, CardType, Filter, Who
from ..phrases import COUNT, read_quantity, read_subject
from .grammar import END, SUBJECT, THING, WHO, Clause, N, amount_in, for_player, template


@template(
    "damage equal", rf"(?P<biter>target creature[^,.]*?|\bit|that creature) deals damage equal to its power to {THING}"
)
def bite(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    biter, bitten = read_subject(clause["biter"]), read_subject(clause["thing"])
    yield fx.Choose(who=biter.who, what=biter.what)
    yield fx.Bite(who=bitten.who, what=bitten.what)


@template("fight", rf"{SUBJECT} fights? (?P<other>[^.]+)")
def fight(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_subject(clause["thing"].removeprefix("have "))
    yield fx.Choose(who=who, what=what)
    yield fx.Fight(who=Who.TARGET, what=Filter((CardType("creature"),)))


@template(
    "damage",
    rf"(?:deals?|and) (?:{N} )?damage(?: equal to (?P<equal>[^.]+?))?"
    r"(?: (?:to|(?P<divided>divided)[\w ,]*? among) (?P<thing>[^.;]+?)"
    rf"(?:{END}|(?= and {COUNT} damage))|$|(?= instead))",
)
def damage(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    amount = read_quantity(clause["equal"]) if clause["equal"] else amount_in(clause)
    if clause["divided"]:
        yield fx.Damage(amount, divided=True, who=Who.TARGETS, what=ANY_TARGET)
        return
    for who, what, _ in map(read_subject, re.split(r" and (?=each )", clause["thing"] or "it")):
        yield fx.Damage(amount, who=who, what=what, count=amount if who is Who.CHOICE else 1)


@template("{e}", r"(?P<verb>get|pay) (?:any amount of )?(?:\{e\})+")
def energy(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    count = clause[0].count("{e}")
    yield fx.GetEnergy(count if clause["verb"] == "get" else -count, who=Who.YOU)


lose_half = for_player("half", rf"{WHO}(?:loses?|pays?) half (?:your|their) life", fx.LoseLife(half=True))
gain = for_player("life", rf"{WHO}gains? (?:{N} life|life(?= equal))", fx.GainLife())
lose = for_player("life", rf"{WHO}loses? (?:{N} life|life(?= equal))", fx.LoseLife())
pay = for_player("life", rf"{WHO}pays? {N} life", fx.PayLife())
poison = for_player("poison", rf"{WHO}gets? {N} poison counter", fx.GetPoison())
fog = for_player(
    "prevent all",
    r"prevent all (?:combat damage that would be dealt this turn|damage that sources of the color)",
    fx.Fog(),
)
