"""Makes the summary of a match from its text, without replaying it."""

from collections import Counter
from math import ceil

from ..mtgr.own_tags import (
    DISPUTED,
    DRAFT,
    ESTIMATED,
    EVIDENCE,
    IMPORTED,
    LEAGUE_ID,
    LEAGUE_MATCH,
    LEAGUE_RUN,
    MATCH_ID,
    MATCH_RESULT,
    OWNER,
    PUBLIC,
    SET,
)
from ..mtgr.quick import GameText, Pregame, split_matches
from .card_facts import colors_needed, key_cards_among, nearest_archetype
from .plays import GameCards, shows_every_draw
from .replay_files import Replay, Text
from .summaries import DeckSummary, GameSummary, MatchSummary, game_number, known, with_set

_KEPT_TAGS = (
    "Match", "Date", "UTCTime", "Event", "Round", "Format", "Player1", "Player2", "Perspective",
    OWNER, ESTIMATED, LEAGUE_ID, LEAGUE_RUN, LEAGUE_MATCH, PUBLIC, IMPORTED, SET, DRAFT, MATCH_ID,
)  # fmt: skip
_DRAWN = "1/2-1/2"

Seats = dict[str | None, int]
"""Each player's seat in the match's first game."""


def summaries_of(replay: Replay, text: Text) -> list[MatchSummary]:
    return [summarize(replay, match.games) for match in split_matches(text.text)]


def summarize(replay: Replay, games: list[GameText]) -> MatchSummary:
    tags = with_set(games[0].tags)
    last = games[-1]
    seats: Seats = {tags["Player1"]: 0, tags["Player2"]: 1}
    pregame = games[0].pregame()
    first_deck = pregame.main_deck if tags["Game"] == "1" else Counter()
    played = tuple(_game(game, position, seats, first_deck) for position, game in enumerate(games, 1))
    out_of_time = None
    if last.tags.get("Termination") == "time forfeit" and played[-1].winner is not None:
        out_of_time = 1 - played[-1].winner
    evidence = filter(None, (known(game.tags.get(EVIDENCE)) for game in games))
    return MatchSummary(
        file=replay.shown(tags),
        tags=_kept_tags(tags, games),
        games=played,
        decks=(_deck(tags, 0, played, pregame), _deck(tags, 1, played, pregame)),
        winner=_winner(games, played, seats),
        drawn=last.tags.get(MATCH_RESULT) == _DRAWN,
        evidence=" ".join(dict.fromkeys(evidence)),
        seconds_used=_seconds_used(games, (tags["Player1"], tags["Player2"])),
        out_of_time=out_of_time,
    )


def _kept_tags(first: dict[str, str], games: list[GameText]) -> dict[str, str]:
    kept = {name: first[name] for name in _KEPT_TAGS if name in first}
    disputed = {word for game in games for word in game.tags.get(DISPUTED, "").split()}
    if disputed:
        kept[DISPUTED] = " ".join(sorted(disputed))
    return kept


def _winner(games: list[GameText], played: tuple[GameSummary, ...], seats: Seats) -> int | None:
    """Whom the replay names, or else whoever has won two games or more, and more than the other."""
    last = games[-1]
    if any(game.tags.get(DISPUTED) == "winner" for game in games):
        return None
    if MATCH_RESULT in last.tags:
        return seats.get(last.winner_by(last.tags[MATCH_RESULT]))
    wins = [sum(game.winner == seat for game in played) for seat in (0, 1)]
    if last.finished and max(wins) >= 2 and wins[0] != wins[1]:
        return wins.index(max(wins))
    return None


def _seconds_used(games: list[GameText], players: tuple[str, str]) -> tuple[float, float] | None:
    """A match has one clock for each player, which runs on from game to game."""
    first = games[0]
    at_the_end = next(filter(None, (game.last_clocks() for game in reversed(games))), {})
    if at_the_end.keys() != set(players):
        return None
    if first.tags.get("TimeControl", "").isdecimal():
        full = float(first.tags["TimeControl"][:9])
    elif first.tags["Game"] == "1" and (at_the_start := first.first_clocks()):
        full = ceil(max(at_the_start.values()) / 60) * 60
    else:
        return None
    return max(full - at_the_end[players[0]], 0), max(full - at_the_end[players[1]], 0)


def _game(game: GameText, position: int, seats: Seats, first_deck: Counter[str]) -> GameSummary:
    tags = game.tags
    number = game_number(tags, position)
    turns = game.turn_headers()
    pregame = game.pregame()
    starts_late = bool(turns) and pregame.has_a_gap
    first_player = turns[0].player if turns and turns[0].number == 1 else pregame.chosen_first
    mulligans = [seats.get(player) for player in pregame.mulligans]
    cards = GameCards(game, turns[0].start if turns else len(game.body))
    one, other = (cards.cards_of(player or "") for player in seats)
    return GameSummary(
        number=number,
        winner=seats.get(game.winner),
        drawn=tags["Result"] == _DRAWN,
        first=seats.get(first_player),
        mulligans=None if starts_late else (mulligans.count(0), mulligans.count(1)),
        turns=turns[-1].number if turns else 0,
        cards=(one, other),
        hand=cards.hand_of(tags["Perspective"]) if shows_every_draw(tags) and not starts_late else None,
        sideboarded=_changes(first_deck, pregame.main_deck) if number > 1 else None,
    )


def _changes(before: Counter[str], after: Counter[str]) -> tuple[tuple[str, int], ...] | None:
    if not before or not after:
        return None
    return tuple((card, after[card] - before[card]) for card in sorted(before | after) if after[card] != before[card])


def _deck(tags: dict[str, str], seat: int, played: tuple[GameSummary, ...], pregame: Pregame) -> DeckSummary:
    seen: Counter[str] = Counter()
    for game in played:
        cards = game.cards[seat]
        seen.update(dict.fromkeys(cards.seen.splitlines(), 1) | dict(cards.copies))
    archetype = known(tags.get(f"Player{seat + 1}Archetype"))
    is_the_perspective = tags[f"Player{seat + 1}"] == tags["Perspective"]
    return DeckSummary(
        name=pregame.deck_name if is_the_perspective else None,
        name_estimated=is_the_perspective and pregame.is_deck_name_estimated,
        archetype=archetype,
        colors=colors_needed(seen),
        key_cards=key_cards_among(seen),
        nearest=None if archetype else nearest_archetype(seen, tags["Format"]),
    )
