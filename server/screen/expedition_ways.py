"""Shows the ways on from a room of an expedition, as text and as an offer."""

from content.schema.expeditions import ExpeditionFight
from content.text.phrases import capitalised, listed, stacked
from server.screen.gmcp.offers import Choice
from server.screen.view import View
from world.model.world import World
from world.rules.expeditions import run_in


def _describe_fight(world: World, fight: ExpeditionFight) -> str:
    foes = listed(list(stacked([world.catalog.creatures[key].name for key in fight.creatures])))
    message = "expedition-foes-and-doses" if fight.doses else "expedition-foes"
    return capitalised(world.base.message_text(message, foes=foes, count=fight.doses))


def show_ways(view: View) -> None:
    """Say what waits through each exit of a room whose fight has been won, and offer to go."""
    world, room = view.world, view.character.room
    run, text = run_in(room), world.base.message_text
    if not run or run.is_over or not run.is_cleared:
        return
    fights, choices = run.stages[run.stage + 1].fights, []
    title = text("expedition-ways", number=run.stage + 1, fights=len(run.stages) - 1)
    view.write(f"{title}:", "notice")
    for way, room_id in room.definition.exits.items():
        if room_id in fights:
            name, foes = world.catalog.rooms[room_id].name, _describe_fight(world, fights[room_id])
            view.write(text("expedition-way", way=way, room=name, foes=foes))
            choices.append(Choice(name, way, foes, note=way))
    view.offer(title, choices, stays=True)
