"""The listener that turns facts into reactions, quest progress and leaderboard records.

The reactions and the progress wait until every other listener has been given the fact.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from content.schema.triggers import Event, Trigger, speech_words
from world.model.entities import Actor, Character, Creature, Room
from world.model.facts import Fact, Scene
from world.model.facts import fighting as fighting
from world.model.facts.items import Dropped, Took, Unequipped
from world.model.facts.places import Arrived, Left, LockOperated
from world.model.facts.stories import QuestBegun, Spoke
from world.model.world import World
from world.rules.expeditions import run_in
from world.stories import leaderboard, quests
from world.stories.builder_verbs import owners_in_reach, trigger_lock_verb
from world.stories.goals import GOAL_FACTS, GoalEvent, goal_events_in
from world.stories.periodic import (
    restart_periodic,
    schedule_ambience,
    start_periodic,
    start_zone_periodic,
)
from world.stories.quest_items import replace_lost
from world.stories.reaction_matching import matching_reactions
from world.stories.reaction_owners import ReactionOwner, owners_in
from world.stories.reactions import cancel_runs, reaction_state_of, start_reactions
from world.stories.steps import can_affect

_PASSAGES_WITHOUT_LEAVE_EVENT = ("login", "death", "eviction", "teleport")


def on_fact(world: World, fact: Fact, scene: Scene) -> None:
    """Pass a fact to the handlers for its type. Whatever unseen staff do is ignored."""
    if fact.actor.unseen:
        return
    for handler in HANDLERS[type(fact)]:
        handler(world, fact, scene.room)


def _trigger(
    world: World,
    owners: Sequence[ReactionOwner],
    room: Room,
    event: Event,
    player: Actor | None,
    fits: Callable[[Trigger], bool] = bool,
) -> None:
    if owners:
        players = [player if isinstance(player, Character) else None]
        start_reactions(world, matching_reactions(world, owners, room, event, players, fits), room)


def _as_owners(actor: Actor | None) -> list[Creature]:
    """Return the actor in a list if it is a creature that has reactions, or else an empty list."""
    return [actor] if isinstance(actor, Creature) and actor.type.definition.reactions else []


def _on_arrived(world: World, fact: Arrived, room: Room) -> None:
    actor = fact.actor
    if not isinstance(actor, Character):
        start_periodic(world, room, _as_owners(actor))
        return
    if actor.room is not room or not world.is_present(actor):
        return
    schedule_ambience(world, actor)
    if owners := owners_in(room):
        start_periodic(world, room, owners)
        start_zone_periodic(world, actor)
        _trigger(world, owners, room, "enter", actor)
    if ("rooms", room.id) in world.catalog.quests_by_giver:
        world.events.afterwards(partial(_offer_quests, world, actor, room))


def _offer_quests(world: World, player: Character, room: Room) -> None:
    if not (world.is_present(player) and can_affect(room, player)):
        return
    for quest_id in quests.quests_offered_by(world, player, room):
        quests.begin(world, player, quest_id)


def _on_left(world: World, fact: Left, room: Room) -> None:
    if not isinstance(fact.actor, Character):
        if fact.passage == "spawning":
            cancel_runs(world, fact.actor.id)
    elif fact.passage not in _PASSAGES_WITHOUT_LEAVE_EVENT:
        _trigger(world, owners_in(room), room, "leave", fact.actor)


def _on_spoke(world: World, fact: Spoke, room: Room) -> None:
    if owners := owners_in_reach(fact.actor):
        spoken = f" {' '.join(speech_words(fact.text))} "

        def fits(trigger: Trigger) -> bool:
            return not trigger.words or f" {' '.join(trigger.words)} " in spoken

        _trigger(world, owners, room, "say", fact.actor, fits)


def _on_took(world: World, fact: Took, room: Room) -> None:
    if fact.item.type.definition.reactions:
        _trigger(world, [fact.item], room, "get", fact.actor)


def _on_lock_worked(world: World, fact: LockOperated, room: Room) -> None:
    for verb in fact.deeds:
        if verb in world.catalog.verbs and isinstance(fact.actor, Character):
            trigger_lock_verb(world, fact.actor, room, verb, fact.thing)


def _on_dropped(world: World, fact: Dropped, room: Room) -> None:
    start_periodic(world, room, [fact.item])


def _on_engaged(world: World, fact: fighting.Engaged, room: Room) -> None:
    creature = fact.actor
    if not isinstance(creature, Creature):
        return
    if creature.type.definition.reactions and world.is_present(creature):
        state = reaction_state_of(world, creature, room)
        if not state.has_fought:
            state.has_fought = True
            restart_periodic(world, creature)
            _trigger(world, [creature], room, "fight", fact.target)
            _check_health(world, creature, fact.target, room)


def _check_health(world: World, victim: Actor, foe: Actor | None, room: Room) -> None:
    """Start the victim's `health` reactions whose thresholds it has fallen below."""
    if _as_owners(victim) and world.is_present(victim):

        def fits(trigger: Trigger) -> bool:
            return victim.health * 100 < trigger.number * victim.stats.max_health

        player = foe if isinstance(foe, Character) else victim.combat.target
        _trigger(world, _as_owners(victim), room, "health", player, fits)


