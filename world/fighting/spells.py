"""Spells: who knows them, what they cost, and what they do."""

from collections.abc import Iterator

from combat.arithmetic import percent_of
from combat.fighter import Fighter, Magic
from combat.record import Record
from combat.system import Odds, Outcome, RuleSystem
from content.schema.base import Base
from content.schema.fighting import Spell
from content.schema.tactics import Tactic
from world.fight_state.effects import apply_effects, end_effects
from world.fight_state.engagement import check_may_attack
from world.fight_state.party_scaling import check_may_join
from world.fight_state.perk_terms import possible_terms, terms_at
from world.fight_state.swing_inputs import force_for_level_gap, total_percent
from world.fight_state.threat import add_healing_threat, add_threat
from world.fighting.health import heal_by
from world.fighting.perk_triggers import trigger_by_blow
from world.fighting.swing import apply_hit
from world.model.entities import Actor, Casting, Character, Creature
from world.model.facts.fighting import PLAIN_DAMAGE, DamageFactors, Swung
from world.model.perks import PerkTerm
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.expeditions import mendable_health
from world.rules.fight_meters import earn_by_miss
from world.rules.meters import shortfall_words, spend, unaffordable
from world.rules.restrictions import blocking_effect, check_able
from world.rules.sheets import scale_by_bonus, scale_span
from world.rules.sides import allies_of, foes_of, most_wounded
from world.rules.unit_messages import ranks_amount


class SpellInputs(Record, frozen=True, gc=False):
    """Everything that the rule system is told about a spell before the dice are rolled."""

    rules: RuleSystem
    caster: Fighter
    target: Fighter
    magic: Magic
    force: DamageFactors
    perk_terms: tuple[PerkTerm, ...] = ()
    """The terms of perks that count at some aggression. Only their percent of damage does."""

    def at(self, aggression: int) -> "SpellInputs":
        """Return the spell as it would be with its caster at this aggression."""
        caster, force = self.caster._replace(aggression=aggression), self.force
        if self.perk_terms:
            both = (
                (aggression, self.target.aggression) if self.rules.uses_aggression_and_aim else None
            )
            force = force._replace(perks=terms_at(self.perk_terms, both, ()))
            caster = caster._replace(force_percent=total_percent(force))
        return self._replace(caster=caster, force=force)

    def odds(self) -> Odds:
        return self.rules.cast_odds(self.caster, self.target, self.magic)


def is_helpful(spell: Spell) -> bool:
    """Return whether the spell is one for allies, which no one resists."""
    return spell.difficulty is not None


def school_ranks(caster: Actor, spell: Spell) -> int:
    """Return the caster's ranks in the skill that the spell belongs to."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    if type(caster) is Character:
        return caster.progress.skills.get(spell.school, 0)
    return caster.type.school_ranks if type(caster) is Creature else 0


def knows_spell(caster: Actor, spell_id: str, spell: Spell) -> bool:
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    if type(caster) is Creature:
        return spell_id in caster.type.definition.spells
    return not spell.creatures_only and school_ranks(caster, spell) >= spell.rank


def magic_of(base: Base, caster: Actor, spell: Spell) -> Magic:
    """Return a spell's numbers for this caster, with its ranks and its bonus applied."""
    school, ranks = base.skills[spell.school], school_ranks(caster, spell)
    power = spell.damage or spell.heals
    if power and ranks > spell.rank:
        power = scale_span(power, 100 + spell.growth * (ranks - spell.rank))
    bonus = caster.stats.sheet.bonuses[school.statistic]
    return Magic(
        ranks * school.gives, power, bonus, spell.type or "", spell.difficulty, spell.resisted_by
    )


def spell_inputs(
    base: Base, caster: Actor, target: Actor, spell: Spell, aggression: int
) -> SpellInputs:
    """Build the inputs of a spell, for casting it and for its odds alike."""
    stats, force = caster.stats, PLAIN_DAMAGE
    if spell.damage:
        if type(target) is Creature and target.type.damage_percent_by_level:
            force = force_for_level_gap(caster, target)
        if "empowers" in stats.qualities:
            force = force._replace(made=stats.qualities["empowers"].empowers)
        if target.stats.damage_taken > 100 and base.tables.moves.answers_compete:
            # An opening must be worth a blow to a caster too. Spells still pass a shell.
            force = force._replace(taken=target.stats.damage_taken)
        if stats.damage_dealt != 100:
            force = force._replace(dealt=stats.damage_dealt)
    fighter = Fighter(
        stats.sheet,
        aggression,
        stats.status_penalty,
        caster.health,
        stats.max_health,
        100 if force is PLAIN_DAMAGE else total_percent(force),
    )
    magic = magic_of(base, caster, spell)
    if spell.heals and magic.power and _is_fighting_boss(target):
        percent = base.tables.bosses.healing
        power, bonus = scale_span(magic.power, percent), percent_of(magic.power_bonus, percent)
        magic, force = magic._replace(power=power, power_bonus=bonus), DamageFactors(100, percent)
    inputs = SpellInputs(caster.room.rules, fighter, target.defender(), magic, force)
    if (stats.perks or target.stats.perks) and spell.damage:
        return inputs._replace(perk_terms=possible_terms(caster, target, "spell")).at(aggression)
    return inputs


def _is_fighting_boss(actor: Actor) -> bool:
    return any(isinstance(foe, Creature) and foe.type.boss for foe in foes_of(actor))


def check_knows(caster: Actor, spell_id: str, spell: Spell) -> None:
    if not knows_spell(caster, spell_id, spell):
        raise Refusal(
            "cast-needs-ranks", spell=spell_id, ranks=ranks_amount(spell.rank), school=spell.school
        )


