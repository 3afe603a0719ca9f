"""Builds the embedded card table from a Scryfall `default_cards` bulk file.

    python scripts/build_cards.py default-cards.jsonl.gz [printed-names.tsv]

The second file lists names that MTGO prints for cards that Scryfall knows by another, under a heading line.
The table holds compiled facts and no rules text. Build it again after any change to the compiler.
"""

import sys
from pathlib import Path
from typing import Any

from mtgo2mtgr.cards.database.lookup import EMBEDDED
from mtgo2mtgr.cards.database.packing import pack
from mtgo2mtgr.cards.database.scryfall import read_bulk_file, table_rows
from mtgo2mtgr.cards.database.table import encode_table
from mtgo2mtgr.cards.oracle.faces import compile_card


def compiled(row: Any) -> Any:
    if isinstance(row, list):
        return [compiled(token) for token in row]
    return row if isinstance(row, str) else pack(compile_card(row))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rows = table_rows(read_bulk_file(Path(sys.argv[1])))
    for line in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines()[1:] if sys.argv[2:] else ():
        printed, name = line.split("\t")
        card = rows.get("N" + name, name)
        rows.setdefault("N" + printed, card if isinstance(card, str) else name)
    EMBEDDED.write_bytes(encode_table({key: compiled(row) for key, row in rows.items() if key[0] != "P"}))
    print(f"{len(rows):,} rows, {EMBEDDED.stat().st_size:,} bytes")
