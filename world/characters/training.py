"""Experience, levels, and spending training points on skills.

The points that a character has left are computed from its ranks, and never stored.
"""

from collections.abc import Mapping

from content.schema.base import Base
from content.schema.characters import Calling
from content.text.messages import Message
from world.characters.picks import announce_picks
from world.model.entities import Character, Creature
from world.model.facts import Notice
from world.model.facts.characters import GainedLevel, Rewarded, Trained
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.expeditions import run_member
from world.rules.meters import fill_meters, schedule_meters
from world.rules.perks import talents_offered
from world.rules.restrictions import check_able
from world.rules.sheets import update_sheet
from world.rules.unit_messages import coins_amount, training_points_amount


def experience_for(base: Base, level: int) -> int | None:
    """Return the total experience that a level needs, or None past the highest level."""
    totals = base.growth.experience
    if level == 1:
        return 0
    return totals[level - 2] if level - 1 <= len(totals) else None


def gain_experience(world: World, character: Character, amount: int) -> None:
    """Add experience. A new level brings full health and meters, except on an expedition."""
    character.progress.experience += amount
    world.emit(Rewarded(character, amount, character.level))
    level = world.base.growth.level_at(character.progress.experience)
    if level > character.level:
        offered = talents_offered(world.base, character.progress.calling, level)
        has_new_talent = max(offered, default=0) > character.level
        update_sheet(world.base, character, level=level)
        if not (world.is_present(character) and run_member(character)):
            character.health = character.stats.max_health
            fill_meters(character)
        schedule_meters(world, character)
        world.emit(GainedLevel(character, level, points_left(world, character)))
        if has_new_talent:
            announce_picks(world, character, "talent")


def points_spent_on(world: World, skills: Mapping[str, int]) -> int:
    """Return the points spent on these ranks, even in skills that have since been removed."""
    spent = 0
    for skill_id, ranks in skills.items():
        cost, free_ranks = world.skill_prices.get(skill_id, (0, 0))
        if ranks > free_ranks:
            spent += (ranks - free_ranks) * cost
    return spent


def points_left(world: World, character: Character) -> int:
    """Return the training points that the character has earned and not yet spent."""
    spent = points_spent_on(world, character.progress.skills)
    return max(0, world.base.growth.training_points.at(character.level) - spent)


def refund_ranks_above_caps(world: World, character: Character) -> None:
    """Lower each skill whose cap has fallen below its ranks, and tell of the points that frees."""
    for skill_id, ranks in character.progress.skills.items():
        skill = world.base.skills.get(skill_id)
        if skill and ranks > (cap := max(skill.cap.at(character.level), skill.free_ranks)):
            skills = {**character.progress.skills, skill_id: cap}
            update_sheet(world.base, character, skills=skills)
            points = training_points_amount(points_left(world, character))
            message = Message("ranks-refunded", skill=skill_id, cap=cap, points=points)
            world.emit(Notice(character, message, "notice"))


def removed_skills(base: Base, character: Character) -> list[str]:
    """Return the skills that the character has ranks in, and the world no longer defines."""
    return [
        name
        for name, ranks in character.progress.skills.items()
        if ranks and name not in base.skills
    ]


def forget_skill(world: World, character: Character, skill_id: str) -> None:
    """Give up the ranks in a removed skill, which frees their points."""
    if skill_id not in removed_skills(world.base, character):
        raise Refusal("forget-only-removed")
    skills = {name: ranks for name, ranks in character.progress.skills.items() if name != skill_id}
    update_sheet(world.base, character, skills=skills)


def check_trainer(world: World, character: Character) -> None:
    """Refuse unless the character can train here. A world with no trainer allows it anywhere."""
    check_able(character, "seeing")
    if character.combat.target:
        raise Refusal("train-in-fight")
    if world.catalog.has_trainer and not any(
        isinstance(actor, Creature) and actor.type.definition.trainer
        for actor in character.room.occupants.values()
    ):
        raise Refusal("train-no-trainer")


def train(world: World, character: Character, skill_id: str, ranks: int = 1) -> None:
    """Spend training points on ranks in a skill."""
    check_trainer(world, character)
    skill = world.base.skills.get(skill_id)
    if skill is None:
        raise Refusal("train-unknown-skill", skill=skill_id)
    if ranks < 1:
        raise Refusal("train-no-ranks")
    rank = character.progress.skills.get(skill_id, 0) + ranks
    cap, points = skill.cap.at(character.level), points_left(world, character)
    if rank > cap:
        raise Refusal("train-at-cap", skill=skill_id, cap=cap)
    if ranks * skill.cost > points:
        cost = training_points_amount(ranks * skill.cost)
        raise Refusal("train-too-few-points", cost=cost, points=points)
    update_sheet(world.base, character, skills={**character.progress.skills, skill_id: rank})
    world.emit(Trained(character, skill_id, rank, points - ranks * skill.cost))


def retrain(world: World, character: Character, *, skills: bool, talents: bool) -> None:
    """For coins, give back the points that a character has spent, its talents, or both."""
    check_trainer(world, character)
    base, progress = world.base, character.progress
    skills = skills and points_spent_on(world, progress.skills) > 0
    if not (skills or (talents and progress.talents)):
        raise Refusal("retrain-nothing")
    price = base.growth.retraining.at(character.level)
    if price > progress.coins:
        raise Refusal("retrain-cannot-pay", price=coins_amount(price), coins=progress.coins)
    progress.coins -= price
    world.ledger.coin_flow["retraining"] -= price
    world.emit(Notice(character, Message("retrain-paid", price=coins_amount(price))))
    if skills:
        update_sheet(base, character, skills=_free_ranks(base))
        points = training_points_amount(points_left(world, character))
        world.emit(Notice(character, Message("how-to-train", points=points), "good"))
    if talents:
        update_sheet(base, character, talents=())
        announce_picks(world, character, "talent")


def _free_ranks(base: Base) -> dict[str, int]:
    return {name: skill.free_ranks for name, skill in base.skills.items() if skill.free_ranks}


def planned_skills(base: Base, calling: Calling, level: int, points: int) -> dict[str, int]:
    """Return the ranks that a calling's training plan would buy with the points.

    Each rank goes to the skill that is furthest behind its share of the plan.
    """
    ranks = _free_ranks(base)
    caps = {name: base.skills[name].cap.at(level) for name in calling.training}

    def affordable() -> list[str]:
        below_cap = (name for name in caps if ranks.get(name, 0) < caps[name])
        return [name for name in below_cap if base.skills[name].cost <= points]

    while open_skills := affordable():
        name = min(open_skills, key=lambda name: ranks.get(name, 0) / calling.training[name])
        ranks[name] = ranks.get(name, 0) + 1
        points -= base.skills[name].cost
    return ranks
