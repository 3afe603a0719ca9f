"""Works out whom or what an effect is done to."""

from ....cards import effects as fx
from ....cards.model import Occasion
from ....cards.terms import TARGETED, Relation, Value, Who
from ...record.pieces import Piece, Seat
from ..items import StackItem
from ..measures import Scope, host_of
from ..state import GameState

Subject = Piece | Seat
_STEPS = frozenset({Occasion.UPKEEP, Occasion.DRAW_STEP, Occasion.END_STEP})


def subjects_of(game: GameState, item: StackItem, effect: fx.Effect) -> list[Subject]:
    """Uses up targets, and notes what a later "it" or "that player" will mean."""
    who, you, other = effect.who, item.controller, game.recorder.other
    if who is Who.YOU:
        return [you]
    found: list[Subject]
    if who in TARGETED:
        found = _take_targets(item, effect)
    elif who is Who.OPPONENT:
        found = [other(you)]
    elif who is Who.PLAYERS:
        found = [game.active, other(game.active)]
    elif who is Who.THAT_PLAYER:
        whose_step = None if _STEPS.isdisjoint(item.ability.occasions) else game.active
        found = [item.that_player or _caster(game, item) or whose_step or other(you)]
    elif who is Who.CONTROLLER:
        host = host_of(game, item.source)
        return [item.that_player or (host and host.controller) or _caster(game, item) or you]
    else:
        found = list(_pieces(game, item, effect))
    if found and isinstance(first := found[0], Piece):
        item.it, item.that_player = tuple(s for s in found if isinstance(s, Piece)), first.controller
    elif found and not isinstance(first, Piece):
        item.that_player = first
    return found


def _caster(game: GameState, item: StackItem) -> Seat | None:
    return game.last_caster if Occasion.CAST in item.ability.occasions else None


def _take_targets(item: StackItem, effect: fx.Effect) -> list[Subject]:
    what = effect.what
    wants_player = (
        isinstance(effect, fx.PlayerEffect)
        or (isinstance(effect, fx.Sacrifice) and bool(what.terms))
        or what.only_players
    )
    either = not wants_player and what.allows_players
    aims = [aim for aim in item.targets if either or isinstance(aim.target, Piece) != wants_player]
    item.used = tuple(aims[:1] if effect.who is Who.TARGET else aims)
    item.targets = tuple([aim for aim in item.targets if aim not in item.used])
    return [aim.target for aim in item.used if aim.is_there()]


def _pieces(game: GameState, item: StackItem, effect: fx.Effect) -> list[Piece]:
    who, source = effect.who, item.source
    if who is Who.SELF:
        follows_it = isinstance(effect, fx.ReturnExiled | fx.Tuck | fx.Bounce | fx.Reanimate | fx.Choose | fx.CopySpell)
        return [source] if source.moves == item.source_moves or follows_it else []
    if who is Who.ATTACHED:
        return [host] if (host := host_of(game, source)) else []
    if who is Who.IT or who is Who.NOBODY:
        return _it(game, item, effect)
    scope, what = Scope.of(game, item), effect.what
    only_yours = who is Who.CHOICE and Relation.THEIRS not in what.terms
    pieces = scope.fitting("graveyard" if is_about_a_graveyard(effect) else "battlefield", what, only_yours)
    if who is Who.CHOICE:
        return game.choices.pick(pieces, how_many(scope, item, effect))
    if Relation.UNREAD in what.terms:
        return game.choices.pick(pieces, game.choices.amount(item, Value.UNREAD) or 0)
    return pieces


def how_many(scope: Scope, item: StackItem, effect: fx.Effect) -> int:
    """The objects that a player chooses for an effect."""
    count = scope.amount(effect.count)
    return (scope.game.choices.amount(item, Value.ANY_NUMBER) or 0) if count is None else count


def _it(game: GameState, item: StackItem, effect: fx.Effect) -> list[Piece]:
    if isinstance(effect, fx.Counter | fx.CopySpell) and not item.it:
        return [other.piece for other in game.stack if other.piece.kind != "ability"][-1:]
    if effect.who is Who.IT and item.it:
        return list(item.it)
    return (
        game.holding.pop(item.source, [])
        if isinstance(effect, fx.ReturnExiled | fx.Sacrifice | fx.Exile | fx.Bounce)
        else []
    )


def is_about_a_graveyard(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Reanimate | fx.Regrow) or (
        isinstance(effect, fx.Exile | fx.Tuck) and effect.from_graveyard
    )
