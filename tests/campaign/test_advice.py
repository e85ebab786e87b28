"""What the shipped lessons and descriptions advise is true, by the exact odds."""

import re
from functools import cache

import pytest

from content.catalog.defaults import creature_type
from tests.server.playground import shipped
from world.fighting.odds import (
    aims_at,
    chance_of_response,
    odds_in_opening,
    odds_of_being_hit,
    odds_of_casting,
    odds_of_hitting,
)
from world.fighting.windup_answer_odds import cost_of_response, damage_to_expect, price_of
from world.fighting.windup_responses import WindUpResponse
from world.rules.encounters import damage_to_break
from world.simulation.runner.fights import fighters_of
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.plays import CreatureSpec
from world.simulation.setup.sandbox import MiddlingDice, SandboxWorld
from world.simulation.setup.teams import CharacterSpec, team

CAUTION = re.compile(
    r"(?i)your guard|its guard|a guard up|little care|takes care|go carefully|lower your aggression"
    r"|ones that duck|too big for it|haymaker|to be careful|too heavy to steer"
)
BOLDNESS = re.compile(
    r"(?i)raise your aggression|whole weight|all you have|hard as you can|half measures|reckless"
)
SPELLS = {"priest": "smite", "mage": "spark"}
CALLINGS = ("warrior", "guardian", *SPELLS)


@cache
def factory():
    return MatchupFactory(shipped())


class Meeting:
    """A reference character and a typical creature, before the first blow."""

    def __init__(self, creature_id, calling="warrior", level=None):
        who = CharacterSpec(calling, level or shipped().creatures[creature_id].level)
        foes = (CreatureSpec(creature_id),)
        matchup = factory().matchup(team(who), team(*foes))
        sandbox = SandboxWorld(
            matchup.arena, (fighters_of(matchup.usual_play()), foes), MiddlingDice(0)
        )
        [self.player], [self.foe] = sandbox.fresh_sides()
        self.world, self.spell = sandbox.world, SPELLS.get(calling)

    def dealt(self, aggression, aim=""):
        if self.spell:
            odds = odds_of_casting(self.world, self.player, self.foe, self.spell, aggression)
        else:
            odds = odds_of_hitting(self.player, self.foe, aggression, aim)
        return odds.expected_damage

    def wounds(self, aggression):
        """Return the damage taken for each point that is dealt."""
        taken = odds_of_being_hit(self.world, self.player, self.foe, aggression)
        return taken.expected_damage / self.dealt(aggression)

    def best_aim(self, aggression):
        return max(aims_at(self.foe.stats.body), key=lambda aim: self.dealt(aggression, aim))


@cache
def ordinary_meetings():
    catalog = shipped()
    kinds = (creature_type(key, one, catalog.base) for key, one in catalog.creatures.items())
    ordinary = (kind for kind in kinds if kind.ordinary and not kind.id.startswith("wood/"))
    return [(kind, Meeting(kind.id)) for kind in ordinary]


def setting_in(lesson_id, command):
    """Return what a lesson tells the player to type after a command."""
    return re.search(f"`{command} (.+?)`", shipped().heading.lessons[lesson_id].says)[1]


def test_a_description_advises_caution_or_boldness_only_where_it_pays():
    for kind, meeting in ordinary_meetings():
        text, builds = kind.definition.description, kind.definition.build
        if BOLDNESS.search(text):
            assert meeting.wounds(100) < 0.8 * meeting.wounds(25), kind.id
        elif CAUTION.search(text):
            assert meeting.wounds(100) > 3 * meeting.wounds(25), kind.id
        else:
            assert {"shelled", "brute", "wild"}.isdisjoint(builds), f"{kind.id} gives no hint"


def test_a_weak_spot_repays_a_bold_aim_and_breaks_first():
    for kind, meeting in ordinary_meetings():
        if part := kind.definition.weak_spot:
            assert meeting.dealt(100, part) > meeting.dealt(100), kind.id
            parts = kind.encounter.breaks
            assert min(parts, key=lambda one: damage_to_break(meeting.foe, one)) == part, kind.id


@pytest.mark.parametrize("calling", CALLINGS)
def test_the_lessons_on_aggression(calling):
    beetle, hog = Meeting("cellar/cistern-beetle", calling), Meeting("cellar/runaway-hog", calling)
    bold, careful = int(setting_in("shell", "aggression")), int(setting_in("guard", "aggression"))
    assert beetle.wounds(bold) < beetle.wounds(50) < beetle.wounds(careful)
    assert hog.wounds(careful) < hog.wounds(50) < hog.wounds(bold)


@pytest.mark.parametrize("calling", ["warrior", "guardian"])
def test_the_lesson_on_aim_names_the_best_row_of_the_odds(calling):
    spider = Meeting("cellar/trunk-spider", calling)
    [part] = spider.foe.stats.body.aims[setting_in("aim", "aim")]
    assert spider.best_aim(int(setting_in("aim", "aggression"))) == part.kind
    assert 0 < damage_to_break(spider.foe, part.kind) < spider.foe.health / 4


def test_the_lessons_on_poise_and_doses_give_the_rules_numbers():
    base, lessons = shipped().base, shipped().heading.lessons
    earned = base.meters["poise"].earned
    assert f"aggression {earned.careful_up_to} or less" in lessons["poise"].says and earned.foe_miss
    assert int(setting_in("poise", "aggression")) <= earned.careful_up_to
    assert "poise" in base.moves["guard"].cost and "poise" in base.moves["bash"].cost
    assert "only two" in lessons["doses"].says and base.meters["doses"].each_fight == 2


@pytest.mark.parametrize(
    ("calling", "stop"),
    [
        ("warrior", WindUpResponse("strike", "arm")),
        ("guardian", WindUpResponse("strike", "arm")),
        ("priest", WindUpResponse("quell", is_spell=True)),
        ("mage", WindUpResponse("jolt", is_spell=True)),
    ],
)
def test_each_answer_of_the_lesson_on_answers_has_its_use(calling, stop):
    meeting = Meeting("cellar/toll-clerk", calling, shipped().heading.lessons["answers"].level)
    world, player, clerk = meeting.world, meeting.player, meeting.foe
    move, aggression = shipped().moves["cellar/barrier"], int(setting_in("answers", "aggression"))
    guarded = price_of(world, player, clerk, move, WindUpResponse("guard"), aggression).damage
    assert guarded < damage_to_expect(world, player, clerk, move, aggression, "") / 4
    assert 0.6 < chance_of_response(world.base, player, clerk, stop, aggression) < 1
    assert "poise" not in cost_of_response(world.base, stop)
    opened, usual = odds_in_opening(world, player, clerk)
    assert opened.expected_damage > 2 * usual.expected_damage
