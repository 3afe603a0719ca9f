"""Reads YAML into text, lists and maps that remember their line, so that an error can name it.

Only YAML's parser is used: no tag is ever acted on, and `no` or `0x10` stay as they were typed.
"""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import yaml

from .. import limits
from ..errors import Error, explain
from ..text import clean, decode

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(slots=True)
class Node:
    """A value, and where it stands."""

    value: "str | list[Node] | dict[str, Node]"
    file: Path
    line: int
    key: str

    def error(self, message: str) -> Error:
        key = f"{self.key}: " if self.key else ""
        return Error(clean(f"{self.file}:{self.line}: {key}{message}"))

    def text(self, among: Collection[str] | None = None) -> str:
        if not isinstance(self.value, str) or not self.value:
            raise self.error("expected text (put quotes round a value that starts with { or [)")
        if among is not None and self.value not in among:
            raise self.error(f"'{self.value}' is not one of: {', '.join(among)}")
        return self.value

    def number(self) -> int:
        try:
            number = int(self.text(), 0)
        except ValueError:
            number = -1
        if not 0 <= number <= limits.NUMBER:
            raise self.error("expected a whole number")
        return number

    def flag(self) -> bool:
        return self.text(("yes", "no", "true", "false")) in ("yes", "true")

    def items(self) -> "list[Node]":
        if self.value == "":
            return []
        if not isinstance(self.value, list):
            raise self.error("expected a list, each entry starting with '- '")
        return self.value

    def fields(self, among: Collection[str] | None = None, needs: Collection[str] = ()) -> "dict[str, Node]":
        fields = {} if self.value == "" else self.value
        if not isinstance(fields, dict):
            raise self.error("expected lines of the form 'key: value'")
        for key, node in fields.items():
            if among is not None and key not in among:
                raise node.error(f"unknown key; the keys here are: {', '.join(among)}")
        for key in needs:
            if key not in fields:
                raise self.error(f"the key '{key}' is missing")
        return fields


def read_yaml(file: Path) -> Node:
    try:
        with file.open("rb") as stream:
            data = stream.read(limits.MAPPING_BYTES + 1)
    except OSError as error:
        raise Error(f"{file}: {explain(error)}") from error
    if len(data) > limits.MAPPING_BYTES:
        raise Error(f"{file}: {limits.too_large('the file', limits.MAPPING_BYTES)}")
    try:
        return _build(decode(data), file)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it has characters that YAML forbids"
        raise Node("", file, mark.line + 1 if mark else 1, "").error(f"not valid YAML: {problem}") from error


def _build(text: str, file: Path) -> Node:
    tree = _Tree(file)
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            tree.parents.pop()
        elif isinstance(event, yaml.NodeEvent):
            tree.add(event)
    if len(tree.documents) > 1:
        raise tree.documents[1].error("a mapping file holds one YAML document")
    return tree.documents[0] if tree.documents else Node("", file, 1, "")


class _Tree:
    """The nodes so far, as the parser's events come."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.documents: list[Node] = []
        self.parents = [Node(self.documents, file, 1, "")]
        self._key: Node | None = None
        """A key of a map whose value is still to come."""

    def add(self, event: yaml.NodeEvent) -> None:
        node = self._node(event)
        container = self.parents[-1].value
        if isinstance(container, list):
            container.append(node)
        elif isinstance(container, dict) and self._key:
            container[self._key.key] = node
            self._key = None
        else:
            node.key = node.text()
            self._key = node
            if node.key in container:
                raise node.error("the key is given twice")
        if not isinstance(node.value, str):
            self.parents.append(node)
            if len(self.parents) > limits.NESTING:
                raise node.error(f"nested deeper than the limit of {limits.NESTING}")

    def _node(self, event: yaml.NodeEvent) -> Node:
        """A value has the line and the name of its key."""
        if self._key:
            node = Node("", self.file, self._key.line, self._key.key)
        else:
            line = event.start_mark.line + 1 if event.start_mark else 1
            node = Node("", self.file, line, self.parents[-1].key)
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise node.error("YAML aliases and tags are not allowed")
        if isinstance(event, yaml.ScalarEvent):
            node.value = clean(event.value)
        else:
            node.value = [] if isinstance(event, yaml.SequenceStartEvent) else {}
        return node
