"""Picks: the choices of one thing among several that wait for a character.

A talent is due by level, a reward is owed for a boss, and a boon is offered by other code. Taking
an option gives it and closes the pick in one action, so the two are always stored together.
"""

from collections.abc import Iterable

from world.characters.lockouts import is_locked_out
from world.model.entities import Character, Creature
from world.model.facts.characters import PickOpened
from world.model.perks import Pick
from world.model.world import World
from world.rules.kill_credit import corpse_claimants, killers_of
from world.rules.perks import talents_held, talents_offered
from world.rules.sheets import update_sheet


def open_picks(world: World, character: Character) -> list[Pick]:
    """List what the character has yet to choose, as the world now defines it."""
    base, creatures = world.base, world.catalog.creatures
    picks = [Pick("boon", "", tuple(one for one in character.boons_offered if one in base.perks))]
    for creature_id in character.progress.rewards:
        if creature_id in creatures:
            picks.append(Pick("reward", creature_id, creatures[creature_id].rewards))
    held = talents_held(base, character)
    for level, ids in talents_offered(base, character.progress.calling, character.level).items():
        if level not in held:
            picks.append(Pick("talent", str(level), ids))
    return [pick for pick in picks if pick.options]


def announce_picks(world: World, character: Character, kind: str) -> None:
    """Show the character its open picks of one kind, if it has any."""
    if picks := tuple(pick for pick in open_picks(world, character) if pick.kind == kind):
        world.emit(PickOpened(character, picks))


def offer_boons(world: World, character: Character, perk_ids: Iterable[str]) -> None:
    """Let the character choose one of these perks as a boon, in place of any earlier offer."""
    character.boons_offered = tuple(perk_ids)
    announce_picks(world, character, "boon")


def set_boons(world: World, character: Character, perk_ids: Iterable[str] = ()) -> None:
    """Replace the character's boons, and withdraw any offer of one."""
    character.boons_offered = ()
    update_sheet(world.base, character, boons=tuple(perk_ids))


def owe_rewards(world: World, slain: Creature) -> None:
    """Owe a reward to each who earned the kill, unless a lockout says that they have had it.

    A place that is made from definitions of its own has no lockouts, and so gives none.
    """
    instance, spawner = slain.room.instance, slain.spawner
    if slain.summoned or (instance and instance.definitions):
        return
    claimants = corpse_claimants(world, slain)
    for victor in killers_of(world, slain):
        if victor in claimants and not (spawner and is_locked_out(world, victor.name, spawner)):
            count_reward(victor, slain.type.id, 1)
            announce_picks(world, victor, "reward")


def count_reward(character: Character, creature_id: str, change: int) -> None:
    """Change how many rewards the character is owed for a kind of creature."""
    owed = dict(character.progress.rewards)
    owed[creature_id] = owed.get(creature_id, 0) + change
    character.progress.rewards = {key: count for key, count in owed.items() if count}
