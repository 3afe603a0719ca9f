"""Permanents entering and leaving, and what is put on them."""

from ...cards import effects as fx
from ...cards.model import Face
from ...cards.stakes import stakes_of
from ...cards.terms import Value, Who
from ..record.pieces import Piece, Seat
from ..record.reasons import Reason, act_of, effect_of
from .characteristics import become, has, resize
from .events import Attach, Cease, ChangeCounters, ChangeLife, Enter, GainControl, Move, Tap
from .items import StackItem
from .mana import mana_source
from .measures import Scope
from .state import GameState

_WATCHED = (
    fx.Saga,
    fx.ExileInstead,
    fx.StaysTapped,
    fx.ChangeDamage,
    fx.ChangeLifeGain,
    fx.DamageByToughness,
    fx.MayPlay,
)


def enter(
    game: GameState, piece: Piece, reason: Reason | None, player: Seat, face: Face | None = None,
    tapped: bool = False, item: StackItem | None = None,
) -> None:  # fmt: skip
    """Puts a piece onto the battlefield under a player's control; with no reason, it is played."""
    face, life = face or piece.facts, 0
    if piece.permanent:
        _forget(game, piece, piece.facts)
    if face.statics and not tapped:
        tapped, life = _how_it_enters(game, piece, face, player)
    game.perform(Enter(piece, reason, face, tapped and (not face.statics or always_enters_tapped(face))))
    if not piece.permanent:
        return
    if piece.controller is not player:
        game.perform(GainControl(piece, player, reason or act_of(player)))
    if tapped:
        game.perform(Tap(piece, True, game.by_text_of(piece)))
        game.mana[player].unusable.add(piece)
    if life:
        game.perform(ChangeLife(player, -life, game.by_text_of(piece)))
    settle_in(game, piece, item)


def always_enters_tapped(face: Face) -> bool:
    return any(isinstance(effect, fx.EntersTapped) and not effect.when for effect in face.statics)


def _how_it_enters(game: GameState, piece: Piece, face: Face, player: Seat) -> tuple[bool, int]:
    """Whether a permanent enters tapped, and the life that is paid so that it does not."""
    for effect in face.statics:
        if isinstance(effect, fx.EntersTapped) and (not effect.when or game.estimates):
            return bool(Scope(game, player, piece).holds(effect.when)), 0
        if isinstance(effect, fx.EntersTappedUnlessPaid) and game.estimates:
            return (False, effect.life) if game.choices.pays_life(player, effect.life, piece) else (True, 0)
    return False, 0


def enter_face_down(game: GameState, piece: Piece, reason: Reason, player: Seat) -> None:
    enter(game, piece, reason, player, game.cards.face_down)


def settle_in(game: GameState, piece: Piece, item: StackItem | None = None) -> None:
    """The counters and static effects of a permanent that has just arrived."""
    face, permanent = piece.facts, piece.permanent
    if not permanent:
        return
    if item:
        permanent.paid, permanent.x, permanent.was_cast = item.paid, item.x or 0, True
        if "impending" in item.paid:  # it is a creature again by the time that it fights
            permanent.is_animated = True
            game.perform_all(become(piece, "enchantment", None, effect_of(piece)))
        if "prototype" in item.paid and (small := face.static(fx.Prototype)):
            permanent.is_animated = True
            game.perform_all(become(piece, face.types, small.size, effect_of(piece)))
            game.perform_all(resize(piece, effect_of(piece)))
    if face.loyalty:
        name = "defense" if "battle" in face.types else "loyalty"
        game.perform(ChangeCounters(piece, name, face.loyalty - piece.counters.get(name, 0), effect_of(piece)))
    if not game.estimates:
        return
    for effect in face.statics:
        _start_static(game, piece, effect, item)
    for unread in face.unread:
        game.choices.doubt(unread.stakes)
    if face.mana and mana_source(face).costly:
        game.mana[piece.controller].costly.append(piece)
    if permanent.base and permanent.toughness <= 0:
        if (face.statics and not face.static(fx.EntersAsCopy)) or piece.kind == "token":
            game.to_check.append(piece)
        else:  # it lives by being a copy, or by some means that was not compiled
            game.perform_all(become(piece, face.types, None, game.by_text_of(piece)))
    if "legendary" in face.traits:
        _legend_rule(game, piece)


def _start_static(game: GameState, piece: Piece, effect: fx.Effect, item: StackItem | None) -> None:
    face = piece.facts
    if isinstance(effect, fx.EntersWithCounters):
        scope = Scope(game, piece.controller, piece)
        if scope.holds(effect.when):
            if effect.amount is Value.COLORS_SPENT or effect.amount is Value.SPELLS_DELVED:
                count = game.choices.amount(item, effect.amount)
            else:
                count = scope.amount(effect.amount)
            add_counters(game, piece, effect.counter, count or 0, game.by_text_of(piece))
            if count is None:
                game.choices.doubt(stakes_of(effect))
    elif isinstance(effect, fx.Boost):
        game.statics.boosters[piece] = None
        defines_size = effect.who is Who.SELF and not effect.when and "creature" in face.types
        if defines_size and piece.permanent and piece.permanent.base is None:
            piece.permanent.base = face.power or 0, face.toughness or 0
    elif isinstance(effect, _WATCHED):
        game.statics.watchers[piece] = None
        if isinstance(effect, fx.Saga):
            add_lore(game, piece)


