from itertools import pairwise

import pytest

from combat.dice import Dice
from tests.world.simulation.den import WatchedFights, question, with_creatures
from world.fight_state.engagement import engage
from world.fighting.move_execution import begin_move
from world.fighting.windup_responses import WindUpResponse
from world.model.entities import PlannedMove
from world.model.facts import fighting as facts
from world.simulation.players.attentive import AttentivePlayer
from world.simulation.players.odds_table import odds_table_for
from world.simulation.players.player import Controls, Danger
from world.simulation.setup.plays import OPENING_CUE, CueResponse

KINDS_OF_WINDUP = ["maul", "chop", "scythe"]


def right_answers(fights):
    return sum(fact.right for fact in fights.facts(facts.Answered))


@pytest.mark.parametrize("zone", ["den", "moor"])
@pytest.mark.parametrize("foe", KINDS_OF_WINDUP)
def test_attention_answers_each_kind_of_windup_under_both_systems(zone, foe):
    idle = WatchedFights("warrior:8", f"{zone}/{foe}", aggression=50)
    attentive = WatchedFights("warrior:8", f"{zone}/{foe}", play="attentive", aggression=50)
    assert attentive.run(40).health_lost < idle.run(40).health_lost
    assert right_answers(attentive) > 2 * right_answers(idle) + 8


def test_turns_count_as_cautious_or_bold_only_under_rules_that_have_aggression():
    assert WatchedFights("warrior:8", "den/maul", play="attentive").run(1).turns
    assert not WatchedFights("warrior:8", "moor/maul", play="attentive").run(1).turns


@pytest.mark.parametrize("zone", ["den", "moor"])
def test_attention_waits_out_a_counter_under_both_systems(zone):
    def counters_drawn(play):
        fights = WatchedFights("warrior:8", f"{zone}/curl", play=play, aggression=50)
        fights.run(20)
        return len(fights.facts(facts.Countered))

    assert 5 * counters_drawn("attentive") < counters_drawn("fixed")


@pytest.mark.parametrize("play", ["reflex", "attentive"])
def test_a_player_answers_late_and_misses_one_warning_in_ten(play):
    fights = WatchedFights("warrior:8", "dummy", play=play, aggression=50, answer=["maul=guard"])
    fights.run(25)
    warned_at, delays = 0, []
    for tick, fact in fights.log:
        if isinstance(fact, facts.WoundUp):
            warned_at = tick
        elif isinstance(fact, facts.MadeMove) and fact.move_id == "base/guard":
            delays.append(tick - warned_at)
    answers = fights.facts(facts.Answered)
    assert min(delays) == 16 and len(answers) > 150
    assert right_answers(fights) / len(answers) == pytest.approx(0.9, abs=0.05)


def test_reflex_gives_its_one_answer_even_where_it_is_wrong():
    fights = WatchedFights("warrior:8", "mixer", play="reflex", answer=["scythe=guard"])
    fights.run(15)
    answers = {(fact.move_id, fact.given) for fact in fights.facts(facts.Answered)}
    assert ("den/scythe", "guard") in answers and right_answers(fights) == 0


def test_attention_takes_a_blow_that_is_not_worth_a_turn():
    def guards(percent):
        move = f"{{windup: 4s, warning: Look!, reach: foes, damage: {percent}%, accuracy: 90}}"
        files = with_creatures(
            "foe: {name: a foe, level: 8, health: 400, weapon: {damage: 4}, moves: [blow]}",
            f"moves: {{blow: {move}}}",
        )
        fights = WatchedFights("warrior:8", "foe", files, play="attentive")
        fights.run(15)
        return right_answers(fights) / len(fights.facts(facts.Answered))

    assert guards(5) < 0.1 and guards(900) > 0.7


def test_attention_answers_a_light_blow_only_once_it_could_be_fatal():
    files = with_creatures(
        "foe: {name: a foe, level: 8, weapon: {damage: 1}, moves: [blow]}",
        "moves: {blow: {windup: 4s, warning: Look!, reach: foes, damage: 200%, accuracy: 500}}",
    )
    fights = WatchedFights("warrior:8", "foe", files, play="attentive")
    [hero], [foe] = fights.sandbox.fresh_sides()
    world, play = fights.sandbox.world, fights.play[0]
    table = odds_table_for(question("warrior:8", "foe", files).matchup.arena, play.fighter)
    player = AttentivePlayer(Controls(world, hero), play, Dice(1), table, {foe: None})
    engage(world, hero, foe)
    begin_move(world, foe, PlannedMove("den/blow", hero))
    danger = Danger(foe, foe.combat.windup)
    assert player.decide(foe, danger).reply is None
    hero.health = 4
    assert player.decide(foe, danger).reply.name == "evade"


