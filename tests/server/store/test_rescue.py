"""Play that the database would not take is added at the next start, or that start is refused."""

import asyncio
import shutil
import threading
import time

import pytest

from server import control_socket
from server.errors import OperatorError
from server.store import database, rescue_file
from server.store.batch import Batch
from server.store.checkpoint_records import Checkpoint
from server.store.outage_saver import OutageSaver
from tests.helpers import until
from tests.server.store.conftest import Place
from tests.server.store.samples import Game, arrival, audited, by_key, owned, sanction, vitals
from tests.server.store.test_command_line import refusal, run

NAMES = "SELECT name FROM profiles ORDER BY name"


async def rescued(game, **options):
    return await OutageSaver(game.store, game.checkpointer).write(**options)


async def stop_in_an_outage(place):
    """Leave Ann saved and Bob only in the rescue file, and return that file."""
    with place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann", 1))
        with place.locked():
            assert not await game.commit(**arrival("Bob", 2))
        return await rescued(game)


def start(place):
    """Open the store as a new server would, and return the names of its characters."""
    with place.opened():
        return [name for (name,) in place.rows(NAMES)]


def outage():
    return [
        {**arrival("Cy", 5), "notices": {"motd": "é \0 \ud800"}},
        {"belongings": {1: owned(1, "Bob"), 3: None}, "entries": [audited(1, "Ann", "x", id=9)]},
        {"profiles": {"Ann": None}, "sanctions": {("ban", "Eve"): None}},
        arrival("Ann", 6, coins=2**70),
    ]


async def test_the_next_start_finds_what_an_outage_that_ended_would_have_left(place, tmp_path):
    healthy = Place(tmp_path / "healthy")
    with place.opened() as store, healthy.opened() as other:
        game, twin = Game(store), Game(other)
        for each in (game, twin):
            assert await each.commit(**arrival("Ann", 1, 2))
            assert await each.commit(
                **arrival("Bob", 3), sanctions=by_key(sanction("ban", "Eve", "spam"))
            )
        *earlier, last = outage()
        with place.locked():
            for changes in earlier:
                assert not await game.commit(**changes)
        game.changes = Checkpoint(**last)
        file = await rescued(game)
        for changes in outage():
            assert await twin.commit(**changes)
    assert file.stat().st_mode & 0o777 == 0o600
    assert start(place) == ["Ann", "Bob", "Cy"]
    assert place.contents() == healthy.contents()
    assert not file.exists()


async def test_the_file_comes_and_goes_with_the_outage(game, place):
    saver, file = (
        OutageSaver(game.store, game.checkpointer),
        place.settings.data / rescue_file.FILE_NAME,
    )
    await saver.update()
    assert not file.exists()
    with place.locked():
        assert not await game.commit(**arrival("Ann"))
        await saver.update()
    assert file.exists()
    assert await game.commit()
    await saver.update()
    assert not file.exists()


async def test_a_file_that_later_commits_overtook_undoes_nothing(place):
    with place.opened() as store:
        game = Game(store)
        game.changes = Checkpoint(**arrival("Ann", coins=1))
        file = await rescued(game)
        assert await game.commit(vitals={"Ann": vitals("Ann", coins=2)})
    start(place)
    assert place.rows("SELECT coins FROM vitals") == [(2,)]
    assert not file.exists()


@pytest.mark.parametrize("lands", [True, False])
async def test_a_stuck_commit_holds_up_no_rescue_whether_or_not_it_lands(place, monkeypatch, lands):
    freed, write = threading.Event(), Batch.write

    def stuck(*arguments):
        freed.wait(20)
        if not lands:
            raise OSError(5, "Input/output error")
        write(*arguments)

    monkeypatch.setattr(Batch, "write", stuck)
    monkeypatch.setattr(database, "DEADLINE_SECONDS", 0.02)
    with place.opened() as store:
        game = Game(store)
        assert not await game.commit(**arrival("Ann"))
        assert not await game.commit(**arrival("Bob"))
        await asyncio.wait_for(rescued(game), 10)
        freed.set()
        await until(game.checkpointer._worker.done)
    assert place.rows(NAMES) == ([("Ann",)] if lands else [])
    assert start(place) == ["Ann", "Bob"]


