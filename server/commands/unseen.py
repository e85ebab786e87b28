"""Which commands the unseen may use: those that no one in the room could notice."""

from server.commands.table import Command
from world.refusal import Refusal

_TOPICS = frozenset(
    ("Moving", "Looking", "Character", "Talking", "Settings", "Account", "Building", "Admin")
)
_BUT_NOT = frozenset(
    ("open", "close", "lock", "unlock", "read", "train", "say", "emote", "socials")
)
_AND_ALSO = frozenset(("inventory", "equipment", "list", "odds", "quests", "records"))


def check_unnoticed(command: Command) -> None:
    if command.name not in _AND_ALSO and (command.topic not in _TOPICS or command.name in _BUT_NOT):
        raise Refusal("You can't do that while you are unseen. `unseen off` first.")
