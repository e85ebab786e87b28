"""Plays at random by clicks. After each, the panels must agree with the game's own text."""

import random
import re

import pytest

from tests.server.harness import tick

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLICKS = 50
PLACES = ("#exits", "#things", "#things", "#items", "#offer ul", "#moves", "#answers", "#parts")

# The panels are read as `inventory` is echoed, before its reply has had a chance to refresh them.
READ_PANELS_AT_ECHO = """(async () => {
  const { latest, subscribe } = await import(location.origin + "/scripts/gmcp.js");
  const story = await import(location.origin + "/scripts/scrollback.js");
  const texts = (selector) => shown(selector).map((each) => each.textContent);
  const cells = (row) => [...row.children].map((cell) => cell.textContent);
  const rows = (selector) => shown(selector).map(cells);
  subscribe(["Echo.Line"], () => {
    if (latest["Echo.Line"]?.text !== "inventory") return;
    window.panels = {
      items: rows("#items button"), load: texts("#load")[0], gauges: rows("#gauges .gauge"),
      aggression: texts("#stance .share")[0], exchanges: rows("#exchanges tr"),
      pending: texts("#stance .pending").join(), aims: rows("#parts button"),
      fighting: shown("#fighting").length,
    };
    story.clear();
  });
})()"""
ALL_ECHOED = """import(location.origin + "/scripts/commands.js")
  .then((commands) => !commands.pendingButtonCommands.size)"""
REPLIES = """(() => {
  const text = shown("#story p").map((line) => line.textContent).join("\\n");
  const { panels } = window;
  if (!panels || !text.includes("Defense:")) return null;
  window.panels = null;
  return [panels, text];
})()"""


def check_pack(panels, text):
    coins, pounds, limit = re.search(r"Coins: (\d+)\. Load: (\S+) of (\d+) lb", text).groups()
    assert re.fullmatch(rf"{coins} coins?, {pounds} of {limit} lb", panels["load"])
    listed = re.findall(
        r"^ +(?:an? |some )?(.+?)(?:, holding:| \(x(\d+)\))?$", text.partition("Coins:")[0], re.M
    )
    loose = [(name, note[1:]) for name, note in panels["items"] if not note.isalpha()]
    assert sorted(loose) == sorted(listed)


def check_score(panels, text):
    for name, figures, _ in panels["gauges"]:
        if name != "Experience":
            assert f"{name} {figures.replace('/', ' of ')}." in text
    assert f"Aggression {panels['aggression']}" in text


def check_odds(panels, text):
    (_, hit, dealt), (_, hurt, taken) = panels["exchanges"]
    defence = rf"{hurt} +{taken}"
    if later := re.search(r"it lands (\S+)\.", panels["pending"]):
        defence = later[1]
    assert re.search(rf"\(now\) +{hit} +{dealt} +{defence}", text)
    for aim, _, hit, dealt in panels["aims"]:
        assert re.search(rf"^{aim} +-?\d+ +{hit} +{dealt}", text, re.M)


async def click_at_random(seat, dice):
    """Click a button, and then an item of each menu that opens. Returns whether there was one."""
    buttons = f"shown('{dice.choice(PLACES)} button')"
    if not (count := await seat.run(f"{buttons}.length")):
        return False
    while count:
        await seat.run(f"{buttons}[{dice.randrange(count)}].click()")
        buttons = "shown('#menu button')"
        count = await seat.run(f"{buttons}.length")
    return True


async def test_the_panels_agree_with_inventory_score_and_odds(seat):
    dice, fights, packs = random.Random(3), 0, set()
    await seat.sign_up()
    seat.character.progress.coins = 200
    await seat.type("up", "buy satchel", "buy 3 tonic", "buy 2 cleaver")
    await seat.sees("#items", "cleaver\N{MULTIPLICATION SIGN}2")
    await seat.run(READ_PANELS_AT_ECHO)
    for _ in range(CLICKS):
        while not await click_at_random(seat, dice):
            pass
        await seat.until(ALL_ECHOED)
        for _ in range(dice.randrange(25)):
            await tick(seat.server.game)
        seat.server.game.outbox.send_everything()
        await seat.type("inventory", "odds", "score")
        panels, text = await seat.until(REPLIES)
        check_pack(panels, text)
        check_score(panels, text)
        if panels["fighting"]:
            check_odds(panels, text)
        fights += panels["fighting"]
        packs.add(str(panels["items"]))
    assert fights > 5
    assert len(packs) > 5
