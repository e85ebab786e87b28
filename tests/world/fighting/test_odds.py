"""The stated odds of generated moves, against live swings made with every roll of the d100."""

from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from content.schema.moves import Maneuver, Move
from content.schema.tactics import parse_tactic
from tests.worlds import Stage, small_catalog
from world.fight_state.effects import apply_effects
from world.fight_state.encounters import damage_part
from world.fight_state.tactics import add_tactic
from world.fighting import odds
from world.fighting.actions import attack, cast, maneuver
from world.fighting.move_choice import maneuver_id
from world.model.facts.fighting import WindUpEnded

WORLD = """
growth: {damage_limit: {first: 12}}
tables:
  bosses: {full_within: 2, lost_per_level: 25, least_percent: 10, windup_aggression: 90}
  encounters: {characters: {lowest_to_hit: 20}}
  moves: {chance: 100, stopping_accuracy: 25}
effects:
  on-guard: {damage_taken: -30%, defense: 15}
  keen: {name: keen, harmful: no, offense: 12}
  reeling: {name: reeling, penalty: 30%, damage_taken: 50%}
  savage: {name: savage, harmful: no, damage_dealt: 35%}
  spiny: {name: spiny, harmful: no, offense: 9, counters: 100%}
"""
KEEP = """
moves:
  chop: {windup: 4s, warning: "{actor} [lift] an arm!", stopped_by: arm, cooldown: 1m}
  curl: {reach: self, own_effects: {spiny: 9s}, cooldown: 1m}
"""
ROOMS = ("hall", "moor/heath")
NEVER = 10**6
A_MINUTE = 600

ENCOUNTER = {
    "breaks": {"back": "50%", "torso": {"after": "50%", "effect": "broken-arm"}},
    "rhythm": [90, 10],
    "party": {"health": "50%"},
}

SWINGS = {
    "damage": st.sampled_from([40, 100, 333]),
    "accuracy": st.integers(-30, 30),
    "aim": st.sampled_from([None, "chosen", "arm", "head"]),
    "type": st.sampled_from([None, "fire"]),
    "effects": st.sampled_from([{}, {"stunned": 30}]),
    "own_effects": st.sampled_from([{}, {"keen": 30}, {"reeling": 30}]),
}
WINDUP = {"windup": st.just(40), "warning": st.just("It heaves!")}
MANEUVERS = st.builds(Move, maneuver=st.just(Maneuver()), **SWINGS)
CREATURE_MOVES = st.builds(Move, **SWINGS) | st.builds(Move, **SWINGS, **WINDUP)
SCENES = st.fixed_dictionaries(
    {
        "room": st.sampled_from(ROOMS),
        "aggression": st.integers(0, 100),
        "health": st.integers(25, 100),
        "build": st.sampled_from([{}, {"build": "boss", "level": 5}]),
        "on_ann": st.sampled_from([(), ("keen",), ("reeling",), ("savage",)]),
        "on_ogre": st.sampled_from([(), ("keen",), ("reeling",), ("savage",)]),
        "encounter": st.sampled_from([{}, ENCOUNTER, ENCOUNTER | {"lowest_to_hit": 70}]),
        "broken": st.sampled_from([(), ("back",), ("back", "torso")]),
    }
)
PLAIN_SCENE = {
    "room": "hall",
    "aggression": 50,
    "health": 100,
    "build": {},
    "on_ann": (),
    "on_ogre": (),
    "encounter": {},
    "broken": (),
}
EVERY_RULE = PLAIN_SCENE | {
    "on_ann": ("savage",),
    "encounter": ENCOUNTER | {"lowest_to_hit": 70},
    "broken": ("back", "torso"),
}
seeded = settings(max_examples=15, derandomize=True, database=None, deadline=None)


def set_up(scene, move=None, **creature):
    """Create Ann and an ogre, not yet fighting. Both can use the move under the name `trick`."""
    stage = Stage(small_catalog(WORLD, KEEP))
    if move:
        stage.world.catalog.moves[maneuver_id("trick")] = move
    ann = stage.player(room=scene["room"], skills={"attack": 4, "parry": 4, "ambient": 3})
    ann.aggression, ann.health = scene["aggression"], scene["health"]
    ogre = stage.creature(
        scene["room"],
        por=30,
        pdr=20,
        weapon={"rating": 0, "damage": 9},
        resistances={"fire": "50%"},
        weak_spot="head",
        encounter=scene["encounter"],
        **scene["build"],
        **creature,
    )
    for actor, names in ((ann, scene["on_ann"]), (ogre, scene["on_ogre"])):
        apply_effects(stage.world, actor, dict.fromkeys(names, A_MINUTE), actor)
    for kind in scene["broken"]:
        damage_part(stage.world, ann, ogre, kind, ogre.health)
    return stage, ann, ogre


def check_against_live_swings(scene, stated, outcome_of):
    """Compare the odds with the mean over every roll.

    Lycadican's die has no highest roll, so there they are compared with the live swing's terms.
    """
    if scene["room"] != "hall":
        contest = outcome_of(5).steps.contest
        assert stated.figures == {"modifier": contest.modifier.total, "dr": contest.defense.total}
        assert stated.expected_damage == contest.expected_damage()
        return
    outcomes = [outcome_of(roll) for roll in range(1, 101)]
    assert stated.hit_chance == Fraction(sum(outcome.landed for outcome in outcomes), 100)
    assert stated.expected_damage == Fraction(sum(outcome.amount for outcome in outcomes), 100)


