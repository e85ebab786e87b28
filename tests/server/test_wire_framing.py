"""Frames between the two processes."""

import re
from itertools import accumulate, chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server import wire
from server.wire import Attached, Client, Failed, Line, Loaded, Output, Playing, Snapshot, Start
from server.wire_framing import BrokenFrame, WireEnd, frame


class End:
    """The wire's receiving end, and its transport."""

    def __init__(self, decode):
        self.batches, self.aborted = [], False
        self.wire_end = WireEnd(decode, self.batches.append)
        self.wire_end.connection_made(self)

    def feed(self, data, piece=1 << 30):
        for start in range(0, len(data), piece):
            if not self.aborted:
                self.wire_end.data_received(data[start : start + piece])

    def set_write_buffer_limits(self, high):
        pass

    def abort(self):
        self.aborted = True
        self.wire_end.connection_lost(None)


NUMBERS, TEXT = st.integers(0, 2**40), st.text(max_size=20)
FOR_GATEWAY = st.one_of(
    st.builds(
        Output,
        NUMBERS,
        st.binary(max_size=40),
        gmcp=st.lists(st.tuples(TEXT, st.binary(max_size=9)), min_size=1, max_size=2),
    ),
    st.builds(Playing, NUMBERS, st.none() | TEXT),
    st.builds(Snapshot, st.binary(max_size=40)),
)
ANN = Attached(7, "::1", Client("Mudlet", modules=("char",)), "ann", True)
SOUND = frame([Line(1, "sä"), Start("restart", b"\0", [ANN])])


@given(st.lists(st.lists(FOR_GATEWAY, max_size=3), max_size=3), st.integers(1, 60))
async def test_fuzz_batches_arrive_whole_however_they_are_split(batches, piece):
    end = End(wire.decode_for_gateway)
    end.feed(b"".join(map(frame, batches)), piece)
    assert (list(chain(*end.batches)), end.aborted) == (list(chain(*batches)), False)
    assert set(accumulate(map(len, end.batches))) <= set(accumulate(map(len, batches)))


async def test_batches_that_are_read_together_are_received_as_one():
    end = End(wire.decode_for_game)
    end.feed(frame([Line(1, "look")]) + frame([Line(2, "score")]) + SOUND[:-1])
    assert end.batches == [[Line(1, "look"), Line(2, "score")]]


@given(st.integers(0, len(SOUND) - 1), st.binary(max_size=4), st.integers(0, 4))
async def test_fuzz_a_damaged_frame_gives_typed_messages_or_ends_the_link(place, noise, cut):
    end = End(wire.decode_for_game)
    end.feed(SOUND + SOUND[:place] + noise + SOUND[place + cut :])
    assert end.batches[0][:2] == [Line(1, "sä"), Start("restart", b"\0", [ANN])]
    assert all(isinstance(each, wire.ToGame | wire.Order) for b in end.batches for each in b)
    assert end.wire_end.ended.done() == end.aborted


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\x91\x91\xa7Unknown",
        b"\x91\x93\xa4Line\xa1x\xa1x",
        b"\x91\x93\xa4Line\x01\xa1\xff",
        b"\xdd\xff\xff\xff\xff",
        b"\x91\x94\xa4Line\x01\xa1x" + b"\x91" * 100_000,
    ],
    ids=["empty", "kind", "type", "text", "count", "depth"],
)
async def test_nothing_after_a_broken_frame_is_believed(body):
    end = End(wire.decode_for_game)
    end.feed(len(body).to_bytes(4) + body + SOUND)
    assert end.batches == []
    assert isinstance(await end.wire_end.ended, BrokenFrame)


async def test_a_length_past_the_limit_is_refused_at_once():
    end = End(wire.decode_for_game)
    end.feed(b"\xff\xff\xff\xff")
    assert end.aborted


def test_the_first_answers_keep_their_shape_in_every_version():
    assert wire.encode([Loaded("9"), Failed("x")]) == b"\x92\x92\xa6Loaded\xa19\x92\xa6Failed\xa1x"
    assert re.fullmatch(rf"{wire.VERSION}-\w{{8}}", wire.version())
