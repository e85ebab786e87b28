"""Private places: who gets which copy, what comes out of one, and when it ends."""

import pytest

from content.catalog.private_places import PrivatePlace
from content.schema.rooms import RoomDef
from tests.world.simulation import den
from tests.worlds import Stage, small_catalog
from world.characters import groups
from world.fighting.actions import attack
from world.fighting.fleeing import flee
from world.fighting.health import hurt
from world.fighting.shooting import shoot
from world.items import inventory, locks
from world.model.entities import Creature
from world.model.refusal import Refusal
from world.places.doors import doors_here
from world.places.instance_visits import stored_room
from world.places.instances import make_instance
from world.places.movement import recall, transport, walk
from world.places.spawns import occupant_names, open_room
from world.places.wayfinding import find_route
from world.rules.item_holders import everything_in
from world.rules.noun_phrases import find
from world.runtime.clock import advance
from world.runtime.joining import join_world, leave_world
from world.runtime.reloading import apply_catalog
from world.stories.builder_verbs import use_verb
from world.stories.flags import flag_count

LAIR = """
rooms:
  yard:
    exits: {north: porch, up: loft}
    reactions:
      - {when: rub lamp, do: {send: den}}
      - {when: pull rope, do: {open: {room: den, exit: north}}}
  loft: {name: Loft, private: yes, exits: {down: {to: yard, door: a hatch}}}
  porch:
    name: Porch
    private: yes
    exits: {south: yard, north: den}
    reactions:
      - {when: ring bell, do: {add: rung}}
      - {when: call dog, do: [{wait: 2s}, {summon: stray}]}
  den:
    name: Den
    private: yes
    exits: {south: porch, north: {to: vault, door: a grate, key: key}}
  vault: {name: Vault, private: yes, exits: {south: den}}
flags: {rung: {lasts: 1h, shared: yes}}
creatures:
  ogre: {name: an ogre, level: 1, build: boss, health: 500, weapon: {damage: 1}, loot: {item: maul}}
items:
  key: {name: a key}
  sack: {name: a sack, container: {holds: 50}}
  chest: {name: a chest, fixed: yes, container: {holds: 50}}
spawns:
  - {creature: ogre, room: den, respawn: 20m}
  - {creature: mouse, room: porch, respawn: 1m}
  - {item: key, room: porch}
  - {item: chest, room: vault, contents: [runeblade], respawn: 30m}
"""
MINUTE = 60


def lair(*changes, world="{}"):
    text = LAIR
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return small_catalog(world, text)


@pytest.fixture
def stage():
    return Stage(lair())


@pytest.fixture
def ann(stage):
    return stage.player("Ann", "yard")


@pytest.fixture
def bob(stage):
    return stage.player("Bob", "yard")


def go(stage, character, *directions):
    for direction in directions:
        walk(stage.world, character, direction)
        stage.world.publish()


def group(stage, leader, member):
    groups.invite(stage.world, leader, member)
    groups.invite(stage.world, member, leader)


def ogre(character):
    return find("ogre", [one for one in character.room.occupants.values() if type(one) is Creature])


def kill_ogre(stage, character):
    victim = ogre(character)
    if character.combat.target is not victim:
        attack(stage.world, character, victim)
    hurt(stage.world, victim, victim.health, character)
    stage.world.publish()


def take(stage, character, name):
    inventory.take(stage.world, character, find(name, everything_in(character.room)))


def log_in(stage, character):
    character.id = stage.world.next_id()
    join_world(stage.world, character, stored_room(character))


def refusal(stage, character, direction):
    with pytest.raises(Refusal) as raised:
        walk(stage.world, character, direction)
    return raised.value.message.id


def reload(stage, catalog):
    list(apply_catalog(stage.world, catalog))
    stage.world.publish()


def test_rooms_that_join_are_one_place_and_a_private_zone_is_one_but_for_shared_needs():
    places = lair().private_places
    assert places["keep/den"].rooms == {"keep/porch", "keep/den", "keep/vault"}
    assert places["keep/loft"].rooms == {"keep/loft"}
    whole = small_catalog(keep="{private: yes, rooms: {hall: {waypoint: yes}}}").private_places
    assert whole["keep/cell"].rooms == {"keep/yard", "keep/ring", "keep/cell"}


