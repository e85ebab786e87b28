"""The text of `why`: one swing, step by step.

The terms that make up a side's numbers are shown only to that side, and to staff.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from combat import lycadican
from combat.losttrail import system as losttrail
from combat.losttrail.to_hit import Total
from combat.record import Record
from combat.system import Outcome
from content.schema.base import Base
from content.schema.moves import move_name
from content.text.messages import Message
from content.text.phrases import capitalised
from world.model.facts.fighting import PLAIN_DAMAGE, DamageFactors


class RememberedSwing(Record, frozen=True, gc=False):
    """A swing or a spell, kept for one of its two sides so that `why` can explain it."""

    outcome: Outcome
    other: str
    """The name of the other side."""
    spell: str | None
    attacking: bool
    helpful: bool = False
    """Whether it was a helpful spell, which rolls against its own difficulty, not the target."""
    move: str | None = None
    force: DamageFactors = PLAIN_DAMAGE
    healed: int = 0


_RESULTS = {
    "fumble": Message("why-result-fumble"),
    "miss": Message("why-result-miss"),
    "glance": Message("why-result-glance"),
    "hit": Message("why-result-hit"),
    "perfect": Message("why-result-perfect"),
}


def explain_swing(base: Base, swing: RememberedSwing, is_staff: bool) -> tuple[str, str]:
    """Return the heading and the indented steps that `why` shows for a swing."""
    yours, theirs = Message("why-your"), Message("why-their", name=swing.other)
    explanation = _Explanation(
        base,
        swing,
        attackers=yours if swing.attacking else theirs,
        targets=theirs if swing.attacking else yours,
        show_attacker=swing.attacking or is_staff,
        show_target=not swing.attacking or is_staff,
    )
    steps = "\n".join(f"  {base.message_text(step)}" for step in explanation.steps())
    return base.message_text(explanation.heading()), steps


@dataclass
class _Explanation:
    """Makes the messages that explain one swing to one reader."""

    base: Base
    swing: RememberedSwing
    attackers: Message
    """The possessive for the attacker, such as `your` or `the rat's`."""
    targets: Message
    show_attacker: bool
    """Whether the reader may see the terms of the attacker's numbers."""
    show_target: bool

    def heading(self) -> Message:
        swing, outcome = self.swing, self.swing.outcome
        result = _RESULTS[outcome.result]
        if swing.helpful and not outcome.fumble:
            result = Message("why-result-success" if outcome.landed else "why-result-failure")
        words = {"action": self._action(), "other": swing.other, "result": result}
        if swing.attacking:
            return Message("why-your-help" if swing.helpful else "why-your-attack", **words)
        return Message("why-their-help" if swing.helpful else "why-their-attack", **words)

    def steps(self) -> Iterator[Message]:
        swing, outcome = self.swing, self.swing.outcome
        match outcome.steps:
            case losttrail.LosttrailSteps() as steps:
                yield from self._losttrail_roll(steps)
                yield from self._losttrail_damage(steps)
            case lycadican.LycadicanSteps() as steps:
                yield from self._lycadican_roll(steps)
                yield from self._lycadican_damage(steps)
        if swing.helpful and not outcome.fumble:
            if swing.healed < outcome.amount:
                yield Message("why-heals-partly", most=outcome.amount, healed=swing.healed)
            elif swing.healed:
                yield Message("why-heals", healed=swing.healed)

    def _action(self) -> str | Message:
        """Return the name of what was done: a spell, a move, a plain swing or a counter."""
        swing = self.swing
        if swing.spell:
            return swing.spell
        if swing.move:
            return move_name(swing.move)
        return Message("why-swing" if swing.force.made == 100 else "why-counter")

    def _with_terms(self, total: int, terms: Iterable[Message], is_shown: bool) -> str:
        """Format a total, followed by the terms that make it up if the reader may see them."""
        if not is_shown:
            return str(total)
        return f"{total}: {', '.join(map(self.base.message_text, terms))}"

    def _damage_factors(self) -> Iterator[Message]:
        factors = self.swing.force
        if factors.made != 100 and self.swing.spell:
            yield Message("why-empowered-factor", percent=factors.made)
        elif factors.made != 100:
            yield Message("why-move-factor", action=self._action(), percent=factors.made)
        if factors.is_weak_answer:
            yield Message("why-weak-answer-factor", whose=self.targets, percent=factors.taken)
        elif factors.taken != 100:
            yield Message(
                "why-guard-factor" if factors.guarded else "why-state-factor",
                whose=self.targets,
                percent=factors.taken,
            )
        if factors.outmatched != 100:
            yield Message("why-boss-factor", whose=self.attackers, percent=factors.outmatched)
        if factors.dealt != 100:
            yield Message("why-dealt-factor", whose=self.attackers, percent=factors.dealt)

    def _resistance(self, percent: int, dealt: int) -> Message:
        return Message(
            "why-resisted" if self.show_target else "why-resisted-hidden",
            whose=self.targets,
            percent=percent,
            damage=dealt,
        )

    # The Losttrail rules.

    def _losttrail_roll(self, steps: losttrail.LosttrailSteps) -> Iterator[Message]:
        offense, defense, penalty, to_hit = steps.contest
        swing, is_spell = self.swing, self.swing.spell is not None

        used = Message(
            "why-rating-used" if swing.helpful else "why-offense-used",
            used=offense.rating_used,
            whose=self.attackers,
        )
        terms = _total_terms(offense, used, Message("why-plus-weapon", rating=offense.gear))
        total = self._with_terms(offense.total, terms, self.show_attacker)
        yield Message("why-offense", whose=self.attackers, total=total)

        used = Message(
            "why-defense-used",
            used=defense.rating_used,
            whose=self.targets,
            aggression=100 - defense.percent_used,
        )
        terms = _total_terms(defense, used, Message("why-plus-armor", rating=defense.gear))
        total = self._with_terms(defense.total, terms, self.show_target and not is_spell)
        if swing.helpful:
            yield Message("why-difficulty", total=total)
        else:
            yield Message(
                "why-resistance" if is_spell else "why-defense", whose=self.targets, total=total
            )

        yield Message(
            "why-to-hit-aimed" if penalty else "why-to-hit",
            tpd=defense.total,
            tpo=offense.total,
            penalty=penalty,
            to_hit=to_hit,
        )
        if steps.roll == 1:
            yield Message("why-roll-lowest")
        elif steps.roll == 100:
            yield Message("why-roll-highest")
        else:
            yield Message(
                "why-roll-enough" if swing.outcome.landed else "why-roll-short", roll=steps.roll
            )

    def _losttrail_damage(self, steps: losttrail.LosttrailSteps) -> Iterator[Message]:
        blow, grade, damage = steps.blow, steps.grade, steps.damage
        if not (blow and grade and damage):
            return
        is_spell = self.swing.spell is not None
        if lost := blow.levels_lost(steps.contest.to_hit):
            yield Message("why-lowest-to-hit", lowest=blow.lowest_to_hit, lost=lost)
        yield Message(
            "why-success-spell" if is_spell else "why-success",
            level=grade.level_of_success,
            added=_weapon_skill(self.attackers, blow.attacker_skill, self.show_attacker),
            taken=_weapon_skill(self.targets, blow.target_skill, self.show_target),
            percent=grade.damage_percent,
        )
        if self.show_attacker:
            rolled = Message(
                "why-spell-rolls" if is_spell else "why-weapon-rolls",
                rolled=damage.rolled,
                span=blow.span,
                bonus=f"{blow.bonus:+}",
                total=damage.with_bonus,
            )
            yield Message(
                "why-damage" if blow.aim_percent == 100 else "why-damage-aimed",
                rolled=rolled,
                percent=grade.damage_percent,
                damage=damage.multiplied,
                aimed=damage.aimed,
            )
        yield from self._damage_factors()
        if grade.critical_rank:
            yield Message("why-critical", rank=grade.critical_rank, damage=damage.critical_extra)
        yield self._resistance(blow.resisted_percent, damage.dealt)

    # The Lycadican rules.

    def _lycadican_roll(self, steps: lycadican.LycadicanSteps) -> Iterator[Message]:
        modifier, defense = steps.contest.modifier, steps.contest.defense
        faces, *rerolls = map(str, steps.dice)
        for face in rerolls:
            faces = self.base.message_text("why-d10-then", earlier=faces, face=face)
        yield Message("why-d10-several" if rerolls else "why-d10", faces=faces, roll=steps.roll)

        total = self._with_terms(modifier.total, _rating_terms(modifier), self.show_attacker)
        yield Message("why-modifier", whose=self.attackers, total=total, score=steps.score)

        is_shown = self.show_target and not self.swing.helpful
        total = self._with_terms(defense.total, _rating_terms(defense), is_shown)
        words = {"whose": self.targets, "total": total, "degree": steps.degree}
        if self.swing.helpful:
            yield Message("why-meet-difficulty", **words)
        elif steps.contest.against_resistance:
            yield Message("why-meet-resistance", **words)
        else:
            yield Message("why-meet-defense", **words)

    def _lycadican_damage(self, steps: lycadican.LycadicanSteps) -> Iterator[Message]:
        contest, damage = steps.contest, steps.damage
        if not damage:
            return
        yield from self._damage_factors()
        fixed = Message(
            "why-fixed-damage" if self.show_attacker else "why-fixed-damage-hidden",
            whose=self.attackers,
            damage=contest.fixed_damage,
        )
        if self.swing.outcome.critical_rank:
            armor = Message("why-armor-ignored")
        else:
            armor = Message(
                "why-armor" if self.show_target else "why-armor-hidden", absorbed=damage.absorbed
            )
        yield Message(
            "why-blow" if contest.force_percent == 100 else "why-blow-scaled",
            fixed=capitalised(self.base.message_text(fixed)),
            percent=contest.force_percent,
            damage=damage.blow,
            armor=armor,
        )
        yield self._resistance(contest.resisted_percent, damage.dealt)


