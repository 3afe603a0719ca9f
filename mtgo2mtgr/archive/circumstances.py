"""What a match was converted with, beside its logs. It is kept with them, so that the match can be made again."""

import datetime as dt
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from ..inputs.event.roster import Entrant
from ..inputs.jobs import Job
from ..settings.options import ABOUT_THE_LOGS, WHO_MAY_SEE, Options
from .store import Fields

OwnOptions = dict[str, Any]
"""Fields of `Options` that speak of a match and not of the archive, and that were given."""

_STORED_OPTIONS = "told"  # the key under which they are kept


@dataclass(slots=True)
class Circumstances:
    """What one replay was converted with. Fields may only be added, each with a default."""

    token: str
    """The logs' own, which is not the replay's if that is anonymized."""
    own_options: OwnOptions = field(default_factory=dict)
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
        values = dict(fields)
        values["own_options"] = values.pop(_STORED_OPTIONS, {})
        found = cls(**values)
        if "date" in found.own_options:
            found.own_options["date"] = dt.date.fromisoformat(found.own_options["date"])
        if found.entrants:
            found.entrants = {name: Entrant(*noted) for name, noted in fields["entrants"].items()}
        if found.names:
            found.names = {int(catalog): name for catalog, name in found.names.items()}
        return found

    def fields(self) -> Fields:
        """The fields to store, which are those that say something."""
        values = {name: getattr(self, name) for name in self.__slots__}
        values["entrants"] = {name: astuple(noted) for name, noted in self.entrants.items()}
        options = values[_STORED_OPTIONS] = dict(values.pop("own_options"))
        if "date" in options:
            options["date"] = options["date"].isoformat()
        return {name: value for name, value in values.items() if value}

    def updated(self, job: Job, own_options: OwnOptions, template: str | None) -> "Circumstances":
        """These after a run that has the match among its inputs. What it does not say of the logs still holds."""
        lasting = {name: value for name, value in self.own_options.items() if name not in WHO_MAY_SEE}
        changes: Fields = {
            "token": job.token,
            "own_options": lasting | own_options,
            "template": template or self.template,
            "round": job.round or (None if "round" in own_options else self.round),
            "entrants": job.entrants or self.entrants,
        }
        changes = {name: value for name, value in changes.items() if value != getattr(self, name)}
        return replace(self, **changes) if changes else self


def own_options_in(options: Options) -> OwnOptions:
    return {name: value for name in (*ABOUT_THE_LOGS, *WHO_MAY_SEE) if (value := getattr(options, name))}
