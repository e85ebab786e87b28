"""Restarts and crashes, as players and admins meet them."""

import asyncio

import pytest
from msgspec import msgpack

from content.loading.loader import load_texts
from server.errors import OperatorError
from server.handover import handover
from server.store.errors import StoreUnavailable
from server.wire import RestartEnded
from tests.helpers import PASSWORD
from tests.server.harness import WORLD_WITH_HOUSE_RULES as WORLD
from tests.server.harness import running


def of_a_later_version(snapshot):
    return msgpack.encode(msgpack.decode(snapshot) | {"version": 99})


WAYS = {"restart": {}, "unreadable": {"meanwhile": of_a_later_version}, "crash": {"crash": True}}


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path / "data", load_texts(WORLD)) as stage:
        yield stage


@pytest.fixture(params=WAYS)
def restart(request, stage):
    return lambda: stage.restart(**WAYS[request.param])


async def test_a_fight_reads_the_same_with_restarts_as_without(tmp_path):
    async def play(folder, restarts):
        async with running(tmp_path / folder, load_texts(WORLD)) as stage:
            ann, bob = await stage.sign_up("Ann"), await stage.sign_up("Bob", calling="mage")
            await ann.type("group bob")
            await bob.type("group ann", "follow ann", "tell ann ready")
            await ann.type("north", "get cleaver", "drop cleaver", "kill rat")
            lines = "recap", "why", "history fight", "reply yes", "loot", "!", "group", "recap"
            for line in (*lines, "look"):
                await stage.pass_time(7.3)
                if restarts:
                    assert await stage.restart() == ""
                await ann.type(line)
            return [[output.text for output in each.outputs if output.text] for each in (ann, bob)]

    plain = await play("plain", restarts=False)
    assert await play("restarted", restarts=True) == plain
    assert "corpse" in "".join(plain[0]) and "".join(plain[0]).count("Your dice") == 2


async def test_a_changed_world_takes_over_as_in_a_reload(stage, ann, bob):
    await ann.type("north", "kill dummy")
    await bob.type("up")
    cellar = WORLD["zones/cellar.yaml"].replace("a straw dummy", "a wooden dummy")
    gone = [line for line in cellar.split("\n") if "shop:" in line[:7] or "room: shop" in line]
    for text in (*gone, ", up: shop"):
        cellar = cellar.replace(text, "")
    assert await stage.restart(load_texts(WORLD | {"zones/cellar.yaml": cellar})) == ""
    assert "Foot of the Stairs" in bob.read()
    assert "A wooden dummy is here, fighting you." in await ann.type("look")


async def test_an_unreadable_snapshot_costs_what_a_stop_costs_and_says_so(stage, ann):
    await ann.type("north", "get cleaver", "drop cleaver", "aggression 77", "kill dummy")
    assert "version 99" in await stage.restart(meanwhile=of_a_later_version)
    assert "The game is back" in ann.read()
    assert (ann.character.aggression, ann.character.combat.target) == (77, None)
    assert len(stage.game.world.places.decaying) == 1


async def test_a_crash_puts_each_back_in_their_own_character_as_last_saved(stage, ann, bob):
    await bob.type("north", "save", "south")
    unsaved = await stage.sign_up("Cal")
    await stage.restart(crash=True)
    assert (ann.player.name, bob.player.name) == ("Ann", "Bob")
    assert "The Storeroom" in bob.read().rpartition("The game is back")[2]
    assert unsaved.player is None
    assert unsaved.read().endswith("Cal could not be put back. Please log in again.\nName: ")


async def test_a_crash_never_joins_a_player_to_an_earlier_holder_of_the_name(stage, ann):
    await ann.type("save")
    await stage.pass_time(2)
    stage.game.roster.delete(ann.player)
    ann.hang_up()
    stranger = await stage.sign_up("Ann")
    await stage.restart(crash=True)
    assert await stage.game.roster.record("Ann")
    assert stranger.player is None


