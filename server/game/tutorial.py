"""Leads new players through the world's lessons, each of which ends when its goal is met."""

from collections.abc import Collection, Mapping
from functools import partial

from content.catalog.catalog import Catalog
from content.schema.world_heading import VICTORY, Lesson
from content.text.messages import Message
from server.game.player import Player
from server.screen.descriptions.routes import describe_route
from world.model.facts import Fact, Scene
from world.model.facts.characters import GainedLevel
from world.model.facts.stories import Addressed
from world.model.world import World
from world.places.wayfinding import find_route
from world.rules.sight import can_see
from world.stories.goals import GOAL_FACTS, GoalEvent, goal_events_in, is_already_met
from world.stories.quest_tasks import rooms_for

FACT_TYPES = frozenset((*GOAL_FACTS, Addressed, GainedLevel))


def next_lesson(player: Player) -> tuple[str, Lesson] | None:
    """Return the id and definition of the player's first unfinished lesson, if there is one."""
    account, lessons = player.account, player.world.catalog.heading.lessons
    if account.preferences.tutorial:
        for lesson_id, lesson in lessons.items():
            if lesson_id not in account.lessons:
                return lesson_id, lesson
    return None


def current_lesson(player: Player) -> tuple[str, Lesson] | None:
    """Return the next lesson, unless it waits for a higher level."""
    found = next_lesson(player)
    return found if found and found[1].level <= player.character.level else None


def introduce_tactics(player: Player) -> None:
    """Tell a new player about the tactics that its calling starts with, if it has any."""
    tactics = player.character.tactics
    if any(tactic.action == "cast" for tactic in tactics):
        player.suggest("\n" + player.message_text("tutorial-casting-tactics"), "notice")
    elif tactics:
        player.suggest("\n" + player.message_text("tutorial-tactics"), "notice")


def rooms_of(catalog: Catalog, lesson: Lesson) -> Collection[str]:
    """Return the ids of the rooms where a lesson can be done."""
    if lesson.room:
        return (lesson.room,)
    return rooms_for(catalog, lesson.goal) if lesson.goal else ()


def show(player: Player) -> None:
    """Show the current lesson and the route to it. A lesson that is already met is finished."""
    found = next_lesson(player)
    if found is None:
        return
    lesson_id, lesson = found
    world = player.world
    if lesson.level > player.character.level:
        player.write("\n" + player.message_text("tutorial-waits", level=lesson.level), "notice")
        return
    if lesson.goal and is_already_met(world, player.character, lesson.goal):
        finish(player, lesson_id)
        return
    messages = [Message("tutorial-lesson", lesson=lesson.says)]
    if can_see(player.character) and (rooms := rooms_of(world.catalog, lesson)):
        route = find_route(world, player.character, lambda room_id: room_id in rooms)
        if route and route.legs:
            player.guided_to = route.room
            messages.append(Message("tutorial-route", route=describe_route(world.catalog, route)))
    if not player.account.lessons:
        messages.append(Message("tutorial-hint"))
    player.write("\n" + " ".join(map(player.message_text, messages)), "notice")


def finish(player: Player, lesson_id: str) -> None:
    """Mark a lesson as done, and show the next one or the end of the tutorial."""
    player.update_account(lessons=(*player.account.lessons, lesson_id))
    if next_lesson(player):
        show(player)
    else:
        player.set_preferences(tutorial=False)
        player.suggest("\n" + player.message_text("tutorial-finished"), "notice")


def _note_deed(player: Player, deed: GoalEvent) -> None:
    """Mark as done the first lesson that a deed meets, even one still to come at this level."""
    found = current_lesson(player)
    if found is None:
        return
    until = {"command": deed.subject, "kill": VICTORY}.get(deed.kind)
    for lesson_id, lesson in player.world.catalog.heading.lessons.items():
        if lesson.level > player.character.level:
            return
        is_due = lesson_id == found[0]
        is_met = deed.advances(lesson.goal) if lesson.goal else (is_due and lesson.until == until)
        if is_met and is_due:
            finish(player, lesson_id)
            return
        if is_met and lesson_id not in player.account.lessons:
            player.update_account(lessons=(*player.account.lessons, lesson_id))
            return


def note_command(player: Player, command: str) -> None:
    """Tell the tutorial that the player has used a command."""
    _note_deed(player, GoalEvent(player.character, "command", command))


def on_fact(world: World, players: Mapping[int, Player], fact: Fact, scene: Scene) -> None:
    """Listen for the facts that may finish a lesson, or end the wait for one."""
    if isinstance(fact, GainedLevel) and (player := players.get(fact.actor.id)):
        found = next_lesson(player)
        if found and found[1].level == fact.level:
            world.events.afterwards(partial(show, player))
    for deed in goal_events_in(world, fact):
        player = players.get(deed.player.id)
        if player and player.account.preferences.tutorial:
            world.events.afterwards(partial(_note_deed, player, deed))
