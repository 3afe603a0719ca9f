"""What a run needs for every match, each part loaded when it is first wanted."""

import contextlib
import datetime as dt
import hashlib
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..cards.database.sources import downloaded_file, indexed, stamp
from ..errors import Error
from ..version import program_digest
from .options import ABOUT_THE_LOGS, WHO_MAY_SEE, Options
from .pseudonyms import Pseudonyms

if TYPE_CHECKING:
    from ..cards.database.lookup import Cards
    from ..mapping.tables import Mappings

_NO_OWN_OPTIONS: dict[str, Any] = dict.fromkeys(ABOUT_THE_LOGS) | dict.fromkeys(WHO_MAY_SEE, False)


class Context:
    """Raises Error for options that cannot be used. Sent to a worker, it carries only its arguments."""

    def __init__(self, options: Options, installs: Sequence[Path] = ()) -> None:
        self.options = options
        self.installs = list(installs)
        self.zone = _zone(options.timezone)
        self.pseudonyms = Pseudonyms.load(options.key) if options.anonymize else None

    def __reduce__(self) -> tuple[type["Context"], tuple[Options, list[Path]]]:
        return Context, (self.options, self.installs)

    def for_match(self, own_options: dict[str, Any] | None) -> "Context":
        """With these values, and no others, for the options that speak of a match. With None, as it is."""
        if own_options is None:
            return self
        options = replace(self.options, **(_NO_OWN_OPTIONS | own_options))
        if options == self.options:
            return self
        other = Context(options, self.installs)
        other.mappings = self.mappings
        other.cards = self.cards
        return other

    def shown_label(self, label: str) -> str:
        """A file's name often holds a player's."""
        return self.pseudonyms.label(label) if self.pseudonyms else label

    def check(self) -> None:
        """Finds what is wrong with the user's own files before any work is done."""
        if self.options.only_paired and not self.options.pairings:
            raise Error("--only-paired needs --pairings")
        if self.options.swiss_rounds is not None and self.options.swiss_rounds < 0:
            raise Error("--swiss-rounds takes a number of rounds")
        if self.options.since and self.options.until and self.options.since > self.options.until:
            raise Error("--since is after --until")
        if self.options.mappings:
            from ..mapping.examples import check_own_examples

            check_own_examples(self.mappings)
        if self.options.cards:
            indexed(Path(self.options.cards))

    @cached_property
    def mappings(self) -> "Mappings":
        from ..mapping.tables import Mappings, built_in

        return Mappings(Path(self.options.mappings)) if self.options.mappings else built_in()

    @property
    def card_sources(self) -> list[Path]:
        bulk = Path(self.options.cards) if self.options.cards else downloaded_file()
        return [*self.installs, bulk] if bulk.exists() else list(self.installs)

    @cached_property
    def cards(self) -> "Cards":
        from ..cards.database.lookup import Cards

        return Cards(self.card_sources, self.mappings.card_texts)

    def use_installs(self, installs: Sequence[Path]) -> None:
        """In place of the earlier ones, which an upgrade of MTGO removes."""
        if list(installs) != self.installs:
            self.installs = list(installs)
            for name in ("cards", "digest"):
                vars(self).pop(name, None)

    @cached_property
    def reader(self) -> str:
        """Changes with anything that could change how a log is read: the program, and the user's mappings."""
        digest = hashlib.sha256(program_digest())
        if self.options.mappings:
            for path in sorted(Path(self.options.mappings).glob("*.yaml")):
                with contextlib.suppress(OSError):
                    digest.update(path.read_bytes())
        return digest.hexdigest()[:16]

    @cached_property
    def digest(self) -> bytes:
        """Changes with anything that could change every replay."""
        options = self.options
        card_data = [stamp(source) for source in self.card_sources]
        key = self.pseudonyms.token("") if self.pseudonyms else None
        made_with = self.reader, options.estimates, options.narration_only, time.tzname, time.timezone, card_data, key
        return hashlib.sha256(ascii(made_with).encode()).digest()


def _zone(name: str | None) -> dt.tzinfo | None:
    """The time zone of this name. None stands for this machine's."""
    if name is None:
        return None
    from .zones import zone_named

    if zone := zone_named(name):
        return zone
    raise Error(f"unknown time zone '{name}'; give one such as Europe/Paris, America/Chicago or UTC")
