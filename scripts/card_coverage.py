"""Reports how many cards are read in full, and lists the misses by how often they are played.

    python scripts/card_coverage.py default-cards.jsonl.gz decklists.jsonl.gz [--misses 40] [--format Modern]

A card is read if each of its sentences parses, and no part that is not understood could change a replay. The figures
are those of the embedded table, so build that first.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from pathlib import Path

from mtgo2mtgr.cards.database.lookup import Cards
from mtgo2mtgr.cards.database.scryfall import read_bulk_file, table_rows
from mtgo2mtgr.cards.model import Card
from mtgo2mtgr.cards.oracle.faces import compile_card


def is_read(card: Card) -> bool:
    return card.layout != "unknown" and not any(face.all_unread() for face in card.faces)


def copies_by_format(decklists: Path) -> dict[str, Counter[str]]:
    copies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    cards = Cards()
    with gzip.open(decklists, "rt", encoding="utf-8") as lines:
        for deck in map(json.loads, lines):
            for name, count in (*deck["main"].items(), *deck["side"].items()):
                copies[deck["format"]][cards.named(name)[0].name] += count
    return copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cards", type=Path)
    parser.add_argument("decklists", type=Path)
    parser.add_argument("--misses", type=int, default=40)
    parser.add_argument("--format", help="list the misses of this format only")
    arguments = parser.parse_args()
    cards = Cards()
    rows = {row["name"]: row for row in table_rows(read_bulk_file(arguments.cards)).values() if isinstance(row, dict)}
    weights: defaultdict[str, float] = defaultdict(float)
    for name, copies in sorted(copies_by_format(arguments.decklists).items()):
        missed = {card: count / copies.total() for card, count in copies.items() if not is_read(cards.named(card)[0])}
        print(f"{name:10} {1 - sum(missed.values()):.1%} of copies")
        if arguments.format in (None, name):
            for card, share in missed.items():
                weights[card] += share
    print(f"{'All':10} {sum(is_read(cards.named(name)[0]) for name in rows) / len(rows):.1%} of {len(rows):,} cards")
    for card in sorted(weights, key=lambda card: -weights[card])[: arguments.misses]:
        faces = compile_card(rows[card]).faces if card in rows else ()
        texts = [unread.text for face in faces for unread in face.all_unread()]
        print(f"{weights[card]:6.2%} {card}: {' | '.join(texts or ['not in the card file'])}")


if __name__ == "__main__":
    main()
