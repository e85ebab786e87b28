"""Parses and normalizes one file, and words pydantic's validation errors for builders.

Line numbers are found only when there is something to report, by parsing the file again.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from content.loading.field_shapes import RecordShape
from content.loading.normalizer import Location, Normalizer, label
from content.loading.yaml_errors import BYTE_ORDER_MARK, encoding_of
from content.loading.yaml_reader import read_tree
from content.schema.sections import ZONE_SECTIONS, singular
from content.schema.values import fold
from content.text.errors import BrokenWorld, ContentError, ErrorKind, MissingFieldError, quoted
from content.text.phrases import counted
from content.text.suggestions import Suggester

Validated = TypeVar("Validated", bound=BaseModel)

UnlocatedError = tuple[Location, str]
"""An error's location and message, before its line has been looked up."""
ValidationProblem = tuple[Location, str, ErrorKind]
"""An UnlocatedError with its kind."""


class Document:
    """One parsed file: its normalized tree, the ids that it mentions, and its errors."""

    def __init__(self, file: str, source: bytes, shape: RecordShape, removes: bool = False) -> None:
        """Pass `removes` for a file in which `id: ~` removes that id from the base under it."""
        self.file, self.source, self.shape, self._removes = file, source, shape, removes
        self.errors: list[ContentError] = []
        self.tree: dict[str, Any] | None = None
        """The normalized content, or None if the file could not be parsed."""
        normalizer = Normalizer()
        try:
            tree = normalizer.normalize(read_tree(file, source, keep_tildes=removes), shape)
            self.tree = tree if isinstance(tree, dict) else None
        except BrokenWorld as broken:
            self.errors += broken.errors
        self.mentions, self.malformed = normalizer.mentions, normalizer.malformed
        self.removals = list(normalizer.removals)
        if normalizer.line_errors:
            self.errors += (ContentError(file, *error) for error in self._with_lines.line_errors)

    @cached_property
    def _with_lines(self) -> Normalizer:
        """Parse the file again, this time recording line numbers."""
        normalizer = Normalizer(placed=True)
        tree = read_tree(self.file, self.source, placed=True, keep_tildes=self._removes)
        normalizer.normalize(tree, self.shape)
        return normalizer

    @property
    def text(self) -> str:
        return self.source.decode(encoding_of(self.source)).removeprefix(BYTE_ORDER_MARK)

    def encoded(self, text: str) -> bytes:
        """Return other text in this file's encoding, with its byte order mark if it has one."""
        encoding = encoding_of(self.source)
        mark = BYTE_ORDER_MARK.encode(encoding)
        return (mark if self.source.startswith(mark) else b"") + text.encode(encoding)

    def depth_of(self, location: Location) -> int:
        """Return how many of the location's leading keys exist in the file."""
        lines = self._with_lines.lines
        return next((n for n in range(len(location), 0, -1) if location[:n] in lines), 0)

    def error_at(self, location: Location, message: str, kind: ErrorKind = "other") -> ContentError:
        """Return an error on the location's line, or on that of the nearest enclosing key."""
        line = self._with_lines.lines.get(location[: self.depth_of(location)], 1)
        return ContentError(self.file, line, message, kind, dotted(location))


def dotted(location: Location) -> str:
    """Return a location as the path that a builder types, in which lists are numbered from 1."""
    return ".".join(step if isinstance(step, str) else str(step + 1) for step in location)


def definition_at(zone: str, path: str) -> tuple[str, str, str]:
    """Split a path in a zone's file into a definition's kind and full id, and the path in that."""
    section, own, inner = (*path.split(".", 2), "", "")[:3]
    if own and (section in ZONE_SECTIONS or section == "spawns"):
        return singular(section), f"{zone}/{own}", inner
    return "zone", zone, path


def validate(
    model: type[Validated], tree: Any, zone: str, reported: Iterable[Location] = ()
) -> tuple[Validated | None, list[UnlocatedError]]:
    """Return the validated model, or None and the errors outside the `reported` locations."""
    validated, problems = validate_with_kinds(model, tree, zone, reported)
    return validated, [(location, message) for location, message, _ in problems]


def validate_with_kinds(
    model: type[Validated], tree: Any, zone: str, reported: Iterable[Location]
) -> tuple[Validated | None, list[ValidationProblem]]:
    """Validate as `validate` does, and also give the kind of each error."""
    try:
        return model.model_validate(tree, context={"zone": zone}), []
    except ValidationError as error:
        return None, list(_worded_errors(error.errors(include_url=False), set(reported)))


def _worded_errors(
    errors: list[ErrorDetails], reported: set[Location]
) -> Iterator[ValidationProblem]:
    suggester = Suggester()
    around_errors = {error["loc"][:end] for error in errors for end in range(len(error["loc"]))}
    for error in errors:
        location = error["loc"]
        if any(location[:length] in reported for length in range(len(location) + 1)):
            continue
        if error["type"] == "too_short" and location in around_errors:
            continue  # The list only seems too short, because its faulty entries were left out.
        is_key = location[-1:] == ("[key]",)
        location = location[:-1] if is_key else location
        subject = f"a key of {label(location[:-1])}" if is_key else label(location)
        yield location, _error_message(error, subject, suggester), _error_kind(error)


def _error_kind(error: ErrorDetails) -> ErrorKind:
    cause = error.get("ctx", {}).get("error")
    if error["type"] in ("missing", "too_short") or isinstance(cause, MissingFieldError):
        return "missing-field"
    return "other"


def _error_message(error: ErrorDetails, subject: str, suggester: Suggester) -> str:
    limits, given = error.get("ctx", {}), quoted(error["input"])
    match error["type"]:
        case "missing":
            return f"{label(error['loc'][:-1])} needs {subject}"
        case "value_error":
            return f"{subject}: {str(limits['error'])[:300]}"
        case "literal_error":
            choices = re.findall("'(.*?)'", str(limits["expected"]))
            return (
                f"{subject} cannot be {given}{suggester.advice(fold(str(error['input'])), choices)}"
            )
        case "int_parsing" | "int_parsing_size":
            return f"{subject} must be a whole number, not {given}"
        case "decimal_parsing" | "finite_number":
            return f"{subject} must be a number such as 2 or 0.5, not {given}"
        case "bool_parsing":
            return f"{subject} must be yes or no, not {given}"
        case "greater_than_equal":
            return f"{subject} must be at least {limits['ge']:,}, not {given}"
        case "less_than_equal":
            return f"{subject} must be at most {limits['le']:,}, not {given}"
        case "string_too_long":
            return f"{subject} is longer than {counted(limits['max_length'], 'character')}"
        case "too_short":
            return f"{subject} needs at least {counted(limits['min_length'], 'value')}"
        case "too_long":
            return f"{subject} takes at most {counted(limits['max_length'], 'value')}"
    return f"{subject}: {error['msg']}"
