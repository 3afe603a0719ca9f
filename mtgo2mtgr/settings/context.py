"""What a run needs for every match, each part loaded when it is first wanted."""

import contextlib
import datetime as dt
import hashlib
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..cards.database.sources import downloaded_file, indexed, stamp
from ..errors import Error
from .options import Options
from .pseudonyms import Pseudonyms

if TYPE_CHECKING:
    from ..cards.database.lookup import Cards
    from ..mapping.tables import Mappings

_PACKAGE = Path(__file__).resolve().parent.parent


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

    def add_installs(self, installs: Sequence[Path]) -> None:
        if new := [folder for folder in installs if folder not in self.installs]:
            self.installs += new
            for name in ("cards", "digest"):
                vars(self).pop(name, None)

    @cached_property
    def digest(self) -> bytes:
        """Changes with anything, other than the input, that could change the output."""
        options = self.options
        digest = hashlib.sha256(repr(replace(options, pairings=None)).encode("utf-8", "backslashreplace"))
        digest.update(repr((time.tzname, time.timezone, [stamp(source) for source in self.card_sources])).encode())
        digest.update(self.pseudonyms.token("").encode() if self.pseudonyms else b"")
        # The code itself is hashed: it may change while the version number does not.
        files = [*_PACKAGE.glob("**/*.py"), *_PACKAGE.glob("cards/database/*.gz")]
        for folder in filter(None, (_PACKAGE / "mappings", _PACKAGE.parent / "mappings", options.mappings)):
            files += Path(folder).glob("*.yaml")
        for path in sorted(files, key=os.fspath):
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
