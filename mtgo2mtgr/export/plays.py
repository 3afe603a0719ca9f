"""What the reports need of a game's cards: which were seen, cast and drawn."""

import re
from collections import Counter
from typing import NamedTuple

from ..mtgr.own_tags import EVIDENCE, OBSERVED_TURNS, PUBLIC
from ..mtgr.quick import GameText
from ..mtgr.values import unquote

_LIBRARY = "library"


class Cards(NamedTuple):
    """What one player's cards did in one game. Each text has names, a line each, in order and without repeats."""

    seen: str
    cast: str
    """Or played, as lands are."""
    copies: tuple[tuple[str, int], ...]
    """Of those seen more than once, the most that were out of the library together."""


class Hand(NamedTuple):
    """The draws of the player whose log it is."""

    opening: tuple[str, ...]
    drawn: str
    """With the opening hand: names, a line each."""


def shows_every_draw(tags: dict[str, str]) -> bool:
    """Of the Perspective's, as an exact replay does unless it is public."""
    return tags.get(EVIDENCE, "states") != "narration" and not {PUBLIC, OBSERVED_TURNS} & tags.keys()


class GameCards:
    """Follows each card of a game's text. `first_turn` is where its first turn starts."""

    def __init__(self, game: GameText, first_turn: int) -> None:
        self._owners: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._out_of_library: set[str] = set()
        self._out: Counter[tuple[str, str]] = Counter()  # by owner and name
        self._most: dict[tuple[str, str], int] = {}
        self._played: set[str] = set()
        self._drawn: dict[str, bool] = {}  # by id, whether it was before the first turn
        self._mulliganed: set[str] = set()
        for event in game.card_events():
            self._hear(event, is_pregame=event.start() < first_turn)

    def _hear(self, event: re.Match[str], is_pregame: bool) -> None:
        if card := event["new"]:
            self._owners[card] = event["owner"]
            self._place(card, event["zone"])
            if event["name"]:
                self._name(card, event["name"])
            return
        card = event["id"]
        if card not in self._owners:  # a token or a copy
            return
        if event["later_name"]:
            self._name(card, event["later_name"])
        elif event["played"]:
            self._played.add(card)
            self._place(card, "stack")
        else:
            self._move(card, event["to"], event["how"], is_pregame)

    def _move(self, card: str, zone: str, how: str, is_pregame: bool) -> None:
        self._place(card, zone)
        if " as draw" in how:
            self._drawn.setdefault(card, is_pregame)
        elif is_pregame and " by rule:mulligan" in how:
            self._drawn.pop(card, None)
            if " bottom" not in how:
                self._mulliganed.add(card)

    def _name(self, card: str, name: str) -> None:
        self._count(card, -1)
        self._names[card] = name
        self._count(card, 1)

    def _place(self, card: str, zone: str) -> None:
        if zone == _LIBRARY:
            self._count(card, -1)
            self._out_of_library.discard(card)
        elif card not in self._out_of_library:
            self._out_of_library.add(card)
            self._count(card, 1)

    def _count(self, card: str, change: int) -> None:
        """A card that goes back into its library may come out again as another, so it stops counting."""
        if card in self._names and card in self._out_of_library:
            key = self._owners[card], self._names[card]
            self._out[key] += change
            if self._out[key] > self._most.get(key, 1):
                self._most[key] = self._out[key]

    def _own(self, player: str) -> dict[str, str]:
        """The names of a player's cards, by id."""
        owners = {owner for owner in set(self._owners.values()) if unquote(owner) == player}
        return {card: unquote(name) for card, name in self._names.items() if self._owners[card] in owners}

    def cards_of(self, player: str) -> Cards:
        own = self._own(player)
        seen = {name for card, name in own.items() if card not in self._mulliganed}
        cast = {own[card] for card in self._played if card in own}
        copies = [(unquote(name), count) for (owner, name), count in self._most.items() if unquote(owner) == player]
        return Cards("\n".join(sorted(seen)), "\n".join(sorted(cast)), tuple(copies))

    def hand_of(self, player: str) -> Hand | None:
        """None if a card of the opening hand has no name, or the game has no opening."""
        own = self._own(player)
        drawn = {card: early for card, early in self._drawn.items() if unquote(self._owners[card]) == player}
        opening = [card for card, early in drawn.items() if early]
        if not opening or not all(card in own for card in opening):
            return None
        names = {own[card] for card in drawn if card in own}
        return Hand(tuple(own[card] for card in opening), "\n".join(sorted(names)))
