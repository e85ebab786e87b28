"""Who is on whose side."""

from collections.abc import Collection

from world.model.entities import Actor, Character, Creature, WindUp


def foes_of(actor: Actor) -> list[Actor]:
    """Its target first, and then all who attack it."""
    target, attackers = actor.target, actor.attackers
    if target is not None and len(attackers) == (target.id in attackers):
        return [target]  # One foe alone is the usual case, and is asked for on every turn.
    others = [foe for foe in attackers.values() if foe is not target]
    return [target, *others] if target else others


def allies_of(actor: Actor) -> list[Actor]:
    """Itself first, and then those of its group or its faction who are in the room."""
    friends: list[Actor] = []
    if isinstance(actor, Character):
        friends += (member for member in actor.group or () if member.room is actor.room)
    elif isinstance(actor, Creature):
        friends += (
            other
            for other in actor.room.occupants.values()
            if isinstance(other, Creature) and other.type.faction == actor.type.faction
        )
    foes = {actor.id, *actor.attackers, actor.target and actor.target.id}
    return [actor, *(friend for friend in friends if friend.id not in foes)]


def worst_hurt(actors: list[Actor]) -> Actor:
    return min(actors, key=lambda actor: actor.health * 1000 // actor.max_health)


def facing(foe: Actor, windup: WindUp | None) -> Collection[Actor]:
    """Those whom its wind-up is meant for, and then all others who attack it."""
    return dict.fromkeys((*(windup.targets if windup else ()), *foe.attackers.values()))


def must_answer(actor: Actor, foe: Actor, windup: WindUp) -> bool:
    """Only its targets can guard or evade, but anyone who attacks its maker can stop or hold."""
    return actor in windup.targets or (windup.answer in ("stop", "hold") and actor.target is foe)


def winding_up_against(actor: Actor) -> list[Actor]:
    """The foes whose wind-ups it has to answer, the soonest to land first."""
    found = []
    for foe in foes_of(actor):
        if foe.windup is not None and must_answer(actor, foe, foe.windup):
            found.append(foe)
    if len(found) > 1:
        found.sort(key=lambda foe: (foe.windup and foe.windup.lands_at, foe.id))
    return found
