"""The map that the player draws from Room.Info as it walks."""

from dataclasses import dataclass, field


@dataclass
class Place:
    area: str
    exits: dict[str, int]
    beings: list[str] = field(default_factory=list)
    """Who was here when last seen."""
    usual: set[str] = field(default_factory=set)
    """Everyone ever seen here."""
    seen_at: float = 0


class Chart:
    def __init__(self):
        self.places = {}

    def note(self, room, beings, now):
        """It leaves doors alone, since the way on is never behind one."""
        exits = {way: to for way, to in room["exits"].items() if way not in room.get("doors", ())}
        place = self.places.setdefault(room["num"], Place(room["area"], exits))
        place.beings, place.seen_at = beings, now
        place.usual.update(beings)
        return place

    def routes(self, start):
        """The moves to each room known of, entered or not, nearest first."""
        routes, frontier = {start: ""}, [start]
        for number in frontier:
            if place := self.places.get(number):
                for move, beyond in place.exits.items():
                    if beyond not in routes:
                        routes[beyond] = routes[number] + move
                        frontier.append(beyond)
        return routes

    def unentered(self, area):
        """Rooms that an exit of the area leads to."""
        return {
            beyond
            for place in self.places.values()
            if place.area == area
            for beyond in place.exits.values()
            if beyond not in self.places
        }
