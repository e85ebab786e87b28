"""The subcommands `role`, `backup` and `restore`."""

import os
import signal

import pytest
import typer
from typer.testing import CliRunner

from server.cli import database
from server.errors import OperatorError
from server.store import backups, bulk
from server.store.sqlite import SqliteDatabase
from server.store.tables import METADATA
from tests.server.store.conftest import Place
from tests.server.store.samples import Game, arrival, dropped, owned, profile, vitals

app = typer.Typer()
for verb in (database.role, database.backup, database.restore):
    app.command()(verb)


def run(place, *arguments):
    result = CliRunner().invoke(
        app,
        [*map(str, arguments), "--data", str(place.settings.data)],
        env={"LOSTTRAIL_DATABASE_URL": place.url},
        catch_exceptions=False,
    )
    assert result.exit_code == 0, result.output
    return result.output


def refusal(place, *arguments):
    with pytest.raises(OperatorError) as caught:
        run(place, *arguments)
    return str(caught.value)


@pytest.fixture
def backup_file(tmp_path):
    """A backup of the first format."""
    source = Place(tmp_path / "source")
    source.load_first_format()
    run(source, "backup", tmp_path / "game 100%?.backup")
    return tmp_path / "game 100%?.backup"


def test_role_is_set_and_audited_only_while_the_server_is_stopped(place):
    place.load_first_format()
    with place.opened():
        assert "stop that one first" in refusal(place, "role", "bob", "admin")
    assert run(place, "role", "bOB", "Builder") == "Bob's role is now builder (it was player).\n"
    assert "already" in run(place, "role", "bob", "builder")
    assert "No one is called Cy" in refusal(place, "role", "cy", "admin")
    assert place.rows("SELECT role FROM profiles ORDER BY name") == [("admin",), ("builder",)]
    assert place.rows("SELECT staff, action FROM audit ORDER BY id")[1:] == [
        ("(console)", "role Bob builder")
    ]
    place.run("DELETE FROM vitals")
    assert "damaged" in refusal(place, "role", "bob", "admin")


def test_no_database_is_made_where_there_was_none(place, tmp_path):
    complaint = "holds no game" if place.url else "no such file"
    assert complaint in refusal(place, "backup", tmp_path / "copy")
    assert complaint in refusal(place, "role", "ann", "admin")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("other_place", ["sqlite", "postgres"], indirect=True)
