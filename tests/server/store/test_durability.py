"""A commit is reported as successful only if a restart would find it."""

import asyncio
import shutil
import sys
import threading

import pytest

from server.errors import OperatorError
from server.store import database
from server.store.batch import Batch
from server.store.errors import StoreUnavailable
from tests.helpers import until
from tests.server.store.conftest import Place
from tests.server.store.samples import Game, arrival, vitals


def swap_for_a_copy(folder):
    moved = folder.rename(folder.with_name("moved"))
    shutil.copytree(moved, folder)


MISHAPS = {
    "folder deleted": shutil.rmtree,
    "folder swapped": swap_for_a_copy,
    "file deleted": lambda folder: (folder / "losttrail.db").unlink(),
    "log deleted": lambda folder: (folder / "losttrail.db-wal").unlink(),
}


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_a_file_taken_away_is_noticed_and_can_be_written_out(sqlite_place, tmp_path, mishap):
    with sqlite_place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann", 1))
        MISHAPS[mishap](sqlite_place.settings.data)
        assert not await game.commit()
        assert not await game.commit(**arrival("Bob", 2))
        assert game.checkpointer.moved
        assert ["deleted, moved or replaced" in news for news in game.told] == [True]
        if sys.platform == "linux":
            with pytest.raises(OperatorError, match="another Losttrail server"):
                sqlite_place.opened()
        assert (await store.write_out(tmp_path / "losttrail.db", Batch(), {})).characters == 2
    assert Place(tmp_path).rows("SELECT owner FROM belongings") == [("Ann",), ("Bob",)]


async def test_a_folder_that_is_put_back_loses_nothing(sqlite_place, tmp_path):
    with sqlite_place.opened() as store:
        game = Game(store)
        away = sqlite_place.settings.data.rename(tmp_path / "away")
        assert not await game.commit(**arrival("Ann"))
        away.rename(sqlite_place.settings.data)
        assert await game.commit()
    assert sqlite_place.rows("SELECT name FROM vitals") == [("Ann",)]


async def test_a_file_copied_over_ours_is_noticed_but_another_reader_is_no_fault(
    sqlite_place, tmp_path
):
    with sqlite_place.opened() as store:
        game = Game(store)
        await store.write_out(tmp_path / "older", Batch(), {})
        assert await game.commit(**arrival("Ann", *range(500)))
        sqlite_place.run("PRAGMA wal_checkpoint(TRUNCATE)")
        assert await game.commit(**arrival("Bob", 501))
        shutil.copy(tmp_path / "older", sqlite_place.file)
        assert not await game.commit()
        assert not await game.commit(**arrival("Cy"))
        assert "wrote over" in game.checkpointer.failure


async def test_a_file_that_is_emptied_keeps_its_log(sqlite_place):
    with sqlite_place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann"))
        sqlite_place.file.write_bytes(b"")
        assert not await game.commit()
        assert sqlite_place.file.with_name("losttrail.db-wal").stat().st_size


async def test_nothing_is_written_over_a_database_that_was_put_back(game, place):
    assert await game.commit(**arrival("Ann"))
    [(earlier,)] = place.rows("SELECT value FROM world_values")
    assert await game.commit(**arrival("Bob"))
    place.run(f"UPDATE world_values SET value = '{earlier}'")
    assert not await game.commit()
    assert not await game.commit(**arrival("Cy"))
    assert "put back" in game.checkpointer.failure
    assert len(place.rows("SELECT name FROM vitals")) == 2


async def test_a_stuck_disk_is_noticed_and_holds_no_one(sqlite_place, monkeypatch):
    freed, write = threading.Event(), Batch.write
    monkeypatch.setattr(Batch, "write", lambda *arguments: freed.wait(20) and write(*arguments))
    with sqlite_place.opened() as store:
        game = Game(store)
        with monkeypatch.context() as patch:
            patch.setattr(database, "DEADLINE_SECONDS", 0.02)
            assert not any(
                await asyncio.gather(game.commit(**arrival("Ann")), game.checkpointer.commit())
            )
            with pytest.raises(StoreUnavailable, match="has not answered"):
                await store.read(lambda _: freed.wait(20))
        assert not await game.commit(**arrival("Bob"))
        assert game.told == ["the database has not answered in 0.02 s"]
        freed.set()
        await until(game.checkpointer._worker.done)
        assert game.checkpointer.failure
        assert await game.checkpointer.commit()
        assert await store.read_character("Bob")


async def test_a_missing_standby_is_noticed_and_does_not_hold_the_stop(
    postgres, postgres_place, monkeypatch
):
    def require_standby(names):
        postgres.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{names}'")
        postgres.execute("SELECT pg_reload_conf()")

    monkeypatch.setattr(database, "DEADLINE_SECONDS", 0.3)
    try:
        with postgres_place.opened() as store:
            game = Game(store)
            require_standby("absent")
            # PostgreSQL takes up the setting a moment later.
            landed = [await game.commit(vitals={"Ann": vitals("Ann")}) for _ in range(200)]
            assert not landed[-1]
            assert "has not answered" in game.checkpointer.failure
    finally:
        require_standby("")
    assert store._writer.stop(20)
    store.close()
