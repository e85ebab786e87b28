from content.loading.loader import load_texts
from tests.world.simulation.test_simulator import fought

ZONE = """
rooms: {floor: {name: The Floor}}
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
    pit = load_texts({"world.yaml": "name: Pit\nstart: pit/floor", "zones/pit.yaml": ZONE})
    alone, helped = (
        fought(pit, "warrior:5", foe, fights=20).results for foe in ("loner", "caller")
    )
    assert alone.wins >= 18 and helped.wins <= 5
