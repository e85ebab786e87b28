"""Decides who may enter a draft zone or be unseen in a zone: only those who build there."""

from collections.abc import Mapping

from content.catalog.catalog import in_copy, published_id, zone_of
from server.game.player import Player
from world.model.facts import Fact, Scene
from world.model.facts.places import MovementKind
from world.model.world import World
from world.places.instances import shared_room
from world.places.movement import transport
from world.places.spawns import open_room
from world.places.staff_invisibility import set_unseen


def builds_in(player: Player, zone: str) -> bool:
    """Return whether a player has a builder's powers over the live rooms of a zone.

    A grant gives an ordinary player those powers only in the zone's draft or working copy.
    """
    account = player.account
    return not account.is_confined or (
        published_id(zone) in account.zones and zone in player.world.catalog.drafts
    )


def as_built_by(player: Player, full_id: str) -> str:
    """Return the id that a builder means: the one in the working copy, if they work in that.

    A granted builder works in the copy of their zone, and any other in the copy that they stand in.
    """
    zone = zone_of(full_id)
    works_there = zone in player.account.zones or player.character.room.zone == in_copy(zone)
    return (
        in_copy(full_id) if works_there and in_copy(zone) in player.world.catalog.zones else full_id
    )


def leave_draft(player: Player, passage: MovementKind = "eviction") -> None:
    """Take a player out of a draft, to the room that it came in from or else the recall room."""
    world, visit = player.world, player.character.draft_visit
    room = shared_room(world, visit.came_from if visit else "")
    if room.is_draft:
        room = open_room(world, world.catalog.recall_room)
    transport(world, player.character, room, passage)


def may_enter(player: Player, room_id: str) -> bool:
    """Return whether a player may be in a room. Only its builders may be in a draft."""
    return not player.world.catalog.is_draft(room_id) or builds_in(player, zone_of(room_id))


def enforce_zone_access(player: Player) -> None:
    """Move a player out of a draft, or make it visible, if it no longer has the right.

    Call this after a change to the player's rights, its room or the world.
    """
    world, character = player.world, player.character
    if not world.is_present(character):
        return
    if not may_enter(player, character.room.id):
        leave_draft(player)
    if character.unseen and not builds_in(player, character.room.zone):
        set_unseen(world, character, False)
        player.tell("unseen-ended-outside-zone", tone="notice")


def watch_arrivals(world: World, players: Mapping[int, Player], fact: Fact, scene: Scene) -> None:
    """Check the rights of a player who has arrived unseen, or in a draft."""
    is_watched = fact.actor.unseen or scene.room.is_draft
    if is_watched and (player := players.get(fact.actor.id)):
        world.events.afterwards(lambda: enforce_zone_access(player))
