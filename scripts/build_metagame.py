"""Builds the table of archetypes from decklists, or measures how well one would do.

    python scripts/build_metagame.py decklists.jsonl[.gz]... [--measure YYYY-MM-DD]

A line has `format`, `date`, `archetype` (or null), and `main` and `side` as counts by card name.
With --measure nothing is written: a table of the lists before that day names twelve cards of each later one.
"""

import argparse
import datetime as dt
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mtgo2mtgr.cards.database.lookup import Cards
from mtgo2mtgr.cards.database.table import Table, encode_table
from mtgo2mtgr.decks.metagame import EMBEDDED, Metagame
from mtgo2mtgr.decks.table_builder import Decklist, count_rows
from mtgo2mtgr.game.inference.decks import is_fetchable

CARDS = Cards()


def whole_names(counts: dict[str, int]) -> Counter[str]:
    named: Counter[str] = Counter()
    for name, count in counts.items():
        named[CARDS.named(name)[0].name] += count
    return named


def read_lists(path: Path) -> Iterator[Decklist]:
    data = path.read_bytes()
    for line in filter(bytes.strip, (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()):
        row = json.loads(line)
        yield Decklist(row["format"], row["date"], row["archetype"], whole_names(row["main"]), whole_names(row["side"]))


def measure(lists: list[Decklist], day: str) -> dict[str, float]:
    """The shares of matches and of named decks that come out right, and of decks that get a wrong name."""
    metagame = Metagame(Table(gzip.decompress(encode_table(count_rows(each for each in lists if each.date < day)))))
    chance = random.Random(1)
    counts = Counter[str]()
    later = sorted((each for each in lists if each.date >= day), key=lambda each: (each.format, chance.random()))
    for pair in zip(later[::2], later[1::2], strict=False):
        if pair[0].format == pair[1].format:
            drawn = (chance.sample(sorted(each.main.elements()), 12) for each in pair)
            seen = [{name for name in cards if "basic" not in CARDS.named(name)[1].traits} for cards in drawn]
            found = metagame.format_of(seen)
            counts.update(matches=1, format=found == pair[0].format)
            for each, cards in zip(pair, seen, strict=True):
                name = found and metagame.archetype_of(cards, found, dt.date.fromisoformat(each.date))
                if each.archetype:
                    counts.update(decks=1, right=name == each.archetype, wrong=name not in (None, each.archetype))
    shares = {kind: counts[kind] / counts["decks"] for kind in ("right", "wrong")}
    return {"matches": counts["matches"], "format": counts["format"] / counts["matches"], **shares}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--measure", metavar="DAY")
    arguments = parser.parse_args()
    found = [each for path in arguments.files for each in read_lists(path)]
    if arguments.measure:
        print(measure(found, arguments.measure))
    else:
        EMBEDDED.write_bytes(encode_table(count_rows(found, lambda name: is_fetchable(CARDS.named(name)[1]))))
        print(f"{len(found):,} lists, {EMBEDDED.stat().st_size:,} bytes")
