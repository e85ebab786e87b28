"""The measurements behind one creature's verdict. `server.simulation.targets` judges them.

Each measurement is a question with a role, such as `tactics` or `too low`. They are separate jobs,
so that a single boss keeps every core busy.
"""

from dataclasses import dataclass, field, replace
from math import hypot

from content.catalog.defaults import CreatureType, creature_type
from content.schema.base import Base
from world.simulation.runner.results import CAUTIOUS_UP_TO, LONGEST_GOOD_FIGHT, Results
from world.simulation.runner.sampling import Band, SampleSize, run_here, still_racing
from world.simulation.search.best_play import SearchSettings
from world.simulation.search.questions import ANY_WIN_RATE, MeasuredPlay, Question
from world.simulation.search.sweep import Sweep, sweep
from world.simulation.setup.matchups import Matchup, MatchupFactory
from world.simulation.setup.options import NO_OPTIONS, PlayOptions
from world.simulation.setup.plays import CharacterBuild
from world.simulation.setup.teams import (
    ANY_CALLING,
    CharacterSpec,
    Team,
    creature_spec,
    first_calling,
    lair_of,
    team,
)

# The win rates that the targets ask for. The fights go on until it is clear whether they are met.
USUAL_WINS: Band = (0.75, 0.97)
RECKLESS_WINS: Band = (0, 4 / 5)
CAUTIOUS_WINS: Band = (14 / 15, 1)
NO_INPUT_WINS: Band = (0, 0.25)
FIRST_CALLING_WINS: Band = (0.60, 0.85)
ANY_CALLING_WINS: Band = (0.45, 1)
PARTY_WINS: Band = (0.65, 0.90)
TOO_LOW_WINS: Band = (0, 0.10)
LEAST_HEALTH_SAVED = 1 / 3

USUAL_AGGRESSION = 50
PARTY_SIZE = 3
LEVELS_TOO_LOW = 5
OFTEN_ATTACKED = 0.5

USUAL_SIZE = SampleSize(250, 2000)
PLAY_SIZE = SampleSize(50, 400)
TOO_LOW_SIZE = SampleSize(30, 240)
HEADLINE_SIZE = SampleSize(100, 400)
AGGRESSION_ROW, AIM_ROW = SampleSize(20, 640), SampleSize(20, 320)
_MARGINS_TO_DROP = 1.5
"""How far a row of a sweep must trail to be dropped. It is judged many times, so more than one."""

AS_IT_IS = SearchSettings("fixed", "nothing")
QUICKEST = SearchSettings("fixed", goal="speed", aggressions=(75, 100), is_brief=True)


@dataclass
class CreatureReport:
    kind: CreatureType
    questions: dict[str, Question]
    """By role. That of `usual` is always there."""
    needs_sweep: bool = False
    is_introductory: bool = False
    """It is one of a campaign's first bosses, which teach rather than test."""
    plays: dict[str, MeasuredPlay] = field(default_factory=dict)
    """The answers to the questions."""
    sweep: Sweep | None = None

    @property
    def usual(self) -> Results:
        return self.plays["usual"].results

    @property
    def by_calling(self) -> dict[str, MeasuredPlay]:
        """A boss's answers for attentive play by each calling alone."""
        roles = ((role.partition(" "), measured) for role, measured in self.plays.items())
        return {name: found for (kind, _, name), found in roles if kind == "attentive" and name}

    @property
    def health_saved(self) -> tuple[float, float] | None:
        """The share of the usual fight's wounds that attentive play saves, with its margin."""
        measured = self.plays.get("best attentive") or self.plays.get("attentive")
        if measured is None or not (usual := self.usual.health_lost):
            return None
        share = measured.results.health_lost / usual
        margin = hypot(measured.results.health_lost_margin, share * self.usual.health_lost_margin)
        return 1 - share, margin / usual

    @property
    def idle_callings(self) -> list[str]:
        """The members of a boss's party that are seldom attacked, and not needed to win."""
        return [
            role.removeprefix("party without ")
            for role, measured in self.plays.items()
            if role.startswith("party without ")
            and not self.plays["party attentive"].results.wins_more_than(measured.results)
        ]


def usual_options(kind: CreatureType) -> PlayOptions:
    """Return how the reference character fights: unaimed, but at the legs of one that runs away."""
    runs = any(tactic.action == "flee" for tactic in kind.tactics) and "leg" in kind.body.aims
    return PlayOptions(aggression=USUAL_AGGRESSION, aim="leg" if runs else "")


def standard_party(base: Base, level: int) -> Team:
    """Return the callings after the first: as shipped, a guardian, a priest and a mage."""
    callings = list(base.callings)[1:] or list(base.callings)
    return team(*(CharacterSpec(callings[at % len(callings)], level) for at in range(PARTY_SIZE)))


