"""Removes from the base the ids that world.yaml sets to `~`, as in `elf: ~`."""

from collections.abc import Iterator
from typing import Any

from content.loading.base_files import mentions_in
from content.loading.document import UnlocatedError
from content.loading.normalizer import Mention
from content.loading.overlay import is_overridden, without
from content.schema.sections import singular
from content.schema.values import fold
from content.text.suggestions import Suggester

REMOVABLE = ("races", "callings", "spells", "skills", "styles", "socials")

Removal = tuple[str, str]
"""The section and the id of a definition to remove."""


def base_without(tree: dict[str, Any], removals: list[Removal]) -> dict[str, Any]:
    """Return the base's tree without these ids or the tactics and training that use them."""
    dependents = [one.location for one in _mentions_of(tree, removals) if one.form != "value"]
    kept: dict[str, Any] = without(tree, [*dependents, *removals])
    return kept


def removal_errors(
    tree: dict[str, Any], removals: list[Removal], overrides: dict[str, Any]
) -> Iterator[UnlocatedError]:
    """Yield an error for each removed id that does not exist or that the base still needs."""
    for section, own in removals:
        if own not in (ids := tree[section]):
            advice = Suggester().advice(own, ids)
            yield (section, own), f"the base has no {singular(section)} `{own}` to remove{advice}"
    for mention in _mentions_of(tree, removals):
        at = mention.location
        if mention.form == "value" and at[:2] not in removals and not is_overridden(overrides, at):
            user = ".".join(step for step in at if isinstance(step, str))
            message = f"the base's `{user}` names `{mention.text}`; change or remove that too"
            yield _named_by(mention), message


def _named_by(mention: Mention) -> Removal:
    return "skills" if mention.kind == "schools" else mention.kind, fold(mention.text)


def _mentions_of(tree: dict[str, Any], removals: list[Removal]) -> list[Mention]:
    return [one for one in mentions_in(tree) if _named_by(one) in removals] if removals else []
