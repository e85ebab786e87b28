"""When the outbox flushes a screen."""

import asyncio

from server.screen.outbox import Outbox


class CountingScreen:
    def __init__(self, outbox):
        self.outbox, self.flushes = outbox, 0

    def flush(self):
        del self.outbox.waiting[self]
        self.flushes += 1
        return 1


async def test_a_tick_holds_back_news_until_it_ends_but_not_replies():
    outbox = Outbox()
    news, reply = CountingScreen(outbox), CountingScreen(outbox)
    with outbox.held_for_tick():
        outbox.add(news)
        outbox.add_reply(reply)
        await asyncio.sleep(0)
        assert (news.flushes, reply.flushes) == (0, 1)
    await asyncio.sleep(0)
    assert (news.flushes, reply.flushes) == (1, 1)
