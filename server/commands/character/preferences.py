"""Settings that are stored with the character."""

import re
from typing import get_args

from content.schema.directions import SHORT_DIRECTIONS
from server.commands.framework.arguments import first_word, required
from server.commands.framework.chains import MOST_ALIAS_STEPS
from server.commands.framework.registry import command
from server.game import tutorial as lessons
from server.game.player import Player
from server.game.word_matching import choose, on_or_off, whole_number
from server.screen.preferences import Detail
from server.screen.prompt import DEFAULT_PROMPT, PROMPT_CODES
from server.wire import WIDTHS, allowed_width
from world.model.refusal import Refusal

LONGEST_PROMPT = 120
MOST_ALIASES = 50
LONGEST_ALIAS = 300
_FIXED_WORDS = {*SHORT_DIRECTIONS.values(), "l", "i", "k", "alias", "unalias"}


def _switch(player: Player, preference: str, text: str, now: bool, label: str) -> None:
    on = on_or_off(text, now)
    player.prefer(**{preference: on})
    player.write(f"{label}: {'on' if on else 'off'}.")


@command("Settings", "config", "options")
def settings(player: Player, text: str) -> None:
    """See your settings. Each is changed by the command of its name."""
    chosen, display = player.account.preferences, player.display
    switches = {
        "brief": chosen.brief,
        "rolls": player.view.sees_rolls,
        "colour": display.colour,
        "screenreader": display.screen_reader,
        "chat": chosen.chat,
        "ambient": chosen.ambient,
        "tutorial": chosen.tutorial,
    }
    rows = [(name, "on" if on else "off") for name, on in switches.items()]
    width = f"{display.width}{'' if chosen.width else ' (auto)'}"
    template = "default" if chosen.prompt == DEFAULT_PROMPT else chosen.prompt
    player.table(
        ("", ""), [*rows, ("combat", player.view.detail), ("width", width), ("prompt", template)]
    )


@command("Settings")
def brief(player: Player, text: str) -> None:
    """Leave out descriptions as you walk; `look` still shows them. On or off."""
    _switch(player, "brief", text, player.account.preferences.brief, "Brief rooms")


@command("Settings")
def ambient(player: Player, text: str) -> None:
    """Read the sounds of a place and idle chatter, which come now and then. On or off."""
    _switch(player, "ambient", text, player.account.preferences.ambient, "Ambient lines")


@command("Settings")
def rolls(player: Player, text: str) -> None:
    """Show the line of numbers under each swing. On or off."""
    _switch(player, "rolls", text, player.view.sees_rolls, "Roll lines")


@command("Settings", "color")
def colour(player: Player, text: str) -> None:
    """Use colour. On or off."""
    _switch(player, "colour", text, player.display.colour, "Colour")


@command("Settings", "reader")
def screenreader(player: Player, text: str) -> None:
    """Fit the game to a screen reader. On or off.

    Tables and the map become sentences, exits and threats come first, a fight is one sentence a
    round, and the prompt is silent unless something has changed.
    """
    _switch(player, "screen_reader", text, player.display.screen_reader, "Screen reader mode")


@command("Settings", "detail")
def combat(player: Player, text: str) -> None:
    """Choose how much of a fight you read.

    combat full       every swing in the room
    combat brief      your swings, and hits on you
    combat summary    one sentence a round
    """
    if text:
        player.prefer(detail=choose(text, get_args(Detail), "level of detail"))
    player.write(f"Combat detail: {player.view.detail}.")


@command("Settings")
def width(player: Player, text: str) -> None:
    """Wrap text at a width of your own.

    width 100
    width auto    as your client reports
    """
    columns = whole_number(text)
    if columns is not None:
        player.prefer(width=allowed_width(columns))
    elif text.lower() == "auto":
        player.prefer(width=None)
    elif text:
        raise Refusal(f"Give a width from {WIDTHS[0]} to {WIDTHS[-1]}, or `auto`.")
    player.write(f"Width: {player.display.width}.")


@command("Settings")
def prompt(player: Player, text: str) -> None:
    """Write your own prompt.

        prompt %h/%H hp %f >
        prompt default

    %h and %H are health and its most, %e and %E essence, %a aggression, %t aim, %l level, %x
    experience and %c coins. In a fight, %f is the foe's health and %F the same with a label. %w is
    what a wind-up aimed at you calls for. %% is a percent sign.
    """
    if len(text) > LONGEST_PROMPT:
        raise Refusal(f"A prompt has at most {LONGEST_PROMPT} characters.")
    for code in re.findall("%(.)", text):
        if code.isalpha() and code not in PROMPT_CODES:
            raise Refusal(f"%{code} stands for nothing. `help prompt` lists the codes.")
    if text:
        player.prefer(prompt=DEFAULT_PROMPT if text.lower() in ("default", "reset") else text)
    template = player.account.preferences.prompt
    if template == DEFAULT_PROMPT and player.display.screen_reader:
        template = "default, which is silent unless health or essence has changed."
    player.write(f"Prompt: {template}")


@command("Settings", "aliases")
def alias(player: Player, text: str) -> None:
    """Give a name to one command or several.

        alias kr kill rat
        alias open aggression 80; kill $*
        alias        lists them

    $* stands for what you type after the name. An alias cannot call another. A line with only !
    repeats your last.
    """
    aliases = player.account.preferences.aliases
    name, expansion = first_word(text)
    if not expansion:
        shown = [f"{word}: {aliases[word]}" for word in aliases if name in ("", word)]
        player.write(
            "\n".join(shown) or ("You have no such alias." if name else "You have no aliases.")
        )
        return
    if name in _FIXED_WORDS or not re.fullmatch(r"\w{1,20}", name):
        raise Refusal("That can't be an alias's name. Use a word of up to 20 letters or digits.")
    if len(expansion) > LONGEST_ALIAS or expansion.count(";") >= MOST_ALIAS_STEPS:
        raise Refusal(
            f"An alias holds at most {MOST_ALIAS_STEPS} commands and {LONGEST_ALIAS} characters."
        )
    if name not in aliases and len(aliases) >= MOST_ALIASES:
        raise Refusal(f"You can keep {MOST_ALIASES} aliases. `unalias` frees a place.")
    player.prefer(aliases={**aliases, name: expansion})
    player.write(f"`{name}` now means: {expansion}")


@command("Settings")
def unalias(player: Player, text: str) -> None:
    """Forget an alias."""
    aliases, name = (
        dict(player.account.preferences.aliases),
        required(text, "Forget which alias?").lower(),
    )
    if aliases.pop(name, None) is None:
        raise Refusal("You have no such alias.")
    player.prefer(aliases=aliases)
    player.write(f"`{name}` is forgotten.")


@command("Settings", "hint")
def tutorial(player: Player, text: str) -> None:
    """Read the current step of the opening again, or steer it.

    tutorial
    tutorial skip    passes over this step
    tutorial off
    tutorial on
    tutorial restart
    """
    word = choose(text, ("skip", "off", "on", "restart"), "choice") if text else ""
    if word == "restart":
        player.amend(lessons=())
    if word in ("off", "on", "restart"):
        player.prefer(tutorial=word != "off")
    lesson = lessons.current(player)
    if lesson is None:
        has_one = player.world.catalog.heading.lessons
        state = "The opening is over." if has_one else "This world has no opening."
        player.write(f"{state} `guide` says where to go, and `help` has the rest.")
    elif word == "skip":
        lessons.finish(player, lesson[0])
    else:
        lessons.show(player)
