import difflib
import io
import json
import pickle
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from content.editing.editor import apply_edit, show, undo_edit
from content.editing.file_buffer import FileBuffer
from content.editing.file_writer import finish_interrupted_edit
from content.editing.operations import Copy, Create, Delete, Link, Rename, Set, Unset
from content.editing.reload_diff import CatalogSwap
from content.loading.interrupted_edit import JOURNAL
from content.loading.loader import SHIPPED_WORLD, load_world
from content.text.errors import EditRefused
from tests.content.cellar import CELLAR, FILES, changed, load, write

RAT = "cellar/cellar-rat"


def dig(room, direction, new_room, name):
    return [Create("room", new_room, {"name": name}), Link(room, direction, new_room)]


def derived_from(catalog):
    """What a catalog works out zone by zone, and keeps from one edit to the next."""
    numbers = {catalog.room_numbers.room(catalog.room_numbers.of(key)) for key in catalog.rooms}
    return numbers, catalog.open_counts, catalog.waypoints, catalog.story_owners


class Site:
    """A world on disk, and the catalog that a server would be running."""

    def __init__(self, folder, cellar=CELLAR):
        self.folder = write(folder, FILES | {"zones/cellar.yaml": cellar})
        self.file = folder / "zones/cellar.yaml"
        self.catalog = load_world(folder)

    def run(self, job, argument):
        edited = pickle.loads(pickle.dumps(job(self.folder, self.catalog.packed_sources, argument)))
        _ = derived_from(self.catalog)
        succession = CatalogSwap(self.catalog, edited.changes)
        list(succession.build())
        self.catalog = succession.catalog
        loaded = load_world(self.folder)
        assert self.catalog == loaded and derived_from(self.catalog) == derived_from(loaded)
        return edited.undo

    def edit(self, *operations):
        return self.run(apply_edit, operations)

    def diff(self, *operations):
        before = self.file.read_text().splitlines()
        self.edit(*operations)
        lines = difflib.unified_diff(before, self.file.read_text().splitlines(), n=0)
        return [line for line in list(lines)[2:] if line[0] != "@"]

    def refusal(self, *operations):
        before = self.snapshot()
        with pytest.raises(EditRefused) as raised:
            self.edit(*operations)
        assert self.snapshot() == before
        return str(raised.value)

    def snapshot(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "world")


@pytest.mark.parametrize(
    ("operation", "old", "new"),
    [
        (Set("creature", RAT, "health", "30-40"), "18-24", "30-40"),
        (Set("creature", RAT, "Armour.rating", 9), "rating: 35", "rating: 9"),
        (Set("creature", RAT, "weapon.type", "fire"), "1-4}", "1-4, type: fire}"),
        (Set("creature", RAT, "weak spot", "eye"), "items:", "    weak_spot: eye\nitems:"),
        (
            Set("creature", RAT, "loot.1.item", "apron"),
            "items:",
            "    loot: [{item: apron}]\nitems:",
        ),
        (Set("item", "cellar/cleaver", "keywords.2", "axe"), "[knife]", "[knife, axe]"),
        (Set("room", "cellar/store", "exits.u", "stairs"), "stairs}", "stairs, up: stairs}"),
        (Set("spawn", "cellar/1", "count", "3"), "count: 2", "count: 3"),
        (Set("zone", "cellar", "name", "Vaults"), "The Inn Cellar", "Vaults"),
        (Unset("creature", RAT, "pbn"), "    pbn: 5\n", ""),
        (Unset("creature", RAT, "weapon.name"), "name: teeth, ", ""),
        (Unset("creature", RAT, "weapon.damage"), ", damage: 1-4", ""),
        (Unset("room", "cellar/store", "exits.south"), "    exits: {south: stairs}\n", ""),
        (Delete("item", "cellar/brass-key"), "  brass-key:\n    name: a brass key\n", ""),
        (Delete("spawn", "cellar/2"), "  - {item: cleaver, room: store, respawn: 10m}\n", ""),
        (
            Create("creature", "cellar/bat", {"name": "a bat", "level": 2}),
            "items:",
            "  bat:\n    name: a bat\n    level: 2\nitems:",
        ),
        (
            Create("spawn", "cellar", {"item": "apron", "room": "stairs"}),
            "10m}\n",
            "10m}\n  - {item: apron, room: stairs}\n",
        ),
        (
            Copy("item", "cellar/brass-key", "cellar/spare"),
            "spawns:",
            "  spare:\n    name: a brass key\nspawns:",
        ),
    ],
)
def test_an_edit_changes_only_its_own_text(site, operation, old, new):
    site.edit(operation)
    assert site.file.read_text() == changed((old, new))


