import gc
import pickle

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from combat.dice import Span
from content.catalog.defaults import creature_type, item_type
from content.loading import yaml_reader
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, record_shape
from content.loading.loader import BrokenWorld, load_base, load_texts, load_world
from content.schema.base import Base
from content.schema.world_heading import WorldHeading
from content.schema.zone import Zone
from tests.content.cellar import CELLAR, FILES, WORLD, changed, error_lines, load, write

CLEAN = load()


def test_two_files_are_a_whole_world():
    assert CLEAN.heading.start == "cellar/stairs"
    assert CLEAN.rooms["cellar/stairs"].exits == {"north": "cellar/store"}
    assert CLEAN.creatures["cellar/cellar-rat"].health == Span(18, 24)
    assert [spawn.respawn for spawn in CLEAN.spawns["cellar/store"]] == [450, 6000]
    assert CLEAN.base is load_base()
    assert CLEAN.base.kit and set(CLEAN.base.kit) < set(CLEAN.items)
    assert gc.isenabled()


@pytest.mark.parametrize(
    "source",
    [
        CELLAR.encode("utf-8-sig"),
        CELLAR.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + CELLAR).encode("utf-16-be"),
        CELLAR.replace("\n", "\r"),
        CELLAR.replace("\n", "  \n\n").rstrip(),
        f"---\n{CELLAR}...\n",
        f"{CELLAR}---\n",
        changed(("rooms:", "ROOMS:"), ("  store:", "  Store:"), ("north: store", "N: STORE")),
        changed(("body: quadruped", "Body: Quadruped"), ("room: store", "room: Cellar/Store")),
        changed(("armor: {rating", "Armour: {rating"), ("behavior:", "behaviour:")),
        changed(("damage: 1-4", "damage: 1d4"), ("18-24", "18 - 24"), ("n: 60", "n: 60%")),
        changed(("45s", "45"), ("10m", "600 seconds"), ("[knife]", "knife")),
        changed(
            ("    pbn", "    weak spot:\n    swing-time: ~\n    aim: null\n    loot:\n    pbn")
        ),
        changed(("{north: store}", "{north: store, up: }"), ("spawns:\n", "spawns:\n  -\n")),
        changed(("pdr: 25-35", "pdr: *r"), ("por: 25", "por: &r 25")),
        changed(("armor: {rating: 35,", "armor: {<<: [{Rating: 1}, {bonus: 9}], rating: 35,")),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_and_type_it_loads_like_a_clean_one(source):
    assert load(source) == CLEAN


@pytest.mark.parametrize("name", ["No", "Null", "1:30", "007", "Élodie", "крыса", "鼠"])
def test_names_stay_text(name):
    catalog = load(changed(("name: a cellar rat", f"name: {name}")))
    assert catalog.creatures["cellar/cellar-rat"].name == name


@pytest.mark.parametrize("style", ["|", ">", ">-", ""])
def test_a_blank_line_starts_a_paragraph_in_every_style(style):
    text = changed(("Damp steps end on", f"{style}\n      Damp\n      steps.\n\n      On"))
    assert load(text).rooms["cellar/stairs"].description.startswith("Damp steps.\nOn a floor")


def test_a_bare_shop_is_a_shop_and_ids_keep_their_spelling():
    catalog = load(changed(("    pbn", "    shop:\n    pbn"), ("apron:", "armour-set:")))
    assert catalog.creatures["cellar/cellar-rat"].shop is not None
    assert "cellar/armour-set" in catalog.items


def test_file_names_in_any_case_and_editor_droppings(tmp_path):
    droppings = ["._cellar.yaml", ".#cellar.yaml", "cellar.yaml~", "a.yaml.bak", ".git/a.yaml"]
    files = {"World.YML": WORLD, "Zones/Cellar.YAML": CELLAR}
    files |= {f"Zones/{name}": b"\x00\xff" for name in droppings}
    assert load_world(write(tmp_path, files)) == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("aggression:", "agression:", 23, "unknown key `agression`; did you mean `aggression`?"),
        ("rooms:", "room:", 3, "did you mean `rooms`?"),
        ("level: 1", "levle: 1", 15, "did you mean `level`?"),
        ("level: 1", "level: one", 15, "`level` must be a whole number, not `one`"),
        ("level: 1", "level: 101", 15, "at most 100"),
        ("level: 1", "level:", 13, "`cellar-rat` needs `level`"),
        ("18-24", "24-18", 18, "write 18-24"),
        ("weight: 2", "weight: 1e-999999999", 33, "6 decimal places"),
        ("weight: 2", "weight: nan", 33, "must be a number"),
        ("name: The Storeroom", "name: [a, b]", 9, "takes one value"),
        ("name: The Storeroom", "name: {The Storeroom}", 9, "double quotes"),
        ("name: The Storeroom", "name: {x} store", 9, "double quotes"),
        ("name: The Storeroom", "name: Store: back", 9, "a colon inside text"),
        ("name: The Storeroom", "name: *Store*", 9, "double quotes"),
        ("name: The Storeroom", "name: !Store room", 9, "as a tag"),
        ("name: The Storeroom", 'name: "Store', 9, "never closed"),
        ("name: The Storeroom", 'name: "\\e[2J"', 9, "control character U+001B"),
        ("name: The Storeroom", "name: \x1b", 9, "control character U+001B"),
        ("{north: store}", "{north: store", 7, "closing one is missing"),
        ("    level: 1", "\tlevel: 1", 15, "a tab"),
        ("    pbn", "\xa0\xa0pbn", 19, "no-break"),
        ("name: The Inn", "name:\xa0The Inn", 2, "no-break"),
        ("name: The Inn", "```yaml\nname: The Inn", 2, "Markdown"),
        ("    pbn", "\tpbn", 19, "a tab"),
        ("    pbn: 5", "    pbn:5", 19, "a space after the colon"),
        ("    pbn", "   pbn", 19, "indentation"),
        ("creatures:", "---\ncreatures:", 12, "second YAML document"),
        ("    pbn: 5", "    pbn: 5\n    pbn: 6", 20, "`pbn` is already on line 19"),
        ("    pbn: 5", "    armour: {}", 24, "`armor` is already on line 19"),
        ("  apron:", "  Cleaver:", 35, "duplicate key `Cleaver`"),
        ("  store:", "rooms:\n  store:", 8, "duplicate key `rooms`"),
        ("north: store", "north: store, n: stairs", 7, "`north` is already"),
        ("north: store", "nroth: store", 7, "did you mean `north`?"),
        ("north: store", "north: stroe", 7, "unknown room `stroe`; did you mean `store`?"),
        ("north: store", "north: celar/store", 7, "did you mean `cellar`?"),
        ("    name: a brass key\n", "", 28, "`brass-key` needs `name`"),
        ("item: cleaver", "item: worn-sword", 40, "did you mean `base/worn-sword`?"),
        ("item: cleaver", "creature: cleaver", 40, "among the items"),
        ("item: cleaver, ", "", 40, "either a creature or an item"),
        ("count: 2", "gear: [cleaver, aprn]", 39, "did you mean `apron`?"),
        ("quadruped", "quadraped", 16, "did you mean `quadruped`?"),
        ("passive", "passive, agressive", 17, "did you mean `aggressive`?"),
        ("pbn: 5", "damage: 5", 19, "it belongs under `weapon`"),
        ("pbn: 5", "build: brut", 19, "unknown build"),
        ("pbn: 5", "spells: [sprak]", 19, "did you mean `spark`?"),
        ("pbn: 5", "tactics: cast sprak", 19, "did you mean `spark`?"),
        ("pbn: 5", "tactics: aim hed when stalled", 19, "did you mean `head`?"),
        ("pbn: 5", "tactics: cast stone skin", 19, "did you mean `stoneskin`?"),
        ("pbn: 5", "aim: hed", 19, "did you mean `head`?"),
        ("pbn: 5", "weak_spot: arm", 19, "`quadruped` has no arm"),
        ("pbn: 5", "resistances: {fier: 5}", 19, "did you mean `fire`?"),
        ("pbn: 5", "resistances: {fire: }", 19, "`fire` needs a value"),
        ("pbn: 5", "loot: {item: key}", 19, "unknown item"),
        ("pbn: 5", "shop: cleaver", 19, "such as sells"),
        ("pbn: 5", "shop: {sells: key}", 19, "unknown item"),
        ("name: teeth", "type: bite", 25, "unknown damage type"),
        ("short-blades", "short-blade", 34, "did you mean `short-blades`?"),
        ("slot: body", "slot: torso", 37, "use `body`, `head`"),
        ("weight: 2", "material: steal", 33, "did you mean `steel`?"),
        ("a brass key", "a key\n    potion: {effects: {blesed: 5s}}", 30, "mean `blessed`?"),
        ("name: The Inn Cellar", "entrance: door", 2, "unknown room `door`"),
    ],
)
def test_one_mistake_is_one_error_on_its_line(old, new, line, words):
    [error] = error_lines(changed((old, new)))
    assert error.startswith(f"zones/cellar.yaml:{line}: ")
    assert words in error


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 9), ("utf-16-le", 1), ("utf-32", 1)])
def test_another_encoding_is_named(encoding, line):
    assert error_lines(changed(("Storeroom", "Café")).encode(encoding)) == [
        f"zones/cellar.yaml:{line}: the file's encoding is not UTF-8; save it again as UTF-8"
    ]


