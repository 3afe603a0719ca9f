"""The rows of the four tables. docs/tables.md describes each column."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..mtgr import statements as s
from ..mtgr.model import Game, Line
from ..mtgr.replay import replay
from ..mtgr.state import GameObject, State
from ..mtgr.values import Ref, seconds_of, unquote
from ..mtgr.writer import write_statement

Row = dict[str, Any]

_COUNTED = ("life", "hand", "library", "lands", "creatures")
COLUMNS = {
    "matches": (
        "match_id file date event round format player1 player2 games player1_wins player2_wins draws winner evidence"
    ).split(),
    "games": (
        "match_id game date utc_time event round format player1 player2 perspective first_player player1_mulligans "
        "player2_mulligans turns winner drawn termination complete evidence estimated unknown other_tags"
    ).split(),
    "turns": [
        *"match_id game turn active_player player poison".split(),
        *_COUNTED,
        *(f"{n}_estimated" for n in _COUNTED),
        "doubtful",
    ],
    "events": (
        "match_id game line seconds turn step verb player object_id card target_player target_id target_card "
        "from_zone to_zone action counter old_value new_value amount detail"
        " cause_kind cause_id cause estimated statement"
    ).split(),
}
_IN_COLUMNS = {
    "Mtgr", "Match", "Game", "Date", "UTCTime", "Event", "Round", "Format", "Player1", "Player2", "Perspective",
    "Result", "Termination", "LOG_Evidence", "LOG_Estimated", "LOG_Unknown", "LOG_Checksum",
}  # fmt: skip


def _tag(game: Game, name: str) -> str | None:
    value = game.tags.get(name)
    return None if value in ("?", "-", "") else value


def _heading(game: Game) -> Row:
    date = re.fullmatch(r"(\d{4})\.(\d\d)\.(\d\d)", game.tags["Date"])
    names = {name.lower(): _tag(game, name) for name in ("Event", "Round", "Format")}
    return {"match_id": game.tags["Match"], "date": date and "-".join(date.groups()), **names} | dict(
        zip(("player1", "player2"), game.players, strict=True)
    )


def match_row(file: str, games: list[Game]) -> Row:
    first, last = games[0], games[-1]
    wins = [sum(game.winner == player for game in games) for player in first.players]
    official = last.tags.get("LOG_MatchResult")
    winner = {"1-0": last.players[0], "0-1": last.players[1]}.get(official or "")
    if official is None and max(wins) >= 2 and wins[0] != wins[1] and last.result != "*":
        winner = first.players[wins[1] > wins[0]]
    evidence = " ".join(dict.fromkeys(filter(None, (_tag(game, "LOG_Evidence") for game in games))))
    return _heading(first) | {
        "file": file, "games": len(games), "player1_wins": wins[0], "player2_wins": wins[1],
        "draws": sum(game.result == "1/2-1/2" for game in games), "winner": winner, "evidence": evidence or None,
    }  # fmt: skip


def _number(game: Game, position: int) -> int:
    text = game.tags["Game"]
    return int(text) if text.isdecimal() and len(text) < 10 else position


def game_row(game: Game, position: int) -> Row:
    played = [line.statement for line in game.lines if line.time != "-"]
    turns = [statement for statement in played if isinstance(statement, s.Turn)]
    chosen = next((statement.first for statement in played if isinstance(statement, s.ChooseFirst)), None)
    late = (
        any(isinstance(statement, s.Incomplete) for statement in played[: played.index(turns[0])]) if turns else False
    )
    mulligans = [None if late else played.count(s.PlayerAct(player, "mulligan")) for player in game.players]
    others = {name: value for name, value in game.tags.items() if name not in _IN_COLUMNS}
    return _heading(game) | {
        "game": _number(game, position),
        "utc_time": _tag(game, "UTCTime"),
        "perspective": game.tags["Perspective"],
        "first_player": turns[0].player if turns and turns[0].number == 1 else chosen,
        "player1_mulligans": mulligans[0],
        "player2_mulligans": mulligans[1],
        "turns": turns[-1].number if turns else 0,
        "winner": game.winner,
        "drawn": game.result == "1/2-1/2",
        "termination": _tag(game, "Termination"),
        "complete": not any(isinstance(statement, s.Incomplete) for statement in played),
        **{name: _tag(game, f"LOG_{name.title()}") for name in ("evidence", "estimated", "unknown")},
        "other_tags": json.dumps(others, ensure_ascii=False),
    }


def body_rows(game: Game, position: int) -> Iterator[tuple[str, Row]]:
    """The game's rows of `turns` and `events`, each with its table's name."""
    key = {"match_id": game.tags["Match"], "game": _number(game, position)}
    seen: dict[int, GameObject] = {}  # ended objects too
    for line, state in replay(game):
        number = getattr(line.statement, "id", None)
        if number in state.objects:
            seen[number] = state.objects[number]
        if isinstance(line.statement, s.Keyframe) and state.turn:
            yield from (("turns", key | _turn_row(game, state, player)) for player in game.players)
        yield "events", key | _event_row(line, state, seen)


def _turn_row(game: Game, state: State[GameObject], name: str) -> Row:
    player = state.players[name]
    types = [permanent.types or "?" for permanent in state.zone("battlefield", name)]
    values = {"life": player.life, "hand": len(state.zone("hand", name)), "library": player.library}
    values |= {f"{kind}s": sum(kind in each for each in types) for kind in ("land", "creature")}
    unknown, estimated = (set(game.tags.get(tag, "").split()) for tag in ("LOG_Unknown", "LOG_Estimated"))
    unknown |= {"battlefield"} if "?" in types else set()
    row: Row = {"turn": state.turn, "active_player": state.active, "player": name, "poison": player.poison}
    for column, value in values.items():
        word = "battlefield" if column in ("lands", "creatures") else column
        row[column] = None if word in unknown else value
        row[f"{column}_estimated"] = word in estimated and word not in unknown
    doubts = re.findall(r"(\w+):(\d{1,9})", game.tags.get("LOG_Doubtful", ""))
    row["doubtful"] = " ".join(word for word, turn in doubts if int(turn) <= state.turn) or None
    return row


def card_name(obj: GameObject | None) -> str | None:
    """An ability goes by its source's name."""
    return (obj.source or obj).name if obj else None


