"""Running answers against their tests with nbgrader, in a kernel that may have to be killed."""

import asyncio
import json
import logging
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade

from ermbook._errors import UserError
from ermbook._sockets import socket_files
from ermbook.grading._answers import Answer
from ermbook.grading.run.watchdog import TAG, Limits, Watchdog, kill_tagged
from ermbook.grading.sets import syntax
from ermbook.grading.sets.handouts import grading_metadata
from ermbook.grading.sets.masters import Master, Question

HARNESS = Path(__file__).with_name("harness.py").read_text(encoding="utf-8")
START_SECONDS = 120
IMPORT_SECONDS = 30
# After this many of an answer's statements have been killed, its optional ones are skipped.
MOST_OPTIONAL = 2
MOST_BLANKED = 6
# The instructor's other variables may hold passwords and tokens.
INHERITED = ("PATH", "HOME", "LANG", "LC_", "LD_", "DYLD_", "PYTHONPATH", "PYTHONHOME", "MPLCONFIG")

Run = Callable[..., "Outcome"]


@dataclass(frozen=True)
class Outcome:
    """How one cell ended. `kind` is "passed" or a key of `_pages.explanations`."""

    kind: str
    detail: str = ""
    points: float = 0


@dataclass
class Result:
    """A question's tests in order, and the failures of the statements that led up to them."""

    tests: list[Outcome] = field(default_factory=list)
    statements: list[Outcome] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(outcome.points for outcome in self.tests)


class Killed(Exception):
    """The kernel has gone. The message is the kind of outcome."""


class _Execute(Execute):
    def process_message(self, msg: Any, cell: Any, cell_index: int) -> Any:
        # With all output dropped, a cell holds only the error that nbgrader copies from its reply.
        if msg["msg_type"] == "status":
            return super().process_message(msg, cell, cell_index)
        return None


def run_answers(
    master: Master, answers: dict[str, Answer], limits: Limits, cancelled: threading.Event
) -> dict[str, Result]:
    """Test the given answers. A cell that has to be killed is blanked, and the rest run again."""
    waiting = [question for question in master.questions if question.name in answers]
    results = {name: Result() for name in answers}
    blanked: dict[str, Outcome] = {}
    failed_starts = 0

    def progress() -> tuple[int, int]:
        return len(blanked), sum(len(result.tests) for result in results.values())

    while waiting and not cancelled.is_set():
        before = progress()
        try:
            with _kernel(master, limits, cancelled) as (run, watchdog):
                while waiting:
                    name = waiting[0].name
                    _run_question(run, waiting[0], answers[name], results[name], blanked)
                    waiting.pop(0)
                    watchdog.kill_children()
                    run("harness.close()")
        except (Killed, RuntimeError) as error:
            if waiting and len(results[waiting[0].name].tests) == len(waiting[0].tests):
                waiting.pop(0)
            failed_starts = failed_starts + 1 if progress() == before else 0
            if failed_starts == 3:
                raise UserError(
                    f"A Python kernel failed to start or to run the master's set-up ({error}). "
                    "Check --memory-limit, and that 'python -m ipykernel --version' works."
                ) from None
    if cancelled.is_set():
        raise CancelledError
    return results


def _run_question(
    run: Run, question: Question, answer: Answer, result: Result, blanked: dict[str, Outcome]
) -> None:
    opening = run(f"harness.open({list(answer.guarded)!r})", least=START_SECONDS)
    if opening.kind != "passed":
        raise Killed(opening.detail or opening.kind)
    sources = dict.fromkeys(answer.statements)
    result.statements = [blanked[source] for source in sources if source in blanked]
    skipped = {*blanked, *(answer.optional if len(result.statements) >= MOST_OPTIONAL else ())}
    if len(blanked.keys() & sources.keys() - answer.optional) >= MOST_BLANKED:
        result.tests += [result.statements[-1]] * (len(question.tests) - len(result.tests))
    for source in answer.statements:
        if source in skipped or len(result.tests) == len(question.tests):
            continue
        # How long a library takes to load is the machine's doing, not the student's.
        least = IMPORT_SECONDS if source.startswith(("import ", "from ")) else 0
        try:
            outcome = run(f"harness.run({source!r})", least=least)
        except Killed as killed:
            blanked[source] = Outcome(str(killed), source[:200])
            raise
        if outcome.kind != "passed":
            result.statements.append(outcome)
    for test in question.tests[len(result.tests) :]:
        metadata = grading_metadata(test.name, points=test.points)
        # A function left blank costs only the tests that call it.
        needed = [name for name in question.names if name in test.uses]
        try:
            source = f"harness.test({test.code!r}, {question.names!r}, {needed!r})"
            result.tests.append(run(source, metadata))
        except Killed as killed:
            result.tests.append(Outcome(str(killed)))
            raise


