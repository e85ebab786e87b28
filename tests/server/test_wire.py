"""The game behind a wire that delays every message."""

import pytest

from server.wire import InputEnded
from tests.helpers import PASSWORD
from tests.server.harness import running


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path, delay=0.002, queued_lines=10) as stage:
        yield stage


async def test_a_password_sent_before_its_question_is_never_a_command(stage, ann):
    seen = await ann.type("password", PASSWORD, "say secret", "say secret", "say after")
    assert "secret" not in seen
    assert seen.index("Your password is changed.") < seen.index('You say, "after"')
    assert sum(output.after_hidden_line for output in ann.outputs) == 2 + 3


async def test_lines_wait_in_order_while_the_game_is_busy_and_only_so_many(ann):
    for _ in range(2):
        seen = await ann.type("save", *(f"say {number}" for number in range(15)))
        said = [line.split('"')[1] for line in seen.split("\n") if "You say" in line]
        assert said == [str(number) for number in range(10)]
        assert seen.count("10 wait, the rest were dropped") == 1


@pytest.mark.parametrize(("last", "answer"), [("say bye", '"bye"'), ("delete", "Password:")])
async def test_a_client_that_has_sent_its_last_line_is_answered_first(stage, ann, last, answer):
    ann.send("save", last)
    stage.tell_game(InputEnded(ann.connection))
    await stage.settle(ann)
    assert answer in ann.read()
    assert ann.closed


async def test_the_listing_follows_the_game(stage, ann):
    await stage.pass_time(1)
    assert (stage.listing["NAME"], stage.listing["PLAYERS"]) == ("Test World", "1")
