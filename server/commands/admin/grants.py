"""Who builds in which zone, and opening a draft."""

from content.editing.operations import Unset
from content.schema.values import fold
from content.text.phrases import listed
from server.accounts.staff import Staff
from server.building.service import BuildService
from server.commands.admin.arguments import name_in
from server.commands.building.definition_lookup import matches, named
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
    required(rest, "Give a name and a zone. For example: `grant bob cellar`.")
    zone = named(player, rest, ("zone",)).id
    async with roster.editing(name_in(player, word)) as subject:
        earlier = subject.account
        if earlier.role == "admin":
            raise Refusal(f"{subject.name} is an admin, and builds everywhere.")
        if zone in earlier.zones:
            raise Refusal(f"{subject.name} builds in {zone} already.")
        advice = f"`goto {zone}` takes you there, and `help` lists your commands."
        if not player.world.catalog.is_draft(zone):
            advice = "You can build in it once an admin makes it a draft."
        subject.write(f"{player.name} has made you a builder of {zone}. {advice}", "notice")
        staff.set_role(subject, "player", (*earlier.zones, zone))
    done = f"{subject.name} now builds in {listed(list(subject.account.zones))}"
    done += ", and no longer everywhere." if earlier.role == "builder" else "."
    if not player.world.catalog.is_draft(zone):
        done += f" {zone} is open, so that waits until `set zone {zone} draft yes` closes it."
    await confirm(player, done, roster)


@command("Admin", role="admin", in_full=True)
async def revoke(player: Player, text: str, roster: Roster, staff: Staff) -> None:
    """Take a zone back from a builder. With none left, they are a player again.

    revoke bob warren
    """
    word, rest = first_word(text)
    required(rest, "Give a name and a zone. For example: `revoke bob cellar`.")
    # The zone may be gone from the world by now.
    zone = next((one.id for one in matches(player, rest, ("zone",))), fold(rest))
    async with roster.editing(name_in(player, word)) as subject:
        zones = subject.account.zones
        if zone not in zones:
            raise Refusal(f"{subject.name} has been granted {listed(list(zones)) or 'no zone'}.")
        subject.write(f"{player.name} has ended your building in {zone}.", "notice")
        staff.set_role(subject, "player", tuple(other for other in zones if other != zone))
    await confirm(player, f"{subject.name} no longer builds in {zone}.", roster)


@command("Admin", role="admin", in_full=True)
async def publish(player: Player, text: str, workshop: BuildService) -> None:
    """Open a draft zone to players. You first read a summary and its warnings, and are asked.
    Those who were granted it can then no longer change it, until `set zone warren draft yes`
    closes it again.

        publish warren
    """
    check_editable(workshop)
    zone = named(player, text or "here", ("zone",)).id
    if not player.world.catalog.is_draft(zone):
        raise Refusal(f"{zone} is open already.")
    await edit(player, workshop, Unset("zone", zone, "draft"))
    player.write(f"{zone} is open.", "good")
