"""A game on a world in a folder, whose content jobs run in this process."""

from contextlib import asynccontextmanager

from content.loading.loader import load_world
from server.building.worker import run_job
from tests.helpers import write_world
from tests.server.harness import WORLD, running


class WorkerAtHand:
    is_running, has_checked = True, False

    async def run(self, job, *arguments):
        answer = run_job(job, arguments)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self):
        pass


@asynccontextmanager
async def building(folder, texts=WORLD, name="Bea"):
    """Gives a builder's terminal. With no texts, the world is as the folder has it."""
    world = write_world(folder / "world", texts)
    async with running(folder / "data", load_world(world), world=world) as stage:
        stage.game.build_service.worker = WorkerAtHand()
        yield await stage.sign_up(name, role="builder", gmcp=True, width=200)


def rewrite(builder, old, new, file="zones/cellar.yaml"):
    path = builder.stage.game.build_service.folder / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
