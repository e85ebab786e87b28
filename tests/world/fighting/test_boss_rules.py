"""What the house rules do to a boss's wind-ups, and to spells cast in a fight with one."""

import pytest

from tests.worlds import Stage, small_catalog
from world.fight_state.effects import apply_effects
from world.fight_state.engagement import engage
from world.fighting.actions import cast
from world.fighting.move_execution import begin_move
from world.fighting.odds import odds_against_move, odds_of_casting
from world.model.entities import PlannedMove
from world.model.facts.fighting import Healed, Swung, WoundUp

NEVER = 10**6


def stage_with(rules="answers, aggression, limits, bosses"):
    return Stage(small_catalog(f"{{house_rules: [{rules}], tables: {{moves: {{chance: 100}}}}}}"))


def boss_in(stage, room="hall", **fields):
    return stage.creature(room, level=5, build="boss", moves=["base/heavy-blow"], **fields)


def blow_at(stage, boss, aggression):
    boss.aggression = aggression
    ann, move = stage.player(room=boss.room.id), stage.base.moves["heavy-blow"]
    return odds_against_move(stage.world, ann, boss, move, 0)


def test_a_bosss_windup_is_far_harder_when_it_presses_and_seldom_misses():
    stage = stage_with()
    boss = boss_in(stage, weapon={"damage": 50})
    light, heavy = blow_at(stage, boss, 0), blow_at(stage, boss, 100)
    assert heavy.expected_damage / light.expected_damage == pytest.approx(280 / 40, rel=0.02)
    assert light.hit_chance == pytest.approx(0.99)


@pytest.mark.parametrize(("rules", "room"), [("", "hall"), ("aggression, bosses", "moor/heath")])
def test_a_windup_ignores_aggression_without_the_rule_and_under_lycadican(rules, room):
    stage = stage_with(rules)
    boss = boss_in(stage, room)
    assert blow_at(stage, boss, 0).expected_damage == blow_at(stage, boss, 100).expected_damage


def test_a_windup_lands_as_hard_as_the_boss_looked_when_it_began():
    stage = stage_with()
    boss = boss_in(stage, weapon={"damage": 1}, encounter={"rhythm": [100, 0], "behavior": []})
    ann = stage.player()
    ann.readiness.ready_at, shown = NEVER, []
    stage.world.events.listen([WoundUp], lambda fact, scene: shown.append(boss.aggression))
    engage(stage.world, ann, boss)
    for _ in range(12):
        ann.health = ann.stats.max_health
        stage.wait(5)
    made = [one.force.made for one in stage.facts if isinstance(one, Swung) and one.move]
    forces = {0: 112, 50: 448, 100: 784}
    assert len(set(made)) > 1 and made == [forces[each] for each in shown[: len(made)]]


def test_spells_gain_from_an_opening_and_still_pass_a_shell():
    stage = stage_with()
    mage = stage.player(skills={"ambient": 5})

    def damage(effect=None):
        foe = stage.creature(magic_resistance=-500)
        apply_effects(stage.world, foe, {effect: 50} if effect else {})
        return odds_of_casting(stage.world, mage, foe, "spark", 100).expected_damage

    assert damage("off-balance") == pytest.approx(2 * damage(), rel=0.05)
    assert damage("drawn-in") == damage()


def test_a_spell_heals_half_as_much_in_a_fight_with_a_boss():
    def healed(build):
        stage = stage_with()
        priest = stage.player(skills={"divine": 20})
        foe = stage.creature(build=build)
        foe.readiness.ready_at = NEVER
        engage(stage.world, foe, priest)
        priest.health = 1
        stage.script(90)
        cast(stage.world, priest, "mend", priest)
        stage.wait(2)
        return next(fact.health for fact in stage.facts if isinstance(fact, Healed))

    assert healed("boss") == pytest.approx(healed("weak") / 2, rel=0.35)
    assert healed("boss") < healed("weak")


@pytest.mark.parametrize(("rules", "goes_on"), [("answers", True), ("", False)])
def test_sleep_is_no_answer_to_a_bosss_heavy_blow_where_answers_compete(rules, goes_on):
    stage = stage_with(rules)
    boss, ann = boss_in(stage), stage.player()
    engage(stage.world, ann, boss)
    begin_move(stage.world, boss, PlannedMove("base/heavy-blow", ann))
    apply_effects(stage.world, boss, {"asleep": 100}, ann)
    assert bool(boss.combat.windup) == goes_on != ("asleep" in boss.effects)
