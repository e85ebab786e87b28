import pytest

from tests.helpers import PASSWORD, until
from world.fighting.odds import odds_of_hitting

pytestmark = pytest.mark.asyncio(loop_scope="session")
on_both_screens = pytest.mark.parametrize("screen", ["desktop", "phone"])


@on_both_screens
async def test_signing_up_fighting_reloading_and_answering_a_wind_up(seat, screen):
    page = seat.page
    assert await page.title() == "Test World"
    await seat.check_access()
    await seat.type("ann")
    await seat.press("Yes")
    for question in ("Choose a password", "Repeat the password"):
        await seat.asked(question)
        await seat.check_access()
        await seat.type(PASSWORD)
    for choice in ("No", "Dwarf", "Warrior", "Accept"):
        await seat.press(choice, "#choices")
    await seat.reads("Welcome, Ann")
    seat.character = ann = seat.server.character("Ann")
    assert ann.progress.race == "dwarf"
    await seat.check_access()

    ogre = await seat.fight_the_ogre()
    if screen == "desktop":
        await seat.expect("#odds").to_be_visible()
        is_whole = "cell => cell.scrollWidth <= cell.clientWidth"
        assert await page.locator("#odds thead th:last-child").evaluate(is_whole)
    await seat.check_access()
    await page.reload()
    await seat.expect("#warning").to_contain_text("heaves a club overhead")
    await seat.expect("#story").to_contain_text("You attack the cave ogre")
    await seat.expect("#gauges").to_contain_text(f"{ann.health}/{ann.stats.max_health}")
    assert "take up where" not in await page.inner_text("#story")

    await (page.tap("#answer") if screen == "phone" else page.keyboard.press("1"))
    await seat.expect("#windup.ready").to_be_visible()
    await seat.server.pass_time_until(lambda: not ogre.combat.windup)
    await seat.reads("off balance")
    await seat.expect("#windup").to_be_hidden()
    await seat.expect("#target").to_contain_text("attacking you")
    await seat.check_access()


@on_both_screens
async def test_nothing_moves_when_a_fight_and_a_warning_come(seat):
    async def places():
        parts = ("#story", "#stage", "#actions", "#entry", "#gauges")
        return [await seat.page.locator(part).bounding_box() for part in parts]

    await seat.sign_up()
    before = await places()
    await seat.fight_the_ogre()
    assert await places() == before


@pytest.mark.parametrize("screen", ["phone"])
async def test_a_fight_stays_in_view_above_a_phones_keyboard(seat):
    await seat.sign_up()
    await seat.fight_the_ogre()
    for tab in ("Fight", "Map", "Pack"):
        await seat.press(tab, "#tabs")
        await seat.check_access()
    await seat.page.set_viewport_size({"width": 360, "height": 330})
    await seat.expect("#tabs").to_be_hidden()
    for part in ("#gauges", "#windup", "#moves [data-key=guard]", "#line"):
        assert await seat.in_view(part), part
    assert (await seat.page.locator("#story").bounding_box())["height"] > 100
    await seat.expect("#story p >> nth=-1").to_be_in_viewport()


async def test_aggression_and_aim_show_exact_odds_and_send_ordinary_commands(seat):
    await seat.sign_up()
    await seat.expect("#aim").to_be_hidden()
    await seat.press("north", "#story")
    await seat.expect("#aim").to_be_visible()
    ann = seat.character
    rat = next(iter(ann.room.occupants.values()))
    await seat.page.focus("#aggression")
    await seat.page.keyboard.press("End")
    chance = odds_of_hitting(ann, rat, 100).hit_chance
    await seat.expect("#exchanges [data-key=you] .chance").to_have_text(f"{chance * 100}%")
    await until(lambda: ann.aggression == 100)
    await seat.press("head", "#parts")
    await seat.expect("#parts [aria-pressed=true]").to_contain_text("head")
    await seat.expect(".typed >> nth=-2").to_have_text("aggression 100")
    await seat.page.click("#theme")
    await seat.check_access()


async def test_links_the_pack_and_the_map_can_be_clicked(seat):
    await seat.sign_up()
    await seat.press("The Storeroom", "#map")
    await seat.press("a notched cleaver", "#story")
    await seat.check_access()
    await seat.choose("get cleaver")
    await seat.press("notched cleaver", "#pack")
    await seat.choose("wield cleaver")
    await seat.expect("#items li:has-text('notched cleaver') small").to_have_text("weapon")
    await seat.press("A cellar rat", "#story")
    await seat.choose("odds rat")
    await seat.reads("Against the cellar rat")


async def test_history_and_completion(seat):
    keys = seat.page.keyboard
    await seat.sign_up()
    for line in ("north", "score"):
        await seat.type(line)
    await seat.reads("Experience")
    await keys.type("n")
    await keys.press("ArrowUp")
    await seat.expect("#line").to_have_value("north")
    await keys.press("Escape")
    for begun, whole in (("odd", "odds"), (" 2.ra", "odds 2.rat")):
        await keys.type(begun)
        await keys.press("Tab")
        await seat.expect("#line").to_have_value(whole)
    await keys.press("Tab")
    await seat.expect("#send").to_be_focused()


async def test_reading_back_or_selecting_holds_the_place_and_sending_returns(seat):
    page = seat.page
    await seat.sign_up()
    player = seat.server.game.roster.online("Ann")
    player.write("\n".join(f"Old line {number}" for number in range(100)))
    await seat.expect("text=Old line 99").to_be_in_viewport()
    await page.keyboard.press("PageUp")
    await seat.expect("text=Old line 99").not_to_be_in_viewport()
    player.write("News")
    await seat.expect("#latest").to_be_visible()
    await seat.expect("text=Old line 99").not_to_be_in_viewport()
    await seat.type("")
    await seat.expect("text=News").to_be_in_viewport()

    await page.dblclick("text=Old line 98", position={"x": 5, "y": 10})
    player.write("More\n" * 100)
    await seat.expect("#latest").to_be_visible()
    await seat.expect("text=Old line 98").to_be_in_viewport()
    assert await page.evaluate("getSelection().toString()") == "Old"


async def test_ten_thousand_lines_leave_a_bounded_page(seat):
    await seat.sign_up()
    player = seat.server.game.roster.online("Ann")
    for burst in range(100):
        player.write("A line.\n" * 99 + f"Burst {burst}.")
        player.session.flush()
    await seat.expect("text=Burst 99.").to_be_in_viewport()
    assert await seat.page.locator("#story p").count() <= 1500


async def test_text_that_piles_up_in_a_hidden_tab_is_still_followed(seat):
    """No frame is drawn between the bursts, and dropping old lines scrolls the story."""
    await seat.sign_up()
    await seat.page.evaluate("""async () => {
        const story = await import("./scripts/scrollback.js");
        story.add(Array(1000).fill("Old."));
        story.scrollToEnd();
        await new Promise(requestAnimationFrame);
        story.add(Array(400).fill("Kept."));
        story.scrollToEnd();
        await new Promise(requestAnimationFrame);
        story.add([...Array(4000).fill("New."), "The last line."]);
        document.querySelector("#story").scrollTop;
    }""")
    await seat.expect("text=The last line.").to_be_in_viewport()


async def test_each_meter_has_a_gauge_that_follows_it(seat):
    await seat.sign_up()
    await seat.expect('#gauges [aria-label="Essence"]').to_have_attribute("aria-valuenow", "20")
    seat.character.meters = {"essence": 7}
    await seat.type("look")
    await seat.expect('#gauges [aria-label="Essence"]').to_contain_text("7/20")
