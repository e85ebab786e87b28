"""The subcommands that use the simulator: `simulate` and `tune`."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from server.cli.options import (
    DataOption,
    JobsOption,
    JsonOption,
    PluginsOption,
    WorldOption,
    use_plugins,
)
from server.errors import OperatorError

if TYPE_CHECKING:
    from content.catalog.catalog import Catalog
    from world.simulation.setup.teams import ExistingCharacter

_SIDE = (
    "A creature's id, a reference character (warrior:5, dwarf-priest:12, mage:new), or a party "
    "(guardian:9+priest:9+mage:9)."
)
_PLAY = (
    "How A plays: fixed (one aggression and aim), tactics (standing orders), reflex (one answer "
    "to each thing that the foe shows) or attentive (it weighs the odds)."
)
_SEARCH = (
    "What is searched for: nothing, play (how to fight) or all (race, training, gear and potions "
    "too). Default: nothing for fixed play, and otherwise all."
)


def _repeatable(metavar: str, help_text: str) -> object:
    return typer.Option(metavar=metavar, help=f"{help_text} May be repeated.", show_default=False)


Texts = list[str] | None
CastOption = Annotated[Texts, _repeatable("SPELL", "A spell that A casts before the fight.")]
AnswerOption = Annotated[Texts, _repeatable("MOVE=COMMAND", "A's answer to one wind-up.")]
SetOption = Annotated[Texts, _repeatable("FIELD=VALUE", "A field of B, for this run only.")]
CharacterOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="A is this stored character, as it is.")
]
_SHARED_OPTIONS = {
    "search": Annotated[str | None, typer.Option(metavar="WHAT", help=_SEARCH)],
    "aggression": Annotated[
        int | None, typer.Option(metavar="N", help="A's aggression, 0 to 100.")
    ],
    "aim": Annotated[str | None, typer.Option(metavar="PART", help="A's aim, or none.")],
    "train": Annotated[Texts, _repeatable("SKILL=RANK", "A's rank in a skill, or max.")],
    "stat": Annotated[Texts, _repeatable("NAME=N", "One of A's statistics, as bought.")],
    "talent": Annotated[Texts, _repeatable("TALENT", "A talent that A has chosen.")],
    "carry": Annotated[Texts, _repeatable("ITEM=N", "What A carries or wears, or none.")],
    "tactic": Annotated[Texts, _repeatable("ORDER", "A standing order of A's, or none.")],
    "seed": Annotated[
        int | None, typer.Option(metavar="N", help="The same seed, the same fights (default: 1).")
    ],
}
"""The options of both commands. Each is a field of `SimulationArguments`."""


def _with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the shared options in place of a command's last parameter, which receives them."""
    *own, _ = signature(command).parameters.values()
    shared = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in _SHARED_OPTIONS.items()
    ]
    command.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    return command


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@_with_shared_options
def simulate(
    first: Annotated[str, typer.Argument(metavar="A", help=_SIDE)],
    second: Annotated[
        str | None, typer.Argument(metavar="B", help="The same, or a room for all that is in it.")
    ] = None,
    world: WorldOption = None,
    plugins: PluginsOption = None,
    play: Annotated[str, typer.Option(metavar="KIND", help=_PLAY)] = "fixed",
    cast: CastOption = None,
    answer: AnswerOption = None,
    character: CharacterOption = None,
    data: DataOption = None,
    set: SetOption = None,
    fights: Annotated[
        int | None, typer.Option(metavar="N", help="Fights for each figure (default: up to 1000).")
    ] = None,
    sweep: Annotated[
        bool | None,
        typer.Option(
            "--sweep/--no-sweep",
            help="Also try each aggression and aim (default: yes, but not with --json).",
            show_default=False,
        ),
    ] = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    **shared: Any,
) -> None:
    """Fight A against B many times, with the game's own code and no clock."""
    from server.cli.simulator_console import print_result, refusals_as_errors, run_task, world_files
    from server.simulation.arguments import SimulationArguments
    from server.simulation.tasks import simulate_task

    if character is None and not (first.strip() and second):
        raise OperatorError("Name two sides, as in `losttrail simulate warrior:5 wolf`.")
    if character is not None and second is not None:
        raise OperatorError("With --character, that character is A. Name only B.")
    use_plugins(plugins)
    _, files = world_files(world)
    with refusals_as_errors(files.catalog):
        arguments = SimulationArguments(
            party=first if character is None else _stored(files.catalog, character, data),
            foes=second or first,
            play=play,
            cast=cast or (),
            answer=answer or (),
            set=set or (),
            fights=fights,
            **_given(shared),
        )
        task = simulate_task(files, arguments, sweep=not as_json if sweep is None else sweep)
    print_result(run_task(task, jobs), as_json)


@_with_shared_options
def tune(
    creature: Annotated[
        str, typer.Argument(metavar="CREATURE", help="A creature, or a room for its strongest.")
    ],
    win: Annotated[str, typer.Option(metavar="RATE", help="The win rate to reach, such as 60%.")],
    world: WorldOption = None,
    plugins: PluginsOption = None,
    party: Annotated[
        str,
        typer.Option(
            "--as", metavar="A", help="Who fights (default: the first calling, at its level)."
        ),
    ] = "",
    play: Annotated[
        str,
        typer.Option(
            metavar="KIND", help="As for simulate (default: attentive for a boss, or else fixed)."
        ),
    ] = "",
    vary: Annotated[str, typer.Option(metavar="FIELD", help="health or damage.")] = "health",
    write: Annotated[bool, typer.Option("--write", help="Make the change in its file.")] = False,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    **shared: Any,
) -> None:
    """Find the health or damage at which a creature is beaten as often as you want."""
    from content.editing.editor import apply_edit
    from content.editing.file_writer import refuse_shipped
    from content.editing.operations import Set
    from server.cli.simulator_console import print_result, refusals_as_errors, run_task, world_files
    from server.simulation.arguments import SimulationArguments
    from server.simulation.tasks import tune_task

    use_plugins(plugins)
    folder, files = world_files(world)
    arguments = SimulationArguments(
        party=party.strip(),
        foes=creature,
        play=play,
        **_given(shared),
    )
    with refusals_as_errors(files.catalog):
        if write:
            refuse_shipped(folder)
        result = run_task(tune_task(files, arguments, win, vary), jobs)
        result.json["written"] = False
        try:
            if write and result.edits:
                edits = [Set("creature", *edit) for edit in result.edits]
                apply_edit(folder, files.catalog.packed_sources, edits)
                result.json["written"] = True
                result.blocks.append("Written. A running game takes it up with `reload`.")
        finally:
            print_result(result, as_json)
    if write and not result.edits:
        raise OperatorError("Nothing was written.")


def _stored(catalog: "Catalog", name: str, data: Path | None) -> "ExistingCharacter":
    """Read a character from the game's database, which may be in use and is left as it is."""
    from combat.dice import Dice
    from server.cli.database import read_stored_character
    from server.game.character_rows import character_from
    from server.store.errors import DamagedRecord
    from world.model.world import World
    from world.simulation.setup.characters import existing_character

    record = read_stored_character(data, name.strip().capitalize())
    try:
        character = character_from(World(catalog, Dice(0)), record)
    except DamagedRecord as error:
        raise OperatorError(f"{error}.") from None
    return existing_character(catalog, character.name, character)
