"""A backup holds the world's files, and `restore` brings them back."""

import shutil

import pytest

from content.loading.loader import load_world
from tests.helpers import flowed, write_world
from tests.server.harness import WORLD, running
from tests.server.store.conftest import Place, impatient  # noqa: F401
from tests.server.store.test_command_line import refusal, run


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.yaml")}


@pytest.fixture
def world(tmp_path):
    folder = write_world(tmp_path / "world", WORLD)
    (folder / "world.yaml").write_bytes(b"\xef\xbb\xbf# Ours\r\n" + WORLD["world.yaml"].encode())
    return folder


@pytest.fixture
def place(tmp_path):
    place = Place(tmp_path / "data")
    place.load_first_format()
    return place


async def test_what_a_builder_made_outlives_the_machine(tmp_path, world):
    data, new = tmp_path / "data", Place(tmp_path / "new")
    async with running(data, load_world(world), world=world) as stage:
        root = await stage.sign_up("Root", role="admin")
        await root.type("create zone warren The Warren")
        assert "and checked" in flowed(await root.type("backup"))
    assert "3 world files" in run(Place(data), "backup", tmp_path / "by hand")
    [file], before = (data / "backups").iterdir(), files_in(world)
    shutil.rmtree(world)
    assert "Restored 3 world files" in run(new, "restore", file, "--world", tmp_path / "again")
    assert files_in(tmp_path / "again") == before
    async with running(
        new.settings.data, load_world(tmp_path / "again"), world=tmp_path / "again"
    ) as stage:
        assert "warren" in stage.game.world.catalog.zones
        assert await stage.store.read_character("Root")
    assert "It lacks the world" in run(Place(data), "backup", tmp_path / "without")


def test_no_world_is_overwritten(place, world, tmp_path):
    file, new = tmp_path / "copy", Place(tmp_path / "new")
    run(place, "backup", file, "--world", world)
    before = files_in(world)
    assert "Restored 2 characters" in run(
        Place(tmp_path / "same"), "restore", file, "--world", world
    )
    (world / "zones/cellar.yaml").write_text("name: Edited")
    assert "is not empty" in refusal(new, "restore", file, "--world", world)
    assert not new.settings.data.exists()
    run(place, "restore", file, "--world", tmp_path / "old", "--world-only")
    assert files_in(tmp_path / "old") == before != files_in(world)
    assert "also holds 2 world files" in run(new, "restore", file)


def test_a_backup_that_lacks_the_world_says_so(place, world, tmp_path):
    assert "lacks the world" in refusal(place, "backup", tmp_path / "a", "--world", tmp_path / "x")
    (world / "zones/lost.yaml").symlink_to("nowhere")
    assert "lacks zones/lost.yaml" in refusal(place, "backup", tmp_path / "b", "--world", world)
    new = Place(tmp_path / "new")
    assert "holds no world" in refusal(new, "restore", tmp_path / "a", "--world", tmp_path / "w")
    assert "Restored 2 characters" in run(new, "restore", tmp_path / "a")


@pytest.mark.parametrize("name", ["../outside.yaml", "{}/outside.yaml"])
def test_no_file_is_written_outside_the_folder(place, world, tmp_path, name):
    copy = Place(tmp_path)
    run(place, "backup", copy.file, "--world", world)
    copy.run(f"INSERT INTO world_files VALUES (CAST('{name.format(tmp_path)}' AS blob), x'00')")
    restore = ("restore", copy.file, "--world", tmp_path / "w", "--world-only")
    assert "outside" in refusal(place, *restore)
    assert not (tmp_path / "outside.yaml").exists()
