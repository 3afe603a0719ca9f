"""The rows of `events`."""

import re
from functools import cache
from typing import Any, NamedTuple

from ..mtgr import statements as s
from ..mtgr.grammar import form_of
from ..mtgr.model import Line
from ..mtgr.state import GameObject
from ..mtgr.values import Ref, unquote
from .columns import Row

_SOURCES = {
    "verb": ("verb", "board"), "player": ("player",), "subject": ("object", "id"),
    "target": ("target", "other", "attacking", "first"), "origin": ("origin",), "zone": ("zone",),
    "action": ("action", "kind"), "counter": ("counter",), "old": ("old",), "new": ("new",),
    "amount": ("amount", "result", "count"), "detail": ("text", "reason", "mana", "face", "place"),
    "choice": ("choice",),
}  # fmt: skip


class Said(NamedTuple):
    """What a line gives of its row, whatever the state."""

    verb: str
    player: str | None
    subject: int | None
    card: str | None
    target_player: str | None
    target_id: int | None
    middle: Row
    """From `from_zone` to `cause_kind`."""
    cause: str | int | None
    estimated: bool


@cache
def _layout(kind: Any) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    """A kind of statement's constant values, and the fields that may give the others, the best last."""
    words = re.sub(r"\{[^}]*\}|\[.*?\]|<.*?>", "", kind.SYNTAX).split() or ["step"]
    verb = " ".join(words[:2]) if words[0] == "new" or kind is s.ChooseFirst else words[0]
    constants = dict.fromkeys(_SOURCES) | {"verb": verb, "zone": {s.Play: "battlefield", s.Cast: "stack"}.get(kind)}
    own = {field.name for field in form_of(kind).fields}
    return constants, [(column, name) for column, names in _SOURCES.items() for name in names[::-1] if name in own]


def said_by(line: Line) -> Said:
    statement, cause = line.statement, line.cause
    kind: Any = type(statement)
    constants, fields = _layout(kind)
    values = constants.copy()
    for column, name in fields:
        if (value := getattr(statement, name)) is not None:
            values[column] = value
    verb, player, subject, target, origin, zone, action, counter, old, new, amount, detail, choice = values.values()
    if choice:
        target, detail = choice.value if choice.kind in ("object", "player") else None, str(choice)
    if type(new) is str:
        old, new, detail = None, None, new
    if type(statement) is s.Extension:
        verb = statement.name
        detail = " ".join(unquote(word) if word[0] == '"' else word for word in statement.arguments)
    return Said(
        verb, player, subject.id if type(subject) is Ref else subject,
        statement.name if type(statement) is s.DeckEntry else None,
        target if type(target) is str else None, target.id if type(target) is Ref else None,
        (origin, zone, action, counter, old, new, amount, detail or None, cause and cause.kind),
        cause.value if cause else None, line.estimated,
    )  # fmt: skip


def card_name(obj: GameObject | None) -> str | None:
    """An ability goes by its source's name."""
    return (obj.source or obj).name if obj else None


def event_cells(said: Said, known: dict[int, GameObject], deck_owner: str | None, spelled: str) -> Row:
    """From `verb` on."""
    verb, player, subject, card, target_player, target_id, middle, cause, estimated = said
    if subject is not None and (obj := known.get(subject)):
        card = (obj.source or obj).name
        player = player or (obj.controller if obj.zone in ("battlefield", "stack") else obj.owner).name
    else:
        subject, player = None, deck_owner if verb in ("main", "side") else player
    cause_id = None
    if type(cause) is int:
        cause_id, cause = (cause, card_name(known[cause])) if cause in known else (None, str(cause))
    target_card = card_name(known.get(target_id)) if target_id else None
    return (
        verb,
        player,
        subject,
        card,
        target_player,
        target_id,
        target_card,
        *middle,
        cause_id,
        cause,
        estimated,
        spelled,
    )
