"""An event's pages: the standings with the bracket and the rounds, the list of matches, and one for each player."""

from dataclasses import dataclass
from functools import cached_property

from ..event.bracket import Bracket
from ..event.event import Event
from ..event.meetings import Meeting
from ..event.standings import Standing, rank
from ..inputs.event.decklists import Decklist
from ..inputs.event.pairings import NO_ROUND, Pairing
from .event_rows import MatchRow, deck_name, match_row, player_page, registered_cards, seen_cards
from .frame import as_json, built, page
from .templates import render

MATCH_LIST = "Match_list.html"
DOWNLOAD = "replays.zip"


@dataclass
class EventPages:
    """`home` is the main page's file."""

    title: str
    home: str
    event: Event
    decks: dict[str, Decklist]
    """By name in lowercase."""
    replay_pages: dict[str, str]
    """By token."""

    def all(self) -> dict[str, bytes]:
        """Every page of the site, by file name."""
        pages = {self.home: self._home(), MATCH_LIST: self._match_list()}
        return pages | {player_page(standing.player): self._player(standing) for standing in self._standings}

    @cached_property
    def _standings(self) -> list[Standing]:
        return rank(self.event)

    @cached_property
    def _bracket(self) -> Bracket:
        return Bracket(self.event.meetings)

    def _row(self, meeting: Meeting, first: int = 0) -> MatchRow:
        return match_row(meeting, self.event, self.replay_pages, first)

    def _body(self, template: str, here: str, **values: object) -> str:
        return render(template, title=self.title, home=self.home, here=here, **values)

    def _home(self) -> bytes:
        bracket = self._bracket
        stages = {stage.name: list(map(self._row, stage.meetings)) for stage in bracket.stages}
        if bracket.consolations:
            stages["For places"] = list(map(self._row, bracket.consolations))
        rounds: dict[str, list[MatchRow]] = {}
        for meeting in self.event.meetings:
            if not meeting.pairing.playoff:
                row = self._row(meeting)
                rounds.setdefault(row.round, []).append(row)
        body = self._body(
            "event_home.html",
            self.home,
            match_list=MATCH_LIST,
            download=DOWNLOAD,
            champion=next((each for each in self._standings if each.player == bracket.champion), None),
            stages=stages,
            standings=self._standings,
            pages={each.player: player_page(each.player) for each in self._standings},
            decks={each.player: deck_name(each.player, self.event) for each in self._standings},
            rounds=rounds,
        )
        return page(self.title, body, css=built("event.css"))

    def _player(self, standing: Standing) -> bytes:
        player = standing.player
        own = [each for each in self.event.meetings if player in each.pairing.players]
        deck = self.decks.get(player.casefold())
        body = self._body(
            "event_player.html",
            player_page(player),
            standing=standing,
            rows=[self._row(meeting, meeting.pairing.players.index(player)) for meeting in own],
            deck=deck_name(player, self.event),
            cards=registered_cards(deck) if deck else seen_cards(player, self.event),
        )
        return page(f"{standing.name}: {self.title}", body, css=built("event.css"))

    def _match_list(self) -> bytes:
        """The page that lists the matches. It takes no player's side. page/event_list.js searches it."""
        meetings = [meeting for meeting in self.event.meetings if all(meeting.pairing.players)]
        meetings += [Meeting(Pairing(NO_ROUND, match.players), match) for match in self.event.strays]
        rows = list(map(self._row, meetings))
        words = [self._searched_words(meeting, row) for meeting, row in zip(meetings, rows, strict=True)]
        body = self._body("event_list.html", MATCH_LIST, rows=rows)
        title = f"Matches: {self.title}"
        return page(title, body, css=built("event.css"), data=as_json(words), code=built("event_list.js"))

    def _searched_words(self, meeting: Meeting, row: MatchRow) -> list[str]:
        words = {row.round, *meeting.pairing.players, *(seat.name for seat in row.seats)}
        words |= {self._deck_names.get(player, "") for player in meeting.pairing.players}
        words |= {stage.name for stage in self._bracket.stages if meeting in stage.meetings}
        if meeting.match:
            for game in meeting.match.games:
                words.update(*(cards.cast.splitlines() for cards in game.cards))
        return sorted(words - {""})

    @cached_property
    def _deck_names(self) -> dict[str, str]:
        return {player: deck_name(player, self.event).text for player in self.event.players}
