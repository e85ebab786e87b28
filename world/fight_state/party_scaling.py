"""Grows a creature's health with the number of players who have fought it in this encounter.

A player is counted once and for the whole encounter, and adds the same health whenever they join.
So a party gains nothing by joining late or by stepping out. A stranger could thus spoil a fight
with one blow, so only the group that is fighting such a creature may join in. For
the same reason a stranger's blessing ends as the fight begins, while a companion's counts as help.
"""

from combat.arithmetic import percent_of
from content.text.messages import Message
from world.fight_state.effects import effects_from_other_players, end_effect
from world.model.entities import Actor, Character, Creature
from world.model.facts import Notice
from world.model.facts.fighting import GrewWithParty
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.encounters import party_size


def check_may_join(actor: Actor, creature: Actor) -> None:
    """Refuse a player who would make the creature grow in the middle of another group's fight."""
    if not (isinstance(creature, Creature) and isinstance(actor, Character)):
        return
    counted, group = creature.encounter.players, actor.party.group or ()
    if not counted or actor.name in counted:
        return
    fighters = [foe for foe in creature.attackers.values() if foe.name in counted]
    if fighters and not any(fighter in group for fighter in fighters):
        raise Refusal("attack-others-fight", name=creature.names.name, fighter=fighters[0].name)


def count_in_party(world: World, creature: Actor, foe: Actor) -> None:
    """Count a player who fights the creature or helps its foes, and grow it if they are new."""
    if not (isinstance(creature, Creature) and isinstance(foe, Character)):
        return
    growth, encounter = creature.type.encounter.party, creature.encounter
    grows = (growth.health or growth.swings) and len(encounter.players) < growth.most
    if not grows or foe.name in encounter.players:
        return
    encounter.players += (foe.name,)
    if len(encounter.players) > 1:
        before = creature.stats.max_health
        fit_health_to_party(creature, own_health(creature))
        creature.health += creature.stats.max_health - before
        world.emit(GrewWithParty(creature, foe, len(encounter.players)))


def count_or_end_blessings(world: World, creature: Creature, foe: Actor) -> None:
    """Count each companion whose helpful effect is on a foe, and end those that strangers gave."""
    growth = creature.type.encounter.party
    if not (isinstance(foe, Character) and (growth.health or growth.swings)):
        return
    for effect_id, giver in effects_from_other_players(world, foe).items():
        if giver and (giver in (foe.party.group or ()) or giver.name in creature.encounter.players):
            count_in_party(world, creature, giver)
        else:
            message = Message("blessing-ended", effect=foe.effects[effect_id].definition.name)
            world.emit(Notice(foe, message, "danger", target=creature))
            end_effect(world, foe, effect_id, quietly=True)


def own_health(creature: Creature) -> int:
    """Return the creature's full health without what it has gained from a party."""
    return creature.stats.max_health - creature.encounter.party_health


def fit_health_to_party(creature: Creature, own: int) -> None:
    """Set the creature's full health to its own, plus its gain from the party counted so far."""
    gain = percent_of(own, creature.type.encounter.party.health * (party_size(creature) - 1))
    creature.encounter.party_health, creature.stats.max_health = gain, own + gain
