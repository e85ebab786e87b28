"""Removes from the base the ids that world.yaml sets to `~`, as in `elf: ~`."""

import copy
from collections.abc import Iterator
from typing import Any

from content.loading.base_files import base_documents, shipped_tree
from content.loading.document import UnlocatedError
from content.loading.normalizer import Location, Mention
from content.loading.yaml_positions import Node, YamlOutline
from content.schema.sections import singular
from content.schema.values import field_name, fold, fold_words
from content.text.suggestions import Suggester

REMOVABLE = ("races", "callings", "spells", "skills", "styles", "socials")

Removal = tuple[str, str]
"""The section and the id of a definition to remove."""


def removals_in(text: str) -> list[Removal]:
    """Return the ids that world.yaml's text removes from the base.

    Only an explicit `~` or `null` counts, so an id whose fields are commented out is not removed.
    """
    return [
        (field_name(section), fold_words(own))
        for section, definitions in _pairs(YamlOutline(text).root)
        if field_name(section) in REMOVABLE
        for own, node in _pairs(definitions)
        if node.is_empty and node.event.value
    ]


def _pairs(node: Node) -> list[tuple[str, Node]]:
    return [(getattr(one.key.event, "value", ""), one) for one in node.children if one.key]


def base_without(removals: list[Removal]) -> dict[str, Any]:
    """Return the base's tree without these ids or the tactics and training that use them."""
    if not removals:
        return shipped_tree()
    tree = copy.deepcopy(shipped_tree())
    dependents = {one.location for one in _mentions_of(removals) if one.form != "value"}
    # Delete from the end, so that the earlier list positions stay valid.
    for *path, last in (*sorted(dependents, reverse=True), *removals):
        holder: Any = tree
        for step in path:
            holder = holder[step]
        if isinstance(last, int) or last in holder:
            del holder[last]
    return tree


def removal_errors(removals: list[Removal], overrides: dict[str, Any]) -> Iterator[UnlocatedError]:
    """Yield an error for each removed id that does not exist or that the base still needs."""
    for section, own in removals:
        if own not in (ids := shipped_tree()[section]):
            advice = Suggester().advice(own, ids)
            yield (section, own), f"the base has no {singular(section)} `{own}` to remove{advice}"
    for mention in _mentions_of(removals):
        at = mention.location
        if mention.form == "value" and at[:2] not in removals and not _sets(overrides, at):
            user = ".".join(step for step in at if isinstance(step, str))
            message = f"the base's `{user}` names `{mention.text}`; change or remove that too"
            yield _named_by(mention), message


def _named_by(mention: Mention) -> Removal:
    return "skills" if mention.kind == "schools" else mention.kind, fold(mention.text)


def _mentions_of(removals: list[Removal]) -> list[Mention]:
    mentions = (mention for document in base_documents() for mention in document.mentions)
    return [mention for mention in mentions if _named_by(mention) in removals]


def _sets(overrides: Any, location: Location) -> bool:
    """Return whether the overrides replace the value at a location."""
    for step in location:
        if not isinstance(overrides, dict):
            return True
        if step not in overrides:
            return False
        overrides = overrides[step]
    return True
