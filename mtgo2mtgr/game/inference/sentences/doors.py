"""The second door of a Room."""

from dataclasses import replace

from ....cards.model import NO_ABILITY
from ....cards.terms import Duration
from ....mapping.facts import Fact
from ...plans import Plan
from ...rules.costs import Price, pay_mana
from ...rules.state_based import check_state
from ...rules.turns import main_phase
from ...state import events
from ...state.game import FOR_EVER, Ongoing
from ...state.stack import StackItem
from ..links import BATTLEFIELD, known
from ..lookalikes import lookalike
from ..observations import Announcement
from ..run import Run


def on_unlock(run: Run, fact: Fact) -> None:
    """The door is paid for, and its static abilities work for as long as the Room stays."""
    game = run.game
    link = fact.card
    if link is None or not run.background.estimates:
        return
    player = game.players[fact.player]
    door = run.named(link.name)[1]
    if any(item.face is door for item in game.stack):  # it is the one that is being cast
        return
    is_by_an_effect = bool(game.stack)
    main_phase(game)
    room = known(run, link) or lookalike(run, link, BATTLEFIELD, player)
    if room is None or not room.is_permanent or room.face is door:
        return
    item = StackItem(room, room, player, door, NO_ABILITY, (), source_moves=room.moves)
    run.turn.announcements[item] = Announcement(fact, run.at, Plan(door, NO_ABILITY, ()))
    is_known = bool(door.cost) and not is_by_an_effect
    pay_mana(game, player, Price(door.mana_cost, is_known), item)
    for static in door.statics:
        lasting = replace(static, duration=Duration.WHILE_SOURCE_STAYS)
        game.apply(events.BeginOngoing(Ongoing(lasting, item, FOR_EVER)))
    check_state(game)
