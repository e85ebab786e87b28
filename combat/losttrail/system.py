"""A whole Losttrail swing or spell, rolled once or counted over every roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from combat.dice import Dice
from combat.fighter import Aim, Fighter, Magic
from combat.losttrail.average_damage import average_damage
from combat.losttrail.damage import Blow, Damage, Grade, damage, grade, spell_blow, weapon_blow
from combat.losttrail.explanation import explain_damage, explain_roll
from combat.losttrail.to_hit import Contest, judge, percent_landing, spell_contest, swing_contest
from combat.record import Record
from combat.resistance import healing
from combat.system import Odds, Outcome, RollLine, WhyReader
from combat.tables import HarmTables, LosttrailTables

_HUNDREDTHS = [Fraction(count, 100) for count in range(101)]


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
        return average_damage(self.tables, self.blow, self.to_hit)


@dataclass(slots=True, eq=False)
class Losttrail:
    tables: LosttrailTables
    harm: HarmTables
    name: str = "Losttrail"
    uses_aggression_and_aim: bool = True

    def round_health(self, fighter: Fighter) -> Fighter:
        least = self.tables.least_health_alike[fighter.health * 100 // fighter.max_health]
        return fighter._replace(health=least, max_health=100)

    def swing(self, attacker: Fighter, target: Fighter, aim: Aim, dice: Dice) -> Outcome:
        contest = swing_contest(self.tables, attacker, target, aim)
        blow = weapon_blow(self.tables, self.harm, attacker, target, aim)
        return self._roll(contest, blow, aim or target.sheet.exposed_parts, dice)

    def cast(self, caster: Fighter, target: Fighter, magic: Magic, dice: Dice) -> Outcome:
        contest, blow = self.spell_terms(caster, target, magic)
        outcome = self._roll(contest, blow, target.sheet.exposed_parts, dice)
        if outcome.landed and blow is None:
            return outcome._replace(amount=healing(magic, dice))
        return outcome

    def swing_odds(self, attacker: Fighter, target: Fighter, aim: Aim) -> Odds:
        return self._odds(*self.swing_terms(attacker, target, aim))

    def cast_odds(self, caster: Fighter, target: Fighter, magic: Magic) -> Odds:
        return self._odds(*self.spell_terms(caster, target, magic))

    def swing_terms(self, attacker: Fighter, target: Fighter, aim: Aim) -> tuple[Contest, Blow]:
        """Return all that is known of a swing before any die is rolled."""
        contest = swing_contest(self.tables, attacker, target, aim)
        return contest, weapon_blow(self.tables, self.harm, attacker, target, aim)

    def spell_terms(
        self, caster: Fighter, target: Fighter, magic: Magic
    ) -> tuple[Contest, Blow | None]:
        """Return all that is known of a spell before any die is rolled."""
        contest = spell_contest(self.tables, caster, target, magic)
        return contest, spell_blow(self.harm, caster, target.sheet, magic)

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
        expected = average_damage(self.tables, blow, to_hit) if blow else Fraction(0)
        return Odds(_HUNDREDTHS[percent_landing(to_hit)], expected, figures)