def test_all_errors_of_all_files_come_at_once_and_none_follows_from_another():
    cellar = changed(
        ("name: The Storeroom", "safe: perhaps"),
        ("south: stairs", "south: stars, up: attic/loft"),
        ("level: 1", "level: 0"),
        ("quadruped", "blob"),
    )
    found = error_lines(cellar, WORLD + "recall: nowhere/at-all\n", attic="rooms: [")
    assert [error.split(": ")[0] for error in found] == [
        "world.yaml:5",
        "zones/attic.yaml:1",
        *(f"zones/cellar.yaml:{line}" for line in (8, 9, 11, 15, 16)),
    ]


def test_errors_cross_processes_and_hold_no_control_characters():
    with pytest.raises(BrokenWorld) as raised:
        load(CELLAR + '"\\e[2J": x\n')
    assert "\\x1b[2J" in str(raised.value)
    assert pickle.loads(pickle.dumps(raised.value)).errors == raised.value.errors


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("zones/Cellar.yml", "duplicate zone `cellar`"),
        ("zones/base.yaml", "reserved"),
        ("zones/cellar copy.yaml", "the file's name is the zone's id"),
        ("zones/old/attic.yaml", "directly in zones/"),
        ("world.yml", "already the world's file"),
    ],
)
def test_misnamed_files(tmp_path, name, words):
    with pytest.raises(BrokenWorld, match=words) as raised:
        load_world(write(tmp_path, FILES | {name: ""}))
    assert len(raised.value.errors) == 1


