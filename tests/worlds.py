"""A small world on a stepped clock, with scripted dice and round numbers.

    stage = Stage()
    ann, rat = stage.player("Ann"), stage.creature(health=15)
    attack(stage.world, ann, rat)
    stage.wait(2)
    assert "The rat attacks you!" not in stage.seen_by(ann)

The world states the house numbers that tests count on, so tuning the shipped base breaks none,
and it has no house rules unless a test names them. A
player has 100 health and a sword that does 10; a creature has 1,000 and does 2. Both swing every
two seconds at To hit 30, so an unscripted roll (50) is a plain hit.
"""

from collections import deque
from functools import cache

import yaml

from combat.dice import Dice
from combat.fighter import STATISTICS
from content.catalog.defaults import creature_type
from content.loading.loader import load_texts
from content.loading.overlay import merge_overrides
from content.schema import creatures, zone
from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import render
from server.screen.wording.lines import LineMaker, lines_for
from world.items.placement import make_item, set_slot
from world.model.facts.fighting import Swung
from world.places.instance_visits import stored_room
from world.places.presence import enter
from world.places.spawns import add_spawner, make_creature, open_room
from world.rules.sheets import update_sheet
from world.runtime.character_creation import make_character
from world.runtime.clock import advance
from world.runtime.joining import join_world
from world.runtime.startup import start_world

WORLD = """
name: Test World
start: keep/hall
recall: keep/shrine
house_rules: []
tables:
  losttrail:
    success_chart:
      - {from_level: 0, damage_percent: 50, critical_rank: 0}
      - {from_level: 1, damage_percent: 75, critical_rank: 0}
      - {from_level: 20, damage_percent: 100, critical_rank: 0}
      - {from_level: 40, damage_percent: 125, critical_rank: 1}
      - {from_level: 60, damage_percent: 150, critical_rank: 2}
      - {from_level: 80, damage_percent: 200, critical_rank: 3}
      - {from_level: 100, damage_percent: 250, critical_rank: 4}
      - {from_level: 125, damage_percent: 300, critical_rank: 5}
    critical_damage_percent: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100]
  lycadican: {sheet_points_per_pip: 10, penalty_per_pip: 25, base_defense: 5, base_resistance: 2,
    armor_weight_per_pip: 30, armor_per_percent_absorbed: 5, most_percent_absorbed: 60,
    fixed_damage_percent: 100, first_critical_rank: 3, degrees_per_rank: 3}
  harm: {stray_damage_percent: 50, constitution_per_percent_resisted: 2, most_percent_resisted: 90}
  timing: {swing: 2s, coordination_percent: 1, weapon_percent_per_pound: 5, reaction_percent: 50,
    neutral_weapon_pounds: 3, full_load_percent: 30, pulse: 3s, stalled: 15s, stalemate: 1m,
    notice: 2s, wander: 20s, corpse_decay: 3m, item_decay: 10m}
  stakes: {flee_chance: 75, death_coins: 10, death_experience: 25, revived_health: 50,
    restful_percent: 200, resale_percent: 40, cast_chance: 50, boss_effect_percent: 40,
    most_drained: 2000%}
growth:
  experience: [1000, 3000, 6000]
  health: {first: 100, per_level: 10}
  essence: {first: 50, per_level: 5}
  magic_resistance: {first: 40, per_level: 0}
  percent_per_bonus: 2
  pounds_per_strength: 2
races:
  plain: {description: Nothing added.}
  giant: {description: Past the scale., statistics: {strength: 20, coordination: -8}}
skills:
  attack: {gives: 5}
  feint: {gives: 5}
  parry: {gives: 5}
  dodge: {gives: 5}
  divine: {gives: 10}
  ambient: {gives: 10}
spells:
  bolt: {description: Harms., school: ambient, rank: 1, cost: 5, damage: 10, type: fire,
    says: "{actor} [bolt] {target}."}
  wrath: {description: Harms., school: divine, rank: 1, cost: 5, damage: 10, type: holy,
    resisted_by: piety, says: "{actor} [judge] {target}."}
  salve: {description: Heals., school: divine, rank: 1, cost: 5, heals: 20, difficulty: 10,
    says: "{actor} [salve] {target}."}
  favor: {description: Blesses., school: divine, rank: 1, cost: 5, effects: {blessed: 10s},
    difficulty: 10, says: "{actor} [favor] {target}."}
"""

