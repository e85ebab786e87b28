"""Answers what a player can see of a fight with a creature: its parts, clock and party.

The screen, GMCP and the simulator's players all read these, so they cannot disagree.
"""

from combat.arithmetic import percent_of
from combat.fighter import PartKind
from combat.record import Record
from content.catalog.catalog import zone_of
from content.schema.fighting import Effect
from world.model.entities import Actor, Bearing, Creature
from world.model.world import World


class PartState(Record, frozen=True):
    """A part of a creature that can be broken: how far it is from that, and what would follow."""

    kind: PartKind
    percent: int
    """How far the part is toward breaking. It is 100 only once the part is broken."""
    damage_left: int
    effect: Effect | None
    moves: tuple[str, ...]
    """The ids of the creature's moves that need the part."""

    @property
    def is_broken(self) -> bool:
        return self.percent == 100


class ClockState(Record, frozen=True):
    """How far a creature's clock has run."""

    stage: int
    """How many stages have begun."""
    stages: int
    ticks_left: int = 0
    """The ticks until the next stage, counted from the first blow if the fight has not begun."""
    next_effect: Effect | None = None
    """The effect that the next stage brings, or None after the last."""


def damage_to_break(creature: Creature, kind: PartKind) -> int:
    """Return the total aimed damage that breaks a part, or 0 if it cannot be broken here."""
    part = creature.type.encounter.breaks.get(kind)
    if not (part and part.after and creature.room.rules.uses_aggression_and_aim):
        return 0
    return max(1, percent_of(creature.stats.max_health, part.after))


def effect_of_breaking(world: World, creature: Creature, kind: PartKind) -> str | None:
    """Return the id of the effect that breaking a breakable part puts on the creature."""
    return creature.type.encounter.breaks[kind].effect or world.tables.encounters.broken.get(kind)


def part_state(world: World, creature: Creature, kind: PartKind) -> PartState:
    """Return the state of a part that can be broken."""
    needed, encounter = damage_to_break(creature, kind), creature.encounter
    left = 0 if kind in encounter.broken else max(1, needed - encounter.part_damage.get(kind, 0))
    effect_id = effect_of_breaking(world, creature, kind)
    effect = world.base.effects[effect_id] if effect_id else None
    moves = _moves_needing(world, creature, kind)
    return PartState(kind, (needed - left) * 100 // needed, left, effect, moves)


def breakable_parts(world: World, actor: Actor) -> list[PartState]:
    """Return the state of each of the actor's parts that can be broken, or has been."""
    if not (isinstance(actor, Creature) and (breaks := actor.type.encounter.breaks)):
        return []
    return [
        part_state(world, actor, kind)
        for kind in actor.stats.body.kinds
        if kind in breaks and damage_to_break(actor, kind)
    ]


def _moves_needing(world: World, creature: Creature, kind: PartKind) -> tuple[str, ...]:
    catalog, zone = world.catalog, zone_of(creature.type.id)
    ordered = (
        catalog.full_id("moves", tactic.move, zone)
        for tactic in creature.tactics
        if tactic.action == "use"
    )
    return tuple(
        move_id
        for move_id in dict.fromkeys((*creature.moves, *ordered))
        if move_id in catalog.moves and catalog.moves[move_id].needed_part == kind
    )


def ticks_fought(world: World, creature: Creature) -> int:
    """Return how long ago the creature's encounter began. Stepping out does not start it again."""
    since = creature.encounter.fought_since
    return 0 if since is None else world.tick - since


def clock_state(world: World, actor: Actor) -> ClockState | None:
    """Return how far the actor's clock has run, or None if it has no clock."""
    if not (isinstance(actor, Creature) and (clock := actor.type.encounter.clock)):
        return None
    stage = actor.encounter.clock_stage
    if stage >= len(clock):
        return ClockState(len(clock), len(clock))
    ticks_left = max(0, clock[stage].at - ticks_fought(world, actor))
    return ClockState(stage, len(clock), ticks_left, world.base.effects[clock[stage].effect])


def party_size(actor: Actor) -> int:
    """Return the number of players that the actor has grown to fight, which is at least 1."""
    if not isinstance(actor, Creature):
        return 1
    return max(1, min(len(actor.encounter.players), actor.type.encounter.party.most))


def further_swings_percent(creature: Creature) -> int:
    """Return the further swings that the party earns the creature on each turn, in hundredths."""
    return creature.type.encounter.party.swings * (party_size(creature) - 1)


def bearing_at(world: World, aggression: int) -> Bearing:
    """Return how a creature with this aggression looks."""
    tables = world.tables.encounters
    if aggression >= tables.pressing_from:
        return "pressing"
    return "giving ground" if aggression <= tables.giving_ground_to else "steady"
