"""The inputs of a swing: everything that the rule system is told before the dice are rolled.

`swing_inputs` is the only place that builds them. The live fight rolls them, while `odds`, the
GMCP panel and the simulator ask for their odds, so the four cannot disagree.

A move adds no term to either rule system. Its accuracy counts as an effect on offense, and its
force is a factor in the last step of damage, which is a house rule. A perk's terms count
in the same two ways.
"""

from collections.abc import Mapping

from combat.arithmetic import percent_of
from combat.fighter import Aim, Fighter
from combat.record import Record
from combat.system import Odds, RuleSystem
from content.schema.base import Base
from content.schema.fighting import Effect
from content.schema.moves import Move
from content.schema.perks import BlowKind
from world.fight_state.interrupts import stuns
from world.fight_state.perk_terms import possible_terms, terms_at
from world.model.entities import Actor, Creature
from world.model.facts.fighting import PLAIN_DAMAGE, DamageFactors
from world.model.perks import PerkTerm
from world.rules.sheets import damage_taken_under


class SwingInputs(Record, frozen=True, gc=False):
    """Everything that the rule system is told about one swing before the dice are rolled."""

    rules: RuleSystem
    attacker: Fighter
    target: Fighter
    aim: Aim
    force: DamageFactors
    """The parts of `attacker.force_percent`, for explaining the damage to players."""
    perk_terms: tuple[PerkTerm, ...] = ()
    """The terms of perks that count at some aggression and aim. `force` has those that do now."""

    def at(self, aggression: int, of_target: bool = False) -> "SwingInputs":
        """Return the swing as it would be with its attacker, or its target, at this aggression."""
        if of_target:
            swing = self._replace(target=self.target._replace(aggression=aggression))
        else:
            swing = self._replace(attacker=self.attacker._replace(aggression=aggression))
        return _counting_perks(*swing) if swing.perk_terms else swing

    def aimed(self, aim: Aim) -> "SwingInputs":
        """Return the swing as it would be with this aim."""
        swing = self._replace(aim=aim)
        return _counting_perks(*swing) if swing.perk_terms else swing

    def odds(self) -> Odds:
        return self.rules.swing_odds(self.attacker, self.target, self.aim)


class MoveInUse(Record, frozen=True, gc=False):
    """A move, with the world's tables and effects that its swings depend on."""

    move: Move
    base: Base


def swing_inputs(
    attacker: Actor,
    target: Actor,
    aggression: int,
    aim: str = "",
    using: MoveInUse | None = None,
    percent: int = 0,
) -> SwingInputs:
    """Build the inputs of a plain swing, of a move's swing, or of a counter at its `percent`.

    `aim` is the part that the attacker chose. A move that has an aim of its own ignores it.
    """
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    stats = attacker.stats
    sheet = stats.sheet
    if using is None:
        parts = aimed_parts(attacker, target, aim) if aim else ()
        taken = target.stats.damage_taken
        force = DamageFactors(percent or 100, taken) if percent or taken != 100 else PLAIN_DAMAGE
    else:
        move, base = using.move, using.base
        parts = aimed_parts(attacker, target, aim_of_move(move, aim))
        force = _force_of_move(base, move, target)
        accuracy = move.accuracy
        if would_stop_windup(base, move, target, parts):
            accuracy += base.tables.moves.stopping_accuracy
        if move.windup and isinstance(attacker, Creature) and attacker.type.boss:
            bosses = base.tables.bosses
            if attacker.room.rules.uses_aggression_and_aim:
                made = percent_of(move.damage, bosses.windup_damage_at(aggression))
                force = force._replace(made=made)
                accuracy += bosses.windup_accuracy
            # A boss is at its most accurate in a wind-up, though it goes on defending as before.
            aggression = max(aggression, bosses.windup_aggression)
        if accuracy or move.type:
            sheet = sheet._replace(
                offense_spells=sheet.offense_spells + accuracy,
                damage_type=move.type or sheet.damage_type,
            )
    if type(target) is Creature and target.type.damage_percent_by_level:
        force = force_for_level_gap(attacker, target, force)
    if stats.damage_dealt != 100:
        force = force._replace(dealt=stats.damage_dealt)
    fighter = Fighter(
        sheet,
        aggression,
        stats.status_penalty,
        attacker.health,
        stats.max_health,
        100 if force is PLAIN_DAMAGE else total_percent(force),
    )
    if stats.perks or target.stats.perks:
        blow = blow_kind(using, is_counter=percent != 0)
        if terms := possible_terms(attacker, target, blow):
            return _counting_perks(
                attacker.room.rules, fighter, target.defender(), parts, force, terms
            )
    return SwingInputs(attacker.room.rules, fighter, target.defender(), parts, force)


