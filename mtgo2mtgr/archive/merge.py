"""Merges a new conversion, game by game, with a stored replay whose own evidence is gone.

Such a replay is an earlier release's or another computer's. Any other is simply made again.
"""

from collections.abc import Container

from ..mtgr.own_tags import (
    CLIENT_VERSION,
    DISPUTED,
    FORMAT_CODE,
    GAME_ID,
    LEAGUE_ID,
    LEAGUE_MATCH,
    LEAGUE_RUN,
    MATCH_ID,
    MATCH_RESULT,
    OWNER,
    PUBLIC,
    SET,
)
from ..mtgr.quick import GameText
from ..mtgr.values import quote
from .alignment import Row, line_up

_DATE_TAGS = ("Date", "UTCDate", "UTCTime")
_LASTING_TAGS = (
    "Event",
    "Round",
    "TimeControl",
    MATCH_ID,
    GAME_ID,
    FORMAT_CODE,
    CLIENT_VERSION,
    LEAGUE_ID,
    LEAGUE_RUN,
    LEAGUE_MATCH,
    SET,
)
_OTHER_SIDE = {"1-0": "0-1", "0-1": "1-0"}
_STARTS_LATE = 'incomplete "the client log starts in mid-game"'


def _goes_further(new: GameText, old: GameText) -> bool:
    return not old.finished and (new.finished or new.turns > old.turns or new.seconds > old.seconds + 1)


def shows_as_much(new: GameText, old: GameText) -> bool:
    """Whether as much of the game is exact."""
    return new.rank >= old.rank and new.observed_turns >= old.observed_turns


def _is_at_least(new: GameText, old: GameText) -> bool:
    """Whether putting `new` in the place of `old` loses nothing."""
    if not shows_as_much(new, old) or new.turns < old.turns:
        return False
    return new.finished or (not old.finished and (new.turns > old.turns or new.seconds >= old.seconds))


def _players(game: GameText) -> set[str]:
    return {game.tags["Player1"], game.tags["Player2"]}


def cut_short(new: list[GameText], old: list[GameText]) -> dict[int, GameText]:
    """The stored games that are exact as far as they go, by the place of the new game that has their rest."""
    found = {}
    for place, (game, stored) in enumerate((row.new, row.stored) for row in line_up(new, old) if row.new):
        if stored and stored.rank and _goes_further(game, stored) and _players(game) == _players(stored):
            lacks_the_start = _STARTS_LATE in game.body and _STARTS_LATE not in stored.body
            if lacks_the_start or not _is_at_least(game, stored):
                found[place] = stored
    return found


def merge(
    new: list[GameText], old: list[GameText], owner_known: bool, resumed: Container[int], withdrawn: bool
) -> tuple[list[GameText], list[str]]:
    """Each game from the better of the two, and what the user should know of that.

    The new games at the places in `resumed` begin with the stored ones. `withdrawn` says that a false copy has
    gone, which the stored games may have come from.
    """
    decks = _best_decks(new, old)
    rows = line_up(new, old)
    _seat_alike(new, old)
    result = _match_result(new, old, withdrawn)
    resumed_games = [game for place, game in enumerate(new) if place in resumed]
    merged: list[GameText] = []
    remarks: list[str] = []
    passed_over = 0
    for row in rows:
        is_resumed = any(row.new is game for game in resumed_games)
        is_doubted = _is_doubted(row, withdrawn)
        game = _better(row, owner_known, is_resumed, is_doubted)
        if game is None:
            continue
        passed_over += bool(row.new and game is row.stored)
        if game is row.new and not is_doubted and _winners_differ(row):
            remarks.append(f"the earlier replay had another winner of game {row.number}; this log's word stands")
        game.tags["Game"] = str(row.number)
        game.set_decks(*decks)
        merged.append(game)
    if result:
        merged[-1].tags[MATCH_RESULT] = result
    if passed_over:
        remarks.append(f"the archive has better evidence for {passed_over} of its games, which stay")
    return merged, remarks


def _seat_alike(new: list[GameText], old: list[GameText]) -> None:
    """The seats of an exact game cannot be changed, so the others take those."""
    seated = max((*new, *old), key=lambda game: game.rank > 0).tags
    for game in (*new, *old):
        game.tags["Match"] = new[0].tags["Match"]  # a text's token changes as it grows
        if (game.tags["Player1"], game.tags["Player2"]) == (seated["Player2"], seated["Player1"]):
            _swap_players(game.tags)


def _match_result(new: list[GameText], old: list[GameText], withdrawn: bool) -> str | None:
    """Takes it out of every game's tags."""
    results = [game.tags.pop(MATCH_RESULT, None) for game in (*new, *old)]
    if withdrawn or any(DISPUTED in game.tags for game in (*new, *old)):
        del results[len(new) :]
    return next(filter(None, results), None)


