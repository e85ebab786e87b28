"""A body decides what can ail a creature, how criticals on it read, and what it leaves."""

import pytest

from tests.server.harness import running
from tests.station import station
from tests.worlds import ScriptedDice
from world.fight_state.effects import apply_effects
from world.model.entities import Creature

DECK = """
creatures:
  guard: {name: a guard, level: 1, body: %s, health: 30, pdr: 0, pbn: -200}
spawns: [{creature: guard, room: bay}]
"""


@pytest.mark.parametrize(("body", "remains"), [("humanoid", "corpse"), ("machine", "wreck")])
async def test_a_machine_is_not_flesh(tmp_path, body, remains):
    async with running(tmp_path, station(deck=DECK % body)) as stage:
        world, ann = stage.game.world, await stage.sign_up("Ann", width=200)
        world.dice = ScriptedDice()
        (guard,) = (one for one in ann.character.room.occupants.values() if type(one) is Creature)
        apply_effects(world, guard, {"bleeding": 100, "stunned": 100})
        assert "stunned" in guard.effects
        assert ("bleeding" in guard.effects) == (body == "humanoid")

        seen = await ann.type("kill guard")
        await stage.pass_time(10)
        seen += ann.read()
        criticals = world.base.bodies["machine"].wording
        openings = [phrase.partition("{")[0] or phrase.rpartition("}")[2] for phrase in criticals]
        assert any(words in seen for words in openings) == (body == "machine")
        for word in (remains, "corpse"):
            assert f"{remains} of a guard" in await ann.type(f"look {word}")
