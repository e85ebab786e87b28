import pickle
import random

import pytest

from tests.world.simulation.den import (
    WatchedFights,
    question,
    results_of,
    simulated,
    with_creatures,
    world_of,
)
from world.model.facts import fighting as facts
from world.model.facts.items import Drank
from world.simulation.runner.fights import FightRunner, fighters_of
from world.simulation.runner.results import Results, Tally, sole_leader
from world.simulation.runner.sampling import SampleSize, measuring_seeds, search_seeds
from world.simulation.simulator import simulate

PIT = """
thug: {name: a thug, level: 5},
hare: {name: a hare, level: 5, body: quadruped, behavior: cowardly},
fencer: {name: a fencer, level: 5, pbn: 8, por: 40-50, pdr: 45, aggression: 50,
  armor: {rating: 40}, weapon: {rating: 12}},
zealot: {name: a zealot, level: 5, pbn: 0, por: 100, weapon: {rating: 0},
  tactics: [aggression 90 above 50% health, aim head]},
glass: {name: a glass man, level: 1, health: 1, armor: {rating: -500}},
wall: {name: a wall, level: 1, health: 100000, armor: {rating: 900}}
""".replace("\n", " ")
DRINKER = {"carry": ["tonic=3"], "tactic": ["quaff tonic below 90%"]}


@pytest.fixture
def pit():
    return with_creatures(PIT)


@pytest.mark.parametrize("case", range(16))
def test_a_reused_sandbox_fights_as_a_fresh_one_does(case):
    choose = random.Random(case).choice
    party = choose(["warrior:new", "warrior:new+priest:3", "mage:8", "guardian:9+mage:9"])
    foes = choose(["king", "hall", "trap", "ogre", "sot", "mixer", "warrior:4+priest:4"])
    kind = choose(["fixed", "attentive"])
    matchup = question(party, foes, **choose([{}, DRINKER])).matchup
    play = matchup.usual_play(kind)
    reused = FightRunner(matchup.arena, fighters_of(play), matchup.foes)
    for seed in range(5):
        # A copy of the arena shares no cache with the original.
        arena = matchup.arena.__class__(matchup.arena.shared, matchup.arena.contents)
        fresh = FightRunner(arena, fighters_of(play), matchup.foes)
        assert reused.fight(play, seed) == fresh.fight(play, seed)


def test_potions_are_restored_for_every_fight():
    kit = "callings: {warrior: {kit: [den/tonic, den/tonic], tactics: [quaff tonic below 90%]}}"
    fights = WatchedFights("warrior:new", "den/brute", world_of(overrides=kit))
    fights.run(10)
    assert len(fights.facts(Drank)) > 10


def test_a_party_is_a_group_whose_priest_heals_the_others():
    fights = WatchedFights("guardian:8+priest:8+mage:8", "den/brute")
    attacked = fights.run(20).attacked
    assert fights.party[0].party.group == fights.party
    assert any(fact.healer is not fact.actor for fact in fights.facts(facts.Healed))
    assert attacked[0] >= 10 and attacked[2] > attacked[1]


def test_a_room_is_won_when_all_but_the_protected_have_fallen():
    fights = WatchedFights("warrior:20", "hall")
    assert fights.run(4).wins == 4
    assert [one.actor.name for one in fights.facts(facts.Fell)] == ["a sot", "an imp", "an imp"] * 4


@pytest.mark.parametrize("foes", ["hall", "sot"])
def test_a_creature_has_the_gear_of_its_spawn_afresh_in_each_fight(foes):
    fights = WatchedFights("warrior:3", foes)
    fights.run(6)
    drinks = fights.facts(Drank)
    assert len({drink.actor for drink in drinks}) == len(drinks) >= 4


def test_a_creature_plays_its_reactions_anew_in_each_fight_and_its_gifts_are_not_kept():
    fights = WatchedFights("warrior:12", "king", aggression=25)
    assert fights.run(4).wins == 4
    assert [fact.actor.name for fact in fights.facts(facts.Fell)].count("an imp") == 8
    assert [one.effect_id for one in fights.facts(facts.EffectApplied)].count("in-a-frenzy") == 4
    assert len(fights.party[0].items) == len(fights.play[0].fighter.equipment) + 1


def test_a_room_plays_its_own_reactions():
    fights = WatchedFights("warrior:5", "trap")
    fights.run(3)
    assert [fact.effect_id for fact in fights.facts(facts.EffectApplied)].count("cursed") == 3


def test_a_zones_reactions_are_played_and_their_damage_can_lose_the_fight():
    more = "spawns: [{creature: rat, room: gate}]\nreactions: {when: every 1s, do: {damage: 100%}}"
    files = with_creatures("rat: {name: a rat, level: 1, health: 500}", more)
    fights = WatchedFights("warrior:5", "den/gate", files)
    assert fights.run(3).wins == 0
    assert len(fights.facts(facts.Harmed)) == 3


def test_a_spell_cast_beforehand_is_on_the_caster_and_is_no_swing():
    fights = WatchedFights("priest:9", "imp", cast=["ward"])
    results = fights.run(10)
    assert [fact.effect_id for fact in fights.facts(facts.EffectApplied)].count("warded") >= 8
    assert results.swings == len(fights.facts(facts.Swung)) - results.foe_swings - 10


