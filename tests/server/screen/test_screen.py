import asyncio

from server.screen.outbox import Outbox
from server.screen.screen import Screen, SharedFeed

MESSAGE = ("Test", b"{}")


async def test_a_feed_keeps_order_with_other_output_and_closes_by_itself():
    writes, outbox, feed = [], Outbox(), SharedFeed()
    outbox.connect(writes.extend)
    ann, bob = Screen(outbox, 1), Screen(outbox, 2)
    for screen in (ann, bob):
        feed.add_follower(screen, wants_text=True)
    feed.publish("one", MESSAGE, left_out=[])
    ann.write("own")
    feed.publish("two", MESSAGE, left_out=[ann])
    feed.publish("three", MESSAGE, left_out=[])
    for _ in range(3):
        await asyncio.sleep(0)
    assert not feed.is_open
    assert {write.connection: write.text.split() for write in writes} == {
        1: [b"one", b"own", b"three"],
        2: [b"one", b"two", b"three"],
    }


async def test_following_a_second_feed_closes_the_first_and_loses_nothing():
    outbox, first, second = Outbox(), SharedFeed(), SharedFeed()
    outbox.connect(lambda batch: None)
    screen = Screen(outbox, 1)
    first.add_follower(screen, wants_text=True)
    first.publish("one", MESSAGE, left_out=[])
    second.add_follower(screen, wants_text=True)
    second.publish("two", MESSAGE, left_out=[])
    screen.write("three")
    assert not first.is_open
    assert "".join(screen.text).split() == ["one", "two", "three"]
