"""Copies of a state, to go back to."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any


@cache
def _field_reader(names: tuple[str, ...]) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*names)


class Snapshot:
    """The fields of some records and the contents of some lists and dicts, as they were at one moment.

    Restoring writes them back into the same Python objects, so whatever refers to those stays right.
    """

    __slots__ = ("_containers", "_contents", "_groups")

    def __init__(self, groups: Iterable[Sequence[Any]], containers: Sequence[Any]) -> None:
        """Each group holds records of one class, which has slots."""
        self._groups = [(group[:], list(map(_field_reader(group[0].__slots__), group))) for group in groups if group]
        self._containers = containers
        self._contents = [container.copy() if container else () for container in containers]

    def restore(self) -> None:
        for records, rows in self._groups:
            names = records[0].__slots__
            read = _field_reader(names)
            for record, row in zip(records, rows, strict=True):
                if read(record) != row:
                    for name, value in zip(names, row, strict=True):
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
        return self._groups == other._groups and self._contents == other._contents
