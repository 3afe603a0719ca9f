"""Decides what had resolved, and what else had happened, before a sentence. The log never says so."""

from ...cards.effects import Bounce, Destroy, Exile, Saga
from ...cards.model import Occasion
from ...mapping.facts import Link
from ..record.pieces import Piece, Seat
from ..record.reasons import act_of
from ..rules.items import StackItem
from ..rules.stack import finish, resolve_through
from ..rules.state import ORDER
from ..rules.turns import advance, combat_damage, leave_untap_step, main_phase
from ..rules.zones import put
from .finding import known, lookalike
from .heuristics import BEGUN_ITEMS, BLOCK_SENTENCES
from .lookahead import Action
from .narration import Narration
from .triggers import cause_of

_MAIN = ORDER["precombat-main"]
_STEPS = frozenset(
    {
        Occasion.UPKEEP,
        Occasion.DRAW_STEP,
        Occasion.MAIN_PHASE,
        Occasion.COMBAT,
        Occasion.END_OF_COMBAT,
        Occasion.END_STEP,
    }
)
_AFTER_DAMAGE = frozenset({Occasion.ANOTHER_DIES, Occasion.DEALT_DAMAGE, Occasion.GAINS_LIFE})
_ENTERS, _DIES, _LEAVES = Occasion.ENTERS, Occasion.DIES, Occasion.LEAVES


def finish_begun(log: Narration) -> None:
    """Ends the resolution that is under way, once a sentence comes that is no part of it."""
    if log.resolving:
        item, log.resolving = log.resolving, None
        if item in log.game.stack[-BEGUN_ITEMS:]:
            finish(log.game, item)


def resolve_above(log: Narration, action: Action) -> StackItem | None:
    """Brings an action to the top of the stack. None if it is no longer there."""
    item, stack = log.item_of.get(action), log.game.stack
    while item and item.piece.zone == "stack" and item.piece.live and stack and item.done < 0:
        if stack[-1] is item:
            return item
        finish(log.game, stack[-1])
    return None


def resolve_free(log: Narration) -> bool:
    """Resolves the top of the stack, unless the log needs it there later."""
    stack = log.game.stack
    if stack and not log.is_held(stack[-1]):
        finish(log.game, stack[-1])
        return True
    return False


def respond(log: Narration, action: Action, limit: int | None) -> None:
    """Resolves what came before an instant or an activation. `limit` is the last id that was used before it."""
    fact, game, ids = action.fact, log.game, log.ids
    if not game.stack and not game.combat and game.step >= _MAIN:
        return
    links = [target for target in fact.targets if isinstance(target, Link)]
    if fact.verb == "activate" and fact.card:
        links.append(fact.card)
    involved = [
        known(log, link) if link.oid else lookalike(log, link, ("stack", "battlefield"), None) for link in links
    ]
    newest = max([link.oid for link in links], default=0)
    for link, piece in zip(links, involved if game.stack else (), strict=False):
        if (
            piece
            and piece.zone == "stack"
            and piece.facts.types
            and (link is fact.card or not action.plan.aims_at_spells)
        ):
            resolve_through(game, piece)
    while game.stack:
        top = game.stack[-1]
        is_opponents = top.controller is not log.recorder.seats[fact.player]
        if log.is_held(top):
            return
        if limit is not None:
            has_no_room = ids.last_oid + log.action_of[top].plan.ids_used > limit
            if has_no_room or (ids.last_oid == limit and top.piece.kind == "ability" and is_opponents):
                return
        elif is_opponents:
            is_answered = newest <= ids.last_oid and any(aim.target in involved for aim in top.targets)
            if is_answered or _would_remove_what_stays(log, top):
                return
        finish(game, top)
    if game.step < _MAIN:
        drawn = game.step == ORDER["draw"] if log.dialect.tells_draws else limit is None or limit > ids.last_oid
        advance(game, "precombat-main" if drawn or game.state.turn == 1 else "upkeep")
    elif game.combat and not _blocks_follow(log) and max(limit or 0, newest) > ids.last_oid:
        main_phase(game)


