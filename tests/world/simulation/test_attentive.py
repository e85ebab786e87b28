import pytest

from world.model.facts import Notice
from world.model.facts import fighting as facts
from world.simulation.runner.plans import Plan
from world.simulation.simulator import simulate

ATTENTIVE = Plan(50, attentive=True)


@pytest.mark.parametrize("zone", ["den", "moor"])
@pytest.mark.parametrize("foe", ["maul", "chop", "scythe", "curl"])
def test_it_answers_each_kind_of_windup_under_both_systems(runner, zone, foe):
    runner = runner("warrior:8", f"{zone}/{foe}")
    idle = runner.fight(25, [Plan(50)])
    by_luck = sum(fact.right for fact in runner.all(facts.Answered))
    assert runner.fight(25, [ATTENTIVE]).health_lost < idle.health_lost
    assert sum(fact.right for fact in runner.all(facts.Answered)) > 2 * by_luck + 12


def test_it_answers_late_and_misses_one_warning_in_ten(runner):
    runner = runner("warrior:8", "dummy")
    runner.fight(30, [ATTENTIVE])
    warned_at, delays = 0, []
    for tick, fact in runner.facts:
        if isinstance(fact, facts.WoundUp):
            warned_at = tick
        elif isinstance(fact, facts.ChoseMove):
            delays.append(tick - warned_at)
    answers = [fact.right for fact in runner.all(facts.Answered)]
    assert min(delays) == 15 and len(answers) > 150
    assert sum(answers) / len(answers) == pytest.approx(0.9, abs=0.05)


def test_it_presses_a_foe_that_is_off_balance_and_then_closes_up(runner):
    runner = runner("warrior:8", "dummy")
    runner.fight(1, [Plan(25, attentive=True)])
    laid = next(t for t, fact in runner.facts if getattr(fact, "effect_id", "") == "off-balance")
    changes = [
        (t - laid, fact.message.words["aggression"])
        for t, fact in runner.facts
        if isinstance(fact, Notice) and fact.message.id == "set-aggression-fighting"
    ]
    assert (15, 100) in changes and any(t > 15 and at == 25 for t, at in changes)


def test_a_caster_stops_a_windup_with_a_spell(runner):
    runner = runner("mage:8", "shut")
    runner.fight(10, [ATTENTIVE])
    assert any(fact.spell == "jolt" for fact in runner.all(facts.Swung))


def test_a_protector_takes_foes_off_its_friends(runner):
    def blows_at_the_mage(protects):
        fought = runner("guardian:8+mage:8", "den/brute")
        fought.fight(20, [ATTENTIVE._replace(protects=protects), Plan(100)])
        made = {fact.move_id for fact in fought.all(facts.MadeMove)}
        return sum(one.target is fought.party[1] for one in fought.all(facts.Swung)), made

    (alone, none), (guarded, made) = blows_at_the_mage(False), blows_at_the_mage(True)
    assert guarded < alone and not none and made == {"base/taunt", "base/rescue"}


def test_standing_orders_are_good_and_attention_is_better(den, monkeypatch):
    monkeypatch.setattr("world.simulation.search.best_play.SEARCH_ROUNDS", 12)
    fixed, tactics, attentive = (
        simulate(den, "warrior:8", "mixer", 50, "none", 80, sweep=False, play=play)
        for play in ("fixed", "tactics", "attentive")
    )
    assert fixed.results.health_lost > tactics.results.health_lost > attentive.results.health_lost
    assert tactics.plans[0].tactics and not tactics.plans[0].attentive
    assert attentive.plans[0][:2] == (50, "")
