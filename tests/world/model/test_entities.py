"""Each group of an actor's state is reset whole, including any field that is added to it later."""

from dataclasses import fields

import pytest

from world.characters.groups import follow, invite
from world.fight_state.engagement import leave_fight
from world.fighting.actions import attack, challenge
from world.fighting.health import hurt
from world.model.entities import CombatState, Encounter, Party, RoomVisit
from world.places.character_snapshot import capture_character, restore_character
from world.places.movement import walk
from world.runtime.joining import leave_world


def values_of(group):
    return {field.name: getattr(group, field.name) for field in fields(group)}


def test_the_end_of_a_fight_resets_combat_and_leaves_the_wait_for_a_turn(stage, world, ann, rat):
    attack(world, ann, rat)
    stage.wait(3)
    ready_at = ann.readiness.ready_at
    assert ann.combat.last_blood and ready_at > world.tick
    leave_fight(world, ann)
    assert values_of(ann.combat) == values_of(rat.combat) == values_of(CombatState())
    assert ann.readiness.ready_at == ready_at


def test_death_resets_combat_and_the_room_visit(stage, world, ann, bob, rat):
    challenge(world, ann, bob)
    attack(world, rat, ann)
    stage.wait(3)
    hurt(world, ann, ann.health, rat)
    assert values_of(ann.combat) == values_of(CombatState())
    assert values_of(ann.room_visit) == values_of(RoomVisit(is_newly_revived=True))


def test_a_creature_remembers_an_encounter_until_it_has_recovered(stage, world, ann, rat):
    attack(world, ann, rat)
    stage.wait(3)
    rat.encounter.touched_by_staff, rat.encounter.steadfast_until = True, 10**6
    leave_fight(world, ann)
    assert rat.encounter.hurt_by and rat.encounter.fought_since is not None
    stage.wait(120)
    assert values_of(rat.encounter) == values_of(Encounter())


def test_a_creature_that_leaves_a_fight_unhurt_forgets_it_at_once(stage, world, ann, rat):
    attack(world, rat, ann)
    world.publish()
    assert rat.encounter.fought_since is not None
    leave_fight(world, ann)
    assert values_of(rat.encounter) == values_of(Encounter())


@pytest.mark.parametrize("mover", ["ann", "bob"])
def test_leaving_a_room_resets_the_room_visit(request, world, ann, bob, mover):
    character = request.getfixturevalue(mover)
    challenge(world, ann, bob)
    assert values_of(character.room_visit) != values_of(RoomVisit())
    walk(world, character, "north")
    assert values_of(character.room_visit) == values_of(RoomVisit())


def test_logging_out_resets_the_party(stage, world, ann, bob):
    follow(world, bob, ann)
    invite(world, ann, bob)
    invite(world, ann, stage.player("Cat"))
    leave_world(world, ann)
    assert values_of(ann.party) == values_of(bob.party) == values_of(Party())


def test_a_snapshot_restores_progress_any_number_of_times(world, ann):
    before, snapshot = values_of(ann.progress), capture_character(world, ann)
    for _ in range(2):
        ann.progress.coins, ann.progress.flags = 99, {"keep/brave": 1}
        restore_character(world, ann, snapshot, "test")
        assert values_of(ann.progress) == before
