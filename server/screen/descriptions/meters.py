"""Describes meters and costs, for `score`, `help`, the prompt and the page."""

from collections.abc import Mapping

from content.schema.base import Base
from content.text.phrases import capitalised, listed
from server.screen.text_cache import cached_fill
from world.model.entities import Actor


def meter_label(base: Base, meter_id: str) -> str:
    """Return a meter's name as it starts a sentence or labels a gauge."""
    return capitalised(base.meter_name(meter_id))


def meter_sentence(base: Base, meter_id: str, points: int, maximum: int) -> str:
    """Return a sentence such as `Oxygen 50 of 100.`"""
    label = meter_label(base, meter_id)
    return cached_fill(base.messages["meter-reading"], meter=label, now=points, maximum=maximum)


def meter_sentences(base: Base, actor: Actor) -> list[str]:
    """Return a sentence for each meter that the actor has."""
    return [
        meter_sentence(base, meter_id, actor.meters[meter_id], maximum)
        for meter_id, maximum in actor.stats.max_meters.items()
    ]


def describe_cost(base: Base, cost: Mapping[str, int]) -> str:
    """Return a cost in words, as in `5 essence and 10 oxygen`."""
    parts = [
        base.message_text("figures-meter", amount=points, meter=base.meter_name(meter_id))
        for meter_id, points in cost.items()
    ]
    return listed(parts) if parts else base.message_text("cost-nothing")