def test_strangers_get_their_own_spawns_doors_flags_and_reactions(stage, ann, bob):
    go(stage, ann, "north")
    go(stage, bob, "north")
    assert ann.room is not bob.room and ann.room.id == bob.room.id == "keep/porch"
    for one in ann, bob:
        use_verb(stage.world, one, "call", "dog")
    use_verb(stage.world, ann, "ring", "bell")
    stage.wait(3)
    assert all(find("dog", one.room.occupants.values()) for one in (ann, bob))
    assert [flag_count(stage.world, one, "keep/rung") for one in (ann, bob, None)] == [1, 0, 0]
    take(stage, ann, "key")
    go(stage, ann, "north")
    kill_ogre(stage, ann)
    go(stage, ann, "north")
    go(stage, bob, "north")
    assert ogre(bob) and refusal(stage, bob, "north") == "walk-door-locked"


def test_a_late_member_joins_the_group_even_from_a_copy_of_its_own(stage, ann, bob):
    go(stage, bob, "north", "south")
    group(stage, ann, bob)
    go(stage, ann, "north", "north")
    go(stage, bob, "north", "north")
    assert ann.room is bob.room


def test_a_stranger_gets_in_neither_by_following_nor_by_being_sent(stage, ann, bob):
    groups.follow(stage.world, bob, ann)
    go(stage, ann, "north", "north")
    assert bob.room.id == "keep/yard" and "only Ann's group" in stage.seen_by(bob)
    use_verb(stage.world, bob, "rub", "lamp")
    stage.world.publish()
    assert bob.room.id == "keep/den" and bob.room is not ann.room


def test_nothing_is_seen_shot_or_drawn_across_the_border(stage, ann):
    archer = stage.player("Bob", "yard", gear=("bow",))
    go(stage, ann, "north")
    assert occupant_names(stage.world, archer, "keep/porch") == ["a mouse"]
    with pytest.raises(Refusal, match="shoot-out-of-range"):
        shoot(stage.world, archer, "mouse", "north")
    dog = stage.creature("yard", behavior="wandering")
    for _ in range(20):
        stage.wait(20)
        assert not dog.room.instance and dog.room.id not in stage.world.catalog.private_places


def test_a_door_on_the_border_is_open_behind_the_first_in_whatever_is_done_outside(stage, ann, bob):
    go(stage, ann, "up")
    locks.close(stage.world, bob, doors_here(stage.world, bob.room)["up"])
    assert locks.state_of(stage.world, doors_here(stage.world, ann.room)["down"]) == "open"


def test_a_reaction_outside_opens_an_inner_door_for_its_player_alone(stage, ann, bob):
    use_verb(stage.world, ann, "pull", "rope")
    reload(stage, lair("name: Den", "name: Pit"))
    assert find_route(stage.world, bob, "keep/vault".__eq__).locked_door
    assert not find_route(stage.world, ann, "keep/vault".__eq__).locked_door
    go(stage, ann, "north", "north", "north")


@pytest.mark.parametrize("minutes_away", [0, 10])
def test_logging_out_and_in_brings_back_neither_the_boss_nor_its_chest(stage, ann, minutes_away):
    go(stage, ann, "north")
    take(stage, ann, "key")
    go(stage, ann, "north")
    kill_ogre(stage, ann)
    go(stage, ann, "north")
    take(stage, ann, "runeblade")
    go(stage, ann, "south", "south", "south")
    leave_world(stage.world, ann)
    stage.wait(minutes_away * MINUTE)
    assert len(stage.world.places.instances) == (0 if minutes_away else 1)
    log_in(stage, ann)
    assert not occupant_names(stage.world, ann, "keep/den")
    go(stage, ann, "north")
    take(stage, ann, "key")
    go(stage, ann, "north")
    assert f"The ogre will be back here in {20 - minutes_away} minutes" in stage.seen_by(ann)
    pit = ann.room
    go(stage, ann, "north")
    stage.wait((20 - minutes_away) * MINUTE - 1)
    assert not pit.occupants
    stage.wait(1)
    assert pit.occupants and not find("chest", ann.room.items.values()).items
    stage.wait(10 * MINUTE)
    assert find("chest", ann.room.items.values()).items and not stage.world.places.lockouts


