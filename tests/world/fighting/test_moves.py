import pytest

from content.schema.tactics import parse_tactic
from tests.helpers import refused
from tests.world.fighting.moves_world import MOVES_KEEP, MOVES_WORLD
from tests.world.fighting.moves_world import stage as stage
from tests.worlds import Stage, small_catalog
from world.fight_state.effects import apply_effects
from world.fight_state.tactics import add_tactic, set_aggression
from world.fighting.actions import attack, cast, maneuver, order_move
from world.fighting.fleeing import flee
from world.fighting.odds import chance_of_stopping, odds_against_move, odds_of_move
from world.model.facts.fighting import Answered, WindUpEnded, WoundUp
from world.rules.sheets import update_sheet
from world.rules.unit_messages import ranks_amount, seconds_amount

ANSWERS = {"maul": ("guard",), "chop": ("strike", "arm"), "scythe": ("evade",), "curl": ("hold",)}


@pytest.fixture
def ann(stage):
    return stage.player(skills={"attack": 1, "parry": 1, "ambient": 1})


def winding_up_ogre(stage, move, victim, **stated):
    """Create an ogre that has begun a wind-up at the victim, which lands in four seconds."""
    ogre = stage.creature(victim.room.id, name="an ogre", moves=[move], **stated)
    attack(stage.world, ogre, victim)
    assert ogre.combat.windup.lands_at == stage.world.tick + 40
    return ogre


def facts_of(stage, kind):
    return [fact for fact in stage.facts if isinstance(fact, kind)]


def damage_by_moves(stage, ogre):
    """Total the damage of the ogre's move and counters, leaving out its plain swings."""
    return sum(swung.outcome.amount for swung in stage.swings_by(ogre) if swung.force.made != 100)


@pytest.mark.parametrize("move", ANSWERS)
@pytest.mark.parametrize("given", [None, *ANSWERS.values()])
def test_each_kind_has_one_right_answer_and_the_rest_are_wasted(stage, world, ann, move, given):
    ogre = winding_up_ogre(stage, move, ann)
    if given:
        maneuver(world, ann, *given)
    stage.wait(10)
    if given == ANSWERS[move]:
        assert damage_by_moves(stage, ogre) == (2 if move == "maul" else 0)
    else:
        assert damage_by_moves(stage, ogre) == (12 if move == "curl" else 10)


def test_a_warning_comes_first_and_the_foe_does_not_swing_meanwhile(stage, world, ann):
    ogre = winding_up_ogre(stage, "maul", ann)
    assert "The ogre heaves!\nA heavy blow lands in 4 seconds: `guard`." in stage.seen_by(ann)
    stage.wait(7)
    assert stage.swing_times(ogre) == [4, 6] and "winded" in ann.effects


@pytest.mark.parametrize("move", ANSWERS)
def test_an_answer_in_the_last_tick_is_in_time_however_slow_the_weapon(stage, world, ann, move):
    ogre = winding_up_ogre(stage, move, ann)
    ann.readiness.ready_at = 90
    stage.wait(3.9)
    maneuver(world, ann, *ANSWERS[move])
    assert "on your next turn" in stage.seen_by(ann)
    stage.wait(6)
    assert damage_by_moves(stage, ogre) <= 2
    assert ann.readiness.ready_at == 110  # The turn that was brought forward is paid back.


def test_a_maneuver_that_answers_nothing_is_not_hurried(stage, world, ann):
    winding_up_ogre(stage, "maul", ann)
    ann.readiness.ready_at = 90
    maneuver(world, ann, "strike", "head")
    stage.wait(8.9)
    assert not stage.swings_by(ann)


def test_lowering_aggression_in_time_meets_the_blow(stage, world):
    ann = stage.player(skills={"parry": 20})
    set_aggression(world, ann, 100)
    ogre = winding_up_ogre(stage, "maul", ann)
    stage.wait(3.9)
    set_aggression(world, ann, 0)
    stage.wait(0.1)
    assert stage.swings_by(ogre)[0].outcome.steps.contest.defense.total == 100
    assert "off-balance" in ogre.effects


def test_a_guarded_blow_lays_nothing_and_leaves_even_a_boss_open(stage, world, ann):
    ogre = winding_up_ogre(stage, "maul", ann, build="boss")
    maneuver(world, ann, "guard")
    stage.wait(3.9)
    stage.script(100)
    stage.wait(0.1)
    assert not stage.swings_by(ogre)[0].outcome.critical_rank
    assert set(ann.effects) <= {"on-guard"} and ogre.effects["off-balance"].ends_at == 100


