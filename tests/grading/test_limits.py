"""The clock that a cell runs against."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from ermbook.grading.run import watchdog
from grading.handins import folder, grade, solved


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_queueing_for_a_busy_processor_is_not_charged():
    pin = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"

    def work(seconds):
        script = f"{pin}while time.process_time() < {seconds}: pass"
        return subprocess.Popen([sys.executable, "-Sc", script])

    # Six equal workers on one core: each needs 0.4 s of it, and so takes over 2 s by the clock.
    workers = [work(0.4) for _ in range(6)]
    clock, charged = watchdog.Watchdog(workers[0].pid), 0
    while workers[0].poll() is None:
        time.sleep(watchdog.TICK)
        charged += clock.measure()[0]
    assert [worker.wait() for worker in workers] == [0] * 6
    assert charged < 1.5


def test_a_sleeping_answer_ends_even_if_psutil_calls_it_running(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _process: psutil.STATUS_RUNNING)
    monkeypatch.setattr(watchdog, "LEAST_SHARE", 1 / 2)
    sleeper = "import time\ndef empirical_risk(y, p): len(y) > 2 and time.sleep(1e6); return 0"
    source = folder(tmp_path / "in", {"a.ipynb": solved(risk=sleeper)})
    row = grade(source, tmp_path / "out", "--time-limit", 1)["a"]
    assert (row["automatic"], row["status"]) == ("3", "proofs to mark; risk: time limit")
