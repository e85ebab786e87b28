"""How the server is doing, for admins and monitors."""

import time
from dataclasses import dataclass

import psutil

from server.game.game_time import GameTime
from server.game.roster import Roster
from server.game.sessions import Sessions
from server.game.ticker import Ticker
from server.screen.text import spoken_time
from server.store.checkpointer import Checkpointer
from world.state import World


@dataclass(frozen=True)
class Status:
    world: World
    roster: Roster
    sessions: Sessions
    ticker: Ticker
    checkpointer: Checkpointer
    game_time: GameTime

    def rows(self) -> list[tuple[str, str]]:
        checkpointer = self.checkpointer
        lateness = sorted(self.ticker.lateness) or [0.0]
        fights = sum(
            actor.target.target is not actor or actor.id < actor.target.id
            for actor in self.world.actors.values()
            if actor.target
        )
        figures = {
            "Players": len(self.roster.by_id),
            "Connections": len(self.sessions),
            "Fights": fights,
            "Tick lateness p99": f"{lateness[(len(lateness) * 99 - 1) // 100] * 1000:.1f} ms",
            "Tick lateness worst": f"{lateness[-1] * 1000:.1f} ms",
            "Checkpoint age": f"{time.monotonic() - checkpointer.landed_at:.1f} s",
            "Memory": f"{psutil.Process().memory_info().rss / 1e6:.0f} MB",
            "Uptime": spoken_time(self.game_time.now() - self.game_time.started_at),
            "Saving": f"failing: {checkpointer.trouble}" if checkpointer.trouble else "working",
        }
        return [(label, str(figure)) for label, figure in figures.items()]
