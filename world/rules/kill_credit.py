"""Who shared a kill: the players that earn its experience, its corpse and its place in quests."""

from collections import Counter

from world.model.entities import Character, Creature
from world.model.world import World


def damage_by_player(world: World, creature: Creature) -> dict[Character, int]:
    """Return the damage that each player who is still in the game has dealt to the creature."""
    return {
        player: damage
        for player_id, damage in creature.encounter.hurt_by.items()
        if isinstance(player := world.actors.get(player_id), Character)
    }


def killers_of(world: World, slain: Creature) -> list[Character]:
    """Return the players who hurt the creature, and the members of their groups who were there."""
    killers: dict[Character, None] = {}
    for player in damage_by_player(world, slain):
        beside = (member for member in player.party.group or () if member.room is slain.room)
        killers |= dict.fromkeys((player, *beside))
    return list(killers)


def corpse_claimants(world: World, slain: Creature) -> list[Character]:
    """Return the players who may loot the creature's corpse first.

    They are the members of each group that dealt a fair share of the damage or, if no group did, of
    the group that dealt most.
    """
    dealt: Counter[tuple[Character, ...]] = Counter()
    for player, damage in damage_by_player(world, slain).items():
        dealt[tuple(player.party.group or (player,))] += damage
    fair = world.tables.fairness.killer_share * dealt.total()
    enough = min(fair, 100 * max(dealt.values(), default=0))
    return [member for side, damage in dealt.items() if 100 * damage >= enough for member in side]
