"""Warns of mistakes in reactions, flags and quests."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from combat.arithmetic import percent_of
from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import creature_type, item_type
from content.catalog.doors import door_at
from content.catalog.one_time_gifts import Gift
from content.catalog.story_references import StoryReference, story_references
from content.checks import ContentWarning, check_catalog, check_each, definition_warning
from content.schema.creatures import CreatureDef
from content.schema.quests import Quest
from content.schema.reactions import Reaction, reactions_with_keys


def _warning_at(reference: StoryReference, category: str, message: str) -> ContentWarning:
    section, full_id, *inner = reference.location
    return definition_warning(category, message, str(section), str(full_id), *inner)


def _reaction_at(catalog: Catalog, reference: StoryReference) -> Reaction:
    section, full_id, _, index, *_ = reference.location
    reaction: Reaction = getattr(catalog, str(section))[full_id].reactions[index]
    return reaction


def _targets(references: list[StoryReference], action: str) -> set[str]:
    return {reference.target for reference in references if reference.action == action}


@check_catalog
def broken_stories(catalog: Catalog) -> Iterator[ContentWarning]:
    """A flag that nothing sets, or that cannot count as high as is asked; a quest that nothing
    begins; an item that is asked for and is nowhere to be had; a step that works a door where there
    is none; a cycle of summons, of rooms that send a player on, or of quests that wait for each
    other; a gift with no limit."""
    references = list(story_references(catalog))
    yield from _never_triggered(catalog, references)
    yield from _counts_out_of_reach(catalog, references)
    yield from _missing_doors(catalog, references)
    yield from _cycles(catalog, references)
    yield from _endless_gifts(catalog, references)


def _never_triggered(
    catalog: Catalog, references: list[StoryReference]
) -> Iterator[ContentWarning]:
    set_flags = _targets(references, "set") | _targets(references, "add")
    begun, given = _targets(references, "begin"), _targets(references, "give")
    for flag_id in catalog.flags:
        if flag_id not in set_flags:
            message = f"nothing sets the flag `{flag_id}`; a reaction needs a `set` step for it"
            yield definition_warning("flags that nothing sets", message, "flags", flag_id)
    for quest_id, quest in catalog.quests.items():
        if quest.giver is None and quest_id not in begun:
            message = f"nothing begins the quest `{quest_id}`; give it a `giver`"
            yield definition_warning("quests that nothing begins", message, "quests", quest_id)
    given.update(catalog.base.kit, *(calling.kit for calling in catalog.base.callings.values()))
    for reference in references:
        if reference.section == "items" and reference.action in ("take", "giver", "receiver"):
            category, item_id = "items that are asked for and cannot be had", reference.target
            if item_id not in given and ("items", item_id) not in catalog.spawn_locations:
                yield _warning_at(
                    reference, category, f"`{item_id}` is never spawned, dropped, sold or given"
                )
            elif reference.action == "take" and catalog.items[item_id].fixed:
                yield _warning_at(
                    reference, category, f"`{item_id}` is fixed, so no one can bring it"
                )


def _counts_out_of_reach(
    catalog: Catalog, references: list[StoryReference]
) -> Iterator[ContentWarning]:
    about_flags = [reference for reference in references if reference.section == "flags"]
    highest: dict[str, int] = {}
    for change in about_flags:
        if change.action in ("set", "add"):
            most = catalog.flags[change.target].max
            rises = change.action == "add" and change.amount > 0
            reached = most if rises else min(most, change.amount)
            highest[change.target] = max(highest.get(change.target, 0), reached)
    for asked in about_flags:
        if asked.action == "watch" and asked.amount > highest.get(asked.target, asked.amount):
            message = (
                f"the flag `{asked.target}` never counts past {highest[asked.target]:,}; "
                f"to reach {asked.amount:,} it needs an `add` step, and a `max` that high"
            )
            yield _warning_at(asked, "counts that are never reached", message)


def _missing_doors(catalog: Catalog, references: list[StoryReference]) -> Iterator[ContentWarning]:
    for reference in references:
        if reference.action in ("open", "close", "lock"):
            way = getattr(
                _reaction_at(catalog, reference).do[int(reference.location[-1])], reference.action
            ).exit
            rooms = [reference.target] if reference.target else _rooms_of_owner(catalog, reference)
            if rooms and not any(door_at(catalog, room_id, way) for room_id in rooms):
                message = f"there is no door to the {way} of `{rooms[0]}` to {reference.action}"
                yield _warning_at(reference, "steps that work a missing door", message)


def _rooms_of_owner(catalog: Catalog, reference: StoryReference) -> list[str]:
    """Return the rooms where a reaction's owner can be; none for an item that can be carried."""
    section, full_id = map(str, reference.location[:2])
    if section == "rooms":
        return [full_id]
    if section == "zones":
        return [room_id for room_id in catalog.rooms if zone_of(room_id) == full_id]
    if section == "items" and not catalog.items[full_id].fixed:
        return []
    return sorted(catalog.spawn_locations.get((section, full_id), ()))


