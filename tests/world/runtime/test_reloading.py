import pytest

from content.loading.loader import load_texts
from tests.worlds import Stage
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack, cast
from world.fighting.health import hurt
from world.items.inventory import drop
from world.items.placement import is_durable
from world.model.entities import Creature
from world.places.movement import walk
from world.runtime.reloading import apply_catalog

WORLD = """
name: Test
start: keep/hall
effects: {itchy: {name: itchy, penalty: 5}}
races: {gnome: {description: Small.}}
spells:
  zap: {description: Z., school: ambient, rank: 1, cost: 1, damage: 1, type: fire, says: Zap.}
"""
KEEP = """
rooms:
  hall: {name: Hall, exits: {north: yard}}
  yard: {name: Yard, exits: {south: hall}}
creatures:
  rat: {name: a rat, level: 1, health: 1000, por: 1-99, pdr: 30, weapon: {damage: 1}}
items:
  sword: {name: a sword, weapon: {style: long-blades, damage: 2}}
  shield: {name: a shield, armor: {slot: shield}}
spawns:
  - {creature: rat, room: yard, count: 2, respawn: 60s}
"""


def catalog(keep=KEEP, world=WORLD):
    return load_texts({"world.yaml": world, "zones/keep.yaml": keep})


def without(text, *words):
    return "\n".join(line for line in text.split("\n") if not any(word in line for word in words))


def reload(stage, *texts):
    list(apply_catalog(stage.world, catalog(*texts)))


def rats(stage):
    return [actor for actor in stage.world.actors.values() if isinstance(actor, Creature)]


@pytest.fixture
def stage():
    return Stage(catalog())


@pytest.fixture
def ann(stage):
    return stage.player("Ann", "yard", ("sword", "shield"), {"ambient": 1}, "gnome")


@pytest.fixture
def rat(stage, ann):
    attack(stage.world, ann, rats(stage)[0])
    return ann.combat.target


def test_a_changed_creature_fights_on_with_its_wounds_and_its_other_rolls(stage, ann, rat):
    rat.health, offense = 500, rat.stats.sheet.offense_rating
    stage.script(*[1] * 4)
    reload(stage, KEEP.replace("health: 1000", "health: 100").replace("pdr: 30", "pdr: 40"))
    assert (rat.health, rat.stats.max_health, rat.stats.sheet.defense_rating) == (50, 100, 40)
    assert (
        rat.stats.sheet.offense_rating == offense
        and ann.combat.target is rat
        and len(rats(stage)) == 2
    )


@pytest.mark.parametrize(
    ("spawn", "counts"),
    [
        ("count: 2, respawn: 60s", [1, 1, 2]),
        ("count: 4, respawn: 60s", [3, 3, 4]),
        ("count: 1, respawn: 60s", [1, 1, 1]),
        ("count: 2, respawn: 5s", [1, 2, 2]),
        ("count: 2, respawn: 1h", [1, 1, 1]),
    ],
)
def test_a_changed_spawn_takes_effect_and_is_never_doubled(stage, ann, spawn, counts):
    hurt(stage.world, rats(stage)[0], 1000, None)
    reload(stage, KEEP.replace("count: 2, respawn: 60s", spawn))
    seen = []
    for seconds in (0, 10, 100):
        stage.wait(seconds)
        seen.append(len(rats(stage)))
    assert seen == counts


def test_a_removed_spawn_leaves_only_the_one_in_a_fight_and_a_removed_type_none(stage, ann, rat):
    reload(stage, without(KEEP, "creature: rat"))
    assert rats(stage) == [rat] and ann.combat.target is rat
    reload(stage, without(KEEP, "rat"))
    stage.wait(100)
    assert not rats(stage) and ann.combat.target is None


def test_a_removed_room_gives_up_its_players_and_what_they_dropped(stage, ann, rat):
    sword = ann.equipment["weapon"]
    drop(stage.world, ann, sword)
    reload(stage, without(KEEP.replace(", exits: {north: yard}", ""), "yard"))
    assert ann.room.id == sword.holder.id == "keep/hall" and is_durable(sword)
    assert "carried to safety" in stage.seen_by(ann)
    assert list(stage.world.rooms) == ["keep/hall"] and not stage.world.places.spawners


def test_play_may_come_between_any_two_steps(stage, ann):
    new = catalog(without(KEEP.replace(", exits: {north: yard}", ""), "yard", "rat", "sword"))
    for _ in apply_catalog(stage.world, new):
        for way, beyond in list(ann.room.definition.exits.items()):
            assert {beyond, ann.room.id} <= set(stage.world.catalog.rooms)
            walk(stage.world, ann, way)
        stage.wait(30)
    assert ann.room.id == "keep/hall" and not rats(stage) and stage.world.catalog is new


@pytest.mark.parametrize("change", [("Yard,", "Yard, safe: yes,"), ("a rat,", "a rat, shop: ,")])
def test_fights_that_are_no_longer_allowed_end(stage, ann, rat, change):
    reload(stage, KEEP.replace(*change))
    assert ann.combat.target is rat.combat.target is None


def test_the_rules_switch_in_mid_fight(stage, ann, rat):
    reload(stage, KEEP + "rules: lycadican")
    before = len(stage.swings)
    stage.wait(5)
    assert type(stage.swings[before][1].outcome.steps).__module__ == "combat.lycadican"
    assert "Lycadican rules now hold" in stage.seen_by(ann)


def test_an_item_fades_and_returns(stage, ann):
    sword = ann.equipment["weapon"]
    reload(stage, without(KEEP, "sword"))
    assert sword.name == "a faded relic" and sword.holder is ann
    assert ann.stats.armament.name == stage.base.growth.unarmed_name
    reload(stage)
    assert (sword.name, ann.stats.armament.name) == ("a sword", "sword")


def test_a_shield_is_put_away_when_the_weapon_comes_to_need_both_hands(stage, ann):
    reload(stage, KEEP.replace("long-blades", "polearms"))
    assert list(ann.equipment) == ["weapon"] and ann.stats.armament.style == "polearms"


def test_the_base_may_lose_what_is_in_use(stage, ann, rat):
    apply_effects(stage.world, ann, {"itchy": 600})
    cast(stage.world, ann, "zap", rat)
    reload(stage, KEEP, "name: Test\nstart: keep/hall")
    stage.wait(10)
    assert "itchy" not in ann.effects and ann.combat.target is rat
    assert "There is no spell called zap." in stage.seen_by(ann)
