"""The zone of the builder's guide loads without a warning, and plays as it reads."""

import re
from pathlib import Path

from content.checks.checker import check_world
from tests.server.harness import running
from world.fighting.health import heal_fully
from world.model.entities import Creature

GUIDE = (Path(__file__).parents[2] / "docs/builders/in-the-game.md").read_text("utf-8")
SECTION = GUIDE[GUIDE.index("## Build a warren") :]
ZONE, TRANSCRIPT = re.findall(r"```(?:yaml)?\n(.*?)```", SECTION, re.DOTALL)[:2]
# So that the player outlasts any dice, and the fights are short.
WORLD = """
name: Warren
start: warren/mouth
growth: {health: {first: 100000}}
defaults: {creature: {pdr: {first: 0, per_level: 0}, armor: {first: 0, per_level: 0}}}
"""


def here(player, name):
    occupants = player.character.room.occupants.values()
    return [one for one in occupants if isinstance(one, Creature) and name in one.keywords]


async def until(stage, player, text):
    seen = ""
    for _ in range(120):
        await stage.pass_time(1)
        if re.search(text, seen := seen + player.read()):
            return seen
    raise AssertionError(f"never read {text!r} in:\n{seen}")


async def slay(stage, player, *names):
    for name in names:
        while found := here(player, name):
            found[0].health = 1
            await player.type(f"kill {name}")
            await stage.pass_time(2)
    heal_fully(stage.game.world, player.character)


async def test_the_warren_plays_as_it_reads(tmp_path):
    (tmp_path / "zones").mkdir()
    (tmp_path / "zones" / "warren.yaml").write_text(ZONE)
    (tmp_path / "world.yaml").write_text(WORLD)
    report = check_world(tmp_path)
    assert report.errors == report.warnings == []
    async with running(tmp_path / "data", report.catalog) as stage:
        ann = await stage.sign_up("Ann")
        for line, reply in re.findall(r"> (.*)\n([^>]*)", TRANSCRIPT):
            assert (await ann.type(line)).startswith(reply)
        assert "locked" in await ann.type("north")

        here(ann, "guard")[0].health = 1
        await ann.type("aggression 0", "kill shaman")
        await until(stage, ann, "shaman .*mend|shaman .*(heals|chant)")
        await ann.type("aggression 100")
        await slay(stage, ann, "guard", "shaman")
        assert "The Throne Hole" in await ann.type("get all shaman", "north")

        await ann.type("aggression 0", "kill king")
        await until(stage, ann, "heaves a club overhead")
        (king,) = here(ann, "king")
        king.health = king.stats.max_health // 2
        await ann.type("aggression 100")
        await until(stage, ann, "To me!")
        assert [guard.combat.target for guard in here(ann, "guard")] == [ann.character] * 2
        await slay(stage, ann, "king", "guard")

        coins = ann.character.progress.coins
        assert "It still fits." in await ann.type("get crown chest", "2s", "talk mayor")
        assert ann.character.progress.coins == coins + 100 and "bunting" in await ann.type("look")
