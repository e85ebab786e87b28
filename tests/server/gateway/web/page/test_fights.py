"""Fights, on each size of screen."""

import pytest

from tests.helpers import until
from world.fighting.odds import odds_of_being_hit, odds_of_hitting
from world.items.placement import make_item
from world.runtime.staff_actions import slay

pytestmark = pytest.mark.asyncio(loop_scope="session")

ANSWERS = ("guard2 poise", "strike armfree", "bash1 poise", "interruptfree")
LINES_OF_STORY = """(() => {
  const [story] = shown("#story"), style = getComputedStyle(story);
  return (story.clientHeight - parseFloat(style.paddingBottom)) / parseFloat(style.lineHeight);
})()"""
NOTHING_IS_CUT = """shown("body, #dock, #gauges .gauge, #windup, .row, .row button")
  .every((it) => it.scrollWidth <= it.clientWidth + 1 && it.scrollHeight <= it.clientHeight + 3)"""


def percent(odds):
    return f"{float(odds.hit_chance * 100):g}%"


@pytest.mark.parametrize(("screen", "lines"), [("phone", 8), ("sideways", 5)])
async def test_a_whole_fight_fits_a_phone(seat, lines):
    await seat.sign_up()
    ann = seat.character
    make_item(seat.server.game.world, "cellar/tonic", ann, "staff")
    await seat.click("#tabs button", "Pack")
    ogre = await seat.fight_the_ogre()
    assert await seat.run(LINES_OF_STORY) >= lines
    assert await seat.run(NOTHING_IS_CUT)
    for selector, text in (
        *(("#gauges .gauge", name) for name in ("Health", "Poise")),
        *(("#target", text) for text in ("cave ogre", "arm 0%", "roused in 5m")),
        *(("#answers button", text) for text in ANSWERS),
        ("#unanswered", "dmg"),
        ("#settings input", ""),
        *(("#moves button", name) for name in ("quaff", "flee")),
    ):
        await seat.can_reach(selector, text)
    if await seat.run("matchMedia('(pointer: coarse)').matches"):
        boxes = await seat.boxes(":is(header, #dock, #foot) :is(button, input)")
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    await seat.check_access()

    await seat.click("#choose-aim")
    assert await seat.until("shown('#menu').length && shown('#answers button').every(inReach)")
    await seat.choose("leg")
    await seat.sees("#choose-aim", "aim: leg")
    await seat.click("#answers button", "guard")
    await seat.sees("#windup.ready #answers [aria-pressed=true]", "guard")
    await seat.click("#moves .more")
    await seat.sees("#menu", "evade")
    slay(seat.server.game.world, ann, ogre)
    await seat.type("")
    await seat.lacks("#menu")


async def test_a_laptop_shows_foes_and_group_and_no_control_moves_when_they_come(seat):
    controls = "#story, #dock, #entry, #gauges, #aggression, #parts, #chart"
    await seat.sign_up()
    for name in ("Bob", "Cat"):
        friend = await seat.server.sign_up(name)
        await friend.type("follow ann")
        await seat.type(f"group {name}")
        await seat.sees("#group", name)
    seat.server.character("Bob").health = 9
    await seat.type("east")
    await seat.sees("#parts")
    before = await seat.boxes(controls)
    await seat.type("kill ram", "kill ogre")
    await seat.sees("#target", "cave ogre")
    await seat.server.pass_time_until(lambda: seat.character.combat.target.combat.windup)
    await seat.sees("#windup")
    assert await seat.boxes(controls) == before
    await seat.until("shown(':is(#foes, #group) button').filter(inReach).length === 4")
    await seat.sees("#group .low", "Bob")
    await seat.can_reach("#pack h2")
    await seat.can_reach("#journal h2, #group h2")
    await seat.check_access()


async def test_a_wind_up_outlasts_a_reload_and_an_answer_stands_until_it_lands(seat):
    await seat.sign_up()
    ogre = await seat.fight_the_ogre()
    await seat.type("kill ram")
    await seat.sees("#target", "sour ram")
    ram = seat.character.combat.target
    await seat.server.pass_time_until(lambda: ram.combat.windup)
    await seat.reload()
    await seat.sees("#advice", "Then whirl.")
    await seat.reads("You attack the cave ogre")
    await seat.press("1")
    await seat.sees("#windup.ready", "heaves a club overhead")
    await seat.lacks("#answers", "evade")
    await seat.server.pass_time_until(lambda: not ogre.combat.windup)
    await seat.sees("#windup.yours #answers", "evade")


