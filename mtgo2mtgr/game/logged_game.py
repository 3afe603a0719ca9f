"""One game of a log: its sentences, and what they say of how it began and ended."""

from msgspec import Struct, field

from .. import limits
from ..mapping.facts import ASIDES, ENDINGS, NOBODY, Fact, Verb

DRAWN = 2
"""In place of a winning seat."""

OPENING = frozenset({Verb.ROLL, Verb.JOIN, Verb.PLAY_FIRST, Verb.PLAY_LAST})
"""The sentences that come before the hands are dealt."""
HANDS = frozenset({Verb.MULLIGAN, Verb.KEEP})
PREGAME = OPENING | HANDS

_RECENT = 20  # sentences, among which one of the pregame's may be a repeat


class LoggedGame(Struct, eq=False):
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
    """Who chose whether to play first."""
    kept: set[int] = field(default_factory=set)
    """The seats of the players who have kept a hand."""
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

    def endings_of(self, *verbs: Verb) -> list[Fact]:
        return [fact for fact in self.endings if fact.verb in verbs]

    def dispute_the_winner(self) -> None:
        self.winner = NOBODY
        self.how = None
        self.left_after = -1
        self.disputed = True

    def add(self, fact: Fact) -> None:
        verb = fact.verb
        if verb in ENDINGS:
            self.endings.append(fact)
        elif verb is Verb.JOIN:
            self.joined.add(fact.player)
        elif verb is Verb.GAME:
            self.number = min(fact.says.count, limits.GAMES)
            self.game_id = fact.says.x or 0
        elif not self.endings:
            self._add_before_the_ending(fact)
        elif verb in ASIDES:
            self.afterwards.append(fact)

    def _add_before_the_ending(self, fact: Fact) -> None:
        verb = fact.verb
        if verb is Verb.TURN:
            self._add_turn(fact)
        elif verb in PREGAME:
            self._add_to_pregame(fact)
        elif verb is Verb.LEAVE:
            if fact.player != NOBODY:
                self.left_after = len(self.facts)
        elif verb is not Verb.IGNORED:
            self.late |= not self.facts and not self.joined and verb not in ASIDES
            self.facts.append(fact)

    def _add_turn(self, header: Fact) -> None:
        if self.facts and self.facts[-1].says == header.says:
            return
        if not self.turns:
            self.first_turn_at = len(self.facts)
        self.turns += 1
        self.facts.append(header)

    def _add_to_pregame(self, fact: Fact) -> None:
        """It goes before the first turn, also if the log has it just after that turn's header."""
        at = self.first_turn_at if self.turns else len(self.facts)
        if not self._is_a_repeat(fact, self.facts[max(at - _RECENT, 0) : at]):
            self.facts.insert(at, fact)
            if self.turns:
                self.first_turn_at += 1
        if fact.verb is Verb.KEEP:
            self.kept.add(fact.player)
        elif fact.verb in (Verb.PLAY_FIRST, Verb.PLAY_LAST):
            self.chooser = fact.player

    def _is_a_repeat(self, fact: Fact, recent: list[Fact]) -> bool:
        if fact.verb is Verb.ROLL:  # after a tie, a player may well roll the same again
            rolls = sum(other.verb is Verb.ROLL for other in recent)
            return rolls % 2 == 1 and recent[-1].says == fact.says
        if fact.verb in HANDS:
            return fact.player in self.kept or any(other.says == fact.says for other in recent)
        return self.chooser != NOBODY


def games_counted(score: Fact) -> int:
    """How many games a sentence such as "Ada leads the match 2-1" counts."""
    return score.says.count + (score.says.x or 0)
