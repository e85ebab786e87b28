"""Changes one value in a zone file's text, and leaves every other character where it is.

The methods yield candidate texts, best first. YAML has more layouts than these rules foresee, so
the caller parses each candidate and takes the first that means what it should. A round trip through
ruamel.yaml would rewrite lines that no one edited, and is far slower.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from content.editing.yaml_comments import rewrite_with_comments
from content.editing.yaml_writer import after_colon, entry, inline
from content.loading.normalizer import Location
from content.loading.yaml_positions import Node, YamlOutline


class Splicer(YamlOutline):
    """Produces copies of a YAML text with one value set or removed."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        nested = (c for c in self.root.children if c.is_mapping and not c.in_brackets)
        self._step = next((self.column(c) - self.column(self.root) for c in nested), 2)

    def _trail(self, location: Location) -> list[Node]:
        """Return the nodes from the root toward a location, as far as the text spells them out."""
        trail = [self.root]
        for depth, step in enumerate(location):
            fits = trail[-1].is_mapping == isinstance(step, str)
            child = trail[-1].child(step, is_id=depth == 1) if fits else None
            if child is None:
                break
            trail.append(child)
        return trail

    def texts_with(self, location: Location, tree: Any) -> Iterator[str]:
        """Yield candidate texts in which the value at `location` is as in `tree`, the whole new
        file.
        """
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

    def texts_without(self, location: Location) -> Iterator[str]:
        """Yield candidate texts without the entry at the location."""
        trail = self._trail(location)
        if len(trail) <= len(location):
            return
        parent, node = trail[-2:]
        index = next(index for index, child in enumerate(parent.children) if child is node)
        start = self.entry_start(parent, node)
        line_start = self.line_start(start)
        if not parent.in_brackets and not self.text[line_start:start].strip():
            end = self.next_line(node.end)
            blank_follows = not self.text[end : self.next_line(end)].strip()
            if self.blank_above(line_start) and (blank_follows or node is parent.children[-1]):
                line_start = self.line_start(line_start - len(self.newline))
            yield self._spliced(line_start, end, "")
        elif index + 1 < len(parent.children):
            yield self._spliced(start, self.entry_start(parent, parent.children[index + 1]), "")
        else:
            yield self._spliced(parent.children[index - 1].end if index else start, node.end, "")

    def _adding(self, parent: Node, step: str | int, value: Any, levels: int | None) -> str:
        if parent.in_brackets:
            new = inline({step: value} if isinstance(step, str) else [value])[1:-1]
            at = parent.children[-1].end if parent.children else parent.end - 1
            return self._spliced(at, at, f", {new}" if parent.children else new)
        column = self.column(parent) if parent.children else 0
        if levels is None:
            new = f"- {inline(value)}" if isinstance(step, int) else inline({step: value})[1:-1]
        else:
            new = entry(step, value, column, self._step, levels)
        new = " " * column + new
        if not parent.children:
            at = len(self.text)
            return self._spliced(at, at, f"\n{new}\n" if self.line_start(at) < at else f"{new}\n")
        last = parent.children[-1]
        spaced = len(parent.children) > 1 and self.blank_above(self.entry_start(parent, last))
        at = self.line_end(last.end)
        return self._spliced(at, at, f"\n\n{new}" if spaced else f"\n{new}")

    def _replacing(self, parent: Node, node: Node, value: Any, levels: int | None) -> str:
        is_alias = isinstance(node.event, yaml.AliasEvent)
        anchor = f" &{node.event.anchor}" if node.event.anchor and not is_alias else ""
        if parent.in_brackets or node.key is None:
            return self._replacing_inline(node, f"{anchor} {inline(value, parent.in_brackets)}"[1:])
        column = self.column(parent)
        new = anchor + self._value(value, column, levels)
        was_on_one_line = node.end <= self.line_end(node.key.end) and not node.is_empty
        if was_on_one_line and "\n" not in new:
            return self._spliced(node.start, node.end, new[1:])
        if commented := rewrite_with_comments(self, node, value, column, self._step):
            return self._spliced(node.key.end, self.line_end(node.end), f":{anchor}{commented}")
        return self._spliced(node.key.end, node.end, f":{new}")

    def _replacing_inline(self, node: Node, new: str) -> str:
        """Replace a value in place, moving the comments inside it to the lines above."""
        if node.key and node.is_empty:
            return self._spliced(node.key.end, node.end, f": {new}")
        start = self.line_start(node.start)
        before = self.text[start : node.start]
        margin = before[: len(before) - len(before.lstrip())]
        above = (f"{margin}{one.text}\n" for one in self.comments(node, node.start, node.end))
        return self._spliced(start, node.end, "".join((*above, before, new)))

    def _value(self, value: Any, column: int, levels: int | None) -> str:
        if levels is None:
            return f" {inline(value)}"
        return after_colon(value, column, self._step, levels)

    def _spliced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new.replace("\n", self.newline) + self.text[end:]
