import os
import subprocess
import sys
from pathlib import Path

from tests.world import laws
from tests.world.random_play import RandomPlay


def test_the_laws_hold_after_each_of_thousands_of_random_actions():
    play = RandomPlay(1)
    play.play(4000)
    offered = {action.__name__ for _, action, *_ in play._choices(play.players[0])}
    assert offered | {"Swung", "Fell", "Rewarded"} <= set(play.done)
    assert set(play.world.coin_flow) == laws.COIN_SOURCES | laws.COIN_SINKS | {"shop"}
    assert set(play.world.item_flow) == laws.ITEM_SOURCES | laws.ITEM_SINKS


def test_a_seed_replays_the_same_events_in_any_process():
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    elsewhere = subprocess.run(
        [sys.executable, "-m", "tests.world.random_play", "500", "5"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    )
    assert elsewhere.stdout.strip() == RandomPlay(5).play(500) != RandomPlay(6).play(500)
