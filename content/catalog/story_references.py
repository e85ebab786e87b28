"""Lists everything that reactions, text variants and quests refer to or pay out."""

from collections.abc import Iterator

from combat.record import Record
from content.catalog.catalog import Catalog, zone_of
from content.schema.conditions import CONDITION_SECTIONS, Condition
from content.schema.quests import GOAL_SECTIONS, Quest
from content.schema.reaction_text import numbers_in
from content.schema.reactions import Reaction, Step

_STEP_SECTIONS = {
    "give": "items",
    "take": "items",
    "send": "rooms",
    "begin": "quests",
}


class StoryReference(Record, frozen=True):
    """One place where a reaction, variant or quest refers to a definition or pays a reward."""

    location: tuple[str | int, ...]
    """The section and full id of the definition that refers, then the keys down to the field."""
    action: str
    """What is done with the target: a step's action, `coins`, `experience`, `giver` or `receiver`.

    A condition or a goal changes nothing, and is `watch`. A reward's item is a `give`, and the item
    of a `bring` goal is a `take`.
    """
    section: str = ""
    target: str = ""
    """The full id referred to. For a door it is the room's, or empty for the owner's own room."""
    amount: int = 1
    """How many are given, taken or summoned, or the count of a flag that is changed or needed."""
    interval: int | None = None
    """The fewest ticks before one player can trigger it again, or None if they never can."""

    @property
    def pays(self) -> bool:
        return self.action in ("give", "coins", "experience")


def story_references(catalog: Catalog, zone: str | None = None) -> Iterator[StoryReference]:
    """Yield the references in one zone's reactions, variants and quests, or in every zone's."""
    for section, owners in catalog.story_owners.items():
        for full_id, owner in owners.items():
            variants = getattr(owner, "variants", ())  # A zone has none.
            if zone in (None, zone_of(full_id)):
                for index, reaction in enumerate(owner.reactions):
                    yield from _of_reaction((section, full_id, "reactions", index), reaction)
                for index, variant in enumerate(variants):
                    yield from _of_conditions(
                        (section, full_id, "variants", index), variant.conditions
                    )
    for quest_id, quest in catalog.quests.items():
        if zone in (None, zone_of(quest_id)):
            yield from _of_quest(("quests", quest_id), quest)


def _of_conditions(
    location: tuple[str | int, ...], conditions: tuple[Condition, ...]
) -> Iterator[StoryReference]:
    for condition in conditions:
        if section := CONDITION_SECTIONS.get(condition.subject):
            yield StoryReference(location, "watch", section, condition.name, condition.least_count)


def _of_reaction(location: tuple[str | int, ...], reaction: Reaction) -> Iterator[StoryReference]:
    interval = None if reaction.is_once and reaction.gives else reaction.cooldown or 0
    yield from _of_conditions((*location, "if"), reaction.conditions)
    for trigger in reaction.when:
        if trigger.event == "give":
            yield StoryReference(
                (*location, "when"), "take", "items", trigger.words[0], 1, interval
            )
    for index, step in enumerate(reaction.do):
        if reached := _of_step(step):
            yield StoryReference((*location, "do", index), step.action, *reached, interval)
        for section, shown in numbers_in(step.say or step.echo or step.tell or ""):
            yield StoryReference((*location, "do", index), "watch", section, shown)


def _of_step(step: Step) -> tuple[str, str, int] | None:
    if section := _STEP_SECTIONS.get(step.action):
        return section, getattr(step, step.action), 1
    if step.changed_flag:
        change = step.set or step.add
        return "flags", step.changed_flag, change.count if change else 0
    if step.summon:
        return "creatures", step.summon.creature, step.summon.count
    if doorway := step.open or step.close or step.lock:
        return "rooms", doorway.room or "", 1
    return None


def _of_quest(location: tuple[str | int, ...], quest: Quest) -> Iterator[StoryReference]:
    for role, giver in (("giver", quest.giver), ("receiver", quest.receiver)):
        if giver:
            yield StoryReference((*location, role), role, *giver.source)
    yield from _of_conditions((*location, "requires"), quest.requires)
    for index, goal in enumerate(quest.goals):
        if goal.kind not in GOAL_SECTIONS:
            continue
        for subject in goal.subjects:
            action, section = "take" if goal.bring else "watch", GOAL_SECTIONS[goal.kind]
            yield StoryReference(
                (*location, "goals", index), action, section, subject, goal.count, quest.repeat
            )
    for action in ("coins", "experience"):
        if amount := getattr(quest.reward, action):
            yield StoryReference(
                (*location, "reward", action), action, amount=amount, interval=quest.repeat
            )
    for item_id in quest.reward.items:
        yield StoryReference(
            (*location, "reward", "items"), "give", "items", item_id, 1, quest.repeat
        )
    if quest.next:
        yield StoryReference((*location, "next"), "begin", "quests", quest.next)