def plan_report(
    factory: MatchupFactory, creature_id: str, usual_size: SampleSize, is_searched: bool
) -> CreatureReport:
    """Set out the questions about a creature. A boss is met in its lair, and any other alone."""
    catalog = factory.catalog
    kind = creature_type(creature_id, catalog.creatures[creature_id], catalog.base)
    foes = team(creature_spec(creature_id, factory.spawns))
    if kind.boss:
        foes = lair_of(catalog, creature_id, factory.spawns)
    hero = team(first_calling(catalog.base, kind.definition.level))
    usual = factory.matchup(hero, foes, usual_options(kind), with_shops=is_searched)
    if kind.boss:
        questions = {"usual": Question(usual, AS_IT_IS, SampleSize.exactly(usual_size.least // 5))}
    else:
        questions = {"usual": Question(usual, AS_IT_IS, usual_size, USUAL_WINS)}
    unpinned = replace(usual, pinned=NO_OPTIONS)
    if is_searched and kind.boss:
        questions |= _boss_questions(factory, unpinned, kind.definition.level)
    elif is_searched and kind.ordinary:
        questions |= _ordinary_questions(unpinned, kind)
    needs_sweep = is_searched and not kind.boss and usual.arena.uses_aggression_and_aim
    return CreatureReport(kind, questions, needs_sweep)


def _ordinary_questions(matchup: Matchup, kind: CreatureType) -> dict[str, Question]:
    questions = {"quickest": Question(matchup, QUICKEST, HEADLINE_SIZE)}
    if matchup.arena.uses_aggression_and_aim:
        all_out = SearchSettings("fixed", aggressions=(100,), enough=RECKLESS_WINS[1])
        questions["reckless"] = Question(matchup, all_out, PLAY_SIZE, RECKLESS_WINS)
    if kind.definition.all_moves:
        questions["attentive"] = Question(
            matchup, SearchSettings("attentive", "nothing"), PLAY_SIZE
        )
    return questions


def _boss_questions(factory: MatchupFactory, alone: Matchup, level: int) -> dict[str, Question]:
    base, anyone = factory.catalog.base, CharacterSpec(ANY_CALLING, level)

    def ask(
        party: Team, search: SearchSettings, band: Band, size: SampleSize = PLAY_SIZE
    ) -> Question:
        return Question(replace(alone, party=party), search, size, band)

    first, *others = base.callings
    attentive = SearchSettings("attentive")
    # These searches stop as soon as the target is surely met, or surely and widely missed.
    tactics = SearchSettings("tactics", enough=2 * NO_INPUT_WINS[1])
    too_low = attentive._replace(enough=2 * TOO_LOW_WINS[1])
    above_floor = attentive._replace(enough=ANY_CALLING_WINS[0])
    party = standard_party(base, level)
    questions = {
        "fixed": ask(team(anyone), SearchSettings("fixed"), NO_INPUT_WINS),
        "quickest": ask(team(anyone), QUICKEST, ANY_WIN_RATE),
        "tactics": ask(team(anyone), tactics, NO_INPUT_WINS),
        "reflex": ask(alone.party, SearchSettings("reflex"), ANY_WIN_RATE, HEADLINE_SIZE),
        f"attentive {first}": ask(alone.party, attentive, FIRST_CALLING_WINS, HEADLINE_SIZE),
        **{
            f"attentive {calling}": ask(
                team(CharacterSpec(calling, level)), above_floor, ANY_CALLING_WINS
            )
            for calling in others
        },
        "party tactics": ask(party, tactics, NO_INPUT_WINS),
        "party attentive": ask(party, attentive, PARTY_WINS),
        "any party tactics": ask(
            team(*[anyone] * PARTY_SIZE), tactics._replace(is_brief=True), ANY_WIN_RATE
        ),
    }
    if level > LEVELS_TOO_LOW:
        novices = standard_party(base, level - LEVELS_TOO_LOW)
        matchup = factory.matchup(novices, alone.foes, with_shops=True)
        questions["too low"] = Question(matchup, too_low, TOO_LOW_SIZE, TOO_LOW_WINS)
    return questions


def follow_up_questions(report: CreatureReport) -> dict[str, Question]:
    """Return the questions that are worth asking only because of the first answers."""
    questions, plays, more = report.questions, report.plays, {}
    if "reckless" in plays and plays["reckless"].results.win_rate <= RECKLESS_WINS[1]:
        careful = SearchSettings("fixed", aggressions=(0, CAUTIOUS_UP_TO))
        more["cautious"] = replace(questions["reckless"], search=careful, band=CAUTIOUS_WINS)
    if (saved := report.health_saved) and saved[0] - saved[1] < LEAST_HEALTH_SAVED:
        search = SearchSettings("attentive", "play")
        more["best attentive"] = replace(questions["attentive"], search=search, size=HEADLINE_SIZE)
    if whole := plays.get("party attentive"):
        question = questions["party attentive"]
        members = question.matchup.party.members
        for place, play in enumerate(whole.play):
            assert isinstance(play.fighter, CharacterBuild)
            if whole.results.attacked[place] < OFTEN_ATTACKED * whole.results.fights:
                rest = replace(
                    question.matchup, party=team(*members[:place], *members[place + 1 :])
                )
                role = f"party without {play.fighter.calling}"
                more[role] = replace(question, matchup=rest, band=ANY_WIN_RATE)
    return more


def sweep_for_the_best(usual: Question) -> Sweep:
    """Sweep the usual fight, with more fights for the rows that may be the best."""
    return sweep(usual, (), AGGRESSION_ROW, _rows_that_may_be_best, run_here, AIM_ROW)


def _rows_that_may_be_best(rows: dict[object, Results]) -> list[object]:
    quick = {key: row for key, row in rows.items() if row.seconds <= 1.2 * LONGEST_GOOD_FIGHT}
    return list(still_racing(_surely_outdoes)(quick))


def _surely_outdoes(one: Results, other: Results) -> bool:
    if one.seconds > LONGEST_GOOD_FIGHT:
        return False
    is_healthier = one.loses_less_health_than(other, _MARGINS_TO_DROP)
    is_safer = one.wins_more_than(other, _MARGINS_TO_DROP)
    return is_safer or (is_healthier and one.win_rate >= other.win_rate)
