"""The example world `ring`, as a player reads it: poise, prices, hints and the recap."""

from contextlib import asynccontextmanager
from functools import cache

from content.loading.loader import load_texts
from content.tools.new_world import RING_WORLD
from tests.server.harness import running
from world.fighting.actions import order_move


@cache
def ring():
    files = {path.relative_to(RING_WORLD).as_posix(): path for path in RING_WORLD.rglob("*.yaml")}
    texts = {name: path.read_text("utf-8") for name, path in files.items()}
    # The champion winds up only when a test orders it, and then cannot miss or kill.
    texts["world.yaml"] = texts["world.yaml"].replace("chance: 70", "chance: 0")
    texts["zones/ring.yaml"] = texts["zones/ring.yaml"].replace("damage: 5-9", "damage: 4")
    return load_texts(texts)


@asynccontextmanager
async def in_the_ring(tmp_path):
    async with running(tmp_path, ring()) as stage:
        ann = await stage.sign_up("Ann", gmcp=True)
        await ann.type("talk marshal", "talk marshal", "wear all", "north", "kill champion")
        yield stage, ann


async def warning(stage, ann):
    """Have the champion begin its great blow, and return what Ann reads of it."""
    champion = ann.character.combat.target
    order_move(ann.player.world, champion, "ring/great-blow")
    while not champion.combat.windup:
        await stage.pass_time(0.5)
    return " ".join(ann.read().split())


async def test_the_warning_odds_and_gmcp_agree_on_each_answers_price(tmp_path):
    async with in_the_ring(tmp_path) as (stage, ann):
        text = await warning(stage, ann)
        guard, interrupt = ann.gmcp("Combat.Windups")[-1]["windups"][0]["prices"]
        odds = " ".join((await ann.type("odds")).split())
        assert "/6" in text and "[heavy blow]" in text and "`guard` for 2 poise" in text
        assert f"With `guard` for 2 poise, {guard['damage']}; without the poise" in odds
        assert f"`interrupt` {interrupt['chance']:g}%, leaving {interrupt['damage']} on" in odds


async def test_hints_off_is_stored_and_stops_commands_being_named(tmp_path):
    async with in_the_ring(tmp_path) as (stage, ann):
        await ann.type("hints off", "save")
        await stage.restart(crash=True)
        assert "Hints are off" in await ann.type("hints")
        await ann.type("north", "kill champion")
        text = await warning(stage, ann)
        assert "Your chance of stopping it is" in text and "`guard`" not in text


async def test_the_recap_names_a_blow_that_a_guard_would_have_met(tmp_path):
    async with in_the_ring(tmp_path) as (stage, ann):
        for _ in range(2):  # One fumble by the champion must not decide the test.
            ann.character.health = ann.character.stats.max_health
            await warning(stage, ann)
            await stage.pass_time(4)
        recap = " ".join((await ann.type("recap")).split())
        assert "a full `guard` against the great blow would have saved you about" in recap
