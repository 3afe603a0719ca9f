"""The checks of how a game ends, and of totals that are known from outside its log."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from ..rules.stack import finish_resolving, resolve_top
from ..rules.turns import combat_damage
from ..state import events
from ..state.causes import UNEXPLAINED
from ..state.game import GameState
from ..state.objects import Player
from .checks import Check, Need
from .choice_points import hand_of, library_of, life_of
from .played_turn import Totals
from .run import Run

_LARGEST_ERROR = 10  # of life, beyond which a run is no worse


class Ending(Struct, frozen=True):
    """What is known of where a game's sentences lead."""

    loser: int | None = None
    """Their seat."""
    is_played_out: bool = False
    """Nobody gave up, so whatever was under way at the last sentence went on until someone lost."""
    known_totals: Mapping[int, tuple[Totals, Totals]] = field(default_factory=dict)
    """The true totals at the start of some turns. They are for learning how people play."""
    corrected_life: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """By turn and seat, the total that a person says the turn starts with."""


def play_to_the_end(run: Run, ending: Ending) -> None:
    game = run.game
    if not ending.is_played_out:
        item = game.resolving
        if item and (ending.loser is None or item.face.types or item.done >= len(item.effects)):
            finish_resolving(game)
        return
    if ending.loser is None:
        _play_until_one_loses(game, game.players)
        return
    loser = game.players[ending.loser]
    _play_until_one_loses(game, [loser])
    if not run.is_late:
        _check_the_loss(run, loser)


def _play_until_one_loses(game: GameState, at_risk: Sequence[Player]) -> None:
    """Resolve the stack and then deal combat damage, for as long as the game goes on."""
    finish_resolving(game)
    while (game.stack or game.combat) and not any(player.has_lost for player in at_risk):
        if game.stack:
            resolve_top(game)
        else:
            combat_damage(game)


def _check_the_loss(run: Run, loser: Player) -> None:
    """The loser must have lost by the rules, and the winner must be alive."""
    winner = run.game.opponent(loser)
    if winner.life <= 0:
        run.fail(Check.PLAYS_ON, Need(life_of(winner), 1 - winner.life), run.another_order())
    if not loser.has_lost and loser.library_size > 0:
        run.fail(Check.STILL_ALIVE, Need(life_of(loser), -loser.life), run.another_order())


def hold_to_corrections(run: Run, ending: Ending) -> None:
    """Check a turn's end against the life totals that a person has corrected.

    What the search cannot explain is forced, so that the later turns start from the true total.
    """
    game = run.game
    for player in game.players:
        error = ending.corrected_life.get((game.turn + 1, player.seat), player.life) - player.life
        if error:
            need = Need(life_of(player), error, is_exact=True)
            run.fail(Check.CORRECTED, need, run.another_order(), size=min(abs(error), _LARGEST_ERROR))
            game.apply(events.ChangeLife(player, error, UNEXPLAINED))


def check_totals(run: Run, ending: Ending, totals: tuple[Totals, Totals]) -> None:
    true_totals = ending.known_totals.get(run.game.turn + 1)
    if true_totals is None:
        return
    for player, ours, true in zip(run.game.players, totals, true_totals, strict=True):
        errors = {
            life_of(player): true.life - ours.life,
            hand_of(player): true.hand - ours.hand,
            library_of(player): true.library - ours.library,
        }
        for topic, error in errors.items():
            if error:
                run.fail(Check.KNOWN_TOTAL, Need(topic, error, is_exact=True), run.another_order())