def _is_doubted(row: Row, withdrawn: bool) -> bool:
    """Whether the stored game may have come from a false copy. What is exact stays, since its log may be gone."""
    if not row.stored or row.stored.rank:
        return False
    return withdrawn or any(DISPUTED in game.tags for game in (row.new, row.stored) if game)


def _winners_differ(row: Row) -> bool:
    return bool(row.new and row.stored and row.stored.finished and row.new.winner != row.stored.winner)


def _better(row: Row, owner_known: bool, is_resumed: bool, is_doubted: bool) -> GameText | None:
    game = row.new
    stored = row.stored
    if stored:
        stored.tags.pop(DISPUTED, None)
    if not game or not stored:
        return game or (None if is_doubted else stored)
    is_disputed = DISPUTED in game.tags and game.rank >= stored.rank
    if is_resumed or is_doubted or is_disputed or _is_at_least(game, stored):
        _inherit(game, stored, owner_known and not is_resumed)
        return game
    return _inherit_into_stored(stored, game)


def _best_decks(new: list[GameText], old: list[GameText]) -> tuple[str, bool, dict[str, str | None]]:
    """A format that was given outranks a guess. Of two guesses, that from more games counts."""

    def worth(games: list[GameText]) -> tuple[bool, int]:
        return games[0].tags["Format"] != "?" and not games[0].is_estimated("format"), len(games)

    best = new if worth(new)[0] else max(new, old, key=worth)
    format_ = best[0].tags["Format"]
    fullest = max((games for games in (new, old) if games[0].tags["Format"] == format_), key=len)
    return format_, best[0].is_estimated("format"), fullest[0].archetypes


def _swap_players(tags: dict[str, str]) -> None:
    tags["Player1"], tags["Player2"] = tags["Player2"], tags["Player1"]
    for name in tags.keys() & {"Result", MATCH_RESULT}:
        tags[name] = _OTHER_SIDE.get(tags[name], tags[name])


def _date_worth(game: GameText) -> int:
    if game.tags["Date"] == "?":
        return 0
    return 1 if game.is_estimated("date") else 2


def _take_date(game: GameText, other: GameText) -> None:
    if _date_worth(other) > _date_worth(game):
        game.tags |= {name: other.tags[name] for name in _DATE_TAGS if name in other.tags}
        game.mark("date", other.is_estimated("date"))


def _inherit(game: GameText, stored: GameText, owner_known: bool) -> None:
    """What was known when the stored game was written is not forgotten now."""
    _take_date(game, stored)
    if stored.tags.get(CLIENT_VERSION) == "0.0.0.0":  # which release 0.2.0 took for one
        del stored.tags[CLIENT_VERSION]
    for name in _LASTING_TAGS:
        if name in stored.tags and game.tags.get(name, "?") == "?":
            game.tags[name] = stored.tags[name]
    if game.has_decklist:
        _take_deck_name(game, stored)
        return
    is_outranked = not owner_known or (OWNER in game.tags and OWNER not in stored.tags and stored.rank > 0)
    if is_outranked and stored.tags["Perspective"] in (game.tags["Player1"], game.tags["Player2"]):
        _take_perspective(game, stored)
    if game.tags["Perspective"] == stored.tags["Perspective"] and PUBLIC not in game.tags and stored.deck:
        game.body = stored.deck + game.body[len(game.deck) :]


def _take_deck_name(game: GameText, stored: GameText) -> None:
    heading, _, rest = game.body.partition("\n")
    if stored.has_decklist and heading == f"0:00 deck {quote(stored.tags['Perspective'])}":
        game.body = stored.deck.partition("\n")[0] + "\n" + rest


def _take_perspective(game: GameText, stored: GameText) -> None:
    if game.tags["Perspective"] != stored.tags["Perspective"]:
        game.tags["Perspective"] = stored.tags["Perspective"]
        game.body = game.body[len(game.deck) :]
    if OWNER in stored.tags:
        game.tags[OWNER] = stored.tags[OWNER]
    elif stored.tags.get("Recorder") != "mtgo2mtgr 0.1.0":  # which did not say when it guessed
        game.tags.pop(OWNER, None)


def _inherit_into_stored(stored: GameText, new: GameText) -> GameText:
    """A thinner copy may still know the date, or carry the organizer's tags."""
    _take_date(stored, new)
    if DISPUTED in new.tags:
        stored.tags[DISPUTED] = new.tags[DISPUTED]
    stored.tags |= {name: new.tags[name] for name in _LASTING_TAGS if new.tags.get(name, "?") != "?"}
    return stored
