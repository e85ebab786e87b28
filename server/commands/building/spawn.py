"""The `goto`, `spawn`, `purge` and `unseen` commands, which change no file."""

from collections.abc import Awaitable
from dataclasses import replace

from content.catalog.catalog import zone_of
from content.editing.permissions import MOST_SPAWNED
from content.schema.values import BASE_ZONE
from content.text.phrases import counted, listed
from server.building.service import BuildService, paced
from server.commands.building.definition_lookup import (
    THINGS,
    definitions_with_id,
    find_definition,
    split_leading_kind,
)
from server.commands.building.edit import checked
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import on_or_off, whole_number
from server.game.zone_access import as_built_by, builds_in
from world.items.placement import is_durable
from world.model.entities import Creature, Item
from world.model.instances import Instance
from world.model.refusal import Refusal
from world.model.world import World
from world.places.instances import room_for
from world.places.movement import transport
from world.places.spawn_changes import despawn
from world.places.spawns import open_room
from world.places.staff_invisibility import set_unseen
from world.rules.item_holders import count_in
from world.rules.noun_phrases import select
from world.runtime.staff_actions import conjure_creatures, conjure_items

MOST_AT_ONCE = 50


@command("Building", role="builder")
def goto(
    player: Player, text: str, roster: Roster, build_service: BuildService
) -> Awaitable[None] | None:
    """Go straight to a room, a zone or a player, even out of a fight. In a zone that you have been
    granted, this takes you to its working copy.

        goto cellar/store
        goto store
        goto cellar
        goto bob
    """
    room_id, instance = _destination(player, required(text, "goto-usage"), roster)
    if zone_of(room_id) in player.account.zones and not player.world.catalog.is_draft(room_id):
        return _go_to_copy(player, room_id, build_service)
    go_to(player, room_id, instance)
    return None


async def _go_to_copy(player: Player, room_id: str, build_service: BuildService) -> None:
    checked(await build_service.open_copy(player, zone_of(room_id)))
    player.waiting_session()
    go_to(player, as_built_by(player, room_id))


def go_to(player: Player, room_id: str, instance: Instance | None = None) -> None:
    """Move a builder to a room. One who enters a draft can later go back to where they were.

    A builder who is given an instance visits it. Otherwise, a private room is the builder's own.
    """
    world, here = player.world, player.character.room
    if room_id not in world.catalog_in(instance).rooms:
        raise Refusal("goto-not-in-copy")
    if room_id == here.id and instance in (None, here.instance):
        raise Refusal("goto-already-there")
    check_builds_in(player, zone_of(room_id))
    if player.character.combat.target and not builds_in(player, player.character.room.zone):
        raise Refusal("goto-in-fight")
    character, visit = player.character, player.character.draft_visit
    came_from = visit.came_from if visit else character.room.id
    room = open_room(world, room_id, instance) if instance else room_for(world, character, room_id)
    transport(world, character, room, "teleport")
    if character.draft_visit:
        character.draft_visit = replace(character.draft_visit, came_from=came_from)


def _destination(player: Player, text: str, roster: Roster) -> tuple[str, Instance | None]:
    """Return the room to go to, and a named player's instance. Rooms here win, then zones."""
    catalog = player.world.catalog
    kinds, word = split_leading_kind(text, ("room", "zone"))
    found = definitions_with_id(player, word, kinds)
    if not found and (other := roster.seen_by(player, word)):
        return other.character.room.id, other.character.room.instance
    zone = next((one for one in found if one.kind == "zone"), None)
    place = zone or find_definition(player, word, kinds)
    if place.kind == "room":
        return place.id, None
    if entrance := catalog.zone_entrance(place.id):
        return entrance, None
    if catalog.is_draft(place.id):
        raise Refusal("goto-empty-draft")
    raise Refusal("goto-empty-zone")


