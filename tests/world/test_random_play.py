import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.world.items import invariants
from tests.world.random_play import PRIVATE_KEEP, RandomPlay


def not_yet_seen(play):
    """Return the actions, facts and ledger causes that the play has not yet exercised."""
    offered = {action.__name__ for _, action, *_ in play.choices(play.players[0])}
    return (
        (offered | {"Swung", "Fell", "Rewarded", "Offered", "HandledMany", "accept"})
        - set(play.done)
        | (invariants.COIN_SOURCES | invariants.COIN_SINKS | {"shop"})
        ^ set(play.world.ledger.coin_flow)
        | (invariants.ITEM_SOURCES | invariants.ITEM_SINKS) ^ set(play.world.ledger.item_flow)
    )


def test_the_laws_hold_after_each_of_thousands_of_random_actions():
    play = RandomPlay(1)
    play.play(4000)
    for _ in range(20):  # A rare action may take longer to come up, as the base is tuned.
        if not_yet_seen(play):
            play.play(1000)
    assert not not_yet_seen(play)


def test_the_laws_hold_in_private_places_too():
    play = RandomPlay(1, PRIVATE_KEEP)
    places = play.world.places
    for _ in range(20):  # Until a copy has ended, and something has been killed or taken in one.
        play.play(400)
        if places.last_instance > len(places.instances) and play.world.ledger.changed_lockouts:
            return
    pytest.fail("no copy was used and ended")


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
    here, other_seed = (RandomPlay(seed, checked=False).play(500) for seed in (5, 6))
    assert elsewhere.stdout.strip() == here != other_seed
