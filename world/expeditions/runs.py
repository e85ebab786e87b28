"""Starts a run of an expedition, and moves it on as its party fights and walks.

A run is an instance with one-way exits. Its party keeps together: when one goes on, all do.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from content.catalog.catalog import zone_of
from content.catalog.expeditions import dead_ends, deal, dealt_rooms
from content.catalog.private_places import PrivatePlace
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from world.characters.groups import join_group
from world.characters.instance_members import add_member
from world.characters.picks import offer_boons
from world.expeditions.results import count_attempt, highest_open_tier, pay_prize, record_run
from world.fight_state.effects import end_effects
from world.fighting.health import heal_fully
from world.items.placement import destroy_item, make_item
from world.model.entities import Character, Creature
from world.model.expeditions import ExpeditionRun, RunMember
from world.model.facts import Notice, Scene
from world.model.facts.fighting import Recovered
from world.model.facts.places import Arrived, Left, WaysOpened
from world.model.instances import Instance
from world.model.refusal import Refusal
from world.model.world import World
from world.places.instance_choice import limit_refusal
from world.places.instance_ending import INSTANCE, show_out
from world.places.instances import make_instance
from world.places.movement import stand_up, transport
from world.places.presence import enter
from world.places.spawns import make_creature, open_room
from world.rules.expeditions import creature_type_in, foes_left, run_in
from world.rules.item_holders import everything_in
from world.rules.meters import fill_meters, meters_of

LARGEST_PARTY = 4
CLOSING_TICKS = 3 * TICKS_PER_SECOND
"""How long the party stays after a run is over, to read how it ended."""


def starts_here(world: World, character: Character, expedition_id: str) -> bool:
    """Return whether the character is at the entrance. A draft's starts anywhere in the draft."""
    if world.catalog.is_draft(expedition_id):
        return character.room.zone == zone_of(expedition_id) and not run_in(character.room)
    return character.room.id == world.catalog.expeditions[expedition_id].entrance


def _party_of(world: World, leader: Character, expedition_id: str, tier: int) -> list[Character]:
    """Return the leader and those of its group who follow it here, or refuse to let them start."""
    expedition = world.catalog.expeditions[expedition_id]
    if not starts_here(world, leader, expedition_id):
        entrance = world.catalog.rooms[expedition.entrance].name
        raise Refusal("expedition-not-here", name=expedition.name, room=entrance)
    if any(dead_ends(world.catalog, expedition)):
        raise Refusal("expedition-closed", name=expedition.name)
    if not 1 <= tier <= (highest := highest_open_tier(leader, expedition_id)):
        raise Refusal("expedition-tier-shut", tier=highest)
    beside = [one for one in leader.party.group or () if one.room is leader.room]
    party = [leader, *(one for one in beside if one.party.leader is leader)]
    if len(party) > LARGEST_PARTY:
        raise Refusal("expedition-party-too-large", most=LARGEST_PARTY)
    for one in party:
        if one.level < expedition.level:
            raise Refusal("expedition-level-too-low", name=one.name, level=expedition.level)
        if one.combat.target:
            raise Refusal("expedition-in-fight")
    if refusal := limit_refusal(world, leader):
        raise Refusal(refusal)
    return party


def start_run(world: World, leader: Character, expedition_id: str, tier: int, day: int) -> None:
    """Deal the day's run, and put the leader and the members who follow it in its first room."""
    party = _party_of(world, leader, expedition_id, tier)
    expedition = world.catalog.expeditions[expedition_id]
    stages = deal(expedition, day, tier)
    rooms = dealt_rooms(world.catalog, expedition.start, stages)
    no_spawns = dict.fromkeys(rooms, ())
    place = PrivatePlace(frozenset(rooms))
    instance = make_instance(world, leader, place, {"rooms": rooms, "spawns": no_spawns})
    run = instance.run = ExpeditionRun(
        id=expedition_id,
        expedition=expedition,
        day=day,
        tier=tier,
        stages=stages,
        party=tuple(one.name for one in party),
        level=max(one.level for one in party),
        members={},
        started_at=world.tick,
        room=expedition.start,
    )
    _stock_next_rooms(world, instance, run)
    for one in party:
        heal_fully(world, one)
        run.members[one.name] = RunMember(one.health, count_attempt(one, run))
        add_member(world, one.name, instance)
        stand_up(world, one)
        transport(world, one, open_room(world, run.room, instance), "teleport")
    for one in party:
        _give_doses(world, one, run, expedition.doses)
        world.emit(Notice(one, Message("expedition-begun", name=expedition.name, tier=tier)))
        world.emit(WaysOpened(one))


def leave_run(world: World, character: Character) -> None:
    """Give up a run, which goes on for the rest of the party."""
    if not run_in(character.room):
        raise Refusal("expedition-none")
    if character.combat.target:
        raise Refusal("expedition-in-fight")
    _take_doses(world, character)
    show_out(world, character)


