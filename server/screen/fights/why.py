"""A swing, step by step. A side's terms are shown only to that side, or to staff."""

from typing import NamedTuple

from combat import lycadican
from combat.losttrail import system as losttrail
from combat.losttrail.to_hit import Total
from combat.record import Record
from combat.system import Outcome
from content.schema.moves import move_name
from content.text.phrases import capitalised
from world.model.facts.fighting import PLAIN_DAMAGE, DamageFactors


class RememberedSwing(Record, frozen=True, gc=False):
    """A swing as one of its two sides remembers it."""

    outcome: Outcome
    other: str
    spell: str | None
    attacking: bool
    helpful: bool = False
    move: str | None = None
    force: DamageFactors = PLAIN_DAMAGE
    healed: int = 0


_DIFFICULTY = "the spell's difficulty"
_RESULTS = {
    "fumble": "a fumble",
    "miss": "a miss",
    "glance": "a glancing hit",
    "hit": "a hit",
    "perfect": "a perfect strike",
}


class _Sides(NamedTuple):
    """How to speak of each side, and whose terms may be shown."""

    attackers: str
    targets: str
    show_attacker: bool
    show_target: bool
    helpful: bool
    """It is a spell that meets its own difficulty, and nothing of the target's."""
    deed: str
    force: DamageFactors


def explain_swing(exchange: RememberedSwing, staff: bool) -> tuple[str, str]:
    """A heading, and the steps."""
    outcome, other, spell, attacking, helpful, move, force, healed = exchange
    deed = spell or (move_name(move) if move else "swing" if force.made == 100 else "counter")
    at = "on" if helpful else "at"
    if attacking:
        sides = _Sides("your", f"{other}'s", True, staff, helpful, deed, force)
        heading = f"Your last {deed} {at} {other}"
    else:
        sides = _Sides(f"{other}'s", "your", staff, True, helpful, deed, force)
        heading = f"The last {deed} {at} you, by {other}"
    match outcome.steps:
        case losttrail.LosttrailSteps() as steps:
            lines = _losttrail_roll(steps, outcome, sides, spell is not None)
            lines += _losttrail_damage(steps, sides, spell is not None)
        case lycadican.LycadicanSteps() as steps:
            lines = _lycadican(steps, outcome, sides)
        case _:
            lines = []
    result = _RESULTS[outcome.result]
    if helpful and not outcome.fumble:
        result = "a success" if outcome.landed else "a failure"
        if healed < outcome.amount:
            lines.append(f"It could heal {outcome.amount}, and heals {healed}: no more was lost.")
        elif healed:
            lines.append(f"It heals {healed}.")
    return f"{heading}: {result}", "\n".join(f"  {line}" for line in lines)


def _terms(total: Total, gear: str, reason: str) -> str:
    text = (
        f": base {total.base_number}, plus {total.percent_used}% of rating {total.rating} "
        f"({total.rating_used}{reason})"
    )
    if (total.status_percent, total.health_percent) != (100, 100):
        text += (
            f", at {total.status_percent}% for status and {total.health_percent}% for health "
            f"({total.effort})"
        )
    text += f", plus {gear} {total.gear}" if total.gear else ""
    return text + (f", {total.spells:+} from spells and moves" if total.spells else "")


def _losttrail_roll(
    steps: losttrail.LosttrailSteps, outcome: Outcome, sides: _Sides, spell: bool
) -> list[str]:
    offense, defense, penalty, to_hit = steps.contest
    bent = f", by {sides.attackers} aggression" * (not sides.helpful)
    kept = f", which {sides.targets} aggression of {100 - defense.percent_used}% leaves"
    offense_terms = _terms(offense, "weapon", bent) if sides.show_attacker else ""
    defense_terms = _terms(defense, "armor", kept) if sides.show_target and not spell else ""
    aiming = f", plus {penalty} for aiming" if penalty else ""
    guard = f"{sides.targets} {'resistance' if spell else 'defense'}"
    if steps.roll == 1:
        verdict = "a 1 always fumbles"
    elif steps.roll == 100:
        verdict = "a 100 always hits"
    else:
        verdict = "that is enough" if outcome.landed else "that falls short"
    return [
        f"TPO, {sides.attackers} offense, is {offense.total}{offense_terms}.",
        f"TPD, {_DIFFICULTY if sides.helpful else guard}, is {defense.total}{defense_terms}.",
        f"To hit is {defense.total} less {offense.total}{aiming}: {to_hit}.",
        f"The d100 shows {steps.roll}; {verdict}.",
    ]


