"""The journal panel: the current lesson and the active quests, each with the room to go to next."""

from collections.abc import Collection

from content.catalog.catalog import zone_of
from server.screen.descriptions.quests import task_text
from server.screen.gmcp.standard import GmcpBody
from world.model.entities import Character
from world.model.world import World
from world.stories.quest_tasks import last_task, next_rooms, tasks_of
from world.stories.quests import active_quests


def _entry(
    world: World, character: Character, name: str, goals: list[GmcpBody], rooms: Collection[str]
) -> GmcpBody:
    """Build one journal entry, which names one of `rooms` as the place to go.

    It prefers the character's own room, and then one in the same zone, which needs no route search.
    """
    entry: dict[str, object] = {"name": name, "goals": goals}
    if rooms:
        here, catalog = character.room, world.catalog
        room = min(rooms, key=lambda room: (room != here.id, zone_of(room) != here.zone, room))
        entry |= {"room": catalog.room_numbers.of(room), "place": catalog.rooms[room].name}
    return entry


def lesson_entry(world: World, character: Character, says: str, rooms: Collection[str]) -> GmcpBody:
    name = world.base.message_text("panel-lessons")
    return _entry(world, character, name, [{"text": says, "done": False}], rooms)


def quest_entries(world: World, character: Character) -> list[GmcpBody]:
    """Return an entry for each active quest, with the most recently changed first."""
    catalog, entries = world.catalog, []
    for quest_id, quest in active_quests(world, character):
        tasks = filter(None, (*tasks_of(catalog, character, quest_id), last_task(catalog, quest)))
        goals: list[GmcpBody] = [
            {"text": task_text(world.base, task), "done": task.is_done} for task in tasks
        ]
        rooms = next_rooms(catalog, character, quest_id)
        entries.append(_entry(world, character, quest.name, goals, rooms))
    return entries[::-1]
