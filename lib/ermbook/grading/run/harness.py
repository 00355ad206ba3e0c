"""The code that runs inside a student's kernel. It is sent as text, and imports no ermbook.

An answer lives in a namespace of its own, and each test in another. A cell reports a failure by
raising, so nothing that is printed can add or cost a mark.
"""

import __future__

import builtins
import decimal
import gc
import json
import linecache
import os
import resource
import signal
import sys
import tempfile
import threading
import traceback
import types
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TextIO

import numpy as np

ANSWER, TEST = "<answer", "<test>"
LARGEST_FILE = 100 * 2**20


class Failed(Exception):
    """Carries the kind of failure and what the student may be told, as JSON."""


class NoLibrary:
    """An import hook that keeps the book's own solutions out of reach."""

    def find_spec(self, name: str, *_rest: object) -> None:
        if name.partition(".")[0] == "ermbook":
            raise ImportError("ermbook cannot be imported during marking")


class Harness:
    def __init__(
        self, shell: Any, visible_setup: str, setup: str, constants: list[str], seconds: int
    ) -> None:
        self.shell = shell
        self.constants = constants
        self.sink = _sink()
        self.modules: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self.visible_setup = compile(visible_setup, "<setup>", "exec")
        self.setup = compile(setup, TEST, "exec")
        self.folder = Path.cwd()
        self.recursion_limit = sys.getrecursionlimit()
        sys.meta_path.insert(0, NoLibrary())
        shell.display_pub.publish = shell.display_pub.clear_output = lambda *_, **__: None
        # The limit on processor time only ends a kernel whose grader has itself been killed.
        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CPU: seconds}
        for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError):  # already lower
                resource.setrlimit(kind, (most, most))

    def open(self, guarded: list[str]) -> None:
        """Begin a question."""
        self.guarded = guarded
        self.threads = set(threading.enumerate())
        self.state = ExitStack()
        for context in (warnings.catch_warnings(), np.errstate(), decimal.localcontext()):
            self.state.enter_context(context)
        os.chdir(tempfile.mkdtemp(dir=self.folder))
        # A real __main__, so that pickle and multiprocessing can find the student's functions.
        sys.modules["__main__"] = module = types.ModuleType("__main__")
        self.names = vars(module)
        self.names["get_ipython"] = lambda: self.shell
        self._attempt(lambda: exec(self.visible_setup, self.names))
        shared = ("builtins", "math", "itertools", "numpy", "numpy.linalg", "numpy.random")
        modules = [vars(sys.modules[name]) for name in shared if name in sys.modules]
        self.modules = [(contents, dict(contents)) for contents in modules]

    def run(self, source: str) -> None:
        """Run one of the student's statements."""
        filename = f"{ANSWER} {hash(source)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        before = {name: self._look_up(name) for name in self.guarded}
        constants = {name: self._look_up(name) for name in self.constants}
        # Postponed, so that a slip in a type hint does not undo the definition.
        flags = __future__.annotations.compiler_flag
        try:
            self._attempt(lambda: exec(compile(source, filename, "exec", flags), self.names))
        finally:
            self.names.update(constants)
            for name, value in before.items():
                if _is_tool(value) and not _is_tool(self._look_up(name)):
                    self.names[name] = value

    def test(self, source: str, answers: list[str], needed: list[str]) -> None:
        if missing := [name for name in needed if name not in self.names]:
            raise Failed(json.dumps(["undefined", ", ".join(missing)]))

        def check() -> None:
            names: dict[str, Any] = {"__name__": "__main__"}
            exec(self.setup, names)
            names.update({name: self.names[name] for name in answers if name in self.names})
            exec(compile(source, TEST, "exec"), names)

        self._attempt(check)

    def close(self) -> None:
        """End a question, leaving nothing that could disturb the next."""
        if any(thread.is_alive() for thread in set(threading.enumerate()) - self.threads):
            os._exit(0)  # Threads cannot be stopped, so the grader must start a new kernel.
        signal.alarm(0)
        self.state.close()
        self.names.clear()
        self.modules = []
        if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > 250_000:
            gc.collect()

    def _look_up(self, name: str) -> object:
        return self.names.get(name, getattr(builtins, name, None))

    def _attempt(self, action: Callable[[], None]) -> None:
        streams = sys.stdout, sys.stderr
        process = os.getpid()
        failure = None
        # Kept open, since an answer may hold on to it, as `from sys import stderr` does.
        sys.stdout = sys.stderr = self.sink
        try:
            action()
        except BaseException as error:  # exit() and KeyboardInterrupt are faults like any other
            failure = error
        finally:
            for contents, original in self.modules:
                contents.update(original)
            sys.setrecursionlimit(max(self.recursion_limit, sys.getrecursionlimit()))
            sys.stdout, sys.stderr = streams
        try:
            self.sink.flush()
        except ValueError:  # closed or detached by the answer
            self.sink = _sink()
        if os.getpid() != process:
            os._exit(0)  # A forked copy of the kernel must not answer for it.
        if failure is not None:
            report = json.dumps(_describe(failure))
            del failure
            raise Failed(report)


def _sink() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8", errors="replace")


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, types.ModuleType)


def _describe(error: BaseException) -> list[str]:
    """What happened, quoting only an error that came from the student's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith((ANSWER, TEST))]
    kind = type(error).__name__
    if isinstance(error, MemoryError):
        return ["memory", ""]
    if kind == "StdinNotImplementedError":
        return ["input", ""]
    if ours and ours[-1].filename == TEST:
        return ["wrong", ""] if isinstance(error, AssertionError) else ["unusable", kind]
    message = ""
    with suppress(Exception):
        message = str(error)[:300].encode(errors="replace").decode()
    line = (ours[-1].line or "")[:200] if ours else ""
    return ["error", f"{kind}{': ' if message else ''}{message}\n    {line}".strip()]
