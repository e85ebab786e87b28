"""What GMCP tells a client of the choices in a fight: answers, their prices, and settings."""

import pytest

from content.loading.loader import load_texts
from tests.server.gateway.web.page.seat import WORLD
from tests.server.harness import running

PAGE = {"gmcp": True, "modules": ("char", "combat", "panel")}


@pytest.fixture
async def ann(tmp_path):
    async with running(tmp_path, load_texts(WORLD)) as stage:
        yield await stage.sign_up("Ann", **PAGE)


def windup(terminal):
    return terminal.gmcp("Combat.Windups")[-1]["windups"][0]


async def test_a_wind_up_prices_taking_it_and_offers_a_stance_only_to_its_target(ann):
    bob = await ann.stage.sign_up("Bob", **PAGE)
    await ann.type("east", "kill ogre")
    while not ann.character.combat.target.combat.windup:
        await ann.stage.pass_time(0.5)
    await bob.type("east", "kill ogre")
    guard = windup(ann)["prices"][0]
    assert windup(ann)["unanswered"] > guard["damage"] > 0
    assert "strike arm" in windup(bob)["answers"]
    assert "guard" not in windup(bob)["answers"]
    assert "unanswered" not in windup(bob)
    for answer in ("guard", "strike arm"):
        await ann.type(answer)
        assert windup(ann)["chosen"] == answer


async def test_the_odds_say_which_aggression_each_roll_will_use(ann):
    await ann.type("aggression 23", "north", "kill dummy", "aggression 95")
    await ann.type("tactic aggression 40 above 1% health", "tactic aim leg above 1% health")
    odds = ann.gmcp("Panel.Odds")[-1]
    settings = [odds[key] for key in ("chosen", "swinging", "defending", "aiming")]
    assert settings == [95, 40, 23, "leg"]
    assert 23 in [row["aggression"] for row in odds["aggressions"]]


async def test_the_dead_are_told_what_being_shaken_does(ann):
    ann.character.health = 1
    await ann.type("north", "aggression 100", "kill dummy")
    while "shaken" not in ann.character.effects:
        ann.character.health = 1
        await ann.stage.pass_time(1)
    assert "shaken by death, and will fight less well" in ann.read().replace("\n", " ")
