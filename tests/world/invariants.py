"""Checks the invariants that hold for a world between any two actions."""

from collections import Counter, defaultdict
from dataclasses import fields
from operator import attrgetter

from tests.world.fighting.invariants import check_moves
from tests.world.items.invariants import all_items, check_items
from tests.world.places.instance_invariants import check_instances
from tests.world.places.invariants import check_doors_and_routes
from world.characters.training import experience_for
from world.model.entities import Character, Creature
from world.model.facts.fighting import Disengaged, Engaged
from world.rules.meters import drains_on
from world.rules.sheets import update_sheet

_GROUPS = {"combat", "readiness", "stats", "encounter", "progress", "party", "room_visit"}
_COPIED = {dict, list}
_state_getters = {}


def _field_paths(holder):
    """Yield the dotted name of each field, with each group of an actor's state opened up."""
    for field in fields(holder):
        if field.name in _GROUPS:
            yield from (
                f"{field.name}.{path}" for path in _field_paths(getattr(holder, field.name))
            )
        else:
            yield field.name


def _state_of(actor):
    """Return a copy of the value of each of an actor's fields."""
    if type(actor) not in _state_getters:
        _state_getters[type(actor)] = attrgetter(*_field_paths(actor))
    values = _state_getters[type(actor)](actor)
    return [value.copy() if type(value) in _COPIED else value for value in values]


class CheckHistory:
    """What the checks remember from one step of random play to the next."""

    def __init__(self):
        self.stored_items = {}
        """The items as the database would have them, built from `moved_items` alone."""
        self.targets = {}
        self.levels = {}
        self.winding = set()
        self.landing = None


def snapshot(play):
    """Copy all the state that a refused action must leave unchanged, the dice included."""
    world = play.world
    actors = [_state_of(actor) for actor in world.actors.values()]
    items = [(item, item.holder, item.state, item.coins) for item in all_items(play)]
    flows = dict(world.ledger.coin_flow), dict(world.ledger.item_flow)
    dice = world.dice._random.__self__.getstate()
    return (
        actors,
        items,
        flows,
        dict(world.places.doors),
        [(dict(one.doors), one.members) for one in world.places.instances.values()],
        list(world.timers),
        len(world.ledger.moved_items),
        dice,
    )


def check_invariants(play):
    world = play.world
    timers = defaultdict(list)
    for tick, kind, subject in world.timers:
        timers[kind, subject[0] if isinstance(subject, tuple) else subject].append(tick)
    _check_places(world)
    check_items(play, timers)
    check_moves(play)
    check_doors_and_routes(play, timers)
    check_instances(play, timers)
    for actor in world.actors.values():
        _check_fight(world, actor, timers)
        _check_health(world, actor, timers)
        _check_sheet(world, actor)
    for spawner in world.places.spawners.values():
        awaited = timers["respawn", spawner.id]
        assert len(spawner.living) + len(awaited) == spawner.definition.count
    for player in play.players:
        _check_group(world, player)
        _check_told_of_target(play, player)
        assert player.level >= play.history.levels.get(player, 1)
        assert player.progress.experience >= experience_for(world.base, player.level)
        play.history.levels[player] = player.level


def _check_places(world):
    placed = [(actor, room) for room in world.rooms.values() for actor in room.occupants.values()]
    assert sorted(actor.id for actor, _ in placed) == sorted(world.actors)
    assert all(actor.room is room for actor, room in placed)
    players = [(actor, room) for room in world.rooms.values() for actor in room.characters.values()]
    assert players == [pair for pair in placed if isinstance(pair[0], Character)]
    assert +world.places.visitors == Counter(room.zone for _, room in players)


def _check_fight(world, actor, timers):
    for foe in actor.attackers.values():
        assert foe.combat.target is actor and world.is_present(foe)
    if actor.combat.target or actor.intent:
        assert min(timers["turn", actor.id]) <= max(actor.readiness.ready_at, world.tick + 1)
    if (target := actor.combat.target) is None:
        assert not actor.attackers and not actor.combat.fleeing
        return
    assert target is not actor and world.is_present(target) and target.room is actor.room
    assert actor.id in target.attackers and not actor.room.definition.safe
    if isinstance(target, Creature):
        assert isinstance(actor, Character) and not target.type.protected
    elif isinstance(actor, Character) and not actor.room.definition.arena:
        assert actor.room_visit.challenged is target and target.room_visit.challenged is actor


def _check_health(world, actor, timers):
    assert 0 < actor.health <= actor.stats.max_health
    if actor.combat.target is None and actor.health < actor.stats.max_health:
        assert timers["pulse", actor.id]
    for meter_id, maximum in actor.stats.max_meters.items():
        meter, points = world.base.meters[meter_id], actor.meters[meter_id]
        assert 0 <= points <= maximum
        has_timer = world.timers.due_at("meter", (actor.id, meter_id)) is not None
        assert has_timer or not drains_on(actor, meter_id)
        if points < maximum and (
            meter.regain_per_pulse or (meter.regain and not actor.combat.target)
        ):
            assert has_timer or timers["pulse", actor.id]
    assert not actor.effects or timers["effect", actor.id]
    if isinstance(actor, Creature):
        assert actor.summoned or actor.room.zone == actor.spawner.room.zone


def _check_sheet(world, actor):
    """Check that deriving the actor's sheet again changes nothing, so it was not stale."""
    derived = attrgetter("sheet", "armament", "swing_ticks", "status_penalty", "max_health")
    before = derived(actor.stats)
    update_sheet(world.base, actor)
    assert derived(actor.stats) == before


def _check_group(world, player):
    assert all(follower.party.leader is player for follower in player.party.followers.values())
    assert player.party.leader is None or player.id in player.party.leader.party.followers
    if group := player.party.group:
        assert group.count(player) == 1 < len(group)
        assert all(member.party.group is group and world.is_present(member) for member in group)


def _check_told_of_target(play, player):
    """Check that the facts alone are enough to tell whom the player fights."""
    for fact in play.facts:
        if fact.actor is player and isinstance(fact, Engaged | Disengaged):
            play.history.targets[player] = getattr(fact, "target", None)
    assert play.history.targets.get(player) is player.combat.target
