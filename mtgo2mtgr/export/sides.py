"""What only an archive as a whole tells of its matches: whose side to take."""

import difflib
from typing import NamedTuple

from ..errors import Error
from ..mtgr.own_tags import OWNER
from .card_facts import is_land
from .owners import Owners
from .summaries import DeckSummary, GameSummary, MatchSummary

_FULL_HAND = 7


class OwnView(NamedTuple):
    """What an exact replay shows of its owner's draws in a game. No name is there twice."""

    opening: list[str]
    drawn: list[str]
    lands: int
    """In the opening hand."""


class Side(NamedTuple):
    """A match from one player's seat."""

    match: MatchSummary
    seat: int
    guessed: bool
    in_record: bool = True

    @property
    def player(self) -> str:
        return self.match.players[self.seat]

    @property
    def opponent(self) -> str:
        return self.match.players[1 - self.seat]

    @property
    def own_deck(self) -> DeckSummary:
        return self.match.decks[self.seat]

    @property
    def their_deck(self) -> DeckSummary:
        return self.match.decks[1 - self.seat]

    @property
    def deck(self) -> str:
        return self.own_deck.name or self.own_deck.label

    @property
    def result(self) -> str | None:
        """`won`, `lost` or `drawn`."""
        if self.match.winner is None:
            return "drawn" if self.match.drawn else None
        return "won" if self.match.winner == self.seat else "lost"

    @property
    def is_the_perspective(self) -> bool:
        """Only then are a replay's hand and list this player's."""
        return self.match.tags["Perspective"] == self.player

    def own_view(self, game: GameSummary) -> OwnView | None:
        if game.hand is None or not self.is_the_perspective:
            return None
        opening = game.hand.opening
        return OwnView(sorted(set(opening)), game.hand.drawn.splitlines(), sum(map(is_land, opening)))

    def hand_size(self, game: GameSummary) -> int | None:
        """The size of the hand that the player kept."""
        if game.hand and self.is_the_perspective:
            return len(game.hand.opening)
        return max(_FULL_HAND - game.mulligans[self.seat], 0) if game.mulligans else None

    def their_cards(self) -> dict[str, int]:
        """Each card that the opponent showed, with the most copies in any one game."""
        most: dict[str, int] = {}
        for game in self.match.games:
            cards = game.cards[1 - self.seat]
            copies = dict(cards.copies)
            for name in cards.seen.splitlines():
                most[name] = max(most.get(name, 1), copies.get(name, 1))
        return dict(sorted(most.items()))


def owners_sides(matches: list[MatchSummary]) -> list[Side]:
    """Each match from its owner's seat. One in which no owner played is seen from its log's, apart from the record."""
    owners = Owners(matches)
    sides = []
    for match in matches:
        owner = owners.player_in(match)
        seat = match.players.index(owner or match.tags["Perspective"])
        sides.append(Side(match, seat, guessed=OWNER in match.tags, in_record=owner is not None))
    return sides


def sides_of(matches: list[MatchSummary], player: str | None) -> list[Side]:
    """The matches of `player`, or with none of the owner. Raises Error for one who played none."""
    if player is None:
        return owners_sides(matches)
    wanted = player.casefold()
    sides = [Side(m, seat, False) for m in matches for seat, name in enumerate(m.players) if name.casefold() == wanted]
    if not sides:
        raise Error(
            f"{player} played none of these matches{suggestion(player, {n for m in matches for n in m.players})}"
        )
    return sides


def suggestion(typed: str, names: set[str]) -> str:
    by_folded = {name.casefold(): name for name in sorted(names)}
    nearest = difflib.get_close_matches(typed.casefold(), by_folded, 1, cutoff=0)
    return f"; the nearest name is {by_folded[nearest[0]]}" if nearest else ""


def without_copies(matches: list[MatchSummary]) -> list[MatchSummary]:
    """A sync tool may leave two files of one match. The fuller counts, or else the one with the shorter name."""
    fullest: dict[str, MatchSummary] = {}
    for match in matches:
        rival = fullest.setdefault(match.tags["Match"], match)
        if rival is not match and (match.fullness, -len(match.file)) > (rival.fullness, -len(rival.file)):
            fullest[match.tags["Match"]] = match
    return [match for match in matches if fullest[match.tags["Match"]] is match or not match.tag("Match")]


def last_replays(sides: list[Side]) -> dict[str, Side]:
    """By opponent, the latest match against them that has a replay."""
    in_order = sorted((side for side in sides if side.match.has_replay), key=lambda side: side.match.moment)
    return {side.opponent: side for side in in_order}
