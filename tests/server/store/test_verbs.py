import pytest
import typer
from typer.testing import CliRunner

from server.cli import data
from server.errors import OperatorError
from server.store import bulk
from tests.server.store.conftest import Place
from tests.server.store.samples import Game, arrival

app = typer.Typer()
for verb in (data.role, data.backup, data.restore):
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
    assert other_place.contents() == place.contents()
    assert {file.name for file in tmp_path.iterdir()} == {"copy", "data", "other"}


def test_a_backup_of_postgres_is_of_one_instant(postgres_place, tmp_path, monkeypatch):
    postgres_place.load_first_format()
    before, upsert = postgres_place.contents(), bulk.upsert

    def play_on(*arguments):
        postgres_place.run("UPDATE vitals SET coins = coins + 1")
        upsert(*arguments)

    monkeypatch.setattr(bulk, "upsert", play_on)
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
