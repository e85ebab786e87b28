import pytest

from combat.dice import Dice
from content.loading.loader import load_texts
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import team_named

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
  curl: {name: a curler, level: 8, moves: [curl]}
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


@pytest.fixture(scope="session")
def den():
    return load_texts({"world.yaml": WORLD, "zones/den.yaml": DEN, "zones/moor.yaml": MOOR})


@pytest.fixture
def runner(den):
    """Makes one, whose `facts` are all that have happened in it, each with its tick."""

    def make(party, foes):
        runner = FightRunner(
            den, Matchup(team_named(den, party), team_named(den, foes, True)), Dice(1)
        )
        runner.facts = []
        runner.world.events.listen_to_all(
            lambda fact, _: runner.facts.append((runner.world.tick, fact))
        )
        runner.all = lambda kind: [fact for _, fact in runner.facts if isinstance(fact, kind)]
        return runner

    return make
