"""The ways in which the clients of `flood` misbehave."""

import random

from benchmarks.browser import BINARY, SUBSCRIBE, TEXT, frame
from combat.record import Record

CHUNK = 16 * 1024
# The kernel holds megabytes before the server's own limit is reached, so ask for a great deal.
LONG_REPLIES = (
    (b"say " + b"word " * 380 + b"\r\n") * 30 + b"alias zz " + b"history;" * 7 + b"history\r\n"
)
LONG_LINE = f"say {'漢' * 1900}\r\n".encode()
AT_EVERY_WIDTH = b"".join(b"width %d\r\nhistory\r\n" % width for width in range(20, 250, 3))


class Abuse(Record, frozen=True):
    name: str
    opening: bytes
    repeated: bytes
    reads: bool = True
    browser: bool = False


IN_THE_CROWD = 3
"""How many of ABUSES, counted from the first, are done in the onlookers' room."""
ABUSES = (
    Abuse("Bulk commands in a crowd", b"remove all\r\n", b"drop all;get all\r\n" * 100),
    Abuse("Chains of steps in a crowd", b"", (b"s;n;" * 9 + b"s;n\r\n") * 100),
    Abuse(
        "Aliases in a crowd",
        b"alias zz sit;stand;sit;stand;sit;stand;1s1n1s1n1s1n1s1n\r\n",
        b"zz\r\n" * 100,
    ),
    Abuse("Commands", b"", b"look\r\n" * (CHUNK // 6)),
    Abuse("Never reading", LONG_REPLIES, b"zz\r\n" * 5, reads=False),
    Abuse("Endless line", b"", b"a" * CHUNK),
    Abuse("Endless subnegotiation", b"\xff\xfa\xc9", b"a" * CHUNK),
    Abuse("Noise", b"", random.Random(1).randbytes(CHUNK)),
    Abuse("Chatting emoji", b"", f"chat {'🐀' * 495}\r\n".encode() * 8),
    Abuse("Long lines at many widths", b"", LONG_LINE + AT_EVERY_WIDTH),
    Abuse("Browser: commands", b"", frame(BINARY, b"look\r\n") * (CHUNK // 12), browser=True),
    Abuse(
        "Browser: never reading",
        frame(BINARY, LONG_REPLIES),
        frame(BINARY, b"zz\r\n" * 5),
        reads=False,
        browser=True,
    ),
    Abuse("Browser: empty frames", b"", frame(TEXT, b"") * (CHUNK // 6), browser=True),
    Abuse("Browser: asking for the full state", b"", SUBSCRIBE * 100, browser=True),
    Abuse("Browser: noise", b"", random.Random(2).randbytes(CHUNK), browser=True),
)


class LoginAbuse(Record, frozen=True):
    """A client that never logs in, and types the same lines on one connection after another."""

    name: str
    address: str
    """Its own loopback address, so that it does not use up the players' limits."""
    lines: bytes
    stay_seconds: float


VICTIM = "Victim"
LOGIN_ABUSES = (
    LoginAbuse(
        "Unfinished sign-ups", "127.0.0.2", b"Stranger\r\nyes\r\n" + b"a password\r\n" * 2, 0.1
    ),
    LoginAbuse("Junk answers", "127.0.0.3", b"Stranger\r\n" + b"junk\r\n" * 150, 30),
    LoginAbuse("Guessing", "127.0.0.4", f"{VICTIM}\r\n".encode() + b"a guess\r\n" * 3, 30),
)