KEEP = """
rooms:
  hall: {name: Hall, exits: {north: yard, south: shrine, east: ring, west: moor/heath}}
  yard: {name: Yard, exits: {south: hall}}
  shrine: {name: Shrine, safe: yes, restful: yes, exits: {north: hall}}
  ring: {name: Ring, arena: yes, exits: {west: hall}}
  cell: {name: Cell}
creatures:
  mouse: {name: a mouse, level: 1, health: 5-9, pbn: 1-3, por: 10-20, pdr: 30-40, wsr: 0-2,
    armor: {rating: 0}, weapon: {rating: 0, damage: 1}}
  stray: {name: a stray dog, level: 1, behavior: wandering}
items:
  sword: {name: a sword, weight: 3, value: 100, weapon: {style: long-blades, rating: 0, damage: 10}}
  knife: {name: a knife, weight: 1, weapon: {style: short-blades, rating: 0, damage: 4}}
  maul: {name: a maul, weight: 9, weapon: {style: large-blunt, rating: 0, damage: 20}}
  bow: {name: a bow, weight: 3, weapon: {style: bows, rating: 0, damage: 10}}
  runeblade: {name: a runeblade, material: steel, enchantment: 3,
    weapon: {style: long-blades, rating: 10, damage: 10}}
  shield: {name: a shield, weight: 5, armor: {slot: shield, rating: 8}}
  plate: {name: some plate mail, weight: 30, armor: {slot: body, rating: 40, bonus: 10}}
  potion: {name: a red potion, weight: 0, value: 10, potion: {heals: 30}}
  tonic: {name: a tonic, weight: 0, potion: {essence: 20, cures: yes, effects: {warded: 10s}}}
  boulder: {name: a boulder, weight: 57, value: 0}
  statue: {name: a statue, fixed: yes}
"""

MOOR = """
rules: lycadican
rooms:
  heath: {name: Heath, exits: {east: keep/hall, west: tor}}
  tor: {name: Tor, exits: {east: heath}}
"""

CREATURE = {
    "name": "a rat",
    "level": 1,
    "health": 1000,
    "pbn": 0,
    "por": 0,
    "pdr": 0,
    "wsr": 0,
    "aggression": 50,
    "armor": {"rating": 30},
    "weapon": {"rating": -30, "damage": 2},
    "swing_time": "2s",
    "magic_resistance": 30,
    "experience": 100,
    "coins": 0,
}


class ScriptedDice(Dice):
    """Dice that give the scripted rolls in order, and after them the middle of each die."""

    def __init__(self, *rolls):
        super().__init__(0)
        self.rolls = deque(rolls)

    def roll(self, sides):
        rolled = self.rolls.popleft() if self.rolls else (sides + 1) // 2
        assert 1 <= rolled <= sides, f"a d{sides} cannot roll {rolled}"
        return rolled


@cache
def small_catalog(overrides="{}", keep="{}"):
    """Load the small world, with YAML merged over its world.yaml and over its first zone."""

    def merged(text, over):
        trees = (yaml.load(each, yaml.CBaseLoader) for each in (text, over))
        return yaml.dump(merge_overrides(*trees), Dumper=yaml.CDumper, sort_keys=False)

    return load_texts(
        {
            "world.yaml": merged(WORLD, overrides),
            "zones/keep.yaml": merged(KEEP, keep),
            "zones/moor.yaml": MOOR,
        }
    )


