"""The map that the player draws from Room.Info as it walks."""

from dataclasses import dataclass, field


@dataclass
class Place:
    name: str
    area: str
    exits: dict[str, int]
    beings: list[str] = field(default_factory=list)
    """Who was here when last seen."""
    usual: set[str] = field(default_factory=set)
    """Everyone ever seen here."""
    seen_at: float = 0


class ExploredMap:
    def __init__(self):
        self.places = {}
        self.waypoints = {}
        """Their rooms, by the command that travels there."""
        self._routes = {}

    def note(self, room, beings, now):
        """Record a room from Room.Info. Doors are ignored, unless flight has led behind one."""
        if room["num"] not in self.places:
            doors = room.get("doors", ())
            exits = {move: beyond for move, beyond in room["exits"].items() if move not in doors}
            self.places[room["num"]] = Place(room["name"], room["area"], exits or room["exits"])
            self._routes.clear()
        place = self.places[room["num"]]
        place.beings, place.seen_at = beings, now
        place.usual.update(beings)
        return place

    def note_waypoints(self, names):
        for number, place in self.places.items():
            if place.name in names:
                self.waypoints[f"travel to {place.name}"] = number
        self._routes.clear()

    def ways_from(self, number):
        """Return the room that each move from this room leads to."""
        exits = self.places[number].exits if number in self.places else {}
        return exits | self.waypoints if number in self.waypoints.values() else exits

    def routes(self, start):
        """Return the moves to each known room, entered or not, nearest first."""
        if start not in self._routes:
            routes, frontier = {start: ()}, [start]
            for number in frontier:
                for move, beyond in self.ways_from(number).items():
                    if beyond not in routes:
                        routes[beyond] = (*routes[number], move)
                        frontier.append(beyond)
            self._routes[start] = routes
        return self._routes[start]

    def unentered(self, area):
        """Return the rooms that an exit of the area leads to and that have not been entered."""
        return {
            beyond
            for place in self.places.values()
            if place.area == area
            for beyond in place.exits.values()
            if beyond not in self.places
        }
