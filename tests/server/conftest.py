import pytest
from structlog.testing import capture_logs

from tests.postgres import postgres, postgres_cluster, postgres_url  # noqa: F401
from tests.server.harness import running


@pytest.fixture(autouse=True)
def logs():
    """The game logs a fault and plays on, so look for one. A test clears any that it expects."""
    with capture_logs() as entries:
        yield entries
    assert [entry for entry in entries if entry["log_level"] in ("error", "exception")] == []


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path / "data") as stage:
        yield stage


@pytest.fixture
async def ann(stage):
    return await stage.sign_up("Ann")


@pytest.fixture
async def bob(stage, ann):
    terminal = await stage.sign_up("Bob")
    ann.read()
    return terminal


@pytest.fixture
async def root(stage):
    return await stage.sign_up("Root", role="admin", address="198.51.100.1")
