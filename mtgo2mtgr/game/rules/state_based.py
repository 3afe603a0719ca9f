"""Static effects and state-based actions."""

from ...cards import effects as fx
from ...cards.terms import ANYTHING, CardType, Filter, Relation, Who
from ..record.pieces import NO_BONUS, Bonus, Piece
from .characteristics import become, is_protected, is_silenced, reprint, resize, types_with
from .events import Attach, ChangeCounters, GainControl
from .measures import Scope
from .state import GameState
from .zones import destroy, remove

_CROWDED = 60  # permanents
_MOST_ROUNDS = 8
_A_CREATURE = Filter((CardType("creature"),))


def check_state(game: GameState) -> None:
    """Static effects, then state-based actions, until nothing more changes."""
    statics = game.statics
    if not (game.to_check or statics.boosters or statics.boosted or statics.attachments):
        return
    if not game.estimates:
        game.to_check.clear()
        return
    for _ in range(_MOST_ROUNDS):
        if statics.attachments:
            _check_attachments(game)
        behind = game.recorder.changes - statics.boosted_at
        if (statics.boosters or statics.boosted) and behind * _CROWDED > len(game.state.battlefield):
            statics.boosted_at = game.recorder.changes
            _apply_boosts(game)
        if not game.to_check:
            return
        pieces, game.to_check = game.to_check, []
        for piece in dict.fromkeys(pieces):
            _check(game, piece)


def catch_up(game: GameState) -> None:
    """On a crowded battlefield, static effects lag a little, or a combo turn would take quadratic time."""
    if len(game.state.battlefield) >= _CROWDED:
        game.statics.boosted_at = -len(game.state.battlefield)
        check_state(game)


def _check(game: GameState, piece: Piece) -> None:
    permanent, types = piece.permanent, piece.types or ""
    if not permanent:
        return
    if "+1/+1" in piece.counters and "-1/-1" in piece.counters:
        pairs = min(piece.counters["+1/+1"], piece.counters["-1/-1"])
        for name in ("+1/+1", "-1/-1"):
            game.perform(ChangeCounters(piece, name, -pairs, game.sba))
    if permanent.base and permanent.toughness <= 0:
        if not remove(game, piece, "graveyard", game.sba):
            game.perform_all(become(piece, types, None, game.unexplained))
    elif permanent.deathtouched or (permanent.base and permanent.damage >= permanent.toughness):
        destroy(game, piece, game.sba)
    elif "planeswalker" in types and "loyalty" not in piece.counters and piece.facts.loyalty:
        remove(game, piece, "graveyard", game.sba)
    elif "creature" in types and permanent.damage and not permanent.base and game.choices.dies_of_damage(piece):
        destroy(game, piece, game.sba, sure=False)


def end_saga(game: GameState, piece: Piece) -> None:
    saga = piece.facts.static(fx.Saga)
    if saga and piece.permanent and piece.counters.get("lore", 0) >= saga.chapters:
        remove(game, piece, "graveyard", game.sba, "sacrifice", sure=False)


def _check_attachments(game: GameState) -> None:
    for piece in list(game.statics.attachments):
        host = game.state.objects.get(piece.attached or 0)
        if piece.permanent and host and host.permanent and _may_hold(game, host, piece):
            continue
        del game.statics.attachments[piece]
        if not piece.permanent:
            if host and host.permanent and piece.facts.static(fx.GainControl):
                game.perform(GainControl(host, host.owner, game.by_rule("effect-ends")))
        elif "aura" not in piece.facts.traits or not remove(game, piece, "graveyard", game.sba):
            game.perform(Attach(piece, None, game.sba))
            game.perform_all(reprint(piece, game.sba))  # a bestowed Aura is a creature again


def _may_hold(game: GameState, host: Piece, piece: Piece) -> bool:
    enchant = piece.facts.static(fx.Enchant)
    what = enchant.what if enchant else ANYTHING if "aura" in piece.facts.traits else _A_CREATURE
    allowed = host.types == "?" or not host.card or Scope(game, piece.controller, piece).fits(host, what)
    return allowed and not is_protected(host, piece)


def _apply_boosts(game: GameState) -> None:
    totals = dict.fromkeys(game.statics.boosted, NO_BONUS)
    causes: dict[Piece, Piece] = {}
    for source in game.statics.boosters:
        if is_silenced(source) and not source.attached:
            continue
        scope = Scope(game, source.controller, source)
        for effect in source.facts.statics:
            if not isinstance(effect, fx.Boost) or (effect.when and not scope.holds(effect.when)):
                continue
            power = scope.amount(effect.power)
            toughness = power if effect.toughness is effect.power else scope.amount(effect.toughness)
            size, keywords = (power or 0, toughness or 0), frozenset(effect.keywords)
            bonus = Bonus(0, 0, keywords, size) if effect.sets_base else Bonus(*size, keywords)
            for piece in _boosted_by(scope, effect):
                if (
                    piece.permanent
                    and None in (power, toughness)
                    and None in (piece.facts.power, piece.facts.toughness)
                ):
                    piece.permanent.base = None
                elif piece is source and piece.permanent and piece.pt == "?" and not effect.when and toughness:
                    piece.permanent.base = piece.facts.power or 0, piece.facts.toughness or 0
                before = totals.get(piece, NO_BONUS)
                totals[piece], causes[piece] = bonus if before is NO_BONUS else before.plus(bonus), source
    game.statics.boosted = dict.fromkeys(causes)
    for piece, total in totals.items():
        permanent = piece.permanent
        if permanent and (permanent.from_statics != total or (piece.pt == "?" and permanent.base)):
            reason = game.by_text_of(causes[piece]) if piece in causes else game.by_rule("effect-ends")
            was_animated, permanent.from_statics = "creature" in permanent.from_statics.keywords, total
            if "creature" in total.keywords and not piece.pt:
                game.perform_all(become(piece, types_with(piece, "creature"), total.base, reason))
            elif was_animated and "creature" not in total.keywords:
                game.perform_all(reprint(piece, reason))
            game.perform_all(resize(piece, reason))
            game.to_check.append(piece)


def _boosted_by(scope: Scope, effect: fx.Boost) -> list[Piece]:
    state, source = scope.game.state, scope.source
    if Relation.UNREAD in effect.what.terms:
        return []
    if effect.who is Who.EACH:
        return [piece for piece in state.battlefield.values() if piece.pt and scope.fits(piece, effect.what)]
    host = state.objects.get(source.attached or 0) if effect.who is Who.ATTACHED else source
    return [host] if host else []
