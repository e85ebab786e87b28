"""A section declared on the Zone model is checked like the rest; the base spans many files."""

import pytest

from content.loading import base_files
from content.loading.document import Document
from content.loading.field_shapes import record_shape
from content.loading.loader import BrokenWorld
from content.schema.base import Base
from tests.content.cellar import CELLAR, WORLD, changed, error_lines, load

SHARED = WORLD + "moves: {stomp: {damage: 200%}}"
STOMPER = changed(("pbn: 5", "moves: stomp"))


def test_a_bare_id_is_the_zones_own_or_else_the_bases():
    assert load(STOMPER, SHARED).creatures["cellar/cellar-rat"].moves == ("base/stomp",)
    own = load(STOMPER + "moves: {stomp: {}}", SHARED)
    assert own.creatures["cellar/cellar-rat"].moves == ("cellar/stomp",)
    assert {"base/stomp", "cellar/stomp"} <= set(own.moves)


def test_an_id_among_words_is_checked():
    cellar = CELLAR.replace("pbn: 5", "moves: stomp\n    tactics: use stmop")
    [error] = error_lines(cellar, SHARED)
    assert error.startswith("zones/cellar.yaml:20: unknown move `stmop`; did you mean `stomp`?")


def test_two_files_of_the_base_cannot_state_one_thing(monkeypatch):
    again = Document("base/core/kit.yaml", b"growth:\n  coins: 5", record_shape(Base))
    documents = [*base_files.base_documents("core"), again]
    monkeypatch.setattr(base_files, "base_documents", lambda name: documents)
    with pytest.raises(BrokenWorld, match=r"kit\.yaml:2: `coins` is already in base/core/char"):
        base_files.shipped_tree.__wrapped__("core")
