"""`talents`, `choose` and `retrain`, and what lasts of each choice."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import WORLD_WITH_HOUSE_RULES, running
from world.characters.training import gain_experience

REWARDS = """
creatures:
  gnat: {name: a gnat, level: 1, health: 1, armor: {rating: -500}, rewards: [band, cellar/tonic]}
items:
  band: {name: a tin band, armor: {slot: ring}, perk: {name: Heavy, rules: [{damage_dealt: 30%}]}}
spawns: [{creature: gnat, room: cellar/stairs, respawn: 1h}]
"""


@pytest.fixture(scope="module")
def catalog():
    heading = WORLD_WITH_HOUSE_RULES["world.yaml"] + "house_rules: [poise, answers, talents]\n"
    return load_texts(WORLD_WITH_HOUSE_RULES | {"world.yaml": heading, "zones/z.yaml": REWARDS})


@pytest.fixture
async def stage(tmp_path, catalog):
    async with running(tmp_path, catalog) as stage:
        yield stage


async def test_a_talent_is_offered_stored_explained_and_given_back(stage):
    ann = await stage.sign_up("Ann", "warrior", gmcp=True, modules=("panel",))
    gain_experience(stage.game.world, ann.character, 1400)
    assert "less damage dealt (target aggression above 70)." in " ".join(
        (await ann.type("talents")).split()
    )
    await ann.type(ann.gmcp("Panel.Offer")[-1]["choices"][1]["command"], "save")
    assert await ann.replies("choose pursuer") == ["choose-nothing"]
    await stage.restart(crash=True)
    assert "Perks: Blow for Blow." in await ann.type("score")
    await stage.restart()
    ann.character.progress.coins = 100
    assert "Pursuer" in await ann.type("up", "retrain talents")
    assert (ann.character.progress.coins, ann.character.stats.perks) == (0, None)


async def test_a_reward_survives_a_crash_and_is_given_once(stage):
    ann = await stage.sign_up("Ann", "warrior")
    assert "Choose your reward for the gnat" in await ann.type("kill gnat", "save")
    await stage.restart(crash=True)
    await ann.type("choose band", "wear band", "save")
    await stage.restart(crash=True)
    assert await ann.replies("choose band") == ["choose-nothing"]
    assert "Heavy: 30% more damage dealt." in await ann.type("look band")
    assert "Your Heavy makes it 130% of that." in await ann.type("north", "kill dummy", "why")
