"""Admin commands that grant and revoke a zone to build in."""

from content.catalog.catalog import published_id
from content.schema.values import fold
from content.text.messages import Message
from content.text.phrases import listed
from server.accounts.staff import Staff
from server.commands.admin.arguments import parse_name
from server.commands.building.definition_lookup import find_definition
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from world.model.refusal import Refusal


@command("Admin", role="admin", in_full=True)
async def grant(player: Player, text: str, roster: Roster, staff: Staff) -> None:
    """Make someone a builder of one zone alone, online or not. Their edits go to a working copy
    of it, or to the zone itself if it is a draft, so nothing reaches a player until you `publish`.

        grant bob moor
    """
    word, rest = first_word(text)
    required(rest, "grant-usage")
    zone = published_id(find_definition(player, rest, ("zone",)).id)
    async with roster.editing(parse_name(player, word)) as subject:
        earlier = subject.account
        if earlier.role == "admin":
            raise Refusal("grant-to-admin", name=subject.name)
        if zone in earlier.zones:
            raise Refusal("grant-unchanged", name=subject.name, zone=zone)
        advice = Message("grant-advice", zone=zone)
        subject.tell("grant-notice", admin=player.name, zone=zone, advice=advice, tone="notice")
        staff.set_role(subject, "player", (*earlier.zones, zone))
    zones = listed(list(subject.account.zones))
    if earlier.role == "builder":
        done = Message("grant-confined", name=subject.name, zones=zones)
    else:
        done = Message("grant-done", name=subject.name, zones=zones)
    await confirm(player, done, roster)


@command("Admin", role="admin", in_full=True)
async def revoke(player: Player, text: str, roster: Roster, staff: Staff) -> None:
    """Take a zone back from a builder. With none left, they are a player again.

    revoke bob warren
    """
    word, rest = first_word(text)
    required(rest, "revoke-usage")
    # The zone may be gone from the world by now.
    zone = published_id(fold(rest))
    async with roster.editing(parse_name(player, word)) as subject:
        zones = subject.account.zones
        if not zones:
            raise Refusal("revoke-no-grants", name=subject.name)
        if zone not in zones:
            raise Refusal("revoke-not-granted", name=subject.name, zones=listed(list(zones)))
        subject.tell("revoke-notice", admin=player.name, zone=zone, tone="notice")
        staff.set_role(subject, "player", tuple(other for other in zones if other != zone))
    await confirm(player, Message("revoke-done", name=subject.name, zone=zone), roster)
