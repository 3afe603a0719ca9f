"""Reads a result as it is written in a cell. The whole cell is understood, or none of it is."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ...text import folded
from .dated_scores import score_from_date
from .scores import DOUBLE_LOSS, Score, of_games, won_by

Names = tuple[Collection[str], Collection[str]]
"""Each player's names."""

BYE_SCORE = Score((2, 0), winner=0, forfeit=True)


class NotUnderstoodError(Exception):
    """A cell holds something that is no result, or that could be two."""


# Before a cell is matched, each player's name is replaced by their mark.
_MARKS = "①②"
_PLAYER = f"[{_MARKS}]"
_SEAT_WORDS = (r"player ?[1a]|p1|^a$|home|i|me", r"player ?[2b]|p2|^b$|away|(?:my |the )?opponent")

_NOT_REPORTED = re.compile(
    r"[\W_]*|(?:0\W+){1,2}0|n/?a|tb[ad]|vs?\.?|open|pending|none|unplayed|unreported|postponed|scheduled|in progress"
    r"|ongoing|no result|not (?:yet )?(?:reported|played)(?: yet)?"
)
_SCORE = re.compile(r"(?<![\d/.:-])([0-5]) ?(?:[-:/x]|to) ?([0-5])(?: ?[-:/] ?([0-5]))?(?![\d/:-]|\.\d)")
_SCORE_BY_NAME = re.compile(rf"({_PLAYER}):? \(?([0-5])\)?(?:,| -| vs?\.?)? ({_PLAYER}):? \(?([0-5])\)?")
_GAME_BY_GAME = re.compile(r"(?:1-0|0-1)(?:, ?(?:1-0|0-1))+")  # Challonge's sets
_CLAUSE_BREAK = re.compile(r"[,;()\[\]]| - |\. (?=\S+ \w)")

_ABSENCE = r"(?:forfeit|no.?show|default|concession|walk.?over|w/o|ff|drop|absence|dq|disqualification)"
_BECAUSE = rf"(?:by|via|on|due to|after|through) (?:an? )?(?:({_ABSENCE})|time(?:.?out)?)"
_THE_MATCH = r"(?: the (?:match|round))?"
_WINS = r"(?:wins?|won|w|has won|is the winner|winner|victory)"
_BEATS = r"(?:def\.?|defeat(?:s|ed)|d\.?|beats?|bt\.?|over|>)"
_LOSES = r"(?:los[te]|loses|loss|l|has lost|(?:was|is) (?:assigned|given) a (?:match )?loss)"
_IS_ABSENT = (
    r"(?:(?:has |was |is )?(?:an? )?(?:forfeit(?:s|ed)?|conceded?s?|drop(?:s|ped)?(?: out)?|no.?show(?:s|ed)?|absent"
    r"|did(?: not|n't) (?:show|turn up|appear)(?: up)?|withdr[ae]wn?s?|disqualified|dq(?:'?e?d)?|ff|scooped))"
)
_OTHER = rf"(?: (?:against|to|vs?\.?|over) {_PLAYER})?"
_WINNER = re.compile(
    rf"({_PLAYER}) {_WINS}{_THE_MATCH}{_OTHER}|({_PLAYER}) {_BEATS} {_PLAYER}|(?:{_WINS}|won by|win for):? ({_PLAYER})"
)
_LOSER = re.compile(rf"({_PLAYER}) {_LOSES}{_THE_MATCH}{_OTHER}")
_ABSENT = re.compile(rf"({_PLAYER}) {_IS_ABSENT}{_THE_MATCH}{_OTHER}|{_ABSENCE}(?::| by| from) ({_PLAYER})")
_BOTH_ABSENT = re.compile(
    rf"(?:double|both(?: players)?|mutual|{_PLAYER} (?:and|&) {_PLAYER}(?: both)?) (?:match )?"
    rf"(?:{_IS_ABSENT}|{_LOSES}){_THE_MATCH}|dl|l-l|ff-ff"
)
_DRAW = re.compile(
    rf"(?:{_PLAYER} (?:and|&|vs?\.?) {_PLAYER} )?(?:intentional(?:ly)? |match )?"
    rf"(?:drawn?|drew|tied?|d|i\.?d\.?|remis|unentschieden|empate)|{_PLAYER} (?:drew|draws|tied)(?: with)? {_PLAYER}"
)
_BYE = re.compile(
    rf"(?:{_PLAYER}:? )?(?:(?:was|is) (?:assigned|awarded|given) |has |had |gets |got |receive[sd] )?(?:an? |the )?bye"
    r"(?: win| week)?"
)
_VERSUS = re.compile(rf"({_PLAYER})(?: vs?\.?| -)? {_PLAYER}")


@dataclass
class _Claims:
    """What the clauses of a cell say."""

    winners: set[int] = field(default_factory=set)
    losers: set[int] = field(default_factory=set)
    is_draw: bool = False
    forfeit: bool = False
    named: int | None = None
    """A player who is named with no verb."""
    first_of_both: int | None = None
    """In "Bo 2-1 Ada", the player whose games come first."""


def is_bye(text: str, names: Collection[str] = ()) -> bool:
    marked = _marked(text, (names, ()))
    clauses = [clause.strip(" .*-_!") for clause in _CLAUSE_BREAK.split(_SCORE.sub("", marked))]
    return any(map(_BYE.fullmatch, clauses))


