"""Works out who won each game of a match, and the match."""

from ..mapping.facts import NOBODY, Fact, Verb, has_any
from .logged_game import DRAWN, LoggedGame, games_counted


def decide_games(games: list[LoggedGame]) -> None:
    wins = [0, 0]
    for place, game in enumerate(games):
        game.winner = _stated_winner(game, wins)
        game.overruled = any(seat != game.winner for seat in _winners_named(game, by_a_bot=True))
        if game.winner == NOBODY:
            game.winner = _winner_by_next_game(games[place:], sum(wins))
        game.how = _how_it_was_lost(game)
        if game.winner in (0, 1):
            wins[game.winner] += 1


def _winners_named(game: LoggedGame, by_a_bot: bool) -> list[int]:
    return [fact.player for fact in game.endings_of(Verb.WIN) if fact.says.hearsay == by_a_bot]


def _stated_winner(game: LoggedGame, wins: list[int]) -> int:
    """The winner by the game's own ending. `wins` are each seat's before it."""
    if winners := _winners_named(game, by_a_bot=False):
        return winners[0]
    losers = {fact.player for fact in game.endings_of(Verb.LOSE) if not fact.says.match}
    if len(losers) == 2 or game.endings_of(Verb.TIE):
        return DRAWN
    losses = game.endings_of(Verb.CONCEDE, Verb.LOSE)
    rumoured = _winners_named(game, by_a_bot=True)
    if rumoured and game.endings[0].says.hearsay and all(fact.says.match for fact in losses):
        return rumoured[0]  # and then someone gave up the match
    if losses:
        return 1 - losses[0].player
    return rumoured[0] if rumoured else _winner_by_score(game, wins)


def _how_it_was_lost(game: LoggedGame) -> Fact | None:
    """The loser's first concession or loss, unless a later one gives a cause."""
    how = None
    for fact in game.endings:
        is_before_the_winner = fact is game.endings[0] and _winners_named(game, by_a_bot=False)
        if fact.verb is Verb.SCORE and not is_before_the_winner:
            break  # what follows the score happened between games
        if fact.verb in (Verb.CONCEDE, Verb.LOSE) and fact.player == game.loser and (how is None or fact.says.cause):
            how = fact
    return how


def _winner_by_next_game(games: list[LoggedGame], decided: int) -> int:
    """The winner of the first of these games. Its loser chooses who plays first in the next."""
    game, *later = games
    if not later or later[0].chooser == NOBODY or later[0].number != game.number + 1:
        return NOBODY
    return NOBODY if _was_restarted(games, decided) else 1 - later[0].chooser


def _was_restarted(games: list[LoggedGame], decided: int) -> bool:
    """Whether the first of these games counts for nobody. `decided` is how many were won before it.

    It has no ending, and either the dice are rolled again or MTGO's next score has no room for it.
    """
    game, *later = games
    if game.endings:
        return False
    if has_any(later[0].facts, Verb.ROLL):
        return True
    for other in later:
        if other.endings and not other.endings_of(Verb.TIE):
            decided += 1
        for score in other.endings_of(Verb.SCORE):
            if not score.says.hearsay and games_counted(score):
                return games_counted(score) <= decided
    return False


def _winner_by_score(game: LoggedGame, wins: list[int]) -> int:
    for score in game.endings:
        leader = max(score.player, 0)
        leaders_gain = score.says.count - wins[leader]
        others_gain = (score.says.x or 0) - wins[1 - leader]
        if (leaders_gain, others_gain) == (1, 0) or (score.says.match and leaders_gain > 0):
            return leader
        if (leaders_gain, others_gain) == (0, 1):
            return 1 - leader
    return NOBODY


def match_winner(games: list[LoggedGame]) -> int:
    """Who the log says won the match, or else who has won two games when it ends."""
    is_a_bot_wrong = any(game.overruled for game in games)  # then so is its count
    for fact in games[-1].endings:
        if fact.says.match and fact.player != NOBODY and not (fact.says.hearsay and is_a_bot_wrong):
            return fact.player if fact.verb in (Verb.SCORE, Verb.WIN) else 1 - fact.player
    last = games[-1].winner
    winners = [game.winner for game in games]
    if last in (0, 1) and winners.count(last) == 2 and winners.count(1 - last) < 2:
        return last
    return NOBODY
