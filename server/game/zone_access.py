"""Decides who may enter a draft zone or be unseen in a zone: only those who build there."""

from collections.abc import Mapping

from content.catalog.catalog import zone_of
from server.game.player import Player
from world.model.facts import Fact, Scene
from world.model.world import World
from world.places.movement import transport
from world.places.spawns import open_room
from world.places.staff_invisibility import set_unseen


def builds_in(player: Player, zone: str) -> bool:
    """Return whether a player has a builder's rights in a zone.

    A grant gives an ordinary player those rights only while the zone is a draft.
    """
    account = player.account
    return not account.is_confined or (
        zone in account.zones and zone in player.world.catalog.drafts
    )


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
        transport(world, character, open_room(world, world.catalog.recall_room), "eviction")
    if character.unseen and not builds_in(player, character.room.zone):
        set_unseen(world, character, False)
        player.tell("unseen-ended-outside-zone", tone="notice")


def watch_arrivals(world: World, players: Mapping[int, Player], fact: Fact, scene: Scene) -> None:
    """Check the rights of a player who has arrived unseen, or in a draft."""
    is_watched = fact.actor.unseen or scene.room.is_draft
    if is_watched and (player := players.get(fact.actor.id)):
        world.events.afterwards(lambda: enforce_zone_access(player))
