import pytest


@pytest.fixture
def logs():
    """Override the usual check of the log. No game runs here, so a test captures it if it cares."""
