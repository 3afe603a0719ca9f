"""Reads a score that a spreadsheet has taken for a date: 2-1 becomes the first of February."""

import datetime as dt
import re

from .scores import Score, of_games

_MONTHS = {"jan": 1, "ene": 1, "gen": 1, "jän": 1, "feb": 2, "fev": 2, "fév": 2, "mar": 3, "mär": 3, "mrz": 3, "mrt": 3}
_NAMED_DATE = re.compile(r"(?:(0?[1-3])[-./ ]+)?([^\W\d]{3,9})\.?(?:[-./ ]+(\d{1,2}))?(?:[-./, ]+(\d{2,4}))?")
_NUMBERED_DATE = re.compile(r"0?([1-3])[-./]0?([1-3])(?:[-./](\d\d|\d{4})|\.)?(?: 0?0:00.*| 12:00:00 am)?")
_ISO_DATE = re.compile(r"(\d{4})[-/]0([1-3])[-/]0([1-3])(?:[ t]00:00.*)?")
_SERIAL_DAY_ZERO = dt.date(1899, 12, 30)


def _draws(year: str | None) -> int:
    """2-1-0 becomes a day in the year 2000; 2-1 gets the present year."""
    return int(year) % 100 if year and int(year) % 100 <= 3 else 0


def score_from_date(text: str, day_first: bool) -> Score | None:
    if re.fullmatch(r"[345]\d{4}", text):
        text = (_SERIAL_DAY_ZERO + dt.timedelta(days=int(text))).isoformat()
    if numbered := _NUMBERED_DATE.fullmatch(text):  # shown in the order in which it was typed
        return of_games(int(numbered[1]), int(numbered[2]), _draws(numbered[3]))
    if iso := _ISO_DATE.fullmatch(text):
        year = iso[1]
        month = int(iso[2])
        day = int(iso[3])
    elif (named := _NAMED_DATE.fullmatch(text)) and (month := _MONTHS.get(named[2][:3], 0)):
        if not named[1] and named[3] == "00":  # 2-0 is taken for February 2000
            return of_games(month, 0)
        day = int(named[1] or named[3] or 0)
        year = named[4] or (named[3] if named[1] else None)
        day_first = text.startswith("0")  # only where the day comes first does Excel pad it
    else:
        return None
    if not 1 <= day <= 3:
        return None
    return of_games(*((day, month) if day_first else (month, day)), _draws(year), either_way=True)