def _cycles(catalog: Catalog, references: list[StoryReference]) -> Iterator[ContentWarning]:
    summons: dict[str, dict[str, StoryReference]] = {}
    teleports: dict[str, dict[str, StoryReference]] = {}
    waits: dict[str, dict[str, StoryReference]] = {}
    for reference in references:
        section, owner = map(str, reference.location[:2])
        if reference.action == "summon" and section == "creatures":
            summons.setdefault(owner, {})[reference.target] = reference
        elif reference.action == "send":
            if any(when.event == "enter" for when in _reaction_at(catalog, reference).when):
                for room_id in _rooms_of_owner(catalog, reference):
                    teleports.setdefault(room_id, {})[reference.target] = reference
        elif _is_a_wait(catalog, reference):
            waits.setdefault(owner, {})[reference.target] = reference
    for links, verb in (
        (summons, "summons"),
        (teleports, "sends players to"),
        (waits, "waits for"),
    ):
        while cycle := _find_cycle(links):
            chain = f", which {verb} ".join(f"`{one}`" for one in cycle[1:7])
            reference = links[cycle[0]].pop(cycle[1])
            yield _warning_at(reference, "cycles", f"a cycle: `{cycle[0]}` {verb} {chain}")


def _is_a_wait(catalog: Catalog, reference: StoryReference) -> bool:
    """Return whether the reference keeps one quest from ending until another has at least begun."""
    if (reference.location[0], reference.section, reference.action) != (
        "quests",
        "quests",
        "watch",
    ):
        return False
    requires = catalog.quests[str(reference.location[1])].requires
    return reference.location[2] == "goals" or any(
        one.name == reference.target and (one.state == "new") == one.negated for one in requires
    )


def _find_cycle(links: dict[str, dict[str, StoryReference]]) -> list[str]:
    try:
        TopologicalSorter(links).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _total_value(catalog: Catalog, references: list[StoryReference], action: str) -> int:
    items = (reference for reference in references if reference.action == action)
    return sum(
        item_type(reference.target, catalog.items[reference.target], catalog.base).value
        * reference.amount
        for reference in items
    )


def _endless_gifts(catalog: Catalog, references: list[StoryReference]) -> Iterator[ContentWarning]:
    """Warn of each reaction that can repeat at once and gives more resale value than it takes."""
    by_reaction: dict[tuple[str | int, ...], list[StoryReference]] = {}
    for reference in references:
        if reference.interval == 0 and reference.action in ("give", "take"):
            by_reaction.setdefault(reference.location[:4], []).append(reference)
    for trade in by_reaction.values():
        resale = percent_of(
            _total_value(catalog, trade, "give"), catalog.base.tables.stakes.resale_percent
        )
        if resale > _total_value(catalog, trade, "take"):
            message = (
                f"players can repeat this without end, and sell its gift for {resale:,} coins; "
                "add a `cooldown`, or give the item `value: 0`"
            )
            yield _warning_at(
                next(reference for reference in trade if reference.pays),
                "gifts with no limit",
                message,
            )


