"""Performs the steps of reactions. A step is skipped if its creature or its player has gone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from combat.arithmetic import percent_of
from content.catalog.catalog import is_in_copy, zone_of
from content.registry import BUILT_IN
from content.schema.locks import LockState
from content.schema.meters import Quantity
from content.schema.reaction_text import NUMBER_FIELD
from content.schema.reactions import DamageStep, Doorway, FlagCount, Step, Summon
from content.text.phrases import definite
from world.fight_state.effects import apply_effects
from world.fight_state.engagement import check_may_attack, check_not_protected
from world.fighting.actions import attack, order_move, order_spell
from world.fighting.harm import harm
from world.fighting.health import heal
from world.fighting.spells import is_helpful
from world.items.locks import set_state
from world.model.entities import Actor, Character, Creature, Room
from world.model.facts import Notice
from world.model.facts.fighting import Recovered
from world.model.facts.stories import Narrated, Said
from world.model.refusal import Refusal
from world.model.story_state import ReactionRun, ReactionState
from world.model.world import World
from world.places.doors import doors_in
from world.places.instance_choice import entry_refusal, is_private
from world.places.instances import join_instance, room_for
from world.places.movement import transport
from world.rules.meters import change_meters, points_in
from world.rules.restrictions import blocking_effect
from world.stories import item_exchange
from world.stories.flags import add_to_flag, flag_count, set_flag
from world.stories.phases import set_phase
from world.stories.quests import begin
from world.stories.summons import summon

MOST_SENDS_IN_A_ROW = 5
"""The most times in a row that reactions may teleport one player, so that loops end."""

_SKIPPED_WHILE_ASLEEP = frozenset(
    ("say", "summon", "effects", "meters", "damage", "send", "open", "close", "lock")
)
"""The steps that a sleeping creature skips. Attacks and spells have checks of their own."""


@dataclass(slots=True)
class StepContext:
    """The room, creature and player that a reaction's steps act on, up to its next `wait`."""

    state: ReactionState
    run: ReactionRun
    room: Room
    creature: Creature | None
    """The creature that reacts, which may have died in this very action."""
    player: Character | None
    """The player who triggered the reaction, if they are still in the game."""

    @property
    def near_player(self) -> Character | None:
        """The player, unless they have walked off during a wait."""
        player = self.player
        return player if player and player.room.key == self.run.player_room else None


def can_affect(room: Room, player: Character) -> bool:
    """Return whether reactions in this room may affect the player.

    They never affect unseen staff, and those of a draft zone affect no one outside the drafts.
    """
    return not player.unseen and (player.room.is_draft or not room.is_draft)


def _crosses_draft_border(world: World, room: Room, step: Step) -> bool:
    """Return whether the step would cross the border of a draft zone.

    No one may be sent into a draft or out of a working copy, and a draft may change no door or
    shared flag outside the drafts.
    """
    catalog = world.catalog
    if step.send:
        is_sealed = catalog.is_draft(step.send) or is_in_copy(room.zone)
        return is_sealed and zone_of(step.send) != room.zone
    if doorway := step.open or step.close or step.lock:
        return not catalog.is_draft(doorway.room or room.id)
    flag = catalog.flags.get(flag_id := step.changed_flag or "")
    return flag is not None and flag.shared and not catalog.is_draft(flag_id)


def perform_step(world: World, context: StepContext, step: Step) -> None:
    """Perform one step of a reaction, or skip it if it cannot be done now."""
    if context.player and not can_affect(context.room, context.player):
        context.player = None
    if (context.room.is_draft or step.send) and _crosses_draft_border(world, context.room, step):
        return
    if step.action in _SKIPPED_WHILE_ASLEEP and _is_asleep(world, context.creature):
        return
    world.base.registry.steps[step.action](world, context, getattr(step, step.action))


def _is_asleep(world: World, creature: Creature | None) -> bool:
    """Return whether the creature is alive and asleep. A dead one may still say its last words."""
    return bool(creature and world.is_present(creature) and blocking_effect(creature, "acting"))


