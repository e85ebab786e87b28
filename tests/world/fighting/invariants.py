"""Checks the invariants of wind-ups, cooldowns and threat, between any two actions."""

from content.schema.moves import SHORTEST_WINDUP
from world.model.entities import Creature, PlannedMove
from world.model.facts.fighting import MadeMove, WindUpEnded, WoundUp


def check_moves(play):
    world = play.world
    for actor in world.actors.values():
        windup = actor.combat.windup
        assert world.timers.due_at("windup", actor.id) == (windup and windup.lands_at)
        if windup:
            assert actor.combat.target and actor.readiness.ready_at > windup.lands_at
        assert actor.combat.target or not isinstance(actor.intent, PlannedMove)
        assert sum(bool(active.definition.answers) for active in actor.effects.values()) <= 1
        if isinstance(actor, Creature):
            assert min(actor.encounter.threat.values(), default=0) >= 0
            assert not actor.combat.target or actor.combat.target.combat.target is not None
    _check_warnings(play)


def _check_warnings(play):
    """Check that every wind-up is announced, at least three seconds before it lands."""
    winding = play.history.winding
    for fact in play.facts:
        if isinstance(fact, WoundUp):
            least = 30 if fact.actor in winding else SHORTEST_WINDUP
            assert fact.ticks >= least
            winding.add(fact.actor)
        elif isinstance(fact, WindUpEnded):
            winding.remove(fact.actor)
            if fact.how == "landed":
                play.history.landing = fact.actor
        elif isinstance(fact, MadeMove) and fact.move.windup:
            assert play.history.landing is fact.actor
            play.history.landing = None
    assert winding == {actor for actor in play.world.actors.values() if actor.combat.windup}
