"""The lines of `why` for a swing or a spell under the Losttrail rules."""

from collections.abc import Iterator

from combat.losttrail.damage import Blow, Damage, Grade
from combat.losttrail.to_hit import Contest, Total
from combat.system import WhyReader


def explain_roll(why: WhyReader, contest: Contest, roll: int) -> Iterator[str]:
    offense, defense, penalty, to_hit = contest
    used = why.message_text(
        "why-rating-used" if why.is_helpful else "why-offense-used",
        used=offense.rating_used,
        whose=why.attackers,
    )
    weapon = why.message_text("why-plus-weapon", rating=offense.gear)
    total = why.with_terms(offense.total, _terms(why, offense, used, weapon), why.show_attacker)
    yield why.message_text("why-offense", whose=why.attackers, total=total)

    used = why.message_text(
        "why-defense-used",
        used=defense.rating_used,
        whose=why.targets,
        aggression=100 - defense.percent_used,
    )
    terms = _terms(why, defense, used, why.message_text("why-plus-armor", rating=defense.gear))
    total = why.with_terms(defense.total, terms, why.show_target and not why.is_spell)
    if why.is_helpful:
        yield why.message_text("why-difficulty", total=total)
    else:
        yield why.message_text(
            "why-resistance" if why.is_spell else "why-defense", whose=why.targets, total=total
        )

    yield why.message_text(
        "why-to-hit-aimed" if penalty else "why-to-hit",
        tpd=defense.total,
        tpo=offense.total,
        penalty=penalty,
        to_hit=to_hit,
    )
    if roll == 1:
        yield why.message_text("why-roll-lowest")
    elif roll == 100:
        yield why.message_text("why-roll-highest")
    else:
        yield why.message_text(
            "why-roll-enough" if why.outcome.landed else "why-roll-short", roll=roll
        )


def explain_damage(
    why: WhyReader, to_hit: int, blow: Blow, grade: Grade, damage: Damage
) -> Iterator[str]:
    if lost := blow.levels_lost(to_hit):
        yield why.message_text("why-lowest-to-hit", lowest=blow.lowest_to_hit, lost=lost)
    yield why.message_text(
        "why-success-spell" if why.is_spell else "why-success",
        level=grade.level_of_success,
        added=_weapon_skill(why, why.attackers, blow.attacker_skill, why.show_attacker),
        taken=_weapon_skill(why, why.targets, blow.target_skill, why.show_target),
        percent=grade.damage_percent,
    )
    if why.show_attacker:
        rolled = why.message_text(
            "why-spell-rolls" if why.is_spell else "why-weapon-rolls",
            rolled=damage.rolled,
            span=blow.span,
            bonus=f"{blow.bonus:+}",
            total=damage.with_bonus,
        )
        yield why.message_text(
            "why-damage" if blow.aim_percent == 100 else "why-damage-aimed",
            rolled=rolled,
            percent=grade.damage_percent,
            damage=damage.multiplied,
            aimed=damage.aimed,
        )
        if damage.limited < damage.aimed:
            yield why.message_text("why-damage-limit", limit=blow.limit, damage=damage.limited)
    yield from why.damage_factors()
    if grade.critical_rank:
        yield why.message_text(
            "why-critical", rank=grade.critical_rank, damage=damage.critical_extra
        )
    yield why.resistance(blow.resisted_percent, damage.dealt)


def _weapon_skill(why: WhyReader, whose: str, rank: int, is_shown: bool) -> str:
    return why.message_text(
        "why-weapon-skill" if is_shown else "why-weapon-skill-hidden", whose=whose, rank=rank
    )


def _terms(why: WhyReader, total: Total, rating_used: str, gear: str) -> Iterator[str]:
    """Yield the terms that add up to a total offense or defense."""
    yield why.message_text(
        "why-term-rating",
        base=total.base_number,
        percent=total.percent_used,
        rating=total.rating,
        used=rating_used,
    )
    if (total.status_percent, total.health_percent) != (100, 100):
        yield why.message_text(
            "why-term-condition",
            status=total.status_percent,
            health=total.health_percent,
            result=total.effort,
        )
    if total.gear:
        yield gear
    if total.spells:
        yield why.message_text("why-term-spells", change=f"{total.spells:+}")
