import pytest
import wcwidth
from hypothesis import given, settings
from hypothesis import strategies as st

from server.screen.wrapping import wrapped

FILLERS = ["\u3164", "\uffa0", "\u0903", "\u200d", "a\u200d", "🐀\u200d", "\u115f", "❤\ufe0f"]


def drawn_wide(line):
    """Return a line's width on a terminal that joins nothing, and gives every character a cell."""
    return sum(max(1, wcwidth.wcwidth(letter)) for letter in line)


@pytest.mark.parametrize("filler", FILLERS, ids=ascii)
def test_no_padding_carries_words_to_the_left_margin(filler):
    for count in range(1, 90, 7):
        first, *rest = wrapped(f"[chat] Eve: {filler * count}Ann tells you", 40, 4).split("\r\n")
        assert max(map(drawn_wide, (first, *rest))) <= 40
        assert all(line.startswith("    ") for line in rest)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("ab  漢é\u0301\u200d🐀", max_size=120), st.integers(20, 40), st.integers(0, 4))
def test_every_line_fits_and_no_character_is_lost(text, width, hang):
    lines = wrapped(text, width, hang).split("\r\n")
    assert max(map(drawn_wide, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_words_stay_whole_unless_no_line_could_hold_them():
    assert wrapped("one two three four five six", 20, 2) == "one two three four\r\n  five six"
    assert wrapped(f"one {'x' * 20} two", 20, 2) == f"one {'x' * 16}\r\n  xxxx two"
    assert wrapped("e\u0301" * 12, 21, 0) == "e\u0301" * 10 + "\r\n" + "e\u0301" * 2
