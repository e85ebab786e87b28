"""Turns the YAML parser's errors into messages that tell a builder what to change."""

import codecs
import re
from typing import Any

from content.text.errors import ContentError

BYTE_ORDER_MARK = "\ufeff"
DEEPEST_NESTING = 20
QUOTE_IT = "put the whole text in double quotes"
TOO_DEEP = f"this is nested more than {DEEPEST_NESTING} deep"
ODD_SPACE = "[\xa0\u2000-\u200a\u202f\u3000]"
ODD_SPACE_MESSAGE = "a no-break or wide space stands where YAML needs an ordinary space"


def encoding_of(source: bytes) -> str:
    """Return a YAML file's encoding: UTF-16 if its byte order mark says so, otherwise UTF-8."""
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    return marks.get(source[:2], "utf-8")


def encoding_error(file: str, source: bytes, error: Any) -> ContentError:
    before = source[: error.position].decode(encoding_of(source), "replace")
    if "control characters" in error.reason and error.character:
        message = f"the control character U+{error.character:04X} is not allowed; delete it"
    else:
        message = "the file's encoding is not UTF-8; save it again as UTF-8"
    return ContentError(file, len(_lines(before)), message)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


_VALUE = re.compile(r"\s*(?:- )?[\w -]+:\s+(\S.*)")


def syntax_error(file: str, source: bytes, error: Any) -> ContentError:
    lines = _lines(source.decode(encoding_of(source), "replace"))
    found = min(error.problem_mark.line, len(lines) - 1)
    begun = min(error.context_mark.line, found) if error.context_mark else found
    problem, context = error.problem or "", error.context or ""
    tabbed = [number for number, line in enumerate(lines) if re.match(r" *\t", line)]
    if found in tabbed or lines[found][error.problem_mark.column :].startswith("\t"):
        others = f" (and {len(tabbed) - 1:,} more lines)" if len(tabbed) > 1 else ""
        return ContentError(file, found + 1, f"a tab indents this line{others}; YAML needs spaces")

    for number in range(max(begun - 1, 0), found + 1):
        if re.search(f"^ *{ODD_SPACE}|[:-]{ODD_SPACE}", lines[number]):
            return ContentError(file, number + 1, ODD_SPACE_MESSAGE)

    value = match[1] if (match := _VALUE.fullmatch(lines[found])) else ""
    if "nesting" in problem:  # The parser looks ahead, and may reach a limit of its own first.
        message = TOO_DEEP
    elif lines[found].startswith("```"):
        message = "this is a Markdown fence, not YAML; remove the line"
    elif "quoted scalar" in context and "escape" in problem:
        message = "a backslash in double quotes starts an escape; write it twice"
    elif "quoted scalar" in context:
        found, message = begun, "a quotation opens here and is never closed"
    elif "simple key" in context:
        found, message = begun, "expected `key: value`, with a space after the colon"
    elif "flow" in context and begun < found:
        found, message = begun, "a bracket opens here, and a comma or its closing one is missing"
    elif "mapping values" in problem and re.search(r":(\s|$)", value):
        message = f"a colon inside text starts a new key; {QUOTE_IT}"
    elif value and value[0] in "{[":
        message = f"check the brackets and commas; if this is text, {QUOTE_IT}"
    elif value and value[0] in "\"'":
        message = "text goes on after its closing quote; put it on the next line, under `>`"
    elif value and value[0] in "*&!|>%@`-?,]}":
        message = f"text cannot start with {value[0]}; {QUOTE_IT}"
    elif "mapping values" in problem:
        message = (
            "this key is indented too far, or the line above lacks `: `; "
            f"if the colon is part of a text, {QUOTE_IT}"
        )
    elif "block" in context:
        message = "this line's indentation matches none of the lines above it"
    else:
        message = f"this is not valid YAML: {problem}"
    return ContentError(file, found + 1, message)
