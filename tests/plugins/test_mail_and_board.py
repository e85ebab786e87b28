import re

import pytest

from content.loading.loader import SHIPPED_WORLD, load_texts
from losttrail.bundled import board, mail
from tests.helpers import PASSWORD
from tests.server.harness import running

FILES = {
    "world.yaml": "name: Test\nstart: test/start\nbase: core\nplugins: [mail, board]",
    "zones/test.yaml": "rooms: {start: {name: Start}}",
}


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path, load_texts(FILES), commands_per_second=1000) as stage:
        yield stage


@pytest.fixture
async def people(stage):
    client = {"gmcp": True, "modules": ("panel.offer",)}
    roles = {"Ann": "player", "Bob": "player", "Root": "admin"}
    return [await stage.sign_up(name, role=role, **client) for name, role in roles.items()]


def test_the_shipped_world_has_both():
    assert "\nplugins: [mail, board]\n" in (SHIPPED_WORLD / "world.yaml").read_text()


async def test_a_letter_waits_through_a_stop_and_is_answered_by_click(stage, people):
    ann, bob, _ = people
    await bob.type("quit")
    assert "mail-sent" in await ann.replies("mail BOB, {name} `quit` %s", "save")
    await stage.restart(crash=True)
    bob = await stage.log_in("Bob", gmcp=True, modules=("panel.offer", "links"))
    assert re.search(r"You have new mail \(1\).*send:mail%20read", bob.read())
    assert "(new) Ann: {name} `quit` %s" in await bob.type("mail")
    [_, letter] = bob.gmcp("Panel.Offer")[-1]["choices"]
    assert "Letter from Ann: {name} `quit` %s" in await bob.type(letter["command"])
    assert "Letter from Ann" in bob.player.view.talk[-1]
    reply, delete = letter["more"]
    assert reply["complete"]
    await bob.type(f"{reply['command']} Yes.", delete["command"])
    assert "A letter has come from Bob." in ann.read()
    assert "mail-none" in await bob.replies("mail")


async def test_a_pest_with_mail_is_held_back(stage, people, monkeypatch):
    ann, bob, root = people
    assert "mail-too-long" in await bob.replies("mail ann " + "x" * 1001)
    assert "no-such-character" in await bob.replies("mail zed hi")
    assert (await bob.replies(*["mail ann spam"] * 6)).count("mail-sent") == 5
    assert (await bob.replies(*["mail root spam"] * 5, "mail bob hi"))[-2] == "mail-too-many"
    await ann.type("ignore bob")
    assert "mail-none" in await ann.replies("mail")
    await ann.type("quit")
    monkeypatch.setattr(mail, "MOST_SENT_IN_A_ROW", 99)
    assert "ignored-by-player" in await bob.replies("mail ann again")
    monkeypatch.setattr(mail, "MOST_IN_A_BOX", 5)
    assert "mail-box-full" in await root.replies("mail root note")
    assert "mail-sent" in await root.replies("mail ann The pest's letters make way.")
    assert "taken out: 5." in await root.type("unmail bob")
    await root.type("mute bob 1d spam")
    assert "you-are-muted" in await bob.replies("mail root hi")
    assert "you-are-muted" in await bob.replies("board post hi")
    assert "command-unknown" in str(await bob.replies("unmail root"))


async def test_a_names_next_holder_inherits_no_mail_and_no_notice(stage, people):
    ann, bob, _ = people
    await ann.type("mail bob A secret.")
    await bob.type("board post Mine.", "mail ann Bye.", "delete", PASSWORD, "Bob")
    assert bob.closed
    await stage.game.roster.save()
    assert "Bob" not in str([*stage.store.startup_state().world_values])
    bob = await stage.sign_up("Bob")
    assert "mail-none" in await bob.replies("mail")
    assert "board-not-yours" in await bob.replies("board remove 1")
    assert "mail-sender-gone" in await ann.replies("mail reply 1 Another secret.")


async def test_the_board_is_bounded_and_moderated(stage, people, monkeypatch):
    ann, bob, root = people
    monkeypatch.setattr(board, "MOST_NOTICES", 4)
    await root.type("board post Rules.", "pin 1")
    assert "board-too-long" in await bob.replies("board post " + "x" * 501)
    assert "board-too-soon" in await bob.replies("board post One.", "board post Two.")
    monkeypatch.setattr(board, "SECONDS_BETWEEN_POSTS", 0)
    assert (await bob.replies(*["board post More."] * 3)).count("board-posted") == 2
    await ann.type("board post Hello.")
    listed = await ann.type("board")
    assert "(pinned) Root: Rules." in listed and "One." not in listed
    assert "board-not-yours" in await ann.replies("board remove 3")
    assert "More." not in await ann.type("ignore bob", "board", "board read 3")
    assert "taken down: 2." in await root.type("unpost bob")
    assert "unpost bob" in await root.type("audit")
    assert "board-removed" in await ann.replies("board remove 5")
