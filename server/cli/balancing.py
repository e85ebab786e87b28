"""The work of `check --balance`, spread over every core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

import typer

from content.catalog.catalog import Catalog
from content.text.phrases import counted
from server.child_processes import SPAWN_CONTEXT, exit_with_parent, interrupts_held
from server.cli.simulating import progress_bar
from server.errors import OperatorError
from server.garbage_collection import pace_for_simulation
from server.simulation.balance import balance_json, balance_text
from world.model.refusal import Refusal
from world.simulation.balance.measures import Balance, judge
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.balance.world_report import Job, survey

_catalog: Catalog
"""A worker's copy of the world, sent once."""


def _start_worker(catalog: Catalog) -> None:
    global _catalog
    _catalog = catalog
    exit_with_parent()
    pace_for_simulation()


def _run_in_worker(job: Job) -> object:
    return job(_catalog)


def measure_balance(catalog: Catalog, only: Sequence[str] = ()) -> Balance:
    pool = ProcessPoolExecutor(
        mp_context=SPAWN_CONTEXT, initializer=_start_worker, initargs=(catalog,)
    )

    def run(jobs: list[Job]) -> Iterator[object]:
        with interrupts_held():  # The pool starts its workers as it is given work.
            answers = pool.map(_run_in_worker, jobs)
        with progress_bar("Fighting") as progress:
            for done, answer in enumerate(answers, 1):
                progress(done, len(jobs))
                yield answer

    try:
        return judge(survey(catalog, run, SampleSizes(), only))
    except Refusal as refusal:
        raise OperatorError(str(refusal)) from None
    finally:
        pool.shutdown(cancel_futures=True)


def as_json(catalog: Catalog, only: Sequence[str]) -> dict[str, object]:
    return balance_json(measure_balance(catalog, only))


def show(catalog: Catalog, only: Sequence[str]) -> None:
    balance = measure_balance(catalog, only)
    failures = sum(measure.holds is False for measure in balance.measures)
    typer.echo(f"\n{balance_text(balance)}\n")
    verdict = f"{counted(len(balance.problems), 'problem')}, {counted(failures, 'target')} missed"
    typer.secho(f"Balance: {verdict}.", fg="green" if balance.holds else "yellow")
