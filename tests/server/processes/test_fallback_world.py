"""The copy of the running world that a crashed game falls back on."""

import shutil
import stat

import pytest

from content.loading.loader import load_texts
from server.errors import OperatorError
from server.processes import game_host
from server.processes.fallback_world import FILE_NAME, LastWorld
from tests.helpers import write_world


def texts(room_name):
    return {
        "world.yaml": "name: Tiny\nstart: hut/hall\n",
        "zones/hut.yaml": f"rooms:\n  hall: {{name: {room_name}}}\n",
    }


@pytest.fixture
async def options(tmp_path, monkeypatch):
    """The options of a server whose world was changed once while it ran."""
    monkeypatch.setattr(game_host, "configure_logging", lambda _: None)
    last_world = LastWorld(tmp_path)
    for name in ("First Hall", "Reloaded Hall"):
        await last_world.update(load_texts(texts(name)))
    return {"data": tmp_path, "world": write_world(tmp_path / "world", texts("Hall On Disk"))}


def served_room(options):
    return game_host.load(options, after_crash=True)._catalog.rooms["hut/hall"].name


@pytest.mark.parametrize(
    "damage",
    [lambda world: (world / "zones/hut.yaml").write_text("rooms: [oops"), shutil.rmtree],
    ids=["a broken zone", "no folder"],
)
def test_only_a_crash_with_broken_files_falls_back_on_the_latest_world(options, damage, logs):
    assert served_room(options) == "Hall On Disk"
    damage(options["world"])
    assert served_room(options) == "Reloaded Hall"
    assert logs.pop()["event"] == "last_world_served"
    with pytest.raises(OperatorError):
        game_host.load(options)


def test_a_crash_while_a_plugin_is_half_edited_falls_back_on_its_last_code(
    options, logs, monkeypatch
):
    source = "from losttrail import Plugin\nplugin = Plugin('bell')"
    folder = write_world(options["data"] / "plugins", {"bell.py": source})
    monkeypatch.setenv("LOSTTRAIL_PLUGINS", str(folder))
    LastWorld(options["data"]).keep_plugins(folder)
    (folder / "bell.py").write_text("def oops(")
    with pytest.raises(OperatorError, match=r"bell\.py:1"):
        game_host.load(options)
    catalog = game_host.load(options, after_crash=True)._catalog
    assert [plugin.name for plugin in catalog.base.registry.plugins] == ["bell"]
    assert logs.pop()["event"] == "last_world_served"


def test_with_a_damaged_copy_the_fault_of_the_files_is_reported(options):
    copy = options["data"] / FILE_NAME
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    copy.write_bytes(copy.read_bytes()[:-5])
    (options["world"] / "zones/hut.yaml").write_text("rooms: [oops")
    with pytest.raises(OperatorError, match=r"hut\.yaml:1"):
        served_room(options)


async def test_a_copy_that_cannot_be_written_is_logged_once(tmp_path, logs):
    last_world, catalog = LastWorld(tmp_path / "deleted"), load_texts(texts("Hall"))
    await last_world.update(catalog)
    await last_world.update(catalog)
    assert [entry["event"] for entry in logs] == ["last_world_not_kept"]


async def test_a_copy_that_could_not_be_written_is_tried_again(tmp_path, logs):
    folder, catalog = tmp_path / "not-yet", load_texts(texts("Hall"))
    last_world = LastWorld(folder)
    await last_world.update(catalog)
    assert logs.pop()["event"] == "last_world_not_kept"
    folder.mkdir()
    await last_world.update(catalog)
    assert last_world.load().rooms["hut/hall"].name == "Hall"
