"""Keeps track of the guesses in one telling of a game, and revises them when the log objects.

Guesses about life and about cards in hand are changed, and the game is told again. Other
contradictions are patched where they show, and counted.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ...cards.effects import Stake
from ...mapping.facts import Link
from .heuristics import MOST_DEMANDS

Key = tuple[int, str, int]
Ledger = tuple[str, str]  # `life` or `hand`, and whose

PLAYS_ON = "a player at 0 life plays on"
STILL_ALIVE = "a loser by damage is above 0 life"
DEAD_ACTS = "a dead permanent acts"
EMPTY_HAND = "a card comes from an empty hand"
HAND_SIZE = "a revealed hand has another size"
FORCED = "an estimate had to be forced"
ID_GAP = "an id gap is not explained"
KINDS = (PLAYS_ON, STILL_ALIVE, DEAD_ACTS, EMPTY_HAND, HAND_SIZE, FORCED, ID_GAP)


class _Guess(NamedTuple):
    """One that has been made."""

    key: Key
    ledger: Ledger
    change: int  # to the ledger, if the guess were the other way
    open: bool  # either way was plausible


@dataclass(slots=True)
class Revisions:
    """What earlier tellings have taught."""

    flipped: set[Key] = field(default_factory=set)
    forced: int = 0
    names: dict[Key, Link] = field(default_factory=dict)
    extra_cards: Counter[str] = field(default_factory=Counter)


class Guesses:
    """Those of one telling, and what the log demands of them."""

    def __init__(self, revisions: Revisions) -> None:
        self.revisions = revisions
        self.contradictions: Counter[str] = Counter()
        self.doubts: dict[Stake, int] = {}
        """The first turn that starts with each value in doubt."""
        self.learned = False
        self._made: list[_Guess] = []
        self._keys: dict[tuple[int, str], int] = {}
        self._demands: list[tuple[int, Ledger, int]] = []

    def key(self, now: int, label: str) -> Key:
        """The same in every telling."""
        count = self._keys[now, label] = self._keys.get((now, label), 0) + 1
        return now, label, count

    def decide(self, now: int, label: str, likely: bool, ledger: Ledger, change: int, is_open: bool = True) -> bool:
        """Whether something happens that would change a ledger by `change`."""
        key = self.key(now, label)
        if key in self.revisions.flipped:
            return not likely
        self._made.append(_Guess(key, ledger, -change if likely else change, is_open))
        return likely

    def demand(self, ledger: Ledger, change: int) -> None:
        """The log shows that the ledger should by now be higher, or lower, by at least this."""
        self._demands.append((len(self._made), ledger, change))

    def revise(self) -> bool:
        """Changes guesses to meet the demands. Returns whether another telling would differ."""
        changed: list[tuple[int, _Guess]] = []
        for made, ledger, change in self._demands[:MOST_DEMANDS]:
            need = change - sum(guess.change for at, guess in changed if at < made and guess.ledger == ledger)
            if need * change <= 0:
                continue
            taken = {at for at, _ in changed}
            options = [
                (at, guess) for at, guess in enumerate(self._made[:made])
                if guess.ledger == ledger and guess.change * need > 0 and at not in taken
            ]  # fmt: skip
            # Life must stay above 0, whatever it takes. Other demands are met only by open guesses.
            may_force = ledger[0] == "life" and need > 0
            changed += _choose([option for option in options if may_force or option[1].open], need, may_force)
        self.revisions.flipped |= {guess.key for _, guess in changed}
        self.revisions.forced += sum(not guess.open for _, guess in changed)
        return bool(changed) or self.learned


def _choose(options: list[tuple[int, _Guess]], need: int, partly: bool) -> list[tuple[int, _Guess]]:
    """Open guesses first, the latest first; then as few others as will do."""
    chosen, left = [], abs(need)
    for option in reversed(options):
        if option[1].open and left > 0:
            chosen.append(option)
            left -= abs(option[1].change)
    others = sorted((option for option in reversed(options) if not option[1].open), key=lambda o: abs(o[1].change))
    while left > 0 and others:
        enough = next((at for at, option in enumerate(others) if abs(option[1].change) >= left), -1)
        chosen.append(others.pop(enough))
        left -= abs(chosen[-1][1].change)
    return chosen if left <= 0 or partly else []
