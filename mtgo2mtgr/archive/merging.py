"""Merges a new conversion with the stored one, game by game, so that nothing is lost."""

from collections.abc import Container

from ..match.replays import DISPUTED, OWNER, PUBLIC, GameText
from ..mtgr.values import quote

_DATE_TAGS = ("Date", "UTCDate", "UTCTime")
_LASTING_TAGS = (
    "Event",
    "Round",
    "TimeControl",
    "MTGO_MatchId",
    "MTGO_GameId",
    "MTGO_FormatCode",
    "MTGO_Version",
    "MTGO_LeagueId",
    "LOG_LeagueRun",
    "LOG_LeagueMatch",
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
    """The stored games that are exact as far as they go, by the place of the new game that can tell their rest."""
    found = {}
    for place, game in enumerate(new):
        stored = same_game(game, old)
        if stored and stored.rank and _goes_further(game, stored) and _players(game) == _players(stored):
            lacks_the_start = _STARTS_LATE in game.body and _STARTS_LATE not in stored.body
            if lacks_the_start or not _is_at_least(game, stored):
                found[place] = stored
    return found


def merge(
    new: list[GameText], old: list[GameText], owner_known: bool, resumed: Container[int] = ()
) -> tuple[list[GameText], int]:
    """Each game from the better of the two, and how many of the new ones were passed over.

    The new games at the places in `resumed` begin with the stored ones.
    """
    seated = max((*new, *old), key=lambda game: game.rank > 0).tags
    decks = _best_decks(new, old)
    if any(DISPUTED in game.tags for game in (*new, *old)):
        old = _beyond_dispute(new, old)
    for game in (*new, *old):
        game.tags["Match"] = new[0].tags["Match"]  # a text's token changes as it grows
        if (game.tags["Player1"], game.tags["Player2"]) == (seated["Player2"], seated["Player1"]):
            _swap_players(game.tags)
    results = [game.tags.pop("LOG_MatchResult", None) for game in (*new, *old)]
    merged, rest, passed_over = [], list(old), 0
    for place, game in enumerate(new):
        if stored := same_game(game, rest):
            rest.remove(stored)
            if place in resumed or _is_at_least(game, stored) or (DISPUTED in game.tags and game.rank >= stored.rank):
                _inherit(game, stored, owner_known and place not in resumed)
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
        game.set_decks(*decks)
    if result := next(filter(None, results), None):
        merged[-1].tags["LOG_MatchResult"] = result
    return merged, passed_over


def _beyond_dispute(new: list[GameText], old: list[GameText]) -> list[GameText]:
    """The stored games that no copy has cast doubt on. What is exact stays, since its log may be gone."""
    doubted = [same_game(game, old) for game in new if DISPUTED in game.tags]
    kept = [game for game in old if game.rank or (DISPUTED not in game.tags and game not in doubted)]
    for game in kept:
        game.tags.pop("LOG_MatchResult", None)
        game.tags.pop(DISPUTED, None)
    return kept


def _best_decks(new: list[GameText], old: list[GameText]) -> tuple[str, bool, dict[str, str | None]]:
    """A format that was told outranks a guess. Of two guesses, that from more games counts."""

    def worth(games: list[GameText]) -> tuple[bool, int]:
        return games[0].tags["Format"] != "?" and not games[0].is_estimated("format"), len(games)

    told = new if worth(new)[0] else max(new, old, key=worth)
    format_ = told[0].tags["Format"]
    fullest = max((games for games in (new, old) if games[0].tags["Format"] == format_), key=len)
    return format_, told[0].is_estimated("format"), fullest[0].archetypes


def same_game(game: GameText, stored: list[GameText]) -> GameText | None:
    """By MTGO's id where both have one: a log that starts late may misnumber its games."""
    own = game.tags.get("MTGO_GameId")
    by_id = [other for other in stored if own and other.tags.get("MTGO_GameId") == own]
    by_number = [o for o in stored if o.tags["Game"] == game.tags["Game"] and not (own and "MTGO_GameId" in o.tags)]
    return next(iter(by_id or by_number), None)


def _swap_players(tags: dict[str, str]) -> None:
    tags["Player1"], tags["Player2"] = tags["Player2"], tags["Player1"]
    for name in tags.keys() & {"Result", "LOG_MatchResult"}:
        tags[name] = _OTHER_SIDE.get(tags[name], tags[name])


def _date_worth(game: GameText) -> int:
    return 0 if game.tags["Date"] == "?" else 1 if game.is_estimated("date") else 2


def _take_date(game: GameText, other: GameText) -> None:
    if _date_worth(other) > _date_worth(game):
        game.tags |= {name: other.tags[name] for name in _DATE_TAGS if name in other.tags}
        game.mark("date", other.is_estimated("date"))


def _inherit(game: GameText, stored: GameText, owner_known: bool) -> None:
    """What was known when the stored game was written is not forgotten now."""
    tags, known = game.tags, stored.tags
    _take_date(game, stored)
    tags |= {name: known[name] for name in _LASTING_TAGS if name in known and tags.get(name, "?") == "?"}
    if game.has_decklist:
        if stored.has_decklist and game.deck.partition("\n")[0] == f"0:00 deck {quote(known['Perspective'])}":
            game.body = stored.deck.partition("\n")[0] + "\n" + game.body.partition("\n")[2]  # with its name
        return
    outranked = not owner_known or (OWNER in tags and OWNER not in known and stored.rank > 0)
    if outranked and known["Perspective"] in (tags["Player1"], tags["Player2"]):
        if tags["Perspective"] != known["Perspective"]:
            tags["Perspective"], game.body = known["Perspective"], game.body[len(game.deck) :]
        if OWNER in known:
            tags[OWNER] = known[OWNER]
        elif known.get("Recorder") != "mtgo2mtgr 0.1.0":  # which did not say when it guessed
            tags.pop(OWNER, None)
    if tags["Perspective"] == known["Perspective"] and PUBLIC not in tags and stored.deck:
        game.body = stored.deck + game.body[len(game.deck) :]


def _inherit_into_stored(stored: GameText, new: GameText) -> GameText:
    """A thinner copy may still know the date, or carry the organizer's tags."""
    _take_date(stored, new)
    if DISPUTED in new.tags:
        stored.tags[DISPUTED] = new.tags[DISPUTED]
    stored.tags |= {name: new.tags[name] for name in _LASTING_TAGS if new.tags.get(name, "?") != "?"}
    return stored
