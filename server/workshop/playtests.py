"""Takes a builder's character to a room that they have chosen on the workshop page."""

from content.catalog.catalog import published_id
from content.editing.working_copies import work_zone
from server.building.service import BuildService
from server.commands.building.playtest import playtest
from server.commands.building.spawn import go_to
from server.game.player import Player
from world.model.refusal import Refusal
from world.runtime.staff_actions import outfit_for_playtest, set_race
from world.simulation.setup.plays import CharacterBuild


async def enter_playtest(
    service: BuildService, player: Player, room: str, level: str, build: CharacterBuild | None
) -> None:
    """Do as `playtest ZONE LEVEL` does, take on any build that is given, and go to the room.

    No line is typed for the player, since an id may hold the `;` that separates commands.
    """
    world, character = service.world, player.character
    zone, _, own = published_id(room).partition("/")
    entry = service.staff.record(player, f"playtest {zone}")
    try:
        work = playtest(player, f"{zone} {level} {build.calling if build else ''}", service)
        await service.staff.run_while_role_held(player, "builder", work)
        if build:
            pack = [item for item, count in build.pack for _ in range(count)]
            gear = [item for item in (*build.equipment, *pack) if item in world.catalog.items]
            training = build.calling, build.level, build.statistics, build.skills
            outfit_for_playtest(world, character, *training, gear)
            set_race(world, character, build.race)
        if (place := f"{work_zone(world.catalog, zone)}/{own}") != character.room.id:
            go_to(player, place)
        world.publish()
    except Refusal as refusal:
        service.staff.mark_refused(entry)
        player.tell(refusal.message)
