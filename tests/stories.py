"""Small games for tests: a few sentences in, the lines of the replay out."""

import json
import os
import pickle
import re
from pathlib import Path

from corpus import DIGESTS, comparable, digest, story_key
from logwriter import game_log

import mtgo2mtgr

RECORDED = json.loads(DIGESTS.read_text())


def opening(first="Ada", second="Bo", rolls=True):
    """The sentences up to the first main phase. Only a match's first game has rolls of a die."""
    dice = f"{first} rolled a 6.\n{second} rolled a 1." if rolls else ""
    return f"""
    {dice}
    {first} joined the game.
    {second} joined the game.
    {first} chooses to play first.
    {first} begins the game with seven cards in hand.
    {second} begins the game with seven cards in hand.
    Turn 1: {first}
    {first} skips their draw step.
    """


def short_game(winner="Ada", loser="Bo", rolls=True, land="Forest"):
    ending = f"{winner} plays [{land} 424].\n{loser} has conceded from the game.\n{winner} wins the game.\n"
    return opening(winner, loser, rolls) + ending


def convert(inputs, **options):
    """The one match in the inputs, which must be valid and come back unchanged from the parser and writer."""
    [match] = mtgo2mtgr.convert(inputs, mtgo2mtgr.Options(**{"timezone": "UTC", **options}))
    assert mtgo2mtgr.validate(match.text.encode()) == []
    assert mtgo2mtgr.dumps(match.games) == match.text
    if isinstance(inputs, bytes) and not any(isinstance(value, Path) for value in options.values()):
        check_digest(inputs, options, match.text)
    return match


def check_digest(log, options, text):
    """A story's whole output is on record, not only what its test looks at."""
    key = story_key(log, options)
    if folder := os.environ.get("MTGO2MTGR_STORIES"):
        Path(folder, key).write_bytes(pickle.dumps((key, log, options)))
    elif key in RECORDED:
        assert digest(comparable(text)) == RECORDED[key], "the output has changed; see scripts/outputs.py"


def final_state(game):
    _, state = list(mtgo2mtgr.replay(game))[-1]
    return state


class Replay:
    """A converted game, to be asked about."""

    def __init__(self, match, number=0):
        self.match = match
        self.game = match.games[number]
        self.tags = self.game.tags
        self.state = final_state(self.game)
        body = match.text.split("\n\n")[2 * number + 1].splitlines()
        self.lines = [re.sub(r"^\S+ +| src mtgo:\d+|#\d+ (?=\")", "", line) for line in body]

    def life(self, player):
        return self.state.players[player].life

    def names(self, zone, player=None):
        return sorted(obj.name or "?" for obj in self.state.zone(zone, player))

    def permanent(self, name):
        [found] = [obj for obj in self.state.zone("battlefield") if obj.name == name]
        return found

    def has(self, *beginnings):
        """Whether lines that begin like these stand in this order. Ids beside names are left out."""
        lines = iter(self.lines)
        return all(any(line.startswith(beginning) for line in lines) for beginning in beginnings)


def play(story, **options):
    """Ada's first turn has begun. The story ends as a further turn begins, so that everything has resolved."""
    number, player = re.findall(r"Turn (\d+): (\w+)", opening() + story)[-1]
    following = f"Turn {number}: Bo" if player == "Ada" else f"Turn {int(number) + 1}: Ada"
    return Replay(convert(game_log(f"{opening()}{story}\n{following}"), **options))


def _casts(player, cards):
    return "\n".join(f"{player} casts [{card}]." for card in cards)


def fight(ada, bo, story):
    """Each player has cast these, and Ada's second turn has begun."""
    return play(f"{_casts('Ada', ada)}\nTurn 1: Bo\n{_casts('Bo', bo)}\nTurn 2: Ada\n{story}")
