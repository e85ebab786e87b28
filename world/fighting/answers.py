"""What a character could do about a wind-up."""

from typing import NamedTuple

from content.schema.base import Base
from content.schema.values import Answer
from world.entities import Actor, Character, PlannedMove, WindUp
from world.fighting.interrupts import stops_windups
from world.fighting.maneuvers import maneuver_id, usable_maneuvers


class Reply(NamedTuple):
    """A maneuver by its name, and the part to make it at if it needs one."""

    maneuver: str
    part: str = ""

    def __str__(self) -> str:
        return f"{self.maneuver} {self.part}".strip()


def replies_to(
    base: Base, tick: int, character: Character, foe: Actor, needed: Answer, part: str | None
) -> list[Reply]:
    """The right answers that it has ready, those with no cooldown first."""
    can_aim = character.room.rules.uses_aggression_and_aim and part in foe.body.aims
    replies = []
    for name, move in usable_maneuvers(base, character).items():
        if character.cooldowns.get(maneuver_id(name), 0) > tick:
            continue
        if needed != "stop":
            if any(base.effects[each].answers == needed for each in move.own_effects):
                replies.append(Reply(name))
        elif move.aim == "chosen" and can_aim:
            replies.append(Reply(name, part or ""))
        elif any(stops_windups(base.effects[each]) for each in move.effects):
            replies.append(Reply(name))
    return sorted(replies, key=lambda reply: base.moves[reply.maneuver].cooldown or 0)


def is_ready_for(base: Base, character: Character, windup: WindUp) -> bool:
    """Whether it has taken the right stance, or will with its next turn."""
    chosen = character.intent
    move = (
        base.moves.get(chosen.move.partition("/")[2]) if isinstance(chosen, PlannedMove) else None
    )
    coming = [base.effects[name].answers for name in move.own_effects] if move else []
    stance = character.hindrance("answers")
    return (
        windup.answer in coming if any(coming) else bool(stance and stance.answers == windup.answer)
    )