async def test_a_running_game_moves_between_databases(place, other_place, tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "ROWS_PER_STATEMENT", 2)
    file = tmp_path / "copy"
    place.load_first_format()
    place.run("UPDATE profiles SET skills = 'damaged, and kept' WHERE name = 'Bob'")
    with place.opened() as store:
        assert await Game(store).commit(**arrival("Cy", 8, 9))
        with place.locked():
            assert "Backed up 3 characters" in run(place, "backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert "Restored 3 characters" in run(other_place, "restore", file)
    assert other_place.contents(METADATA.tables) == place.contents(METADATA.tables)
    assert {file.name for file in tmp_path.iterdir()} == {"copy", "data", "other"}


def test_a_backup_of_postgres_is_of_one_instant(postgres_place, tmp_path, monkeypatch):
    postgres_place.load_first_format()
    before, upsert = postgres_place.contents(), bulk.upsert_values

    def play_on(*arguments):
        postgres_place.run("UPDATE vitals SET coins = coins + 1")
        upsert(*arguments)

    monkeypatch.setattr(bulk, "upsert_values", play_on)
    copy = Place(tmp_path)
    run(postgres_place, "backup", copy.file)
    assert copy.contents() == before != postgres_place.contents()


def test_backup_overwrites_nothing(sqlite_place, tmp_path):
    sqlite_place.load_first_format()
    (tmp_path / "copy").write_text("precious")
    assert "already exists" in refusal(sqlite_place, "backup", tmp_path / "copy")
    assert (tmp_path / "copy").read_text() == "precious"
    assert "no folder" in refusal(sqlite_place, "backup", tmp_path / "nowhere" / "copy")


def test_restore_needs_an_empty_database_and_a_stopped_server(place, backup_file):
    with place.opened():
        assert "stop that one first" in refusal(place, "restore", backup_file)
    place.run("INSERT INTO notices VALUES ('motd', 'mine')")
    before = place.contents()
    assert "already holds a game" in refusal(place, "restore", backup_file)
    assert place.contents() == before


def test_restore_refuses_what_is_no_backup(sqlite_place, backup_file):
    whole = backup_file.read_bytes()
    for contents, complaint in {
        b"": "holds no game",
        b"dear diary" * 99: "not a database",
        whole[: len(whole) // 2]: "malformed",
        whole[:-4096] + b"\xff" * 4096: "malformed|damaged",
    }.items():
        backup_file.write_bytes(contents)
        with pytest.raises(OperatorError, match=complaint):
            run(sqlite_place, "restore", backup_file)
    assert "no such file" in refusal(sqlite_place, "restore", backup_file.with_name("absent"))
    assert "it is a folder" in refusal(sqlite_place, "restore", backup_file.parent)
    assert not sqlite_place.settings.data.exists()


def test_an_older_backup_is_migrated_and_left_unchanged(place, backup_file, later_release):
    before = backup_file.read_bytes()
    later_release()
    run(place, "restore", backup_file)
    assert place.rows("SELECT coins FROM vitals") == [(550,), (550,)]
    assert backup_file.read_bytes() == before


def test_text_that_is_not_utf8_does_not_stop_a_restore(place, tmp_path):
    source = Place(tmp_path / "source")
    source.load_first_format()
    source.run(
        "UPDATE profiles SET skills = x'ff', race = CAST(x'61ff' AS text) WHERE name = 'Bob'"
    )
    assert "Restored 2 characters" in run(place, "restore", source.file)
    assert place.rows("SELECT skills, race FROM profiles WHERE name = 'Bob'") == [
        ("\ufffd", "a\ufffd")
    ]


def test_a_stale_file_is_not_taken_for_a_game_that_has_moved(place, backup_file, tmp_path):
    stale = Place(place.settings.data)
    stale.load_first_format()
    moved = Place(place.settings.data, place.url or f"sqlite:///{tmp_path}/moved.db")
    run(moved, "restore", backup_file)
    for verb in (("backup", tmp_path / "copy"), ("role", "bob", "admin")):
        assert "LOSTTRAIL_DATABASE_URL is not set" in refusal(stale, *verb)
    with pytest.raises(OperatorError, match="LOSTTRAIL_DATABASE_URL is not set"):
        stale.opened()
    assert "is not set" in refusal(stale, "backup", tmp_path / "copy")
    stale.file.unlink()
    run(stale, "restore", backup_file)
    assert "Backed up 2" in run(stale, "backup", tmp_path / "copy")


def test_a_game_moves_back_to_the_file_that_it_left(place, tmp_path):
    home = Place(place.settings.data)
    away = Place(place.settings.data, place.url or f"sqlite:///{tmp_path}/losttrail.db")
    home.load_first_format()
    run(home, "backup", tmp_path / "out")
    run(away, "restore", tmp_path / "out")
    elsewhere = Place(tmp_path, place.url)
    elsewhere.run("UPDATE vitals SET coins = 7; DELETE FROM belongings WHERE id = 1")
    run(away, "backup", tmp_path / "back")
    shown = run(home, "restore", tmp_path / "back")
    assert home.contents(METADATA.tables) == elsewhere.contents(METADATA.tables)
    with home.opened():
        pass
    assert "already holds a game" in refusal(home, "restore", tmp_path / "back")
    [home.file] = home.settings.data.glob("*before-move*")
    assert str(home.file) in shown
    assert home.rows("SELECT coins FROM vitals") == [(55,), (55,)]


@pytest.mark.parametrize(
    ("since", "held", "kept"),
    [
        ("UPDATE vitals SET coins = 15 WHERE name = 'Ann'", 15, 15),
        ("UPDATE vitals SET coins = 900 WHERE name = 'Ann'", 900, 55),
        ("UPDATE vitals SET coins = 'many' WHERE name = 'Ann'", 0, 0),
        ("DELETE FROM vitals WHERE name = 'Ann'; DELETE FROM profiles WHERE name = 'Ann'", 0, 0),
    ],
)
def test_a_character_s_coins_are_made_anew_only_on_request(
    sqlite_place, backup_file, since, held, kept
):
    sqlite_place.load_first_format()
    sqlite_place.run(since)
    restore = ("restore", backup_file, "--character", "ann")
    coins = "SELECT coins FROM vitals WHERE name = 'Ann'"
    shown = run(sqlite_place, *restore)
    assert sqlite_place.rows(coins) == [(kept,)]
    assert (f"Left out {55 - kept} coins" in shown) == (held < 55)
    shown = run(sqlite_place, *restore, "--create-coins")
    assert sqlite_place.rows(coins) == [(55,)]
    [*_, (audited,)] = sqlite_place.rows("SELECT action FROM audit ORDER BY id")
    for text in (shown.lower(), audited):
        assert (f"created {55 - kept} coins" in text) == (held < 55)


def test_a_killed_backup_leaves_no_draft_for_long(sqlite_place, tmp_path, monkeypatch):
    sqlite_place.load_first_format()
    (folder := tmp_path / "backups").mkdir()
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr(SqliteDatabase, "copy_to", lambda *_: os.kill(os.getpid(), signal.SIGTERM))
        run(sqlite_place, "backup", folder / "copy")
    assert list(folder.iterdir()) == []

    (folder / "losttrail-unfinished-killed").mkdir()
    (folder / "losttrail-unfinished-killed" / "draft.db").touch()
    with backups._scratch_file(folder) as under_way:
        run(sqlite_place, "backup", folder / "copy")
        assert set(folder.iterdir()) == {folder / "copy", under_way.parent}


async def test_one_character_comes_back_and_nothing_is_doubled(place, tmp_path):
    file = tmp_path / "monday"
    with place.opened() as store:
        game = Game(store)
        before = arrival("Ann", 1, 2, 3, 4, 5, 6)
        before["belongings"] |= {
            1: owned(1, "Ann", "weapon"),
            3: owned(3, "Ann") | {"container": 2},
        }
        before["profiles"]["Ann"]["role"] = "admin"
        assert await game.commit(**before)
        run(place, "backup", file)
        since = {
            1: None,
            2: owned(2, "Bob"),
            3: None,
            4: dropped(4).model_dump() | {"kind": "cellar/cleaver"},
            6: owned(6, "Bob") | {"kind": "cellar/tonic"},
            7: owned(7, "Ann", "weapon"),
            8: dropped(8).model_dump() | {"container": 4},
        }
        assert await game.commit(**arrival("Bob"))
        assert await game.commit(
            profiles={"Ann": profile("Ann", password_hash="newer")},
            vitals={"Ann": vitals("Ann", coins=0, level=1)},
            belongings=since,
        )
        assert "stop that one first" in refusal(place, "restore", file, "--character", "ann")
    place.run("UPDATE profiles SET skills = '{' WHERE name = 'Ann'")
    assert run(place, "restore", file, "--character", "ann").splitlines() == [
        f"Restored Ann from {file}: level 3, 0 coins and 5 items.",
        "Ann had 0 coins until now. The password and role are unchanged.",
        "Left out 55 coins, which others may have now (see `events Ann`). "
        "To make them anew, run this again with --create-coins.",
        "Kept 1 item gained since the backup.",
        "Left out cellar/cleaver, which Bob has now.",
    ]
    assert place.rows("SELECT id, owner, slot, container FROM belongings ORDER BY id") == [
        (1, "Ann", "weapon", None),
        *[(number, owner, None, None) for number, owner in enumerate(OWNERS_AFTERWARDS, 2)],
    ]
    with place.opened() as store:
        ann = await store.read_character("Ann")
    assert ann.profile.model_dump() == profile("Ann", password_hash="newer")
    assert place.rows("SELECT staff FROM audit") == [("(console)",)]


OWNERS_AFTERWARDS = ("Bob", "Ann", "Ann", "Ann", "Bob", "Ann", None, "Ann")


def test_a_deleted_character_comes_back_unless_the_name_is_taken(sqlite_place, backup_file):
    restore = ("restore", backup_file, "--character")
    assert "no such file" in refusal(sqlite_place, *restore, "ann")
    sqlite_place.load_first_format()
    sqlite_place.run(
        "DELETE FROM profiles WHERE name = 'Ann'; DELETE FROM vitals WHERE name = 'Ann';"
        "DELETE FROM belongings; UPDATE profiles SET created_at = created_at + 1"
    )
    assert "No one is called Cy in" in refusal(sqlite_place, *restore, "cy")
    assert "someone else has the name" in refusal(sqlite_place, *restore, "bob")
    assert "back as a player" in run(sqlite_place, *restore, "ann")
    assert sqlite_place.rows("SELECT role FROM profiles") == [("player",), ("player",)]
    assert sqlite_place.rows("SELECT id FROM belongings") == [(1,), (2,)]
