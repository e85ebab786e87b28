"""Works out which rooms a new character can reach by exits, waypoints and the keys they find."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from content.catalog.catalog import Catalog
from content.catalog.doors import Door, door_at, far_side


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
        self.found = {*catalog.base.kit}
        """The items that a character can get."""
        self.found.update(*(calling.kit for calling in catalog.base.callings.values()))
        self.found.update(*(quest.reward.items for quest in catalog.quests.values()))
        self._opened: set[tuple[str | None, str]] = set()
        """The room, if known, and the direction of each door that a reaction opens."""
        self._waiting: defaultdict[str | None, list[Door]] = defaultdict(list)
        """The locked doors met so far, by the key that each needs."""
        frontier = [catalog.heading.start, catalog.recall_room, *self._follow_reactions()]
        self._explore_from([*frontier, *filter(None, map(catalog.zone_entrance, catalog.drafts))])
        while doors := [*chain.from_iterable(self._waiting.values())]:
            self._waiting.clear()
            beyond = {door.id: catalog.rooms[door.room].exits[door.direction] for door in doors}
            self.barred |= {one.id: one for one in doors if beyond[one.id] not in self.reached}
            self._explore_from([*beyond.values()])

    def _follow_reactions(self) -> Iterator[str]:
        """Note what reactions give and open, and yield the rooms that they send players to."""
        catalog = self._catalog
        for section, table in catalog.reaction_owners.items():
            for owner_id, owner in table.items():
                for step in (step for reaction in owner.reactions for step in reaction.do):
                    if step.send:
                        yield step.send
                    elif step.give:
                        self.found.add(step.give)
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
                yield from creature.shop.sells if creature.shop else spawn.gear
            for line in loot:
                yield from line.item

    def _is_impassable(self, door: Door) -> bool:
        if door.lock.initial_state != "locked" or door.lock.key in self.found:
            return False
        sides = (side for side in (door, far_side(self._catalog, door)) if side)
        return self._opened.isdisjoint(
            (room, side.direction) for side in sides for room in (side.room, None)
        )

    def _explore_from(self, frontier: list[str]) -> None:
        """Visit every room that can be reached from these, collecting keys on the way."""
        catalog, reached = self._catalog, self.reached
        rooms = catalog.rooms
        known = [room_id for room_id, room in catalog.waypoints.items() if room.known]
        queued = set(frontier)
        for room_id in frontier:
            if room_id in reached:
                continue
            reached.add(room_id)
            room = rooms[room_id]
            if room.waypoint:
                frontier += known
                known = []
            if room_id in catalog.spawns:
                for item in self._items_in(room_id):
                    self.found.add(item)
                    for opened in self._waiting.pop(item, ()):
                        frontier.append(rooms[opened.room].exits[opened.direction])
            for direction, beyond in room.exits.items():
                if beyond in queued or beyond in reached:
                    continue
                door = door_at(catalog, room_id, direction)
                if door and self._is_impassable(door):
                    self._waiting[door.lock.key].append(door)
                else:
                    queued.add(beyond)
                    frontier.append(beyond)