def _readers(context: StepContext) -> tuple[Character, ...]:
    """Return the players who read a step's text: the room's, and the triggering player's if near.

    A player who has just left, or been sent away, still counts as near.
    """
    readers = dict.fromkeys(context.room.witnesses.values())
    return tuple(readers | {context.near_player: None} if context.near_player else readers)


def _with_numbers(world: World, context: StepContext, text: str) -> str:
    """Fill in the fields of a step's text that stand for a flag's count or the player's meter."""

    def number(kind: str, name: str) -> int:
        if kind == "flag":
            return flag_count(world, context.player, name, context.room)
        return points_in(context.player, name) if context.player else 0

    return NUMBER_FIELD.sub(lambda field: f"{number(*field.groups()):,}", text)


def _say(world: World, context: StepContext, text: str) -> None:
    text = _with_numbers(world, context, text)
    section, type_id = context.state.source
    if "{target}" in text:
        if context.player is None:
            return
        text = text.replace("{target}", context.player.name)
    if section == "items":
        speaker = definite(world.item_type(type_id).definition.name)
    elif context.creature:
        speaker = context.creature.names.name
    else:
        return
    if readers := _readers(context):
        world.emit(Said(readers[0], speaker, text, readers, context.run.is_ambient))


def _narrate(world: World, context: StepContext, phrase: str, is_private: bool) -> None:
    phrase, player = _with_numbers(world, context, phrase), context.near_player
    if is_private and player is None:
        return
    readers = (player,) if is_private and player else _readers(context)
    actor = context.creature if context.state.source[0] == "creatures" else player
    if (actor is None and "{actor" in phrase) or (player is None and "{target" in phrase):
        return
    if readers:
        parties = actor or readers[0], player or actor or readers[0]
        world.emit(Narrated(*parties, phrase, readers, context.run.is_ambient), context.room)


def _set_door(world: World, context: StepContext, doorway: Doorway, state: LockState) -> None:
    """Set a door's state. From outside, one deep in a private place is set in the player's copy."""
    room_id, instance = doorway.room or context.room.id, context.room.instance
    room = world.catalog_in(instance).rooms.get(room_id)
    if room is None:
        return
    sides = room_id, room.exits.get(doorway.exit, "")
    if instance and instance.place.rooms.isdisjoint(sides):
        instance = None
    if instance is None and all(is_private(world, side) for side in sides):
        if context.player is None or entry_refusal(world, context.player, room_id):
            return
        instance = join_instance(world, context.player, room_id)
    if door := doors_in(world, instance, room_id).get(doorway.exit):
        set_state(world, door, state)


def _set_flag(world: World, context: StepContext, change: FlagCount) -> None:
    set_flag(world, context.player, change.flag, change.count, context.room)


def _add_to_flag(world: World, context: StepContext, change: FlagCount) -> None:
    add_to_flag(world, context.player, change.flag, change.count, context.room)


def _clear_flag(world: World, context: StepContext, flag_id: str) -> None:
    set_flag(world, context.player, flag_id, 0, context.room)


def _begin(world: World, context: StepContext, quest_id: str) -> None:
    if context.player:
        begin(world, context.player, quest_id, context.creature)


def _summon(world: World, context: StepContext, call: Summon) -> None:
    summon(world, context.state, context.room, call, _foe_of(world, context))


def _foe_of(world: World, context: StepContext) -> Actor | None:
    """Return the actor that a summoned creature attacks: its summoner's target, or its killer."""
    creature, player = context.creature, context.near_player
    if creature is None:
        return None
    if world.is_present(creature):
        return creature.combat.target
    return player if player and player.room is context.room else None


def _by_creature(
    action: Callable[[World, Creature, Character | None, Any], None],
) -> Callable[..., None]:
    """Make a step that the reacting creature takes. It is skipped if the creature cannot."""

    def step(world: World, context: StepContext, value: object) -> None:
        if value and context.creature and world.is_present(context.creature):
            with suppress(Refusal):
                action(world, context.creature, context.near_player, value)

    return step


