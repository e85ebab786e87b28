"""Small steps that the tests of several of the world's folders share."""

from world.characters.groups import invite
from world.model.facts import Notice


def form_group(world, host, *guests):
    for guest in guests:
        invite(world, host, guest)
        invite(world, guest, host)


def attacking_aggressions(stage, actor):
    """Return the aggression of each swing that the actor has made."""
    return [swung.outcome.steps.contest.offense.percent_used for swung in stage.swings_by(actor)]


def defending_aggressions(stage, foe):
    """Return the aggression with which the `fencer` met each of the foe's swings."""
    return [100 - swung.outcome.steps.contest.defense.total for swung in stage.swings_by(foe)]


def notice_ids(stage, actor):
    """Return the message id of each notice so far that is about the actor."""
    notices = (fact for fact in stage.facts if isinstance(fact, Notice))
    return [notice.message.id for notice in notices if notice.actor is actor]
