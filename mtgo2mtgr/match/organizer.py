"""What an event's sheets say of a match."""

from ..decks.anonymous_names import nameless
from ..inputs.event.roster import Entrant
from ..inputs.jobs import Job
from ..mtgr.quick import GameText
from ..text import clean
from .evidence import Evidence


def add_organizers_word(
    games: list[GameText], players: tuple[str, str], job: Job, evidence: Evidence, anonymous: bool
) -> None:
    """Set the round and the decks' names, which outrank whatever was guessed or stored.

    `players` are the names that the replay has.
    """
    decks = [job.entrants.get(name.casefold(), Entrant()).deck for name in evidence.players]
    if anonymous:
        people = [*evidence.players, *(name for each in job.entrants.values() for name in (each.shown, each.real))]
        decks = [nameless(deck, people) for deck in decks]
    given = {player: deck for player, deck in zip(players, decks, strict=True) if deck}
    for game in games:
        if job.round:
            game.tags["Round"] = clean(job.round)
        if given:
            game.set_decks(game.tags["Format"], game.is_estimated("format"), game.archetypes | given)
            game.mark("archetype", any(name and player not in given for player, name in game.archetypes.items()))
