"""Reading and changing a character, online or not."""

from datetime import UTC, datetime

from combat.fighter import STATISTICS
from content.text.phrases import listed, stacked
from server.accounts.sanctions import Sanctions
from server.commands.admin.arguments import name_in, record_of
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import choose, whole_number
from server.screen.descriptions.score import describe_sheet
from world.model.entities import Character
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.item_holders import everything_in
from world.runtime import staff_actions
from world.runtime.staff_actions import NUMBERS

BOUGHT = {("essence-statistic" if name in NUMBERS else name): name for name in STATISTICS}


@command("Admin", role="admin", audited=False)
async def inspect(player: Player, text: str, roster: Roster, sanctions: Sanctions) -> None:
    """See all about a character, online or not: sheet, role, address, sanctions and items."""
    record = await record_of(name_in(player, text), roster)
    online = roster.online(record.profile.name)
    subject = online or roster.revive(record)
    character = subject.character
    link = "Link down" if online else "Offline"
    if subject.session:
        link = f"Online from {subject.session.address}"
    made = datetime.fromtimestamp(subject.account.created_at, UTC)
    skills = [f"{name} {ranks}" for name, ranks in character.skills.items() if ranks]
    items = [
        f"  {item.name} [{item.type.id}]" + (f", {item.slot}" if item.slot else "")
        for item in everything_in(character)
    ]
    lines = [
        f"Role: {subject.account.title}. Made {made:%Y-%m-%d}. {link}, in {record.vitals.room}.",
        *(
            f"{word} {player.message_text(sanctions.terms(sanction))}"
            for kind, word in (("ban", "Banned"), ("mute", "Muted"))
            if (sanction := sanctions.find(kind, subject.name))
        ),
        f"Skills: {listed(skills) or 'none'}.",
        "\n".join(("Items:", *stacked(items))) if items else "No items.",
    ]
    player.send(describe_sheet(player.world, character, player.display))
    player.write("\n".join(lines))


@command("Admin", role="admin", in_full=True)
async def setchar(player: Player, text: str, roster: Roster) -> None:
    """Change a character, online or not: level, experience, coins, health, essence, aggression,
    race, a statistic as bought, or the ranks in a skill. Level and experience follow each other.
    The statistic Essence is `essence-statistic`.

        setchar bob level 10
        setchar bob strength 80
        setchar bob dodge 4
    """
    words = text.split()
    if len(words) != 3:
        raise Refusal("Give a name, a field and a value: `setchar bob level 10`.")
    world, name = player.world, name_in(player, words[0])
    async with roster.editing(name) as subject:
        character = subject.character
        field = choose(
            words[1], dict.fromkeys((*NUMBERS, "race", *BOUGHT, *world.base.skills)), "field"
        )
        change = _change(world, character, field, words[2])
        if subject is not player:
            subject.write(f"{player.name} has set your {change}", "notice")
    await confirm(player, f"You set {name}'s {change}", roster)


def _change(world: World, character: Character, field: str, typed: str) -> str:
    """Returns what it did."""
    if field == "race":
        race = character.race
        staff_actions.set_race(world, character, choose(typed, world.base.races, "race"))
        return f"race to {character.race} (it was {race})."
    value = whole_number(typed.replace(",", ""))
    if field in NUMBERS:
        earlier = staff_actions.set_number(world, character, field, value)
    elif field in BOUGHT:
        earlier = staff_actions.set_statistic(world, character, field, BOUGHT[field], value)
    else:
        earlier = staff_actions.set_ranks(world, character, field, value)
    done = f"{field} to {value:,} (it was {earlier:,})."
    if field == "level" and value != earlier:
        done += f" Experience is now {character.experience:,}."
    elif field == "experience":
        done += f" That is level {character.level}."
    return done
