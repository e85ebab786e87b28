"""Finds the position of each key, value and comment in a YAML file's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from combat.record import Record
from content.loading.yaml_reader import EMPTY_WORDS
from content.schema.directions import normalize_key
from content.schema.values import fold

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_COMMENT = re.compile("#[^\r\n\x85\u2028\u2029]*")
_SPACE = " \t\r\n"


@dataclass(slots=True)
class Node:
    """A YAML value, with its start and end offsets in the text and, in a mapping, its key."""

    start: int
    end: int
    event: Any
    key: "Node | None" = None
    children: "list[Node]" = field(default_factory=list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    @property
    def in_brackets(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    @property
    def is_empty(self) -> bool:
        return getattr(self.event, "value", None) in EMPTY_WORDS and not self.event.style

    def child(self, step: str | int, is_id: bool) -> "Node | None":
        if isinstance(step, int):
            entries = [child for child in self.children if not child.is_empty]
            return entries[step] if step < len(entries) else None
        spelling = fold if is_id else normalize_key
        for child in self.children:
            if child.key and spelling(getattr(child.key.event, "value", "")) == spelling(step):
                return child
        return None

    def leaves(self) -> Iterator["Node"]:
        """Yield the scalar nodes within this one, including keys, in the order of the text."""
        for child in self.children:
            yield from child.key.leaves() if child.key else ()
            yield from child.leaves()
        if not isinstance(self.event, yaml.CollectionStartEvent):
            yield self


class Comment(Record, frozen=True):
    start: int
    text: str
    has_own_line: bool


class YamlOutline:
    """A YAML text parsed into nodes that know their positions."""

    def __init__(self, text: str) -> None:
        """Parse the text, which must be valid YAML without a byte order mark."""
        self.text = text
        self._line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
        self.newline = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
        events = iter(yaml.CBaseLoader(text).get_event, None)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        self.root = self._node(first, events) if first else Node(0, 0, None)

    def _offset(self, mark: Any) -> int:
        if mark.line >= len(self._line_starts):
            return len(self.text)
        return int(self._line_starts[mark.line] + mark.column)

    def _node(self, event: Any, events: Iterator[Any]) -> Node:
        node = Node(self._offset(event.start_mark), self._offset(event.end_mark), event)
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                child = self._node(inner, events)
                if node.is_mapping:
                    key, child = child, self._node(next(events), events)
                    child.key = key
                node.children.append(child)
            node.end = self._offset(inner.end_mark) if node.in_brackets else node.children[-1].end
        elif getattr(event, "style", None) in ("|", ">"):
            node.end = node.start + len(self.text[node.start : node.end].rstrip(_SPACE))
        return node

    def comments(self, node: Node, start: int, end: int) -> Iterator[Comment]:
        """Yield the comments between two offsets, which must enclose this node and no other."""
        for leaf in (*node.leaves(), Node(end, end, None)):
            # The first line of a block of text holds only its `|` or `>`, and perhaps a comment.
            is_block = getattr(leaf.event, "style", None) in ("|", ">")
            until = self.line_end(leaf.start) if is_block else leaf.start
            for found in _COMMENT.finditer(self.text, start, until):
                before = self.text[self.line_start(found.start()) : found.start()]
                yield Comment(found.start(), found[0], not before.strip())
            start = max(until, leaf.end)

    def entry_start(self, parent: Node, child: Node) -> int:
        if child.key:
            return child.key.start
        return child.start if parent.in_brackets else self.text.rfind("-", 0, child.start)

    def column(self, collection: Node) -> int:
        start = self.entry_start(collection, collection.children[0])
        return start - self.line_start(start)

    def line_start(self, offset: int) -> int:
        after_feed = self.text.rfind("\n", 0, offset) + 1
        return max(after_feed, self.text.rfind("\r", after_feed, offset) + 1)

    def line_end(self, offset: int) -> int:
        found = _LINE_BREAK.search(self.text, offset)
        return found.start() if found else len(self.text)

    def next_line(self, offset: int) -> int:
        found = _LINE_BREAK.search(self.text, offset)
        return found.end() if found else len(self.text)

    def blank_above(self, offset: int) -> bool:
        end_above = self.line_start(offset) - len(self.newline)
        return end_above >= 0 and not self.text[self.line_start(end_above) : end_above].strip()
