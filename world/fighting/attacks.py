"""The ways to start trouble: attacking, assisting, duelling and casting."""

from content.phrases import capitalised
from content.schema.values import TICKS_PER_SECOND
from world.abilities import check_able
from world.entities import Actor, Casting, Character
from world.fighting.engaging import check_may_attack, check_not_safe, engage
from world.fighting.facts import AcceptedChallenge, BeganCasting, Challenged
from world.fighting.spells import check_may_cast, is_helpful
from world.fighting.turns import take_turn_if_ready
from world.places.movement import rise
from world.refusal import Refusal
from world.state import World

CHALLENGE_TICKS = 60 * TICKS_PER_SECOND


def attack(world: World, attacker: Actor, target: Actor) -> None:
    """The first swing is at once, unless the last was too recent."""
    check_able(attacker, "acting")
    check_may_attack(attacker, target)
    if attacker.target is target:
        raise Refusal(f"You are already fighting {target.names.name}.")
    rise(world, attacker)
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
    check_not_safe(challenger.room.definition)
    if challenger.target or rival.target:
        raise Refusal("A duel can't begin while either of you is in a fight.")
    check_able(challenger, "acting")
    challenger.challenged = rival
    if rival.challenged is challenger and challenger.offers.pop(rival.id, 0) > world.tick:
        world.emit(AcceptedChallenge(challenger, rival))
        attack(world, challenger, rival)
    else:
        if rival.challenged is challenger:
            rival.challenged = None
        rival.offers[challenger.id] = world.tick + CHALLENGE_TICKS
        world.emit(Challenged(challenger, rival))


def cast(world: World, caster: Actor, spell_id: str, target: Actor) -> None:
    """The spell takes the place of the next swing."""
    check_may_cast(world, caster, spell_id, target)
    if not is_helpful(world.base.spells[spell_id]):
        rise(world, caster)
    caster.intent = Casting(spell_id, target)
    if caster.ready_at > world.tick:
        world.emit(BeganCasting(caster, spell_id))
    take_turn_if_ready(world, caster)
