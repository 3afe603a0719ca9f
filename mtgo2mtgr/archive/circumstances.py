"""What a match was converted with, beside its logs. It is kept with them, so that the match can be made again."""

import datetime as dt
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from ..inputs.event.roster import Entrant
from ..inputs.jobs import Job
from ..settings.options import ABOUT_THE_LOGS, WHO_MAY_SEE, Options
from .store import Fields

Told = dict[str, Any]
"""Fields of `Options` that speak of a match and not of the archive, and that were given."""


@dataclass(slots=True)
class Circumstances:
    """Those of one replay. Fields may only be added, each with a default."""

    token: str
    """The logs' own, which is not the replay's if that is anonymized."""
    told: Told = field(default_factory=dict)
    template: str | None = None
    """That of --name."""
    round: str | None = None
    entrants: dict[str, Entrant] = field(default_factory=dict)
    saved_decks: str = ""
    """The digest of the decks that were saved beside the log."""
    names: dict[int, str] = field(default_factory=dict)
    """Of the cards in a client log, by catalog id. The card data that gave them may go."""
    given_together: list[str] = field(default_factory=list)
    """The digests of copies that were no files, and came in one call. That call stands for their folder."""
    stored: bool = False
    """The replay has been written with these."""
    checksum: str = ""
    """That of the replay, if it holds nothing but what the kept evidence tells."""

    @classmethod
    def of(cls, fields: Fields) -> "Circumstances":
        found = cls(**fields)
        if "date" in found.told:
            found.told["date"] = dt.date.fromisoformat(found.told["date"])
        if found.entrants:
            found.entrants = {name: Entrant(*noted) for name, noted in fields["entrants"].items()}
        if found.names:
            found.names = {int(catalog): name for catalog, name in found.names.items()}
        return found

    def fields(self) -> Fields:
        """Those that say something."""
        values = {name: getattr(self, name) for name in self.__slots__}
        values["entrants"] = {name: astuple(noted) for name, noted in self.entrants.items()}
        if "date" in self.told:
            values["told"] = self.told | {"date": self.told["date"].isoformat()}
        return {name: value for name, value in values.items() if value}

    def updated(self, job: Job, told: Told, template: str | None) -> "Circumstances":
        """After a run that has the match among its inputs. What the run does not say of the logs still holds."""
        lasting = {name: value for name, value in self.told.items() if name not in WHO_MAY_SEE}
        changes: Fields = {
            "token": job.token,
            "told": lasting | told,
            "template": template or self.template,
            "round": job.round or (None if "round" in told else self.round),
            "entrants": job.entrants or self.entrants,
        }
        changes = {name: value for name, value in changes.items() if value != getattr(self, name)}
        return replace(self, **changes) if changes else self


def told_by(options: Options) -> Told:
    return {name: value for name in (*ABOUT_THE_LOGS, *WHO_MAY_SEE) if (value := getattr(options, name))}
