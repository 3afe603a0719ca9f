"""Tells whether two matches are probably one, though their tokens differ."""

import hashlib

from ..game.logged_game import LoggedGame
from ..mapping.facts import PLAYING, Verb

_ENOUGH_PLAYS = 4  # to tell two matches of the same players apart


def fingerprint_of(games: list[LoggedGame], players: tuple[str, str], token: str) -> str:
    """A digest of what a pasted text and a game log both have, however each spells it."""
    facts = [fact for game in games for fact in game.facts]
    story = [players[fact.player] + fact.card.name for fact in facts if fact.card and fact.verb in PLAYING]
    if len(story) < _ENOUGH_PLAYS:
        counted = (fact for fact in facts if fact.verb in (Verb.ROLL, Verb.KEEP, Verb.TURN))
        story += [f"{players[fact.player]} {fact.verb} {fact.says.count}" for fact in counted]
    text = "\n".join([*sorted(players), *story]) if story else token
    return hashlib.sha1(text.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()[:15]
