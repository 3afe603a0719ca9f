"""Splits a match's facts into games, and works out how each one ended."""

from dataclasses import dataclass, field
from itertools import pairwise

from .. import limits
from ..errors import Error
from ..mapping.facts import ASIDES, ENDINGS, NOBODY, Fact

DRAWN = 2  # in place of a winning seat

_OPENING = frozenset({"roll", "join", "play-first", "play-last"})
_HANDS = frozenset({"mulligan", "keep"})
_SILENT = ("ignored", "leave")
_SPECIAL = _OPENING | _HANDS | ENDINGS | ASIDES | {"game", "turn", *_SILENT}


@dataclass(slots=True, eq=False)
class LoggedGame:
    """One game's facts, in order and without repeats."""

    start: int
    first_record: int
    facts: list[Fact] = field(default_factory=list)
    endings: list[Fact] = field(default_factory=list)
    afterwards: list[Fact] = field(default_factory=list)
    """Asides that follow the ending."""
    number: int = 0
    game_id: int = 0
    winner: int = NOBODY
    how: Fact | None = None
    """The concession or loss, if the log has one."""
    late: bool = False
    """The log starts after the game did."""
    turns: int = 0
    joined: set[int] = field(default_factory=set)
    chooser: int = NOBODY
    kept: set[int] = field(default_factory=set)
    first_turn_at: int = 0
    early_scores: list[Fact] = field(default_factory=list)
    """Scores that stand before the game's last plays."""
    left_after: int = -1
    """How many facts there were when a player last left."""
    overruled: bool = False
    """A bot names another winner than MTGO does."""
    disputed: bool = False
    """Copies of the log name different winners."""
    corrected_life: dict[tuple[int, int], int] = field(default_factory=dict)
    """By turn and seat, the total that a person says the turn starts with."""

    @property
    def loser(self) -> int | None:
        return 1 - self.winner if self.winner in (0, 1) else None


def split_games(facts: list[Fact]) -> list[LoggedGame]:
    games: list[LoggedGame] = []
    game: LoggedGame | None = None
    verb = ""
    for index, fact in enumerate(facts):
        previous, verb = verb, fact.verb
        if game and verb not in _SPECIAL:
            if not game.endings and not (verb == previous and _repeats(fact, game.facts)):
                game.facts.append(fact)
            continue
        if verb == "score" and game and not game.endings and _place_stray_score(facts, index, games):
            continue
        if game is None or _starts_game(facts, index, game):
            if len(games) == limits.GAMES:
                raise Error(f"the match has more games than the limit of {limits.GAMES}")
            game = LoggedGame(fact.time, fact.record)
            games.append(game)
        _add(game, fact)
    for game in games:
        game.endings += game.early_scores
    games[1:] = [game for before, game in pairwise(games) if _was_played(game, before)]
    if len(games) > 1 and _is_only_a_score(games[0]):  # the log starts between two games
        games[1].number = games[1].number or min(_games_counted(games[0].endings[0]) + 1, limits.GAMES)
        del games[0]
    _number(games)
    _decide(games)
    return games


def _games_counted(score: Fact) -> int:
    return score.says.count + (score.says.x or 0)


def _place_stray_score(facts: list[Fact], index: int, games: list[LoggedGame]) -> bool:
    """Gives a score that came too late or too early to the game that it follows from. False for any other."""
    score, game = facts[index], games[-1]
    following = next((f for f in facts[index + 1 : index + 12] if f.verb not in (*_SILENT, *ASIDES)), None)
    goes_on = following is not None and following.verb not in (*ENDINGS, *_OPENING, *_HANDS, "game")
    if len(games) > 1 and 0 < _games_counted(score) < len(games) and (goes_on or not game.turns):
        games[_games_counted(score) - 1].endings.append(score)
    elif goes_on and following and not (following.verb == "turn" and following.says.count == 1 and game.turns > 1):
        game.early_scores.append(score)
    else:
        return False
    return True


