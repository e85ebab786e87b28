"""Rewrites a YAML value while keeping the comments that were inside the old one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from content.editing.yaml_writer import after_colon, entries_of, entry
from content.loading.yaml_positions import Comment, Node, YamlOutline
from content.schema.directions import normalize_key
from content.schema.values import as_list


def rewrite_with_comments(
    outline: YamlOutline, node: Node, value: Any, column: int, step: int
) -> str | None:
    """Return the new text to follow a key's colon, or None if there are no comments to keep.

    A comment on the key's line stays there, and one on an entry follows that entry. The comments of
    entries that are gone come first, on lines of their own.
    """
    key_end = node.key.end if node.key else node.start
    comments = list(outline.comments(node, key_end, outline.line_end(node.end)))
    if not comments:
        return None
    beside = [comments.pop(0)] if comments[0].start < outline.line_end(key_end) else []
    if comments and node.children and not node.is_mapping and isinstance(value, str):
        value = as_list(value)
    if not (comments and value and isinstance(value, dict | list)):
        text = _with_comments(after_colon(value, column, step), beside)
        return text + "".join(f"\n{' ' * column}{comment.text}" for comment in comments)

    by_entry: defaultdict[str, list[Comment]] = defaultdict(list)
    for comment in comments:
        by_entry[_name_of_node(entry_commented_on(outline, node, comment))].append(comment)
    lines = []
    for key, inner in entries_of(value):
        own = by_entry.pop(_name_of_value(key if isinstance(key, str) else inner), [])
        last = [own.pop()] if own and not own[-1].has_own_line else []
        lines += [comment.text for comment in own]
        lines.append(_with_comments(entry(key, inner, column + step, step), last))
    orphans = [comment.text for own in by_entry.values() for comment in own]
    margin = "\n" + " " * (column + step)
    return _with_comments("".join(margin + line for line in (*orphans, *lines)), beside)


def _with_comments(text: str, comments: Sequence[Comment]) -> str:
    first, line_break, rest = text.partition("\n")
    return first + "".join(f"  {comment.text}" for comment in comments) + line_break + rest


def entry_commented_on(outline: YamlOutline, node: Node, comment: Comment) -> Node:
    """Return the entry that a comment is about: the one on its line, or else the next one."""
    if comment.has_own_line:
        return next((child for child in node.children if child.end > comment.start), node)
    begun = (one for one in node.children[::-1] if outline.entry_start(node, one) < comment.start)
    return next(begun, node)


def _name_of_node(node: Node) -> str:
    """Return what identifies an entry: its key or, in a list, its first value."""
    if node.key:
        return _name_of_value(getattr(node.key.event, "value", ""))
    while node.children:
        node = node.children[0]
    return _name_of_value(getattr(node.event, "value", ""))


def _name_of_value(value: Any) -> str:
    while isinstance(value, dict | list) and value:
        value = entries_of(value)[0][1]
    return normalize_key(str(value))
