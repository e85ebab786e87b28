"""Refuses a plugin's command whose name is a word that already does something."""

from content.catalog.catalog import Catalog
from content.loading.loader import load_base
from content.text.errors import BrokenWorld, ContentError
from server.commands.framework.registry import command_table
from server.commands.framework.table import OPEN_TO_PLUGINS
from server.game.account import ROLES


def check_plugin_commands(catalog: Catalog) -> None:
    """Raise BrokenWorld if a name or an alias is one of our words, or an earlier plugin's.

    A world's own socials and maneuvers are left to `check`'s warnings, so that no builder's edit
    can keep the game from starting.
    """
    base = catalog.base
    claims = {name: at for (kind, name), at in base.registry.origins.items() if kind == "command"}
    if not claims:
        return
    table, shipped = command_table(), load_base(catalog.heading.base)
    gestures = {*base.socials, *base.maneuvers} & {*shipped.socials, *shipped.maneuvers}
    meanings = {word: word for word in (*gestures, *table.unlisted)}
    for role in ROLES:
        meanings |= {word: command.name for word, command in table.words[role].items()}
    for word in OPEN_TO_PLUGINS:
        del meanings[word]
    errors, earlier = [], list[str]()
    for word, origin in claims.items():
        longer = (one for one in earlier if one.startswith(word) and one in base.registry.commands)
        others = (one for one in longer if claims[one].plugin != origin.plugin)
        if meant := meanings.get(word) or next(others, None):
            clash = "is one of the game's commands" if meant == word else f"already runs `{meant}`"
            message = f"the plugin `{origin.plugin}` cannot have `{word}`, which {clash}"
            errors.append(ContentError(origin.file, origin.line, message))
        earlier.append(word)
    if errors:
        raise BrokenWorld(errors)