@check_each("quests")
def unfair_goals(catalog: Catalog, quest_id: str, quest: Quest) -> Iterator[ContentWarning]:
    """A goal to kill a creature that cannot be attacked, or a repeatable quest that pays for only
    walking, talking or wearing something.
    """
    for index, goal in enumerate(quest.goals):
        foes = [catalog.creatures[creature_id] for creature_id in goal.kill]
        if foes and all(foe.protected or foe.trainer or foe.shop for foe in foes):
            message = f"`{goal.kill[0]}` cannot be attacked, so this goal cannot be met"
            yield definition_warning(
                "goals that cannot be met", message, "quests", quest_id, "goals", index
            )
    reward = quest.reward
    needs_no_effort = all(goal.kind in ("talk", "visit", "wear") for goal in quest.goals)
    if quest.repeat and needs_no_effort and (reward.coins or reward.experience or reward.items):
        message = "this bounty pays again and again for walking; add a goal to kill or bring"
        yield definition_warning("bounties for nothing", message, "quests", quest_id, "repeat")


@check_catalog
def items_given_only_once(catalog: Catalog) -> Iterator[ContentWarning]:
    """A goal to bring an item that is given only once, unless that reaction says `once: yes`; or a
    repeatable quest that asks for such an item.
    """
    category = "quest items that are given only once"
    for quest_id, quest in catalog.quests.items():
        for index, goal in enumerate(quest.goals):
            gifts = catalog.one_time_gifts.get(goal.bring, []) if goal.bring else []
            if gifts and quest.repeat:
                message = f"`{goal.bring}` is given only once, so this bounty cannot be done twice"
            elif any(_is_once_by_default(catalog, gift) for gift in gifts):
                message = (
                    f"`{goal.bring}` is given only once, so a player who loses it gets a bare "
                    "replacement; to word that yourself, give it with `if: not carrying` and a "
                    "`cooldown`, or else say `once: yes`"
                )
            else:
                continue
            yield definition_warning(category, message, "quests", quest_id, "goals", index)


def _is_once_by_default(catalog: Catalog, gift: Gift) -> bool:
    if gift.source is None or not gift.reaction_key:
        return False
    section, owner_id = gift.source
    reactions = getattr(catalog, section)[owner_id].reactions
    by_key = dict(reactions_with_keys(gift.source, reactions, catalog.to_stored))
    return by_key[gift.reaction_key].once is None


@check_catalog
def givers_who_can_be_killed(catalog: Catalog) -> Iterator[ContentWarning]:
    """A quest's giver or receiver who is not `protected` and can be met outside a `safe` room,
    unless some quest asks for its death."""
    quests = catalog.quests
    skipped = {foe for quest in quests.values() for goal in quest.goals for foe in goal.kill}
    for quest_id, quest in quests.items():
        for role, giver in ("giver", quest.giver), ("receiver", quest.receiver):
            if giver and giver.creature and giver.creature not in skipped:
                skipped.add(giver.creature)
                if _can_be_killed(catalog, giver.creature):
                    message = (
                        f"anyone can kill `{giver.creature}`, and so hold this quest up for "
                        "everyone; give it `protected: yes`"
                    )
                    yield definition_warning(
                        "givers who can be killed", message, "quests", quest_id, role
                    )


def _can_be_killed(catalog: Catalog, creature_id: str) -> bool:
    kind = creature_type(creature_id, catalog.creatures[creature_id], catalog.base)
    rooms = catalog.spawn_locations.get(("creatures", creature_id), ())
    is_exposed = any(kind.wanders or not catalog.rooms[room_id].safe for room_id in rooms)
    return is_exposed and not kind.protected


@check_each("creatures")
def unused_phases(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A phase that no reaction sets."""
    for name in creature.phases:
        if not any(step.phase == name for one in creature.reactions for step in one.do):
            message = f"no reaction sets the phase `{name}`"
            yield definition_warning(
                "unused phases", message, "creatures", creature_id, "phases", name
            )
