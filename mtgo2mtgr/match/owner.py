"""Finds whose log a match is."""

from collections.abc import Iterator
from typing import NamedTuple

from ..inputs.jobs import Job
from ..inputs.saved_decks import account_of
from .evidence import Evidence


class Owner(NamedTuple):
    """The seat of the player whose log it is, if anything points to one."""

    seat: int | None
    is_certain: bool


def owner_of(job: Job, evidence: Evidence, asked: str | None) -> Owner:
    """`asked` is the player that the user has named."""
    names = [name.casefold() for name in evidence.players]
    for name in _witnesses(job, evidence, asked):
        if name and name.casefold() in names:
            return Owner(names.index(name.casefold()), is_certain=True)
    if job.usual_player in evidence.players:
        return Owner(evidence.players.index(job.usual_player), is_certain=False)
    return Owner(None, is_certain=False)


def _witnesses(job: Job, evidence: Evidence, asked: str | None) -> Iterator[str | None]:
    """The names that each kind of evidence gives, the best first."""
    yield asked
    if evidence.client:
        yield evidence.client.owner
    yield from (name for name in evidence.players if account_of(name) in job.accounts)
    if job.past and job.past.opponents:
        yield from (name for name in evidence.players if name not in job.past.opponents)
    yield job.owner
