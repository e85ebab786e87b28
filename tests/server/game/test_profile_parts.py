"""Tests that a checkpoint notices a change to any field that a profile stores."""

from operator import attrgetter

import pytest

from server.game.character_rows import PROGRESS, profile_parts


class Paths(str):
    """Stands in for a character, with each field's dotted path as its value."""

    def __getattr__(self, name):
        return Paths(f"{self}.{name}" if self else name)


@pytest.mark.parametrize("path", PROGRESS.paths.values())
def test_every_stored_field_is_compared(path):
    assert attrgetter(path)(Paths()) in profile_parts(Paths())