def _counting_perks(
    rules: RuleSystem,
    attacker: Fighter,
    target: Fighter,
    aim: Aim,
    force: DamageFactors,
    terms: tuple[PerkTerm, ...],
) -> SwingInputs:
    """Build a swing with the perks' terms that count at its settings, in place of `force`'s."""
    aggressions = (
        (attacker.aggression, target.aggression) if rules.uses_aggression_and_aim else None
    )
    counted = terms_at(terms, aggressions, aim)
    if counted != force.perks:
        offense = defense = 0
        for sign, some in ((1, counted), (-1, force.perks)):
            for term in some:
                if term.is_attackers:
                    offense += sign * term.rating
                else:
                    defense += sign * term.rating
        force, sheet = force._replace(perks=counted), attacker.sheet
        if offense:
            sheet = sheet._replace(offense_spells=sheet.offense_spells + offense)
        attacker = attacker._replace(sheet=sheet, force_percent=total_percent(force))
        if defense:
            sheet = target.sheet._replace(defense_spells=target.sheet.defense_spells + defense)
            target = target._replace(sheet=sheet)
    return SwingInputs(rules, attacker, target, aim, force, terms)


def blow_kind(using: MoveInUse | None, is_counter: bool = False) -> BlowKind:
    """Name a weapon's blow. A move that can be made at will, such as `strike`, is a swing."""
    if using is None:
        return "counter" if is_counter else "swing"
    if using.move.windup:
        return "windup"
    return "maneuver" if using.move.cost or using.move.cooldown else "swing"


def aimable_parts(attacker: Actor, target: Actor) -> Mapping[str, Aim]:
    """Return the target's parts by name, or none if the attacker is untrained or cannot see."""
    stats = attacker.stats
    return target.stats.body.aims if stats.sheet.targeting_ranks and not stats.blinded_by else {}


def aimed_parts(attacker: Actor, target: Actor, aim: str) -> Aim:
    """Return the parts that an aim names, or none if the swing will be unaimed after all."""
    return aimable_parts(attacker, target).get(aim, ())


def aim_of_move(move: Move, chosen: str) -> str:
    """Return `chosen` if the move lets the fighter choose its aim, or else its own part or ""."""
    return chosen if move.aim == "chosen" else move.aim or ""


def effects_on(actor: Actor) -> list[Effect]:
    """Return the definitions of the effects that are on the actor."""
    return [active.definition for active in actor.effects.values()]


def protecting_stance(base: Base, target: Actor, move: Move) -> Effect | None:
    """Return the target's stance, if it is one that protects from the move's wind-up."""
    stance = target.effect_with("answers")
    if stance and stance.answers == move.stance_against(base.tables.moves.answers_compete):
        return stance
    return None


def _force_of_move(base: Base, move: Move, target: Actor) -> DamageFactors:
    """Work out how hard a move hits. Against a wind-up, only the right stance counts."""
    if move.right_answer is None:
        return DamageFactors(move.damage, target.stats.damage_taken)
    taken = 100
    for active in target.effects.values():
        if not active.definition.answers:
            taken = damage_taken_under(taken, active.definition)
    stance = protecting_stance(base, target, move)
    if stance and stance.lets_through:
        taken = percent_of(taken, stance.lets_through)
        return DamageFactors(move.damage, taken, guarded=True, is_weak_answer=True)
    if stance and stance.answers == "guard":
        taken = percent_of(taken, base.tables.moves.guarded_percent)
        return DamageFactors(move.damage, taken, guarded=True)
    return DamageFactors(move.damage, taken)


def total_percent(force: DamageFactors) -> int:
    """Multiply the factors of a blow's damage together, in the order in which `why` tells them."""
    percent = percent_of(percent_of(force.made, force.taken), force.outmatched)
    for term in force.perks:
        percent = percent_of(percent, term.percent)
    return percent if force.dealt == 100 else percent_of(percent, force.dealt)


def force_for_level_gap(
    attacker: Actor, target: Actor, force: DamageFactors = PLAIN_DAMAGE
) -> DamageFactors:
    """Weaken the force if the target is a boss far above the attacker's level."""
    if isinstance(target, Creature) and attacker.level in target.type.damage_percent_by_level:
        return force._replace(outmatched=target.type.damage_percent_by_level[attacker.level])
    return force


def would_stop_windup(base: Base, move: Move, target: Actor, aim: Aim) -> bool:
    """True if the target is winding up something that the move stops by landing."""
    windup = target.combat.windup
    if windup is None:
        return False
    if move.interrupts:
        return True
    return windup.answer == "stop" and can_stop_windup(base, move, target, aim)


def can_stop_windup(base: Base, move: Move, target: Actor, aim: Aim) -> bool:
    """True if the move stuns, or swings at the part that the target's wind-up exposes."""
    return stuns(base, move.effects) or (move.strikes and aims_at_exposed_part(target, aim))


def aims_at_exposed_part(target: Actor, aim: Aim) -> bool:
    """True if the aim is at the part that the target's wind-up exposes."""
    windup = target.combat.windup
    return bool(
        windup and aim and aim[0].kind == windup.part and target.room.rules.uses_aggression_and_aim
    )
