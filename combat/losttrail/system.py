"""A whole Losttrail swing or spell, rolled once or counted over every roll."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from combat.dice import Dice, Span, ways_to_roll
from combat.fighter import Aim, Fighter, Magic
from combat.losttrail.damage import Blow, Damage, Grade, damage, grade, spell_blow, weapon_blow
from combat.losttrail.explanation import explain_damage, explain_roll
from combat.losttrail.to_hit import Contest, judge, landing_rolls, spell_contest, swing_contest
from combat.record import Record
from combat.resistance import healing
from combat.system import Odds, Outcome, RollLine, WhyReader
from combat.tables import HarmTables, LosttrailTables

_HUNDREDTHS = [Fraction(count, 100) for count in range(101)]
_NO_DAMAGE = Span(low=0, high=0)


class LosttrailSteps(Record, frozen=True, gc=False):
    """Every intermediate value of one swing or spell, for `why` to show."""

    contest: Contest
    roll: int
    blow: Blow | None = None
    grade: Grade | None = None
    damage: Damage | None = None

    def roll_line(self) -> RollLine:
        contest = self.contest
        numbers = contest.to_hit, contest.defense.total, contest.offense.total, self.roll
        return "roll-losttrail", ("to_hit", "tpd", "tpo", "d100"), numbers

    def explain(self, why: WhyReader) -> Iterator[str]:
        yield from explain_roll(why, self.contest, self.roll)
        if self.blow and self.grade and self.damage:
            yield from explain_damage(why, self.contest.to_hit, self.blow, self.grade, self.damage)


class LosttrailProspect(Record, frozen=True, gc=False):
    """The terms of a swing, kept so that its average damage can be worked out later."""

    tables: LosttrailTables
    to_hit: int
    blow: Blow

    def expected_damage(self) -> Fraction:
        return _expected_damage(self.tables, self.to_hit, self.blow)


@dataclass(slots=True, eq=False)
class Losttrail:
    tables: LosttrailTables
    harm: HarmTables
    name: str = "Losttrail"
    uses_aggression_and_aim: bool = True
    average_roll: float = 50.5

    def round_health(self, fighter: Fighter) -> Fighter:
        least = self.tables.least_health_alike[fighter.health * 100 // fighter.max_health]
        return fighter._replace(health=least, max_health=100)

    def swing(self, attacker: Fighter, target: Fighter, aim: Aim, dice: Dice) -> Outcome:
        contest = swing_contest(self.tables, attacker, target, aim)
        blow = weapon_blow(self.tables, self.harm, attacker, target, aim)
        return self._roll(contest, blow, aim or target.sheet.exposed_parts, dice)

    def cast(self, caster: Fighter, target: Fighter, magic: Magic, dice: Dice) -> Outcome:
        contest = spell_contest(self.tables, caster, target, magic)
        blow = spell_blow(self.harm, magic, target.sheet, caster.force_percent)
        outcome = self._roll(contest, blow, target.sheet.exposed_parts, dice)
        if outcome.landed and blow is None:
            return outcome._replace(amount=healing(magic, dice))
        return outcome

    def swing_odds(self, attacker: Fighter, target: Fighter, aim: Aim) -> Odds:
        contest = swing_contest(self.tables, attacker, target, aim)
        return self._odds(contest, weapon_blow(self.tables, self.harm, attacker, target, aim))

    def cast_odds(self, caster: Fighter, target: Fighter, magic: Magic) -> Odds:
        blow = spell_blow(self.harm, magic, target.sheet, caster.force_percent)
        return self._odds(spell_contest(self.tables, caster, target, magic), blow)

    def _roll(self, contest: Contest, blow: Blow | None, parts: Aim, dice: Dice) -> Outcome:
        tables, to_hit, roll = self.tables, contest.to_hit, dice.roll(100)
        result = judge(roll, to_hit)
        prospect = None if blow is None else LosttrailProspect(tables, to_hit, blow)
        if result == "miss":
            return Outcome(result, LosttrailSteps(contest, roll), prospect=prospect)
        if result == "fumble":
            fumble = dice.weighted(self.harm.fumbles)
            return Outcome(result, LosttrailSteps(contest, roll), fumble=fumble, prospect=prospect)
        if blow is None:
            return Outcome(result, LosttrailSteps(contest, roll), landed=True)
        graded = grade(tables, blow, roll, to_hit, result == "perfect")
        rank = graded.critical_rank
        done = damage(tables, blow, graded.damage_percent, rank, dice.within(blow.span))
        steps = LosttrailSteps(contest, roll, blow, graded, done)
        return Outcome(result, steps, True, done.dealt, dice.pick(parts), rank, None, prospect)

    def _odds(self, contest: Contest, blow: Blow | None) -> Odds:
        to_hit = contest.to_hit
        figures = {"to_hit": to_hit, "tpd": contest.defense.total, "tpo": contest.offense.total}
        expected = _expected_damage(self.tables, to_hit, blow) if blow else Fraction(0)
        return Odds(_HUNDREDTHS[len(landing_rolls(to_hit))], expected, figures)


# A table of odds asks for the same averages again and again. Without the first of these three
# caches, keeping the odds panel current through a fight takes 63% longer; without the second, 12%;
# and without the third, 7%.
@lru_cache(maxsize=4096)
def _expected_damage(tables: LosttrailTables, to_hit: int, blow: Blow) -> Fraction:
    """Average the damage over every d100 roll and every damage roll, misses included.

    Grading and dealing are each given only the terms that they read, so that many blows share
    their cached results.
    """
    lead = blow.attacker_skill - blow.target_skill - blow.levels_lost(to_hit)
    if to_hit < 1:  # The same rolls land at any such To hit, so only the margin need differ.
        lead, to_hit = lead + 1 - to_hit, 1
    to_grade = Blow(
        _NO_DAMAGE, attacker_skill=lead, least_rank=blow.least_rank, extra_ranks=blow.extra_ranks
    )
    to_deal = blow._replace(attacker_skill=0, target_skill=0, least_rank=0, extra_ranks=0)
    total = sum(
        count * _damage_over_every_roll(tables, to_deal, percent, rank)
        for (percent, rank), count in _grades(tables, to_hit, to_grade)
    )
    return Fraction(total, 100 * sum(ways_to_roll(blow.span)))


@lru_cache(maxsize=4096)
def _grades(tables: LosttrailTables, to_hit: int, blow: Blow) -> list[tuple[tuple[int, int], int]]:
    """Count how many d100 rolls give each pair of damage percent and critical rank."""
    grades: Counter[tuple[int, int]] = Counter()
    for roll in landing_rolls(to_hit):
        graded = grade(tables, blow, roll, to_hit, judge(roll, to_hit) == "perfect")
        grades[graded.damage_percent, graded.critical_rank] += 1
    return list(grades.items())


@lru_cache(maxsize=4096)
def _damage_over_every_roll(tables: LosttrailTables, blow: Blow, percent: int, rank: int) -> int:
    """Sum the damage dealt at one grade over every throw of the damage dice."""
    return sum(
        ways * damage(tables, blow, percent, rank, rolled).dealt
        for rolled, ways in zip(blow.span.values(), ways_to_roll(blow.span), strict=True)
    )
