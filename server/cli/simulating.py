"""The `simulate` verb."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from server.cli.options import JsonOption, WorldOption
from server.errors import OperatorError

_SIDE = (
    "A creature's id, a reference character (warrior:5, dwarf-priest:12, mage:new), or a party "
    "(guardian:9+priest:9+mage:9)."
)
_PLAY = (
    "How A plays: fixed (one aggression and aim), tactics (the best standing orders) or attentive "
    "(it reads the screen, and answers)."
)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """On a terminal only, and gone when the work is done."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def simulate(
    challenger: Annotated[str, typer.Argument(metavar="A", help=_SIDE)],
    foe: Annotated[
        str, typer.Argument(metavar="B", help="The same, or a room for all that is in it.")
    ],
    world: WorldOption = None,
    aggression: Annotated[
        int | None, typer.Option(metavar="N", help="A's aggression, 0 to 100 (default: its own).")
    ] = None,
    aim: Annotated[
        str | None, typer.Option(metavar="PART", help="A's aim, or none (default: its own).")
    ] = None,
    play: Annotated[str, typer.Option(metavar="KIND", help=_PLAY)] = "fixed",
    fights: Annotated[int, typer.Option(metavar="N", help="Fights for each figure.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed, the same fights.")] = 1,
    sweep: Annotated[
        bool | None,
        typer.Option(
            "--sweep/--no-sweep",
            help="Also try each aggression and aim (default: yes, but not with --json).",
            show_default=False,
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Fight A against B many times, with the game's own code and no clock."""
    from content.loading.loader import SHIPPED_WORLD, BrokenWorld, load_world
    from server.settings import read_settings
    from server.simulation.simulation import simulation_json, simulation_text
    from world.model.refusal import Refusal
    from world.simulation import simulator

    sweep = not as_json if sweep is None else sweep
    try:
        catalog = load_world(read_settings(world=world).world or SHIPPED_WORLD)
        with progress_bar("Fighting") as progress:
            result = simulator.simulate(
                catalog, challenger, foe, aggression, aim, fights, seed, sweep, progress, play
            )
    except (BrokenWorld, Refusal) as fault:
        raise OperatorError(str(fault)) from None
    typer.echo(
        json.dumps(simulation_json(result), indent=2) if as_json else simulation_text(result)
    )
