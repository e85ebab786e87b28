"""The operating system's sockets and limits, as the gateway sets them up."""

import socket
import sys

import pytest

from server.gateway import sockets


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's socket options")
def test_a_dead_link_is_given_up_within_three_minutes_whenever_output_is_sent():
    with socket.socket() as client:
        sockets.set_client_options(client)
        idle, interval, probes, unacknowledged_ms = (
            client.getsockopt(socket.IPPROTO_TCP, getattr(socket, f"TCP_{name}"))
            for name in ("KEEPIDLE", "KEEPINTVL", "KEEPCNT", "USER_TIMEOUT")
        )
        assert client.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    # At worst, output is sent just before the last probe, and its own wait begins only then.
    assert idle + interval * probes == unacknowledged_ms / 1000 < 180 / 2


def test_macos_gets_the_same_limits_under_its_own_names(monkeypatch):
    for name in ("TCP_KEEPIDLE", "TCP_USER_TIMEOUT"):
        monkeypatch.delattr(socket, name, raising=False)
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", 0x10, raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    options = sockets._dead_link_options.__wrapped__()
    assert (options[0x10], options[0x80]) == (40, sockets.DEAD_LINK_SECONDS)
