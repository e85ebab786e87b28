"""All that reactions and quests can reach or pay, for the checks and for confining a builder."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from content.catalog.catalog import Catalog
from content.schema.conditions import CONDITION_SECTIONS, Condition
from content.schema.creatures import CreatureDef
from content.schema.quests import GOAL_SECTIONS, Quest
from content.schema.reactions import Reaction, Step
from content.schema.zone import ItemDef, RoomDef

_STEP_SECTIONS = {
    "give": "items",
    "take": "items",
    "send": "rooms",
    "set": "flags",
    "clear": "flags",
    "begin": "quests",
}


class StoryReference(NamedTuple):
    location: tuple[str | int, ...]
    """The section and the full id of the definition, and then the keys that lead to the field."""
    action: str
    """A step's action, `coins`, `experience`, `giver` or `receiver`; or `watch`, for a condition
    or a goal, which changes nothing. A reward's item is a `give`, and a goal's is a `take`."""
    section: str = ""
    target: str = ""
    """A full id. For a door it is the room's, or empty for wherever the owner is."""
    amount: int = 1
    interval: int | None = None
    """The fewest ticks before one player can have it again; None for never."""

    @property
    def pays(self) -> bool:
        return self.action in ("give", "coins", "experience")


def story_references(catalog: Catalog, zone: str | None = None) -> Iterator[StoryReference]:
    """Of one zone's reactions, variants and quests, or of the whole world's."""
    prefix = f"{zone}/" if zone else ""
    owners: Mapping[str, CreatureDef | RoomDef | ItemDef]
    for section in ("rooms", "creatures", "items"):
        owners = getattr(catalog, section)
        for full_id, owner in owners.items():
            if (owner.reactions or owner.variants) and full_id.startswith(prefix):
                for index, reaction in enumerate(owner.reactions):
                    yield from _of_reaction((section, full_id, "reactions", index), reaction)
                for index, variant in enumerate(owner.variants):
                    yield from _watched((section, full_id, "variants", index), variant.conditions)
    for quest_id, quest in catalog.quests.items():
        if quest_id.startswith(prefix):
            yield from _of_quest(("quests", quest_id), quest)


def _watched(
    where: tuple[str | int, ...], conditions: tuple[Condition, ...]
) -> Iterator[StoryReference]:
    for condition in conditions:
        if section := CONDITION_SECTIONS.get(condition.subject):
            yield StoryReference(where, "watch", section, condition.name)


def _of_reaction(where: tuple[str | int, ...], reaction: Reaction) -> Iterator[StoryReference]:
    interval = None if reaction.is_once and reaction.gives else reaction.cooldown or 0
    yield from _watched((*where, "if"), reaction.conditions)
    for trigger in reaction.when:
        if trigger.event == "give":
            yield StoryReference((*where, "when"), "take", "items", trigger.words[0], 1, interval)
    for index, step in enumerate(reaction.do):
        if reached := _of_step(step):
            yield StoryReference((*where, "do", index), step.action, *reached, interval)


def _of_step(step: Step) -> tuple[str, str, int] | None:
    if section := _STEP_SECTIONS.get(step.action):
        return section, getattr(step, step.action), 1
    if step.summon:
        return "creatures", step.summon.creature, step.summon.count
    if doorway := step.open or step.close or step.lock:
        return "rooms", doorway.room or "", 1
    return None


def _of_quest(where: tuple[str | int, ...], quest: Quest) -> Iterator[StoryReference]:
    for role, giver in (("giver", quest.giver), ("receiver", quest.receiver)):
        if giver:
            yield StoryReference((*where, role), role, *giver.source)
    yield from _watched((*where, "requires"), quest.requires)
    for index, goal in enumerate(quest.goals):
        for subject in goal.subjects if goal.kind in GOAL_SECTIONS else ():
            how, section = "take" if goal.bring else "watch", GOAL_SECTIONS[goal.kind]
            yield StoryReference(
                (*where, "goals", index), how, section, subject, goal.count, quest.repeat
            )
    for how in ("coins", "experience"):
        if amount := getattr(quest.reward, how):
            yield StoryReference((*where, "reward", how), how, amount=amount, interval=quest.repeat)
    for item_id in quest.reward.items:
        yield StoryReference((*where, "reward", "items"), "give", "items", item_id, 1, quest.repeat)
    if quest.next:
        yield StoryReference((*where, "next"), "begin", "quests", quest.next)
