"""Our own .mtgr files as text: sealing them, and merging a new conversion with a stored one.

The seal is a checksum among the first game's tags. It shows, with no index, whether a file is
still as this program wrote it.
"""

import re
import zlib
from dataclasses import dataclass

from ..mtgr.values import quote, seconds_of, spell_tags, unquote

_SEAL = "LOG_Checksum"
_BLANK = f'[{_SEAL} "00000000"]\n'.encode()
_SEALED = re.compile(rf'\[{_SEAL} "([0-9a-f]{{8}})"\]\n'.encode())
_TAG = re.compile(r"^\[(\w+) (\".*\")\]$", re.MULTILINE)
_DECK = "0:00 deck "
_UNKNOWN_DECK = re.compile(r"\A0:00 deck .* unknown\n")
_RANKS = {"narration": 0, "snapshots": 1, "states": 2}
_DATE_TAGS = ("Date", "UTCDate", "UTCTime")
_LASTING_TAGS = (
    "Event",
    "Round",
    "Format",
    "TimeControl",
    "MTGO_MatchId",
    "MTGO_GameId",
    "MTGO_FormatCode",
    "MTGO_Version",
)
_OTHER_SIDE = {"1-0": "0-1", "0-1": "1-0"}


@dataclass(slots=True)
class GameText:
    tags: dict[str, str]
    body: str


def _with_deck(game: GameText) -> str:
    """The line for an unknown deck is added last, since merging may change the Perspective."""
    if game.body.startswith(_DECK):
        return game.body
    return f"{_DECK}{quote(game.tags['Perspective'])} unknown\n{game.body}"


def seal(games: list[GameText]) -> bytes:
    for game in games:
        game.tags.pop(_SEAL, None)
    games[0].tags[_SEAL] = "00000000"
    parts = [part for game in games for part in (spell_tags(game.tags), _with_deck(game), game.tags["Result"], "")]
    data = b"\n".join([part.encode() for part in parts])
    return data.replace(_BLANK, _BLANK.replace(b"00000000", b"%08x" % zlib.crc32(data)), 1)


def unseal(data: bytes) -> list[GameText] | None:
    """None if the file is another program's, or has been changed."""
    found = _SEALED.search(data)
    if not found or int(found[1], 16) != zlib.crc32(data[: found.start()] + _BLANK + data[found.end() :]):
        return None
    parts = data.decode("utf-8", "replace").removesuffix("\n").split("\n\n")
    return [
        GameText(read_tags(tags), _UNKNOWN_DECK.sub("", body.rpartition("\n")[0]))
        for tags, body in zip(parts[::2], parts[1::2], strict=False)
    ]


def read_tags(text: str) -> dict[str, str]:
    return {name: unquote(value) for name, value in _TAG.findall(text.replace("\r", "").partition("\n\n")[0])}


def _turns(game: GameText) -> int:
    return len(re.findall(r"^\S+ turn ", game.body, re.MULTILINE))


def _is_at_least(new: GameText, old: GameText) -> bool:
    """Whether putting `new` in the place of `old` loses nothing."""

    def worth(game: GameText) -> tuple[float, ...]:
        tags, turns = game.tags, _turns(game)
        rank, finished = _RANKS.get(tags.get("LOG_Evidence", ""), 3), tags["Result"] != "*"
        observed = int(tags.get("LOG_ObservedTurns", turns if rank else 0))
        return (
            rank,
            observed,
            turns,
            finished,
            0 if finished else seconds_of(game.body.rpartition("\n")[2].split()[0]),
        )

    ours, theirs = worth(new), worth(old)
    # Two unfinished copies are compared by time; a finished one needs none.
    return all(a >= b for a, b in zip(ours[:4], theirs[:4], strict=True)) and (
        bool(ours[3]) or ours[2] > theirs[2] or ours[4] >= theirs[4]
    )


def merge(new: list[GameText], old: list[GameText], owner_known: bool) -> tuple[list[GameText], int]:
    """Each game from the better of the two, and how many of the new ones were passed over."""
    seated = max((*new, *old), key=lambda game: _RANKS.get(game.tags.get("LOG_Evidence", ""), 0) > 0).tags
    for game in (*new, *old):
        if (game.tags["Player1"], game.tags["Player2"]) == (seated["Player2"], seated["Player1"]):
            _swap_players(game.tags)
    results = [game.tags.pop("LOG_MatchResult", None) for game in (*new, *old)]
    merged, rest, passed_over = [], list(old), 0
    for game in new:
        stored = _same_game(game, rest)
        if stored:
            rest.remove(stored)
            if _is_at_least(game, stored):
                _inherit(game.tags, stored.tags, owner_known)
            else:
                passed_over += 1
                game = _inherit_into_stored(stored, game)
        merged.append(game)
    merged += rest
    if all("MTGO_GameId" in game.tags for game in merged):
        merged.sort(key=lambda game: int(game.tags["MTGO_GameId"]))
    else:
        merged.sort(key=lambda game: int(game.tags["Game"]))
    number = 0
    for game in merged:
        number = max(number + 1, int(game.tags["Game"]))
        game.tags["Game"] = str(number)
    if result := next(filter(None, results), None):
        merged[-1].tags["LOG_MatchResult"] = result
    return merged, passed_over


def _same_game(game: GameText, stored: list[GameText]) -> GameText | None:
    """By MTGO's id where both have one: a log that starts late may misnumber its games."""
    own = game.tags.get("MTGO_GameId")
    by_id = [other for other in stored if own and other.tags.get("MTGO_GameId") == own]
    by_number = [o for o in stored if o.tags["Game"] == game.tags["Game"] and not (own and "MTGO_GameId" in o.tags)]
    return next(iter(by_id or by_number), None)


def _swap_players(tags: dict[str, str]) -> None:
    tags["Player1"], tags["Player2"] = tags["Player2"], tags["Player1"]
    for name in tags.keys() & {"Result", "LOG_MatchResult"}:
        tags[name] = _OTHER_SIDE.get(tags[name], tags[name])


def _date_worth(tags: dict[str, str]) -> int:
    return 0 if tags["Date"] == "?" else 1 if "date" in tags.get("LOG_Estimated", "").split() else 2


def _take_date(tags: dict[str, str], other: dict[str, str]) -> None:
    if _date_worth(other) > _date_worth(tags):
        tags |= {name: other[name] for name in _DATE_TAGS if name in other}
        words = [word for word in tags.pop("LOG_Estimated", "").split() if word != "date"] + ["date"] * (
            _date_worth(other) == 1
        )
        tags |= {"LOG_Estimated": " ".join(words)} if words else {}


def _inherit(tags: dict[str, str], stored: dict[str, str], owner_known: bool) -> None:
    """What was known when the stored game was written is not forgotten now."""
    _take_date(tags, stored)
    tags |= {name: stored[name] for name in _LASTING_TAGS if name in stored and tags.get(name, "?") == "?"}
    if not owner_known and stored["Perspective"] in (tags["Player1"], tags["Player2"]):
        tags["Perspective"] = stored["Perspective"]


def _inherit_into_stored(stored: GameText, new: GameText) -> GameText:
    """A thinner copy may still know the date, or carry the organizer's tags."""
    _take_date(stored.tags, new.tags)
    stored.tags |= {name: new.tags[name] for name in _LASTING_TAGS if new.tags.get(name, "?") != "?"}
    return stored
