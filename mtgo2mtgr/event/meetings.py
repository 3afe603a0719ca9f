"""Each pairing, with the replay that belongs to it and the result that counts."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from ..export.summaries import MatchSummary
from ..inputs.event.pairings import Pairing, pair_key
from ..inputs.event.round_names import round_label
from ..inputs.event.scores import Score
from ..settings.pseudonyms import Pseudonyms

_SURE_OF_DATES = 2  # more logs must fit the other reading, so that one false report cannot turn it


@dataclass(slots=True, frozen=True)
class Meeting:
    """Scores are from the side of the pairing's first player."""

    pairing: Pairing
    match: MatchSummary | None

    @property
    def logged(self) -> Score | None:
        if not (match := self.match):
            return None
        games = match.games
        whole = games[-1].number == len(games) and all(game.winner is not None or game.drawn for game in games)
        score = Score(match.wins, sum(game.drawn for game in games), match.winner, whole)
        return score if match.players[0].casefold() == self.pairing.players[0].casefold() else score.flipped()

    @property
    def disagrees(self) -> bool:
        return bool(self.pairing.score and self.logged and not self.pairing.score.allows(self.logged))

    @property
    def doubt(self) -> str | None:
        """About a score that a spreadsheet made a date of, and that no log bears out."""
        score = self.pairing.score
        if (
            score
            and score.either_way
            and score.winner is not None
            and not (self.logged and self.logged.winner is not None)
        ):
            return f"the result is a date, and was read as {score.spelled(self.pairing.players)}; check it"
        return None

    @property
    def result(self) -> Score | None:
        """The sheet's, or else the log's. A winner with no score has won 2-0, unless the log tells more."""
        reported = self.pairing.score
        logged = self.logged
        if reported is None:
            return logged if logged and (logged.winner is not None or (self.match and self.match.drawn)) else None
        if reported.wins is not None:
            return reported
        if logged and logged.whole and logged.winner == reported.winner:
            return logged
        return replace(reported, wins={0: (2, 0), 1: (0, 2), None: (0, 0)}[reported.winner])

    @property
    def winner(self) -> str | None:
        result = self.result
        return None if result is None or result.winner is None else self.pairing.players[result.winner]


def with_dates_settled(meetings: list[Meeting]) -> list[Meeting]:
    """Scores that a spreadsheet made dates of were all typed in one order, which the logs may show."""

    def turned(meeting: Meeting) -> Meeting:
        score = meeting.pairing.score
        return (
            replace(meeting, pairing=replace(meeting.pairing, score=score.flipped()))
            if score and score.either_way
            else meeting
        )

    other = list(map(turned, meetings))
    gain = sum(meeting.disagrees for meeting in meetings) - sum(meeting.disagrees for meeting in other)
    return other if gain >= _SURE_OF_DATES else meetings


def renamed(pairing: Pairing, pseudonyms: Pseudonyms | None) -> Pairing:
    if pseudonyms is None:
        return pairing
    one, other = (name and pseudonyms.name(name) for name in pairing.players)
    return replace(pairing, players=(one, other), said=())


def meetings_of(pairings: list[Pairing], matches: list[MatchSummary]) -> list[Meeting]:
    """Join each pairing with its replay, by the replay's Round."""
    by_pair: defaultdict[frozenset[str], list[MatchSummary]] = defaultdict(list)
    for match in matches:
        by_pair[pair_key(match.players)].append(match)
    times = Counter(pair_key(pairing.players) for pairing in pairings)
    spelling = {
        name.casefold(): name
        for names in (*(p.players for p in pairings), *(m.players for m in matches))
        for name in names
    }
    meetings = []
    for pairing in pairings:
        own = by_pair[pair_key(pairing.players)]
        fitting = [match for match in own if round_label(match.tags["Round"]) == pairing.round]
        if not fitting and len(own) == times[pair_key(pairing.players)] == 1:  # converted without the pairings
            fitting = own
        one, other = (spelling[name.casefold()] for name in pairing.players)
        meetings.append(
            Meeting(replace(pairing, players=(one, other)), max(fitting, key=lambda m: m.moment, default=None))
        )
    return with_dates_settled(meetings)
