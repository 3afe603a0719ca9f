"""Finds the names in an organizer's sheets that are probably mistyped."""

import difflib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ..inputs.event.pairings import Pairing
from ..inputs.event.roster import Roster
from ..settings.pseudonyms import Pseudonyms

_ALIKE = 0.8


def misspellings(
    pairings: list[Pairing], known: Iterable[str], roster: Roster, pseudonyms: Pseudonyms | None
) -> Iterator[str]:
    """`known` are the names in the logs and in the sheet of players."""
    shown = pseudonyms.hidden if pseudonyms else str
    paired = _Paired(pairings)
    sure = {name.casefold(): name for name in known}
    spellings = sure | paired.spellings
    most_are_entrants = 2 * len(paired.spellings.keys() & roster.entrants.keys()) > len(paired.spellings)
    for name in sorted(paired.spellings.keys() - sure.keys()):
        where = f"{paired.pairings[name][0].place} of the pairings"
        if meant := paired.meant_by(name, sure):
            yield (
                f"{where}: {shown(spellings[name])} may be a misspelling of {shown(spellings[meant])},"
                " and counts as another player"
            )
        elif most_are_entrants:
            yield f"{where}: {shown(spellings[name])} is not in the sheet of players"
    for name, typed in roster.spellings.items():
        if name not in paired.spellings:
            yield f"{shown(typed)} is in the sheet of players, and in no pairing"


class _Paired:
    """The players of the pairings, each by their name in lowercase."""

    def __init__(self, pairings: list[Pairing]) -> None:
        self.spellings: dict[str, str] = {}
        self.pairings: defaultdict[str, list[Pairing]] = defaultdict(list)
        for pairing in pairings:
            for name in filter(None, pairing.players):
                self.spellings[name.casefold()] = name
                self.pairings[name.casefold()].append(pairing)
        self._swiss = list(dict.fromkeys(pairing.round for pairing in pairings if not pairing.playoff))

    def meant_by(self, name: str, sure: Collection[str]) -> str | None:
        """The player whom a name may be meant for: one that is sure, or is in more pairings."""
        rounds = self._rounds(name)
        others = [
            other
            for other in {*sure, *self.spellings}
            if rounds.isdisjoint(self._rounds(other))  # two names in one round are two players, however alike
            and (other in sure or len(self.pairings[other]) > len(self.pairings[name]))
        ]
        nearest = difflib.get_close_matches(name, others, 1, _ALIKE)
        if not nearest and len(rounds) == 1:
            # Whoever plays once, in the one round that another player skips, may be that player by any name.
            nearest = difflib.get_close_matches(
                name, [other for other in others if self._skipped(other) == rounds], 1, 0
            )
        return next(iter(nearest), None)

    def _rounds(self, name: str) -> set[str]:
        return {pairing.round for pairing in self.pairings[name]}

    def _skipped(self, name: str) -> set[str]:
        """The rounds that a player misses before their last one."""
        played = self._rounds(name)
        last = max((place for place, round_ in enumerate(self._swiss) if round_ in played), default=0)
        return set(self._swiss[:last]) - played
