"""A section declared on the Zone model is checked like the rest; the base spans many files."""

from dataclasses import replace

import pytest

from content.loading.base_files import base_document, shipped_base
from content.loading.loader import BrokenWorld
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


def test_two_files_of_the_base_cannot_state_one_thing():
    core, again = shipped_base("core"), base_document("base/core/kit.yaml", b"growth:\n  coins: 5")
    with pytest.raises(BrokenWorld, match=r"kit\.yaml:2: `coins` is already in base/core/char"):
        _ = replace(core, documents=[*core.documents, again]).model
