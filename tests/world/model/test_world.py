import pytest

from combat.dice import Dice
from tests.world.invariants import snapshot
from tests.worlds import Stage, small_catalog
from world.fighting.actions import attack
from world.fighting.shooting import shoot
from world.items.placement import place_stored
from world.model.character_progress import StoredItem
from world.model.facts.fighting import Calmed, Disengaged, Fell, Swung
from world.model.refusal import Refusal
from world.model.world import World
from world.places.spawns import occupant_names
from world.rules.item_holders import everything_in

STOCKED = "spawns: [{creature: mouse, room: yard, count: 2}, {creature: mouse, room: shrine}]"


def test_listeners_hear_after_the_action_and_cannot_break_it(stage, world, ann):
    rat, heard, faults = stage.creature(health=5), [], []
    world.events.on_fault = faults.append
    world.events.listen_to_all(lambda fact, scene: 1 / 0)
    world.events.listen_to_all(
        lambda fact, scene: heard.append((type(fact), world.is_present(rat)))
    )
    attack(world, ann, rat)
    assert not heard
    world.publish()
    assert {(Swung, False), (Fell, False)} <= set(heard) and len(faults) == len(heard)


def test_a_look_or_a_refused_shot_brings_no_room_to_life():
    stage = Stage(small_catalog(keep=STOCKED))
    ann = stage.player(gear=["bow"])
    before = snapshot(stage)
    assert occupant_names(stage.world, ann, "keep/yard") == ["a mouse", "a mouse"]
    for name, way in (("ogre", "north"), ("3.mouse", "north"), ("mouse", "south")):
        with pytest.raises(Refusal):
            shoot(stage.world, ann, name, way)
    assert snapshot(stage) == before
    shoot(stage.world, ann, "2.mouse", "north")
    assert stage.swings_by(ann)


def test_stored_items_are_placed_without_being_stored_again(stage, world):
    ann = stage.player(gear=[])
    stored = [StoredItem(901, "keep/sword", "weapon"), StoredItem(902, "keep/knife", "weapon")]
    place_stored(world, ann, stored)
    assert [(item.holder, item.slot) for item in ann.items.values()] == [
        (ann, "weapon"),
        (ann, None),
    ]
    assert ann.stats.armament.name == "sword" and not world.ledger.moved_items


def test_no_stored_item_is_lost_to_a_container_that_is_missing_or_inside_it(stage, world):
    ann, containers = stage.player(gear=[]), {901: 902, 902: 901, 903: 903, 904: 999}
    stored = [StoredItem(one, "keep/knife", container=around) for one, around in containers.items()]
    place_stored(world, ann, stored)
    assert sorted(item.id for item in everything_in(ann)) == list(containers)


def test_a_listener_that_names_its_kinds_hears_no_others(stage, world, ann):
    heard = []
    world.events.listen([Fell], lambda fact, scene: heard.append(type(fact)))
    attack(world, ann, stage.creature(health=5))
    world.publish()
    assert heard == [Fell]


def test_a_fact_is_kept_only_if_someone_will_hear_it(stage, ann):
    world, heard = World(stage.world.catalog, Dice(1)), []
    world.events.listen([Fell], lambda fact, scene: heard.append("named"))
    world.emit(Disengaged(ann))
    assert not world.events.has_pending()
    world.events.listen_to_all(lambda fact, scene: heard.append(type(fact)))
    world.events.listen([Fell, Disengaged], lambda fact, scene: heard.append("named later"))
    for fact in (Disengaged(ann), Fell(ann, None, False), Calmed(ann)):
        world.emit(fact)
    world.publish()
    assert heard == ["named later", Disengaged, "named", "named later", Fell, Calmed]
