"""Commands for maneuvers, such as `guard` and `bash`.

Maneuvers are data, so the dispatcher also accepts the name of any other that a world defines.
"""

from dataclasses import replace

from content.schema.base import Base
from content.schema.values import fold_words
from content.text.phrases import listed
from server.commands.framework.arguments import (
    first_word,
    foe_here,
    friend_here,
    required,
    strip_filler,
)
from server.commands.framework.registry import command
from server.commands.framework.table import Command
from server.game.player import Player
from server.game.word_matching import choose
from server.screen.descriptions.encounters import part_lines
from server.screen.descriptions.meters import describe_cost
from server.screen.descriptions.moves import maneuver_requirement
from world.fighting.actions import maneuver
from world.fighting.move_choice import (
    check_can_use_maneuver,
    maneuver_id,
    ticks_until_ready,
    whole_seconds,
)
from world.model.character_progress import Hints
from world.model.entities import Actor
from world.model.refusal import Refusal
from world.rules.meters import unaffordable
from world.rules.sheets import has_learned

_HINT_SETTINGS: dict[str, Hints] = {"on": "on", "off": "off", "auto": ""}


def make_maneuver(player: Player, name: str, text: str) -> None:
    """Order the named maneuver, with the target and body part that the text gives."""
    move = player.world.base.maneuvers.get(name)
    if move is None:
        raise Refusal("maneuver-not-in-world", name=name)
    check_can_use_maneuver(player.world, player.character, maneuver_id(name))
    text, part = strip_filler(text, "at"), ""
    if move.aim == "chosen":
        part, text = _part_and_foe(player.world.base, name, text)
    target: Actor | None = None
    if text and move.reach != "self":
        target = (friend_here if move.reach == "ally" else foe_here)(player, text)
    maneuver(player.world, player.character, name, part, target)


def maneuver_command(name: str, general: Command) -> Command:
    """Return a command that makes the named maneuver, as a copy of the `maneuver` command."""
    return replace(general, run=lambda player, text: make_maneuver(player, name, text))


def _part_and_foe(base: Base, name: str, text: str) -> tuple[str, str]:
    """Split the text into a body part and the name of a foe, which may be empty.

    It accepts `arm`, `left arm`, `arm of the ogre`, `ogre arm` and `the ogre's arm`.
    """
    words = fold_words(text).replace("'s ", " ").removeprefix("the ").split()
    for size in range(min(3, len(words)), 0, -1):
        for part, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            for spelling in (" ".join(part), " ".join(part).removesuffix("s")):
                if spelling in base.aims:
                    foe = (
                        " ".join(rest).removesuffix(" the").removesuffix(" in").removesuffix(" on")
                    )
                    return spelling, strip_filler(foe, "of", "on")
    raise Refusal("maneuver-which-part", name=name)


@command("Fighting", chainable=True, needs="guard")
def guard(player: Player, text: str) -> None:
    """Meet a heavy blow. It takes your next turn, and holds until the blow has landed.

    A guard also takes a little from plain swings. `help windups` says what it is good against, and
    when a foe is left off balance: the moment for aggression 100 and a hard aim.
    """
    make_maneuver(player, "guard", text)


@command("Fighting", chainable=True, needs="evade")
def evade(player: Player, text: str) -> None:
    """Get clear of a sweep or a grab. It takes your next turn, and is no use against the rest."""
    make_maneuver(player, "evade", text)


@command("Fighting", chainable=True, needs="hold")
def hold(player: Player, text: str) -> None:
    """Stop swinging for as long as your foe waits to counter.
    You can still <spells:cast and >drink.
    """
    make_maneuver(player, "hold", text)


@command("Fighting", chainable=True, needs="strike")
def strike(player: Player, text: str) -> None:
    """Make one aimed swing, and leave your standing aim alone.

        strike arm
        strike leg of 2.wolf

    A foe that raises an arm<magic:, crouches or chants| or crouches> lays that part open, and a hit
    there stops it.
    """
    make_maneuver(player, "strike", text)


@command("Fighting", chainable=True, needs="bash")
def bash(player: Player, text: str) -> None:
    """Stun a foe with a light blow, which stops <magic:its spell or >any wind-up that can be
    stopped.

    bash
    bash shaman
    """
    make_maneuver(player, "bash", text)


@command("Fighting", chainable=True, needs="rescue")
def rescue(player: Player, text: str) -> None:
    """Take a creature off a friend, with any blow that it is winding up.

    rescue bob
    rescue        the worst hurt of your group who is under attack
    """
    make_maneuver(player, "rescue", text)


@command("Fighting", chainable=True, needs="taunt")
def taunt(player: Player, text: str) -> None:
    """Turn a creature on you for a few seconds. After that, only harm that you do it will hold it.

    taunt
    taunt 2.wolf
    """
    make_maneuver(player, "taunt", text)


@command("Fighting", chainable=True)
def maneuver_(player: Player, text: str) -> None:
    """Make any maneuver that `moves` lists. Its name alone does the same.

    maneuver cleave
    trip wolf
    """
    word, rest = first_word(required(text, "maneuver-which"))
    make_maneuver(
        player, choose(word, player.world.base.maneuvers, player.terms.word("maneuver")), rest
    )


@command("Settings", works_unseen=True)
def hints(player: Player, text: str) -> None:
    """Choose whether a warning names the commands that answer it.

    hints on
    hints off
    hints auto    only while you are learning each kind of wind-up
    """
    progress, word = player.character.progress, text.lower()
    if word in _HINT_SETTINGS:
        progress.hints = _HINT_SETTINGS[word]
    elif word:
        raise Refusal("hints-what")
    if not progress.hints and player.world.tables.moves.taught_windups is not None:
        player.tell("hints-auto")
    else:
        player.tell("hints-off" if progress.hints == "off" else "hints-on")


@command("Fighting", "maneuvers", chainable=True)
def moves(player: Player, text: str) -> None:
    """See your maneuvers, which of them are ready, and those still to learn.

    Each is a command by its name, and takes your next turn. `help windups` says which answers what.
    """
    base, character = player.world.base, player.character
    usable = character.stats.maneuvers
    rows = [[name, _readiness(player, name), move.description] for name, move in usable.items()]
    if any(move.cost for move in usable.values()):
        for row, move in zip(rows, usable.values(), strict=True):
            row.insert(1, describe_cost(base, move.cost) if move.cost else "")
    if rows:
        player.table([""] * len(rows[0]), rows)
    others = {name: move for name, move in base.maneuvers.items() if name not in usable}
    learned: list[str] = []
    unlearned: list[str] = []
    for name, move in others.items():
        if move.maneuver:
            group = learned if has_learned(character, move.maneuver) else unlearned
            group.append(f"{name} ({maneuver_requirement(move)})")
    if learned:
        player.tell("moves-need-weapon", moves=listed(learned), tone="quiet")
    if unlearned:
        player.tell("moves-unlearned", moves=listed(unlearned), tone="quiet")
    if character.combat.target and (parts := part_lines(player.world, character.combat.target)):
        player.tell("moves-breakable")
        player.write("\n".join(parts))


def _readiness(player: Player, name: str) -> str:
    left = ticks_until_ready(player.world, player.character, maneuver_id(name))
    if left:
        return player.message_text("moves-ready-in", seconds=whole_seconds(left))
    base = player.world.base
    if meter_id := unaffordable(player.character, base.moves[name].cost):
        if base.moves[name].unpaid:
            return player.message_text("moves-weak")
        return player.message_text("moves-short-of", meter=base.meter_name(meter_id))
    return player.message_text("moves-ready")
