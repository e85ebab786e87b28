"""Changes one value in a zone file's text, and leaves every other character where it is.

Each function offers texts in order of preference. YAML has more layouts than these rules foresee,
so the caller reads each offer back and takes the first that means what it should.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from content.editing.writing import after_colon, inline
from content.reading.normalizer import Location
from content.reading.reader import EMPTY_WORDS
from content.schema.values import any_spelling, fold

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_SPACE = " \t\r\n"


@dataclass(slots=True)
class _Node:
    start: int
    end: int
    event: Any
    key: "_Node | None" = None
    children: "list[_Node]" = field(default_factory=list)

    @property
    def is_mapping(self) -> bool:
        return type(self.event) is yaml.MappingStartEvent

    @property
    def in_brackets(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    @property
    def is_empty(self) -> bool:
        return getattr(self.event, "value", None) in EMPTY_WORDS and not self.event.style

    def child(self, step: str | int, is_id: bool) -> "_Node | None":
        if isinstance(step, int):
            entries = [child for child in self.children if not child.is_empty]
            return entries[step] if step < len(entries) else None
        spelling = fold if is_id else any_spelling
        for child in self.children:
            if child.key and spelling(getattr(child.key.event, "value", "")) == spelling(step):
                return child
        return None


class Splicer:
    def __init__(self, text: str) -> None:
        """The text must be sound YAML, without a byte order mark."""
        self._text = text
        self._line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
        self._newline = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
        events = iter(yaml.CBaseLoader(text).get_event, None)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        self._root = self._node(first, events) if first else _Node(0, 0, None)
        nested = (c for c in self._root.children if c.is_mapping and not c.in_brackets)
        self._step = next((self._column(c) - self._column(self._root) for c in nested), 2)

    def _offset(self, mark: Any) -> int:
        if mark.line >= len(self._line_starts):
            return len(self._text)
        return int(self._line_starts[mark.line] + mark.column)

    def _node(self, event: Any, events: Iterator[Any]) -> _Node:
        node = _Node(self._offset(event.start_mark), self._offset(event.end_mark), event)
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                child = self._node(inner, events)
                if node.is_mapping:
                    key, child = child, self._node(next(events), events)
                    child.key = key
                node.children.append(child)
            node.end = self._offset(inner.end_mark) if node.in_brackets else node.children[-1].end
        elif getattr(event, "style", None) in ("|", ">"):
            node.end = node.start + len(self._text[node.start : node.end].rstrip(_SPACE))
        return node

    def _trail(self, location: Location) -> list[_Node]:
        """The root, and the nodes toward the location as far as they are written out in place."""
        trail = [self._root]
        for depth, step in enumerate(location):
            fits = trail[-1].is_mapping == isinstance(step, str)
            child = trail[-1].child(step, is_id=depth == 1) if fits else None
            if child is None:
                break
            trail.append(child)
        return trail

    def putting(self, location: Location, tree: Any) -> Iterator[str]:
        """`tree` is the whole file as it should be; it differs from the text at `location`."""
        trail = self._trail(location)
        depth, node = len(trail) - 1, trail[-1]
        can_grow = depth < len(location) and (
            depth == 0 or (node.children and node.is_mapping == isinstance(location[depth], str))
        )
        written = location[: depth + 1] if can_grow else location[:depth]
        for step in written:
            tree = tree[step]
        # Sections, and the definitions in them, get a line for each key.
        levels = 0 if not isinstance(tree, dict | list) else 3 - len(written)
        levels = min(levels, 1) if isinstance(tree, list) else levels
        for spread in (True, False):
            if can_grow:
                yield self._adding(node, written[-1], tree, levels if spread else None)
            else:
                yield self._replacing(trail[-2], node, tree, levels if spread else None)

    def removing(self, location: Location) -> Iterator[str]:
        trail = self._trail(location)
        if len(trail) <= len(location):
            return
        parent, node = trail[-2:]
        index = next(index for index, child in enumerate(parent.children) if child is node)
        start = self._entry_start(parent, node)
        line_start = self._line_start(start)
        if not parent.in_brackets and not self._text[line_start:start].strip():
            end = self._next_line(node.end)
            blank_follows = not self._text[end : self._next_line(end)].strip()
            if self._blank_above(line_start) and (blank_follows or node is parent.children[-1]):
                line_start = self._line_start(line_start - len(self._newline))
            yield self._spliced(line_start, end, "")
        elif index + 1 < len(parent.children):
            yield self._spliced(start, self._entry_start(parent, parent.children[index + 1]), "")
        else:
            yield self._spliced(parent.children[index - 1].end if index else start, node.end, "")

    def _adding(self, parent: _Node, step: str | int, value: Any, levels: int | None) -> str:
        if parent.in_brackets:
            entry = inline({step: value} if isinstance(step, str) else [value])[1:-1]
            at = parent.children[-1].end if parent.children else parent.end - 1
            return self._spliced(at, at, f", {entry}" if parent.children else entry)
        column = self._column(parent) if parent.children else 0
        if isinstance(step, int):
            entry = f"- {inline(value)}"
        else:
            entry = f"{inline(step)}:{self._value(value, column, levels)}"
        entry = " " * column + entry
        if not parent.children:
            at = len(self._text)
            return self._spliced(
                at, at, f"\n{entry}\n" if self._line_start(at) < at else f"{entry}\n"
            )
        last = parent.children[-1]
        spaced = len(parent.children) > 1 and self._blank_above(self._entry_start(parent, last))
        at = self._line_end(last.end)
        return self._spliced(at, at, f"\n\n{entry}" if spaced else f"\n{entry}")

    def _replacing(self, parent: _Node, node: _Node, value: Any, levels: int | None) -> str:
        is_alias = type(node.event) is yaml.AliasEvent
        anchor = f" &{node.event.anchor}" if node.event.anchor and not is_alias else ""
        if parent.in_brackets or node.key is None:
            new = f"{anchor} {inline(value, parent.in_brackets)}"
        else:
            new = anchor + self._value(value, self._column(parent), levels)
        if node.key and (node.is_empty or "\n" in new or (node.children and not node.in_brackets)):
            return self._spliced(node.key.end, node.end, f":{new}")
        return self._spliced(node.start, node.end, new[1:])

    def _value(self, value: Any, column: int, levels: int | None) -> str:
        if levels is None:
            return f" {inline(value)}"
        return after_colon(value, column, self._step, levels)

    def _spliced(self, start: int, end: int, new: str) -> str:
        return self._text[:start] + new.replace("\n", self._newline) + self._text[end:]

    def _entry_start(self, parent: _Node, child: _Node) -> int:
        if child.key:
            return child.key.start
        return child.start if parent.in_brackets else self._text.rfind("-", 0, child.start)

    def _column(self, collection: _Node) -> int:
        start = self._entry_start(collection, collection.children[0])
        return start - self._line_start(start)

    def _line_start(self, offset: int) -> int:
        after_feed = self._text.rfind("\n", 0, offset) + 1
        return max(after_feed, self._text.rfind("\r", after_feed, offset) + 1)

    def _line_end(self, offset: int) -> int:
        found = _LINE_BREAK.search(self._text, offset)
        return found.start() if found else len(self._text)

    def _next_line(self, offset: int) -> int:
        found = _LINE_BREAK.search(self._text, offset)
        return found.end() if found else len(self._text)

    def _blank_above(self, offset: int) -> bool:
        end_above = self._line_start(offset) - len(self._newline)
        return end_above >= 0 and not self._text[self._line_start(end_above) : end_above].strip()
