"""Warns of expeditions that cannot be finished, or that offer less than they should."""

from collections.abc import Iterator

from content.catalog.catalog import Catalog
from content.catalog.expeditions import BOONS_OFFERED, dead_ends
from content.checks import ContentWarning, check_each, definition_warning
from content.schema.expeditions import Expedition


@check_each("expeditions")
def dead_end_expeditions(catalog: Catalog, key: str, one: Expedition) -> Iterator[ContentWarning]:
    """An expedition that can deal a dead end: too few rooms or encounters, a safe room, or a
    creature that cannot be attacked. No one can start it."""
    for field, reason in dead_ends(catalog, one):
        message = f"`{key}` can deal a dead end, so it is closed: {reason}"
        yield definition_warning("expeditions with dead ends", message, "expeditions", key, field)


@check_each("expeditions")
def short_supplies(catalog: Catalog, key: str, one: Expedition) -> Iterator[ContentWarning]:
    """An expedition with too few boons to offer three after each fight, or whose dose is no
    potion."""
    category, needed = "expeditions that are short of supplies", one.fights + BOONS_OFFERED - 1
    if len(set(one.boons)) < needed:
        message = f"`{key}` needs {needed} boons to offer {BOONS_OFFERED} after each fight"
        yield definition_warning(category, message, "expeditions", key, "boons")
    if not catalog.items[one.dose].potion:
        message = f"the dose `{one.dose}` is no potion"
        yield definition_warning(category, message, "expeditions", key, "dose")
