"""Updates a live world to a new catalog, in small steps between which play goes on.

While the steps run, the world uses a merged catalog: the new definitions, plus the old ones that
were removed. So a thing that has not been updated yet still finds what it refers to. Each stage
lists its subjects when it begins; anything created after that is made from the new definitions.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from combat.arithmetic import rounded
from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import CreatureType
from content.text.messages import Message
from world.characters.training import refund_ranks_above_caps
from world.fight_state.alerts import alert_creature, alert_room
from world.fight_state.effects import end_effect
from world.fight_state.engagement import are_duelling, leave_fight
from world.fight_state.party_scaling import fit_health_to_party
from world.fighting.health import schedule_regeneration
from world.items.inventory import unequip_invalid_gear
from world.model.empty_mapping import EMPTY
from world.model.entities import Actor, Character, Corpse, Creature, Item, Room
from world.model.facts import Notice
from world.model.facts.fighting import Calmed, Recovered
from world.model.instances import Instance
from world.model.world import World
from world.places.draft_restore import sync_draft_state
from world.places.instance_ending import end_instance
from world.places.presence import schedule_wander
from world.places.spawn_changes import despawn, sync_spawners
from world.rules.expeditions import creature_type_in
from world.rules.item_holders import everything_in, outermost_holder
from world.rules.meters import fill_meters, schedule_meters, spend
from world.rules.sheets import roll_creature_stats, set_effects, update_sheet
from world.runtime.renaming import rename_live_ids
from world.runtime.room_closing import close_stale_rooms, remove_one_thing
from world.stories.periodic import start_periodic, start_zone_periodic
from world.stories.phases import set_phase
from world.stories.reaction_owners import owners_in
from world.stories.reactions import cancel_runs

ReloadSteps = Iterator[None]

_MERGED_TABLES = ("zones", "rooms", "creatures")
_MERGED_BASE_SECTIONS = ("damage_types", "effects", "bodies", "builds", "behaviors")
_ROLLED_STATS = {
    "pbn": "base_number",
    "por": "offense_rating",
    "pdr": "defense_rating",
    "wsr": "weapon_skill",
}


def apply_catalog(world: World, new: Catalog) -> ReloadSteps:
    """Update the world to a new catalog, yielding after each small step.

    The caller must run it to its end, and never run two at once. A table that is the same object in
    both catalogs is skipped. A change with a rename in it is made in a single step, since no one
    may act while some definitions still refer to the old id.
    """
    if rename := world.catalog.renaming_to(new):
        world.publish()
        # An instance's own definitions would go on referring to the old ids.
        for instance in [one for one in world.places.instances.values() if one.definitions]:
            end_instance(world, instance.number)
        rename_live_ids(world, rename)
        for _ in _update_world(world, world.catalog.with_keys(rename), new):
            pass
        yield None
    else:
        for instance in list(world.places.instances.values()):
            if _has_broken_run(instance, new):
                end_instance(world, instance.number)
        yield from _update_world(world, world.catalog, new)


def _has_broken_run(instance: Instance, new: Catalog) -> bool:
    """Return whether an instance has a run of an expedition that needs something removed."""
    if not (run := instance.run):
        return False
    fights = [fight for stage in run.stages for fight in stage.fights.values()]
    return not (
        run.id in new.expeditions
        and all(room_id in new.rooms for room_id in instance.place.rooms)
        and all(key in new.creatures for fight in fights for key in fight.creatures)
        and all(boon in new.base.perks for boon in run.expedition.boons)
    )


def _update_world(world: World, old: Catalog, new: Catalog) -> ReloadSteps:
    new_base = new.base is not old.base

    def differ(*parts: str) -> bool:
        return new_base or any(getattr(old, part) is not getattr(new, part) for part in parts)

    world.use_catalog(_merged_catalog(old, new))
    yield None
    if differ("heading", "zones", "rooms", "spawns"):
        for room in list(world.rooms.values()):
            if room.instance:
                _update_instance_room(world, room)
            else:
                if room.id in new.rooms:
                    if room.is_draft != new.is_draft(room.zone):
                        _switch_draft_status(world, room)
                    _update_room(world, room, new)
                yield from sync_spawners(world, room, new.spawns.get(room.id, ()))
            yield None
    owners: set[Actor] = set()
    drafts_changed = old.drafts != new.drafts
    if differ("items") or drafts_changed:
        yield from _update_items(world, owners)
    if differ("items", "creatures", "moves") or drafts_changed:
        for actor in list(world.actors.values()):
            if world.is_present(actor):
                _update_actor(world, actor, new, new_base, actor in owners)
            yield None
    if differ("heading", "zones", "rooms", "spawns", "items"):
        yield from close_stale_rooms(world, new)
    world.use_catalog(new)
    if differ("zones", "rooms", "creatures", "items"):
        for room in [room for room in world.rooms.values() if room.characters]:
            start_periodic(world, room, owners_in(room))
            for character in room.characters.values():
                start_zone_periodic(world, character)
            yield None


def _merged_catalog(old: Catalog, new: Catalog) -> Catalog:
    """Return the new catalog, with the definitions that only the old one has added to it."""
    base = new.base
    if base is not old.base:
        base = base.model_copy(
            update={
                name: getattr(old.base, name) | getattr(base, name)
                for name in _MERGED_BASE_SECTIONS
            }
        )
    tables = {
        name: getattr(old, name) | getattr(new, name)
        for name in _MERGED_TABLES
        if getattr(old, name) is not getattr(new, name)
    }
    if base is new.base and all(len(tables[name]) == len(getattr(new, name)) for name in tables):
        return new
    merged = replace(new, base=base, **tables)
    merged.keep_parts(
        {zone: part for zone, part in new.parts.items() if part is old.parts.get(zone)}
    )
    return merged


def _update_room(world: World, room: Room, new: Catalog) -> None:
    """Give a room its new definition and rule system."""
    before, rules_before = room.definition, room.rules
    now = room.definition = new.rooms[room.id]
    room.drains = new.drains_in(room.id) or EMPTY
    if room.drains:
        for actor in room.occupants.values():
            schedule_meters(world, actor)
    room.rules = new.rules_in(room.zone)
    room.take_zone_reactions(new.zones[room.zone])
    if (now.safe and not before.safe) or (before.arena and not now.arena):
        _end_forbidden_fights(world, room)
    elif before.safe and not now.safe:
        alert_room(world, room)
    if room.rules.name != rules_before.name:
        for character in room.witnesses.values():
            world.emit(Notice(character, Message("rules-changed", rules=room.rules.name), "notice"))


def _update_instance_room(world: World, room: Room) -> None:
    """Update a room of an instance in one step, since the instance may end between two."""
    catalog = world.catalog_in(room.instance)
    if room.key in world.rooms:
        _update_room(world, room, catalog)
        for _ in sync_spawners(world, room, catalog.spawns.get(room.id, ())):
            pass


def _end_forbidden_fights(world: World, room: Room) -> None:
    """Stop the fights that a room no longer allows, now that it is safe or no longer an arena."""

    def is_forbidden(actor: Actor) -> bool:
        rival = actor.combat.target
        if isinstance(actor, Character) and isinstance(rival, Character):
            return room.definition.safe or not are_duelling(actor, rival)
        return rival is not None and room.definition.safe

    while fighters := [actor for actor in room.occupants.values() if is_forbidden(actor)]:
        for fighter in fighters:
            if isinstance(fighter, Character):
                world.emit(Calmed(fighter))
        # Fighters with the fewest attackers leave first, so that few switch to a new foe.
        for fighter in sorted(fighters, key=lambda fighter: len(fighter.attackers)):
            leave_fight(world, fighter)


def _update_items(world: World, owners: set[Actor]) -> ReloadSteps:
    """Give every item its new type. Add to `owners` the characters whose items changed."""
    holders: Iterator[Room | Actor] = chain(world.rooms.values(), world.actors.values())
    items = [item for holder in holders if holder.items for item in everything_in(holder)]
    for item in items:
        if not isinstance(item, Corpse):
            _update_item(world, item, owners)
        yield None


def _update_item(world: World, item: Item, owners: set[Actor]) -> None:
    owner = outermost_holder(item)
    room = owner.room if isinstance(owner, Actor) else owner
    before, item.type = item.type, world.item_type_in(item.type.id, bool(room and room.is_draft))
    if isinstance(owner, Character) and item.type != before:
        owners.add(owner)


def _update_actor(
    world: World, actor: Actor, new: Catalog, new_base: bool, items_changed: bool
) -> None:
    """Update an actor to the new definitions, or remove a creature that no longer belongs."""
    if new_base:
        _update_effects(world, actor, new)
    if isinstance(actor, Creature):
        is_stray = new.is_draft(actor.type.id) and not actor.room.is_draft
        if is_stray or actor.type.id not in new.creatures:
            despawn(world, actor)
            return
        before, actor.type = actor.type, world.creature_type(actor.type.id)
        if not actor.summoned:
            actor.type = creature_type_in(world, actor.room, actor.type.id)
        if actor.type != before:
            _apply_creature_type(world, actor, before)
        elif new_base:
            update_sheet(world.base, actor)
    elif isinstance(actor, Character) and (new_base or items_changed):
        unequip_invalid_gear(world, actor)
        refund_ranks_above_caps(world, actor)
        update_sheet(world.base, actor)
        schedule_regeneration(world, actor)
        world.emit(Recovered(actor, actor.health))
    schedule_meters(world, actor)


def _update_effects(world: World, actor: Actor, new: Catalog) -> None:
    """Give an actor's effects their new definitions, and end those that were removed."""
    for effect_id, active in list(actor.effects.items()):
        if effect := new.base.effects.get(effect_id):
            renewed = active._replace(definition=effect)
            set_effects(world.base, actor, {**actor.effects, effect_id: renewed})
            schedule_regeneration(world, actor)
        else:
            end_effect(world, actor, effect_id)


