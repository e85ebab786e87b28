import pytest

from content.schema.tactics import parse_tactic
from tests.helpers import refused
from tests.world.fighting.moves_world import stage as stage
from tests.world.helpers import form_group
from tests.worlds import Stage, small_catalog
from world.fight_state.tactics import add_tactic
from world.fighting.actions import attack, cast, maneuver, set_assisting
from world.fighting.experience import fair_share
from world.fighting.fleeing import flee
from world.fighting.health import hurt
from world.places.movement import walk
from world.rules.sheets import update_sheet


def harmless_guardian(stage, name="Gus"):
    """Create a player who can taunt and rescue, and whose every swing misses."""
    guardian = stage.player(name, skills={"parry": 1}, coordination=10, intuition=10)
    guardian.health = guardian.stats.max_health
    return guardian


def victims(stage, creature):
    return [swung.target for swung in stage.swings_by(creature)]


def test_a_creature_turns_for_a_clear_lead_and_everyone_is_told(stage, world, ann, bob, rat):
    cat = stage.player("Cat")
    attack(world, ann, rat)
    attack(world, bob, rat)
    stage.wait(10)
    assert set(victims(stage, rat)) == {ann}
    hurt(world, rat, 30, bob)
    stage.wait(2)
    assert rat.combat.target is bob and "The rat turns to attack Bob!" in stage.seen_by(cat)


def test_one_who_does_no_harm_cannot_hold_it_with_every_taunt_there_is(stage, world, ann, rat):
    gus = harmless_guardian(stage)
    form_group(world, gus, ann)
    for order in ("taunt", "rescue"):
        add_tactic(world, gus, parse_tactic(order))
    attack(world, gus, rat)
    for _ in range(120):
        ann.health, gus.health = ann.stats.max_health, gus.stats.max_health
        stage.wait(1)
    assert not any(swung.outcome.landed for swung in stage.swings_by(gus))
    assert 0.3 < victims(stage, rat).count(gus) / len(victims(stage, rat)) < 0.55


def test_a_healer_who_is_in_no_fight_is_attacked(stage, world, rat):
    gus, priest = harmless_guardian(stage), stage.player("Pia", skills={"divine": 1})
    attack(world, gus, rat)
    gus.health = 50
    cast(world, priest, "salve", gus)
    stage.wait(2)
    assert (rat.combat.target, priest.combat.target) == (priest, rat)


def test_when_its_target_runs_it_turns_on_the_next_most_hated(stage, world, ann, bob, rat):
    gus = harmless_guardian(stage)
    for fighter in (ann, gus, bob):
        attack(world, fighter, rat)
    stage.wait(1.5)
    flee(world, ann)
    assert rat.combat.target is bob


def test_a_rescue_takes_the_foe_and_its_blow_with_time_to_answer(stage, world, ann):
    gus, ogre = harmless_guardian(stage), stage.creature(moves=["maul"])
    attack(world, ogre, ann)
    stage.wait(3.5)
    with refused("rescue-players-only"):
        maneuver(world, gus, "rescue", target=gus)
    maneuver(world, gus, "rescue", target=ann)
    assert "A heavy blow lands in 3 seconds" in stage.seen_by(gus)
    stage.wait(3)
    assert victims(stage, ogre) == [gus] and stage.swing_times(ogre) == [6.5]


def test_a_group_joins_in_unless_one_has_turned_that_off(stage, world, ann, bob, rat):
    cat, dan, late = stage.player("Cat"), stage.player("Dan"), stage.player("Eve", room="yard")
    form_group(world, ann, bob, cat, late)
    set_assisting(world, cat, False)
    attack(world, ann, rat)
    stage.wait(2)
    walk(world, late, "south")
    stage.wait(1)
    assert [one.combat.target for one in (bob, cat, dan, late)] == [rat, None, None, rat]


def test_a_tactic_heals_the_most_wounded_of_the_group(stage, world, ann, bob, rat):
    priest = stage.player("Pia", skills={"divine": 1})
    form_group(world, priest, ann, bob)
    add_tactic(world, priest, parse_tactic("cast salve when ally below 50%"))
    ann.health, bob.health = 45, 20
    attack(world, priest, rat)
    assert (ann.health, bob.health) == (45, 40)


@pytest.mark.parametrize("faction", [{}, {"faction": "goblins"}])
def test_a_loyal_shaman_helps_and_heals_another_kind(faction):
    zone = {"behavior": "loyal", **faction}
    goblins = {"guard": {"name": "a guard"}, "shaman": {"name": "a shaman", "spells": ["salve"]}}
    creatures = {
        name: {"level": 9, "weapon": {"damage": 1}, **zone, **own} for name, own in goblins.items()
    }
    stage = Stage(small_catalog(keep=str({"creatures": creatures})))
    ann = stage.player()
    guard, shaman = (next(iter(stage.spawner(creature=name).living.values())) for name in goblins)
    attack(stage.world, ann, guard)
    hurt(stage.world, guard, 60, ann)
    stage.wait(6)
    assert shaman.combat.target is ann
    assert [(one.spell, one.target) for one in stage.swings_by(shaman)][-1] == ("salve", guard)


def test_a_creature_drinks_its_potion_once_and_leaves_none_behind():
    orc = "{name: an orc, level: 9, weapon: {damage: 1}, tactics: [quaff red below 95%]}"
    stage = Stage(small_catalog(keep=f"creatures: {{orc: {orc}}}"))
    world, ann = stage.world, stage.player()
    [orc] = stage.spawner(creature="orc", gear=["potion", "knife"]).living.values()
    attack(world, ann, orc)
    hurt(world, orc, 80, ann)
    stage.wait(6)
    assert stage.seen_by(ann).count("The orc drinks a red potion.") == 1
    hurt(world, orc, orc.health, ann)
    [corpse] = ann.room.items.values()
    assert [item.name for item in corpse.items.values()] == ["a knife"]


@pytest.mark.parametrize("harm", ["", "damage: 1, type: fire,"])
def test_the_good_of_a_creatures_spell_is_for_itself(harm):
    spell = "description: D., school: divine, rank: 1, cost: 1, effects: {hastened: 5m}, says: Ho."
    stage = Stage(small_catalog(f"spells: {{rage: {{{harm} {spell}}}}}"))
    ann, king = stage.player(), stage.creature(level=20, spells=["rage"], tactics=["cast rage"])
    attack(stage.world, king, ann)
    stage.wait(3)
    assert "hastened" in king.effects and "hastened" not in ann.effects


def test_experience_falls_away_for_foes_far_below(world):
    shares = [fair_share(world.base, 100, level, 1, level) for level in (4, 5, 8, 9, 20)]
    assert shares == [100, 80, 20, 0, 0]


@pytest.mark.parametrize("in_a_group", [True, False])
def test_one_who_is_carried_earns_as_from_a_foe_of_their_own_level(
    stage, world, ann, bob, in_a_group
):
    worth = world.base.defaults.creature.experience
    update_sheet(world.base, ann, level=20)
    if in_a_group:
        form_group(world, ann, bob)
    boss = stage.creature(level=20, experience=2 * worth.at(20))
    hurt(world, boss, 500, bob)
    hurt(world, boss, 500, ann)
    assert (ann.progress.experience, bob.progress.experience) == (worth.at(20), worth.at(1))
