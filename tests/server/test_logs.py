import atexit
import json
import logging
import os
import sys

import pytest
import structlog

from server import logs, nonblocking_writer


@pytest.fixture(name="logs")
def uncaptured():
    """These tests read the log as it is written."""


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda *_: None)
    monkeypatch.setattr(logging.root, "handlers", [])
    level, configuration = logging.root.level, structlog.get_config()

    def start(terminal=False, **options):
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        logs.configure_logging("info", **options)
        return structlog.get_logger()

    yield start
    structlog.configure(**configuration)
    logging.root.setLevel(level)
    logging.captureWarnings(False)


def written_to(capfd):
    structlog.get_config()["logger_factory"]().writer.drain(5)
    return capfd.readouterr().err


def events(capfd):
    return [json.loads(line) for line in written_to(capfd).splitlines()]


@pytest.mark.parametrize("terminal", [False, True])
def test_user_text_is_escaped_and_locals_stay_out(start, capfd, terminal):
    log, typed, password = start(terminal), "a\x1b[2J\u202e\nforged", "hunter" + "2"
    try:
        raise ValueError(typed, len(password)) from RuntimeError(typed)
    except ValueError:
        log.exception(typed, name=typed)
        logging.getLogger("asyncio").exception(typed)
    written = written_to(capfd)
    assert written.count("RuntimeError: a") == 2
    for unwanted in (password, "\x1b[2J", "\u202e", "\nforged"):
        assert unwanted not in written


def test_libraries_are_routed_and_the_noisy_one_is_quiet(start, capfd):
    start().debug("below the level")
    logging.getLogger("telnetlib3.stream_writer").warning("noise")
    logging.getLogger("alembic").warning("took %d s", 3)
    [event] = events(capfd)
    assert (event["event"], event["library"], event["level"]) == ("took 3 s", "alembic", "warning")


def test_a_flood_is_cut_short_and_counted(start, capfd):
    seconds = [0.0]
    log = start(now=lambda: seconds[0])
    for _ in range(logs.REPEATS + 50):
        log.info("refused")
    log.info("something else")
    assert len(events(capfd)) == logs.REPEATS + 1
    seconds[0] += logs.WINDOW_SECONDS
    log.info("refused")
    summary, latest = events(capfd)
    assert (summary["repeated"], summary["count"], latest["event"]) == ("refused", 50, "refused")


def test_a_count_has_the_level_of_the_lines_that_it_stands_for(start, capfd):
    seconds = [0.0]
    log = start(now=lambda: seconds[0])
    for _ in range(logs.REPEATS + 1):
        log.info("logged_in")
        log.warning("stalled")
        log.exception("command_failed")
        logging.getLogger("alembic").warning("slow")
    seconds[0] += logs.WINDOW_SECONDS
    log.info("later")
    assert {each["repeated"]: each["level"] for each in events(capfd) if "repeated" in each} == {
        "logged_in": "info",
        "stalled": "warning",
        "command_failed": "error",
        "alembic": "warning",
    }


def test_one_address_cannot_use_up_an_events_quota(start, capfd):
    log = start()
    for number in range(logs.SOURCES * logs.REPEATS):
        log.info("wrong_password", address=f"2001:db8::{number:x}")
    log.info("wrong_password", address="192.0.2.1")
    *flood, other = events(capfd)
    assert (len(flood), other["address"]) == (logs.REPEATS, "192.0.2.1")


def test_a_log_that_no_one_reads_holds_nothing_up_and_counts_what_it_loses(start, monkeypatch):
    monkeypatch.setattr(nonblocking_writer, "MOST_WAITING_BYTES", 50_000)
    reading, writing = os.pipe()
    with os.fdopen(reading) as pipe, os.fdopen(writing, "w") as unread:
        monkeypatch.setattr(sys, "stderr", unread)
        log = start()
        for number in range(100):
            log.info("long", address=f"192.0.2.{number}", padding="x" * 10_000)
        kept = lost = 0
        while kept + lost < 100:
            log.info("later", address=f"192.0.2.{kept}")
            event = json.loads(pipe.readline())
            kept += event["event"] == "long"
            lost += event["count"] if event["event"] == logs.LOST else 0
    assert kept > 0
    assert lost > 50
