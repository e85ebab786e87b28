"""A small world of creatures to simulate, and ways to ask the simulator about any world."""

from functools import cache

from content.loading.loader import WorldFiles
from server.simulation.arguments import SimulationArguments, factory_for, question_from
from world.simulation.runner.fights import FightRunner, fighters_of
from world.simulation.runner.results import Results
from world.simulation.simulator import simulate

WORLD = "name: Den\nstart: den/gate\n"
DEN = """
rooms:
  gate: {name: The Gate}
  hall: {name: The Hall}
  brute: {name: Named as a creature is}
  trap:
    name: The Trap
    reactions: [{when: enter, do: [{effects: {cursed: 1m}}]}]
moves:
  maul: {windup: 4s, warning: "{actor} [heave]!", damage: 500%, accuracy: 90, cooldown: 8s}
  chop: {windup: 4s, warning: "{actor} [lift]!", damage: 500%, accuracy: 90, stopped_by: arm}
  scythe: {windup: 4s, warning: "{actor} [wind]!", damage: 500%, accuracy: 90, reach: foes}
  curl: {windup: 4s, warning: "{actor} [curl]!", reach: self, own_effects: {drawn-in: 6s}}
creatures:
  maul: {name: a mauler, level: 8, moves: [maul]}
  chop: {name: a chopper, level: 8, moves: [chop]}
  scythe: {name: a reaper, level: 8, moves: [scythe]}
  curl: {name: a curler, level: 8, health: 400, moves: [curl]}
  mixer: {name: a mixer, level: 8, health: 300, weapon: {damage: 6}, moves: [maul, scythe]}
  shut: {name: a shut thing, level: 8, armor: {rating: 900}, moves: [chop]}
  dummy: {name: a dummy, level: 8, health: 4000, weapon: {damage: 1}, moves: [maul]}
  brute: {name: a brute, level: 8, health: 900}
  imp: {name: an imp, level: 1, health: 5, weapon: {damage: 1}}
  sot: {name: a sot, level: 5, health: 60, tactics: [quaff tonic below 90%]}
  smith: {name: a smith, level: 1, trainer: yes}
  captive: {name: a captive, level: 12, protected: yes}
  king:
    name: the King
    level: 3
    phases: {wroth: {effects: [in-a-frenzy]}}
    reactions:
      - {when: health below 99%, do: [{summon: {creature: imp, count: 2}}, {phase: wroth}]}
      - {when: death, do: [{give: crown}]}
  ogre: {name: an ogre, level: 9, build: boss, moves: [heavy-blow, overhead-swing, sweep]}
  titan: {name: a titan, level: 20, build: boss}
items:
  tonic: {name: a tonic, potion: {heals: 5}}
  crown: {name: a crown, weight: 20}
spawns:
  - {creature: imp, room: hall, count: 2}
  - {creature: smith, room: hall}
  - {creature: captive, room: hall}
  - {creature: sot, room: hall, gear: [tonic]}
  - {creature: imp, room: trap}
  - {creature: imp, room: brute}
"""
MOOR = "rules: lycadican\n" + DEN[DEN.index("moves:") : DEN.index("  mixer")]


@cache
def world_of(zone=DEN, overrides="", moor=MOOR):
    """Read a world whose zone `den` is this text, with more lines for its world.yaml.

    It has no house rules unless those lines name some. `house_rules: ~` gives the defaults.
    """
    if "house_rules:" not in overrides:
        overrides = f"house_rules: []\n{overrides}"
    texts = {"world.yaml": WORLD + overrides, "zones/den.yaml": zone, "zones/moor.yaml": moor}
    return WorldFiles({file: text.encode() for file, text in texts.items()})


def with_creatures(creatures, more="", overrides=""):
    """Read a world that has only these creatures, given as flow YAML."""
    zone = f"rooms: {{gate: {{name: The Gate}}}}\ncreatures: {{{creatures}}}\n{more}"
    return world_of(zone, overrides, "rules: lycadican")


def question(party, foes, files=None, fights=100, **options):
    """Make a question from arguments as `simulate` takes them."""
    arguments = SimulationArguments(party=party, foes=foes, fights=fights, **options)
    return question_from(factory_for(files or world_of(), arguments), arguments)


def simulated(party, foes, files=None, **options):
    return simulate(question(party, foes, files, **options))


def results_of(party, foes, files=None, **options):
    return simulated(party, foes, files, **options).measured.results


class WatchedFights(FightRunner):
    """Fights in which no play is searched for, with a log of every fact and its tick."""

    def __init__(self, party, foes, files=None, play="fixed", **options):
        matchup = question(party, foes, files, play=play, **options).matchup
        self.arena, self.play, self.log = matchup.arena, matchup.usual_play(play), []
        super().__init__(matchup.arena, fighters_of(self.play), matchup.foes)

    def add_listeners(self, world):
        super().add_listeners(world)
        world.events.listen_to_all(lambda fact, scene: self.log.append((world.tick, fact)))

    def run(self, count, **leaders_changes):
        play = (self.play[0]._replace(**leaders_changes), *self.play[1:])
        return Results.of([self.fight(play, seed) for seed in range(count)])

    def facts(self, kind):
        return [fact for _, fact in self.log if isinstance(fact, kind)]