@seeded
@given(MANEUVERS, SCENES)
@example(Move(maneuver=Maneuver(), own_effects={"keen": 30}), PLAIN_SCENE)
def test_the_odds_of_a_maneuver_are_those_of_its_live_swing(move, scene):
    if move.aim == "chosen":
        scene = scene | {"room": "hall"}

    def outcome_of(roll):
        stage, ann, ogre = set_up(scene, move)
        stage.script(roll)
        maneuver(stage.world, ann, "trick", "leg", ogre)
        return stage.swings_by(ann)[0].outcome

    stage, ann, ogre = set_up(scene, move)
    stated = odds.odds_of_move(stage.world, ann, ogre, move, ann.aggression, "leg")
    check_against_live_swings(scene, stated, outcome_of)
    assert ann.effects.keys() == {*scene["on_ann"]}


@seeded
@given(CREATURE_MOVES, SCENES, st.booleans())
@example(Move(windup=40, warning="It heaves!", aim="chosen"), PLAIN_SCENE, True)
def test_the_odds_of_a_creatures_move_are_those_of_its_live_swing(move, scene, guarded):
    if move.aim == "chosen":
        scene = scene | {"room": "hall"}

    def outcome_of(roll):
        stage, ann, ogre = set_up(scene, move)
        ogre.tactics = (parse_tactic("use trick leg"),)
        ann.readiness.held_aggression, ann.readiness.ready_at = ann.aggression, NEVER
        if guarded:
            apply_effects(stage.world, ann, {"on-guard": A_MINUTE}, ann)
        stage.script(roll)
        attack(stage.world, ogre, ann)
        stage.wait(4 if move.windup else 0)
        return stage.swings_by(ogre)[0].outcome

    stage, ann, ogre = set_up(scene, move)
    answer = stage.base.moves["guard"] if guarded else None
    stated = odds.odds_against_move(stage.world, ann, ogre, move, ann.aggression, answer, "leg")
    check_against_live_swings(scene, stated, outcome_of)


@seeded
@given(MANEUVERS, SCENES)
@example(Move(maneuver=Maneuver(), aim="head", effects={"stunned": 30}), PLAIN_SCENE)
def test_the_chance_of_stopping_is_the_share_of_rolls_that_stop_a_live_windup(move, scene):
    scene = scene | {"room": "hall"}
    stage, ann, ogre = set_up(scene, move)
    stated = odds.chance_of_stopping(stage.world.base, ann, ogre, move, ann.aggression, "arm")
    stopping = []
    for roll in range(1, 101):
        stage, ann, ogre = set_up(scene, move, moves=["chop"])
        attack(stage.world, ogre, ann)
        ann.readiness.ready_at = 0
        stage.script(roll)
        maneuver(stage.world, ann, "trick", "arm", ogre)
        if any(isinstance(fact, WindUpEnded) for fact in stage.facts):
            stopping.append(stage.swings_by(ann)[0].outcome)
    if stated:
        assert stated == Fraction(len(stopping), 100)
    else:  # Any hit may stun by its critical, which the odds say that they leave out.
        assert all(outcome.critical_rank for outcome in stopping)


@seeded
@given(SCENES, st.sampled_from(["swing", "spell", "swing back"]))
@example(EVERY_RULE, "swing")
@example(EVERY_RULE, "spell")
@example(EVERY_RULE, "swing back")
@example(EVERY_RULE | {"room": ROOMS[1], "on_ogre": ("savage",)}, "swing back")
def test_the_odds_of_plain_swings_and_spells_are_those_of_live_ones(scene, kind):
    def fighters():
        stage, ann, ogre = set_up(scene, tactics=["aim head", "aggression 80"])
        add_tactic(stage.world, ann, parse_tactic("aim leg"))
        return stage, ann, ogre

    def outcome_of(roll):
        stage, ann, ogre = fighters()
        stage.script(roll)
        if kind == "spell":
            cast(stage.world, ann, "bolt", ogre)
        else:
            attack(stage.world, *((ann, ogre) if kind == "swing" else (ogre, ann)))
        return stage.swings[0][1].outcome

    stage, ann, ogre = fighters()
    hitting, being_hit = odds.swings_between(stage.world, ann, ogre).odds_at(ann.aggression)
    casting = odds.odds_of_casting(stage.world, ann, ogre, "bolt", ann.aggression)
    stated = {"swing": hitting, "spell": casting, "swing back": being_hit}[kind]
    check_against_live_swings(scene, stated, outcome_of)


@pytest.mark.parametrize("room", ROOMS)
def test_the_odds_of_a_counter_count_its_effect_and_not_the_creatures_aim(room):
    scene = PLAIN_SCENE | {"room": room}

    def outcome_of(roll):
        stage, ann, ogre = set_up(scene, moves=["curl"], aim="head")
        attack(stage.world, ogre, ann)
        stage.script(2, roll)  # Ann's swing misses.
        stage.wait(1)
        return stage.swings_by(ogre)[0].outcome

    stage, ann, ogre = set_up(scene, aim="head")
    curl = stage.world.catalog.moves["keep/curl"]
    stated = odds.odds_of_being_countered(stage.world, ann, ogre, curl, ann.aggression)
    check_against_live_swings(scene, stated, outcome_of)


def test_an_aimed_maneuver_cannot_stop_a_windup_without_sight_or_without_a_swing():
    stage, ann, ogre = set_up(PLAIN_SCENE)
    pointing = Move(maneuver=Maneuver(), aim="chosen", damage=0)
    assert odds.chance_of_stopping(stage.world.base, ann, ogre, pointing, 50, "arm") == 0
    apply_effects(stage.world, ann, {"blinded": A_MINUTE})
    assert (
        odds.chance_of_stopping(stage.world.base, ann, ogre, stage.base.moves["strike"], 50, "arm")
        == 0
    )
