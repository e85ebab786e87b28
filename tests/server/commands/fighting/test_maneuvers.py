import re

import pytest

from content.loading.loader import load_texts
from tests.server import playground
from tests.server.harness import running
from tests.worlds import ScriptedDice
from world.fight_state.effects import apply_effects

TEXTS = {
    "world.yaml": playground.TEXTS["world.yaml"].replace(
        "tables:\n", "tables:\n  moves: {chance: 100, guarded_percent: 20}\n"
    )
    + "effects: {untouchable: {name: untouchable, defense: 500}}\n"
    + "moves: {kick: {maneuver: {}, description: A boot., damage: 50%, cooldown: 1m}}\n",
    "zones/cellar.yaml": """\
rooms:
  stairs: {name: Stairs, exits: {north: shop, east: den}}
  shop: {name: Shop, safe: yes}
  den: {name: Den, exits: {west: stairs, north: shop}}
moves:
  maul: {windup: 4s, warning: "{actor} [heave] a club!", damage: 500%, cooldown: 10m}
  chop: {windup: 4s, warning: "{actor} [lift] an arm!", stopped_by: arm, cooldown: 10m}
creatures:
  ogre: {name: an ogre, level: 1, health: 5000, moves: maul, swing_time: 2s, armor: {rating: 0},
    pdr: 0, weapon: {rating: 900, damage: 10}}
  troll: {name: a troll, level: 1, health: 5000, moves: chop, armor: {rating: 0}, pdr: 0}
spawns: [{creature: ogre, room: stairs}, {creature: troll, room: stairs}]
""",
}


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path / "data", load_texts(TEXTS)) as stage:
        stage.game.world.dice = ScriptedDice()
        yield stage


@pytest.mark.parametrize("detail", ["full", "brief", "summary"])
async def test_a_warning_comes_at_once_and_shows_in_the_prompt(stage, ann, detail):
    await ann.type(f"combat {detail}", "kill ogre")
    await stage.pass_time(1)
    screen = ann.read()
    assert "The ogre heaves a club!\nA heavy blow lands in 4 seconds: `guard`.\n" in screen
    assert screen.endswith("[guard!] > ")
    reply = await ann.type("guard")
    assert reply.startswith("You will guard on your next turn.")
    assert reply.endswith("[guard: ready] > ")
    await stage.pass_time(4)
    screen = ann.read()
    assert "You catch the blow on your guard." in screen and "off balance" in screen
    assert "[guard" not in screen.split("\n")[-1]


async def test_a_screen_reader_hears_the_warning_before_all_else(stage, ann):
    await ann.type("screenreader on", "kill ogre")
    await stage.pass_time(0.9)
    ann.read()
    ann.player.view.write("A long tale that is still waiting to go out.")
    stage.game.ticker.begin_tick()
    stage.game.ticker.run_timers(10)
    await stage.settle()
    assert ann.read().strip().startswith("The ogre heaves a club!\nA heavy blow lands")


async def test_gmcp_carries_the_whole_fight(stage, bob):
    cal = await stage.sign_up("Cal", gmcp=True)
    await cal.type("group bob")
    await bob.type("group cal", "assist off")
    await cal.type("kick ogre")
    await stage.pass_time(1)
    [windup] = cal.gmcp("Combat.Windups")[-1]["windups"]
    assert (windup["kind"], windup["you"], windup["seconds"]) == ("heavy", True, 4)
    assert (windup["warning"], windup["answers"]) == ("The ogre heaves a club!", ["guard"])
    [foe] = cal.gmcp("Combat.Foes")[-1]["foes"]
    assert (foe["keyword"], foe["attacking"], foe["current"]) == ("ogre", "Cal", True)
    moves = {move["id"]: move["seconds"] for move in cal.gmcp("Char.Moves")[-1]["moves"]}
    assert (moves["kick"], moves["guard"]) == (60, 0)
    members = cal.gmcp("Group.Members")[-1]["members"]
    assert [(one["name"], one["attackers"]) for one in members] == [
        ("Cal", ["an ogre"]),
        ("Bob", []),
    ]
    assert "attacked by the ogre" in await bob.type("group")
    await cal.type("guard")
    await stage.pass_time(3)
    assert cal.gmcp("Char.Effects")[-1]["effects"][0]["id"] == "on-guard"
    await bob.type("north")
    await stage.pass_time(2)
    assert cal.gmcp("Char.Effects")[-1] == {"effects": []}
    assert cal.gmcp("Combat.Windups")[-1] == {"windups": []}
    assert not cal.gmcp("Group.Members")[-1]["members"][1]["here"]


