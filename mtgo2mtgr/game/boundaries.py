"""Splits a match's facts into games, and numbers them."""

from itertools import pairwise

from .. import limits
from ..errors import Error
from ..mapping.facts import ASIDES, ENDINGS, NOBODY, PLAYING, Fact, Verb, has_any, has_play
from .logged_game import HANDS, OPENING, PREGAME, LoggedGame, games_counted
from .winners import decide_games

_SILENT = ASIDES | {Verb.IGNORED, Verb.LEAVE}
_BETWEEN_GAMES = PREGAME | ENDINGS | {Verb.GAME}
_NO_PLAY = _BETWEEN_GAMES | _SILENT | {Verb.TURN}
_AHEAD = 11  # sentences that are looked at to see what a line leads to
_FIRST_ROUND = 4  # the most headers that a game can have while it is in round 1, with extra turns


def split_games(facts: list[Fact]) -> list[LoggedGame]:
    """A match's games, each with its number and its winner."""
    games = _split(facts)
    for game in games:
        game.endings += game.early_scores
    games[1:] = [game for before, game in pairwise(games) if _was_played(game, before)]
    if len(games) > 1 and _is_only_a_score(games[0]):  # the log starts between two games
        score = games.pop(0).endings[0]
        games[0].number = games[0].number or min(games_counted(score) + 1, limits.GAMES)
    earlier = 0
    for game in games:
        game.late = _starts_late(game)
        if not earlier and not game.number:
            game.number = _number_by_score(game)
        game.number = earlier = max(game.number, earlier + 1)
    decide_games(games)
    return games


def _split(facts: list[Fact]) -> list[LoggedGame]:
    games: list[LoggedGame] = []
    for index, fact in enumerate(facts):
        if games and fact.verb not in _NO_PLAY:  # by far the commonest case
            game = games[-1]
            if not game.endings and not (fact.verb is facts[index - 1].verb and _repeats(fact, game.facts)):
                game.facts.append(fact)
            continue
        ahead = facts[index + 1 : index + 1 + _AHEAD]
        if games and fact.verb is Verb.SCORE and _place_stray_score(fact, ahead, games):
            continue
        if not games or _starts_game(fact, ahead, games[-1]):
            if len(games) == limits.GAMES:
                raise Error(f"the match has more games than the limit of {limits.GAMES}")
            games.append(LoggedGame(fact.time, fact.record))
        games[-1].add(fact)
    return games


def _repeats(fact: Fact, earlier: list[Fact]) -> bool:
    """Whether a sentence plays the very object that the one before it did."""
    if fact.verb not in PLAYING or not earlier or not (fact.card and fact.card.oid):
        return False
    return earlier[-1].card == fact.card and earlier[-1].verb is fact.verb


def _place_stray_score(score: Fact, ahead: list[Fact], games: list[LoggedGame]) -> bool:
    """Give a score that came too late or too early to the game that it follows from. False for any other."""
    game = games[-1]
    if game.endings:
        return False
    following = next((fact for fact in ahead if fact.verb not in _SILENT), None)
    next_play = following if following and following.verb not in _BETWEEN_GAMES else None
    if 0 < games_counted(score) < len(games) and (next_play or not game.turns):
        games[games_counted(score) - 1].endings.append(score)
        return True
    if next_play and not (_is_first_turn(next_play) and game.turns > 1):
        game.early_scores.append(score)
        return True
    return False


def _is_first_turn(fact: Fact) -> bool:
    return fact.verb is Verb.TURN and fact.says.count == 1


def _starts_game(fact: Fact, ahead: list[Fact], game: LoggedGame) -> bool:
    """Whether a sentence is the first of the game after this one."""
    if fact.verb is Verb.TURN:
        return _is_first_turn(fact) and game.turns > (0 if game.endings else _FIRST_ROUND)
    if fact.verb is Verb.GAME:
        return bool(game.turns or game.endings or game.number or game.game_id)
    if fact.verb not in PREGAME:
        return False
    if game.endings:
        return _starts_game_after_an_ending(fact, game)
    return _starts_game_with_no_ending(fact, ahead, game)


def _starts_game_after_an_ending(fact: Fact, game: LoggedGame) -> bool:
    """A concession during mulligans may be followed by the rest of that same pregame."""
    if fact.verb in HANDS:
        return game.turns > 1 or (game.turns == 1 and len(game.kept) == 2)
    had_no_pregame = not game.joined and not has_any(game.facts, *PREGAME)  # the log starts in its last turn
    if game.turns or had_no_pregame or game.endings_of(Verb.SCORE):
        return True
    if fact.verb is Verb.JOIN:
        return fact.player in game.joined
    return fact.verb is not Verb.ROLL and game.chooser != NOBODY


def _starts_game_with_no_ending(fact: Fact, ahead: list[Fact], game: LoggedGame) -> bool:
    if not game.turns:
        return game.late and fact.verb in OPENING and has_any(game.facts, *PLAYING)
    if fact.verb is Verb.JOIN:  # in mid-game it is a reconnect
        verbs = (other.verb for other in ahead if other.verb is not Verb.JOIN and other.verb not in _SILENT)
        following = next(verbs, None)
        return following in OPENING or (following in HANDS and game.turns > 1)
    # Lines of the same instant may swap with the first turn's header.
    return game.turns > 1 or has_any(game.facts[game.first_turn_at :], *PLAYING)


def _was_played(game: LoggedGame, before: LoggedGame) -> bool:
    """Joins alone are players coming back, unless both have and the match goes on."""
    if game.endings or game.game_id or has_play(game.facts):
        return True
    return len(game.joined) == 2 and not any(fact.says.match for fact in before.endings)


def _is_only_a_score(game: LoggedGame) -> bool:
    has_only_scores = bool(game.endings) and game.endings == game.endings_of(Verb.SCORE)
    return has_only_scores and not game.game_id and not has_play(game.facts)


def _starts_late(game: LoggedGame) -> bool:
    first = next((fact for fact in game.facts if fact.verb not in ASIDES), None)
    if first is None or game.chooser != NOBODY:
        return False
    return not (first.verb in PREGAME or first.verb is Verb.SKIP_DRAW or _is_first_turn(first))


def _number_by_score(game: LoggedGame) -> int:
    """For a log's first game, which is the match's first if it has the dice. 0 if nothing says."""
    scores = game.endings_of(Verb.SCORE)
    if not scores or has_any(game.facts, Verb.ROLL):
        return 0
    return min(games_counted(scores[0]), limits.GAMES)