def adopt(game: GameState, piece: Piece) -> None:
    """Starts to follow a permanent that was there before the rules took over."""
    if piece.attached:
        game.statics.attachments[piece] = None
    if piece.facts.static(fx.Boost):
        game.statics.boosters[piece] = None
    if any(isinstance(effect, _WATCHED) for effect in piece.facts.statics):
        game.statics.watchers[piece] = None
    if mana_source(piece.facts).costly:
        game.mana[piece.controller].costly.append(piece)


def _legend_rule(game: GameState, piece: Piece) -> None:
    for other in game.state.battlefield.values():
        if (
            other.facts is piece.facts
            and other.name == piece.name
            and other is not piece
            and other.controller is piece.controller
        ):
            if loser := game.choices.pick_legend(other, piece):
                put(game, loser, "graveyard", game.sba)
            return


def add_lore(game: GameState, saga: Piece) -> None:
    if not game.choices.counts_counters("lore"):
        add_counters(game, saga, "lore", 1, game.by_rule("lore"))


def add_counters(game: GameState, holder: Piece | Seat, name: str, change: int, reason: Reason) -> None:
    game.perform(ChangeCounters(holder, name, change, reason))
    if isinstance(holder, Piece):
        if "/" in name:
            game.perform_all(resize(holder, reason))
        game.to_check.append(holder)


def _forget(game: GameState, piece: Piece, face: Face) -> None:
    if face.statics:
        game.statics.boosters.pop(piece, None)
        game.statics.watchers.pop(piece, None)
    if game.combat:
        game.combat.attackers.pop(piece, None)


def put(
    game: GameState,
    piece: Piece,
    zone: str,
    reason: Reason,
    action: str = "",
    place: str = "",
    holder: Piece | None = None,
) -> None:
    """Moves a piece to any zone but the battlefield and the stack."""
    face, lingers = piece.facts, piece.kind != "card" and game.choices.triggers_later(piece)
    move = game.perform(Move(piece, zone, reason, action, place, holder))
    if move.was_permanent:
        _forget(game, piece, face)
    if lingers:  # a trigger cannot name a source whose id has ended
        game.ceasing.append(piece)
    elif piece.kind != "card":
        game.perform(Cease(piece, game.recorder.causes["state-based-action"].as_estimate(move.reason.estimated)))
    if move.was_permanent and piece in game.exiled_until_leaves:
        _give_back(game, piece, game.exiled_until_leaves.pop(piece))


def _give_back(game: GameState, holder: Piece, zone: str) -> None:
    for held in game.holding.pop(holder, ()):
        if held.zone == "exile" and held.live and zone == "battlefield":
            enter(game, held, game.by_text_of(holder), held.owner)
        elif held.zone == "exile":
            put(game, held, zone, game.by_text_of(holder))


def remove(
    game: GameState,
    piece: Piece,
    zone: str,
    reason: Reason,
    action: str = "",
    sure: bool = True,
    holder: Piece | None = None,
) -> bool:
    """An estimated move, made unless the piece is known to have stayed."""
    if not piece.live or not game.choices.may_leave(piece, sure):
        return False
    put(game, piece, zone, reason, action, "", holder)
    return True


def destroy(game: GameState, piece: Piece, reason: Reason, sure: bool = True) -> bool:
    permanent = piece.permanent
    if not permanent or has(piece, "indestructible"):
        return False
    if permanent.regenerations:
        permanent.regenerations -= 1
        game.perform(Tap(piece, True, reason))
        if game.combat:
            game.combat.remove(piece)
    elif remove(game, piece, "graveyard", reason, "destroy", sure):
        return True
    permanent.damage, permanent.deathtouched = 0, False
    return False


def attach(game: GameState, piece: Piece, host: Piece, reason: Reason) -> None:
    if piece.permanent and host.permanent and piece is not host:
        game.perform(Attach(piece, host, reason))
        for other in list(game.statics.attachments) if "role" in piece.facts.traits else ():
            if other.attached == host.id and other.controller is piece.controller and "role" in other.facts.traits:
                put(game, other, "graveyard", game.sba)
        game.statics.attachments[piece], piece.permanent.host = None, host.id
        if piece.facts.static(fx.GainControl):
            game.perform(GainControl(host, piece.controller, game.by_text_of(piece)))


def cease_tokens(game: GameState) -> None:
    while game.ceasing:
        game.perform(Cease(game.ceasing.pop(), game.recorder.causes["state-based-action"]))
