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
    """Why nothing was imported, in words for whoever asked."""


class DamagedFile(ImportFailed):
    def __init__(self, name: str, line: int, problem: str) -> None:
        super().__init__(f"{name}:{line}: {problem}")
        self.line = line


def leading_numbers(line: str) -> list[int]:
    """The whole numbers that open a line; what follows them is a comment."""
    numbers: list[int] = []
    position = 0
    while match := _NUMBER.match(line, position):
        numbers.append(int(match[1]))
        position = match.end()
    return numbers


def flag_bits(word: str) -> int:
    """Flags are a number, or letters: a to z are bits 0 to 25, and A to Z follow."""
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
    def __init__(self, name: str, content: str, text_ending: re.Pattern[str]) -> None:
        self._name = name
        content = content.rstrip()
        self._lines = _LINE_BREAK.split(content)
        self._line_numbers = _line_numbers(content)
        self._text_ending = text_ending
        self._record = ""
        self._lines_read = 0
        self.passed_over: list[int] = []
        """The first line of each section that only its fork understands."""

    @property
    def line_number(self) -> int:
        """The number in the file of the line that was read last."""
        return self._line_numbers[max(0, self._lines_read - 1)]

    def fault(self, problem: str) -> DamagedFile:
        return DamagedFile(self._name, self.line_number, problem + self._record)

    def unexpected(self, wanted: str) -> NoReturn:
        found = self._lines[self._lines_read - 1].strip()
        raise self.fault(f"expected {wanted}, but found {found[:60]!r}")

    def peek(self) -> str:
        """The next line of data, or nothing at the end of the file."""
        for index in range(self._lines_read, len(self._lines)):
            line = self._lines[index].strip()
            if line and line[0] != "*":
                return line
        return ""

    def line(self, wanted: str) -> str:
        while self._lines_read < len(self._lines):
            line = self._lines[self._lines_read].strip()
            self._lines_read += 1
            if line and line[0] != "*":
                return line
        raise self.fault(f"expected {wanted}, but the file ends")

    def numbers(self, count: int, wanted: str) -> list[int]:
        numbers = leading_numbers(self.line(wanted))
        if len(numbers) < count:
            self.unexpected(wanted)
        return numbers

    def match(self, pattern: str, wanted: str) -> re.Match[str]:
        return re.match(pattern, self.line(wanted)) or self.unexpected(wanted)

    def fields(self, pattern: str, wanted: str) -> list[str]:
        """The words of a line that opens as the pattern says."""
        return self.match(pattern, wanted).string.split()

    def is_at_next_record(self) -> bool:
        return self.peek()[:1] in ("#", "$", "")

    def pass_over(self, resume: re.Pattern[str]) -> None:
        """Skip the section that the last line began, up to a line that the caller understands."""
        self.passed_over.append(self.line_number)
        while (line := self.peek()) and not resume.match(line):
            self.line("the rest of a section")

    def text(self, wanted: str) -> str:
        start = self._lines_read
        for index in range(start, len(self._lines)):
            line = self._lines[index]
            if ending := self._text_ending.search(line):
                self._lines_read = index + 1
                return "\n".join([*self._lines[start:index], line[: ending.start()]])
        self._lines_read = min(start + 1, len(self._lines))
        raise self.fault(f"the file ends before the ~ that closes {wanted}")

    def records(self, kind: str) -> Iterator[int]:
        """The vnum of each record, whose body the caller reads before asking for the next."""
        while self.peek().startswith("@"):  # Such as `@Version: 2`.
            self.line("the file's version")
        if not self.peek():
            return
        wanted = f"the next {kind}'s #number or the closing $"
        while not (line := self.line(wanted)).startswith("$"):
            match = _RECORD.match(line) or self.unexpected(wanted)
            vnum = int(match[1])
            if vnum >= END_VNUM and self.peek()[:1] in ("", "$"):
                return
            self._record = f" (in {kind} #{vnum}, which starts on line {self.line_number})"
            yield vnum
            # Forks with mob programs end a list of them with a bar, and a file with that alone.
            if not self.peek() and self._lines[-1].strip() == "|":
                return
