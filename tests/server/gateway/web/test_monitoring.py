"""`/health` and `/metrics`."""

from prometheus_client.parser import text_string_to_metric_families

from server.wire import Status
from tests.helpers import until
from tests.server.gateway.web.clients import echoing_site

BEARER = {"Authorization": "Bearer s3cret"}


def status(saving=True):
    return Status(saving, [], {"players": 3, "errors": 2}, "9.9")


def answers(*statuses):
    remaining = list(statuses)

    async def ask():
        return remaining.pop(0)

    return ask


async def metrics(site):
    text = await (await site.http.get(site.url + "metrics", headers=BEARER)).text()
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def test_health_is_good_only_while_the_game_answers_and_saves_and_is_asked_once_a_second():
    async with echoing_site(answers(status(), status(saving=False), None)) as site:
        for expected in (200, 503, 503):
            for _ in range(3):
                assert (await site.http.get(site.url + "health")).status == expected
            await site.time.advance(1)


async def test_metrics_need_the_token_even_from_this_machine():
    async with echoing_site() as site:
        for headers in ({}, BEARER, {"Authorization": "Bearer "}):
            assert (await site.http.get(site.url + "metrics", headers=headers)).status == 403
    async with echoing_site(metrics_token="s3cret") as site:
        for offered in ("", "Bearer", "Bearer s3cre", "Basic s3cret", "Bearer é"):
            answer = await site.http.get(site.url + "metrics", headers={"Authorization": offered})
            assert answer.status == 401


async def test_metrics_give_the_games_figures_and_say_when_it_is_down():
    async with echoing_site(answers(status(), None), metrics_token="s3cret") as site:
        found = await metrics(site)
        assert found["losttrail_players",] == 3
        assert found["losttrail_errors_total", "game"] == 2
        assert found["losttrail_info", "9.9"] == found["losttrail_up",] == 1
        await site.time.advance(1)
        found = await metrics(site)
        assert found["losttrail_up",] == 0
        assert ("losttrail_players",) not in found


async def test_a_reply_is_timed_through_a_pause_of_the_game():
    async with echoing_site(answers(status()), metrics_token="s3cret") as site:
        socket = await site.http.ws_connect(site.url + "ws")
        await until(lambda: site.game.addresses)
        relay = site.network.relay
        site.game.send, held = (lambda batch: held.extend(batch)), []
        await socket.send_bytes(b"look\n")
        await until(lambda: site.game.lines)
        await site.time.advance(0.5)
        relay.receive(held)
        found = await metrics(site)
        assert found["losttrail_reply_seconds_count",] == 1
        assert found["losttrail_reply_seconds_bucket", "0.25"] == 0
        assert found["losttrail_reply_seconds_bucket", "1.0"] == 1
