"""Which effects and costs each kind of sentence can be about."""

from ....cards import effects as fx
from ....mapping.facts import Fact, Verb

EffectKinds = tuple[type[fx.Effect], ...]

STATES: dict[str, EffectKinds] = {
    Verb.DRAW: (fx.Draw,),
    Verb.DREDGE: (fx.Draw,),
    Verb.TOKEN: (fx.CreateToken,),
    Verb.EMBLEM: (),
    Verb.TEMPT: (fx.Tempt,),
    Verb.MANIFEST: (),
    Verb.ADD_COUNTERS: (fx.AddCounters, fx.GetEnergy, fx.GetPoison, fx.CreateToken, fx.Explore),
    Verb.REMOVE_COUNTERS: (fx.RemoveCounters, fx.GetEnergy, fx.Damage),
    Verb.PROLIFERATE: (fx.Proliferate,),
    Verb.SCRY: (fx.Scry, fx.Dig, fx.KeepOnly),
    Verb.SHUFFLE: (fx.Shuffle,),
    Verb.SHOW_HAND: (fx.Reveal,),
    Verb.REVEAL: (fx.Reveal, fx.Search, fx.Dig, fx.CastFree),
    Verb.COUNTER: (fx.Counter,),
    Verb.FIGHT: (fx.Fight,),
    Verb.TRANSFORM: (fx.Transform,),
    Verb.CONTROL: (fx.GainControl,),
    Verb.GAIN: (fx.GainLife,),
    Verb.LOSE_LIFE: (fx.LoseLife, fx.PayLife, fx.Damage),
    Verb.DAMAGE: (fx.Damage, fx.Bite),
    Verb.NOT_FOUND: (fx.Search,),
    Verb.WIN_FLIP: (),
    Verb.LOSE_FLIP: (),
    Verb.LEVEL: (fx.GainLevel,),
    Verb.CHOOSE: (fx.Wish,),
    Verb.ACCEPT: (),
    Verb.DECLINE: (),
    "discard": (fx.Discard,),
    "sacrifice": (fx.Sacrifice,),
    "mill": (fx.Mill,),
    "command": (),
    "exile": (fx.Exile, fx.Blink, fx.ExileFromHand, fx.ExileTop, fx.EmptyGraveyard),
    "hand": (fx.Bounce, fx.Regrow, fx.ReturnExiled, fx.Dig, fx.Search),
    "graveyard": (fx.Scry, fx.Dig, fx.Mill, fx.Destroy, fx.Bury),
    "battlefield": (fx.Reanimate, fx.PutFromHand, fx.ReturnExiled, fx.CreateToken),
    "library": (fx.Tuck, fx.PutBack, fx.EmptyGraveyard),
}
"""The effects that a sentence may state."""

INFORMS: dict[str, EffectKinds] = {
    Verb.REVEAL: (fx.Search, fx.Dig, fx.CastFree),
    Verb.NOT_FOUND: (fx.Search,),
    Verb.SCRY: (fx.KeepOnly,),
    Verb.CHOOSE: (fx.Wish,),
    Verb.REMOVE_COUNTERS: (fx.Damage,),
    "hand": (fx.Dig, fx.Search),
    "exile": (fx.Blink,),
}
"""Of those, the effects of which it states only a part. The rules still have to carry them out."""

PAYS: dict[str, EffectKinds] = {
    Verb.LOSE_LIFE: (fx.PayLife,),
    Verb.ADD_COUNTERS: (fx.AddCounters,),
    Verb.REMOVE_COUNTERS: (fx.RemoveCounters, fx.AddCounters, fx.GetEnergy),
    "discard": (fx.Discard,),
    "sacrifice": (fx.Sacrifice,),
    "exile": (fx.Exile, fx.ExileFromHand),
    "hand": (fx.Bounce,),
}
"""The costs that a sentence may state, the usual one first."""

_MOVE = Verb.MOVE


def kind_of(fact: Fact) -> str:
    """A sentence's verb or, for a move, the game's word for it or the zone that it goes to."""
    if fact.verb is not _MOVE:
        return fact.verb
    if fact.says.action in ("discard", "sacrifice", "mill"):
        return fact.says.action
    return fact.says.zone
