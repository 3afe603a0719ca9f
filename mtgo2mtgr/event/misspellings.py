"""Finds the names in an organizer's sheets that are probably mistyped."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..inputs.event.pairings import Pairing
from ..inputs.event.roster import Roster
from ..settings.pseudonyms import Pseudonyms

_ALIKE = 0.8


def misspellings(
    pairings: list[Pairing], known: Iterable[str], roster: Roster, pseudonyms: Pseudonyms | None
) -> Iterator[str]:
    """`known` are the names in the logs and in the sheet of players."""
    shown = pseudonyms.hidden if pseudonyms else str
    spellings = {name.casefold(): name for pairing in pairings for name in pairing.players if name}
    own: defaultdict[str, list[Pairing]] = defaultdict(list)
    for pairing in pairings:
        for name in filter(None, pairing.players):
            own[name.casefold()].append(pairing)
    rounds = {name: {pairing.round for pairing in listed} for name, listed in own.items()}
    swiss = list(dict.fromkeys(pairing.round for pairing in pairings if not pairing.playoff))
    skipped = {name: _skipped(played, swiss) for name, played in rounds.items()}
    sure = {name.casefold(): name for name in known}

    for name in sorted(own.keys() - sure.keys()):
        # Two names in one round are two players, however alike.
        others = [other for other in {*sure, *own} if rounds[name].isdisjoint(rounds.get(other, ()))]
        others = [other for other in others if other in sure or len(own[other]) > len(own[name])]
        where = f"{own[name][0].place} of the pairings"
        # Whoever plays once, in the one round that another player skips, may be that player by any name.
        skippers = [other for other in others if len(rounds[name]) == 1 and rounds[name] == skipped.get(other)]
        nearest = difflib.get_close_matches(name, others, 1, _ALIKE) or difflib.get_close_matches(name, skippers, 1, 0)
        if nearest:
            meant = shown((sure | spellings)[nearest[0]])
            yield f"{where}: {shown(spellings[name])} may be a misspelling of {meant}, and counts as another player"
        elif 2 * len(own.keys() & roster.entrants.keys()) > len(own):
            yield f"{where}: {shown(spellings[name])} is not in the sheet of players"

    for name, typed in roster.spellings.items():
        if name not in own:
            yield f"{shown(typed)} is in the sheet of players, and in no pairing"


def _skipped(played: set[str], swiss: list[str]) -> set[str]:
    """The rounds that a player misses before their last one."""
    last = max((place for place, round_ in enumerate(swiss) if round_ in played), default=0)
    return set(swiss[:last]) - played
