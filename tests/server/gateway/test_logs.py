import atexit
import json
import logging
import sys

import pytest
import structlog

from server import logs


@pytest.fixture
def start(capsys, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda _: None)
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


def events(capsys):
    return [json.loads(line) for line in capsys.readouterr().err.splitlines()]


@pytest.mark.parametrize("terminal", [False, True])
def test_user_text_is_escaped_and_locals_stay_out(start, capsys, terminal):
    log, typed, password = start(terminal), "a\x1b[2J\u202e\nforged", "hunter" + "2"
    try:
        raise ValueError(typed, len(password)) from RuntimeError(typed)
    except ValueError:
        log.exception(typed, name=typed)
        logging.getLogger("asyncio").exception(typed)
    written = capsys.readouterr().err
    assert written.count("RuntimeError: a") == 2
    for unwanted in (password, "\x1b[2J", "\u202e", "\nforged"):
        assert unwanted not in written


def test_libraries_are_routed_and_the_noisy_one_is_quiet(start, capsys):
    start().debug("below the level")
    logging.getLogger("telnetlib3.stream_writer").warning("noise")
    logging.getLogger("alembic").warning("took %d s", 3)
    [event] = events(capsys)
    assert (event["event"], event["library"], event["level"]) == ("took 3 s", "alembic", "warning")


def test_a_flood_is_cut_short_and_counted(start, capsys):
    seconds = [0.0]
    log = start(now=lambda: seconds[0])
    for _ in range(logs.REPEATS + 50):
        log.info("refused")
    log.info("something else")
    assert len(events(capsys)) == logs.REPEATS + 1
    seconds[0] += logs.WINDOW_SECONDS
    log.info("refused")
    summary, latest = events(capsys)
    assert (summary["repeated"], summary["count"], latest["event"]) == ("refused", 50, "refused")
