"""The commands `talk` and `ask`, addressed to creatures, and `quests`, which shows the journal."""

import re
from collections.abc import Collection, Mapping

from combat.record import Record
from content.catalog.defaults import keywords_of
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import counted, definite, listed
from server.commands.framework.arguments import first_word, strip_filler
from server.commands.framework.destinations import routes_for
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.quests import task_text
from server.screen.descriptions.routes import describe_route
from world.model.entities import Creature
from world.model.refusal import Refusal
from world.places.wayfinding import Route
from world.rules.noun_phrases import find
from world.rules.sight import actors_seen_by, can_see, not_seen_refusal
from world.rules.unit_messages import time_amount
from world.stories import quests as stories
from world.stories import talk as talking
from world.stories.goals import progress_of, quest_for
from world.stories.quest_tasks import last_task, next_rooms, tasks_of


def _creatures_here(player: Player) -> list[Creature]:
    """Return the creatures that the player can see, with those that talk first."""
    here = [one for one in actors_seen_by(player.character) if isinstance(one, Creature)]
    return sorted(here, key=lambda one: not talking.is_talkative(player.world, one))


def _creature_addressed(player: Player, name: str) -> Creature:
    """Return the named creature or, given no name, the only one here that talks."""
    here = _creatures_here(player)
    if not name:
        talkers = {one.name: one for one in here[::-1] if talking.is_talkative(player.world, one)}
        if len(talkers) == 1:
            return talkers.popitem()[1]
        choices = listed([definite(name) for name in talkers], "or")
        if talkers:
            raise Refusal("talk-to-whom", choices=choices)
        raise not_seen_refusal(player.character, "talk-no-one-talks")
    if creature := find(name, here):
        return creature
    if find(name, actors_seen_by(player.character)):
        raise Refusal("talk-to-player")
    raise not_seen_refusal(player.character, "talk-not-seen", text=name)


@command("Quests")
def talk(player: Player, text: str) -> None:
    """Greet someone. It is how you take a quest, and how you hand one in.

    talk mayor
    talk          to the only one here who talks
    """
    if re.search(r"\babout\b", text, re.IGNORECASE):
        ask(player, text)
    else:
        listener = _creature_addressed(player, strip_filler(text, "to", "with"))
        talking.talk(player.world, player.character, listener)


@command("Quests")
def ask(player: Player, text: str) -> None:
    """Ask someone about something. `talk` tells you some things to ask.

    ask mayor about king
    ask mayor king
    ask about king
    """
    name, *about = re.split(r"\babout\b", strip_filler(text, "to", "with"), maxsplit=1, flags=re.I)
    name, subject = (name, about[0]) if about else first_word(name)
    listener = _creature_addressed(player, name.strip())
    if not subject.strip():
        raise Refusal("ask-about-what", name=listener.names.name)
    talking.ask(player.world, player.character, listener, subject)


class _Entry(Record, frozen=True):
    """A quest in the journal, in the form that `find` can match against typed words."""

    id: str
    name: str
    keywords: tuple[str, ...]


def _quest_called(player: Player, text: str) -> str:
    """Return the id of the journal's quest that the text names, preferring one under way."""
    world, progress = player.world, player.character.progress.quests
    entries = [
        _Entry(id=quest_id, name=quest.name, keywords=keywords_of(quest.name))
        for quest_id in reversed([*progress])
        if (quest := quest_for(world, player.character, quest_id))
    ]
    entries.sort(key=lambda entry: progress[entry.id].goal_counts is None)
    if entry := find(text, entries):
        return entry.id
    raise Refusal("journal-unknown-quest", text=text)


def _routes(player: Player, rooms_by_quest: Mapping[str, Collection[str]]) -> dict[str, Route]:
    """Return a route to the nearest of each quest's rooms, using a single search."""
    routes: dict[str, Route] = {}
    sought = {room for rooms in rooms_by_quest.values() for room in rooms}
    if not (sought and can_see(player.character)):
        return routes
    for route in routes_for(player, lambda room: room in sought):
        routes = {
            quest: route for quest, rooms in rooms_by_quest.items() if route.room in rooms
        } | routes
        if all(quest in routes or not rooms for quest, rooms in rooms_by_quest.items()):
            break
    return routes


