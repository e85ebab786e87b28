"""CPU per simulated swing, set-up included. Run it with `python benchmarks/swings.py`."""

from time import process_time

from content.loading.loader import SHIPPED_WORLD, WorldFiles
from server.simulation.arguments import SimulationArguments
from server.simulation.tasks import simulate_task
from world.simulation.simulator import simulate

WORLD_FILE = "world.yaml"
NO_HOUSE_RULES = b"\nhouse_rules: []\n"
PAIRINGS = (
    ("warrior:1", "cellar-rat"),
    ("warrior:5", "footpad"),
    ("warrior:20", "gray-walker"),
    ("mage:9", "peat-man"),
    ("warrior:12", "yew-hound"),
    ("footpad", "footpad"),
)


def seconds_per_swing(
    challenger: str, foe: str, fights: int = 1000, runs: int = 5, house_rules: bool = True
) -> float:
    """The best of several runs, counting both sides' swings and spells."""
    files = WorldFiles.in_folder(SHIPPED_WORLD)
    if not house_rules:
        files = WorldFiles(files.sources | {WORLD_FILE: files.sources[WORLD_FILE] + NO_HOUSE_RULES})
    arguments = SimulationArguments(party=challenger, foes=foe, fights=fights)
    costs = []
    for _ in range(runs):
        start = process_time()
        results = simulate(simulate_task(files, arguments, sweep=False).question).measured.results
        costs.append((process_time() - start) / (results.swings + results.foe_swings))
    return min(costs)


if __name__ == "__main__":
    for challenger, foe in PAIRINGS:
        cost = seconds_per_swing(challenger, foe)
        print(f"{challenger:<11}{foe:<13}{cost * 1e6:5.1f} µs a swing {1 / cost:9,.0f} a second")
