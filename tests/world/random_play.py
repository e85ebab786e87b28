"""Many players doing things at random in a crowded little world.

`python -m tests.world.random_play STEPS SEED...` plays longer, checking every step.
"""

import hashlib
import sys
from collections import Counter
from random import Random

from combat.dice import Dice
from combat.record import Record
from content.catalog.doors import Door
from content.schema.tactics import parse_tactic
from content.schema.world_heading import DEFAULT_HOUSE_RULES
from tests.world.invariants import CheckHistory, check_invariants, snapshot
from tests.worlds import Stage, small_catalog
from world.characters import groups, training
from world.fight_state import tactics
from world.fighting import actions, fleeing, potions, shooting
from world.items import containers, gifts, inventory, locks, shops
from world.items.bulk_actions import as_bulk_action
from world.model.entities import Actor, Item
from world.model.refusal import Refusal
from world.places import movement, route_walking
from world.places.doors import doors_here
from world.places.instance_choice import live_room
from world.places.wayfinding import find_route
from world.rules.item_holders import can_hold, everything_in, outermost_holder
from world.rules.noun_phrases import find
from world.runtime import character_creation, joining

BUSY_WORLD = (
    f"house_rules: [{', '.join(DEFAULT_HOUSE_RULES)}]"
    """
tables:
  timing: {corpse_decay: 40s, item_decay: 40s, stalemate: 10s, stalled: 5s, wander: 8s}
  instances: {lasts_empty: 10s, time_to_leave: 3s, most_for_a_player: 2, most: 6}
  fairness: {corpse_claim: 15s, unasked_load: 25%}
growth:
  experience: [100, 300, 900]
  health: {first: 60}
  coins: 200
skills: {attack: {free_ranks: 9}, parry: {free_ranks: 8}, dodge: {free_ranks: 6},
  feint: {free_ranks: 6}, long-blades: {free_ranks: 3}, bows: {free_ranks: 3},
  divine: {free_ranks: 20, gives: 4}, ambient: {free_ranks: 20, gives: 4}}
kit: [keep/plate, keep/bow, keep/potion, keep/tonic, keep/shield, keep/knife, keep/knife,
  keep/sack, keep/pouch, keep/band]
"""
)

BUSY_KEEP = """
rooms:
  hall: {waypoint: yes}
  yard: {exits: {up: yard, east: ring, north: {to: cell, door: a gate, key: knife, resets: 9s}}}
  shrine: {waypoint: yes, exits: {north: {to: hall, door: a curtain, starts: open, resets: 5s}}}
  cell: {waypoint: yes, shunned: yes, exits: {south: yard}}
creatures:
  mouse: {behavior: [loyal, cowardly], coins: 1-9, experience: 31, loot: {item: [potion, knife]},
    tactics: [quaff potion below 90%]}
  stray: {behavior: [wandering, aggressive], body: quadruped, aim: leg, coins: 7,
    moves: [pounce, charge]}
  witch: {name: a witch, level: 4, spells: [slumber, mend, frost, entangle], behavior: berserk}
  ogre: {name: an ogre, level: 5, build: boss, aim: head, weapon: {rating: 60, damage: 10-30},
    moves: [heavy-blow, overhead-swing, sweep, grab, counter, frenzy]}
  crab: {name: a crab, level: 1, body: crab, armor: {rating: 300}, weapon: {rating: -300},
    moves: shell}
  pedlar: {name: a pedlar, level: 1, trainer: yes, shop: {sells: [potion, sword, maul, boulder]}}
items:
  sack: {name: a sack, container: {holds: 12}}
  pouch: {name: a pouch, container: {holds: 4, key: band, starts: closed}}
  coffer: {name: a coffer, fixed: yes, container: {holds: 40, key: knife, resets: 7s}}
  band: {name: a band, level: 9, armor: {slot: ring}, statistics: {strength: 9, constitution: 20}}
spawns:
  - {item: coffer, room: hall, contents: [band, {item: sack, chance: 50%}], coins: 5, respawn: 9s}
  - {item: sack, room: shrine, contents: [potion], coins: 3, respawn: 20s}
  - {creature: mouse, room: hall, count: 3, respawn: 10s, gear: potion}
  - {creature: mouse, room: moor/heath, count: 2, respawn: 10s}
  - {creature: stray, room: yard, count: 2, respawn: 30s}
  - {creature: witch, room: yard, respawn: 20s}
  - {creature: witch, room: moor/tor, respawn: 20s}
  - {creature: ogre, room: yard, respawn: 30s}
  - {creature: stray, room: ring, respawn: 60s}
  - {creature: crab, room: hall}
  - {creature: pedlar, room: hall}
  - {creature: pedlar, room: shrine}
  - {item: sword, room: hall, count: 2, respawn: 20s}
  - {item: statue, room: hall}
"""

