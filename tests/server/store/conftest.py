import sqlite3
from contextlib import closing, contextmanager

import pytest

from server.settings import Settings
from server.store import checkpointer, database, formats
from server.store.store import Store
from tests.server.store.samples import HERE, Game

FIRST_TABLES = ("profiles", "vitals", "belongings", "sanctions", "notices", "audit")


class Place:
    """A game's database, with ways to read and change it as another program would."""

    def __init__(self, folder, url=None):
        self.url = url
        self.file = folder / "losttrail.db"
        self.settings = Settings(data=folder, database_url=url)

    @contextmanager
    def connect(self):
        if self.url:
            import psycopg

            connection = psycopg.connect(self.url, autocommit=True)
        else:
            self.file.parent.mkdir(exist_ok=True)
            connection = sqlite3.connect(self.file, isolation_level=None)
        with closing(connection):
            yield connection

    def run(self, script):
        with self.connect() as connection:
            (connection.execute if self.url else connection.executescript)(script)

    def rows(self, query):
        with self.connect() as connection:
            return connection.execute(query).fetchall()

    def contents(self, tables=FIRST_TABLES):
        with self.connect() as connection:
            return {name: set(connection.execute(f"SELECT * FROM {name}")) for name in tables}

    def load_first_format(self):
        self.run((HERE / "format_1.sql").read_text(encoding="utf-8"))

    @contextmanager
    def locked(self):
        """Hold a lock during the block, so that the store can read but not write."""
        with self.connect() as connection:
            connection.execute("BEGIN" if self.url else "BEGIN IMMEDIATE")
            if self.url:
                connection.execute("LOCK vitals IN EXCLUSIVE MODE")
            yield
            connection.execute("ROLLBACK")

    def opened(self):
        """Open the store, for use in a `with` block."""
        return closing(Store.open(self.settings))


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    """Shorten the store's waits, so that tests of failures are quick."""
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.1)
    monkeypatch.setattr(checkpointer, "REST_SECONDS", 0)
    monkeypatch.delenv("LOSTTRAIL_DATABASE_URL", raising=False)


@pytest.fixture
def sqlite_place(tmp_path):
    return Place(tmp_path / "data")


@pytest.fixture
def postgres_place(tmp_path, postgres_url):
    return Place(tmp_path / "data", postgres_url)


@pytest.fixture(params=["sqlite", "postgres"])
def place(request):
    return request.getfixturevalue(f"{request.param}_place")


@pytest.fixture
def other_place(tmp_path, request):
    """A second database, of the kind that the test's parameter names."""
    if request.param == "sqlite":
        return Place(tmp_path / "other")
    return Place(tmp_path / "other", request.getfixturevalue("postgres").new_database())


@pytest.fixture
def game(place):
    with place.opened() as store:
        yield Game(store)


@pytest.fixture
def later_release(monkeypatch):
    """A function that makes the code act as a release with one more migration."""

    def install():
        monkeypatch.setattr(formats, "FORMATS", [*formats.FORMATS, "later"])
        monkeypatch.setattr(formats, "VERSION_FOLDERS", [*formats.VERSION_FOLDERS, HERE / "later"])

    return install


@pytest.fixture
def logs():
    """Override the usual check of the log. No game runs here, so a test captures it if it cares."""
