"""Finds the cards that a player has played and has not registered."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..cards.database.lookup import Cards
from ..export.replay_files import Text
from ..export.summaries import MatchSummary
from ..inputs.event.decklists import Decklist
from ..mtgr import statements as s
from ..mtgr.own_tags import DISPUTED
from ..mtgr.skim import SkimmedGame, skim
from ..settings.results import Finding


class _Play(NamedTuple):
    """A play of a card that its owner's list lacks."""

    player: str
    card: str
    doubt: str
    """Why it may be innocent all the same, if it may."""


def unregistered_cards(
    replays: list[tuple[MatchSummary, Text]], decks: dict[str, Decklist], cards: Cards
) -> Iterator[Finding]:
    """One finding for each player and card: of its first play that is beyond doubt, or else of its first."""
    lists = {player.casefold(): deck.main + deck.side for player, deck in decks.items()}
    found: dict[tuple[str, str], tuple[str, str]] = {}
    for match, text in sorted(replays, key=lambda replay: replay[0].moment):
        for game in skim(text.text, text.valid):
            for player, card, doubt in _Judge(game, lists, cards).plays():
                if (player, card) not in found or (found[player, card][1] and not doubt):
                    found[player, card] = _where(match, game, player), doubt
    for (player, card), (where, doubt) in found.items():
        what = f"{player} played {card} in {where}, and it is not in their list"
        message = f"Check: {what}; {doubt}." if doubt else f"Wrong: {what}."
        yield Finding(kind="card", message=message, ask=((player, f"where {card} came from"),))


def _where(match: MatchSummary, game: SkimmedGame, player: str) -> str:
    one, other = match.players
    where = f"game {game.tags['Game']} against {other if player == one else one}"
    return f"round {match.tags['Round']}, {where}" if match.tag("Round") else where


class _Judge:
    """Follows one game, to know at each play how else the card can have come to its player."""

    def __init__(self, game: SkimmedGame, lists: dict[str, Counter[str]], cards: Cards) -> None:
        self._game = game
        self._lists = lists
        self._cards = cards
        self._players = list(game.replayer.state.players)
        self._have_unread_cards: set[str] = set()
        self._have_exiled_cards: set[str] = set()

    def plays(self) -> Iterator[_Play]:
        for _, _, skimmed in self._game.lines():
            event = skimmed.line.statement
            if not isinstance(event, s.Cast | s.Play | s.Move):
                continue
            card = self._game.replayer.known.get(event.object.id)
            if card is None:
                continue
            if isinstance(event, s.Move):
                if event.zone == "exile":
                    self._have_exiled_cards.add(card.owner.name)
            elif card.kind == "card" and card.name and card.owner.name in self._players:
                yield from self._judge(card.owner.name, card.name, event.origin)

    def _judge(self, player: str, name: str, origin: str) -> Iterator[_Play]:
        printed = self._cards.named(name)[0]
        own = self._lists.get(player.casefold())
        if own is not None and name not in own and printed.layout != "token":
            yield _Play(player, name, self._doubt(player, name, origin))
        if printed.layout == "unknown" or any(face.all_unread() for face in printed.faces):
            self._have_unread_cards.add(player)

    def _doubt(self, player: str, name: str, origin: str) -> str:
        if DISPUTED in self._game.tags:
            return "the game is disputed"
        if self._cards.named(name)[0].layout == "unknown":
            return "the card data lacks it"
        if not all(map(self._cards.find, self._lists[player.casefold()])):
            return "the list has a name that is not known"
        opponent = self._players[1] if player == self._players[0] else self._players[0]
        theirs = self._lists.get(opponent.casefold())
        may_be_from_elsewhere = origin != "hand" or player in self._have_unread_cards
        if (may_be_from_elsewhere or opponent in self._have_exiled_cards) and (theirs is None or name in theirs):
            return "it may be the opponent's"
        return "it may be a copy, or from outside the game" if may_be_from_elsewhere else ""
