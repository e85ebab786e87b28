"""Maneuvers. They are data, so any that a world has is a command by its name."""

from content.schema.base import Base
from content.schema.values import fold_words
from content.text.phrases import listed
from server.commands.framework.arguments import first_word, foe_here, friend_here, required, without
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import choose
from server.screen.descriptions.moves import maneuver_requirement
from world.fighting.actions import maneuver
from world.fighting.move_choice import check_can_use, maneuver_id, ticks_until_ready, whole_seconds
from world.model.entities import Actor
from world.model.refusal import Refusal
from world.rules.sheets import has_learned


def make_maneuver(player: Player, name: str, text: str) -> None:
    move = player.world.base.maneuvers.get(name)
    if move is None:
        raise Refusal(f"There is no maneuver called {name} in this world. `moves` lists them.")
    check_can_use(player.world, player.character, maneuver_id(name))
    text, part = without(text, "at"), ""
    if move.aim == "chosen":
        part, text = _part_and_foe(player.world.base, name, text)
    target: Actor | None = None
    if text and move.reach != "self":
        target = (friend_here if move.reach == "ally" else foe_here)(player, text)
    maneuver(player.world, player.character, name, part, target)


def _part_and_foe(base: Base, name: str, text: str) -> tuple[str, str]:
    """From `arm`, `left arm`, `arm of the ogre`, `ogre arm` or `the ogre's arm`."""
    words = fold_words(text).replace("'s ", " ").removeprefix("the ").split()
    for size in range(min(3, len(words)), 0, -1):
        for part, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            for spelling in (" ".join(part), " ".join(part).removesuffix("s")):
                if spelling in base.aims:
                    foe = (
                        " ".join(rest).removesuffix(" the").removesuffix(" in").removesuffix(" on")
                    )
                    return spelling, without(foe, "of", "on")
    raise Refusal(f"{name.capitalize()} which part? For example: `{name} arm`.")


@command("Fighting")
def guard(player: Player, text: str) -> None:
    """Meet a heavy blow. It takes your next turn, and holds until the blow has landed.

    A foe whose heavy blow is guarded, or misses, is off balance: the moment for aggression 100 and
    a hard aim. A guard also takes a little from plain swings, but is no use against other wind-ups.
    """
    make_maneuver(player, "guard", text)


@command("Fighting")
def evade(player: Player, text: str) -> None:
    """Get clear of a sweep or a grab. It takes your next turn, and is no use against the rest."""
    make_maneuver(player, "evade", text)


@command("Fighting")
def hold(player: Player, text: str) -> None:
    """Stop swinging for as long as your foe waits to counter. You can still cast and drink."""
    make_maneuver(player, "hold", text)


@command("Fighting")
def strike(player: Player, text: str) -> None:
    """Make one aimed swing, and leave your standing aim alone.

        strike arm
        strike leg of 2.wolf

    A foe that raises an arm, crouches or chants lays that part open, and a hit there stops it.
    """
    make_maneuver(player, "strike", text)


@command("Fighting")
def bash(player: Player, text: str) -> None:
    """Stun a foe with a light blow, which stops its spell or any wind-up that can be stopped.

    bash
    bash shaman
    """
    make_maneuver(player, "bash", text)


@command("Fighting")
def rescue(player: Player, text: str) -> None:
    """Take a creature off a friend, with any blow that it is winding up.

    rescue bob
    rescue        the worst hurt of your group who is under attack
    """
    make_maneuver(player, "rescue", text)


@command("Fighting")
def taunt(player: Player, text: str) -> None:
    """Turn a creature on you for a few seconds. After that, only harm that you do it will hold it.

    taunt
    taunt 2.wolf
    """
    make_maneuver(player, "taunt", text)


@command("Fighting")
def maneuver_(player: Player, text: str) -> None:
    """Make any maneuver that `moves` lists. Its name alone does the same.

    maneuver cleave
    trip wolf
    """
    word, rest = first_word(required(text, "Which maneuver? `moves` lists them."))
    make_maneuver(player, choose(word, player.world.base.maneuvers, "maneuver"), rest)


@command("Fighting", "maneuvers")
def moves(player: Player, text: str) -> None:
    """See your maneuvers, which of them are ready, and those still to learn.

    Each is a command by its name, and takes your next turn. `help windups` says which answers what.
    """
    base, character = player.world.base, player.character
    usable = character.maneuvers
    rows = [(name, _readiness(player, name), move.description) for name, move in usable.items()]
    if rows:
        player.table(("", "", ""), rows)
    others = {name: move for name, move in base.maneuvers.items() if name not in usable}
    for heading, learned in (("With another weapon", True), ("Still to learn", False)):
        names = [
            f"{name} ({maneuver_requirement(move)})"
            for name, move in others.items()
            if move.maneuver and has_learned(character, move.maneuver) == learned
        ]
        if names:
            player.write(f"{heading}: {listed(names)}.", "quiet")


def _readiness(player: Player, name: str) -> str:
    left = ticks_until_ready(player.world, player.character, maneuver_id(name))
    return f"in {whole_seconds(left)} s" if left else "ready"