LOOT = """\
    loot:  # why
      # common
      - {item: apron, chance: 50%}  # grubby
      - item: cleaver  # rare
      - {item: brass-key}  # for the #1 door
"""


@pytest.mark.parametrize(
    ("old", "path", "value", "new"),
    [
        (
            LOOT,
            "loot",
            [{"item": "brass-key"}, {"item": "apron"}],
            "    loot:  # why\n      # rare\n      - {item: brass-key}  # for the #1 door\n"
            "      # common\n      - {item: apron}  # grubby\n",
        ),
        ("    loot:  # why\n", "loot.1.item", "apron", "    loot: [{item: apron}]  # why\n"),
        (
            "    build: [  # shape\n      weak,  # young\n      brute]\n",
            "build",
            "nimble, weak",
            "    build:  # shape\n      - nimble\n      - weak  # young\n",
        ),
        (
            "    description: >  # old\n      Bay #9.\n",
            "description",
            "Grey.",
            "    description: Grey.  # old\n",
        ),
        (
            "    description: Grey.  # old\n",
            "description",
            "One.\n\nTwo.",
            "    description: |-  # old\n      One.\n\n      Two.\n",
        ),
        (
            "    loot:\n      - item: apron  # grubby\n        chance: 5%\n",
            "loot.1",
            {"item": "cleaver"},
            "    loot:\n      # grubby\n      - {item: cleaver}\n",
        ),
    ],
)
def test_comments_in_a_value_outlast_its_edit(tmp_path, old, path, value, new):
    site = Site(tmp_path, changed(("    pbn: 5\n", old)))
    site.edit(Set("creature", RAT, path, value))
    assert site.file.read_text() == changed(("    pbn: 5\n", new))


def test_splicing_keeps_lines_that_a_round_trip_would_rewrite(tmp_path):
    source = changed(("{north: store}", "{ north: store }"), ("level: 1", "level:   1"))
    round_trip, ruamel = io.StringIO(), YAML()
    ruamel.indent(sequence=4, offset=2)
    ruamel.dump(ruamel.load(source), round_trip)
    assert "{ north" not in round_trip.getvalue() and "level:   1" not in round_trip.getvalue()
    edit = Set("creature", RAT, "pbn", "6")
    assert Site(tmp_path, source).diff(edit) == ["-    pbn: 5", "+    pbn: 6"]


def dumped(**style):
    return yaml.dump(yaml.load(CELLAR, yaml.BaseLoader), sort_keys=False, **style)


@pytest.mark.parametrize(
    "source",
    [
        dumped(),
        dumped(indent=4),
        dumped(default_flow_style=True),
        json.dumps(yaml.load(CELLAR, yaml.BaseLoader), indent=1),
        CELLAR.replace("exits", "Exits").replace("south", "S").rstrip(),
        changed(("Damp steps", "|  # Note\n      Damp 🐀\n\n      steps")),
        changed(("    pbn: 5", "    pbn:\n    shop:"), ("{north: store}", "{north: store, up: }")),
        CELLAR.replace("\n", "\r"),
    ],
    ids=lambda _: "",
)
def test_every_layout_takes_the_same_edits(tmp_path, source):
    site, long = Site(tmp_path, source), "word " * 40 + "end"
    site.edit(
        *dig("cellar/stairs", "u", "cellar/hall", "Hall"),
        Set("room", "cellar/stairs", "description", long),
        Set("creature", RAT, "pbn", "-3"),
        Set("creature", RAT, "shop.sells", "apron, cleaver"),
        Set("creature", RAT, "weapon", {"name": "claws"}),
        Unset("spawn", "cellar/1", "creature"),
        Set("spawn", "cellar/1", "item", "apron"),
        Delete("spawn", "cellar/2"),
        Unset("room", "cellar/store", "exits.south"),
        Delete("creature", RAT),
        Create("creature", "cellar/bat", {"name": "a bat", "level": 2}),
    )
    assert site.catalog.rooms["cellar/stairs"].description == long
    assert site.catalog.rooms["cellar/hall"].exits == {"down": "cellar/stairs"}
    assert site.catalog.rooms["cellar/store"].exits == {}
    assert list(site.catalog.creatures) == ["cellar/bat"]
    assert [spawn.item for spawn in site.catalog.spawns["cellar/store"]] == ["cellar/apron"]


