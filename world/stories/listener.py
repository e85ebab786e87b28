"""How stories hear of what happens. Whatever comes of it waits until everyone has been told."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from content.schema.triggers import Event, Trigger, speech_words
from world.model.entities import Actor, Character, Creature, Room
from world.model.facts import Fact, Scene
from world.model.facts import fighting as fighting
from world.model.facts.items import Dropped, Took, Unequipped
from world.model.facts.places import Arrived, Left, LockWorked
from world.model.facts.stories import QuestBegun, Spoke
from world.model.world import World
from world.stories import leaderboard, quests
from world.stories.builder_verbs import note_worked, within_reach
from world.stories.goals import DEED_FACTS, Deed, deeds_in
from world.stories.periodic import await_ambience, restart_beats, start_beats
from world.stories.quest_items import replace_lost
from world.stories.reaction_matching import matches
from world.stories.reaction_owners import Owner, owners_in
from world.stories.reactions import cut_short, reactor_of, set_off
from world.stories.steps import can_touch

_NO_LEAVE_TAKING = ("login", "death", "eviction", "teleport")


def hear(world: World, fact: Fact, scene: Scene) -> None:
    for handler in () if fact.actor.unseen else HANDLERS[type(fact)]:
        handler(world, fact, scene.room)


def _react(
    world: World,
    owners: Sequence[Owner],
    room: Room,
    event: Event,
    player: Actor | None,
    fits: Callable[[Trigger], bool] = bool,
) -> None:
    if owners:
        players = [player if isinstance(player, Character) else None]
        set_off(world, matches(world, owners, room, event, players, fits), room)


def _reacting(actor: Actor | None) -> list[Creature]:
    return [actor] if isinstance(actor, Creature) and actor.type.definition.reactions else []


def _arrived(world: World, fact: Arrived, room: Room) -> None:
    actor = fact.actor
    if not isinstance(actor, Character):
        start_beats(world, room, _reacting(actor))
        return
    if actor.room is not room or not world.is_present(actor):
        return
    await_ambience(world, actor)
    if owners := owners_in(room):
        start_beats(world, room, owners)
        _react(world, owners, room, "enter", actor)
    if ("rooms", room.id) in world.catalog.quests_by_giver:
        world.afterwards(partial(_offer_quests, world, actor, room))


def _offer_quests(world: World, player: Character, room: Room) -> None:
    is_at_hand = world.is_present(player) and can_touch(room, player)
    for quest_id in quests.on_offer(world, player, room) if is_at_hand else ():
        quests.begin(world, player, quest_id)


def _left(world: World, fact: Left, room: Room) -> None:
    if not isinstance(fact.actor, Character):
        if fact.passage == "spawning":
            cut_short(world, fact.actor.id)
    elif fact.passage not in _NO_LEAVE_TAKING:
        _react(world, owners_in(room), room, "leave", fact.actor)


def _spoke(world: World, fact: Spoke, room: Room) -> None:
    if owners := within_reach(fact.actor):
        heard = f" {' '.join(speech_words(fact.text))} "

        def fits(trigger: Trigger) -> bool:
            return not trigger.words or f" {' '.join(trigger.words)} " in heard

        _react(world, owners, room, "say", fact.actor, fits)


def _took(world: World, fact: Took, room: Room) -> None:
    if fact.item.type.definition.reactions:
        _react(world, [fact.item], room, "get", fact.actor)


def _lock_worked(world: World, fact: LockWorked, room: Room) -> None:
    for verb in fact.deeds:
        if verb in world.catalog.verbs and isinstance(fact.actor, Character):
            note_worked(world, fact.actor, room, verb, fact.thing)


def _dropped(world: World, fact: Dropped, room: Room) -> None:
    start_beats(world, room, [fact.item])


def _engaged(world: World, fact: fighting.Engaged, room: Room) -> None:
    creature = fact.actor
    if not isinstance(creature, Creature):
        return
    if creature.fought_since is None:
        creature.fought_since = world.tick
    if creature.type.definition.reactions and world.is_present(creature):
        reactor = reactor_of(world, creature, room)
        if not reactor.has_fought:
            reactor.has_fought = True
            restart_beats(world, creature)
            _react(world, [creature], room, "fight", fact.target)
            _check_health(world, creature, fact.target, room)


def _check_whole(world: World, fact: Fact, room: Room) -> None:
    creature = fact.actor
    is_whole = creature.health == creature.max_health and creature.target is None
    if is_whole and isinstance(creature, Creature):
        creature.fought_since, creature.fought_by = None, frozenset()
        creature.touched_by_staff = False


def _check_health(world: World, victim: Actor, foe: Actor | None, room: Room) -> None:
    if _reacting(victim) and world.is_present(victim):

        def fits(trigger: Trigger) -> bool:
            return victim.health * 100 < trigger.number * victim.max_health

        player = foe if isinstance(foe, Character) else victim.target
        _react(world, _reacting(victim), room, "health", player, fits)


def _struck(world: World, fact: fighting.Swung | fighting.HitByMistake, room: Room) -> None:
    victim = fact.target
    if type(victim) is Creature:
        if victim.type.boss and not victim.fought_by.issuperset(victim.threat):
            leaderboard.note_fighters(world, victim)
        if victim.type.definition.reactions:
            _check_health(world, victim, fact.actor, room)


def _drained(world: World, fact: fighting.Drained, room: Room) -> None:
    _check_health(world, fact.actor, None, room)


def _fell(world: World, fact: fighting.Fell, room: Room) -> None:
    loser, winner = fact.actor, fact.winner
    if isinstance(loser, Creature):
        cut_short(world, loser.id)
        _react(world, _reacting(loser), room, "death", winner)
        if loser.type.boss and not room.is_draft:
            leaderboard.note_boss_kill(world, loser)
    elif isinstance(loser, Character) and isinstance(winner, Character) and winner is not loser:
        if not room.is_draft:
            leaderboard.note_duel(world, winner, loser)
    else:
        _react(world, _reacting(winner), room, "victory", loser)


def _count_deeds(world: World, fact: Fact, room: Room) -> None:
    for deed in deeds_in(world, fact) if world.catalog.quests else ():
        if deed.player.quests:
            # What is to be brought is counted in the pack, so a handful is counted once.
            key = deed if deed.kind == "bring" else None
            world.afterwards(partial(_advance, world, deed, room), key)


def _advance(world: World, deed: Deed, room: Room) -> None:
    if world.is_present(deed.player) and can_touch(room, deed.player):
        if deed.kind == "visit":
            replace_lost(world, deed.player, deed.player.room, quietly=True)
        has_advanced = quests.advance(world, deed)
        quests.finish_unattended(world, deed.player, quietly=not has_advanced)


def _begun(world: World, fact: QuestBegun, room: Room) -> None:
    world.afterwards(partial(quests.finish_unattended, world, fact.actor))


def _retry_finishing(world: World, fact: Dropped | Unequipped, room: Room) -> None:
    """A quest may have been waiting for room in the pack, or for something to be removed."""
    if isinstance(player := fact.actor, Character) and player.quests:
        retry = partial(quests.finish_unattended, world, player, quietly=True)
        world.afterwards(retry, ("finish quests", player.id))


HANDLERS: dict[type, list[Callable[[World, Any, Room], None]]] = {
    Arrived: [_arrived],
    Left: [_left],
    Spoke: [_spoke],
    Took: [_took],
    Dropped: [_dropped, _retry_finishing],
    Unequipped: [_retry_finishing],
    LockWorked: [_lock_worked],
    QuestBegun: [_begun],
    fighting.Engaged: [_engaged],
    fighting.Disengaged: [_check_whole],
    fighting.Rested: [_check_whole],
    fighting.Swung: [_struck],
    fighting.HitByMistake: [_struck],
    fighting.Drained: [_drained],
    fighting.Fell: [_fell],
}
for _kind in DEED_FACTS:
    HANDLERS.setdefault(_kind, []).append(_count_deeds)
