from combat.dice import Dice
from tests.worlds import Stage
from world.fighting.actions import attack
from world.fighting.health import hurt
from world.items.inventory import take
from world.places.movement import walk
from world.runtime.joining import leave_world


def test_an_empty_zone_has_no_timers_until_someone_comes(stage, world, ann):
    (dog,) = stage.spawner(creature="stray").living.values()
    (mouse,) = stage.spawner(creature="mouse").living.values()
    hurt(world, dog, 1, ann)
    attack(world, ann, mouse)
    walk(world, ann, "west")
    stage.wait(600)
    assert len(world.timers) == 0
    walk(world, ann, "east")
    rooms = set()
    for _ in range(5):
        stage.wait(10)
        rooms.add(dog.room.id)
    assert len(rooms) == 2
    leave_world(world, ann)
    stage.wait(600)
    assert len(world.timers) == 0


def test_numbers_are_rolled_once_within_the_ranges():
    stage = Stage(dice=Dice(2))
    mice = stage.spawner(creature="mouse", count=200).living.values()
    sheets = [mouse.stats.sheet for mouse in mice]
    assert (
        {mouse.health for mouse in mice}
        == {mouse.stats.max_health for mouse in mice}
        == {*range(5, 10)}
    )
    for number, low, high in [
        ("base_number", 1, 3),
        ("offense_rating", 10, 20),
        ("defense_rating", 30, 40),
        ("weapon_skill", 0, 2),
    ]:
        assert {getattr(sheet, number) for sheet in sheets} == set(range(low, high + 1))
    stage.wait(600)
    assert sheets == [mouse.stats.sheet for mouse in mice]


def test_each_loss_is_made_up_in_its_own_time_and_no_more(stage, world, ann):
    mice = stage.spawner(creature="mouse", count=3, respawn="10s", gear="knife").living
    swords = stage.spawner(item="sword", respawn="10s").living
    take(world, ann, *swords.values())
    counts = []
    for kills in (1, 1, 0, 0):
        for mouse in list(mice.values())[:kills]:
            hurt(world, mouse, 99, ann)
        stage.wait(6)
        counts.append((len(mice), len(swords)))
    assert counts == [(2, 0), (2, 1), (3, 1), (3, 1)]
    corpse = next(iter(ann.room.items.values()))
    assert [item.name for item in corpse.items.values()] == ["a knife"]


def test_a_rare_creature_is_tried_for_at_each_respawn(stage):
    stage.room("hall")
    stage.script(6, 100, 5)
    spawner = stage.spawner(creature="mouse", chance="5%", respawn="10s")
    stage.wait(19)
    assert (len(spawner.living), len(spawner.respawn_tickets)) == (0, 1)
    stage.wait(1)
    assert (len(spawner.living), len(spawner.respawn_tickets)) == (1, 0)
