"""A private, throw-away PostgreSQL cluster on loopback, which tests may stop and start.

Every test under tests/server can use the fixtures `postgres` and `postgres_url`. They skip unless
LOSTTRAIL_TEST_POSTGRES_BIN names the folder of PostgreSQL's programs. Each pytest-xdist worker has
a cluster of its own, so a restart disturbs no other test.
"""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

VARIABLE = "LOSTTRAIL_TEST_POSTGRES_BIN"
PROGRAMS = os.environ.get(VARIABLE)
PASSWORD = "s3cret-of-the-cluster"


class Cluster:
    def __init__(self, programs, folder):
        self.programs = programs
        self.folder = folder
        self.running = False
        self._numbers = itertools.count(1)
        self._databases = []
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        self._run(
            *("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", "--username=losttrail"),
            *("--auth=password", "--pwfile=password"),
        )
        with (folder / "data" / "postgresql.conf").open("a") as configuration:
            configuration.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                "unix_socket_directories = ''\nfsync = off\nshared_buffers = 16MB\n"
            )

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--log=log")
            self.running = True

    def stop(self, mode="fast"):
        """Stop the cluster. The mode `immediate` acts as a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")
            self.running = False

    def url(self, database):
        return f"postgresql://losttrail:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        """Create an empty database, and return its URL."""
        self.start()
        name = f"game{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        self._databases.append(name)
        return self.url(name)

    def drop_databases(self):
        self.start()
        while self._databases:
            self.execute(f"DROP DATABASE IF EXISTS {self._databases.pop()} WITH (FORCE)")

    def kill_connections(self):
        self.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE application_name = 'losttrail'"
        )

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, "--pgdata=data", *arguments],
            cwd=self.folder,
            user=self._user,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="session")
def postgres_cluster():
    if not PROGRAMS:
        pytest.skip(f"set {VARIABLE} to the folder of PostgreSQL's programs")
    # Not under pytest's own temporary folder, which the postgres user may not enter.
    with tempfile.TemporaryDirectory(prefix="losttrail-postgres-") as folder:
        cluster = Cluster(Path(PROGRAMS).resolve(), Path(folder))
        try:
            yield cluster
        finally:
            cluster.stop("immediate")


@pytest.fixture
def postgres(postgres_cluster):
    """The cluster. A test's databases are dropped as it ends.

    Each is hundreds of files, which are far slower to delete once they have reached the disk.
    """
    yield postgres_cluster
    postgres_cluster.drop_databases()


@pytest.fixture
def postgres_url(postgres):
    """An empty database of the test's own."""
    return postgres.new_database()
