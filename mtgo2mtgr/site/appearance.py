"""What the user wants the pages to show, and making those of one replay."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..cards.database.sources import downloaded_file, find_install, stamp
from ..errors import Error
from ..export.replay_files import Replay, Text
from ..export.summaries import MatchSummary
from ..export.summary_reader import summarize
from ..inputs.discovery import install_roots
from ..mtgr.quick import split_matches
from ..mtgr.repair import mended
from ..mtgr.seal import FIRST_RELEASE
from ..settings.context import Context
from ..settings.options import Options
from ..settings.pseudonyms import Pseudonyms, check_key_outside


@dataclass(frozen=True)
class Look:
    """What a match's page shows."""

    public: bool
    pseudonyms: Pseudonyms | None
    card_data: dict[Path, str]
    """With each source's stamp."""
    pictures: bool
    other_names: tuple[str, ...] = ()
    """Those that the sheet of players has beside the MTGO names, which pseudonyms must hide too."""

    def shown(self, text: str) -> str:
        """A page offers its replay for download, so one of release 0.1.0 is made valid first."""
        if FIRST_RELEASE in text:
            text = mended(text.encode()).decode()
        if not self.public and not self.pseudonyms:
            return text
        from .redaction import redacted

        return redacted(text, self.public, self.pseudonyms, self.other_names)

    def fingerprint(self) -> object:
        hidden = self.pseudonyms and self.pseudonyms.token(" ".join(self.other_names))
        return self.public, hidden, self.card_data, self.pictures


class Page(NamedTuple):
    """A match's page: made and still to be written, or written."""

    match: MatchSummary
    data: bytes = b""
    name: str = ""


def pages_of(look: Look, replay: Replay, text: Text) -> list[Page]:
    from .match_page import match_page

    pages = []
    for own, games in split_matches(look.shown(text.text)):
        match = summarize(replay, games)
        pages.append(Page(match, match_page(" vs ".join(match.players), own, look.card_data, look.pictures)))
    return pages


def look_of(options: Options, pictures: bool, folder: Path) -> Look:
    if options.anonymize:
        check_key_outside(options.key, folder, "pages")
    bulk = Path(options.cards) if options.cards else downloaded_file()
    sources = [*filter(None, [find_install(install_roots())]), *([bulk] if options.cards or bulk.exists() else [])]
    if pictures and bulk not in sources:
        raise Error("pictures need Scryfall's card data; run 'mtgo2mtgr cards update', or give --cards")
    pseudonyms = Pseudonyms.load(options.key) if options.anonymize else None
    stamps = {source: stamp(source) for source in sources}
    return Look(options.public, pseudonyms, stamps, pictures, _other_names(options))


def _other_names(options: Options) -> tuple[str, ...]:
    if not options.anonymize or not options.players:
        return ()
    from ..inputs.event.sheets import open_sheets

    entrants = open_sheets(Context(options)).roster.entrants.values()
    return tuple(sorted({name for entrant in entrants for name in (entrant.shown, entrant.real) if name}))
