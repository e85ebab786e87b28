"""What an imported world holds."""

import pytest

from content.tools.circle.creatures import choose_body
from content.tools.circle.report import Guessed, LeftOut
from tests.content.tools.circle.samples import CIRCLE, TBA, bare_room, imported

YARD, LOFT = "old-mill-12/mill-yard-1200", "old-mill-12/no-1201"
HATCHET, CAP, TONIC, BIN = (
    f"old-mill-12/{item}" for item in ("hatchet-1200", "cap-1201", "tonic-1202", "grain-bin-1203")
)
MILLER, RAT = "old-mill-12/miller-1200", "old-mill-12/barn-rat-1201"


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mill")
    return *imported(folder, TBA), folder / "world"


def test_zone_keeps_its_credits_and_levels(mill):
    zone = mill[0].zones["old-mill-12"]
    assert (zone.name, zone.credits, str(zone.levels)) == ("The Old Mill", "Ann and Bob", "3-9")
    assert zone.entrance == mill[0].heading.start == YARD


def test_rooms_keep_their_text_as_text(mill):
    yard, loft = mill[0].rooms[YARD], mill[0].rooms[LOFT]
    assert yard.name == "Mill Yard"
    assert "carts have left. A sign" in yard.description
    assert yard.description.endswith("#1 flour ~ tuppence\n* no credit")
    assert yard.details == {
        "sign gate": "Write to ann@example.org or bob@home.",
        "north": "The loft door.",
    }
    assert (yard.exits, yard.safe) == ({"north": LOFT}, True)
    assert (loft.name, loft.description, loft.safe) == ("no", "1:30", False)
    assert (yard.shunned, loft.shunned) == (False, True)


def test_creatures_state_a_level_and_no_numbers(mill):
    rat, miller = mill[0].creatures[RAT], mill[0].creatures[MILLER]
    assert (rat.level, rat.body, rat.keywords, rat.health) == (3, "quadruped", ("vermin",), None)
    assert rat.behavior == ("wandering", "loyal")
    assert (rat.weapon.verb, rat.weapon.damage) == ("bite", None)
    assert rat.description == "A rat noses about."
    assert (miller.name, miller.level, miller.pronoun) == ("the miller", 100, "he")
    assert miller.shop.sells == (TONIC,)


def test_items_get_their_uses(mill):
    items = mill[0].items
    assert (items[HATCHET].weapon.style, items[HATCHET].level) == ("axes", 8)
    assert items[HATCHET].description == "Its edge is nicked.\n~~~~~~"
    assert (items[CAP].armor.slot, items[CAP].level, items[CAP].fixed) == ("head", 7, False)
    assert items[TONIC].potion.heals.low > 0
    assert items[TONIC].potion.cures
    assert items[BIN].fixed


def test_resets_become_one_spawn_a_line(mill):
    text = (mill[2] / "zones/old-mill-12.yaml").read_text()
    assert text.partition("\nspawns:\n")[2].splitlines() == [
        "  - {creature: miller-1200, room: mill-yard-1200, respawn: 15m, gear: [cap-1201]}",
        "  - {creature: barn-rat-1201, room: no-1201, count: 2, respawn: 15m, "
        "gear: [hatchet-1200]}",
        "  - {item: grain-bin-1203, room: no-1201, respawn: 15m, contents: [tonic-1202]}",
    ]


@pytest.mark.parametrize(
    ("kind", "subjects"),
    [
        (LeftOut.MISSING_SCRIPT, ["room 1200", "mob 1201", "object 1202"]),
        (LeftOut.MISSING_EXIT, ["room 1200 east to 9900"]),
        (LeftOut.BLIND_EXIT, ["room 1200"]),
        (LeftOut.DEATH_TRAP, ["room 1201"]),
        (LeftOut.COLOUR, ["room 1200"]),
        (LeftOut.SPELL, ["object 1202"]),
        (LeftOut.MISSING_PRODUCT, ["shop 1200 (object 9900)"]),
        (LeftOut.LIMITED_RESET, ["zone 12 line 13"]),
        (LeftOut.DEPENDENT_RESET, ["zone 12 line 14"]),
        (Guessed.CLAMPED, ["mob 1200"]),
    ],
)
def test_the_saved_summary_accounts_for_each_loss(mill, kind, subjects):
    saved = " ".join((mill[2] / "import-summary.txt").read_text().split())
    assert f" {len(subjects)} {kind.value} {', '.join(subjects)} " in saved


