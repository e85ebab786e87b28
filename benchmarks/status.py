"""Reading the server's tick lateness and checkpoint age from the admin's `status` command."""

import re

from benchmarks.client import LoadClient
from benchmarks.report import InvalidRun
from combat.record import Record


class ServerStatus(Record, frozen=True):
    """Figures from `status`, in seconds. Lateness is over the last minute."""

    lateness_p99: float
    worst_lateness: float
    checkpoint_age: float


async def read_status(admin: LoadClient) -> ServerStatus:
    await admin.ask("status", "Saving: ")
    text = admin.last_reply.decode(errors="replace")

    def seconds(label: str) -> float:
        found = re.search(rf"{label}: ([\d.]+) (m?s)", text)
        if found is None:
            raise InvalidRun(f"`status` gives no {label}: {text!r}")
        return float(found[1]) / (1000 if found[2] == "ms" else 1)

    return ServerStatus(
        *map(seconds, ("Tick lateness p99", "Tick lateness worst", "Checkpoint age"))
    )
