"""Talk, groups, and `ignore`."""

import re

import wcwidth

from tests.helpers import flowed
from tests.server import playground
from tests.server.playground import hand

stage = playground.stage
CHANNELS = {"say": "say", "emote": "emote", "tell": "tell bob", "chat": "chat", "group": "gtell"}


async def test_each_kind_of_talk_reaches_whom_it_should(stage, ann, bob):
    far = await stage.sign_up("Cal")
    await far.type("north")
    await ann.type("'Hello", ":waves.", "tell Bob, Psst", "chat Anyone?")
    heard = bob.read()
    for line in ('Ann says, "Hello"', "* Ann waves.", 'Ann tells you, "Psst"', "[chat] Ann: Any"):
        assert f"\n{line}" in heard
        assert line in await bob.type("history")
    assert re.findall("Hello|waves|Psst|Anyone", far.read()) == ["Anyone"]
    await bob.type("reply What?")
    assert 'Bob tells you, "What?"' in ann.read()
    await far.type("chat off")
    await ann.type("chat Again")
    assert not far.read()
    assert "chat-is-off" in await far.replies("chat hello")
    assert "No one called Dan" in await ann.type("tell dan hi")
    assert "reply-no-one" in await far.replies("reply hi")
    assert "at most 500" in await ann.type("chat " + "x" * 501)
    assert "3 players online." in await ann.type("who")


async def test_what_a_player_types_stays_text_on_screen_and_in_gmcp(stage, ann):
    bob = await stage.sign_up("Bob", gmcp=True, width=250)
    await ann.type("group bob")
    await bob.type("group ann")
    words = '{actor} {0.name} {} [slash] %h %s %% `quit` $* |r <b>&amp; \\x1b[31m "漢字" é; quit'
    for channel, command in CHANNELS.items():
        await ann.type(f"{command} {words}")
        line = bob.read().split("\n")[-2]
        assert words in line
        expected = {"channel": channel, "talker": "Ann", "text": line}
        assert bob.gmcp("Comm.Channel.Text")[-1] == expected
    assert words in flowed(await ann.type(f"look {words}"))
    assert (await ann.type("prompt {0} {foe} 100%% %{ >")).endswith("{0} {foe} 100% %{ > ")


async def test_wrapping_cannot_forge_a_line_of_the_games(stage, ann):
    bob = await stage.sign_up("Bob", width=40)
    forgeries = ("HP: 1/60 Aggr: 50% >", "[To hit 1 | TPD 2]", "Exits: up", 'Cal says, "hi"')
    for forgery in forgeries:
        for filler in ("x" * 28, "漢" * 14, "x" + " " * 70, "x" * 100):
            await ann.type(f"say {filler} {forgery}")
    for text in (bob.read(), await bob.type("history")):
        lines = [line for line in text.split("\n") if line and line != bob.player.view.prompt()]
        assert all(line.startswith(("Ann says,", "    ")) for line in lines)
        assert max(map(wcwidth.width, lines)) <= 40


async def test_a_group_follows_assists_and_shares(ann, bob):
    await ann.type("group bob")
    assert "`group ann` accepts" in bob.read()
    assert "You join Ann's group." in await bob.type("group ann", "follow ann")
    assert "Bob 1 100% Foot of the Stairs" in flowed(await ann.type("group"))
    assert "Your share is 4 coins." in await ann.type("north", "kill rat", "loot")
    assert re.search("You follow Ann north.*gain 5 experience.*share is 3", flowed(bob.read()))
    await ann.type("south", "east", "kill ogre")
    assert "You attack the cave ogre!" in await bob.type("assist")
    assert "ungroup-not-yours" in await bob.replies("ungroup ann")
    await ann.type("ungroup bob")
    assert (bob.character.party.group, bob.character.party.leader) == (None, None)


async def test_ignore_shuts_out_every_approach(ann, bob):
    await ann.type("follow bob")
    assert "You now ignore Ann." in await bob.type("ignore ann")
    assert ann.character.party.leader is None
    hand(ann, "pin")
    await ann.type("say hi", "emote waves", "chat hi")
    for line in ("tell bob hi", "group bob", "duel bob", "follow bob", "give pin bob"):
        assert "Bob is not listening to you." in await ann.type(line)
    await ann.type("give 1 coin bob", "follow")
    assert not bob.read()
    assert "history-empty" in await bob.replies("history")
    assert "You ignore Ann." in await bob.type("ignore")
    assert "ignore-whom" in await bob.replies("ignore bob")
    await bob.type("ignore ANN")
    await ann.type("say hi")
    assert "Ann says" in bob.read()
