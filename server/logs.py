"""Sets up the log, which goes to standard error: readable on a terminal, and JSON otherwise.

Text from users cannot forge a line or reach the terminal as a control code, tracebacks never show
local variables (they hold passwords), no flood can fill the log, and logging never waits.

Lines are queued by `NonblockingWriter`. With the standard library's queue handler, a write that is
stuck in a stream would block the exit.

structlog is imported on use, because that takes a tenth of a second and most commands log nothing.
"""

import atexit
import logging
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, MutableMapping
from typing import Any

from server.addresses import address_group
from server.nonblocking_writer import NonblockingWriter

WINDOW_SECONDS = 60.0
REPEATS = 20
TRACEBACK_REPEATS = 10
SOURCES = 10
"""An event's total quota is this many times its quota per address, so no one address uses it up."""
MOST_KINDS = 200
LAST_WRITE_SECONDS = 1.0
LOST = "lines lost while the log was not read"
LEFT_OUT = "repeats left out of the log"

LogEvent = MutableMapping[str, Any]


class ErrorCounter:
    """A structlog processor that counts errors, with those that are left out as repeats."""

    count = 0

    def __call__(self, logger: object, method: str, event: LogEvent) -> LogEvent:
        if method in ("error", "exception", "critical") and event.get("event") != LEFT_OUT:
            self.count += 1
        return event


ERRORS = ErrorCounter()
"""The errors that this process has logged."""


class RepeatLimit:
    """A structlog processor that drops an event's repeats beyond a quota for each minute.

    When the minute ends it logs how many were dropped, at the level of the dropped lines.
    """

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._window_end = now() + WINDOW_SECONDS
        self._seen: Counter[str] = Counter()
        self._seen_from: Counter[tuple[str, str]] = Counter()
        self._left_out: Counter[tuple[str, str]] = Counter()
        """How many lines were dropped, by kind of event and level."""
        self._lock = threading.RLock()

    def __call__(self, logger: object, method: str, event: LogEvent) -> LogEvent:
        import structlog

        if event.get("event") in (LEFT_OUT, LOST):
            return event
        # A library's messages hold their details, so they count by the library.
        kind = str(event.get("library") or event.get("event"))
        with self._lock:
            if self._now() >= self._window_end:
                self.end_window()
            if kind not in self._seen and len(self._seen) >= MOST_KINDS:
                kind = "other events"
            quota = TRACEBACK_REPEATS if event.get("exc_info") else REPEATS
            source = kind, address_group(event.get("address", ""))
            if self._seen_from[source] >= quota or self._seen[kind] >= SOURCES * quota:
                self._left_out[kind, method] += 1
                raise structlog.DropEvent
            self._seen[kind] += 1
            self._seen_from[source] += 1
        return event

    def end_window(self) -> None:
        """Reset the quotas, and log how many repeats were dropped."""
        import structlog

        with self._lock:
            left_out, self._left_out = self._left_out, Counter()
            self._seen.clear()
            self._seen_from.clear()
            self._window_end = self._now() + WINDOW_SECONDS
        for (kind, level), count in left_out.items():
            getattr(structlog.get_logger(), level)(LEFT_OUT, repeated=kind, count=count)


class _StandardError:
    """A structlog logger that writes to standard error without blocking."""

    def __init__(self) -> None:
        self.writer = NonblockingWriter(sys.stderr.fileno())

    def log_lost_count(self) -> None:
        import structlog

        if lost := self.writer.take_lost():
            structlog.get_logger().error(LOST, count=lost)

    def write(self, line: str) -> None:
        if LOST not in line:
            self.log_lost_count()
        self.writer.write(line)

    debug = info = warning = error = critical = write


class _ForwardToStructlog(logging.Handler):
    """Passes libraries' records from the standard `logging` module to our log."""

    def emit(self, record: logging.LogRecord) -> None:
        import structlog

        level = min(max(record.levelno // 10 * 10, logging.DEBUG), logging.CRITICAL)
        failure = {"exc_info": record.exc_info} if record.exc_info else {}
        structlog.get_logger().log(level, record.getMessage(), library=record.name, **failure)


def _escaped(text: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def _escape_for_terminal(logger: object, method: str, event: LogEvent) -> LogEvent:
    """Escape control codes in an event's name and traceback.

    The console renderer shows other values by `repr`, but prints these two as they are.
    """
    event["event"] = _escaped(str(event.get("event")))
    if "exception" in event:
        lines = str(event["exception"]).split("\n")
        event["exception"] = "\n".join(f"    {_escaped(line)}" for line in lines)
    return event


def configure_logging(level: str, now: Callable[[], float] = time.monotonic) -> None:
    import structlog

    threshold = logging.getLevelNamesMapping()[level.upper()]
    repeat_limit = RepeatLimit(now)
    standard_error = _StandardError()
    atexit.register(standard_error.writer.drain, LAST_WRITE_SECONDS)
    atexit.register(standard_error.log_lost_count)
    atexit.register(repeat_limit.end_window)
    processors: list[structlog.typing.Processor] = [
        ERRORS,
        repeat_limit,
        structlog.processors.add_log_level,
        structlog.processors.format_exc_info,
    ]
    if sys.stderr.isatty():
        processors += [
            structlog.processors.TimeStamper("%Y-%m-%d %H:%M:%S", utc=False),
            _escape_for_terminal,
            structlog.dev.ConsoleRenderer(
                colors=sys.platform != "win32",
                repr_native_str=True,
                exception_formatter=structlog.dev.plain_traceback,
            ),
        ]
    else:
        processors += [structlog.processors.TimeStamper("iso"), structlog.processors.JSONRenderer()]
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=lambda *_: standard_error,
    )
    # Below warnings, libraries quote their data: SQL parameters, bytes from the wire.
    logging.basicConfig(
        handlers=[_ForwardToStructlog()], level=max(threshold, logging.WARNING), force=True
    )
    logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)
    logging.captureWarnings(True)
