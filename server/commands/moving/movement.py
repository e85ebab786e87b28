"""Commands for the directions, for `recall`, and for standing, sitting and lying down."""

from content.schema.directions import DIRECTIONS, SHORT_DIRECTIONS, DirectionName
from server.commands.framework.registry import command
from server.game.player import Player
from world.places import movement


def _declare_direction(direction: DirectionName) -> None:
    def go(player: Player, text: str) -> None:
        movement.walk(player.world, player.character, direction)

    go.__doc__ = f"Go {direction}."
    short = SHORT_DIRECTIONS[direction]
    command("Moving", short, name=direction, chainable=True, works_unseen=True)(go)


for _direction in DIRECTIONS:
    _declare_direction(_direction)


@command("Moving", chainable=True, works_unseen=True)
def recall(player: Player, text: str) -> None:
    """Return to the place of safety, from anywhere but a fight."""
    movement.recall(player.world, player.character)


@command("Moving", "wake", chainable=True, works_unseen=True)
def stand(player: Player, text: str) -> None:
    """Stand up. You fight best on your feet."""
    movement.set_posture(player.world, player.character, "standing")


@command("Moving", chainable=True, works_unseen=True)
def kneel(player: Player, text: str) -> None:
    """Kneel. You heal a little faster, and fight a little worse."""
    movement.set_posture(player.world, player.character, "kneeling")


@command("Moving", "rest", chainable=True, works_unseen=True)
def sit(player: Player, text: str) -> None:
    """Sit down. You heal faster, and fight worse."""
    movement.set_posture(player.world, player.character, "sitting")


@command("Moving", "sleep", chainable=True, works_unseen=True)
def lie(player: Player, text: str) -> None:
    """Lie down. You heal fastest, and fight worst."""
    movement.set_posture(player.world, player.character, "lying")
