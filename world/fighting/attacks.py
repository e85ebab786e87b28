"""The ways to start trouble: attacking, assisting, duelling, casting and shooting."""

from content.phrases import capitalised
from content.schema.values import OPPOSITES, TICKS_PER_SECOND, DirectionName
from world.creatures.spawns import open_room
from world.entities import Actor, Casting, Character, Creature
from world.fighting.blows import swing
from world.fighting.effects import check_able
from world.fighting.engaging import await_reply, check_may_attack, check_not_safe, engage
from world.fighting.spells import check_may_cast
from world.fighting.turns import take_turn_if_ready
from world.nouns import find
from world.places.movement import transport
from world.refusal import Refusal
from world.state import World

CHALLENGE_TICKS = 60 * TICKS_PER_SECOND


def attack(world: World, attacker: Actor, target: Actor) -> None:
    """The first swing is at once, unless the last was too recent."""
    check_able(attacker, "sleeps")
    check_may_attack(attacker, target)
    if attacker.target is target:
        raise Refusal(f"You are already fighting {target.names.name}.")
    engage(world, attacker, target)
    take_turn_if_ready(world, attacker)


def assist(world: World, helper: Actor, friend: Actor) -> None:
    if friend.target is None:
        raise Refusal(f"{capitalised(friend.names.name)} is not fighting anyone.")
    attack(world, helper, friend.target)


def challenge(world: World, challenger: Character, rival: Character) -> None:
    """Consent lasts until the fight ends or either leaves the room; an offer soon lapses."""
    if rival is challenger:
        raise Refusal("You can't duel yourself.")
    check_not_safe(challenger.room)
    if challenger.target or rival.target:
        raise Refusal("A duel can't begin while either of you is in a fight.")
    check_able(challenger, "sleeps")
    challenger.challenged = rival
    if rival.challenged is challenger and challenger.offers.pop(rival.id, 0) > world.tick:
        world.act("{actor} [accept] {target's} challenge.", challenger, rival, "fight")
        attack(world, challenger, rival)
    else:
        if rival.challenged is challenger:
            rival.challenged = None
        rival.offers[challenger.id] = world.tick + CHALLENGE_TICKS
        world.act("{actor} [challenge] {target} to a duel.", challenger, rival, "notice")
        world.tell(rival, f"`duel {challenger.name.lower()}` accepts. The loser loses nothing.")


def cast(world: World, caster: Actor, spell_id: str, target: Actor) -> None:
    """The spell takes the place of the next swing."""
    check_may_cast(world, caster, spell_id, target)
    caster.casting = Casting(spell_id, target)
    if caster.ready_at > world.tick:
        world.act("{actor} [begin] to cast {spell}.", caster, tone="fight", spell=spell_id)
    take_turn_if_ready(world, caster)


def shoot(world: World, archer: Character, name: str, direction: DirectionName) -> None:
    """One unaimed shot at a creature in the next room, and only at one that can charge back."""
    style = world.base.styles.get(archer.armament.style or "")
    if style is None or not style.missile:
        raise Refusal("You need a bow or a sling in your hands for that.")
    if archer.target:
        raise Refusal("You are too hard pressed to shoot at a distance.")
    if direction not in archer.room.definition.exits:
        raise Refusal("There is no way through there.")
    if archer.ready_at > world.tick:
        raise Refusal("You are not ready to shoot again.")
    check_able(archer, "blinds")
    check_able(archer, "sleeps")
    room = open_room(world, archer.room.definition.exits[direction])
    target = find(name, (actor for actor in room.occupants.values() if isinstance(actor, Creature)))
    if target is None or room is archer.room:
        raise Refusal(f"You see no creature called '{name}' that way.")
    check_may_attack(archer, target)
    who = capitalised(target.names.name)
    if target.target:
        raise Refusal(f"{who} is in a fight; you have no clear shot.")
    if pin := target.hindrance("pins"):
        raise Refusal(f"{who} is {pin.name}, and keeps out of your line of fire.")
    if room.zone != archer.room.zone or archer.room.definition.arena:
        raise Refusal(f"{who} is out of range from here.")
    archer.ready_at, archer.guard = world.tick + archer.swing_ticks, archer.aggression
    world.act("{actor} [shoot] {way} at {target}.", archer, target, "fight", way=direction)
    swing(world, archer, target, "")
    if world.is_present(target) and not target.hindrance("pins"):
        arriving = f"{{someone}} charges in, coming {OPPOSITES[direction]}!"
        transport(world, target, archer.room, "{actor} [charge] off, stung by a shot.", arriving)
        engage(world, target, archer)
        await_reply(world, archer, target)
