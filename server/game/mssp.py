"""Supplies the figures about the game that MUD listing sites ask for through MSSP."""

from dataclasses import dataclass

from server.screen.outbox import Outbox
from server.version import installed_version
from server.wire import Listing
from world.model.world import World


@dataclass(eq=False)
class MsspReporter:
    """Sends the gateway the game's MSSP variables whenever they change."""

    _world: World
    _outbox: Outbox
    _started_at: int
    _sent: Listing | None = None

    def send_if_changed(self) -> None:
        catalog = self._world.catalog
        open_counts = catalog.open_counts
        figures = {
            "NAME": catalog.heading.name,
            "PLAYERS": self._world.places.visitors.total(),
            "UPTIME": self._started_at,
            "CODEBASE": f"Losttrail {installed_version()}",
            "AREAS": open_counts["zones"],
            "ROOMS": open_counts["rooms"],
            "MOBILES": open_counts["creatures"],
            "OBJECTS": open_counts["items"],
            "LEVELS": catalog.base.growth.highest_level,
            "RACES": len(catalog.base.races),
            **dict.fromkeys(("ANSI", "GMCP", "MCCP", "UTF-8"), 1),
        }
        variables = {name: str(value) for name, value in figures.items()}
        listing = Listing(variables, catalog.heading.page.theme, catalog.heading.page.emblem)
        if listing != self._sent:
            self._sent = listing
            self._outbox.post(listing)