def test_new_lines_follow_the_builders_indentation_and_spacing(tmp_path):
    site = Site(tmp_path, dumped(indent=4).replace("\n    store:", "\n\n    store:"))
    hall = Create("room", "cellar/hall", {"name": "Hall"})
    assert site.diff(hall) == ["+", "+    hall:", "+        name: Hall"]
    assert site.diff(Delete("room", "cellar/hall")) == ["-", "-    hall:", "-        name: Hall"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encoding_line_ends_and_mode_are_kept(tmp_path, encoding):
    def saved(text):
        return ("\ufeff" + text.replace("\n", "\r\n")).encode(encoding)

    site = Site(tmp_path, saved(CELLAR))
    site.file.chmod(0o640)
    site.edit(Set("item", "cellar/brass-key", "description", "Clé"))
    assert site.file.read_bytes() == saved(changed(("key\n", "key\n    description: Clé\n")))
    assert site.file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", ["No: {x} #1", "null", "~", "a, b", "*x", '"it\'s" \\', "- 1"])
def test_typed_values_stay_text(site, name):
    site.edit(Set("creature", RAT, "name", name), Set("creature", RAT, "weapon.name", name))
    assert site.catalog.creatures[RAT].name == site.catalog.creatures[RAT].weapon.name == name


@settings(max_examples=50)
@given(st.text(min_size=1).filter(str.strip), st.sampled_from([("name",), ("weapon", "name")]))
def test_fuzz_any_text_reads_back(text, path):
    draft = FileBuffer("zones/cellar.yaml", CELLAR.encode())
    draft.put(("creatures", "cellar-rat", *path), text * 9)
    assert draft.get(("creatures", "cellar-rat", *path)) == text * 9


def test_editing_an_heir_leaves_its_anchor_alone(tmp_path):
    heirs = "  twin: *rat\n  big:\n    <<: *rat\n    level: 3\nitems:"
    site = Site(tmp_path, changed(("cellar-rat:", "cellar-rat: &rat"), ("items:", heirs)))
    site.edit(
        Set("creature", "cellar/big", "weapon.damage", "9"),
        Unset("creature", "cellar/big", "pbn"),
        Set("creature", "cellar/twin", "level", "2"),
    )
    rat, twin, big = site.catalog.creatures.values()
    assert rat == load().creatures[RAT]
    assert (twin.level, twin.health) == (2, rat.health)
    assert (str(big.weapon.damage), big.weapon.name, big.pbn) == ("9", "teeth", None)
    assert "anchors" in site.refusal(Delete("creature", RAT))


def test_digging_into_a_new_zone_is_one_edit_and_one_undo(site):
    before = site.snapshot()
    undo = site.edit(
        Create("zone", "Attic", {"name": "The Attic"}),
        *dig("cellar/stairs", "up", "attic/loft", "The Loft"),
    )
    assert (site.folder / "zones/attic.yaml").read_text() == (
        "name: The Attic\nrooms:\n  loft:\n    name: The Loft\n    exits: {down: cellar/stairs}\n"
    )
    after = site.snapshot()
    redo = site.run(undo_edit, undo)
    assert site.snapshot() == before
    site.run(undo_edit, redo)
    assert site.snapshot() == after


def test_a_copy_in_another_zone_keeps_its_references(site):
    site.edit(
        Set("creature", RAT, "loot.1.item", "apron"),
        Create("zone", "attic", {}),
        Copy("creature", RAT, "attic/rat"),
        Copy("room", "cellar/store", "attic/store"),
        Copy("item", "base/worn-sword", "attic/sword"),
    )
    assert site.catalog.creatures["attic/rat"] == site.catalog.creatures[RAT]
    assert site.catalog.items["attic/sword"] == site.catalog.items["base/worn-sword"]
    assert site.catalog.rooms["attic/store"].exits == {}


def test_a_lone_value_is_shown_and_copied_as_one(site):
    site.edit(
        Set("creature", RAT, "keywords", ["rat, grey"]), Set("spawn", "cellar/1", "gear", "apron")
    )
    site.edit(Set("creature", RAT, "build", ["weak", "nimble"]))
    copied = site.diff(Copy("creature", RAT, "cellar/twin"))
    running = site.catalog.packed_sources
    for text in ("\n".join(copied), show(running, "creature", RAT)):
        assert "behavior: passive\n" in text
        assert 'keywords: ["rat, grey"]' in text and "build: [weak, nimble]" in text
    assert site.catalog.creatures["cellar/twin"] == site.catalog.creatures[RAT]
    assert "gear: apron}" in show(running, "spawn", "cellar")


def test_show(site):
    running = site.catalog.packed_sources
    assert show(running, "item", "cellar/apron") == (
        "cellar/apron:\n  name: a leather apron\n  armor: {slot: body, rating: 12}"
    )
    assert show(running, "zone", "cellar") == "cellar:\n  name: The Inn Cellar"
    assert show(running, "spawn", "cellar").endswith(
        "\ncellar/2: {item: cleaver, room: store, respawn: 10m}"
    )


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (Set("creature", RAT, "agression", "5"), "did you mean `aggression`?"),
        (Set("creature", RAT, "level", "500"), "at most 100"),
        (Set("creature", RAT, "level.x", "5"), "is one value"),
        (Set("creature", RAT, "weapon", "axe"), "must hold"),
        (Set("creature", RAT, "loot.3.item", "apron"), "number 1"),
        (Set("creature", RAT, "name", " "), "blank"),
        (Set("creature", "cellar/cat", "level", "5"), "no creature"),
        (Set("item", "base/worn-sword", "level", "5"), "world.yaml"),
        (Unset("creature", RAT, "name"), "needs `name`"),
        (Unset("creature", RAT, "aim"), "not set"),
        (Delete("room", "cellar/stairs"), "world.yaml:3: unknown room"),
        (Create("room", "cellar/store", {"name": "Again"}), "already exists"),
        (Create("room", "../../x", {"name": "Out"}), "not an id"),
        (Create("zone", "../out", {}), "not an id"),
        (Create("zone", "/out", {}), "not an id"),
        (Create("zone", "base", {}), "already exists"),
    ],
)
def test_a_refused_edit_writes_nothing(site, operation, words):
    assert words in site.refusal(Set("item", "cellar/apron", "level", "2"), operation)


