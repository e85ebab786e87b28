import os
import subprocess
import sys

import pytest

from server.processes.children import make_way_for_play


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle class")
@pytest.mark.parametrize("wholly", [False, True])
def test_a_child_makes_way_and_the_server_keeps_its_priority(wholly):
    own = os.nice(0)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        make_way_for_play(child.pid, wholly)
        assert os.getpriority(os.PRIO_PROCESS, child.pid) == min(19, own + 10)
        assert (os.sched_getscheduler(child.pid) == os.SCHED_IDLE) == wholly
    assert os.nice(0) == own
