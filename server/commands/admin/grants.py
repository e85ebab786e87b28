"""Admin commands that grant and revoke a zone to build in, and publish a draft zone."""

from content.editing.operations import Unset
from content.schema.values import fold
from content.text.messages import Message
from content.text.phrases import listed
from server.accounts.staff import Staff
from server.building.service import BuildService
from server.commands.admin.arguments import parse_name
from server.commands.building.definition_lookup import definitions_with_id, find_definition
from server.commands.building.edit import check_editable, edit
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from world.model.refusal import Refusal


@command("Admin", role="admin", in_full=True)
async def grant(player: Player, text: str, roster: Roster, staff: Staff) -> None:
    """Make someone a builder of one zone alone, online or not. They can build in it only while
    it is a draft, so nothing of theirs reaches a player until you `publish` it.

        create zone warren The Warren {draft: yes}
        grant bob warren
    """
    word, rest = first_word(text)
    required(rest, "grant-usage")
    zone = find_definition(player, rest, ("zone",)).id
    async with roster.editing(parse_name(player, word)) as subject:
        earlier = subject.account
        if earlier.role == "admin":
            raise Refusal("grant-to-admin", name=subject.name)
        if zone in earlier.zones:
            raise Refusal("grant-unchanged", name=subject.name, zone=zone)
        advice = Message("grant-advice-draft", zone=zone)
        if not player.world.catalog.is_draft(zone):
            advice = Message("grant-advice-open-zone")
        subject.tell("grant-notice", admin=player.name, zone=zone, advice=advice, tone="notice")
        staff.set_role(subject, "player", (*earlier.zones, zone))
    zones = listed(list(subject.account.zones))
    if earlier.role == "builder":
        done = Message("grant-confined", name=subject.name, zones=zones)
    else:
        done = Message("grant-done", name=subject.name, zones=zones)
    if not player.world.catalog.is_draft(zone):
        done = Message("grant-waits", done=done, zone=zone)
    await confirm(player, done, roster)


@command("Admin", role="admin", in_full=True)
async def revoke(player: Player, text: str, roster: Roster, staff: Staff) -> None:
    """Take a zone back from a builder. With none left, they are a player again.

    revoke bob warren
    """
    word, rest = first_word(text)
    required(rest, "revoke-usage")
    # The zone may be gone from the world by now.
    zone = next((one.id for one in definitions_with_id(player, rest, ("zone",))), fold(rest))
    async with roster.editing(parse_name(player, word)) as subject:
        zones = subject.account.zones
        if not zones:
            raise Refusal("revoke-no-grants", name=subject.name)
        if zone not in zones:
            raise Refusal("revoke-not-granted", name=subject.name, zones=listed(list(zones)))
        subject.tell("revoke-notice", admin=player.name, zone=zone, tone="notice")
        staff.set_role(subject, "player", tuple(other for other in zones if other != zone))
    await confirm(player, Message("revoke-done", name=subject.name, zone=zone), roster)


@command("Admin", role="admin", in_full=True)
async def publish(player: Player, text: str, build_service: BuildService) -> None:
    """Open a draft zone to players. You first read a summary and its warnings, and are asked.
    Those who were granted it can then no longer change it, until `set zone warren draft yes`
    closes it again.

        publish warren
    """
    check_editable(build_service)
    zone = find_definition(player, text or "here", ("zone",)).id
    if not player.world.catalog.is_draft(zone):
        raise Refusal("publish-already-open", zone=zone)
    await edit(player, build_service, Unset("zone", zone, "draft"))
    player.tell("publish-done", zone=zone, tone="good")