@pytest.mark.parametrize("way_in", [("north",), ("north", "north")])
def test_a_victor_cannot_join_the_fresh_copy_of_another_character(stage, ann, bob, way_in):
    go(stage, ann, "north", "north")
    kill_ogre(stage, ann)
    go(stage, ann, "south", "south")
    go(stage, bob, *way_in)
    group(stage, bob, ann)
    assert refusal(stage, ann, "north") == "instance-locked-out"
    use_verb(stage.world, ann, "rub", "lamp")
    assert "not due back for you for 20 minutes" in stage.seen_by(ann)
    transport(stage.world, ann, stage.room("yard"), "teleport")
    attack(stage.world, ann, stage.creature("yard"))
    with pytest.raises(Refusal):
        flee(stage.world, ann, "north")


@pytest.mark.parametrize("first", [0, 1])
def test_a_new_group_finds_no_boss_whoever_leads(stage, ann, bob, first):
    group(stage, ann, bob)
    for one in ann, bob:
        go(stage, one, "north", "north")
    kill_ogre(stage, ann)
    for one in ann, bob:
        go(stage, one, "south", "south")
    groups.leave_group(stage.world, ann)
    stage.wait(6 * MINUTE)
    pair = [ann, bob][first], [bob, ann][first]
    group(stage, *pair)
    for one in pair:
        go(stage, one, "north", "north")
    assert ann.room is bob.room and not ogre(ann)


def test_leaving_the_last_blow_to_another_is_a_kill_but_leaving_before_the_fight_is_not(
    stage, ann, bob
):
    cat = stage.player("Cat", "yard")
    for one in bob, cat:
        group(stage, ann, one)
    for one in ann, bob, cat:
        go(stage, one, "north", "north")
    recall(stage.world, cat)
    stage.wait(1)
    attack(stage.world, ann, ogre(ann))
    attack(stage.world, bob, ogre(bob))
    groups.leave_group(stage.world, ann)
    leave_world(stage.world, ann)
    stage.wait(1)
    kill_ogre(stage, bob)
    assert sorted(stage.world.places.lockouts) == ["Ann", "Bob"]


def test_one_who_leaves_a_fight_enters_no_other_copy_until_it_is_over(stage, ann, bob):
    group(stage, ann, bob)
    for one in ann, bob:
        go(stage, one, "north", "north")
    attack(stage.world, bob, ogre(bob))
    go(stage, ann, "south", "south")
    groups.leave_group(stage.world, ann)
    assert refusal(stage, ann, "north") == "instance-fight-goes-on"
    kill_ogre(stage, bob)
    go(stage, ann, "north", "north")
    assert not ogre(ann)


def test_regrouping_brings_back_no_ordinary_creature_either(stage, ann, bob):
    group(stage, ann, bob)
    for one in ann, bob:
        go(stage, one, "north")
    hurt(stage.world, find("mouse", ann.room.occupants.values()), 99, ann)
    go(stage, ann, "south")
    groups.leave_group(stage.world, ann)
    go(stage, ann, "north")
    assert list(ann.room.occupants.values()) == [ann]
    stage.wait(MINUTE)
    assert find("mouse", ann.room.occupants.values())


def test_a_newcomer_who_was_shown_an_empty_lair_finds_the_boss_when_alone(stage, ann, bob):
    go(stage, ann, "north", "north")
    kill_ogre(stage, ann)
    group(stage, ann, bob)
    go(stage, bob, "north", "north", "south", "south")
    leave_world(stage.world, ann)
    go(stage, bob, "north", "north")
    assert ogre(bob)


def test_a_new_copy_is_no_new_roll_for_a_rare_creature():
    stage = Stage(lair("respawn: 20m", "respawn: 20m, chance: 1%"))
    ann = stage.player("Ann", "yard")
    go(stage, ann, "north", "north", "south", "south")
    stage.wait(6 * MINUTE)
    go(stage, ann, "north")
    stage.world.dice.chance = lambda percent: True
    go(stage, ann, "north")
    assert not ogre(ann)


