"""Players' habits and triggers depend on abbreviations, so a new command may take over none."""

from pathlib import Path

from server.commands.framework.registry import command_table
from server.game.account import ROLES
from tests.server.playground import shipped

LINES = Path(__file__).with_name("released_words.txt").read_text().splitlines()[1:]


def test_every_released_word_still_leads_to_its_command():
    table, released = command_table().in_world(shipped().base), {}
    for role in ROLES:
        for line in LINES:
            lowest_role, command, *words = line.replace(":", "").split()
            if lowest_role == role:
                released |= dict.fromkeys(words, command)
        today = {word: command.name for word, command in table.words[role].items()}
        # The one exception is among the changelog's upgrade steps, and needs the plugin `board`.
        assert {word: today.get(word) for word in released} == released | {"board": "board"}
        assert command_table().words[role]["board"].name == released["board"]
    assert len(released) > 300