PRIVATE_KEEP = (
    (
        BUSY_KEEP.replace("yard: {exits", "yard: {private: yes, exits")
        .replace("cell: {waypoint: yes,", "cell: {private: yes,")
        .replace("key: knife, resets: 9s", "key: tag, resets: 9s")
        .replace("level: 5, build: boss,", "level: 5, health: 20, build: boss,")
        .replace("items:", "items:\n  tag: {name: a tag}")
    )
    + """\
  - {item: tag, room: yard, count: 3, respawn: 5s}
  - {item: coffer, room: cell, contents: [potion], respawn: 25s}
"""
)
"""The same zone, with two of its rooms private."""

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon")
DIRECTIONS = ("north", "south", "east", "west", "up")
AIMS = ("none", "arm", "leg", "head", "neck", "right eye", "shell", "antler")
POSTURES = ("standing", "standing", "kneeling", "sitting", "lying")
TACTICS = [
    parse_tactic(text)
    for text in (
        "flee below 30%",
        "aggression 100 when stalled",
        "aim head when target casting",
        "quaff potion below 60%",
        "cast mend below 50%",
        "cast frost above 70% essence",
        "cast nonsense",
        "guard when target winding up",
        "rescue when ally below 80%",
        "cast mend when ally below 70%",
    )
]


def _is_in_reach(player, item):
    return item.holder is player.room or outermost_holder(item) is player


def _with_ids(field):
    """Replace the live objects in a fact's field with their ids, so that runs can be compared."""
    if isinstance(field, tuple | Record):
        return [_with_ids(each) for each in field]
    return field.id if isinstance(field, Actor | Item | Door) else field


