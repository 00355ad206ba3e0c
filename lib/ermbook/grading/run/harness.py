"""The code that runs inside a student's kernel. It is sent as text, and imports no ermbook.

The notebook lives in one namespace, and each test in another. Each step's start and end go to a
journal file, which outlasts a crash, and so nothing that is printed can add or cost a mark.
"""

import __future__

import builtins
import copy
import decimal
import gc
import linecache
import os
import re
import resource
import signal
import sys
import tempfile
import threading
import traceback
import types
import warnings
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import psutil

ANSWER, TEST = "<answer", "<test>"
LARGEST_FILE = 100 * 2**20
# So that a slip in a type hint does not undo a definition.
POSTPONE_HINTS = __future__.annotations.compiler_flag
RESTORED = "builtins math itertools numpy numpy.linalg numpy.random numpy.testing"
INSTALLER = re.compile(r"\b(pip[\d.]*|conda|mamba|micromamba|uv|apt|apt-get|brew)\b.*install")


class Barred:
    """An import hook that keeps the book's own solutions, and the installer, out of reach."""

    def find_spec(self, name: str, *_rest: object) -> None:
        if (package := name.partition(".")[0]) in ("ermbook", "pip"):
            raise ImportError(f"{package} cannot be imported during marking")


def _bar_installers(event: str, arguments: tuple[object, ...]) -> None:
    starts = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn")
    if event in starts and INSTALLER.search(str(arguments[:2])):
        raise PermissionError("packages cannot be installed during marking")


