"""Parts that break, clocks, creatures' aggression, and growth with a party."""

import pytest
from pydantic import ValidationError

from content.schema.conditions import parse_condition
from tests.worlds import Stage, small_catalog
from world.characters.groups import LARGEST_GROUP, invite
from world.fight_state.effects import apply_effects, end_effects
from world.fight_state.engagement import leave_fight
from world.fighting.actions import attack, cast, maneuver
from world.fighting.health import heal_by, hurt
from world.fighting.move_choice import weighted_moves
from world.fighting.odds import odds_of_hitting
from world.fighting.swing import swing
from world.model.facts.fighting import KilledOutright, MadeMove, WindUpEnded
from world.model.refusal import Refusal
from world.rules.encounters import breakable_parts, clock_state
from world.rules.fight_conditions import condition_holds
from world.runtime.joining import leave_world

WORLD = "tables: {moves: {chance: 100}}"
KEEP = """
moves:
  chop: {windup: 4s, warning: "{actor} [lift] an arm!", needs: arm}
  chant: {windup: 9s, warning: "{actor} [chant]!", stopped_by: head, interruptions: 2, cooldown: 1m}
  doom: {windup: 4s, warning: "{actor} [point]!", taken_by_ally: yes, cooldown: 1m}
  jab: {damage: 50%}
  punish: {when: target aggression above 70 for 8s, weight: 5}
"""
NEVER = 10**6
CLOCK = [{"at": "10s", "effect": "roused"}, {"at": "20s", "effect": "furious"}]
PARTY = {"health": "50%", "swings": "50%", "most": 3}


@pytest.fixture
def stage():
    return Stage(small_catalog(WORLD, KEEP))


def ogre_with(stage, room="hall", moves=(), **encounter):
    """Create an ogre with 1,000 health, whose blows are too weak to end a test early."""
    weapon = {"rating": 0, "damage": 1}
    return stage.creature(room, health=1000, weapon=weapon, moves=moves, encounter=encounter)


def join(stage, ogre, name="Ann"):
    """Put a player in the fight who takes no turns."""
    player = stage.player(name, ogre.room.id)
    player.readiness.ready_at = NEVER
    for fighter in list(ogre.attackers.values())[:1]:
        leader = (fighter.party.group or [fighter])[0]
        invite(stage.world, leader, player)
        invite(stage.world, player, leader)
    attack(stage.world, player, ogre)
    return player


def hit(stage, attacker, target, aim, roll=95):
    stage.script(roll)
    outcome = swing(stage.world, attacker, target, aim)
    assert outcome.landed
    return outcome.amount


def holds(stage, actor, text):
    return condition_holds(stage.world, actor, actor.combat.target, parse_condition(text))