def test_only_a_hit_that_was_aimed_at_the_part_stops_it(stage, world, ann):
    ogre = winding_up_ogre(stage, "chop", ann)
    stage.script(50, 1)  # An unaimed hit, on the left arm.
    stage.wait(1)
    assert stage.swings_by(ann)[0].outcome.part.kind == "arm" and ogre.combat.windup
    maneuver(world, ann, "strike", "left arm")
    stage.wait(2)
    assert ogre.combat.windup is None and ann.aim == ""
    assert [fact.how for fact in facts_of(stage, WindUpEnded)] == ["stopped"]


@pytest.mark.parametrize(("move", "stopped"), [("chop", True), ("maul", False), ("scythe", False)])
@pytest.mark.parametrize("room", ["hall", "moor/heath"])
def test_a_bash_stops_only_what_can_be_stopped_under_both_rules(stage, world, move, stopped, room):
    ann = stage.player(room=room, skills={"attack": 1})
    ogre = winding_up_ogre(stage, move, ann)
    maneuver(world, ann, "bash")
    stage.wait(1)
    assert "stunned" in ogre.effects and (ogre.combat.windup is None) == stopped


def test_under_lycadican_the_advice_is_a_bash(stage, world):
    ann = stage.player(room="moor/heath", skills={"attack": 1})
    winding_up_ogre(stage, "chop", ann)
    assert "to stop it: `bash`." in stage.seen_by(ann)
    with refused("maneuver-aim-unused"):
        maneuver(world, ann, "strike", "arm")


def test_no_boss_is_held_down_but_a_stun_still_stops_its_wind_up(stage, world, ann):
    ogre = stage.creature(build="boss", moves=["chop"])
    apply_effects(world, ogre, {"floored": 50}, ann)
    stage.wait(3)
    attack(world, ogre, ann)
    apply_effects(world, ogre, {"stunned": 50, "floored": 50}, ann)
    assert not ogre.effects and ogre.combat.windup is None
    stage.wait(11)
    apply_effects(world, ogre, {"floored": 50}, ann)
    assert "floored" in ogre.effects


def test_a_spell_passes_a_shell_and_draws_no_counter(stage, world, ann):
    ogre = winding_up_ogre(stage, "curl", ann)
    maneuver(world, ann, "hold")
    stage.wait(4.5)
    cast(world, ann, "bolt", ogre)
    stage.wait(5)
    assert stage.swings_by(ann)[-1].outcome.amount == 10 and not stage.swings_by(ogre)
    stage.wait(2)
    assert stage.swing_times(ann) == [3, 5, 11]


def test_a_sweep_spares_whoever_was_not_warned_or_got_away(stage, world, ann, bob):
    cat = stage.player("Cat")
    ogre = stage.creature(name="an ogre", moves=["scythe"])
    for fighter in (ann, bob):
        attack(world, fighter, ogre)
    stage.wait(2)
    attack(world, cat, ogre)
    flee(world, bob, "north")
    stage.wait(3)
    assert bob.room.id == "keep/yard"
    assert [swung.target for swung in stage.swings_by(ogre)] == [ann]


def test_a_wind_up_ends_with_its_fight(stage, world, ann):
    ogre = winding_up_ogre(stage, "maul", ann)
    flee(world, ann)
    stage.wait(10)
    assert ogre.combat.windup is None and not stage.swings_by(ogre)


@pytest.mark.parametrize(("move", "harm"), [("maul", 2), ("scythe", 10)])
def test_standing_orders_see_a_wind_up_but_not_its_kind(stage, world, ann, move, harm):
    for order in ("guard when target winding up", "evade when target winding up"):
        add_tactic(world, ann, parse_tactic(order))
    ogre = winding_up_ogre(stage, move, ann)
    stage.wait(5)
    assert damage_by_moves(stage, ogre) == harm and len(stage.swings_by(ann)) == 2
    assert [fact.given for fact in facts_of(stage, Answered)] == ["guard"]


def test_a_reaction_can_order_a_move_that_the_creature_lacks(stage, world, ann, rat):
    attack(world, ann, rat)
    order_move(world, rat, "keep/maul")
    stage.wait(1)
    assert [fact.windup.move for fact in facts_of(stage, WoundUp)] == ["keep/maul"]


