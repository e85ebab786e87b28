"""Admin commands that read and change a character, online or not."""

from datetime import UTC, datetime

from combat.fighter import STATISTICS, Statistic
from content.text.messages import Message
from content.text.phrases import listed, stacked
from server.accounts.sanctions import Sanctions
from server.commands.admin.arguments import parse_name, record_of
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.character_rows import room_of
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import choose, whole_number
from server.screen.descriptions.score import describe_sheet
from world.model.entities import Character
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.item_holders import everything_in
from world.runtime import staff_actions
from world.runtime.staff_actions import SETTABLE_NUMBERS


def _statistic_fields(world: World) -> dict[str, Statistic]:
    """Return each statistic by its field in `setchar`, which differs if a meter has its name."""
    return {f"{name}-statistic" if name in world.base.meters else name: name for name in STATISTICS}


@command("Admin", role="admin", audited=False)
async def inspect(player: Player, text: str, roster: Roster, sanctions: Sanctions) -> None:
    """See all about a character, online or not: sheet, role, address, sanctions and items."""
    record = await record_of(parse_name(player, text), roster)
    online = roster.online(record.profile.name)
    subject = online or roster.load_player(record)
    character = subject.character
    if subject.session:
        link = Message("inspect-online", address=subject.session.address)
    else:
        link = Message("inspect-link-down") if online else Message("inspect-offline")
    made = datetime.fromtimestamp(subject.account.created_at, UTC)
    skills = [f"{name} {ranks}" for name, ranks in character.progress.skills.items() if ranks]
    items = [
        f"  {item.name} [{item.type.id}]" + (f", {item.slot}" if item.slot else "")
        for item in everything_in(character)
    ]
    player.send(describe_sheet(player.world, character, player.display))
    player.tell(
        "inspect-account",
        role=subject.account.title,
        date=f"{made:%Y-%m-%d}",
        link=link,
        room=room_of(player.world, record),
    )
    if ban := sanctions.find("ban", subject.name):
        player.tell("inspect-banned", terms=sanctions.terms(ban))
    if mute := sanctions.find("mute", subject.name):
        player.tell("inspect-muted", terms=sanctions.terms(mute))
    player.tell("inspect-skills", skills=listed(skills) or "none")
    if items:
        player.write("\n".join((player.message_text("inspect-items"), *stacked(items))))
    else:
        player.tell("inspect-no-items")


@command("Admin", role="admin", in_full=True)
async def setchar(player: Player, text: str, roster: Roster) -> None:
    """Change a character, online or not: level, experience, coins, health, a meter, aggression,
    race, a statistic as bought, or the ranks in a skill. Level and experience follow each other.
    A statistic that has a meter's name takes `-statistic` after it.

        setchar bob level 10
        setchar bob strength 80
        setchar bob dodge 4
    """
    words = text.split()
    if len(words) != 3:
        raise Refusal("setchar-usage")
    world, name = player.world, parse_name(player, words[0])
    async with roster.editing(name) as subject:
        character = subject.character
        field = choose(
            words[1],
            dict.fromkeys(
                (
                    *SETTABLE_NUMBERS,
                    *world.base.meters,
                    "race",
                    *_statistic_fields(world),
                    *world.base.skills,
                )
            ),
            "field",
        )
        change = _set_field(world, character, field, words[2])
        if subject is not player:
            subject.tell("setchar-notice", admin=player.name, change=change, tone="notice")
    await confirm(player, Message("setchar-done", name=name, change=change), roster)


def _set_field(world: World, character: Character, field: str, typed: str) -> Message:
    """Set a character's field to the typed value, and return a description of the change."""
    if field == "race":
        race = character.progress.race
        staff_actions.set_race(world, character, choose(typed, world.base.races, "race"))
        return Message("setchar-change", field=field, value=character.progress.race, earlier=race)
    value = whole_number(typed.replace(",", ""))
    if field in SETTABLE_NUMBERS:
        earlier = staff_actions.set_number(world, character, field, value)
    elif field in world.base.meters:
        earlier = staff_actions.set_meter(world, character, field, value)
    elif statistic := _statistic_fields(world).get(field):
        earlier = staff_actions.set_statistic(world, character, field, statistic, value)
    else:
        earlier = staff_actions.set_ranks(world, character, field, value)
    change = Message("setchar-change", field=field, value=f"{value:,}", earlier=f"{earlier:,}")
    if field == "level" and value != earlier:
        return Message(
            "setchar-level-change", change=change, experience=f"{character.progress.experience:,}"
        )
    if field == "experience":
        return Message("setchar-experience-change", change=change, level=character.level)
    return change
