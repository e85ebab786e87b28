"""Undoes all that happened to a character in a draft zone when it leaves, however it leaves."""

from content.text.messages import Message
from world.model.character_progress import DraftVisit
from world.model.entities import Character
from world.model.facts import Notice
from world.model.world import World
from world.places.character_snapshot import capture_character, restore_character
from world.rules.item_holders import everything_in
from world.rules.sheets import update_sheet

DRAFT = "draft"
"""The cause under which the world's ledger counts restored and removed items and coins."""


def is_hidden_by_draft(character: Character, viewer: Character) -> bool:
    """Return whether the character is in a draft zone that the viewer is not in.

    The viewer may then not be told the names of that zone's rooms and creatures.
    """
    return character.room.is_draft and character.room.zone != viewer.room.zone


def level_seen_by(character: Character, viewer: Character) -> int:
    """Return the character's level, less any that it gained in a draft hidden from the viewer."""
    visit = character.draft_visit
    if visit and is_hidden_by_draft(character, viewer):
        return visit.on_entering.level
    return character.level


def sync_draft_state(world: World, character: Character) -> None:
    """Restore a character that has left a draft, and take a snapshot of one that has entered one.

    Call it when the character comes into a room, and when its room's zone is opened or closed.
    """
    room, visit = character.room, character.draft_visit
    if visit and not (room.is_draft and room.zone == visit.zone):
        character.draft_visit = None
        restore_character(world, character, visit.on_entering, DRAFT)
        world.emit(Notice(character, Message("left-draft"), "notice"))
    if room.is_draft and character.draft_visit is None:
        character.draft_visit = DraftVisit(room.zone, capture_character(world, character))
        world.emit(Notice(character, Message("entered-draft"), "notice"))
    carried = list(everything_in(character))
    before = [item.type for item in carried]
    for item in carried:
        item.type = world.item_type_in(item.type.id, room.is_draft)
    if any(item.type is not kind for item, kind in zip(carried, before, strict=True)):
        update_sheet(world.base, character)
