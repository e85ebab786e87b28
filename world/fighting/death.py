"""Death and defeat, when health runs out. A character never loses an item or a level."""

from combat.arithmetic import percent_of
from content.text.messages import Message
from world.characters.picks import owe_rewards
from world.characters.training import experience_for
from world.fight_state.alerts import alert_room
from world.fight_state.effects import apply_effects, end_effects
from world.fight_state.engagement import engage, leave_fight
from world.fighting.experience import share_experience
from world.items.loot import leave_corpse
from world.model.entities import Actor, Character, Creature
from world.model.facts import Notice
from world.model.facts.fighting import Fell, Revived
from world.model.world import World
from world.places.presence import enter, leave, remove_creature
from world.places.revive_point import revive_point_for
from world.places.spawns import open_room
from world.rules.expeditions import run_in, run_member
from world.rules.kill_credit import killers_of
from world.rules.meters import fill_meters, meters_of
from world.rules.sheets import update_sheet


def defeat(world: World, loser: Actor, winner: Actor | None) -> None:
    """Kill or defeat an actor that has no health left.

    A character that loses to another player, in an arena or on an expedition does not die.
    """
    is_contest = isinstance(winner, Character) or loser.room.definition.arena
    fatal = isinstance(loser, Creature) or not (is_contest or run_member(loser))
    world.emit(Fell(loser, winner, fatal))
    if isinstance(loser, Creature):
        if loser.room.is_draft:
            _drop_credit_outside_draft(world, loser)
        if loser.type.leaves_corpse:
            leave_corpse(world, loser)
        if loser.type.boss:
            levels = (killer.level for killer in killers_of(world, loser))
            loser.encounter.highest_killer_level = max(levels, default=0)
        share_experience(world, loser)
        if loser.type.definition.rewards:
            owe_rewards(world, loser)
        remove_creature(world, loser, "death")
    elif isinstance(loser, Character) and fatal and loser.room.is_draft:
        _revive_from_draft(world, loser)
    elif isinstance(loser, Character) and fatal:
        _revive(world, loser)
    elif run_member(loser) and not isinstance(winner, Character):
        _fall_on_expedition(world, loser)
    else:
        _lose_without_dying(world, loser, winner)
    if isinstance(loser, Character):
        loser.room_visit.is_newly_revived = True


def _drop_credit_outside_draft(world: World, creature: Creature) -> None:
    """Take the credit for a kill in a draft zone from players who have since left it."""
    for earner in map(world.actors.get, list(creature.encounter.hurt_by)):
        if earner and not earner.room.is_draft:
            del creature.encounter.hurt_by[earner.id]


def _lose_without_dying(world: World, loser: Actor, winner: Actor | None) -> None:
    """Take a defeated character out of its fight with 1 health.

    Outside an arena, creatures attack it again. A friend's blow would otherwise be a way to avoid
    being killed by them.
    """
    creatures = [foe for foe in loser.attackers.values() if isinstance(foe, Creature)]
    loser.health, loser.intent = 1, None
    leave_fight(world, loser)
    end_effects(world, loser, "harmful", quietly=True)
    if not loser.room.definition.arena:
        for creature in creatures:
            engage(world, creature, loser)
    if not isinstance(winner, Creature):
        alert_room(world, loser.room)


def _fall_on_expedition(world: World, loser: Actor) -> None:
    """Move a beaten character to the first room of its run, with 1 health and nothing lost."""
    run, member, instance = run_in(loser.room), run_member(loser), loser.room.instance
    assert run and member
    loser.health, member.has_fallen = 1, True
    leave(world, loser, "teleport")
    end_effects(world, loser, "harmful", quietly=True)
    enter(world, loser, open_room(world, run.expedition.start, instance), "teleport")
    if not all(other.has_fallen for other in run.members.values()):
        world.emit(Notice(loser, Message("expedition-you-fell"), "notice"))


def _revive_from_draft(world: World, character: Character) -> None:
    """Revive a character that died in a draft zone, at no cost, since leaving restores it."""
    revive_point = revive_point_for(world, character)
    leave(world, character, "death")
    update_sheet(world.base, character, posture="standing")
    world.emit(Revived(character, 0, 0))
    enter(world, character, open_room(world, revive_point), "death")


def _revive(world: World, character: Character) -> None:
    """Charge a dead character coins and experience, and move it to its revive point."""
    stakes = world.tables.stakes
    coins = percent_of(character.progress.coins, stakes.death_coins)
    level_start = experience_for(world.base, character.level) or 0
    experience = percent_of(
        max(0, character.progress.experience - level_start), stakes.death_experience
    )
    character.progress.coins -= coins
    character.progress.experience -= experience
    world.ledger.coin_flow["death"] -= coins
    revive_point = revive_point_for(world, character)
    leave(world, character, "death")
    end_effects(world, character, "harmful", quietly=True)
    character.health = max(1, percent_of(character.stats.max_health, stakes.revived_health))
    # Otherwise the meter that killed it could do so again at once.
    fill_meters(
        character, (key for key, meter in meters_of(world.base, character) if meter.can_kill)
    )
    update_sheet(world.base, character, posture="standing")
    world.emit(Revived(character, coins, experience))
    enter(world, character, open_room(world, revive_point), "death")
    apply_effects(world, character, stakes.death_effects)