def _use(world: World, creature: Creature, player: Character | None, move_id: str) -> None:
    if move_id in world.catalog.moves:
        order_move(world, creature, move_id)


def _cast(world: World, creature: Creature, player: Character | None, spell_id: str) -> None:
    if spell_id in world.base.spells:
        order_spell(world, creature, spell_id, _spell_target(world, creature, player, spell_id))


def _heal(world: World, creature: Creature, player: Character | None, percent: int) -> None:
    heal(creature, percent_of(creature.stats.max_health, percent))


def _attack(world: World, creature: Creature, player: Character | None, _: bool) -> None:
    if player and player.room is creature.room:
        _check_can_fight(creature, player)
        if not (creature.combat.target and creature.encounter.taunted_until > world.tick):
            attack(world, creature, player)


def _spell_target(
    world: World, creature: Creature, player: Character | None, spell_id: str
) -> Actor | None:
    """Return the player as the target of a `cast` step, or None to let the creature choose.

    A creature in a fight always chooses for itself.
    """
    if creature.combat.target is None and player and player.room is creature.room:
        if not is_helpful(world.base.spells[spell_id]):
            _check_can_fight(creature, player)
        return player
    return None


def _check_can_fight(creature: Creature, player: Character) -> None:
    check_not_protected(creature.type)
    check_may_attack(creature, player)


def _on_player(action: Callable[[World, Character, Any], None]) -> Callable[..., None]:
    """Make a step that acts on the player. It is skipped if they have gone."""

    def step(world: World, context: StepContext, value: object) -> None:
        if value and (player := context.near_player):
            action(world, player, value)

    return step


def _lay_effects(world: World, player: Character, effects: dict[str, int]) -> None:
    known = {name: ticks for name, ticks in effects.items() if name in world.base.effects}
    apply_effects(world, player, known)


def _change_meters(world: World, player: Character, changes: dict[str, Quantity]) -> None:
    change_meters(world, player, changes)
    world.emit(Recovered(player, player.health))


def _send(world: World, context: StepContext, room_id: str) -> None:
    player = context.near_player
    if player and room_id in world.catalog_in(player.room.instance).rooms:
        visit = player.room_visit  # Read first, since any move replaces it.
        if refusal := entry_refusal(world, player, room_id):
            world.emit(Notice(player, refusal, "notice"))
        elif visit.sends_in_a_row < MOST_SENDS_IN_A_ROW:
            transport(world, player, room_for(world, player, room_id), "teleport")
            context.run.player_room = player.room.key
            player.room_visit.sends_in_a_row = visit.sends_in_a_row + 1
            player.room_visit.is_newly_revived = visit.is_newly_revived


def _damage(world: World, context: StepContext, damage: DamageStep) -> None:
    """Harm the player. If they fall, the reaction's later steps treat them as gone."""
    if (player := context.near_player) is None:
        return
    creature, sends = context.creature, player.room_visit.sends_in_a_row
    is_at_hand = creature and world.is_present(creature) and creature.room is player.room
    if not harm(world, player, damage, creature if is_at_hand else None):
        context.run.player_room, player.room_visit.sends_in_a_row = "", sends


BUILT_IN.steps.update(
    say=_say,
    echo=partial(_narrate, is_private=False),
    tell=partial(_narrate, is_private=True),
    open=partial(_set_door, state="open"),
    close=partial(_set_door, state="closed"),
    lock=partial(_set_door, state="locked"),
    set=_set_flag,
    add=_add_to_flag,
    clear=_clear_flag,
    begin=_begin,
    summon=_summon,
    use=_by_creature(_use),
    cast=_by_creature(_cast),
    heal=_by_creature(_heal),
    attack=_by_creature(_attack),
    phase=_by_creature(lambda world, creature, _, name: set_phase(world, creature, name)),
    own_meters=_by_creature(lambda world, own, _, changes: change_meters(world, own, changes)),
    give=_on_player(item_exchange.give_new_item),
    take=_on_player(item_exchange.take_items),
    effects=_on_player(_lay_effects),
    meters=_on_player(_change_meters),
    send=_send,
    damage=_damage,
)
