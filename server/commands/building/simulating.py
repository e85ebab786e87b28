"""The `simulate` and `tune` commands: the simulator, on the running world."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from content.catalog.catalog import zone_of
from content.editing.operations import Set
from server.building.service import BuildService
from server.building.simulations import run_simulation
from server.commands.building.definition_lookup import HERE, definitions_with_id, find_definition
from server.commands.building.edit import check_editable, check_granted_to, edit
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import whole_number
from server.simulation.arguments import SimulationArguments
from server.simulation.report_blocks import Bar, Block, LabelledLines, ReportTable
from server.simulation.sides import ROOM_PREFIX
from server.simulation.tasks import (
    SimulatorTask,
    TaskResult,
    simulate_task,
    tune_task,
    verdict_task,
)
from server.simulation.worker_pool import Progress
from world.model.refusal import Refusal
from world.simulation.setup.characters import existing_character
from world.simulation.setup.teams import ExistingCharacter

MOST_FIGHTS = 10_000
WIDTH_FOR_BARS = 80
ME = "me"

_NUMBERS = ("aggression", "fights", "seed")
_LISTS = ("train", "stat", "talent", "carry", "tactic", "cast", "answer", "set")
_SWITCHES = ("sweep", "write")
_OF_BOTH = (
    "play",
    "search",
    "aggression",
    "aim",
    "seed",
    "train",
    "stat",
    "talent",
    "carry",
    "tactic",
)
_OF_SIMULATE = (*_OF_BOTH, "fights", "cast", "answer", "set", "sweep")
_OF_TUNE = (*_OF_BOTH, "win", "as", "vary", "write")
_WORD = re.compile(r'(?:"[^"]*"|\S)+')


@dataclass(frozen=True)
class TypedLine:
    """A command's words: those that come before its first option, and its options by name."""

    leading: list[str]
    options: dict[str, Any]


@command("Building", role="builder", audited=False)
async def simulate(player: Player, text: str, build_service: BuildService) -> None:
    """Fight a creature many times with the game's own code, and judge it against its level. Name
    two sides for any other pairing: the first may be a party or `me`, and the second a room. The
    play is fixed, tactics, reflex or attentive, and `sweep` tries each aggression and aim. The
    other options are those of `losttrail simulate`.

        simulate wolf
        simulate wolf sweep
        simulate king set health=480
        simulate me wolf
        simulate dwarf-priest:4 wolf aggression 70 aim head
        simulate warrior:9 king train attack=max carry red-tonic=5 tactic "quaff red below 50%"
        simulate guardian:9+priest:9+mage:9 here play attentive
        simulate wolf bear fights 5000 seed 2
    """
    typed = _read_line("simulate", text, _OF_SIMULATE)
    sides = [word for word in typed.leading if word not in ("vs", "against")]
    if not 1 <= len(sides) <= 2:
        raise Refusal("simulate-usage")
    sweep = typed.options.pop("sweep", False)
    if not 1 <= typed.options.get("fights", 1) <= MOST_FIGHTS:
        raise Refusal("simulate-too-many-fights", most=f"{MOST_FIGHTS:,}")
    party = _party(player, sides[0]) if len(sides) == 2 else ""
    arguments = SimulationArguments(party=party, foes=_side(player, sides[-1]), **typed.options)
    is_one_creature = not party and arguments.foes in player.world.catalog.creatures
    wants_verdict = is_one_creature and typed.options.keys() <= {"fights", "seed", "set"}
    make_task = verdict_task if wants_verdict else simulate_task
    await _run(player, build_service, make_task, arguments, sweep)


@command("Building", role="builder", in_full=True)
async def tune(player: Player, text: str, build_service: BuildService) -> None:
    """Find the health at which a creature is beaten as often as you want, or with `vary damage`
    its damage. A boss is tuned for attentive play, and any other for its usual fight. `write`
    makes the change, and `undo` takes it back. `simulate` has the other options.

        tune wolf 85%
        tune king 60% write
        tune king 70% as mage:6 play reflex vary damage
    """
    typed = _read_line("tune", text, _OF_TUNE)
    options, rates = typed.options, typed.leading[1:]
    if "win" in options:
        rates.append(options.pop("win"))
    if len(rates) != 1:
        raise Refusal("tune-usage")
    vary, writes = options.pop("vary", "health"), options.pop("write", False)
    party = _party(player, options.pop("as")) if "as" in options else ""
    foes = _side(player, typed.leading[0])
    if writes:
        check_editable(build_service)
        check_granted_to(player, zone_of(foes.removeprefix(ROOM_PREFIX)))
    arguments = replace(SimulationArguments(party=party, foes=foes, play=""), **options)
    result = await _run(player, build_service, tune_task, arguments, rates[0], vary)
    if writes and not result.edits:
        raise Refusal("tune-not-written")
    if writes:
        await edit(player, build_service, *(Set("creature", *change) for change in result.edits))
        return
    for creature, path, value in result.edits:
        player.tell("tune-how-to-write", creature=creature, field=path, value=value)


