"""Watching a kernel from outside, where no loop or `except:` of the student's can interfere."""

from contextlib import suppress
from dataclasses import dataclass

import psutil

TICK = 0.1
# Whatever psutil reports, this share of real time is charged, so that no step can hang.
LEAST_SHARE = 1 / 20
# Marks a kernel's descendants, which stay findable by it after they detach.
TAG = "ERMBOOK_KERNEL"
WAITING = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED, psutil.STATUS_IDLE, psutil.STATUS_ZOMBIE)


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float


class Watchdog:
    """Charges for processor time and for time asleep, but not for queueing for a processor.

    So a busy machine fails nobody.
    """

    def __init__(self, pid: int) -> None:
        self.kernel = psutil.Process(pid)
        self.used: dict[int, float] = {}

    def measure(self) -> tuple[float, float]:
        """The seconds to charge for the tick that has just passed, and the megabytes in use."""
        seconds = megabytes = 0.0
        asleep = True
        for process in (self.kernel, *self._children()):
            with suppress(psutil.Error), process.oneshot():
                total = sum(process.cpu_times()[:2])
                seconds += total - self.used.get(process.pid, 0)
                self.used[process.pid] = total
                megabytes += process.memory_info().rss / 2**20
                asleep &= process.status() in WAITING
        # A thread or short-lived child that is queueing leaves the main thread asleep, but working.
        least = TICK * LEAST_SHARE
        return (TICK if asleep and seconds < least else max(seconds, least)), megabytes

    def kill_children(self) -> None:
        for process in self._children():
            with suppress(psutil.Error):
                process.kill()

    def _children(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return list(self.kernel.children(recursive=True))
        return []


def kill_tagged(tag: str) -> None:
    """Kill whatever a kernel has left running."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(TAG) == tag:
                process.kill()
