import asyncio
import re
from collections import Counter

from tests.helpers import write_world
from tests.processes import serving
from tests.server.crashes.bots import world_texts
from tests.server.crashes.ledger import COINS, Ledger
from tests.server.crashes.trial import crashes, stored_holdings


async def test_sigkill_while_bots_play(tmp_path):
    victims = ["both", "game", "gateway"]
    results = [crash async for crash in crashes(tmp_path, victims, seed=7, longest_play=0.6)]
    assert [crash.outcome for crash in results] == ["stopped", "recovered", "saved and stopped"]
    assert [verdict.fault for crash in results for verdict in crash.verdicts] == [None] * 6
    assert sum(crash.deeds.total() for crash in results) > 0


async def test_play_is_stored_unasked_and_the_console_code_makes_an_admin(tmp_path):
    async with serving(tmp_path, world=write_world(tmp_path / "world", world_texts())) as server:
        ann = await server.sign_up("Ann")
        await ann.type("east", "A Market")
        await ann.type("buy gem", "You buy")
        async with asyncio.timeout(30):
            while not stored_holdings(tmp_path, "east")["Ann", "gem"]:
                await asyncio.sleep(0.05)
        code = re.search(r"claim (\S+)", server.printed)[1]
        await ann.type(f"claim {code}", "now an admin")
        ann.send("shutdown")
        assert "Everything is saved." in await ann.rest()
        assert await server.ended() == 0
        assert code not in server.log


def test_the_ledger_tells_a_sound_restart_from_each_kind_of_fault():
    def holding(ann, bob):
        return +Counter({("Ann", COINS): ann, ("Bob", COINS): bob})

    ledger = Ledger(holding(10, 0))
    for saved in (True, False):
        ledger.expect({("Ann", COINS): -3, ("Bob", COINS): 3})
        ledger.answered()
        if saved:
            ledger.saved()
    killed_at = ledger.entries[-1].answered_at + 5
    assert ledger.judge(holding(4, 6), killed_at) == (None, 0, 0)
    assert round(ledger.judge(holding(7, 3), killed_at).seconds_lost) == 5
    assert "before `Saved.`" in ledger.judge(holding(10, 0), killed_at).fault
    for doubled_or_lost in (holding(7, 6), holding(4, 3)):
        assert "never owned" in ledger.judge(doubled_or_lost, killed_at).fault
