"""Nothing meant for a character passes to the next holder of its name, and a mute is whole."""

from tests.helpers import PASSWORD
from world.model.story_state import BossKill, Duels, Leaderboard


async def replace(stage, old):
    name = old.player.name
    await old.type("delete", PASSWORD)
    return await stage.sign_up(name)


async def test_a_reply_never_reaches_the_next_holder(stage, ann, bob):
    await bob.type("tell ann what is the code?")
    stranger = await replace(stage, bob)
    assert "You tell" not in await ann.type("reply it is 1234")
    assert "1234" not in stranger.read()


async def test_the_next_holder_is_not_ignored_by_anyone_online_or_not(stage, ann, bob):
    away = await stage.sign_up("Cal")
    await ann.type("ignore bob")
    await away.type("ignore bob", "quit")
    await stage.pass_time(1)
    stranger = await replace(stage, bob)
    back = await stage.log_in("Cal")
    await stranger.type("say hello")
    assert "hello" in ann.read()
    assert "hello" in back.read()
    assert "You now ignore Bob." in await back.type("ignore bob")
    assert "ignored-by-player" in await stranger.replies("tell cal hello")


async def test_a_name_ignored_with_no_date_is_dated_at_the_next_login(stage, ann, bob):
    ann.player.set_preferences(ignored=("Bob",))
    await ann.type("quit")
    again = await stage.log_in("Ann")
    assert "ignored-by-player" in await bob.replies("tell ann hello")
    await again.type("quit")
    await stage.pass_time(1)
    stranger = await replace(stage, bob)
    await stage.log_in("Ann")
    assert "You tell Ann" in await stranger.type("tell ann hello")


async def test_mutes_edits_and_records_go_with_the_character(stage, root, bob):
    game = stage.game
    await root.type("mute bob")
    game.build_service.history["Bob"].append("an edit")
    game.world.stories.board = Leaderboard(
        {"boss": {"alone": BossKill(("Bob",), 1, 10)}}, {"Bob": Duels()}
    )
    stranger = await replace(stage, bob)
    assert "You say" in await stranger.type("say hello")
    assert not game.build_service.history["Bob"]
    assert "Bob" not in repr(game.world.stories.board)


async def test_a_mute_left_by_an_earlier_release_does_not_pass_on(stage):
    stage.game.sanctions.impose("mute", "Bob", None, "", "Root")
    assert "You say" in await (await stage.sign_up("Bob")).type("say hello")


async def test_the_muted_may_accept_an_offer_but_make_none(stage, root, ann, bob):
    await root.type("mute ann")
    bob.read()
    for line in ("group bob", "duel bob"):
        assert "you-are-muted" in await ann.replies(line)
    assert not bob.read()
    await bob.type("group ann")
    assert "You join Bob's group." in await ann.type("group bob", "ungroup")
    await bob.type("duel ann")
    await ann.type("duel bob")
    assert ann.character.combat.target is bob.character
