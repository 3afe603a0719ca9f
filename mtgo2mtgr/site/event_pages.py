"""An event's pages, which need no script: the standings and rounds, and one for each player."""

import re
from collections import Counter
from dataclasses import dataclass
from html import escape
from itertools import groupby
from urllib.parse import quote

from ..event.meetings import Meeting
from ..event.standings import Standing
from ..export.cache import short_digest
from ..export.summaries import MatchSummary, built_in_cards
from ..inputs.event.decklists import Decklist
from ..inputs.event.pairings import BYE
from ..inputs.event.roster import Entrant
from ..match.replays import DISPUTED
from .frame import page, style

_LEGEND = "Ties are broken by opponents' match wins, game wins and opponents' game wins. ≈ is an estimate."
MATCH_LIST, DOWNLOAD = "Match_list.html", "replays.zip"


def _table(headings: str, rows: list[list[str]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings.split("|"))
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f'<div class="box" tabindex="0"><table>\n<tr>{head}</tr>\n{body}</table></div>\n'


def _link(address: str, text: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def _record(standing: Standing) -> str:
    record = standing.record
    return f"{record.won}–{record.lost}" + (f"–{record.drawn}" if record.drawn else "")


def _player_file(player: str) -> str:
    return f"Player_{re.sub(r'[^a-z0-9_-]', '_', player.lower())[:40]}-{short_digest(player.casefold())[:6]}.html"


@dataclass
class EventPages:
    """`home` is the main page's file, and `files` has each replay's page by its token."""

    title: str
    home: str
    meetings: list[Meeting]
    standings: list[Standing]
    roster: dict[str, Entrant]
    decks: dict[str, Decklist]
    """By name in lowercase."""
    files: dict[str, str]

    def all(self) -> dict[str, bytes]:
        return {self.home: self._home()} | {_player_file(each.player): self._player(each) for each in self.standings}

    def _name(self, player: str) -> str:
        shown = self.roster.get(player.casefold(), Entrant()).shown or player
        return "<i>bye</i>" if player == BYE else _link(_player_file(player), shown)

    def _matches_of(self, player: str) -> list[tuple[MatchSummary, int]]:
        own = (each.match for each in self.meetings if each.match and player in each.match.players)
        return [(match, match.players.index(player)) for match in own]

    def _deck_name(self, player: str) -> str:
        if told := self.roster.get(player.casefold(), Entrant()).deck:
            return escape(told)
        decks = [(match.decks[seat], match) for match, seat in self._matches_of(player)]
        named = [(deck, match) for deck, match in decks if deck.archetype] or [each for each in decks if each[0].colors]
        if not named:
            return "?"
        label = escape(Counter(deck.label for deck, _ in named).most_common(1)[0][0])
        is_told = any(
            deck.archetype and "archetype" not in match.tags.get("LOG_Estimated", "") for deck, match in named
        )
        return label if is_told else f'<span class="estimated" title="estimated">≈{label}</span>'

    def _outcome(self, meeting: Meeting, seat: int, page_name: str) -> list[str]:
        """The cells for the result and the replay."""
        result, match = meeting.result, meeting.match
        games = (
            [result.wins[seat], result.wins[1 - seat], *[result.draws][: result.draws]]
            if result and result.wins
            else []
        )
        score = "–".join(map(str, games)) if any(games) else "draw" if result else "no result"
        if match is None:
            return [score, "" if BYE in meeting.pairing.players else '<span class="quiet">no log</span>']
        replay = _link(f"{self.files[match.tags['Match']]}#from={quote(page_name)}", "Replay")
        if DISPUTED in match.tags:
            replay += ' <b class="alarm">disputed</b>'
        elif meeting.disagrees and (logged := meeting.logged) and logged.wins:
            replay += f' <b class="alarm">the log has {logged.wins[seat]}–{logged.wins[1 - seat]}</b>'
        return [score, replay]

    def _home(self) -> bytes:
        rows = [
            [
                str(s.rank),
                self._name(s.player),
                str(s.points),
                _record(s),
                self._deck_name(s.player),
                *(f"{x:.1%}" for x in (s.omw, s.gw, s.ogw)),
            ]
            for s in self.standings
        ]
        body = (
            f"<h1>{escape(self.title)}</h1>\n<p>{_link(MATCH_LIST, 'Search the matches')} ·"
            f" {_link(DOWNLOAD, 'Download the replays')}</p>\n"
        )
        body += "<h2>Standings</h2>\n" + _table("Rank|Player|Points|Record|Deck|OMW|GW|OGW", rows)
        body += f'<p class="quiet">{_LEGEND}</p>\n'
        for round_, meetings in groupby(self.meetings, lambda meeting: meeting.pairing.round):
            rows = [[*map(self._name, each.pairing.players), *self._outcome(each, 0, self.home)] for each in meetings]
            body += f"<h2>{'Round ' * round_.isdecimal()}{escape(round_)}</h2>\n" + _table(
                "Player|Opponent|Result|Replay", rows
            )
        return page(self.title, f"<main>\n{body}</main>", css=style("event.css"))

    def _player(self, standing: Standing) -> bytes:
        player, rows = standing.player, []
        for meeting in self.meetings:
            if player in (players := meeting.pairing.players):
                seat = players.index(player)
                outcome = self._outcome(meeting, seat, _player_file(player))
                rows.append([escape(meeting.pairing.round), self._name(players[1 - seat]), *outcome])
        also = f" {escape(player)} on MTGO." if standing.name != player else ""
        body = f"<p>{_link(self.home, '‹ ' + self.title)}</p>\n<h1>{escape(standing.name)}</h1>\n"
        body += f"<p>Rank {standing.rank}, with {standing.points} points ({_record(standing)}).{also}</p>\n"
        body += (
            _table("Round|Opponent|Result|Replay", rows)
            + f"<h2>Deck: {self._deck_name(player)}</h2>\n{self._cards(player)}"
        )
        return page(f"{standing.name}: {self.title}", f"<main>\n{body}</main>", css=style("event.css"))

    def _cards(self, player: str) -> str:
        if deck := self.decks.get(player.casefold()):
            groups = {"Creatures": Counter[str](), "Other spells": Counter[str](), "Lands": Counter[str]()}
            for name, count in deck.main.items():
                types = built_in_cards().named(name)[0].faces[0].types
                groups["Lands" if "land" in types else "Creatures" if "creature" in types else "Other spells"][name] = (
                    count
                )
            lists = {
                f"{title} ({cards.total()})": [f"{count} {name}" for name, count in sorted(cards.items())]
                for title, cards in (groups | {"Sideboard": deck.side}).items()
            }
        else:
            seen = {
                name
                for match, seat in self._matches_of(player)
                for game in match.games
                for name in game.cards[seat].split("\n")
            }
            lists = {"Seen in the replays": sorted(seen - {""})}
        sections = (
            f"<section><h3>{title}</h3><ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul></section>"
            for title, lines in lists.items()
            if lines
        )
        return f'<div class="deck">{"".join(sections)}</div>\n'
