"""What the shipped campaign promises: its size, its map, and enough to do at every level."""

from collections import Counter
from itertools import pairwise

import pytest

from content.catalog.catalog import zone_of
from content.catalog.defaults import creature_type, item_type
from content.catalog.story_references import story_references
from content.loading.loader import SHIPPED_WORLD, load_world
from content.schema.directions import OPPOSITES

STEPS = {
    "north": (0, 1, 0),
    "east": (1, 0, 0),
    "south": (0, -1, 0),
    "west": (-1, 0, 0),
    "up": (0, 0, 1),
    "down": (0, 0, -1),
}
LEVELS = range(1, 21)
ANSWERS = {"guard", "stop", "evade", "hold"}


@pytest.fixture(scope="module")
def world():
    return load_world(SHIPPED_WORLD)


@pytest.fixture(scope="module")
def foes(world):
    kinds = (creature_type(key, creature, world.base) for key, creature in world.creatures.items())
    return {kind.id: kind for kind in kinds if not kind.protected}


@pytest.fixture(scope="module")
def spawns(world):
    return [spawn for in_room in world.spawns.values() for spawn in in_room]


@pytest.fixture(scope="module")
def wild_zones(world):
    return {key: zone for key, zone in world.zones.items() if key not in ("town", "byways")}


def routes(world, avoiding=()):
    """Return the directions of a shortest walk from the start to each room."""
    found = {world.heading.start: []}
    queue = [world.heading.start]
    for room in queue:
        for direction, beyond in world.rooms[room].exits.items():
            if beyond not in found and beyond not in avoiding:
                found[beyond] = [*found[room], direction]
                queue.append(beyond)
    return found


def for_sale(world):
    shops = (creature.shop for creature in world.creatures.values() if creature.shop)
    return {item for shop in shops for item in shop.sells}


def steps_of(creature):
    return [step for reaction in creature.reactions for step in reaction.do]


def helpers_of(creature):
    return {step.summon.creature for step in steps_of(creature) if step.summon}


def moves_of(world, kind):
    named = (world.full_id("moves", one, zone_of(kind.id)) for one in kind.definition.all_moves)
    return {move: world.moves[move] for move in named}


def longest_wait(levels):
    """Return the longest gap, over levels 1 to 20, between one piece of gear and the next."""
    marks = sorted({1, 20, *levels})
    return max(later - earlier for earlier, later in pairwise(marks))


def test_it_is_a_whole_campaign(world, foes, wild_zones):
    assert len(wild_zones) >= 6
    assert len(world.rooms) >= 135
    assert len(foes) >= 48
    assert sum(zone_of(item) != "base" for item in world.items) >= 75
    assert len(world.base.races) >= 5


def test_the_files_are_ascii_in_short_lines():
    files = list(SHIPPED_WORLD.rglob("*.yaml"))
    assert files
    for file in files:
        for line in file.read_bytes().splitlines():
            assert line.isascii() and len(line) <= 100, (file.name, line)


def test_everything_has_a_description_of_its_own(world):
    things = [*world.rooms.values(), *world.creatures.values()]
    things += [item for key, item in world.items.items() if zone_of(key) != "base"]
    uses = Counter(thing.description for thing in [*things, *world.zones.values()])
    assert "" not in uses
    assert [text for text, count in uses.items() if count > 1] == []


def test_bare_ids_name_one_creature_or_item(world):
    uses = Counter(key.partition("/")[2] for key in [*world.creatures, *world.items])
    assert [key for key, count in uses.items() if count > 1] == []


def test_the_rooms_lie_on_one_grid_with_two_way_exits(world):
    places = {
        room: tuple(sum(STEPS[step][axis] for step in route) for axis in range(3))
        for room, route in routes(world).items()
    }
    dealt = {key for one in world.expeditions.values() for key in (one.start, *one.rooms, one.lair)}
    assert places.keys() == world.rooms.keys() - dealt
    assert len(set(places.values())) == len(places)
    for key, room in world.rooms.items():
        for direction, beyond in room.exits.items():
            step = tuple(to - at for at, to in zip(places[key], places[beyond], strict=True))
            assert step == STEPS[direction], (key, direction)
            assert world.rooms[beyond].exits.get(OPPOSITES[direction]) == key


def test_the_town_is_safe_but_for_its_arena(world):
    town = [room for key, room in world.rooms.items() if zone_of(key) == "town"]
    assert [room.arena for room in town if not room.safe] == [True]
    assert world.rooms[world.recall_room].safe


def test_the_first_foe_and_a_trainer_are_near_the_start(world, spawns):
    near = {room for room, route in routes(world).items() if len(route) <= 2}
    met = {spawn.creature: spawn.room for spawn in spawns if spawn.creature and spawn.room in near}
    assert met["cellar/cellar-rat"] == world.heading.lessons["first-fight"].room
    assert any(world.creatures[creature].trainer for creature in met)


def test_each_wild_zone_has_one_boss_alone_at_a_dead_end(world, foes, spawns, wild_zones):
    lairs = [spawn for spawn in spawns if spawn.creature in foes and foes[spawn.creature].boss]
    assert sorted(zone_of(lair.room) for lair in lairs) == sorted(wild_zones)
    for lair in lairs:
        assert len(world.rooms[lair.room].exits) == 1
        assert [spawn for spawn in world.spawns[lair.room] if spawn.creature] == [lair]
        assert lair.count == 1
        assert any(loot.chance == 100 for loot in world.creatures[lair.creature].loot)


