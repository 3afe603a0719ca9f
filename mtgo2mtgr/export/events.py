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
    "verb": ("verb", "board"),
    "player": ("player",),
    "subject": ("object", "id"),
    "target": ("target", "other", "attacking", "first"),
    "origin": ("origin",),
    "zone": ("zone",),
    "action": ("action", "kind"),
    "counter": ("counter",),
    "old": ("old",),
    "new": ("new",),
    "amount": ("amount", "result", "count"),
    "detail": ("text", "reason", "mana", "face", "place"),
    "choice": ("choice",),
}
"""For each value of a row, the fields of a statement that may give it, the best first."""
_IMPLIED_ZONES = {s.Play: "battlefield", s.Cast: "stack"}
_VARIABLE_PART = re.compile(r"\{[^}]*\}|\[.*?\]|<.*?>")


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
    constants: dict[str, Any] = dict.fromkeys(_SOURCES)
    constants["verb"] = _verb_of(kind)
    constants["zone"] = _IMPLIED_ZONES.get(kind)
    own = {field.name for field in form_of(kind).fields}
    fields = []
    for column, names in _SOURCES.items():
        fields += [(column, name) for name in reversed(names) if name in own]
    return constants, fields


def _verb_of(kind: Any) -> str:
    """The word or two that a kind of statement starts with. A step's header has none of its own."""
    words = _VARIABLE_PART.sub("", kind.SYNTAX).split()
    if not words:
        return "step"
    if words[0] == "new" or kind is s.ChooseFirst:
        return " ".join(words[:2])
    return str(words[0])


def said_by(line: Line) -> Said:
    statement = line.statement
    cause = line.cause
    values = _values_of(statement)
    subject = values["subject"]
    target = values["target"]
    middle = [values[name] for name in ("origin", "zone", "action", "counter", "old", "new", "amount")]
    return Said(
        verb=values["verb"],
        player=values["player"],
        subject=subject.id if isinstance(subject, Ref) else subject,
        card=statement.name if isinstance(statement, s.DeckEntry) else None,
        target_player=target if isinstance(target, str) else None,
        target_id=target.id if isinstance(target, Ref) else None,
        middle=(*middle, values["detail"] or None, cause and cause.kind),
        cause=cause.value if cause else None,
        estimated=line.estimated,
    )


def _values_of(statement: s.Statement) -> dict[str, Any]:
    """A statement's values, by the keys of `_SOURCES`."""
    kind: Any = type(statement)
    constants, fields = _layout(kind)
    values = constants.copy()
    for column, name in fields:
        if (value := getattr(statement, name)) is not None:
            values[column] = value
    if choice := values["choice"]:
        values["target"] = choice.value if choice.kind in ("object", "player") else None
        values["detail"] = str(choice)
    if isinstance(values["new"], str):  # such as a size, while those columns hold numbers
        values.update(detail=values["new"], old=None, new=None)
    if isinstance(statement, s.Extension):
        values["verb"] = statement.name
        values["detail"] = " ".join(unquote(word) if word[0] == '"' else word for word in statement.arguments)
    return values


def card_name(obj: GameObject | None) -> str | None:
    """An ability goes by its source's name."""
    return (obj.source or obj).name if obj else None


def event_cells(said: Said, known: dict[int, GameObject], deck_owner: str | None, spelled: str) -> Row:
    """The cells of a row of `events`, from `verb` on."""
    verb, player, subject, card, target_player, target_id, middle, cause, estimated = said
    if subject is not None and (obj := known.get(subject)):
        card = card_name(obj)
        holder = obj.controller if obj.zone in ("battlefield", "stack") else obj.owner
        player = player or holder.name
    else:
        subject = None
        if verb in ("main", "side"):
            player = deck_owner
    cause_id = None
    if isinstance(cause, int) and cause in known:
        cause_id = cause
        cause = card_name(known[cause])
    elif cause is not None:
        cause = str(cause)
    target_card = card_name(known.get(target_id)) if target_id else None
    who = verb, player, subject, card, target_player, target_id, target_card
    return *who, *middle, cause_id, cause, estimated, spelled
