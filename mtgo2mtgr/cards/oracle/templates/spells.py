"""Mana, and what is done to spells."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import Who
from ..phrases import read_count
from .grammar import THING, Clause, N, for_player, on_things, template


@template("add", r"\badd (?P<what>[^.]+)")
def mana(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    options = re.findall(r"(?:\{[wubrgc]\})+", clause["what"])
    colors = "".join(sorted(set(re.findall("[wubrgc]", "".join(options))))).upper() or "WUBRG"
    counted = re.match(N, clause["what"])
    yield fx.AddMana(len(options[0]) // 3 if options else read_count(counted and counted[0]), colors, who=Who.YOU)


counter = on_things("counter", rf"\bcounter (?=target|that|it\b){THING}", fx.Counter())
storm = for_player("copy it", r"copy it for each", fx.Storm())
cast_free = for_player("cast", r"you may cast (?![^.]*(?:this turn|for as long))[^.]*without paying", fx.CastFree())
cascade = for_player("cascade", "cascade|discover", fx.CastFree())
