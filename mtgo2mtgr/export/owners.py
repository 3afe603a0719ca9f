"""Whose archive it is. It may also hold matches that its owner only watched, and logs that friends have sent."""

from collections import Counter

from ..mtgr.own_tags import IMPORTED, OWNER
from .summaries import MatchSummary


class Owners:
    """The accounts whose matches make up the record."""

    def __init__(self, matches: list[MatchSummary]) -> None:
        own = [match for match in matches if IMPORTED not in match.tags] or matches
        stated = [match.tags["Perspective"] for match in own if OWNER not in match.tags]
        self.usual = _usual_player(own)
        self.accounts = set(stated)
        """It is empty if the archive is nobody's, as an event's is."""
        if self.usual:
            self.accounts.add(self.usual)
        elif len(self.accounts) > 1 and 2 * len(stated) <= len(own):
            self.accounts.clear()

    def player_in(self, match: MatchSummary) -> str | None:
        """Which of its players is an owner, if one is."""
        perspective = match.tags["Perspective"]
        if not self.accounts:
            return perspective
        order = [self.usual, perspective] if match.tags.get(OWNER) == "unknown" else [perspective, self.usual]
        candidates = (name for name in (*order, *match.players) if name in match.players)
        return next((name for name in candidates if name in self.accounts), None)


def _usual_player(matches: list[MatchSummary]) -> str | None:
    """The one who is in most of the matches, or in far more than anyone else."""
    ranked = Counter(player for match in matches for player in match.players).most_common(2)
    if len(ranked) < 2:
        return None
    (player, most), (_, second) = ranked
    return player if most > second and (2 * most > len(matches) or most >= 2 * second > 0) else None
