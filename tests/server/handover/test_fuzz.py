"""A restart with a damaged snapshot falls back on the saved state."""

import asyncio

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from content.loading.loader import load_texts
from tests.helpers import examples
from tests.server.harness import WORLD_WITH_HOUSE_RULES, running

damages = some.tuples(some.floats(0, 1), some.binary(max_size=4), some.integers(0, 4))


async def restart_with_each(folder, damage_list):
    async with running(folder, load_texts(WORLD_WITH_HOUSE_RULES)) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("north", "get cleaver", "aggression 77")
        belongings = ann.character.progress.coins, list(ann.character.items)
        for share, noise, length in damage_list:
            await ann.type("", "kill dummy")
            changed = []

            def damaged(snapshot, share=share, noise=noise, length=length, changed=changed):
                place = int(share**4 * len(snapshot))  # The heading is short, and matters most.
                changed.append(place > 200 and snapshot[place : place + length] != noise)
                return snapshot[:place] + noise + snapshot[place + length :]

            note = await stage.restart(meanwhile=damaged)
            assert note or not changed[0]
            assert (ann.character.progress.coins, list(ann.character.items)) == belongings
            assert ann.character.aggression == 77
            assert "Exits:" in await ann.type("", "look")


@settings(max_examples=examples(3), suppress_health_check=list(HealthCheck))
@given(damage_list=some.lists(damages, min_size=8, max_size=8))
def test_a_damaged_snapshot_is_told_of_and_changes_no_character(tmp_path_factory, damage_list):
    asyncio.run(restart_with_each(tmp_path_factory.mktemp("fuzz"), damage_list))