class RandomPlay(Stage):
    """A stage on which ten players take seeded random actions."""

    def __init__(self, seed, keep=BUSY_KEEP, checked=True):
        """Turn `checked` off for a run that is only compared, since checking takes most of the
        time.
        """
        self.checked = checked
        super().__init__(small_catalog(BUSY_WORLD, keep), Dice(seed))
        self.random = Random(seed)
        self.done = Counter()
        self._digest = hashlib.sha256()
        self.players = [self._new_player(name) for name in NAMES]
        for _ in range(shops.SHELF_LENGTH):  # So that the first sale pushes something off.
            self.item("knife", shops.shopkeepers(self.players[0])[0])
        self.history = CheckHistory()
        self.facts.clear()

    def _new_player(self, name):
        calling = self._pick(self.base.callings)
        statistics = self.base.callings[calling].statistics
        player = character_creation.new_character(self.world, name, "plain", calling, statistics)
        joining.join_world(self.world, player, "keep/hall")
        if len(self.world.actors) % 2:
            inventory.equip(self.world, player, find("bow", player.items.values()))
        return player

    def _pick(self, things):
        return self.random.choice([*things] or [None])

    def _is_locked(self, thing):
        return thing is not None and locks.state_of(self.world, thing) == "locked"

    def choices(self, player):
        """List the actions to pick from, each with its weight and arguments, valid or not."""
        pick, room = self._pick, player.room
        actor, other = pick(room.occupants.values()), pick(room.characters.values())
        near = [*everything_in(room), *everything_in(player)]
        holder = pick(item for item in near if can_hold(item) and _is_in_reach(player, item))
        loose = pick(item for item in near if item.holder is not player)
        owned, way = pick(player.items.values()), pick(room.definition.exits)
        beyond = way and live_room(self.world, player, room.definition.exits[way])
        far_actor = pick(beyond.occupants.values() if beyond else ())
        givers = room.characters.values()
        offered = pick(one for by in givers for one in gifts.offered_by(self.world, by, player))
        door = pick(doors_here(self.world, room).values())
        far = pick(self.world.catalog.rooms)
        rival = pick(
            each for each in room.characters.values() if each.room_visit.challenged is player
        )
        return [
            (12, actions.attack, actor),
            (12 if other and other.combat.target else 1, actions.assist, other),
            (2, actions.challenge, other),
            (9, actions.challenge, rival),
            (8, actions.cast, pick(self.base.spells), actor),
            (12, shooting.shoot, pick(("mouse", "witch", "dog", "ogre", "pedlar")), way),
            (
                30 if player.stats.armament.style == "bows" else 0,
                shooting.shoot,
                far_actor and far_actor.name,
                way,
            ),
            (3, inventory.equip, find("bow", inventory.pack_of(player))),
            (12, movement.walk, way),
            (1, movement.walk, pick(DIRECTIONS)),
            (10 if player.combat.target else 1, fleeing.flee),
            (1, fleeing.flee, pick(DIRECTIONS)),
            (14, actions.maneuver, pick(self.base.maneuvers), pick(AIMS)),
            (4, actions.maneuver, pick(self.base.maneuvers), pick(AIMS), actor),
            (3, actions.maneuver, "rescue", "", other),
            (1, actions.set_assisting, self.random.random() < 0.8),
            (1, movement.recall),
            (1, movement.travel, pick(self.world.catalog.waypoints)),
            (
                1,
                route_walking.start_route,
                find_route(self.world, player, lambda room_id: room_id == far),
            ),
            *((1, operation, door) for operation in (locks.open_thing, locks.close, locks.lock)),
            *((60 if self._is_locked(one) else 1, locks.unlock, one) for one in (door, holder)),
            (2, movement.set_posture, pick(POSTURES)),
            (2, tactics.set_aggression, self.random.randint(-10, 110)),
            (2, tactics.set_aim, pick(AIMS)),
            (1, tactics.add_tactic, pick(TACTICS)),
            (7, inventory.take, loose),
            (3, inventory.take_coins, holder),
            (6, containers.put, owned, holder),
            *((2, operation, holder) for operation in (locks.open_thing, locks.close, locks.lock)),
            (1, self.drop_several),
            (40, gifts.accept, offered, offered and offered.holder),
            (1, inventory.drop, owned),
            (5, gifts.give, owned, other),
            (1, gifts.give_coins, self.random.randint(-5, 60), other),
            (6, inventory.equip, owned),
            (1, inventory.unequip, pick(player.equipment.values())),
            (3, potions.quaff, owned),
            (2, self.buy),
            (12 if room.id == "keep/hall" else 3, shops.sell, owned),
            (1, training.train, pick(self.base.skills), self.random.randint(-1, 2)),
            (1, groups.follow, other),
            (2, groups.invite, other),
            (1, groups.stop_following),
            (1, groups.leave_group),
            (1, joining.leave_world),
        ]

    def buy(self, world, player):
        shops.buy(world, player, self._pick(shops.wares(world, player)))

    def drop_several(self, world, player):
        with as_bulk_action(world, player):
            for item in inventory.pack_of(player)[:2]:
                inventory.drop(world, player, item)

    def _act(self, player):
        choices = [choice for choice in self.choices(player) if None not in choice]
        _, action, *arguments = self.random.choices(choices, [each[0] for each in choices])[0]
        before = self.checked and snapshot(self)
        try:
            action(self.world, player, *arguments)
            self.done[action.__name__] += 1
        except Refusal as refusal:
            is_unchanged = not self.checked or snapshot(self) == before
            assert is_unchanged and not self.facts, f"changed, then: {refusal.message}"

    def check(self):
        check_invariants(self)

    def step(self):
        player = self._pick(self.players)
        if self.random.random() < 0.3:
            self.wait(self.random.randint(1, 15) / 10)
        elif self.world.is_present(player):
            self._act(player)
        else:
            self.log_in_again(player)
        if self.checked:
            self.check()
        for fact in self.facts:
            self.done[type(fact).__name__] += 1
            fields = [_with_ids(field) for field in fact]
            self._digest.update(repr((self.world.tick, fields)).encode())
        self.facts.clear()
        self.swings.clear()

    def play(self, steps):
        """Play so many steps, and return a digest of every fact so far."""
        for _ in range(steps):
            self.step()
        return self._digest.hexdigest()


if __name__ == "__main__":
    for seed in sys.argv[2:]:
        print(RandomPlay(int(seed)).play(int(sys.argv[1])), flush=True)
