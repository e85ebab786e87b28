"""A password that is typed in the wrong place is not echoed, repeated, said or recorded."""

import pytest

from tests.helpers import PASSWORD

ECHO = {"gmcp": True, "modules": ("echo",)}


def echoes(terminal):
    return [body["text"] for body in terminal.gmcp("Echo.Line")]


def everything_sent(terminal):
    return repr(terminal.outputs).lower()


@pytest.fixture
async def zoe(stage):
    return await stage.sign_up("Zoe", role="admin", **ECHO)


async def test_a_sign_up_echoes_every_answer_but_the_passwords(zoe):
    assert echoes(zoe) == ["Zoe", "yes", "****", "****", "", "", "", ""]


async def test_only_a_client_that_names_the_module_gets_echoes(stage):
    assert not echoes(await stage.sign_up("Ann", gmcp=True))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("password sesame1 sesame2", "password ****"),
        ("DELETE   sesame", "DELETE ****"),
        ("resetpassword bob sesame", "resetpassword bob ****"),
        ("look; delete sesame", "look; delete ****"),
        ("pw sesame", "pw ****"),
        ("pasword sesame", "****"),
        ("passwd sesame", "****"),
        ("passwordsesame", "****"),
        ("zoe sesame", "****"),
        ("connect zoe sesame", "****"),
    ],
)
async def test_a_password_on_a_command_line_is_masked(zoe, logs, line, shown):
    await zoe.type("alias pw password")
    await zoe.type(line)
    assert zoe.gmcp("Echo.Line")[-1] == {"text": shown, "answer": False, "masked": True}
    await zoe.type("")
    await zoe.type("!")
    await zoe.type("audit")
    assert "sesame" not in everything_sent(zoe) + repr(logs)


@pytest.mark.parametrize("line", ["say hi; delete that", "sya hello", "password", "2n;look", "'hi"])
async def test_other_lines_are_echoed_whole(zoe, line):
    await zoe.type(line)
    assert zoe.gmcp("Echo.Line")[-1] == {"text": line, "answer": False, "masked": False}


async def test_an_echo_comes_after_the_reply_to_the_line_before(zoe):
    before = len(zoe.outputs)
    await zoe.type("say one", "say two")
    first, second = zoe.outputs[before:]
    assert ("one" in first.text, "two" in first.text) == (True, False)
    assert [body["text"] for name, body in second.gmcp if name == "Echo.Line"] == ["say two"]


@pytest.mark.parametrize(
    "lines",
    [("zof", "sesame"), ("zof sesame",), ("zoesesame1",), ("zo", "sesame"), ("zoe open sesame",)],
)
async def test_a_password_at_the_login_is_masked(stage, zoe, logs, lines):
    terminal = await stage.connect(**ECHO)
    await terminal.type(*lines)
    assert echoes(terminal)
    assert "sesame" not in everything_sent(terminal) + repr(logs)


async def test_new_passwords_typed_ahead_of_a_refusal_are_not_run(stage, zoe, ann):
    reply = await zoe.type("password", "wrong", "'sesame", "'sesame")
    assert "What you typed ahead was dropped" in reply
    await ann.type("report Zoe said something")
    [report] = stage.game.reports.open.values()
    assert "sesame" not in everything_sent(zoe) + everything_sent(ann) + repr(report.seen)


@pytest.mark.parametrize("before", [("password", "wrong"), ("pasword",)])
async def test_a_password_that_comes_too_late_is_not_quoted(zoe, before):
    await zoe.type(*before)
    for _ in range(2):
        assert "There is no such command." in await zoe.type("sesame1")
    assert "sesame" not in everything_sent(zoe)
    assert "There is no command 'xyzzy'." in await zoe.type("look", "xyzzy")


async def test_a_password_typed_twice_at_the_login_is_not_quoted(stage, ann):
    terminal = await stage.connect()
    assert "There is no such command." in await terminal.type("ann", PASSWORD, "sesame1")


async def test_a_late_password_that_begins_like_speech_is_not_said(zoe, ann):
    await zoe.type("password", "wrong")
    for _ in range(2):
        assert "in case it is a password" in await zoe.type("'sesame")
    assert "sesame" not in everything_sent(zoe) + everything_sent(ann)
    assert 'You say, "two"' in await zoe.type("say one", "'two")


async def test_speech_straight_after_a_login_is_said_and_echoed(stage, ann):
    terminal = await stage.log_in("Ann", **ECHO)
    assert 'You say, "hello"' in await terminal.type("'hello")
    assert echoes(terminal)[-1] == "'hello"