def _give_doses(world: World, character: Character, run: ExpeditionRun, count: int) -> None:
    for _ in range(count):
        dose = make_item(world, run.expedition.dose, character, INSTANCE)
        dose.stays_inside = True
    if count:
        message = Message("expedition-doses-given", count=count, dose=dose.name)
        world.emit(Notice(character, message, "good"))


def _take_doses(world: World, character: Character) -> None:
    for dose in [item for item in everything_in(character) if item.stays_inside]:
        destroy_item(world, dose, INSTANCE)


def _stock_next_rooms(world: World, instance: Instance, run: ExpeditionRun) -> None:
    """Create the creatures of the next stage. They have no spawner, so they never come back."""
    for room_id, fight in run.stages[run.stage + 1].fights.items():
        room = open_room(world, room_id, instance)
        for creature_id in fight.creatures:
            creature = make_creature(world, creature_type_in(world, room, creature_id))
            enter(world, creature, room, "spawning")


def on_movement(world: World, fact: Arrived | Left, scene: Scene) -> None:
    """Review a run once the action in which someone came, went or died has been told."""
    instance, actor = scene.room.instance, fact.actor
    if instance and instance.run:
        if isinstance(actor, Creature) and fact.passage == "death" and not actor.summoned:
            world.events.afterwards(partial(_refill_meters, world, scene.room.characters.values()))
        world.events.afterwards(partial(_review, world, instance, instance.run), instance.run)


def _refill_meters(world: World, party: Iterable[Character]) -> None:
    """Fill the meters that rest would. Otherwise a caster would have no attack after one foe."""
    for one in filter(world.is_present, party):
        fill_meters(
            one, (key for key, meter in meters_of(world.base, one) if meter.regains_by_rest)
        )
        world.emit(Recovered(one, one.health))


def _review(world: World, instance: Instance, run: ExpeditionRun) -> None:
    """Bring a run up to date with where its members are, and with who is left to fight."""
    if instance.number not in world.places.instances:
        return
    rooms = [world.rooms[key] for key in instance.room_keys]
    inside = [one for room in rooms for one in room.witnesses.values()]
    run.is_ranked &= all(one.name in run.party and not one.is_staff for one in inside)
    for name in list(run.members):
        visit = instance.visits.get(name)
        if not (visit and (visit.is_inside or visit.logged_out_in)):
            del run.members[name]
    party = [one for one in inside if one.name in run.members]
    if not run.is_over:
        _keep_together(world, instance, run, party)
        if not (run.is_cleared or foes_left(open_room(world, run.room, instance))):
            _win_fight(world, instance, run, party)
        elif all(member.has_fallen for member in run.members.values()):
            _end(world, run, party, Message("expedition-failed", name=run.expedition.name))
    if run.is_over:
        world.after(CLOSING_TICKS, "instance", instance.number)


def _keep_together(
    world: World, instance: Instance, run: ExpeditionRun, party: list[Character]
) -> None:
    """Move the run on if a member has gone ahead, and bring the others who can walk."""
    ahead = run.stages[run.stage + 1].fights if run.stage + 1 < len(run.stages) else {}
    if first := next((one for one in party if one.room.id in ahead), None):
        run.stage, run.room, run.is_cleared = run.stage + 1, first.room.id, False
        _refill_meters(world, party)
    for one in party:
        if one.room.id != run.room and not run.members[one.name].has_fallen:
            way = next(
                (way for way, to in one.room.definition.exits.items() if to == run.room), None
            )
            stand_up(world, one)
            room = open_room(world, run.room, instance)
            transport(world, one, room, "walking" if way else "teleport", way)
        # Logging out ends a character's group, without which it could not join its friends' fight.
        friend = next((other for other in party if other is not one), None)
        if friend and not one.party.group and all(map(instance.has_member, run.members)):
            with suppress(Refusal):
                join_group(world, friend, one)


def _win_fight(
    world: World, instance: Instance, run: ExpeditionRun, party: list[Character]
) -> None:
    stage, run.is_cleared = run.stages[run.stage], True
    for member in run.members.values():
        member.has_fallen = False
    _keep_together(world, instance, run, party)
    for one in party:
        run.members[one.name].victories += 1
        end_effects(world, one, "harmful")
    if stage is run.stages[-1]:
        _end(world, run, party, Message("expedition-won", name=run.expedition.name, tier=run.tier))
        for one in party:
            pay_prize(world, run, one)
        record_run(world, run, party)
        return
    _stock_next_rooms(world, instance, run)
    for one in party:
        _give_doses(world, one, run, stage.fights[run.room].doses)
        world.emit(WaysOpened(one))
        offer_boons(world, one, stage.offer_to(one.boons))


def _end(world: World, run: ExpeditionRun, party: list[Character], news: Message) -> None:
    run.is_over = True
    for one in party:
        _take_doses(world, one)
        world.emit(Notice(one, news, "notice"))
