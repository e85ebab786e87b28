"""Describes a creature's breakable parts, clock, party and bearing, for `look` and `odds`."""

from collections.abc import Iterator

from content.schema.base import Base
from content.schema.fighting import Effect
from content.schema.moves import move_name
from content.schema.perks import PerkRule
from content.text.messages import Message
from content.text.phrases import listed
from server.screen.text_cache import cached_for_base
from world.fighting.move_choice import whole_seconds
from world.model.entities import Actor, Bearing, Creature
from world.model.world import World
from world.rules.encounters import (
    PartState,
    breakable_parts,
    clock_state,
    further_swings_percent,
    party_size,
)
from world.rules.unit_messages import seconds_amount

_BEARINGS: dict[Bearing, Message] = {
    "pressing": Message("bearing-pressing"),
    "steady": Message("bearing-steady"),
    "giving ground": Message("bearing-giving-ground"),
}


@cached_for_base  # This and `describe_loss` are in each `Combat.Foes`, which most blows change.
def describe_effect(base: Base, effect: Effect) -> str:
    """Return an effect's name with its numbers, as in `maimed (25% less damage dealt)`."""
    terms = ", ".join(map(base.message_text, effect_terms(effect)))
    return f"{effect.name} ({terms})" if terms else effect.name


def effect_terms(effect: Effect | PerkRule) -> Iterator[Message]:
    """Yield the numbers of an effect, or of a perk's rule, in words."""

    def change(number: int) -> Message:
        return Message("term-more" if number > 0 else "term-less", number=abs(number))

    def percent(number: int) -> Message:
        return Message(
            "term-percent-more" if number > 0 else "term-percent-less", number=abs(number)
        )

    if effect.damage_dealt:
        yield Message("term-damage-dealt", change=percent(effect.damage_dealt))
    if effect.damage_taken:
        yield Message("term-damage-taken", change=percent(effect.damage_taken))
    if effect.offense:
        yield Message("term-offense", change=change(effect.offense))
    if effect.defense:
        yield Message("term-defense", change=change(effect.defense))
    if isinstance(effect, PerkRule):
        return
    if effect.swing_time:
        yield Message("term-swing-time", change=percent(effect.swing_time))
    if effect.penalty:
        yield Message("term-penalty", percent=effect.penalty)


@cached_for_base
def describe_loss(base: Base, effect: Effect | None, move_ids: tuple[str, ...]) -> str:
    """Return what a creature suffers from a broken part: an effect, and the loss of moves."""
    losses = []
    if effect:
        losses.append(describe_effect(base, effect))
    if move_ids:
        moves = listed([move_name(move_id) for move_id in move_ids], "or")
        losses.append(base.message_text("part-loses-moves", moves=moves))
    return listed(losses) or base.message_text("part-loses-nothing")


def part_line(base: Base, creature: Actor, part: PartState) -> str:
    """Return a sentence on how far a part is from breaking, and what breaking it does."""
    return base.message_text(
        "part-is-broken" if part.is_broken else "part-can-break",
        whose=creature.names.his,
        whom=creature.names.him,
        part=part.kind,
        percent=part.percent,
        loss=describe_loss(base, part.effect, part.moves),
    )


def part_lines(world: World, actor: Actor) -> list[str]:
    """Return a sentence for each of the actor's parts that can be broken."""
    return [part_line(world.base, actor, part) for part in breakable_parts(world, actor)]


def _windup_contrast(world: World, creature: Creature) -> int:
    """Return how many times as hard a boss's wind-ups are at its boldest, or 0 if not twice."""
    rhythm, bosses = creature.type.encounter.rhythm, world.tables.bosses
    if not (rhythm and creature.type.boss and creature.room.rules.uses_aggression_and_aim):
        return 0
    least, most = (bosses.windup_damage_at(each) for each in (min(rhythm), max(rhythm)))
    return round(most / least) if creature.moves and 0 < 2 * least <= most else 0


def encounter_lines(world: World, creature: Creature) -> list[str]:
    """Return a sentence for each of a creature's bearing, clock and party, if it has them."""
    base, name, lines = world.base, creature.names.name, []
    if bearing := creature.combat.bearing:
        lines.append(Message("look-bearing", name=name, bearing=_BEARINGS[bearing]))
    if times := _windup_contrast(world, creature):
        lines.append(Message("look-windup-contrast", name=name, times=times))
    if clock := clock_state(world, creature):
        if clock.next_effect:
            has_begun = creature.encounter.fought_since is not None
            lines.append(
                Message(
                    "look-clock" if has_begun else "look-clock-unstarted",
                    name=name,
                    time=seconds_amount(whole_seconds(clock.ticks_left)),
                    effect=describe_effect(base, clock.next_effect),
                    stage=clock.stage + 1,
                    stages=clock.stages,
                )
            )
        else:
            lines.append(Message("look-clock-ended", name=name))
    growth = creature.type.encounter.party
    if (players := party_size(creature)) > 1:
        lines.append(
            Message(
                "look-party",
                name=name,
                players=players,
                health=growth.health * (players - 1),
                swings=further_swings_percent(creature),
            )
        )
    elif growth.health or growth.swings:
        lines.append(Message("look-party-alone", name=name))
    return [base.message_text(line) for line in lines]
