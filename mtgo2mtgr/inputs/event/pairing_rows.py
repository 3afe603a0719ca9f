"""Reads each row of a pairings sheet as a report of one match."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .cells import Row
from .columns import Table
from .pairing_columns import RESULT_JOBS
from .pairings import BYE, NO_ROUND, Pairing
from .result_words import BYE_SCORE, Names, NotUnderstoodError, is_bye, read_result, read_winner
from .roster import Roster
from .round_names import is_round_name, names_a_playoff, round_label
from .scores import Score, of_games, won_by

_NOBODY = re.compile(r"\W*(?:n/?a|none|nobody|no opponent)?\W*", re.IGNORECASE)
_NOT_PAIRED = re.compile(r"\W*(?:drop(?:ped)?|tb[ad])\W*", re.IGNORECASE)
_GAMES = re.compile(r"([0-5])(?:[.,]0+)?")
_LATER_STAGE = re.compile(r"(?:[2-9])(?:[.,]0+)?|final stage", re.IGNORECASE)


class PairingRows:
    """`warnings` has what is known of the rows that give no pairing."""

    def __init__(self, table: Table, roster: Roster) -> None:
        self._table = table
        self._roster = roster
        self.warnings: list[str] = []

    def reports(self) -> Iterator[Pairing]:
        """The pairing that each row reports, in the sheet's order. A match may have several."""
        table = self._table
        body = {row.number for row in table.rows}
        round_ = ""
        for row in table.all_rows:
            filled = [text for text in row.cells if text]
            if len(filled) == 1 and is_round_name(filled[0]):  # a line that heads a round's matches
                round_ = round_label(filled[0])
            if row.number not in body or len(filled) < 2 or self._is_a_title(row, round_):
                continue
            # A round that is left blank is a merged cell: the same as the one above.
            round_ = round_label(table.value(row, "round")) or round_
            if pairing := self._report(row, round_ or NO_ROUND):
                if not round_ and "round" in table.columns:
                    raise table.error(f"row {row.number} has no round")
                yield pairing

    def _is_a_title(self, row: Row, round_above: str) -> bool:
        """Whether a row is a title, or holds headings in a language that is not known."""
        table = self._table
        if table.headings or round_above or "round" not in table.columns:
            return False
        is_numbered = any(is_round_name(table.value(other, "round")) for other in table.rows)
        return is_numbered and not is_round_name(table.value(row, "round"))

    def _report(self, row: Row, round_: str) -> Pairing | None:
        typed = self._table.value(row, "player1"), self._table.value(row, "player2")
        if any(map(_NOT_PAIRED.fullmatch, typed)):
            return None
        one, other = (self._player(name, row) for name in typed)
        if not one and not other:
            return None
        stage = self._table.value(row, "stage")
        is_playoff = names_a_playoff(round_) or names_a_playoff(stage) or bool(_LATER_STAGE.fullmatch(stage))
        said = " ".join(filter(None, (self._table.value(row, job) for job in RESULT_JOBS)))
        pairing = Pairing(round_, (one, other), is_playoff, said=(said,), rows=(row.number,))
        names = self._roster.names_of(one) | {typed[0]}, self._roster.names_of(other) | {typed[1]}
        is_alone = not one or not other or one.casefold() == other.casefold()  # Gatherling's bye is against oneself
        if is_alone:
            pairing = replace(pairing, players=(one or other, BYE))
        try:
            if is_alone:
                return self._without_opponent(pairing, row, names, seat=0 if one else 1)
            return replace(pairing, score=self._score(row, names))
        except NotUnderstoodError:
            return replace(pairing, fault="not understood")

    def _player(self, typed: str, row: Row) -> str:
        """Their MTGO name, or nothing if the cell names nobody."""
        if _NOBODY.fullmatch(typed) or is_bye(typed):
            return ""
        first, *others = self._roster.players_called(typed)
        if others:
            raise self._table.error(f"row {row.number}: {typed} is both {first} and {others[0]}; write the MTGO name")
        return first

    def _without_opponent(self, pairing: Pairing, row: Row, names: Names, seat: int) -> Pairing | None:
        if any(is_bye(text, names[seat]) for text in row.cells):
            return replace(pairing, score=BYE_SCORE)
        score = self._score(row, (names[0], ()) if seat == 0 else ((), names[1]))
        if score is None:
            self.warnings.append(f"row {row.number} has one player and no result; write BYE if it is a bye")
            return None
        if seat == 1:
            score = score.flipped()
        return replace(pairing, score=BYE_SCORE if score.winner == 0 else score)

    def _score(self, row: Row, names: Names) -> Score | None:
        """A row's score, from all the columns that give it. Raises NotUnderstoodError, also if they disagree."""
        table = self._table
        day_first = table.delimiter == ";"  # where cells are parted so, a date's day is typed first
        scores = [read_result(table.value(row, job), names, day_first) for job in ("result", "score")]
        scores.append(read_winner(table.value(row, "winner"), names))
        if loser := read_winner(table.value(row, "loser"), names):
            scores.append(loser.flipped())
        counted = self._games(row)
        is_by_winner = table.columns.get("winner") == table.columns["player1"]
        stated = [score for score in scores if score]
        if is_by_winner and (tie := next((s for s in (*stated, counted) if s and s.winner is None), None)):
            return tie  # such a sheet has nowhere else to put the players of a draw
        return _together(stated, counted)

    def _games(self, row: Row) -> Score | None:
        texts = [self._table.value(row, job) for job in ("wins1", "wins2", "draws")]
        numbers = []
        for text in texts:
            found = _GAMES.fullmatch(text)
            if not found and not _NOBODY.fullmatch(text):
                raise NotUnderstoodError
            numbers.append(int(found[1]) if found else 0)
        return of_games(numbers[0], numbers[1], numbers[2])


def _together(stated: list[Score], counted: Score | None) -> Score | None:
    """`counted` is from a column for each player, so it is never from the winner's side."""
    verdicts = [score for score in stated if score.wins is None]
    scores = [score for score in stated if score.wins is not None]
    if verdicts and verdicts[0].winner is not None:
        scores = [won_by(verdicts[0].winner, score) for score in scores]
    everything = [*filter(None, [counted]), *scores, *verdicts]
    if not everything:
        return None
    if not all(map(everything[0].agrees_with, everything)):
        raise NotUnderstoodError
    return replace(everything[0], forfeit=any(score.forfeit for score in everything))