async def test_it_is_added_to_no_other_state_and_that_start_is_refused(place, tmp_path):
    file = await stop_in_an_outage(place)
    aside = file.rename(tmp_path / "aside")
    with place.opened() as store:
        assert await Game(store).commit(**arrival("Cy"))
    aside.rename(file)
    before = place.contents()
    with pytest.raises(OperatorError, match=f"holds play up to .* move {file} away"):
        start(place)
    assert "could not be saved" in refusal(place, "role", "ann", "admin")
    assert "is incomplete" in refusal(place, "backup", tmp_path / "copy")
    assert place.contents() == before
    file.unlink()
    assert start(place) == ["Ann", "Cy"]


async def test_no_new_game_starts_beside_it(sqlite_place):
    await stop_in_an_outage(sqlite_place)
    sqlite_place.file.unlink()
    with pytest.raises(OperatorError, match="holds play up to"):
        start(sqlite_place)


async def test_a_folder_swapped_for_an_older_copy_is_not_served(sqlite_place, tmp_path):
    folder = sqlite_place.settings.data
    with sqlite_place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann"))
        shutil.copytree(folder.rename(tmp_path / "moved"), folder)
        assert not await game.commit(**arrival("Bob"))
        await store.write_out(tmp_path / "whole", Batch(), {})
        await rescued(game, is_last=True, whole_copy=tmp_path / "whole")
    with pytest.raises(OperatorError, match=f"losttrail restore {tmp_path}/whole"):
        start(sqlite_place)
    for stale in folder.glob("losttrail.db*"):
        stale.unlink()
    run(sqlite_place, "restore", tmp_path / "whole")
    assert start(sqlite_place) == ["Ann", "Bob"]


async def test_a_damaged_file_is_refused(sqlite_place):
    file = await stop_in_an_outage(sqlite_place)
    whole = file.read_bytes()
    for content in (b"", b"dear diary", whole[:-9], whole[:40] + b"????" + whole[44:]):
        file.write_bytes(content)
        with pytest.raises(OperatorError, match="is damaged"):
            start(sqlite_place)


async def test_a_later_release_adds_it_before_upgrading(place, later_release):
    await stop_in_an_outage(place)
    later_release()
    start(place)
    assert place.rows("SELECT coins FROM vitals") == [(550,), (550,)]


async def test_the_backup_folder_takes_it_when_the_data_folder_cannot(sqlite_place):
    folder = sqlite_place.settings.data
    (folder / "backups").mkdir(parents=True)
    (folder / f"{rescue_file.FILE_NAME}.unfinished").mkdir()
    assert (await stop_in_an_outage(sqlite_place)).parent == folder / "backups"
    assert start(sqlite_place) == ["Ann", "Bob"]


async def test_space_is_reserved_until_the_last_write(sqlite_place):
    reserve = sqlite_place.settings.data / "rescue.reserve"
    with sqlite_place.opened() as store:
        await store.reserve_rescue_space()
        await rescued(Game(store))
        assert reserve.stat().st_size == rescue_file.RESERVE_BYTES
        await rescued(Game(store), is_last=True)
        assert not reserve.exists()


async def test_a_backup_from_the_command_line_includes_it(place, tmp_path):
    await stop_in_an_outage(place)
    assert "It includes the play up to" in run(place, "backup", tmp_path / "losttrail.db")
    assert Place(tmp_path).rows(NAMES) == [("Ann",), ("Bob",)]


async def test_that_backup_fails_if_the_server_cannot_renew_the_file(
    sqlite_place, tmp_path, monkeypatch
):
    file = await stop_in_an_outage(sqlite_place)
    monkeypatch.setattr(control_socket, "ask", lambda *_: {"up": True, "saving": False})
    run(sqlite_place, "backup", tmp_path / "fresh")
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert "lacks the latest play" in refusal(sqlite_place, "backup", tmp_path / "stale")
    file.unlink()
    assert "lacks the latest play" in refusal(sqlite_place, "backup", tmp_path / "none")


async def test_a_change_that_cannot_be_encoded_does_not_end_the_rescuing(game, place):
    saver, file = (
        OutageSaver(game.store, game.checkpointer),
        place.settings.data / rescue_file.FILE_NAME,
    )
    assert not await game.commit(world_values={"flags": object()})
    await saver.update()
    assert saver.summary().startswith("failing: a fault in the server")
    with place.locked():
        assert not await game.commit(**arrival("Ann"), world_values={"flags": {}})
        await saver.update()
    assert file.exists()