@command("Building", role="builder")
def spawn(player: Player, text: str) -> None:
    """Put a creature or an item in this room, or up to 50. They do not come back when they are
    gone; `create spawn` is for that.

        spawn wolf
        spawn item pelt 3
    """
    room = player.character.room
    _check_builds_here(player)
    kinds, text = split_leading_kind(text, THINGS)
    word, rest = first_word(required(text, "spawn-usage"))
    if whole_number(word) is not None and rest and whole_number(rest) is None:
        word, rest = rest, word
    count = whole_number(rest or "1")
    if count is None or not 1 <= count <= MOST_AT_ONCE:
        raise Refusal("spawn-count-invalid", most=MOST_AT_ONCE)
    found = find_definition(player, word, kinds)
    type_id = found.id
    if player.world.catalog.is_draft(type_id) and not room.is_draft:
        raise Refusal("spawn-from-draft", id=type_id)
    if player.account.is_confined and zone_of(type_id) not in (room.zone, BASE_ZONE):
        raise Refusal("spawn-from-other-zone", id=type_id)
    if player.account.is_confined and _things_in(player.world, room.zone) + count > MOST_SPAWNED:
        raise Refusal("spawn-draft-full", most=f"{MOST_SPAWNED:,}")
    conjure = conjure_creatures if found.kind == "creature" else conjure_items
    conjure(player.world, player.character, type_id, count)


def _things_in(world: World, zone: str) -> int:
    """Count the creatures in a zone's live rooms, and the items on their floors."""
    rooms = (room for room in world.rooms.values() if room.zone == zone)
    return sum(len(room.occupants) - len(room.characters) + count_in(room) for room in rooms)


def check_builds_in(player: Player, zone: str) -> None:
    if builds_in(player, zone):
        return
    if zone in player.account.zones:
        raise Refusal("build-zone-open", zone=zone)
    raise Refusal("build-zone-not-granted", zones=listed(list(player.account.zones)), zone=zone)


def _check_builds_here(player: Player) -> None:
    room = player.character.room
    check_builds_in(player, room.zone)
    # A large zone becomes a draft room by room, while play goes on.
    if player.account.is_confined and not room.is_draft:
        raise Refusal("build-zone-still-closing")


@command("Building", role="builder", in_full=True)
async def purge(player: Player, text: str) -> None:
    """Clear creatures and items out of this room; spawns refill it in their time. Players and what
    they carry are never touched, and what a player dropped goes only if you name it.

        purge
        purge 2.wolf
        purge all.pelt
        purge all
    """
    world, room = player.world, player.character.room
    _check_builds_here(player)
    things: list[Creature | Item] = [
        *(actor for actor in room.occupants.values() if isinstance(actor, Creature)),
        *(item for item in room.items.values() if text or not is_durable(item)),
    ]
    chosen = select(text or "all", things)
    if not chosen:
        raise Refusal("purge-no-match" if text else "purge-nothing")

    def remove(thing: Creature | Item) -> bool | None:
        if thing.id not in room.occupants and thing.id not in room.items:
            return None
        despawn(world, thing)
        world.publish()
        return True

    gone = await paced(map(remove, chosen))
    player.tell("purge-done", things=counted(len(gone), "thing"))
    if not text and (dropped := sum(map(is_durable, room.items.values()))):
        player.tell("purge-left-dropped-items", items=counted(dropped, "item"))


@command("Building", role="builder", in_full=True)
def unseen(player: Player, text: str) -> None:
    """Walk unseen and unharmed, or stop. You pass through a zone's doors, set off no reaction, and
    are left out of `who`. You can look, build, `tell` and `chat`, but not fight, touch or speak
    aloud. It lasts through a logout.

        unseen
        unseen off
    """
    character = player.character
    turn_on = on_or_off(text, character.unseen)
    if turn_on:
        check_builds_in(player, character.room.zone)
    if turn_on != character.unseen:
        set_unseen(player.world, character, turn_on)
    player.tell("you-are-unseen" if turn_on else "you-are-seen", tone="notice")
