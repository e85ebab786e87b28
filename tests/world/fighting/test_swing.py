"""Criticals, effects, bodies and fumbles."""

import pytest

from combat.arithmetic import percent_of
from combat.fighter import PART_KINDS, Part
from combat.system import Outcome
from tests.helpers import refused
from tests.world.helpers import notice_ids
from tests.worlds import Stage, small_catalog
from world.fight_state.effects import apply_effects
from world.fight_state.tactics import set_aim
from world.fighting.actions import attack
from world.fighting.health import hurt
from world.fighting.odds import odds_of_hitting
from world.fighting.swing import apply_hit
from world.items.inventory import equip
from world.places.movement import recall, set_posture, walk

BASE = small_catalog().base


def strike(stage, attacker, target, kind, rank, damage_type="holy"):
    outcome = Outcome("hit", None, True, 1, Part(kind, kind), rank)
    return apply_hit(stage.world, attacker, target, outcome, damage_type)


def line_at(table, rank):
    reached = [line for line in table if line.from_rank <= rank]
    return max(reached, key=lambda line: line.from_rank, default=None)


def fumble(stage, attacker, target, kind):
    drawn = [name for name, weight in BASE.tables.harm.fumbles.items() for _ in range(weight)]
    stage.script(1, drawn.index(kind) + 1)
    attack(stage.world, attacker, target)


@pytest.mark.parametrize("kind", PART_KINDS)
def test_every_rank_lays_the_effects_of_its_part_and_its_damage_type(stage, ann, kind):
    for damage_type, definition in BASE.damage_types.items():
        for rank in range(1, 9):
            foe = stage.creature()
            assert strike(stage, ann, foe, kind, rank, damage_type)
            lines = line_at(BASE.criticals[kind], rank), line_at(definition.criticals, rank)
            assert set(foe.effects) == {name for line in lines if line for name in line.effects}


@pytest.mark.parametrize(
    ("kind", "quality"),
    [
        ("arm", "disarms"),
        ("leg", "floors"),
        ("leg", "pins"),
        ("torso", "swing_time"),
        ("head", "interrupts"),
        ("neck", "health_per_pulse"),
        ("eye", "blinds"),
    ],
)
def test_each_part_has_its_own_reward(stage, ann, rat, kind, quality):
    strike(stage, ann, rat, kind, 6)
    assert any(getattr(active.definition, quality) for active in rat.effects.values())


@pytest.mark.parametrize("kind", PART_KINDS)
def test_the_top_ranks_kill_on_head_neck_and_eye_but_never_a_boss(stage, ann, kind):
    for rank in (9, 10):
        survives = strike(stage, ann, stage.creature(), kind, rank)
        assert survives == (kind not in ("head", "neck", "eye"))
        assert strike(stage, ann, stage.creature(build="boss"), kind, rank)


def test_a_perfect_strike_at_the_neck_kills_outright(stage, world, rat):
    assassin = stage.player(skills={"targeting": 5})
    set_aim(world, assassin, "neck")
    stage.script(100)
    attack(world, assassin, rat)
    assert "It is a killing blow!" in stage.seen_by(assassin)
    assert assassin.progress.experience == 100


@pytest.mark.parametrize("name", BASE.effects)
def test_each_effect_changes_the_numbers_that_it_names_until_it_ends(stage, world, ann, name):
    def numbers():
        sheet = ann.stats.sheet
        spells = sheet.offense_spells, sheet.defense_spells, sheet.magic_resistance - 40
        return ann.stats.status_penalty, ann.stats.swing_ticks, *spells

    effect = BASE.effects[name]
    apply_effects(world, ann, {name: 20})
    penalty = effect.penalty + 50 * effect.floors
    ticks = 17 if effect.disarms else percent_of(20, 100 + effect.swing_time)
    assert numbers() == (penalty, ticks, effect.offense, effect.defense, effect.magic_resistance)
    stage.wait(2)
    assert numbers() == (0, 20, 0, 0, 0) and not ann.effects
    announced = any(move.says and name in move.own_effects for move in BASE.moves.values())
    assert stage.seen_by(ann) or announced


def test_stuns_do_not_stack_and_a_boss_shakes_them_off_sooner(stage, world, rat):
    boss = stage.creature(build="boss")
    for ticks in (30, 50, 10):
        apply_effects(world, rat, {"stunned": ticks})
    apply_effects(world, boss, {"stunned": 50})
    assert rat.stats.status_penalty == 50
    assert [actor.effects["stunned"].ends_at for actor in (rat, boss)] == [50, 20]


def test_a_lost_weapon_goes_to_the_pack_and_comes_back(stage, world, ann):
    sword = ann.equipment["weapon"]
    apply_effects(world, ann, {"disarmed": 20})
    assert (sword.holder, sword.slot) == (ann, None)
    with refused("blocked-by-effect", effect="disarmed"):
        equip(world, ann, sword)
    stage.wait(2)
    assert ann.equipment["weapon"] is sword


