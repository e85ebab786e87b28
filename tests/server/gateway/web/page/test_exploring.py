"""Rooms, things, the map and offers, by click, by touch and by keys."""

import pytest

from server.screen.gmcp.offers import Choice
from tests.helpers import until
from world.items.placement import make_item

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_links_the_pack_and_the_map_can_be_clicked(seat):
    await seat.sign_up()
    await seat.click("#rooms button", "The Storeroom", times=2)
    await seat.click("#story button", "a notched cleaver")
    assert (await seat.texts(".typed"))[1:] == ["walk to The Storeroom"]
    await seat.choose("get cleaver")
    await seat.click("#items button", "notched cleaver")
    await seat.choose("wield cleaver")
    await seat.sees("#items button", "notched cleaverweapon")
    assert await seat.run("shown('#closed-doors')[0].getAttribute('d')")


@pytest.mark.parametrize("screen", ["phone"])
async def test_shopping_on_a_phone_and_a_row_too_long_for_it(seat):
    await seat.sign_up()
    await seat.click("#exits button", "up")
    await seat.click("#things button", "keeper")
    await seat.choose("list")
    await seat.click("#offer .choice", "tonic", times=2)
    await seat.sees("#offer-title", "15 coins")
    await seat.check_access()
    await seat.reload()
    await seat.click("#offer .others", "cleaver")
    await seat.choose("compare")
    await seat.sees(".typed", "compare cleaver")
    assert seat.character.progress.coins == 15

    await seat.type("down", "north", "drop tonic")
    await seat.lacks("#offer")
    await seat.sees("#things", "tonic")
    await seat.click("#things .more")
    await seat.choose("red tonic")
    await seat.choose("get tonic")
    await until(lambda: len(seat.character.room.items) == 1)


@pytest.mark.parametrize("screen", ["phone"])
async def test_a_touch_names_a_room_before_walking_there(seat):
    assert seat.playwright
    await seat.sign_up()
    await seat.click("#tabs button", "Map")
    await seat.click("#rooms button", "The Pit")
    await seat.choose("Walk to The Pit")
    await seat.sees("#place-name", "The Pit")


async def test_keys_alone_play_and_never_lose_the_focus(seat):
    await seat.sign_up()
    cleaver = make_item(seat.server.game.world, "cellar/cleaver", seat.character, "staff")
    await seat.focus("#rooms [aria-current]")
    for keys, room in (
        (["ArrowRight"], "The Pit"),
        (["ArrowLeft", "ArrowUp"], "The Storeroom"),
    ):
        await seat.press(*keys)
        await seat.sees("#map-caption", room)
    await seat.press("Enter")
    await seat.reads("Split sacks")
    await seat.focus_is("#rooms [aria-current][aria-label='The Storeroom']")
    await seat.press("Tab")
    await seat.focus_is("#pack, #items button")
    await seat.focus("#exits button")
    await seat.press("Enter")
    await seat.sees("#place-name", "Foot of the Stairs")
    await seat.focus_is("#line")
    await seat.focus("#items button")
    await seat.press("Enter", "Enter")
    await until(lambda: cleaver.slot)
    await seat.sees("#items button", "cleaverweapon")
    await seat.focus_is("#items button")

    choices = [Choice("<b>Wave</b>", "emote waves"), Choice("Reply", "tell bob", to_complete=True)]
    seat.player.offer("Post", choices)
    await seat.sees("#offer", "<b>Wave</b>")
    await seat.focus("#line")
    await seat.press("ArrowDown", "ArrowRight", "Enter", "x")
    await seat.line_is("tell bob x")
    await seat.lacks("#offer")
