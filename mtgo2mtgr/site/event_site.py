"""Gathers what an event's site shows, and packs its replays for download."""

import contextlib
import io
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..errors import Error
from ..event.meetings import meetings_of
from ..event.registered import kept_decklists, match_decklists
from ..event.standings import pseudonyms_for, rank, roster_for
from ..export.reading import Replay, read_text
from ..export.sides import without_copies
from ..export.summaries import MatchSummary, split_matches
from ..files import discard, not_ours, write_atomically
from ..inputs.catalog import Catalog
from ..inputs.event.decklists import Decklist
from ..inputs.event.pairings import BYE, Sheet
from ..settings.context import Context
from ..settings.options import Options, StrPath
from .event_pages import DOWNLOAD, MATCH_LIST, EventPages
from .frame import write_page
from .index_page import index_page
from .looks import Look, Page, text_of

_COMMENT = b"Replays packed by mtgo2mtgr"


def write_event(
    index: Path, pages: list[Page], replays: list[Replay], archives: list[str], options: Options, look: Look,
    decklists: StrPath | None,
) -> set[str]:  # fmt: skip
    """Returns the names of its pages."""
    names = {id(page.match): page.name for page in pages}
    matches = without_copies([page.match for page in pages])
    files = {match.tags["Match"]: names[id(match)] for match in matches}
    made = _event_pages(matches, files, index.name, archives, options, decklists)
    made[MATCH_LIST] = index_page(pages, event_page=index.name)
    texts: dict[str, str] = {}
    chosen = {(match.tags["Match"], match.file) for match in matches}
    for replay in replays:
        with contextlib.suppress(Error):  # which has been reported
            for games in split_matches(look.shown(read_text(replay).text)):
                tags = games[0][0]
                if (tags["Match"], replay.shown(tags)) in chosen:
                    texts[files[tags["Match"]].replace(".html", ".mtgr")] = text_of(games)
    _write_download(index.parent, texts.items())
    for name, data in made.items():
        write_page(index.parent / name, data)
    return set(made)


def _event_pages(
    matches: list[MatchSummary], files: dict[str, str], home: str, archives: list[str], options: Options,
    decklists: StrPath | None,
) -> dict[str, bytes]:  # fmt: skip
    """By file name."""
    sheet, pseudonyms = Sheet(options.pairings or ""), pseudonyms_for(matches, options)
    meetings, roster = meetings_of(sheet, matches, pseudonyms), roster_for(options, pseudonyms)
    decks: dict[str, Decklist] = {}
    if decklists:
        catalog = Catalog(Context(Options(pairings=options.pairings, cards=options.cards)), lambda outcome: None)
        catalog.add_all(decklists)
        players = {name for meeting in meetings for name in meeting.pairing.players} - {BYE}
        real = {text for text in sheet.cells() if pseudonyms.name(text) in players} if pseudonyms else players
        decks = match_decklists(catalog, real)[0]
    elif not options.public:
        decks = {player: deck for archive in archives for player, deck in kept_decklists(Path(archive)).items()}
    events = Counter(filter(None, (meeting.match.tag("Event") for meeting in meetings if meeting.match)))
    title = options.event or (events.most_common(1)[0][0] if events else "Standings and rounds")
    shown = pseudonyms.hidden if pseudonyms else str
    by_name = {shown(player).casefold(): deck for player, deck in decks.items()}
    return EventPages(title, home, meetings, rank(meetings, roster), roster, by_name, files).all()


def _is_ours(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def _write_download(folder: Path, replays: Iterable[tuple[str, str]]) -> None:
    """`replays` are names and texts."""
    if (folder / DOWNLOAD).exists() and not _is_ours(folder / DOWNLOAD):
        raise not_ours(folder / DOWNLOAD, "folder")
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.comment = _COMMENT
        for name, text in replays:
            archive.writestr(zipfile.ZipInfo(name), text.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
    write_atomically(folder / DOWNLOAD, data.getvalue())


def remove_download(folder: Path) -> None:
    """It may show what the pages now hide."""
    if _is_ours(folder / DOWNLOAD):
        discard(folder / DOWNLOAD)
