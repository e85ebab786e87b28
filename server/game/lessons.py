"""The opening that a world leads new players through."""

from collections.abc import Mapping

from content.schema.base import Lesson
from server.game.player import Player
from world.characters.facts import Rewarded
from world.facts import Fact, Scene
from world.places.wayfinding import find_route, spell_route

VICTORY = "victory"


def current(player: Player) -> tuple[str, Lesson] | None:
    account, lessons = player.account, player.world.catalog.heading.lessons
    if account.preferences.tutorial:
        for lesson_id, lesson in lessons.items():
            if lesson_id not in account.lessons:
                return lesson_id, lesson
    return None


def introduce_tactics(player: Player) -> None:
    """A new character has its calling's tactics, which would otherwise act unexplained."""
    tactics = player.character.tactics
    if any(tactic.action == "cast" for tactic in tactics):
        player.write(
            "\nYou start with tactics that cast for you, so `kill` fights with your spells while "
            "your essence lasts. `tactic` shows and changes those orders, `spells` lists what you "
            "know, and `cast` casts one by hand.",
            "notice",
        )
    elif tactics:
        player.write("\nYou start with standing orders. `tactic` shows and changes them.", "notice")


def show(player: Player) -> None:
    found = current(player)
    if found is None:
        return
    lesson = found[1]
    text = f"Next: {lesson.says}"
    if lesson.room:
        route = find_route(player.world, player.character, lesson.room.__eq__)
        if route and route.legs:
            player.guided_to = route.room
            text += f" The way from here: {spell_route(player.world.catalog, route)}."
    if not player.account.lessons:
        text += " (`tutorial` repeats this, and `tutorial off` ends it.)"
    player.write(f"\n{text}", "notice")


def finish(player: Player, lesson_id: str) -> None:
    player.amend(lessons=(*player.account.lessons, lesson_id))
    if current(player):
        show(player)
    else:
        player.prefer(tutorial=False)
        player.write("\nThat ends the opening. `help` has the rest.", "notice")


def note(player: Player, deed: str) -> None:
    """The player used a command, or won a fight."""
    found = current(player)
    if found and found[1].until == deed:
        finish(player, found[0])


def note_victory(players: Mapping[int, Player], fact: Fact, scene: Scene) -> None:
    if isinstance(fact, Rewarded) and (player := players.get(fact.actor.id)):
        note(player, VICTORY)
