"""The story and the command line."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_history_and_completion(seat):
    await seat.sign_up()
    await seat.type("north", "score")
    await seat.reads("Experience")
    await seat.press("n", "ArrowUp")
    await seat.line_is("north")
    await seat.press("Escape")
    for begun, whole in (("odd", "odds"), (" 2.ra", "odds 2.rat")):
        await seat.press(*begun, "Tab")
        await seat.line_is(whole)
    await seat.press("Tab")
    await seat.focus_is("#send")
    await seat.type("south", "up")
    await seat.sees("#things", "keeper")
    await seat.press(*"buy to", "Tab")
    await seat.line_is("buy tonic")


async def test_reading_back_or_selecting_holds_the_place_and_escape_returns(seat):
    await seat.sign_up()
    seat.player.write("\n".join(f"Old line {number}" for number in range(100)))
    await seat.can_reach("#story p", "Old line 99")
    await seat.focus("#habits")
    await seat.press("PageUp")
    await seat.until("!inReach(shown('#story p', 'Old line 99')[0])")
    seat.player.write("News")
    await seat.sees("#latest")
    await seat.press("Escape")
    await seat.can_reach("#story p", "News")
    await seat.focus_is("#line")

    await seat.run("getSelection().selectAllChildren(shown('#story p', 'Old line 98')[0])")
    seat.player.write("More\n" * 100)
    await seat.sees("#latest")
    await seat.can_reach("#story p", "Old line 98")
    assert (await seat.run("getSelection().toString()")).strip() == "Old line 98"


async def test_ten_thousand_lines_leave_a_bounded_page(seat):
    await seat.sign_up()
    for burst in range(100):
        seat.player.write("A line.\n" * 99 + f"Burst {burst}.")
        seat.player.session.flush()
    await seat.until("document.querySelector('#story').textContent.endsWith('Burst 99.')")
    await seat.can_reach("#story p", "Burst 99.")
    assert len(await seat.texts("#story p")) <= 1500


async def test_text_that_piles_up_in_a_hidden_tab_is_still_followed(seat):
    """No frame is drawn between the bursts, and dropping old lines scrolls the story."""
    await seat.run("""(async () => {
        const story = await import(location.origin + "/scripts/scrollback.js");
        story.add(Array(1000).fill("Old."));
        story.scrollToEnd();
        await new Promise(requestAnimationFrame);
        story.add(Array(400).fill("Kept."));
        story.scrollToEnd();
        await new Promise(requestAnimationFrame);
        story.add([...Array(4000).fill("New."), "The last line."]);
        document.querySelector("#story").scrollTop;
    })()""")
    await seat.can_reach("#story p", "The last line.")


async def test_what_players_write_is_only_ever_text(seat):
    await seat.sign_up()
    bob = await seat.server.sign_up("Bob")
    marked_up = "#story :is(button, a, img, code)"
    before = await seat.texts(marked_up)
    await bob.type("say <img src=x> `drop all` \x1b]8;;send:quit\x1b\\here http://bad.example")
    await seat.reads("<img src=x> `drop all` here http://bad.example")
    assert await seat.texts(marked_up) == before
