"""Databases of every released format open, and are upgraded whole."""

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from server.errors import OperatorError
from server.store import formats
from server.store.backups import load_backup, opened_backup
from server.store.checkpoint_records import StartupState
from server.store.tables import Report
from tests.server.store.conftest import Place
from tests.server.store.samples import (
    HERE,
    Game,
    audited,
    dropped,
    owned,
    profile,
    read_audit,
    sanction,
    stored,
    vitals,
)

PLAYED_IN_FORMAT_2 = HERE.parent / "game" / "played_in_format_2.sql"


def shape(connection):
    found = inspect(connection)
    return {
        table: (
            [column | {"type": str(column["type"])} for column in found.get_columns(table)],
            found.get_pk_constraint(table),
            found.get_indexes(table),
            found.get_check_constraints(table),
            found.get_unique_constraints(table),
            found.get_foreign_keys(table),
        )
        for table in found.get_table_names()
    }


def test_the_models_and_the_migrations_make_the_same_database(place):
    with place.opened() as store, store.database.writer.begin() as connection:
        from_models = shape(connection)
        for table in from_models:
            connection.exec_driver_sql(f"DROP TABLE {table}")
        formats.migrate(connection, "head")
        assert shape(connection) == from_models
        assert formats.format_of(connection) == formats.current_format()


def test_every_migration_is_a_known_format():
    newest_first = ScriptDirectory(formats.MIGRATIONS).walk_revisions()
    assert [script.revision for script in newest_first] == formats.FORMATS[::-1]


async def test_the_first_format_opens_whole(place):
    place.load_first_format()
    with place.opened() as store:
        ban = sanction("ban", "192.0.2.0/24", "spam")
        assert store.startup_state() == StartupState(
            [dropped(7)], 7, [ban], {"motd": "Mind the rats."}, True, {}, [], 0
        )
        assert await store.read_character("Ann") == stored(
            profile("Ann", role="admin"),
            vitals("Ann"),
            [owned(1, "Ann", "wielded"), owned(2, "Ann")],
        )
        assert await store.read_character("Bob") == stored(
            profile("Bob"), vitals("Bob", health=-2, effects="ward:40"), []
        )
        assert await read_audit(store, 9) == [
            audited(1800000100, "Ann", "ban 192.0.2.0/24 spam", id=1800000100000000)
        ]


async def test_the_second_format_keeps_what_it_adds(place):
    place.load_first_format()
    ann = profile("Ann", calling="mage", progress={"quests": {"crown": [1, 0]}}, zones=["fen"])
    hurried = vitals("Ann", timers={"cooldowns": {"bash": 40}})
    items = [owned(1, "Ann") | {"state": "locked"}, owned(2, "Ann") | {"container": 1}]
    hidden = dropped(7).model_dump() | {"fixture": "cellar/chest"}
    values = {"flags": ["bridge-down"], "best": "Ann", "round": 0, "open": False}
    report = Report(id=1, at=5, reporter="Ann", room="cellar/store", text="?", seen={"Talk": ["a"]})
    with place.opened() as store:
        assert await Game(store).commit(
            profiles={"Ann": ann},
            vitals={"Ann": hurried},
            belongings={item["id"]: item for item in (*items, hidden)},
            world_values=values,
            reports={1: report},
        )
    with place.opened() as store:
        assert await store.read_character("Ann") == stored(ann, hurried, items)
        opening = store.startup_state()
        assert [item.model_dump() for item in opening.dropped] == [hidden]
        assert (opening.world_values, opening.open_reports) == (values, [report])


async def test_the_third_format_turns_stored_essence_into_a_meter(place):
    place.run(PLAYED_IN_FORMAT_2.read_text())
    with place.opened() as store:
        ann, bob = [await store.read_character(name) for name in ("Ann", "Bob")]
    assert (ann.vitals.meters, bob.vitals.meters) == ({"essence": 22}, {"essence": 20})
    assert (ann.vitals.health, ann.vitals.experience, len(ann.belongings)) == (56, 10, 9)


async def test_a_backup_of_the_second_format_restores(place, tmp_path):
    old = Place(tmp_path / "old")
    old.run(PLAYED_IN_FORMAT_2.read_text())
    with place.opened() as store, opened_backup(old.file) as backup:
        assert load_backup(backup, store.database) == 2
        assert (await store.read_character("Ann")).vitals.meters == {"essence": 22}


async def test_an_upgrade_happens_once_and_after_a_backup(place, later_release):
    place.load_first_format()
    before = place.contents()
    later_release()
    for _ in range(2):
        with place.opened() as store:
            assert (await store.read_character("Ann")).vitals.coins == 550
    backup = Place(place.settings.data)
    [backup.file] = place.settings.data.glob("*.backup")
    assert backup.file.stat().st_mode & 0o777 == 0o600
    assert backup.contents() == before
    assert backup.rows("SELECT * FROM losttrail_format") == [("1",)]


def test_a_failed_upgrade_changes_nothing_and_can_be_tried_again(place, later_release):
    place.load_first_format()
    place.run("CREATE INDEX ix_vitals_level ON vitals (level)")
    before = place.contents()
    later_release()
    with pytest.raises(OperatorError, match="unchanged and copied to"):
        place.opened()
    assert place.contents() == before
    place.run("DROP INDEX ix_vitals_level")
    with place.opened():
        assert place.rows("SELECT * FROM losttrail_format") == [("later",)]


def test_a_newer_release_s_database_is_refused_untouched(place):
    place.load_first_format()
    place.run("UPDATE losttrail_format SET version_num = '99'")
    state = place.contents if place.url else place.file.read_bytes
    before = state()
    with pytest.raises(OperatorError, match=r"newer release.*format 99"):
        place.opened()
    assert state() == before
    assert place.rows("SELECT * FROM losttrail_format") == [("99",)]
