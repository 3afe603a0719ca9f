"""An organizer's pairings, as a spreadsheet saves them."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import Error
from ..text import clean, decode
from .options import StrPath
from .sources import read_whole, reading

_ROUND_HEADING = re.compile(r"(?:round|rd|rnd)\b[ _.#]*(?:no|nr|number)?\.?|round_?(?:no|number)", re.IGNORECASE)
_PLAYER_HEADING = re.compile(r"player|opponent|name|^p[12ab]$", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"result|score|point|win|deck|record|\bid\b", re.IGNORECASE)
_ROUND = re.compile(r"(?:round|rd|r)?\.? ?(\d{1,9})(?:[.,]0+)?", re.IGNORECASE)


@dataclass(slots=True, frozen=True)
class Pairing:
    round: str
    players: tuple[str, str]


def pair_key(players: tuple[str, ...]) -> frozenset[str]:
    return frozenset(player.casefold() for player in players)


def read_pairings(path: StrPath) -> list[Pairing]:
    """In the order of the rounds. Byes are left out."""
    try:
        with reading(), Path(path).open("rb") as stream:
            text = decode(read_whole(stream))
        if text.startswith("PK\x03\x04"):
            raise Error("this is a spreadsheet; save it as CSV")
        pairings = _pairings(
            max((_rows(text, mark) for mark in ",;\t|"), key=lambda rows: sum(len(r) >= 3 for r in rows))
        )
    except (Error, csv.Error) as error:
        raise Error(clean(f"{path}: {error}")) from error
    return sorted(pairings, key=lambda pairing: int(pairing.round) if pairing.round.isdecimal() else 10**6)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [[re.sub(r"^'(?=[=+@-])", "", clean(cell).strip()) for cell in row] for row in rows]


def _pairings(rows: list[list[str]]) -> list[Pairing]:
    columns, start = None, 0
    for at, row in enumerate(rows[:20]):
        rounds = [n for n, cell in enumerate(row) if _ROUND_HEADING.fullmatch(cell)]
        if rounds and sum(map(bool, row)) >= 3:
            players = [n for n, cell in enumerate(row) if _PLAYER_HEADING.search(cell) and not _NOT_A_NAME.search(cell)]
            others = [
                n
                for n, cell in enumerate(row)
                if cell and n != rounds[0] and not re.match("table", cell, re.IGNORECASE)
            ]
            columns, start = [rounds[0], *(players if len(players) >= 2 else others)[:2]], at + 1
            break
    pairings: list[Pairing] = []
    for number, row in enumerate(rows[start:], start + 1):
        cells = [row[n] if n < len(row) else "" for n in columns] if columns else [cell for cell in row if cell][:3]
        if (
            len(cells) < 3
            or not all(cells[1:])
            or "bye" in (cell.lower().strip("*- ") for cell in cells[1:])
            or _ROUND_HEADING.fullmatch(cells[0])
        ):
            continue
        numbered = _ROUND.fullmatch(cells[0])
        if not numbered and not columns and not pairings:
            continue  # a title, or headings in another language
        if not cells[0] and not pairings:
            raise Error(f"line {number} has no round")
        # A round that is left blank is a merged cell: the same as the one above.
        pairings.append(
            Pairing(str(int(numbered[1])) if numbered else cells[0] or pairings[-1].round, (cells[1], cells[2]))
        )
    if not pairings:
        raise Error("no pairings found; each row needs a round and two players")
    return pairings
