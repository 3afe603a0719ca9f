"""Damage, life, poison and energy."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import ANY_TARGET, CardType, Filter, Relation, Value, Who
from ..phrases import COUNT, read_subject
from ..quantities import read_quantity
from .grammar import END, SUBJECT, THING, WHO, Clause, N, amount_in, for_player, template


@template(
    "damage equal",
    rf"(?P<biter>target creature[^,.]*?|\bit|that creature"
    rf"|enchanted creature) deals damage equal to its power to {THING}",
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
        is_theirs = who is Who.EACH and clause["thing"].startswith("each opponent")
        yield fx.Damage(amount, who=who, what=what.plus(Relation.THEIRS) if is_theirs else what)


@template("{e}", r"(?P<verb>get|pay) (?:any amount of |\w+ )?(?:\{e\})+")
def energy(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    count = clause[0].count("{e}")
    yield fx.GetEnergy(count if clause["verb"] == "get" else -count, who=Who.YOU)


@template(
    "prevent",
    rf"prevent (?:the next {N}|all)(?: combat)? damage that (?:would be dealt (?:this turn )?"
    rf"(?P<how>to and dealt by|to|by) "
    r"(?P<thing>[^.]+?)(?= this turn|$)|(?P<dealer>target [^.]+?) would deal)",
)
def prevent(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_subject(clause["thing"] or clause["dealer"])
    amount = amount_in(clause) if clause["n"] else Value.ALL
    yield fx.Prevent(amount, by_it=clause["how"] != "to", who=who, what=what)
    if clause["how"] == "to and dealt by":
        yield fx.Prevent(amount, who=Who.IT)


@template("life total becomes", rf"(?P<whose>your|target player's|each player's) life total becomes(?: {N}|(?= equal))")
def set_life(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.SetLife(amount_in(clause), who=read_subject(clause["whose"].removesuffix("'s").replace("your", "you")).who)


@template("can't gain", r"(?P<whose>players|your opponents) can't gain life this turn")
def no_life_this_turn(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.ChangeLifeGain(factor=0, this_turn=True, who=Who.PLAYERS if clause["whose"] == "players" else Who.OPPONENT)


no_more_life = for_player("can't gain", rf"{WHO}can't gain life for the rest of the game", fx.ChangeLifeGain(factor=0))
lose_third = for_player("third", rf"{WHO}loses? a third of (?:your|their) life", fx.LoseLife(Value.THIRD_OF_LIFE))
lose_half = for_player("half", rf"{WHO}(?:loses?|pays?) half (?:your|their) life", fx.LoseLife(half=True))
gain = for_player("life", rf"{WHO}gains? (?:{N} life|life(?= equal))", fx.GainLife())
lose = for_player("life", rf"{WHO}loses? (?:{N} life|life(?= equal))", fx.LoseLife())
pay = for_player("life", rf"{WHO}pays? {N} life", fx.PayLife())
pay_any = for_player("life", rf"{WHO}pays? any amount of life", fx.PayAnyLife())
poison = for_player("poison", rf"{WHO}gets? {N} poison counters?", fx.GetPoison())
fog = for_player(
    "prevent all",
    r"prevent all (?:combat damage that would be dealt this turn|damage that sources of the color[^.]*"
    r"|combat damage that (?:other )?creatures would deal this turn)",
    fx.Fog(),
)
