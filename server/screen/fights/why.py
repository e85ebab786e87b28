"""The text of `why`: one swing, step by step.

The terms that make up a side's numbers are shown only to that side, and to staff.
"""

from collections.abc import Iterable, Iterator

from combat.record import Record
from combat.system import Outcome
from content.schema.base import Base
from content.schema.moves import move_name
from content.text.messages import Message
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
    explanation = _Explanation(base, swing, is_staff)
    steps = "\n".join(f"  {step}" for step in explanation.steps() if step)
    return base.message_text(explanation.heading()), steps


class _Explanation:
    """Words one swing for one reader. It is the `WhyReader` that the rule system is given."""

    def __init__(self, base: Base, swing: RememberedSwing, is_staff: bool) -> None:
        self.base, self.swing, self.outcome = base, swing, swing.outcome
        self.is_spell, self.is_helpful = swing.spell is not None, swing.helpful
        yours = base.message_text("why-your")
        theirs = base.message_text("why-their", name=swing.other)
        self.attackers, self.targets = (yours, theirs) if swing.attacking else (theirs, yours)
        self.show_attacker = swing.attacking or is_staff
        self.show_target = not swing.attacking or is_staff

    def message_text(self, message: str, /, **words: object) -> str:
        # A plugin may have dropped a message since it rolled the swing.
        return self.base.message_text(message, **words) if message in self.base.messages else ""

    def heading(self) -> Message:
        swing, outcome = self.swing, self.swing.outcome
        result = _RESULTS[outcome.result]
        if swing.helpful and not outcome.fumble:
            result = Message("why-result-success" if outcome.landed else "why-result-failure")
        words = {"action": self._action(), "other": swing.other, "result": result}
        if swing.attacking:
            return Message("why-your-help" if swing.helpful else "why-your-attack", **words)
        return Message("why-their-help" if swing.helpful else "why-their-attack", **words)

    def steps(self) -> Iterator[str]:
        swing, outcome = self.swing, self.swing.outcome
        yield from self._perk_ratings()
        yield from outcome.steps.explain(self)
        if swing.helpful and not outcome.fumble:
            if swing.force.taken != 100:
                yield self.message_text("why-heals-less", percent=swing.force.taken)
            if swing.healed < outcome.amount:
                yield self.message_text(
                    "why-heals-partly", most=outcome.amount, healed=swing.healed
                )
            elif swing.healed:
                yield self.message_text("why-heals", healed=swing.healed)

    def _perk_ratings(self) -> Iterator[str]:
        """Yield what perks added to a swing's offense and defense, if the reader may see those."""
        for term in self.swing.force.perks:
            is_shown = self.show_attacker if term.is_attackers else self.show_target
            if term.rating and is_shown and not self.is_spell:
                yield self.message_text(
                    "why-perk-offense" if term.is_attackers else "why-perk-defense",
                    whose=self.attackers if term.is_attackers else self.targets,
                    perk=term.name,
                    change=f"{term.rating:+}",
                )

    def _action(self) -> str | Message:
        """Return the name of what was done: a spell, a move, a plain swing or a counter."""
        swing = self.swing
        if swing.spell:
            return swing.spell
        if swing.move:
            return move_name(swing.move)
        return Message("why-swing" if swing.force.made == 100 else "why-counter")

    def with_terms(self, total: int, terms: Iterable[str], is_shown: bool) -> str:
        """Format a total, followed by the terms that make it up if the reader may see them."""
        if not is_shown:
            return str(total)
        return f"{total}: {', '.join(terms)}"

    def damage_factors(self) -> Iterator[str]:
        factors = self.swing.force
        if factors.made != 100 and self.swing.spell:
            yield self.message_text("why-empowered-factor", percent=factors.made)
        elif factors.made != 100:
            yield self.message_text("why-move-factor", action=self._action(), percent=factors.made)
        if factors.is_weak_answer:
            yield self.message_text(
                "why-weak-answer-factor", whose=self.targets, percent=factors.taken
            )
        elif factors.taken != 100:
            yield self.message_text(
                "why-guard-factor" if factors.guarded else "why-state-factor",
                whose=self.targets,
                percent=factors.taken,
            )
        if factors.outmatched != 100:
            yield self.message_text(
                "why-boss-factor", whose=self.attackers, percent=factors.outmatched
            )
        for term in factors.perks:
            if term.percent != 100:
                whose = self.attackers if term.is_attackers else self.targets
                yield self.message_text(
                    "why-perk-factor", whose=whose, perk=term.name, percent=term.percent
                )
        if factors.dealt != 100:
            yield self.message_text("why-dealt-factor", whose=self.attackers, percent=factors.dealt)

    def resistance(self, percent: int, dealt: int) -> str:
        return self.message_text(
            "why-resisted" if self.show_target else "why-resisted-hidden",
            whose=self.targets,
            percent=percent,
            damage=dealt,
        )
