"""Makes of an existing replay what --public or --anonymize would have written."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import fields, replace
from typing import Any

from ..decks.anonymous_names import nameless
from ..mtgr import statements as s
from ..mtgr.model import Game, Line
from ..mtgr.own_tags import (
    ANNOTATOR,
    CLIENT_VERSION,
    CORRECTED_LIFE,
    DISPUTED,
    DOUBTFUL,
    DRAFT,
    ESTIMATED,
    EVIDENCE,
    FORMAT_CODE,
    IMPORTED,
    MATCH_RESULT,
    OBSERVED_TURNS,
    OWNER,
    PLACEHOLDERS,
    PUBLIC,
    SEAL,
    SET,
)
from ..mtgr.parser import parse
from ..mtgr.values import FIRST_TAGS, Cause, Choice, Ref
from ..mtgr.writer import dumps
from ..settings.pseudonyms import Pseudonyms, is_pseudonym

_HIDDEN_ZONES = ("hand", "library")
_ENOUGH_TO_TELL = 8  # cards, for an archetype not to give away more than the game did
_NAMELESS_TAGS = {
    *FIRST_TAGS, "Omits", "Partial", "Recorder", "Termination", "TimeControl", "UTCDate", "UTCTime", "Player1Archetype",
    "Player2Archetype", FORMAT_CODE, CLIENT_VERSION, PUBLIC, EVIDENCE, ESTIMATED, PLACEHOLDERS,
    DOUBTFUL, MATCH_RESULT, OBSERVED_TURNS, OWNER, DISPUTED, IMPORTED,
    SET, DRAFT, CORRECTED_LIFE,
}  # fmt: skip
_PLAYER_FIELDS = {"player", "owner", "controller", "first", "adventure", "target", "attacking", "goaded", "clocks"}
_PROSE_FIELDS = {"text", "reason", "emblem", "restriction", "choice", "choices"}


def redacted(text: str, public: bool, pseudonyms: Pseudonyms | None, other_names: Collection[str] = ()) -> str:
    """`other_names` are those that players go by outside MTGO."""
    games = [game for game, _ in parse(text)]
    for game in games:
        game.tags.pop(SEAL, None)
        game.tags.pop(ANNOTATOR, None)
        game.lines = list(_only_the_game(game.lines))
        if public and PUBLIC not in game.tags:
            _hide_cards(game)
        if pseudonyms and not all(map(is_pseudonym, game.players)):
            _hide_names(game, pseudonyms, other_names)
    return dumps(games)


def _only_the_game(lines: list[Line]) -> Iterator[Line]:
    """Chat, notes and variations may say anything."""
    for line in lines:
        if line.time != "-" and not isinstance(line.statement, s.Extension | s.Escape):
            yield replace(line, glyphs=(), comment=None, remark=" estimated" if line.estimated else None)


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, tuple):
        return tuple(_mapped(item, change) for item in value)
    return replace(value, value=change(value.value)) if isinstance(value, Choice) else change(value)


def _fields(statement: Any) -> Iterator[tuple[str, Any]]:
    return ((field.name, getattr(statement, field.name)) for field in fields(statement))


def _made_public(statement: s.Statement) -> Ref | None:
    match statement:
        case s.Play() | s.Cast() | s.Special() | s.Act(verb="reveal"):
            return statement.object
        case s.Move() if statement.zone not in _HIDDEN_ZONES:
            return statement.object
        case s.NewAbility() | s.NewEffect():
            return statement.source
        case s.NewCopy():
            return statement.original
    return None


def _hide_cards(game: Game) -> None:
    secrets: dict[int, s.Identify] = {}
    lines: list[Line] = []
    had_list = False
    shown = 0

    def unnamed(value: Any) -> Any:
        return Ref(value.id) if isinstance(value, Ref) and value.id in secrets else value

    for line in game.lines:
        statement = line.statement
        match statement:
            case s.DeckEntry():
                had_list = True
                continue
            case s.RelatePlayer(verb="look"):
                continue
            case s.Deck():
                line = Line(line.time, line.depth, s.Deck(statement.player, None, True))
            case s.NewCard() if statement.zone in _HIDDEN_ZONES:
                secrets[statement.id] = s.Identify(
                    Ref(statement.id), statement.name, statement.printing, statement.sources
                )
                line.statement = s.NewHidden(statement.id, statement.owner, statement.zone, statement.position)
            case s.Identify() if _is_out_of_sight(lines, statement.object.id):
                secrets[statement.object.id] = statement
                continue
            case _:
                if (ref := _made_public(statement)) and ref.id in secrets:
                    lines.append(Line(line.time, line.depth, secrets.pop(ref.id)))
                    shown += 1
                for name, value in _fields(statement):
                    setattr(statement, name, _mapped(value, unnamed))
        lines.append(line)
    game.lines = lines
    game.tags[PUBLIC] = "yes"
    game.tags.pop(DRAFT, None)
    if had_list and shown < 2 * _ENOUGH_TO_TELL:
        game.tags.pop(f"Player{game.players.index(game.tags['Perspective']) + 1}Archetype", None)


def _is_out_of_sight(earlier: list[Line], number: int) -> bool:
    """Whether the card is in a hand or a library after these lines."""
    for line in reversed(earlier):
        match statement := line.statement:
            case s.NewHidden() if statement.id == number:
                return statement.zone in _HIDDEN_ZONES
            case s.Move() | s.ObjectEntry() if statement.object.id == number:
                return statement.zone in _HIDDEN_ZONES
            case s.Play() | s.Cast() if statement.object.id == number:
                return False
    return False


def _hide_names(game: Game, pseudonyms: Pseudonyms, other_names: Collection[str]) -> None:
    people = [*game.players, *other_names]
    shown = {name.casefold(): pseudonyms.name(name) for name in game.players}
    names = "|".join(map(re.escape, sorted(game.players, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:{names})(?![\w-])", re.IGNORECASE)

    def renamed(value: Any) -> Any:
        return (
            pattern.sub(lambda found: shown.get(found[0].casefold(), "?"), value) if isinstance(value, str) else value
        )

    for line in game.lines:
        if isinstance(line.statement, s.Deck):
            line.statement.name = None
            line.remark = None
        for name, value in _fields(line.statement):
            if name in _PLAYER_FIELDS or name in _PROSE_FIELDS:
                setattr(line.statement, name, _mapped(value, renamed))
        if line.cause and line.cause.kind == "player":
            line.cause = Cause("player", renamed(line.cause.value))
    tags = game.tags = {name: value for name, value in game.tags.items() if name in _NAMELESS_TAGS}
    tags |= {name: renamed(tags[name]) for name in ("Player1", "Player2", "Perspective", "Event")}
    for name in tags.keys() & {"Player1Archetype", "Player2Archetype"}:
        tags[name] = nameless(tags[name], people)
        if not tags[name]:
            del tags[name]
    if DRAFT in tags:
        tags[DRAFT] = pseudonyms.token(tags[DRAFT])
    tags["Match"] = pseudonyms.token(tags["Match"])
    tags["Event"] = re.sub(r"(?<=Tournament) \d+$", "", tags["Event"])
