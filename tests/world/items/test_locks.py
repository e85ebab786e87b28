"""A chest never locks itself on the key that would open it."""

import pytest

from tests.worlds import Stage, small_catalog
from world.items import containers, inventory, locks

KEEP = """
items:
  key: {name: a brass key, weight: 0}
  pick: {name: an iron key, weight: 0}
  purse: {name: a purse, weight: 0, container: {holds: 1}}
  chest: {name: a chest, fixed: yes, container: {holds: 50, key: key, resets: 30s}}
  coffer: {name: a coffer, fixed: yes, container: {holds: 50, key: pick, resets: 30s}}
"""


@pytest.fixture
def stage():
    return Stage(small_catalog(keep=KEEP))


def spawned(stage, **spawn):
    return next(iter(stage.spawner(**spawn).living.values()))


@pytest.mark.parametrize("in_a_purse", [False, True])
def test_neither_a_reset_nor_a_refill_locks_the_key_in(stage, ann, in_a_purse):
    world, chest = stage.world, spawned(stage, item="chest", coins=5, respawn="1m")
    key = thing = stage.item("key", ann)
    inventory.take_coins(world, ann, chest)
    if in_a_purse:
        containers.put(world, ann, key, thing := stage.item("purse", ann))
    containers.put(world, ann, thing, chest)
    for _ in range(3):
        stage.wait(30)
        assert locks.state_of(world, chest) == "closed"
    inventory.take(world, ann, key)
    stage.wait(30)
    assert locks.state_of(world, chest) == "locked"


def test_it_locks_again_once_a_forgotten_key_has_decayed(stage, ann):
    chest = spawned(stage, item="chest")
    containers.put(stage.world, ann, stage.item("key", ann), chest)
    stage.wait(11 * 60)
    assert locks.state_of(stage.world, chest) == "locked"


def test_two_chests_do_not_lock_on_each_others_keys(stage, ann):
    world, both = stage.world, [spawned(stage, item=name) for name in ("chest", "coffer")]
    keys = [stage.item(name, ann) for name in ("pick", "key")]
    for chest in both:
        locks.open_thing(world, ann, chest)
    for key, chest in zip(keys, both, strict=True):
        containers.put(world, ann, key, chest)
    stage.wait(120)
    assert sorted(locks.state_of(world, chest) for chest in both) == ["closed", "locked"]
