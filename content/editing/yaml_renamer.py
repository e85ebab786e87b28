"""Changes ids wherever a file's text defines or names them, and no other character."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import yaml

from content.editing.id_words import with_id_replaced
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, ScalarShape, Shape
from content.loading.yaml_positions import Node, YamlOutline
from content.loading.yaml_reader import MERGE_KEY
from content.schema.values import field_name, fold

NewSpelling = Callable[[str, bool], str | None]
"""Takes an id as written and whether it is a word of a text. Returns its replacement, if any."""

_SCALAR_PARTS = re.compile(r"""((?:&\S+\s+)?(?:["']|[|>][^\r\n]*)?)(.*?)(["']?)""", re.DOTALL)
"""Splits a scalar into its anchor and opening, its text, and its closing quote."""


class SharedAnchor(Exception):
    """Raised if an anchor's value is the id in one place, and something else in another."""

    def __init__(self, line: int) -> None:
        self.line = line


@dataclass
class YamlRenamer:
    """Follows a file's text along the schema's shapes, and so finds ids in any layout."""

    text: str
    section: str
    new_spelling: NewSpelling
    defined: tuple[str, str] | None = None
    """The old and the new key of the definition, if this file has it."""
    _anchors: dict[str, Node] = field(default_factory=dict)
    _results: dict[tuple[int, int], str] = field(default_factory=dict)
    """The text that each scalar should have, by its start and end."""

    def renamed(self, shape: RecordShape) -> str:
        """Return the whole text with the ids changed. Raises SharedAnchor."""
        root = YamlOutline(self.text).root
        self._find_anchors(root)
        self._visit(root, shape, ())
        pieces, position = list[str](), 0
        for (start, end), result in sorted(self._results.items()):
            pieces += self.text[position:start], result
            position = end
        return "".join((*pieces, self.text[position:]))

    def _find_anchors(self, node: Node) -> None:
        """Note each anchor, and put the anchored node in the place of each alias."""
        if node.key:
            node.key = self._resolved(node.key)
        for index, child in enumerate(node.children):
            self._find_anchors(child)
            if isinstance(child.event, yaml.AliasEvent):
                target = self._resolved(child)
                node.children[index] = Node(
                    target.start, target.end, target.event, child.key, target.children
                )
        self._resolved(node)

    def _resolved(self, node: Node) -> Node:
        if isinstance(node.event, yaml.AliasEvent):
            return self._anchors[str(node.event.anchor)]
        if anchor := getattr(node.event, "anchor", None):
            self._anchors[anchor] = node
        return node

    def _visit(self, node: Node, shape: Shape, path: tuple[str, ...]) -> None:
        if isinstance(node.event, yaml.ScalarEvent):
            if not node.is_empty:
                self._rewrite(node, lambda body: self._in_value(body, shape))
        elif isinstance(shape, ListShape):
            # A lone mapping stands for a list of one.
            for entry in [node] if node.is_mapping else node.children:
                self._visit(entry, shape.element, path)
        elif isinstance(shape, RecordShape | MappingShape):
            for child in node.children:
                self._visit_entry(child, shape, path)

    def _visit_entry(
        self, entry: Node, shape: RecordShape | MappingShape, path: tuple[str, ...]
    ) -> None:
        key = entry.key.event.value if entry.key else MERGE_KEY
        if entry.key is None or key == MERGE_KEY:
            self._visit(entry, shape, path)
        elif isinstance(shape, MappingShape):
            if self.defined and path == (self.section,) and fold(key) == self.defined[0]:
                new_key = self.defined[1]
                self._rewrite(entry.key, lambda _: new_key)
            else:
                self._visit(entry.key, ScalarShape(names=shape.keys_name), path)
            self._visit(entry, shape.value, (*path, key))
        elif (name := key if key in shape.fields else field_name(key)) in shape.fields:
            self._visit(entry, shape.fields[name], (*path, name))

    def _rewrite(self, node: Node, change: Callable[[str], str]) -> None:
        parts = _SCALAR_PARTS.fullmatch(self.text, node.start, node.end)
        assert parts
        result = f"{parts[1]}{change(parts[2])}{parts[3]}"
        if self._results.setdefault((node.start, node.end), result) != result:
            raise SharedAnchor(node.event.start_mark.line + 1)

    def _in_value(self, text: str, shape: Shape) -> str:
        """Change the ids in one value's text, which may be short for a list or a record."""
        match shape:
            case ListShape(element):
                return ",".join(self._in_value(part, element) for part in text.split(","))
            case RecordShape(fields, str(main_field)):
                return self._in_value(text, fields[main_field])
            case ScalarShape(names) if names == self.section:
                if new := self.new_spelling(fold(text), False):
                    return text.replace(text.strip(), new)
            case ScalarShape(_, within) if within:
                try:
                    named = dict.fromkeys(within.find(text))
                except ValueError:  # An escape hides the words. Loading then finds the old id.
                    return text
                for section, old in named:
                    if section == self.section and (new := self.new_spelling(old, True)):
                        text = with_id_replaced(text, within, section, old, new)
        return text