def test_only_a_creature_with_arms_is_disarmed(stage, world):
    weapon = {"rating": 20, "damage": 50}
    thief, wolf = (stage.creature(body=body, weapon=weapon) for body in ("humanoid", "quadruped"))
    for foe in (thief, wolf):
        apply_effects(world, foe, {"disarmed": 20})
    assert (thief.stats.sheet.weapon_factor, wolf.stats.sheet.weapon_factor) == (0, 20)
    assert thief.stats.sheet.damage.high < wolf.stats.sheet.damage.high


def test_the_floored_cannot_rise_nor_the_blind_aim(world, ann, rat):
    apply_effects(world, ann, {"floored": 20, "blinded": 20})
    with refused("blocked-by-effect", effect="knocked down"):
        set_posture(world, ann, "sitting")
    with refused("walk-blocked-by-effect", effect="knocked down"):
        walk(world, ann, "north")
    assert odds_of_hitting(ann, rat, 50, "eye").figures["to_hit"] == 30


def test_a_sleeper_does_nothing_until_hurt(stage, world, ann):
    apply_effects(world, ann, {"asleep": 999})
    with refused("recall-blocked-by-effect", effect="asleep"):
        recall(world, ann)
    attack(world, stage.creature(weapon={"rating": -500}), ann)
    stage.wait(4)
    assert not stage.swings_by(ann)
    hurt(world, ann, 1, None)
    stage.wait(1)
    assert stage.swings_by(ann)


def test_bleeding_kills_for_whoever_caused_it_but_spares_a_player_who_got_away(stage, world, ann):
    mouse = stage.creature(health=3)
    apply_effects(world, mouse, {"bleeding": 9000}, ann)
    apply_effects(world, ann, {"bleeding": 9000}, mouse)
    stage.wait(600)
    assert (ann.progress.experience, ann.health, ann.room.id) == (100, 1, "keep/hall")


def test_aiming_at_what_a_body_lacks_is_explained_and_costs_nothing(stage, world, ann):
    set_aim(world, ann, "arm")
    attack(world, ann, stage.creature(name="an adder", body="serpent"))
    assert "lacked-aim" in notice_ids(stage, ann)
    assert stage.swings_by(ann)[0].outcome.steps.contest.to_hit == 30


def test_a_part_answers_to_its_name_and_its_kind(stage, ann):
    wolf = stage.creature(body="quadruped")
    for aim in ("leg", "left leg", "foreleg", "right hind leg"):
        assert odds_of_hitting(ann, wolf, 50, aim).figures["to_hit"] == 40


def test_aiming_needs_a_real_part_and_the_skill(stage, world, ann):
    untrained = stage.player(skills={"targeting": 0})
    with refused("aim-unknown-part", part="hat"):
        set_aim(world, ann, "hat")
    with refused("aim-needs-rank"):
        set_aim(world, untrained, "head")


@pytest.mark.parametrize(("kind", "health"), [("wasted", 100), ("self", 95), ("bystander", 100)])
def test_a_fumble_with_no_one_by(stage, ann, rat, kind, health):
    fumble(stage, ann, rat, kind)
    assert (ann.health, rat.health) == (health, 1000)


@pytest.mark.parametrize("kind", ["grip", "stumble"])
def test_a_fumble_lays_its_effects(stage, ann, rat, kind):
    fumble(stage, ann, rat, kind)
    assert ann.effects and set(ann.effects) == set(BASE.tables.stakes.fumble_effects[kind])


@pytest.mark.parametrize("room", ["hall", "ring"])
def test_a_fumble_never_kills_a_player_or_starts_a_fight_with_one(stage, room):
    ann, bob, cat = (stage.player(name, room) for name in ("Ann", "Bob", "Cat"))
    bob.health = 3
    foe = stage.creature(room)
    fumble(stage, ann, foe, "bystander")
    assert (bob.health, bob.combat.target, cat.combat.target, ann.combat.target) == (
        1,
        None,
        None,
        foe,
    )
    assert "Ann hits you by mistake for 2 damage." in stage.seen_by(bob)


def test_a_creature_struck_by_mistake_fights_back_but_a_shopkeeper_is_never_struck(stage, ann, rat):
    keeper, bat = stage.creature(shop={}), stage.creature()
    fumble(stage, ann, rat, "bystander")
    assert (keeper.health, bat.health, bat.combat.target, ann.combat.target) == (
        1000,
        995,
        ann,
        rat,
    )


def test_an_effect_that_floors_without_pinning_breaks_no_walk():
    stage = Stage(small_catalog("effects: {floored: {pins: no}}"))
    ann = stage.player()
    set_posture(stage.world, ann, "sitting")
    apply_effects(stage.world, ann, {"floored": 20})
    walk(stage.world, ann, "north")
    assert ann.room.id == "keep/yard"
