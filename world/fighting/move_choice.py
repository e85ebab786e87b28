"""Choosing a move: which ones a fighter has, when it may make one, and at whom."""

from content.catalog.catalog import zone_of
from content.schema.moves import Move, move_name
from content.schema.tactics import Tactic
from content.schema.values import BASE_ZONE, TICKS_PER_SECOND
from world.fight_state.engagement import check_may_attack
from world.fight_state.interrupts import stops_windups
from world.fight_state.swing_inputs import aim_of_move, aimed_parts, effects_on, would_stop_windup
from world.fighting.move_execution import ANY_WINDUP, attacker_of, stance_among, stance_answer_of
from world.model.entities import Actor, Character, Creature, PlannedMove
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.fight_conditions import condition_holds
from world.rules.meters import shortfall_words, unaffordable
from world.rules.restrictions import check_able
from world.rules.sheets import has_learned
from world.rules.sides import allies_of, foes_of, foes_winding_up, most_wounded
from world.rules.unit_messages import ranks_amount, seconds_amount


def maneuver_id(name: str) -> str:
    """Return the full move id of a players' maneuver, such as `bash`."""
    return f"{BASE_ZONE}/{name}"


def ticks_until_ready(world: World, actor: Actor, move_id: str) -> int:
    return max(0, actor.readiness.cooldowns.get(move_id, 0) - world.tick)


