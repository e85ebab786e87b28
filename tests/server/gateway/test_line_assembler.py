"""Typed bytes become the same clean lines, however they are split."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.gateway.line_assembler import LineAssembler


def assemble(*chunks, limit=200):
    assembler = LineAssembler(limit)
    return [line for chunk in chunks for line in assembler.feed(chunk)]


@pytest.mark.parametrize("end", [b"\r\n", b"\n", b"\r", b"\r\0"])
def test_every_line_end_split_anywhere(end):
    data = end.join(["héllo 世界".encode(), b"", b"look", b""])
    for cut in range(len(data)):
        assert assemble(data[:cut], data[cut:]) == ["héllo 世界", "", "look"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lookk\b", "look"),
        ("\x7f\x7fsay é\x7fe", "say e"),
        ("wrong\x15look", "look"),
        ("a\tb", "a b"),
        ("\x1b[1;31mred\x1b[0m", "red"),
        ("a\x9b2Jb", "ab"),
        ("a\x1b]0;title\x07b\x1b]8;;link\x1b\\c", "abc"),
        ("\x1bOAup\x1b(0\x1bc", "up"),
        ("ab\x1b[D\b", "a"),
        ("\ufeffa\u202eb\u2066c\u200b\u2028\x85\0\x07", "abc"),
        ("می\u200cشود", "می\u200cشود"),
    ],
)
def test_the_game_sees_plain_text(typed, meant):
    assert assemble(typed.encode() + b"\r\n") == [meant]


def test_bad_bytes_are_marked_and_spoil_no_other_line():
    assert assemble(b"a\xe4\r\n", b"\xc3", b"\nb\n") == ["a\ufffd", "\ufffd", "b"]


def test_the_limit_counts_characters_and_drops_the_whole_line():
    fits, too_long = "世" * 200, "x" * 201
    assert assemble(f"{fits}\n{too_long}".encode(), b"tail\n", b"look\n") == [fits, "look"]


PIECES = [b"\r", b"\n", b"\0", b"\r\n", b"\b", b"\x1b[", b"\x1b]", b"look", "世\u202e".encode()]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=5), max_size=30), st.data())
def test_fuzz_lines_are_plain_bounded_and_the_same_however_split(pieces, draw):
    data = b"".join(pieces) + b"\n"
    cuts = sorted(draw.draw(st.lists(st.integers(0, len(data)), max_size=8)))
    lines = assemble(*(data[a:b] for a, b in pairwise([0, *cuts, len(data)])), limit=12)
    assert lines == assemble(data, limit=12)
    assert lines == assemble(*(bytes([byte]) for byte in data), limit=12)
    for line in lines:
        assert len(line) <= 12
        assert not any(unicodedata.category(letter) == "Cc" for letter in line)
        assert "\u202e" not in line