def test_a_maneuver_takes_training_the_weapon_and_its_cooldown(stage, world, ann, bob, rat):
    with refused("maneuver-needs-ranks", ranks=ranks_amount(1), skill="attack"):
        maneuver(world, bob, "bash", target=rat)
    update_sheet(world.base, bob, skills={"axes": 20})
    with refused("maneuver-needs-style", style="axes"):
        maneuver(world, bob, "rend", target=rat)
    with refused("not-in-fight"):
        maneuver(world, ann, "guard")
    maneuver(world, ann, "bash", target=rat)
    stage.wait(0.5)
    with refused("maneuver-on-cooldown", wait=seconds_amount(12)):
        maneuver(world, ann, "bash")
    stage.wait(11.5)
    maneuver(world, ann, "bash")


@pytest.mark.parametrize("guarded", [False, True])
def test_the_odds_of_a_move_are_the_mean_over_every_roll(guarded):
    total = 0
    for roll in range(2, 101):
        stage = Stage(small_catalog(MOVES_WORLD, MOVES_KEEP))
        ann = stage.player()
        ogre = winding_up_ogre(stage, "maul", ann)
        move = stage.world.catalog.moves["keep/maul"]
        answer = stage.base.moves["guard"] if guarded else None
        odds = odds_against_move(stage.world, ann, ogre, move, 50, answer)
        ann.readiness.ready_at = 90
        if guarded:
            maneuver(stage.world, ann, "guard")
        stage.script(roll)
        stage.wait(4)
        outcome = stage.swings_by(ogre)[0].outcome
        total += outcome.amount
        assert outcome.prospect.expected_damage() == odds.expected_damage
    assert total == 100 * odds.expected_damage


def test_the_odds_of_stopping_count_the_opening(stage, world, ann):
    ogre = stage.creature(armor={"rating": 90}, moves=["chop"])
    strike = world.base.moves["strike"]
    before = chance_of_stopping(world.base, ann, ogre, strike, 50, "arm")
    assert before > odds_of_move(world, ann, ogre, strike, 50, "arm").hit_chance + 0.5
    attack(world, ogre, ann)
    assert odds_of_move(world, ann, ogre, strike, 50, "arm").hit_chance == before


@pytest.mark.parametrize("room", ["hall", "moor/heath"])
def test_every_maneuver_can_be_made_under_both_rules(stage, world, room):
    weapons = {
        "short-blades": "knife",
        "long-blades": "sword",
        "large-blunt": "maul",
        "bows": "bow",
    }
    for name, move in world.base.maneuvers.items():
        style = move.maneuver.style
        if (room != "hall" and name == "strike") or style not in (None, "brawling", *weapons):
            continue
        skills = dict.fromkeys(world.base.skills, 20)
        ann = stage.player(
            room=room, skills=skills, gear=[weapons[style]] if style in weapons else []
        )
        bob, rat = stage.player("Bob", room=room), stage.creature(room)
        attack(world, bob, rat)
        attack(world, ann, rat)
        maneuver(world, ann, name, "arm", bob if move.reach == "ally" else None)
        stage.wait(3)
        assert any(
            getattr(fact, "move", None) is move and fact.actor is ann for fact in stage.facts
        ), name


def test_a_creature_with_many_wind_ups_swings_between_them(stage, world, ann):
    ogre = stage.creature(moves=["maul", "chop", "scythe"])
    attack(world, ogre, ann)
    stage.wait(22)
    assert [swung.move is None for swung in stage.swings_by(ogre)][:4] == [False, True, True, False]


@pytest.mark.parametrize("move", ANSWERS)
def test_a_sleeper_loses_any_wind_up(stage, world, ann, move):
    ogre = winding_up_ogre(stage, move, ann)
    apply_effects(world, ogre, {"asleep": 50}, ann)
    assert ogre.combat.windup is None and f"The ogre's {move} is stopped!" in stage.seen_by(ann)


def test_one_who_holds_back_makes_no_swing_for_a_tactic_either(stage, world, ann):
    ogre = winding_up_ogre(stage, "curl", ann)
    maneuver(world, ann, "hold")
    stage.wait(4.5)
    add_tactic(world, ann, parse_tactic("bash"))
    stage.wait(5)
    assert "spiny" in ogre.effects and damage_by_moves(stage, ogre) == 0


def test_a_boss_shrugs_off_a_bash_aloud_and_a_critical_in_silence(stage, world, ann):
    ogre = stage.creature(build="boss")
    apply_effects(world, ogre, {"floored": 10}, ann)
    stage.script(70)
    maneuver(world, ann, "strike", "head", ogre)
    assert stage.swings_by(ann)[0].outcome.critical_rank and "stunned" not in ogre.effects
    assert "braced" not in stage.seen_by(ann)
    maneuver(world, ann, "bash")
    stage.wait(2)
    assert "will not be stunned again so soon" in stage.seen_by(ann)
