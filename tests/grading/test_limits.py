"""The clock that a cell runs against."""

import os
import subprocess
import sys
import threading

import pytest

from ermbook.grading.run.watchdog import Watchdog


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_queueing_for_a_busy_processor_is_not_charged():
    pin = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"

    def work(seconds):
        script = f"{pin}while time.process_time() < {seconds}: pass"
        return subprocess.Popen([sys.executable, "-Sc", script])

    # Six equal workers on one core: each needs 0.4 s of it, and so takes over 2 s by the clock.
    workers = [work(0.4) for _ in range(6)]
    watchdog = Watchdog(workers[0].pid, 1000, threading.Event())
    watchdog.allow(1)
    watchdog.start()
    workers[0].wait()
    watchdog.finished.set()
    assert [worker.wait() for worker in workers] == [0] * 6
