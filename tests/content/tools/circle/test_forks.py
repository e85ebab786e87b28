"""The layouts, colour codes and load chances of CircleMUD's forks."""

import pytest

from content.tools.circle.report import Guessed, LeftOut
from tests.content.tools.circle.samples import TBA, bare_room, imported

RAT, HATCHET = "old-mill-12/barn-rat-1201", "old-mill-12/hatchet-1200"
HEADING = "Ann and Bob~\nThe Old Mill~\n1200 1299 15 2 d 0 0 0 3 9"


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("stock"), TBA)[0]


@pytest.mark.parametrize(
    ("name", "old", "new", "passed_over"),
    [
        ("wld/12.wld", "S\nT 1200\n", "T 1200\nS\n", 0),
        ("wld/12.wld", "S\nT 1200\n", "T\n12 4 2 1201\nC\n3 7\nS\n", 1),
        ("wld/12.wld", "S\nT 1200\n", "L mill.lua\nS\nT 1200\n", 1),
        ("wld/12.wld", "S\nT 1200\n", "S wheel.lua 2\nS\nT 1200\n", 1),
        ("wld/12.wld", "S\nT 1200\n", "S\nL mill.lua\n4 4\nT 1200\n", 1),
        ("wld/12.wld", "S\nT 1200\n", "S the end\nT 1200\n", 0),
        ("wld/12.wld", "1 -1 1201", "1 -1 1201 20 20 0 65535", 0),
        ("mob/12.mob", "fm 0 0 0 0 0 0 0 0 E", "fm 0 0 0 l 0 0 0 -5 E", 0),
        ("mob/12.mob", "fm 0 0 0 0 0 0 0 0 E", "fm 0 0 0 E", 0),
        ("mob/12.mob", "3 19 8 0d0+30 1d2+0", "X3 40 40 40 1d1+9 1d8", 0),
        ("mob/12.mob", "T 1201\n$", ">greet_prog 9~\nsay Eek.\n~\n|", 1),
        ("obj/12.obj", "4 100 10 0 0\n", "4.50 100\nZ\n4\nS\n69 2\n", 1),
        ("obj/12.obj", "1 10 1 7 0\n", "1 10 40.00\nc 1\nL 7\n", 1),
        *(
            ("obj/12.obj", "4 100 10 0 0\n", f"4 100 10 0 0\n{section}\n", 1)
            for section in ("S chop.lua 3", "T on_wield", "I chop.lua", "SPEC chop", "M oak~")
        ),
        ("zon/12.zon", "#12\n", "@Version: 2\n#12\n", 0),
        ("zon/12.zon", HEADING, "The Old Mill~\n1299 15 2 0 -1", 0),
        ("zon/12.zon", HEADING, "The Old Mill~\nAnn~\n1299 15 2\n3 9 1\n1 1 1 1", 1),
        ("zon/12.zon", "O 0 1203 99 1201", "F 1 sit\nO 0 1203 99 1201    20 bushels", 0),
        ("shp/12.shp", "0\n0\n$~", "0\n0\n500\n$~", 1),
    ],
)
def test_a_forks_layout_gives_the_same_world(tmp_path, stock, name, old, new, passed_over):
    assert old in TBA[name]
    world, report = imported(tmp_path, TBA | {name: TBA[name].replace(old, new)})
    for table in ("rooms", "creatures", "items", "spawns"):
        assert getattr(world, table) == getattr(stock, table)
    assert len(report.notes[LeftOut.FORK_SECTION]) == passed_over


@pytest.mark.parametrize(
    "text",
    [
        "A \\c01red\\c00 sack",
        "A \tRred\tn \t[F500]sack",
        "A &Rred&n sack",
        "A &1&bred&0 sack",
        "A &12red&00 sack",
        "A {Rred{x sack",
        "A /cRred/c0 sack",
        "A ^Rred^n sack",
        "A $c0009red sack",
    ],
)
def test_each_forks_colour_codes_are_removed(tmp_path, text):
    world, _ = imported(tmp_path, {"wld/0.wld": f"{bare_room(1, name=text)}$"})
    assert world.rooms[world.heading.start].name == "A red sack"


def test_a_world_without_such_codes_keeps_those_characters(tmp_path):
    text = "R&D and/or 2^n1 {Rest}\tBelow"
    world, _ = imported(tmp_path, {"wld/0.wld": f"{bare_room(1, name=text)}$"})
    assert world.rooms[world.heading.start].name == text.replace("\t", " ")


@pytest.mark.parametrize(("certain", "rare"), [(0, 95), (100, 5)])
def test_a_load_chance_is_read_as_the_world_means_it(tmp_path, certain, rare):
    resets = [
        f"M 0 1201 9 1201 {rare} (a rat)",
        f"G 1 1202 9 -1 {rare}",
        f"M 0 1201 9 1200 {certain}",
        f"E 1 1200 9 16 {certain}",
        f"O 0 1203 9 1200 {certain}",
        f"P 1 1200 9 1203 {rare}",
    ]
    zone = "\n".join(["#12", "The Old Mill~", "1200 1299 5 2", *resets, "S", "$"])
    world, report = imported(tmp_path, TBA | {"zon/12.zon": zone})
    (common, bin_), (seldom,) = world.spawns.values()
    assert (common.chance, common.gear, seldom.chance, seldom.gear) == (100, (HATCHET,), 5, ())
    assert [loot.chance for loot in (*bin_.contents, *world.creatures[RAT].loot)] == [5, 2.5]
    assert len(report.notes[Guessed.LOAD_CHANCE]) == 3