def whole_seconds(ticks: int) -> int:
    """Convert ticks to seconds, rounding up so that nothing is said to be ready too soon."""
    return -(-ticks // TICKS_PER_SECOND)


def check_may_make_move(world: World, actor: Actor, plan: PlannedMove) -> None:
    """Refuse unless the actor can make the planned move at its target now."""
    move, name, target = world.catalog.moves.get(plan.move), move_name(plan.move), plan.target
    if move is None:
        raise Refusal("maneuver-unknown", move=name)
    check_able(actor, "acting")
    if isinstance(actor, Character):
        check_can_use_maneuver(world, actor, plan.move)
    if move.cost and not plan.granted:
        _check_can_pay(world, actor, name, move)
    _check_circumstances(world, actor, name, move)
    if actor.effects and move.right_answer == "stop" and any(map(stops_windups, effects_on(actor))):
        raise Refusal("maneuver-unable", move=name)
    if target.id not in actor.room.occupants:
        raise Refusal("maneuver-target-gone", move=name, name=target.names.name)
    if move.is_hostile:
        check_may_attack(actor, target)
        _check_hostile(actor, move, plan)
    elif move.reach == "ally" and move.taunts:
        _check_rescue(actor, name, target)
    elif actor.combat.target is None:
        raise Refusal("not-in-fight")


def check_can_use_maneuver(world: World, character: Character, move_id: str) -> None:
    """Refuse unless the character has the ranks and weapon for a maneuver, and it is ready."""
    name, needs = move_name(move_id), world.catalog.moves[move_id].maneuver
    if needs is None or zone_of(move_id) != BASE_ZONE:
        raise Refusal("maneuver-creatures-only", move=name)
    if not has_learned(character, needs):
        raise Refusal(
            "maneuver-needs-ranks", move=name, ranks=ranks_amount(needs.rank), skill=needs.skill
        )
    if needs.style not in (None, character.stats.armament.style):
        raise Refusal("maneuver-needs-style", move=name, style=needs.style)
    if left := ticks_until_ready(world, character, move_id):
        raise Refusal("maneuver-on-cooldown", move=name, wait=seconds_amount(whole_seconds(left)))


def _check_can_pay(world: World, actor: Actor, name: str, move: Move) -> None:
    if not move.unpaid and (meter := unaffordable(actor, move.cost)):
        words = shortfall_words(world, actor, move.cost, meter)
        raise Refusal("maneuver-cannot-pay", move=name, **words)


def _check_circumstances(world: World, actor: Actor, name: str, move: Move) -> None:
    """Refuse a move whose part is broken, that too few could answer, or whose `when` fails."""
    if isinstance(actor, Creature) and move.needed_part in actor.encounter.broken:
        raise Refusal("maneuver-part-broken", move=name, part=move.needed_part)
    if move.players_to_answer > 1 and len(actor.attackers) < move.players_to_answer:
        raise Refusal("maneuver-needs-players", move=name, players=move.players_to_answer)
    for condition in move.when:
        if not condition_holds(world, actor, actor.combat.target, condition):
            raise Refusal("maneuver-not-now", move=name, condition=condition)


def _check_hostile(actor: Actor, move: Move, plan: PlannedMove) -> None:
    target, rules = plan.target, actor.room.rules
    if move.taunts and not move.strikes and type(target) is type(actor):
        raise Refusal("taunt-player", name=target.names.name)
    if move.interrupts and target.combat.windup is None:
        raise Refusal("interrupt-nothing", move=move_name(plan.move))
    if move.aim != "chosen":
        return
    if not rules.uses_aggression_and_aim:
        raise Refusal("maneuver-aim-unused", rules=rules.name)
    check_able(actor, "seeing")
    if plan.aim not in target.stats.body.aims:
        message_id = "maneuver-part-missing" if plan.aim else "maneuver-part-unnamed"
        raise Refusal(message_id, name=target.names.name, part=plan.aim)
    if not actor.stats.sheet.targeting_ranks:
        raise Refusal("aim-needs-rank")


def _check_rescue(actor: Actor, name: str, friend: Actor) -> None:
    if friend is actor or type(friend) is not type(actor):
        raise Refusal("rescue-players-only", move=name)
    if (foe := attacker_of(friend)) is None:
        raise Refusal("rescue-not-attacked", name=friend.names.name)
    check_may_attack(actor, foe)


def plan_move(
    world: World, actor: Actor, move_id: str, part: str = "", target: Actor | None = None
) -> PlannedMove | None:
    """Plan a move, choosing the likeliest target if none is given. Return None if there is none."""
    move = world.catalog.moves[move_id]
    aim = aim_of_move(move, part)
    if move.reach == "self":
        return PlannedMove(move_id, actor)
    if target is None and move.reach == "ally":
        friends = [friend for friend in allies_of(actor)[1:] if friend.attackers or not move.taunts]
        return PlannedMove(move_id, most_wounded(friends)) if friends else None
    if target is None:
        target = _likely_foe(world, actor, move, aim)
    return PlannedMove(move_id, target, aim) if target else None


def _likely_foe(world: World, actor: Actor, move: Move, aim: str) -> Actor | None:
    """Choose a foe for a move: one whose wind-up it would stop, or else the actor's target.

    A taunt prefers a creature that attacks an ally to one that already attacks the actor.
    """
    for foe in foes_winding_up(actor):
        if would_stop_windup(world.base, move, foe, aimed_parts(actor, foe, aim)):
            return foe
    if move.taunts and actor.combat.target and actor.combat.target.combat.target is actor:
        at_friends = filter(None, map(attacker_of, allies_of(actor)[1:]))
        return next(at_friends, actor.combat.target)
    return actor.combat.target


def worthwhile_move(world: World, actor: Actor, move_id: str, part: str = "") -> PlannedMove | None:
    """Plan the move if the actor can make it now and it would do some good, or return None."""
    move = world.catalog.moves.get(move_id)
    if move is None or actor.readiness.cooldowns.get(move_id, 0) > world.tick:
        return None
    plan = plan_move(world, actor, move_id, part)
    if plan is None or not (move.strikes or move.taunts or _applies_new_effect(world, actor, plan)):
        return None
    try:
        check_may_make_move(world, actor, plan)
    except Refusal:
        return None
    return plan


def _applies_new_effect(world: World, actor: Actor, plan: PlannedMove) -> bool:
    """Return whether the move would apply an effect that is not already in place.

    A stance never counts as new over another, so that tactics cannot try each answer in turn.
    """
    move = world.catalog.moves[plan.move]
    if stance_among(world.base, move.own_effects):
        return stance_answer_of(actor) is None
    reached = foes_of(actor) if move.reach == "foes" else [plan.target]
    is_new = any(not move.effects.keys() <= each.effects.keys() for each in reached)
    return is_new or not move.own_effects.keys() <= actor.effects.keys()


def tactic_move_id(world: World, actor: Actor, order: Tactic) -> str:
    """Return the full id of the move that a `use` tactic names."""
    home = zone_of(actor.type.id) if isinstance(actor, Creature) else BASE_ZONE
    return world.catalog.full_id("moves", order.move, home)


def _has_tactic_for(world: World, creature: Creature, move_id: str) -> bool:
    for tactic in creature.tactics:
        if tactic.action == "use" and tactic_move_id(world, creature, tactic) == move_id:
            return True
    return False


def weighted_moves(world: World, creature: Creature) -> list[tuple[PlannedMove, int]]:
    """Return the moves that the creature might pick now, each with its weight. It rolls no dice.

    A move that one of its tactics names is left to that tactic.
    """
    cooldowns, now, plans = creature.readiness.cooldowns, world.tick, []
    for move_id in creature.moves:
        if cooldowns.get(move_id, 0) > now:
            continue
        move = world.catalog.moves.get(move_id)
        if move is None or (move.windup and cooldowns.get(ANY_WINDUP, 0) > now):
            continue
        if _has_tactic_for(world, creature, move_id):
            continue
        if plan := worthwhile_move(world, creature, move_id):
            plans.append((plan, move.weight))
    return plans


def random_move(world: World, creature: Creature) -> PlannedMove | None:
    """Roll whether the creature uses a move this turn, and pick one by its weight."""
    plans = weighted_moves(world, creature)
    if plans and world.dice.chance(world.tables.moves.chance):
        return world.dice.pick([plan for plan, weight in plans for _ in range(weight)])
    return None