def read_result(text: str, names: Names, day_first: bool = False) -> Score | None:
    """From the first player's side, or None if nothing is reported yet. Raises NotUnderstoodError."""
    marked = _marked(text, names)
    if _NOT_REPORTED.fullmatch(marked):
        return None
    if score := _plain_score(marked, day_first):
        return score
    games = _SCORE.search(marked)
    score = of_games(int(games[1]), int(games[2]), int(games[3] or 0)) if games else None
    claims = _Claims()
    for clause in _CLAUSE_BREAK.split(_SCORE.sub(" ", marked, count=1)):
        if words := " ".join(clause.split()).strip(" .!:-"):
            _read_clause(words, claims, has_score=score is not None)
    return replace(_settle(claims, score), forfeit=claims.forfeit)


def read_winner(text: str, names: Names) -> Score | None:
    """A cell in a column of winners, where a name needs no verb."""
    marked = _marked(text, names)
    named = re.fullmatch(rf"({_PLAYER})(?: \(?(?:by )?({_ABSENCE})\)?)?", marked)
    if named:
        return Score(None, winner=_MARKS.index(named[1]), forfeit=bool(named[2]))
    if _SCORE.fullmatch(marked) or marked in ("w", "l"):
        raise NotUnderstoodError
    return read_result(text, names)


def _marked(text: str, names: Names) -> str:
    text = re.sub("[‐-―−]", "-", re.sub(_PLAYER, "?", " ".join(folded(text).split()))).strip("'=\" ")
    seats = {" ".join(folded(name).split()): seat for seat, own in enumerate(names) for name in own if name}
    if _SCORE.fullmatch(text):
        return text  # even if a player is called 2
    for name in sorted(seats, key=len, reverse=True):
        text = re.sub(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", _MARKS[seats[name]], text)
    for mark, words in zip(_MARKS, _SEAT_WORDS, strict=True):
        text = re.sub(rf"(?<![\w.])(?:{words})(?![\w.])", mark, text)
    return text


def _plain_score(marked: str, day_first: bool) -> Score | None:
    """The ways of writing games that have no word in them."""
    if _GAME_BY_GAME.fullmatch(marked):
        return of_games(marked.count("1-0"), marked.count("0-1"))
    if marked in ("0--1", "-1-0"):  # Challonge's forfeit
        return Score(None, winner=int(marked == "-1-0"), forfeit=True)
    by_name = _SCORE_BY_NAME.fullmatch(marked)
    if by_name and by_name[1] != by_name[3]:
        games = {by_name[1]: int(by_name[2]), by_name[3]: int(by_name[4])}
        return of_games(games[_MARKS[0]], games[_MARKS[1]])
    if _SCORE.fullmatch(marked):
        return None
    return score_from_date(marked, day_first)


def _seat(match: re.Match[str]) -> int:
    return _MARKS.index(next(filter(None, match.groups())))


def _without_the_reason(words: str, claims: _Claims) -> str:
    """Take out why a match ended, such as a no-show, and note if that makes it a forfeit."""
    if because := re.search(rf"(?:^| ){_BECAUSE}", words):
        claims.forfeit |= bool(because[1])
        words = (words[: because.start()] + words[because.end() :]).strip()
        if re.fullmatch(_PLAYER, words):
            words += " wins"
    elif how := re.fullmatch(rf"{_ABSENCE} ({_WINS}|{_LOSES})|({_WINS}|{_LOSES}) {_ABSENCE}", words):
        claims.forfeit = True
        words = how[1] or how[2]
    return words


def _read_clause(words: str, claims: _Claims, has_score: bool) -> None:
    words = _without_the_reason(words, claims)
    if re.fullmatch(rf"(?:{_WINS}|{_LOSES}){_THE_MATCH}", words):
        words = f"{_MARKS[0]} {words}"

    if not words:
        return
    if re.fullmatch(_ABSENCE, words):
        claims.forfeit = True
    elif _BOTH_ABSENT.fullmatch(words):
        claims.losers |= {0, 1}
        claims.forfeit = True
    elif _DRAW.fullmatch(words):
        claims.is_draw = True
    elif found := _WINNER.fullmatch(words):
        claims.winners.add(_seat(found))
    elif found := _LOSER.fullmatch(words):
        claims.losers.add(_seat(found))
    elif found := _ABSENT.fullmatch(words):
        claims.losers.add(_seat(found))
        claims.forfeit = True
    elif (found := _VERSUS.fullmatch(words)) and has_score:
        claims.first_of_both = _seat(found)
    elif re.fullmatch(_PLAYER, words) and claims.named is None:
        claims.named = _MARKS.index(words)
    else:
        raise NotUnderstoodError


def _settle(claims: _Claims, score: Score | None) -> Score:
    if claims.losers == {0, 1} and not claims.winners and not claims.is_draw:
        return DOUBLE_LOSS
    winners = claims.winners | {1 - seat for seat in claims.losers}
    if claims.is_draw:
        if winners or (score and score.winner is not None):
            raise NotUnderstoodError
        return score or Score(None)
    if len(winners) == 1:
        return won_by(winners.pop(), score)
    if winners:
        raise NotUnderstoodError
    return _without_a_verb(claims, score)


def _without_a_verb(claims: _Claims, score: Score | None) -> Score:
    if score and claims.first_of_both is not None:
        return score.flipped() if claims.first_of_both else score
    if claims.named is None:
        if score is None:
            raise NotUnderstoodError
        return score
    # "Ada (no show)" may name the winner or the one who was absent, and so may "Ada 0-2".
    if score is None and not claims.forfeit:
        return Score(None, winner=claims.named)
    if score is None or score.winner != 0:
        raise NotUnderstoodError
    return won_by(claims.named, score)
