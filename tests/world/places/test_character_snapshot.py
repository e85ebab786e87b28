from dataclasses import fields

from world.items.placement import move_item
from world.model.character_progress import CharacterSnapshot
from world.model.entities import Character, Readiness
from world.places.character_snapshot import capture_character, restore_character

LEFT_OUT = {
    "who it is": "id name names keywords is_staff unseen draft_visit",
    "given and taken by an expedition": "boons boons_offered",
    "where it is": "room room_visit instance_visit lost_room posture came_through exposure drained",
    "derived from the rest": "stats equipment",
    "of the fight under way": "combat attackers intent ready_at held_aggression may_flee_at",
    "shared with other characters": "party offered",
    "only its player reads it": "last_fight",
}


def names_of(kind):
    return [field.name for field in fields(kind)]


def test_every_field_of_a_character_is_captured_or_left_out_on_purpose():
    left_out = " ".join(LEFT_OUT.values()).split()
    state = {*names_of(Character), *names_of(Readiness)} - {"readiness"}
    assert sorted(names_of(CharacterSnapshot) + left_out) == sorted(state)


def test_restoring_puts_an_item_back_in_the_bag_that_it_was_taken_from(stage, world):
    player = stage.player()
    bag = stage.item("bag", player)
    sword = stage.item("sword", bag)
    snapshot = capture_character(world, player)
    move_item(world, sword, player)
    restore_character(world, player, snapshot, "test")
    assert sword.holder is bag
