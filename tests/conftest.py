import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Engine, event
from sqlalchemy.dialects.sqlite.base import SQLiteDialect
from sqlalchemy.util import LRUCache

from content.loading.garbage_collector import collector_paused, exempt_from_collection

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# For a long hunt: `pytest -k test_fuzz --hypothesis-profile exploring`, over and over.
settings.register_profile(
    "exploring", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)


@pytest.fixture(autouse=True, scope="session")
def scratch_cache(tmp_path_factory):
    """Keep the simulator's verdicts out of the cache of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def shared_sql_cache():
    """Compile each SQLite statement once, and not once for every test's database.

    That saves a tenth of the server tests' time. A dialect is part of the cache's key, so all of
    SQLite's are made to compare equal.
    """
    compiled = LRUCache(2000)

    def use_shared_cache(connection):
        if isinstance(connection.dialect, SQLiteDialect):
            connection.execution_options(compiled_cache=compiled)

    event.listen(Engine, "engine_connect", use_shared_cache)
    SQLiteDialect.__eq__ = lambda one, other: type(one) is type(other)
    SQLiteDialect.__hash__ = lambda dialect: hash(type(dialect))


def pytest_configure():
    """Keep compiled modules, or each of the many processes that tests start compiles its own."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_xdist_auto_num_workers():
    """Run one worker more than there are cores, since many tests wait for a disk or a process."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Import the tests with the garbage collector off, and have it skip all of that afterwards."""
    with collector_paused():
        collected = yield
        exempt_from_collection()
    gc.set_threshold(20_000, 10, 10)
    return collected
