"""Works out which rooms a new character can reach by exits, waypoints and the keys they find."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from combat.record import Record
from content.catalog.catalog import Catalog
from content.catalog.doors import Door, door_at, far_side
from content.schema.directions import DirectionName


class Region(Record, frozen=True):
    """The rooms that can be walked to from one, without meeting a door or leaving its zone."""

    rooms: set[str]
    ways_out: list[tuple[str, DirectionName, str]]
    """Each exit that has or may have a door, as its room, its direction and the room beyond."""
    has_waypoint: bool


def _region(part: Catalog, start: str) -> Region:
    """Return the region around a room. It is cached, so that an edit walks only its own zone."""
    if start not in part.region_cache:
        rooms, frontier, ways_out = {start}, [start], []
        for room_id in frontier:
            room = part.rooms[room_id]
            for direction, beyond in room.exits.items():
                if beyond not in part.rooms or room.doors or part.rooms[beyond].doors:
                    ways_out.append((room_id, direction, beyond))
                elif beyond not in rooms:
                    rooms.add(beyond)
                    frontier.append(beyond)
        has_waypoint = any(part.rooms[room_id].waypoint for room_id in rooms)
        part.region_cache[start] = Region(rooms, ways_out, has_waypoint)
    region: Region = part.region_cache[start]
    return region


class Exploration:
    """A search of the map from the start room that records the rooms and locked doors it meets.

    It assumes that every reaction and quest can run, whatever its conditions. A draft is searched
    from the room where its builders arrive.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.reached: set[str] = set()
        """The rooms that could be reached if no door were locked."""
        self.barred: dict[str, Door] = {}
        """The doors that can be neither opened nor walked around, by id."""
        self._unsearched: list[set[str]] = []
        """The reached rooms whose items are not in `_found` yet."""
        self._found = {*catalog.base.kit}
        self._found.update(*(calling.kit for calling in catalog.base.callings.values()))
        self._found.update(*(quest.reward.items for quest in catalog.quests.values()))
        self._opened: set[tuple[str | None, str]] = set()
        """The room, if known, and the direction of each door that a reaction opens."""
        self._waiting: defaultdict[str | None, list[Door]] = defaultdict(list)
        """The locked doors met so far, by the key that each needs."""
        frontier = [catalog.heading.start, catalog.recall_room, *self._follow_reactions()]
        for one in catalog.expeditions.values():
            frontier += (one.start, *one.rooms, one.lair)
            self._found.add(one.dose)
        self._explore_from([*frontier, *filter(None, map(catalog.zone_entrance, catalog.drafts))])
        while doors := [*chain.from_iterable(self._waiting.values())]:
            self._waiting.clear()
            beyond = {door.id: catalog.rooms[door.room].exits[door.direction] for door in doors}
            self.barred |= {one.id: one for one in doors if beyond[one.id] not in self.reached}
            self._explore_from([*beyond.values()])

    @property
    def found(self) -> set[str]:
        """The items that a character can get. Rooms are searched only once this is needed."""
        while self._unsearched:
            for room_id in self._catalog.spawns.keys() & self._unsearched.pop():
                self._found.update(self._items_in(room_id))
        return self._found

    def _follow_reactions(self) -> Iterator[str]:
        """Note what reactions give and open, and yield the rooms that they send players to."""
        catalog = self._catalog
        for section, table in catalog.story_owners.items():
            for owner_id, owner in table.items():
                for step in (step for reaction in owner.reactions for step in reaction.do):
                    if step.send:
                        yield step.send
                    elif step.give:
                        self._found.add(step.give)
                    elif step.open:
                        here = owner_id if section == "rooms" else None
                        self._opened.add((step.open.room or here, step.open.exit))

    def _items_in(self, room_id: str) -> Iterator[str]:
        for spawn in self._catalog.spawns.get(room_id, ()):
            loot = spawn.contents
            if spawn.item and not self._catalog.items[spawn.item].fixed:
                yield spawn.item
            elif spawn.creature:
                creature = self._catalog.creatures[spawn.creature]
                loot = creature.loot
                yield from creature.rewards
                yield from creature.shop.sells if creature.shop else spawn.gear
            for line in loot:
                yield from line.item

    def _is_impassable(self, door: Door) -> bool:
        if door.lock.initial_state != "locked" or door.lock.key in self._found:
            return False
        sides = (side for side in (door, far_side(self._catalog, door)) if side)
        return self._opened.isdisjoint(
            (room, side.direction) for side in sides for room in (side.room, None)
        )

    def _explore_from(self, frontier: list[str]) -> None:
        """Visit every room that can be reached from these, collecting keys on the way."""
        catalog, reached = self._catalog, self.reached
        known = [room_id for room_id, room in catalog.waypoints.items() if room.known]
        # The ways out of each region are followed one at a time, since by then most lead to rooms
        # that have been reached, and need no look at their doors.
        ways = [iter(frontier)]
        while ways:
            if (start := next(ways[-1], None)) is None:
                ways.pop()
            elif start not in reached:
                region = _region(catalog.part_of(start), start)
                reached |= region.rooms
                self._unsearched.append(region.rooms)
                if region.has_waypoint:
                    ways.append(iter(known))
                    known = []
                ways.append(self._rooms_beyond(region))
            if self._waiting and not ways:
                for key in self.found.intersection(self._waiting):
                    doors = self._waiting.pop(key)
                    ways.append(
                        iter([catalog.rooms[one.room].exits[one.direction] for one in doors])
                    )

    def _rooms_beyond(self, region: Region) -> Iterator[str]:
        """Yield the new rooms that a region leads to, and note the locked doors in the way."""
        for room_id, direction, beyond in region.ways_out:
            if beyond not in self.reached:
                door = door_at(self._catalog, room_id, direction)
                if door and self._is_impassable(door):
                    self._waiting[door.lock.key].append(door)
                else:
                    yield beyond
