from tests.world.simulation.den import results_of, world_of

ZONE = """
rooms: {gate: {name: The Gate}}
creatures:
  thug: {name: a thug, level: 5}
  loner: {name: a loner, level: 5, build: weak}
  caller:
    name: a caller
    level: 5
    build: weak
    reactions: {when: fight, do: {summon: {creature: thug, count: 4}}}
"""


def test_the_simulator_fights_a_creature_with_its_helpers():
    files = world_of(ZONE)
    alone, helped = (results_of("warrior:5", foe, files, fights=20) for foe in ("loner", "caller"))
    assert alone.wins >= 18 and helped.wins <= 5