def test_each_boss_has_phases_words_a_death_and_wind_ups_of_its_own(world, foes):
    for key, boss in foes.items():
        if boss.boss:
            steps, moves = steps_of(boss.definition), moves_of(world, boss)
            assert boss.definition.death and any(step.say for step in steps), key
            assert any(step.phase for step in steps), key
            assert len({move.right_answer for move in moves.values() if move.windup}) > 1, key
            others = (moves_of(world, foe) for foe in foes.values() if foe is not boss)
            assert all(moves.keys().isdisjoint(theirs) for theirs in others), key


def test_the_bosses_use_helpers_the_whole_room_and_every_kind_of_wind_up(world, foes):
    bosses = [foe for foe in foes.values() if foe.boss]
    moves = [move for boss in bosses for move in moves_of(world, boss).values()]
    assert {move.right_answer for move in moves} >= ANSWERS
    assert any(move.reach == "foes" for move in moves)
    assert any(helpers_of(boss.definition) for boss in bosses)


def test_half_of_each_zones_creatures_have_a_move_and_the_wood_has_every_kind(world, foes):
    for zone in {zone_of(key) for key in foes}:
        grown = [
            moves_of(world, foe)
            for key, foe in foes.items()
            if zone_of(key) == zone and foe.ordinary and foe.definition.level > 2
        ]
        assert 2 * sum(map(bool, grown)) >= len(grown), zone
        if zone == "wood":
            assert {move.right_answer for moves in grown for move in moves.values()} == ANSWERS


def test_every_safe_room_is_reached_without_being_attacked(world, foes, spawns):
    ambushes = {s.room for s in spawns if s.creature in foes and foes[s.creature].attacks}
    assert ambushes
    assert {key for key, room in world.rooms.items() if room.safe} <= set(routes(world, ambushes))


@pytest.mark.parametrize("level", LEVELS)
def test_the_zones_for_a_level_hold_six_even_fights(level, foes, spawns, wild_zones):
    zones = {
        key for key, zone in wild_zones.items() if zone.levels.low <= level <= zone.levels.high
    }
    even = {key for key, foe in foes.items() if foe.ordinary and foe.definition.level == level}
    assert sum(s.count for s in spawns if s.creature in even and zone_of(s.room) in zones) >= 6


def test_every_creature_is_spawned_and_every_item_can_be_had(world, spawns):
    summoned = {helper for one in world.creatures.values() for helper in helpers_of(one)}
    spawned = {spawn.creature for spawn in spawns if spawn.creature}
    assert spawned | summoned == world.creatures.keys()
    found = {thing for section, thing in world.spawn_locations if section == "items"}
    given = {reach.target for reach in story_references(world) if reach.action == "give"}
    own = {item for item in world.items if zone_of(item) != "base"}
    assert own - found - given == {one.dose for one in world.expeditions.values()}


def test_what_lies_about_for_the_taking_is_no_living(world, spawns):
    laid_out = {spawn.item for spawn in spawns if spawn.item}
    laid_out |= {item for spawn in spawns for loot in spawn.contents for item in loot.item}
    portable = [item for item in laid_out if not world.items[item].fixed]
    assert portable
    for item in portable:
        assert item_type(item, world.items[item], world.base).value <= 20, item


def test_shops_renew_armor_and_starting_styles_every_three_levels(world):
    stock = [world.items[item] for item in for_sale(world)]
    for slot in (name for name, slot in world.base.slots.items() if slot.share):
        assert longest_wait(i.level for i in stock if i.armor and i.armor.slot == slot) <= 3, slot
    for style in {calling.style for calling in world.base.callings.values()}:
        levels = (i.level for i in stock if i.weapon and i.weapon.style == style)
        assert longest_wait(levels) <= 3, style


def test_every_style_has_weapons_across_the_levels(world):
    weapons = [item for item in world.items.values() if item.weapon]
    for style in world.base.styles:
        assert longest_wait(i.level for i in weapons if i.weapon.style == style) <= 6, style


def test_each_aim_is_the_weak_spot_of_two_creatures_where_aim_counts(world, foes):
    spots = Counter(
        foe.definition.weak_spot
        for key, foe in foes.items()
        if world.zones[zone_of(key)].rules != "lycadican"
    )
    for part in ("arm", "leg", "torso", "back", "head", "neck", "eye"):
        assert spots[part] >= 2, part


def test_the_bantrie_bites_for_four_under_lycadican(world):
    assert world.zones["wood"].rules == "lycadican"
    assert world.creatures["wood/bantrie"].lycadican.damage == 4


def test_the_opening_teaches_the_game_over_five_levels(world):
    lessons = list(world.heading.lessons.values())
    deeds = [lesson.goal.kind for lesson in lessons if lesson.goal and not lesson.goal.command]
    assert deeds[:5] == ["talk", "wear", "kill", "answer", "quest"]
    commands = [lesson.until or lesson.goal.command for lesson in lessons]
    assert {"odds", "tactic", "aim", "train", "guide", "moves"} <= set(commands)
    levels = [lesson.level for lesson in lessons]
    assert levels == sorted(levels) and set(levels) == {1, 2, 3, 4, 5}
