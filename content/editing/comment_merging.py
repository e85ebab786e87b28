"""Merges the comments of a zone and its working copy, once their fields have been merged.

A comment is known by its text and by the entry that it is about, so it follows that entry.
"""

from collections.abc import Iterator

from content.editing.file_buffer import FileBuffer
from content.editing.yaml_comments import entry_commented_on
from content.loading.document import Document
from content.loading.yaml_positions import Comment, Node, YamlOutline
from content.schema.directions import normalize_key

EntryPath = tuple[frozenset[str], ...]
"""The way from the root to an entry, with the words that identify each entry on the way."""
Comments = dict[tuple[EntryPath, str], Comment]


def merge_comments(merged: FileBuffer, zone: Document, original: Document, copy: Document) -> None:
    """Give a merged file the zone's comments, plus those that the copy added, less those it cut."""
    outline = YamlOutline(merged.document.text)
    in_zone, in_original, in_copy = (
        _comments(YamlOutline(one.text)) if one.tree else {} for one in (zone, original, copy)
    )
    wanted = {key: one for key, one in in_zone.items() if key in in_copy or key not in in_original}
    wanted |= {key: one for key, one in in_copy.items() if key not in in_original}
    present = _comments(outline)
    missing = [(key[0], one) for key, one in wanted.items() if key not in present]
    edits = [_removal(outline, one) for key, one in present.items() if key not in wanted]
    edits += (_insertion(outline, path, one) for path, one in missing)
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [outline.text[done:start], new.replace("\n", outline.newline)]
        done = end
    # If a comment would land inside a value of several lines, all go to the top of the file.
    at_top = "".join(one.text + outline.newline for _, one in missing) + outline.text
    merged.accept(("".join(pieces) + outline.text[done:], at_top), (), merged.document.tree)


def _comments(outline: YamlOutline) -> Comments:
    found = outline.comments(outline.root, 0, len(outline.text))
    return {(tuple(_path_of(outline, one)), one.text): one for one in found}


def _path_of(outline: YamlOutline, comment: Comment) -> Iterator[frozenset[str]]:
    """Yield the path to the first entry that begins on a comment's line or, failing that, below."""
    node = outline.root
    while (entry := entry_commented_on(outline, node, comment)) is not node:
        yield _words_of(entry)
        if outline.entry_start(node, entry) >= outline.line_start(comment.start):
            return
        node = entry


def _words_of(entry: Node) -> frozenset[str]:
    """Return what identifies an entry: its key or, in a list, all of its keys and values."""
    leaves = [entry.key] if entry.key else entry.leaves()
    return frozenset(normalize_key(getattr(leaf.event, "value", "")) for leaf in leaves)


def _removal(outline: YamlOutline, comment: Comment) -> tuple[int, int, str]:
    start = outline.line_start(comment.start)
    if comment.has_own_line:
        return start, outline.next_line(start), ""
    return start + len(outline.text[start : comment.start].rstrip()), outline.line_end(start), ""


def _insertion(outline: YamlOutline, path: EntryPath, comment: Comment) -> tuple[int, int, str]:
    """Place a comment at the entry that is most like the one that it was about."""
    node, start = outline.root, len(outline.text)
    for words in path:
        likeness = [len(words & _words_of(child)) for child in node.children]
        if not any(likeness):
            break
        parent, node = node, node.children[likeness.index(max(likeness))]
        start = outline.entry_start(parent, node)
    line_start, line_end = outline.line_start(start), outline.line_end(start)
    line = outline.text[line_start:line_end]
    if node is outline.root:
        return start, start, f"\n{comment.text}" if line else f"{comment.text}\n"
    if not comment.has_own_line:
        return line_end, line_end, f"  {comment.text}"
    return line_start, line_start, f"{line[: len(line) - len(line.lstrip())]}{comment.text}\n"
