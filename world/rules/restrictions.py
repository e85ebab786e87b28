"""What each state forbids. Every action asks here, by the kind of activity that it is."""

from typing import Literal

from content.schema.fighting import Effect, Quality
from world.model.entities import Actor
from world.model.refusal import Refusal

Activity = Literal["acting", "moving", "rising", "seeing", "casting", "wielding"]
"""`acting` is whatever takes a body that is awake and needs nothing more: trading, opening..."""

_FORBIDDEN_BY: dict[Activity, tuple[Quality, ...]] = {
    "acting": ("sleeps",),
    "moving": ("sleeps", "pins"),
    "rising": ("sleeps", "floors"),
    "seeing": ("sleeps", "blinds"),
    "casting": ("sleeps", "interrupts"),
    "wielding": ("sleeps", "disarms"),
}


def blocking_effect(actor: Actor, activity: Activity) -> Effect | None:
    """An effect on the actor that forbids the activity."""
    if qualities := actor.qualities:
        for quality in _FORBIDDEN_BY[activity]:
            if quality in qualities:
                return qualities[quality]
    return None


def check_able(actor: Actor, activity: Activity) -> None:
    if actor.qualities and (effect := blocking_effect(actor, activity)):
        raise Refusal("blocked-by-effect", effect=effect.name)