def _apply_creature_type(world: World, creature: Creature, before: CreatureType) -> None:
    """Update a creature whose type has changed.

    A number is rolled again only if its range changed, and the creature keeps its share of health.
    """
    kind, sheet = creature.type, creature.stats.before_effects.sheet
    health, max_health = creature.health, creature.stats.max_health
    spent = {key: most - creature.meters[key] for key, most in creature.stats.max_meters.items()}
    creature.name, creature.names = kind.definition.name, kind.names
    creature.keywords = kind.keywords
    creature.aggression, creature.aim = kind.aggression, kind.definition.aim or ""
    roll_creature_stats(world.base, creature, world.dice)
    kept = {
        number: getattr(sheet, number)
        for span, number in _ROLLED_STATS.items()
        if getattr(kind, span) == getattr(before, span)
    }
    outfit = creature.stats.before_effects._replace(
        sheet=creature.stats.before_effects.sheet._replace(**kept)
    )
    update_sheet(world.base, creature, level=kind.definition.level, before_effects=outfit)
    own = max_health - creature.encounter.party_health
    fit_health_to_party(
        creature, own if kind.health == before.health else creature.stats.max_health
    )
    if kind.encounter.clock != before.encounter.clock and creature.combat.target:
        world.timers.set(world.tick + 1, "clock", creature.id)
    creature.health = max(1, rounded(health * creature.stats.max_health, max_health))
    fill_meters(creature)
    spend(world, creature, spent)
    set_phase(world, creature, creature.phase, before)
    if kind.protected and creature.combat.target:
        world.emit(Calmed(creature))
        leave_fight(world, creature)
    schedule_regeneration(world, creature)
    schedule_wander(world, creature)
    alert_creature(world, creature)


def _switch_draft_status(world: World, room: Room) -> None:
    """Empty a room that becomes part of a draft zone, or stops being part of one.

    It is all done in one step, so that no player can carry anything across the change.
    """
    for _ in sync_spawners(world, room, ()):
        pass
    while remove_one_thing(world, room):
        pass
    room.is_draft = not room.is_draft
    # A reaction that began in the draft must not reward the builder once their gains are real.
    for owner_id in [
        key for key, state in world.stories.reaction_states.items() if state.room == room.key
    ]:
        cancel_runs(world, owner_id)
    for character in room.witnesses.values():
        sync_draft_state(world, character)
    world.stories.flags = {
        flag: end for flag, end in world.stories.flags.items() if zone_of(flag) != room.zone
    }
