"""Opening a database, and the refusals when it cannot be used."""

import os
import socket
import subprocess
import sys

import pytest

from server.errors import OperatorError
from server.settings import Settings
from server.store.store import Store
from tests.postgres import PASSWORD


def refusal(settings):
    with pytest.raises(OperatorError) as caught:
        Store.open(settings)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_second_server_is_refused_until_the_first_stops(place):
    with place.opened():
        assert "another Losttrail server" in refusal(place.settings)
    with place.opened() as store:
        assert not store.startup_state().has_admin


@pytest.mark.parametrize("existing", [False, True])
def test_the_data_is_private_and_durable(sqlite_place, existing):
    umask = os.umask(0)
    try:
        if existing:
            sqlite_place.load_first_format()
        with sqlite_place.opened() as store, store.database.writer.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
            assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
            folder = sqlite_place.settings.data
            assert folder.stat().st_mode & 0o777 == 0o700
            files = {file.name: file.stat().st_mode & 0o777 for file in folder.iterdir()}
            assert files.keys() >= {f"losttrail.db{end}" for end in ("", "-wal", "-shm", ".lock")}
            assert set(files.values()) == {0o600}
    finally:
        os.umask(umask)


def test_a_folder_that_holds_other_things_is_not_shut(tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o755)
    Store.open(Settings(data=tmp_path)).close()
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "it is a file" in refusal(Settings(data=tmp_path / "file"))
    assert "not a directory" in refusal(Settings(data=tmp_path / "file" / "data"))


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_an_unwritable_folder_or_file(sqlite_place):
    sqlite_place.load_first_format()
    sqlite_place.settings.data.chmod(0o500)
    assert "may not write to" in refusal(sqlite_place.settings)
    sqlite_place.settings.data.chmod(0o700)
    sqlite_place.file.chmod(0o400)
    assert "may not write to" in refusal(sqlite_place.settings)
    sqlite_place.file.chmod(0o600)
    with sqlite_place.opened() as store, store.database.writer.begin() as connection:
        connection.exec_driver_sql("DELETE FROM notices")


def test_a_file_that_is_no_database_is_left_alone(sqlite_place):
    sqlite_place.file.parent.mkdir()
    sqlite_place.file.write_text("my diary\n" * 99)
    assert "not a database" in refusal(sqlite_place.settings)
    assert sqlite_place.file.read_text() == "my diary\n" * 99


def test_a_file_that_was_emptied_or_lost_starts_no_new_game(sqlite_place):
    sqlite_place.file.parent.mkdir()
    sqlite_place.file.touch()
    log = sqlite_place.file.with_name("losttrail.db-wal")
    log.write_text("the last hour")
    assert "the file is empty" in refusal(sqlite_place.settings)
    sqlite_place.file.unlink()
    assert "it is gone" in refusal(sqlite_place.settings)
    assert log.read_text() == "the last hour"


def test_commits_wait_for_the_disk_whatever_postgres_is_set_to(postgres, postgres_place):
    name = postgres_place.url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
    with postgres_place.opened() as store, store.database.writer.connect() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_another_program_s_database_is_refused(place):
    place.run("CREATE TABLE alembic_version (version_num text)")
    assert "another program" in refusal(place.settings)


def test_a_missing_table_is_found_at_the_start(sqlite_place):
    Store.open(sqlite_place.settings).close()
    sqlite_place.run("DROP TABLE vitals")
    assert "the table vitals is missing" in refusal(sqlite_place.settings)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("hunter2", "is not a URL"),
        ("postgresql://ann:hunter2/game", "is not a URL"),
        ("postgresql://ann:a@hunter2@127.0.0.1/game", "%40"),
        ("mysql://ann:hunter2@127.0.0.1/game", "neither"),
        ("sqlite://", "neither"),
        ("sqlite:///:memory:", "neither"),
    ],
)
def test_a_bad_url(tmp_path, url, complaint):
    message = refusal(Settings(data=tmp_path, database_url=url))
    assert complaint in message
    assert "hunter2" not in message


def test_an_sqlite_url(tmp_path):
    Store.open(Settings(data=tmp_path, database_url=f"sqlite:///{tmp_path}/my game.db")).close()
    assert (tmp_path / "my game.db").stat().st_size


def test_an_unreachable_postgres(tmp_path):
    pytest.importorskip("psycopg")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ann:hunter2@127.0.0.1:{deaf.getsockname()[1]}/game"
        message = refusal(Settings(data=tmp_path, database_url=url))
    assert "refused" in message
    assert "hunter2" not in message


def test_a_wrong_password_or_encoding(tmp_path, postgres):
    url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    assert "LATIN1" in refusal(Settings(data=tmp_path, database_url=url))
    message = refusal(Settings(data=tmp_path, database_url=url.replace(PASSWORD, "hunter2")))
    assert "authentication failed" in message
    assert "hunter2" not in message


def test_a_missing_psycopg(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "server.store.postgres", raising=False)
    assert "pip install" in refusal(Settings(data=tmp_path, database_url="postgresql:///game"))


def test_a_fresh_or_current_database_opens_without_alembic(tmp_path):
    script = (
        "import sys; from server.settings import Settings; from server.store.store import Store\n"
        "for _ in range(2): Store.open(Settings(data=sys.argv[1])).close()\n"
        "assert not {'alembic', 'psycopg'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, timeout=60)
