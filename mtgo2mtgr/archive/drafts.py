"""Keeps each draft in the archive, as a file that a person can read."""

import datetime as dt
from pathlib import Path

from ..export.archive_files import OUR_DRAFT, StoredDraft, StoredPick, draft_path, spell_draft
from ..files import discard, head_of, refuse_foreign, write_atomically
from ..match.drafted import name_of, set_name
from ..match.tags import in_utc
from ..readers.drafts import Draft, Pick
from ..settings.context import Context

_LARGEST_FILE = 10_000_000


def path_of(archive: Path, draft: Draft, context: Context) -> Path:
    return draft_path(archive, context.pseudonyms.token(draft.id) if context.pseudonyms else draft.id)


def store_draft(archive: Path, draft: Draft, context: Context, dry_run: bool) -> bool:
    """Returns whether its file has changed. Raises Error."""
    stored = _stored(draft, context)
    if context.pseudonyms:
        stored = stored.hidden(context.pseudonyms)
    path = path_of(archive, draft, context)
    data = spell_draft(stored)
    before = head_of(path, _LARGEST_FILE)
    if before:
        refuse_foreign(path, OUR_DRAFT)
    # The evidence of a longer record may be gone, as on another computer.
    if before == data or before.count(b'"picked"') > len(stored.picks):
        return False
    if not dry_run:
        write_atomically(path, data)
    return True


def remove_draft(path: Path) -> None:
    if OUR_DRAFT.match(head_of(path)):
        discard(path)


def _stored(draft: Draft, context: Context) -> StoredDraft:
    zone = context.zone
    if draft.utc_offset is not None:
        zone = dt.timezone(dt.timedelta(minutes=draft.utc_offset))
    moment = in_utc(draft.start, zone)
    return StoredDraft(
        id=draft.id,
        player=draft.player,
        pod=draft.pod,
        date=f"{moment:%Y-%m-%d}" if moment else "",
        time=f"{moment:%H:%M:%S}" if moment else "",
        set=set_name(draft),
        picks=tuple(_stored_pick(pick, context) for pick in draft.picks),
    )


def _stored_pick(pick: Pick, context: Context) -> StoredPick:
    return StoredPick(
        pack=pick.pack,
        number=pick.number,
        cards=tuple(name_of(card, context.cards) or f"mtgo:{card.catalog}" for card in pick.cards),
        picked=tuple(place for place, card in enumerate(pick.cards) if card.picked),
    )
