"""Talking to creatures, and the journal of the quests that comes of it."""

import re
from collections.abc import Collection, Mapping

from content.catalog.defaults import keywords_of
from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import counted, definite, listed
from server.commands.framework.arguments import first_word, without
from server.commands.framework.destinations import routes_for
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.quests import task_text
from server.screen.text import spoken_time
from world.model.entities import Creature
from world.model.refusal import Refusal
from world.places.wayfinding import Route, describe_route
from world.rules.noun_phrases import find
from world.rules.sight import actors_seen_by, can_see, not_seen_refusal
from world.stories import quests as stories
from world.stories import talk as talking
from world.stories.goals import progress_of, quest_for
from world.stories.quest_tasks import last_task, next_rooms, tasks_of


def _creatures_here(player: Player) -> list[Creature]:
    """Those with something to say come first."""
    here = [one for one in actors_seen_by(player.character) if isinstance(one, Creature)]
    return sorted(here, key=lambda one: not talking.is_talkative(player.world, one))


def _listener(player: Player, name: str) -> Creature:
    """With no name, the only one here who talks."""
    here = _creatures_here(player)
    if not name:
        talkers = {one.name: one for one in here[::-1] if talking.is_talkative(player.world, one)}
        if len(talkers) == 1:
            return talkers.popitem()[1]
        choices = listed([definite(name) for name in talkers], "or")
        if talkers:
            raise Refusal(f"To whom: {choices}?")
        raise not_seen_refusal(player.character, "No one here has anything to say.")
    if creature := find(name, here):
        return creature
    if find(name, actors_seen_by(player.character)):
        raise Refusal("Speak to a player with `say` or `tell`.")
    raise not_seen_refusal(player.character, f"You see no one called '{name}' here.")


@command("Quests")
def talk(player: Player, text: str) -> None:
    """Greet someone. It is how you take a quest, and how you hand one in.

    talk mayor
    talk          to the only one here who talks
    """
    if re.search(r"\babout\b", text, re.IGNORECASE):
        ask(player, text)
    else:
        listener = _listener(player, without(text, "to", "with"))
        talking.talk(player.world, player.character, listener)


@command("Quests")
def ask(player: Player, text: str) -> None:
    """Ask someone about something. `talk` tells you some things to ask.

    ask mayor about king
    ask mayor king
    ask about king
    """
    name, *about = re.split(r"\babout\b", without(text, "to", "with"), maxsplit=1, flags=re.I)
    name, subject = (name, about[0]) if about else first_word(name)
    listener = _listener(player, name.strip())
    if not subject.strip():
        raise Refusal(f"Ask {listener.names.name} about what?")
    talking.ask(player.world, player.character, listener, subject)


class _Entry:
    def __init__(self, quest_id: str, name: str) -> None:
        self.id, self.name, self.keywords = quest_id, name, keywords_of(name)


def _quest_called(player: Player, text: str) -> str:
    """Those under way come first."""
    world, progress = player.world, player.character.quests
    entries = [
        _Entry(quest_id, quest.name)
        for quest_id in reversed([*progress])
        if (quest := quest_for(world, player.character, quest_id))
    ]
    entries.sort(key=lambda entry: progress[entry.id].tallies is None)
    if entry := find(text, entries):
        return entry.id
    raise Refusal(f"Your journal has no quest called '{text}'. `quests` lists them.")


def _routes(player: Player, wanted: Mapping[str, Collection[str]]) -> dict[str, Route]:
    """The way for each quest, from one search."""
    routes: dict[str, Route] = {}
    sought = {room for rooms in wanted.values() for room in rooms}
    if not (sought and can_see(player.character)):
        return routes
    for route in routes_for(player, sought.__contains__):
        routes = {quest: route for quest, rooms in wanted.items() if route.room in rooms} | routes
        if all(quest in routes or not rooms for quest, rooms in wanted.items()):
            break
    return routes


def _write_entries(player: Player, quest_ids: list[str], with_offers: bool = False) -> None:
    """A bare `walk` then goes where the last of them leads."""
    catalog, character = player.world.catalog, player.character
    routes = _routes(player, {one: next_rooms(catalog, character, one) for one in quest_ids})
    for quest_id in quest_ids:
        quest, tasks = catalog.quests[quest_id], tasks_of(catalog, character, quest_id)
        player.write(quest.name, "title")
        if with_offers and quest.offer:
            player.write(quest.offer.replace("{target}", player.name))
        for task in tasks:
            text = task_text(catalog.base, task)
            player.write(f"  Done: {text}" if task.is_done else f"  {text}")
        if last := last_task(catalog, quest):
            then = "" if all(task.is_done for task in tasks) else "Then: "
            player.write(f"  {then}{task_text(catalog.base, last)}")
        if (route := routes.get(quest_id)) and route.legs:
            player.guided_to, place = route.room, catalog.rooms[route.room].name
            player.write(f"  The way to {place}: {describe_route(catalog, route)}.", "quiet")
        elif route:
            player.write("  This is the place.", "quiet")


def _write_one(player: Player, quest_id: str) -> None:
    quest, progress = player.world.catalog.quests[quest_id], progress_of(player.character, quest_id)
    if progress.tallies is not None:
        _write_entries(player, [quest_id], with_offers=True)
        return
    player.write(f"{quest.name} (finished)", "title")
    was_read = quest.ends_at and quest.ends_at.item
    inscription = player.world.catalog.items[was_read].description if was_read else ""
    for text in filter(None, (quest.offer, inscription, quest.thanks)):
        player.write(text.replace("{target}", player.name))


def _finished(player: Player) -> list[str]:
    lines, world = [], player.world
    for quest_id, progress in player.character.quests.items():
        if progress.times_done and (quest := quest_for(world, player.character, quest_id)):
            seconds = -((world.now - progress.again_at) // TICKS_PER_SECOND)
            again = f"again in {spoken_time(seconds)}" if seconds > 0 else "and can be again"
            times = f": done {counted(progress.times_done, 'time')}, {again}"
            lines.append(quest.name + (times if quest.repeat else ""))
    return lines


@command("Quests", "journal")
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
        player.write("\n".join(_finished(player)) or "You have finished no quest yet.")
    elif word in ("drop", "abandon") and rest:
        stories.drop(world, character, _quest_called(player, rest))
    elif text:
        _write_one(player, _quest_called(player, text))
    elif under_way := [quest_id for quest_id, _ in stories.under_way(world, character)]:
        _write_entries(player, under_way)
        player.suggest("`quests NAME` tells one in full, and `walk` then goes there.", "quiet")
    else:
        done = " `quests done` lists those that you have finished." if _finished(player) else ""
        player.suggest(f"You have no quest under way. `talk` to those you meet.{done}")
