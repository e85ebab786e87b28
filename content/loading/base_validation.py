"""Validates a base's tree, with a world's overrides merged in or without."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from content.catalog.defaults import WEAPON_SLOT
from content.loading.document import UnlocatedError, validate
from content.loading.normalizer import Location
from content.loading.references import ids_in
from content.loading.term_overrides import reworded_tree, term_errors
from content.schema.base import Base
from content.schema.values import BASE_ZONE
from content.text.phrases import check_phrase
from content.text.suggestions import closest_match, suggestion_clause


def validate_base(
    tree: dict[str, Any],
    reported: set[Location],
    overrides: dict[str, Any],
    shipped_messages: Mapping[str, str],
) -> tuple[Base | None, list[UnlocatedError]]:
    """Validate a base's merged tree. Return the model, if it could be made, and the errors."""
    base, errors = validate(Base, reworded_tree(tree, overrides), BASE_ZONE, reported)
    if WEAPON_SLOT in (ids_in(tree, "slots") or ()):
        errors.append((("slots", WEAPON_SLOT), f"the slot id `{WEAPON_SLOT}` is reserved"))
    if base:
        errors += term_errors(base, overrides)
        errors += _overspent(base, overrides)
    if base and "messages" in overrides:
        errors += _message_errors(base.messages, shipped_messages)
    return base, errors


def _overspent(base: Base, overrides: dict[str, Any]) -> Iterator[UnlocatedError]:
    """Yield an error for each calling whose statistics cost more points than a character has."""
    budget = base.growth.statistic_points
    for name, calling in base.callings.items():
        spent = base.growth.points_spent(calling.statistics)
        if spent > budget:
            changed = not overrides or "statistics" in overrides.get("callings", {}).get(name, {})
            location = ("callings", name, "statistics") if changed else ("growth",)
            yield location, f"the calling `{name}` spends {spent} statistic points, of {budget}"


def _message_errors(
    messages: Mapping[str, str], shipped: Mapping[str, str]
) -> Iterator[UnlocatedError]:
    """Yield an error for each override with an unknown id or a field that is not filled."""
    for name, phrase in messages.items():
        if name not in shipped:
            advice = suggestion_clause(closest_match(name, shipped))
            yield ("messages", name), f"there is no message `{name}`{advice}"
        elif phrase != shipped[name]:
            fields = re.findall(r"\{(?!actor\}|target\})(\w+)(?:\.verbatim)?\}", shipped[name])
            try:
                check_phrase(phrase, tuple(dict.fromkeys(fields)))
            except ValueError as error:
                yield ("messages", name), str(error)
