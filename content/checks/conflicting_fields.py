"""Warns of fields that repeat, contradict each other, or have no effect where they are written."""

from collections import Counter
from collections.abc import Iterator

from content.catalog.catalog import Catalog
from content.checks import ContentWarning, check_each, definition_warning
from content.schema.base import Base
from content.schema.conditions import Condition
from content.schema.creatures import CreatureDef
from content.schema.items import ItemDef
from content.schema.rooms import RoomDef
from content.schema.tactics import Tactic

_CLASHES = "fields that clash or repeat"
_NO_EFFECT = "fields with no effect"

_FieldProblems = Iterator[tuple[str, str]]
"""The name of each field that has a problem, with the message about it."""


@check_each("creatures")
def clashing_traits(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """Behaviors, builds, spells, moves or tactics that repeat or clash, such as `passive,
    aggressive` or `weak, boss`."""
    for field, message in _clashes(catalog.base, creature):
        yield definition_warning(_CLASHES, message, "creatures", creature_id, field)


def _clashes(base: Base, creature: CreatureDef) -> _FieldProblems:
    for field in ("behavior", "build", "spells", "moves", "tactics"):
        if len(entries := getattr(creature, field)) > 1:
            for entry in (entry for entry, count in Counter(entries).items() if count > 1):
                twice = ", and counts each time" if field == "build" else ""
                yield field, f"`{entry}` is in `{field}` more than once{twice}"
    if "passive" in creature.behavior:
        for name in creature.behavior:
            if name != "passive" and base.behaviors[name].attacks:
                yield "behavior", f"`passive` clashes with `{name}`, which wins: it attacks"
    if boss := next((name for name in creature.build if base.builds[name].boss), None):
        for name in dict.fromkeys(creature.build):
            if not (base.builds[name].boss or base.builds[name].ordinary):
                yield "build", f"`{name}` clashes with `{boss}`; their numbers multiply"
    orders = [(tactic, "tactics") for tactic in creature.tactics]
    orders += (
        (one, "behavior") for name in creature.behavior for one in base.behaviors[name].tactics
    )
    first: dict[tuple[str, Condition], Tactic] = {}
    for tactic, field in orders:
        if tactic.action in ("aggression", "aim"):
            other = first.setdefault((tactic.action, tactic.condition), tactic)
            if other != tactic and field in creature.model_fields_set:
                yield field, f"the orders `{other}` and `{tactic}` clash"


@check_each("creatures")
def unused_creature_fields(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A creature's field that has no effect: a resistance past the rules' limit, or loot or a
    fighting behavior on a trainer or a shopkeeper.
    """
    for field, message in _unused_fields(catalog.base, creature):
        yield definition_warning(_NO_EFFECT, message, "creatures", creature_id, field)


def _unused_fields(base: Base, creature: CreatureDef) -> _FieldProblems:
    most = base.tables.harm.most_percent_resisted
    for kind, percent in creature.resistances.items():
        if percent > most:
            yield "resistances", f"the resistance of {percent}% to {kind} counts as only {most}%"
    if creature.trainer or creature.shop:
        never = f"a {'trainer' if creature.trainer else 'shopkeeper'} never fights"
        for name in creature.behavior:
            if base.behaviors[name].attacks or base.behaviors[name].helps:
                yield "behavior", f"{never}, so `{name}` has no effect"
        if creature.loot:
            yield "loot", f"{never}, so its `loot` never drops"
        if creature.rewards:
            yield "rewards", f"{never}, so no one wins its `rewards`"


@check_each("items")
def unused_item_fields(catalog: Catalog, item_id: str, item: ItemDef) -> Iterator[ContentWarning]:
    """An `enchantment` on an item that is neither weapon nor armor."""
    if item.enchantment and not (item.weapon or item.armor):
        message = "`enchantment` has no effect on what cannot be wielded or worn"
        yield definition_warning(_NO_EFFECT, message, "items", item_id, "enchantment")


@check_each("rooms")
def safe_arenas(catalog: Catalog, room_id: str, room: RoomDef) -> Iterator[ContentWarning]:
    """A room that is both safe and an arena."""
    if room.safe and room.arena:
        yield definition_warning(
            _CLASHES, "no one can fight in an arena that is `safe`", "rooms", room_id, "arena"
        )