def _on_struck(world: World, fact: fighting.Swung | fighting.HitByMistake, room: Room) -> None:
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    victim = fact.target
    if type(victim) is Creature:
        if victim.type.boss and not victim.encounter.fought_by.issuperset(victim.encounter.threat):
            leaderboard.record_fighters(world, victim)
        if victim.type.definition.reactions:
            _check_health(world, victim, fact.actor, room)


def _on_drained(world: World, fact: fighting.Drained | fighting.Harmed, room: Room) -> None:
    _check_health(world, fact.actor, None, room)


def _on_fell(world: World, fact: fighting.Fell, room: Room) -> None:
    loser, winner = fact.actor, fact.winner
    if isinstance(loser, Creature):
        cancel_runs(world, loser.id)
        _trigger(world, _as_owners(loser), room, "death", winner)
        if loser.type.boss and not (room.is_draft or run_in(room)):
            leaderboard.record_boss_kill(world, loser)
    elif isinstance(loser, Character) and isinstance(winner, Character) and winner is not loser:
        if not room.is_draft:
            leaderboard.record_duel(world, winner, loser)
    else:
        _trigger(world, _as_owners(winner), room, "victory", loser)


def _count_goal_events(world: World, fact: Fact, room: Room) -> None:
    if not world.catalog.quests or run_in(room):  # An expedition's creatures are not the real ones.
        return
    for event in goal_events_in(world, fact):
        if event.player.progress.quests:
            # Items to bring are counted in the pack, so taking several at once needs only one
            # count.
            key = event if event.kind == "bring" else None
            world.events.afterwards(partial(_advance, world, event, room), key)


def _advance(world: World, event: GoalEvent, room: Room) -> None:
    if world.is_present(event.player) and can_affect(room, event.player):
        if event.kind == "visit":
            replace_lost(world, event.player, event.player.room, quietly=True)
        has_advanced = quests.advance(world, event)
        quests.auto_finish(world, event.player, quietly=not has_advanced)


def _on_quest_begun(world: World, fact: QuestBegun, room: Room) -> None:
    world.events.afterwards(partial(quests.auto_finish, world, fact.actor))


def _retry_finishing(world: World, fact: Dropped | Unequipped, room: Room) -> None:
    """Try again to finish quests that waited for space in the pack, or for an item's removal."""
    if isinstance(player := fact.actor, Character) and player.progress.quests:
        retry = partial(quests.auto_finish, world, player, quietly=True)
        world.events.afterwards(retry, ("finish quests", player.id))


HANDLERS: dict[type, list[Callable[[World, Any, Room], None]]] = {
    Arrived: [_on_arrived],
    Left: [_on_left],
    Spoke: [_on_spoke],
    Took: [_on_took],
    Dropped: [_on_dropped, _retry_finishing],
    Unequipped: [_retry_finishing],
    LockOperated: [_on_lock_worked],
    QuestBegun: [_on_quest_begun],
    fighting.Engaged: [_on_engaged],
    fighting.Swung: [_on_struck],
    fighting.HitByMistake: [_on_struck],
    fighting.Drained: [_on_drained],
    fighting.Harmed: [_on_drained],
    fighting.Fell: [_on_fell],
}
for _kind in GOAL_FACTS:
    HANDLERS.setdefault(_kind, []).append(_count_goal_events)
