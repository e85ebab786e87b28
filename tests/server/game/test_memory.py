"""Players who leave are freed at once, so that memory never waits for a full collection."""

import gc

import pytest

from server import garbage_collection
from server.game.player import Player
from server.game.session import Session
from world.model.entities import Actor, Item


@pytest.fixture
def uncollected():
    """A function that lists the game objects that only the garbage collector could free."""

    def find():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect(0)
        return [found for found in gc.garbage if isinstance(found, Player | Session | Actor | Item)]

    gc.disable()
    gc.collect(0)
    yield find
    gc.set_debug(0)
    gc.garbage.clear()
    gc.enable()


async def test_no_way_of_leaving_leaves_a_cycle(stage, uncollected):
    for ending in ("quit", "hang up", "take over", "delete"):
        player = await stage.sign_up(f"Ann{ending[0]}")
        await player.type("north", "get cleaver", "kill rat", "nonsense", "drop nothing")
        await stage.pass_time(50)
        await player.type("loot", "drop all")
        if ending == "hang up":
            player.hang_up()
        elif ending == "take over":
            await (await stage.log_in("Annt")).type("quit")
        else:
            await player.type(ending, "open sesame")
    (await stage.connect()).hang_up()
    await stage.pass_time(200)
    await stage.game.roster.save()
    assert not stage.game.roster.by_id
    assert uncollected() == []


def test_a_crowd_puts_off_the_full_collection_but_not_for_ever():
    usual, crowded = (
        garbage_collection.FULL_COLLECTION_SECONDS,
        garbage_collection.CROWDED_FULL_COLLECTION_SECONDS,
    )
    assert garbage_collection.generation_due(usual - 0.1, 10) == 1
    assert garbage_collection.generation_due(usual, 10) == 2
    assert garbage_collection.generation_due(usual, 5000) == 1
    assert garbage_collection.generation_due(crowded, 5000) == 2
