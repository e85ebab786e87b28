"""Answers `/health` and `/metrics` on the web port."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable, Iterator

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from server.gateway.relay import Relay
from server.gateway.reply_timer import ReplyTimer
from server.logs import ERRORS
from server.wire import Status

REUSE_SECONDS = 1.0
"""How long one status answers all requests, so that strangers cannot keep the game counting."""
REPLY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
GAUGES = {
    "players": "Characters in the game, with those whose link is down",
    "connections": "Open connections",
    "fights": "Pairs of opponents",
    "tick_lateness_p99_seconds": "How late ticks ran in the last minute, at the 99th percentile",
    "tick_lateness_worst_seconds": "How late the latest tick of the last minute ran",
    "checkpoint_age_seconds": "The time since the game was last saved",
    "backup": "0 if the latest backup failed",
    "backup_age_seconds": "The age of the newest backup",
    "memory_bytes": "The resident size of the gateway and the game",
    "uptime_seconds": "The time since the server started",
}
"""The figures of `wire.Status` that are gauges, with their descriptions."""
NO_STORE = {"Cache-Control": "no-store"}

AskStatus = Callable[[], Awaitable[Status | None]]


class Monitoring(Collector):
    """Tells anyone whether the game is healthy, and gives its figures to those with the token."""

    def __init__(self, relay: Relay, ask_status: AskStatus) -> None:
        self._now = relay.clock.now
        self._token = relay.settings.metrics_token
        self._ask_status = ask_status
        self._status: Status | None = None
        self._asking = asyncio.Lock()
        self._answered_at = float("-inf")
        self._registry = CollectorRegistry()
        self._registry.register(self)
        if self._token:
            description = "How long a sample of typed lines waited for their sender's next output"
            replies = Histogram(
                "losttrail_reply_seconds",
                description,
                buckets=REPLY_BUCKETS,
                registry=self._registry,
            )
            relay.reply_timer = ReplyTimer(self._now, replies.observe)

    async def _refresh_status(self) -> None:
        async with self._asking:
            if self._now() - self._answered_at >= REUSE_SECONDS:
                self._status = await self._ask_status()
                self._answered_at = self._now()

    async def health(self) -> web.Response:
        """Answer 200 while the game is up and saving, and otherwise 503."""
        await self._refresh_status()
        if self._status and self._status.saving:
            return web.Response(text="The game is up and saving.\n", headers=NO_STORE)
        trouble = "cannot be saved" if self._status else "is not answering"
        return web.Response(status=503, text=f"The game {trouble}.\n", headers=NO_STORE)

    async def metrics(self, request: web.BaseRequest) -> web.Response:
        """Answer with the figures in Prometheus's format, if the request bears the token.

        The client's address is no proof: through a proxy, every stranger comes from this machine.
        """
        if not self._token:
            raise web.HTTPForbidden(text="Metrics are off until LOSTTRAIL_METRICS_TOKEN is set.\n")
        scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
        token = self._token.get_secret_value().encode()
        is_token = hmac.compare_digest(offered.strip().encode(errors="replace"), token)
        if scheme.lower() != "bearer" or not is_token:
            raise web.HTTPUnauthorized(
                text="Send LOSTTRAIL_METRICS_TOKEN as `Authorization: Bearer TOKEN`.\n",
                headers={"WWW-Authenticate": "Bearer"},
            )
        await self._refresh_status()
        headers = {"Content-Type": CONTENT_TYPE_LATEST, **NO_STORE}
        return web.Response(body=generate_latest(self._registry), headers=headers)

    def collect(self) -> Iterator[Metric]:
        """Give the latest status to `prometheus_client`."""
        status = self._status
        figures = status.figures if status else {}
        yield GaugeMetricFamily("losttrail_up", "1 if the game answers", status is not None)
        if status:
            yield GaugeMetricFamily("losttrail_saving", "1 if saving works", status.saving)
            yield InfoMetricFamily("losttrail", "The game's code", {"version": status.version})
        for name, description in GAUGES.items():
            if name in figures:
                yield GaugeMetricFamily(f"losttrail_{name}", description, figures[name])
        errors = CounterMetricFamily("losttrail_errors", "Errors logged", labels=["process"])
        errors.add_metric(["gateway"], ERRORS.count)
        if "errors" in figures:
            errors.add_metric(["game"], figures["errors"])
        yield errors
