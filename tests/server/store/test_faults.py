"""The store loses nothing when the database fails or holds damaged rows."""

import asyncio

import pytest

from server.errors import OperatorError
from server.store import database
from server.store.errors import DamagedRecord, StoreUnavailable
from tests.postgres import PASSWORD
from tests.server.store.samples import (
    Game,
    arrival,
    audited,
    owned,
    profile,
    read_audit,
    stored,
    vitals,
)

ENTRY = audited(1, "Cy", "x" * 50_000)


async def play_through_an_outage(game):
    """Commit changes during an outage. Ann must be stored already, with items 1 and 2."""
    landed_at = game.checkpointer.committed_at
    assert not await game.commit(
        vitals={"Ann": vitals("Ann", coins=1)}, belongings={1: None}, entries=[ENTRY]
    )
    assert not await game.commit(profiles={"Ann": None})
    assert not await game.commit(**arrival("Ann", 3, coins=2))
    assert len(game.told) == 1
    assert game.checkpointer.failure
    assert PASSWORD not in game.told[0] + game.checkpointer.failure
    assert game.checkpointer.committed_at == landed_at


async def expect_recovery(game):
    assert await game.commit()
    assert game.told[1:] == [None]
    assert game.checkpointer.failure is None
    assert await read_audit(game.store, 9) == [ENTRY]
    assert await game.store.read_character("Ann") == stored(
        profile("Ann"), vitals("Ann", coins=2), [owned(3, "Ann")]
    )


async def test_a_locked_database(game, place):
    assert await game.commit(**arrival("Ann", 1, 2))
    with place.locked():
        await play_through_an_outage(game)
    assert "lock" in game.told[0]
    await expect_recovery(game)


async def test_a_full_database(sqlite_place):
    def allow(pages):
        with store.database.writer.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}").close()

    with sqlite_place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann", 1, 2))
        allow(1)
        await play_through_an_outage(game)
        assert "full" in game.told[0]
        allow(10_000)
        await expect_recovery(game)


async def test_a_restarted_postgres(postgres, postgres_place):
    with postgres_place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann", 1, 2))
        postgres.stop("immediate")
        await play_through_an_outage(game)
        with pytest.raises(StoreUnavailable):
            await store.read_character("Ann")
        postgres.start()
        await expect_recovery(game)
        with pytest.raises(OperatorError, match="another Losttrail server"):
            postgres_place.opened()


async def test_nothing_is_written_while_another_has_taken_the_lock(postgres, postgres_place):
    with postgres_place.opened() as store:
        game = Game(store)
        assert await game.commit(**arrival("Ann", 1, 2))
        postgres.kill_connections()
        with postgres_place.opened():
            await play_through_an_outage(game)
            assert "another Losttrail server" in game.checkpointer.failure
        await expect_recovery(game)


async def test_an_idle_server_takes_its_lock_back(postgres, postgres_place):
    with postgres_place.opened() as store:
        game = Game(store)
        postgres.kill_connections()
        assert await game.commit() or await game.commit()
        with pytest.raises(OperatorError, match="another Losttrail server"):
            postgres_place.opened()


async def test_a_read_does_not_wait_for_a_stuck_commit(place, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 20)
    place.load_first_format()
    with place.opened() as store:
        game = Game(store)
        with place.locked():
            stuck = asyncio.create_task(game.commit(vitals={"Ann": vitals("Ann", coins=0)}))
            while not game.snapshots:
                await asyncio.sleep(0)
            assert (await store.read_character("Ann")).vitals.coins == 55
            assert not stuck.done()
        assert await stuck


DAMAGE = {
    "UPDATE profiles SET skills = '{\"axes\": ' WHERE name = '{}'": "skills is not JSON",
    "UPDATE profiles SET skills = '{\"axes\": \"2\"}' WHERE name = '{}'": "skills is malformed",
    "UPDATE profiles SET lessons = 'null' WHERE name = '{}'": "lessons is malformed",
    "DELETE FROM vitals WHERE name = '{}'": "no row in vitals",
    "DELETE FROM profiles WHERE name = '{}'": "no row in profiles",
}
SQLITE_DAMAGE = {
    "UPDATE vitals SET health = 'lots' WHERE name = '{}'": "health is malformed",
    "UPDATE vitals SET room = CAST(x'ff' AS text) WHERE name = '{}'": "room is malformed",
    "UPDATE belongings SET kind = x'00' WHERE owner = '{}'": "kind is malformed",
}


async def test_a_damaged_character_is_refused_and_kept(game, place):
    assert await game.commit(**arrival("Bob"))
    cases = DAMAGE if place.url else DAMAGE | SQLITE_DAMAGE
    for number, (statement, complaint) in enumerate(cases.items()):
        name = f"Ann{number}"
        assert await game.commit(**arrival(name, number))
        place.run(statement.replace("{}", name))
        for _ in range(2):
            with pytest.raises(DamagedRecord, match=complaint):
                await game.store.read_character(name)
    assert await game.store.read_character("Bob")


def test_a_damaged_dropped_item_does_not_stop_the_start(sqlite_place):
    sqlite_place.load_first_format()
    sqlite_place.run("UPDATE belongings SET decays_at = 'soon' WHERE id = 7")
    with sqlite_place.opened() as store:
        state = store.startup_state()
        assert (state.dropped, state.last_item_id) == ([], 7)
