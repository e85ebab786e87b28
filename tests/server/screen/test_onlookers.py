import pytest

from server.screen import watchers
from server.screen.fights import onlookers
from tests.server.harness import running


@pytest.fixture
async def watched(ann, bob, monkeypatch):
    """Bob watches Ann fight, in a game with more watchers than it writes to at once."""
    await bob.type("north")
    await ann.type("north")
    bob.read()
    monkeypatch.setattr(watchers, "WRITES_PER_TICK", 0)
    await ann.stage.pass_time(0.1)
    await ann.type("kill dummy")
    bob.read()
    while not bob.session.text:
        await ann.stage.pass_time(0.1)


async def test_news_of_anothers_fight_waits_a_second_at_most(stage, bob, watched):
    await stage.pass_time(0.9)
    assert bob.read() == ""
    await stage.pass_time(0.1)
    assert "Ann" in bob.read()


async def test_it_goes_ahead_of_the_next_reply(bob, watched):
    seen = await bob.type("say Well struck.")
    assert 0 <= seen.find("Ann") < seen.find("You say")


async def test_a_restart_loses_none_of_it(stage, bob, watched):
    await stage.restart()
    assert "Ann" in bob.read()


async def test_a_crowd_reads_just_what_a_few_would(tmp_path, monkeypatch):
    async def screens(crowd):
        monkeypatch.setattr(onlookers, "CROWD", crowd)
        async with running(tmp_path / str(crowd)) as stage:
            clients = {
                "Ann": {"gmcp": True},
                "Bob": {"width": 30},
                "Cat": {"gmcp": True},
                "Dan": {},
            }
            players = [await stage.sign_up(name, **client) for name, client in clients.items()]
            await players[2].type("combat brief")
            for player in players:
                await player.type("north", "kill dummy")
            for line in ("width 40", "flee", "look"):
                await stage.pass_time(6)
                await players[3].type(line)
            return [
                (
                    [line for line in player.read().split("\n") if "HP: " not in line],
                    player.gmcp("Combat.Swing"),
                )
                for player in players
            ]

    few = await screens(100)
    assert {swing["role"] for swing in few[2][1]} == {"attacker", "onlooker"}
    assert await screens(2) == few
