"""Backups happen by themselves, and a game whose file was taken away can be written out."""

import asyncio
import shutil

import pytest

from server.errors import OperatorError
from server.operations import backups
from server.operations.whole_backup import back_up
from server.store.rescue_file import RescueFiles
from tests.helpers import flowed, until
from tests.server.game.test_database_faults import expect_errors
from tests.server.harness import running
from tests.server.store.conftest import Place, impatient  # noqa: F401

DAY = 24 * 3600


@pytest.fixture
def in_process(monkeypatch):
    async def back_up_here(settings, file, low_priority):
        back_up(settings, file)

    monkeypatch.setattr(backups, "back_up_in_a_child", back_up_here)


async def skip(stage, seconds):
    """Let the daily check run once, that much later."""
    time = stage.game.time
    await until(lambda: time.alarms)
    stage.game.world.tick += seconds * 10
    time.alarms.popitem()[1].set()
    await until(lambda: time.alarms)


def names_in(file):
    place = Place(file.parent)
    place.file = file
    return place.rows("SELECT name FROM profiles ORDER BY name")


async def test_one_is_made_each_day_and_kept_for_the_stated_time(tmp_path, in_process):
    folder = tmp_path / "backups"
    async with running(tmp_path, backup_days=4) as stage:
        root = await stage.sign_up("Root", role="admin")
        assert "Last backup: none yet" in await root.type("status")
        stage.game.tasks.start(stage.game.backups.run_daily())
        await skip(stage, 60)
        [first] = folder.iterdir()
        assert names_in(first) == [("Root",)]
        (folder / "mine.backup").touch()
        await skip(stage, 3600)
        assert "Last backup: 1 hour ago" in await root.type("status")
        for count in (3, 4, 5, 5, 5):
            await skip(stage, DAY + 1)
            assert len(list(folder.iterdir())) == count
        assert not first.exists() and (folder / "mine.backup").exists()
        await skip(stage, 40 * DAY)
        assert len(list(folder.iterdir())) == 4


async def test_a_failure_outlasts_a_restart_until_a_backup_succeeds(tmp_path, in_process, logs):
    (tmp_path / "backups").touch()
    async with running(tmp_path) as stage:
        root = await stage.sign_up("Root", role="admin")
        assert "backup-failed" in await root.replies("backup")
        await stage.restart()
        assert not stage.game.status.report().figures["backup"]
        assert "the latest try failed" in flowed(await root.type("status"))
        (tmp_path / "backups").unlink()
        assert "backup-done" in await root.replies("backup")
        await stage.restart()
        assert stage.game.status.report().figures["backup"]
    expect_errors(logs, "backup_failed")


async def test_a_failure_is_told_and_tried_again(tmp_path, in_process, logs):
    (tmp_path / "backups").touch()
    async with running(tmp_path) as stage:
        root = await stage.sign_up("Root", role="admin")
        stage.game.tasks.start(stage.game.backups.run_daily())
        await skip(stage, 60)
        assert "The daily backup failed" in await root.type()
        root = await stage.log_in("Root")
        assert "The last backup failed" in root.read()
        assert "the latest try failed" in flowed(await root.type("status"))
        assert not stage.game.status.report().figures["backup"]
        (tmp_path / "backups").unlink()
        await skip(stage, 60)
        assert not (tmp_path / "backups").exists()
        await skip(stage, 3600)
        assert "failed" not in await root.type("status")
        assert stage.game.status.report().figures["backup"]
    expect_errors(logs, "backup_failed")


async def test_an_admin_s_backup_is_made_by_another_process(stage, root, monkeypatch):
    # The loop's own way to start one forks, which pauses a big game.
    monkeypatch.setattr(asyncio.get_running_loop(), "subprocess_exec", None)
    assert "and checked" in flowed(await root.type("backup"))
    [file] = (stage.game.settings.data / "backups").iterdir()
    assert names_in(file) == [("Root",)]


async def test_a_backup_holds_the_play_that_cannot_be_saved(stage, root, in_process, logs):
    data = stage.game.settings.data
    assert "Saved." in await root.type("save")
    with Place(data).locked():
        await stage.sign_up("Ann")
        assert "and checked" in flowed(await root.type("backup"))
        assert names_in(data / "losttrail.db") == [("Root",)]
    [file] = (data / "backups").iterdir()
    assert names_in(file) == [("Ann",), ("Root",)]
    expect_errors(logs, "saving_failed")


async def test_a_backup_that_cannot_hold_that_play_fails(stage, root, logs, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(RescueFiles, "write", full)
    with Place(stage.game.settings.data).locked():
        shown = flowed(await root.type("backup"))
    assert "The backup failed" in shown and "no space left" in shown
    assert stage.game.backups.age() is None
    expect_errors(logs, "saving_failed", "backup_failed")


async def test_a_backup_of_a_database_that_was_put_back_is_not_counted(
    stage, root, in_process, logs
):
    data = stage.game.settings.data
    assert "Saved." in await root.type("save")
    Place(data).run("UPDATE world_values SET value = '5' WHERE name = 'commit'")
    assert "incomplete.backup is incomplete. It lacks the play" in flowed(await root.type("backup"))
    assert [file.name for file in (data / "backups").iterdir()] == ["incomplete.backup"]
    assert stage.game.backups.age() is None
    expect_errors(logs, "saving_failed", "backup_failed")


async def test_a_deleted_folder_is_told_and_loses_nothing(tmp_path, logs, monkeypatch):
    monkeypatch.setattr("server.operations.last_save.TRYING_SECONDS", 0)
    data = tmp_path / "data"
    async with running(data) as stage:
        root = await stage.sign_up("Root", role="admin")
        assert "Saved." in await root.type("save")
        shutil.rmtree(data)
        await stage.sign_up("Ann")
        shown = flowed(await root.type("save", "status"))
        assert "Saved." not in shown and "Saving: failing" in shown and "`backup` writes" in shown
        assert "is written out to" in (await stage.game.last_save.make()).failure
    [file] = (data / "backups").iterdir()
    assert names_in(file) == [("Ann",), ("Root",)]
    with pytest.raises(OperatorError, match=f"losttrail restore {file}"):
        Place(data).opened()
    expect_errors(logs, "saving_failed")


async def test_players_are_not_told_of_a_rescue_that_has_no_database(tmp_path, logs, monkeypatch):
    async def fail():
        raise OperatorError("The disk is full.")

    monkeypatch.setattr("server.operations.last_save.TRYING_SECONDS", 0)
    async with running(tmp_path / "data") as stage:
        await (await stage.sign_up("Ann")).type("save", "aggression 7")
        shutil.rmtree(tmp_path / "data")
        monkeypatch.setattr(stage.game.backups, "make", fail)
        result = await stage.game.last_save.make()
    assert result.news.id == "last-save-failed" and "failed too" in result.failure
    expect_errors(logs, "saving_failed")