def test_only_aimed_hits_on_a_part_add_up(stage):
    ogre = ogre_with(stage, breaks={"arm": "50%"})
    ann = join(stage, ogre)
    hit(stage, ann, ogre, "")
    hit(stage, ann, ogre, "leg")
    dealt = hit(stage, ann, ogre, "left arm") + hit(stage, ann, ogre, "right arm")
    [arm] = breakable_parts(stage.world, ogre)
    assert (arm.kind, arm.damage_left, arm.percent) == ("arm", 500 - dealt, dealt // 5)


def test_a_broken_part_stops_its_windup_takes_its_moves_and_weakens_until_recovery(stage):
    ogre = ogre_with(stage, moves=["chop"], breaks={"arm": "1%"})
    ann = join(stage, ogre)
    stage.wait(2)
    assert ogre.combat.windup
    while not ogre.encounter.broken:
        hit(stage, ann, ogre, "arm")
    assert ogre.combat.windup is None and "unable to use chop" in stage.seen_by(ann)
    assert holds(stage, ann, "target arm broken") and holds(stage, ogre, "arm broken")
    end_effects(stage.world, ogre, "harmful")
    stage.wait(30)
    assert ogre.stats.damage_dealt == 75
    assert not any(isinstance(fact, MadeMove) for fact in stage.facts)
    leave_fight(stage.world, ann)
    stage.wait(30)
    assert (ogre.encounter.broken, ogre.stats.damage_dealt) == ((), 100)


def test_no_part_breaks_where_aim_has_no_effect(stage):
    ogre = ogre_with(stage, "moor/heath", breaks={"arm": "1%"})
    ann = join(stage, ogre)
    for _ in range(5):
        hit(stage, ann, ogre, "arm", roll=9)
    assert not ogre.encounter.part_damage and not breakable_parts(stage.world, ogre)


@pytest.mark.parametrize(
    ("health", "broken", "dies"),
    [(1000, (), False), (351, ("arm",), False), (350, (), True), (1000, ("head",), True)],
)
def test_a_killing_critical_needs_a_badly_hurt_foe_or_a_broken_part(stage, health, broken, dies):
    ogre = ogre_with(stage, killing_health="35%")
    ann = stage.player(skills={"targeting": 5, "attack": 10})
    ogre.health, ogre.encounter.broken = health, broken
    hit(stage, ann, ogre, "head", roll=100)
    assert any(isinstance(fact, KilledOutright) for fact in stage.facts) == dies


def test_damage_stops_growing_below_the_lowest_to_hit(stage):
    ann = stage.player(skills={"attack": 40})

    def average(aggression, **encounter):
        odds = odds_of_hitting(ann, ogre_with(stage, **encounter), aggression)
        assert odds.figures["to_hit"] < -10
        return odds.expected_damage

    assert average(70) < average(100)
    assert average(70, lowest_to_hit=-10) == average(100, lowest_to_hit=-10) < average(70)


@pytest.mark.parametrize(("limit", "dealt"), [(10, 10), (2, 4)])
def test_only_a_quarter_of_the_damage_beyond_a_characters_limit_counts(limit, dealt):
    stage = Stage(small_catalog(f"growth: {{damage_limit: {{first: {limit}}}}}"))
    ann, rat = stage.player(), stage.creature(weapon={"rating": -30, "damage": 20})
    attack(stage.world, ann, rat)
    stage.wait(1)
    assert (1000 - rat.health, 100 - ann.health) == (dealt, 20)


@pytest.mark.parametrize("room", ["hall", "moor/heath"])
def test_a_clock_adds_each_stage_on_time_and_says_so(stage, room):
    ogre = ogre_with(stage, room, clock=CLOCK)
    ann = join(stage, ogre)
    stage.wait(9.9)
    assert "will be roused in 10 seconds" in stage.seen_by(ann)
    assert ogre.stats.damage_dealt == 100 and not holds(stage, ann, "fighting for 10s")
    stage.wait(0.1)
    assert "is roused (25% more damage dealt)" in stage.seen_by(ann)
    assert holds(stage, ann, "fighting for 10s")
    stage.wait(14)
    assert stage.swings_by(ogre)[-1].force.dealt == 169
    assert clock_state(stage.world, ogre).next_effect is None


def test_stepping_out_does_not_stop_the_clock_but_full_recovery_resets_it(stage):
    ogre = ogre_with(stage, clock=CLOCK)
    ann = join(stage, ogre)
    hurt(stage.world, ogre, 500, ann)
    leave_fight(stage.world, ann)
    stage.wait(12)
    attack(stage.world, ann, ogre)
    stage.wait(0.1)
    assert "roused" in ogre.effects
    leave_fight(stage.world, ann)
    stage.wait(90)
    assert not ogre.effects and clock_state(stage.world, ogre).ticks_left == 100


def test_a_rhythm_is_shown_a_turn_ahead(stage):
    ogre = ogre_with(stage, rhythm=[90, 10])
    ann = join(stage, ogre)
    stage.wait(2)
    assert "presses the attack" in stage.seen_by(ann)
    stage.wait(4)
    assert "gives ground" in stage.seen_by(ann)
    used = [swung.outcome.steps.contest.offense.percent_used for swung in stage.swings_by(ogre)]
    assert used == [ogre.type.aggression, 90, 10]


def test_a_long_stay_survives_small_changes_and_brings_out_the_move_that_punishes_it(stage):
    ogre = ogre_with(stage, moves=["jab", "punish"])
    ann = stage.player()
    ann.aggression, ann.aim = 100, "left arm"
    attack(stage.world, ann, ogre)

    def weights():
        return {plan.move: weight for plan, weight in weighted_moves(stage.world, ogre)}

    stage.wait(4)
    ann.aggression, ann.aim = 80, "right arm"
    assert weights() == {"keep/jab": 1}
    stage.wait(4)
    dice = stage.world.dice.state
    assert weights() == {"keep/jab": 1, "keep/punish": 5} and stage.world.dice.state == dice
    assert holds(stage, ogre, "target aiming for 8s") and holds(stage, ogre, "target aiming arm")
    assert not holds(stage, ogre, "target aiming eye")
    ann.aggression, ann.aim = 50, "leg"
    stage.wait(3)
    assert weights() == {"keep/jab": 1} and not holds(stage, ogre, "target aiming for 8s")


def test_each_player_adds_the_same_health_whenever_they_join_and_leaving_takes_none_back(stage):
    ogre = ogre_with(stage, party=PARTY)
    ann = join(stage, ogre)
    hurt(stage.world, ogre, 900, ann)
    bob = join(stage, ogre, "Bob")
    assert (ogre.health, ogre.stats.max_health) == (600, 1500)
    leave_fight(stage.world, bob)
    attack(stage.world, bob, ogre)
    leave_fight(stage.world, bob)
    assert (ogre.health, ogre.stats.max_health) == (600, 1500)
    ann.health -= 1
    heal_by(stage.world, stage.player("Cid"), ann, 1)
    dee = join(stage, ogre, "Dee")
    assert (ogre.health, ogre.stats.max_health) == (1100, 2000)
    leave_fight(stage.world, ann)
    leave_fight(stage.world, dee)
    leave_fight(stage.world, ogre)
    stage.wait(120)
    assert (ogre.health, ogre.stats.max_health) == (1000, 1000)


def test_a_stranger_cannot_make_a_creature_grow_in_anothers_fight(stage):
    ogre = ogre_with(stage, party=PARTY)
    ann, stranger = join(stage, ogre), stage.player("Eve", skills={"divine": 5})
    ann.health -= 1
    for meddling in (
        lambda: attack(stage.world, stranger, ogre),
        lambda: cast(stage.world, stranger, "smite", ogre),
        lambda: cast(stage.world, stranger, "mend", ann),
    ):
        with pytest.raises(Refusal) as refused:
            meddling()
        assert refused.value.message.id == "attack-others-fight"
    assert ogre.stats.max_health == 1000
    leave_fight(stage.world, ann)
    attack(stage.world, stranger, ogre)
    assert stranger.combat.target is ogre


def test_a_companions_blessing_counts_as_help_and_a_strangers_ends(stage):
    ogre = ogre_with(stage, party=PARTY)
    ann, bob, eve = stage.player("Ann"), stage.player("Bob"), stage.player("Eve")
    invite(stage.world, ann, bob)
    invite(stage.world, bob, ann)
    for effect, giver in {"blessed": ann, "warded": bob, "hastened": eve}.items():
        apply_effects(stage.world, ann, {effect: 600}, giver)
    attack(stage.world, ann, ogre)
    assert ogre.encounter.players == ("Ann", "Bob")
    assert set(ann.effects) == {"blessed", "warded"}
    leave_world(stage.world, ann)
    assert set(ann.effects) == {"blessed"}


def test_a_boss_at_once_wins_back_some_of_a_runners_own_damage(stage):
    boss = stage.creature("hall", health=1000, build="boss")
    ann, bob, cid = (join(stage, boss, name) for name in ("Ann", "Bob", "Cid"))
    hurt(stage.world, boss, 400, ann)
    hurt(stage.world, boss, 101, bob)
    for runner, regained in ((cid, 0), (bob, 100), (ann, 250)):
        before = boss.health
        leave_fight(stage.world, runner)
        assert boss.health - before == regained


def test_by_default_a_creature_grows_for_the_largest_group(stage):
    ogre = ogre_with(stage, party={"health": "100%"})
    for name in "ABCDEFGHIJKL"[:LARGEST_GROUP]:
        join(stage, ogre, f"{name}nn")
    assert ogre.stats.max_health == 1000 * LARGEST_GROUP


def test_further_swings_go_to_the_others_or_to_the_target_once_they_step_out(stage):
    ogre = ogre_with(stage, party=PARTY)
    ann, bob = join(stage, ogre), join(stage, ogre, "Bob")
    stage.wait(8)
    assert [swung.target for swung in stage.swings_by(ogre)] == [ann, ann, bob] * 2
    leave_fight(stage.world, bob)
    stage.wait(4)
    assert [swung.target for swung in stage.swings_by(ogre)[6:]] == [ann] * 3


def test_moves_that_need_two_are_not_made_against_one(stage):
    ogre = ogre_with(stage, moves=["chant", "doom"])
    join(stage, ogre)
    assert not weighted_moves(stage.world, ogre)
    join(stage, ogre, "Bob")
    assert len(weighted_moves(stage.world, ogre)) == 2


def test_a_chant_needs_interruptions_by_two_different_players(stage):
    ogre = ogre_with(stage, moves=["chant"])
    ann, bob = join(stage, ogre), join(stage, ogre, "Bob")
    stage.wait(2)
    apply_effects(stage.world, ogre, {"stunned": 10}, ann)
    hit(stage, ann, ogre, "head")
    assert ogre.combat.windup and "1 more of you" in stage.seen_by(bob)
    hit(stage, bob, ogre, "head")
    assert [fact.how for fact in stage.facts if isinstance(fact, WindUpEnded)] == ["stopped"]


@pytest.mark.parametrize("guard", ["Ann", "Bob"])
def test_only_an_allys_guard_meets_a_blow_that_an_ally_must_take(stage, guard):
    ogre = ogre_with(stage, moves=["doom"])
    players = {name: join(stage, ogre, name) for name in ("Ann", "Bob")}
    stage.wait(2)
    assert "take the blow for Ann: `guard`" in stage.seen_by(players["Bob"])
    maneuver(stage.world, players[guard], "guard")
    stage.wait(4)
    [blow] = stage.swings_by(ogre)
    assert (blow.target.name, blow.force.guarded) == (guard, guard == "Bob")


def test_house_rules_reach_every_creature_unless_it_states_its_own():
    stage = Stage(small_catalog("house_rules: [parts, clocks, aggression, parties]"))
    boss = stage.creature(build="boss").type
    assert boss.encounter.clock and boss.encounter.party.health and boss.encounter.breaks
    assert "counterstroke" in {tactic.move for tactic in boss.tactics}
    assert boss.encounter.killing_health < 100
    own = stage.creature(build="boss", encounter={"clock": [], "breaks": {}}).type.encounter
    assert not (own.clock or own.breaks) and own.party.health
    assert not stage.creature().type.encounter.clock


def test_a_clock_out_of_order_is_refused(stage):
    with pytest.raises(ValidationError, match="later time"):
        ogre_with(stage, clock=CLOCK[::-1])


@pytest.mark.parametrize(
    "text",
    [
        "target aggression above 70 for 8s",
        "not target aiming eye for 12s",
        "target aiming",
        "fighting for 90s",
        "target arm broken",
        "leg broken",
    ],
)
def test_a_condition_is_written_as_it_is_read(text):
    assert str(parse_condition(text)) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("target aiming for 61s", "remembered for 60s"),
        ("stalled for 5s", "take a time"),
        ("target tail broken", "not a kind of part"),
    ],
)
def test_a_bad_condition_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_condition(text)
