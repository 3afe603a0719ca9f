"""The rows that a match gives, in the order of `COLUMNS`."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..mtgr import statements as s
from ..mtgr.own_tags import ANNOTATOR, DOUBTFUL, ESTIMATED, EVIDENCE, OWNER, PLACEHOLDERS, SEAL
from ..mtgr.skim import Skimmed, SkimmedGame
from ..mtgr.state import GameObject, State
from ..mtgr.values import seconds_of
from .card_rows import CardTally, Listed
from .columns import COLUMNS, COUNTED, OF_THE_ARCHIVE, Row
from .events import Said, event_cells, said_by
from .plays import shows_every_draw
from .summaries import GameSummary, MatchSummary, iso_date, known, with_set

_IN_COLUMNS = {
    "Mtgr", "Match", "Game", "Date", "UTCTime", "Event", "Round", "Format", "Player1", "Player2", "Perspective",
    "Result", "Termination", EVIDENCE, ESTIMATED, PLACEHOLDERS, SEAL,
}  # fmt: skip
_LETHAL_POISON = 10
_seconds = lru_cache(maxsize=8192)(seconds_of)


def heading_cells(tags: dict[str, str]) -> Row:
    format_ = with_set(tags)["Format"]
    return known(tags["Event"]), known(tags["Round"]), known(format_), tags["Player1"], tags["Player2"]


class MatchRows:
    """Gathers the rows of the tables that one match gives, a game at a time."""

    def __init__(self) -> None:
        self.rows: dict[str, list[Row]] = {name: [] for name in COLUMNS if name not in OF_THE_ARCHIVE}

    def add(self, match: MatchSummary, games: Iterator[SkimmedGame]) -> None:
        first_list: Listed | None = None
        for summary, game in zip(match.games, games, strict=False):
            tags = game.tags
            key = tags["Match"], summary.number
            tally = CardTally()
            is_complete = self._replay(game, key, tally)
            state = game.replayer.state
            if summary.number == 1:
                first_list = tally.listed
            open_hand = tags["Perspective"] if shows_every_draw(tags) else None
            copies = {player: dict(own.copies) for player, own in zip(match.players, summary.cards, strict=True)}
            self._add("games", key, [_game_cells(tags, summary, match.players, state, is_complete)])
            self._add("finals", key, _state_cells(tags, state))
            self._add("decks", key, tally.deck_rows(first_list))
            self._add("cards", key, tally.card_rows(game.replayer.known, open_hand, copies))

    def _add(self, table: str, key: Row, rows: Iterable[Row]) -> None:
        self.rows[table] += (key + cells for cells in rows)

    def _replay(self, game: SkimmedGame, key: Row, tally: CardTally) -> bool:
        """Add a game's `turns`, `events` and `notes`. Return whether it has no gap."""
        state = game.replayer.state
        known_objects = game.replayer.known
        events = self.rows["events"]
        is_complete = True
        for number, time, skimmed in game.lines():
            line = skimmed.line
            kind = type(line.statement)
            if kind in tally.KINDS:
                tally.hear(line, state.turn)
            elif kind is s.Keyframe and state.turn:
                self._add("turns", key, _state_cells(game.tags, state))
            elif kind is s.Incomplete:
                is_complete = False
            if line.comment or line.glyphs:
                self._add("notes", key, [(number, state.turn, state.step or None, *_note_cells(game, skimmed))])
            cells = event_cells(_said(skimmed), known_objects, tally.deck_owner, skimmed.spelled)
            events.append((*key, number, _seconds(time), state.turn, state.step, *cells))
        return is_complete


def _note_cells(game: SkimmedGame, skimmed: Skimmed) -> Row:
    line = skimmed.line
    glyphs = " ".join(f"${glyph}" for glyph in line.glyphs)
    return known(game.tags.get(ANNOTATOR)), glyphs or None, line.comment or None, skimmed.spelled


@lru_cache(maxsize=32_768)
def _said(skimmed: Skimmed) -> Said:
    return said_by(skimmed.line)


def _game_cells(
    tags: dict[str, str], game: GameSummary, seats: tuple[str, str], state: State[GameObject], complete: bool
) -> Row:
    players: dict[int | None, str] = dict(enumerate(seats))
    mulligans = dict(zip(seats, game.mulligans or (None, None), strict=True))
    second_player = seats[1] if tags["Player1"] == seats[0] else seats[0]
    others = {name: value for name, value in tags.items() if name not in _IN_COLUMNS}
    return (
        iso_date(tags["Date"]),
        known(tags.get("UTCTime")),
        *heading_cells(tags),
        tags["Perspective"],
        players.get(game.first),
        mulligans.get(tags["Player1"]),
        mulligans[second_player],
        game.turns,
        players.get(game.winner),
        game.drawn,
        known(tags.get("Termination")) or _unnamed_termination(game, seats, state),
        complete,
        known(tags.get(EVIDENCE)),
        known(tags.get(ESTIMATED)),
        known(tags.get(PLACEHOLDERS)),
        json.dumps(others, ensure_ascii=False),
        OWNER in tags,
    )


def _unnamed_termination(game: GameSummary, seats: tuple[str, str], state: State[GameObject]) -> str | None:
    """The standard has no word for a loss by poison."""
    loser = None if game.winner is None else state.players.get(seats[1 - game.winner])
    return "poison" if loser and loser.poison >= _LETHAL_POISON else None


@lru_cache(maxsize=256)
def _marks(unknown: str, estimated: str, types_unknown: bool) -> tuple[list[bool], list[bool]]:
    """For each counted value: whether it is known, and whether it is an estimate."""
    words = ["battlefield" if name in ("lands", "creatures") else name for name in COUNTED]
    shown = [word not in unknown.split() and not (types_unknown and word == "battlefield") for word in words]
    return shown, [is_shown and word in estimated.split() for word, is_shown in zip(words, shown, strict=True)]


def _state_cells(tags: dict[str, str], state: State[GameObject]) -> Iterator[Row]:
    doubts = re.findall(r"(\w+):(\d{1,9})", tags[DOUBTFUL]) if DOUBTFUL in tags else []
    doubtful = " ".join(word for word, turn in doubts if int(turn) <= state.turn) or None
    for player in state.players.values():
        types = " ".join([obj.types or "?" for obj in state.battlefield.values() if obj.controller is player])
        values = player.life, len(player.zones["hand"]), player.library, types.count("land"), types.count("creature")
        shown, estimated = _marks(tags.get(PLACEHOLDERS, ""), tags.get(ESTIMATED, ""), "?" in types)
        counts = [value if is_shown else None for value, is_shown in zip(values, shown, strict=True)]
        yield state.turn, state.active, player.name, player.poison, *counts, *estimated, doubtful
