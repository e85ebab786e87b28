"""Who is on whose side."""

from world.entities import Actor, Character, Creature


def foes_of(actor: Actor) -> list[Actor]:
    """Its target first, and then all who attack it."""
    target = actor.target
    if target and len(actor.attackers) == (target.id in actor.attackers):
        return [target]  # One foe alone is the usual case, and is asked for on every turn.
    others = [foe for foe in actor.attackers.values() if foe is not target]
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


def winding_up_against(actor: Actor) -> list[Actor]:
    """The foes whose wind-ups it has to answer, the soonest to land first."""
    found = [
        (windup.lands_at, foe.id, foe)
        for foe in foes_of(actor)
        if (windup := foe.windup)
        and (actor in windup.targets or (windup.answer in ("stop", "hold") and foe is actor.target))
    ]
    return [foe for _, _, foe in sorted(found)] if found else []
