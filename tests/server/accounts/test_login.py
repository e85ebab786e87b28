import pytest

from server.accounts.character_questions import _STATISTIC_CHANGE
from tests.helpers import PASSWORD, flowed
from tests.server import playground
from tests.server.playground import playing

stage = playground.stage
ROOM = "Foot of the Stairs\nDamp steps end on a floor of packed earth.\nExits: "


async def at_statistics(stage, race="", calling="", **client):
    terminal = await stage.connect(**client)
    await terminal.type("ann", "yes", PASSWORD, PASSWORD, "", race, calling)
    return terminal


async def test_a_new_name_is_led_to_the_first_room_by_enter_alone(stage):
    terminal = await stage.connect()
    assert terminal.read().endswith("\nName: ")
    assert await terminal.type("ann") == "No one is called Ann. Create this character? (yes/no) "
    assert await terminal.type("yes") == "Choose a password: "
    assert await terminal.type(PASSWORD) == "Repeat the password: "
    assert ROOM in await terminal.type(PASSWORD, "", "", "", "")
    hidden = [output.text for output in terminal.outputs if output.hide_input]
    assert hidden == ["Choose a password: ", "Repeat the password: "]
    assert all(output.prompt for output in terminal.outputs)


async def test_a_known_name_is_asked_only_for_its_password(stage, ann):
    await ann.type("quit")
    terminal = await stage.connect()
    terminal.read()
    assert await terminal.type(" aNN ") == "Password: "
    assert terminal.outputs[-1].hide_input
    assert ROOM in await terminal.type(PASSWORD)
    assert not terminal.outputs[-1].hide_input


async def test_name_and_password_may_come_at_once(stage, ann):
    for lines in (["ann", PASSWORD], [f"ann {PASSWORD}"], [f"connect Ann {PASSWORD}"]):
        terminal = await stage.connect()
        assert "You carry" not in await terminal.type(*lines)
        assert terminal.player.name == "Ann"


async def test_an_unfit_name_is_explained_and_asked_again(stage):
    terminal = await stage.connect()
    for name in ("", "al", "a" * 17, "ann2", "ann marie", "Änn", "{0}", "ann's"):
        assert "3 to 16 letters" in await terminal.type(name)
    for name in ("all", "SELF", "north", "corpse", "you"):
        reply = await terminal.type(name)
        assert "reserved" in reply
        assert reply.endswith("Name: ")
    assert "Please answer yes or no." in await terminal.type("ann", "perhaps")
    assert await terminal.type("N") == "Name: "
    assert "Goodbye." in await terminal.type("quit")
    assert terminal.closed


async def test_a_password_must_be_sound_and_typed_twice(stage):
    terminal = await stage.connect()
    await terminal.type("ann", "y")
    for unfit in ("", "short", " " * 9, "x" * 129):
        assert "A password has 6 to 128 characters.\nChoose" in await terminal.type(unfit)
    assert "did not match.\nChoose" in await terminal.type(PASSWORD, "something else")
    assert "screen reader" in await terminal.type(PASSWORD, PASSWORD)


async def test_wrong_passwords_end_the_connection_and_then_cost_time(stage, ann, logs):
    guesser = await stage.connect()
    assert "If you are new, Ann is taken" in await guesser.type("ann", "guess one")
    assert "Too many wrong passwords" in await guesser.type("guess two", "guess three")
    assert guesser.closed
    assert not ann.closed
    owner = await stage.connect()
    await owner.type("ann")
    owner.send(PASSWORD)
    await stage.pass_time(0.5)
    assert owner.player is None
    await stage.pass_time(1)
    await stage.settle(owner)
    assert owner.player.name == "Ann"
    assert "guess" not in str(logs)
    assert PASSWORD not in str(logs)


async def test_two_who_choose_one_name_do_not_both_get_it(stage):
    slow = await at_statistics(stage)
    await stage.sign_up("Ann")
    assert "just taken the name Ann" in await slow.type("")
    assert slow.player is None


async def test_hanging_up_during_creation_leaves_nothing(stage):
    (await at_statistics(stage)).hang_up()
    await stage.pass_time(0.2)
    assert await stage.game.roster.record("Ann") is None
    assert not stage.game.sessions


