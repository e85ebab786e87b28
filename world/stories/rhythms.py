"""What happens every so often: `every` reactions and ambient lines. Both run only for players."""

from collections.abc import Iterable

from content.schema.values import TICKS_PER_SECOND
from world.entities import Actor, Character, Creature, Room
from world.state import World
from world.stories.facts import Described
from world.stories.matching import matches
from world.stories.owners import Owner, definition_of, owners_in
from world.stories.reactions import set_off

AMBIENT_TICKS = 75 * TICKS_PER_SECOND
MOST_PLAYERS_TRIED = 8


def _periods(owners: Iterable[Owner]) -> dict[int, None]:
    reactions = (reaction for owner in owners for reaction in definition_of(owner).reactions)
    triggers = (trigger for reaction in reactions for trigger in reaction.when)
    return {trigger.number: None for trigger in triggers if trigger.event == "every"}


def start_beats(world: World, room: Room, owners: Iterable[Owner]) -> None:
    """A room has one timer for each period that anything in it waits for."""
    for period in _periods(owners) if room.characters else ():
        world.timers.start(world.tick + period, "every", (room.id, period))


def restart_beats(world: World, creature: Creature) -> None:
    """So that its times count from the start of its fight."""
    for period in _periods([creature]):
        world.after(period, "every", (creature.room.id, period))


def beat(world: World, room_id: str, period: int) -> None:
    room = world.rooms.get(room_id)
    if room is None or not room.characters:
        return
    owners = [owner for owner in owners_in(room) if period in _periods([owner])]
    if owners:
        world.after(period, "every", (room_id, period))
    everyone = list(room.characters.values())
    first = world.tick // period % len(everyone)  # They take turns to be its `{target}`.
    players = (everyone[first:] + everyone[:first])[:MOST_PLAYERS_TRIED]
    for owner in owners:
        foe = owner.target if isinstance(owner, Creature) else None
        tried = [foe] if isinstance(foe, Character) else players
        found = matches(world, [owner], room, "every", tried, lambda when: when.number == period)
        set_off(world, found, room)


def _ambient_lines(world: World, room: Room) -> tuple[str, ...]:
    lines = room.definition.ambient
    return world.catalog.zones[room.zone].ambient if lines is None else lines


def await_ambience(world: World, player: Character) -> None:
    """Whoever stays in one room reads each of its lines once, and is then left in peace."""
    player.ambient_left = len(_ambient_lines(world, player.room))
    if player.ambient_left:
        world.timers.start(world.tick + AMBIENT_TICKS, "ambient", player.id)


def ambience(world: World, player: Actor) -> None:
    lines = _ambient_lines(world, player.room)
    if not (isinstance(player, Character) and lines and player.ambient_left):
        return
    if player.target is None:
        player.ambient_left -= 1
        line = lines[world.tick // AMBIENT_TICKS % len(lines)]
        world.emit(Described(player, line, is_ambient=True))
    world.after(AMBIENT_TICKS, "ambient", player.id)
