"""The inputs of fuzz.py that are no logs of a match: for each kind, how one is made, and how a user would use it."""

import gzip
import json
import random
import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import yaml
from damaging import damage_document, mistyped

import mtgo2mtgr
from mtgo2mtgr.annotations.annotated_files import read_annotated
from mtgo2mtgr.annotations.notes_file import file_name, read_annotations
from mtgo2mtgr.cards.description import understood_of
from mtgo2mtgr.cards.oracle.faces import with_text
from mtgo2mtgr.inputs.event.columns import Table
from mtgo2mtgr.inputs.event.decklists import read_decklist
from mtgo2mtgr.inputs.event.roster import Roster, read_roster
from mtgo2mtgr.inputs.event.sheet import Sheet
from mtgo2mtgr.mapping.headings import PAIRINGS, PLAYERS
from mtgo2mtgr.readers.draftlog import read_draft_log
from mtgo2mtgr.readers.sniff import sniff
from mtgo2mtgr.settings.context import Context
from mtgo2mtgr.text import decode

_MISTYPED = 0.3  # of the notes; with more, nearly every replay is refused at its first
_LOG = next((Path(__file__).parent.parent / "sample_logs").glob("*.dat"))
_SHEET = "Round,Player 1,Player 2,Result\n1,{0},{1},2-1\n1,Cy,BYE,\n2,Cy,{0},Cy won 2-0\nFinal,{0},Cy,1-2\n"
_DECKLISTS = (
    "4 Lightning Bolt\n4 Fire // Ice\n52 Mountain\n\n15 Pyroblast\n",
    "About\nName Burn\n\nDeck\n4 Shock (M21) 159\n56x Mountain\n\nSideboard\n15 Pyroblast\n",
    '<?xml version="1.0" encoding="utf-8"?>\n<Deck>\n<Cards CatID="1" Quantity="60" Sideboard="false" Name="Shock" />\n'
    '<Cards CatID="2" Quantity="15" Sideboard="true" Name="Pyroblast" />\n</Deck>\n',
)
_DRAFT = "Event #: 1\nTime:    3/1/2026 7:00:00 PM\nPlayers:\n--> Ada\n    Bo\n\n------ M21 ------\n\n" + "".join(
    f"Pack 1 pick {pick}:\n    Opt\n--> Shock\n\nPicked: Shock\n\n" for pick in (1, 2, 3)
)


@cache
def _sample() -> mtgo2mtgr.Match:
    return next(mtgo2mtgr.convert(_LOG))


@cache
def _context() -> Context:
    return Context(mtgo2mtgr.Options())


@cache
def _players() -> tuple[str, str]:
    return mtgo2mtgr.loads(_sample().text)[0].players


@dataclass
class Originals:
    """What the damaged documents are made from. Each list starts with a small one of our own."""

    sheets: list[str] = field(default_factory=lambda: [_SHEET.format(*_players())])
    drafts: list[str] = field(default_factory=lambda: [_DRAFT])
    card_texts: list[str] = field(
        default_factory=lambda: ["At the beginning of your upkeep, each player loses 2 life."]
    )

    @classmethod
    def among(cls, paths: Iterable[Path]) -> Self:
        originals = cls()
        for path in paths:
            data = path.read_bytes()
            if path.suffix == ".csv":
                originals.sheets.append(decode(data))
            elif path.name.endswith(".jsonl.gz"):
                cards = map(json.loads, gzip.decompress(data).splitlines())
                originals.card_texts += filter(None, (card.get("oracle_text") for card in cards))
            elif sniff(data[:2048]) == "draft log":
                originals.drafts.append(decode(data))
        return originals


def first_problem(replay: bytes) -> str | None:
    for problem in mtgo2mtgr.validate(replay):
        return f"check {problem.check}: {problem.message}: {replay.splitlines()[problem.line - 1]!r}"
    return None


def _ignore(message: object) -> None:
    pass


def _convert_and_show(inputs: list[Path], folder: Path, options: mtgo2mtgr.Options | None = None) -> str | None:
    archive = folder / "archive"
    mtgo2mtgr.update_archive([_LOG, *inputs], archive, options)
    mtgo2mtgr.export_tables([archive], folder / "tables", on_error=_ignore, on_warning=_ignore)
    mtgo2mtgr.write_pages([archive], folder / "pages", options=options, on_error=_ignore, on_warning=_ignore)
    return next(filter(None, (first_problem(path.read_bytes()) for path in archive.glob("*.mtgr"))), None)