def test_missing_folders_and_files(tmp_path):
    with pytest.raises(BrokenWorld, match="cannot open the world's folder"):
        load_world(tmp_path / "absent")
    with pytest.raises(BrokenWorld, match="this file is missing"):
        load_world(tmp_path)
    write(tmp_path, {"world.yaml": WORLD, "zones/cellar.yaml/inside": ""})
    with pytest.raises(BrokenWorld, match="cannot read") as raised:
        load_world(tmp_path)
    assert len(raised.value.errors) == 1


def test_bare_ids_in_the_world_file_resolve_where_unique():
    world = "name: W\nstart: Stairs\nkit: cleaver, worn-sword\n"
    catalog = load(world=world + "lessons: {a: {says: Go, until: look, room: store}}")
    assert catalog.heading.start == "cellar/stairs"
    assert catalog.heading.lessons["a"].room == "cellar/store"
    assert catalog.base.kit == ("cellar/cleaver", "base/worn-sword")
    assert error_lines(world=world, attic="rooms: {stairs: {name: Up}}") == [
        "world.yaml:2: several zones have the room `stairs`; "
        "write `attic/stairs` or `cellar/stairs`"
    ]


def test_overrides_merge_over_the_base_and_leave_it_alone():
    base = load(world=WORLD + "tables: {timing: {swing: 4s}}\nmaterials: {glass: }").base
    assert base.tables.timing.swing == 40 != load().base.tables.timing.swing
    assert base.tables.timing.pulse == load_base().tables.timing.pulse
    assert set(base.materials) == {*load_base().materials, "glass"}


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("recall: stars", "did you mean `stairs`?"),
        ("tables: {lycadican: {base_defence: 3}}", "did you mean `base_defense`?"),
        ("tables: {losttrail: {health_bands: [{from_percent: 1}]}}", "needs `percent`"),
        ("tables: {stakes: {death_effects: {doom: 1s}}}", "unknown effect"),
        ("spells: {spark: {school: attack}}", "unknown school"),
        ("skills: {divine: {kind: offense}}", "needs `kind: school`"),
        ("skills: {divine: {kind: scool}}", "did you mean `school`?"),
        ("styles: {whips: {type: slash, weight: 1}}", "needs a skill of the same id"),
        ("callings: {mage: {statistics: {strength: 100}}}", "`mage` spends"),
        ("callings: {mage: {training: {juggling: 1}}}", "unknown skill"),
        ("races: {ent: {description: Slow., body: tree}}", "unknown body"),
        ("effects: none", "must hold"),
        ("growth: 3", "must hold"),
        ("kit: [[a]]", "takes one value"),
    ],
)
def test_a_broken_override_points_into_the_world_file(override, words):
    [error] = error_lines(world=WORLD + override)
    assert error.startswith("world.yaml:5: ")
    assert words in error


