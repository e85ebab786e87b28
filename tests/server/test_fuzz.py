"""Whatever several players type, nothing faults and every reply is clean and ends in a prompt."""

import asyncio
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from server.commands.framework.registry import command_table
from server.gateway.line_assembler import strip_controls
from tests.helpers import PASSWORD, examples
from tests.server.harness import running
from tests.server.playground import TOUR, catalog

COLOUR = re.compile("\x1b\\[[0-9;]+m")
COMMANDS = [command.name for command in command_table().open_to("player")]
ODDITIES = """all all. all.tonic 2.rat 0.rat 999999.rat rat ogre wolf corpse 2.corpse corpses me ann
bob cal keeper cleaver tonic sword coins from to at in on off none north e head eye left spark mend
flee below 50% health remove clear leave skip attack 0 1 -1 3 100 99999999999999 ² ٣ . ; $* ! ' " %
%h %F {} {0} {actor} [hit] ` \\ 漢字 İ ß \u0301"""
WORDS = ODDITIES.split()
PLAYERS = {
    "Ann": {"calling": "warrior", "colour": True, "gmcp": True},
    "Bob": {"calling": "priest", "screen_reader": True},
    "Cal": {"calling": "mage", "width": 20},
}

arguments = some.lists(some.sampled_from(WORDS) | some.text(max_size=8), max_size=4)
wild_lines = some.builds(
    lambda command, words: strip_controls(" ".join((command, *words))),
    some.sampled_from([*COMMANDS, "", "!", "'", ":"]),
    arguments,
)
steps = some.tuples(
    some.sampled_from(list(PLAYERS)),
    wild_lines | some.sampled_from([*TOUR, "kill ogre", "east", "west", "kill wolf"]),
    some.sampled_from([0, 0, 0, 0, 0.3, 3]),
)


async def type_and_check(terminal, line):
    before = len(terminal.outputs)
    await terminal.type(line)
    while terminal.outputs[-1].hide_input:  # Quit, password and delete all go through.
        await terminal.type(PASSWORD)
    assert terminal.closed or any(output.prompt for output in terminal.outputs[before:]), line


async def play(data, script):
    async with running(data, catalog()) as stage:
        terminals = {name: await stage.sign_up(name, **client) for name, client in PLAYERS.items()}
        for name, line, seconds in script:
            if terminals[name].closed:
                known = await stage.game.roster.record(name)
                terminals[name] = await (stage.log_in if known else stage.sign_up)(name)
            await type_and_check(terminals[name], line)
            await stage.pass_time(seconds)
        assert await stage.game.roster.save()
        for terminal in stage.terminals.values():
            text = COLOUR.sub("", "".join(output.text for output in terminal.outputs))
            assert not re.search("[\x00-\x1f\x7f-\x9f]", text.replace("\r\n", ""))


@settings(max_examples=examples(8), suppress_health_check=list(HealthCheck))
@given(script=some.lists(steps, min_size=80, max_size=80))
def test_fuzz_typed_lines(tmp_path_factory, logs, script):
    logs.clear()
    asyncio.run(play(tmp_path_factory.mktemp("fuzz"), script))
    assert [entry for entry in logs if entry["log_level"] in ("error", "exception")] == []


def test_fuzz_every_command_with_every_odd_word(tmp_path):
    asking = ("quit", "save", "password", "delete")
    commands = [command for command in COMMANDS if command not in asking]
    asyncio.run(
        play(tmp_path, [("Ann", f"{name} {word}", 0) for name in commands for word in WORDS])
    )