@pytest.mark.parametrize(
    ("resets", "expected"),
    [
        (["M 0 1201 9 1201", "G 1 9900 9", "G 1 1200 9"], [(1201, 1, 1)]),
        (["M 0 1201 9 1201", "M 0 9900 9 1201", "G 0 1200 9"], [(1201, 1, 0)]),
        (["M 0 1201 9 1201", "G 1 1203 9", "P 1 1200 9 1203"], [(1201, 1, 2)]),
        (["M 0 1201 0 1201", "O 1 1200 9 1201", "O 0 1202 9 1201"], [(1202, 1, 0)]),
        (["O 0 1200 1 1201", "R 0 1201 1200", "O 0 1200 1 1201"], [(1200, 1, 0)]),
        (["O 0 1200 9 -1", "P 0 1202 9 1203", "Q 0 1 1"], []),
        (["O 0 1200 2000 1201"] * 1001, [(1200, 1000, 0), (1200, 1, 0)]),
    ],
)
def test_resets_run_as_at_boot(tmp_path, resets, expected):
    zone = "\n".join(["#12", "Mill~", "1200 1299 5 2", *resets, "S", "$"])
    world, _ = imported(tmp_path, TBA | {"zon/12.zon": zone})
    assert expected == [
        (int((spawn.creature or spawn.item)[-4:]), spawn.count, len(spawn.gear))
        for spawns in world.spawns.values()
        for spawn in spawns
    ]


def test_circlemud_3_layouts(tmp_path):
    world, report = imported(tmp_path, CIRCLE)
    room = world.rooms["old-mill-12/cafe-1200"]
    assert (room.name, room.description, room.safe) == ("Caf\xe9", "Warm.", True)
    assert world.creatures[MILLER].shop.sells == ("old-mill-12/maul-1200",)
    master = world.creatures["old-mill-12/millers-guildmaster-1201"]
    assert (master.trainer, master.level, master.behavior) == (True, 1, ("passive",))
    assert world.items["old-mill-12/maul-1200"].weapon.style == "large-blunt"
    assert report.notes[Guessed.RESPAWN] == ["zone 12"]


def test_a_shop_with_nothing_to_sell_is_still_a_shop(tmp_path):
    shops = TBA["shp/12.shp"].replace("1202\n9900\n", "")
    world, _ = imported(tmp_path, TBA | {"shp/12.shp": shops})
    assert world.creatures[MILLER].shop.sells == ()


def test_the_vnum_decides_the_zone(tmp_path):
    rooms = [bare_room(0, (4, 3001)), bare_room(3001, (6, 1350), (5, 0)), bare_room(1350)]
    files = {
        "zon/1.zon": "#0\nVoid~\n0 99 1 2\nS\n#12\nWide~\n1200 1399 1 2\nS\n$\n",
        "wld/1.wld": "".join([*rooms, bare_room(0, name="Again"), "$\n"]),
    }
    world, report = imported(tmp_path, files)
    assert set(world.rooms) == {"void-0/cell-0", "wide-12/cell-1350", "zone-30/cell-3001"}
    assert world.heading.start == "zone-30/cell-3001"
    assert world.rooms["zone-30/cell-3001"].exits == {"northwest": "wide-12/cell-1350"}
    assert world.zones["wide-12"].entrance == "wide-12/cell-1350"
    assert report.notes[LeftOut.DUPLICATE] == ["room 0"]
    assert report.notes[Guessed.ZONE] == ["room 3001"]


def test_text_past_the_limits_is_cut_and_counted(tmp_path):
    room = f"#1\n{'n' * 300}~\n{'word ' * 3000}~\n0 0 0\nE\n{' '.join(map(str, range(99)))}~\nx~\nS"
    world, report = imported(tmp_path, {"wld/0.wld": f"{room}\n$"})
    assert len(world.rooms[world.heading.start].name) == 200
    assert report.notes[LeftOut.CUT] == ["room 1"] * 3


@pytest.mark.parametrize(
    ("name", "keywords", "body"),
    [
        ("a guard dog", "guard dog", "quadruped"),
        ("a dragon hunter", "dragon hunter", "humanoid"),
        ("the keeper of rats", "keeper rats", "humanoid"),
        ("the rat catcher", "rat catcher", "humanoid"),
        ("Ember", "ember dragon", "dragon"),
        ("some bees", "", "insect"),
        ("the sprat", "sprat rat-faced", "humanoid"),
        ("a marsh thing", "thing toad humanoid", "humanoid"),
        ("???", "", "humanoid"),
    ],
)
def test_the_noun_decides_the_body(name, keywords, body):
    assert choose_body(name, keywords) == body


def test_a_world_on_the_core_base_names_nothing_that_only_fantasy_has(tmp_path):
    files = {
        name: text.replace("miller~", "wizard~").replace("rat~", "dragon~")
        for name, text in TBA.items()
    }
    fantasy, _ = imported(tmp_path / "fantasy", files)
    core, _ = imported(tmp_path / "core", files, base_name="core")
    for world, body, style in (fantasy, "dragon", "axes"), (core, "quadruped", "short-blades"):
        assert body in {creature.body for creature in world.creatures.values()}
        assert world.items[HATCHET].weapon.style == style
    assert core.heading.base == "core" and core.items[HATCHET].weapon.type == "slash"
