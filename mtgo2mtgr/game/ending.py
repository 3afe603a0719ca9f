"""Writes how a game ended."""

from ..mapping.facts import NOBODY, Fact, Verb
from ..mtgr.values import quote
from .inference.endings import Ending
from .logged_game import DRAWN, LoggedGame
from .output.objects import Seat
from .output.reasons import UNKNOWN
from .output.recorder import Recorder
from .recording import Recording
from .state.objects import LETHAL_POISON

_RESULTS = {0: "1-0", 1: "0-1", DRAWN: "1/2-1/2", NOBODY: "*"}


def ending_of(game: LoggedGame) -> Ending:
    """What the estimator is told of the ending."""
    how = game.how
    is_by_damage = how is None or (how.verb is Verb.LOSE and not how.says.cause)
    return Ending(game.loser, game.loser is not None and is_by_damage, corrected_life=game.corrected_life)


def write_ending(recording: Recording, game: LoggedGame, is_life_estimated: bool) -> dict[str, str]:
    """Write a game's last lines, and return the tags of its result."""
    recorder = recording.recorder
    tags = {"Result": _RESULTS[game.winner]}
    if game.endings:
        recorder.set_time(game.endings[0].time)
    if game.winner == DRAWN:
        _write_draw(recorder, is_life_estimated)
    elif game.loser is not None:
        termination = _write_loss(recorder, recorder.seats[game.loser], game.how, is_life_estimated)
        if termination:
            tags["Termination"] = termination
    for fact in game.afterwards:
        recording.aside(fact)
    if game.winner == NOBODY:  # last, since nothing may follow it
        why = "copies of the log disagree on who won" if game.disputed else "the log ends before the game does"
        recorder.note(f"incomplete {quote(why)}")
    return tags


def _write_draw(recorder: Recorder, is_life_estimated: bool) -> None:
    by = UNKNOWN
    if all(player.life <= 0 for player in recorder.seats):
        by = recorder.causes["state-based-action"].as_estimate(is_life_estimated)
    recorder.note(f"game-draw by {by.text}")


def _write_loss(recorder: Recorder, loser: Seat, how: Fact | None, is_life_estimated: bool) -> str:
    """Return the standard's word for how the game ended, if it has one."""
    if how and how.verb is Verb.CONCEDE:
        recorder.note(f"{loser.quoted} concede")
        return "concession"
    by = recorder.causes[how.says.cause] if how and how.says.cause else UNKNOWN
    termination = "time forfeit" if by.cause == "source:clock" else ""
    is_poisoned = loser.poison >= LETHAL_POISON
    if by is UNKNOWN and (loser.life <= 0 or is_poisoned):
        by = recorder.causes["state-based-action"].as_estimate(is_life_estimated and not is_poisoned)
        if loser.life <= 0:
            termination = "life total"
    recorder.note(f"{loser.quoted} lose by {by.text}")
    return termination
