import pytest

from tests.worlds import Stage


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def world(stage):
    return stage.world


@pytest.fixture
def ann(stage):
    return stage.player("Ann")


@pytest.fixture
def bob(stage):
    return stage.player("Bob")


@pytest.fixture
def fencer(stage):
    """An archer whose total defense is 100 less the aggression that it defends with."""
    return stage.player(gear=["bow"], skills={"parry": 20})


@pytest.fixture
def rat(stage):
    return stage.creature()
