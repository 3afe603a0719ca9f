"""Turns a table from JSON Lines into Parquet, which needs the extra of that name."""

import io
from pathlib import Path
from typing import IO, Any

from .. import limits
from ..errors import Error
from ..files import not_ours
from .columns import COLUMNS, type_of

_ROW_GROUP_BYTES = 32 * limits.MB


def _pyarrow() -> Any:
    try:
        import pyarrow.json
        import pyarrow.parquet
    except ImportError:
        raise Error('Parquet needs pyarrow: in the project\'s folder, run: pip install ".[parquet]"') from None
    return pyarrow


def refuse_foreign_parquet(target: Path, table: str) -> None:
    arrow = _pyarrow()
    try:
        is_ours = not target.exists() or arrow.parquet.read_schema(target).names[:5] == COLUMNS[table][:5]
    except (OSError, arrow.ArrowException):
        is_ours = False
    if not is_ours:
        raise not_ours(target)


class ParquetSink:
    """A Parquet file that is being written. It takes whole lines of JSON."""

    def __init__(self, stream: IO[bytes], table: str) -> None:
        self._arrow = arrow = _pyarrow()
        kinds = {int: arrow.int64(), float: arrow.float64(), bool: arrow.bool_(), str: arrow.string()}
        self._schema = arrow.schema([(column, kinds[type_of(table, column)]) for column in COLUMNS[table]])
        self._writer = arrow.parquet.ParquetWriter(stream, self._schema, compression="zstd")
        self._table = table
        self._pending = bytearray()

    def write(self, lines: bytes) -> None:
        self._pending += lines
        if len(self._pending) >= _ROW_GROUP_BYTES:
            self._flush()

    def _flush(self) -> None:
        lines = self._pending
        self._pending = bytearray()
        options = self._arrow.json.ParseOptions(explicit_schema=self._schema)
        try:
            if lines:
                self._writer.write_table(self._arrow.json.read_json(io.BytesIO(lines), parse_options=options))
        except self._arrow.ArrowInvalid as error:
            raise Error(f"{self._table}: a value does not fit Parquet ({error}); use csv or jsonl") from error

    def close(self) -> None:
        try:
            self._flush()
        finally:
            self._writer.close()
