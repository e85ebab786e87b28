"""Commands for a player's settings, prompt, aliases and tutorial."""

import re
from typing import get_args

from content.schema.directions import SHORT_DIRECTIONS
from content.text.messages import Message
from server.commands.framework.arguments import first_word, required
from server.commands.framework.chains import MOST_ALIAS_STEPS
from server.commands.framework.registry import command
from server.game import tutorial as lessons
from server.game.player import Player
from server.game.word_matching import choose, on_or_off, whole_number
from server.screen.preferences import Detail
from server.screen.prompt import CODE, DEFAULT_PROMPT, METER_CODE, PROMPT_CODES
from server.wire import WIDTHS, allowed_width
from world.model.refusal import Refusal

LONGEST_PROMPT = 120
MOST_ALIASES = 50
LONGEST_ALIAS = 300
_RESERVED_ALIAS_NAMES = {*SHORT_DIRECTIONS.values(), "l", "i", "k", "alias", "unalias"}


def _switch(player: Player, preference: str, text: str, now: bool) -> str:
    """Set an on/off preference from the typed text, and return its new state: "on" or "off"."""
    on = on_or_off(text, now)
    player.set_preferences(**{preference: on})
    return "on" if on else "off"


@command("Settings", "config", "options", works_unseen=True)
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


@command("Settings", works_unseen=True)
def brief(player: Player, text: str) -> None:
    """Leave out descriptions as you walk; `look` still shows them. On or off."""
    state = _switch(player, "brief", text, player.account.preferences.brief)
    player.tell("setting-brief", state=state)


@command("Settings", works_unseen=True)
def ambient(player: Player, text: str) -> None:
    """Read the sounds of a place and idle chatter, which come now and then. On or off."""
    state = _switch(player, "ambient", text, player.account.preferences.ambient)
    player.tell("setting-ambient", state=state)


@command("Settings", works_unseen=True)
def rolls(player: Player, text: str) -> None:
    """Show the line of numbers under each swing. On or off."""
    state = _switch(player, "rolls", text, player.view.sees_rolls)
    player.tell("setting-rolls", state=state)


@command("Settings", "color", works_unseen=True)
def colour(player: Player, text: str) -> None:
    """Use colour. On or off."""
    state = _switch(player, "colour", text, player.display.colour)
    player.tell("setting-colour", state=state)


@command("Settings", "reader", works_unseen=True)
def screenreader(player: Player, text: str) -> None:
    """Fit the game to a screen reader. On or off.

    Tables and the map become sentences, exits and threats come first, a fight is one sentence a
    round, and the prompt is silent unless something has changed.
    """
    state = _switch(player, "screen_reader", text, player.display.screen_reader)
    player.tell("setting-screen-reader", state=state)


@command("Settings", "detail", works_unseen=True)
def combat(player: Player, text: str) -> None:
    """Choose how much of a fight you read.

    combat full       every swing in the room
    combat brief      your swings, and hits on you
    combat summary    one sentence a round
    """
    if text:
        player.set_preferences(detail=choose(text, get_args(Detail), Message("combat-detail-noun")))
    player.tell("setting-combat-detail", detail=player.view.detail)


@command("Settings", works_unseen=True)
def width(player: Player, text: str) -> None:
    """Wrap text at a width of your own.

    width 100
    width auto    as your client reports
    """
    columns = whole_number(text)
    if columns is not None:
        player.set_preferences(width=allowed_width(columns))
    elif text.lower() == "auto":
        player.set_preferences(width=None)
    elif text:
        raise Refusal("width-invalid", least=WIDTHS[0], most=WIDTHS[-1])
    player.tell("setting-width", width=player.display.width)


@command("Settings", works_unseen=True)
def prompt(player: Player, text: str) -> None:
    """Write your own prompt.

        prompt %h/%H hp %f >
        prompt default

    %h and %H are health and its most, %a aggression, %t aim, %l level, %x experience and %c coins.
    %m is your meters with their names, %M the same in short, and %v only those that you need to
    live. %{name} is one meter and %{max name} its most<essence:, and %e and %E
    are those for essence>. In a fight, %f is the foe's health and %F the same with a label. %w is
    what a wind-up aimed at you calls for. %% is a percent sign.
    """
    if len(text) > LONGEST_PROMPT:
        raise Refusal("prompt-too-long", most=LONGEST_PROMPT)
    for code in CODE.findall(text):
        if code.isalpha() and code not in PROMPT_CODES:
            raise Refusal("prompt-unknown-code", code=code)
        if (meter := METER_CODE.fullmatch(code)) and meter["id"] not in player.world.base.meters:
            raise Refusal("prompt-unknown-meter", meter=meter["id"])
    if text:
        player.set_preferences(
            prompt=DEFAULT_PROMPT if text.lower() in ("default", "reset") else text
        )
    template = player.account.preferences.prompt
    if template == DEFAULT_PROMPT and player.display.screen_reader:
        player.tell("setting-prompt-silent")
    else:
        shown = Message("prompt-default") if template == DEFAULT_PROMPT else template
        player.tell("setting-prompt", template=shown)


@command("Settings", "aliases", works_unseen=True)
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
        if shown:
            player.write("\n".join(shown))
        else:
            player.tell("alias-unknown" if name else "alias-none")
        return
    if name in _RESERVED_ALIAS_NAMES or not re.fullmatch(r"\w{1,20}", name):
        raise Refusal("alias-invalid-name")
    if len(expansion) > LONGEST_ALIAS or expansion.count(";") >= MOST_ALIAS_STEPS:
        raise Refusal("alias-too-long", commands=MOST_ALIAS_STEPS, characters=LONGEST_ALIAS)
    if name not in aliases and len(aliases) >= MOST_ALIASES:
        raise Refusal("alias-too-many", most=MOST_ALIASES)
    player.set_preferences(aliases={**aliases, name: expansion})
    player.tell("alias-set", name=name, expansion=expansion)


@command("Settings", works_unseen=True)
def unalias(player: Player, text: str) -> None:
    """Forget an alias."""
    aliases = dict(player.account.preferences.aliases)
    name = required(text, "unalias-what").lower()
    if aliases.pop(name, None) is None:
        raise Refusal("alias-unknown")
    player.set_preferences(aliases=aliases)
    player.tell("alias-removed", name=name)


@command("Settings", "hint", works_unseen=True)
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
        player.update_account(lessons=())
    if word in ("off", "on", "restart"):
        player.set_preferences(tutorial=word != "off")
    lesson = lessons.next_lesson(player)
    if lesson is None:
        has_tutorial = player.world.catalog.heading.lessons
        player.tell("tutorial-over" if has_tutorial else "tutorial-absent")
    elif word == "skip":
        lessons.finish(player, lesson[0])
    else:
        lessons.show(player)