def _weapon_skill(whose: Message, rank: int, is_shown: bool) -> Message:
    return Message(
        "why-weapon-skill" if is_shown else "why-weapon-skill-hidden", whose=whose, rank=rank
    )


def _total_terms(total: Total, rating_used: Message, gear: Message) -> Iterator[Message]:
    """Yield the terms that add up to a total offense or defense under the Losttrail rules."""
    yield Message(
        "why-term-rating",
        base=total.base_number,
        percent=total.percent_used,
        rating=total.rating,
        used=rating_used,
    )
    if (total.status_percent, total.health_percent) != (100, 100):
        yield Message(
            "why-term-condition",
            status=total.status_percent,
            health=total.health_percent,
            result=total.effort,
        )
    if total.gear:
        yield gear
    if total.spells:
        yield Message("why-term-spells", change=f"{total.spells:+}")


def _rating_terms(rating: lycadican.Rating) -> Iterator[Message]:
    """Yield the terms that add up to a modifier or a defense under the Lycadican rules."""
    yield Message("why-rating-skill", skill=rating.skill)
    if rating.spells:
        yield Message("why-rating-spells", change=f"{rating.spells:+}")
    if rating.status:
        yield Message("why-rating-status", change=f"{-rating.status:+}")
    if rating.heavy_armor:
        yield Message("why-rating-armor", change=f"{-rating.heavy_armor:+}")
