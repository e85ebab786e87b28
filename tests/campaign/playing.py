"""Starts the shipped world, and seats a scripted player at a new character."""

from content.loading.loader import SHIPPED_WORLD, load_world
from tests.campaign.adventurer import Adventurer
from tests.campaign.console import Console
from tests.campaign.plans import PLANS
from tests.campaign.screens import WIDTH
from tests.server.harness import running

MOST_REST = 0.2
"""Of a calling's time."""
MOST_SPREAD = 1.5
"""The slowest calling's hours over the quickest's."""


async def play_campaign(data, calling, seed, transcript=None):
    """Returns the player's journal."""
    async with running(data, load_world(SHIPPED_WORLD), seed=seed) as stage:
        terminal = await stage.sign_up("Wren", calling, gmcp=True, width=WIDTH)
        return Adventurer(Console(terminal, transcript), PLANS[calling]).play()
