"""The actions that commands and reactions call: attack, assist, duel, cast and maneuver."""

from content.schema.moves import move_name
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from world.fight_state.engagement import check_may_attack, check_not_safe, engage
from world.fight_state.tactics import active_tactics, first_tactic_for
from world.fighting.move_choice import (
    check_can_use_maneuver,
    check_may_make_move,
    maneuver_id,
    plan_move,
)
from world.fighting.move_execution import attacker_of
from world.fighting.spells import check_may_cast, is_helpful
from world.fighting.turns import announce_spell, take_turn_if_ready
from world.fighting.windup_responses import choose_intent
from world.model.entities import Actor, Casting, Character, Creature
from world.model.facts import Notice
from world.model.facts.fighting import (
    BeganCasting,
    Challenged,
    ChoseMove,
)
from world.model.refusal import Refusal
from world.model.world import World
from world.places.movement import stand_up
from world.rules.restrictions import blocking_effect, check_able
from world.rules.sides import allies_of, most_wounded

CHALLENGE_TICKS = 60 * TICKS_PER_SECOND


def attack(world: World, attacker: Actor, target: Actor) -> None:
    """Start fighting the target. The first swing comes at once, unless the last was too recent."""
    check_able(attacker, "acting")
    check_may_attack(attacker, target)
    if attacker.combat.target is target:
        raise Refusal("attack-already", name=target.names.name)
    stand_up(world, attacker)
    engage(world, attacker, target)
    take_turn_if_ready(world, attacker)


def assist(world: World, helper: Actor, friend: Actor) -> None:
    """Attack whoever the friend is fighting."""
    if friend.combat.target is None:
        raise Refusal("assist-not-fighting", name=friend.names.name)
    attack(world, helper, friend.combat.target)


def challenge(world: World, challenger: Character, rival: Character) -> None:
    """Offer the rival a duel, or accept the rival's offer and attack.

    An offer expires after a minute. Consent lasts until the fight ends or either leaves the room.
    """
    if rival is challenger:
        raise Refusal("duel-self")
    check_not_safe(challenger.room.definition)
    if challenger.combat.target or rival.combat.target:
        raise Refusal("duel-in-fight")
    check_able(challenger, "acting")
    challenger.room_visit.challenged = rival
    if (
        rival.room_visit.challenged is challenger
        and challenger.room_visit.challenges.pop(rival.id, 0) > world.tick
    ):
        world.emit(
            Notice(challenger, Message("accepted-challenge"), "fight", target=rival, readers="room")
        )
        attack(world, challenger, rival)
    else:
        if rival.room_visit.challenged is challenger:
            rival.room_visit.challenged = None
        rival.room_visit.challenges[challenger.id] = world.tick + CHALLENGE_TICKS
        world.emit(Challenged(challenger, rival))


def cast(world: World, caster: Actor, spell_id: str, target: Actor) -> None:
    """Cast a spell at the target, in place of the caster's next swing."""
    check_may_cast(world, caster, spell_id, target)
    if not is_helpful(world.base.spells[spell_id]):
        stand_up(world, caster)
    choose_intent(world, caster, Casting(spell_id, target))
    if caster.readiness.ready_at > world.tick:
        world.emit(BeganCasting(caster, spell_id))
    take_turn_if_ready(world, caster)


def maneuver(
    world: World, character: Character, name: str, part: str = "", target: Actor | None = None
) -> None:
    """Use a maneuver on the character's next turn, replacing anything chosen for that turn.

    A maneuver may start a fight.
    """
    move_id = maneuver_id(name)
    check_can_use_maneuver(world, character, move_id)
    move, plan = world.catalog.moves[move_id], plan_move(world, character, move_id, part, target)
    if plan is None:
        message_id = "maneuver-needs-ally" if move.reach == "ally" else "maneuver-needs-foe"
        raise Refusal(message_id, move=move_name(move_id))
    check_may_make_move(world, character, plan)
    stand_up(world, character)
    foe = plan.target if move.is_hostile else attacker_of(plan.target) if move.taunts else None
    if foe and (character.combat.target is None or move.taunts):
        engage(world, character, foe)
    character.combat.fleeing = None
    choose_intent(world, character, plan)
    if character.readiness.ready_at > world.tick:
        world.emit(ChoseMove(character, plan.target, move_id, plan.aim))
    take_turn_if_ready(world, character)


def set_assisting(world: World, character: Character, on: bool) -> None:
    """Set whether the character joins its group's fights automatically."""
    character.progress.stands_aside = not on
    world.emit(Notice(character, Message("assisting-on" if on else "assisting-off")))


def order_move(world: World, creature: Creature, move_id: str) -> None:
    """Make a creature use a move on its next turn, as a reaction's `use` step orders.

    The move need not be on the creature's list or off its cooldown, and costs nothing. It
    cancels a spell that the creature chose for itself, but not one that a reaction ordered.
    """
    spell = creature.intent if isinstance(creature.intent, Casting) else None
    if creature.combat.target is None or (spell and spell.granted):
        return
    check_able(creature, "acting")
    if plan := plan_move(world, creature, move_id):
        creature.intent = plan._replace(granted=True)
        if spell:
            world.emit(
                Notice(creature, Message("lost-spell"), "fight", readers="room", urgent=True)
            )


def order_spell(world: World, creature: Creature, spell_id: str, target: Actor | None) -> None:
    """Make a creature begin a spell at no cost, as a reaction's `cast` step orders.

    A helpful spell needs no target. As with its own spells, the creature must be able to cast and
    have nothing else under way.
    """
    if is_helpful(world.base.spells[spell_id]):
        target = target or most_wounded(allies_of(creature))
    target = target or creature.combat.target
    if target and not (creature.intent or creature.combat.windup):
        check_may_cast(world, creature, spell_id, target, granted=True)
        announce_spell(world, creature, Casting(spell_id, target, granted=True))


def auto_assist(world: World, character: Actor) -> None:
    """Make an idle character attack the creature that its group is fighting.

    It stays out if it has turned assisting off, or if a tactic would make it flee at once.
    """
    assert isinstance(character, Character)
    if (
        character.combat.target
        or character.progress.stands_aside
        or blocking_effect(character, "acting")
    ):
        return
    foes = (friend.combat.target for friend in allies_of(character))
    foe = next((foe for foe in foes if isinstance(foe, Creature)), None)
    if foe and not first_tactic_for(active_tactics(world, character, foe), "flee"):
        attack(world, character, foe)