def _write_entries(player: Player, quest_ids: list[str], with_offers: bool = False) -> None:
    """Write each quest's tasks and route. A bare `walk` then follows the last route."""
    catalog, character = player.world.catalog, player.character
    routes = _routes(player, {one: next_rooms(catalog, character, one) for one in quest_ids})
    for quest_id in quest_ids:
        quest, tasks = catalog.quests[quest_id], tasks_of(catalog, character, quest_id)
        player.write(quest.name, "title")
        if with_offers and quest.offer:
            player.write(quest.offer.replace("{target}", player.name))
        for task in tasks:
            text = task_text(catalog.base, task)
            if task.is_done:
                text = player.message_text("journal-task-done", task=text)
            player.write(f"  {text}")
        if last := last_task(catalog, quest):
            text = task_text(catalog.base, last)
            if not all(task.is_done for task in tasks):
                text = player.message_text("journal-task-later", task=text)
            player.write(f"  {text}")
        if route := routes.get(quest_id):
            player.write(f"  {player.message_text(_offer_route(player, route))}", "quiet")


def _offer_route(player: Player, route: Route) -> Message:
    """Return the directions for a quest, and make their end the target of a bare `walk`."""
    if not route.legs:
        return Message("journal-route-here")
    catalog = player.world.catalog
    player.guided_to, place = route.room, catalog.rooms[route.room].name
    return Message("journal-route", place=place, directions=describe_route(catalog, route))


def _write_quest(player: Player, quest_id: str) -> None:
    quest, progress = player.world.catalog.quests[quest_id], progress_of(player.character, quest_id)
    if progress.goal_counts is not None:
        _write_entries(player, [quest_id], with_offers=True)
        return
    player.tell("journal-finished", quest=quest.name, tone="title")
    ending_item = quest.ends_at and quest.ends_at.item
    inscription = player.world.catalog.items[ending_item].description if ending_item else ""
    for text in filter(None, (quest.offer, inscription, quest.thanks)):
        player.write(text.replace("{target}", player.name))


def _finished_lines(player: Player) -> list[str]:
    """Return a line for each finished quest, saying when a repeatable one opens again."""
    lines, world = [], player.world
    for quest_id, progress in player.character.progress.quests.items():
        if progress.times_done and (quest := quest_for(world, player.character, quest_id)):
            seconds = -((world.now - progress.again_at) // TICKS_PER_SECOND)
            name, times = quest.name, counted(progress.times_done, "time")
            if not quest.repeat:
                line = name
            elif seconds > 0:
                line = player.message_text(
                    "journal-repeatable-later", quest=name, times=times, time=time_amount(seconds)
                )
            else:
                line = player.message_text("journal-repeatable-now", quest=name, times=times)
            lines.append(line)
    return lines


@command("Quests", "journal", works_unseen=True)
def quests(player: Player, text: str) -> None:
    """Read your journal: what each quest asks, and the way there.

    quests
    quests crown         one quest in full; `walk` then goes there
    quests done
    quests drop crown    gives it up
    """
    word, rest = first_word(text)
    world, character = player.world, player.character
    if word in ("done", "finished") and not rest:
        player.write(
            "\n".join(_finished_lines(player)) or player.message_text("journal-none-finished")
        )
    elif word in ("drop", "abandon") and rest:
        stories.drop(world, character, _quest_called(player, rest))
    elif text:
        _write_quest(player, _quest_called(player, text))
    elif under_way := [quest_id for quest_id, _ in stories.active_quests(world, character)]:
        _write_entries(player, under_way)
        player.suggest(player.message_text("journal-hint"), "quiet")
    else:
        has_finished_any = bool(_finished_lines(player))
        player.suggest(
            player.message_text("journal-all-finished" if has_finished_any else "journal-empty")
        )