def _saved(data: bytes, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def _make_sheet(originals: Originals, chance: random.Random) -> bytes:
    return damage_document(chance.choice(originals.sheets), chance)


def _use_sheet(data: bytes, folder: Path) -> str | None:
    sheet = _saved(data, folder / "sheet.csv")
    if b"zone" in data[:100].lower():
        return _convert_and_show([], folder, mtgo2mtgr.Options(players=sheet))
    options = mtgo2mtgr.Options(pairings=sheet)
    fault = _convert_and_show([], folder, options)
    mtgo2mtgr.standings([folder / "archive"], options, on_error=_ignore, on_warning=_ignore)
    return fault


def _read_sheet(data: bytes, folder: Path) -> None:
    sheet = _saved(data, folder / "sheet.csv")
    mappings = _context().mappings
    if b"zone" in data[:100].lower():
        read_roster(Table(sheet, mappings.headings(PLAYERS), {}))
    else:
        Sheet(Table(sheet, mappings.headings(PAIRINGS), {}), Roster(), None).read()


def _make_decklist(originals: Originals, chance: random.Random) -> bytes:
    return damage_document(chance.choice(_DECKLISTS), chance)


def _use_decklist(data: bytes, folder: Path) -> str | None:
    decklist = _saved(data, folder / "entries" / f"{_players()[0]}.txt")
    sheet = _saved(_SHEET.format(*_players()).encode(), folder / "sheet.csv")
    return _convert_and_show([decklist], folder, mtgo2mtgr.Options(pairings=sheet))


def _read_decklist(data: bytes, folder: Path) -> None:
    read_decklist(data)


def _read_draft(data: bytes, folder: Path) -> None:
    read_draft_log(data, "draft.txt")


def _make_draft(originals: Originals, chance: random.Random) -> bytes:
    return damage_document(chance.choice(originals.drafts), chance)


def _use_input(data: bytes, folder: Path) -> str | None:
    return _convert_and_show([_saved(data, folder / "input")], folder)


def _make_annotated_replay(originals: Originals, chance: random.Random) -> bytes:
    lines = _sample().text.split("\n")
    body = [at for at, line in enumerate(lines) if re.match(r"\d+:", line) and " ;" not in line]
    for at in chance.sample(body, 4):
        indent = re.findall(r" +", lines[at])[0]
        variation = f"\n-{indent}(\n-{indent}  {lines[chance.choice(body)].split(maxsplit=1)[1]}\n-{indent})"
        note = chance.choice((" $2 {Too soon}", " $1", " {Why not}", variation))
        lines[at] += mistyped(note, chance) if chance.random() < _MISTYPED else note
    return "\n".join(lines).encode()


def _read_annotated_replay(data: bytes, folder: Path) -> None:
    read_annotated(data, "replay.mtgr")


def _make_notes(originals: Originals, chance: random.Random) -> bytes:
    note = {"game": "1", "turn": chance.randint(0, 9), "event": "Lightning Bolt cast", "occurrence": 1, "time": "1:05"}
    note |= {"text": "Too soon", "glyphs": [2], "variation": [f'"{_players()[0]}" pass'], "author": "Ada"}
    return damage_document(yaml.safe_dump({"notes": [note, deepcopy(note) | {"game": "2"}]}), chance)


def _make_corrections(originals: Originals, chance: random.Random) -> bytes:
    totals = [
        {"game": chance.choice("12"), "turn": chance.randint(0, 12), "player": player, "life": chance.randint(-2, 40)}
        for player in chance.choices(_players(), k=3)
    ]
    return damage_document(yaml.safe_dump({"archetypes": {_players()[1]: "Red Tron"}, "life": totals}), chance)


def _use_notes_file(data: bytes, folder: Path) -> str | None:
    _saved(data, folder / "archive" / "Notes" / file_name(_sample().token))
    return _convert_and_show([], folder)


def _read_notes_file(data: bytes, folder: Path) -> None:
    _saved(data, folder / "Notes" / file_name(_sample().token))
    read_annotations(folder, _sample().token)


def _read_card_texts(data: bytes, folder: Path) -> None:
    for name, lines in yaml.safe_load(data).items():
        understood_of(with_text(_context().cards.named(name)[1], "\n".join(lines)))


def _make_card_texts(originals: Originals, chance: random.Random) -> bytes:
    """The user's own text for some cards of the sample match, so that it is played as well as read."""
    names = sorted(set(re.findall(r'#\d+ "([^"]+)" (?:cast|play)', _sample().text)))
    texts = {}
    for name in chance.sample(names, 3):
        texts[name] = mistyped(chance.choice(originals.card_texts), chance).split("\n")
    return yaml.safe_dump(texts).encode()


def _use_card_texts(data: bytes, folder: Path) -> str | None:
    options = mtgo2mtgr.Options(mappings=_saved(data, folder / "mine" / "cards.yaml").parent)
    for name in yaml.safe_load(data):
        mtgo2mtgr.describe_card(name, options)
    return first_problem(next(mtgo2mtgr.convert(_LOG, options)).text.encode())


Use = Callable[[bytes, Path], str | None]
"""Takes the document and an empty folder, and returns a fault. To raise `mtgo2mtgr.Error` is a clear refusal."""


class Trial(NamedTuple):
    """How one kind of document is made, how it is only read, and how it is used in full."""

    make: Callable[[Originals, random.Random], bytes]
    read: Use
    use: Use


TRIALS = {
    "sheet": Trial(_make_sheet, _read_sheet, _use_sheet),
    "decklist": Trial(_make_decklist, _read_decklist, _use_decklist),
    "draft log": Trial(_make_draft, _read_draft, _use_input),
    "annotated replay": Trial(_make_annotated_replay, _read_annotated_replay, _use_input),
    "notes": Trial(_make_notes, _read_notes_file, _use_notes_file),
    "corrections": Trial(_make_corrections, _read_notes_file, _use_notes_file),
    "card text": Trial(_make_card_texts, _read_card_texts, _use_card_texts),
}