def test_limits_refuse_at_once(monkeypatch):
    assert "nested more than" in error_lines("a: " + "[" * 1_000_000)[0]
    assert "nested more than" in error_lines("- " * 1_000_000)[0]
    bomb = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    assert "aliases expand" in error_lines(bomb)[0]
    chain = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000))
    assert "nests more than" in error_lines(chain)[0]
    assert "no anchor" in error_lines("rooms: &a [*a]")[0]
    load_base()
    monkeypatch.setattr(yaml_reader, "LARGEST_FILE", 500)
    assert "larger than" in error_lines()[0]


def test_thousands_of_errors_are_all_told():
    rooms = "".join(f"  room-{n}: {{name: R, exits: {{up: rom-{n}}}}}\n" for n in range(2000))
    found = error_lines(maze=f"rooms:\n{rooms}")
    assert len(found) == 2000
    assert "did you mean" in found[0]


def loads_or_is_broken(texts):
    try:
        catalog = load_texts(texts)
    except BrokenWorld as broken:
        assert broken.errors
        assert all(error.file in texts and error.line >= 1 for error in broken.errors)
    else:
        for creature_id, creature in catalog.creatures.items():
            creature_type(creature_id, creature, catalog.base)
        for item_id, item in catalog.items.items():
            item_type(item_id, item, catalog.base)


SCRAPS = st.sampled_from(
    [*"{}[]:,-&*!|>'\"#?%\t\n\\ ", "<<: ", "&a ", "*a", "---\n", "\n  ", "!%ff ", '"\\ud800"']
).map(str.encode) | st.binary(max_size=3)


@given(st.lists(st.tuples(st.integers(0, len(CELLAR)), st.integers(0, 9), SCRAPS), max_size=4))
def test_fuzz_damaged_bytes(cuts):
    source = CELLAR.encode()
    for at, length, scrap in cuts:
        source = source[:at] + scrap + source[at + length :]
    loads_or_is_broken(FILES | {"zones/cellar.yaml": source})


def random_tree(shape, random):
    """Return a random tree with mostly the shape's own keys, and values of any kind."""
    words = ["", "1", "-1", "9" * 30, "store", "a/b/c", "fire", "divine", "humanoid", "aim x", "é:"]
    if random.random() < 0.1:
        return random.choice([None, [], {}, [["x"]], {"x": {"y": "z"}}, "x"])
    if isinstance(shape, RecordShape):
        keys = random.sample(list(shape.fields), 2) if len(shape.fields) > 1 else shape.fields
        return {key: random_tree(shape.fields[key], random) for key in keys}
    if isinstance(shape, MappingShape):
        return {random.choice(words): random_tree(shape.value, random)}
    if isinstance(shape, ListShape):
        return [random_tree(shape.element, random)]
    return random.choice(words)


@given(st.randoms(use_true_random=True))
def test_fuzz_misshapen_trees(random):
    world = {"name": "W", "start": "stairs"}
    if isinstance(overrides := random_tree(record_shape(WorldHeading, Base), random), dict):
        world |= overrides
    zone = yaml.dump(random_tree(record_shape(Zone), random))
    loads_or_is_broken(FILES | {"world.yaml": yaml.dump(world), "zones/fuzz.yaml": zone})


@pytest.mark.parametrize(
    "override",
    [
        "effects: {stunned: {begins: '{target} [lose] a {part}.'}}",
        "wording: {death: ['{damage}!']}",
    ],
)
def test_a_phrase_told_outside_a_swing_cannot_use_the_fields_of_one(override):
    with pytest.raises(BrokenWorld, match="is not a field"):
        load_texts({**FILES, "world.yaml": f"{WORLD}{override}\n"})


@pytest.mark.parametrize("kind", ["{x: y}", "[arm]"])
def test_a_fixed_word_given_as_a_list_or_a_table_is_an_error_with_its_line(kind):
    body = (
        f"bodies:\n  blob: {{weapon: x, type: crush, parts: {{lump: {{kind: {kind}, size: 1}}}}}}\n"
    )
    with pytest.raises(BrokenWorld, match=r"world.yaml:\d+: .*kind"):
        load(world=WORLD + body)


@pytest.mark.parametrize("file", ["world.yaml.txt", "zones/moor.yaml.txt", "zones/Moor.YML.TXT"])
def test_a_file_that_notepad_saved_as_text_is_named(tmp_path, file):
    write(tmp_path, {**FILES, "zones/notes.txt": "x", "zones/cellar.yaml.txt": "a spare copy"})
    assert load_world(tmp_path).rooms
    (tmp_path / file).write_text("name: Moor")
    if file.startswith("world"):
        (tmp_path / "world.yaml").unlink()
    with pytest.raises(BrokenWorld) as broken:
        load_world(tmp_path)
    assert any(
        str(error).startswith(f"{file}:1: the file's name ends in") for error in broken.value.errors
    )
