"""What organizers call their rounds."""

import re

from ...text import folded

THIRD_PLACE = "Third place"

_ROUND_WORD = r"(?:swiss|round|rd|rnd|r|week|wk|w|matchday|runde|woche|spieltag|ronde|semaine|ronda|jornada|rodada)"
_NUMBERED = re.compile(
    rf"(?:{_ROUND_WORD}[ .#:-]*)*(\d{{1,9}})(?:[.,]0+|st|nd|rd|th|\.)?(?: {_ROUND_WORD})?(?: of \d+| ?\(.*\))?"
)
_PLAYERS_LEFT = {
    re.compile(r"quarter|viertel|quart|cuartos|\bqf|1/4"): 8,
    re.compile(r"semi|halbfinal|demi|\bsf|1/2"): 4,
    re.compile(r"\b(?:3rd|third|bronze)\b(?! round| week)|platz 3"): 3,
    re.compile(r"\bfinal|^f$|championship"): 2,
}
_TOP = re.compile(r"\b(?:top|t|round of|last) ?(\d{1,3})\b")
_PLAYOFF = re.compile(r"play.?offs?|elim|knock.?out|bracket|top.?cut|\bko\b")
_STAGES = {2: "Final", 4: "Semifinal", 8: "Quarterfinal"}


def round_label(text: str) -> str:
    """A round's number alone, if it has one. Any other name stays as it is."""
    numbered = _NUMBERED.fullmatch(folded(text))
    return str(int(numbered[1])) if numbered and not names_a_playoff(text) else text


def is_round_name(text: str) -> bool:
    return round_label(text).isdecimal() or names_a_playoff(text)


def names_a_playoff(text: str) -> bool:
    return players_left(text) is not None or bool(_PLAYOFF.search(folded(text)))


def players_left(text: str) -> int | None:
    """How many players are left in a playoff round of this name.

    The match for third place has 3, as it comes just before the final.
    """
    name = folded(text)
    if re.search(r"swiss|final (?:round|week|stage)", name):
        return None
    for pattern, players in _PLAYERS_LEFT.items():
        if pattern.search(name):
            return players
    top = _TOP.search(name)
    return int(top[1]) if top else None


def stage_name(players: int) -> str:
    """The name of a playoff round with this many players left."""
    return _STAGES.get(players, f"Top {players}")
