"""Admin commands that act on the live world: `summon`, `heal`, `slay` and `peace`."""

from content.text.messages import Message
from server.commands.admin.arguments import parse_name
from server.commands.framework.arguments import foe_here, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from server.game.zone_access import may_enter
from world.model.refusal import Refusal
from world.places.instance_visits import stored_room
from world.places.movement import transport
from world.runtime import staff_actions


@command("Admin", role="admin")
async def summon(player: Player, text: str, roster: Roster) -> None:
    """Bring a character here, out of any fight. One who is offline will log in here."""
    name, room = parse_name(player, text), player.character.room
    async with roster.editing(name, move_to=stored_room(player.character)) as subject:
        character = subject.character
        if not may_enter(subject, room.id):
            raise Refusal("summon-into-draft", name=name)
        if player.world.is_present(character):
            player.waiting_session()
            if character.room is player.character.room:
                raise Refusal("summon-already-here", name=name)
            if player.character.unseen:
                subject.tell("summon-notice-unseen", tone="notice")
            else:
                subject.tell("summon-notice", admin=player.name, tone="notice")
            transport(player.world, character, player.character.room, "teleport")
            return
    await confirm(player, Message("summon-offline", name=name), roster)


@command("Building", role="builder")
def heal(player: Player, text: str, roster: Roster) -> None:
    """Restore health and meters, and cure every ill. A builder heals only in a working copy or a
    draft.

        heal        yourself
        heal bob    a player anywhere
        heal rat    a creature here
    """
    online = roster.online(text)
    patient = online.character if online else foe_here(player, text or "me")
    is_playtest = player.character.draft_visit and patient.room is player.character.room
    if player.account.role != "admin" and not is_playtest:
        raise Refusal("heal-outside-playtest")
    staff_actions.heal(player.world, player.character, patient)


@command("Admin", role="admin", in_full=True)
def slay(player: Player, text: str, roster: Roster) -> None:
    """Kill a creature or a player here. A player must be named in full, and pays for the death."""
    victim = foe_here(player, required(text, "slay-whom"))
    if victim.id in roster.by_id and victim.name != text.capitalize():
        raise Refusal("slay-needs-full-name", name=victim.name)
    staff_actions.slay(player.world, player.character, victim)


@command("Admin", role="admin")
def peace(player: Player, text: str) -> None:
    """Stop every fight in this room."""
    staff_actions.make_peace(player.world, player.character)
