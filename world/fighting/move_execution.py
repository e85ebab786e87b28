"""Carries out moves, either at once or after a wind-up that is announced first."""

from collections.abc import Iterable

from combat.arithmetic import percent_of
from content.schema.base import Base
from content.schema.moves import Move, move_name
from content.schema.values import Answer
from content.text.messages import Message
from world.fight_state.effects import apply_effects, end_effects
from world.fight_state.engagement import engage, fight_back
from world.fight_state.interrupts import interrupt_windup, stop_windup
from world.fight_state.swing_inputs import aimed_parts, protecting_stance, would_stop_windup
from world.fight_state.threat import add_taunt_threat, add_threat
from world.fighting.perk_triggers import trigger_perks
from world.fighting.swing import swing
from world.model.entities import Actor, Character, Creature, PlannedMove, WindUp
from world.model.facts import Notice
from world.model.facts.fighting import Answered, FailedToStop, MadeMove, WindUpEnded, WoundUp
from world.model.world import World
from world.rules.hints import count_windup
from world.rules.meters import Cost, spend, unaffordable
from world.rules.restrictions import blocking_effect
from world.rules.sides import actors_facing, foes_of, foes_winding_up, must_answer

ANY_WINDUP = "wind-up"
"""The key of a cooldown that every wind-up starts. Until it ends, none is picked by chance."""


def begin_move(world: World, actor: Actor, plan: PlannedMove) -> None:
    """Pay for a move, start its cooldown, and either execute the move or announce its wind-up.

    The caller has scheduled the next turn as after a plain swing, and this corrects that time.
    """
    move = world.catalog.moves[plan.move]
    if move.cost and not plan.granted:
        move = _pay_for(world, actor, plan.move)
    readiness, now, swing_ticks = actor.readiness, world.tick, actor.stats.swing_ticks
    delay = move.windup or 0
    readiness.ready_at += delay + percent_of(swing_ticks, move.time) - swing_ticks
    world.timers.set(max(readiness.ready_at, now + 1), "turn", actor.id)
    lull = world.tables.moves.lull if delay else 0
    if move.cooldown or lull:
        cooldowns = {name: tick for name, tick in readiness.cooldowns.items() if tick > now}
        if move.cooldown:
            cooldowns[plan.move] = now + delay + move.cooldown
        if lull:
            cooldowns[ANY_WINDUP] = now + delay + lull
        readiness.cooldowns = cooldowns
    targets = tuple(foes_of(actor)) if move.reach == "foes" else (plan.target,)
    if answer := move.right_answer:
        windup = WindUp(
            plan.move,
            answer,
            move.stopped_by,
            plan.aim,
            targets,
            world.tick + delay,
            move.taken_by_ally,
            move.interruptions,
            stance=move.stance_against(world.tables.moves.answers_compete),
        )
        _announce(world, actor, windup)
    else:
        _execute_move(world, actor, plan.move, move, targets, plan.aim)


def _cost_now(base: Base, actor: Actor, move: Move) -> Cost:
    """Return what a move would cost. Repeating a stance against the same wind-up is free."""
    is_stance = stance_among(base, move.own_effects) is not None
    is_repeat = is_stance and move.own_effects.keys() <= actor.effects.keys()
    return {} if is_repeat and foes_winding_up(actor) else move.cost


def _pay_for(world: World, actor: Actor, move_id: str) -> Move:
    """Take a move's cost. Return the move, or its weaker form if the actor could not pay."""
    move = world.catalog.moves[move_id]
    cost = _cost_now(world.base, actor, move)
    if move.unpaid and (lacking := unaffordable(actor, cost)):
        meter, name = world.base.meter_name(lacking), move_name(move_id)
        world.emit(Notice(actor, Message("answer-unpaid", meter=meter, move=name), "danger"))
        return move.unpaid
    spend(world, actor, cost)
    return move


def _announce(world: World, actor: Actor, windup: WindUp) -> None:
    actor.combat.windup = windup
    world.timers.set(windup.lands_at, "windup", actor.id)
    move = world.catalog.moves[windup.move]
    for foe in actors_facing(actor, windup):
        if isinstance(foe, Character) and must_answer(foe, actor, windup):
            count_windup(world.base, foe, windup.answer)
    world.emit(WoundUp(actor, windup.targets[0], move, windup, windup.lands_at - world.tick))


def land_windup(world: World, actor: Actor) -> None:
    """Execute the actor's wind-up, now that its time has come.

    It is cancelled if all of its targets have got away, or if a builder has removed its move.
    """
    windup = actor.combat.windup
    if windup is None:
        return
    targets = tuple(target for target in windup.targets if _within_reach(actor, target))
    if not targets or windup.move not in world.catalog.moves:
        stop_windup(world, actor, None)
        return
    actor.combat.windup = None
    world.emit(WindUpEnded(actor, windup.move, "landed"))
    if windup.for_ally:
        targets = (_taker_of_blow(world, actor, targets[0]),)
    _execute_move(world, actor, windup.move, world.catalog.moves[windup.move], targets, windup.aim)


def _taker_of_blow(world: World, actor: Actor, victim: Actor) -> Actor:
    """Return the healthiest ally who guards the victim or else the victim, whose stance ends."""
    guards = [
        foe
        for foe in actor.attackers.values()
        if foe is not victim
        and stance_answer_of(foe) == "guard"
        and not blocking_effect(foe, "acting")
    ]
    if guards:
        taker = max(guards, key=lambda guard: guard.health)
        world.emit(Notice(taker, Message("took-blow"), "notice", target=victim, readers="room"))
        return taker
    if stance_answer_of(victim) == "guard":
        world.emit(Notice(victim, Message("wasted-guard"), "danger"))
    end_effects(world, victim, "answers")
    return victim