async def test_sign_ups_are_limited_by_address(tmp_path):
    async with playing(tmp_path, signups_per_hour=1) as stage:
        await stage.sign_up("Ann")
        assert "Too many characters" in await (await stage.connect()).type("bob")
        assert (await stage.sign_up("Bob", address="127.0.0.2")).player


async def test_a_slow_reader_may_take_long_over_creation_but_not_over_a_name(tmp_path):
    async with playing(tmp_path, login_seconds=10) as stage:
        reader, dawdler = await at_statistics(stage), await stage.connect()
        for _ in range(3):
            await reader.type("con 60")
            await dawdler.type("x")
            await stage.pass_time(6)
        assert dawdler.closed
        assert not reader.closed
        await stage.pass_time(10)
        assert "took too long" in reader.read()


async def test_each_race_and_calling_can_be_chosen_by_its_start(stage):
    base = stage.game.world.base
    callings = list(base.callings) * len(base.races)
    for race, calling in zip(base.races, callings, strict=False):
        terminal = await stage.connect()
        await terminal.type(f"x{race}", "y", PASSWORD, PASSWORD, "", race[:3].upper(), calling, "")
        character = terminal.character
        assert (character.progress.race, character.progress.statistics) == (
            race,
            base.callings[calling].statistics,
        )
        strength = character.progress.statistics["strength"] + base.races[race].statistics.get(
            "strength", 0
        )
        assert f"Strength {strength} " in flowed(await terminal.type("score"))
        assert "weapon" in character.equipment


async def test_a_mistyped_race_is_asked_again(stage):
    terminal = await stage.connect()
    await terminal.type("ann", "yes", PASSWORD, PASSWORD, "")
    assert "Did you mean `dwarf`?\nWhich race?" in await terminal.type("dwraf")
    assert "Which race: human or halfling?" in await terminal.type("h")


async def test_point_buy_keeps_to_its_budget_and_its_scale(stage):
    terminal = await at_statistics(stage)
    assert "more than you have to spend" in await terminal.type("con 100 str 100 coo 100 ess 100")
    assert "runs from 10 to 100" in await terminal.type("str 9")
    assert "intelligence or intuition?" in await terminal.type("int 50")
    assert "no statistic called 'luck'" in await terminal.type("luck 50")
    assert "statistics-usage" in await terminal.replies("stronger please")
    assert "statistic-points-left" in await terminal.replies("Con=40, str 40")
    await terminal.type("str +5 con -1", "")
    bought = terminal.character.progress.statistics
    assert (bought["constitution"], bought["strength"]) == (39, 45)


@pytest.mark.parametrize("line", ["a" * 100_000, "a" * 100_000 + " " * 100_000], ids=len)
def test_the_point_buy_pattern_does_not_backtrack(line):
    """One that did would never finish these."""
    assert _STATISTIC_CHANGE.findall(f"{line}! con 70") == [("con", "", "70")]


async def test_back_leaves_a_taken_name_and_wins_no_more_tries(stage):
    await stage.sign_up("Ann")
    newcomer = await stage.connect()
    assert (await newcomer.type("ann", "guess one", "Back")).endswith("Name: ")
    await newcomer.type("ann", "guess two", "back", "ann", "guess three")
    assert newcomer.closed


async def test_back_returns_through_each_question_of_creation(stage):
    terminal = await stage.connect()
    reply = await terminal.type("ann", "yes", PASSWORD, PASSWORD, "no", "dwarf", "mage")
    assert "You will be Ann, the dwarf mage." in reply
    for question in ("Which calling?", "Which race?", "screen reader?", "Name:"):
        assert question in await terminal.type("back")
    await terminal.type("bea", "yes", PASSWORD, PASSWORD, "no", "dwarf", "back", "human", "", "")
    assert (terminal.character.name, terminal.character.progress.race) == ("Bea", "human")


@pytest.mark.parametrize("lines", [["password"], ["password", PASSWORD, "new sesame"], ["delete"]])
async def test_back_cancels_a_command_that_asks_for_a_password(stage, lines):
    ann = await stage.sign_up("Ann")
    account = ann.player.account
    await ann.type(*lines)
    assert await ann.replies("back") == ["cancelled"]
    assert ann.player.account is account


async def test_someone_at_the_first_question_is_told_that_a_crashed_game_is_back(stage):
    terminal = await stage.connect()
    terminal.read()
    await stage.restart(crash=True)
    assert terminal.read().strip() == "The game is back.\nName:"
