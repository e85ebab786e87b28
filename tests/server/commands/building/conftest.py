import pytest

from tests.server.commands.building.volunteers import volunteering


@pytest.fixture
async def cast(tmp_path):
    async with volunteering(tmp_path) as everyone:
        yield everyone
