"""Puts a match's notes and corrected archetypes into its replay."""

from dataclasses import replace

from ..mtgr.io import validate
from ..mtgr.model import Game
from ..mtgr.own_tags import ANNOTATOR, CORRECTED_ARCHETYPE
from ..mtgr.parser import parse
from ..mtgr.quick import GameText, split_file
from ..mtgr.seal import seal
from ..mtgr.writer import write_line
from .anchors import Event, events_of, find
from .model import Anchor, Annotations, Note


def set_archetypes(games: list[GameText], archetypes: dict[str, str]) -> None:
    for game in games:
        own = {player: name for player, name in archetypes.items() if player in game.archetypes}
        if not own:
            continue
        others_are_guesses = game.is_estimated("archetype")
        game.set_decks(game.tags["Format"], game.is_estimated("format"), game.archetypes | own)
        others = [name for player, name in game.archetypes.items() if name and player not in own]
        game.mark("archetype", others_are_guesses and bool(others))
        for seat, player in enumerate(game.archetypes, 1):
            if player in own:
                game.tags[CORRECTED_ARCHETYPE.format(seat=seat)] = own[player]


def with_notes(games: list[GameText], annotations: Annotations) -> tuple[list[GameText], list[str]]:
    """The games with these notes in place of any that they had, and warnings about notes that did not fit."""
    notes = annotations.notes
    if not notes and not any(ANNOTATOR in game.tags for game in games):
        return games, []
    numbers = {game.tags["Game"] for game in games}
    missing = sorted({anchor.game for anchor in notes} - numbers)
    warnings = [f"the notes on game {number} are kept, but the replay has no such game" for number in missing]
    annotated = _annotated(games, notes)
    if any(note.variation for note in notes.values()) and validate(seal(annotated)):
        annotated = _annotated(games, {anchor: replace(note, variation=()) for anchor, note in notes.items()})
        warnings.append("the variations are kept in the notes, but no longer fit the replay")
    return annotated, warnings


def _annotated(games: list[GameText], notes: dict[Anchor, Note]) -> list[GameText]:
    text = seal(games).decode()
    rows: list[list[str]] = [[row] for row in text.split("\n")]
    for game, _ in parse(text):
        _rewrite(game, notes, rows)
    annotated = split_file("\n".join(row for group in rows for row in group))
    for each in annotated:
        authors = [note.author for anchor, note in notes.items() if anchor.game == each.tags["Game"]]
        each.tags.pop(ANNOTATOR, None)
        if authors:
            each.tags[ANNOTATOR] = ", ".join(dict.fromkeys(filter(None, authors))) or "?"
    return annotated


def _rewrite(game: Game, notes: dict[Anchor, Note], rows: list[list[str]]) -> None:
    """`rows` has what stands for each line of the file."""
    events = events_of(game)
    placed: dict[int, list[Note]] = {}
    for anchor, note in notes.items():
        if anchor.game == game.tags["Game"]:
            placed.setdefault(find(anchor, events).line.number, []).append(note)
    for event in events:
        own = placed.get(event.line.number, [])
        if own or event.line.comment is not None or event.line.glyphs or event.variation:
            _write_notes(event, own, rows)


def _write_notes(event: Event, notes: list[Note], rows: list[list[str]]) -> None:
    line = event.line
    comment = " | ".join(filter(None, (note.text for note in notes))) or None
    glyphs = tuple(dict.fromkeys(glyph for note in notes for glyph in note.glyphs))
    rows[line.number - 1] = [write_line(replace(line, comment=comment, glyphs=glyphs))]
    for old in event.variation:
        rows[old.number - 1] = []
    last = event.details[-1] if event.details else line
    rows[last.number - 1] += [f"- {'  ' * line.depth}{row}" for note in notes for row in note.variation]
