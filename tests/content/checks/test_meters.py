"""The errors and warnings about meters."""

import pytest

from content.checks.checker import check_world
from content.loading.loader import load_texts
from tests.content.cellar import write
from tests.station import DECK, WORLD

UNCONDITIONAL = {"{amount: 50, if: not wearing suit}": "50"}
NO_EXIT = {"exits: {west: bay}": "description: Sealed."}
MEDIC = "creatures:\n  medic: {name: a medic, level: 1, tactics: flee when oxygen below 5%}\nitems:"


def findings(folder, edits):
    texts = {"world.yaml": WORLD, "zones/deck.yaml": DECK}
    for old, new in edits.items():
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    write(folder, texts)
    report = check_world(folder)
    return "\n".join(map(str, (*report.errors, *report.warnings)))


@pytest.mark.parametrize("edits", [{}, UNCONDITIONAL, NO_EXIT])
def test_a_drain_with_a_suit_or_a_way_out_is_fair(tmp_path, edits):
    assert "oxygen" not in findings(tmp_path, edits)


@pytest.mark.parametrize(
    ("edits", "place", "words"),
    [
        ({"drains: {oxygen": "drains: {oxygn"}, "deck.yaml:8:", "did you mean `oxygen`"),
        ({"if: not wearing suit": "if: air below 5%"}, "deck.yaml:8:", "unknown meter `air`"),
        ({"items:": "moves: {zap: {cost: 3}}\nitems:"}, "deck.yaml:12:", "unknown meter `essence`"),
        ({"regain: 25": "regain: fast"}, "world.yaml:7:", "a percent or `rest`"),
        ({"  oxygen:\n": "  level: {max: 1}\n  oxygen:\n"}, "world.yaml:5:", "choose another id"),
        (UNCONDITIONAL | NO_EXIT, "deck.yaml:8:", "no exit leads to a room without it"),
        (NO_EXIT | {"  - {item: suit, room: vault}": ""}, "deck.yaml:8:", "no exit leads"),
        (
            UNCONDITIONAL | {"rooms:": "drains: {oxygen: 1}\nrooms:"},
            "deck.yaml:1:",
            "no exit leads",
        ),
        (UNCONDITIONAL | {": 50}": ": 100%}", "50%": "100%"}, "deck.yaml:8:", "first pulse"),
        (UNCONDITIONAL | {"regain: 25": "regain: 0"}, "deck.yaml:8:", "no potion or step"),
        (UNCONDITIONAL | {"deck/bay": "deck/hull"}, "deck.yaml:8:", "the dead wake there"),
        ({"items:": MEDIC}, "deck.yaml:13:", "`deck/medic` has no oxygen"),
    ],
)
def test_mistakes_are_named_with_their_line(tmp_path, edits, place, words):
    lines = findings(tmp_path, edits).splitlines()
    assert any(place in line and words in line for line in lines), lines


def test_the_older_spellings_of_essence_set_its_meter():
    world = """
    name: W
    start: a/a
    growth: {essence: {first: 7}}
    defaults: {creature: {essence: {per_level: 10}}}
    spells: {spark: {cost: 9}}
    """
    base = load_texts({"world.yaml": world, "zones/a.yaml": "rooms: {a: {name: A}}"}).base
    essence = base.meters["essence"]
    assert (essence.character_max.at(2), essence.creature_max.at(2)) == (11, 30)
    assert base.spells["spark"].cost == {"essence": 9}