@pytest.mark.parametrize("name", ["thug", "glass", "warrior:5", "mage:9", "warrior:5+priest:5"])
def test_a_mirror_match_is_even(pit, name):
    assert results_of(name, name, pit, fights=300).win_rate == pytest.approx(0.5, abs=0.08)


def test_the_first_swing_is_exact_with_ranges_at_their_middle(pit):
    swing = simulated("fencer", "fencer", pit, fights=1).first_swing.swing
    assert swing.figures == {"to_hit": 28, "tpd": 71, "tpo": 43}
    assert swing.hit_chance * 100 == 73
    aimed = simulated("fencer", "fencer", pit, fights=1, aggression=100, aim="Right  Eye")
    assert aimed.first_swing.swing.figures == {"to_hit": 56, "tpd": 71, "tpo": 65}
    assert simulated("mage:1", "thug", pit, fights=1).first_swing.spell == "spark"


def test_a_pinned_aggression_and_aim_replace_the_tactics_that_would_override_them(pit):
    own = simulated("zealot", "thug", pit, fights=1).first_swing
    assert (own.aggression, own.aim, own.swing.figures["tpo"]) == (90, "head", 90)
    told = simulated("zealot", "thug", pit, fights=1, aggression=10, aim="none").first_swing
    assert (told.aggression, told.aim, told.swing.figures["tpo"]) == (10, "", 10)


def test_a_seed_repeats_in_another_process_and_a_row_of_the_sweep_can_be_run_alone(pit):
    asked, rows = question("warrior:5", "hare", pit, fights=10), SampleSize.exactly(10)
    first, again = simulate(asked, rows), simulate(pickle.loads(pickle.dumps(asked)), rows)
    assert (first.measured, first.sweep) == (again.measured, again.sweep)
    assert first.measured.results != results_of("warrior:5", "hare", pit, fights=10, seed=2)
    alone = results_of("warrior:5", "hare", pit, fights=10, aggression=75)
    assert first.sweep.by_aggression[75] == alone
    assert list(first.sweep.by_aim) == ["none", "leg", "torso", "back", "head", "neck", "eye"]


def test_no_reported_figure_shares_a_seed_with_a_search_or_with_another_seed():
    starts = [*map(measuring_seeds, range(-50, 50)), *map(search_seeds, range(100))]
    assert len({start // 10_000_000 for start in starts}) == len(starts)


def test_a_creature_that_gets_away_is_no_win_so_the_legs_pay(pit):
    unaimed = results_of("warrior:5", "hare", pit)
    assert unaimed.foe_fled > 30 and unaimed.wins + unaimed.foe_fled + unaimed.losses == 100
    assert results_of("warrior:5", "hare", pit, aim="leg").wins > unaimed.wins + 25
    assert results_of("hare", "warrior:5", pit).fled > 30


def test_a_fight_that_cannot_end_stalls(pit):
    results = results_of("wall", "wall", pit, fights=10)
    assert results.stalled == 10 and 60 <= results.seconds <= 300


@pytest.mark.parametrize(
    ("party", "foes", "rules"),
    [
        ("warrior:1", "moor/maul", "lycadican"),
        ("moor/maul", "warrior:1", "lycadican"),
        ("moor/maul", "imp", "losttrail"),
    ],
)
def test_the_foes_zone_decides_the_rules(party, foes, rules):
    assert question(party, foes).matchup.arena.contents.rules == rules


def made_up(win_rate, seconds=20, health_lost=0.4, fights=1000):
    """Make results whose health lost has a standard deviation of 0.2."""
    wins, ticks = round(win_rate * fights), seconds * 10
    return Results(
        wins=wins,
        losses=fights - wins,
        ticks=Tally(ticks * fights, ticks**2 * fights),
        win_ticks=Tally(ticks * wins, ticks**2 * wins),
        swings=10 * fights,
        hits=6 * fights,
        health=Tally(health_lost * fights, (health_lost**2 + 0.04) * fights),
    )


def test_the_margins_are_those_of_a_95_percent_interval():
    assert made_up(0.5).win_margin == pytest.approx(0.031, abs=0.001)
    assert made_up(0.5).health_lost_margin == pytest.approx(0.0124, abs=0.0005)
    assert made_up(1, fights=10).win_margin > 0.1


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (made_up(0.9, health_lost=0.6), made_up(0.8, health_lost=0.1), "a"),
        (made_up(0.9), made_up(0.89, health_lost=0.3), "b"),
        (made_up(0.9), made_up(0.89, health_lost=0.39), None),
        (made_up(1, seconds=61), made_up(0.5, seconds=60), "b"),
        (made_up(1, fights=10), made_up(0.8, fights=10), None),
        (made_up(1, seconds=61), made_up(0), None),
    ],
)
def test_best_is_wins_then_health_within_a_minute_beyond_the_margin(a, b, expected):
    assert sole_leader({"a": a, "b": b}) == expected


def test_a_boss_grows_for_each_member_of_a_party_of_one_calling():
    files = with_creatures(
        "foe: {name: a foe, level: 5, build: boss, health: 100}", overrides="house_rules: parties\n"
    )
    fights = WatchedFights("warrior:5+warrior:5+warrior:5", "foe", files)
    fights.run(1)
    assert fights.foes[0].stats.max_health == 300