def test_attention_presses_a_foe_that_is_off_balance_and_then_closes_up():
    fights = WatchedFights("warrior:8", "dummy", play="attentive", aggression=25)
    turns = fights.fight(fights.play, 0).turn_aggressions
    assert turns[0] == 25 and 25 in turns[turns.index(100) :]


def test_a_caster_stops_a_windup_with_a_spell():
    fights = WatchedFights("mage:8", "shut", play="attentive", aggression=50)
    fights.run(10)
    assert any(fact.spell == "jolt" for fact in fights.facts(facts.Swung))


def test_a_protector_takes_foes_off_its_friends():
    def blows_at_the_mage(protects):
        fights = WatchedFights("guardian:8+mage:8", "den/brute", aggression=100)
        fights.run(20, kind="attentive", aggression=50, protects=protects)
        made = {fact.move_id for fact in fights.facts(facts.MadeMove)}
        return sum(one.target is fights.party[1] for one in fights.facts(facts.Swung)), made

    (alone, none), (guarded, made) = blows_at_the_mage(False), blows_at_the_mage(True)
    assert guarded < alone and not none and made == {"base/taunt", "base/rescue"}


def test_a_guardian_who_does_no_harm_cannot_hold_a_far_higher_boss_for_two_friends():
    party = "guardian:9:defense+warrior:9:offense+mage:9:offense"
    fights = WatchedFights(party, "titan", aggression=100)
    results = fights.run(20, kind="attentive", aggression=0, protects=True)
    assert results.wins == 0 and results.attacked == (20, 20, 20)


def under_house_rules(**options):
    files = with_creatures(
        "foe: {name: a foe, level: 10, build: boss, health: 3000, moves: [heavy-blow]}",
        overrides="house_rules: [poise, answers, doses, aggression]\n",
    )
    return WatchedFights("warrior:10", "foe", files, **options)


def test_attention_earns_poise_spends_it_on_attacks_and_varies_its_answer_to_one_windup():
    fights = under_house_rules(play="attentive")
    results = fights.run(8, caution=25)
    made = {fact.move_id for fact in fights.facts(facts.MadeMove)}
    assert {fact.given for fact in fights.facts(facts.Answered)} >= {"guard", None}
    assert "base/finish" in made and results.cautious_turns and results.bold_turns


def test_reflex_can_answer_a_foes_bearing_and_attack_its_openings():
    fights = under_house_rules(play="reflex", aggression=75)
    responses = (
        CueResponse("pressing", aggression=0),
        CueResponse(OPENING_CUE, WindUpResponse("finish")),
    )
    results = fights.run(8, responses=responses)
    assert "base/finish" in {fact.move_id for fact in fights.facts(facts.MadeMove)}
    assert results.cautious_turns and results.bold_turns


def test_attention_keeps_to_an_attack_that_it_has_ordered_and_can_no_longer_pay_for():
    fights = under_house_rules(play="attentive", aggression=0)
    [hero], [foe] = fights.sandbox.fresh_sides()
    world, play = fights.sandbox.world, fights.play[0]._replace(never_uses=("lure", "riposte"))
    table = odds_table_for(fights.arena, play.fighter)
    player = AttentivePlayer(Controls(world, hero), play, Dice(1), table, {foe: None})
    engage(world, hero, foe)
    hero.intent = PlannedMove("base/finish", foe)
    assert player.decide(foe, None).attack == "finish"


def test_attention_never_trades_its_guard_for_holding_back():
    files = with_creatures(
        "foe: {name: a foe, level: 10, build: boss, magic_resistance: 900, moves: [heavy-blow]}",
        overrides="house_rules: [poise, answers, doses, bosses]\n",
    )
    fights = WatchedFights("mage:10", "foe", files, play="attentive")
    fights.run(3)
    assert "base/hold" in {fact.move_id for fact in fights.facts(facts.MadeMove)}
    moves = [fact.move_id for fact in fights.facts(facts.MadeMove)]
    assert "base/guard" in moves and ("base/guard", "base/hold") not in pairwise(moves)
