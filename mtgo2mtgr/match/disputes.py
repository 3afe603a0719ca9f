"""Finds where the copies of a match disagree, and says so."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from ..inputs.jobs import Job
from ..mapping.sentences import CARD_LINK
from ..settings.context import Context
from ..settings.results import Finding
from .copies import Copy, GameCopy, parting
from .lineup import Row

_QUOTED = 150  # characters of a sentence


class Difference(NamedTuple):
    """Where two copies of a game part: the place of a sentence in each."""

    kind: str
    """`winner` or `plays`."""
    one: Copy
    other: Copy
    places: tuple[int, int]


@dataclass(slots=True)
class Dispute:
    """Where the copies of a match part."""

    games: dict[int, str] = field(default_factory=dict)
    """By place in the match, the kind of each game's difference."""
    where: str = ""
    sides: list[tuple[Copy, str]] = field(default_factory=list)
    """Two copies, each with its sentence at the first difference."""

    def add(self, place: int, row: Row, difference: Difference) -> None:
        kind, one, other, (at, other_at) = difference
        self.games[place] = kind
        if not self.sides:
            self.where = f"game {place + 1}, sentence {at + 1}"
            self.sides = [(one, _sentence(row[one], at)), (other, _sentence(row.get(other), other_at))]


def _sentence(game: GameCopy | None, at: int) -> str:
    return CARD_LINK.sub(r"\1", game.texts[at]) if game and at < len(game.of_play) else ""


def worst_difference(rows: list[Row], copies: list[Copy]) -> Difference | None:
    """The worst difference between the copies of the first of these games. The others are the rest of the match."""
    row = rows[0]
    found = list(filter(None, (_difference(row, one, other) for one, other in combinations(row, 2))))
    for ended in copies:
        if ended.winner is not None and all(ended not in later for later in rows):
            found.append(Difference("winner", next(iter(row)), ended, (0, 0)))  # by that copy, the match was over
    return max(found, key=lambda difference: difference.kind == "winner", default=None)


def _difference(row: Row, one: Copy, other: Copy) -> Difference | None:
    winners = {row[one].winner, row[other].winner}
    places = parting(row[one], row[other])
    if winners == {0, 1}:
        last_sentences = len(row[one].of_play) - 1, len(row[other].of_play) - 1
        return Difference("winner", one, other, places or last_sentences)
    if places and not one.is_rough and not other.is_rough:
        return Difference("winner" if len(winners) > 1 else "plays", one, other, places)
    return None


def describe_dispute(dispute: Dispute, job: Job, players: tuple[str, str], context: Context) -> Finding:
    name = context.pseudonyms.name if context.pseudonyms else str
    one, other = map(name, players)
    heading = f"{one} vs {other}"
    if job.round not in (None, "?"):
        heading = f"Round {job.round}, {heading}"
    lines = [f"{heading}: the copies disagree from {dispute.where} on; remove the wrong one."]
    for copy, sentence in dispute.sides:
        line = f"{context.shown_label(copy.label)}, in which {copy.result((one, other))}"
        if sender := job.senders.get(copy.label):
            line = f"{name(sender)} sent {line}"
        if not context.pseudonyms:
            line += f': "{sentence[:_QUOTED]}"' if sentence else ": nothing more"
        lines.append(line)
    ask = (
        (one, f"which log of the match against {other} is true"),
        (other, f"which log of the match against {one} is true"),
    )
    return Finding(kind="dispute", message="\n".join(lines), ask=ask)