async def test_a_blow_at_an_ally_asks_nothing_of_a_bystander(seat):
    await seat.sign_up()
    bob = await seat.server.sign_up("Bob")
    await bob.type("group ann")
    await seat.click("#offer .choice", "follow Bob")
    await seat.type("assist off")
    await seat.reads("assist off")
    await bob.type("east;kill ogre", until="You attack")
    ogre = seat.server.character("Bob").combat.target
    await seat.server.pass_time_until(lambda: ogre.combat.windup)
    await seat.reads("heaves a club")
    await seat.can_reach("#exits button", "west")
    await seat.type("kill ogre")
    await seat.sees("#advice", "At Bob.")
    await seat.sees("#answers", "strike arm")
    await seat.lacks("#windup", "guard")


async def test_the_odds_are_those_of_the_next_rolls(seat):
    await seat.sign_up()
    ann, world = seat.character, seat.server.game.world
    await seat.type("aggression 20", "north", "kill dummy")
    await seat.sees("#target", "dummy")
    dummy = ann.combat.target
    await seat.focus("#aggression")
    await seat.press("End")
    await until(lambda: ann.aggression == 100)
    now, then = (percent(odds_of_being_hit(world, ann, dummy, each)) for each in (20, 100))
    assert now != then
    await seat.sees("#exchanges [data-key=you]", percent(odds_of_hitting(ann, dummy, 100)))
    await seat.sees("#exchanges [data-key=foe]", now)
    await seat.sees("#stance .pending", then)

    await seat.type("tactic aggression 30 above 1% health")
    await seat.sees("#stance .pending", "A tactic holds it at 30%.")
    await seat.sees("#exchanges [data-key=you]", percent(odds_of_hitting(ann, dummy, 30)))
    await seat.sees("#stance .share", "100%")
    await seat.click("#parts button", "head")
    await seat.sees("#parts [aria-pressed=true]", "head")


async def test_a_caster_chooses_its_spell_and_has_no_spell_odds_without_essence(seat):
    await seat.sign_up("priest")
    seat.character.health -= 9
    await seat.click("#habits")
    await seat.choose("cast mend")
    await until(
        lambda: seat.character.meters["essence"] < seat.character.stats.max_meters["essence"]
    )
    await seat.fight_the_ogre()
    await seat.sees("#exchanges", "smite")
    await seat.click("#moves button", "cast")
    assert (await seat.texts("#menu span"))[0] == "cast quell"
    await seat.lacks(".typed", "cast quell")
    seat.character.meters = {**seat.character.meters, "essence": 0}
    await seat.type("")
    await seat.sees("#gauges [aria-label=Essence][aria-valuenow='0']")
    await seat.lacks("#exchanges", "smite")


async def test_a_late_key_or_a_second_click_does_nothing_after_a_fight(seat):
    await seat.sign_up()
    await seat.type("north", "kill dummy")
    await seat.sees("#moves")
    slay(seat.server.game.world, seat.character, seat.character.combat.target)
    await seat.type("")
    await seat.sees("#things", "corpse")
    await seat.press("1")
    await seat.line_is("")
    await seat.type("kill rat")
    await seat.click("#moves button", "flee", times=2)
    await seat.sees(".typed", "flee")
    assert (await seat.texts(".typed")).count("flee") == 1
    await seat.lacks("#menu")


@pytest.mark.parametrize("screen", ["phone"])
async def test_a_fight_stays_in_view_above_a_phones_keyboard(seat):
    page = seat.playwright
    await seat.sign_up()
    for tab in ("Odds", "Map", "Pack"):
        await seat.click("#tabs button", tab)
        await seat.check_access()
    await seat.fight_the_ogre()
    await seat.focus("#line")
    await page.set_viewport_size({"width": 360, "height": 330})
    await seat.lacks("#tabs")
    for selector in ("#gauges", "#answers button", "#moves button", "#line", "#story p"):
        await seat.can_reach(selector)
    assert (await seat.boxes("#story"))[0]["height"] > 100
