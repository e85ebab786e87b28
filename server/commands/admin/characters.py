"""Reading and changing a character, online or not."""

from datetime import UTC, datetime

from combat.fighter import STATISTICS
from content.phrases import listed
from content.schema.base import Base
from content.schema.characters import HIGHEST_STATISTIC, LOWEST_STATISTIC
from server.commands.admin import TOPIC
from server.commands.admin.arguments import name_in, record_of
from server.commands.confirming import confirm
from server.commands.registry import command
from server.game.answers import choose, whole_number
from server.game.player import Player
from server.screen.rooms import tallied
from server.screen.sheet import describe_sheet
from world.characters.sheets import outfit_character
from world.characters.training import experience_for
from world.entities import Character
from world.refusal import Refusal
from world.state import World

MOST_SET = 1_000_000_000
"""Of coins or experience."""
NUMBERS = ("level", "experience", "coins", "health", "essence", "aggression")
BOUGHT = {("essence-statistic" if name in NUMBERS else name): name for name in STATISTICS}


@command(TOPIC, role="admin", audited=False)
async def inspect(player: Player, text: str) -> None:
    """See all about a character, online or not: sheet, role, address, sanctions and items."""
    game = player.game
    record = await record_of(player, name_in(player, text))
    online = game.roster.online(record.profile.name)
    subject = online or game.roster.revive(record)
    character = subject.character
    link = "Link down" if online else "Offline"
    if subject.session:
        link = f"Online from {subject.session.address}"
    made = datetime.fromtimestamp(subject.account.created_at, UTC)
    skills = [f"{name} {ranks}" for name, ranks in character.skills.items() if ranks]
    items = [
        f"  {item.name} [{item.type.id}]" + (f", {item.slot}" if item.slot else "")
        for item in character.items.values()
    ]
    lines = [
        f"Role: {subject.account.role}. Made {made:%Y-%m-%d}. {link}, in {record.vitals.room}.",
        *(
            f"{word} {game.sanctions.terms(sanction)}"
            for kind, word in (("ban", "Banned"), ("mute", "Muted"))
            if (sanction := game.sanctions.find(kind, subject.name))
        ),
        f"Skills: {listed(skills) or 'none'}.",
        f"Items:\n{tallied(items)}" if items else "No items.",
    ]
    player.send(describe_sheet(game.world, character, player.display))
    player.write("\n".join(lines))


@command(TOPIC, role="admin", in_full=True)
async def setchar(player: Player, text: str) -> None:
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
    async with player.game.roster.editing(name) as subject:
        character = subject.character
        field = choose(
            words[1], dict.fromkeys((*NUMBERS, "race", *BOUGHT, *world.base.skills)), "field"
        )
        change = _change(world, character, field, words[2])
        outfit_character(world.base, character)
        if world.is_present(character):
            world.start_pulse(character)
        if subject is not player:
            subject.write(f"{player.name} has set your {change}", "notice")
    await confirm(player, f"You set {name}'s {change}")


def _bounds(base: Base, character: Character, field: str) -> tuple[int, int]:
    bounds = {
        "level": (1, base.growth.highest_level),
        "experience": (0, max((MOST_SET, *base.growth.experience))),
        "coins": (0, MOST_SET),
        "health": (1, character.max_health),
        "essence": (0, character.max_essence),
        "aggression": (0, 100),
        **dict.fromkeys(BOUGHT, (LOWEST_STATISTIC, HIGHEST_STATISTIC)),
    }
    return bounds.get(field) or (0, base.skills[field].cap.at(character.level))


def _change(world: World, character: Character, field: str, typed: str) -> str:
    """Refuses before it changes anything. Returns what it did."""
    base = world.base
    if field == "race":
        race, character.race = character.race, choose(typed, base.races, "race")
        return f"race to {character.race} (it was {race})."
    value, (lowest, highest) = whole_number(typed.replace(",", "")), _bounds(base, character, field)
    if value is None or not lowest <= value <= highest:
        raise Refusal(f"{character.name}'s {field} can be from {lowest} to {highest:,}.")
    if field in NUMBERS:
        earlier = getattr(character, field)
        setattr(character, field, value)
    elif field in BOUGHT:
        statistic = BOUGHT[field]
        earlier = character.statistics[statistic]
        character.statistics = {**character.statistics, statistic: value}
    else:
        earlier = character.skills.get(field, 0)
        character.skills = {**character.skills, field: value}
    done = f"{field} to {value:,} (it was {earlier:,})."
    if field == "coins":
        world.coin_flow["staff"] += value - earlier
    elif field == "level" and value != earlier:
        character.experience = experience_for(base, value) or 0
        done += f" Experience is now {character.experience:,}."
    elif field == "experience":
        character.level = base.growth.level_at(value)
        done += f" That is level {character.level}."
    return done
