"""Starts and ends fights, and keeps track of who attacks whom.

Every change of an actor's target emits `Engaged` or `Disengaged`, so its player is always told. A
creature picks its first victim in `world.fighting.creature_behavior`, and later ones by `threat`.
"""

from combat.arithmetic import percent_of
from content.catalog.defaults import CreatureType
from content.schema import rooms
from content.text.messages import Message
from world.characters.link_dead import restart_safety_timer
from world.fight_state.alerts import alert_room
from world.fight_state.interrupts import stop_windup
from world.fight_state.party_scaling import check_may_join, own_health
from world.fight_state.swing_inputs import force_for_level_gap
from world.fight_state.threat import add_opening_threat, top_threat
from world.model.entities import (
    Actor,
    Character,
    CombatState,
    Creature,
    Encounter,
    PlannedMove,
)
from world.model.facts import Notice
from world.model.facts.fighting import (
    Disengaged,
    Engaged,
    Engagement,
    Outmatched,
)
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.fight_meters import end_fight_meters, meet_foe
from world.rules.sides import foes_of


def check_not_safe(room: rooms.RoomDef) -> None:
    if room.safe:
        raise Refusal("attack-safe-room")


def check_not_protected(kind: CreatureType) -> None:
    if kind.protected:
        raise Refusal("attack-protected", name=kind.names.name)


def are_duelling(one: Character, other: Character) -> bool:
    return one.room_visit.challenged is other and other.room_visit.challenged is one


def check_may_attack(attacker: Actor, target: Actor) -> None:
    """Refuse to attack oneself, in a safe room, a protected creature or an unwilling player."""
    if target is attacker:
        raise Refusal("attack-self")
    check_not_safe(attacker.room.definition)
    if target.room is not attacker.room:
        check_not_safe(target.room.definition)
    if isinstance(target, Creature):
        check_not_protected(target.type)
        check_may_join(attacker, target)
    elif isinstance(attacker, Character) and isinstance(target, Character):
        may_fight = attacker.room.definition.arena or are_duelling(attacker, target)
        if not may_fight:
            raise Refusal("attack-needs-consent", name=target.name.lower())


def engage(world: World, attacker: Actor, target: Actor) -> None:
    """Make the attacker fight the target, which fights back unless it already has a target."""
    if attacker.combat.target is target:
        return
    _set_target(world, attacker, target, "switched" if attacker.combat.target else "attacked")
    target.combat.last_blood = world.tick
    if target.combat.target is None:
        _set_target(world, target, attacker, "answered")
        if isinstance(target, Creature) and attacker.id in target.encounter.hurt_by:
            # A creature that this attacker has already hurt strikes first, so running away and
            # returning gains no swing.
            attacker.readiness.ready_at = max(
                attacker.readiness.ready_at, _tick_after_next_turn(world, target)
            )
        else:
            reaction = percent_of(target.stats.swing_ticks, world.tables.timing.reaction_percent)
            target.readiness.ready_at = max(target.readiness.ready_at, world.tick + reaction)
        delay_fleeing(world, attacker, target)
    alert_room(world, attacker.room)


def fight_back(world: World, victim: Actor, attacker: Actor) -> None:
    """Make an idle victim fight an attacker, without changing the attacker's own target."""
    if victim.combat.target is None:
        _set_target(world, victim, attacker, "answered")
        alert_room(world, victim.room)


def _tick_after_next_turn(world: World, foe: Actor) -> int:
    return max(foe.readiness.ready_at, world.tick + 1) + 1


def delay_fleeing(world: World, aggressor: Actor, foe: Actor) -> None:
    """Keep the actor that started a fight from fleeing until its foe has had a turn."""
    aggressor.readiness.may_flee_at = max(
        aggressor.readiness.may_flee_at, _tick_after_next_turn(world, foe)
    )