def _within_reach(actor: Actor, target: Actor) -> bool:
    return target.id in actor.room.occupants and (
        target.combat.target is not None or target is actor
    )


def _execute_move(
    world: World, actor: Actor, move_id: str, move: Move, targets: tuple[Actor, ...], aim: str
) -> None:
    room = actor.room
    answers_compete = world.tables.moves.answers_compete
    was_taken = answers_compete and not all(
        protecting_stance(world.base, target, move) for target in targets
    )
    world.emit(MadeMove(actor, targets[0], move_id, move))
    _apply_own_effects(world, actor, move)
    landed = False
    for target in targets:
        if actor.combat.target is None:
            return  # A counter has defeated the actor, or its last foe has fallen.
        if target.id in room.occupants:
            landed |= _apply_move(world, actor, move_id, target, aim)
    if answers_compete:
        leaves_opening = was_taken and can_leave_opening(move)
    else:
        leaves_opening = move.right_answer == "guard" and not landed
    if leaves_opening and actor.combat.target:
        apply_effects(world, actor, world.tables.moves.off_balance, actor)
    elif move.right_answer == "hold":
        for foe in actor.attackers.values():
            if stance := stance_answer_of(foe):
                world.emit(Answered(foe, actor, move_id, "hold", stance, stance == "hold"))


def can_leave_opening(move: Move) -> bool:
    """Return whether taking the move leaves its maker off balance, where answers compete."""
    return move.windup is not None and move.strikes


def _apply_move(world: World, actor: Actor, move_id: str, target: Actor, aim: str) -> bool:
    """Apply a move to one target. Return whether it landed and was not correctly answered."""
    move = world.catalog.moves[move_id]
    is_answered = False
    if move.right_answer and move.is_hostile:
        stance, given = protecting_stance(world.base, target, move), stance_answer_of(target)
        is_right, is_weak = stance is not None, bool(stance and stance.lets_through)
        world.emit(Answered(target, actor, move_id, move.right_answer, given, is_right, is_weak))
        is_answered = is_right and not is_weak
        if is_answered:
            trigger_perks(world, target, actor, "answer", "windup")
        if is_answered and given == "evade":
            return False
    if move.is_hostile:
        fight_back(world, target, actor)
    landed = not move.strikes
    swings = move.swings if move.strikes else 0
    for _ in range(swings):
        landed |= swing(world, actor, target, aim, move_id).landed
        if actor.combat.target is None or target.combat.target is None:
            return landed and not is_answered
    if landed and not is_answered:
        if move.interrupts:
            interrupt_windup(world, target, actor)
        apply_effects(world, target, move.effects, actor)
        if move.taunts:
            _taunt(world, actor, move, target if move.is_hostile else attacker_of(target))
        elif move.is_hostile and not move.strikes:
            add_threat(target, actor, actor.stats.sheet.damage.low, move.threat)
    if not landed and would_stop_windup(world.base, move, target, aimed_parts(actor, target, aim)):
        world.emit(FailedToStop(actor, target))
    return landed and not is_answered


def stance_answer_of(actor: Actor) -> Answer | None:
    """Return the answer that the actor's current stance gives, such as `guard`, or None."""
    stance = actor.stats.qualities.get("answers")
    return stance.answers if stance else None


def stance_among(base: Base, effect_ids: Iterable[str]) -> Answer | None:
    """Return the answer that the first stance among these effects gives, or None."""
    for name in effect_ids:
        if answer := base.effects[name].answers:
            return answer
    return None


def _apply_own_effects(world: World, actor: Actor, move: Move) -> None:
    """Apply the effects that a move has on its maker.

    A stance is extended until the current wind-ups have landed, however early it was taken.
    """
    for name, ticks in move.own_effects.items():
        if answer := world.base.effects[name].answers:
            ticks = max(ticks, _danger_ends_at(world, actor, answer) + 1 - world.tick)
        apply_effects(world, actor, {name: ticks}, actor)


def _danger_ends_at(world: World, actor: Actor, answer: Answer) -> int:
    """Return the tick until which a stance is needed against the current wind-ups and counters."""
    ends = [world.tick]
    for foe in foes_winding_up(actor):
        assert foe.combat.windup
        move = world.catalog.moves.get(foe.combat.windup.move)
        waited_out = move and answer == foe.combat.windup.answer == "hold"
        shut_for = max(move.own_effects.values(), default=0) if move and waited_out else 0
        ends.append(foe.combat.windup.lands_at + shut_for)
    if answer == "hold" and actor.combat.target:
        ends += (
            each.ends_at
            for each in actor.combat.target.effects.values()
            if each.definition.counters
        )
    return max(ends)


def attacker_of(friend: Actor) -> Actor | None:
    """Return the foe that a rescue would draw off the friend, preferring one that is winding up."""
    foes = [foe for foe in friend.attackers.values() if type(foe) is not type(friend)]
    return max(foes, key=lambda foe: (foe.combat.windup is not None, foe.level), default=None)


def _taunt(world: World, actor: Actor, move: Move, foe: Actor | None) -> None:
    """Turn the foe on the actor, and redirect a wind-up that was meant for its former target."""
    if foe is None:
        return
    earlier = foe.combat.target
    engage(world, foe, actor)
    if isinstance(foe, Creature):
        add_taunt_threat(world, foe, actor, move.threat)
    windup = foe.combat.windup
    if windup and earlier is not actor and windup.targets == (earlier,):
        made = world.catalog.moves.get(windup.move)
        if made and made.reach == "foe":
            lands_at = max(windup.lands_at, world.tick + world.tables.moves.least_warning)
            foe.readiness.ready_at += lands_at - windup.lands_at
            _announce(world, foe, windup._replace(targets=(actor,), lands_at=lands_at))