@pytest.mark.parametrize(
    "line",
    ["strike arm", "strike at the left arm", "strike arms of troll", "strike the troll's arm"],
)
async def test_a_strike_finds_the_foe_that_is_winding_up(stage, ann, line):
    await ann.type("kill troll")
    await stage.pass_time(2.5)
    assert (await ann.type("kill ogre", line)).endswith("[stop it: ready] > ")
    await stage.pass_time(3)
    assert "The troll's chop is stopped!" in ann.read()


async def test_odds_price_moves_and_why_explains_them(stage, ann):
    prices = " ".join((await ann.type("odds ogre")).split())
    full, guarded = map(
        float, re.search(r"Maul: hits 99% for (\S+)\. With `guard`, (\S+)\.", prices).groups()
    )
    assert guarded == pytest.approx(full / 5, rel=0.1) and re.search(r"kick 99% \d", prices)
    assert "Stopped by `strike arm` 99% or `bash` 99%" in " ".join(
        (await ann.type("odds troll")).split()
    )
    await ann.type("aggression 60", "kill ogre")
    await stage.pass_time(1)
    await ann.type("guard")
    await stage.pass_time(4)
    why = " ".join((await ann.type("why")).split())
    assert "The last maul at you" in why and "which your aggression of 60% leaves" in why
    assert "The maul does 500% of a plain swing. Your guard leaves 20% of that." in why
    assert re.search(r"60% of rating \d+ \(\d+, by your aggression\)", why)


async def test_a_recap_adds_up_to_the_wounds_and_names_each_answer(stage, ann):
    assert "recap-no-fight" in await ann.replies("recap")
    await ann.type("kill ogre")
    ogre = ann.character.combat.target
    await stage.pass_time(1)
    await ann.type("evade")
    await stage.pass_time(8)
    dealt, taken = (
        ogre.stats.max_health - ogre.health,
        ann.character.stats.max_health - ann.character.health,
    )
    await ann.type("flee east")
    assert ann.character.room.id == "cellar/den"
    recap = " ".join((await ann.type("recap")).split())
    assert f"You {dealt} {taken} 0 The ogre {taken} {dealt} 0" in recap
    assert "the ogre's maul called for a guard: you evaded, in vain; it did " in recap
    assert f"Your dice gave {dealt} damage, where the average is" in recap


async def test_a_recap_tells_a_missed_answer_from_none_and_waits_for_the_blow(stage, ann):
    await ann.type("kill troll")
    await stage.pass_time(2.5)
    assert "called for stopping: it has yet to land." in " ".join((await ann.type("recap")).split())
    troll = ann.character.combat.target
    apply_effects(stage.game.world, troll, {"untouchable": 100})
    await ann.type("strike arm")
    await stage.pass_time(4)
    assert "You fail to stop it." in ann.read()
    assert "stopping: you tried, and missed; it did" in " ".join((await ann.type("recap")).split())


async def test_a_cooldown_a_lost_weapon_and_standing_aside_outlast_a_logout(stage, ann):
    await ann.type("assist off", "kick troll")
    await stage.pass_time(2)
    await ann.type("flee north")
    apply_effects(stage.game.world, ann.character, {"disarmed": 50})
    await ann.type("quit")
    ann = await stage.log_in("ann")
    assert (
        re.search(r"kick +in 58 s", await ann.type("moves")) and ann.character.progress.stands_aside
    )
    await stage.pass_time(5)
    assert "recover your grip" in ann.read() and "weapon" in ann.character.equipment


async def test_a_worlds_own_maneuver_has_help_and_serves_in_a_tactic(stage, ann):
    assert "A boot. It does 50% damage. It is ready again after 1m." in await ann.type("help kick")
    assert "1. use kick when target stunned" in await ann.type("tactic kick when target stunned")
    assert "no maneuver called maul" in await ann.type("tactic use maul")
    assert "tactic-needs-part" in await ann.replies("tactic strike when target winding up")