def test_the_copy_outlives_its_leader_who_comes_back_to_it_with_its_key(stage, ann, bob):
    group(stage, ann, bob)
    for one in ann, bob:
        go(stage, one, "north")
    take(stage, ann, "key")
    leave_world(stage.world, ann)
    assert stored_room(ann) == "keep/yard" and not find("key", ann.items.values())
    stage.wait(10 * MINUTE)
    log_in(stage, ann)
    assert ann.room is bob.room and find("key", ann.items.values())


def test_a_member_who_dies_revives_outside_and_can_come_back(stage, ann, bob):
    group(stage, ann, bob)
    for one in ann, bob:
        go(stage, one, "north", "north")
    hurt(stage.world, bob, bob.health, ogre(bob))
    assert bob.room.id == "keep/shrine"
    go(stage, bob, "north", "north", "north", "north")
    assert bob.room is ann.room


@pytest.mark.parametrize("is_taken_back", [False, True])
def test_one_put_out_of_the_group_ends_its_fight_and_is_then_shown_out(
    stage, ann, bob, is_taken_back
):
    group(stage, ann, bob)
    for one in ann, bob:
        go(stage, one, "north", "north")
    attack(stage.world, bob, ogre(bob))
    groups.leave_group(stage.world, bob)
    stage.wait(61)
    assert bob.room is ann.room
    kill_ogre(stage, bob)
    if is_taken_back:
        group(stage, ann, bob)
    stage.wait(MINUTE)
    if is_taken_back:
        assert bob.room is ann.room
    else:
        go(stage, bob, "north", "north")
        assert bob.room is not ann.room and not ogre(bob)


def test_a_leader_outside_cannot_take_the_copy_from_the_member_inside(stage, ann, bob):
    group(stage, ann, bob)
    go(stage, ann, "north", "south")
    go(stage, bob, "north")
    groups.leave_group(stage.world, bob)
    stage.wait(2 * MINUTE)
    go(stage, ann, "north")
    assert bob.room.id == ann.room.id and bob.room is not ann.room


def test_a_key_of_the_place_stays_in_it_even_in_a_bag(stage, ann):
    from_elsewhere, sack = stage.item("key", ann), stage.item("sack", ann)
    go(stage, ann, "north")
    porch, key = ann.room, find("key", ann.room.items.values())
    inventory.take(stage.world, ann, key)
    inventory.move_item(stage.world, key, sack)
    go(stage, ann, "north")
    recall(stage.world, ann)
    assert key.holder is porch and from_elsewhere.holder is ann


@pytest.mark.parametrize(
    "use",
    [
        ("door: a hatch", "door: a hatch, key: key"),
        ("when: rub lamp,", "when: rub lamp, if: carrying key,"),
        ("flags:", "quests: {q: {name: Q, giver: mouse, goals: {bring: key}}}\nflags:"),
    ],
)
def test_a_key_that_is_wanted_outside_may_be_carried_out(use):
    assert not lair(*use).private_places["keep/den"].keys


def test_an_empty_copy_ends_and_leaves_only_what_players_own_at_its_entrance():
    stage = Stage(lair(world="tables: {timing: {corpse_decay: 9m}}"))
    world, ann = stage.world, stage.player("Ann", "yard", gear=("sword", "sack", "knife"))
    go(stage, ann, "north")
    take(stage, ann, "key")
    use_verb(world, ann, "call", "dog")
    go(stage, ann, "north")
    kill_ogre(stage, ann)
    go(stage, ann, "north")
    sack, chest = find("sack", ann.items.values()), find("chest", ann.room.items.values())
    inventory.move_item(world, find("key", ann.items.values()), sack)
    inventory.drop(world, ann, sack)
    inventory.move_item(world, find("knife", ann.items.values()), chest, 6000)
    leave_world(world, ann)
    stage.wait(5 * MINUTE + 20)
    assert set(world.rooms) == {"keep/yard"} and not world.actors
    assert not (world.places.instances or world.places.instances_of or world.places.spawners)
    assert {kind for _, kind, _ in world.timers} == {"decay", "lockouts"}
    log_in(stage, ann)
    left = sorted(item.keywords[0] for item in everything_in(ann.room))
    assert left == ["corpse", "knife", "maul", "sack"] and ann.equipment
    assert world.ledger.item_flow.total() == 5


