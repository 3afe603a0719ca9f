"""A page for each draft: every pack with its pick, the pool so far, what came round again, and the record."""

import re
from typing import Any, NamedTuple

from ..export.archive_files import StoredDraft
from ..export.archive_rows import came_round
from ..export.card_facts import built_in_cards
from ..export.records import Record, add
from ..export.sides import Side, without_copies
from ..mtgr.own_tags import DRAFT
from .appearance import Page
from .frame import as_json, asset, built, page
from .match_page import colors_of


class DraftLink(NamedTuple):
    """What the list says of a draft."""

    file: str
    moment: str
    set: str
    score: str
    """It is empty if no match is linked to the draft."""


def draft_pages(drafts: list[StoredDraft], pages: list[Page], home: str) -> dict[DraftLink, bytes]:
    """`home` is the list's file."""
    files = {id(each.match): each.name for each in pages}
    linked = without_copies([each.match for each in pages if DRAFT in each.match.tags])
    made = {}
    for draft in drafts:
        own = [match for match in linked if match.tags[DRAFT] == draft.id and draft.player in match.players]
        sides = [Side(match, match.players.index(draft.player), False) for match in sorted(own, key=lambda m: m.moment)]
        record = Record()
        for side in sides:
            add(record, side.seat, side.match)
        score = f"{record.won}–{record.lost}" + (f"–{record.drawn}" if record.drawn else "") if sides else ""
        name = re.sub(r"[^a-z0-9_-]", "_", draft.id.lower())[:64]
        link = DraftLink(f"Draft_{name}.html", f"{draft.date} {draft.time}".strip(), draft.set, score)
        matches = [_match(side, files[id(side.match)]) for side in sides]
        made[link] = _page(draft, link, matches, home)
    return made


def _match(side: Side, file: str) -> dict[str, str | None]:
    wins = side.match.wins
    score = f"{wins[side.seat]}–{wins[1 - side.seat]}"
    return {"file": file, "opponent": side.opponent, "result": side.result, "score": score}


def _page(draft: StoredDraft, link: DraftLink, matches: list[dict[str, str | None]], home: str) -> bytes:
    picks = []
    for pick in draft.picks:
        returning = came_round(draft, pick)
        picks.append(
            {
                "pack": pick.pack,
                "number": pick.number,
                "cards": pick.cards,
                "picked": pick.picked,
                "cameRound": None if returning is None else sorted(returning),
            }
        )
    faces = [[name, _face(name)] for name in sorted({card for pick in draft.picks for card in pick.cards})]
    data = link._asdict() | {"home": home, "pod": draft.pod, "matches": matches, "picks": picks, "faces": faces}
    title = f"{draft.player}'s {draft.set or 'Limited'} draft"
    return page(title, asset("draft.html"), css=built("draft.css"), data=as_json(data), code=built("draft.js"))


def _face(name: str) -> dict[str, Any]:
    face = built_in_cards().named(name)[0].faces[0]
    return {"cost": face.cost, "types": face.type_line, "colors": colors_of(face), "manaValue": face.mana_value}
