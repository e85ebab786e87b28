"""Worker processes leave Ctrl-C to their parent, from their first moment."""

import os
import signal
import subprocess
import sys

import pytest

from server.child_processes import lower_priority
from tests.helpers import PATIENCE_SECONDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# A fresh child imports its parent's script, and so is interrupted before any work reaches it.
OPENING = """
import asyncio, os, signal
if __name__ != "__main__":
    os.kill(os.getpid(), signal.SIGINT)
    print("interrupted", flush=True)
else:
"""

BUILDERS_WORKER = """
    from server.building.worker import Worker
    asyncio.run(Worker().run(os.getpid))
"""

BALANCE_POOL = """
    from server.simulation import worker_pool
    worker_pool.usable_cores = lambda: 2
    with worker_pool.worker_pool(2, lambda *progress: None) as pool:
        assert os.getpid() not in pool("judging creatures", [os.getpid, os.getpid])
"""


@pytest.mark.parametrize("work", [BUILDERS_WORKER, BALANCE_POOL], ids=["builder", "balance"])
def test_a_child_that_is_interrupted_as_it_starts_works_on_quietly(tmp_path, pytestconfig, work):
    (tmp_path / "parent.py").write_text(OPENING + work)
    done = subprocess.run(
        [sys.executable, tmp_path / "parent.py"],
        env=os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "interrupted" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle class")
@pytest.mark.parametrize("wholly", [False, True])
def test_a_child_makes_way_and_the_server_keeps_its_priority(wholly):
    own = os.nice(0)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        lower_priority(child.pid, wholly)
        assert os.getpriority(os.PRIO_PROCESS, child.pid) == min(19, own + 10)
        assert (os.sched_getscheduler(child.pid) == os.SCHED_IDLE) == wholly
    assert os.nice(0) == own