class Stage:
    """A running world for one test, which records its facts and what each player reads."""

    def __init__(self, catalog=None, dice=None):
        self._facts, self._swings, self._seen = [], [], {}
        self.world = start_world(catalog or small_catalog(), dice or ScriptedDice())
        self.world.events.listen_to_all(self._on_fact)
        self.base = self.world.base

    @property
    def facts(self):
        """Every fact so far."""
        self.world.publish()
        return self._facts

    @property
    def swings(self):
        """Every swing and spell so far, each with its tick."""
        self.world.publish()
        return self._swings

    def _on_fact(self, fact, scene):
        self._facts.append(fact)
        if isinstance(fact, Swung):
            self._swings.append((self.world.tick, fact))
        for line in lines_for(fact, LineMaker(self.world.base)):
            actor, target = fact.actor, line.target or getattr(fact, "target", fact.actor)
            readers = scene.witnesses.values() if isinstance(line.readers, str) else line.readers
            for reader in readers:
                if line.readers != "others" or reader is not actor:
                    view = {target: "target", actor: "actor"}.get(reader, "onlooker")
                    parties = actor.names, target.names
                    text = render(line.phrase, view, *parties, line.words, actor is target)
                    self._seen.setdefault(reader, []).append(text)

    def seen_by(self, character):
        """Return the text that the character has read since the last call, without swings."""
        self.world.publish()
        return "\n".join(self._seen.pop(character, ()))

    def swings_by(self, actor):
        return [swung for _, swung in self.swings if swung.actor is actor]

    def swing_times(self, actor):
        """Return the second at which each of the actor's swings was made."""
        return [tick / TICKS_PER_SECOND for tick, swung in self.swings if swung.actor is actor]

    def script(self, *rolls):
        """Queue the results of the next rolls of the dice."""
        self.world.dice.rolls.extend(rolls)

    def wait(self, seconds):
        advance(self.world, round(seconds * TICKS_PER_SECOND))

    def room(self, room):
        return open_room(self.world, room if "/" in room else f"keep/{room}")

    def player(
        self, name="Ann", room="hall", gear=("sword",), skills=(), race="plain", **chosen_statistics
    ):
        """Put a new character in a room, with its gear equipped. Keywords set its statistics."""
        statistics = dict.fromkeys(STATISTICS, 60) | chosen_statistics
        skills = {"targeting": 1, **dict(skills)}
        character = make_character(self.world, name, race, statistics, skills)
        for type_id in gear:
            item = self.item(type_id, character)
            if item.type.slot and item.type.slot not in character.equipment:
                set_slot(self.world, character, item, item.type.slot)
        join_world(self.world, character, self.room(room).id)
        update_sheet(self.base, character, skills=skills)  # Joining lowers ranks to their caps.
        return character

    def log_in_again(self, character):
        """Rejoin a character as a login would: with a new id, and only its effects' timers."""
        character.id = self.world.next_id()
        for effect_id, active in character.effects.items():
            self.world.timers.set(active.ends_at, "effect", (character.id, effect_id))
        join_world(self.world, character, stored_room(character))

    def creature(self, room="hall", **fields):
        """Put a new creature in a room. Keywords are the fields of a creature in a zone file."""
        definition = creatures.CreatureDef.model_validate(
            CREATURE | fields, context={"zone": "keep"}
        )
        kind = creature_type(definition.name, definition, self.base)
        creature = make_creature(self.world, kind)
        enter(self.world, creature, self.room(room), "teleport")
        return creature

    def item(self, type_id, holder):
        return make_item(self.world, f"keep/{type_id}", holder, "kit")

    def spawner(self, room="hall", **fields):
        """Add a spawner to a room. Keywords are the fields of a spawn in a zone file."""
        spawn = zone.Spawn.model_validate({"room": room, **fields}, context={"zone": "keep"})
        add_spawner(self.world, self.room(room), spawn)
        return self.room(room).spawners[-1]