@contextmanager
def _kernel(
    master: Master, limits: Limits, cancelled: threading.Event
) -> Iterator[tuple[Run, Watchdog]]:
    """A fresh kernel in an empty folder, and a function that runs a cell in it."""
    with (
        tempfile.TemporaryDirectory(prefix="erm", ignore_cleanup_errors=True) as folder,
        asyncio.Runner() as runner,
    ):
        client = _client(Path(folder))
        watchdog = None

        def run(source: str, metadata: Any = None, least: float = 0) -> Outcome:
            assert watchdog is not None
            cell = nbformat.v4.new_code_cell(source, metadata=metadata or {})
            client.nb.cells = [cell]
            watchdog.allow(max(least, limits.seconds))
            try:
                runner.run(client.async_execute_cell(cell, 0, store_history=False))
            except DeadKernelError:
                raise Killed(watchdog.verdict or "died") from None
            watchdog.allow(START_SECONDS)
            return _outcome(cell)

        try:
            quiet = subprocess.DEVNULL
            environment = _environment(folder)
            runner.run(client.async_start_new_kernel(env=environment, stdout=quiet, stderr=quiet))
            watchdog = Watchdog(client.km.provisioner.pid, limits.megabytes, cancelled)
            watchdog.start()
            runner.run(client.async_start_new_kernel_client())
            cells = sum(len(question.tests) + MOST_BLANKED for question in master.questions)
            backstop = min(int(START_SECONDS + cells * limits.seconds), 10**6)
            given = syntax.without_regions(master.setup), master.setup, list(master.constants)
            start = f"harness = Harness(get_ipython(), *{given!r}, {backstop})"
            run(f"exec({HARNESS!r})\n{start}", least=START_SECONDS)
            yield run, watchdog
        finally:
            if watchdog:
                watchdog.finished.set()
            if client.km is not None:
                runner.run(client._async_cleanup_kernel())
            kill_tagged(folder)


def _client(folder: Path) -> Any:
    (folder / "work").mkdir()
    log = logging.Logger("kernel", logging.CRITICAL)
    client = _Execute(
        log=log,
        timeout=None,
        startup_timeout=10 * START_SECONDS,
        iopub_timeout=30,
        raise_on_iopub_timeout=False,
        record_timing=False,
        shutdown_kernel="immediate",
        extra_arguments=[
            "--HistoryManager.enabled=False",
            "--InteractiveShell.xmode=Minimal",
            "--IPKernelApp.capture_fd_output=False",
        ],
    )
    client.nb = nbformat.v4.new_notebook()
    client.resources = {"metadata": {"path": str(folder / "work")}}
    client.km = AsyncKernelManager(
        log=log,
        # With no folders to search, "python3" is this interpreter, whatever is installed.
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        kernel_name="python3",
        connection_file=str(folder / "kernel.json"),
        **socket_files(folder),
    )
    return client


def _environment(folder: str) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name.startswith(INHERITED)}
    libraries = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM")
    one_thread = {f"{library}_THREADS": "1" for library in libraries}
    own = {TAG: folder, "IPYTHONDIR": folder, "TMPDIR": folder}
    return kept | one_thread | own | {"MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"}


def _outcome(cell: Any) -> Outcome:
    points = determine_grade(cell)[0] if cell.metadata else 0
    if not cell.outputs:
        return Outcome("passed", points=points)
    error = cell.outputs[0]
    if error.ename != "Failed":
        return Outcome("unusable", error.ename, points)
    kind, detail = json.loads(error.evalue)
    return Outcome(kind, detail, points)
