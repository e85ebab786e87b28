"""The checks of a world that need to know the game's commands."""

from collections.abc import Iterator
from typing import Literal

from content.catalog.catalog import Catalog
from content.checks import ContentWarning, world_warning
from content.loading.loader import load_base
from content.schema.world_heading import VICTORY
from content.text.suggestions import closest_match, suggestion_clause


def _command_names(catalog: Catalog, role: Literal["player", "admin"] = "player") -> dict[str, str]:
    """Map each standard word that a role can type, or a plugin's name for one, to its command."""
    # Importing every command takes a while, and a plain world needs none of these checks.
    from server.commands.framework.registry import command_table
    from server.commands.framework.table import plugin_commands
    from server.game.account import outranks

    names = {word: command.name for word, command in command_table().words[role].items()}
    for command in plugin_commands(catalog.base):
        if not outranks(command.role, role):
            names |= dict.fromkeys((command.name, *command.aliases), command.name)
    return names


def endless_lessons(catalog: Catalog) -> Iterator[ContentWarning]:
    """Warn of tutorial lessons that wait for a command that does not exist."""
    for name, lesson in catalog.heading.lessons.items():
        field, until = ("goal", lesson.goal.command) if lesson.goal else ("until", lesson.until)
        others = () if lesson.goal else (VICTORY,)
        if until and until not in others and (meant := _command_names(catalog).get(until)) != until:
            meant = meant or closest_match(until, {*others, *_command_names(catalog).values()})
            advice = suggestion_clause(meant)
            message = f"the lesson never ends, for `{until}` is not a command's full name{advice}"
            yield world_warning("lessons that never end", message, "lessons", name, field)


def hidden_socials(catalog: Catalog) -> Iterator[ContentWarning]:
    """Warn of a world's socials whose names already run a command."""
    for name in catalog.base.socials.keys() - load_base(catalog.heading.base).socials.keys():
        if command := _command_names(catalog).get(name):
            message = f"`{name}` is short for the command `{command}`, so it takes `socials {name}`"
            yield world_warning("socials that a command hides", message, "socials", name)


def hidden_maneuvers(catalog: Catalog) -> Iterator[ContentWarning]:
    """Warn of a world's maneuvers whose names already run a command."""
    for name in sorted(
        catalog.base.maneuvers.keys() - load_base(catalog.heading.base).maneuvers.keys()
    ):
        if command := _command_names(catalog).get(name) or _command_names(catalog, "admin").get(
            name
        ):
            whom = "" if name in _command_names(catalog) else " for staff"
            message = f"`{name}` calls the command `{command}`{whom}, so it takes `maneuver {name}`"
            yield world_warning("maneuvers that a command hides", message, "moves", name)


def clashing_command_names(catalog: Catalog) -> Iterator[ContentWarning]:
    """Warn of a world's name for a command that is also a word for another command."""
    for name, own in catalog.base.own_words.commands.items():
        other = _command_names(catalog).get(own) or _command_names(catalog, "admin").get(own)
        if other and other != name:
            if other != own:
                message = f"`{own}` now runs `{name}`, and is no longer a word for `{other}`"
            else:
                whom = "" if own in _command_names(catalog) else " for staff"
                message = f"`{own}` is another command{whom}, so it takes `{name}` to run this one"
            term = name if name in catalog.base.terms else name[:-1]
            yield world_warning("command names that clash", message, "terms", term)


SERVER_CHECKS = (endless_lessons, clashing_command_names, hidden_socials, hidden_maneuvers)
