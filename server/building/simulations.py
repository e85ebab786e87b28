"""Runs builders' simulations of the running world, one at a time and in the background."""

import asyncio
import pickle
from collections.abc import Callable

from content.editing.publishing import Publication
from content.editing.review import Review
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused
from content.loading.loader import WorldFiles
from server.building.service import BuildService
from server.simulation.background import run_in_background
from server.simulation.cache import cache_folder
from server.simulation.tasks import SimulatorTask, TaskResult, balance_task
from server.simulation.worker_pool import Progress
from world.model.refusal import Refusal

MOST_SECONDS = 180


async def run_simulation(
    service: BuildService,
    progress: Progress,
    make_task: Callable[..., SimulatorTask],
    *arguments: object,
) -> TaskResult:
    """Make a task from the running world's files and these arguments, and run it."""
    if service.simulating.locked():
        raise Refusal("simulate-busy")
    async with service.simulating:
        task = await service.query(_pickled_task, make_task, *arguments)
        try:
            async with asyncio.timeout(MOST_SECONDS):
                return await run_in_background(task, cache_folder(service.settings), progress)
        except TimeoutError:
            raise Refusal("simulate-timed-out", seconds=MOST_SECONDS) from None


async def balance_of(service: BuildService, review: Review, progress: Progress) -> TaskResult:
    """Judge a review's `creatures` as `check --balance` would once they were published."""
    return await run_simulation(
        service, progress, _published_balance, review.zone, review.creatures
    )


@collector_paused()
def _pickled_task(
    running: PackedSources, make_task: Callable[..., SimulatorTask], *arguments: object
) -> bytes:
    return pickle.dumps(make_task(worker_files.running(running), *arguments))


def _published_balance(running: WorldFiles, zone: str, creatures: list[str]) -> SimulatorTask:
    return balance_task(Publication(running, zone).files().catalog, creatures)
