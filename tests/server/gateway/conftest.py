import pytest


@pytest.fixture
def logs():
    """No game runs here, so each test that cares captures the log itself."""