def _read_line(command_name: str, text: str, known: tuple[str, ...]) -> TypedLine:
    """Split a line at its options. Quotes keep a word of a value from being read as an option."""
    joined = "+".join(part.strip() for part in text.lower().split("+"))
    words = [word.removeprefix("--") for word in _WORD.findall(joined)]
    starts = [place for place, word in enumerate(words) if place and word in known]
    options: dict[str, Any] = {}
    for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
        option, value = words[start], " ".join(words[start + 1 : end]).replace('"', "")
        if option in _SWITCHES:
            if value:
                raise Refusal("simulate-takes-nothing", option=option, command=command_name)
            options[option] = True
        elif option in _NUMBERS:
            options[option] = whole_number(value.removesuffix("%"))
            if options[option] is None:
                raise Refusal("simulate-needs-number", option=option, command=command_name)
        elif not value:
            raise Refusal("simulate-needs-value", option=option, command=command_name)
        else:
            options[option] = (*options.get(option, ()), value) if option in _LISTS else value
    return TypedLine(words[: starts[0]] if starts else words, options)


def _party(player: Player, word: str) -> str | ExistingCharacter:
    if word == ME:
        return existing_character(player.world.catalog, player.name, player.character)
    return _side(player, word)


def _side(player: Player, text: str) -> str:
    """Put full ids in place of the words that mean something in the builder's room or zone."""
    return "+".join(_member(player, word) for word in text.split("+"))


def _member(player: Player, word: str) -> str:
    if ":" in word or word in player.world.base.callings:
        return word  # The simulator explains whatever is wrong with a reference character.
    is_creature = word != HERE and definitions_with_id(player, word, ("creature",))
    if not is_creature and definitions_with_id(player, word, ("room",)):
        return ROOM_PREFIX + find_definition(player, word, ("room",)).id
    return find_definition(player, word, ("creature",)).id


async def _run(
    player: Player,
    build_service: BuildService,
    make_task: Callable[..., SimulatorTask],
    *arguments: object,
) -> TaskResult:
    """Make a task, run it in the background, and show its report."""
    result = await run_simulation(build_service, progress_reporter(player), make_task, *arguments)
    show_blocks(player, result.blocks)
    return result


def progress_reporter(player: Player) -> Progress:
    return lambda stage, done, total: player.tell("simulate-progress", stage=stage)


def show_blocks(player: Player, blocks: list[Block]) -> None:
    for index, block in enumerate(blocks):
        if index:
            player.write("")
        _show(player, block)


def _show(player: Player, block: Block) -> None:
    display = player.display
    if isinstance(block, ReportTable):
        has_bars = not display.screen_reader and display.width >= WIDTH_FOR_BARS

        def cell_text(cell: str | Bar) -> str:
            if isinstance(cell, Bar):
                return cell.drawn("#", ".") if has_bars else ""
            return _spoken(cell) if display.screen_reader else cell

        player.table(block.headings, [[cell_text(cell) for cell in row] for row in block.rows])
        return
    lines = (
        _labelled(block, display.screen_reader)
        if isinstance(block, LabelledLines)
        else block.split("\n")
    )
    if display.screen_reader:
        lines = [f"{_spoken(line).removesuffix('.')}." for line in lines]
    player.write("\n".join(lines))


def _labelled(block: LabelledLines, is_spoken: bool) -> list[str]:
    if is_spoken:
        lines = [f"{label}: {text}" for label, text in block.rows]
    else:
        width = max((len(label) for label, _ in block.rows), default=0)
        indent = "  " if block.title else ""
        lines = [f"{indent}{label:<{width}}  {text}" for label, text in block.rows]
    return [*block.title.splitlines(), *lines]


def _spoken(text: str) -> str:
    """Put words in place of the signs that a screen reader would spell out or skip."""
    for sign, words in (("±", "give or take "), (" |", ","), ("[", ""), ("]", ","), ("->", "to")):
        text = text.replace(sign, words)
    return " ".join(text.split())
