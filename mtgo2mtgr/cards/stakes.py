"""Which parts of a replay an effect can get wrong."""

from . import effects as fx
from .effects import Stake
from .terms import Value

_LIFE, _HAND, _LIBRARY, _BATTLEFIELD, _GRAVEYARD = Stake
_SHOWN_BY_PLAY = frozenset({"haste", "flying", "reach", "menace", "hexproof", "shroud", "defender", "flash", "ward"})
# The log tells of draws, discards, mills, tokens, counters and transformations, so those have nothing at stake.
_STAKES: dict[tuple[type[fx.Effect], ...], tuple[Stake, ...]] = {
    (fx.GainLife, fx.LoseLife, fx.PayLife, fx.SetLife, fx.EntersTappedUnlessPaid, fx.ChangeLifeGain): (_LIFE,),
    (fx.Damage, fx.Bite, fx.Fight, fx.Pump, fx.Animate, fx.Prevent, fx.ChangeDamage): (_LIFE, _BATTLEFIELD),
    (fx.PhaseOut, fx.BecomeCopy): (_LIFE, _BATTLEFIELD),
    (fx.Destroy, fx.Bury, fx.ExileIfItDies, fx.Sacrifice, fx.Return, fx.Exile, fx.ExileInstead): (
        _BATTLEFIELD,
        _GRAVEYARD,
    ),
    (fx.Bounce, fx.PutFromHand): (_HAND, _BATTLEFIELD),
    (fx.Regrow,): (_HAND, _GRAVEYARD),
    (fx.Search, fx.Dig, fx.PutBack, fx.Wheel, fx.KeepOnly): (_HAND, _LIBRARY),
    (fx.ExileTop, fx.ExileNamesakes): (_LIBRARY,),
    (fx.Tuck,): (_LIBRARY, _BATTLEFIELD),
    (fx.ExileFromHand, fx.Wish): (_HAND,),
    (fx.EmptyGraveyard,): (_GRAVEYARD,),
    (fx.GainControl, fx.Exchange): (_BATTLEFIELD,),
    (
        fx.EntersWithCounters,
        fx.CopySpell,
        fx.Attach,
        fx.AttachToIt,
        fx.ExchangeLife,
        fx.DamageByToughness,
        fx.LeaveCombat,
    ): (_LIFE,),
}


def stakes_of(effect: fx.Effect) -> tuple[Stake, ...]:
    if isinstance(effect, fx.Pump) and not (effect.power or effect.toughness or effect.sets_base):
        return () if _SHOWN_BY_PLAY.issuperset(effect.keywords) else (_LIFE, _BATTLEFIELD)
    if isinstance(effect, fx.CreateToken) and effect.size is Value.UNREAD:
        return _LIFE, _BATTLEFIELD
    return next((stakes for kinds, stakes in _STAKES.items() if isinstance(effect, kinds)), ())
