"""The Lycadican d10 rules.

Score = boundless d10 + modifier, and it lands when it meets the defense rating (DR) or, for some
spells, a resistance score. Degree = score - DR, and damage = fixed damage + degree. Modifier, DR
and fixed damage derive from the same sheet that the Losttrail rules read.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from combat.arithmetic import percent_of, rounded
from combat.dice import Dice, Span
from combat.fighter import Aim, Fighter, Magic
from combat.record import Record
from combat.resistance import after_resistance, healing, percent_resisted
from combat.system import Odds, Outcome, Result, RollLine, WhyReader
from combat.tables import HIGHEST_RANK, HarmTables, LycadicanTables

CRITICAL_DEGREE = 10
MISHAP_DEGREE = -10


class Rating(Record, frozen=True, gc=False):
    """A modifier, a DR or a resistance score, term by term."""

    skill: int
    spells: int = 0
    status: int = 0
    heavy_armor: int = 0

    @property
    def total(self) -> int:
        return self.skill + self.spells - self.status - self.heavy_armor

    def terms(self, why: WhyReader) -> Iterator[str]:
        yield why.message_text("why-rating-skill", skill=self.skill)
        if self.spells:
            yield why.message_text("why-rating-spells", change=f"{self.spells:+}")
        if self.status:
            yield why.message_text("why-rating-status", change=f"{-self.status:+}")
        if self.heavy_armor:
            yield why.message_text("why-rating-armor", change=f"{-self.heavy_armor:+}")


class LycadicanContest(Record, frozen=True, gc=False):
    """All that is known of a swing or a spell before the die is rolled."""

    modifier: Rating
    defense: Rating
    against_resistance: bool = False
    fixed_damage: int | None = None
    absorbed_percent: int = 0
    resisted_percent: int = 0
    force_percent: int = 100

    def expected_damage(self) -> Fraction:
        return _odds(self).expected_damage


class LycadicanDamage(Record, frozen=True, gc=False):
    blow: int
    absorbed: int
    dealt: int


class LycadicanSteps(Record, frozen=True, gc=False):
    """Every intermediate value of one swing or spell, for `why` to show."""

    contest: LycadicanContest
    dice: tuple[int, ...]
    roll: int
    score: int
    degree: int
    damage: LycadicanDamage | None = None

    def roll_line(self) -> RollLine:
        numbers = self.score, self.contest.defense.total, self.degree
        if self.contest.against_resistance:
            return "roll-lycadican-spell", ("score", "resistance", "degree"), numbers
        return "roll-lycadican", ("score", "dr", "degree"), numbers

    def explain(self, why: WhyReader) -> Iterator[str]:
        modifier, defense = self.contest.modifier, self.contest.defense
        faces, *rerolls = map(str, self.dice)
        for face in rerolls:
            faces = why.message_text("why-d10-then", earlier=faces, face=face)
        yield why.message_text(
            "why-d10-several" if rerolls else "why-d10", faces=faces, roll=self.roll
        )
        total = why.with_terms(modifier.total, modifier.terms(why), why.show_attacker)
        yield why.message_text("why-modifier", whose=why.attackers, total=total, score=self.score)

        is_shown = why.show_target and not why.is_helpful
        total = why.with_terms(defense.total, defense.terms(why), is_shown)
        words = {"whose": why.targets, "total": total, "degree": self.degree}
        if why.is_helpful:
            yield why.message_text("why-meet-difficulty", **words)
        elif self.contest.against_resistance:
            yield why.message_text("why-meet-resistance", **words)
        else:
            yield why.message_text("why-meet-defense", **words)
        if self.damage:
            yield from _explain_damage(why, self.contest, self.damage)


def _explain_damage(
    why: WhyReader, contest: LycadicanContest, damage: LycadicanDamage
) -> Iterator[str]:
    yield from why.damage_factors()
    fixed = why.message_text(
        "why-fixed-damage" if why.show_attacker else "why-fixed-damage-hidden",
        whose=why.attackers,
        damage=contest.fixed_damage,
    )
    if why.outcome.critical_rank:
        armor = why.message_text("why-armor-ignored")
    else:
        armor = why.message_text(
            "why-armor" if why.show_target else "why-armor-hidden", absorbed=damage.absorbed
        )
    yield why.message_text(
        "why-blow" if contest.force_percent == 100 else "why-blow-scaled",
        fixed=fixed[:1].upper() + fixed[1:],
        percent=contest.force_percent,
        damage=damage.blow,
        armor=armor,
    )
    yield why.resistance(contest.resisted_percent, damage.dealt)


def boundless_roll(dice: Dice) -> tuple[int, tuple[int, ...]]:
    """Roll a boundless d10, and return its total and each face that came up.

    A natural 10 goes on upward and a natural 1 downward, for as long as tens follow.
    """
    faces = [dice.roll(10)]
    direction = {1: -1, 10: 1}.get(faces[0], 0)
    while direction and (len(faces) == 1 or faces[-1] == 10):
        faces.append(dice.roll(10))
    return faces[0] + direction * sum(face - 1 for face in faces[1:]), tuple(faces)


def chance_of_at_least(roll: int) -> Fraction:
    """Return the exact chance that a boundless d10 comes to this roll or more."""
    if roll < 2:  # The roll is symmetric about 5.5.
        return 1 - chance_of_at_least(12 - roll)
    # Every nine points beyond the first die are ten times rarer.
    further_dice, remainder = divmod(roll - 1, 9)
    return Fraction(10 - remainder, 10 ** (further_dice + 1))


@dataclass(slots=True, eq=False)
class Lycadican:
    tables: LycadicanTables
    harm: HarmTables
    name: str = "Lycadican"
    uses_aggression_and_aim: bool = False

    def round_health(self, fighter: Fighter) -> Fighter:
        return fighter._replace(health=100, max_health=100)  # Wounds weaken no one here.

    def swing(self, attacker: Fighter, target: Fighter, aim: Aim, dice: Dice) -> Outcome:
        return self._roll(self._swing_contest(attacker, target), target, dice)

    def cast(self, caster: Fighter, target: Fighter, magic: Magic, dice: Dice) -> Outcome:
        outcome = self._roll(self._spell_contest(caster, target, magic), target, dice)
        if outcome.landed and magic.difficulty is not None:
            return outcome._replace(amount=healing(magic, dice))
        return outcome

    def swing_odds(self, attacker: Fighter, target: Fighter, aim: Aim) -> Odds:
        return _odds(self._swing_contest(attacker, target))

    def cast_odds(self, caster: Fighter, target: Fighter, magic: Magic) -> Odds:
        return _odds(self._spell_contest(caster, target, magic))

    def _pips(self, sheet_points: int) -> int:
        """Convert points on the d100 scale of a sheet to points on the d10."""
        return rounded(sheet_points, self.tables.sheet_points_per_pip)

    def _status(self, fighter: Fighter) -> int:
        return rounded(min(fighter.status_penalty, 100), self.tables.penalty_per_pip)

    def _modifier(self, attacker: Fighter) -> Rating:
        sheet = attacker.sheet
        skill = sheet.stated.modifier
        if skill is None:
            trained = rounded(sheet.offense_rating + sheet.weapon_skill + sheet.weapon_factor, 2)
            skill = self._pips(sheet.base_number + trained)
        return Rating(skill, self._pips(sheet.offense_spells), self._status(attacker))

    def _defense_rating(self, target: Fighter) -> Rating:
        sheet = target.sheet
        skill = sheet.stated.defense
        if skill is None:
            trained = rounded(sheet.defense_rating, 2)
            skill = self.tables.base_defense + self._pips(sheet.base_number + trained)
        heavy_armor = sheet.armor_weight // self.tables.armor_weight_per_pip
        return Rating(skill, self._pips(sheet.defense_spells), self._status(target), heavy_armor)

    def _fixed_damage(self, span: Span, bonus: int) -> int:
        twice_average = span.low + span.high + 2 * bonus
        return max(1, rounded(twice_average * self.tables.fixed_damage_percent, 200))

    def _absorbed_percent(self, target: Fighter) -> int:
        percent = max(0, target.sheet.armor_factor) // self.tables.armor_per_percent_absorbed
        return min(percent, self.tables.most_percent_absorbed)

    def _swing_contest(self, attacker: Fighter, target: Fighter) -> LycadicanContest:
        sheet = attacker.sheet
        fixed_damage = sheet.stated.damage
        if fixed_damage is None:
            fixed_damage = self._fixed_damage(sheet.damage, sheet.bonuses["strength"])
        return LycadicanContest(
            self._modifier(attacker),
            self._defense_rating(target),
            fixed_damage=fixed_damage,
            absorbed_percent=self._absorbed_percent(target),
            resisted_percent=percent_resisted(self.harm, target.sheet, sheet.damage_type),
            force_percent=attacker.force_percent,
        )

    def _spell_contest(self, caster: Fighter, target: Fighter, magic: Magic) -> LycadicanContest:
        skill = self._pips(caster.sheet.bonuses["essence"] + rounded(magic.training, 2))
        modifier = Rating(skill, status=self._status(caster))
        if magic.difficulty is not None:
            return LycadicanContest(
                modifier, Rating(self._pips(magic.difficulty)), against_resistance=True
            )
        sheet = target.sheet
        if magic.resisted_by is None:
            defense, absorbed = self._defense_rating(target), self._absorbed_percent(target)
        else:
            points = sheet.magic_resistance + sheet.bonuses[magic.resisted_by]
            defense, absorbed = Rating(self.tables.base_resistance + self._pips(points)), 0
        return LycadicanContest(
            modifier,
            defense,
            against_resistance=magic.resisted_by is not None,
            fixed_damage=self._fixed_damage(magic.power, magic.power_bonus)
            if magic.power
            else None,
            absorbed_percent=absorbed,
            resisted_percent=percent_resisted(self.harm, sheet, magic.damage_type),
            force_percent=caster.force_percent,
        )

    def _roll(self, contest: LycadicanContest, target: Fighter, dice: Dice) -> Outcome:
        roll, faces = boundless_roll(dice)
        score = roll + contest.modifier.total
        degree = score - contest.defense.total
        done = _damage(contest, degree)
        steps = LycadicanSteps(contest, faces, roll, score, degree, done)
        if degree <= MISHAP_DEGREE:
            return Outcome(
                "fumble", steps, fumble=dice.weighted(self.harm.fumbles), prospect=contest
            )
        if degree < 0:
            return Outcome("miss", steps, prospect=contest)
        result: Result = "hit" if degree else "glance"
        if done is None:
            return Outcome(result, steps, landed=True)
        return Outcome(
            result,
            steps,
            landed=True,
            amount=done.dealt,
            part=dice.pick(target.sheet.exposed_parts),
            critical_rank=self._critical_rank(degree),
            prospect=contest,
        )

    def _critical_rank(self, degree: int) -> int:
        if degree < CRITICAL_DEGREE:
            return 0
        further = (degree - CRITICAL_DEGREE) // self.tables.degrees_per_rank
        return min(self.tables.first_critical_rank + further, HIGHEST_RANK)


def _damage(contest: LycadicanContest, degree: int) -> LycadicanDamage | None:
    if degree < 0 or contest.fixed_damage is None:
        return None
    blow = percent_of(contest.fixed_damage + degree, contest.force_percent)
    absorbed = 0 if degree >= CRITICAL_DEGREE else percent_of(blow, contest.absorbed_percent)
    return LycadicanDamage(
        blow, absorbed, after_resistance(blow - absorbed, contest.resisted_percent)
    )


# Rolls further out than eight extra dice come up less than once in a billion.
_ROLL_CHANCES = {
    roll: int((chance_of_at_least(roll) - chance_of_at_least(roll + 1)) * 10**9)
    for roll in range(-70, 82)
}


@lru_cache(maxsize=4096)  # Each takes some 150 rolls to add up, and `recap` asks at every swing.
def _odds(contest: LycadicanContest) -> Odds:
    modifier, defense = contest.modifier.total, contest.defense.total
    billionths = sum(
        chance * done.dealt
        for roll, chance in _ROLL_CHANCES.items()
        if (done := _damage(contest, roll + modifier - defense))
    )
    figures = {"modifier": modifier, "dr": defense}
    return Odds(chance_of_at_least(defense - modifier), Fraction(billionths, 10**9), figures)
