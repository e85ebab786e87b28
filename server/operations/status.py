"""Measures the server's health, for admins and monitoring tools."""

import os
import time
from dataclasses import dataclass, field

import psutil

from server import wire
from server.game.game_time import GameTime
from server.game.roster import Roster
from server.game.sessions import Sessions
from server.game.ticker import Ticker
from server.logs import ERRORS
from server.operations.backups import Backups
from server.screen.text import spoken_time
from server.store.checkpointer import Checkpointer
from server.store.outage_saver import OutageSaver
from server.version import installed_version
from world.model.world import World


@dataclass(frozen=True)
class StatusReporter:
    """Gathers the figures that `status` shows, in the game and on the command line."""

    world: World
    roster: Roster
    sessions: Sessions
    ticker: Ticker
    checkpointer: Checkpointer
    outage_saver: OutageSaver
    game_time: GameTime
    backups: Backups
    processes: list[int] = field(default_factory=lambda: [os.getpid()])
    """The ids of the processes whose memory is counted."""

    def report(self) -> wire.Status:
        trouble = self.checkpointer.failure
        lateness = sorted(self.ticker.lateness) or [0.0]
        p99, worst = lateness[(len(lateness) * 99 - 1) // 100], lateness[-1]
        age = time.monotonic() - self.checkpointer.committed_at
        memory = sum(psutil.Process(pid).memory_info().rss for pid in self.processes)
        uptime = self.game_time.now() - self.game_time.started_at
        backup_age = self.backups.age()
        players, connections = len(self.roster.by_id), len(self.sessions)
        fights = sum(
            actor.combat.target.combat.target is not actor or actor.id < actor.combat.target.id
            for actor in self.world.actors.values()
            if actor.combat.target
        )
        rows = [
            ("Version", installed_version()),
            ("Players", str(players)),
            ("Connections", str(connections)),
            ("Fights", str(fights)),
            ("Tick lateness p99", f"{p99 * 1000:.1f} ms"),
            ("Tick lateness worst", f"{worst * 1000:.1f} ms"),
            ("Checkpoint age", f"{age:.1f} s"),
            ("Memory", f"{memory / 1e6:.0f} MB"),
            ("Uptime", spoken_time(uptime)),
            ("Saving", f"failing: {trouble}" if trouble else "working"),
        ]
        if trouble:
            rows.append(("Rescue file", self.outage_saver.summary()))
        rows.append(("Last backup", self.backups.summary()))
        figures = {
            "backup": int(self.backups.failure is None),
            "players": players,
            "connections": connections,
            "fights": fights,
            "tick_lateness_p99_seconds": round(p99, 4),
            "tick_lateness_worst_seconds": round(worst, 4),
            "checkpoint_age_seconds": round(age, 1),
            "memory_bytes": memory,
            "uptime_seconds": uptime,
            "errors": ERRORS.count,
        }
        if backup_age is not None:
            figures["backup_age_seconds"] = backup_age
        return wire.Status(not trouble, rows, figures, installed_version())

    def rows(self) -> list[tuple[str, str]]:
        return self.report().rows
