from server.simulation.creature_targets import findings_about
from server.simulation.world_targets import judge
from tests.world.simulation.den import world_of
from tests.world.simulation.test_fights import made_up
from world.fighting.odds import AGGRESSIONS
from world.simulation.balance.world_report import BaseReport, plan_reports
from world.simulation.search.questions import MeasuredPlay
from world.simulation.search.sweep import Sweep
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.teams import CharacterSpec


def report_on(creature_id, **results_by_role):
    [report] = plan_reports(MatchupFactory(world_of().catalog), [creature_id])
    for role, results in results_by_role.items():
        report.plays[role.replace("_", " ")] = MeasuredPlay((), results)
    return report


def said_of(creature_id, **results_by_role):
    return [one.text for one in findings_about(report_on(creature_id, **results_by_role))]


def test_with_too_few_fights_a_verdict_says_so_and_gives_no_advice():
    assert said_of("den/brute", usual=made_up(0.6, fights=1000))[0].startswith(
        "is too hard: beaten"
    )
    assert said_of("den/brute", usual=made_up(0.9, fights=1000)) == []
    for win_rate in (0.6, 0.8):
        [said] = said_of("den/brute", usual=made_up(win_rate, fights=20))
        assert "too few fights to tell whether it is too hard" in said


def test_a_boss_must_resist_tactics_and_reward_judgement():
    attentive = made_up(0.7, seconds=60)._replace(turns=1000, cautious_turns=300, bold_turns=300)
    sound = {
        "usual": made_up(0),
        "tactics": made_up(0.1),
        "reflex": made_up(0.4),
        "attentive_warrior": attentive,
    }
    assert said_of("den/ogre", **sound) == []
    for change, cause in (
        ({"tactics": made_up(0.5)}, "no input wins 50.0% ± 3.1%"),
        ({"reflex": made_up(0.6)}, "leads reflex by 10 points"),
        ({"attentive_warrior": attentive._replace(cautious_turns=50)}, "seldom calls for caution"),
        ({"attentive_mage": made_up(0.3)}, "too hard for one calling"),
        ({"party_tactics": made_up(0.9)}, "too easy for a party"),
        ({"too_low": made_up(0.2)}, "5 levels below it"),
    ):
        [said] = said_of("den/ogre", **sound | change)
        assert cause in said


def test_a_setting_race_or_calling_that_is_best_everywhere_fails():
    report = report_on("den/brute", usual=made_up(0.9), reckless=made_up(1))
    report.sweep = Sweep(
        {at: made_up(0.9 if at == 100 else 0.5, seconds=40 - at // 5) for at in AGGRESSIONS},
        {"none": made_up(0.5), "head": made_up(0.9)},
    )
    ladder = {
        CharacterSpec(calling, level, race): made_up(
            0.2 + (race == "elf") / 3 + (calling == "mage") / 3
        )
        for race in ("elf", "orc")
        for calling in ("mage", "priest")
        for level in (1, 20)
    }
    balance = judge(world_of().catalog.base, [report] * 8, BaseReport(ladder, [], [], []), True)
    assert balance.other_problems == [
        "aggression 100 is the best against all 8 creatures tried",
        "aim head is the best against all 8 creatures tried",
    ]
    failed = [one.target for one in balance.judgements if one.holds is False]
    starts = ("Against a quarter", "At least 3", "Each aim", "No race", "No calling", "Every race")
    assert len(failed) == len(starts) and all(map(str.startswith, failed, starts))
