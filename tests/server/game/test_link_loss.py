"""Takeovers, dropped links, quitting, restarts, and the account."""

from tests.helpers import PASSWORD
from tests.server import playground
from tests.server.playground import afflict, after, hand, playing

stage = playground.stage


async def test_a_second_login_takes_over_the_fight(stage, ann):
    await ann.type("east", "kill ogre")
    character = ann.character
    again = await stage.log_in("ann")
    assert "logged in as you" in ann.read()
    assert ann.closed
    assert "A cave ogre is here, fighting you." in again.read()
    assert "your" in await after(again, 10)
    assert again.character is character
    assert list(character.room.characters.values()) == [character]


async def test_a_dropped_link_fights_on_by_its_tactics_and_leaves_once_safe(stage, ann, bob):
    await ann.type("tactic flee below 50%", "east", "kill ogre")
    character = ann.character
    ann.hang_up()
    await stage.pass_time(10)
    assert character.combat.target
    assert "link down" in await bob.type("who")
    assert "link is down" in await bob.type("tell ann hello")
    character.health = character.stats.max_health // 2
    seen = await after(bob, 10)
    assert "Ann arrives from the east." in seen
    assert "Ann leaves the world." in seen
    assert "Foot of the Stairs" in (await stage.log_in("ann")).read()


async def test_coming_back_in_time_keeps_the_character_in_the_world(stage, ann, bob):
    ann.hang_up()
    await stage.pass_time(1)
    assert "where you left off" in (await stage.log_in("ann")).read()
    assert "leaves" not in await after(bob, 10)


async def test_there_is_no_leaving_a_fight_but_flight(ann):
    await ann.type("east", "kill ogre")
    for line in ("quit", "delete", "password", "recall", "west"):
        assert "fight" in await ann.type(line)
    assert ann.character.combat.target
    await ann.type("flee")
    assert "You flee west!" in await after(ann, 4)
    assert await ann.type("quit") == "Saved. Goodbye.\n"
    assert ann.closed


async def test_the_idle_are_let_go(tmp_path):
    async with playing(tmp_path, idle_minutes=1) as stage:
        ann = await stage.sign_up("Ann")
        assert "idle" in await after(ann, 70)
        assert not stage.game.roster.by_name


async def test_everything_stored_survives_a_restart(tmp_path):
    views = ("score", "skills", "inventory", "equipment", "settings", "alias", "ignore", "tactic")
    async with playing(tmp_path) as stage:
        ann = await stage.connect()
        await ann.type("ann", "yes", PASSWORD, PASSWORD, "", "elf", "mage", "str 41", "")
        await ann.type("north", "kill rat", "loot", "get cleaver", "wield cleaver", "recall")
        await ann.type("train dodge", "down", "aggression 35", "aim left arm", "sit", "ignore bob")
        await ann.type("tactic flee below 15%", "alias kr kill rat", "brief on", "combat brief")
        await ann.type("rolls off", "width 70", "prompt %h {hp} %c>", "chat off", "colour off")
        ann.character.health, ann.character.meters = 77, {"essence": 5}
        afflict(ann, "blessed", 50)
        assert (await ann.type("save")).startswith("Saved.\n")
        before = [await ann.type(view) for view in (*views, "look")]
        assert "blessed (50 seconds)" in before[0]
    async with playing(tmp_path) as stage:
        ann = await stage.log_in("ann")
        ann.read()
        assert [await ann.type(view) for view in (*views, "look")] == before
        await stage.pass_time(51)
        assert not ann.character.effects


async def test_what_is_dropped_outlives_a_restart_until_it_decays(tmp_path):
    async with playing(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        hand(ann, "pin")
        await ann.type("drop pin", "save")
    async with playing(tmp_path) as stage:
        ann = await stage.log_in("ann")
        await stage.pass_time(58)
        assert "You see a brass pin." in await ann.type("look")
        await after(ann, 3)
        assert "pin" not in await ann.type("look", "save")
    async with playing(tmp_path) as stage:
        assert "pin" not in await (await stage.log_in("ann")).type("inventory")


async def test_changing_the_password_takes_the_old_one(stage, ann):
    assert await ann.type("password") == "`back` cancels.\nCurrent password: "
    assert ann.outputs[-1].hide_input
    assert "is changed" in await ann.type(PASSWORD, "brand new", "brand new")
    assert "brand new" not in await ann.type("history", "!", "quit")
    terminal = await stage.connect()
    assert "Wrong password." in await terminal.type("ann", PASSWORD)
    assert "Welcome" in await terminal.type("brand new")


async def test_deleting_takes_the_password_and_is_for_good(tmp_path):
    async with playing(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        assert "your own character" in await ann.type("delete bob")
        assert "for ever" in await ann.type("delete")
        ann.send("not it")
        while ann.held:
            await stage.pass_time(0.5)
        assert "Nothing has changed." in ann.read()
        assert "Ann is gone." in await ann.type("delete", PASSWORD)
    async with playing(tmp_path) as stage:
        assert "No one is called Ann." in await (await stage.connect()).type("ann")


async def test_a_question_left_open_does_not_pass_to_the_next_login(stage, ann):
    await ann.type("delete")
    again = await stage.log_in("ann")
    assert "HP:" in await again.type(PASSWORD)
    assert stage.game.roster.online("ann")
