"""Performs the steps of reactions. A step is skipped if its creature or its player has gone."""

from contextlib import suppress
from dataclasses import dataclass

from combat.arithmetic import percent_of
from content.catalog.catalog import zone_of
from content.catalog.doors import door_at
from content.schema.locks import LockState
from content.schema.reaction_text import NUMBER_FIELD
from content.schema.reactions import DamageStep, Doorway, Step
from content.text.phrases import definite
from world.fight_state.effects import apply_effects
from world.fight_state.engagement import check_may_attack, check_not_protected
from world.fighting.actions import attack, order_move, order_spell
from world.fighting.harm import harm
from world.fighting.health import heal
from world.fighting.spells import is_helpful
from world.items.locks import set_state
from world.model.entities import Actor, Character, Creature, Room
from world.model.facts.fighting import Recovered
from world.model.facts.stories import Narrated, Said
from world.model.refusal import Refusal
from world.model.story_state import ReactionRun, ReactionState
from world.model.world import World
from world.places.movement import transport
from world.places.spawns import open_room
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
_DOOR_STATES: dict[str, LockState] = {"open": "open", "close": "closed", "lock": "locked"}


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
        return player if player and player.room.id == self.run.player_room else None


def can_affect(room: Room, player: Character) -> bool:
    """Return whether reactions in this room may affect the player.

    They never affect unseen staff, and those of a draft zone affect no one outside the drafts.
    """
    return not player.unseen and (player.room.is_draft or not room.is_draft)


def _crosses_draft_border(world: World, room: Room, step: Step) -> bool:
    """Return whether the step would cross the border of a draft zone.

    No one may be sent into a draft, and a draft may change no door or shared flag outside the
    drafts.
    """
    catalog = world.catalog
    if step.send:
        return catalog.is_draft(step.send) and zone_of(step.send) != room.zone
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
    if step.say is not None:
        _say(world, context, _with_numbers(world, context.player, step.say))
    elif phrase := step.echo or step.tell:
        phrase = _with_numbers(world, context.player, phrase)
        _narrate(world, context, phrase, is_private=step.tell is not None)
    elif doorway := step.open or step.close or step.lock:
        _set_door(world, context.room, doorway, _DOOR_STATES[step.action])
    elif step.summon:
        summon(world, context.state, context.room, step.summon, _foe_of(world, context))
    elif step.set:
        set_flag(world, context.player, step.set.flag, step.set.count)
    elif step.add:
        add_to_flag(world, context.player, step.add.flag, step.add.count)
    elif step.clear:
        set_flag(world, context.player, step.clear, 0)
    elif step.begin and context.player:
        begin(world, context.player, step.begin, context.creature)
    else:
        if context.creature and world.is_present(context.creature):
            with suppress(Refusal):
                _creature_step(world, context.creature, context.near_player, step)
        if player := context.near_player:
            _player_step(world, context, player, step)


def _is_asleep(world: World, creature: Creature | None) -> bool:
    """Return whether the creature is alive and asleep. A dead one may still say its last words."""
    return bool(creature and world.is_present(creature) and blocking_effect(creature, "acting"))


def _readers(context: StepContext) -> tuple[Character, ...]:
    """Return the players who read a step's text: the room's, and the triggering player's if near.

    A player who has just left, or been sent away, still counts as near.
    """
    readers = dict.fromkeys(context.room.witnesses.values())
    return tuple(readers | {context.near_player: None} if context.near_player else readers)


def _with_numbers(world: World, player: Character | None, text: str) -> str:
    """Fill in the fields of a step's text that stand for a flag's count or the player's meter."""

    def number(kind: str, name: str) -> int:
        if kind == "flag":
            return flag_count(world, player, name)
        return points_in(player, name) if player else 0

    return NUMBER_FIELD.sub(lambda field: f"{number(*field.groups()):,}", text)


def _say(world: World, context: StepContext, text: str) -> None:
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
    player = context.near_player
    if is_private and player is None:
        return
    readers = (player,) if is_private and player else _readers(context)
    actor = context.creature if context.state.source[0] == "creatures" else player
    if (actor is None and "{actor" in phrase) or (player is None and "{target" in phrase):
        return
    if readers:
        parties = actor or readers[0], player or actor or readers[0]
        world.emit(Narrated(*parties, phrase, readers, context.run.is_ambient), context.room)


def _set_door(world: World, room: Room, doorway: Doorway, state: LockState) -> None:
    room_id = doorway.room or room.id
    if room_id in world.catalog.rooms and (door := door_at(world.catalog, room_id, doorway.exit)):
        set_state(world, door, state)


def _foe_of(world: World, context: StepContext) -> Actor | None:
    """Return the actor that a summoned creature attacks: its summoner's target, or its killer."""
    creature, player = context.creature, context.near_player
    if creature is None:
        return None
    if world.is_present(creature):
        return creature.combat.target
    return player if player and player.room is context.room else None


def _creature_step(world: World, creature: Creature, player: Character | None, step: Step) -> None:
    if step.phase:
        set_phase(world, creature, step.phase)
    elif step.use and step.use in world.catalog.moves:
        order_move(world, creature, step.use)
    elif step.cast and step.cast in world.base.spells:
        order_spell(world, creature, step.cast, _spell_target(world, creature, player, step.cast))
    elif step.heal:
        heal(creature, percent_of(creature.stats.max_health, step.heal))
    elif step.own_meters:
        change_meters(world, creature, step.own_meters)
    elif step.attack and player and player.room is creature.room:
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


def _player_step(world: World, context: StepContext, player: Character, step: Step) -> None:
    if step.give:
        item_exchange.give_new_item(world, player, step.give)
    elif step.take:
        item_exchange.take_items(world, player, step.take)
    elif step.effects:
        known = {name: ticks for name, ticks in step.effects.items() if name in world.base.effects}
        apply_effects(world, player, known)
    elif step.meters:
        change_meters(world, player, step.meters)
        world.emit(Recovered(player, player.health))
    elif step.damage:
        _damage(world, context, player, step.damage)
    elif step.send and step.send in world.catalog.rooms:
        visit = player.room_visit  # Read first, since any move replaces it.
        if visit.sends_in_a_row < MOST_SENDS_IN_A_ROW:
            transport(world, player, open_room(world, step.send), "teleport")
            context.run.player_room = step.send
            player.room_visit.sends_in_a_row = visit.sends_in_a_row + 1
            player.room_visit.is_newly_revived = visit.is_newly_revived


def _damage(world: World, context: StepContext, player: Character, damage: DamageStep) -> None:
    """Harm the player. If they fall, the reaction's later steps treat them as gone."""
    creature, sends = context.creature, player.room_visit.sends_in_a_row
    is_at_hand = creature and world.is_present(creature) and creature.room is player.room
    if not harm(world, player, damage, creature if is_at_hand else None):
        context.run.player_room, player.room_visit.sends_in_a_row = "", sends
