"""Watching a kernel from outside, where no loop or `except:` of the student's can interfere."""

import threading
from contextlib import suppress
from dataclasses import dataclass

import psutil

TICK = 0.1
# Marks a kernel's descendants, which stay findable by it after they detach.
TAG = "ERMBOOK_KERNEL"
WAITING = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED, psutil.STATUS_IDLE)


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float


class Watchdog(threading.Thread):
    """Kills a kernel whose cell overruns, and leaves the reason in `verdict`.

    A cell is charged for processor time and for time asleep, but not for time spent queueing
    for a processor, so a busy machine fails nobody.
    """

    def __init__(self, pid: int, megabytes: float, cancelled: threading.Event) -> None:
        super().__init__(daemon=True)
        self.kernel = psutil.Process(pid)
        self.megabytes = megabytes
        self.cancelled = cancelled
        self.finished = threading.Event()
        self.verdict = ""
        self.allowance = [float("inf")]

    def allow(self, seconds: float) -> None:
        """Start the clock for the next cell."""
        # A new list, so that a tick in progress charges the cell that has just ended.
        self.allowance = [seconds]

    def run(self) -> None:
        used: dict[int, float] = {}
        self._measure(used)
        while not self.verdict:
            allowance = self.allowance
            if self.finished.wait(TICK):
                return
            seconds, megabytes = self._measure(used)
            allowance[0] -= seconds
            if megabytes > self.megabytes:
                self.verdict = "memory"
            elif (allowance[0] < 0 and allowance is self.allowance) or self.cancelled.is_set():
                self.verdict = "time"
        _kill([self.kernel, *self.children()])

    def children(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return list(self.kernel.children(recursive=True))
        return []

    def kill_children(self) -> None:
        _kill(self.children())

    def _measure(self, used: dict[int, float]) -> tuple[float, float]:
        """The seconds to charge for this tick, and the megabytes in use."""
        seconds = megabytes = 0.0
        asleep = True
        for process in (self.kernel, *self.children()):
            with suppress(psutil.Error), process.oneshot():
                total = sum(process.cpu_times()[:2])
                seconds += total - used.get(process.pid, 0)
                used[process.pid] = total
                megabytes += process.memory_info().rss / 2**20
                asleep &= process.status() in (*WAITING, psutil.STATUS_ZOMBIE)
        # A thread or short-lived child that is queueing leaves the main thread asleep, but working.
        return (TICK if asleep and seconds < TICK / 20 else seconds), megabytes


def kill_tagged(tag: str) -> None:
    """Kill whatever a kernel has left running."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(TAG) == tag:
                process.kill()


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
