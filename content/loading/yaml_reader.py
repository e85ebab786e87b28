"""Parses one YAML file into strings, lists and dicts, with None for an empty value.

The tree is built from the parser's events without recursion, so the limits on depth and on alias
expansion apply before anything can overflow the stack. Nothing here knows the schema.
"""

import re
from typing import Any

import yaml
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)
from yaml.reader import ReaderError

from content.loading.yaml_errors import (
    DEEPEST_NESTING,
    ODD_SPACE,
    ODD_SPACE_MESSAGE,
    QUOTE_IT,
    TOO_DEEP,
    encoding_error,
    syntax_error,
)
from content.schema.directions import normalize_key
from content.text.errors import BrokenWorld, ContentError, quoted

LARGEST_FILE = 128 * 2**20
MOST_ALIASED_VALUES = 2_000_000
MOST_ALIASED_TEXT = 64 * 2**20

MERGE_KEY = "<<"
EMPTY_WORDS = frozenset(("", "~", "null", "NULL"))

_WEIGHT_OF_A_VALUE = MOST_ALIASED_TEXT // MOST_ALIASED_VALUES
_NO_KEY: Any = object()


class LocatedText(str):
    """A string that knows its line number. It equals only itself, so a repeated key is not lost."""

    line: int
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


TILDE = LocatedText("~")
"""Stands for a written `~` or `null`, in files where that differs from leaving the value out."""


class _Unreadable(Exception):
    """Raised with a parser event and a message when the YAML is valid but cannot be accepted."""


def read_tree(file: str, source: bytes, placed: bool = False, keep_tildes: bool = False) -> Any:
    """Parse a file's bytes, or raise BrokenWorld.

    With `placed`, strings record their lines. With `keep_tildes`, `~` gives TILDE and not None.
    """
    if len(source) > LARGEST_FILE:
        message = f"the file is larger than {LARGEST_FILE >> 20} MiB; split it into several zones"
        raise BrokenWorld([ContentError(file, 1, message)])
    try:
        return _build(yaml.CBaseLoader(source), placed, keep_tildes)
    except _Unreadable as error:
        event, message = error.args
        errors = [ContentError(file, event.start_mark.line + 1, message)]
    except ReaderError as error:
        errors = [encoding_error(file, source, error)]
    except yaml.MarkedYAMLError as error:
        errors = [syntax_error(file, source, error)]
    except UnicodeDecodeError:
        errors = [ContentError(file, 1, f"a tag holds a bad %-escape; if it is text, {QUOTE_IT}")]
    raise BrokenWorld(errors)


def _build(parser: Any, placed: bool, keep_tildes: bool) -> Any:
    documents: list[Any] = []
    holder: Any = documents
    key = _NO_KEY
    outer: list[tuple[Any, Any, str | None]] = []
    anchors = _Anchors()
    merging: set[int] = set()
    value: Any
    for event in iter(parser.get_event, None):
        kind = type(event)  # Faster than isinstance, in a loop that runs for every value.
        if kind is ScalarEvent:
            value = event.value
            if event.tag and not event.tag.startswith("tag:yaml.org"):
                raise _Unreadable(event, f"YAML takes {quoted(event.tag)} as a tag; {QUOTE_IT}")
            is_key = key is _NO_KEY and type(holder) is dict
            if is_key and not value.isascii() and not event.style and re.match(ODD_SPACE, value):
                raise _Unreadable(event, ODD_SPACE_MESSAGE)
            if is_key and value == MERGE_KEY and not event.style:
                merging.add(id(holder))
            if "\n" in value and event.style in ("", ">") and "\n " not in value:
                # YAML folds a blank line into one break. A paragraph needs both.
                value = value.replace("\n", "\n\n")
            if not is_key and value in EMPTY_WORDS and not (event.style and value):
                value = TILDE if keep_tildes and value and outer else None
            elif placed or (is_key and value in holder):
                value = LocatedText(value)
                value.line = event.start_mark.line + 1
            if event.anchor:
                anchors.keep(event.anchor, value)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if len(outer) >= DEEPEST_NESTING:
                raise _Unreadable(event, TOO_DEEP)
            outer.append((holder, key, event.anchor))
            holder, key = {} if kind is MappingStartEvent else [], _NO_KEY
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value = holder
            if merging and id(value) in merging:
                merging.remove(id(value))
                value = _merged(value)
            holder, key, anchor = outer.pop()
            if anchor:
                anchors.keep(anchor, value)
        elif kind is AliasEvent:
            value = anchors.expand(event, len(outer))
        elif kind is DocumentStartEvent and documents:
            second = parser.peek_event()
            if type(second) is not ScalarEvent or second.value:
                raise _Unreadable(event, "`---` starts a second YAML document; remove the line")
            continue
        else:
            continue

        if type(holder) is list:
            holder.append(value)
        elif key is not _NO_KEY:
            holder[key] = value
            key = _NO_KEY
        elif isinstance(value, str) and value not in holder:
            key = value
        else:
            raise _Unreadable(event, f"a key must be a word; if this is text, {QUOTE_IT}")
    return documents[0] if documents else None


class _Anchors:
    """Resolves aliases, and limits their total expanded size.

    An alias shares its anchor's value, but code that walks the tree visits each alias in full.
    """

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._measures: dict[int, tuple[int, int, Any]] = {}
        self._expanded = 0

    def keep(self, name: str, value: Any) -> None:
        self._values[name] = value

    def expand(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._values:
            message = f"no anchor `&{event.anchor}` is complete above; if this is text, {QUOTE_IT}"
            raise _Unreadable(event, message)
        value = self._values[event.anchor]
        weight, height = self._measure(value)
        self._expanded += weight
        if self._expanded > MOST_ALIASED_TEXT:
            raise _Unreadable(
                event,
                f"aliases expand to more than {MOST_ALIASED_VALUES:,} values "
                f"or {MOST_ALIASED_TEXT >> 20} MiB of text",
            )
        if depth + height > DEEPEST_NESTING:
            raise _Unreadable(event, f"this alias nests more than {DEEPEST_NESTING} deep")
        return value

    def _measure(self, value: Any) -> tuple[int, int]:
        if not isinstance(value, dict | list):
            return max(_WEIGHT_OF_A_VALUE, len(value or "")), 0
        if id(value) not in self._measures:
            inside = [*value, *value.values()] if isinstance(value, dict) else value
            measures = [self._measure(inner) for inner in inside]
            weight = _WEIGHT_OF_A_VALUE + sum(weight for weight, _ in measures)
            height = 1 + max((height for _, height in measures), default=0)
            self._measures[id(value)] = weight, height, value  # Held, so its id is not reused.
        return self._measures[id(value)][:2]


def _merged(mapping: dict[str, Any]) -> dict[str, Any]:
    """Apply a mapping's `<<` merge keys. Its own keys win, however either side spells them."""
    own, merged_in = {}, []
    for key, value in mapping.items():
        sources = value if isinstance(value, list) else [value]
        if str(key) == MERGE_KEY and all(isinstance(source, dict) for source in sources):
            merged_in += sources
        else:
            own[key] = value
    taken = set(map(normalize_key, own))
    for source in merged_in:
        own |= {key: value for key, value in source.items() if normalize_key(key) not in taken}
        taken.update(map(normalize_key, source))
    return own
