"""Says which effects forbid which kinds of activity. Every action checks here before it acts."""

from collections.abc import Mapping
from typing import Literal

from content.schema.fighting import Effect, Quality
from world.model.entities import Actor
from world.model.refusal import Refusal

Activity = Literal["acting", "moving", "rising", "seeing", "casting", "wielding"]
"""A kind of action. `acting` covers all that only needs an actor to be awake, such as trading."""

_FORBIDDEN_BY: dict[Activity, tuple[Quality, ...]] = {
    "acting": ("sleeps",),
    "moving": ("sleeps", "pins"),
    "rising": ("sleeps", "floors"),
    "seeing": ("sleeps", "blinds"),
    "casting": ("sleeps", "interrupts"),
    "wielding": ("sleeps", "disarms"),
}


def blocking_effect(actor: Actor, activity: Activity) -> Effect | None:
    """Return an effect on the actor that forbids the activity, or None."""
    qualities = actor.stats.qualities
    return blocking_effect_among(qualities, activity) if qualities else None


def blocking_effect_among(qualities: Mapping[Quality, Effect], activity: Activity) -> Effect | None:
    """Return the effect behind a quality that forbids the activity, or None."""
    for quality in _FORBIDDEN_BY[activity]:
        if quality in qualities:
            return qualities[quality]
    return None


def check_able(actor: Actor, activity: Activity) -> None:
    """Refuse if an effect on the actor forbids the activity."""
    if actor.stats.qualities and (effect := blocking_effect(actor, activity)):
        raise Refusal("blocked-by-effect", effect=effect.name)
