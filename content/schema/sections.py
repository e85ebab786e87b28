"""The sections of a zone that hold definitions by id, as the `Zone` model declares them."""

from typing import get_args, get_origin

from content.schema.base import Base
from content.schema.values import Model
from content.schema.zone import Zone, ZoneHeading

ZONE_SECTIONS: dict[str, type[Model]] = {
    name: get_args(field.annotation)[1]
    for name, field in Zone.model_fields.items()
    if get_origin(field.annotation) is dict and name not in ZoneHeading.model_fields
}
"""The name of each section, with the model of its definitions."""

BASE_SECTIONS = tuple(
    name
    for name, field in Base.model_fields.items()
    if get_origin(field.annotation) is dict and name not in ("criticals", "messages", "terms")
)
"""The sections of the base in which a world can define ids of its own."""

SHARED_SECTIONS = tuple(name for name in ZONE_SECTIONS if name in Base.model_fields)
"""The sections that the base has too. Any zone can use the base's definitions as `base/ID`."""

FALLBACK_SECTIONS = frozenset(SHARED_SECTIONS) - {"items"}
"""The sections in which a bare id that the zone does not define means the base's."""


def singular(section: str) -> str:
    return "body" if section == "bodies" else section.removesuffix("s").replace("_", " ")