def _would_remove_what_stays(log: Narration, item: StackItem) -> bool:
    pieces = [aim.target for aim in item.targets if isinstance(aim.target, Piece) and aim.target.permanent]
    return log.action_of[item].plan.does(Destroy, Exile, Bounce) and any(map(log.stays, pieces))


def _blocks_follow(log: Narration) -> bool:
    for fact in log.look.facts[log.at : log.at + BLOCK_SENTENCES]:
        if fact.verb in ("block", "turn", "attack"):
            return fact.verb == "block"
    return False


def before_trigger(log: Narration, action: Action, link: Link, player: Seat) -> None:
    """Brings about the event that set the trigger off, if the log has not told of it."""
    game, occasions = log.game, action.plan.ability.occasions
    previous = log.look.facts[log.at - 1] if log.at else action.fact
    source = known(log, link) or (None if link.oid else lookalike(log, link, ("stack", "battlefield"), player))
    permanent = source.permanent if source else None
    is_entering = permanent is not None and _ENTERS in occasions and not permanent.entry_triggered
    nothing_has_left = log.last_departure < log.at - 1
    step = occasions[-1].value if occasions and occasions[-1] in _STEPS else None
    if source and permanent and game.step < _MAIN and source.facts.static(Saga):
        step = "precombat-main"
    if source and source.zone == "stack" and Occasion.CAST not in occasions:
        resolve_through(game, source)
    elif step and not is_entering:
        if game.step != ORDER[step]:
            advance(game, step)
    elif _ENTERS in occasions and not (source and (permanent or len(occasions) > 1)):
        while link.oid not in log.ids.by_oid and resolve_free(log) and link.oid:
            continue
    elif source and permanent and (_DIES in occasions or _LEAVES in occasions) and not is_entering:
        _depart(log, source, Occasion.ANOTHER_DIES in occasions)
    elif game.combat and deals_damage(occasions):
        combat_damage(game)
    elif source and game.estimates and not _AFTER_DAMAGE.isdisjoint(occasions) and not is_entering:
        while not cause_of(log, action.plan.ability, source, player) and (resolve_free(log) or _fight_on(log)):
            continue
    elif Occasion.SACRIFICE in occasions and (nothing_has_left or previous.verb == "trigger"):
        _spend_token(log, player)
    elif previous.verb != "trigger" and previous not in log.look.parents and nothing_has_left:
        sees_a_death = Occasion.ANOTHER_DIES in occasions
        awaited = (
            sees_a_death or Occasion.ANOTHER_ENTERS in occasions or (source is None and link.oid > log.ids.last_oid)
        )
        if awaited and not resolve_free(log) and sees_a_death:
            combat_damage(game)
    leave_untap_step(game)


def _fight_on(log: Narration) -> bool:
    game = log.game
    is_due = game.combat is not None and not game.stack and not _blocks_follow(log)
    if is_due:
        combat_damage(game)
    return is_due


def deals_damage(occasions: tuple[Occasion, ...]) -> bool:
    return Occasion.COMBAT_DAMAGE in occasions or Occasion.DAMAGE in occasions


def _depart(log: Narration, source: Piece, sees_others: bool) -> None:
    """The source of a "dies" or "leaves" trigger is still on the battlefield."""
    game = log.game
    if sees_others and (log.stays(source) or log.last_departure >= log.at - 1):
        return
    while source.permanent and resolve_free(log):
        continue
    if source.permanent and game.combat and not game.stack:
        combat_damage(game)
    if source.permanent and not sees_others and not log.stays(source):
        put(game, source, "graveyard", game.unexplained)


def _spend_token(log: Narration, player: Seat) -> None:
    """A sacrifice that nothing explains was of something that makes mana."""
    game = log.game
    tokens = [piece for piece in game.mana[player].costly if piece.permanent and piece.kind == "token"]
    for piece in game.choices.pick(tokens, 1) if game.estimates else ():
        put(game, piece, "graveyard", act_of(player, estimated=True), "sacrifice")
