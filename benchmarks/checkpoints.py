"""Times one checkpoint's write, as the store does it and with a row of parameters at a time.

python -m benchmarks.checkpoints [URL of an empty PostgreSQL database]
"""

import statistics
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from benchmarks.characters import base_catalog, model_character
from server.settings import Settings
from server.store import bulk
from server.store.checkpoint_records import Row
from server.store.store import Store
from server.store.tables import Vitals

PLAYERS = 5000
ROUNDS = 5
LONGEST_SECONDS = 5

Upsert = Callable[[Connection, Table, list[Row]], None]


def row_by_row(connection: Connection, table: Table, rows: list[Row]) -> None:
    insert = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)
    changes = {each: insert.excluded[each.name] for each in table.columns if not each.primary_key}
    connection.execute(insert.on_conflict_do_update(None, table.primary_key, set_=changes), rows)


def seconds_to_write(store: Store, upsert: Upsert, rows: list[Row], busy: bool) -> float:
    """Time one write of the rows on another thread.

    With `busy`, this thread runs Python meanwhile, as a game under load does.
    """

    def write() -> None:
        with store.database.writer.begin() as connection:
            upsert(connection, Vitals.table(), rows)

    writer = threading.Thread(target=write)
    began = time.perf_counter()
    writer.start()
    while busy and writer.is_alive() and time.perf_counter() - began < LONGEST_SECONDS:
        sum(range(1000))
    writer.join()
    return time.perf_counter() - began


def main(url: str | None = None) -> None:
    vitals = model_character(base_catalog()).vitals
    rows = [vitals | {"name": f"Player{number}"} for number in range(PLAYERS)]
    with (
        TemporaryDirectory() as folder,
        closing(Store.open(Settings(data=Path(folder), database_url=url))) as store,
    ):
        for busy in (False, True):
            for name, upsert in (("one JSON parameter", bulk.upsert), ("row by row", row_by_row)):
                times = [seconds_to_write(store, upsert, rows, busy) * 1000 for _ in range(ROUNDS)]
                print(
                    f"{'busy' if busy else 'idle'} game, {name}: "
                    f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