def test_wanderers_stand_still_in_an_empty_copy():
    stage = Stage(lair("creature: mouse", "creature: stray"))
    ann = stage.player("Ann", "yard")
    go(stage, ann, "north", "south")
    stage.wait(MINUTE)
    assert {kind for _, kind, _ in stage.world.timers} == {"instance"}


def test_the_number_of_copies_is_bounded_for_each_player_and_in_all():
    stage = Stage(lair(world="tables: {instances: {most_for_a_player: 1, most: 2}}"))
    ann, bob, cat = (stage.player(name, "yard") for name in ("Ann", "Bob", "Cat"))
    go(stage, ann, "north", "south", "north", "south")
    assert refusal(stage, ann, "up") == "instance-too-many"
    go(stage, bob, "up")
    assert refusal(stage, cat, "up") == "instance-world-full"
    stage.wait(5 * MINUTE)
    go(stage, ann, "up")


def test_a_reload_reaches_every_copy(stage, ann, bob):
    for one in ann, bob:
        go(stage, one, "north", "north")
    rooms = ann.room, bob.room
    reload(stage, lair("name: Den", "name: Pit", "an ogre", "a big ogre", "20m}", "20m, count: 2}"))
    assert (ann.room, bob.room) == rooms
    for room in rooms:
        names = [one.name for one in room.occupants.values()]
        assert room.definition.name == "Pit" and names.count("a big ogre") == 2


def test_a_reload_can_make_a_room_shared_and_private_again(stage, ann, bob):
    for one in ann, bob:
        go(stage, one, "north", "north")
    inventory.drop(stage.world, ann, find("sword", ann.items.values()))
    reload(stage, lair("private: yes", "private: no"))
    assert ann.room is bob.room and len(ann.room.occupants) == 3
    assert not stage.world.places.instances and find("sword", stage.room("yard").items.values())
    reload(stage, lair())
    assert ann.room is not bob.room and ogre(ann) and ogre(bob)
    assert "keep/den" not in stage.world.rooms and len(stage.world.actors) == 4


def test_a_reload_that_removes_a_room_puts_its_players_at_the_entrance(stage, ann):
    go(stage, ann, "up")
    loft = "  loft: {name: Loft, private: yes, exits: {down: {to: yard, door: a hatch}}}\n"
    reload(stage, lair(loft, "", ", up: loft", ""))
    assert ann.room.key == "keep/yard" and not stage.world.places.instances
    advance(stage.world, 10_000)


def test_an_instance_can_be_made_from_other_definitions_than_the_catalogs(stage, ann):
    def room(**exits):
        return RoomDef.model_validate({"name": "Dealt", "exits": exits}, context={"zone": "keep"})

    gate = {"to": "b", "door": "a gate"}
    rooms = {"keep/a": room(east=gate), "keep/b": room(west="a", down="yard")}
    definitions = {"rooms": rooms, "spawns": {"keep/b": stage.world.catalog.spawns["keep/den"]}}
    instance = make_instance(stage.world, ann, PrivatePlace(frozenset(rooms)), definitions)
    transport(stage.world, ann, open_room(stage.world, "keep/a", instance), "teleport")
    reload(stage, lair("an ogre", "a big ogre"))
    assert find_route(stage.world, ann, "keep/yard".__eq__).legs == ("east", "down")
    go(stage, ann, "east")
    assert ogre(ann).name == "a big ogre"
    kill_ogre(stage, ann)
    go(stage, ann, "down")
    stage.wait(5 * MINUTE)
    assert not (stage.world.places.instances or stage.world.places.lockouts)


def test_the_simulator_fights_a_private_room_as_it_does_a_shared_one():
    private = den.world_of(f"private: yes\n{den.DEN}")
    assert "den/trap" in private.catalog.private_places
    both = [den.results_of("imp", "room:trap", files, fights=5) for files in (private, None)]
    assert both[0] == both[1]
