"""Reads one file as the format's two kinds of content: lines of data, and texts that end in `~`.

Blank lines and `*` comments are skipped between data and never inside a text.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from string import ascii_letters
from typing import NoReturn

END_VNUM = 99999
"""Old files end with a record of this number."""

TEXT_ENDINGS = (re.compile(r"~$"), re.compile(r"~\s*$"), re.compile("~"))
"""tbaMUD's rule, the same with stray spaces after it, and CircleMUD's: any `~` at all."""

NEXT_RECORD = re.compile(r"#\s*[0-9]+~?$|\$~?$")

_LINE_BREAK = re.compile(r"\r{0,2}\n\r?|\r")
_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,20})")
_RECORD = re.compile(r"#\s*([0-9]{1,9})(?![0-9])")


class ImportFailed(Exception):
    """Raised when nothing could be imported. The text tells the user why."""


class DamagedFile(ImportFailed):
    def __init__(self, name: str, line: int, problem: str) -> None:
        super().__init__(f"{name}:{line}: {problem}")
        self.line = line


def leading_numbers(line: str) -> list[int]:
    """Return the whole numbers at the start of a line. What follows them is a comment."""
    numbers: list[int] = []
    position = 0
    while match := _NUMBER.match(line, position):
        numbers.append(int(match[1]))
        position = match.end()
    return numbers


def flag_bits(word: str) -> int:
    """Parse flags written as a number or as letters: a to z are bits 0 to 25, then A to Z."""
    if _NUMBER.fullmatch(word):
        return int(word) & 0xFFFF_FFFF_FFFF_FFFF
    letters = set(re.findall("[a-zA-Z]", word))
    return sum(1 << ascii_letters.index(letter) for letter in letters)


def _line_numbers(content: str) -> list[int]:
    """Return the number that an editor shows for each line that the scanner reads.

    A stray CR ends a line for the scanner, but editors count CRs only in a file with no LF.
    """
    counted = "\n" if "\n" in content else "\r"
    breaks = (found.count(counted) for found in _LINE_BREAK.findall(content))
    return list(accumulate(breaks, initial=1))


class Scanner:
    """A cursor over one file. Each `expected` argument names what is expected, for errors."""

    def __init__(self, name: str, content: str, text_ending: re.Pattern[str]) -> None:
        self._name = name
        content = content.rstrip()
        self._lines = _LINE_BREAK.split(content)
        self._line_numbers = _line_numbers(content)
        self._text_ending = text_ending
        self._record = ""
        self._lines_read = 0
        self.skipped_lines: list[int] = []
        """The first line of each section that only its fork understands."""

    @property
    def line_number(self) -> int:
        """The number in the file of the line that was read last."""
        return self._line_numbers[max(0, self._lines_read - 1)]

    def error(self, problem: str) -> DamagedFile:
        return DamagedFile(self._name, self.line_number, problem + self._record)

    def unexpected(self, expected: str) -> NoReturn:
        found = self._lines[self._lines_read - 1].strip()
        raise self.error(f"expected {expected}, but found {found[:60]!r}")

    def peek(self) -> str:
        """Return the next line of data without consuming it, or "" at the end of the file."""
        for index in range(self._lines_read, len(self._lines)):
            line = self._lines[index].strip()
            if line and line[0] != "*":
                return line
        return ""

    def line(self, expected: str) -> str:
        while self._lines_read < len(self._lines):
            line = self._lines[self._lines_read].strip()
            self._lines_read += 1
            if line and line[0] != "*":
                return line
        raise self.error(f"expected {expected}, but the file ends")

    def numbers(self, count: int, expected: str) -> list[int]:
        numbers = leading_numbers(self.line(expected))
        if len(numbers) < count:
            self.unexpected(expected)
        return numbers

    def match(self, pattern: str, expected: str) -> re.Match[str]:
        return re.match(pattern, self.line(expected)) or self.unexpected(expected)

    def fields(self, pattern: str, expected: str) -> list[str]:
        """Read a line whose start must match the pattern, and return its words."""
        return self.match(pattern, expected).string.split()

    def is_at_next_record(self) -> bool:
        return self.peek()[:1] in ("#", "$", "")

    def skip_section(self, resume: re.Pattern[str]) -> None:
        """Skip the section that the last line began, up to a line that the caller understands."""
        self.skipped_lines.append(self.line_number)
        while (line := self.peek()) and not resume.match(line):
            self.line("the rest of a section")

    def text(self, expected: str) -> str:
        start = self._lines_read
        for index in range(start, len(self._lines)):
            line = self._lines[index]
            if ending := self._text_ending.search(line):
                self._lines_read = index + 1
                return "\n".join([*self._lines[start:index], line[: ending.start()]])
        self._lines_read = min(start + 1, len(self._lines))
        raise self.error(f"the file ends before the ~ that closes {expected}")

    def records(self, kind: str) -> Iterator[int]:
        """Yield each record's vnum. The caller must read its body before asking for the next."""
        while self.peek().startswith("@"):  # Such as `@Version: 2`.
            self.line("the file's version")
        if not self.peek():
            return
        expected = f"the next {kind}'s #number or the closing $"
        while not (line := self.line(expected)).startswith("$"):
            match = _RECORD.match(line) or self.unexpected(expected)
            vnum = int(match[1])
            if vnum >= END_VNUM and self.peek()[:1] in ("", "$"):
                return
            self._record = f" (in {kind} #{vnum}, which starts on line {self.line_number})"
            yield vnum
            # Forks with mob programs end a list of them with a bar, and a file with that alone.
            if not self.peek() and self._lines[-1].strip() == "|":
                return