class OnCopies:
    """An answer as a test sees it: what it does to an array or a list stays with it."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.__wrapped__ = function

    def __call__(self, /, *arguments: object, **options: object) -> object:
        def fresh(value: object) -> object:
            is_data = isinstance(value, np.ndarray | list | tuple | dict | set)
            return copy.deepcopy(value) if is_data else value

        return self.__wrapped__(*map(fresh, arguments), **{k: fresh(v) for k, v in options.items()})

    def __getattr__(self, name: str) -> object:
        return getattr(self.__wrapped__, name)


class Harness:
    def __init__(
        self, shell: Any, visible: str, setup: str, constants: dict[str, Any], megabytes: float
    ) -> None:
        self.is_full = lambda: psutil.Process().memory_info().rss > megabytes * 2**20
        self.shell, self.visible, self.constants = shell, visible, constants
        self.setup = compile(setup, TEST, "exec")
        self.folder = Path.cwd()
        self.journal = os.open(self.folder / "../journal", os.O_WRONLY | os.O_APPEND)
        shared = [vars(import_module(name)) for name in RESTORED.split()]
        self.modules = [(contents, dict(contents)) for contents in shared]
        self.recursion_limit = sys.getrecursionlimit()
        self.threads = set(threading.enumerate())
        self.state = ExitStack()
        self.names: dict[str, Any] = {}
        self.step: int | None = None
        sys.meta_path.insert(0, Barred())
        sys.addaudithook(_bar_installers)
        # Of shell commands and magics, only the one that writes a module is carried out.
        write_file = shell.find_cell_magic("writefile")
        shell.run_cell_magic = lambda name, *text: name.endswith("file") and write_file(*text)
        shell.system = shell.getoutput = shell.run_line_magic = lambda *_, **__: ""
        shell.display_pub.publish = shell.display_pub.clear_output = lambda *_, **__: None
        # The limit on processor time only ends a kernel whose grader has itself been killed.
        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CPU: 3600}
        for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError):  # already lower
                resource.setrlimit(kind, (most, most))

    def perform(self, steps: list[tuple[str, tuple[Any, ...]]]) -> None:
        """Call each of these methods, whatever became of the one before."""
        for number, (method, arguments) in enumerate(steps):
            self.late = self.disturbed = False
            os.write(self.journal, b"(%d,)\n" % number)
            kind, detail = self._attempt(number, getattr(self, method), arguments)
            if self.is_full():
                threading.Event().wait()  # for the watchdog, which would blame the next step
            entry = number, "time" if self.late else kind, detail, self.disturbed
            os.write(self.journal, f"{entry!a}\n".encode())

    def begin(self, guarded: list[str], protect: bool) -> None:
        """Start a run, leaving nothing of the last that could disturb it."""
        if set(threading.enumerate()) - self.threads and self.names:
            os._exit(0)  # Threads cannot be stopped, so the grader must start a new kernel.
        self.guarded, self.protect = guarded, protect
        self.state.close()
        if self.names:
            self.names.clear()
            gc.collect()
        for context in (warnings.catch_warnings(), np.errstate(), decimal.localcontext()):
            self.state.enter_context(context)
        os.chdir(tempfile.mkdtemp(dir=self.folder))
        # A real __main__, so that pickle and multiprocessing can find the student's functions.
        sys.modules["__main__"] = module = types.ModuleType("__main__")
        self.names = vars(module)
        self.names["get_ipython"] = lambda: self.shell
        exec(self.visible, self.names)

    def run(self, source: str) -> None:
        filename = f"{ANSWER} {hash(source)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        tools = {name: tool for name in self.guarded if _is_tool(tool := self._look_up(name))}
        try:
            exec(compile(source, filename, "exec", POSTPONE_HINTS), self.names)
        finally:
            lost = {name: tool for name, tool in tools.items() if not _is_tool(self._look_up(name))}
            for name, value in self.constants.items():
                if type(now := self.names.get(name)) is not type(value) or repr(now) != repr(value):
                    lost[name] = copy.deepcopy(value)
            on_warning = [*np.geterr().values(), *(rule[0] for rule in warnings.filters[:1])]
            self.disturbed = bool(lost or {"raise", "error"}.intersection(on_warning))
            if self.protect:
                self.names.update(lost)
                np.seterr(all="ignore")
                warnings.simplefilter("ignore")

    def test(self, source: str, answers: list[str], needed: list[str], copies: bool) -> None:
        if missing := [name for name in needed if name not in self.names]:
            raise Undefined(", ".join(missing))
        names: dict[str, Any] = {"__name__": "__main__"}
        exec(self.setup, names)
        for name in self.names.keys() & answers:
            value = self.names[name]
            is_function = callable(value) and not isinstance(value, type)
            names[name] = OnCopies(value) if copies and is_function else value
        exec(compile(source, TEST, "exec"), names)

    def _look_up(self, name: str) -> object:
        return self.names.get(name, getattr(builtins, name, None))

    def _interrupt(self, *_signal: object) -> None:
        # The watchdog names the step, since its signal may arrive after that step has ended.
        if self.step is not None and (self.folder / "../overdue").read_text() == str(self.step):
            self.late = True
            raise KeyboardInterrupt

    def _attempt(self, number: int, method: Callable[..., None], arguments: Any) -> tuple[str, str]:
        process = os.getpid()
        # Never closed, since an answer may hold on to it, as `from sys import stderr` does.
        sink = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
        signal.signal(signal.SIGUSR1, self._interrupt)
        try:
            with redirect_stdout(sink), redirect_stderr(sink):
                try:
                    self.step = number
                    method(*arguments)
                finally:
                    self.step = None
                    for contents, original in self.modules:
                        contents.update(original)
                    sys.setrecursionlimit(max(self.recursion_limit, sys.getrecursionlimit()))
                    signal.alarm(0)
                    if os.getpid() != process:
                        os._exit(0)  # A forked copy of the kernel must not answer for it.
        except BaseException as error:  # exit() and KeyboardInterrupt are faults like any other
            return _describe(error)
        return "passed", ""


class Undefined(Exception):
    """The names that a test needs and the notebook lacks."""


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, types.ModuleType)


def _describe(error: BaseException) -> tuple[str, str]:
    """What happened, quoting only an error that came from the student's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith((ANSWER, TEST))]
    kind = type(error).__name__
    if isinstance(error, Undefined):
        return "undefined", str(error)
    if isinstance(error, MemoryError):
        return "memory", ""
    if kind == "StdinNotImplementedError":
        return "input", ""
    if ours and ours[-1].filename == TEST:
        return ("wrong", "") if isinstance(error, AssertionError) else ("unusable", kind)
    message = ""
    with suppress(Exception):
        message = str(error)[:300].encode(errors="replace").decode()
    line = (ours[-1].line or "")[:200] if ours else ""
    return "error", f"{kind}{': ' if message else ''}{message}\n    {line}".strip()
