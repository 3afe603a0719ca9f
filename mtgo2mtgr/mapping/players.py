"""Learns from the narration who is playing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from .. import limits
from ..readers.records import Record
from .facts import Verb
from .sentences import plain
from .tables import Mappings

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch

_ALIKE = 0.7  # of a garbled name and the true one


def _named(records: Iterable[Record], mappings: Mappings, certainty: str) -> Iterator[tuple[str, str]]:
    """Each name that stands as a player's, with the verb of its sentence."""
    patterns = mappings.naming[certainty]
    for _, text in records:
        if len(text) < limits.SENTENCE_CHARACTERS:
            for pattern in patterns:
                if pattern.keyword in text and (match := pattern.naming_regex.fullmatch(plain(text))):
                    yield match["player"], pattern.constants.verb
                    break


def find_players(records: Sequence[Record], mappings: Mappings) -> list[str]:
    """The first two players, in the order in which they roll or else appear."""
    names: list[str] = []
    for certainty in ("surely", "probably"):
        for name, _ in _named(records, mappings, certainty):
            # "Turn 2: Name." may end in a full stop that is not the name's, or in one that is.
            if name not in names and name + "." not in names:
                names.append(name)
            if len(names) == 2:
                return names
    return names


def client_players(matches: "list[ClientMatch]", mappings: Mappings, snapshots: bool = True) -> tuple[str, ...]:
    """A match's players, in seat order where the client log gives it."""
    from .view_reader import seats_of

    games = [game for match in matches for game in match.games.values()]
    seated = next(filter(None, (seats_of(game) if snapshots else tuple(game.seats) for game in games)), None)
    return seated or tuple(find_players([record for game in games for record in game.records], mappings))


def has_strangers(unmapped: Iterable[str], players: Sequence[str], mappings: Mappings) -> bool:
    """Whether any of these sentences has someone else do what only a player does."""
    named = _named(((0, text) for text in unmapped), mappings, "surely")
    return any(name not in players and name + "." not in players for name, _ in named)


@dataclass(slots=True)
class Seating:
    """Who plays, in a log that has more than two names."""

    players: list[str]
    garbled: dict[str, str]
    """Each damaged name, with the player whose it is."""
    crowded: bool = False
    """There really are three or more."""


def sort_out_names(records: Sequence[Record], mappings: Mappings) -> Seating:
    """The two names that act most are the players. Any other is one of theirs, garbled, or a third player's."""
    named = list(_named(records, mappings, "surely"))
    counts = Counter(name for name, _ in named)
    for name in list(counts):
        if name + "." in counts:  # a name's own full stop, which was taken for the sentence's
            counts[name + "."] += counts.pop(name)
    usual = counts + Counter(name for name, _ in _named(records, mappings, "probably") if name in counts)
    seating = Seating([name for name, _ in usual.most_common(2)], {})
    if len(seating.players) < 2:
        return seating
    done = Counter(named)
    for name in sorted(counts.keys() - seating.players):
        is_extra = _does_what_both_have_done(name, seating.players, done)
        if not is_extra and (player := _nearest(name, seating.players)):
            seating.garbled[name] = player
        elif counts[name] > 1 or is_extra:
            seating.crowded = True
    order = [seating.garbled.get(name, name) for name, _ in named]
    seating.players.sort(key=lambda player: order.index(player) if player in order else 0)
    return seating


def _does_what_both_have_done(name: str, players: list[str], done: Counter[tuple[str, str]]) -> bool:
    """What both players have done equally often lacks no line, so whoever else does it is a third."""
    one, other = players
    return any(done[name, verb] and done[one, verb] == done[other, verb] > 0 for verb in (Verb.ROLL, Verb.JOIN))


def _nearest(name: str, players: list[str]) -> str | None:
    """The player whose name it is much like, and more like than the other's."""
    (far, _), (near, player) = sorted((SequenceMatcher(None, name, each).ratio(), each) for each in players)
    return player if near > far and near >= _ALIKE else None
