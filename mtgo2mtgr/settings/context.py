"""What a run needs for every match, each part loaded when it is first wanted."""

import contextlib
import datetime as dt
import hashlib
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..cards.database.sources import downloaded_file, indexed, stamp
from ..errors import Error
from ..version import program_digest
from .options import Options
from .pseudonyms import Pseudonyms

if TYPE_CHECKING:
    from ..cards.database.lookup import Cards
    from ..mapping.tables import Mappings


class Context:
    """Raises Error for options that cannot be used. Sent to a worker, it carries only its arguments."""

    def __init__(self, options: Options, installs: Sequence[Path] = ()) -> None:
        self.options = options
        self.installs = list(installs)
        self.zone = _zone(options.timezone)
        self.pseudonyms = Pseudonyms.load(options.key) if options.anonymize else None

    def __reduce__(self) -> tuple[type["Context"], tuple[Options, list[Path]]]:
        return Context, (self.options, self.installs)

    def check(self) -> None:
        """Finds what is wrong with the user's own files before any work is done."""
        if self.options.only_paired and not self.options.pairings:
            raise Error("--only-paired needs --pairings")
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
    def digest(self) -> bytes:
        """Changes with anything, other than the input, that could change the output."""
        options = self.options
        digest = hashlib.sha256(
            repr(replace(options, pairings=None, players=None, since=None, until=None, only_paired=False)).encode(
                "utf-8", "backslashreplace"
            )
        )
        digest.update(repr((time.tzname, time.timezone, [stamp(source) for source in self.card_sources])).encode())
        digest.update(self.pseudonyms.token("").encode() if self.pseudonyms else b"")
        digest.update(program_digest())
        for path in sorted(Path(options.mappings).glob("*.yaml")) if options.mappings else ():
            with contextlib.suppress(OSError):
                digest.update(path.read_bytes())
        return digest.digest()


def _zone(name: str | None) -> dt.tzinfo | None:
    """None stands for this machine's zone."""
    if name is None:
        return None
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise Error(f"unknown time zone '{name}'; give one such as Europe/Paris, America/Chicago or UTC") from None
