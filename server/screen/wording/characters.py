"""Wording for facts about experience, training and groups."""

from content.text.messages import Message
from server.screen.wording.lines import LineMaker, Lines, lines_for
from world.model.entities import Corpse
from world.model.facts import characters as facts
from world.rules.sight import items_seen_by
from world.rules.unit_messages import training_points_amount


@lines_for.register
def _rewarded(fact: facts.Rewarded, say: LineMaker) -> Lines:
    amount = f"{fact.experience:,}" if fact.experience else Message("rewarded-none")
    yield say.to(fact.actor, "rewarded", "good", experience=amount)
    if fact.level == 1:
        newest_item = next(reversed([*items_seen_by(fact.actor)]), None)
        if isinstance(newest_item, Corpse) and (newest_item.items or newest_item.coins):
            yield say.to(fact.actor, "how-to-loot", remains=newest_item.remains)


@lines_for.register
def _gained_level(fact: facts.GainedLevel, say: LineMaker) -> Lines:
    yield say.room("gained-level", "good", level=fact.level)
    points = training_points_amount(fact.points)
    yield say.to(fact.actor, "how-to-train", "good", points=points)


@lines_for.register
def _trained(fact: facts.Trained, say: LineMaker) -> Lines:
    points = Message(
        "trained-point-left" if fact.points == 1 else "trained-points-left",
        count=f"{fact.points:,}",
    )
    yield say.to(fact.actor, "trained", "good", skill=fact.skill, rank=fact.rank, points=points)


@lines_for.register
def _invited(fact: facts.Invited, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "invited")
    yield say.to(fact.target, "how-to-join", "notice", name=fact.actor.name.lower())


@lines_for.register
def _joined_group(fact: facts.JoinedGroup, say: LineMaker) -> Lines:
    yield say.to_all(fact.others, "joined-your-group", "notice")
    yield say.to(fact.actor, "joined-group", "notice")._replace(target=fact.others[0])
