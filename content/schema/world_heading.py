"""The models of the world's own settings in world.yaml, as opposed to its overrides of the base."""

from typing import Annotated, Literal, Self, get_args

from pydantic import model_validator

from content.schema.ids import RoomId
from content.schema.page import PageSettings
from content.schema.quests import Goal
from content.schema.values import (
    Folded,
    Id,
    Level,
    Lines,
    Model,
    Name,
    Prose,
    RulesName,
    Several,
    Word,
)

BaseName = Literal["core", "fantasy"]
CORE: BaseName = "core"
DEFAULT_BASE: BaseName = "fantasy"

HouseRule = Literal[
    "poise",
    "answers",
    "doses",
    "parts",
    "clocks",
    "aggression",
    "parties",
    "limits",
    "talents",
    "bosses",
]
"""The names of the files in content/base/house_rules, in the order in which they are applied."""
DEFAULT_HOUSE_RULES: tuple[HouseRule, ...] = tuple(
    rule for rule in get_args(HouseRule) if rule != "talents"
)

VICTORY = "victory"
"""The one `until` of a lesson that is not a command."""


class Lesson(Model):
    says: Prose
    """What the new player is asked to try."""
    until: Id | None = None
    """The command that ends the lesson, or `victory` for winning a fight, when it is due."""
    goal: Goal | None = None
    """A goal that ends the lesson, in place of `until`.

    If it is met already, the lesson is skipped.
    """
    room: RoomId | None = None
    """The room that the player is directed to. By default, the room of the lesson's goal."""
    level: Level = 1
    """The level that this lesson, and so those after it, wait for."""

    @model_validator(mode="after")
    def _has_one_end(self) -> Self:
        if (self.until is None) == (self.goal is None):
            raise ValueError("a lesson needs either `until` or `goal`")
        if self.goal and self.goal.count > 1:
            raise ValueError("a lesson asks for one deed; for more, make its goal a quest")
        return self


class WorldHeading(Model):
    name: Name
    """The game's name."""
    base: Annotated[BaseName, Folded] = DEFAULT_BASE
    """The data that the world stands on. `core` has only what any game needs, and `fantasy` adds
    magic, races, callings and weapons to it.
    """
    house_rules: Several[Annotated[HouseRule, Folded]] = DEFAULT_HOUSE_RULES
    """The rules of fighting that the world plays by, beyond those of its rule system. Each changes
    the base's data. Leave one out, or write `[]`, to play without."""
    plugins: Several[Id] = ()
    """The installed plugins that the world uses, such as `mail` and `board`."""
    start: RoomId
    """Where characters begin, as `zone/room`."""
    recall: RoomId | None = None
    """Where `recall` leads, and where the dead wake if they know no waypoint near by. By default,
    the start."""
    rules: RulesName = "losttrail"
    """The rule system of zones that name none."""
    banner: Lines = ""
    """Shown exactly as written, in place of the name, when someone connects."""
    greeting: Prose = ""
    """Shown under the name or the banner when someone connects."""
    page: PageSettings = PageSettings()
    """How the game looks in a browser."""
    help: dict[Word, Lines] = {}
    """Pages for `help`, by topic.

    A paragraph is wrapped, unless it is indented or starts in lower case. A page replaces the
    game's own page on a topic, or is added after a command's help.
    """
    lessons: dict[Id, Lesson] = {}
    """The tutorial that new players are led through, in order."""