def _losttrail_damage(steps: losttrail.LosttrailSteps, sides: _Sides, spell: bool) -> list[str]:
    blow, grade, damage = steps.blow, steps.grade, steps.damage
    if not (blow and grade and damage):
        return []
    ranks = ""
    if not spell:
        added = f" of {blow.attacker_skill}" if sides.show_attacker else ""
        taken = f" of {blow.target_skill}" if sides.show_target else ""
        ranks = (
            f", plus {sides.attackers} weapon skill{added}, "
            f"less {sides.targets} weapon skill{taken}"
        )
    lines = [
        f"The level of success is {grade.level_of_success}{ranks}. "
        f"The chart gives {grade.damage_percent}% damage."
    ]
    if sides.show_attacker:
        sum_up = (
            f"The {'spell' if spell else 'weapon'} rolls {damage.rolled} of {blow.span}, "
            f"{blow.bonus:+} for {'its statistic' if spell else 'strength'}: {damage.with_bonus}. "
            f"At {grade.damage_percent}% that is {damage.multiplied}."
        )
        aimed = f" Aim makes it {damage.aimed}." if blow.aim_percent != 100 else ""
        lines.append(sum_up + aimed)
    lines += _force(sides)
    if grade.critical_rank:
        lines.append(f"A critical of rank {grade.critical_rank} adds {damage.critical_extra}.")
    return [*lines, _resistance(sides, blow.resisted_percent, damage.dealt)]


def _force(sides: _Sides) -> list[str]:
    made, taken, guarded, outmatched = sides.force
    lines = [f"The {sides.deed} does {made}% of a plain swing."] if made != 100 else []
    if taken != 100:
        cause = "guard leaves" if guarded else "stance and state make it"
        lines.append(f"{capitalised(sides.targets)} {cause} {taken}% of that.")
    if outmatched != 100:
        lines.append(f"Against a boss so far above {sides.attackers} level, {outmatched}% tells.")
    return lines


def _resistance(sides: _Sides, percent: int, dealt: int) -> str:
    size = f" of {percent}%" if sides.show_target else ""
    return f"After {sides.targets} resistance{size}, the damage is {dealt}."


def _rating_terms(rating: lycadican.Rating) -> str:
    changes = (
        (rating.spells, "spells and moves"),
        (-rating.status, "status"),
        (-rating.heavy_armor, "heavy armor"),
    )
    return f": {rating.skill} from skill" + "".join(
        f", {change:+} for {cause}" for change, cause in changes if change
    )


def _lycadican(steps: lycadican.LycadicanSteps, outcome: Outcome, sides: _Sides) -> list[str]:
    contest, damage = steps.contest, steps.damage
    modifier_terms = _rating_terms(contest.modifier) if sides.show_attacker else ""
    shown = sides.show_target and not sides.helpful
    defense_terms = _rating_terms(contest.defense) if shown else ""
    guard = "resistance score" if contest.against_resistance else "defense rating"
    mark = _DIFFICULTY if sides.helpful else f"{sides.targets} {guard}"
    faces = ", then ".join(map(str, steps.dice))
    boundless = f", which makes {steps.roll}" if len(steps.dice) > 1 else ""
    lines = [
        f"The d10 shows {faces}{boundless}.",
        f"Add {sides.attackers} modifier of {contest.modifier.total}{modifier_terms}. "
        f"The score is {steps.score}.",
        f"It must meet {mark} of {contest.defense.total}{defense_terms}. "
        f"The degree is {steps.degree}.",
    ]
    if damage:
        fixed = f" of {contest.fixed_damage}" if sides.show_attacker else ""
        lines += _force(sides)
        forced = f", at {contest.force_percent}%," * (contest.force_percent != 100)
        blow = f"{sides.attackers} fixed damage{fixed} plus the degree{forced} is {damage.blow}."
        absorbed = damage.absorbed if sides.show_target else "its share"
        armor = f"Armor absorbs {absorbed}."
        if outcome.critical_rank:
            armor = "A critical ignores armor."
        lines.append(f"{capitalised(blow)} {armor}")
        lines.append(_resistance(sides, contest.resisted_percent, damage.dealt))
    return lines