def check_may_cast(
    world: World, caster: Actor, spell_id: str, target: Actor, granted: bool = False
) -> None:
    """Refuse unless the caster can cast the spell at the target now.

    A spell that a reaction has `granted` need not be known, and costs nothing.
    """
    spell = world.base.spells.get(spell_id)
    if spell is None:
        raise Refusal("cast-unknown-spell", spell=spell_id)
    if not granted:
        check_knows(caster, spell_id, spell)
    check_able(caster, "casting")
    if not granted and (meter := unaffordable(caster, spell.cost)):
        words = shortfall_words(world, caster, spell.cost, meter)
        raise Refusal("cast-cannot-pay", spell=spell_id, **words)
    if target.room is not caster.room or not world.is_present(target):
        raise Refusal("cast-target-gone", spell=spell_id, name=target.names.name)
    if not is_helpful(spell):
        check_may_attack(caster, target)
    elif isinstance(caster, Character) and isinstance(target, Creature):
        raise Refusal("cast-players-only", spell=spell_id)
    elif spell.heals and target.health < target.stats.max_health and not mendable_health(target):
        raise Refusal("expedition-past-mending", name=target.names.name)
    elif target is not caster:
        for foe in foes_of(target):
            check_may_join(caster, foe)


def ordered_casting(
    world: World, caster: Actor, order: Tactic, foe: Actor | None = None
) -> Casting | None:
    """Return what a `cast` tactic would cast now, if anything."""
    for_ally = order.condition.subject == "ally"
    return worthwhile_casting(world, caster, order.argument, for_ally, foe)


def ordered_castings(
    world: World, caster: Actor, orders: tuple[Tactic, ...], foe: Actor | None = None
) -> Iterator[Casting]:
    """Yield the spells that the orders would cast against the foe now, the first choice first."""
    for order in orders:
        if order.action == "cast" and (casting := ordered_casting(world, caster, order, foe)):
            yield casting


def worthwhile_casting(
    world: World, caster: Actor, spell_id: str, for_ally: bool = False, foe: Actor | None = None
) -> Casting | None:
    """Choose a target for the spell, if it can be cast and would do some good.

    The foe is the caster's target, unless another is given.
    """
    spell, target = world.base.spells.get(spell_id), foe or caster.combat.target
    if spell is None or target is None or unaffordable(caster, spell.cost):
        return None
    if not knows_spell(caster, spell_id, spell):
        return None
    if caster.stats.qualities and blocking_effect(caster, "casting"):
        return None
    if spell.damage:
        return Casting(spell_id, target)
    if is_helpful(spell):
        target = most_wounded(allies_of(caster)) if for_ally else caster
    would_heal = spell.heals and _is_worth_mending(target)
    in_place = set(target.effects)
    if not is_helpful(spell):
        in_place.update(_helpful_effects(caster))
    is_new = not spell.effects.keys() <= in_place
    return Casting(spell_id, target) if would_heal or is_new else None


def _is_worth_mending(actor: Actor) -> bool:
    """Return whether the actor is hurt and, on an expedition, whether enough of that can heal."""
    missing = actor.stats.max_health - actor.health
    return missing > 0 and mendable_health(actor) >= min(missing, actor.stats.max_health // 10)


def _helpful_effects(actor: Actor) -> list[str]:
    return [name for name, active in actor.effects.items() if not active.definition.harmful]


def resolve_spell(world: World, caster: Actor, casting: Casting) -> None:
    """Cast a spell that `check_may_cast` allows. A fumble drains its cost a second time."""
    spell_id, target = casting.spell, casting.target
    spell = world.base.spells[spell_id]
    inputs = spell_inputs(world.base, caster, target, spell, caster.readiness.held_aggression)
    magic, force = inputs.magic, inputs.force
    outcome = inputs.rules.cast(inputs.caster, inputs.target, magic, world.dice)
    if not casting.granted:
        spend(world, caster, spell.cost, 2 if outcome.fumble else 1)
    if caster.combat.target is None:
        world.start_pulse(caster)
    armament = caster.stats.armament
    world.events.emit(
        Swung(caster, target, outcome, armament, target.health, spell_id, None, force)
    )
    if "empowers" in caster.stats.qualities and spell.damage:
        end_effects(world, caster, "empowers")
    if outcome.landed:
        _land_spell(world, caster, target, spell, magic, outcome)
    elif world.has_earned_meters and not is_helpful(spell):
        earn_by_miss(world, target, caster)
    if (caster.stats.perks or target.stats.perks) and spell.damage:
        trigger_by_blow(world, caster, target, outcome, "spell")


def _land_spell(
    world: World, caster: Actor, target: Actor, spell: Spell, magic: Magic, outcome: Outcome
) -> None:
    """Deal a spell's damage or healing, and lay its effects."""
    if spell.damage:
        if not apply_hit(world, caster, target, outcome, magic.damage_type):
            return
    elif spell.heals:
        heal_by(world, caster, target, outcome.amount)
        end_effects(world, target, "wound")
    elif is_helpful(spell):
        add_healing_threat(world, caster, target, 0, spell.total_cost)
    else:
        add_threat(target, caster, spell.total_cost * world.tables.threat.per_essence)
    for effect, ticks in spell.effects.items():
        # The helpful effects of a hostile spell go to its caster.
        bearer = target if is_helpful(spell) or world.base.effects[effect].harmful else caster
        apply_effects(
            world, bearer, {effect: scale_by_bonus(world.base, ticks, magic.power_bonus)}, caster
        )
