"""The rows that a match gives, in the order of `COLUMNS`."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from ..match.replays import ANNOTATOR, OWNER
from ..mtgr import statements as s
from ..mtgr.skimming import Skimmed, SkimmedGame
from ..mtgr.state import GameObject, State
from ..mtgr.values import seconds_of
from .card_rows import CardTally, Listed
from .columns import COLUMNS, COUNTED, OF_THE_ARCHIVE, Row
from .events import Said, event_cells, said_by
from .plays import shows_every_draw
from .summaries import GameSummary, MatchSummary, iso_date, known, with_set

_IN_COLUMNS = {
    "Mtgr", "Match", "Game", "Date", "UTCTime", "Event", "Round", "Format", "Player1", "Player2", "Perspective",
    "Result", "Termination", "LOG_Evidence", "LOG_Estimated", "LOG_Unknown", "LOG_Checksum",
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
        first: Listed | None = None
        for summary, game in zip(match.games, games, strict=False):
            tags, tally = game.tags, CardTally()
            key = tags["Match"], summary.number
            names, complete = self._replay(game, key, tally)
            state = game.replayer.state
            first = tally.listed if summary.number == 1 else first
            open_hand = tags["Perspective"] if shows_every_draw(tags) else None
            copies = {player: dict(own.copies) for player, own in zip(match.players, summary.cards, strict=True)}
            cards = tally.card_rows(game.replayer.known, names, open_hand, copies)
            self.rows["games"].append(key + _game_cells(tags, summary, match.players, state, complete))
            self.rows["finals"] += (key + cells for cells in _state_cells(tags, state))
            self.rows["decks"] += (key + cells for cells in tally.deck_rows(first))
            self.rows["cards"] += (key + cells for cells in cards)

    def _replay(self, game: SkimmedGame, key: Row, tally: CardTally) -> tuple[dict[int, str], bool]:
        """Adds `turns` and `events`. Returns each card's own name, and whether the game has no gap."""
        state, objects, events = game.replayer.state, game.replayer.known, self.rows["events"]
        names: dict[int, str] = {}
        complete, deck_owner, (match, game_number) = True, None, key
        for number, time, skimmed in game.lines():
            statement = skimmed.line.statement
            kind, said = type(statement), _said(skimmed)
            if kind in tally.KINDS:
                tally.hear(skimmed.line, state.turn)
                deck_owner = tally.deck.player if tally.deck else None
            elif (
                (kind is s.NewCard or kind is s.Identify) and said.subject and (name := getattr(statement, "name", ""))
            ):
                names[said.subject] = name
            elif kind is s.Keyframe and state.turn:
                self.rows["turns"] += (key + cells for cells in _state_cells(game.tags, state))
            elif kind is s.Incomplete:
                complete = False
            if skimmed.line.comment or skimmed.line.glyphs:
                self.rows["notes"].append((*key, number, state.turn, state.step or None, *_note_cells(game, skimmed)))
            cells = event_cells(said, objects, deck_owner, skimmed.spelled)
            events.append((match, game_number, number, _seconds(time), state.turn, state.step, cells))
        return names, complete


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
    mulligans = game.mulligans or (None, None)
    termination = known(tags.get("Termination"))
    loser = None if game.winner is None else state.players.get(seats[1 - game.winner])
    if termination is None and loser and loser.poison >= _LETHAL_POISON:
        termination = "poison"
    others = {name: value for name, value in tags.items() if name not in _IN_COLUMNS}
    return (
        iso_date(tags["Date"]), known(tags.get("UTCTime")), *heading_cells(tags), tags["Perspective"],
        None if game.first is None else seats[game.first],
        *(mulligans if tags["Player1"] == seats[0] else mulligans[::-1]), game.turns,
        None if game.winner is None else seats[game.winner], game.drawn, termination, complete,
        *(known(tags.get(f"LOG_{name}")) for name in ("Evidence", "Estimated", "Unknown")),
        json.dumps(others, ensure_ascii=False), OWNER in tags,
    )  # fmt: skip


@lru_cache(maxsize=256)
def _marks(unknown: str, estimated: str, types_unknown: bool) -> tuple[list[bool], list[bool]]:
    """For each counted value: whether it is known, and whether it is an estimate."""
    words = ["battlefield" if name in ("lands", "creatures") else name for name in COUNTED]
    shown = [word not in unknown.split() and not (types_unknown and word == "battlefield") for word in words]
    return shown, [is_shown and word in estimated.split() for word, is_shown in zip(words, shown, strict=True)]


def _state_cells(tags: dict[str, str], state: State[GameObject]) -> Iterator[Row]:
    doubts = re.findall(r"(\w+):(\d{1,9})", tags["LOG_Doubtful"]) if "LOG_Doubtful" in tags else []
    doubtful = " ".join(word for word, turn in doubts if int(turn) <= state.turn) or None
    for player in state.players.values():
        types = " ".join([obj.types or "?" for obj in state.battlefield.values() if obj.controller is player])
        values = player.life, len(player.zones["hand"]), player.library, types.count("land"), types.count("creature")
        shown, estimated = _marks(tags.get("LOG_Unknown", ""), tags.get("LOG_Estimated", ""), "?" in types)
        counts = [value if is_shown else None for value, is_shown in zip(values, shown, strict=True)]
        yield state.turn, state.active, player.name, player.poison, *counts, *estimated, doubtful
