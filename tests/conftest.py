import gc

import pytest
from hypothesis import HealthCheck, settings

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


def pytest_collection_finish():
    """Freeze what has been imported, so that garbage collections skip it."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
