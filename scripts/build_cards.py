"""Builds the embedded card table from a Scryfall `default_cards` bulk file.

    python scripts/build_cards.py default-cards.jsonl.gz [printed-names.tsv]

The second file lists names that MTGO prints for cards that Scryfall knows by another, under a heading line.
The table holds compiled facts and no rules text. Build it again after any change to the compiler.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from mtgo2mtgr.cards.database.card_codec import pack
from mtgo2mtgr.cards.database.lookup import EMBEDDED, checksum_of
from mtgo2mtgr.cards.database.scryfall import read_bulk_file, table_rows
from mtgo2mtgr.cards.database.table import encode_table
from mtgo2mtgr.cards.oracle.faces import compile_card
from mtgo2mtgr.mapping.tables import Mappings


def compiled(row: Any) -> Any:
    if isinstance(row, list):
        return [compiled(token) for token in row]
    return row if isinstance(row, str | int) else pack(compile_card(row))


def rows_from(bulk_file: Path, printed_names: Path | None = None) -> dict[str, Any]:
    """The table's rows before they are compiled, with the simpler texts of mappings/cards.yaml in place."""
    rows = {key: row for key, row in table_rows(read_bulk_file(bulk_file)).items() if key[0] != "P"}
    if printed_names:
        for line in printed_names.read_text(encoding="utf-8").splitlines()[1:]:
            printed, name = line.split("\t")
            card = rows.get("N" + name, name)
            rows.setdefault("N" + printed, card if isinstance(card, str) else name)
    for name, text in Mappings().card_texts.items():
        rows["N" + name]["faces"][0]["oracle_text"] = text
        rows["X" + name] = checksum_of(text)
    return rows


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rows = rows_from(*map(Path, sys.argv[1:]))
    with ProcessPoolExecutor() as pool:
        table = dict(zip(rows, pool.map(compiled, rows.values(), chunksize=500), strict=True))
    EMBEDDED.write_bytes(encode_table(table))
    print(f"{len(rows):,} rows, {EMBEDDED.stat().st_size:,} bytes")