def test_changes_on_disk_are_never_overwritten(site):
    undo = site.edit(Set("creature", RAT, "level", "2"))
    write(site.folder, {"zones/cellar.yaml": CELLAR + "# Mine.\n", "zones/Attic.yml": ""})
    assert "changed on disk" in site.refusal(Set("creature", RAT, "level", "3"))
    assert "changed on disk" in site.refusal(Create("zone", "attic", {}))
    with pytest.raises(EditRefused, match="changed on disk"):
        site.run(undo_edit, undo)
    site.catalog = load_world(site.folder)
    with pytest.raises(EditRefused, match="changed since"):
        site.run(undo_edit, undo)


def test_no_link_leads_a_write_outside(site, tmp_path):
    site.file.symlink_to(site.file.rename(tmp_path / "outside.yaml"))
    assert "outside" in site.refusal(Set("creature", RAT, "level", "2"))
    (site.folder / "zones").symlink_to((site.folder / "zones").rename(tmp_path / "elsewhere"))
    assert "outside" in site.refusal(Create("zone", "attic", {}))


def test_a_failed_write_takes_back_the_files_before_it(site, monkeypatch):
    replace = Path.replace

    def fail_on_the_attic(path, target):
        if target.name == "attic.yaml":
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_attic)
    assert "No space" in site.refusal(Set("creature", RAT, "level", 2), Create("zone", "attic", {}))


def test_the_shipped_world_is_never_edited():
    with pytest.raises(EditRefused, match="losttrail new"):
        apply_edit(SHIPPED_WORLD, {}, [])


class Killed(BaseException):
    pass


@pytest.mark.parametrize("swaps", range(4))
def test_a_kill_between_two_files_leaves_all_of_an_edit_or_none(site, monkeypatch, swaps):
    site.edit(Create("zone", "attic", {}), *dig("cellar/store", "up", "attic/loft", "The Loft"))
    site.edit(Create("zone", "roof", {}), *dig("attic/loft", "up", "roof/top", "The Top"))
    replace, done = Path.replace, []

    def die_in_time(path, target):
        if len(done) == swaps:
            raise Killed
        done.append(replace(path, target))

    with monkeypatch.context() as patched, pytest.raises(Killed):
        patched.setattr(Path, "replace", die_in_time)
        site.edit(Rename("room", "attic/loft", "garret"))
    read = load_world(site.folder)
    assert ("attic/garret" in read.rooms) == (swaps > 0)
    finish_interrupted_edit(site.folder)
    assert not (site.folder / JOURNAL).exists() and load_world(site.folder) == read