def _set_target(world: World, actor: Actor, target: Actor, how: Engagement) -> None:
    world.emit(Engaged(actor, target, how))
    combat = actor.combat
    if combat.target:
        del combat.target.attackers[actor.id]
    else:
        # Until its next swing is due, an actor defends with the aggression of its last swing.
        if actor.readiness.ready_at <= world.tick:
            actor.readiness.held_aggression = actor.aggression
        if isinstance(actor, Creature):
            _start_clock(world, actor)
        if actor.posture != "standing":
            posture = Message(f"posture-{actor.posture}")
            world.emit(Notice(actor, Message("caught-resting", posture=posture), "danger"))
    combat.target = target
    target.attackers[actor.id] = actor
    add_opening_threat(world, target, actor)
    add_opening_threat(world, actor, target)
    if world.base.fight_meters:
        meet_foe(world, actor, target)
        meet_foe(world, target, actor)
    combat.last_blood = world.tick
    if isinstance(actor, Character):
        warn_if_part_missing(world, actor)
        if (percent := force_for_level_gap(actor, target).outmatched) < 100:
            world.emit(Outmatched(actor, target, percent))
    world.await_turn(actor)


def _start_clock(world: World, creature: Creature) -> None:
    """Note when a creature's encounter began, and run its clock now that it is fighting."""
    if creature.encounter.fought_since is None:
        creature.encounter.fought_since = world.tick
    if creature.type.encounter.clock:
        world.timers.set(world.tick + 1, "clock", creature.id)


def warn_if_part_missing(world: World, character: Character) -> None:
    """Tell the character if its target has no body part of the kind that it aims at."""
    target = character.combat.target
    aiming = character.aim and character.room.rules.uses_aggression_and_aim
    if target and aiming and character.aim not in target.stats.body.aims:
        world.emit(
            Notice(character, Message("lacked-aim", aim=character.aim), "notice", target=target)
        )


def leave_fight(world: World, actor: Actor) -> None:
    """Take an actor out of its fight. Its attackers turn to another foe, or stop fighting."""
    if actor.combat.target is None:
        return
    foes = list(actor.attackers.values())
    for foe in foes_of(actor):
        if isinstance(foe, Creature):
            foe.encounter.threat.pop(actor.id, None)
            if foe.type.boss and actor.health > 0:
                _recover_from(world, foe, actor)
    _stop_fighting(world, actor, broke_off=actor.health > 0)
    for foe in foes:
        top = top_threat(foe) if isinstance(foe, Creature) else None
        if next_foe := top or next(iter(foe.attackers.values()), None):
            _set_target(world, foe, next_foe, "faced")
            fight_back(world, next_foe, foe)
        else:
            _stop_fighting(world, foe)


def _recover_from(world: World, boss: Creature, runner: Actor) -> None:
    """Give a boss back some of the damage that was dealt by a foe who has left the fight alive.

    Otherwise a player could step out for each wind-up, or to be healed by someone whom the boss has
    not counted. Only the runner's own damage is undone, so running cannot spoil another's fight.
    """
    hurt_by = boss.encounter.hurt_by
    regained = min(
        percent_of(own_health(boss), world.tables.bosses.recovery),
        hurt_by.get(runner.id, 0) - 1,  # The last point keeps the runner among its attackers.
        boss.stats.max_health - boss.health,
    )
    if regained > 0:
        hurt_by[runner.id] -= regained
        boss.health += regained
        message = Message("boss-recovered", health=regained)
        world.emit(Notice(boss, message, "danger", target=runner, readers="room"))


def _stop_fighting(world: World, actor: Actor, broke_off: bool = False) -> None:
    """Clear the state of the fight from an actor that has no one left to fight."""
    combat = actor.combat
    if combat.target:
        del combat.target.attackers[actor.id]
    combat.target = None  # First, so that a wind-up is reported as dropped and not as stopped.
    if combat.windup:
        stop_windup(world, actor, None)
    actor.combat = CombatState()
    world.emit(Disengaged(actor))
    if world.base.fight_meters:
        end_fight_meters(world, actor, broke_off)
    if isinstance(actor, Character):
        actor.room_visit.challenged = None
        restart_safety_timer(world, actor)
    elif isinstance(actor, Creature):
        actor.encounter.threat.clear()
        world.timers.cancel("clock", actor.id)
        if actor.type.encounter.rhythm:
            actor.aggression = actor.type.aggression
        # If there are effects or health to take away, the next pulse ends the encounter instead.
        is_changed = actor.encounter.effects or actor.encounter.party_health
        if actor.health == actor.stats.max_health and not is_changed:
            actor.encounter = Encounter()
    if isinstance(actor, Creature) or isinstance(actor.intent, PlannedMove):
        actor.intent = None
    world.start_pulse(actor)
