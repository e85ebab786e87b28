"""The database fails under a running game."""

from contextlib import contextmanager

import pytest

from tests.helpers import PASSWORD, flowed, until
from tests.server.admins import impatient  # noqa: F401
from tests.server.harness import running
from tests.server.store.conftest import Place


@pytest.fixture
def database(tmp_path):
    return Place(tmp_path / "data")


@contextmanager
def full(stage):
    def allow(pages):
        with stage.store.database.writer.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}").close()

    allow(1)
    yield
    allow(100_000)


@contextmanager
def stopped(cluster):
    cluster.stop("immediate")
    try:
        yield
    finally:
        cluster.start()


def expect_errors(logs, *events):
    errors = [entry for entry in logs if entry["log_level"] == "error"]
    assert [entry["event"] for entry in errors] == list(events)
    logs[:] = [entry for entry in logs if entry not in errors]


@pytest.mark.parametrize("outage", ["locked", "full", "postgres locked", "postgres restarted"])
async def test_play_goes_on_and_all_is_written_afterwards(tmp_path, request, logs, outage):
    url = request.getfixturevalue("postgres_url") if "postgres" in outage else None
    async with running(tmp_path, database_url=url) as stage:
        admin, away = [await stage.sign_up(name, role="admin") for name in ("Root", "Away")]
        ann, bob = await stage.sign_up("Ann"), await stage.sign_up("Bob")
        purse = ann.character.progress.coins
        assert "Saved." in await ann.type("save")
        if outage == "full":
            fault = full(stage)
        elif outage == "postgres restarted":
            fault = stopped(request.getfixturevalue("postgres"))
        else:
            fault = Place(tmp_path, url).locked()
        with fault:
            await admin.type(*[f"announce {'long ' * 300}"] * 8)
            assert "You give" in await ann.type("give 3 coins bob")
            for answer in (await ann.type("save"), await bob.type("quit")):
                assert "cannot be saved just now" in answer
                assert "Saved" not in answer
            assert "The game cannot be saved: " in admin.read()
            assert "The game cannot be saved: " not in ann.read()
            assert "The game cannot be saved: " in (await stage.log_in("Away")).read()
            assert away.closed
            assert (await stage.log_in("Bob")).character.progress.coins == purse + 3
            assert "Saving: failing" in await admin.type("status")
            assert (await admin.type("audit")).count("Root: announce") == 8
            assert "It keeps running" in flowed(await admin.type("shutdown"))
            assert not stage.game.stopping.is_set()
        assert "Saved." in await ann.type("save")
        assert "being saved again" in await admin.type()
        assert (await admin.type("audit")).count("Root: announce") == 8
    async with running(tmp_path, database_url=url) as stage:
        purses = [(await stage.log_in(name)).character.progress.coins for name in ("Ann", "Bob")]
        assert purses == [purse - 3, purse + 3]
    expect_errors(logs, "saving_failed")


async def test_a_countdown_waits_for_the_database(stage, root, database, logs):
    with database.locked():
        await root.type("shutdown 1s")
        await stage.pass_time(2)
        await until(lambda: stage.game.time.alarms)
        assert "as soon as it can save" in await root.type()
        assert not stage.game.stopping.is_set()
    await stage.pass_time(1)
    await until(stage.game.stopping.is_set)
    assert await stage.store.read_character("Root")
    expect_errors(logs, "saving_failed")


async def test_a_fault_in_a_snapshot_loses_nothing(stage, ann, bob, logs, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("server.game.checkpoints.belonging_of", lambda *_: 1 / 0)
        assert "cannot be saved" in await ann.type("save")
    assert "Saved." in await ann.type("save")
    stored, live = await stage.store.read_character("Bob"), await stage.game.roster.record("Bob")
    assert (stored.vitals, stored.belongings) == (live.vitals, live.belongings)
    expect_errors(logs, "checkpoint failed", "saving_failed")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE profiles SET skills = '{'",
        "UPDATE profiles SET statistics = '{}'",
        "UPDATE profiles SET role = 'king'",
        "UPDATE profiles SET password_hash = 'x'",
        "UPDATE vitals SET effects = 'stunned'",
        "UPDATE vitals SET aggression = 500",
        "UPDATE vitals SET coins = -5",
        "DELETE FROM vitals",
    ],
)
async def test_a_damaged_record_is_refused_and_kept(stage, root, ann, database, logs, damage):
    await ann.type("quit")
    database.run(f"{damage} WHERE name = 'Ann'")
    before = database.contents()
    again = await stage.connect()
    shown = await again.type("ann")
    shown += await again.type(PASSWORD) if "Password:" in shown else ""
    assert "Ann's record is damaged" in shown
    assert "Create" not in shown
    assert "Saved." in await root.type("inspect ann", "save")
    assert database.contents() == before
    assert "Saved." in await (await stage.sign_up("Bob")).type("save")
    expect_errors(logs, "damaged_record")
