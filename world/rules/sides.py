"""Finds an actor's foes and allies, and the foes whose wind-ups it has to answer."""

from collections.abc import Collection

from world.model.entities import Actor, Character, Creature, WindUp


def foes_of(actor: Actor) -> list[Actor]:
    """Return the actor's target, followed by everyone else who attacks the actor."""
    target, attackers = actor.combat.target, actor.attackers
    if target is not None and len(attackers) == (target.id in attackers):
        return [target]  # A shortcut for a single foe, the usual case on every turn.
    others = [foe for foe in attackers.values() if foe is not target]
    return [target, *others] if target else others


def allies_of(actor: Actor) -> list[Actor]:
    """Return the actor, followed by the members of its group or faction in the same room."""
    friends: list[Actor] = []
    if isinstance(actor, Character):
        friends += (member for member in actor.party.group or () if member.room is actor.room)
    elif isinstance(actor, Creature):
        friends += (
            other
            for other in actor.room.occupants.values()
            if isinstance(other, Creature) and other.type.faction == actor.type.faction
        )
    foes = {actor.id, *actor.attackers, actor.combat.target and actor.combat.target.id}
    return [actor, *(friend for friend in friends if friend.id not in foes)]


def most_wounded(actors: list[Actor]) -> Actor:
    """Return the actor that has the smallest share of its health left."""
    return min(actors, key=lambda actor: actor.health * 1000 // actor.stats.max_health)


def actors_facing(foe: Actor, windup: WindUp | None) -> Collection[Actor]:
    """Return the targets of the foe's wind-up, followed by everyone else who attacks the foe."""
    return dict.fromkeys((*(windup.targets if windup else ()), *foe.attackers.values()))


def must_answer(actor: Actor, foe: Actor, windup: WindUp) -> bool:
    """Return whether the foe's wind-up calls for an answer from the actor.

    Only its targets can guard or evade, but anyone who attacks the foe can stop it or hold. A blow
    that an ally must take concerns all but its target, and no one interrupts a wind-up twice.
    """
    if windup.for_ally:
        return actor not in windup.targets and actor.combat.target is foe
    if actor.id in windup.interrupted_by:
        return False
    return actor in windup.targets or (
        windup.answer in ("stop", "hold") and actor.combat.target is foe
    )


def foes_winding_up(actor: Actor) -> list[Actor]:
    """Return the foes whose wind-ups the actor has to answer, the soonest to land first."""
    found = []
    for foe in foes_of(actor):
        windup = foe.combat.windup
        if windup is not None and must_answer(actor, foe, windup):
            found.append(foe)
    if len(found) > 1:
        found.sort(key=lambda foe: (foe.combat.windup and foe.combat.windup.lands_at, foe.id))
    return found