def _was_played(game: LoggedGame, before: LoggedGame) -> bool:
    """Joins alone are players coming back, unless both have and the match goes on."""
    if game.endings or game.game_id or any(fact.verb not in ASIDES for fact in game.facts):
        return True
    return len(game.joined) == 2 and not any(fact.says.match for fact in before.endings)


def _is_only_a_score(game: LoggedGame) -> bool:
    scores_only = bool(game.endings) and all(fact.verb == "score" for fact in game.endings)
    return scores_only and not game.game_id and all(fact.verb in ASIDES for fact in game.facts)


def _repeats(fact: Fact, earlier: list[Fact]) -> bool:
    return bool(
        fact.verb in ("play", "cast")
        and earlier
        and fact.card
        and fact.card.oid
        and earlier[-1].card == fact.card
        and earlier[-1].verb == fact.verb
    )


def _starts_game(facts: list[Fact], index: int, game: LoggedGame) -> bool:
    fact = facts[index]
    verb = fact.verb
    if verb == "turn":
        return fact.says.count == 1 and game.turns > (0 if game.endings else 4)
    if verb == "game":
        return bool(game.turns or game.endings or game.number or game.game_id)
    if game.endings:
        # A concession during mulligans may be followed by the rest of that pregame.
        # The log may start in this game's last turn.
        had_no_pregame = not game.joined and not any(f.verb in _OPENING or f.verb in _HANDS for f in game.facts)
        if game.turns or (verb in _OPENING and (had_no_pregame or any(e.verb == "score" for e in game.endings))):
            return verb in _OPENING or (verb in _HANDS and (game.turns > 1 or len(game.kept) == 2))
        return (verb == "join" and fact.player in game.joined) or (
            verb in ("play-first", "play-last") and game.chooser != NOBODY
        )
    if verb not in _OPENING and verb not in _HANDS:
        return False
    if not game.turns:
        return game.late and verb in _OPENING and any(f.verb in ("play", "cast") for f in game.facts)
    if verb == "join":  # in mid-game it is a reconnect
        following = (f.verb for f in facts[index + 1 : index + 12] if f.verb not in ("join", *_SILENT, *ASIDES))
        after = next(following, None)
        return after in _OPENING or (after in _HANDS and game.turns > 1)
    # Lines of the same instant may swap with the first turn's header.
    return game.turns > 1 or any(f.verb in ("play", "cast") for f in game.facts[game.first_turn_at :])


def _add(game: LoggedGame, fact: Fact) -> None:
    verb, facts = fact.verb, game.facts
    if verb in ENDINGS:
        game.endings.append(fact)
    elif verb == "join":
        game.joined.add(fact.player)
    elif verb == "game":
        game.number, game.game_id = min(fact.says.count, limits.GAMES), fact.says.x or 0
    elif game.endings:
        game.afterwards += [fact] * (verb in ASIDES)
    elif verb == "turn":
        if not (facts and facts[-1].verb == "turn" and facts[-1].says == fact.says):
            game.first_turn_at = game.first_turn_at if game.turns else len(facts)
            game.turns += 1
            facts.append(fact)
    elif verb in _OPENING or verb in _HANDS:
        _add_to_pregame(game, fact)
    elif verb == "leave":
        game.left_after = len(facts) if fact.player != NOBODY else game.left_after
    elif verb != "ignored":
        game.late |= not facts and not game.joined and verb not in ASIDES
        facts.append(fact)


def _add_to_pregame(game: LoggedGame, fact: Fact) -> None:
    at = game.first_turn_at if game.turns else len(game.facts)
    recent = game.facts[max(at - 20, 0) : at]
    if fact.verb == "roll":
        repeated = bool(recent) and recent[-1].says == fact.says and sum(f.verb == "roll" for f in recent) % 2 == 1
    elif fact.verb in _HANDS:
        repeated = fact.player in game.kept or any(f.says == fact.says for f in recent)
        game.kept |= {fact.player} if fact.verb == "keep" else set()
    else:
        repeated, game.chooser = game.chooser != NOBODY, fact.player
    if not repeated:
        game.facts.insert(at, fact)
        game.first_turn_at += bool(game.turns)