async def test_one_who_waits_at_the_password_is_not_logged_in(stage, ann, restart):
    await ann.type("save")
    waiting = await stage.connect()
    await waiting.type("ann")
    await restart()
    assert waiting.player is None
    assert waiting.outputs[-1].hide_input
    assert (await waiting.type(PASSWORD)).endswith("Press Enter to go on. Name: ")
    assert (waiting.player, ann.player.name) == (None, "Ann")
    assert "You take up where you left off" in await waiting.type("ann", PASSWORD)


async def test_a_password_change_starts_again_and_its_lines_never_run(stage, ann, restart):
    await ann.type("save", "password", PASSWORD)
    await restart()
    assert "secret" not in await ann.type("say secret", "say secret")
    assert not ann.outputs[-1].hide_input
    assert "You say" in await ann.type("say hello")
    assert (await stage.log_in("Ann")).player


async def test_one_at_the_first_question_just_answers_it(stage, ann):
    newcomer = await stage.connect()
    await stage.restart()
    assert "Exits:" in await newcomer.type("ann", PASSWORD)


@pytest.mark.parametrize("way", ["restart", "unreadable"])
async def test_lines_that_wait_run_once(stage, ann, bob, way, monkeypatch):
    monkeypatch.setattr(handover, "COMMAND_WAIT_SECONDS", 30)  # However slow the disk.
    ann.send("save", "say one", "say two")
    bob.send("quit")
    await stage.restart(**WAYS[way])
    seen = ann.read()
    assert [seen.count(text) for text in ("Saved.", '"one"', '"two"')] == [1, 1, 1]
    assert "Saved. Goodbye." in bob.read()


async def test_a_command_that_takes_long_is_interrupted(stage, root, monkeypatch):
    monkeypatch.setattr(handover, "COMMAND_WAIT_SECONDS", 0)
    monkeypatch.setattr(stage.store, "read_character", lambda name: asyncio.Event().wait())
    root.send("inspect nobody", "say next")
    await stage.settle()
    await stage.restart()
    assert "interrupted your last command" in (seen := root.read())
    assert '"next"' in seen


async def test_a_link_lost_meanwhile_is_lost_as_any_other(stage, ann, bob):
    bob.hang_up()
    await stage.settle()

    def lose_ann(snapshot):
        ann.closed = True
        return snapshot

    await stage.restart(meanwhile=lose_ann)
    assert len(stage.game.roster.by_id) == 2
    await stage.pass_time(4)
    assert not stage.game.roster.by_id


async def test_a_game_that_cannot_save_plays_on(stage, ann, monkeypatch, logs):
    async def fail(batch):
        raise StoreUnavailable("the disk is full")

    monkeypatch.setattr(stage.store, "write", fail)
    leaving = asyncio.create_task(stage.game.hand_over())
    await asyncio.sleep(0)
    ann.send("say still here")
    with pytest.raises(OperatorError, match="the disk is full"):
        await leaving
    assert "still here" in await ann.type()
    assert not stage.game.ticker.paused
    logs.clear()


async def test_a_countdown_and_the_claim_code_go_on(stage, root):
    code = stage.game.staff.claim_code
    await root.type("shutdown 20s new fuses")
    root.player.update_account(role="player")
    await stage.pass_time(5)
    await stage.restart()
    assert stage.game.staff.claim_code == code
    assert stage.game.shutdown.warning() == "The server shuts down in 15 seconds. Reason: new fuses"


async def test_restart_asks_the_gateway_and_admins_read_how_it_went(stage, root, ann):
    await ann.type("restart")
    await root.type("restart later")
    assert stage.restarts_wanted == 0
    await root.type("restart")
    assert stage.restarts_wanted == 1
    stage.tell_game(RestartEnded(root.connection, False, "The world has 2 errors."))
    assert "2 errors" in await root.type()
    assert "2 errors" not in ann.read()


async def test_an_answer_to_any_open_question_is_never_run(stage, ann):
    async def describe():
        while True:
            await ann.session.ask("More:")

    ann.session.start_dialogue(describe())
    await ann.type(*["a line of prose"] * 150)
    await stage.restart()
    await ann.type("drop all hope")
    assert "hope" not in "".join(output.text for output in ann.outputs)
    assert "You say" in await ann.type("say hello")
