"""What players and clients are shown of a foe's parts, clock, bearing and party."""

from functools import cache

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running
from tests.server.playground import TEXTS, after, ogre_of
from tests.worlds import ScriptedDice
from world.fighting.actions import order_move

ENCOUNTER = """\
    aggression: 97
    moves: [punish]
    tactics: [use pin]
    encounter:
      breaks: {arm: 1%}
      clock: [{at: 10s, effect: roused}, {at: 20s, effect: furious}]
      rhythm: [90]
      party: {health: 50%, swings: 50%}
"""
MOVES = """
moves:
  punish: {needs: arm, when: target aggression above 70 for 8s, says: "{actor} [punish] {target}."}
  pin: {windup: 4s, warning: "{actor} [pin] {target}!", taken_by_ally: yes, damage: 2000%,
    cooldown: 1m}
  cave-in: {windup: 4s, warning: "{actor} [shake] the roof!"}
"""


@cache
def catalog(growth="50%"):
    encounter = ENCOUNTER.replace("health: 50%", f"health: {growth}")
    cellar = TEXTS["zones/cellar.yaml"].replace("    aggression: 97\n", encounter) + MOVES
    return load_texts(TEXTS | {"zones/cellar.yaml": cellar})


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path / "data", catalog()) as stage:
        stage.game.world.dice = ScriptedDice()
        yield stage


@pytest.fixture
async def cal(stage):
    cal = await stage.sign_up("Cal", gmcp=True)
    await cal.type("east")
    return cal


def unwrapped(text):
    return " ".join(text.split())


async def join_in(stage, cal):
    dee = await stage.sign_up("Dee")
    await dee.type("east", "group cal")
    await cal.type("group dee")
    await dee.type("kill ogre")


async def break_arm(stage, player):
    """Start the fight with a swing that breaks the ogre's arm."""
    ogre_of(stage).encounter.part_damage["arm"] = 999
    stage.game.world.dice.rolls.append(100)
    return unwrapped(await player.type("aim arm", "kill ogre"))


async def test_look_and_odds_say_what_a_part_and_the_clock_will_do(stage, cal):
    ogre_of(stage).encounter.part_damage["arm"] = 400
    for command in ("look ogre", "odds ogre"):
        text = unwrapped(await cal.type(command))
        assert "arm is 40% broken" in text and "(25% less damage dealt) and unable to use" in text
        assert "roused (25% more damage dealt) after 10 seconds" in text
    assert "Only with your aggression above 70 for 8 seconds." in text
    assert "swings at it" in text


async def test_odds_prices_a_windup_that_a_reaction_ordered(stage, cal):
    await cal.type("kill ogre")
    order_move(stage.game.world, ogre_of(stage), "cellar/cave-in")
    await stage.pass_time(3)
    assert "Cave in: hits" in await cal.type("odds")


async def test_a_broken_part_shows_in_odds_why_and_gmcp(stage, cal):
    assert "You break the cave ogre's arm!" in await break_arm(stage, cal)
    await after(cal, 2)
    assert "Punish:" not in await cal.type("odds")
    assert "own state makes it 75% of that" in unwrapped(await cal.type("why"))
    [foe] = cal.gmcp("Combat.Foes")[-1]["foes"]
    assert [(part["part"], part["percent"]) for part in foe["breakable"]] == [("arm", 100)]
    assert (foe["clock"]["stage"], foe["bearing"]) == (0, "pressing")


async def test_an_encounter_outlasts_a_restart_that_changes_its_growth(stage, cal):
    await break_arm(stage, cal)
    await join_in(stage, cal)
    assert ogre_of(stage).stats.max_health == 150_000
    await stage.restart(catalog("100%"))
    assert "is roused" in await after(cal, 11)
    ogre = ogre_of(stage)
    assert (ogre.stats.max_health, ogre.encounter.broken) == (200_000, ("arm",))
    assert cal.gmcp("Combat.Foes")[-1]["foes"][0]["party"] == 2


async def test_recap_lists_the_turning_points(stage, cal):
    await break_arm(stage, cal)
    await join_in(stage, cal)
    await after(cal, 11)
    recap = await cal.type("recap")
    assert "you broke the cave ogre's arm" in recap and "grew to fight 2" in recap
    assert "At 10 s, the cave ogre became roused." in recap


async def test_a_summary_tells_of_a_move_that_punishes_a_long_stay(stage, cal):
    await cal.type("combat summary", "aggression 100", "kill ogre")
    assert "punishes you" not in await after(cal, 7)
    assert "punishes you" in await after(cal, 20)


async def test_recap_does_not_blame_the_target_of_a_blow_that_an_ally_had_to_take(stage, cal):
    await cal.type("kill ogre")
    await join_in(stage, cal)
    assert "Your own guard will not stop it" in await after(cal, 7)
    recap = unwrapped(await cal.type("recap"))
    assert "pin called for an ally's guard" in recap
    assert cal.character.health < 0.9 * cal.character.stats.max_health
    assert recap.count("pin") == 1
