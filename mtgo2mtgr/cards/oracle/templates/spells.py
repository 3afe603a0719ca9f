"""Mana, and what is done to spells."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import Value, Who
from ..phrases import read_count
from ..quantities import read_quantity, times
from .grammar import THING, Clause, N, for_player, on_things, template


@template("add", r"\badd (?P<what>[^.]+)")
def mana(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    options = re.findall(r"(?:\{[wubrgc]\})+", clause["what"])
    colors = "".join(sorted(set(re.findall("[wubrgc]", "".join(options))))).upper()
    if not colors or " or one mana of " in clause["what"]:
        colors = "WUBRG"
    counted = re.match(N, clause["what"])
    amount = len(options[0]) // 3 if options else read_count(counted and counted[0])
    if computed := re.search(r"(?:for each|equal to|where x is) (.*)", clause["what"]):
        amount = times(amount, read_quantity(computed[1]))
    yield fx.AddMana(amount, colors, who=Who.YOU)


@template("cast before", r"(\d{1,4}) spells? cast before .*")
def storm_count(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    """As older logs quote storm."""
    yield fx.Storm(who=Who.YOU, count=int(clause[1]))


@template("end the turn", r"^end the turn$")
def end_the_turn(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.Exile(who=Who.SELF)


@template("may pay {", r"(?<=you may )pay (?P<cost>(?:\{[^}e]+\})+)")
def pay(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.PayMana(clause["cost"].upper(), who=player)


counter = on_things("counter", rf"\bcounter (?=target|that|it\b){THING}", fx.Counter())
replicate = for_player("copy it", r"copy it for each time[^.]*", fx.Replicate())
copy = on_things(
    "copy", r"\bcopy (?P<thing>target [^.]+?|that (?:spell|ability)|it\b|~)(?=$|\.|,| and )", fx.CopySpell()
)
storm = for_player("copy it", r"copy it for each [^.]*spell[^.]*", fx.Storm(count=Value.ALL))
cast_free = for_player(
    "cast", r"you may cast (?![^.]*(?:this turn|for as long))[^.]*without paying[^.,]*", fx.CastFree()
)
cascade = for_player("sc", r"cascade|discover \w+", fx.Cascade())
