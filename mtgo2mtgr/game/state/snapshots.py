"""Copies of a state, to go back to."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple


class Snapshot:
    """The fields of some records and the contents of some lists and dicts, as they were at one moment.

    Restoring writes them back into the same Python objects, so whatever refers to those stays right.
    """

    __slots__ = ("_containers", "_contents", "_records", "_rows")

    def __init__(self, records: Sequence[Struct], containers: Sequence[Any]) -> None:
        self._records = records
        self._rows = list(map(astuple, records))
        self._containers = containers
        self._contents = [container.copy() if container else () for container in containers]

    def restore(self) -> None:
        for record, row in zip(self._records, self._rows, strict=True):
            if astuple(record) != row:
                for name, value in zip(record.__struct_fields__, row, strict=True):
                    setattr(record, name, value)
        for container, contents in zip(self._containers, self._contents, strict=True):
            if isinstance(container, list):
                container[:] = contents
            else:
                container.clear()
                container.update(contents)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Snapshot):
            return NotImplemented
        return (self._records, self._rows, self._contents) == (other._records, other._rows, other._contents)
