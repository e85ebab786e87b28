"""Finds the turns of a fight at which another choice would have helped a player most, for `recap`.

Two kinds are looked for: a wind-up that hurt for lack of a full answer, and an opening that was met
with caution. Both are weighed as a share of the health of whoever would have felt the difference.
"""

from dataclasses import dataclass, field

from combat.arithmetic import percent_of
from content.schema.moves import move_name
from content.schema.values import Answer
from world.fight_state.swing_inputs import swing_inputs
from world.fight_state.tactics import aim_under
from world.fighting.move_execution import stance_among
from world.model.entities import Actor
from world.model.facts.fighting import Swung
from world.model.world import World
from world.rules.meters import unaffordable

MOST_SHOWN = 2
MOST_KEPT = 3
"""One more than is shown, since the latest may yet be repaid by its opening."""
LEAST_WEIGHT = 0.03
BOLD_AGGRESSION = 75


@dataclass(slots=True, eq=False)
class MissedChance:
    """One turn at which another choice would have saved damage or dealt more."""

    tick: int
    damage: int
    """The damage that it would have saved or added."""
    weight: float
    move: str = ""
    """The wind-up that went without a full answer, or "" for an opening."""
    stance: Answer | None = None
    lacking: str = ""
    """The name of the meter that had too little to pay for the answer, if one had."""
    aggression: int = 0


@dataclass(slots=True, eq=False)
class MissedChances:
    """A player's weightiest missed chances in one fight, oldest first."""

    kept: list[MissedChance] = field(default_factory=list)

    def worst(self) -> list[MissedChance]:
        """Return those to show, in the order in which they happened."""
        weighty = [chance for chance in self.kept if chance.weight >= LEAST_WEIGHT]
        weighty.sort(key=lambda chance: -chance.weight)
        return sorted(weighty[:MOST_SHOWN], key=lambda chance: chance.tick)

    def note_blow_taken(self, world: World, swung: Swung) -> None:
        """Note a move that hit the player, if a full answer would have left less of it."""
        move, force = world.catalog.moves.get(swung.move or ""), swung.force
        if move is None or move.taken_by_ally:  # No answer of its target's would have helped.
            return
        stance = move.stance_against(world.tables.moves.answers_compete)
        if stance not in ("guard", "evade") or (force.guarded and not force.is_weak_answer):
            return
        damage, player = swung.outcome.amount, swung.target
        whole = damage * 100 // max(1, force.taken) if force.is_weak_answer else damage
        left = percent_of(whole, world.tables.moves.guarded_percent) if stance == "guard" else 0
        saved, name = damage - left, move_name(swung.move or "")
        if not (self.kept and self.kept[-1].tick == world.tick and self.kept[-1].move == name):
            self._add(MissedChance(world.tick, 0, 0, name, stance, _lacking(world, player, stance)))
        self.kept[-1].damage += saved
        self.kept[-1].weight += saved / player.stats.max_health

    def note_swing_made(self, world: World, swung: Swung) -> None:
        """Weigh the player's swing, if it was made into an opening."""
        player, foe, opening = swung.actor, swung.target, world.tables.moves.off_balance
        if opening.keys().isdisjoint(foe.effects):
            return
        if world.tables.moves.answers_compete:
            self._credit_opening(world, swung, max(opening.values()))
        aggression = player.readiness.held_aggression
        if swung.move or aggression >= BOLD_AGGRESSION or not foe.health:
            return
        made = swing_inputs(player, foe, aggression, aim_under(player, player.combat.orders))
        made = made._replace(target=made.target._replace(health=swung.target_health))
        gain = round(made.at(100).odds().expected_damage - made.odds().expected_damage)
        weight = gain / foe.stats.max_health
        if weight >= LEAST_WEIGHT:
            self._add(MissedChance(world.tick, gain, weight, aggression=aggression))

    def _credit_opening(self, world: World, swung: Swung, opening_ticks: int) -> None:
        """Take the extra damage of a swing into an opening off the blow that was taken for it."""
        extra = swung.outcome.amount * (1 - 100 / swung.force.taken)
        for chance in self.kept:
            if chance.move and world.tick - chance.tick <= opening_ticks:
                chance.weight -= extra / swung.target.stats.max_health

    def _add(self, chance: MissedChance) -> None:
        if len(self.kept) >= MOST_KEPT:
            self.kept.remove(min(self.kept, key=lambda each: each.weight))
        self.kept.append(chance)


def _lacking(world: World, player: Actor, stance: Answer) -> str:
    """Return the name of a meter that keeps the player from taking a stance in full, or ""."""
    for move in player.stats.maneuvers.values():
        if stance_among(world.base, move.own_effects) == stance:
            meter_id = unaffordable(player, move.cost)
            return world.base.meter_name(meter_id) if meter_id else ""
    return ""
