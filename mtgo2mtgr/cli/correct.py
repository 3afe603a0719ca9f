"""The command that corrects a replay."""

from typing import Any

import click

import mtgo2mtgr

from .console import complain, say
from .paths import PATH


@click.command()
@click.argument("file", type=PATH)
@click.option("--player", required=True, metavar="NAME", help="Whom the correction is about.")
@click.option("--archetype", metavar="TEXT", help="What their deck was.")
@click.option("--game", type=click.IntRange(min=1), metavar="G", help="The game of --life.")
@click.option("--turn", type=click.IntRange(min=1), metavar="T", help="Its turn, counted over both players.")
@click.option("--life", type=int, metavar="N", help="Their life total at the start of that turn.")
def correct(file: str, player: str, **what: Any) -> None:
    """Correct an archetype or a life total of a replay in an archive.

    The archive keeps the correction, so it holds each time that the replay is made again. The turns
    round a corrected life total are estimated anew.

    \b
    Examples:
      mtgo2mtgr correct replays/Match_1.mtgr --player Bo --archetype Tron
      mtgo2mtgr correct replays/Match_1.mtgr --player Bo --game 2 --turn 7 --life 12
    """
    done = mtgo2mtgr.correct(file, player, **what)
    if done.active_player:
        say(f"Turn {what['turn']} of game {what['game']} is {done.active_player}'s.")
    say(f"The correction is kept in {done.file}")
    for warning in done.warnings:
        complain(f"{file}: warning: {warning}")