def _number(games: list[LoggedGame]) -> None:
    for index, game in enumerate(games):
        opened = game.chooser != NOBODY or game.kept or game.joined
        first = next((fact for fact in game.facts if fact.verb not in ASIDES), None)
        from_the_top = (
            first is None
            or first.verb in (*_OPENING, *_HANDS, "skip-draw")
            or (first.verb == "turn" and first.says.count == 1)
        )
        game.late = not from_the_top and not (opened and game.chooser != NOBODY)
        earlier = games[index - 1].number if index else 0
        if not index and not game.number and not any(fact.verb == "roll" for fact in game.facts):
            scores = [_games_counted(fact) for fact in game.endings if fact.verb == "score"]
            game.number = min(scores[0], limits.GAMES) if scores else 0
        game.number = max(game.number, earlier + 1)


def _decide(games: list[LoggedGame]) -> None:
    wins = [0, 0]
    for index, game in enumerate(games):
        losses = [fact for fact in game.endings if fact.verb in ("concede", "lose")]
        winners = [fact.player for fact in game.endings if fact.verb == "win" and not fact.says.hearsay]
        rumoured = [fact.player for fact in game.endings if fact.verb == "win" and fact.says.hearsay]
        losers = {fact.player for fact in losses if fact.verb == "lose" and not fact.says.match}
        if winners:
            game.winner = winners[0]
        elif len(losers) == 2 or any(fact.verb == "tie" for fact in game.endings):
            game.winner = DRAWN
        elif rumoured and game.endings[0].says.hearsay and all(fact.says.match for fact in losses):
            game.winner = rumoured[0]  # and then someone gave up the match
        elif losses:
            game.winner = 1 - losses[0].player
        else:
            game.winner = rumoured[0] if rumoured else _winner_by_score(game, wins)
        game.overruled = any(seat != game.winner for seat in rumoured)
        if game.winner == NOBODY:
            game.winner = _winner_by_next_game(games[index:], sum(wins))
        for fact in game.endings:
            if fact.verb == "score" and not (fact is game.endings[0] and winners):
                break  # what follows the score happened between games
            if fact in losses and fact.player == 1 - game.winner and not (game.how and not fact.says.cause):
                game.how = fact
        if game.winner in (0, 1):
            wins[game.winner] += 1


def _winner_by_next_game(games: list[LoggedGame], decided: int) -> int:
    """Of the first of these games. Its loser chooses who plays first in the next."""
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
    if any(fact.verb == "roll" for fact in later[0].facts):
        return True
    for other in later:
        is_drawn = any(fact.verb == "tie" for fact in other.endings)
        decided += bool(other.endings) and not is_drawn
        for fact in other.endings:
            if fact.verb == "score" and not fact.says.hearsay and _games_counted(fact):
                return _games_counted(fact) <= decided
    return False


def _winner_by_score(game: LoggedGame, wins: list[int]) -> int:
    for fact in game.endings:
        leader = max(fact.player, 0)
        gains = fact.says.count - wins[leader], (fact.says.x or 0) - wins[1 - leader]
        if gains == (1, 0) or (fact.says.match and gains[0] > 0):
            return leader
        if gains == (0, 1):
            return 1 - leader
    return NOBODY


def match_winner(games: list[LoggedGame]) -> int:
    """Who the log says won the match, or else who has won two games when it ends."""
    misled = any(game.overruled for game in games)  # then so is the bot's count
    for fact in games[-1].endings:
        if fact.says.match and fact.player != NOBODY and not (fact.says.hearsay and misled):
            return fact.player if fact.verb in ("score", "win") else 1 - fact.player
    wins = [sum(game.winner == seat for game in games) for seat in (0, 1)]
    leader = int(wins[1] > wins[0])
    return leader if wins[leader] == 2 > wins[1 - leader] and games[-1].winner == leader else NOBODY