def verb_of(statement: s.Statement) -> str:
    if isinstance(statement, s.Step | s.Extension):
        return "step" if isinstance(statement, s.Step) else statement.name
    words = re.sub(r"\{[^}]*\}|\[.*?\]|<.*?>", "", statement.SYNTAX).split()
    verb: str = getattr(statement, "verb", None) or getattr(statement, "board", None) or words[0]
    return f"{verb} {words[1]}" if verb == "new" or isinstance(statement, s.ChooseFirst) else verb


def _event_row(line: Line, state: State[GameObject], seen: dict[int, GameObject]) -> Row:
    statement, cause = line.statement, line.cause

    def field(*names: str) -> Any:
        return next((value for name in names if (value := getattr(statement, name, None)) is not None), None)

    subject = field("object", "id")
    obj = seen.get(subject.id if isinstance(subject, Ref) else subject)
    choice = field("choice")
    target = field("target", "other", "attacking", "first") or (
        choice.value if choice and choice.kind in ("object", "player") else None
    )
    old, new = field("old"), field("new")
    detail = (
        field("text", "reason", "mana", "face", "place")
        or (new if isinstance(new, str) else None)
        or (choice and str(choice))
    )
    if isinstance(statement, s.Extension):
        detail = " ".join(unquote(word) if word[0] == '"' else word for word in statement.arguments)
    causer = seen.get(cause.value) if cause and isinstance(cause.value, int) else None
    return {
        "line": line.number,
        "seconds": seconds_of(line.time),
        "turn": state.turn,
        "step": state.step,
        "verb": verb_of(statement),
        "player": field("player")
        or (obj and (obj.controller if obj.zone in ("battlefield", "stack") else obj.owner).name),
        "object_id": obj and obj.id,
        "card": statement.name if isinstance(statement, s.DeckEntry) else card_name(obj),
        "target_player": target if isinstance(target, str) else None,
        "target_id": target.id if isinstance(target, Ref) else None,
        "target_card": card_name(seen.get(target.id)) if isinstance(target, Ref) else None,
        "from_zone": field("origin"),
        "to_zone": field("zone") or {s.Play: "battlefield", s.Cast: "stack"}.get(type(statement)),
        "action": field("action", "kind"),
        "counter": field("counter"),
        "old_value": old if isinstance(old, int) else None,
        "new_value": new if isinstance(new, int) else None,
        "amount": field("amount", "result", "count"),
        "detail": detail,
        "cause_kind": cause and cause.kind,
        "cause_id": causer and causer.id,
        "cause": card_name(causer) if causer else cause and cause.value,
        "estimated": line.estimated,
        "statement": write_statement(statement),
    }
